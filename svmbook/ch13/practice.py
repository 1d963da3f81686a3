"""Practice topics of chapter 13: kernel methods."""

from fractions import Fraction

import numpy as np

from svmcore.exercises import Derivation, Draw, Part, Problem, Step, exact, points_part, topic
from svmcore.exercises.tex import X, added, matrix, named, plus, products, table, terms, tex, typed

from ..practice_shared.parabolas import root_of
from ..practice_shared.point_sets import nonzero
from ..practice_shared.two_equations import eliminated, solved, typed_equations

_REGULARISER = "The regulariser has a derivative too."
_HALF = "The ½ cancels the 2 in the derivative of w²."
_DIAGONAL = "Add λ to the diagonal only."


@topic(13, "One weight for each feature")
def derive_ridge(draw: Draw) -> Problem | None:
    """Derivation: ridge regression with one feature"""
    x = exact(draw.shuffled([-2, -1, 1, 2, 3])[:3])
    t = exact(draw.integers(-3, 4, 3))
    xx, xt, lam = x @ x, x @ t, draw.integer(1, 6)
    if not xt:
        return None
    slope = terms((xx + lam, "w"), (-xt, ""))
    errors = [f"(({a})*w - ({b}))" for a, b in zip(x, t, strict=True)]
    chain = " + ".join(f"({a})*{error}" for a, error in zip(x, errors, strict=True))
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
                "L′(w)",
                f"{xx + lam}*w - ({xt})",
                "By the chain rule, each point gives (w·xᵢ − tᵢ)·xᵢ.",
                [
                    (f"{xx}*w - ({xt})", _REGULARISER),
                    (f"{xx + 2 * lam}*w - ({xt})", _HALF),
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
        steps=[
            Step(
                "xx",
                "Σxᵢ²",
                "By the chain rule, point $i$ adds $x_i^2 w - x_i t_i$ to the derivative. Add up "
                "the coefficients of $w$.",
                xx,
                "Square each xᵢ, and then add.",
                [(x.sum() ** 2, "Square each xᵢ before you add.")],
            ),
            Step("xt", "Σxᵢtᵢ", "Add up the products.", xt, "Multiply each xᵢ by its own target."),
            Step(
                "slope",
                "L′(w)",
                "Put them together, with the derivative of the regulariser.",
                lambda xx, xt: f"({xx + lam})*w - ({xt})",
            ),
            Step(
                "w",
                "w",
                "Set the derivative to zero.",
                lambda slope: root_of(slope),
            ),
        ],
        working=Derivation(
            [
                f"dL/dw = {chain} + {lam}w",
                f"= {xx + lam}w - ({xt})",
                f"{xx + lam}w = {xt}",
                f"w = {xt / (xx + lam)}",
            ],
            {"w": xt / (xx + lam)},
            {"L(w)": f"({' + '.join(f'{error}^2' for error in errors)} + {lam}*w^2)/2"},
            [
                (f"dL/dw = {xx}w - ({xt})", _REGULARISER),
                (f"dL/dw = {xx + 2 * lam}w - ({xt})", _HALF),
            ],
            advice="Write the derivative as dL/dw or L'(w).",
        ),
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
    ridge = lam * np.eye(2, dtype=int)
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
                [(solved(K, t), "That solves Kc = t. Add λ to the diagonal first.")],
            ),
            Part("prediction", c @ row, "Multiply each cᵢ by K(xᵢ, x), and add. No λ appears."),
        ],
        [
            rf"The entries $(1 + x_i x_j)^2$ give $K = {matrix(K)}$. We must solve "
            r"$(K + \lambda I) \mathbf c = \mathbf t$, with $K + \lambda I = "
            rf"{matrix(K + ridge)}$.",
            eliminated(K + ridge, t, ["c_1", "c_2"]),
            f"The values $K(x_i, {z})$ are ${tex(row)}$. "
            f"So $f({z}) = {products(c, row)} = {tex(c @ row)}$.",
        ],
        steps=[
            Step(
                "K", "K", "Find the Gram matrix of the two points.", K, "Each entry is (1 + xᵢxⱼ)²."
            ),
            Step(
                "A",
                "K + λI",
                "Add the regulariser.",
                lambda K: K + ridge,
                _DIAGONAL,
                [(lambda K: K + lam, _DIAGONAL)],
            ),
            Step(
                "c",
                "c₁, c₂",
                r"Solve $(K + \lambda I) \mathbf c = \mathbf t$.",
                lambda A: solved(A, t),
            ),
            Step(
                "row",
                "kernel values at the new point",
                f"Find $K(x_1, {z})$ and $K(x_2, {z})$.",
                row,
                "Put each training point and the new point into the kernel.",
            ),
            Step("f", "prediction", "Weight them by the coefficients.", lambda c, row: c @ row),
        ],
        working=Derivation(
            [
                *typed_equations(K + ridge, t, ["c1", "c2"]),
                f"c1 = {c[0]}, c2 = {c[1]}",
                f"f = {row[0]}c1 + {row[1]}c2 = {c @ row}",
            ],
            {"c1": c[0], "c2": c[1], "f": c @ row},
            mistakes=[
                *(
                    (line, "λ is missing from the diagonal.")
                    for line in typed_equations(K, t, ["c1", "c2"])
                ),
                *((line, _DIAGONAL) for line in typed_equations(K + lam, t, ["c1", "c2"])),
            ],
            advice="The unknowns are c1 and c2. Write f for the prediction.",
        ),
    )


@topic(13, "Support vector regression")
def regression_tube(draw: Draw) -> Problem | None:
    """The ε-insensitive loss"""
    w = nonzero(draw, 2)
    b = nonzero(draw, 3)
    epsilon = Fraction(draw.integer(1, 3), 2)
    x, errors = exact(range(5)), exact(draw.integers(-5, 5, 5)) / 2
    t, outside = w * x + b + errors, abs(errors) > epsilon
    losses = np.maximum(0, abs(errors) - epsilon)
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
                "points with a loss",
                outside,
                "Compare |t − f(x)| with ε.",
                [(abs(errors) >= epsilon, "A point on the edge of the tube has no loss.")],
            ),
            Part(
                "total loss",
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
        steps=[
            Step(
                "errors",
                "residuals",
                "Find $t_i - f(x_i)$ for each point.",
                errors,
                "Subtract the prediction from the target.",
                [(-errors, "Subtract the prediction from the target, not the target from it.")],
            ),
            Step(
                "outside",
                "points with a loss",
                "Which lie outside the tube?",
                lambda errors: abs(errors) > epsilon,
            ),
            Step(
                "total",
                "total loss",
                "Add their distances from the edge of the tube.",
                lambda errors, outside: np.maximum(0, abs(errors[outside]) - epsilon).sum(),
            ),
        ],
    )


@topic(13, "Fewer centres, by Nyström's method (optional)")
def nystrom(draw: Draw) -> Problem | None:
    """Approximate a kernel from two landmarks"""
    images = np.array([draw.integers(-2, 2, 3) for _ in range(4)])
    gram = exact(images @ images.T)
    K, k, other, own = gram[:2, :2], gram[2, :2], gram[3, :2], gram[2, 2]
    if not K[0, 1] or K[0, 1] ** 2 == K[0, 0] * K[1, 1]:
        return None
    a = solved(K, k)
    value, lost = a @ other, own - a @ k
    if not lost or not a.all() or max(share.denominator for share in a) > 6:
        return None
    inverse = "The landmarks are not orthonormal. Solve Kₘa = k(x) for the coefficients."
    return Problem(
        {"gram": gram},
        [
            rf"This is the Gram matrix of $\mathbf z_1$, $\mathbf z_2$, ${X}$ and ${X}'$, in that "
            f"order: ${matrix(gram)}$.",
            r"Nyström's method projects each image on the span of the landmarks, $\mathbf z_1$ and "
            r"$\mathbf z_2$. Find the coefficients $\mathbf a$ of the projection of "
            rf"$\varphi({X})$, "
            rf"the approximation $\tilde K({X}, {X}')$, and the squared length of the part of "
            rf"$\varphi({X})$ that is lost.",
        ],
        [
            Part(
                "a₁, a₂",
                a,
                "Solve Kₘa = k(x), where Kₘ is the Gram matrix of the landmarks.",
                [(k, inverse)],
            ),
            Part(
                "approximate kernel value",
                value,
                "Take the dot product of a with k(x′).",
                [
                    (
                        gram[2, 3],
                        "That is the exact value. The approximation uses only the projections.",
                    )
                ],
            ),
            Part(
                "lost squared length",
                lost,
                "By Pythagoras' theorem, it is K(x, x) − a·k(x).",
                [(a @ k, "That is the part that is kept.")],
            ),
        ],
        [
            f"The landmarks have $K_m = {matrix(K)}$. Their kernel values with the two points are "
            rf"$\mathbf k({X}) = {tex(k)}$ and $\mathbf k({X}') = {tex(other)}$. The lost part is "
            rf"at right angles to both landmarks, so $K_m \mathbf a = \mathbf k({X})$.",
            eliminated(K, k, ["a_1", "a_2"]),
            rf"$\tilde K({X}, {X}') = \mathbf a \cdot \mathbf k({X}') = {products(a, other)} = "
            f"{tex(value)}$. The exact value is ${gram[2, 3]}$.",
            rf"The projection has the squared length $\mathbf a \cdot \mathbf k({X}) = "
            f"{tex(a @ k)}$. So ${own} {plus(-a @ k)} = {tex(lost)}$ is lost.",
        ],
        steps=[
            Step(
                "k",
                "k(x)",
                f"Read off the kernel values of ${X}$ with the two landmarks.",
                k,
                "They are the first two entries of the third row.",
            ),
            Step(
                "a", "a₁, a₂", rf"Solve $K_m \mathbf a = \mathbf k({X})$.", lambda k: solved(K, k)
            ),
            Step(
                "value",
                "approximate kernel value",
                rf"Take the dot product of the projection with $\varphi({X}')$.",
                lambda a: a @ other,
            ),
            Step(
                "kept",
                "kept squared length",
                rf"Take its dot product with $\varphi({X})$ itself.",
                lambda a, k: a @ k,
                "It is a·k(x).",
            ),
            Step(
                "lost", "lost squared length", "Use Pythagoras' theorem.", lambda kept: own - kept
            ),
        ],
        working=Derivation(
            [
                *typed_equations(K, k, ["a1", "a2"]),
                f"a1 = {a[0]}, a2 = {a[1]}",
                f"K = a·{typed(other)} = {value}",
                f"L = {own} - a·{typed(k)} = {lost}",
            ],
            {"a1": a[0], "a2": a[1], "K": value, "L": lost},
            mistakes=[(f"a = {typed(k)}", inverse)],
            advice="The coefficients are a1 and a2. Write K for the approximate kernel value, and "
            "L for the lost squared length.",
        ),
    )
