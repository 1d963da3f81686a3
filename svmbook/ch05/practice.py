"""Practice topics of chapter 5: the dual problem."""

import numpy as np

from svmcore.drawing.formats import subscript
from svmcore.exercises import Derivation, Draw, Part, Problem, Step, exact, topic
from svmcore.exercises.tex import NORM, W, X, added, products, signs, table, terms, tex, typed

from ..practice_shared.hard_margin import edge_and_corner
from ..practice_shared.parabolas import top_of
from ..practice_shared.point_sets import GRID, separable, some

_SUM_OF_ONE = "The constraint is Σαᵢyᵢ = 0, not Σαᵢ = 1."
_NO_LABELS = "That is Σαᵢxᵢ. Each term needs its label yᵢ too."
_NO_SUPPORT = "You used a point with α = 0. There y·f may be > 1."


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
    edge, corner = edge_and_corner(model)
    p, q = np.flatnonzero(edge)
    (r,) = np.flatnonzero(corner)
    side = points[q] - points[p]
    share, alpha = (points[r] - points[p]) @ side / (side @ side), exact([0] * 4)
    alpha[[p, q, r]] = exact([1 - share, share, 1]) * (w @ w / 2)
    if max(a.denominator for a in alpha) > 20:
        return None
    hidden, (idle,) = draw.choice([p, q]), np.flatnonzero(~on)
    name, label = rf"\alpha_{hidden + 1}", int(y[r])
    missing = f"α{subscript(int(hidden) + 1)}"
    known = ["?" if i == hidden else a for i, a in enumerate(alpha)]
    weighted = terms(*((a, tex(x)) for a, x in zip(alpha * y, points, strict=True)))
    is_hidden = np.arange(4) == hidden
    return Problem(
        {"X": points, "y": y, "hidden": hidden},
        [
            "The dual of a linear hard-margin SVM has this solution. One multiplier is missing.",
            table({f"{X}_i": points, "y_i": signs(y), r"\alpha_i": known}),
            f"Find ${name}$, ${W}$ and $b$.",
        ],
        [
            Part(
                missing,
                alpha[hidden],
                "Use the equality constraint Σαᵢyᵢ = 0.",
                [(1 - alpha.sum() + alpha[hidden], _SUM_OF_ONE)],
            ),
            Part(
                "w₁, w₂",
                w,
                "w = Σαᵢyᵢxᵢ.",
                [(alpha @ points, _NO_LABELS)],
            ),
            Part(
                "b",
                b,
                "At a support vector, w·x + b = y.",
                [(y[idle] - w @ points[idle], _NO_SUPPORT)],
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
        steps=[
            Step(
                "a", missing, f"Find ${name}$ from the dual's equality constraint.", alpha[hidden]
            ),
            Step(
                "w",
                "w₁, w₂",
                f"Build ${W}$ from the points.",
                lambda a: (np.where(is_hidden, a, alpha) * y) @ points,
            ),
            Step(
                "b",
                "b",
                f"Point {r + 1} is a support vector. Use it.",
                lambda w: label - w @ points[r],
            ),
        ],
        working=Derivation(
            [
                f"α{p + 1} + α{q + 1} = α{r + 1}",
                f"α{hidden + 1} = {alpha[hidden]}",
                f"w1 = {w[0]}, w2 = {w[1]}",
                f"w·{typed(points[r])} + b = {label}",
                f"b = {b}",
            ],
            {f"alpha{i + 1}": a for i, a in enumerate(alpha)} | {"w1": w[0], "w2": w[1], "b": b},
            mistakes=[
                ("α1 + α2 + α3 + α4 = 1", _SUM_OF_ONE),
                (f"w = {typed(alpha @ points)}", _NO_LABELS),
                (f"w·{typed(points[idle])} + b = {y[idle]}", _NO_SUPPORT),
            ],
            advice="The vector is w, as in w = (1, 2) and w*(3, 1) + b = 1.",
            goal=f"alpha{hidden + 1} w1 w2 b",
        ),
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
                "Q(α)",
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
        steps=[
            Step(
                "d",
                "d",
                rf"Stationarity in $b$ gives $\alpha_1 = \alpha_2 = \alpha$. Stationarity in ${W}$ "
                rf"then gives ${W} = \alpha \, \mathbf d$. Find $\mathbf d$.",
                d,
                "w = Σαᵢyᵢxᵢ.",
                [(p + n, "Each term needs its label yᵢ too.")],
            ),
            Step(
                "Q",
                "Q(α)",
                rf"Put that ${W}$ into the Lagrangian, which becomes "
                rf"$\sum_i \alpha_i - \tfrac12 {NORM}^2$.",
                lambda d: f"2*alpha - {d @ d / 2}*alpha**2",
            ),
            Step("alpha", "α", "Where is $Q$ highest?", top_of),
        ],
        working=Derivation(
            [
                "dJ/db = α1 - α2 = 0",
                f"w1 = ({d[0]})α, w2 = ({d[1]})α",
                f"Q(α) = 2α - ({size / 2})α^2",
                f"Q'(α) = 2 - {size}α = 0",
                f"α = {2 / size}",
            ],
            dict.fromkeys(["alpha", "alpha1", "alpha2"], 2 / size)
            | {"w1": 2 * d[0] / size, "w2": 2 * d[1] / size, "b": 1 - 2 * d @ p / size},
            {
                "J": f"(w1^2 + w2^2)/2 + alpha1*(({n[0]})*w1 + ({n[1]})*w2 + b + 1) "
                f"- alpha2*(({p[0]})*w1 + ({p[1]})*w2 + b - 1)",
                "Q(alpha)": f"2*alpha - ({size / 2})*alpha^2",
            },
            [
                (f"Q(α) = α - ({size / 2})α^2", "Σαᵢ has a term for each of the two points."),
                (f"Q(α) = 2α - {size}α^2", "The quadratic term has a factor ½."),
                ("dJ/db = -α1 - α2", "Each term needs its label yᵢ too."),
            ],
            advice="J is the Lagrangian. Write derivatives as dJ/db and Q'(α).",
            goal="Q alpha",
            substitutions={"alpha1": "alpha", "alpha2": "alpha"},
        ),
    )


@topic(5, "Why maximise? Lower and upper bounds")
def duality_gap(draw: Draw) -> Problem | None:
    """Trap the optimum between a primal and a dual value"""
    normal, b = draw.integers(-3, 3, 2), draw.integer(-3, 3)
    grid = GRID[(GRID < 6).all(axis=1)] - 2
    f = grid @ normal + b
    negative, positive = grid[(f <= -1) & (f >= -2)], grid[(f >= 1) & (f <= 3)]
    if not len(negative) or len(positive) < 2:
        return None
    points, y = exact([*some(draw, negative, 1), *some(draw, positive, 2)]), np.array([-1, 1, 1])
    w = exact(normal)
    first, second = draw.integers(1, 3, 2)
    alpha = exact([first + second, first, second]) / draw.choice([4, 5, 10])
    v = (alpha * y) @ points
    upper, lower = w @ w / 2, alpha.sum() - v @ v / 2
    if not 0 < lower < upper:
        return None
    weighted = terms(*((a, tex(x)) for a, x in zip(alpha * y, points, strict=True)))
    unsigned = "That uses Σαᵢxᵢ. Each term needs its label yᵢ too."
    half = "The quadratic term has a factor ½."
    return Problem(
        {"X": points, "y": y, "alpha": alpha, "w": w, "b": b},
        [
            f"For the hard-margin SVM on these points, ${W} = {tex(w)}$ and $b = {b}$ are feasible "
            "in the primal. The multipliers are feasible in the dual.",
            table({f"{X}_i": points, "y_i": signs(y), r"\alpha_i": alpha}),
            "What lower bound and what upper bound do they prove for the optimal "
            rf"$\tfrac12 {NORM}^2$?",
        ],
        [
            Part(
                "lower bound",
                lower,
                "By weak duality, Q(α) is a lower bound.",
                [
                    (upper, "A feasible (w, b) gives an upper bound: the minimum is no higher."),
                    (lower - v @ v / 2, half),
                ],
            ),
            Part(
                "upper bound",
                upper,
                "The minimum is no higher than the objective at any feasible (w, b).",
                [(2 * upper, "That is ‖w‖². The objective has a factor ½.")],
            ),
        ],
        [
            rf"$\mathbf v = \sum_i \alpha_i y_i {X}_i = {weighted} = {tex(v)}$.",
            r"The dual function is $Q = \sum_i \alpha_i - \tfrac12 \lVert \mathbf v \rVert^2 "
            f"= {added([alpha.sum(), -v @ v / 2])} = {tex(lower)}$. By weak duality, no feasible "
            "hyperplane has a lower objective.",
            rf"The given hyperplane has $\tfrac12 {NORM}^2 = {tex(upper)}$, and the minimum is no "
            f"higher. The duality gap is ${tex(upper - lower)}$, so at least one of the two is "
            "not optimal.",
        ],
        steps=[
            Step(
                "v",
                "v",
                rf"Find $\mathbf v = \sum_i \alpha_i y_i {X}_i$. It need not be the given ${W}$.",
                v,
                "Multiply each point by its α and its label, and add.",
                [(alpha @ points, unsigned)],
            ),
            Step(
                "lower",
                "lower bound",
                r"The double sum in $Q$ is $\lVert \mathbf v \rVert^2$. Find $Q$.",
                lambda v: alpha.sum() - v @ v / 2,
                mistakes=[(lambda v: alpha.sum() - v @ v, half)],
            ),
            Step("upper", "upper bound", "Now use the given hyperplane.", upper),
        ],
    )
