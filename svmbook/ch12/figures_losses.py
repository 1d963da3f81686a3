"""Chapter 12: the two terms of the objective, the choice of loss, and probabilities."""

import numpy as np

from svmcore import fit
from svmcore.data import outlier, overlap
from svmcore.drawing import (
    Colour,
    Dash,
    Figure,
    Handle,
    Line,
    Panel,
    Points,
    Scene,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import fixed, number, pair

from ..angles import degrees_between
from .learners import LOSSES, minimise, sigmoid

_STYLES: dict[str, tuple[Colour, float, Dash]] = {
    "0–1": ("muted", 3.5, "dotted"),
    "hinge": ("ink", 3, "solid"),
    "squared hinge": ("second", 2.4, "dashed"),
    "logistic": ("accent", 2.4, "solid"),
    "perceptron": ("positive", 2.4, "dashed"),
}


def two_terms() -> Figure:
    """Four points and one weight: the mean hinge loss, the regulariser and their sum."""
    x, y = np.array([-4, -1, 0.5, 2]), np.array([-1, -1, 1, 1])
    weights = np.linspace(-0.5, 3, 71)
    loss = LOSSES["hinge"].value(np.outer(weights, y * x)).mean(axis=1)

    def draw(lam: float) -> Scene:
        # With each point's mirror image added, the best b is 0.
        w = fit(np.append(x, -x)[:, None], np.append(y, -y), C=1 / (2 * len(x) * lam)).w[0]
        slack, penalty = LOSSES["hinge"].value(y * w * x), lam / 2 * weights**2
        data = marks.graph((-4.5, 3), (-2.2, 2.2), "x", "f(x) = wx", (420, 360))
        slacks = [[(x[i], y[i]), (x[i], w * x[i])] for i in np.flatnonzero(slack > 1e-9)]
        data.add(
            Line(shapes.horizontal(data, -1, 1), "muted", 1.2),
            Line([(-5, -5 * w), (5, 5 * w)], width=2),
            Line(slacks, "accent", 3.5),
            marks.labelled(shapes.curve(x, y), y, size=1.3),
        )
        curves: dict[str, marks.Mark] = {
            "mean hinge loss": Line(shapes.curve(weights, loss), "accent", 3.5),
            "regulariser": Line(shapes.curve(weights, penalty), "second", 2.4, "dashed"),
            "their sum": Line(shapes.curve(weights, loss + penalty), "ink", 2.6),
            "its minimum": marks.star([(w, slack.mean() + lam / 2 * w**2)]),
        }
        terms = marks.graph((-0.5, 3), (-0.08, 1.6), "w", "value", (460, 360))
        return Scene(
            [data, terms.add(*curves.values())],
            f"The mean hinge loss falls with w and the regulariser rises. With λ = {number(lam)}, "
            f"their sum is least at w = {fixed(w)}.",
            readouts={
                "best w": fixed(w),
                "margin 1/|w|": number(1 / w),
                "mean hinge loss": fixed(slack.mean()),
            },
            legend=marks.class_legend() | curves,
        )

    return Figure(
        draw,
        {"lam": controls.log_slider("λ", -2, 1, 0.01)},
        presets={"λ = 1": {"lam": 1}, "λ = 10": {"lam": 10}},
        replay={"lam": controls.log_steps(-2, 1, 5)},
    )


def _loss_curve(name: str, low: float, high: float) -> Line:
    z = np.union1d(np.linspace(low, high, 120), [0, 1e-9, 1])
    return Line(shapes.curve(z, LOSSES[name].value(z)), *_STYLES[name])


def five_losses() -> Figure:
    """Five losses against the functional margin, with their values at one place."""
    curves = {name: _loss_curve(name, -3.2, 3.2) for name in LOSSES}

    def draw(z: float) -> Scene:
        at = np.array(round(z, 9))
        values = {name: float(loss.value(at)) for name, loss in LOSSES.items()}
        panel = marks.graph((-3.2, 3.2), (-0.2, 4.4), "z = y·f(x)", "loss", (720, 370))
        panel.add(Line(shapes.vertical(panel, z), "muted", 1.2), *curves.values())
        panel.add(Points([(z, v) for v in values.values()], [s[0] for s in _STYLES.values()]))
        readouts = {name: fixed(value) for name, value in values.items()}
        listed = ", ".join(f"{name} {value}" for name, value in readouts.items())
        description = f"Five losses against z. At z = {fixed(z, 1)} they are: {listed}."
        return Scene([panel], description, readouts=readouts, legend=curves)

    return Figure(
        draw,
        {"z": controls.slider("z", -3, 3, -0.5, 0.1)},
        presets={
            "Inside the margin": {"z": 0.5},
            "Well classified": {"z": 3},
            "Badly misclassified": {"z": -3},
        },
        replay={"z": [k / 2 for k in range(-6, 7)]},
    )


def _trained(X: np.ndarray, y: np.ndarray, loss: str, C: float) -> tuple[np.ndarray, np.ndarray]:
    """(w, b), and the α of w = Σαᵢyᵢxᵢ."""
    if loss == "hinge":
        solution = fit(X, y, C=C)
        return np.append(solution.w, solution.b), solution.alpha
    v = minimise(X, y, LOSSES[loss], 1 / (len(y) * C))
    return v, -C * LOSSES[loss].slope(y * (X @ v[:2] + v[2]))


def loss_and_outlier() -> Figure:
    """Thirty points under three losses, with one point to drag. C is 1."""
    crowd, y = outlier()
    names = ["hinge", "squared hinge", "logistic"]
    without = {name: _trained(crowd[:-1], y[:-1], name, 1)[0] for name in names}

    def draw(loss: str, x: np.ndarray) -> Scene:
        X, before = np.vstack([crowd[:-1], x]), without[loss]
        v, alpha = _trained(X, y, loss, 1)
        looks, z = np.where(alpha > 0, "ringed", "faint"), y * (X @ v[:2] + v[2])
        panel = Panel((-6, 4), (-3, 3), size=(570, 350))
        old = marks.rival(panel, before[:2], before[2])
        handle = Handle("x", x, "positive", "triangle", snap=0.1)
        panel.add(*marks.street(panel, v[:2], v[2]), old)
        panel.add(marks.labelled(X, y, looks), handle)
        graph = marks.graph((-5, 6), (-0.5, 10), "z = y·f(x)", "loss", (320, 350))
        graph.add(_loss_curve(loss, -5, 6))
        graph.add(marks.labelled(shapes.curve(z, LOSSES[loss].value(z)), y, looks))
        turn = abs(degrees_between(before[:2], v[:2]))
        return Scene(
            [panel, graph],
            f"With the {loss} loss, a triangle at {pair(x, 1)} turns the decision boundary by "
            f"{turn:.0f} degrees. Beside it, every point stands on the graph of the loss.",
            readouts={
                "points with α > 0": f"{np.count_nonzero(alpha)} of {len(y)}",
                "the moved point's α": fixed(alpha[-1]),
                "boundary turned by": f"{turn:.0f}°",
            },
            legend=marks.class_legend()
            | marks.street_legend()
            | {"α = 0": marks.key("faint"), "α > 0": marks.key("ringed")}
            | {"point to move": handle, "boundary without it": old},
            hint="Choose a loss, and drag the large triangle.",
        )

    return Figure(
        draw,
        {"loss": controls.choice("loss", names, "hinge")},
        handles={"x": (2.5, 2)},
        presets={f"Outlier, {name}": {"loss": name, "x": (-5, -1)} for name in names},
        replay={"loss": names},
    )


def platt_sigmoid() -> Figure:
    """The share of positive points at each value of f, on held-out data, beside a sigmoid."""
    X, y = overlap(1000, seed=1)
    f = fit(*overlap(), C=1).decision_function(X)
    best_a, best_c = minimise(f[:, None], y, LOSSES["logistic"], 0).round(2)
    centres = np.arange(-4.0, 5)
    shares = [np.mean(y[np.round(f) == centre] > 0) for centre in centres]
    observed = Points(shapes.curve(centres, shares), "accent", "square", size=1.3)
    some = marks.labelled(shapes.curve(f, np.where(y > 0, 1.07, -0.07))[::8], y[::8], "faint")
    scores = np.linspace(-5, 5, 101)

    def draw(a: float, c: float) -> Scene:
        curve = Line(shapes.curve(scores, sigmoid(a * scores + c)), "ink", 2.6)
        panel = marks.graph((-5, 5), (-0.14, 1.14), "f(x)", "share with y = +1", (720, 360))
        panel.yticks = shapes.percentages(25, 100)
        panel.add(Line(shapes.vertical(panel, -1, 1), "ink", 1.4, "dashed"), some, curve, observed)
        at_one = f"{sigmoid(np.array(a + c)):.0%}"
        return Scene(
            [panel],
            "The share of positive points rises with f in the shape of an S. A sigmoid with "
            f"a₁ = {fixed(a)} and a₀ = {fixed(c)} gives {at_one} at f = 1.",
            readouts={
                "mean logistic loss": fixed(LOSSES["logistic"].value(y * (a * f + c)).mean(), 3),
                "sigmoid at f = 1": at_one,
            },
            legend=marks.class_legend() | {"observed share": observed, "σ(a₁f + a₀)": curve},
        )

    return Figure(
        draw,
        {"a": controls.slider("a₁", 0, 5, 0, 0.01), "c": controls.slider("a₀", -2, 2, 0, 0.01)},
        presets={"Best fit": {"a": float(best_a), "c": float(best_c)}, "Too sure": {"a": 5}},
        replay={"a": [0.5, 1, float(best_a), 2, 3, 5], "c": [-1, float(best_c), 1]},
    )
