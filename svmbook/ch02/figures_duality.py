"""Figures for chapter 2 in one variable: convexity and duality."""

import numpy as np

from svmcore.drawing import (
    Figure,
    Label,
    Line,
    Panel,
    Points,
    Region,
    Scene,
    Text,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import fixed

from .bowl import WALL, lagrangian


def _feasible(panel: Panel, low: float, high: float = 1e3) -> Panel:
    return panel.add(*marks.walls(panel, np.array([[-1, 0], [1, 0]]), np.array([low, -high])))


def _bowl_and_hill() -> Scene:
    xs = np.linspace(-2, 3, 61)
    bowl = _feasible(marks.zero_line(marks.graph((-2, 3), (-2.5, 6), "x", "E", (430, 380))), -1, 2)
    hill = _feasible(marks.zero_line(marks.graph((-2, 3), (-6, 2.5), "x", "E", (430, 380))), -1, 2)
    bowl.title, hill.title = "E = x² is convex", "E = −x² is not"
    candidates = {
        1: {0: "the minimum"},
        -1: {-1: "a local minimum", 0: "the maximum", 2: "the minimum"},
    }
    for panel, (sign, names) in zip((bowl, hill), candidates.items(), strict=True):
        panel.add(Line([(x, sign * (2 * x - 1)) for x in (0.25, 3)], "muted", 1.6, "dashed"))
        panel.add(Line(shapes.curve(xs, sign * xs**2), "accent", 3))
        for x, name in names.items():
            at = (x, sign * x**2)
            offset = {-1: (66, -14), 0: (0, 30), 2: (-58, -8)}[x]
            panel.add(Points([at], size=1.2), Text(at, name, offset=offset))
    return Scene(
        [bowl, hill],
        "Between x = −1 and x = 2, a bowl lies above its tangent and has one KKT point. A hill "
        "lies below its tangent and has three, of which only one is the minimum.",
        legend={
            "feasible": Region([], "second"),
            "satisfies the KKT conditions": Points([]),
            "a tangent": Line([], "muted", 1.6, "dashed"),
        },
    )


def bowl_and_hill() -> Figure:
    """The KKT points of a convex problem, beside those of one that is not convex."""
    return Figure(_bowl_and_hill)


def _bounds(x: float, alpha: float) -> Scene:
    upper, lower = x**2, float(lagrangian(alpha / 2, alpha))
    xs, alphas = np.linspace(-1, 7, 65), np.linspace(-0.5, 12.5, 53)
    primal = _feasible(marks.zero_line(marks.graph((-1, 7), (-2, 22), "x", "", (470, 380))), WALL)
    dual = marks.zero_line(marks.graph((-0.5, 12.5), (-2, 22), "α", "", (400, 380)))
    primal.title, dual.title = "the primal: minimise E", "the dual: maximise Q"
    for panel in primal, dual:
        panel.add(Line(shapes.horizontal(panel, lower, upper), "muted", 1.4, "dotted"))
    dual.add(
        Line([(alpha, lower), (alpha, upper)], "muted", 5, opacity=0.6),
        Line(shapes.curve(alphas[2:], lagrangian(alphas[2:] / 2, alphas[2:])), "second", 3),
        Points([(alpha, lower)], "second", "square", size=1.2),
        Label((9, float(lagrangian(4.5, 9))), "Q", "second", size=1.2),
    )
    primal.add(
        Line(shapes.curve(xs, xs**2), "accent", 3),
        Line(shapes.curve(xs, lagrangian(xs, alpha)), "ink", 2.2, "dashed"),
        Points([(alpha / 2, lower)], "second", "square", size=1.2),
        Points([(x, upper)], "accent", size=1.2),
    )
    return Scene(
        [primal, dual],
        f"The feasible point x = {fixed(x)} has E = {fixed(upper)}. With α = {fixed(alpha)} the "
        f"lowest value of the Lagrangian is {fixed(lower)}. The minimum lies between the two.",
        readouts={"E(x)": fixed(upper), "Q(α)": fixed(lower), "duality gap": fixed(upper - lower)},
        legend={
            "feasible": Region([], "second"),
            "E": Line([], "accent", 3),
            "your x": Points([], "accent"),
            "F at your α": Line([], "ink", 2.2, "dashed"),
            "its lowest value, Q(α)": Points([], "second", "square"),
            "duality gap": Line([], "muted", 5, opacity=0.6),
        },
    )


def duality_gap() -> Figure:
    """Squeeze the minimum of x² on x ≥ 3 between a feasible E(x) and the dual function Q(α)."""
    return Figure(
        _bounds,
        {
            "x": controls.slider("x", WALL, 4.5, 4.0, 0.05),
            "alpha": controls.slider("α", 0.0, 12.0, 2.0, 0.1),
        },
        replay={"x": [3.0, 3.5, 4.0, 4.5], "alpha": [float(k) for k in range(13)]},
        presets={"No gap": {"x": WALL, "alpha": 2 * WALL}},
    )
