"""Long questions for `mock_exam(level="final")`. Each part uses the student's earlier parts."""

from fractions import Fraction
from typing import Any

import numpy as np

from svmcore.exercises import Draw, Problem, Step, exact
from svmcore.exercises.finals import Linked, linked_problem
from svmcore.exercises.tex import NORM, W, X, Z, added, matrix, products, signs, table, terms, tex

from ..practice_shared.point_sets import has_repeats
from ..practice_shared.two_equations import solved

ALPHA = r"\alpha"


def _points(draw: Draw, count: int, low: int, high: int) -> Any:
    return exact([draw.integers(low, high, 2) for _ in range(count)])


def _slacks(margins: Any) -> Any:
    return exact([max(0, 1 - margin) for margin in margins])


def half_plane(draw: Draw) -> Problem | None:
    """A minimum under one inequality"""
    target, a = _points(draw, 2, -3, 4)
    c = draw.integer(-4, 4)
    excess = a @ target - c
    if excess <= 0 or not all(a) or not all(target):
        return None
    alpha = 2 * excess / (a @ a)
    x = target - alpha * a / 2
    value = (x - target) @ (x - target)
    objective = " + ".join(f"({terms((1, f'x_{i + 1}'), (-target[i], ''))})^2" for i in range(2))
    g = terms((a[0], "x_1"), (a[1], "x_2"), (-c, ""))
    steps = [
        Step(
            "g",
            "(a) g",
            "Find the minimum with no constraint, and give the value of $g$ there.",
            excess,
            "With no constraint, both squares can be 0.",
        ),
        Step(
            "alpha",
            "(b) α",
            rf"Use stationarity to write ${X}$ in terms of $\alpha$. Then find $\alpha$.",
            lambda g: max(0, 2 * g / (a @ a)),
            "The constraint is active, so put x(α) into g = 0.",
            [(alpha / 2, "The derivative of a square has a factor 2.")],
        ),
        Step(
            "x",
            "(c) x",
            f"Find the optimal ${X}$.",
            lambda alpha: target - alpha * a / 2,
            "Put α into the equations of stationarity.",
            [(2 * target - x, "The point moves against the gradient of g.")],
        ),
        Step(
            "value",
            "(d) minimum",
            "Find the least value of the objective.",
            lambda x: (x - target) @ (x - target),
            "Put x into the objective.",
        ),
        Step(
            "rate",
            "(e) rate",
            r"The constraint is loosened to $g \le \varepsilon$. Find the derivative of the least "
            r"value with respect to $\varepsilon$, at $\varepsilon = 0$.",
            lambda alpha: -alpha,
            "The multiplier is the price of the constraint.",
            [(alpha, "A looser constraint lowers the minimum.")],
        ),
    ]
    return linked_problem(
        {"target": target, "a": a, "c": c},
        [
            rf"Minimise ${objective}$ subject to $g = {g} \le 0$. Use the Lagrangian "
            r"$F = \text{objective} + \alpha g$."
        ],
        steps,
        [
            f"(a) Both squares are 0 at ${tex(target)}$. There $g = {excess} > 0$, so this point "
            "is not feasible, and the constraint is active.",
            rf"(b) Stationarity gives ${X} = {tex(target)} - \tfrac\alpha2 {tex(a)}$. Then "
            f"$g = {terms((excess, ''), (-(a @ a) / 2, ALPHA))} = 0$, so "
            rf"$\alpha = {tex(alpha)}$.",
            f"(c) With this multiplier, ${X} = {tex(x)}$.",
            f"(d) The objective is ${added((x - target) ** 2)} = {tex(value)}$.",
            rf"(e) The least value falls at the rate $\alpha$. Its derivative is ${tex(-alpha)}$.",
        ],
    )


def three_support_vectors(draw: Draw) -> Problem | None:
    """The hard margin, from the points to the multipliers"""
    points, z = _points(draw, 3, -2, 4), _points(draw, 1, -3, 5)[0]
    p, q, n = points
    side = p - q
    if not any(side) or (points == z).all(axis=1).any():
        return None
    share = (n - q) @ side / (side @ side)
    across = q + share * side - n
    if not 0 < share < 1 or not any(across):
        return None
    w = 2 * across / (across @ across)
    b, lone = -1 - w @ n, w @ w / 2
    steps = [
        Step(
            "w",
            "(a) w",
            f"Write $y_i f({X}_i) = 1$ for each point. Subtract these equations, and find ${W}$.",
            w,
            "w·(x₁ − x₂) = 0 and w·(x₁ − x₃) = 2.",
            [(w / 2, "From one margin boundary to the other, f rises by 2.")],
        ),
        Step(
            "b",
            "(b) b",
            "Find $b$ from point 3.",
            lambda w: -1 - w @ n,
            "At a support vector, w·x + b = y.",
            [(b + 2, "Point 3 is negative, so f = −1 there.")],
        ),
        Step(
            "width",
            "(c) squared width",
            "Find the square of the margin width.",
            lambda w: 4 / (w @ w),
            "The margin width is 2/‖w‖.",
            [(1 / (w @ w), "That uses the margin. The width is twice the margin.")],
        ),
        Step(
            "lone",
            "(d) α₃",
            rf"At the optimum, $\sum_i \alpha_i = {NORM}^2$. Use the dual's equality constraint to "
            r"find $\alpha_3$.",
            lambda w: w @ w / 2,
            "Σαᵢyᵢ = 0 gives both classes the same total.",
            [(w @ w, "That is the total of both classes.")],
        ),
        Step(
            "first",
            "(e) α₁",
            rf"Write ${W}$ in terms of $\alpha_1$ and $\alpha_3$. Take the dot product "
            rf"with ${X}_1 - {X}_2$, and find $\alpha_1$.",
            lambda w, lone: (w - lone * (q - n)) @ side / (side @ side),
            "w = α₁(x₁ − x₂) + α₃(x₂ − x₃).",
        ),
        Step(
            "f",
            "(f) f",
            f"Find $f$ at the new point ${tex(z)}$.",
            lambda w, b: w @ z + b,
            "f = w·x + b.",
        ),
    ]
    return linked_problem(
        {"X": points, "y": [1, 1, -1], "z": z},
        [
            f"A linear hard-margin SVM, $f({X}) = {W} \\cdot {X} + b$, is trained on these points. "
            "All three are support vectors.",
            table({f"{X}_i": points, "y_i": signs([1, 1, -1])}),
        ],
        steps,
        [
            rf"(a) ${W} \cdot {tex(side)} = 0$ and ${W} \cdot {tex(p - n)} = 2$, so "
            f"${W} = {tex(w)}$.",
            f"(b) $b = -1 - [{products(w, n)}] = {tex(b)}$.",
            f"(c) ${NORM}^2 = {tex(w @ w)}$, so $4 / {NORM}^2 = {tex(4 / (w @ w))}$.",
            rf"(d) $\alpha_1 + \alpha_2 = \alpha_3$, so $2 \alpha_3 = {NORM}^2$ and "
            rf"$\alpha_3 = {tex(lone)}$.",
            rf"(e) ${W} = \alpha_1 {tex(side)} + \alpha_3 {tex(q - n)}$. The dot product gives "
            f"$0 = {terms((side @ side, ALPHA + '_1'), ((q - n) @ side, ALPHA + '_3'))}$, so "
            rf"$\alpha_1 = {tex(share * lone)}$.",
            f"(f) $f = {added([w @ z, b])} = {tex(w @ z + b)}$.",
        ],
    )


def two_candidates(draw: Draw) -> Problem | None:
    """The soft margin's objective, for a classifier and its double"""
    points, y = _points(draw, 4, -2, 3), exact([1, 1, -1, -1])
    w, b = _points(draw, 1, -2, 2)[0] / 2, Fraction(draw.integer(-3, 3), 2)
    C = draw.integer(2, 6)
    margins = y * (points @ w + b)
    slacks, doubled, size = _slacks(margins), _slacks(2 * margins), w @ w
    saved = slacks.sum() - doubled.sum()
    if saved <= 0 or not all(margins) or not size or has_repeats(points):
        return None
    steps = [
        Step(
            "margins",
            "(a) y·f",
            f"Find $y_i f({X}_i)$ for each point.",
            margins,
            "Work out w·x + b, and multiply by the label.",
            [(y * margins, "That is f. Multiply each value by its label.")],
        ),
        Step(
            "slacks",
            "(b) ξ",
            r"Find the least possible slack variables $\xi_i$.",
            lambda margins: _slacks(margins),
            "ξ = max(0, 1 − y·f).",
        ),
        Step(
            "objective",
            "(c) objective",
            "Find the value of the primal objective.",
            lambda slacks: size / 2 + C * slacks.sum(),
            "The objective is ½‖w‖² + C·Σξᵢ.",
            [(size / 2 + slacks.sum(), "The sum of the slack variables is multiplied by C.")],
        ),
        Step(
            "doubled",
            "(d) Σξ",
            rf"Now double both ${W}$ and $b$. Find the new $\sum_i \xi_i$.",
            lambda margins: _slacks(2 * margins).sum(),
            "Each y·f doubles. Find the slack variables again.",
        ),
        Step(
            "tie",
            "(e) C",
            "For which $C$ do the two classifiers have the same objective?",
            lambda slacks, doubled: 3 * size / 2 / (slacks.sum() - doubled),
            "Doubling w multiplies ‖w‖² by 4. Set the two objectives equal.",
        ),
    ]
    objectives = (terms((k * size / 2, ""), (s.sum(), "C")) for k, s in ((1, slacks), (4, doubled)))
    return linked_problem(
        {"X": points, "y": y, "w": w, "b": b, "C": C},
        [
            f"A soft-margin SVM with $C = {C}$ is to be trained on these points. Someone proposes "
            f"${W} = {tex(w)}$ and $b = {tex(b)}$.",
            table({f"{X}_i": points, "y_i": signs(y)}),
        ],
        steps,
        [
            f"(a) The values of $f$ are ${tex(y * margins)}$, so $y f = {tex(margins)}$.",
            rf"(b) $\xi = \max(0, 1 - y f) = {tex(slacks)}$.",
            rf"(c) $\tfrac12 \cdot {tex(size)} + {C} \cdot {tex(slacks.sum())} "
            f"= {tex(size / 2 + C * slacks.sum())}$.",
            rf"(d) Now $y f = {tex(2 * margins)}$ and $\xi = {tex(doubled)}$, with the sum "
            f"${tex(doubled.sum())}$.",
            f"(e) ${' = '.join(objectives)}$ gives $C = {tex(3 * size / 2 / saved)}$. Above this, "
            "the narrower margin is the better one.",
        ],
    )


def two_points_and_a_kernel(draw: Draw) -> Problem | None:
    """A kernel SVM, from the Gram matrix to a prediction"""
    n, p, z = everything = _points(draw, 3, -2, 2)
    if has_repeats(everything):
        return None
    kernel = (1 + everything @ everything.T) ** 2
    gram = kernel[:2, :2]
    to_n, to_p = kernel[2, :2]
    distance = gram[0, 0] + gram[1, 1] - 2 * gram[0, 1]
    alpha = 2 / distance
    b = 1 - alpha * (gram[1, 1] - gram[0, 1])
    f = alpha * (to_p - to_n) + b
    steps = [
        Step(
            "K",
            "(a) K",
            "Find the Gram matrix.",
            gram,
            "Take each dot product, add 1, and square.",
            [(1 + everything[:2] @ everything[:2].T, "The kernel squares 1 + x·z.")],
        ),
        Step(
            "distance",
            "(b) squared distance",
            "Find the squared distance between the two points in feature space.",
            lambda K: K[0, 0] + K[1, 1] - 2 * K[0, 1],
            "Expand ‖φ(x₁) − φ(x₂)‖² into three values of the kernel.",
        ),
        Step(
            "alpha",
            "(c) α",
            r"Both points have the same multiplier $\alpha$. Write the dual function $Q(\alpha)$, "
            r"and find the best $\alpha$.",
            lambda distance: 2 / distance,
            "Q = 2α − ½α² times the squared distance.",
            [(alpha / 2, "Σαᵢ has a term for each of the two points.")],
        ),
        Step(
            "b",
            "(d) b",
            "Find $b$ from point 2.",
            lambda K, alpha: 1 - alpha * (K[1, 1] - K[0, 1]),
            "At a support vector, Σαᵢyᵢ K(xᵢ, x) + b = y.",
        ),
        Step(
            "f",
            "(e) f",
            f"Find $f$ at the new point ${tex(z)}$.",
            lambda alpha, b: alpha * (to_p - to_n) + b,
            "f(x) = Σαᵢyᵢ K(xᵢ, x) + b.",
            [(alpha * (to_p + to_n) + b, "Each term needs its label yᵢ too.")],
        ),
    ]
    return linked_problem(
        {"X": everything[:2], "y": [-1, 1], "z": z},
        [
            rf"A hard-margin SVM with the kernel $K({X}, {Z}) = (1 + {X} \cdot {Z})^2$ has two "
            f"points: ${X}_1 = {tex(n)}$ with $y_1 = -1$, and ${X}_2 = {tex(p)}$ with $y_2 = +1$."
        ],
        steps,
        [
            f"(a) $K = {matrix(gram)}$.",
            f"(b) $K_{{11}} + K_{{22}} - 2 K_{{12}} = {distance}$.",
            rf"(c) $Q = {terms((2, ALPHA), (-distance / 2, ALPHA + '^2'))}$ is greatest at "
            rf"$\alpha = {tex(alpha)}$.",
            rf"(d) $\alpha (K_{{22}} - K_{{12}}) + b = 1$, so $b = {tex(b)}$.",
            f"(e) The kernel's values with the new point are ${to_n}$ and ${to_p}$. So "
            f"$f = {added([-alpha * to_n, alpha * to_p, b])} = {tex(f)}$.",
        ],
    )


def whole_smo_step(draw: Draw) -> Problem | None:
    """One step of SMO, from the multipliers to the gain"""
    points, y = _points(draw, 3, -2, 2), exact([1, -1, 1])
    C, first, third = draw.integer(1, 3), draw.integer(0, 3), draw.integer(1, 3)
    alpha = exact([first, first + third, third]) / 2
    apart = points[0] - points[1]
    if alpha[1] > C or has_repeats(points):
        return None
    w, eta = (alpha * y) @ points, apart @ apart
    biases = (y - points @ w)[:2]
    free = (biases[0] - biases[1]) / eta

    def clipped(t: Fraction) -> Any:
        return min(max(t, -alpha[0]), C - alpha[1])

    t = clipped(free)
    if not t:
        return None
    gain = t * (biases[0] - biases[1]) - eta * t**2 / 2
    steps = [
        Step("w", "(a) w", f"Find the present ${W}$.", w, "w = Σαᵢyᵢxᵢ."),
        Step(
            "biases",
            "(b) b₁ and b₂",
            rf"For points 1 and 2, find the bias $b_k = y_k - {W} \cdot {X}_k$ that each asks for.",
            lambda w: (y - points @ w)[:2],
            "Subtract w·x from the label.",
        ),
        Step(
            "eta",
            "(c) η",
            r"Find the curvature $\eta$ of this pair.",
            eta,
            "η = K₁₁ + K₂₂ − 2K₁₂.",
        ),
        Step(
            "free",
            "(d) t",
            r"The step adds $y_1 t$ to $\alpha_1$ and $-y_2 t$ to $\alpha_2$. Find the best $t$ "
            "before clipping.",
            lambda biases, eta: (biases[0] - biases[1]) / eta,
            "t = (b₁ − b₂)/η.",
            [(-free, "Check the order: t = (b₁ − b₂)/η.")],
        ),
        Step(
            "after",
            "(e) new α₁ and α₂",
            r"Clip $t$ if that is needed, and find the new $\alpha_1$ and $\alpha_2$.",
            lambda free: alpha[:2] + clipped(free),
            "Both change by the same t, and both must stay between 0 and C.",
        ),
        Step(
            "gain",
            "(f) gain",
            "By how much does the dual function $Q$ rise?",
            lambda biases, eta, after: (
                (after[0] - alpha[0]) * (biases[0] - biases[1])
                - eta * (after[0] - alpha[0]) ** 2 / 2
            ),
            "Along the step, Q rises by t(b₁ − b₂) − ½ηt², with the clipped t.",
        ),
    ]
    return linked_problem(
        {"X": points, "y": y, "alpha": alpha, "C": C},
        [
            f"SMO trains a linear SVM with $C = {C}$. It has reached these multipliers, and next "
            "takes a step on points 1 and 2.",
            table({f"{X}_i": points, "y_i": signs(y), r"\alpha_i": alpha}),
        ],
        steps,
        [
            rf"(a) ${W} = \sum_i \alpha_i y_i {X}_i = {tex(w)}$.",
            f"(b) $(b_1, b_2) = {tex(biases)}$.",
            rf"(c) With the linear kernel, $\eta = \lVert {X}_1 - {X}_2 \rVert^2 = {eta}$.",
            rf"(d) $t = (b_1 - b_2) / \eta = {tex(free)}$.",
            rf"(e) Both multipliers change by $t$, so the box allows ${tex(-alpha[0])} \le t \le "
            f"{tex(C - alpha[1])}$. With $t = {tex(t)}$ they become ${tex(alpha[:2] + t)}$.",
            rf"(f) $Q$ rises by $t (b_1 - b_2) - \tfrac12 \eta t^2 = {tex(gain)}$.",
        ],
    )


def ridge_with_a_kernel(draw: Draw) -> Problem | None:
    """Kernel ridge regression, from the Gram matrix to the norm"""
    inputs, targets = exact(draw.shuffled(range(-2, 4))[:3]), exact(draw.integers(-4, 5, 2))
    lam, x, z = draw.integer(1, 3), inputs[:2], inputs[2]
    gram, to_new = 1 + np.outer(x, x), 1 + x * z
    if not all(targets):
        return None
    ridge = lam * np.eye(2, dtype=int)
    c = solved(gram + ridge, targets)
    no_ridge = "That fits both targets exactly. Add λ to the diagonal of K."
    steps = [
        Step("K", "(a) K", "Find the Gram matrix.", gram, "Each entry is 1 + xᵢxⱼ."),
        Step(
            "c",
            "(b) c",
            r"Find the coefficients $\mathbf c$.",
            lambda K: solved(K + ridge, targets),
            "Solve (K + λI)c = t.",
            [(solved(gram, targets), no_ridge)],
        ),
        Step(
            "fitted",
            "(c) fitted values",
            "Find $f$ at the two training points.",
            lambda K, c: K @ c,
            "The fitted values are Kc.",
        ),
        Step(
            "norm",
            "(d) ‖f‖²",
            r"Find $\lVert f \rVert^2$.",
            lambda c, fitted: c @ fitted,
            "‖f‖² = cᵀKc, and you know Kc.",
            [(c @ c, "That is ‖c‖². The norm of f is cᵀKc.")],
        ),
        Step(
            "f",
            "(e) prediction",
            f"Predict the target at $x = {z}$.",
            lambda c: c @ to_new,
            "f(x) = Σcᵢ K(xᵢ, x).",
        ),
    ]
    return linked_problem(
        {"x": x, "t": targets, "lam": lam, "z": z},
        [
            r"Kernel ridge regression fits $f(x) = \sum_i c_i K(x_i, x)$ to these targets. It "
            r"minimises $\sum_i (t_i - f(x_i))^2 + \lambda \lVert f \rVert^2$, with "
            rf"$K(x, z) = 1 + x z$ and $\lambda = {lam}$.",
            table({"x_i": x, "t_i": targets}),
        ],
        steps,
        [
            f"(a) $K = {matrix(gram)}$.",
            rf"(b) $(K + \lambda I) \mathbf c = \mathbf t$ says that "
            f"${terms((gram[0, 0] + lam, 'c_1'), (gram[0, 1], 'c_2'))} = {targets[0]}$ and "
            f"${terms((gram[1, 0], 'c_1'), (gram[1, 1] + lam, 'c_2'))} = {targets[1]}$. So "
            rf"$\mathbf c = {tex(c)}$.",
            rf"(c) $K \mathbf c = {tex(gram @ c)}$.",
            rf"(d) $\mathbf c^\top K \mathbf c = {products(c, gram @ c)} = {tex(c @ gram @ c)}$.",
            f"(e) The kernel's values with the new point are ${tex(to_new)}$. So "
            f"$f = {products(c, to_new)} = {tex(c @ to_new)}$.",
        ],
    )


# Each with its chapter, and the topic that each part tests.
FINALS = [
    Linked.of(half_plane, 2, "kkt-conditions lagrange lagrange lagrange kkt-conditions"),
    Linked.of(
        three_support_vectors,
        5,
        "maximum-margin maximum-margin maximum-margin weights-from-multipliers "
        "weights-from-multipliers maximum-margin",
    ),
    Linked.of(two_candidates, 6, "slack-variables " * 5),
    Linked.of(
        two_points_and_a_kernel,
        7,
        "kernel-prediction kernel-distance kernel-prediction kernel-prediction kernel-prediction",
    ),
    Linked.of(whole_smo_step, 10, "smo-segment " * 6),
    Linked.of(ridge_with_a_kernel, 13, "kernel-ridge " * 5),
]
