"""Homework 3: the soft margin and kernels."""

import math
from fractions import Fraction
from itertools import product
from types import SimpleNamespace as Given
from typing import Any

import numpy as np

from svmcore import RBF, Kernel, Polynomial, Solution, fit
from svmcore.exercises import Draw, dot, expect, read, small


def problem_1(draw: Draw) -> dict[str, Any]:
    """Seven points and their optimal (w, b): three free, two bounded, and two with α = 0."""
    while True:
        n1, n2 = draw.choice([(1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1)])
        sign, offset = draw.choice([1, -1]), draw.integer(-4, 4)
        C = draw.choice([Fraction(1, 2), Fraction(1), Fraction(2)])
        y = [sign, sign, -sign, *(draw.choice([1, -1]) for _ in range(2)), 1, -1]
        doubled = [2, 2, 2, 1, -draw.integer(1, 2), *draw.integers(3, 5, 2)]  # 2·y·f(x)
        rows = [
            [
                x
                for x in product(range(-5, 6), repeat=2)
                if n1 * x[0] + n2 * x[1] + offset == label * f
            ]
            for label, f in zip(y, doubled, strict=True)
        ]
        X = [draw.choice(row) for row in rows]
        if len(set(X)) < 7:
            continue
        # Resolve w = Σαyx across the margin and along it. Points 0 and 1 share a label.
        across, along = ([dot(axis, x) for x in X] for axis in [(n1, n2), (-n2, n1)])
        bound = [C * y[3], C * y[4]]
        rest = Fraction(n1**2 + n2**2, 2) - dot(bound, across[3:5])
        lone = (rest + sum(bound) * across[0]) / (across[2] - across[0])
        pair = -sum(bound) - lone
        first = (-dot([lone, *bound], along[2:5]) - pair * along[1]) / (along[0] - along[1])
        free = [sign * first, sign * (pair - first), -sign * lone]
        if all(0 < alpha < C for alpha in free) and small(*free, denominator=24):
            order = draw.shuffled(range(7))
            return {
                "X": tuple(X[i] for i in order),
                "y": tuple(y[i] for i in order),
                "C": C,
                "w": (Fraction(n1, 2), Fraction(n2, 2)),
                "b": Fraction(offset, 2),
            }


def question_1a(answer: Any, given: Given) -> None:
    """The slacks and the primal objective."""
    slacks, objective = read.parts(answer, "slack", "objective")
    w, C = np.array(given.w, dtype=float), float(given.C)
    margins = given.y * (given.X @ w + float(given.b))
    slack = np.maximum(0, 1 - margins)
    errors_only = np.where(margins < 0, slack, 0)
    mistakes = [
        (1 - margins, "A slack variable is never negative. Where y·f ≥ 1, it is 0."),
        (errors_only, "A point inside the margin has slack, even on its own side."),
        (np.maximum(0, -margins), "Measure from the margin boundary, y·f = 1, not from f = 0."),
        (slack / np.linalg.norm(w), "Slack is measured in units of f. Do not divide by ‖w‖."),
    ]
    expect.array(slacks, slack, mistakes, "For the slacks, first list yᵢf(xᵢ) for every point.")
    mistakes = [
        (w @ w + C * slack.sum(), "The slacks are right, but the ½ is missing from ½‖w‖²."),
        (w @ w / 2 + slack.sum(), "The slacks are right, but their sum is multiplied by C."),
    ]
    hint = "The slacks are right. The objective is ½‖w‖² + CΣξᵢ."
    expect.number(objective, w @ w / 2 + C * slack.sum(), mistakes, hint)


def question_1b(answer: Any, given: Given) -> None:
    """The multipliers that prove it optimal."""
    hint = "Slack forces α = C, and y·f > 1 forces α = 0. Three unknowns remain."
    expect.alpha(answer, given.X, given.y, otherwise=hint, C=float(given.C))


def problem_2(draw: Draw) -> dict[str, Any]:
    """Two negative points and a positive one on a line, and a C too small for the hard margin."""
    while True:
        middle, behind, ahead = draw.integer(-6, 9), draw.integer(1, 6), draw.integer(1, 5)
        C = Fraction(1, draw.integer(2, 24))
        if C * ahead**2 < 2 and small(C * ahead, denominator=12):
            return {"x": (middle - behind, middle, middle + ahead), "y": (-1, -1, 1), "C": C}


def question_2a(answer: Any, given: Given) -> None:
    """The hard margin, and the least C that gives it."""
    w, b, threshold = read.parts(answer, "w", "b", "C_hard")
    best = fit(np.c_[list(given.x)], given.y, C=math.inf)
    hint = "Which two points are the support vectors? f is ±1 at them."
    expect.hyperplane((w, b), best.w, best.b, otherwise=hint, canonical=True)
    mistakes = [(best.alpha.sum(), "C limits each multiplier, not their sum.")]
    hint = "w and b are right. How large must the box be to hold the hard margin's α?"
    expect.number(threshold, best.alpha.max(), mistakes, hint)


def question_2b(answer: Any, given: Given) -> None:
    """w, and the interval of optimal b."""
    slope, low, high = read.parts(answer, "w", "b_low", "b_high")
    first, second, third = given.x
    C = given.C
    w = C * (third - second)
    mistakes = [(2 / (third - second), "That is the hard margin's w. Its α does not fit the box.")]
    expect.number(slope, w, mistakes, "For w, find α first. Two multipliers are at C.")
    limits = [1 - w * third, -1 - w * first]
    hint = "w is right. Each point's KKT condition is an inequality for b: write down all three."
    expect.number(low, -1 - w * second, otherwise=hint)
    mistakes = [(max(limits), "At that b one of the three points breaks its KKT condition.")]
    expect.number(high, min(limits), mistakes, hint)


def problem_3(draw: Draw) -> dict[str, Any]:
    """Three points on a line, the middle one of the other class. All are support vectors."""
    while True:
        x = tuple(sorted(draw.shuffled(range(-4, 5))[:3]))
        c, sign = draw.integer(1, 6), draw.choice([1, -1])
        # f = A x² + B x + b takes the values 1, −1, 1, and w = Σαyφ(x) fixes α.
        A = Fraction(2, (x[1] - x[0]) * (x[2] - x[1]))
        moment = -A * (x[0] + x[2]) / (2 * c)
        left = (A - moment * (x[1] + x[2])) / ((x[0] - x[1]) * (x[0] - x[2]))
        right = (A - moment * (x[0] + x[1])) / ((x[2] - x[0]) * (x[2] - x[1]))
        if min(left, right) > 0 and small(left, right, left + right, denominator=100):
            return {"x": x, "y": (sign, -sign, sign), "c": c}


def _quadratic(given: Given) -> Solution:
    return fit(np.c_[list(given.x)], given.y, kernel=Polynomial(2, coef0=given.c), C=math.inf)


def question_3a(answer: Any, given: Given) -> None:
    """The multipliers and b."""
    alpha, b = read.parts(answer, "alpha", "b")
    best = _quadratic(given)
    hint = "Write f(xᵢ) = yᵢ for all three points with the Gram matrix, and add Σαᵢyᵢ = 0."
    expect.alpha(alpha, best.X, given.y, otherwise=hint, kernel=best.kernel)
    expect.number(b, best.b, otherwise="α is right. Get b from f(xᵢ) = yᵢ at any of the points.")


def question_3b(answer: Any, given: Given) -> None:
    """The weights in feature space, and the margin width there."""
    weights, width = read.parts(answer, "w", "width_squared")
    best = _quadratic(given)
    signed, x = best.alpha * given.y, np.array(given.x)
    A, B = signed @ x**2, signed @ x
    mistakes: expect.Mistakes = [
        ([A, 2 * given.c * B, 0], "Those are the coefficients of x² and x in f. Mind the √(2c)."),
        ([A, B, 0], "The factor √(2c) belongs to the second feature, and so to its weight."),
        ([A, math.sqrt(2 * given.c) * B, best.b], "b is not one of the weights. What is Σαᵢyᵢc?"),
    ]
    right = [A, math.sqrt(2 * given.c) * B, 0]
    expect.array(weights, np.round(right, 10), mistakes, "Use w = Σαᵢyᵢφ(xᵢ).")
    mistakes = [
        (best.margin_width, "w is right. The question asks for the square of the width."),
        (best.margin_width**2 / 4, "w is right. That is the squared margin, not the width."),
    ]
    expect.number(width, best.margin_width**2, mistakes, "w is right. The width is 2/‖w‖.")


def problem_4(draw: Draw) -> dict[str, Any]:
    """Five of the six entries of a Gram matrix, taken from points in a plane."""
    while True:
        u, v, w = (draw.integers(-3, 3, 2) for _ in range(3))
        areas = [a[0] * v[1] - a[1] * v[0] for a in (u, w)]
        if all(areas) and dot(u, v) and dot(v, w) and dot(v, v) <= 10:
            pairs = {"K11": (u, u), "K22": (v, v), "K33": (w, w), "K12": (u, v), "K23": (v, w)}
            return {name: int(dot(*pair)) for name, pair in pairs.items()}


def _ends(K: Given) -> np.ndarray:
    half = math.sqrt((K.K11 * K.K22 - K.K12**2) * (K.K22 * K.K33 - K.K23**2))
    return (K.K12 * K.K23 + np.array([-half, half])) / K.K22


def question_4a(answer: Any, given: Given) -> None:
    """The interval of possible entries."""
    loose = math.sqrt(given.K11 * given.K33)
    mistakes = [
        ([-loose, loose], "That is Cauchy–Schwarz for x₁ and x₃ alone. x₂ restricts them further."),
        (_ends(given)[::-1], "Give the smaller end first."),
    ]
    expect.array(answer, _ends(given), mistakes, "The determinant is a quadratic in t.")


def question_4b(answer: Any, given: Given) -> None:
    """φ(x₃) in terms of the other two."""
    corner = [[given.K11, given.K12], [given.K12, given.K22]]
    at_low, at_high = (np.linalg.solve(corner, [t, given.K23]).round(10) for t in _ends(given))
    hint = "Take the inner product of the equation with φ(x₁), and then with φ(x₂)."
    expect.array(answer, at_high, [(at_low, "That is for the smallest t, not the largest.")], hint)


def _kernel_and_points(rng: np.random.Generator) -> tuple[Kernel, np.ndarray]:
    kernel = RBF(round(rng.uniform(0.2, 1), 1)) if rng.random() < 0.5 else Polynomial(2)
    return kernel, rng.normal(size=(7, 2)).round(1)


def question_5a(answer: Any, given: Given) -> None:
    """Squared distances to a mean in feature space."""

    def inputs(rng: np.random.Generator) -> tuple[Any, ...]:
        return *_kernel_and_points(rng), rng.normal(size=(3, 2)).round(1)

    def varying(kernel: Kernel, X: np.ndarray, Z: np.ndarray) -> np.ndarray:
        return np.diag(kernel(Z, Z)) - 2 * kernel(Z, X).mean(axis=1)

    def right(kernel: Kernel, X: np.ndarray, Z: np.ndarray) -> np.ndarray:
        return varying(kernel, X, Z) + kernel(X, X).mean()

    mistakes = [
        (varying, "The squared length of the mean itself is missing."),
        (lambda *case: np.sqrt(right(*case)), "Return the squared distances."),
        (
            lambda k, X, Z: varying(k, X, Z) + np.diag(k(X, X)).mean(),
            "That is the mean of the squared distances. ‖μ‖² needs every pair of points.",
        ),
        (
            lambda k, X, Z: right(k, X.mean(axis=0, keepdims=True), Z),
            "The mean of the φ(xᵢ) is not φ of the mean of the xᵢ.",
        ),
        (
            lambda k, X, Z: right(k, X, Z) + 1 - np.diag(k(Z, Z)),
            "K(z, z) is 1 for the RBF kernel, but not for every kernel.",
        ),
    ]
    expect.function(answer, right, inputs, mistakes, "Expand ‖φ(z) − μ‖².", seed=given.seed)


def question_5b(answer: Any, given: Given) -> None:
    """The nearest-mean rule in the form of an SVM."""

    def inputs(rng: np.random.Generator) -> tuple[Any, ...]:
        return *_kernel_and_points(rng), rng.permutation(np.repeat([-1, 1], [2, 5]))

    def right(kernel: Kernel, X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
        minus, plus = (kernel(X[y == label], X[y == label]).mean() for label in (-1, 1))
        return 1 / (y == y[:, None]).sum(axis=1), (minus - plus) / 2

    def scaled(alpha: float, b: float) -> Any:
        return lambda *case: (alpha * right(*case)[0], b * right(*case)[1])

    mistakes = [
        (scaled(1, -1), "α is right. Check the sign of b."),
        (scaled(1, 0), "α is right, but the two means differ in length, so b is not 0."),
        (scaled(1, 2), "α is right. The ½ applies to b as well."),
        (scaled(2, 2), "That is the right rule at twice the scale. Mind the ½ in f."),
        (lambda k, X, y: (y * right(k, X, y)[0], right(k, X, y)[1]), "Return αᵢ, not αᵢyᵢ."),
    ]
    hint = "Subtract the two squared distances on paper. The classes differ in size."
    expect.function(answer, right, inputs, mistakes, hint, seed=given.seed)
