"""Exercises of chapter 1: the distance to a hyperplane."""

from typing import TYPE_CHECKING, Any

import numpy as np

from svmcore.data import running_example
from svmcore.exercises import exercise, expect, fields, read, rounding

if TYPE_CHECKING:
    from svmcore.drawing import Scene


@exercise("1.1", fields=[fields.hyperplane("The line", "1, 2", "-5")])
def line_through_two_points(answer: Any) -> str:
    p, q = np.array([1, 2]), np.array([5, 0])
    w, _ = read.hyperplane(answer)
    along = q - p
    expect.that(
        not rounding.close(w[0] * along[1], w[1] * along[0]),
        "Your w runs along the line. It must be at right angles to it.",
    )
    normal = np.array([-along[1], along[0]])
    expect.hyperplane(answer, normal, -normal @ p, otherwise="Is f zero at both points?")
    return "Any positive multiple of your (w, b) would have done as well."


@exercise("1.2", fields=[fields.number("Signed distance r", "-2")])
def signed_distance(answer: Any) -> str:
    w, b, x = np.array([2, -1, 2]), -9, np.array([1, 3, 2])
    f, norm = w @ x + b, np.linalg.norm(w)
    mistakes = [
        (f, "That is f(x), which grows when w does. Divide it by ‖w‖."),
        (f / norm**2, "You divided by w·w. The length ‖w‖ is its square root."),
        ((w @ x - b) / norm, "Check the sign of b: f(x) = w·x + b, and b is negative here."),
        (w @ x / norm, "That is the distance from a parallel plane through the origin. Add b."),
        (-f / norm, "The size is right. Which side is the point on? Keep the sign of f(x)."),
    ]
    expect.number(answer, f / norm, mistakes, "Find f(x) and ‖w‖ first.")
    return "The sign says that the point lies on the side that w points away from."


@exercise("1.3")
def foot(answer: Any) -> str:
    def stepping(power: int, sign: int = -1) -> Any:
        return lambda x, w, b: x + sign * (w @ x + b) * w / np.linalg.norm(w) ** power

    def inputs(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, float]:
        x, w = rng.uniform(0.5, 4, (2, rng.integers(2, 5))).round(1)
        return x, w * rng.choice([-1, 1], len(w)), round(rng.normal(0, 9), 1)

    mistakes = [
        (stepping(0), "You stepped f(x) times w. The step is r long, along the unit vector."),
        (stepping(1), "‖w‖ divides twice: once in the distance r, and once in the unit vector."),
        (stepping(2, +1), "You stepped away from the hyperplane. Step the other way."),
        (
            lambda x, w, b: x - abs(w @ x + b) * w / (w @ w),
            "That works on the positive side only. Keep the sign of r: it says which way to step.",
        ),
    ]
    expect.function(answer, stepping(2), inputs, mistakes, "f must be 0 at the foot.")
    return "It works in any dimension, and on either side."


@exercise("1.4", fields=[fields.formula("Distance", "(k - m)/sqrt(w1^2 + w2^2)", "k m w1 w2 b")])
def gap_between_levels(answer: Any) -> str:
    mistakes = [
        ("k - m", "That is how much f changes. Turn it into a distance."),
        ("(k - m) / (w1**2 + w2**2)", "You divided by w·w. The length ‖w‖ is its square root."),
        ("(k + m) / sqrt(w1**2 + w2**2)", "Try k = m. The gap should then be 0."),
        ("abs(k + m) / sqrt(w1**2 + w2**2)", "Try k = m. The gap should then be 0."),
        ("k - m / sqrt(w1**2 + w2**2)", "Only m is being divided. Check your brackets."),
        ("2 * (k - m) / sqrt(w1**2 + w2**2)", "Try m = −k, and compare with the text's 2k/‖w‖."),
    ]
    right, ordered = "(k - m) / sqrt(w1**2 + w2**2)", {"k": "m + abs(k)"}  # k > m is given
    advice = "Find the signed distance of each line from f = 0."
    expect.formula(answer, right, "k m w1 w2 b", mistakes, advice, where=ordered)
    return "b has dropped out: it slides both lines together."


@exercise(
    "1.5",
    fields=[
        fields.group("Canonical form", fields.vector("w", "0, 2"), fields.number("b", "-7")),
        fields.number("Margin width", "1"),
    ],
)
def canonical_line_a(answer: Any) -> str:
    X, y = running_example()
    w, b = np.array([0, 1]), -3.5
    smallest = (y * (X @ w + b)).min()
    w_given, b_given, width = read.parts(answer, "w", "b", "width")
    mistakes = [((w / smallest, b), "You rescaled w but not b, and that moves the line.")]
    advice = "That is not line A. Read w and b from 0·x₁ + 1·x₂ − 3.5 = 0, and then rescale both."
    plane = w_given, b_given
    expect.hyperplane(plane, w / smallest, b / smallest, mistakes, advice, canonical=True)
    margin = smallest / np.linalg.norm(w)
    slips = [
        (margin, "That is the margin. The width spans both sides."),
        (2 / np.linalg.norm(w), "The width is 2/‖w‖ for the canonical w only."),
    ]
    expect.number(width, 2 * margin, slips, "Find the width from the canonical ‖w‖.")
    return "A longer canonical w than line B's, and so a smaller margin."


_PLANE = np.array([0.5, -0.5]), 0.5
_LABELS = np.array([-1, -1, 1, 1])
_NAMES = ["point 1 (−1)", "point 2 (−1)", "point 3 (+1)", "point 4 (+1)"]


def _given_margin() -> "Scene":
    from svmcore.drawing import Panel, Scene, marks

    panel = Panel((-4, 5), (-2, 5), size=(420, 340))
    panel.add(*marks.street(panel, *_PLANE))
    return Scene([panel], "The given hyperplane and its margin.", legend=marks.street_legend())


def _four_points(answer: Any) -> "Scene":
    from svmcore.drawing import Panel, Scene, marks, shapes

    X = read.points(answer, len(_LABELS))
    panel = Panel(*shapes.around([*X, (-3, -2), (3, 4)]), size=(480, 300))
    panel.add(*marks.street(panel, *_PLANE), marks.labelled(X, _LABELS), *marks.numbered(X))
    legend = marks.class_legend() | marks.street_legend()
    return Scene(
        [panel], "Your four points, and the margin of the given hyperplane.", legend=legend
    )


@exercise(
    "1.6",
    picture=_four_points,
    fields=[fields.points("Your points", "-2, 1; 1, 4; 1, 0; 4, 0", _NAMES, _given_margin)],
)
def three_closest_points(answer: Any) -> str:
    X = read.points(answer, len(_LABELS))
    w, b = _PLANE
    expect.that(len(np.unique(X, axis=0)) == len(X), "Use four different points.")
    margins = _LABELS * (X @ w + b)
    on_margin = np.isclose(margins, 1, atol=0.005)
    for i, margin in enumerate(margins):
        expect.that(margin > 0, f"Point {i + 1} is on the wrong side of the decision boundary.")
        inside = f"Point {i + 1} is inside the margin: y·f = {margin:.3g}, which is below 1."
        expect.that(margin > 1 or on_margin[i], inside)
    expect.that(on_margin.sum() == 3, f"{on_margin.sum()} of your points have y·f = 1, not three.")
    return "The other point can move anywhere beyond its margin boundary, and the margin stays."


@exercise(
    "1.7",
    fields=[
        fields.number("(a) Lower bound on w·(p − q)", "2"),
        fields.formula("(b) Lower bound on ‖w‖", "2/d", "d"),
        fields.number("(c) Upper bound on the width", "sqrt(20)"),
    ],
)
def width_is_at_most_any_distance(answer: Any) -> str:
    X, y = running_example()
    distances = np.linalg.norm(X[y > 0, None] - X[y < 0], axis=2)
    rise, length, width = read.parts(answer, "rise", "length", "width")
    mistakes = [
        (0, "That holds for any separating hyperplane. The canonical form says more."),
        (1, "That is the bound on f(p) alone. Subtract f(q), which is at most −1."),
    ]
    expect.number(rise, 2, mistakes, "w·(p − q) is f(p) − f(q). Bound each of the two.")
    slips = [
        ("d/2", "That bounds 1/‖w‖. Solve the inequality for ‖w‖."),
        ("1/d", "f rises from one margin boundary to the other, not from 0."),
    ]
    expect.formula(
        length, "2/d", "d", slips, "The dot product is at most ‖w‖ times d.", positive="d"
    )
    bounds = [
        (distances.min() ** 2, "That is a squared distance. Take its square root."),
        (distances.min() / 2, "That bounds the margin. The width spans both sides."),
        (4, "That is the best width itself. No pair of points is that close."),
        *(
            (d, "That pair gives a bound, but a closer pair gives a smaller one.")
            for d in distances.flat
        ),
    ]
    expect.number(width, distances.min(), bounds, "Find the closest pair with different labels.")
    return "Now mark your written proof by the scheme in the solution."
