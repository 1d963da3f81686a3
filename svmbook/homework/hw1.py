"""Homework 1: geometry and Lagrange multipliers."""

from fractions import Fraction
from types import SimpleNamespace as Given
from typing import Any

import numpy as np

from svmcore.exercises import Draw, Wrong, dot, expect, read, rounding, small


def problem_1(draw: Draw) -> dict[str, Any]:
    """A refused application, and the cost of changing each feature."""
    while True:
        sizes = draw.shuffled(draw.choice([(1, 2, 2), (2, 4, 4), (2, 3, 6)]))
        w = tuple(size * draw.choice([1, 1, -1]) for size in sizes)
        x, c, f = draw.integers(1, 9, 3), draw.shuffled((1, 2, 4)), -draw.integer(3, 42)
        steps = [Fraction(weight, cost) for weight, cost in zip(w, c, strict=True)]
        b, alpha = f - dot(w, x), -f / dot(w, steps)
        if b and small(f / dot(w, w), alpha, *(alpha * step for step in steps), denominator=9):
            return {"w": w, "b": int(b), "x": x, "c": c}


def question_1a(answer: Any, given: Given) -> None:
    """The signed distance, and the nearest point of the plane."""
    distance, nearest = read.parts(answer, "distance", "nearest")
    w, x = np.array(given.w), np.array(given.x)
    f, norm = w @ x + given.b, np.linalg.norm(w)
    mistakes = [
        (f, "That is the score f(x), which changes when w and b are rescaled. Divide by ‖w‖."),
        (f / norm**2, "You have divided by ‖w‖². A distance needs ‖w‖."),
        (-f / norm, "The distance is signed, and this applicant is on the negative side."),
        ((f - 2 * given.b) / norm, "Check the sign of b: the score is w·x + b."),
    ]
    expect.number(distance, f / norm, mistakes, "For the distance, start from the score f(x).")
    mistakes = [
        (x + f * w / norm**2, "You have walked away from the plane. Put your point into f."),
        (x - f * w / norm, "To walk a given distance along w, first make w a unit vector."),
    ]
    hint = "The distance is right. The nearest point is x plus a multiple of w, and has f = 0."
    expect.array(nearest, x - f * w / norm**2, mistakes, hint)


def question_1b(answer: Any, given: Given) -> None:
    """The cheapest point of the plane, and its multiplier."""
    cheapest, multiplier = read.parts(answer, "cheapest", "price")
    w, x, c = np.array(given.w), np.array(given.x), np.array(given.c)
    f = w @ x + given.b

    def along(direction: np.ndarray) -> np.ndarray:
        return x - f * direction / (w @ direction)

    mistakes = [
        (along(w), "That is the nearest point. The costs c have not entered your working."),
        (along(w * c), "A costly feature should move less, not more. Check where cᵢ goes."),
    ]
    expect.array(cheapest, along(w / c), mistakes, "Find z in terms of α, then use f(z) = 0.")
    alpha = -f / (w @ (w / c))
    mistakes = [
        (-alpha, "The point is right. Check the sign in front of α in the Lagrangian."),
        (2 * alpha, "The point is right, but the ½ in the cost has gone missing from α."),
    ]
    expect.number(multiplier, alpha, mistakes, "The point is right. Get α from ∂F/∂z₁ = 0.")


def problem_2(draw: Draw) -> dict[str, Any]:
    """Six points, and a direction along which the classes are apart."""
    while True:
        first, second = draw.shuffled(draw.choice([(3, 4), (3, 4), (5, 12)]))
        u = first, second * draw.choice([1, -1])
        points = sorted((dot(u, x), x) for x in [draw.integers(-4, 6, 2) for _ in range(6)])
        scores = [score for score, _ in points]
        gap = scores[3] - scores[2]
        if len(set(scores)) == 6 and first + second <= gap <= 40 and scores[2] + scores[3]:
            order = draw.shuffled(range(6))
            X, y = tuple(points[i][1] for i in order), tuple(1 if i > 2 else -1 for i in order)
            return {"X": X, "y": y, "u": u}


def _nearest_scores(u: Any, X: Any, y: Any) -> tuple[float, float]:
    """The largest u·x of a negative point, and the smallest of a positive one."""
    scores, positive = np.array(X) @ u, np.array(y) > 0
    return scores[~positive].max(), scores[positive].min()


def _width(u: np.ndarray, X: Any, y: Any) -> float:
    low, high = _nearest_scores(u, X, y)
    return float((high - low) / np.linalg.norm(u))


def question_2a(answer: Any, given: Given) -> None:
    """The canonical form and the width of the maximum margin with normal u."""
    w, b, width = read.parts(answer, "w", "b", "width")
    u = np.array(given.u)
    low, high = _nearest_scores(given.u, given.X, given.y)
    hint = "Compute u·x for every point. Which two of them are on the margin boundaries?"
    plane = 2 * u / (high - low), -(high + low) / (high - low)
    expect.hyperplane((w, b), *plane, otherwise=hint, canonical=True)
    right = _width(u, given.X, given.y)
    mistakes = [
        (right / 2, "That is the margin, 1/‖w‖. The margin width covers both sides."),
        (high - low, "The gap in u·x is not yet a length, because u is not a unit vector."),
    ]
    expect.number(width, right, mistakes, "w and b are right. The width follows from ‖w‖.")


def question_2b(answer: Any, given: Given) -> None:
    """The width in any direction."""

    def inputs(rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        y, u = rng.permutation([-1, -1, 1, 1, 1]), rng.normal(size=2).round(1) + 0.05
        return u, (rng.normal(size=(5, 2)) + np.outer(y, [2, 1])).round(1), y

    mistakes = [
        (lambda u, X, y: _width(u, X, y) * np.linalg.norm(u), "u need not be a unit vector."),
        (lambda u, X, y: _width(u, X, y) / 2, "That is the margin. The width is twice that."),
        (lambda u, X, y: abs(_width(u, X, y)), "If the classes overlap, the result is negative."),
        (lambda u, X, y: max(0, _width(u, X, y)), "Do not cut the result off at zero."),
    ]
    hint = "Which positive point and which negative point set the margin boundaries?"
    expect.function(answer, _width, inputs, mistakes, hint, seed=given.seed)


def problem_3(draw: Draw) -> dict[str, Any]:
    """A parabola, and a target from which three normals meet it at whole values of x₁."""
    while True:
        r, s = draw.integers(-6, 6, 2)
        t, k, h = -r - s, draw.choice([2, 3, 4, 6]), draw.integer(-5, 5)
        p, q = Fraction(2 * r * s * t, k**2), Fraction(k, 2) - Fraction(r * s + s * t + t * r, k)
        apart = len({r, s, t, 0}) == 4 and q != p**2 / k
        if apart and abs(t) <= 6 and abs(p) <= 15 and small(p, q, denominator=4):
            return {"k": k, "h": h, "target": (p, q + h)}


def _stationary(given: Given) -> np.ndarray:
    """The rows (x₁, x₂, α), from left to right."""
    parabola = np.polynomial.Polynomial([given.h, 0, 1 / given.k])
    p, q = map(float, given.target)
    squared_distance = np.polynomial.Polynomial([-p, 1]) ** 2 + (parabola - q) ** 2
    x1 = np.sort(squared_distance.deriv().roots().real)
    return np.column_stack([x1, parabola(x1), 2 * (parabola(x1) - q)]).round(9)


def question_3a(answer: Any, given: Given) -> None:
    """All three stationary points of the Lagrangian."""
    rows = read.array(answer, (None, 3), "a list of triples (x₁, x₂, α)")
    right = _stationary(given)
    expect.that(len(rows) == 3, "The cubic has three real roots. Give one triple for each.")
    rows = rows[np.argsort(rows[:, 0])]
    hint = "Your values of x₁ are not the roots. Eliminate α and x₂ again to get the cubic."
    expect.array(rows[:, 0], right[:, 0], otherwise=hint)
    expect.array(rows[:, 1], right[:, 1], otherwise="x₁ is right. Is each point on the parabola?")
    mistakes = [
        (-right[:, 2], "The points are right. Use the Lagrangian as given: the signs of α differ."),
        (right[:, 2] / 2, "The points are right. This objective has no ½ in front."),
    ]
    expect.array(rows[:, 2], right[:, 2], mistakes, "The points are right. Get α from ∂F/∂x₂ = 0.")


def question_3b(answer: Any, given: Given) -> None:
    """The nearest point, and the stationary point that is a local maximum of the distance."""
    nearest, peak = read.parts(answer, "closest", "peak")
    points = _stationary(given)[:, :2]
    order = np.argsort(np.linalg.norm(points - np.array(given.target, dtype=float), axis=1))
    why = "That point is stationary, but another is nearer. Compare all three distances."
    hint = "The closest point is one of your three stationary points."
    expect.array(nearest, points[order[0]], [(points[i], why) for i in order[1:]], hint)
    why = "Walk along the parabola from that point, either way: the distance grows."
    hint = "The closest point is right. The peak is one of the other two."
    expect.array(peak, points[order[2]], [(points[i], why) for i in order[:2]], hint)


def problem_4(draw: Draw) -> dict[str, Any]:
    """Three half-planes. The target breaks one that turns out not to matter."""
    while True:
        A, x = [draw.integers(-2, 2, 2) for _ in range(3)], draw.integers(-4, 4, 2)
        alpha, room = draw.integers(1, 3, 2), draw.integer(1, 3)
        areas = [A[i][0] * A[j][1] - A[i][1] * A[j][0] for i, j in [(0, 1), (0, 2), (1, 2)]]
        target = tuple(int(x[k] - dot(alpha, (A[0][k], A[1][k]))) for k in range(2))
        c = [int(dot(A[0], x)), int(dot(A[1], x)), int(dot(A[2], x)) - room]
        if all(areas) and abs(areas[0]) <= 3 and dot(A[2], target) < c[2]:
            order = draw.shuffled(range(3))
            return {"t": target, "A": tuple(A[i] for i in order), "c": tuple(c[i] for i in order)}


def _projection(t: Any, A: Any, c: Any) -> tuple[np.ndarray, np.ndarray]:
    """x and α. A least-distance problem is non-negative least squares in disguise."""
    from scipy.optimize import nnls

    A = np.array(A, dtype=float)
    shortfall = c - A @ t
    weights = nnls(np.vstack([A.T, shortfall]), np.eye(A.shape[1] + 1)[-1])[0]
    alpha = weights / (1 - shortfall @ weights)
    return (t + alpha @ A).round(9), alpha.round(9)


def question_4a(answer: Any, given: Given) -> None:
    """The KKT point."""
    point, multipliers = read.parts(answer, "x", "alpha")
    x, alpha, A = read.vector(point, 2), read.vector(multipliers, 3), np.array(given.A)
    right = _projection(given.t, A, given.c)
    if all(map(rounding.close, (x, alpha), right)):
        return
    if rounding.coarse([*x, *alpha], np.concatenate(right)):
        raise Wrong("That is close, but the answer needs no rounding. Give it exactly.")
    room = A @ x - given.c
    expect.that(room.min() > -0.02, f"Your x breaks constraint {room.argmin() + 1}.")
    expect.that(alpha.min() >= 0, "A negative multiplier breaks dual feasibility, αᵢ ≥ 0.")
    expect.that(
        (alpha * room).max() < 0.02,
        "A constraint that is inactive at x must have α = 0, even if t breaks it.",
    )
    raise Wrong("Your x is feasible, but the gradient of F is not zero there.")


def question_4b(answer: Any, given: Given) -> None:
    """The dual function."""
    import sympy

    alpha, A = sympy.Matrix(sympy.symbols("alpha1:4")), sympy.Matrix(given.A)
    linear = alpha.dot(sympy.Matrix(given.c) - A * sympy.Matrix(given.t))
    square = (A.T * alpha).dot(A.T * alpha)
    mistakes = [
        (linear + square / 2, "x depends on α in the constraint terms too. Substitute it there."),
        (linear - square, "The objective ½‖x − t‖² contributes to the quadratic terms as well."),
        (-linear - square / 2, "Check the sign of the terms that are linear in α."),
        (alpha.dot(given.c) - square / 2, "The target t is missing from your linear terms."),
    ]
    hint = "Solve ∂F/∂x = 0 for x, and put that x into every term of F."
    expect.formula(answer, linear - square / 2, "alpha1 alpha2 alpha3", mistakes, hint)


def question_4c(answer: Any, given: Given) -> None:
    """The projection onto any polygon."""

    def inputs(rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        A = rng.normal(size=(4, 2)).round(2)
        return rng.normal(0, 2, 2).round(2), A, -rng.uniform(0.5, 2, 4).round(2)

    def worst_only(t: np.ndarray, A: np.ndarray, c: np.ndarray) -> np.ndarray:
        worst = [np.argmax((c - A @ t) / np.linalg.norm(A, axis=1))]
        return _projection(t, A[worst], c[worst])[0]

    expect.function(
        answer,
        lambda t, A, c: _projection(t, A, c)[0],
        inputs,
        [(worst_only, "One active constraint is not always enough. Try the corners too.")],
        "Try none, one and two active constraints, and allow for rounding in A @ x >= c.",
        trials=40,
        tolerance=1e-4,
        seed=given.seed,
    )
