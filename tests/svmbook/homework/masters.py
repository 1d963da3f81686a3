"""Read the masters, and run their cells in this process, which is far quicker than a kernel."""

import contextlib
import io
import re
from functools import cache
from pathlib import Path

import nbformat

HOMEWORK = Path(__file__).resolve().parents[3] / "homework"
SETS = ["hw1", "hw2", "hw3", "hw4", "hw-methods"]


def load(stage, name, folder=HOMEWORK):
    return nbformat.read(folder / stage / name / f"{name}.ipynb", 4)


def label(cell):
    return cell.metadata.nbgrader.grade_id


def cell(notebook, name):
    return next(c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == name)


@cache
def questions(name, kind):
    """The questions that a master calls "paper", "code" or "written", with their marks."""
    text = "\n".join(c.source for c in load("source", name).cells)
    return {q: int(n) for q, n in re.findall(rf"\*\*(\d\w) \({kind}, (\d+) marks\)", text)}


@cache
def _compiled(name):
    cells = [c for c in load("source", name).cells if c.cell_type == "code"]
    return {label(c): compile(c.source, label(c), "exec") for c in cells}


def solve(name, student, kinds=("paper", "code"), phases=("answer", "test")):
    """The variables after running the master's own solutions, and its tests, as this student."""
    wanted = [q for kind in kinds for q in questions(name, kind)]
    labels = {"setup", *(f"given-{q[0]}" for q in wanted)}
    labels |= {f"{phase}-{q}" for q in wanted for phase in phases}
    variables = {"STUDENT_ID": student}
    with contextlib.redirect_stdout(io.StringIO()):
        for name_of_cell, code in _compiled(name).items():
            if name_of_cell in labels:
                exec(code, variables)
    return variables


def answer(name, question, variables):
    """What the question's test cell passes to the checker."""
    return eval(_handed_in(name)[question], variables)


@cache
def _handed_in(name):
    text = "\n".join(c.source for c in load("source", name).cells)
    return dict(re.findall(r'hw\.check\("(\w+)", (.*)\)\n', text))
