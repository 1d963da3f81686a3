"""Draw a scene with matplotlib, outside pyplot's registry: a notebook's still, or a file."""

import base64
import io
import textwrap
import warnings
from collections.abc import Iterator
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.image import BboxImage
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import Stroke
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox, Transform
from PIL import Image

from ..scene import Scene
from ..style import PALETTE
from . import pixels
from .axes import backdrop
from .items import Boxes, Caption, Item, Outline, Picture, Stamps

DENSITY = 1.5  # image pixels to one pixel of the scene
_FILE_DENSITY = 3  # enough for print
_FILE_STYLE = {
    "svg.hashsalt": "lessonkit",  # or the names inside the file would be random
    "pdf.fonttype": 42,  # TrueType: many publishers refuse the default, Type 3
    "image.composite_image": False,  # PDF viewers draw seams in a joined image
}
_DOTS = 72  # to the inch, so that matplotlib's points are the scene's pixels
_ALIGN: dict[str, Any] = {"start": "left", "middle": "center", "end": "right"}
_LINE = 24  # height of a line of legend or text


def _light(colour: Any) -> str:
    return PALETTE[colour][0] if colour else "none"


def _path(item: Outline) -> Path:
    if not item.fill:
        return Path.make_compound_path(*map(Path, item.paths))
    return Path.make_compound_path(*(Path([*p, p[0]], closed=True) for p in item.paths))


def _paint(item: Outline) -> dict[str, Any]:
    return {
        "facecolor": _light(item.fill),
        "edgecolor": _light(item.stroke),
        "linewidth": item.width,
        "alpha": item.opacity,
        "joinstyle": "round",
        "capstyle": "round",
    }


def _artists(item: Item, place: Transform, density: float, is_over_marks: bool) -> Iterator[Artist]:
    match item:
        case Outline() if item.paths:
            dash = (0, [length / item.width for length in item.dash]) if item.dash else "solid"
            yield PathPatch(_path(item), linestyle=dash, transform=place, **_paint(item))
        case Caption():
            # The halo is a text of its own, or each letter's would eat into the one before.
            stroke = Stroke(linewidth=3, foreground=_light("paper"), alpha=0.8)
            for halo in [[stroke], []] if is_over_marks else [[]]:
                yield Text(
                    item.x,
                    item.y,
                    item.text,
                    color=_light("paper" if halo else item.colour),
                    fontsize=0.93 * item.size,  # this font runs wider than a browser's
                    horizontalalignment=_ALIGN[item.anchor],
                    verticalalignment="center",
                    rotation=90 if item.upright else 0,
                    path_effects=list(halo),
                    parse_math=False,
                    transform=place,
                )
        case Stamps():
            for index, glyph in enumerate(item.glyphs):
                for layer in glyph:
                    yield PathCollection(
                        [_path(layer)],
                        offsets=item.at[np.equal(item.which, index)],
                        offset_transform=place,
                        transform=Affine2D().scale(density, -density),
                        **_paint(layer),
                    )
        case Boxes():
            corners = [Bbox.from_bounds(*box).corners()[[0, 1, 3, 2]] for box in item.boxes]
            colours = [_light(colour) for colour in item.colours]
            yield PolyCollection(corners, facecolors=colours, linewidths=0, transform=place)
        case Picture():
            left, top, width, height = item.box
            box = Bbox(place.transform([(left, top + height), (left + width, top)]))
            image = BboxImage(box, interpolation="nearest")
            image.set_data(np.asarray(Image.open(io.BytesIO(item.png)).convert("RGB")))
            yield image


class _Page:
    """Blocks of items, stacked from the top down."""

    def __init__(self, width: int) -> None:
        self.width, self.height = width, 4.0
        self.blocks: list[tuple[list[Item], float, float, Bbox | None]] = []

    def put(self, items: list[Item], x: float, clip: Bbox | None = None) -> None:
        self.blocks.append((items, x, self.height, clip))

    def readouts(self, scene: Scene) -> None:
        for index, (name, value) in enumerate(scene.readouts.items()):
            x = self.width * (index + 0.5) / len(scene.readouts)
            self.put([Caption(0, 10, name, "muted", size=14)], x)
            self.put([Caption(0, 30, value, size=18)], x)
        if scene.readouts:
            self.height += 44

    def panels(self, scene: Scene) -> None:
        for row in scene.rows:
            x = (self.width - sum(panel.size[0] for panel in row)) / 2
            for panel in row:
                self.put(backdrop(panel), x)
                self.put(pixels.contents(panel), x, Bbox.from_extents(*panel.box))
                x += panel.size[0]
            self.height += max(panel.size[1] for panel in row)

    def legend(self, scene: Scene) -> None:
        x, font = 8.0, FontProperties(size=0.93 * 14)
        for label, mark in scene.legend.items():
            width = text_to_path.get_text_width_height_descent(label, font, ismath=False)[0]
            width += pixels.KEY_SIZE[0] + 12
            if x + width > self.width:
                x, self.height = 8.0, self.height + _LINE
            name = Caption(pixels.KEY_SIZE[0] + 3, 11, label, anchor="start", size=14)
            self.put([*pixels.key(mark), name], x)
            x += width
        if scene.legend:
            self.height += _LINE

    def paragraph(self, text: str, colour: Any, size: int) -> None:
        for line in textwrap.wrap(text, int(self.width / (0.51 * size))):
            self.put([Caption(0, 11, line, colour, "start", size)], 10)
            self.height += size + 6

    def figure(self, density: float) -> Figure:
        height = round(self.height) + 4
        figure = Figure((self.width / _DOTS, height / _DOTS), dpi=_DOTS * density)
        for items, x, y, clip in self.blocks:
            place = Affine2D().translate(x, y - height).scale(density, -density)
            for artist in (a for item in items for a in _artists(item, place, density, bool(clip))):
                figure.add_artist(artist).set_zorder(1)
                if clip:  # sorted, since SVG allows no rectangle of negative height
                    artist.set_clip_box(Bbox(np.sort(place.transform(clip.get_points()), axis=0)))
        return figure


def width(scene: Scene) -> int:
    """How wide the still is shown, in pixels."""
    return max(scene.size[0], 140 * len(scene.readouts))


def _figure(scene: Scene, density: float, footer: str = "") -> Figure:
    page = _Page(width(scene))
    page.readouts(scene)
    page.panels(scene)
    page.legend(scene)
    page.paragraph(scene.notice, "ink", 15)
    page.paragraph(scene.hint, "muted", 14)
    page.paragraph(footer, "muted", 12)
    return page.figure(density)


def _rasterised(figure: Figure) -> bytes:
    renderer = RendererAgg(int(figure.bbox.width), int(figure.bbox.height), figure.dpi)
    figure.draw(renderer)
    figure.artists.clear()  # their cycle with the figure would hold on to megabytes of pixels
    image, file = Image.fromarray(np.asarray(renderer.buffer_rgba())), io.BytesIO()
    # 256 colours make a third of the bytes, and IPython remembers every output for ever.
    image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png")
    return file.getvalue()


def png(scene: Scene, footer: str = "") -> bytes:
    """The scene on white, with its readouts and legend, and a last line of small print."""
    # The reader's own matplotlib settings must not restyle the course. A column name in a script
    # that the bundled font lacks is drawn as boxes here, and properly in the live figure.
    with matplotlib.style.context("default"), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        return _rasterised(_figure(scene, DENSITY, footer))


def document(scene: Scene, kind: str) -> bytes:
    """The scene as the contents of an "svg", "pdf" or "png" file, the same on every call."""
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind, {})
    file = io.BytesIO()
    with matplotlib.style.context(["default", _FILE_STYLE]):
        # SVG and PDF are measured in points, and use `dpi` for images alone.
        _figure(scene, _FILE_DENSITY if kind == "png" else 1).savefig(
            file,
            format=kind,
            dpi=_DOTS * _FILE_DENSITY,
            metadata={"Title": scene.description, **undated},
        )
    return file.getvalue()


def bundle(scene: Scene, footer: str = "") -> tuple[dict[str, Any], dict[str, Any]]:
    """The still and its description, as the data and metadata of a notebook output."""
    picture = base64.b64encode(png(scene, footer)).decode()
    strip = _Page(width(scene))
    top = strip.height
    strip.paragraph(footer, "muted", 12)
    # Paper cuts the footer off, and needs its height for that.
    about = {"width": width(scene), "alt": scene.description}
    return (
        {"image/png": picture, "text/plain": scene.description},
        {"image/png": about | ({"footer": round(strip.height - top)} if footer else {})},
    )
