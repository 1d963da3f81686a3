"""Chapter 12: bias and variance, seen by training on many samples of one population."""

import math
from functools import cache

import numpy as np

from svmcore import Solution, fit
from svmcore.drawing import Figure, Line, Panel, Points, Scene, controls, marks, shapes
from svmcore.drawing.formats import number

from ..angles import degrees_between

# Each class is a Gaussian cloud round ±_MEAN, stretched along the diagonal.
_MEAN = np.array([1.5, 0])
_STRETCH = np.diag([1.3, 0.8]) @ shapes.heading([45, 135])
_COVARIANCE = _STRETCH.T @ _STRETCH
_BEST_W = np.linalg.solve(_COVARIANCE, _MEAN)
_SAMPLES, _LABELS = 20, np.repeat([-1, 1], 10)
_CS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100]


@cache
def _models(C: float) -> list[Solution]:
    noise = np.random.RandomState(0).randn(_SAMPLES, len(_LABELS), 2) @ _STRETCH
    return [fit(X, _LABELS, C=C) for X in noise + np.outer(_LABELS, _MEAN)]


def _test_error(w: np.ndarray, b: float) -> float:
    """The chance of an error on a new point. Within each class, f is Gaussian."""
    spread = math.sqrt(2 * w @ _COVARIANCE @ w)
    return sum(math.erfc((w @ _MEAN + label * b) / spread) for label in (-1, 1)) / 4


def fresh_samples() -> Figure:
    """The decision boundaries of twenty training sets, and their mean errors against C."""
    test = [np.mean([_test_error(m.w, m.b) for m in _models(C)]) for C in _CS]
    training = [np.mean([m.slack > 1 for m in _models(C)]) for C in _CS]
    powers = np.log10(_CS)

    def draw(C: float, sample: int) -> Scene:
        models, at = _models(C), _CS.index(C)
        shown = models[sample - 1]
        turns = np.array([degrees_between(_BEST_W, m.w) for m in models])
        panel = Panel((-4.5, 4.5), (-3.2, 3.2), size=(540, 350))
        lines = {
            "other samples": Line([shapes.straight(panel, m.w, m.b) for m in models], "muted", 1),
            "this sample": Line(shapes.straight(panel, shown.w, shown.b), "ink", 2.6),
            "best possible": marks.rival(panel, _BEST_W, 0),
        }
        panel.add(*lines.values(), marks.labelled(shown.X, shown.y))
        graph = marks.graph((-2.2, 2.2), (0, 0.11), "C", "mean error", (350, 350))
        graph.xticks, graph.yticks = shapes.decades(-2, 2), shapes.percentages(2, 10)
        errors = {
            "test error": Line(shapes.curve(powers, test), "accent", 2.6),
            "training error": Line(shapes.curve(powers, training), "accent", 2, "dashed"),
        }
        graph.add(*errors.values(), Points([(powers[at], test[at]), (powers[at], training[at])]))
        bias, spread = f"{abs(turns.mean()):.0f}°", f"{turns.std():.0f}°"
        return Scene(
            [panel, graph],
            f"Twenty decision boundaries at C = {number(C)}. Their mean direction is {bias} from "
            f"the best one, and their standard deviation is {spread}.",
            readouts={
                "bias of the angle": bias,
                "its standard deviation": spread,
                "training error": f"{training[at]:.1%}",
                "test error": f"{test[at]:.1%}",
            },
            legend=marks.class_legend() | lines | errors,
        )

    return Figure(
        draw,
        {
            "C": controls.stops("C", _CS, 0.1),
            "sample": controls.slider("sample", 1, _SAMPLES, 1, 1),
        },
        presets={"C = 0.01": {"C": 0.01}, "C = 100": {"C": 100}},
        replay={"C": _CS, "sample": [1, 2, 3, 4]},
    )
