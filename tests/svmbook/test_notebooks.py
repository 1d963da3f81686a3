import importlib
import re

import nbformat
import pytest

import svmcore as svm
from tests.svmbook.names import reused_names
from tests.svmbook.outputs import complaints, shown, stale
from tests.svmbook.reading import CHAPTERS, NOTEBOOKS, each, exercises, read
from tests.svmbook.running import changed_on_rerun, run_once
from tools.refresh_notebooks import WIDGET_VIEW


@each(NOTEBOOKS)
def test_runs_cleanly(path):
    assert not complaints(run_once(path).first)


@each(NOTEBOOKS)
def test_saved_outputs_are_up_to_date(path):
    assert not stale(read(path).cells, run_once(path).first), "Run tools/refresh_notebooks.py."


@each(NOTEBOOKS)
def test_figures_survive_their_extremes(path):
    assert not complaints([run_once(path).extremes])


@each(NOTEBOOKS)
def test_any_cell_run_again_gives_the_same_result(path):
    assert not changed_on_rerun(run_once(path))


@each(NOTEBOOKS)
def test_each_name_belongs_to_one_cell_even_with_the_solutions_pasted_in(path):
    notebook = read(path)
    for exercise in exercises(notebook):
        notebook.cells[exercise.cell].source += f"\n{exercise.solution}"
    assert not reused_names(notebook.cells)


@each(CHAPTERS)
def test_every_exercise_starts_unanswered_and_its_worked_solution_passes(path):
    run = run_once(path)
    for exercise in exercises(read(path)):
        assert "not answered yet" in shown(run.first[exercise.cell]), exercise.number
        assert "<summary>Hint</summary>" in exercise.folded, exercise.number
        assert exercise.solution, exercise.number
        assert not complaints([run.solutions[exercise.number]]), exercise.number


def answers(path):
    return importlib.import_module(f"tests.svmbook.ch{path.name[:2]}.test_ch{path.name[:2]}")


@each(CHAPTERS)
def test_every_exercise_explains_a_wrong_answer(path):
    wrong = answers(path).WRONG
    assert {number for number, *_ in wrong} == {e.number for e in exercises(read(path))}
    for number, answer, reason in wrong:
        verdict = svm.check(number, answer)
        assert verdict.answered, verdict
        assert not verdict.correct, (answer, verdict)
        assert reason in verdict.message, (answer, verdict)


@each(CHAPTERS)
def test_other_right_answers_pass(path):
    for number, answer in answers(path).RIGHT:
        verdict = svm.check(number, answer)
        assert verdict.correct, (answer, verdict)


@each(CHAPTERS)
@pytest.mark.parametrize("nonsense", ["?", [], [[1, 2], [3]], 1e300, {"a": 1}, lambda *_: "x"])
def test_nonsense_is_refused_without_a_traceback(path, nonsense):
    for exercise in exercises(read(path)):
        assert not svm.check(exercise.number, nonsense).correct, exercise.number


@each(CHAPTERS)
def test_exercises_are_numbered_in_order(path):
    notebook, chapter = read(path), int(path.name[:2])
    numbers = [exercise.number for exercise in exercises(notebook)]
    assert numbers == [f"{chapter}.{i + 1}" for i in range(len(numbers))]
    text = "\n".join(cell.source for cell in notebook.cells)
    assert re.findall(r"^#+ Exercise (\S+)", text, flags=re.MULTILINE) == numbers


@each(NOTEBOOKS)
def test_is_saved_executed_with_stills_and_no_widgets(path):
    notebook = read(path)
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert not complaints(notebook.cells)
    assert "widgets" not in notebook.metadata
    assert WIDGET_VIEW not in path.read_text(encoding="utf-8")
    for cell in notebook.cells:
        assert cell.metadata.slideshow.slide_type in ("slide", "fragment", "skip")
