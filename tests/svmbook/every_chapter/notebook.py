"""What holds for every notebook."""

import nbformat

from tests.svmbook.names import reused_names
from tests.svmbook.outputs import complaints, stale
from tests.svmbook.reading import exercises, read
from tests.svmbook.running import changed_on_rerun
from tools.refresh_notebooks import WIDGET_VIEW


def test_runs_cleanly(executed):
    assert not complaints(executed.first)


def test_saved_outputs_are_up_to_date(path, executed):
    assert not stale(read(path).cells, executed.first), "Run tools/refresh_notebooks.py."


def test_figures_survive_their_extremes(executed):
    assert not complaints([executed.extremes])


def test_any_cell_run_again_gives_the_same_result(executed):
    assert not changed_on_rerun(executed)


def test_each_name_belongs_to_one_cell_even_with_the_solutions_pasted_in(path):
    notebook = read(path)
    for exercise in exercises(notebook):
        notebook.cells[exercise.cell].source += f"\n{exercise.solution}"
    assert not reused_names(notebook.cells)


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
