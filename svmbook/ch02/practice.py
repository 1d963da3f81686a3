"""Practice topics of chapter 2: Lagrange multipliers."""

from collections.abc import Callable
from fractions import Fraction

from svmcore.exercises import Derivation, Draw, Part, Problem, Step, exact, topic
from svmcore.exercises.tex import X, terms, tex

from ..practice_shared.parabolas import root_of, top_of
from ..practice_shared.point_sets import nonzero

_ALPHA = r"\alpha"
_SIGN = "Check the sign: F adds α times the constraint, exactly as it is written."


@topic(2, "The Lagrangian")
def lagrange(draw: Draw, varied: bool) -> Problem | None:
    """A minimum on a line, with its multiplier"""
    p, q = draw.integers(1, 7 if varied else 4, 2)
    alpha = Fraction(draw.integer(1, 9 if varied else 6))
    x, c = alpha * exact([q, p]), 2 * p * q * alpha
    if p == q or c > (200 if varied else 60):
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
            rf"$\partial F / \partial x_1 = {terms((-1, 'x_2'), (p, _ALPHA))} = 0$ and "
            rf"$\partial F / \partial x_2 = {terms((-1, 'x_1'), (q, _ALPHA))} = 0$. "
            rf"So ${X} = \alpha ({q}, {p})$.",
            rf"The constraint becomes ${2 * p * q} \alpha = {c}$. So $\alpha = {alpha}$ and "
            f"${X} = {tex(x)}$.",
            "Along the line, the objective is a parabola that opens upwards: this is its minimum.",
        ],
        steps=[
            Step(
                "x2",
                "x₂, in terms of α",
                r"Set $\partial F / \partial x_1$ to zero, and solve for $x_2$.",
                f"{p}*alpha",
                "The derivative of −x₁x₂ in x₁ is −x₂.",
                [(f"-{p}*alpha", _SIGN), (f"{q}*alpha", "Take the coefficient of x₁ in the line.")],
                symbols="alpha",
            ),
            Step(
                "x1",
                "x₁, in terms of α",
                r"Do the same with $\partial F / \partial x_2$.",
                f"{q}*alpha",
                "The derivative of −x₁x₂ in x₂ is −x₁.",
                [(f"-{q}*alpha", _SIGN)],
                symbols="alpha",
            ),
            Step(
                "alpha",
                "α",
                "Put both into the constraint.",
                lambda x1, x2: root_of(lambda a: p * x1(a) + q * x2(a) - c),
            ),
            Step(
                "x",
                "x₁, x₂",
                r"Put $\alpha$ into your first two steps.",
                lambda x1, x2, alpha: exact([x1(alpha), x2(alpha)]),
            ),
        ],
        working=Derivation(
            [
                f"dF/dx1 = -x2 + {p}α = 0",
                f"dF/dx2 = -x1 + {q}α = 0",
                f"{2 * p * q}α = {c}",
                f"α = {alpha}",
                f"x1 = {x[0]}, x2 = {x[1]}",
            ],
            {"x1": x[0], "x2": x[1], "alpha": alpha},
            {"F": f"-x1*x2 + alpha*({p}*x1 + {q}*x2 - {c})"},
            [
                (f"dF/dx1 = -x2 - {p}α", _SIGN),
                (f"dF/dx2 = -x1 - {q}α", _SIGN),
                (f"dF/dx1 = -x1 + {p}α", "The derivative of x₁x₂ in x₁ is x₂."),
                (f"α = {-alpha}", _SIGN),
            ],
            advice="Write a derivative as dF/dx1.",
        ),
    )


@topic(2, "Inequalities")
def kkt_conditions(draw: Draw, varied: bool) -> Problem | None:
    """Decide whether an inequality is active"""
    k, t, c = draw.integer(1, 4), nonzero(draw, 6), draw.integer(-5, 3)
    if varied:  # mostly active, since α = 0 could be guessed
        k, t = draw.integer(1, 6), nonzero(draw, 9)
        c = t - draw.integer(-2, 7)
    if t == c:
        return None
    x, is_active = min(t, c), t > c
    forced = 2 * k * (t - c)  # the α that stationarity gives at x = c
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
        steps=[
            Step(
                "free",
                "x, if α = 0",
                r"First try $\alpha = 0$. Where is $\partial F / \partial x$ zero?",
                t,
                "With α = 0, only the square is left. Where is it smallest?",
            ),
            Step(
                "kind",
                "The constraint is",
                "Test that point against the constraint.",
                lambda free: "active" if free > c else "inactive",
                "The constraint is active if the point with α = 0 is not feasible.",
                options=["active", "inactive"],
            ),
            Step(
                "x",
                "x",
                "So where is the minimum?",
                lambda free, kind: c if kind == "active" else free,
            ),
            Step(
                "alpha",
                "α",
                r"Put your $x$ into $\partial F / \partial x = 0$.",
                lambda x: 2 * k * (t - x),
            ),
        ],
        working=Derivation(
            [
                f"dF/dx = {2 * k}(x - ({t})) + α = 0",
                f"α(x - ({c})) = 0",
                f"x = {x}, α = {max(forced, 0)}",
            ],
            {"x": x, "alpha": max(forced, 0)},
            {"F": f"{k}*(x - ({t}))^2 + alpha*(x - ({c}))"},
            [
                (f"dF/dx = {2 * k}(x - ({t})) - α", _SIGN),
                (f"dF/dx = {k}(x - ({t})) + α", "The derivative of a square has a 2."),
            ],
            advice="Write a derivative as dF/dx. You may try a case, and then reject it.",
            candidates=[{"x": t, "alpha": 0} if is_active else {"x": c, "alpha": forced}],
        ),
    )


@topic(2, "Strong duality")
def dual_of_a_bowl(draw: Draw) -> Problem:
    """Derivation: a dual function, and the minimum that it proves"""
    p, q = draw.integers(1, 4, 2)
    u = nonzero(draw, 3)
    v = nonzero(draw, 3)
    c = draw.integer(1, 8)
    x1, x2 = Fraction(u, 2 * p), Fraction(v, 2 * q)  # each times α
    k = p * x1**2 + q * x2**2
    alpha = c / (2 * k)
    least = c * alpha / 2
    E, g = terms((p, "x_1^2"), (q, "x_2^2")), terms((c, ""), (-u, "x_1"), (-v, "x_2"))
    square = "The derivative of a square has a 2."
    objective = "That is E alone. Q is the whole Lagrangian, with αg."

    def dual(x1: Callable[[int], Fraction], x2: Callable[[int], Fraction]) -> str:
        """F at the student's own point. Each coordinate is a straight line in α."""
        s, t = (f"({x(0)} + ({x(1) - x(0)})*alpha)" for x in (x1, x2))
        return f"{p}*{s}**2 + {q}*{t}**2 + alpha*({c} - ({u})*{s} - ({v})*{t})"

    return Problem(
        {"p": p, "q": q, "u": u, "v": v, "c": c},
        [
            rf"Minimise $E = {E}$ subject to $g = {g} \le 0$. Use $F = E + \alpha g$.",
            rf"Find the dual function $Q(\alpha) = \min_{{{X}}} F$, the $\alpha \ge 0$ that "
            "maximises it, and from that the least value of $E$.",
        ],
        [
            Part(
                "Q(α)",
                f"{c}*alpha - {k}*alpha**2",
                "Find the x that minimises F for a fixed α, and put it into F.",
                [
                    (f"{k}*alpha**2", objective),
                    (f"{c}*alpha - {2 * k}*alpha**2", "That is αg alone. Add E."),
                ],
                symbols="alpha",
            ),
            Part("α", alpha, "Set the derivative of Q to zero.", [(2 * alpha, square)]),
            Part(
                "least E",
                least,
                "The problem is convex, so the least E is the highest Q.",
                [(2 * least, "That is only the linear term of Q.")],
            ),
        ],
        [
            rf"$\partial F / \partial x_1 = {terms((2 * p, 'x_1'), (-u, _ALPHA))}$ and "
            rf"$\partial F / \partial x_2 = {terms((2 * q, 'x_2'), (-v, _ALPHA))}$. Both are "
            f"zero at $x_1 = {terms((x1, _ALPHA))}$ and $x_2 = {terms((x2, _ALPHA))}$.",
            f"There $E = {terms((k, _ALPHA + '^2'))}$ and "
            f"$g = {terms((c, ''), (-2 * k, _ALPHA))}$."
            rf" So $Q(\alpha) = E + \alpha g = {terms((c, _ALPHA), (-k, _ALPHA + '^2'))}$.",
            rf"$Q'(\alpha) = {terms((c, ''), (-2 * k, _ALPHA))}$ is zero at "
            rf"$\alpha = {tex(alpha)}$, where $Q = {tex(least)}$.",
            "$E$ is convex and $g$ is linear, so strong duality holds: the least $E$ is "
            rf"${tex(least)}$. It is reached at ${X} = {tex(alpha * exact([x1, x2]))}$.",
        ],
        steps=[
            *(
                Step(
                    f"x{i}",
                    f"{name}, in terms of α",
                    rf"Hold $\alpha$ fixed, and set $\partial F / \partial x_{i}$ to zero.",
                    f"{share}*alpha",
                    "Differentiate both E and αg.",
                    [(f"{2 * share}*alpha", square), (f"{-share}*alpha", _SIGN)],
                    symbols="alpha",
                )
                for i, name, share in [(1, "x₁", x1), (2, "x₂", x2)]
            ),
            Step(
                "Q",
                "Q(α)",
                "Put both into $F$.",
                dual,
            ),
            Step("alpha", "α", "Where is $Q$ highest?", top_of),
            Step("E", "least E", "Use strong duality.", lambda Q, alpha: Q(alpha)),
        ],
        working=Derivation(
            [
                f"dF/dx1 = {2 * p}x1 - ({u})α = 0",
                f"x2 = ({x2})α",
                f"Q(α) = {c}α - ({k})α^2",
                f"Q'(α) = {c} - ({2 * k})α = 0",
                f"α = {alpha}",
                f"E = Q({alpha}) = {least}",
            ],
            {"x1": x1 * alpha, "x2": x2 * alpha, "alpha": alpha},
            {
                "E": f"{p}*x1^2 + {q}*x2^2",
                "g": f"{c} - ({u})*x1 - ({v})*x2",
                "F": f"{p}*x1^2 + {q}*x2^2 + alpha*({c} - ({u})*x1 - ({v})*x2)",
                "Q(alpha)": f"{c}*alpha - ({k})*alpha^2",
            },
            [(f"Q(α) = ({k})α^2", objective), (f"α = {2 * alpha}", square)],
            advice="Write derivatives as dF/dx1 and Q'(α).",
            goal="Q alpha",
            substitutions={"x1": f"({x1})*alpha", "x2": f"({x2})*alpha"},
        ),
    )
