"""Practice topics of chapter 13: kernel methods."""

from fractions import Fraction

import numpy as np

from svmcore.exercises import Draw, Part, Problem, exact, points_part, topic
from svmcore.exercises.tex import added, matrix, named, products, table, terms, tex

from ..practice_shared.point_sets import nonzero


@topic(13, "One weight for each feature")
def derive_ridge(draw: Draw) -> Problem | None:
    """Derivation: ridge regression with one feature"""
    x = exact(draw.shuffled([-2, -1, 1, 2, 3])[:3])
    t = exact(draw.integers(-3, 4, 3))
    xx, xt, lam = x @ x, x @ t, draw.integer(1, 6)
    if not xt:
        return None
    slope = terms((xx + lam, "w"), (-xt, ""))
    return Problem(
        {"x": x, "t": t, "lam": lam},
        [
            r"Fit $f(x) = w x$ by minimising $L(w) = \tfrac12 \sum_i (w x_i - t_i)^2 + "
            rf"\tfrac\lambda2 w^2$, with $\lambda = {lam}$.",
            table({"x_i": x, "t_i": t}),
            "Derive $L'(w)$ as a formula in $w$, and find the best $w$.",
        ],
        [
            Part(
                "derivative",
                f"{xx + lam}*w - ({xt})",
                "By the chain rule, each point gives (w·xᵢ − tᵢ)·xᵢ.",
                [
                    (f"{xx}*w - ({xt})", "The regulariser has a derivative too."),
                    (f"{xx + 2 * lam}*w - ({xt})", "The ½ cancels the 2 in the derivative of w²."),
                ],
                symbols="w",
            ),
            Part(
                "w",
                xt / (xx + lam),
                "Set the derivative to zero.",
                [(xt / xx, "That is least squares, with no regulariser.")],
            ),
        ],
        [
            r"$L'(w) = \sum_i (w x_i - t_i) x_i + \lambda w = (\sum_i x_i^2 + \lambda) w - "
            r"\sum_i x_i t_i$.",
            rf"Here $\sum_i x_i^2 = {added(x * x)} = {xx}$ and $\sum_i x_i t_i = {added(x * t)} "
            f"= {xt}$. So $L'(w) = {slope}$.",
            f"It is zero at $w = {tex(xt / (xx + lam))}$. $L$ is convex, so this is the minimum.",
        ],
    )


@topic(13, "One coefficient for each point")
def kernel_ridge(draw: Draw) -> Problem | None:
    """Kernel ridge regression on two points"""
    *pair, z = draw.shuffled(range(-2, 3))[:3]
    x, lam = exact(pair), draw.integer(1, 3)
    c = exact([nonzero(draw, 3), nonzero(draw, 3)]) / draw.integer(1, 4)
    K, row = (1 + np.outer(x, x)) ** 2, (1 + x * z) ** 2
    t = K @ c + lam * c
    if any(value.denominator > 1 or abs(value) > 15 for value in t):
        return None
    unregularised = exact([[K[1, 1], -K[0, 1]], [-K[0, 1], K[0, 0]]]) @ t
    unregularised /= K[0, 0] * K[1, 1] - K[0, 1] ** 2
    return Problem(
        {"x": x, "t": t, "lam": lam, "z": z},
        [
            rf"Kernel ridge regression has $K(x, z) = (1 + x z)^2$, $\lambda = {lam}$ and no bias.",
            table({"x_i": x, "t_i": t}),
            rf"Find the coefficients in $f(x) = \sum_i c_i K(x_i, x)$, and predict $f({z})$.",
        ],
        [
            Part(
                "c₁, c₂",
                c,
                "Solve (K + λI)c = t.",
                [(unregularised, "That solves Kc = t. Add λ to the diagonal first.")],
            ),
            Part("prediction", c @ row, "Multiply each cᵢ by K(xᵢ, x), and add. No λ appears."),
        ],
        [
            rf"$K = {matrix(K)}$. The system $(K + \lambda I) \mathbf c = \mathbf t$ is "
            rf"${matrix(K + lam * np.eye(2, dtype=int))} \mathbf c = {matrix(t[:, None])}$, so "
            rf"$\mathbf c = {tex(c)}$.",
            f"The values $K(x_i, {z})$ are ${tex(row)}$. "
            f"So $f({z}) = {products(c, row)} = {tex(c @ row)}$.",
        ],
    )


@topic(13, "Support vector regression")
def regression_tube(draw: Draw) -> Problem | None:
    """The ε-insensitive loss"""
    w = nonzero(draw, 2)
    b = nonzero(draw, 3)
    epsilon = Fraction(draw.integer(1, 3), 2)
    x, errors = exact(range(5)), exact(draw.integers(-5, 5, 5)) / 2
    t, outside = w * x + b + errors, abs(errors) > epsilon
    losses = (abs(errors) - epsilon) * outside
    if not 1 < outside.sum() < 4:
        return None
    return Problem(
        {"x": x, "t": t, "w": w, "b": b, "epsilon": epsilon},
        [
            f"A regression model has $f(x) = {terms((w, 'x'), (b, ''))}$, and a tube with "
            rf"$\varepsilon = {tex(epsilon)}$.",
            table({"x_i": x, "t_i": t}),
            r"Which points have a positive $\varepsilon$-insensitive loss? Find the total loss.",
        ],
        [
            points_part(
                "point numbers",
                outside,
                "Compare |t − f(x)| with ε.",
                [(abs(errors) >= epsilon, "A point on the edge of the tube has no loss.")],
            ),
            Part(
                "total",
                losses.sum(),
                "Each loss is max(0, |t − f(x)| − ε).",
                [(abs(errors[outside]).sum(), "Measure from the edge of the tube: subtract ε.")],
            ),
        ],
        [
            r"Each loss is $\max(0, \lvert t_i - f(x_i) \rvert - \varepsilon)$.",
            table({"t_i - f(x_i)": errors, r"\text{loss}": losses}),
            f"It is positive at {named(outside)}. The total is ${tex(losses.sum())}$.",
        ],
    )
