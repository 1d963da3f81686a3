"""Exercises of chapter 8: feature spaces."""

from math import comb
from typing import Any

import numpy as np

from svmcore import Polynomial
from svmcore.exercises import exercise, expect, read, rounding
from svmcore.geometry import kernel_distance


@exercise("8.1")
def distance_in_feature_space(answer: Any) -> str:
    points, kernel = np.array([[1, 2], [2, 0]]), Polynomial(2)
    (x, z), ((xx, xz), (_, zz)) = points, kernel(points, points)
    mistakes = [
        (xx + zz - 2 * xz, "That is d². Take its square root."),
        (np.sqrt(xx + zz - xz), "K(x, z) appears twice when you multiply out the square."),
        (np.sqrt(xx + zz + 2 * xz), "That is the length of φ(x) + φ(z). Check the sign."),
        (kernel_distance(x, z), "That is the distance in the plane. Use the kernel."),
        (kernel_distance(x, z, Polynomial(2, coef0=0)), "You left out the kernel's 1."),
        (xz, "That is K(x, z), an inner product. You need K(x, x) and K(z, z) as well."),
    ]
    expect.number(answer, kernel_distance(x, z, kernel), mistakes, "Find three values of K.")
    return "You measured a distance in six dimensions without finding one coordinate there."


@exercise("8.2")
def witness_against_a_kernel(answer: Any) -> str:
    points, weights = read.parts(answer, "points", "c")
    x = read.vector(points, what="a list of numbers for the points")
    c = read.vector(weights, len(x), f"{len(x)} numbers for c, one for each point")
    expect.that(c.any(), "With c = 0 the sum is 0 for every function. It must be negative.")
    expect.that(
        len(np.unique(x)) > 2,
        "Two different points are too few: K is 1 on the diagonal and at most 1 off it.",
    )
    expect.that(
        c.min() < 0 < c.max(), "Every value of K is positive, so c needs entries of both signs."
    )
    with np.errstate(over="ignore"):
        K = np.exp(-(np.subtract.outer(x, x) ** 4))
    expect.that(
        np.linalg.eigvalsh(K)[0] < -1e-12,
        "No c can work: this Gram matrix has no negative eigenvalue. "
        "The middle point should be much like both ends, and the ends unlike each other.",
    )
    c = c / abs(c).max()
    expect.that(
        c @ K @ c < -1e-13,
        "Those points can work, but this c does not make cᵀKc negative. "
        "Try the eigenvector of the smallest eigenvalue.",
    )
    return "A squared length cannot be negative, so no feature map gives this function."


@exercise("8.3")
def count_monomials(answer: Any) -> str:
    features, degree = 4, 3
    right = comb(features + degree - 1, degree)
    mistakes = [
        (comb(features + degree, degree), "That counts the lower degrees too. There is no 1 here."),
        (features**degree, "That counts x₁x₂x₃ and x₂x₁x₃ separately. They are one monomial."),
        (comb(features, degree), "A feature may be used more than once, as in x₁²x₂."),
        (features * (features - 1), "Those are the terms like x₁²x₂. There are two other kinds."),
        (features * (features - 1) * (features - 2), "Order is ignored, and a feature may repeat."),
        (features**2, "You have the terms like x₁³ and x₁²x₂. Add those like x₁x₂x₃."),
        (features + comb(features, 3), "The terms like x₁²x₂ are missing."),
        (right - comb(features, 2), "x₁²x₂ and x₁x₂² are different monomials. Count both."),
        (comb(features + degree, degree) - 1, "That counts degrees 1 and 2 too. Keep only 3."),
        (comb(features + degree - 1, features), "You swapped the degree and the feature count."),
        (degree**features, "A monomial is a choice of 3 factors from 4 features, in any order."),
        (comb(features + 1, 2), "That is the count for degree 2, or for three features."),
    ]
    expect.number(answer, right, mistakes, "Count the monomials whose degree is exactly 3.")
    return "No Gram matrix of this kernel has a higher rank, however many points you take."


@exercise("8.4")
def build_a_feature_map(answer: Any) -> str:
    phi = read.function(answer)
    X = np.random.default_rng(8).uniform(-2, 2, (12, 2)).round(1)
    rows = [read.vector(phi(x), what="a list of features") for x in X]
    expect.that(len(set(map(len, rows))) == 1, "Every point needs the same number of features.")
    given, dots = np.array(rows) @ np.array(rows).T, X @ X.T
    mistakes = [
        (16 * dots + dots**2, "The 4 has been squared, since both φ(x) and φ(z) bring a factor."),
        (4 * dots + X**2 @ X.T**2, "Multiply out (x·z)². It has a cross term too."),
        (4 * dots + (dots**2 + X**2 @ X.T**2) / 2, "The cross term of (x·z)² has a factor 2."),
        (4 * dots + 2 * dots**2 - X**2 @ X.T**2, "The cross term's 2 has been squared."),
        (dots + dots**2, "That is a map for x·z + (x·z)². Where is the 4?"),
    ]
    K = 4 * dots + dots**2
    room = 3e-3 * np.sqrt(np.outer(K.diagonal(), K.diagonal()))  # enough for √2 typed as 1.41
    for wrong, message in mistakes:
        expect.that((abs(given - wrong) > room).any(), message)
    expect.that(
        (abs(given - K) <= 10 * room).all(),
        "φ(x)·φ(z) is not K(x, z). Find a map for each of the two terms, and join the lists.",
    )
    expect.that((abs(given - K) <= room).all(), "That is close. Do not round the coefficients.")
    return "Any rotation of your features would have passed too."


@exercise("8.5")
def which_are_kernels(answer: Any) -> str:
    why = {
        "a": "Look again at (a). Which rules give a product, and a sum with a constant?",
        "b": "Look again at (b). What is K(x, x) for a short x, and what must it be?",
        "c": "Look again at (c). Can you write it as g(x) g(z)?",
        "d": "Look again at (d). Find d² for two different points.",
    }
    expect.choices(answer, "ac", why)
    return "A kernel may take negative values, and a function that never does may fail to be one."


@exercise("8.6")
def mercer_by_hand(answer: Any) -> str:
    powers = np.array([1, 2])
    squared_norms = 2 / (2 * powers + 1)
    given = np.sort(read.vector(answer, 2))[::-1]
    expect.that(
        not rounding.close(given, [1, 1]),
        "Those are the coefficients, but x and x² do not have length 1. Apply T to each.",
    )
    mistakes = [
        (squared_norms / 2, "Integrate from −1 to 1, not from 0."),
        (np.sqrt(squared_norms), "Those are the lengths of x and x². Apply T to each."),
    ]
    expect.array(given, squared_norms, mistakes, "Work out Tu for u(z) = z and for u(z) = z².")
    return "Two eigenvalues that are not zero, and so a feature space of two dimensions."
