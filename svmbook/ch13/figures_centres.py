"""Chapter 13: how many points a kernel classifier must keep."""

import numpy as np

from svmcore import RBF, fit
from svmcore.data import moons
from svmcore.drawing import Figure, Line, Mark, Panel, Region, Scene, controls, marks, shapes
from svmcore.drawing.formats import number

from .learners import logistic_coefficients, nystroem_map

_KERNEL = RBF(1)


def kernel_logistic() -> Figure:
    """The SVM beside kernel logistic regression, with the same RBF kernel, points and C."""
    X, y = moons(60)
    costs = [0.1, 0.3, 1, 3, 10, 30, 100]
    sure = np.log(0.9 / 0.1)

    def draw(C: float) -> Scene:
        solution = fit(X, y, _KERNEL, C=C)
        c, b = logistic_coefficients(_KERNEL(X, X), y, C)
        left = Panel(*shapes.around(X), size=(445, 340), title="SVM")
        right = Panel(*shapes.around(X), size=(445, 340), title="Kernel logistic regression")
        xs, ys = shapes.grid(right, 9)
        hinge = shapes.Contours(xs, ys, marks.f_on_grid(solution, xs, ys))
        logistic = shapes.Contours(xs, ys, _KERNEL(shapes.nodes(xs, ys), X) @ c + b)
        shown: dict[str, marks.Mark] = {
            "probability under 10%": Region(logistic.between(-np.inf, -sure), "negative", 0.2),
            "over 90%": Region(logistic.between(sure, np.inf), "positive", 0.2),
            "decision boundary": Line(logistic.at(0), "ink", 2.6),
        }
        looks = np.where(solution.alpha > 0, "ringed", "faint")
        left.add(Line(hinge.at(0), "ink", 2.6), marks.labelled(X, y, looks))
        right.add(*shown.values(), marks.labelled(X, y, np.where(c != 0, "ringed", "faint")))
        return Scene(
            [left, right],
            f"With C = {number(C)}, the SVM keeps {len(solution.support)} of the {len(y)} points. "
            "Beside it, kernel logistic regression keeps all, and gives probabilities.",
            readouts={
                "points in f: SVM": f"{len(solution.support)} of {len(y)}",
                "points in f: logistic": f"{np.count_nonzero(c)} of {len(y)}",
            },
            legend=marks.class_legend() | shown | {"c ≠ 0": marks.key("ringed")},
        )

    return Figure(
        draw,
        {"C": controls.stops("C", costs, 10)},
        presets={"C = 0.1": {"C": 0.1}, "C = 100": {"C": 100}},
        replay={"C": costs},
    )


def landmarks() -> Figure:
    """A linear SVM on the Nyström features of m random points, beside the exact kernel SVM."""
    X, y = moons(200)
    X_test, y_test = moons(1000, seed=1)
    exact = fit(X, y, _KERNEL)
    exact_error = np.mean(exact.predict(X_test) != y_test)
    counts = [2, 3, 5, 7, 10, 15, 20, 30]

    def draw(m: int, seed: int) -> Scene:
        chosen = X[np.random.RandomState(seed).permutation(len(y))[:m]]
        to_features = nystroem_map(_KERNEL(chosen, chosen))
        model = fit(_KERNEL(X, chosen) @ to_features, y)
        c = to_features @ model.w
        error = np.mean(y_test * (_KERNEL(X_test, chosen) @ c + model.b) <= 0)
        panel = Panel(*shapes.around(X), size=(640, 370))
        xs, ys = shapes.grid(panel, 9)
        f = shapes.Contours(xs, ys, _KERNEL(shapes.nodes(xs, ys), chosen) @ c + model.b)
        rival = shapes.Contours(xs, ys, marks.f_on_grid(exact, xs, ys))
        shown: dict[str, Mark] = {
            "with landmarks": Line(f.at(0), "ink", 2.6),
            "exact SVM": Line(rival.at(0), "second", 3, "dotted"),
            "landmark": marks.singled_out(chosen),
        }
        return Scene(
            [panel.add(*shown.values(), marks.labelled(X, y))],
            f"A model on {m} landmarks has a test error of {error:.1%}. The exact SVM has "
            f"{len(exact.support)} support vectors, and a test error of {exact_error:.1%}.",
            readouts={
                "test error": f"{error:.1%}",
                "exact SVM's": f"{exact_error:.1%}",
                "its support vectors": str(len(exact.support)),
            },
            legend=marks.class_legend() | shown,
        )

    return Figure(
        draw,
        {
            "m": controls.stops("landmarks m", counts, 3),
            "seed": controls.slider("seed", 1, 9, 1, 1),
        },
        presets={f"m = {m}": {"m": m} for m in (10, 20)},
        replay={"m": counts, "seed": [1, 2, 3]},
    )
