"""Taking back what a hand did to the points, and typing a slider's number."""

import pytest

from lessonkit.drawing import controls, exchange
from lessonkit.drawing.scene import Panel, Scene
from lessonkit.drawing.state import TOOL, FigureState

PANEL = Panel((0, 4), (0, 4))
START = [[1, 1], [2, 2]]


@pytest.fixture
def figure():
    sliders = {"C": controls.log_slider("C", -2, 4, 1), "b": controls.slider("b", -1, 1, 0, 0.25)}
    return FigureState(
        lambda **_: Scene([PANEL], "Points."), sliders, points=(START, [-1, 1]), tap="choose"
    )


def touch(figure, kind, target, at, **more):
    where = {"panel": 0, "target": target, "at": PANEL.to_pixels(at)[0].tolist(), "snap": 1}
    figure.receive({"kind": kind, **where, **more})


def undone(figure):
    figure.receive({"kind": "undo"})
    return figure.values["X"].tolist()


def test_undo_takes_back_a_whole_drag_and_leaves_the_sliders(figure):
    for stroke, at in (1, (1, 2)), (1, (1, 3)), (2, (2, 3)), (2, (3, 3)):
        touch(figure, "move", 0, at, stroke=stroke)
        figure.receive({"kind": "finish"})
    figure.set(C=10)
    assert undone(figure) == [[1, 3], [2, 2]]
    assert undone(figure) == START
    assert not exchange.view(figure)["canUndo"]
    assert undone(figure) == START
    assert figure.values["C"] == 10


@pytest.mark.parametrize("tool", range(1, 5))
def test_undo_takes_back_each_kind_of_edit(figure, tool):
    figure.receive({"kind": "set", "target": TOOL, "position": tool})
    touch(figure, "tap", 0, (1, 1))
    assert figure.values["y"].tolist() != [-1, 1]
    assert undone(figure) == START
    assert (figure.values["y"].tolist(), figure.point_numbers) == ([-1, 1], None)


@pytest.mark.parametrize("change", [FigureState.reset, lambda figure: figure.move(1, (0, 0))])
def test_undo_stops_at_a_reset_and_at_a_change_by_code(figure, change):
    touch(figure, "move", 0, (3, 3))
    assert exchange.view(figure)["canUndo"]
    change(figure)
    assert not exchange.view(figure)["canUndo"]


@pytest.mark.parametrize(
    ("name", "typed", "taken"),
    [("C", 12.5, 12.5), ("C", -3, 0.01), ("C", 1e9, 1e4), ("b", 0.3, 0.25), ("b", -1e308, -1)],
)
def test_a_typed_number_becomes_the_nearest_that_the_slider_takes(figure, name, typed, taken):
    figure.receive({"kind": "enter", "target": name, "value": typed})
    assert figure.values[name] == taken
