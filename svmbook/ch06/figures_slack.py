"""Chapter 6: why the hard margin fails, what slack is, and which b makes it least."""

import numpy as np

from svmcore import fit
from svmcore.data import running_example
from svmcore.drawing import (
    Figure,
    Handle,
    Line,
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

from .slack_marks import STRAY, seven_points, slack_legend, slack_segments


def _place(height: float) -> str:
    """Where a point with this y·f is."""
    if height <= 0:
        return "misclassified" if height < 0 else "on the decision boundary"
    if height <= 1:
        return "inside the margin" if height < 1 else "on its margin boundary"
    return "beyond the margin"


def stray_point() -> Figure:
    """The hard margin on the running example and a seventh point."""
    before = fit(*running_example(), C=np.inf)

    def draw(X: np.ndarray, y: np.ndarray) -> Scene:
        solution, notice = try_fit(X, y)
        panel = marks.plane(620)
        old = marks.rival(panel, before.w, before.b)
        panel.add(*marks.surface(panel, solution), old)
        panel.add(marks.labelled(X, y, size=1.3, editable=True, snap=0.1), *marks.numbered(X))
        width = fixed(solution.margin_width) if solution else "–"
        return Scene(
            [panel],
            f"The running example with a triangle at {pair(X[-1], 1)}. "
            + (notice or f"The maximum margin width is {width}."),
            readouts={"width with six points": fixed(before.margin_width), "width now": width},
            legend=marks.class_legend() | marks.street_legend() | {"boundary for six points": old},
            notice=notice,
            hint="Drag point 7.",
        )

    X, y = seven_points()
    X[6] = (6, 6)  # where it changes nothing
    presets = {"Point 7 at (2, 2)": {6: STRAY}, "Point 7 at (1, 2)": {6: (1.0, 2.0)}}
    return Figure(draw, points=(X, y), presets=presets)


def _losses(height: float) -> Panel:
    panel = marks.graph((-3.5, 3.8), (-0.3, 4.5), "y·f(x)", "loss", (400, 380))
    slack = max(0, 1 - height)
    return panel.add(
        Line([(-4, 1), (0, 1), (0, 0), (4, 0)], "second", 3, "dotted"),
        Line([(-4, 5), (1, 0), (4, 0)], "ink", 2.2),
        Text((-1.9, 2.9), "hinge loss ξ", anchor="start", offset=(12, 8)),
        Text((0, 1), "0–1 loss", "second", "start", (8, 12)),
        Line([(height, 0), (height, slack)], "accent", 3.5),
        marks.labelled([(height, slack)], [1], size=1.3),
    )


def slack_of_a_point() -> Figure:
    """A fixed margin, one point to drag, and its slack beside the count of errors."""
    model = fit(*running_example(), C=np.inf)

    def draw(x: np.ndarray) -> Scene:
        height = round(float(model.w @ x + model.b), 9)
        slack = max(0, 1 - height)
        place = _place(height)
        panel = marks.plane(480)
        panel.add(
            *marks.street(panel, model.w, model.b),
            marks.labelled(model.X, model.y, size=1.3),
            slack_segments(panel, x[None], np.ones(1), model.w, model.b),
            Handle("x", x, "positive", "triangle", snap=0.25),
            *marks.numbered([*model.X, x]),
        )
        return Scene(
            [panel, _losses(height)],
            f"A triangle at {pair(x)} is {place}, with slack {fixed(slack)}. Beside it, a graph "
            "of slack against y·f lies on or above the step that counts an error.",
            readouts={"y·f": fixed(height), "slack ξ": fixed(slack), "point 7 is": place},
            legend=slack_legend(),
            hint="Drag point 7. The margin is held still.",
        )

    places = {"y·f = 1": (6, 3.5), "y·f = 0": (2, 4), "y·f = −1": (2, 1.5)}
    presets = {name: {"x": place} for name, place in places.items()}
    return Figure(draw, handles={"x": STRAY}, presets=presets)


def bias_interval() -> Figure:
    """Four points on a line with no free support vector: slide b and watch the total slack."""
    x, y = np.array([0.0, 1, 3, 10]), np.array([-1, -1, 1, 1])
    solution = fit(x[:, None], y, C=0.01)
    w = solution.w[0]
    biases = np.linspace(-1.6, 0.4, 101)
    totals = np.maximum(0, 1 - y * (w * x + biases[:, None])).sum(axis=1)
    low, high = biases[np.isclose(totals, totals.min())][[0, -1]]

    def draw(b: float, every: bool) -> Scene:
        f = w * x + b
        slack = np.maximum(0, 1 - y * f)
        line = marks.graph((-1, 11), (-1.8, 1.8), "x", "f(x)", (480, 370))
        line.add(
            Line(shapes.horizontal(line, -1, 1), "ink", 1.4, "dashed"),
            Line([(-1, b - w), (11, b + 11 * w)], width=2.6),
            Line([[(x[i], y[i]), (x[i], f[i])] for i in np.flatnonzero(slack)], "accent", 3.5),
            marks.labelled(shapes.curve(x, y), y, size=1.3),
        )
        cost = marks.graph((-1.7, 0.5), (2, 4), "b", "Σξ", (400, 370))
        if every:
            cost.add(
                Region(shapes.rectangle((low, high), cost.y), "second"),
                Text(((low + high) / 2, 3.85), "every b here is best", "second"),
                Line(shapes.curve(biases, totals), "accent", 2.6),
            )
        cost.add(Points([(b, slack.sum())], size=1.3))
        flat = f" The graph of that sum against b is flat from {fixed(low)} to {fixed(high)}."
        objective = fixed(w**2 / 2 + solution.C * slack.sum(), 4)
        return Scene(
            [line, cost],
            f"With b = {fixed(b)}, the slacks of four points add up to {fixed(slack.sum())}."
            + (flat if every else ""),
            readouts={"w": fixed(w), "Σξ": fixed(slack.sum()), "objective": objective},
            legend=marks.class_legend()
            | {
                "f(x) = wx + b": Line([], width=2.6),
                "margin boundaries": marks.street_legend()["margin boundaries"],
                "slack": Line([], "accent", 3.5),
                "your b": Points([]),
            },
        )

    return Figure(
        draw,
        {
            "b": controls.slider("b", -1.6, 0.4, -0.6, 0.02),
            "every": controls.switch("show every b"),
        },
        replay={"b": [k / 10 for k in range(-16, 5)], "every": [False, True]},
        presets={f"b = {number(b)}": {"b": b, "every": True} for b in (-0.2, -1.0)},
    )
