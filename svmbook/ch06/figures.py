"""Figures for chapter 6: slack variables, C and the box."""

from dataclasses import replace
from functools import cache

import numpy as np

from svmcore import Solution, fit
from svmcore.data import outlier, running_example
from svmcore.drawing import (
    Figure,
    Handle,
    Line,
    Mark,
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
from svmcore.drawing.formats import fixed, number, pair, subscript

_STRAY = (2.0, 2.0)
_PLACES = (
    "misclassified",
    "on the decision boundary",
    "inside the margin",
    "on its margin boundary",
    "beyond the margin",
)
_PATH_DECADES = (-3, 2)
# For α and for α / C: the log₁₀ C at which each point's path has room for its name.
_NAMED_AT = {
    False: {1: 1.5, 2: 1.5, 7: 1.5},
    True: {1: 0.4, 2: 0.4, 3: -1.43, 4: -0.5, 5: -2.5, 6: -2.5, 7: 1.25},
}


def _seven_points() -> tuple[np.ndarray, np.ndarray]:
    X, y = running_example()
    return np.vstack([X, _STRAY]), np.append(y, 1)


def _slacks(panel: Panel, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> Line:
    """A segment from each point with slack to its own margin boundary."""
    slack = 1 - y * (X @ w + b)
    if w @ w < 1e-18:  # with w = 0 there are no margin boundaries
        return Line([], "accent", 3.5)
    lengths = np.minimum(slack / np.linalg.norm(w), np.ptp(panel.x) + np.ptp(panel.y))
    ends = X + np.outer(y * lengths, w / np.linalg.norm(w))
    return Line(list(np.stack([X, ends], axis=1)[slack > 1e-9]), "accent", 3.5)


def _show(panel: Panel, solution: Solution, editable: bool = False) -> Panel:
    X, y = solution.X, solution.y
    return panel.add(
        *marks.surface(panel, solution),
        _slacks(panel, X, y, solution.w, solution.b),
        marks.solved(X, y, solution, size=1.3, editable=editable, snap=0.1),
    )


def _legend() -> dict[str, Mark]:
    return marks.class_legend() | marks.street_legend() | {"slack": Line([], "accent", 3.5)}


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

    X, y = _seven_points()
    X[6] = (6, 6)  # where it changes nothing
    presets = {"Point 7 at (2, 2)": {6: _STRAY}, "Point 7 at (1, 2)": {6: (1.0, 2.0)}}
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
        place = _PLACES[int(2 + np.sign(height) + np.sign(height - 1))]
        panel = marks.plane(480)
        panel.add(
            *marks.street(panel, model.w, model.b),
            marks.labelled(model.X, model.y, size=1.3),
            _slacks(panel, x[None], np.ones(1), model.w, model.b),
            Handle("x", x, "positive", "triangle", snap=0.25),
            *marks.numbered([*model.X, x]),
        )
        return Scene(
            [panel, _losses(height)],
            f"A triangle at {pair(x)} is {place}, with slack {fixed(slack)}. Beside it, a graph "
            "of slack against y·f lies on or above the step that counts an error.",
            readouts={"y·f": fixed(height), "slack ξ": fixed(slack), "point 7 is": place},
            legend=_legend(),
            hint="Drag point 7. The margin is held still.",
        )

    places = {"y·f = 1": (6, 3.5), "y·f = 0": (2, 4), "y·f = −1": (2, 1.5)}
    presets = {name: {"x": place} for name, place in places.items()}
    return Figure(draw, handles={"x": _STRAY}, presets=presets)


def _soft_margin(X: np.ndarray, y: np.ndarray, C: float) -> Scene:
    solution = fit(X, y, C=C)
    panel = _show(marks.plane(580), solution, editable=True).add(*marks.numbered(X))
    width, slack = number(solution.margin_width), fixed(solution.slack.sum())
    return Scene(
        [panel, marks.alpha_bars(solution.alpha, y, C, size=(300, 380))],
        f"With C = {number(C)}, the margin width is {width} and the slacks add up to {slack}. "
        "A segment joins each point with slack to its margin boundary, and a bar shows each α.",
        readouts={
            "margin width": width,
            "½‖w‖²": number(round(solution.w @ solution.w / 2, 12)),
            "Σξ": slack,
            "objective": number(solution.primal_objective, 4),
            "training errors": marks.readouts(solution)["training errors"],
        },
        legend=_legend() | marks.alpha_legend(),
        hint="Drag C, and drag point 7 or any other.",
    )


def price_of_slack() -> Figure:
    """The soft margin on the seven points, with slacks as segments and α as bars."""
    C = controls.log_slider("C", -2, 2, 1)
    replay = {"C": controls.log_steps(-2, 2, 10)}
    presets: dict[str, dict] = {f"C = {value}": {"C": value} for value in (12.5, 0.02, 0.01)}
    presets["Point 7 at (1, 2)"] = {6: (1, 2)}
    return Figure(_soft_margin, {"C": C}, points=_seven_points(), replay=replay, presets=presets)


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
            + flat * every,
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


@cache
def _paths() -> tuple[np.ndarray, np.ndarray]:
    """log₁₀ C, and a row of multipliers for each value."""
    powers = np.linspace(*_PATH_DECADES, 201)
    return powers, np.array([fit(*_seven_points(), C=10**power).alpha for power in powers])


@cache
def _path_marks(relative: bool) -> tuple[Panel, list[Mark]]:
    powers, alphas = _paths()
    unit = 10**powers if relative else np.ones(len(powers))
    heights, top = alphas.T / unit, 1.12 if relative else 1.12 * alphas.max()
    span, ylabel = (powers[0] - 0.12, powers[-1] + 0.12), "α / C" if relative else "α"
    panel = marks.graph(span, (-0.04 * top, top), "C", ylabel, (510, 380))
    panel.xticks = shapes.decades(*_PATH_DECADES)
    upper_bound = np.minimum(10**powers / unit, 2 * top)
    drawn: list[Mark] = [Line(shapes.curve(powers, upper_bound), "muted", 9, opacity=0.3)]
    for height, colour in zip(heights, marks.class_colours(_seven_points()[1]), strict=True):
        drawn.append(Line(shapes.curve(powers, height), colour))
    for point, power in _NAMED_AT[relative].items():
        at = (power, np.interp(power, powers, heights[point - 1]))
        drawn.append(Text(at, f"α{subscript(point)}", offset=(12, 12)))
    return panel, drawn


def _on_the_paths(C: float, relative: bool) -> Scene:
    X, y = _seven_points()
    solution, (axes, paths) = fit(X, y, C=C), _path_marks(relative)
    now = shapes.curve(np.full(len(y), np.log10(C)), solution.alpha / (C if relative else 1))
    here = Line(shapes.vertical(axes, np.log10(C)), "muted", 1.2)
    graph = replace(axes, marks=[*paths, here, marks.labelled(now, y, linked=True)])
    readouts = marks.readouts(solution)
    del readouts["objective"]
    return Scene(
        [_show(marks.plane(390), solution).add(*marks.numbered(X)), graph],
        f"The seven multipliers as curves against C, beside the margin at C = {number(C)}, "
        f"where the support vectors number {readouts['support vectors']}.",
        readouts=readouts | {"b": fixed(solution.b)},
        legend=_legend()
        | marks.alpha_legend()
        | {"upper bound C": Line([], "muted", 9, opacity=0.3)},
    )


def alpha_paths() -> Figure:
    """Every multiplier of the seven points against C."""
    return Figure(
        _on_the_paths,
        {
            "C": controls.log_slider("C", *_PATH_DECADES, 10),
            "relative": controls.switch("show α / C"),
        },
        replay={"C": controls.log_steps(*_PATH_DECADES, 5), "relative": [False, True]},
        presets={"C = 0.001": {"C": 0.001, "relative": True}, "C = 12.5": {"C": 12.5}},
    )


def outlier_in_a_crowd() -> Figure:
    """Thirty points, one of them an outlier to drag, beside the boundary without it."""
    crowd, y = outlier()

    def draw(x: np.ndarray, C: float) -> Scene:
        solution = fit(np.vstack([crowd[:-1], x]), y, C=C)
        without = fit(crowd[:-1], y[:-1], C=C)
        panel = Panel((-6, 4), (-3, 3), size=(700, 380))
        old = marks.rival(panel, without.w, without.b)
        handle = Handle("x", x, "positive", "triangle", snap=0.1)
        panel.add(
            *marks.surface(panel, solution),
            old,
            _slacks(panel, solution.X, y, solution.w, solution.b),
            marks.labelled(crowd[:-1], y[:-1]),
            handle,
        )
        turn = np.angle(complex(*solution.w) * complex(*without.w).conjugate(), deg=True)
        return Scene(
            [panel],
            f"Two clouds and an outlying triangle at {pair(x, 1)}. With C = {number(C)}, it "
            f"turns the boundary by {abs(turn):.0f} degrees.",
            readouts={
                "margin width": number(solution.margin_width),
                "boundary turned by": f"{abs(turn):.0f}°",
                "the outlier's α": number(solution.alpha[-1]),
                "the outlier's ξ": fixed(solution.slack[-1]),
            },
            legend=_legend() | {"the outlier": handle, "boundary without it": old},
            hint="Drag C and the outlier.",
        )

    C = controls.log_slider("C", -2, 2, 100)
    replay = {"C": controls.log_steps(-2, 2, 5)}
    presets: dict[str, dict] = {f"C = {value}": {"C": value} for value in (1, 0.1)}
    presets["Far away"] = {"C": 0.1, "x": (-6, 2)}
    return Figure(draw, {"C": C}, handles={"x": crowd[-1]}, replay=replay, presets=presets)
