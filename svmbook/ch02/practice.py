"""Practice topics of chapter 2: Lagrange multipliers."""

from fractions import Fraction

from svmcore.exercises import Draw, Part, Problem, exact, topic
from svmcore.exercises.tex import X, terms, tex

from ..practice_shared.point_sets import nonzero

_SIGN = "Check the sign: F adds α times the constraint, exactly as it is written."


@topic(2, "The Lagrangian")
def lagrange(draw: Draw) -> Problem | None:
    """A minimum on a line, with its multiplier"""
    p = draw.integer(1, 4)
    q = draw.integer(1, 4)
    alpha = Fraction(draw.integer(1, 6))
    x, c = alpha * exact([q, p]), 2 * p * q * alpha
    if p == q or c > 60:
        return None
    left = terms((p, "x_1"), (q, "x_2"))
    return Problem(
        {"p": p, "q": q, "c": c},
        [
            f"Minimise $-x_1 x_2$ subject to ${left} = {c}$. Use the Lagrangian "
            rf"$F = -x_1 x_2 + \alpha ({left} - {c})$. Find the point and $\alpha$."
        ],
        [
            Part(
                "x₁, x₂",
                x,
                "Set all three partial derivatives of F to zero.",
                [(x[::-1], "The coordinates are swapped. The derivative of x₁x₂ in x₁ is x₂.")],
            ),
            Part("α", alpha, "Put x₁ and x₂, in terms of α, into the line.", [(-alpha, _SIGN)]),
        ],
        [
            rf"$\partial F / \partial x_1 = -x_2 + {p} \alpha = 0$ and "
            rf"$\partial F / \partial x_2 = -x_1 + {q} \alpha = 0$. So ${X} = \alpha ({q}, {p})$.",
            rf"The constraint becomes ${2 * p * q} \alpha = {c}$. So $\alpha = {alpha}$ and "
            f"${X} = {tex(x)}$.",
            "Along the line, the objective is a parabola that opens upwards: this is its minimum.",
        ],
    )


@topic(2, "Inequalities")
def kkt_conditions(draw: Draw) -> Problem | None:
    """Decide whether an inequality is active"""
    k, t, c = draw.integer(1, 4), nonzero(draw, 6), draw.integer(-5, 3)
    if t == c:
        return None
    x, forced, is_active = min(t, c), 2 * k * (t - c), t > c
    inner = terms((1, "x"), (-t, ""))
    g = f"({terms((1, 'x'), (-c, ''))})" if c else "x"
    cost = terms((k, f"({inner})^2"))
    if is_active:
        wrong_x = (t, "That is the minimum without the constraint. It is not feasible.")
        wrong_alpha = [(-forced, _SIGN), (forced // 2, "The derivative of a square has a 2.")]
        end = (
            rf"This violates $x \le {c}$, so the constraint is active: $x = {c}$. Stationarity "
            rf"gives $\alpha = {forced}$, which meets $\alpha \ge 0$."
        )
    else:
        wrong_x = (c, "An inequality need not be active. Try α = 0 first.")
        wrong_alpha = [(forced, "The multiplier of an inequality cannot be negative.")]
        end = rf"This meets $x \le {c}$. So the constraint is inactive, $x = {t}$ and $\alpha = 0$."
    return Problem(
        {"k": k, "t": t, "c": c},
        [
            rf"Minimise ${cost}$ subject to $x \le {c}$. Use the KKT conditions for "
            rf"$F = {cost} + \alpha {g}$. Find $x$ and $\alpha$."
        ],
        [
            Part("x", x, "Try α = 0, and test whether the result is feasible.", [wrong_x]),
            Part("α", max(forced, 0), "Put your x into ∂F/∂x = 0.", wrong_alpha),
        ],
        [
            rf"Stationarity is ${2 * k} ({inner}) + \alpha = 0$, and complementary slackness is "
            rf"$\alpha {g} = 0$. First try $\alpha = 0$, which gives $x = {t}$.",
            end,
        ],
    )
