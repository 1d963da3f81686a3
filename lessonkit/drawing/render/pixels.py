"""Turn a scene's marks, in the data's coordinates, into items in pixels."""

import struct
import zlib
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

from .. import scene
from ..formats import numbers, shorten
from ..style import DASHES, FONT_SIZE, OUTLINES, RAMPS, Colour, Look, Ramp, Shape, text_width
from . import label_placement
from .items import Boxes, Caption, Item, Outline, Picture, Stamps

KEY_SIZE = (30, 22)  # of a legend's sample
_KEY_STEP = 5.0  # pixels that an arrow key moves a handle with no snap
_BEFORE = {"start": 0, "middle": 0.5, "end": 1}  # the share of a text that is left of its anchor


@lru_cache(256)
def _glyph(colour: Colour, shape: Shape, look: Look | str, size: float) -> list[Outline]:
    body, ring = OUTLINES[shape] * size, OUTLINES["circle"] * size
    solid = Outline([body], "paper", 0.8, colour)
    return {
        "solid": [solid],
        "faint": [Outline([0.85 * body], fill=colour, opacity=0.55)],
        "hollow": [Outline([body], colour, 1.8, "paper")],
        "outlined": [Outline([1.05 * body], "ink", 1.8, colour)],
        "ringed": [Outline([1.9 * np.vstack([ring, ring[0]])], "ink", 1.7), solid],
        "handle": [
            Outline([2.6 * ring], fill=colour, opacity=0.22),
            Outline([1.35 * body], "paper", 1.5, colour),
        ],
    }[look]


def _pixels(panel: scene.Panel, at: Any) -> np.ndarray:
    pixels = panel.to_pixels(at)
    if not np.isfinite(pixels).all():
        raise ValueError(f"A mark has a coordinate that is not a finite number: {at}")
    return pixels.clip(-1e6, 1e6)


def _paths(panel: scene.Panel, paths: scene.Paths) -> list[np.ndarray]:
    is_single = len(paths) and np.ndim(paths[0]) == 1 and len(paths[0])
    return [_pixels(panel, path) for path in ([paths] if is_single else paths) if len(path) > 1]


def _each(value: Any, count: int) -> list[Any]:
    return np.broadcast_to(value, count).tolist()


def _tip(values: Any) -> str:
    """A tip's values as one string with tabs between, which is lighter than a JSON list."""
    column = np.asarray(values)
    if column.dtype.kind in "iuf":
        return numbers(column)
    return "\t".join(shorten(str(value), 60) for value in column.tolist())


def _tips(tips: scene.Tips) -> dict[str, str]:
    return {name: _tip(values) for name, values in tips.items()}


def _movement(panel: scene.Panel, snap: float) -> dict[str, Any]:
    # A key moves by one whole snap, or the handle would be rounded back to where it was.
    step = (snap * abs(panel.scale)).tolist() if snap else [_KEY_STEP, _KEY_STEP]
    return {"snap": snap, "step": step}


def _points(panel: scene.Panel, mark: scene.Points) -> Stamps:
    at = _pixels(panel, mark.at)
    columns = (_each(value, len(at)) for value in (mark.colour, mark.shape, mark.look))
    kinds: dict[tuple[Colour, Shape, Look], int] = {}
    which = [kinds.setdefault(kind, len(kinds)) for kind in zip(*columns, strict=True)]
    behaviour: dict[str, Any] = {"tips": _tips(mark.tips), "linked": mark.linked}
    if mark.editable:
        behaviour |= {"editable": True, **_movement(panel, mark.snap)}
    return Stamps(at, [_glyph(*kind, mark.size) for kind in kinds], which, behaviour)


def _arrow(panel: scene.Panel, mark: scene.Arrow) -> list[Item]:
    start, end = _pixels(panel, [mark.start, mark.end])
    length = float(np.linalg.norm(end - start))
    if length < 0.5:
        return []
    back = (start - end) / length * min(6 + 2.6 * mark.width, length)
    side = 0.42 * np.array([back[1], -back[0]])
    return [
        Outline([np.array([start, end + back])], mark.colour, mark.width),
        Outline([np.array([end, end + back + side, end + back - side])], fill=mark.colour),
    ]


def _bars(panel: scene.Panel, mark: scene.Bars) -> Boxes:
    x = np.asarray(mark.x, dtype=float)
    height = np.asarray(mark.height, dtype=float)
    corner = _pixels(panel, np.column_stack([x - mark.width / 2, height.clip(min=0)]))
    size = np.column_stack([np.full_like(x, mark.width), height]) * panel.scale
    rows = None if mark.rows is None else np.asarray(mark.rows).tolist()
    behaviour = {"tips": _tips(mark.tips), "rows": rows}
    return Boxes(np.hstack([corner, abs(size)]), _each(mark.colour, len(x)), behaviour)


def _is_inside(panel: scene.Panel, x: float, y: float) -> bool:
    left, top, right, bottom = panel.box
    return left - 1 <= x <= right + 1 and top - 1 <= y <= bottom + 1


def _text(panel: scene.Panel, mark: scene.Text) -> list[Item]:
    left, top, right, bottom = panel.box
    x, y = _pixels(panel, mark.at)[0]
    if not _is_inside(panel, x, y):
        return []
    size = FONT_SIZE * mark.size
    width = text_width(mark.text, size)
    before = width * _BEFORE[mark.anchor]
    x = max(left + 3 + before, min(x + mark.offset[0], right - 3 - width + before))
    y = max(top + 0.7 * size, min(y - mark.offset[1], bottom - 0.7 * size))
    return [Caption(round(x, 1), round(y, 1), mark.text, mark.colour, mark.anchor, size)]


def _half_size(text: str, size: float) -> tuple[float, float]:
    return text_width(text, size) / 2 + 1.5, size / 2


def _obstacles(items: list[Item]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The segments, discs and boxes that a label should keep off. Faint lines do not count."""
    segments = [np.empty((0, 2, 2))]
    discs = [np.empty((0, 3))]
    boxes = []
    for item in items:
        match item:
            case Outline() if item.opacity > 0.6:
                segments += [np.stack([path[:-1], path[1:]], axis=1) for path in item.paths]
            case Stamps():
                radii = np.array([abs(glyph[0].paths[0]).max() for glyph in item.glyphs])
                discs.append(np.column_stack([item.at, radii[item.which]]))
            case Caption():
                half = _half_size(item.text, item.size)
                boxes.append([(item.x + half[0] * (1 - 2 * _BEFORE[item.anchor]), item.y), half])
    return np.concatenate(segments), np.concatenate(discs), np.reshape(boxes, (-1, 2, 2))


def _labels(panel: scene.Panel, items: list[Item]) -> list[Item]:
    marks = [mark for mark in panel.marks if isinstance(mark, scene.Label)]
    if not marks:
        return []
    at = _pixels(panel, [mark.at for mark in marks])
    halves = [_half_size(mark.text, FONT_SIZE * mark.size) for mark in marks]
    sides = np.array([mark.towards for mark in marks]) * (1, -1)
    centres = label_placement.place(
        np.stack([at, halves, sides], axis=1), panel.box, *_obstacles(items)
    )
    widths = np.array(halves)[:, 0]
    asides = (centres[:, 0] - at[:, 0]).clip(-widths, widths).round().astype(int).tolist()
    places = zip(marks, at, centres.round(1).tolist(), asides, strict=True)
    return [
        Caption(x, y, mark.text, mark.colour, size=FONT_SIZE * mark.size, aside=aside)
        for mark, point, (x, y), aside in places
        if _is_inside(panel, *point)
    ]


@cache
def _ramp(name: Ramp) -> bytes:
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in RAMPS[name]])
    place = np.linspace(0, len(stops) - 1, 256)
    channels = [np.interp(place, np.arange(len(stops)), channel) for channel in stops.T]
    return np.column_stack(channels).round().astype(np.uint8).tobytes()


def _png(levels: np.ndarray, palette: bytes) -> bytes:
    """A PNG file with one byte for each pixel, which is its place in the palette."""
    height, width = levels.shape
    chunks = [
        b"IHDR" + struct.pack(">2I5B", width, height, 8, 3, 0, 0, 0),
        b"PLTE" + palette,
        b"IDAT" + zlib.compress(np.insert(levels, 0, 0, axis=1).tobytes()),  # 0: an unfiltered row
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


def _image(panel: scene.Panel, mark: scene.Image) -> Picture:
    levels = np.interp(np.asarray(mark.values, dtype=float), mark.limits, (0, 255))
    png = _png(levels.round().astype(np.uint8), _ramp(mark.ramp))
    corner, opposite = _pixels(panel, [(mark.x[0], mark.y[1]), (mark.x[1], mark.y[0])])
    return Picture(png, np.concatenate([corner, opposite - corner]))


def _items(panel: scene.Panel, mark: scene.Mark) -> list[Item]:
    match mark:
        case scene.Points():
            return [_points(panel, mark)]
        case scene.Handle():
            behaviour = {"handle": mark.name, "tap": mark.tap, **_movement(panel, mark.snap)}
            glyph = _glyph(mark.colour, mark.shape, "handle", 1.0)
            return [Stamps(_pixels(panel, mark.at), [glyph], [0], behaviour)]
        case scene.Line():
            paths = _paths(panel, mark.paths)
            return [Outline(paths, mark.colour, mark.width, None, mark.opacity, DASHES[mark.dash])]
        case scene.Region():
            return [Outline(_paths(panel, mark.paths), fill=mark.colour, opacity=mark.opacity)]
        case scene.Arrow():
            return _arrow(panel, mark)
        case scene.Bars():
            return [_bars(panel, mark)]
        case scene.Text():
            return _text(panel, mark)
        case scene.Label():
            return []  # placed last, when all that it must avoid is known
        case scene.Image():
            return [_image(panel, mark)]


def contents(panel: scene.Panel) -> list[Item]:
    """What is drawn inside the panel's box, and clipped to it, from the back to the front."""
    items = [item for mark in panel.marks for item in _items(panel, mark)]
    return items + _labels(panel, items)


def key(mark: scene.Mark) -> list[Item]:
    """The small sample of a mark that stands in a legend."""
    w, h = KEY_SIZE
    # A panel whose coordinates are the sample's own pixels.
    panel = scene.Panel((4, w + 4), (h + 8, 8), size=(w + 8, h + 12), equal=False, axes=False)
    patch = np.array([(3, 4), (w - 3, 4), (w - 3, h - 4), (3, h - 4)])
    match mark:
        case scene.Points():
            mark = replace(mark, at=[(w / 2, h / 2)], size=1.0, editable=False, tips={})
        case scene.Handle():
            glyph = _glyph(mark.colour, mark.shape, "handle", 0.8)
            return [Stamps(np.array([[w / 2, h / 2]]), [glyph], [0])]
        case scene.Line():
            mark = replace(mark, paths=[(3, h / 2), (w - 3, h / 2)])
        case scene.Arrow():
            mark = replace(mark, start=(2, h / 2), end=(w - 2, h / 2))
        case scene.Region():
            mark = replace(mark, paths=patch, opacity=max(mark.opacity, 0.25))
        case scene.Bars():
            mark = scene.Region(patch, _each(mark.colour, 1)[0], 1.0)
        case scene.Image():
            ramp = [np.linspace(*mark.limits, 12)]
            mark = replace(mark, values=ramp, x=(3, w - 3), y=(h - 4, 4))
    return _items(panel, mark)
