"""Labels keep off lines, markers and one another, and inside their panel."""

import itertools

import numpy as np
import pytest

from lessonkit.drawing.render import pixels
from lessonkit.drawing.render.items import Caption
from lessonkit.drawing.scene import Label, Line, Panel, Points
from lessonkit.drawing.style import text_width
from svmcore.figures import ch01, ch04, ch05


def captions(panel):
    return [item for item in pixels.contents(panel) if isinstance(item, Caption)]


def covers(caption, pixels):
    half = text_width(caption.text, caption.size) / 2, 0.36 * caption.size
    return (abs(np.reshape(pixels, (-1, 2)) - (caption.x, caption.y)) < half).all(axis=1).any()


def ink(panel, kind):
    """Pixels along the panel's lines, or at its markers."""
    marks = [mark for mark in panel.marks if isinstance(mark, kind)]
    if kind is Points:
        return np.vstack([panel.to_pixels(mark.at) for mark in marks])
    ends = [pair for mark in marks for pair in np.reshape(mark.paths, (-1, 2, 2))]
    return np.vstack([np.linspace(*panel.to_pixels(pair), 600) for pair in ends])


def square():
    return Panel((-1, 1), (-1, 1), size=(400, 400))


@pytest.mark.parametrize("towards", [(1, 1), (-1, 0), (0, -1)])
def test_a_label_with_room_takes_its_own_side(towards):
    panel = square().add(Points([(0, 0)]), Label((0, 0), "1", towards=towards))
    (caption,) = captions(panel)
    assert np.sign(panel.to_data((caption.x, caption.y)).round(2)).tolist() == list(towards)


def test_a_label_steps_off_a_line_at_any_angle():
    for angle in np.radians(range(0, 180, 10)):
        end = np.array([np.cos(angle), np.sin(angle)])
        panel = square().add(Label((0, 0), "12"), Points([(0, 0)]), Line([-end, end]))
        assert not covers(captions(panel)[0], ink(panel, Line))


def test_labels_of_one_spot_keep_apart():
    panel = square().add(Points([(0, 0)]), *(Label((0, 0), name) for name in "abc"))
    for one, other in itertools.combinations(captions(panel), 2):
        assert abs(one.x - other.x) > 8 or abs(one.y - other.y) > 12


def test_a_label_in_a_corner_stays_inside_and_off_its_point():
    panel = square()
    corner = (panel.x[1], panel.y[1])
    (caption,) = captions(panel.add(Points([corner]), Label(corner, "7"), Label((9, 9), "gone")))
    assert caption.x < panel.box[2] - 4
    assert caption.y > panel.box[1] + 6
    assert not covers(caption, ink(panel, Points))


def test_the_numbers_of_the_running_example_are_on_no_line():
    (panel,) = ch01.three_lines().scene.panels
    assert not any(covers(caption, ink(panel, Line)) for caption in captions(panel))


def test_turned_numbers_cover_no_point():
    figure = ch05.turn_the_data()
    for angle in range(0, 360, 20):
        panel = figure.scene_at(angle=angle).panels[0]
        assert not any(covers(caption, ink(panel, Points)) for caption in captions(panel))


def test_the_numbers_of_the_edges_keep_apart():
    figure = ch04.weight_space()
    for b in np.linspace(-5, -1.5, 36):
        for one, other in itertools.combinations(captions(figure.scene_at(b=b).panels[1]), 2):
            assert np.hypot(one.x - other.x, one.y - other.y) > 13, (b, one, other)
