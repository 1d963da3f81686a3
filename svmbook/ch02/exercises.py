"""Exercises of chapter 2: Lagrange multipliers."""

from typing import TYPE_CHECKING, Any

import numpy as np

from svmcore.exercises import Wrong, exercise, expect, read, rounding

if TYPE_CHECKING:
    from svmcore.drawing import Scene


@exercise("2.1")
def gradient_and_tangent(answer: Any) -> str:
    x1, x2 = 1, 3
    gradient = np.array([2 * x1 * x2, x1**2])
    given, direction = read.parts(answer, "gradient", "direction")
    mistakes = [
        (gradient[::-1], "The derivative with respect to x₁ comes first."),
        (-gradient, "That points downhill. The gradient points uphill."),
        ((2 * x1, 1), "When you differentiate by one variable, the other stays, as a constant."),
    ]
    expect.array(given, gradient, mistakes, "Differentiate by each variable, then put in (1, 3).")
    u = read.vector(direction, 2)
    expect.that(u.any(), "The gradient is right, but (0, 0) is not a direction.")
    expect.that(
        not rounding.close(u[0] * gradient[1], u[1] * gradient[0]),
        "The gradient is right, but your direction is parallel to it, where the slope is steepest.",
    )
    expect.that(
        abs(u @ gradient) <= rounding.leeway(u) @ np.abs(gradient),
        "The gradient is right. Along a level curve the slope is zero, but your ∇E·u is not.",
    )
    return "Any multiple of your direction runs along the same tangent."


@exercise("2.2")
def one_equality(answer: Any) -> str:
    curvature, total = np.array([6, 2]), 4
    alpha = total / (1 / curvature).sum()
    point, multiplier = read.parts(answer, "[x1, x2]", "alpha")
    x = read.vector(point, 2)
    if rounding.close(x.sum(), total):
        advice = "Your point is on the line, but ∇E is not parallel to ∇g there."
    else:
        advice = "Your point is not on the line: g is not 0 there."
    expect.array(x, alpha / curvature, (), advice)
    mistakes = [
        (-alpha, "The point is right. Check the sign of α: F = E + αg, and ∇g = (−1, −1)."),
        (alpha / 2, "The point is right. Differentiating a square brings down a factor 2."),
        (curvature @ x**2 / 2, "The point is right, but that is the value of E, not α."),
    ]
    expect.number(multiplier, alpha, mistakes, "The point is right. Find α from ∇E + α∇g = 0.")
    return "The variable that costs more takes the smaller share."


@exercise("2.3")
def sensitivity(answer: Any) -> str:
    cost, alpha, change, factor = 500, 8, 39.5 - 40, 2
    estimate, rescaled = read.parts(answer, "cost", "alpha")
    mistakes = [
        (cost - alpha * change, "A smaller order is easier to fill. Which way does the cost move?"),
        (cost - alpha, "α is the cost of one whole tonne. By how much did the order change?"),
        (alpha * change, "That is the change in the cost. Give the new cost."),
        (cost * 39.5 / 40, "That uses the average cost of a tonne. α is the cost of the last one."),
    ]
    expect.number(estimate, cost + alpha * change, mistakes, "α is the slope of the least cost.")
    slips = [
        (alpha, "The cost is right. The best plan is the same, but ∇g has changed. Can α stay?"),
        (alpha * factor, "The cost is right. ∇E is as it was, so α∇g must be as it was too."),
    ]
    expect.number(rescaled, alpha / factor, slips, "The cost is right. Use ∇E + α∇g = 0.")
    return "A multiplier means nothing until you say how its constraint is written."


def _conditions(grad_E: Any, g: Any, grad_g: Any, alpha: Any) -> list[bool]:
    return [
        not (grad_E + alpha @ grad_g).any(),
        (g <= 0).all(),
        (alpha >= 0).all(),
        not (alpha * g).any(),
    ]


def _candidate(rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """A KKT point in whole numbers, spoilt half the time in just one of the four conditions."""
    count, dimension = rng.integers(2, 5), rng.integers(2, 4)
    grad_g = rng.integers(-3, 4, (count, dimension))
    size = rng.integers(-3, 4, count)
    g, alpha = np.minimum(size, 0), np.maximum(size, 0)
    fault, i = rng.integers(8), rng.integers(count)
    if fault in (1, 2, 3):
        g[i], alpha[i] = {1: (1, 0), 2: (0, -1), 3: (-1, 2)}[int(fault)]
    grad_E = -alpha @ grad_g
    if fault == 0:  # sometimes by errors that cancel, which a sum of the entries would miss
        errors = rng.choice([-1, 1]) * np.array([1, rng.choice([-1, 0])])
        grad_E[rng.permutation(dimension)[:2]] += errors
    return grad_E, g, grad_g, alpha


@exercise("2.4")
def kkt_test(answer: Any) -> str:
    def without(skipped: int) -> Any:
        return lambda *point: all(np.delete(_conditions(*point), skipped))

    def right(*point: Any) -> bool:
        return all(_conditions(*point))

    mistakes = [
        (without(0), "You accept a point that is not stationary: ∇E + Σαᵢ∇gᵢ is not 0."),
        (
            lambda *point: without(0)(*point) and (point[0] + point[3] @ point[2]).sum() == 0,
            "Stationarity needs every entry to be zero. A sum can be zero when they are not.",
        ),
        (without(1), "You accept a point that is not feasible."),
        (without(2), "You accept a negative multiplier. Dual feasibility needs αᵢ ≥ 0."),
        (without(3), "You accept an inactive constraint with α > 0. A condition is missing."),
        (
            lambda grad_E, *rest: right(-grad_E, *rest),
            "Check the sign in stationarity: the terms αᵢ∇gᵢ are added to ∇E.",
        ),
        (
            lambda *point: right(*point) and (point[3] > 0).all(),
            "You refuse a multiplier of 0, but that is what an inactive constraint has.",
        ),
    ]
    advice = "Test all four conditions, each for every constraint."
    expect.function(answer, right, _candidate, mistakes, advice, trials=80)
    return "Checking an answer is far easier than finding one."


_CORNER, _MULTIPLIERS = np.array([-2.0, 1]), np.array([1, 2])


def _read_constraints(answer: Any) -> tuple[np.ndarray, np.ndarray]:
    rows = read.array(answer, (2, 3), "two constraints, each as [a1, a2, b]")
    expect.that(
        rows[:, :2].any(axis=1).all(), "With a1 = a2 = 0 the constraint does not depend on x."
    )
    return rows[:, :2], rows[:, 2]


def _your_constraints(answer: Any) -> "Scene":
    from svmcore.drawing import Line, Mark, Panel, Points, Region, Scene, marks

    from .bowl import level_map

    panel = Panel((-5, 3), (-2, 4), size=(480, 300))
    panel.add(
        *marks.walls(panel, *_read_constraints(answer)), *level_map(_CORNER), marks.star(_CORNER)
    )
    legend: dict[str, Mark] = {
        "feasible": Region([], "second"),
        "(−2, 1)": Points([], "ink", "star"),
        "its level curve": Line([], "accent"),
    }
    return Scene([panel], "Your two constraints, and the level curves of E.", legend=legend)


@exercise("2.5", picture=_your_constraints)
def build_a_corner(answer: Any) -> str:
    normals, offsets = _read_constraints(answer)
    gradient, room = np.array([1, 2]) * _CORNER, rounding.leeway(normals)
    for i, g in enumerate(normals @ _CORNER + offsets):
        expect.that(
            abs(g) <= room[i] @ np.abs(_CORNER) + rounding.leeway(offsets)[i],
            f"Constraint {i + 1} is not active at (−2, 1), where g = {g:.3g}. It needs g = 0.",
        )
    expect.that(np.linalg.matrix_rank(normals) == 2, "Your two lines are parallel. Make a corner.")

    def is_stationary(alpha: np.ndarray) -> bool:
        return bool((np.abs(gradient + alpha @ normals) <= np.abs(alpha) @ room).all())

    if not is_stationary(_MULTIPLIERS):
        alpha = np.linalg.solve(normals.T, -gradient)
        expect.that(
            (alpha >= -1e-9).all(),
            "One of your multipliers would be negative. The feasible side is where g ≤ 0.",
        )
        expect.that(
            (alpha > 1e-9).all(),
            f"Only constraint {alpha.argmax() + 1} has α > 0. Turn its line, so that both have.",
        )
        raise Wrong(
            "The minimum is in the right place, but with other multipliers. "
            "Rescaling a constraint changes its α and leaves its line where it is.",
        )
    return "The problem is convex, so the four conditions prove that this is the minimum."


@exercise("2.6")
def dual_function(answer: Any) -> str:
    import sympy as sp

    x1, x2, alpha = sp.symbols("x1 x2 alpha", real=True)
    E, g = x1**2 / 2 + x2**2, 3 - x1 - x2
    lowest = sp.solve([(E + alpha * g).diff(x) for x in (x1, x2)], [x1, x2])
    Q = (E + alpha * g).subs(lowest)

    def at(first: sp.Expr, second: sp.Expr) -> sp.Expr:
        return (E + alpha * g).subs({x1: first, x2: second})

    mistakes = [
        (E.subs(lowest), "That is E at the lowest point of F. Q is the whole of F there."),
        ((E - alpha * g).subs(lowest), "F is E + αg. You subtracted αg."),
        (Q.subs(alpha, -alpha), "Check the sign of g: it is 3 − x₁ − x₂."),
        (Q - 3 * alpha, "You lost the constant term of g."),
        ((alpha * g).subs(lowest), "That is αg alone. Add E at the same point."),
        ((E + g).subs(lowest), "In F, the whole of g is multiplied by α."),
        (Q - 3 * alpha + 3, "α multiplies the constant term of g too."),
        (at(alpha, alpha), "Check x₂. The derivative of x₂² is 2x₂."),
        (at(alpha, 2 * alpha), "Check x₂. To solve 2x₂ = α, divide by 2."),
        (at(alpha / 2, alpha / 2), "Check x₁. The derivative of ½x₁² is x₁."),
        (at(-alpha, -alpha / 2), "Check the signs of x₁ and x₂: αg adds −α to each derivative."),
        (6 * alpha - Q, "Check the sign of the term in α². A dual function is always concave."),
        (Q.diff(alpha), "That is g at the lowest point of F, which is the slope of Q. Give Q."),
        ("2", "That is the α at which Q is largest. Give Q for every α."),
        ("3", "That is the largest value of Q. Give Q for every α."),
    ]
    advice = "Set both derivatives of F to zero, and put that x₁ and x₂ back into F."
    expect.formula(answer, Q, "alpha", mistakes, advice)
    return "Two variables and a constraint have become one parabola in α."
