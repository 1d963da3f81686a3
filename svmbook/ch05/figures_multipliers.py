"""Chapter 5: the multipliers as bars, and what turning the data leaves unchanged."""

from dataclasses import replace

import numpy as np

from svmcore import fit
from svmcore.data import running_example
from svmcore.drawing import (
    Arrow,
    Figure,
    Label,
    Panel,
    Points,
    Region,
    Scene,
    Text,
    controls,
    marks,
    shapes,
    try_fit,
)
from svmcore.drawing.formats import fixed, number, pair

_LONGEST_PUSH = 1.6  # in units of the data
_TALLEST_BAR = 1.4  # enough for the first margin at half its width


def _multipliers(X: np.ndarray, y: np.ndarray) -> Scene:
    best, notice = try_fit(X, y)
    alpha = best.alpha if best else np.zeros(len(y))
    data = marks.plane(560)
    data.add(*marks.surface(data, best))
    if best:
        step = _LONGEST_PUSH * best.w / np.linalg.norm(best.w) / alpha.max()
        data.add(*(Arrow(X[i], X[i] - alpha[i] * y[i] * step, "second") for i in best.support))
    data.add(marks.solved(X, y, best, size=1.3, editable=True, snap=0.25))
    data.add(*(Label(X[i], str(i + 1), towards=(y[i], y[i])) for i in range(len(y))))
    bars = marks.alpha_bars(alpha, y, size=(320, 380), top=_TALLEST_BAR)
    cut_short = np.flatnonzero(alpha > _TALLEST_BAR)
    bars.add(*(Text((float(i), 0.96 * _TALLEST_BAR), "↑", size=1.3) for i in cut_short))
    totals = [number(alpha[y == sign].sum()) if best else "–" for sign in (-1, 1)]
    return Scene(
        [data, bars],
        notice
        or f"The maximum margin for {len(y)} points, beside a bar for each multiplier. Only "
        f"{np.count_nonzero(alpha)} are not zero, and each class has the total {totals[0]}.",
        readouts={
            "points with α > 0": f"{len(best.support)} of {len(y)}" if best else "–",
            "total α, circles": totals[0],
            "total α, triangles": totals[1],
            "margin width": fixed(best.margin_width) if best else "–",
        },
        legend=marks.class_legend()
        | marks.street_legend()
        | marks.alpha_legend(soft=False)
        | {"α, as an arrow": Arrow((0, 0), (1, 0), "second")},
        notice=notice,
        hint="Drag any point. Point at a bar, or tap it, to find its partner.",
    )


def multipliers() -> Figure:
    """Drag ten points, beside linked bars of their multipliers."""
    negative = [(0.5, 5), (4, 1.5), (1, 2.5), (0, 0.5), (2.5, 0)]
    positive = [(4, 5), (7.5, 3.5), (3.5, 7), (6, 5.5), (7, 7)]
    return Figure(
        _multipliers,
        points=(negative + positive, np.repeat([-1, 1], 5)),
        presets={"Half the width": {5: (3.125, 4.125)}},
    )


def _turned(angle: int) -> Scene:
    X, y = running_example()
    cos, sin = shapes.heading(angle)
    X = X @ np.array([[cos, sin], [-sin, cos]])
    best, gram, n = fit(X, y, C=np.inf), X @ X.T, len(y)

    data = Panel((-8.8, 8.8), (-8.8, 8.8), size=(370, 370), title="the points")
    origin = Points([(0, 0)], "ink", "square", size=0.6)
    data.add(*marks.surface(data, best), origin, marks.solved(X, y, best), *marks.numbered(X))
    span = (0.5, n + 0.5)
    table = marks.graph(span, span, "point j", "point i", (310, 370), title="their dot products")
    table.xticks = shapes.counted(n, 1)
    table.yticks = {n - i: str(i + 1) for i in range(n)}
    cells = {(i, j): np.array([j + 1, n - i]) for i, j in np.ndindex(n, n)}
    mixed = Region([shapes.cell(at) for (i, j), at in cells.items() if y[i] != y[j]], "accent", 0.2)
    table.add(
        marks.blank(table), mixed, *(Text(at, fixed(gram[ij], 0)) for ij, at in cells.items())
    )
    bars = marks.alpha_bars(best.alpha, y, size=(220, 370), top=0.15)
    return Scene(
        [data, table, replace(bars, title="their multipliers")],
        f"The running example turned by {angle}° about the origin. The weight vector is now "
        f"{pair(best.w)}, but the dot products and the multipliers are as they were.",
        readouts={
            "point 4": pair(X[3]),
            "w": pair(best.w),
            "b": fixed(best.b),
            "Q(α)": fixed(best.dual_objective, 3),
        },
        legend=marks.class_legend()
        | marks.street_legend()
        | marks.alpha_legend(soft=False)
        | {"origin": origin, "labels differ": mixed},
    )


def turn_the_data() -> Figure:
    """Turn the running example about the origin: its dot products, and so α, stay the same."""
    angle = controls.slider("angle in degrees", 0, 360, 0, 5)
    return Figure(_turned, {"angle": angle}, replay={"angle": list(range(0, 361, 15))})
