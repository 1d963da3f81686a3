import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from lessonkit.drawing.render import pixels
from lessonkit.drawing.style import PALETTE
from svmcore.drawing import Figure, Panel, Points, Scene, controls, marks


@pytest.fixture
def figure():
    def draw(x):
        panel = Panel((0, 1), (0, 1), equal=False, title="<b>$x$</b>")
        panel.add(Points([(x, 0.75)], "positive"))
        return Scene([panel], "One point", readouts={"place": f"at {x}"}, hint="Drag it.")

    figure = Figure(draw, {"x": controls.slider("x", 0, 1, 0.5, 0.05)})
    figure.set(x=0.25)
    return figure


def test_a_png_shows_the_present_setting(figure, tmp_path):
    figure.save(tmp_path / "a.PNG", readouts=False)
    image = np.asarray(Image.open(tmp_path / "a.PNG").convert("RGB"))
    painted = np.argwhere((image == [*bytes.fromhex(PALETTE["positive"][0][1:])]).all(axis=2))
    centre = painted.mean(axis=0)[::-1] / 3 - (0, 4)
    assert centre == pytest.approx(figure.scene.panels[0].to_pixels((0.25, 0.75))[0], abs=1)


@pytest.mark.parametrize("readouts", [True, False])
def test_an_svg_has_no_hint_and_readouts_if_wanted(figure, tmp_path, readouts):
    figure.save(str(tmp_path / "a.svg"), readouts=readouts)
    text = (tmp_path / "a.svg").read_text(encoding="utf-8")  # each text is there as a comment
    assert ("at 0.25" in text, "Drag" in text) == (readouts, False)
    drawing = ElementTree.fromstring(text)
    assert drawing.find(".//{*}image") is drawing.find(".//{*}b") is None
    assert float(drawing.find(".//{*}clipPath/{*}rect").get("height")) == 310
    assert figure.scene.hint == "Drag it."


@pytest.mark.parametrize(("name", "start"), [("a.pdf", b"%PDF"), ("a.svg", b"<?xml")])
def test_saving_again_gives_the_same_file(figure, tmp_path, name, start):
    figure.save(tmp_path / name)
    first = (tmp_path / name).read_bytes()
    figure.save(tmp_path / name)
    assert first.startswith(start)
    assert (tmp_path / name).read_bytes() == first


def test_another_kind_of_file_is_refused_and_left_alone(figure, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ValueError, match=r"\.svg, \.pdf or \.png"):
        figure.save(tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_an_image_mark_is_a_true_png():
    values = np.random.default_rng(0).integers(256, size=(3, 5))
    panel = Panel((0, 1), (0, 1)).add(marks.Image(values, (0, 1), (0, 1), (0, 255), "grey"))
    (picture,) = pixels.contents(panel)
    Image.open(io.BytesIO(picture.png)).verify()
    assert np.array_equal(Image.open(io.BytesIO(picture.png)).convert("L"), 255 - values)
