"""Exercises of chapter 2: Lagrange multipliers."""

from typing import TYPE_CHECKING, Any

import numpy as np

from svmcore.exercises import Wrong, exercise, expect, fields, read, rounding

from . import working

if TYPE_CHECKING:
    from svmcore.drawing import Scene


@exercise(
    "2.1",
    fields=[
        fields.vector("Gradient", "6, 1", ["∂E/∂x₁", "∂E/∂x₂"]),
        fields.vector("Direction", "-1, 6", ["u₁", "u₂"]),
    ],
)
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
    expect.that(u.any(), "(0, 0) is not a direction.")
    expect.that(
        not rounding.close(u[0] * gradient[1], u[1] * gradient[0]),
        "Your direction is parallel to ∇E, where the slope is steepest.",
    )
    expect.that(
        abs(u @ gradient) <= rounding.leeway(u) @ np.abs(gradient),
        "Along a level curve the slope is zero, but with your direction ∇E·u is not.",
    )
    return "Any multiple of your direction runs along the same tangent."


@exercise(
    "2.2",
    fields=[fields.vector("x", "1, 3"), fields.number("α", "6")],
    working=working.ONE_EQUALITY,
)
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
        (-alpha, "Check the sign of α: F = E + αg, and ∇g = (−1, −1)."),
        (alpha / 2, "Differentiating a square brings down a factor 2."),
        (curvature @ x**2 / 2, "That is the value of E, not α."),
    ]
    expect.number(multiplier, alpha, mistakes, "Find α from ∇E + α∇g = 0.")
    return "The variable that costs more takes the smaller share."


@exercise(
    "2.3",
    fields=[fields.number("Cost of 39.5 tonnes", "496"), fields.number("New multiplier", "4")],
)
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
        (alpha, "The best plan is the same, but ∇g has changed. Can α stay?"),
        (alpha * factor, "∇E is as it was, so α∇g must be as it was too."),
    ]
    expect.number(rescaled, alpha / factor, slips, "Use ∇E + α∇g = 0.")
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
        rows[:, :2].any(axis=1).all(), "With a₁ = a₂ = 0 the constraint does not depend on x."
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


@exercise(
    "2.5",
    picture=_your_constraints,
    fields=[
        fields.matrix("Your constraints", "2, 0, 4; 0, -1, 1", ["g₁", "g₂"], ["a₁", "a₂", "b"])
    ],
)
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


@exercise(
    "2.6", fields=[fields.formula("Q(α)", "3α - 3α^2/4", "alpha")], working=working.DUAL_FUNCTION
)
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


@exercise("2.7", fields=[fields.number("min max", "6"), fields.number("max min", "3")])
def both_orders(answer: Any) -> str:
    F = np.array([[1, 8, 4], [6, 2, 3], [7, 5, 9]])
    min_max, max_min = F.max(axis=1).min(), F.min(axis=0).max()
    first, second = read.parts(answer, "min max", "max min")
    mistakes = [
        (max_min, "That is the other order. Here the maximum over α is taken first."),
        (F.max(axis=0).min(), "α chooses the column, so take the maximum along each row."),
    ]
    expect.number(
        first, min_max, mistakes, "Find each row's largest entry, then the least of those."
    )
    slips = [
        (min_max, "That is the other order. Here the minimum over x is taken first."),
        (F.min(axis=1).max(), "x chooses the row, so take the minimum down each column."),
    ]
    expect.number(
        second, max_min, slips, "Find each column's least entry, then the largest of those."
    )
    return "Here there is a gap: the player who chooses second does better."


_FUNCTIONS = {
    "a": r"$\max(x, -x)$",
    "b": r"$\min(x^2, 1)$",
    "c": r"$x^2 + 3 \max(0, 1 - x)$",
    "d": r"$\max(0, 1 - x^2)$",
}


@exercise("2.8", fields=[fields.ticks("Convex functions", "a, c", _FUNCTIONS)])
def which_are_convex(answer: Any) -> str:
    x = np.linspace(-3, 3, 25)
    graphs = {
        "a": np.maximum(x, -x),
        "b": np.minimum(x**2, 1),
        "c": x**2 + 3 * np.maximum(0, 1 - x),
        "d": np.maximum(0, 1 - x**2),
    }
    why = {
        "a": "Look at max(x, −x) again. A convex function may have a corner.",
        "b": "Look at min(x², 1) again. The rule is about a maximum. Try a long chord.",
        "c": "Look at the sum again. Is each of its two terms convex?",
        "d": "Look at max(0, 1 − x²) again. The rule needs every piece to be convex.",
    }
    expect.choices(answer, [k for k, h in graphs.items() if (np.diff(h, 2) >= 0).all()], why)
    return "A square plus a hinge is the form of the soft margin's objective."


@exercise(
    "2.9",
    fields=[
        fields.ticks(
            "Slater's condition holds for",
            "a, b",
            {"a": "$s = 0$", "b": "$s = 3$", "c": "$s = 5$", "d": "$s = 6$"},
        ),
        fields.vector("Multipliers for s = 3", "1/16, 1/16", ["α₁", "α₂"]),
    ],
)
def two_discs(answer: Any) -> str:
    radius, offsets = 5, {"a": 0, "b": 3, "c": 5, "d": 6}
    cases, multipliers = read.parts(answer, "cases", "multipliers")
    why = {
        "a": "Look at s = 0 again. The discs coincide. Is some point strictly inside them?",
        "b": "Look at s = 3 again. Any strictly feasible point will do, not only the minimum.",
        "c": "Look at s = 5 again. A feasible point is not enough: it needs both g < 0.",
        "d": "Look at s = 6 again. Does any point lie in both discs?",
    }
    expect.choices(cases, [name for name, s in offsets.items() if s < radius], why)
    depth = np.sqrt(radius**2 - offsets["b"] ** 2)
    alpha = np.full(2, 1 / (4 * depth))
    mistakes = [
        (-alpha, "No multiplier may be negative. The minimum is the lower crossing."),
        (2 * alpha, "Both constraints act, and each gradient has a factor 2 from its squares."),
    ]
    expect.array(multipliers, alpha, mistakes, "Find the minimum, then use ∇E + α₁∇g₁ + α₂∇g₂ = 0.")
    return "As the discs move apart, the multipliers grow without limit."


@exercise(
    "2.10",
    fields=[
        fields.number("B for λ = 2", "4"),
        fields.number("λ for B = 9", "1"),
        fields.number("λ for B = 49", "0"),
    ],
)
def penalty_and_budget(answer: Any) -> str:
    target = 6
    budget, tight, loose = read.parts(answer, "B", "first λ", "second λ")
    x = target / (1 + 2)
    mistakes = [(x, "That is x. The budget is on R, which is its square.")]
    expect.number(budget, x**2, mistakes, "Minimise E + 2R, and find R at that point.")
    slips = [
        (target / np.sqrt(9), "That is 1 + λ."),
        (target / 9 - 1, "The budget limits x², not x."),
    ]
    expect.number(tight, target / np.sqrt(9) - 1, slips, "Find the best x within the budget first.")
    as_equality = target / np.sqrt(49) - 1
    unused = [(as_equality, "A penalty is never negative. Must the whole budget be used?")]
    expect.number(loose, max(0, as_equality), unused, "Is this constraint active at the best x?")
    return "A larger budget goes with a smaller penalty, until the constraint is inactive."


@exercise(
    "2.11",
    fields=[
        fields.formula("(a) Best xᵢ", "α/2", "alpha n"),
        fields.formula("(b) Q(α)", "α - n*α^2/4", "alpha n"),
        fields.formula("(c) Best α", "2/n", "n"),
    ],
)
def least_sum_of_squares(answer: Any) -> str:
    point, dual, best = read.parts(answer, "x", "Q", "alpha")
    mistakes = [
        ("alpha", "The derivative of a square has a factor 2."),
        ("1/n", "That uses the constraint. Here x may go anywhere, and depends on α."),
    ]
    advice = "Set the derivative of F by one xᵢ to zero."
    expect.formula(point, "alpha/2", "alpha n", mistakes, advice, positive="alpha n")
    slips = [
        ("alpha - alpha**2/4", "Each of the n variables adds a term."),
        ("n*alpha**2/4", "That is E alone. Q is the whole of F at its lowest point."),
        ("-n*alpha**2/4", "You lost the constant term of g."),
    ]
    advice = "Put the best xᵢ into all of F."
    expect.formula(dual, "alpha - n*alpha**2/4", "alpha n", slips, advice, positive="alpha n")
    value = [("1/n", "That is the largest value of Q. Give the α at which Q has it.")]
    expect.formula(best, "2/n", "n", value, "Set the slope of Q to zero.", positive="n")
    return "Now mark your written proof by the scheme in the solution."
