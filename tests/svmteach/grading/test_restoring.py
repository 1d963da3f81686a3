import copy

import pytest
from nbformat import v4

from svmteach.grading.restoring import restore, typed
from tests.svmbook.homework.masters import cell, load

TEMPLATE = load("release", "hw1")
WORK = "distance, nearest = 1, (2, 3, 4)"


@pytest.fixture
def work():
    notebook = copy.deepcopy(TEMPLATE)
    cell(notebook, "answer-1a").source = WORK
    return notebook


def before_its_test(notebook):
    """The code that runs between the numbers of problem 1 and the test of 1a."""
    start, end = (notebook.cells.index(cell(notebook, name)) for name in ("given-1", "test-1a"))
    code = [c.source for c in notebook.cells[start + 1 : end] if c.cell_type == "code"]
    return [source for source in code if not source.startswith("#")]


def test_a_tidy_notebook_is_left_as_it_is(work):
    restored, notes = restore(TEMPLATE, work)
    assert (restored.cells, notes) == (work.cells, [])


def test_added_cells_keep_their_place(work):
    work.cells.insert(work.cells.index(cell(work, "answer-1a")), v4.new_code_cell("import math"))
    restored, notes = restore(TEMPLATE, work)
    assert (before_its_test(restored), notes) == (["import math", WORK], [])


def test_a_retyped_answer_still_counts(work):
    work.cells[work.cells.index(cell(work, "answer-1a"))] = v4.new_code_cell(WORK)
    restored, notes = restore(TEMPLATE, work)
    assert (before_its_test(restored), notes) == ([WORK], [])


def test_an_empty_copy_does_not_undo_the_answer(work):
    work.cells.append(copy.deepcopy(cell(TEMPLATE, "answer-1a")))
    restored, notes = restore(TEMPLATE, work)
    assert (before_its_test(restored), notes) == ([WORK], ["cells copied: answer-1a"])


def test_an_answer_turned_into_text_is_code_again(work):
    cell(work, "answer-1a").cell_type = "markdown"
    assert before_its_test(restore(TEMPLATE, work)[0]) == [WORK]


def test_an_editor_that_drops_all_metadata_costs_nothing(work):
    strip(work)
    assert before_its_test(restore(TEMPLATE, work)[0]) == [WORK]


def test_tests_and_their_marks_come_from_the_template(work):
    cell(work, "test-1a").metadata.nbgrader.points = 99
    cell(work, "test-1a").source = "pass"
    work.cells.remove(cell(work, "test-1b"))
    restored, notes = restore(TEMPLATE, work)
    assert all(cell(restored, name) == cell(TEMPLATE, name) for name in ("test-1a", "test-1b"))
    assert notes == ["cells edited though locked: test-1a", "cells missing: test-1b"]


def test_a_pasted_photograph_is_kept(work):
    photograph = {"page.png": {"image/png": "AAAA"}}
    cell(work, "written-1c").update(source="![](attachment:page.png)", attachments=photograph)
    assert cell(restore(TEMPLATE, work)[0], "written-1c").attachments == photograph


def test_the_notebook_of_another_set_is_named():
    assert "not look like" in restore(TEMPLATE, load("release", "hw2"))[1][0]


@pytest.mark.parametrize(
    "line", ['STUDENT_ID = " 123"  # me', "STUDENT_ID='123'", "STUDENT_ID = 123"]
)
def test_the_typed_id_is_read_without_running_anything(work, line):
    cell(work, "student").source = line
    assert typed(work, "STUDENT_ID") == "123"


def strip(notebook):
    for one in notebook.cells:
        one.metadata = {}
        del one["id"]


def written(notebook):
    restored = restore(TEMPLATE, notebook)[0]
    return {c.id: c.source for c in restored.cells if c.id.startswith("written")}


@pytest.mark.parametrize("edit", [lambda _: None, strip])
@pytest.mark.parametrize("where", ["in", "below", "above"])
def test_a_written_answer_reaches_its_box(work, where, edit):
    box = cell(work, "written-1c")
    if where == "in":
        box.source = "My proof."
    else:
        place = work.cells.index(box) + (where == "below")
        work.cells.insert(place, v4.new_markdown_cell("My proof."))
    edit(work)
    assert written(work) == written(TEMPLATE) | {"written-1c": "My proof."}


def test_text_far_from_the_empty_boxes_makes_a_person_look(work):
    work.cells.append(v4.new_markdown_cell("1c: my proof."))
    assert all("Look for the answer" in text for text in written(work).values())
    assert "may be in added cells: written-1c" in restore(TEMPLATE, work)[1][0]


@pytest.mark.parametrize("edit", [lambda _: None, strip])
def test_a_scratch_copy_at_the_foot_does_not_undo_the_answer(work, edit):
    work.cells.append(copy.deepcopy(cell(work, "answer-1a")))
    work.cells[-1].source = "distance = 0"
    edit(work)
    restored = restore(TEMPLATE, work)[0]
    assert (before_its_test(restored), restored.cells[-1].source) == ([WORK], "distance = 0")


@pytest.mark.parametrize(
    "line",
    ["!pip install x", "%pip -q install x", "pip install x", "!{sys.executable} -m pip install x"],
)
def test_an_install_is_left_out_and_the_rest_of_its_cell_runs(work, line):
    cell(work, "answer-1a").source = f"if True:\n    {line}\n{WORK}"
    variables = {}
    exec(before_its_test(restore(TEMPLATE, work)[0])[0], variables)
    assert variables["distance"] == 1
