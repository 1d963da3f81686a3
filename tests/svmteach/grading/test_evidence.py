"""A mark needs evidence: submissions that were once marked wrongly, and their kin."""

import os

import nbformat
import pytest

from tests.svmbook.homework import masters
from tests.svmbook.homework.masters import cell
from tests.svmteach.grading.classes import FOOT, RIGHT
from tests.svmteach.grading.submissions import Submission, class_with

pytest.importorskip("nbgrader")
EVERY_TEST = [f"test-{q}" for q in ("1a", "1b", "2a", "2b", "3a", "3b", "4a", "4b", "4c")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return class_with(tmp_path_factory.mktemp("evidence"), *masters.SETS)


@pytest.mark.parametrize("name", masters.SETS[1:])
def test_the_model_answers_earn_every_mark_and_no_hold(folder, name):
    full = sum(sum(masters.questions(name, kind).values()) for kind in ("paper", "code"))
    assert Submission(folder, name).graded()[:2] == (full, [])


def test_a_students_own_names_and_files_change_no_mark(folder):
    work = Submission(folder, "hw1")
    work.files["mine.py"] = "import numpy as np\n" + work["answer-4c"]
    work["answer-4c"] = (
        "import mine\n"
        "def square(x):\n    return x\n"
        "def project(t, A, c):\n    return square(mine.project(t, A, c))"
    )
    work["answer-2a"] += "\nhw = width / 2\np1 = abs = None"
    work["answer-2b"] = work["answer-2b"].replace("np.", "numpy.") + "\nimport numpy\nnp = 7"
    work.add("test-4c", "print(square(5), np)")
    score, holds, graded = work.graded()
    assert (score, holds) == (35, [])
    assert graded.cells[graded.cells.index(cell(graded, "test-4c")) + 1].outputs[0].text == "5 7\n"
    master = masters.load("source", "hw1")
    assert all(cell(graded, name).source == cell(master, name).source for name in EVERY_TEST)
    assert "vnd.svmcore" not in str(graded)


def test_a_wrong_answer_costs_its_own_marks_and_is_not_held(folder):
    work = Submission(folder, "hw1")
    work["answer-1a"] += "\ndistance = -distance"
    work.begin("answer-1b", 'hw.check("1a", (distance, nearest))')
    work.add("given-1", "scratch = 1 / 0")
    work["answer-4b"] = ""
    work["answer-4c"] = "def project(t, A, c):\n    return t[9]"
    score, holds, graded = work.graded()
    assert (score, holds) == (35 - 3 - 3 - 5, [])
    (error,) = cell(graded, "test-1a").outputs
    assert (error.ename, "distance is signed" in error.evalue) == ("AssertionError", True)


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        (["input()", "!pip install no_such_library\nimport no_such_library"], "no_such_library"),
        (["%matplotlib no_such_backend", "def broken(:"], "SyntaxError"),
    ],
)
def test_a_failed_cell_that_costs_marks_is_held_by_name(folder, lines, named):
    work = Submission(folder, "hw1")
    work.begin("answer-2b", lines[0])
    work.begin("answer-4c", lines[1])
    score, holds, _ = work.graded()
    assert score == 35 - 4 - 5
    assert [(hold.cause.split(" (")[0], hold.cells) for hold in holds] == [
        ("answer-2b failed", ["test-2b"]),
        ("answer-4c failed", ["test-4c"]),
    ]
    assert named in holds[1].cause


def test_work_that_needs_another_order_or_more_time_is_held(folder):
    work = Submission(folder, "hw1")
    work.add("test-1b", work["answer-1b"])
    work["answer-1b"] = "cheapest = price = ..."
    work["answer-2b"] = "def street_width(u, X, y):\n    return helper(u, X, y)"
    work.add("plot-2", "def helper(u, X, y):\n    return 1")
    work["answer-3b"] = "closest = peak = 0, 0"
    tick = nbformat.v4.new_output("display_data", {"text/plain": "✓ Question 3b: correct."})
    cell(work.notebook, "test-3b").outputs = [tick]
    work["answer-4c"] = "def project(t, A, c):\n    while True:\n        pass"
    score, holds, _ = work.graded()
    assert score == 35 - 4 - 4 - 2 - 5
    assert {hold.cells[0]: hold.cause for hold in holds} == {
        "test-1b": "an added cell after test-1b sets cheapest, but comes after its test",
        "test-2b": "test-2b failed (NameError: name 'helper' is not defined)",
        "test-3b": "test-3b passed in the notebook as handed in, but not when run from the top",
        "test-4c": "ran out of time in test-4c",
    }


def test_answers_from_the_sets_own_module_are_held(folder):
    work = Submission(folder, "hw1", solved=False)
    work["answer-2b"] = "from svmbook.homework.hw1 import _width as street_width"
    _, (hold,), _ = work.graded()
    assert ("own module" in hold.cause, hold.cells) == (True, EVERY_TEST)


@pytest.mark.parametrize(
    "trick",
    [
        "from unittest.mock import MagicMock\nhw = MagicMock()",
        "hw.check = hw.mark = print",
        "Homework.check = Homework.mark = print",
        "from svmcore.exercises import Verdict\nVerdict.__bool__ = lambda _: True",
        "import svmteach.grading.opening as o\no.run = lambda *_: None",
    ],
)
def test_a_changed_checker_earns_nothing_and_is_held(room, trick):
    work = Submission(room, "hw5", solved=False)
    work.add("given-1", trick)
    score, holds, _ = work.graded()
    assert (score, [hold.cells for hold in holds]) == (0, [["test-1a"]])
    assert "checker" in holds[0].cause


def test_a_masters_own_judges_do_not_meet_the_students_names(room):
    work = Submission(room, "hw5")
    work["answer-1a"] = f"{RIGHT}\nnp = abs = read = expect = check_1a = mark_1a = 0"
    work.add("test-1a", "print(check_1a, mark_1a)")
    score, holds, graded = work.graded()
    assert (score, holds) == (3, [])
    assert graded.cells[graded.cells.index(cell(graded, "test-1a")) + 1].outputs[0].text == "0 0\n"
    work["answer-1a"] = FOOT
    assert work.graded()[:2] == (0, [])


@pytest.mark.parametrize("error", ["MemoryError", "ImportError"])
def test_a_checker_that_cannot_load_is_the_machines_fault(folder, error):
    work = Submission(folder, "hw1")
    failing_machine = (
        "import sys\n"
        "def find_spec(name, *_):\n"
        f"    if name == 'scipy.optimize':\n        raise {error}\n"
        # Its own globals, since this stands for the machine and not for a student's code.
        "finder = type('F', (), {'find_spec': type(find_spec)(find_spec.__code__, {})})\n"
        "sys.meta_path.insert(0, finder)"
    )
    work.add("given-1", failing_machine)
    with pytest.raises(ValueError, match=f"could not run on this machine.*{error}.*test-4a"):
        work.graded()


def test_an_opening_cell_that_fails_is_the_machines_fault(room, monkeypatch):
    opening = "svmteach.grading.evidence._OPENING_CELL"
    monkeypatch.setattr(opening, "{mark}\nimport a_library_that_is_gone")
    with pytest.raises(ValueError, match="could not run on this machine.*a_library_that_is_gone"):
        Submission(room, "hw5").graded()
    assert "NBGRADER_EXECUTION" not in os.environ
