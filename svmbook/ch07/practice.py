"""Practice topics of chapter 7: kernels and feature maps."""

import numpy as np

from svmcore import RBF, fit
from svmcore.exercises import Draw, Part, Problem, exact, topic
from svmcore.exercises.tex import X, Z, factor, products, signs, table, terms, tex

from ..practice_shared.matching import cloud, matching
from ..practice_shared.point_sets import SIGNS, nonzero

_QUADRATIC = rf"K({X}, {Z}) = (1 + {X} \cdot {Z})^2"


@topic(7, "The dual with a kernel")
def kernel_prediction(draw: Draw) -> Problem | None:
    """Classify a point from the support vectors"""
    *rows, z = (exact(draw.integers(-2, 2, 2)) for _ in range(4))
    points, y = exact(rows), draw.choice(SIGNS) * np.array([1, 1, -1])
    first, second = draw.integers(1, 3, 2)
    alpha, b = exact([first, second, first + second]) / 4, nonzero(draw, 3)
    inner = points @ z
    K = (1 + inner) ** 2
    f = (alpha * y) @ K + b
    if len(set(map(tuple, [*rows, z]))) < 4 or K.max() > 25 or f == 0:
        return None
    return Problem(
        {"X": points, "y": y, "alpha": alpha, "b": b, "z": z},
        [
            f"A kernel classifier in the form of an SVM has ${_QUADRATIC}$, $b = {b}$, and:",
            table({f"{X}_i": points, "y_i": signs(y), r"\alpha_i": alpha}),
            f"For ${Z} = {tex(z)}$, find the three values $K({X}_i, {Z})$, and then $f({Z})$.",
        ],
        [
            Part(
                "K₁, K₂, K₃",
                K,
                "Take the dot product, add 1, and then square.",
                [(1 + inner**2, "Add 1 before you square."), (1 + inner, "Square each value.")],
            ),
            Part(
                "f",
                f,
                "f(z) = Σαᵢyᵢ·K(xᵢ, z) + b.",
                [(alpha @ K + b, "Each term needs its label yᵢ."), (f - b, "Add b.")],
            ),
        ],
        [
            table({rf"{X}_i \cdot {Z}": inner, f"K({X}_i, {Z})": K}),
            rf"$f({Z}) = \sum_i \alpha_i y_i K({X}_i, {Z}) + b = {products(alpha * y, K)} "
            f"+ {factor(b)} = {tex(f)}$. So the predicted label is ${1 if f > 0 else -1:+}$.",
        ],
    )


@topic(7, "The kernel")
def derive_a_feature_map(draw: Draw) -> Problem:
    """Derivation: the features of a cubic kernel"""
    c, k = draw.integer(2, 4), draw.integer(1, 3)
    bare = exact([c ** (3 - power) * k**power for power in range(4)])
    weights, x = bare * (1, 3, 3, 1), draw.choice([-1, 1])
    inner = terms((c, ""), (k, "x z"))
    z = -x if k != c else 0
    value = (c + k * x * z) ** 3
    expanded = terms(*zip(weights, ["", "x z", "x^2 z^2", "x^3 z^3"], strict=True))
    return Problem(
        {"c": c, "k": k, "x": x, "z": z},
        [
            rf"For real numbers, let $K(x, z) = ({inner})^3$. Show that it has a feature map "
            r"$\varphi(x) = (\sqrt{a_0}, \sqrt{a_1}\,x, \sqrt{a_2}\,x^2, \sqrt{a_3}\,x^3)$.",
            rf"Find $a_0, \dots, a_3$. Then find $\varphi({x}) \cdot \varphi({z})$.",
        ],
        [
            Part(
                "a₀, a₁, a₂, a₃",
                weights,
                "Expand the cube, and compare it with φ(x)·φ(z) term by term.",
                [(bare, "The binomial coefficients 1, 3, 3, 1 are missing.")],
            ),
            Part("dot product", value, "The dot product of the features is K(x, z)."),
        ],
        [
            f"By the binomial theorem, $K(x, z) = {expanded}$.",
            r"$\varphi(x) \cdot \varphi(z) = a_0 + a_1 x z + a_2 x^2 z^2 + a_3 x^3 z^3$. These "
            f"agree for all $x$ and $z$ when the $a_k$ are ${tex(weights)}$. None is negative, so "
            "the square roots exist.",
            rf"$\varphi({x}) \cdot \varphi({z}) = K({x}, {z}) = ({c + k * x * z})^3 = {value}$.",
        ],
    )


@topic(7, "$C$, $\\gamma$ and the kernel")
def match_gamma(draw: Draw) -> Problem | None:
    """On a picture: match three decision boundaries to their γ"""
    X = cloud(draw, 26)
    values = (0.005, draw.choice([0.1, 0.2]), draw.choice([2, 3]))
    across, up = X.T[:: draw.choice([-1, 1])]
    y = np.where(up + 2 > across**2 / 2, 1, -1) * draw.choice([-1, 1])
    if abs(y.sum()) > 4:
        return None
    models = [fit(X, y, RBF(gamma), C=10) for gamma in values]
    why = (
        "A small γ gives wide bumps and a nearly straight decision boundary. "
        "A large γ gives narrow bumps, with a margin boundary around almost every point."
    )
    text = "Three SVMs with the RBF kernel and C = 10 have the same data."
    return matching(draw, text, "γ", values, models, why)
