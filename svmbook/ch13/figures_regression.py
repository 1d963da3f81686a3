"""Chapter 13: ridge regression and support vector regression. A point's row is (x, t)."""

from typing import Any

import numpy as np

from svmcore import RBF, Kernel, Linear
from svmcore.drawing import (
    Bars,
    Figure,
    Line,
    Mark,
    Panel,
    Points,
    Region,
    Scene,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import fixed, number

from .learners import ridge_coefficients, svr_coefficients

_GRID = np.linspace(-3.5, 3.5, 141)[:, None]
_MIDDLE = 7  # the row of the point at x = 0
_KINDS = {
    "c = 0": marks.key("faint"),
    "0 < |c| < C, free": marks.key("ringed"),
    "|c| = C, bounded": marks.key("outlined"),
}


def _wave() -> tuple[np.ndarray, np.ndarray]:
    """Fifteen inputs, as one column, and their targets: a sine with noise."""
    x = np.linspace(-3, 3, 15)
    return x[:, None], (np.sin(1.2 * x) + 0.2 * np.random.RandomState(3).randn(len(x))).round(2)


def _to_drag(x: np.ndarray, t: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A figure's points. It asks for labels, which a regression does not use."""
    return shapes.curve(x, t), np.ones(len(t), dtype=int)


def _wave_panel(width: int, title: str = "") -> Panel:
    return marks.graph((-3.5, 3.5), (-2, 3.2), "x", "t", (width, 330), title=title)


def _segments(X: np.ndarray, misses: np.ndarray) -> Line:
    """From each point, so far down."""
    ends = [[(x, t), (x, t - miss)] for (x, t), miss in zip(X, misses, strict=True) if miss]
    return Line(ends, "accent", 3)


def _beyond(residuals: np.ndarray, epsilon: float) -> np.ndarray:
    return (residuals - residuals.clip(-epsilon, epsilon)).round(9)


def _looks(c: np.ndarray, C: float) -> np.ndarray:
    share = (abs(c) / C).round(12)
    return np.select([share == 0, share == 1], ["faint", "outlined"], "ringed")


def _tube(x: np.ndarray, f: np.ndarray, epsilon: float) -> dict[str, Mark]:
    upper, lower = shapes.curve(x, f + epsilon), shapes.curve(x, f - epsilon)
    return {
        "tube": Region(np.vstack([upper, lower[::-1]]), "second"),
        "edges of the tube": Line([upper, lower], "ink", 1.4, "dashed", 0.8),
        "f": Line(shapes.curve(x, f), "ink", 2.6),
    }


def _count(looks: np.ndarray) -> str:
    return f"{np.sum(looks != 'faint')} of {len(looks)} ({np.sum(looks == 'outlined')} at C)"


def ridge() -> Figure:
    """Ridge regression on points to drag, with each residual and each coefficient."""
    kernels: dict[str, Kernel] = {"linear": Linear(), "RBF, γ = 1": RBF(1)}
    linear, rbf = kernels

    def draw(lam: float, kernel: str, X: np.ndarray, **_: Any) -> Scene:
        x, t, K = X[:, :1], X[:, 1], kernels[kernel]
        c = ridge_coefficients(K(x, x), t, lam)
        residuals = t - K(x, x) @ c
        lines = {
            "f": Line(shapes.curve(_GRID, K(_GRID, x) @ c), "ink", 2.6),
            "residual": _segments(X, residuals),
        }
        points = Points(X, "negative", size=1.15, linked=True, editable=True)
        top = 1.15 * abs(c).max() or 1
        bars = marks.zero_line(marks.graph((-3.5, 3.5), (-top, top), "x", "c", (350, 330)))
        bars.add(Bars(X[:, 0], c, width=0.25, rows=np.arange(len(c))))
        return Scene(
            [_wave_panel(540).add(*lines.values(), points), bars],
            f"Ridge regression on {len(t)} points, with λ = {number(lam)}. Beside it, a bar shows "
            "the coefficient of each point.",
            readouts={
                "sum of squared residuals": fixed(residuals @ residuals),
                "‖w‖": fixed(np.sqrt(abs(c @ K(x, x) @ c))),
            },
            legend=lines,
            hint="Drag any point.",
        )

    return Figure(
        draw,
        {
            "lam": controls.log_slider("λ", -4, 2, 1),
            "kernel": controls.choice("kernel", [*kernels], linear),
        },
        points=_to_drag(*_wave()),
        presets={f"RBF, λ = {lam}": {"kernel": rbf, "lam": lam} for lam in (0.0001, 0.1, 10)},
        replay={"kernel": [*kernels], "lam": controls.log_steps(-4, 2)},
    )


def tube() -> Figure:
    """Linear support vector regression on four points, beside its loss. C is 10."""
    C, ends = 10, np.array([-1.0, 5])

    def draw(epsilon: float, X: np.ndarray, **_: Any) -> Scene:
        x, t = X.T
        c, b = svr_coefficients(np.outer(x, x), t, C, epsilon)
        w, looks = c @ x, _looks(c, C)
        residuals = t - (w * x + b)
        beyond = _beyond(residuals, epsilon)
        lines = _tube(ends, w * ends + b, epsilon) | {"loss": _segments(X, beyond)}
        panel = marks.graph((-1, 5), (-1.5, 5.5), "x", "t", (500, 340)).add(*lines.values())
        panel.add(Points(X, "negative", look=looks, size=1.3, editable=True, snap=0.1))
        corners = np.array([-4, -epsilon, epsilon, 4])
        graph = marks.graph((-4, 4), (-0.3, 4), "residual t − f(x)", "loss", (390, 340))
        graph.add(Line(shapes.curve(corners, abs(_beyond(corners, epsilon))), "accent", 3))
        graph.add(Points(shapes.curve(residuals, abs(beyond)), "negative", look=looks))
        return Scene(
            [panel.add(*marks.numbered(X)), graph],
            f"A tube reaches {fixed(epsilon)} above and below a line of slope {fixed(w)}. Beside "
            "it, each of the four points stands on the graph of the loss.",
            readouts={"w": fixed(w), "b": fixed(b), "support vectors": _count(looks)},
            legend={name: lines[name] for name in ("f", "edges of the tube", "loss")} | _KINDS,
            hint="Drag any point.",
        )

    return Figure(
        draw,
        {"epsilon": controls.slider("ε", 0, 2.5, 0.5, 0.05)},
        points=_to_drag(np.array([0, 1, 2, 4]), np.array([0, 1.2, 1.8, 4])),
        presets={
            "ε = 1": {"epsilon": 1},
            "ε = 2.5": {"epsilon": 2.5},
            "Point 3 outside": {2: (2, 4.5)},
        },
        replay={"epsilon": [k / 10 for k in range(26)]},
    )


def two_regressions() -> Figure:
    """Support vector regression beside kernel ridge regression with λ = 1/C, on points to drag."""

    def draw(epsilon: float, C: float, gamma: float, X: np.ndarray, **_: Any) -> Scene:
        x, t, kernel = X[:, :1], X[:, 1], RBF(gamma)
        K, across = kernel(x, x), kernel(_GRID, x)
        c, b = svr_coefficients(K, t, C, epsilon)
        f = across @ c + b
        ridge_f = across @ ridge_coefficients(K, t, 1 / C)
        looks = _looks(c, C)
        lines = _tube(_GRID, f, epsilon)
        left = _wave_panel(500, "Support vector regression").add(*lines.values())
        left.add(Points(X, "negative", look=looks, tips={"c": c}, editable=True, size=1.15))
        right = _wave_panel(390, "Kernel ridge regression, λ = 1/C")
        right.add(Line(shapes.curve(_GRID, ridge_f), "ink", 2.6), Points(X, "negative"))
        return Scene(
            [left, right],
            f"Support vector regression rests on {np.sum(looks != 'faint')} of the {len(t)} "
            "points. Beside it, kernel ridge regression fits the same points.",
            readouts={
                "support vectors": _count(looks),
                "f(0): SVR": fixed(f[len(f) // 2]),
                "f(0): ridge": fixed(ridge_f[len(f) // 2]),
            },
            legend={name: lines[name] for name in ("f", "edges of the tube")} | _KINDS,
            hint="Drag any point in the first picture.",
        )

    return Figure(
        draw,
        {
            "epsilon": controls.slider("ε", 0, 1, 0.25, 0.05),
            "C": controls.log_slider("C", -2, 2, 1),
            "gamma": controls.log_slider("γ", -2, 1, 1),
        },
        points=_to_drag(*_wave()),
        presets={
            "Outlier": {_MIDDLE: (0, 2)},
            "Further": {_MIDDLE: (0, 3)},
            "No tube": {"epsilon": 0},
            "Strong regularisation": {"C": 0.1},
            "Narrow bumps": {"gamma": 10},
        },
        replay={"epsilon": [0, 0.1, 0.25, 0.5], "C": [0.1, 1, 10], "gamma": [0.1, 1, 10]},
    )
