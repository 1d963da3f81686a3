"""Practice topics of chapter 5: the dual problem."""

import numpy as np

from svmcore.exercises import Draw, Part, Problem, exact, topic
from svmcore.exercises.tex import NORM, W, X, products, signs, table, terms, tex

from ..practice_shared.point_sets import separable


@topic(5, "Most multipliers are zero")
def weights_from_multipliers(draw: Draw) -> Problem | None:
    """Recover w and b from the dual's solution"""
    model = separable(draw, 2)
    on = model.margins == 1
    w = model.w
    b = model.b
    y = model.y
    points = exact(model.X)
    if on.sum() != 3 or not model.is_clear():
        return None
    (p, q), (r,) = (np.flatnonzero(on & (y == sign * y[on].sum())) for sign in (1, -1))
    side = points[q] - points[p]
    share, alpha = (points[r] - points[p]) @ side / (side @ side), exact([0] * 4)
    alpha[[p, q, r]] = exact([1 - share, share, 1]) * (w @ w / 2)
    if max(a.denominator for a in alpha) > 20:
        return None
    hidden, (idle,) = draw.choice([p, q]), np.flatnonzero(~on)
    name, label = rf"\alpha_{hidden + 1}", int(y[r])
    known = ["?" if i == hidden else a for i, a in enumerate(alpha)]
    weighted = terms(*((a, tex(x)) for a, x in zip(alpha * y, points, strict=True)))
    return Problem(
        {"X": points, "y": y, "hidden": hidden},
        [
            "The dual of a linear hard-margin SVM has this solution. One multiplier is missing.",
            table({f"{X}_i": points, "y_i": signs(y), r"\alpha_i": known}),
            f"Find ${name}$, ${W}$ and $b$.",
        ],
        [
            Part(
                "α",
                alpha[hidden],
                "Use the equality constraint Σαᵢyᵢ = 0.",
                [(1 - alpha.sum() + alpha[hidden], "The constraint is Σαᵢyᵢ = 0, not Σαᵢ = 1.")],
            ),
            Part(
                "w₁, w₂",
                w,
                "w = Σαᵢyᵢxᵢ.",
                [(alpha @ points, "That is Σαᵢxᵢ. Each term needs its label yᵢ too.")],
            ),
            Part(
                "b",
                b,
                "At a support vector, w·x + b = y.",
                [
                    (
                        y[idle] - w @ points[idle],
                        "You used a point with α = 0. There y·f may be > 1.",
                    )
                ],
            ),
        ],
        [
            r"The constraint $\sum_i \alpha_i y_i = 0$ gives both classes the same total. "
            f"So ${name} = {tex(alpha[r])} - {tex(alpha[r] - alpha[hidden])} "
            f"= {tex(alpha[hidden])}$.",
            rf"${W} = \sum_i \alpha_i y_i {X}_i = {weighted} = {tex(w)}$.",
            f"Point {r + 1} is a support vector, so $f = {label:+}$ there. Then "
            f"$b = {label} - [{products(w, points[r])}] = {tex(b)}$.",
        ],
    )


@topic(5, "The Lagrangian")
def derive_the_dual(draw: Draw) -> Problem | None:
    """Derivation: the dual for two points"""
    n, p = (exact(draw.integers(-2, 3, 2)) for _ in range(2))
    d, cross = p - n, n @ p
    if not 2 < d @ d <= 20 or not cross:
        return None
    size = d @ d
    return Problem(
        {"X": [n, p], "y": [-1, 1]},
        [
            f"A linear hard-margin SVM has two points: ${X}_1 = {tex(n)}$ with $y_1 = -1$, and "
            f"${X}_2 = {tex(p)}$ with $y_2 = +1$.",
            rf"Write down the Lagrangian. Show that stationarity forces $\alpha_1 = \alpha_2$, and "
            rf"call this value $\alpha$. Eliminate ${W}$ and $b$ to get the dual function "
            r"$Q(\alpha)$. Then find the best $\alpha$.",
        ],
        [
            Part(
                "Q(alpha)",
                f"2*alpha - {size / 2}*alpha**2",
                "Stationarity gives w = α(x₂ − x₁). Put that into the Lagrangian.",
                [
                    (f"alpha - {size / 2}*alpha**2", "Σαᵢ has a term for each of the two points."),
                    (f"2*alpha - {size}*alpha**2", "The quadratic term has a factor ½."),
                    (
                        f"2*alpha - {size / 2 + 2 * cross}*alpha**2",
                        "The terms with x₁·x₂ carry the factor y₁y₂ = −1.",
                    ),
                ],
                symbols="alpha",
            ),
            Part(
                "α",
                2 / size,
                "Set the derivative of Q to zero.",
                [(1 / size, "A factor 2 is lost. Q has the linear term 2α, and a ½ in the other.")],
            ),
        ],
        [
            rf"$J = \tfrac12 {NORM}^2 - \alpha_1 [-({W} \cdot {X}_1 + b) - 1] "
            rf"- \alpha_2 [({W} \cdot {X}_2 + b) - 1]$.",
            r"$\partial J / \partial b = \alpha_1 - \alpha_2 = 0$, so both equal $\alpha$, and $b$ "
            rf"cancels: $J = \tfrac12 {NORM}^2 - \alpha \, {W} \cdot ({X}_2 - {X}_1) + 2 \alpha$.",
            rf"The gradient in ${W}$ is zero at ${W} = \alpha ({X}_2 - {X}_1) = \alpha {tex(d)}$. "
            rf"There $J = 2 \alpha - \tfrac12 {NORM}^2$, so "
            "$Q(\\alpha) = " + terms((2, r"\alpha"), (-size / 2, r"\alpha^2")) + "$.",
            rf"$Q'(\alpha) = 2 - {size} \alpha$ is zero at $\alpha = {tex(2 / size)}$, which "
            r"meets $\alpha \ge 0$.",
        ],
    )
