"""Everything that needs a notebook's kernel, done in one kernel and shared by the tests."""

import copy
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from tests.svmbook.outputs import shown
from tests.svmbook.reading import exercises
from tools.refresh_notebooks import execute

DRIVE = """import sys
sys.path.append({root!r})
from tests.svmbook.extremes import drive_all
drive_all(at_least={figures})"""
SOLVE = "{solution}\n_verdict = {call}\nassert _verdict.correct, _verdict"


class Run(NamedTuple):
    """Executed cells, in the order of the steps. A step that fails does not stop the next."""

    first: list[NotebookNode]  # the notebook, from top to bottom
    extremes: NotebookNode  # drives every figure to its extremes
    solutions: dict[str, NotebookNode]  # each checks a worked solution
    again: list[NotebookNode]  # in the order of `first`, but run from bottom to top


def run(notebook):
    first, again = copy.deepcopy(notebook.cells), copy.deepcopy(notebook.cells)
    has_figure = any("image/png" in o.get("data", {}) for c in first for o in c.get("outputs", []))
    root = str(Path(__file__).resolve().parents[2])
    extremes = new_code_cell(DRIVE.format(root=root, figures=int(has_figure)))
    solutions = {
        exercise.number: new_code_cell(
            SOLVE.format(solution=exercise.solution, call=exercise.checking)
        )
        for exercise in exercises(notebook)
    }
    steps = new_notebook(metadata=copy.deepcopy(notebook.metadata))
    # Going upwards, each cell meets whatever all the cells below it have left behind.
    steps.cells = [*first, extremes, *solutions.values(), *reversed(again)]
    execute(steps, allow_errors=True)
    return Run(first, extremes, solutions, again)


def changed_on_rerun(run):
    """The cells whose second result is not exactly their first, down to a still's pixels."""

    def result(cell):
        return shown(cell), [output.get("data") for output in cell.get("outputs", [])]

    return [
        (first.source, shown(first), shown(again))
        for first, again in zip(run.first, run.again, strict=True)
        if result(first) != result(again)
    ]
