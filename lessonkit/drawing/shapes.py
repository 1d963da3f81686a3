"""Vertices for `Line` and `Region` marks, and ranges and ticks for panels."""

from collections.abc import Sequence

import contourpy
import numpy as np
from numpy.typing import ArrayLike

from .scene import Panel

__all__ = [
    "Contours",
    "around",
    "cell",
    "circle",
    "counted",
    "curve",
    "decades",
    "grid",
    "half_planes",
    "heading",
    "horizontal",
    "nodes",
    "percentages",
    "rectangle",
    "right_angle",
    "straight",
    "vertical",
]

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def around(X: ArrayLike, padding: float = 0.12) -> tuple[tuple[float, float], tuple[float, float]]:
    """The x and y ranges that hold the points, with room to spare."""
    points = np.asarray(X, dtype=float)
    low, high = points.min(axis=0), points.max(axis=0)
    spans = high - low
    room = padding * np.where(spans > 0, spans, spans.max() or 10.0)
    return (low[0] - room[0], high[0] + room[0]), (low[1] - room[1], high[1] + room[1])


def decades(low: int, high: int, every: int = 1) -> dict[float, str]:
    """Ticks at 10^low … 10^high, for an axis that plots log₁₀ of its values."""
    return {
        power: f"{10.0**power:g}" if abs(power) < 3 else "10" + str(power).translate(_SUPERSCRIPT)
        for power in range(low, high + 1, every)
    }


def counted(count: int, first: int = 0) -> dict[float, str]:
    """The ticks 1, 2, … `count`, one unit apart from the place `first`."""
    return {float(first + i): str(i + 1) for i in range(count)}


def percentages(step: int, last: int) -> dict[float, str]:
    """Ticks at every `step` per cent up to `last`, for an axis that plots shares."""
    return {k / 100: f"{k}%" for k in range(0, last + 1, step)}


def rectangle(x: Sequence[float], y: Sequence[float]) -> np.ndarray:
    """The closed rectangle that spans these two ranges."""
    (left, right), (bottom, top) = x, y
    corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
    return np.array(corners, dtype=float)


def cell(centre: ArrayLike, side: float = 1.0) -> np.ndarray:
    """The closed square round a point."""
    return np.asarray(centre) + side * rectangle((-0.5, 0.5), (-0.5, 0.5))


def horizontal(panel: Panel, *heights: float) -> np.ndarray:
    """A line right across the panel at each height."""
    return np.array([[(x, y) for x in panel.x] for y in heights])


def vertical(panel: Panel, *places: float) -> np.ndarray:
    """A line right up the panel at each place."""
    return np.array([[(x, y) for y in panel.y] for x in places])


def heading(degrees: ArrayLike) -> np.ndarray:
    """The unit vector at this angle from the first axis, or a row for each of several angles."""
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def _crossings(polygon: np.ndarray, f: np.ndarray) -> list[tuple[int, np.ndarray]]:
    """Each edge on which the linear function with corner values f changes sign, and where."""
    values = f.tolist()
    return [
        (i, polygon[i] + here / (here - there) * (polygon[(i + 1) % len(f)] - polygon[i]))
        for i, (here, there) in enumerate(zip(values, values[1:] + values[:1], strict=True))
        if (here >= 0) != (there >= 0)
    ]


def straight(panel: Panel, w: ArrayLike, b: float) -> np.ndarray:
    """The two ends of the visible part of the line w·x + b = 0; none if it misses the panel."""
    corners = rectangle(panel.x, panel.y)[:-1]
    ends = [point for _, point in _crossings(corners, corners @ np.asarray(w) + b)]
    return np.reshape(ends, (-1, 2))


def half_planes(panel: Panel, *sides: tuple[ArrayLike, float]) -> np.ndarray:
    """The visible polygon on which w·x + b ≥ 0 for every given (w, b). It may be empty."""
    polygon = rectangle(panel.x, panel.y)[:-1]
    for w, b in sides:
        f = polygon @ np.asarray(w) + b
        kept = [(i, point) for i, point in enumerate(polygon) if f[i] >= 0]
        in_order = sorted(kept + _crossings(polygon, f), key=lambda corner: corner[0])
        polygon = np.reshape([point for _, point in in_order], (-1, 2))
    return polygon


def circle(centre: ArrayLike, radius: float) -> np.ndarray:
    """A closed circle."""
    angle = np.linspace(0, 2 * np.pi, 97)
    return np.asarray(centre) + radius * np.column_stack([np.cos(angle), np.sin(angle)])


def curve(x: ArrayLike, y: ArrayLike) -> np.ndarray:
    """The graph of y against x."""
    return np.column_stack([x, y])


def right_angle(
    panel: Panel, corner: ArrayLike, one: ArrayLike, other: ArrayLike, pixels: float = 11
) -> np.ndarray:
    """The little square at `corner` between two directions; none if a direction is zero."""
    sides = np.array([one, other], dtype=float)
    lengths = np.linalg.norm(sides, axis=1, keepdims=True)
    if lengths.min() < 1e-9:
        return np.empty((0, 2))
    u, v = sides / lengths * pixels / panel.scale[0]
    return np.asarray(corner) + np.array([u, u + v, v])


def grid(panel: Panel, spacing: float = 6) -> tuple[np.ndarray, np.ndarray]:
    """Rising x and y coordinates that cover the panel, about `spacing` pixels apart."""
    left, top, right, bottom = panel.box
    return (
        np.linspace(*panel.x, int((right - left) / spacing) + 2),
        np.linspace(*panel.y, int((bottom - top) / spacing) + 2),
    )


def nodes(xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """Every point of a grid, a row each. Values at them reshape to (len(ys), len(xs))."""
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


class Contours:
    """The level curves of values on a grid, and the regions between them."""

    def __init__(self, xs: np.ndarray, ys: np.ndarray, values: np.ndarray) -> None:
        self._tracer = contourpy.contour_generator(
            xs, ys, values.reshape(len(ys), len(xs)), line_type="Separate", fill_type="OuterOffset"
        )

    def at(self, *levels: float) -> list[np.ndarray]:
        """The curves on which the values equal any of these levels."""
        return [np.asarray(line) for level in levels for line in self._tracer.lines(level)]

    def between(self, low: float, high: float) -> list[np.ndarray]:
        """The outlines of the region low < value ≤ high. Either limit may be infinite."""
        outlines, starts = self._tracer.filled(low, high)[:2]
        return [
            ring
            for outline, cuts in zip(outlines, starts, strict=True)
            for ring in np.split(np.asarray(outline), np.asarray(cuts)[1:-1])
        ]
