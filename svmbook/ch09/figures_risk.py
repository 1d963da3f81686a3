"""Chapter 9: training and test error, and the bounds on the risk."""

from functools import cache

import numpy as np

from svmcore import RBF, Kernel, Linear, Polynomial, Solution, fit
from svmcore.data import blobs, moons, overlap
from svmcore.drawing import (
    Bars,
    Figure,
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
from svmcore.drawing.formats import fixed, number
from svmcore.geometry import Ball, enclosing_ball
from svmcore.theory import risk_bound, vc_bound

_NOISY, _NOISY_TEST = moons(60, 0.3, seed=1), moons(2000, 0.3, seed=2)
_BLOBS_TEST = blobs(1000, seed=1)


def _error(solution: Solution, X: np.ndarray, y: np.ndarray) -> float:
    return float(np.mean(solution.predict(X) != y))


def _on_noisy_moons(gamma: float) -> tuple[Solution, float, float]:
    solution = fit(*_NOISY, kernel=RBF(gamma), C=100)
    return solution, _error(solution, *_NOISY), _error(solution, *_NOISY_TEST)


@cache
def _errors_at(gamma: float) -> tuple[float, float]:
    return _on_noisy_moons(gamma)[1:]


def _error_curves(up_to: float) -> dict[str, Line]:
    """Both errors at every stop of the slider so far. The rest is for the reader to predict."""
    gammas = [gamma for gamma in controls.log_steps(-2, 2, 20) if gamma < 1.01 * up_to]
    training, test = np.transpose([_errors_at(gamma) for gamma in gammas])
    return {
        "training error": Line(shapes.curve(np.log10(gammas), training), "accent", 2.5, "dashed"),
        "test error": Line(shapes.curve(np.log10(gammas), test), "second", 2.5),
    }


def _overfitted(gamma: float, fresh: bool) -> Scene:
    solution, training, test = _on_noisy_moons(gamma)
    curves = _error_curves(gamma)
    plane = Panel((-2.2, 2.2), (-1.6, 1.6), size=(520, 380))
    plane.add(*marks.surface(plane, solution))
    if fresh:
        plane.add(marks.labelled(_NOISY_TEST[0][::8], _NOISY_TEST[1][::8], "hollow", size=0.6))
    plane.add(marks.labelled(*_NOISY))
    graph = marks.graph((-2.1, 2.1), (-0.01, 0.3), "γ", "error rate", (370, 380))
    here = np.log10(gamma)
    graph.xticks, graph.yticks = shapes.decades(-2, 2), shapes.percentages(5, 30)
    graph.add(Line(shapes.vertical(graph, here), "muted", 1), *curves.values())
    graph.add(Points([(here, training), (here, test)], ["accent", "second"], "square"))
    return Scene(
        [plane, graph],
        f"An RBF model with γ = {number(gamma)} on 60 noisy points. Its training error is "
        f"{training:.1%} and its test error {test:.1%}.",
        readouts={"training error": f"{training:.1%}", "test error": f"{test:.1%}"},
        legend=marks.class_legend()
        | {"test point": marks.key("hollow")}
        | marks.street_legend()
        | curves,
    )


def training_and_test() -> Figure:
    """As γ grows the training error falls to zero, but the test error does not."""
    return Figure(
        _overfitted,
        {"gamma": controls.gamma_slider(), "fresh": controls.switch("show some test points")},
        replay={"gamma": controls.log_steps(-2, 2, 4), "fresh": [False, True]},
        presets={"γ = 0.01": {"gamma": 0.01}, "γ = 100": {"gamma": 100, "fresh": True}},
    )


_DEGREES = np.arange(1, 7)


@cache
def _by_degree(n: int) -> tuple[np.ndarray, ...]:
    """The training error, the test error and the risk bound of each degree."""
    X, y = moons(n)
    fresh = moons(4000, seed=1)
    rows = []
    for p in _DEGREES.tolist():
        solution, h = fit(X, y, kernel=Polynomial(p)), (p + 1) * (p + 2) // 2
        training = _error(solution, X, y)
        bound = risk_bound(training, h, n, eta=0.05 / len(_DEGREES))
        rows.append((training, _error(solution, *fresh), bound))
    return tuple(np.transpose(rows))


def _structure(n: int) -> Scene:
    training, test, bound = _by_degree(n)
    ticks = {float(p): f"{p} ({(p + 1) * (p + 2) // 2})" for p in _DEGREES}
    panel = marks.graph(
        (0.6, 6.4), (0, 1.2), "degree (and its h)", "error rate", (640, 390), xticks=ticks
    )
    panel.yticks, best = shapes.percentages(20, 100), int(np.argmin(bound))
    panel.add(
        Region(shapes.half_planes(panel, ((0, 1), -1))),
        Text((0.6, 1.2), "above 100%, a bound says nothing", "muted", "start", (8, -16)),
        Line(shapes.horizontal(panel, 0.5), "muted", 1),
        Text((0.6, 0.5), "guessing", "muted", "start", (2, 10)),
    )
    curves = {
        "training error": Line(shapes.curve(_DEGREES, training), "accent", 2.5, "dashed"),
        "confidence term": Line(shapes.curve(_DEGREES, bound - training), "ink", 2.5, "dotted"),
        "their sum: the bound": Line(shapes.curve(_DEGREES, bound), "ink", 2.5),
    }
    dots = {
        "lowest bound": marks.star((_DEGREES[best], bound[best])),
        "test error": Points(shapes.curve(_DEGREES, test), "second", "square"),
    }
    return Scene(
        [panel.add(*curves.values(), *dots.values())],
        f"Errors and bounds for polynomials of degree 1 to 6, trained on {n} points. The bound is "
        f"lowest at degree {_DEGREES[best]}, where it is {bound[best]:.1%}.",
        readouts={
            "degree chosen": str(_DEGREES[best]),
            "its bound": f"{bound[best]:.1%}",
            "its test error": f"{test[best]:.1%}",
        },
        legend={**curves, **dots},
    )


def structural_risk() -> Figure:
    """Training error plus confidence term, for nested classes of polynomials."""
    sizes = [60, 200, 500, 2000]
    n = controls.choice("training points n", sizes, sizes[-1])
    presets = {f"{size} points": {"n": size} for size in (500, 60)}
    return Figure(_structure, {"n": n}, replay={"n": sizes}, presets=presets)


def _outline(panel: Panel, X: np.ndarray, kernel: Kernel, ball: Ball) -> list[np.ndarray]:
    """The points of the plane whose images lie on the ball's surface."""
    if ball.centre is not None:
        return [shapes.circle(ball.centre, ball.radius)]
    # Every RBF image has length 1, so its distance from the centre c depends only on φ(x)·c.
    xs, ys = shapes.grid(panel, 7)
    held = ball.support
    with_centre = kernel(shapes.nodes(xs, ys), X[held]) @ ball.weights[held]
    return shapes.Contours(xs, ys, with_centre).at(1 - ball.radius**2)


def _ball_and_bound(name: str, gamma: float, X: np.ndarray, y: np.ndarray) -> Scene:
    kernel = RBF(gamma) if name == "RBF" else Linear()
    dimension = np.inf if name == "RBF" else 2
    solution, notice = try_fit(X, y, kernel)
    ball = enclosing_ball(X, kernel)
    plane = Panel((-4.5, 4.5), (-3.6, 3.6), size=(560, 390))
    outline = Line(_outline(plane, X, kernel, ball), "second", 2.5)
    plane.add(*marks.surface(plane, solution), outline, marks.solved(X, y, solution, editable=True))

    ticks = {0.0: "training", 1.0: "test", 2.0: "“bound”"}
    bars = marks.graph((-0.6, 2.6), (0, 1.65), "", "error rate", (330, 390), xticks=ticks)
    bars.yticks = shapes.percentages(50, 150)
    bars.add(Region(shapes.half_planes(bars, ((0, 1), -1))))
    bars.add(Text((-0.6, 1.65), "says nothing", "muted", "start", (8, -16)))
    values = ["–"] * 4
    if solution is not None:
        width = solution.margin_width
        h = vc_bound(ball.diameter, width, dimension)
        rates = [_error(solution, X, y), _error(solution, *_BLOBS_TEST)]
        rates.append(risk_bound(rates[0], h, len(y)))
        bars.add(Bars([0, 1, 2], rates, width=0.6))
        bars.add(*(Text((k, r), f"{r:.1%}", offset=(0, 12)) for k, r in enumerate(rates)))
        values = [number(width), number((ball.diameter / width) ** 2), str(h), f"{rates[1]:.1%}"]
    names = ["margin width ρ", "D² / ρ²", "h is at most", "test error"]
    return Scene(
        [plane, bars],
        notice
        or f"Thirty points, their maximum margin and their smallest ball. D²/ρ² is {values[1]}, "
        f"and the test error is {values[3]}.",
        readouts={"diameter D": fixed(ball.diameter)} | dict(zip(names, values, strict=True)),
        legend=marks.class_legend()
        | marks.street_legend()
        | marks.alpha_legend(soft=False)
        | {"ball": outline},
        notice=notice,
        hint="Drag any training point. The 1,000 test points stay where the two discs began.",
        disabled=() if name == "RBF" else ("gamma",),
    )


def ball_and_margin() -> Figure:
    """The smallest ball, the maximum margin, the bound that they give, and the test error."""
    names = ["linear", "RBF"]
    return Figure(
        _ball_and_bound,
        {"name": controls.choice("kernel", names, "linear"), "gamma": controls.gamma_slider()},
        points=blobs(30),
        replay={"name": names, "gamma": controls.log_steps(-2, 2)},
        presets={
            "Far point": {29: (4.4, 3.4)},
            "RBF, γ = 1": {"name": "RBF"},
            "RBF, γ = 100": {"name": "RBF", "gamma": 100},
        },
    )


@cache
def _refitted() -> tuple[Solution, list[Solution], np.ndarray]:
    """The model of all the points, the model without each, and whether that one misses it."""
    X, y = overlap(20)
    without = [fit(np.delete(X, i, axis=0), np.delete(y, i)) for i in range(len(y))]
    missed = [model.predict(X)[i] != y[i] for i, model in enumerate(without)]
    return fit(X, y), without, np.array(missed)


def _left_out(point: int) -> Scene:
    with_all, without, missed = _refitted()
    row = point - 1
    X, y = with_all.X, with_all.y
    panel = Panel(*shapes.around(X), size=(620, 390))
    before = marks.rival(panel, with_all.w, with_all.b)
    chosen = marks.singled_out(X[row])
    panel.add(*marks.surface(panel, without[row]), before, chosen)
    panel.add(marks.labelled(X, y, np.where(with_all.alpha > 0, "solid", "faint"), size=1.3))
    verdict = "wrong" if missed[row] else "right"
    legend: dict[str, Mark] = {
        "α = 0 with all 20": marks.key("faint"),
        "left out": chosen,
        "boundary with all 20": before,
    }
    return Scene(
        [panel],
        f"Twenty points, and the model found without point {point}, which it gets {verdict}.",
        readouts={
            "its α, with all 20": fixed(with_all.alpha[row]),
            "its ξ, with all 20": fixed(with_all.slack[row]),
            "predicted without it": verdict,
            "leave-one-out errors": f"{missed.sum()} of {len(y)}",
            "support vectors": f"{len(with_all.support)} of {len(y)}",
        },
        legend=marks.class_legend() | marks.street_legend() | legend,
    )


def leave_one_out() -> Figure:
    """Leave out each point in turn. Only a support vector is missed."""
    point = controls.slider("leave out point", 1, 20, 11, 1)
    presets = {"α = 0": {"point": 4}, "Free": {"point": 7}, "Misclassified": {"point": 17}}
    return Figure(_left_out, {"point": point}, replay={"point": range(1, 21)}, presets=presets)
