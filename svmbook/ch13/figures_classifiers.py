"""Chapter 13: classifiers that gain a kernel, and one that gives its kernel up."""

import numpy as np

from svmcore import RBF, Kernel, Linear, Polynomial, fit, geometry
from svmcore.data import moons, xor
from svmcore.drawing import (
    Figure,
    Handle,
    Line,
    Mark,
    Panel,
    Region,
    Scene,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import fixed, number, pair

from .learners import fourier_features, perceptron_mistakes

_KERNELS: dict[str, Kernel] = {
    "linear": Linear(),
    "(1 + x·z)²": Polynomial(degree=2),
    "RBF, γ = 1": RBF(1),
}
_LINEAR, _QUADRATIC, _RBF = _KERNELS
_BOUNDARY = {"decision boundary": marks.street_legend()["decision boundary"]}


def _two_sides(f: shapes.Contours) -> list[Mark]:
    """Where f is negative and where it is positive, for a classifier with no margin."""
    return [
        Region(f.between(-np.inf, -1e-12), "negative", 0.12),
        Region(f.between(1e-12, np.inf), "positive", 0.12),
        Line(f.at(0), "ink", 2.6),
    ]


def kernel_perceptron() -> Figure:
    """The kernel perceptron on XOR, one update at a time, beside each point's count of mistakes."""
    sets = {"4 corners": xor(), "16 noisy points": xor(16, noise=0.5, seed=1)}
    last = 16

    def draw(update: int, kernel: str, data: str) -> Scene:
        X, y = sets[data]
        K = _KERNELS[kernel]
        mistaken = perceptron_mistakes(K(X, X), y, last + 1)
        k = min(update, len(mistaken))
        alpha = np.bincount(np.array(mistaken[:k], dtype=int), minlength=len(y))
        wrong = np.sum(y * ((K(X, X) + 1) @ (alpha * y)) <= 0)
        panel = Panel((-2.4, 2.4), (-2.4, 2.4), size=(470, 340))
        xs, ys = shapes.grid(panel)
        f = (K(shapes.nodes(xs, ys), X) + 1) @ (alpha * y)
        if abs(f).max() > 1e-9:
            panel.add(*_two_sides(shapes.Contours(xs, ys, f)))
        frame = marks.singled_out(X[mistaken[k : k + 1]])
        panel.add(frame, marks.labelled(X, y, size=1.3, linked=True), *marks.numbered(X))
        bars = marks.alpha_bars(alpha, y, size=(420, 340), top=max(4.4, 1.1 * alpha.max()))
        return Scene(
            [panel, bars],
            f"After update {k} of the kernel perceptron on XOR, {wrong} of the {len(y)} points "
            "are mistakes. Bars count the updates at each point.",
            readouts={
                "updates": f"{k}, then it stops" if k == len(mistaken) else str(k),
                "b": number(float(alpha @ y)),
                "points with y·f ≤ 0": f"{wrong} of {len(y)}",
            },
            legend=marks.class_legend() | _BOUNDARY | {"next mistake": frame},
        )

    corners, noisy = sets
    return Figure(
        draw,
        {
            "update": controls.player("update", last, 1),
            "kernel": controls.choice("kernel", [*_KERNELS], _QUADRATIC),
            "data": controls.choice("data", [*sets], corners),
        },
        presets={
            "To the end": {"update": last},
            "Linear kernel": {"update": last, "kernel": _LINEAR},
            "Noisy, RBF": {"update": last, "kernel": _RBF, "data": noisy},
        },
        replay={"kernel": [*_KERNELS], "update": range(last + 1)},
    )


def nearest_neighbour() -> Figure:
    """The regions of the nearest-neighbour classifier, with distances measured by a kernel."""
    X = np.array([[0, 0], [-1.5, 1], [0.5, -1.5], [2, 1], [0, 2], [2.5, -1]])
    y = np.repeat([-1, 1], 3)

    def squared_distances(kernel: str, Z: np.ndarray) -> np.ndarray:
        return geometry.kernel_distance(Z, X, _KERNELS[kernel]) ** 2

    def regions(kernel: str, panel: Panel) -> shapes.Contours:
        xs, ys = shapes.grid(panel, 4)
        d = squared_distances(kernel, shapes.nodes(xs, ys))
        return shapes.Contours(xs, ys, d[:, y < 0].min(axis=1) - d[:, y > 0].min(axis=1))

    def draw(kernel: str, x: np.ndarray) -> Scene:
        panel = Panel((-2.5, 3.5), (-2.2, 2.6), size=(560, 360))
        d = squared_distances(kernel, x[None])[0]
        i, handle = int(d.argmin()), Handle("x", x, snap=0.1)
        ordinary = Line(regions(_LINEAR, panel).at(0), "second", 4, "dotted")
        panel.add(*_two_sides(regions(kernel, panel)), ordinary, Line([x, X[i]], "accent", 2.4))
        panel.add(marks.labelled(X, y, size=1.3), *marks.numbered(X), handle)
        return Scene(
            [panel],
            f"Six points divide the plane by the nearest-neighbour rule. In feature space, point "
            f"{i + 1} is the nearest to {pair(x, 1)}.",
            readouts={"nearest point": str(i + 1), "its squared distance d²": fixed(d[i])},
            legend=marks.class_legend()
            | _BOUNDARY
            | {"with the ordinary distance": ordinary, "new point": handle},
            hint="Choose a kernel, and drag the diamond.",
        )

    return Figure(
        draw,
        {"kernel": controls.choice("kernel", [*_KERNELS], _LINEAR)},
        handles={"x": (1.1, 0.6)},
        presets={
            "RBF": {"kernel": _RBF},
            "Quadratic": {"kernel": _QUADRATIC},
            "Lower left": {"kernel": _QUADRATIC, "x": (-2, -1.5)},
        },
        replay={"kernel": [*_KERNELS]},
    )


def random_features() -> Figure:
    """A mean of D random waves beside the RBF kernel, and the linear SVM on those waves."""
    X, y = moons(60)
    kernel = RBF(1)
    counts = [1, 2, 3, 5, 10, 20, 50, 100, 200]
    exact = fit(X, y, kernel)
    K = kernel(X, X)
    along = np.linspace(-4, 4, 161)

    def draw(D: int, seed: int) -> Scene:
        frequencies = np.sqrt(2 * kernel.gamma) * np.random.RandomState(seed).randn(D, 2)
        features = fourier_features(X, frequencies)
        model = fit(features, y)
        estimate = np.cos(np.outer(along, frequencies[:, 0])).mean(axis=1)
        curves = {
            "random features": Line(shapes.curve(along, estimate), "ink", 2.6),
            "RBF kernel": Line(
                shapes.curve(along, np.exp(-kernel.gamma * along**2)), "second", 3, "dotted"
            ),
        }
        graph = marks.graph((-4, 4), (-1.1, 1.1), "x₁ − z₁", "K(x, z)", (400, 350))
        panel = Panel(*shapes.around(X), size=(490, 350))
        xs, ys = shapes.grid(panel, 9)
        f = fourier_features(shapes.nodes(xs, ys), frequencies) @ model.w + model.b
        rival = shapes.Contours(xs, ys, marks.f_on_grid(exact, xs, ys)).at(0)
        panel.add(*_two_sides(shapes.Contours(xs, ys, f)), Line(rival, "second", 3, "dotted"))
        error = fixed(np.sqrt(np.mean((features @ features.T - K) ** 2)))
        return Scene(
            [graph.add(*curves.values()), panel.add(marks.labelled(X, y))],
            f"With D = {D}, a mean of random waves misses the RBF kernel by about {error}. Beside "
            "it is the decision boundary of a linear SVM on those waves.",
            readouts={"features": str(2 * D), "root mean square error of K": error},
            legend=marks.class_legend() | curves,
        )

    return Figure(
        draw,
        {"D": controls.stops("waves D", counts, 2), "seed": controls.slider("seed", 1, 9, 1, 1)},
        presets={f"D = {D}": {"D": D} for D in (20, 200)},
        replay={"D": counts, "seed": [1, 2, 3]},
    )
