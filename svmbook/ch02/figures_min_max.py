"""Figures for chapter 2's optional sections: min max, and Slater's condition."""

import numpy as np

from svmcore.drawing import Figure, Line, Points, Region, Scene, controls, marks, shapes
from svmcore.drawing.formats import fixed

from .bowl import WALL, lagrangian


def _envelopes(limit: float) -> Scene:
    xs, alphas = np.linspace(-1, 5, 61), np.linspace(0, limit, 41)
    left = marks.graph((-1, 5), (-2, 26), "x", "F", (450, 380))
    right = marks.graph((-0.5, 12.5), (-2, 26), "α", "F", (420, 380))
    left.title, right.title = "maximise over α first", "minimise over x first"
    left.add(*marks.walls(left, np.array([[-1, 0]]), np.array([WALL])))
    for alpha in np.linspace(0, limit, 5):
        left.add(Line(shapes.curve(xs, lagrangian(xs, alpha)), "muted", 1.2))
    for x in range(6):
        right.add(Line(shapes.curve(alphas, lagrangian(x, alphas)), "muted", 1.2))

    highest = np.maximum(lagrangian(xs, 0), lagrangian(xs, limit))  # F is linear in α
    best_x, best_alpha = min(limit / 2, WALL), min(limit, 2 * WALL)
    min_max = float(max(lagrangian(best_x, 0), lagrangian(best_x, limit)))
    max_min = float(lagrangian(best_alpha / 2, best_alpha))
    left.add(
        Line(shapes.curve(xs, highest), "accent", 3),
        Points([(best_x, min_max)], "accent", size=1.2),
    )
    right.add(
        Line(shapes.curve(alphas, lagrangian(alphas / 2, alphas)), "second", 3),
        Points([(best_alpha, max_min)], "second", "square", size=1.2),
    )
    return Scene(
        [left, right],
        f"With α between 0 and {fixed(limit)}, the largest F is lowest at x = {fixed(best_x)}, "
        f"where it is {fixed(min_max)}. The least F is highest at α = {fixed(best_alpha)}.",
        readouts={"best x": fixed(best_x), "min max": fixed(min_max), "max min": fixed(max_min)},
        legend={
            "feasible": Region([], "second"),
            "F for one α, or for one x": Line([], "muted", 1.2),
            "the largest F": Line([], "accent", 3),
            "min max": Points([], "accent"),
            "the least F, Q(α)": Line([], "second", 3),
            "max min": Points([], "second", "square"),
        },
    )


def min_max() -> Figure:
    """Both orders of min and max for x² on x ≥ 3, with α no larger than C."""
    return Figure(
        _envelopes,
        {"limit": controls.slider("C, the largest α", 0.5, 12.0, 2.0, 0.1)},
        replay={"limit": [k / 2 for k in range(1, 25)]},
        presets={"C = 6": {"limit": 6.0}, "C = 12": {"limit": 12.0}},
    )


def _feasible_interval(radius: float) -> Scene:
    xs, alphas = np.linspace(-1.5, 1.5, 61), np.geomspace(0.1, 12, 80)
    primal = marks.zero_line(marks.graph((-1.5, 1.5), (-1.6, 1.6), "x", "g", (420, 380)))
    dual = marks.graph((-0.5, 12), (-1.6, 0.2), "α", "Q", (450, 380))
    primal.title, dual.title = "the constraint g = x² − r²", "the dual function"
    feasible = Line([(-radius, 0), (radius, 0)], "second", 8, opacity=0.5)
    minimum = Points([(-radius, 0)], "accent", size=1.2)
    level = Line(shapes.horizontal(dual, -radius), "accent", 1.6, "dashed")
    primal.add(feasible, Line(shapes.curve(xs, xs**2 - radius**2), "ink", 2.2), minimum)
    dual.add(level, Line(shapes.curve(alphas, -1 / (4 * alphas) - alphas * radius**2), "second", 3))
    highest = [(1 / (2 * radius), -radius)] if radius > 0 else []
    top = Points(highest, "second", "square", size=1.2)
    dual.add(top)
    best = fixed(highest[0][0]) if highest else "none"
    return Scene(
        [primal, dual],
        f"With r = {fixed(radius)}, the minimum is E = {fixed(-radius)}. The dual function "
        + (f"reaches that value at α = {best}." if radius > 0 else "rises, but never reaches it."),
        readouts={"least g": fixed(-(radius**2), 4), "least E": fixed(-radius), "best α": best},
        legend={"feasible x": feasible, "the minimum": minimum, "its E": level, "the best α": top},
    )


def strictly_feasible() -> Figure:
    """The multiplier of x² ≤ r² grows without limit as the last strictly feasible point goes."""
    return Figure(
        _feasible_interval,
        {"radius": controls.slider("r", 0.0, 1.0, 0.5, 0.05)},
        replay={"radius": [k / 20 for k in range(21)]},
        presets={"r = 0.05": {"radius": 0.05}, "r = 0": {"radius": 0.0}},
    )
