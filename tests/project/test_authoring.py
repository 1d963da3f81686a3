"""The examples of docs/authoring.md, run in order as the cells of one notebook."""

import ast
import contextlib
import re
from pathlib import Path

import pytest

import svmcore as svm
from svmcore.drawing import Figure
from tests.svmbook.extremes import drive

PAGE = (Path(__file__).parents[2] / "docs/authoring.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    """The folder that it ran in, and what each cell showed."""
    folder, names, shown = tmp_path_factory.mktemp("notebook"), {"__name__": "__main__"}, []
    with contextlib.chdir(folder):
        for cell in re.findall(r"```python\n(.*?)```", PAGE, flags=re.DOTALL):
            *body, last = ast.parse(cell).body
            exec(compile(ast.Module(body, []), "cell", "exec"), names)
            shown.append(eval(ast.unparse(last), names))
    return folder, shown


def test_the_example_figure_works(notebook):
    folder, (figure, *_) = notebook
    assert figure.values == {"C": 0.01}
    assert "<svg" in (folder / "margin.svg").read_text(encoding="utf-8")
    figure.reset()
    drive(figure)


def test_the_models_are_drawn(notebook):
    _, pipeline, function, alpha, playground = (x for x in notebook[1] if isinstance(x, Figure))
    assert "training errors 7 of 219" in repr(pipeline)
    assert function.scene.readouts == {"errors": "0 of 6"}
    assert alpha.scene.readouts["margin width"] == "4.47"  # w = (0.4, 0.2)
    assert alpha.scene.readouts["KKT violation"] == "1"  # point 2 is on the boundary
    assert not playground.controls["gamma"].disabled


def test_the_exercise_can_be_checked(notebook):
    verdict = svm.check("A1", "1/5")
    assert not verdict.correct
    assert verdict.message.startswith("That is the distance to one side.")
    assert svm.check("A1", 0.4).correct
