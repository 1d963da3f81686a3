"""Practice topics of chapter 7: kernels and feature maps."""

from fractions import Fraction

import numpy as np

from svmcore import RBF, fit
from svmcore.exercises import Derivation, Draw, Part, Problem, Step, exact, topic
from svmcore.exercises.tex import X, Z, plus, products, signs, table, terms, tex

from ..practice_shared.matching import cloud, matching
from ..practice_shared.point_sets import SIGNS, has_repeats, nonzero

_QUADRATIC = rf"K({X}, {Z}) = (1 + {X} \cdot {Z})^2"
_BINOMIAL = "The binomial coefficients 1, 3, 3, 1 are missing."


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
    if has_repeats([*rows, z]) or K.max() > 25 or f == 0:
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
                "f(z)",
                f,
                "f(z) = Σαᵢyᵢ·K(xᵢ, z) + b.",
                [(alpha @ K + b, "Each term needs its label yᵢ."), (f - b, "Add b.")],
            ),
        ],
        [
            table({rf"{X}_i \cdot {Z}": inner, f"K({X}_i, {Z})": K}),
            rf"$f({Z}) = \sum_i \alpha_i y_i K({X}_i, {Z}) + b = {products(alpha * y, K)} "
            f"{plus(b)} = {tex(f)}$. So the predicted label is ${1 if f > 0 else -1:+}$.",
        ],
        steps=[
            Step(
                "inner",
                "x₁·z, x₂·z, x₃·z",
                f"Take the dot product of each point with ${Z}$.",
                inner,
                "Multiply the matching coordinates, and add.",
            ),
            Step("K", "K₁, K₂, K₃", "Put each into the kernel.", lambda inner: (1 + inner) ** 2),
            Step(
                "weights",
                "α₁y₁, α₂y₂, α₃y₃",
                "Find the weight of each kernel value.",
                alpha * y,
                "Multiply each multiplier by its label.",
                [(alpha, "Each term needs its label yᵢ.")],
            ),
            Step(
                "f",
                "f(z)",
                "Add up the weighted values, and the bias.",
                lambda K, weights: weights @ K + b,
            ),
        ],
    )


@topic(7, "The kernel")
def derive_a_feature_map(draw: Draw, varied: bool) -> Problem:
    """Derivation: the features of a cubic kernel"""
    c, k = draw.integers(1, 5, 2) if varied else (draw.integer(2, 4), draw.integer(1, 3))
    bare = exact([c ** (3 - power) * k**power for power in range(4)])
    weights, x = bare * (1, 3, 3, 1), draw.choice([-1, 1])
    inner = terms((c, ""), (k, "x z"))
    z = Fraction(-x if k != c else 0)
    if varied:
        x, z = nonzero(draw, 4), Fraction(nonzero(draw, 3), draw.integer(1, 2))
    value = (c + k * x * z) ** 3
    square = f"{c * c} + {2 * c * k}x z + {k * k}x^2 z^2"
    cube = "{} + {}x z + {}x^2 z^2 + {}x^3 z^3"
    expanded = terms(*zip(weights, ["", "x z", "x^2 z^2", "x^3 z^3"], strict=True))
    return Problem(
        {"c": c, "k": k, "x": x, "z": z},
        [
            rf"For real numbers, let $K(x, z) = ({inner})^3$. Show that it has a feature map "
            r"$\varphi(x) = (\sqrt{a_0}, \sqrt{a_1}\,x, \sqrt{a_2}\,x^2, \sqrt{a_3}\,x^3)$.",
            rf"Find $a_0, \dots, a_3$. Then find $\varphi({x}) \cdot \varphi({tex(z)})$.",
        ],
        [
            Part(
                "a₀, a₁, a₂, a₃",
                weights,
                "Expand the cube, and compare it with φ(x)·φ(z) term by term.",
                [(bare, _BINOMIAL)],
            ),
            Part("dot product", value, "The dot product of the features is K(x, z)."),
        ],
        [
            f"By the binomial theorem, $K(x, z) = {expanded}$.",
            r"$\varphi(x) \cdot \varphi(z) = a_0 + a_1 x z + a_2 x^2 z^2 + a_3 x^3 z^3$. These "
            f"agree for all $x$ and $z$ when the $a_k$ are ${tex(weights)}$. None is negative, so "
            "the square roots exist.",
            rf"$\varphi({x}) \cdot \varphi({tex(z)}) = K({x}, {tex(z)}) = "
            f"({c} {plus(k * x * z)})^3 = {tex(value)}$.",
        ],
        steps=[
            Step(
                "squared",
                "coefficients of the square",
                f"Expand $({inner})^2$. Give the coefficients of $1$, $x z$ and $x^2 z^2$.",
                exact([c * c, 2 * c * k, k * k]),
                "(u + v)² = u² + 2uv + v².",
                [(exact([c * c, c * k, k * k]), "The mixed term of a square appears twice.")],
            ),
            Step(
                "a",
                "a₀, a₁, a₂, a₃",
                f"Multiply by ${inner}$ once more, and collect the powers of $x z$.",
                lambda squared: c * np.append(squared, 0) + k * np.append(0, squared),
            ),
            Step(
                "value",
                "dot product",
                r"The dot product is $a_0 + a_1 x z + a_2 x^2 z^2 + a_3 x^3 z^3$. Put in the "
                "two numbers.",
                lambda a: a @ exact([(x * z) ** power for power in range(4)]),
            ),
        ],
        working=Derivation(
            [
                f"K = ({c} + {k}x z)({square})",
                f"= {cube.format(*weights)}",
                ", ".join(f"a{power} = {a}" for power, a in enumerate(weights)),
            ],
            {f"a{power}": a for power, a in enumerate(weights)},
            {"K": f"({c} + {k}*x*z)^3"},
            [
                (f"K = {cube.format(*bare)}", _BINOMIAL),
                (f"K = {c**3} + {k**3}x^3 z^3", "The cube of a sum has mixed terms too."),
            ],
            symbols="x z",
            advice="Start with K = …, expand it, and end with a0 to a3.",
        ),
    )


@topic(7, "$C$, $\\gamma$ and the kernel")
def match_gamma(draw: Draw) -> Problem | None:
    """On a picture: match three decision boundaries to their γ"""
    X = cloud(draw, 26)
    values = (0.005, draw.choice([0.1, 0.2]), draw.choice([2, 3]))
    is_sideways = draw.choice([True, False])
    across, up = X.T[::-1] if is_sideways else X.T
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
