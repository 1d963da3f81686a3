"""What was written against release 1.0.0 still runs.

The archive holds that release's code cells, each exercise followed by its worked solution, and the
example figure of its manual.
"""

import gzip
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import ipywidgets as widgets
import pytest

from svmcore import _moved

CODE = json.loads(gzip.decompress(Path(__file__).with_name("code-1.0.0.json.gz").read_bytes()))


@pytest.mark.parametrize("name", CODE)
def test_its_cells_run_and_its_solutions_are_still_right(name):
    names = {"__name__": "__main__", "display": print}
    for cell in CODE[name]:
        exec(cell, names)


@pytest.mark.parametrize(("old", "new"), _moved.MOVED.items())
def test_an_old_path_gives_the_module_itself(old, new):
    assert import_module(f"svmcore.{old}") is import_module(f"svmcore.{new}")


def test_old_paths_work_as_the_first_import():
    code = """from svmcore.homework.grader import configure
from svmcore.figures import controls, marks, shapes
import svmcore.figures.scene, svmcore.kernels
svmcore.figures.scene.Panel, svmcore.kernels.RBF, marks.surface, shapes.around"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_figure_still_takes_any_widget_and_is_one():
    from svmcore.figures.live import Figure
    from svmcore.figures.scene import Panel, Scene

    from svmcore.figures import controls

    C, name = controls.c_slider(), widgets.Text("a")
    figure = Figure(
        lambda C, name: Scene([Panel((0, 1), (0, 1))], f"{name} {C:g}"),
        {"C": C, "name": name},
        extras=[widgets.Label("beside")],
    )
    widgets.HBox([figure, C])
    C.value, name.value = 3, "b"
    assert repr(figure) == "b 3"
    figure.reset()
    assert (C.value, name.value) == (1, "a")
