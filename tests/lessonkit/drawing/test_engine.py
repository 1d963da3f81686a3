import gc
import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from lessonkit.drawing.figure import Figure
from lessonkit.drawing.render import still
from lessonkit.drawing.scene import Handle, Panel, Points, Scene
from lessonkit.drawing.style import PALETTE
from svmcore.drawing import controls, shapes
from svmcore.drawing.formats import fixed, number
from tests.svmbook.extremes import gesture


def unit_square():
    return Panel((0, 1), (0, 1), equal=False)


def area(polygon):
    x, y = polygon.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def test_equal_axes_hold_the_ranges_asked_for():
    panel = Panel((0, 1), (10, 20))
    assert panel.scale[0] == pytest.approx(-panel.scale[1])
    assert panel.y == pytest.approx((10, 20))
    assert panel.to_data(panel.to_pixels((3, 14))[0]) == pytest.approx((3, 14))


def test_half_planes_are_clipped_to_the_panel():
    assert area(shapes.half_planes(unit_square(), ((1, 1), -1.5))) == pytest.approx(1 / 8)
    strip = shapes.half_planes(unit_square(), ((1, 0), -0.2), ((-1, 0), 0.5))
    assert area(strip) == pytest.approx(0.3)
    assert len(shapes.straight(unit_square(), (1, 1), 5)) == 0


def test_the_still_puts_a_point_where_the_panel_says():
    panel = unit_square().add(Points([(0.25, 0.75)], "positive"))
    image = Image.open(io.BytesIO(still.png(Scene([panel], "")))).convert("RGB")
    painted = np.argwhere(
        (abs(np.asarray(image) - [*bytes.fromhex(PALETTE["positive"][0][1:])]) < 9).all(2)
    )
    centre = painted.mean(axis=0)[::-1] / still.DENSITY - (0, 4)
    assert centre == pytest.approx(panel.to_pixels((0.25, 0.75))[0], abs=1)


def test_a_handle_snaps_and_reset_draws_once():
    def draw(p, k):
        return Scene([unit_square().add(Handle("p", p, snap=0.25))], f"{p} {k}")

    figure = Figure(draw, {"k": controls.slider("k", 0, 3, 1, 1)}, handles={"p": (0, 0)})
    gesture(figure, "move", "p", (0.3, 0.7), snap=0.25)
    figure.controls["k"].value = 2
    assert repr(figure) == "[0.25 0.75] 2"
    count = figure.drawing.count
    figure.reset()
    assert (repr(figure), figure.drawing.count) == ("[0. 0.] 1", count + 1)


def test_an_error_in_a_callback_is_shown_and_raised():
    figure = Figure(
        lambda k: Scene([unit_square()], str(1 / k)), {"k": controls.slider("k", 0, 2, 1, 1)}
    )
    with pytest.raises(ZeroDivisionError):
        figure.controls["k"].value = 0
    assert "ZeroDivisionError" in figure.scene.notice
    figure.controls["k"].value = 2
    assert (figure.scene.notice, repr(figure)) == ("", "0.5")


def test_numbers_are_written_as_in_a_book():
    assert [number(v) for v in (-0.0, 12345.6, -2e-8, np.inf)] == ["0", "12346", "−2e−8", "∞"]
    assert fixed(-1e-17) == "0.00"


def luminance(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722) + 0.05


@pytest.mark.parametrize("theme", [0, 1])
def test_every_colour_stands_out_from_the_page(theme):
    paper = luminance(PALETTE["paper"][theme])
    for name in PALETTE.keys() - {"paper", "grid"}:
        ratio = luminance(PALETTE[name][theme]) / paper
        assert max(ratio, 1 / ratio) > 3.5, name


@pytest.mark.slow
def test_the_playground_loads_no_heavy_library_and_no_pyplot():
    code = """import sys, svmcore as svm
svm.explore(*svm.data.moons())._repr_mimebundle_()
print(*{"cvxpy", "sympy", "pandas", "sklearn", "matplotlib.pyplot"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_a_preset_starts_from_the_beginning_and_draws_once():
    def draw(C, X, y):
        return Scene([unit_square()], f"{C:g} {X.tolist()}")

    presets = {"Hard": {"C": 12.5, 1: (1, 2)}}
    figure = Figure(draw, {"C": controls.c_slider()}, points=(np.eye(2), [-1, 1]), presets=presets)
    figure.move(0, (5, 5))
    count = figure.drawing.count
    foreseen = figure.scene_at(**figure.values_of("Hard"))
    assert (foreseen.description, repr(figure)) == (
        "12.5 [[1.0, 0.0], [1.0, 2.0]]",
        "1 [[5.0, 5.0], [0.0, 1.0]]",
    )
    figure.receive({"kind": "preset", "target": "Hard"})
    assert (repr(figure), figure.drawing.count) == ("12.5 [[1.0, 0.0], [1.0, 2.0]]", count + 1)
    with pytest.raises(ValueError, match="'C' takes 0.01 to 10000, not 100000"):
        figure.set(C=100_000)
    with pytest.raises(ValueError, match="no 'gamma'. It has: C, X, y"):
        figure.set(gamma=1)


def test_a_still_frees_its_pixels_without_the_garbage_collector():
    scene = Scene([unit_square()], "Empty")
    gc.collect()
    gc.disable()
    try:
        still.png(scene)
        assert still.RendererAgg not in map(type, gc.get_objects())
    finally:
        gc.enable()
