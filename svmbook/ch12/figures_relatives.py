"""Chapter 12: two relatives of the SVM, the L1 penalty and linear discriminant analysis."""

import numpy as np

from svmcore import fit
from svmcore.data import outlier
from svmcore.drawing import (
    Figure,
    Handle,
    Line,
    Panel,
    Points,
    Region,
    Scene,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import pair

from ..angles import degrees_between
from .learners import discriminant


def two_penalties() -> Figure:
    """The smallest circle and the smallest diamond that reach the half-plane w·(2, x₂) ≥ 1."""

    def draw(second: float) -> Scene:
        x = np.array([2, round(second, 9)])
        shortest = x / (x @ x)
        # With equal features, a whole edge of the diamond is best. We mark its two ends.
        sparsest = np.eye(2)[x == x.max()] / x.max()
        panel = Panel((-0.9, 1.1), (-0.6, 0.7), size=(620, 370), xlabel="w₁", ylabel="w₂")
        along, across = 9 * np.array([-x[1], x[0]]), 9 * x
        allowed = shortest + np.array([along, -along, across - along, across + along])
        circle = np.linalg.norm(shortest) * shapes.heading(np.linspace(0, 360, 91))
        diamond = shapes.heading([0, 90, 180, 270, 360]) / x.max()
        shown: dict[str, marks.Mark] = {
            "w·x ≥ 1": Region(allowed, "positive", 0.12),
            "equal ‖w‖": Line(circle, "second", 2.4, "dashed"),
            "equal ‖w‖₁": Line(diamond, "accent", 2.6),
            "L2 solution": Points(shortest, "second", size=1.3),
            "L1 solution": Points(sparsest, "accent", "square", size=1.3),
        }
        axes = Line([[(-2, 0), (2, 0)], [(0, -2), (0, 2)]], "muted", 1)
        best = " to ".join(pair(w) for w in sparsest)
        return Scene(
            [panel.add(axes, Line(allowed[:2], "ink", 2), *shown.values())],
            f"A circle touches the allowed half-plane at w = {pair(shortest)}, and a diamond "
            f"touches it at {best}.",
            readouts={"x": pair(x, 1), "L2 solution": pair(shortest), "L1 solution": best},
            legend=shown,
        )

    return Figure(
        draw,
        {"second": controls.slider("feature x₂", 0, 4, 1, 0.1)},
        presets={f"x₂ = {value}": {"second": value} for value in (1.9, 2, 2.1)},
        replay={"second": [k / 10 for k in range(41)]},
    )


def beside_lda() -> Figure:
    """The SVM with C = 1 and linear discriminant analysis, on thirty points with one to drag."""
    crowd, y = outlier()
    start = (2.5, 2)

    def boundaries(x: np.ndarray) -> list[tuple[np.ndarray, float]]:
        X = np.vstack([crowd[:-1], x])
        solution = fit(X, y, C=1)
        return [(solution.w, solution.b), discriminant(X, y)]

    before = boundaries(np.array(start))

    def draw(x: np.ndarray) -> Scene:
        now, X = boundaries(x), np.vstack([crowd[:-1], x])
        panel = Panel((-4, 13), (-5, 5), size=(680, 370))
        handle = Handle("x", x, "positive", "triangle", snap=0.1)
        shown: dict[str, marks.Mark] = {
            "SVM": Line(shapes.straight(panel, *now[0]), "ink", 2.6),
            "LDA": Line(shapes.straight(panel, *now[1]), "second", 3, "dashed"),
            "class means": marks.star([X[y == label].mean(axis=0) for label in (-1, 1)]),
            "point to move": handle,
        }
        turns = [
            f"{abs(degrees_between(old, w)):.0f}°"
            for (w, _), (old, _) in zip(now, before, strict=True)
        ]
        return Scene(
            [panel.add(marks.labelled(X[:-1], y[:-1]), *shown.values())],
            f"With a positive point at {pair(x, 1)}, the SVM's decision boundary has turned by "
            f"{turns[0]}, and that of LDA by {turns[1]}.",
            readouts={"SVM turned by": turns[0], "LDA turned by": turns[1]},
            legend=marks.class_legend() | shown,
            hint="Drag the large triangle.",
        )

    return Figure(
        draw,
        handles={"x": start},
        presets={"Far on its own side": {"x": (12, -2)}},
    )
