"""Practice topics of chapter 8: feature spaces."""

from fractions import Fraction
from math import comb

from svmcore.exercises import Draw, Part, Problem, exact, topic
from svmcore.exercises.tex import X, Z, added, matrix, tex

from ..practice_shared.point_sets import SIGNS, nonzero

_QUADRATIC = rf"K({X}, {Z}) = (1 + {X} \cdot {Z})^2"


@topic(8, "An inner product brings a whole geometry")
def kernel_distance(draw: Draw) -> Problem | None:
    """The distance of two points in feature space"""
    x, z = (exact(draw.integers(-2, 2, 2)) for _ in range(2))
    xx, zz, xz = ((1 + u @ v) ** 2 for u, v in [(x, x), (z, z), (x, z)])
    squared = xx + zz - 2 * xz
    return Problem(
        {"x": x, "z": z},
        [
            rf"The kernel ${_QUADRATIC}$ has the feature map $\varphi$. For ${X} = {tex(x)}$ and "
            rf"${Z} = {tex(z)}$, find $\lVert \varphi({X}) - \varphi({Z}) \rVert^2$."
        ],
        [
            Part(
                "squared distance",
                squared,
                "Expand the square into three dot products, and replace each by K.",
                [
                    (squared + xz, "The mixed term appears twice: −2K(x, z)."),
                    ((x - z) @ (x - z), "That is the squared distance in the input space."),
                ],
            )
        ],
        [
            f"Expanding the square gives $K({X}, {X}) + K({Z}, {Z}) - 2 K({X}, {Z})$.",
            rf"That is $(1 + {x @ x})^2 + (1 + {z @ z})^2 - 2 ({added([1, x @ z])})^2 "
            f"= {xx} + {zz} - {2 * xz} = {squared}$.",
        ],
    )


@topic(8, "Not every symmetric function is a kernel")
def gram_test(draw: Draw) -> Problem | None:
    """Test a matrix of similarities"""
    low, k = nonzero(draw, 4), draw.integer(1, 3)
    p, q = draw.choice([(1, 1), (1, 2), (2, 1), (1, 3), (3, 1)])
    off, high = draw.choice(SIGNS) * k * p * q, low + k * (p * p + q * q)
    a, d = low + k * p * p, low + k * q * q
    if min(a, d) <= 0:
        return None
    return Problem(
        {"K": [[a, off], [off, d]]},
        [
            f"A similarity function gives ${matrix([[a, off], [off, d]])}$ on two points.",
            "Find the smallest eigenvalue. Can this be a kernel's Gram matrix, *yes* or *no*?",
        ],
        [
            Part(
                "eigenvalue",
                low,
                "The eigenvalues solve (K₁₁ − λ)(K₂₂ − λ) − K₁₂² = 0.",
                [(high, "That is the largest one."), (low * high, "That is the determinant.")],
            ),
            Part(
                "yes or no",
                "yes" if low > 0 else "no",
                "The signs of the entries do not decide this. The signs of the eigenvalues do.",
                options=["yes", "no"],
            ),
        ],
        [
            rf"$({a} - \lambda)({d} - \lambda) - {off * off} = 0$ gives ${low}$ and ${high}$.",
            "None is negative, so it can. One such matrix does not prove that the function is a "
            "kernel."
            if low > 0
            else "One is negative, so it cannot: a Gram matrix is positive semidefinite.",
        ],
    )


@topic(8, "What determines the dimension?")
def count_features(draw: Draw) -> Problem:
    """The dimension of a polynomial kernel's feature space"""
    m, d = draw.integer(2, 9), draw.integer(2, 4)
    pure, mixed = comb(m + d - 1, d), comb(m + d, d)
    ordered = "Products such as x₁x₂ and x₂x₁ are the same monomial. Count it once."
    return Problem(
        {"m": m, "d": d},
        [
            f"The inputs have {m} features. How many different monomials does the feature map of "
            rf"$({X} \cdot {Z})^{d}$ have? And that of $(1 + {X} \cdot {Z})^{d}$?"
        ],
        [
            Part("first", Fraction(pure), f"Count those of degree exactly {d}.", [(m**d, ordered)]),
            Part(
                "second",
                Fraction(mixed),
                f"Count those of degree 0 to {d}.",
                [((m + 1) ** d, ordered), (pure, "The 1 brings in all the lower degrees too.")],
            ),
        ],
        [
            f"A monomial of degree {d} chooses {d} of the {m} features, with repeats and without "
            rf"order: $\binom{{{m} + {d} - 1}}{{{d}}} = {pure}$ ways.",
            rf"The constant 1 acts as one more feature: $\binom{{{m} + {d}}}{{{d}}} = {mixed}$.",
        ],
    )
