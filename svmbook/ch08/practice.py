"""Practice topics of chapter 8: feature spaces."""

from collections import Counter
from fractions import Fraction
from math import comb, sqrt

from svmcore.exercises import Derivation, Draw, Part, Problem, Step, exact, topic
from svmcore.exercises.tex import X, Z, added, factor, matrix, products, terms, tex

from ..practice_shared.point_sets import SIGNS, nonzero

_QUADRATIC = rf"K({X}, {Z}) = (1 + {X} \cdot {Z})^2"
_LAMBDA = r"\lambda"
_TWICE = "The mixed term appears twice: −2K(x, z)."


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
                    (squared + xz, _TWICE),
                    ((x - z) @ (x - z), "That is the squared distance in the input space."),
                ],
            )
        ],
        [
            f"Expanding the square gives $K({X}, {X}) + K({Z}, {Z}) - 2 K({X}, {Z})$.",
            rf"That is $(1 + {x @ x})^2 + (1 + {z @ z})^2 - 2 ({added([1, x @ z])})^2 "
            f"= {xx} + {zz} - {2 * xz} = {squared}$.",
        ],
        steps=[
            Step(
                "inner",
                "x·x, z·z, x·z",
                "Find the three dot products in the input space.",
                exact([x @ x, z @ z, x @ z]),
                "Multiply the matching coordinates, and add.",
            ),
            Step(
                "K",
                "K(x,x), K(z,z), K(x,z)",
                "Put each into the kernel.",
                lambda inner: (1 + inner) ** 2,
                "Add 1, and then square.",
                [(lambda inner: 1 + inner**2, "Add 1 before you square.")],
            ),
            Step(
                "squared",
                "squared distance",
                "Expand the squared distance into these three values.",
                lambda K: K @ (1, 1, -2),
                mistakes=[(lambda K: K @ (1, 1, -1), _TWICE)],
            ),
        ],
        working=Derivation(
            [
                f"A = (1 + {x @ x})^2 = {xx}",
                f"B = (1 + {z @ z})^2 = {zz}",
                f"M = {xz}",
                "S = A + B - 2M",
                f"S = {squared}",
            ],
            {"A": xx, "B": zz, "M": xz, "S": squared},
            mistakes=[
                ("S = A + B - M", _TWICE),
                ("S = A + B + 2M", "The mixed term is subtracted."),
            ],
            goal="S",
            advice=f"Write S for the squared distance. You may use A for $K({X}, {X})$, B for "
            f"$K({Z}, {Z})$ and M for $K({X}, {Z})$.",
        ),
    )


def _smaller_root(trace: Fraction, det: Fraction) -> Fraction:
    return (trace - Fraction(sqrt(trace**2 - 4 * det)).limit_denominator(1000)) / 2


@topic(8, "Not every symmetric function is a kernel")
def gram_test(draw: Draw, varied: bool) -> Problem | None:
    """Test a matrix of similarities"""
    low, k = nonzero(draw, 4), draw.integer(1, 3)
    if varied:  # "no" as often as "yes": the diagonal stays positive, so neither is drawn again
        k = draw.integer(2, 6)
        low = draw.choice([draw.integer(2, 7), -draw.integer(1, k - 1)])
    p, q = draw.choice([(1, 1), (1, 2), (2, 1), (1, 3), (3, 1)])
    off, high = draw.choice(SIGNS) * k * p * q, low + k * (p * p + q * q)
    a, d = low + k * p * p, low + k * q * q
    if min(a, d) <= 0:
        return None
    polynomial = terms((1, r"\lambda^2"), (-a - d, _LAMBDA), (low * high, ""))
    factors = "".join(f"({terms((1, _LAMBDA), (-root, ''))})" for root in (low, high))
    return Problem(
        {"K": [[a, off], [off, d]]},
        [
            f"A similarity function gives ${matrix([[a, off], [off, d]])}$ on two points.",
            "Find the smallest eigenvalue. Can this be a kernel's Gram matrix, *yes* or *no*?",
        ],
        [
            Part(
                "smallest eigenvalue",
                low,
                "The eigenvalues solve (K₁₁ − λ)(K₂₂ − λ) − K₁₂² = 0.",
                [(high, "That is the largest one."), (low * high, "That is the determinant.")],
            ),
            Part(
                "Can it be a Gram matrix?",
                "yes" if low > 0 else "no",
                "The signs of the entries do not decide this. The signs of the eigenvalues do.",
                options=["yes", "no"],
            ),
        ],
        [
            rf"The eigenvalues solve $({a} - \lambda)({d} - \lambda) - {factor(off)}^2 = 0$. The "
            f"left side is ${polynomial} = {factors}$, so they are ${low}$ and ${high}$.",
            "None is negative, so it can. One such matrix does not prove that the function is a "
            "kernel."
            if low > 0
            else "One is negative, so it cannot: a Gram matrix is positive semidefinite.",
        ],
        steps=[
            Step(
                "trace",
                "trace",
                "Add the diagonal entries. This is the sum of the eigenvalues.",
                a + d,
                "The diagonal runs from the top left to the bottom right.",
            ),
            Step(
                "det",
                "determinant",
                "Find the determinant. This is their product.",
                low * high,
                "The determinant is K₁₁K₂₂ − K₁₂².",
                [(a * d + off * off, "K₁₂² is subtracted, whatever the sign of K₁₂ is.")],
            ),
            Step(
                "low",
                "smallest eigenvalue",
                r"Solve $\lambda^2 - \text{trace} \cdot \lambda + \text{determinant} = 0$.",
                _smaller_root,
            ),
            Step(
                "verdict",
                "Can it be a Gram matrix?",
                "Decide from that eigenvalue.",
                lambda low: "yes" if low >= 0 else "no",
            ),
        ],
    )


def _power(base: str, exponent: int) -> str:
    return {0: "", 1: f"({base})"}.get(exponent, f"({base})^{exponent}")


@topic(8, "What determines the dimension?")
def count_features(draw: Draw, varied: bool) -> Problem | None:
    """The dimension of a polynomial kernel's feature space"""
    m, d = draw.integer(2, 14 if varied else 9), draw.integer(2, 7 if varied else 4)
    lowest, c = (draw.integer(0, d - 1), draw.integer(1, 3)) if varied else (0, 1)
    counts = [comb(m + degree - 1, degree) for degree in range(lowest, d + 1)]
    pure, mixed = counts[-1], sum(counts)
    inner = rf"{X} \cdot {Z}"
    kernel = _power(inner, lowest) + _power(f"{c} + {inner}", d - lowest)
    ordered = "Products such as x₁x₂ and x₂x₁ are the same monomial. Count it once."
    mistakes = [
        (sum(comb(d - lowest, k) * m ** (lowest + k) for k in range(d - lowest + 1)), ordered),
        (pure, f"The {c} brings in lower degrees too."),
    ]
    if lowest:
        mistakes.append((comb(m + d, d), f"Multiply out: no term has a degree below {lowest}."))
    return Problem(
        {"m": m, "d": d} | ({"lowest": lowest} if lowest else {}),
        [
            f"The inputs have {m} features. How many different monomials does the feature map of "
            f"$K_1 = {_power(inner, d)}$ have? And that of $K_2 = {kernel}$?"
        ],
        [
            Part(
                "monomials of K₁",
                Fraction(pure),
                f"Count those of degree exactly {d}.",
                [(m**d, ordered)],
            ),
            Part(
                "monomials of K₂",
                Fraction(mixed),
                "Count those of each degree that appears, and add.",
                mistakes,
            ),
        ],
        [
            f"A monomial of degree $k$ chooses $k$ of the {m} features, with repeats and without "
            rf"order. There are $\binom{{{m} + k - 1}}{{k}}$ ways. $K_1$ has only the degree {d}, "
            rf"which gives $\binom{{{m + d - 1}}}{{{d}}} = {pure}$.",
            f"Multiplied out, $K_2$ has each power of ${inner}$ from {lowest} to {d}, with a "
            f"positive coefficient. Those degrees give ${added(counts)} = {mixed}$ monomials.",
        ],
        steps=[
            Step(
                "pure",
                "monomials of K₁",
                f"Choose {d} of the {m} features, with repeats and without order.",
                pure,
            ),
            Step(
                "lowest",
                "lowest degree in K₂",
                f"Multiply out $K_2$. What is the lowest power of ${inner}$ in it?",
                lowest,
                "Take the constant from every bracket that has one.",
            ),
            Step(
                "lower",
                "monomials of lower degrees",
                f"Count the monomials of $K_2$ whose degree is below {d}.",
                lambda lowest: sum(comb(m + k - 1, k) for k in range(d) if k >= lowest),
                "Count each degree as in the first step. Degree 0 has one monomial, the constant.",
            ),
            Step(
                "mixed",
                "monomials of K₂",
                f"Add those of degree {d}.",
                lambda pure, lower: pure + lower,
            ),
        ],
    )


@topic(8, "Kernels on sets and strings (optional)")
def string_kernel(draw: Draw) -> Problem | None:
    """The substring kernel, and the distance of two strings"""
    p = draw.integer(2, 3)
    letters = draw.shuffled("ACGT")[: 5 - p]  # few, so that substrings repeat
    s, t = ("".join(draw.choice(letters) for _ in range(draw.integer(6, 8))) for _ in range(2))
    found = [Counter(word[i : i + p] for i in range(len(word) - p + 1)) for word in (s, t)]
    pieces = sorted(found[0] | found[1])
    u, v = (exact([counts[piece] for piece in pieces]) for counts in found)
    if s == t or not 4 <= len(pieces) <= 7:
        return None
    squared, listed = (u - v) @ (u - v), ", ".join(pieces)
    sliding = f"Slide a window of {p} letters along the string, one letter at a time."
    rows = [[f"$p = {p}$", *pieces], [":-:"] * (len(pieces) + 1), [s, *u], [t, *v]]
    return Problem(
        {"s": list(s.encode()), "t": list(t.encode()), "p": p},
        [
            f"The substring kernel has one feature for each string of {p} letters. It counts how "
            "often that string occurs, and occurrences may overlap.",
            f"For $s$ = {s} and $t$ = {t}, find $K(s, t)$ and their squared distance in feature "
            "space.",
        ],
        [
            Part(
                "K(s,t)",
                u @ v,
                "Multiply the two counts of each substring, and add.",
                [(len(found[0] & found[1]), "A substring counts as often as it occurs, not once.")],
            ),
            Part(
                "squared distance",
                squared,
                "The squared distance is K(s, s) + K(t, t) − 2K(s, t).",
                [(squared + u @ v, "The mixed term appears twice: −2K(s, t).")],
            ),
        ],
        [
            f"{sliding} These are the counts. All other features are 0 for both strings.",
            "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows),
            f"$K(s, t) = {products(u, v)} = {u @ v}$.",
            f"The sums of the squared counts are $K(s, s) = {u @ u}$ and $K(t, t) = {v @ v}$. So "
            rf"the squared distance is ${u @ u} + {v @ v} - 2 \cdot {u @ v} = {squared}$.",
        ],
        steps=[
            Step("u", f"{listed} in s", f"Count each of these substrings in {s}.", u, sliding),
            Step("v", f"{listed} in t", f"Count them in {t}.", v, sliding),
            Step("K", "K(s,t)", "Take the dot product of the counts.", lambda u, v: u @ v),
            Step(
                "own",
                "K(s,s), K(t,t)",
                "Do the same for each string with itself.",
                lambda u, v: exact([u @ u, v @ v]),
                "Add the squares of the counts.",
            ),
            Step(
                "squared",
                "squared distance",
                "Combine the three kernel values.",
                lambda K, own: own.sum() - 2 * K,
            ),
        ],
    )
