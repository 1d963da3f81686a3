"""What the page and a figure say to each other."""

import itertools
import json

import numpy as np
import pytest

import svmcore as svm
from lessonkit.drawing import exchange, positions
from svmcore.figures import ch03, ch06


def turn(name, position, **more):
    return {"kind": "set", "target": name, "position": position} | more


def delete(row, **more):
    return {"kind": "delete", "panel": 0, "target": row, "at": [99, 99], "snap": 0} | more


@pytest.mark.parametrize("kernel", [svm.RBF(), svm.Linear()])
def test_frames_ahead_equal_fresh_drawings_and_change_nothing(kernel):
    data = svm.data.moons(60)
    figure = svm.explore(*data, kernel)
    before = exchange.view(figure) | {"milliseconds": 0}
    for position in 41, 39, 120, 0, 77:
        (view,) = exchange.ahead(figure, {"target": "C", "positions": [position]})
        C = positions.value_at(figure.described["C"], position)
        assert view["frame"].encode() == svm.explore(*data, kernel, C).drawing.frame
        assert view["settings"]["C"]["place"] == position
    assert exchange.view(figure) | {"milliseconds": 0} == before


def test_only_a_control_under_the_hand_keeps_the_edition():
    figure = svm.explore(*svm.data.running_example())
    edition = figure.edition
    figure.receive(turn("C", 3))
    assert figure.edition == edition
    for change in (
        lambda: figure.receive(turn("standardise", 1)),  # the points follow this one
        lambda: figure.move(0, (1, 1)),
        lambda: figure.set(C=2),
        figure.reset,
    ):
        change()
        assert figure.edition != edition
        edition = figure.edition


def test_a_value_that_the_page_shows_already_is_drawn_when_it_is_needed():
    figure = svm.explore(*svm.data.running_example())
    count = figure.drawing.count
    figure._on_message(turn("C", 0, isShown=True, id="1"))
    assert (figure.values["C"], figure.drawing.count) == (0.01, count)
    assert "C = 0.01" in figure.scene.description
    assert "C = 0.01" in json.loads(figure.drawing.frame)["description"]


def test_a_gesture_means_the_point_that_the_reader_saw():
    X, y = svm.data.running_example()
    figure = svm.explore(X, y)
    for row in 1, 1, 4:  # all on the first frame
        figure.receive(delete(row, point=row))
    assert figure.X.tolist() == np.delete(X, [1, 4], axis=0).tolist()
    assert exchange.view(figure)["points"] == [0, 2, 3, 5]


def test_a_repeat_does_only_what_was_lost():
    figure = svm.explore(*svm.data.running_example())
    gestures = [delete(0, id="arrived"), delete(0, id="lost")]
    figure._on_message(gestures[0])
    for _ in range(2):
        figure._on_message({"kind": "repeat", "gestures": gestures})
    assert (len(figure.y), figure.drawing.answered) == (4, "lost")


@pytest.mark.parametrize("make", [ch03.bowl_or_dome, ch06.price_of_slack])
def test_a_preset_gives_its_state_from_any_state(make):
    figure, frames = make(), {}
    for name in itertools.chain(*itertools.product(figure.presets, repeat=2)):
        figure.receive({"kind": "preset", "target": name})
        assert figure.drawing.frame == frames.setdefault(name, figure.drawing.frame)
    assert len(set(frames.values())) == len(figure.presets)
