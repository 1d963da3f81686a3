"""The course's picture of an SVM: labelled points, the margin, the α bars and their legend."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessonkit.drawing.scene import Bars, Label, Line, Mark, Panel, Points, Region, Text
from lessonkit.drawing.style import Colour, Look

from ..core.kernels import RBF, Linear
from ..core.solution import Solution
from . import shapes
from .formats import number
from .parts import graph

_SHADE = 0.09
_ALL_BARS_UP_TO = 16  # points; with more, only the support vectors get a bar


def class_colours(y: ArrayLike) -> np.ndarray:
    """The colour of each label ±1."""
    return np.where(np.asarray(y) > 0, "positive", "negative")


def labelled(X: ArrayLike, y: ArrayLike, look: Look | np.ndarray = "solid", **more: Any) -> Points:
    """Points of two classes: circles for −1 and triangles for +1."""
    shape = np.where(np.asarray(y) > 0, "triangle", "circle")
    return Points(X, class_colours(y), shape, look, **more)


def numbered(X: ArrayLike) -> list[Mark]:
    """Each point's number, counted from 1 as in the text."""
    return [Label(x, str(i)) for i, x in enumerate(np.asarray(X), start=1)]


def solved(X: np.ndarray, y: np.ndarray, solution: Solution | None, **more: Any) -> Points:
    """Linked points whose look follows α: faint at 0, ringed when free, outlined at C."""
    if solution is None:
        return labelled(X, y, linked=True, **more)
    looks = np.full(len(y), "faint", dtype=object)
    looks[solution.free], looks[solution.bound] = "ringed", "outlined"
    margins = (y * solution.decision_function(X)).round(6)
    tips = {"α": solution.alpha, "ξ": np.maximum(0, 1 - margins), "y·f": margins}
    return labelled(X, y, looks, tips=tips, linked=True, **more)


def street(panel: Panel, w: ArrayLike, b: float, margins: bool = True) -> list[Mark]:
    """The line w·x + b = 0 with its sides shaded, and the dashed lines where it is ±1."""
    w = np.asarray(w, dtype=float)
    levels = (0, 1) if margins else (0,)
    sides: tuple[tuple[int, Colour], ...] = ((-1, "negative"), (1, "positive"))
    shading = [
        Region(shapes.half_planes(panel, (sign * w, sign * b - level)), colour, _SHADE)
        for sign, colour in sides
        for level in levels
    ]
    edges = [shapes.straight(panel, w, b + sign) for sign in (-1, 1) if margins]
    return [*shading, *_lines(shapes.straight(panel, w, b), edges)]


def _lines(boundary: Any, edges: Any) -> list[Mark]:
    return [Line(edges, "ink", 1.4, "dashed", 0.8), Line(boundary, "ink", 2.6)]


def f_on_grid(solution: Solution, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """The decision function at every node of a grid, as len(ys) rows."""
    if not isinstance(solution.kernel, RBF):
        return solution.decision_function(shapes.nodes(xs, ys)).reshape(len(ys), len(xs))
    # The RBF is a product of one factor per axis, so a grid needs few exponentials.
    rows = solution.support
    across, up = (
        np.exp(-np.minimum(solution.kernel.gamma * np.subtract.outer(axis, centres) ** 2, 200))
        for axis, centres in zip((xs, ys), solution.X[rows].T, strict=True)
    )
    return (up * (solution.alpha * solution.y)[rows]) @ across.T + solution.b


def surface(panel: Panel, solution: Solution | None) -> list[Mark]:
    """The decision boundary and margin of a solution with any kernel, if there is one."""
    if solution is None:
        return []
    if isinstance(solution.kernel, Linear):
        return street(panel, solution.w, solution.b)
    spacing = 7.0
    if isinstance(solution.kernel, RBF):  # narrow bumps would fall between the nodes
        spacing = np.clip(panel.scale[0] / np.sqrt(solution.kernel.gamma) / 2, 5, spacing)
    xs, ys = shapes.grid(panel, spacing)
    return level_sets(shapes.Contours(xs, ys, f_on_grid(solution, xs, ys)))


def level_sets(f: shapes.Contours) -> list[Mark]:
    """The decision boundary and margin of any function f that is known on a grid."""
    one = 1 + 1e-9  # f can be flat at exactly ±1, where rounding would draw a maze
    return [
        Region(f.between(-np.inf, 0), "negative", _SHADE),
        Region(f.between(-np.inf, -one), "negative", _SHADE),
        Region(f.between(0, np.inf), "positive", _SHADE),
        Region(f.between(one, np.inf), "positive", _SHADE),
        *_lines(f.at(0), f.at(-one, one)),
    ]


def alpha_bars(
    alpha: np.ndarray | None,
    y: np.ndarray,
    C: float = np.inf,
    *,
    size: tuple[int, int] = (280, 380),
    top: float | None = None,
) -> Panel:
    """A panel of α bars, linked to the points. Give `top` to hold its axis still."""
    alpha = np.zeros(len(y)) if alpha is None else alpha
    if len(y) <= _ALL_BARS_UP_TO:
        rows = np.arange(len(y))
        xlabel = "point"
        ticks = shapes.counted(len(y))
    else:
        rows, xlabel = np.flatnonzero(alpha), "support vectors"
        rows = rows[np.lexsort((-y[rows] * alpha[rows], y[rows]))]
        negatives = int((y[rows] < 0).sum())
        ticks = {(negatives - 1) / 2: "●", (negatives + len(rows) - 1) / 2: "▲"}
    top = top or 1.15 * alpha.max(initial=0) or 1.0
    right = max(len(rows), 1) - 0.3
    panel = graph((-0.7, right), (0, top), xlabel, "α", size, xticks=ticks)
    width = 0.8 if len(rows) < 60 else 1.0
    panel.add(
        Bars(np.arange(len(rows)), alpha[rows], class_colours(y[rows]), width=width, rows=rows)
    )
    if top >= C:
        panel.add(
            Line(shapes.horizontal(panel, C), "ink", 1.6, "dotted"),
            Text((right, C), "α = C", anchor="end", offset=(-4, 12)),
        )
    return panel


def readouts(solution: Solution | None) -> dict[str, str]:
    """The four numbers that sum up a solution, or dashes."""
    names = ("margin width", "support vectors", "training errors", "objective")
    if solution is None:
        return dict.fromkeys(names, "–")
    # A point on the boundary is called +1.
    errors = np.sum(np.where(solution.y > 0, solution.slack > 1, solution.slack >= 1))
    values = (
        # There is no margin if w = 0, nor if a false kernel makes ‖w‖² negative.
        number(solution.margin_width) if solution.margin_width < np.inf else "–",
        f"{len(solution.support)} ({len(solution.bound)} at C)",
        f"{errors} of {len(solution.y)}",
        number(solution.dual_objective, 4),
    )
    return dict(zip(names, values, strict=True))


# The same objects in every frame, so that each is encoded only once.
_CLASS_KEYS = labelled([], [-1]), labelled([], [1])
_MARGIN_KEY, _BOUNDARY_KEY = _lines([], [])


@cache
def key(look: Look) -> Points:
    """The legend's sample of a look that points of either class can have."""
    return Points([], "muted", look=look)


def class_legend(names: Sequence[str] = ("y = −1", "y = +1")) -> dict[str, Mark]:
    """The legend of `labelled`."""
    return dict(zip(names, _CLASS_KEYS, strict=True))


def street_legend() -> dict[str, Mark]:
    """The legend of `street` and `surface`."""
    return {"decision boundary": _BOUNDARY_KEY, "margin boundaries": _MARGIN_KEY}


def alpha_legend(soft: bool = True) -> dict[str, Mark]:
    """The legend of `solved`. A hard margin has no point at C."""
    looks: dict[str, Look] = {"α = 0": "faint", "α > 0, support vector": "ringed"}
    if soft:
        looks = {"α = 0": "faint", "0 < α < C, free": "ringed", "α = C, bounded": "outlined"}
    return {name: key(look) for name, look in looks.items()}
