"""Encode a scene as the JSON frame that the page's script draws."""

import base64
import json
from functools import lru_cache
from typing import Any

import numpy as np

from ..scene import Draft, Mark, Panel, Scene
from . import pixels
from .axes import backdrop
from .items import Boxes, Caption, Item, Outline, Picture, Stamps

_UNIT = 4  # paths are sent in quarter pixels, as small whole steps, to keep frames light


def _path_data(path: np.ndarray, closed: bool) -> str:
    corners = np.rint(path * _UNIT).astype(int)
    if len(corners) > 24:
        # A filled contour has a vertex at every grid node along the panel's edge.
        dx, dy = (corners[1:] - corners[:-1]).T
        turns = (dx[:-1] * dy[1:] != dy[:-1] * dx[1:]) | (dx[:-1] * dx[1:] + dy[:-1] * dy[1:] <= 0)
        corners = corners[np.concatenate([[True], turns, [True]])]
    x, y = corners[0].tolist()
    steps = str((corners[1:] - corners[:-1]).ravel().tolist())[1:-1].replace(",", "")
    return f"M{x} {y}l{steps.replace(' -', '-')}{'z' if closed else ''}"


def _tenths(pixels: np.ndarray) -> list[list[int]]:
    return np.rint(pixels * 10).astype(int).tolist()


def _paint(colour: str | None) -> str:
    return f"var(--svm-{colour})" if colour else "none"


def _outline(item: Outline) -> dict[str, Any]:
    style = f"fill:{_paint(item.fill)}"
    if item.stroke:
        style += f";stroke:{_paint(item.stroke)};stroke-width:{item.width * _UNIT:g}"
    if item.dash:
        style += f";stroke-dasharray:{' '.join(str(length * _UNIT) for length in item.dash)}"
    if item.opacity < 1:
        style += f";{'fill' if item.fill else 'stroke'}-opacity:{item.opacity:.3g}"
    data = "".join(_path_data(path, closed=bool(item.fill)) for path in item.paths)
    return {"tag": "path", "set": {"d": data, "style": style}}


_glyph_layer = lru_cache(256)(_outline)  # every frame has the same few glyphs


def _caption(item: Caption) -> dict[str, Any]:
    place = f"translate({item.x:g} {item.y:g})"
    if item.upright:
        place += " rotate(-90)"
    style = f"fill:{_paint(item.colour)};font-size:{item.size:g}px;text-anchor:{item.anchor}"
    style += f";--aside:{item.aside}px" if item.aside else ""
    return {"tag": "text", "set": {"transform": place, "style": style}, "text": item.text}


def _item(item: Item) -> dict[str, Any]:
    match item:
        case Outline():
            return _outline(item)
        case Caption():
            return _caption(item)
        case Stamps():
            glyphs = [[_glyph_layer(layer) for layer in glyph] for glyph in item.glyphs]
            at = _tenths(item.at)
            return {"tag": "g", "at": at, "glyphs": glyphs, "which": item.which, **item.behaviour}
        case Boxes():
            colours = sorted(set(item.colours))
            return {
                "tag": "g",
                "boxes": _tenths(item.boxes),
                "fills": [_paint(colour) for colour in colours],
                "which": [colours.index(colour) for colour in item.colours],
                **item.behaviour,
            }
        case Picture():
            box = dict(zip(("x", "y", "width", "height"), item.box.round(1).tolist(), strict=True))
            href = "data:image/png;base64," + base64.b64encode(item.png).decode()
            return {"tag": "image", "set": {**box, "href": href, "preserveAspectRatio": "none"}}


@lru_cache(64)
def _key(mark: Mark) -> list[dict[str, Any]]:
    return [_item(item) for item in pixels.key(mark)]


class _Axes:
    """A panel, equal to any other that differs only in its marks."""

    def __init__(self, panel: Panel) -> None:
        self.panel, self.settings = panel, repr(vars(panel) | {"marks": None})

    def __hash__(self) -> int:
        return hash(self.settings)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Axes) and self.settings == other.settings


@lru_cache(32)
def _backdrop(axes: _Axes) -> list[dict[str, Any]]:
    return [_item(item) for item in backdrop(axes.panel)]


def _panel(panel: Panel) -> dict[str, Any]:
    return {
        "size": panel.size,
        "box": panel.box,
        "backdrop": _backdrop(_Axes(panel)),
        "contents": [_item(item) for item in pixels.contents(panel)],
    }


def encode(scene: Scene) -> bytes:
    """The frame for a scene, as UTF-8 JSON."""
    frame = {
        "size": scene.size,
        "rows": [[_panel(panel) for panel in row] for row in scene.rows],
        "description": scene.description,
        "readouts": list(scene.readouts.items()),
        "legend": [[label, _key(mark)] for label, mark in scene.legend.items()],
        "notice": scene.notice,
        "hint": scene.hint,
        "isDraft": isinstance(scene, Draft),
    }
    return json.dumps(frame, ensure_ascii=False, separators=(",", ":")).encode()
