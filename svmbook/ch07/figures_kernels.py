"""Chapter 7: why a line is not enough, and the shapes that kernels give."""

from dataclasses import replace
from functools import cache

import numpy as np

from svmcore import RBF, Kernel, Linear, Polynomial, Sigmoid, fit
from svmcore.data import moons, rings, xor
from svmcore.drawing import Bars, Figure, Line, Panel, Region, Scene, Text, controls, marks, shapes
from svmcore.drawing.formats import fixed, number
from svmcore.theory import cover_count

_SQUARE = (-2.5, 2.5), (-2.5, 2.5)


def _one_line(angle: float, b: float) -> Scene:
    w = shapes.heading(angle).round(12)
    panels, errors = [], {}
    for name, (X, y) in {"XOR": xor(), "rings": rings()}.items():
        wrong = (X @ w + b > 0) != (y > 0)
        panel = Panel(*_SQUARE, size=(440, 380), title=name)
        panel.add(*marks.street(panel, w, b, margins=False))
        looks = np.where(wrong, "hollow", "solid")
        panels.append(panel.add(marks.labelled(X, y, looks, size=1.7 if len(y) < 10 else 1)))
        errors[f"errors on {name}"] = f"{wrong.sum()} of {len(y)}"
    return Scene(
        panels,
        "One line across two data sets: four corners whose labels alternate, and a ring inside a "
        f"ring. It gets {' and '.join(errors.values())} wrong.",
        readouts=errors,
        legend=marks.class_legend()
        | {"decision boundary": Line([], width=2.6), "misclassified": marks.key("hollow")},
    )


def no_line_will_do() -> Figure:
    """Turn and slide a line across XOR and the rings."""
    return Figure(
        _one_line,
        {
            "angle": controls.slider("direction of w", 0, 360, 30, 1),
            "b": controls.slider("b", -2.5, 2.5, 0.0, 0.05),
        },
        replay={"angle": [0, 30, 45, 90, 135, 180, 225, 315], "b": [-1.2, -0.6, 0.0, 0.6, 1.2]},
        presets={
            "Best for XOR": {"angle": 135, "b": -0.7},
            "Best for rings": {"angle": 281, "b": -1.2},
        },
    )


def _separable_share(n: int) -> Scene:
    features = np.arange(1, 41)
    shares = np.array([cover_count(n, m + 1) / 2**n for m in features.tolist()])
    half = features[shares >= 0.5][0]
    panel = marks.graph(
        (0, 41), (0, 1.05), "number of features m", "share that is separable", (700, 370)
    )
    panel.add(
        Bars(features, shares, tips={"m": features, "share": shares}),
        Line(shapes.horizontal(panel, 0.5), "ink", 1.6, "dashed"),
    )
    return Scene(
        [panel],
        f"For {n} points, the share of labellings that a hyperplane separates rises with the "
        f"number of features, and reaches one half at {half}.",
        readouts={
            "separable in the plane": number(shares[1], 2),
            "one half is reached at": f"m = {half}",
            "all are separable from": f"m = {n - 1}",
        },
        legend={"one half": Line([], "ink", 1.6, "dashed")},
    )


def cover_probability() -> Figure:
    """The share of all labellings of n points that are separable, against the dimension."""
    n = controls.slider("points n", 4, 40, 10, 2)
    return Figure(
        _separable_share, {"n": n}, replay={"n": range(4, 41, 2)}, presets={"30 points": {"n": 30}}
    )


def xor_solved() -> Figure:
    """The XOR margin, in the input space and along the one feature that it uses."""

    def draw() -> Scene:
        X, y = xor()
        solution = fit(X, y, Polynomial(2), np.inf)
        plane = Panel(*_SQUARE, size=(440, 380), title="input space")
        axis = np.linspace(-3, 3, 120)  # no node on the axes, where f is rounding noise
        f = shapes.Contours(axis, axis, marks.f_on_grid(solution, axis, axis))
        plane.add(*marks.level_sets(f), marks.labelled(X, y, size=1.6))
        plane.add(*marks.numbered(X))
        features = np.sqrt(2) * shapes.curve(X[:, 0], X.prod(axis=1))
        straight = fit(features, y, C=np.inf)
        title = "two of the six features"
        space = Panel(*_SQUARE, size=(440, 380), title=title, xlabel="√2 x₁", ylabel="√2 x₁x₂")
        space.add(*marks.surface(space, straight), marks.labelled(features, y, size=1.6))
        return Scene(
            [plane, space.add(*marks.numbered(features))],
            "In the plane, the decision boundary for XOR is the two axes and the margin boundaries "
            "are hyperbolas. In feature space, all three are straight.",
            legend=marks.class_legend() | marks.street_legend(),
        )

    return Figure(draw)


def _shapes(z: float, gamma: float) -> Scene:
    kernels: dict[str, tuple[Kernel, tuple[float, float]]] = {
        "linear": (Linear(), (-4, 4)),
        "polynomial, d = 2": (Polynomial(2, gamma), (-1, 9)),
        "RBF": (RBF(gamma), (-0.15, 1.15)),
        "tanh": (Sigmoid(gamma), (-1.2, 1.2)),
    }
    x = np.linspace(-3, 3, 151)
    panels: list[Panel] = []
    ticks = {float(k): number(k) for k in (-2, 0, 2)}
    for name, (kernel, limits) in kernels.items():
        ylabel = "" if panels else "K(x, z)"
        panel = marks.graph((-3, 3), limits, "x", ylabel, (225, 330), title=name, xticks=ticks)
        graph = shapes.curve(x, kernel(x[:, None], np.array([[z]])))
        here = Line(shapes.vertical(panel, z), "second", 2.5, "dotted")
        panels.append(panel.add(here, Line(graph, "accent", 3)))
    return Scene(
        panels,
        f"Four kernels as functions of x, with z = {fixed(z, 1)} and γ = {number(gamma)}: a "
        "straight line, a parabola, a bump centred on z, and a smooth step.",
        legend={"K(x, z)": Line([], "accent", 3), "x = z": here},
    )


def kernel_shapes() -> Figure:
    """K(x, z) against x for the four usual kernels, with one feature."""
    return Figure(
        _shapes,
        {
            "z": controls.slider("z", -2.0, 2.0, 1.0, 0.1),
            "gamma": controls.log_slider("γ", -1, 1, 1),
        },
        replay={"z": np.arange(-2, 2.1, 0.5).tolist(), "gamma": controls.log_steps(-1, 1)},
        presets={"γ = 10": {"gamma": 10}},
    )


def _bumps(count: int, gamma: float) -> Scene:
    X = np.array([[-4.0], [-3.4], [-2.6], [-1], [-0.3], [0.4], [1.1], [2.6], [3.2], [3.9]])
    y = np.array([-1, -1, -1, 1, 1, 1, 1, -1, -1, -1])
    solution = fit(X, y, RBF(gamma), np.inf)
    x = np.linspace(-6, 6, 241)
    bumps = (solution.alpha * y)[:count, None] * solution.kernel(X[:count], x[:, None])
    panel = marks.graph((-6, 6), (-2.4, 2.4), "x", "f(x)", (630, 380))
    panel.add(
        Line(shapes.horizontal(panel, -1, 1), "ink", 1.4, "dashed", 0.8),
        Line(shapes.horizontal(panel, solution.b), "second", 2.5, "dotted"),
    )
    for bump, colour in zip(bumps, marks.class_colours(y), strict=False):
        if (seen := abs(bump) > 0.004).any():
            panel.add(Line(shapes.curve(x[seen], bump[seen]), colour, 1.6))
    points = marks.solved(X, y, solution, size=1.2)
    panel.add(
        Line(shapes.curve(x, solution.b + bumps.sum(axis=0)), width=3),
        replace(points, at=shapes.curve(X, y)),
    )
    return Scene(
        [panel, marks.alpha_bars(solution.alpha, y, size=(270, 380), top=2.4)],
        f"Ten points on a line. With γ = {number(gamma)}, {len(solution.support)} of them carry "
        f"a bump, up for a triangle and down for a circle. The first {count} are added to b.",
        readouts={
            "support vectors": f"{len(solution.support)} of {len(y)}",
            "b": fixed(solution.b),
        },
        legend=marks.class_legend()
        | {
            "one bump": Line([], "muted", 1.6),
            "b": Line([], "second", 2.5, "dotted"),
            "b + the bumps": Line([], width=3),
            "margin boundaries": marks.street_legend()["margin boundaries"],
        }
        | {"α = 0": marks.key("faint"), "α > 0": marks.key("ringed")},
    )


def sum_of_bumps() -> Figure:
    """Build an RBF decision function on a line, one point's bump at a time."""
    gamma = controls.log_slider("γ", -1, 1, 10**-0.5)
    gamma.low, gamma.high = -0.7, 1.5  # any wider, and the bumps are too tall for the panel
    return Figure(
        _bumps,
        {"count": controls.slider("points added", 0, 10, 10, 1), "gamma": gamma},
        replay={"count": range(11), "gamma": controls.log_steps(-1, 2)[1:-1]},
        presets={"No bumps": {"count": 0}, "Largest γ": {"gamma": 10**gamma.high}},
    )


@cache
def _eight_models(name: str, tested: bool) -> Scene:
    make = {
        "moons": lambda n, seed: moons(n, 0.3, seed),
        "rings": lambda n, seed: rings(n, 0.35, seed),
        "XOR": lambda n, seed: xor(n, 0.6, seed),
    }[name]
    X, y = make(60, 0)
    new_X, new_y = make(2000, 1)
    panels = []
    for C in (1000, 1):
        for gamma in (0.03, 0.3, 3, 30):
            solution = fit(X, y, RBF(gamma), C)
            (left, right), (low, high) = shapes.around(X, 0.05)
            title = f"C = {C}, γ = {gamma}"
            limits = (left, right), (low - 0.2 * (high - low), high)
            panel = Panel(*limits, size=(225, 210), axes=False, title=title)
            seen = np.mean(solution.predict(X) != y)
            new = np.mean(solution.predict(new_X) != new_y)
            xs, ys = shapes.grid(panel, 5)
            f = shapes.Contours(xs, ys, marks.f_on_grid(solution, xs, ys))
            foot, strip = (sum(panel.x) / 2, panel.y[0]), panel.y[0] - 24 / panel.scale[1]
            scores = f"training {seen:.0%}"
            if tested:
                scores += f", new {new:.0%}"
            panel.add(
                Region(f.between(0, np.inf), "positive"),
                Line(f.at(0)),
                marks.labelled(X, y, size=0.6),
                Region(shapes.half_planes(panel, ((0, -1), strip)), "paper", 1),
                Text(foot, scores, offset=(0, 12)),
            )
            panels.append(panel)
    return Scene(
        panels,
        f"Eight RBF boundaries for sixty noisy points ({name}), with γ rising to the right and "
        "the larger C in the upper row. They run from smooth curves to islands round points.",
        legend=marks.class_legend()
        | {"decision boundary": Line([]), "f > 0": Region([], "positive")},
        hint="Each panel gives its error rate on the 60 training points. The test has 2,000.",
        columns=4,
    )


def gallery() -> Figure:
    """RBF boundaries for two values of C and four of γ, on a choice of data."""
    names = ["XOR", "rings", "moons"]
    return Figure(
        _eight_models,
        {
            "name": controls.choice("data", names, names[0]),
            "tested": controls.switch("test on new points"),
        },
        replay={"name": names, "tested": [False, True]},
        presets={"Test them": {"tested": True}},
    )
