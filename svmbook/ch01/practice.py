"""Practice topics of chapter 1: distances, hyperplanes and margins."""

from fractions import Fraction
from typing import Any

from svmcore.exercises import Draw, Part, Problem, Step, exact, topic
from svmcore.exercises.tex import (
    LINEAR,
    NORM,
    W,
    X,
    added,
    plus,
    products,
    signs,
    table,
    tex,
)

from ..practice_shared.point_sets import SIGNS, nonzero, whole_length


def _length(norm: int, w: Any) -> Step:
    mistakes = [
        (norm**2, "That is ‖w‖². Take the square root."),
        (abs(w).sum(), "‖w‖ is √(w₁² + w₂²), not |w₁| + |w₂|."),
    ]
    prompt = f"Find the length of the ${W}$ that the question gives."
    return Step("norm", "‖w‖", prompt, norm, "‖w‖ is √(w₁² + w₂²).", mistakes)


@topic(1, "The margin")
def distance(draw: Draw) -> Problem:
    """The functional and the geometric margin of a point"""
    w, norm = whole_length(draw)
    b = nonzero(draw, 9)
    x, y = exact(draw.integers(-4, 4, 2)), draw.choice(SIGNS)
    f = w @ x + b
    signed = [(f, "That is f(x). Multiply by the label.")] if y < 0 else []
    return Problem(
        {"w": w, "b": b, "x": x, "y": y},
        [
            f"A classifier has ${LINEAR}$, with ${W} = {tex(w)}$ and $b = {b}$. "
            f"The point ${X} = {tex(x)}$ has the label $y = {y:+}$.",
            "Find the point's functional margin and its geometric margin, each with its sign.",
        ],
        [
            Part(
                "functional margin",
                y * f,
                "The functional margin is y·f(x).",
                [*signed, (y * (f - 2 * b), "Check the sign of b: f(x) = w·x + b.")],
            ),
            Part(
                "geometric margin",
                y * f / norm,
                "The geometric margin is a distance, with the sign of y·f(x).",
                [
                    (y * f, "That is the functional margin. Divide it by the length of w."),
                    (y * f / norm**2, "Divide by ‖w‖, not by ‖w‖²."),
                    (y * f / abs(w).sum(), "‖w‖ is √(w₁² + w₂²), not |w₁| + |w₂|."),
                ],
            ),
        ],
        [
            f"$f({X}) = {products(w, x)} {plus(b)} = {f}$. "
            f"So the functional margin is $y f({X}) = {y * f}$.",
            rf"${NORM} = \sqrt{{{added(w * w)}}} = {norm}$. "
            f"So the geometric margin is $y f({X}) / {NORM} = {tex(y * f / norm)}$.",
            f"The point is on the {'correct' if y * f > 0 else 'wrong'} side of the decision "
            f"boundary, at the distance ${tex(abs(f) / norm)}$.",
        ],
        steps=[
            Step(
                "f",
                "f(x)",
                f"Put the point into ${LINEAR}$.",
                f,
                "Multiply entry by entry, add, and then add b.",
                [(f - 2 * b, "Check the sign of b: f(x) = w·x + b."), (f - b, "Add b.")],
            ),
            Step("m", "functional margin", "Now use the label.", lambda f: y * f),
            _length(norm, w),
            Step(
                "g",
                "geometric margin",
                "Turn the functional margin into a distance.",
                lambda m, norm: m / norm,
                mistakes=[(lambda m, norm: m / norm**2, "Divide by ‖w‖, not by ‖w‖².")],
            ),
        ],
    )


@topic(1, "The margin")
def canonical_form(draw: Draw) -> Problem | None:
    """Rescale a hyperplane, and find its margin"""
    w, norm = whole_length(draw)
    b = nonzero(draw, 9)
    points = exact([draw.integers(-3, 3, 2) for _ in range(4)])
    f = points @ w + b
    if 0 in f or (f > 0).sum() != 2 or len(set(f)) < 4 or abs(f).max() > 30:
        return None
    y, k = f / abs(f), abs(f).min()
    plane = exact([*w, b])
    return Problem(
        {"X": points, "y": y, "w": w, "b": b},
        [
            f"The hyperplane with ${W} = {tex(w)}$ and $b = {b}$ separates these points.",
            table({f"{X}_i": points, "y_i": signs(y)}),
            f"Rescale $({W}, b)$ to the canonical form, in which the smallest $y_i f({X}_i)$ is 1. "
            "Then find the margin: the distance from this hyperplane to the closest point.",
        ],
        [
            Part(
                "w₁, w₂, b",
                plane / k,
                "Find every y·f(x) first.",
                [
                    (exact([*w / k, b]), "Rescale b too, or the hyperplane moves."),
                    (plane / norm, "That makes ‖w‖ = 1. The canonical form is another scale."),
                    (plane / abs(f).max(), "Divide by the smallest y·f(x), not the largest."),
                ],
            ),
            Part(
                "margin",
                k / norm,
                "The margin is 1/‖w‖ in the canonical form.",
                [
                    (Fraction(1, norm), "The margin is 1/‖w‖ only after the rescaling."),
                    (2 * k / norm, "That is the margin width. The margin is half of it."),
                ],
            ),
        ],
        [
            table({f"y_i f({X}_i)": abs(f)}),
            f"The smallest is ${k}$. Divide both ${W}$ and $b$ by it: "
            f"${W} = {tex(w / k)}$ and $b = {tex(b / k)}$.",
            f"The length of ${W}$ was ${norm}$, and is now ${tex(norm / k)}$. "
            f"So the margin is $1 / {NORM} = {tex(k / norm)}$.",
        ],
        steps=[
            Step(
                "m",
                "y₁f(x₁), y₂f(x₂), y₃f(x₃), y₄f(x₄)",
                "Find the functional margin of each point.",
                abs(f),
                "Work out w·x + b, and multiply by the label.",
                [(f, "That is f(x). Multiply by the label.")],
            ),
            Step(
                "plane",
                "w₁, w₂, b",
                "Divide by the number that makes the smallest of these 1.",
                lambda m: plane / m.min(),
            ),
            _length(norm, w),
            Step(
                "margin",
                "margin",
                "Find the distance to the closest point, from its functional margin in step 1.",
                lambda m, norm: m.min() / norm,
            ),
        ],
    )
