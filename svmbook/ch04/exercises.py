"""Exercises of chapter 4: the primal problem."""

from typing import TYPE_CHECKING, Any

import numpy as np

from svmcore import NotSeparableError, Solution, fit
from svmcore.data import running_example
from svmcore.exercises import exercise, expect, fields, read, rounding

if TYPE_CHECKING:
    from svmcore.drawing import Scene


def _hard_margin(X: np.ndarray, y: np.ndarray) -> Solution | None:
    try:
        return fit(X, y, C=np.inf)
    except NotSeparableError:
        return None


def _picture(
    X: np.ndarray, y: np.ndarray, plane: tuple[np.ndarray, float] | None, description: str
) -> "Scene":
    from svmcore.drawing import Panel, Scene, marks, shapes

    panel = Panel(*shapes.around(X, 0.3), size=(480, 300))
    if plane:
        panel.add(*marks.street(panel, *plane))
    panel.add(marks.labelled(X, y), *marks.numbered(X))
    return Scene([panel], description, legend=marks.class_legend() | marks.street_legend())


_PAIRS = {"a": ((4, 3), -23), "b": ((0, 1), -3.5), "c": ((0.5, 0.5), -3), "d": ((0, 0), 1)}
_OPTIONS = {name: rf"$\mathbf w = {w}$, $b = {b}$" for name, (w, b) in _PAIRS.items()}


@exercise("4.1", fields=[fields.ticks("Feasible pairs", "a, c", _OPTIONS)])
def which_are_feasible(answer: Any) -> str:
    X, y = running_example()
    why = {
        "a": "Look at (a) again. Must some y·f equal 1, or is it enough that none is below 1?",
        "b": "Look at (b) again. Its line separates the points, but is every y·f at least 1?",
        "c": "Look at (c) again. A point may lie exactly on a margin boundary.",
        "d": "Look at (d) again. What is y·f at a negative point?",
    }
    right = [name for name, (w, b) in _PAIRS.items() if (y * (X @ w + b)).min() >= 1]
    expect.choices(answer, right, why)
    return "Feasible asks for more than separating, and for less than canonical."


@exercise("4.2", fields=[fields.vector("w", "32/41, 40/41")])
def shortest_for_one_bias(answer: Any) -> str:
    X, y = running_example()
    b = -7
    w, x = read.vector(answer, 2), X[3]
    foot = (1 - b) * x / (x @ x)
    slips = [
        (foot * np.linalg.norm(x), "The direction is right. ‖x‖ divides twice in the foot."),
        (-b * x / (x @ x), "That puts a point on the decision boundary, f = 0. It needs f = 1."),
    ]
    for value, message in slips:
        expect.that(not rounding.close(w, value), message)
    if not (rounding.close(w, foot) or rounding.coarse(w, foot)):
        for i, margin in enumerate(y * (X @ w + b), start=1):
            expect.that(
                margin > 1 - 1e-9, f"That breaks point {i}'s constraint: y·f = {margin:z.4g}."
            )
    expect.array(w, foot, otherwise="That w is feasible, but a shorter one is too.")
    return "Only one constraint is active. No negative point has y·f = 1, so b is not optimal."


_THREE = np.array([[1.0, 0], [2, 2], [5, 2]]), np.array([-1, 1, 1])


def _three_points(answer: Any) -> "Scene":
    return _picture(*_THREE, read.hyperplane(answer), "The three points, and your margin.")


@exercise(
    "4.3", picture=_three_points, fields=[fields.hyperplane("The solution", "0.4, 0.8", "-1.4")]
)
def three_points_on_paper(answer: Any) -> str:
    X, y = _THREE
    best = fit(X, y, C=np.inf)
    *corner_w, corner_b = np.linalg.solve(np.column_stack([X, np.ones(len(y))]), y)
    corner = "That makes all three constraints active, but a corner need not be the closest point."
    expect.hyperplane(
        answer,
        best.w,
        best.b,
        [((corner_w, corner_b), f"{corner} Try the foot of each edge first.")],
        "Is every y·f at least 1? If so, could w be shorter?",
        canonical=True,
    )
    return "Two support vectors are enough here: w is parallel to the segment that joins them."


@exercise(
    "4.4",
    fields=[
        fields.formula("w₁", "0.3/s", "s t"),
        fields.formula("w₂", "0.4/s", "s t"),
        fields.formula("b", "-2.2 - 0.3t/s", "s t"),
    ],
)
def stretched_and_shifted(answer: Any) -> str:
    import sympy

    best = fit(*running_example(), C=np.inf)
    w1, w2, b = (sympy.Rational(value).limit_denominator(1000) for value in (*best.w, best.b))
    s, t = sympy.symbols("s t")
    given = read.parts(answer, "w1", "w2", "b")
    for part, weight in zip(given, (w1, w2), strict=False):
        slips = [
            (weight * s, "The margin gets s times as wide. Does that make w longer or shorter?"),
            (weight, "The margin gets s times as wide, and its width is 2/‖w‖. So w must change."),
        ]
        advice = "The new f must give each moved point its old value."
        expect.formula(part, weight / s, "s t", slips, advice, positive="s")
    slips = [
        (b, "The decision boundary moves, so b must change with t."),
        (b + w1 * t / s, "Check the sign of the term with t: it must undo the shift."),
        (b - w1 * t, "The shift is multiplied by the new w, not by the old one."),
    ]
    advice = "Put a moved point into the new f, and compare with its old value."
    expect.formula(given[2], b - w1 * t / s, "s t", slips, advice, positive="s")
    return "A shift changes only b. A change of units changes the margin, so ‖w‖ has units too."


def _six_points() -> "Scene":
    X, y = running_example()
    best = fit(X, y, C=np.inf)
    return _picture(X, y, (best.w, best.b), "The running example, and its maximum margin.")


def _with_seventh(answer: Any) -> tuple[np.ndarray, np.ndarray]:
    X, y = running_example()
    point = read.vector(answer, 2, "one point with 2 coordinates")
    expect.that(np.abs(point).max() <= 1000, "Keep both coordinates between −1000 and 1000.")
    return np.vstack([X, point]), np.append(y, 1)


def _seven_points(answer: Any) -> "Scene":
    X, y = _with_seventh(answer)
    best = _hard_margin(X, y)
    plane = (best.w, best.b) if best else None
    return _picture(X, y, plane, "The seven points, and their maximum margin if they have one.")


@exercise(
    "4.5",
    picture=_seven_points,
    fields=[fields.points("The new point", "3.2, 3.1", ["point 7 (+1)"], _six_points, step=0.1)],
)
def halve_the_margin(answer: Any) -> str:
    before = fit(*running_example(), C=np.inf)
    best = _hard_margin(*_with_seventh(answer))
    width = best.margin_width if best else 0.0
    expect.that(best, "No line separates those seven points. Keep away from the negative ones.")
    expect.that(
        not np.isclose(width, before.margin_width),
        "The old solution satisfies your point's constraint, so nothing has moved.",
    )
    excess = width - before.margin_width / 2
    found = f"With your point, the margin width is {width:.3g}."
    expect.that(excess > -0.01, f"{found} That is too narrow: move away from the negative points.")
    expect.that(excess < 0.01, f"{found} That is too wide. The decision boundary is free to turn.")
    return "One new constraint can only shrink the feasible set, so the margin cannot grow."


@exercise("4.6")
def is_separable(answer: Any) -> str:
    def inputs(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        y, features = rng.permutation([-1, 1] * 4), rng.integers(2, 4)
        X = rng.uniform(-1, 1, (len(y), features)).round(1)
        X[:, 0] += 20 + 2 * y  # far from the origin, so that b is needed
        if rng.random() < 0.5:  # a positive point among the negative ones
            X[y.argmax()] = X[y < 0].mean(axis=0)
        return X, y

    mistakes = [
        (
            lambda X, y: True,
            "Your function always says True. With y·f ≥ 0 in place of y·f ≥ 1, or without the "
            "labels, any data are feasible.",
        ),
        (
            lambda X, y: False,
            "Your function always says False. Is there a b? Is the problem ever solved?",
        ),
        (lambda X, y: _hard_margin(X, y) is None, "Your True and False are the wrong way round."),
    ]
    advice = "The data are separable exactly when the primal's constraints can all be met."
    expect.function(answer, lambda X, y: _hard_margin(X, y) is not None, inputs, mistakes, advice)
    return "The objective played no part: separability is a question about the constraints alone."


_AT_ZERO = {
    "infeasible": "No pair is feasible.",
    "zero": r"$\mathbf w = \mathbf 0$ becomes optimal.",
    "nothing": "Nothing: the decision boundary is the same.",
}


@exercise(
    "4.7",
    fields=[
        fields.formula("(a) Factor of w and b", "k", "k"),
        fields.formula("(b) Factor of the objective", "k^2", "k"),
        fields.choice("(c) With k = 0", "zero", _AT_ZERO),
    ],
)
def any_positive_level(answer: Any) -> str:
    factor, objective, at_zero = read.parts(answer, "factor", "objective", "k = 0")
    mistakes = [
        ("1/k", "A larger k asks for larger values of f. Must w shrink or grow?"),
        ("1", "The boundary stays, but its closest points must now have y·f = k."),
    ]
    expect.formula(factor, "k", "k", mistakes, "Multiply an old constraint by k.", positive="k")
    slips = [
        ("k", "The objective holds the square of ‖w‖."),
        ("k**2/2", "The old objective has the ½ too, so it is no part of the factor."),
    ]
    expect.formula(objective, "k**2", "k", slips, "Put the new w into ½‖w‖².", positive="k")
    why = {
        "infeasible": "A smaller k makes the constraints easier to meet, not harder.",
        "nothing": "The proof divides by k. Which is the shortest w that is feasible now?",
    }
    expect.choice(at_zero, "zero", why)
    return "Now mark your written proof by the scheme in the solution."
