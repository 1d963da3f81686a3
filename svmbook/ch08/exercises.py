"""Exercises of chapter 8: feature spaces."""

from collections import Counter
from itertools import pairwise
from math import comb
from typing import Any

import numpy as np

from svmcore import Polynomial
from svmcore.exercises import exercise, expect, fields, read, rounding
from svmcore.geometry import kernel_distance

from . import working


@exercise("8.1", fields=[fields.number("Distance", "sqrt(43)")], working=working.DISTANCE)
def distance_in_feature_space(answer: Any) -> str:
    points, kernel = np.array([[1, 2], [2, 0]]), Polynomial(2)
    x, z = points
    (xx, xz), (_, zz) = kernel(points, points)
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


@exercise(
    "8.2",
    fields=[
        fields.group(
            "Your counterexample",
            fields.numbers("The points xᵢ", "0, 1/2, 1"),
            fields.numbers("The numbers cᵢ", "1, -2, 1"),
        )
    ],
)
def witness_against_a_kernel(answer: Any) -> str:
    points, weights = read.parts(answer, "points", "c")
    x = read.vector(points, what="numbers for the points")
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


@exercise("8.3", fields=[fields.number("Dimension", "20")])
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


_CANDIDATES = {
    "a": r"$1 + (\mathbf x \cdot \mathbf z) \, e^{-\lVert \mathbf x - \mathbf z \rVert^2}$",
    "b": r"$\mathbf x \cdot \mathbf z - 1$",
    "c": r"$\sin x_1 \, \sin z_1$",
    "d": r"$\lVert \mathbf x - \mathbf z \rVert^2$",
}


@exercise("8.5", fields=[fields.ticks("The kernels", "a, c", _CANDIDATES)])
def which_are_kernels(answer: Any) -> str:
    why = {
        "a": "Look again at (a). Which rules give a product, and a sum with a constant?",
        "b": "Look again at (b). What is K(x, x) for a short x, and what must it be?",
        "c": "Look again at (c). Can you write it as g(x) g(z)?",
        "d": "Look again at (d). Find d² for two different points.",
    }
    expect.choices(answer, "ac", why)
    return "A kernel may take negative values, and a function that never does may fail to be one."


@exercise("8.6", fields=[fields.vector("Eigenvalues", "2/3, 2/5", ["one", "the other"])])
def mercer_by_hand(answer: Any) -> str:
    powers = np.array([1, 2])
    squared_norms = 2 / (2 * powers + 1)
    given = read.vector(answer, 2)
    given = given[np.argsort(given)[::-1]]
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


@exercise(
    "8.7",
    fields=[fields.formula("K(x, z) for x ≤ z", "x^2", "x z"), fields.number("Distance", "4")],
)
def weighted_thresholds(answer: Any) -> str:
    kernel, distance = read.parts(answer, "K", "distance")
    mistakes = [
        ("z**2", "Beyond the smaller point, one of the two indicators is 0."),
        ("x", "That is the kernel without the weights. The product of the features is 2t."),
        ("2 * x**2", "The integral of t is t²/2."),
        ("2 * x", "That is the product at t = x. Integrate it over t."),
        ("2 * sqrt(2) * x * sqrt(x) / 3", "Both features bring a factor √(2t)."),
    ]
    advice = "Integrate the product of the two features, over the t where it is not 0."
    expect.formula(kernel, "x**2", "x z", mistakes, advice, positive="x z", where={"z": "x + z"})
    (xx, xz), (_, zz) = np.minimum.outer([3, 5], [3, 5]) ** 2
    slips = [
        (xx + zz - 2 * xz, "That is d². Take its square root."),
        (np.sqrt(xx + zz - xz), "K(x, z) appears twice when you multiply out the square."),
        (5 - 3, "That is the distance on the number line. Use the kernel."),
        (np.sqrt(5 - 3), "That is the distance without the weights."),
    ]
    expect.number(distance, np.sqrt(xx + zz - 2 * xz), slips, "Find K(3, 3), K(5, 5) and K(3, 5).")
    return "High thresholds weigh more, so the same gap is a greater distance further up."


@exercise(
    "8.8",
    fields=[
        fields.number("Substring kernel", "5"),
        fields.number("Squared distance", "4"),
        fields.number("Shared subsets", "8"),
    ],
)
def strings_and_sets(answer: Any) -> str:
    words = "BANANA", "CABANA"
    counts = [Counter(pairwise(word)) for word in words]
    features = np.array([[count[u] for u in counts[0] | counts[1]] for count in counts])
    (ss, st), (_, tt) = features @ features.T
    kernel, squared, subsets = read.parts(answer, "K", "squared distance", "shared subsets")
    mistakes = [
        (len(counts[0] & counts[1]), "A substring may occur more than once. Multiply its counts."),
        (features.sum(), "Multiply the two counts of each substring. Do not add them."),
    ]
    expect.number(kernel, st, mistakes, "Count each pair of neighbouring letters in each string.")
    mistakes = [
        (np.sqrt(ss + tt - 2 * st), "That is the distance. The question asks for its square."),
        (ss + tt - st, "K(s, s′) appears twice when you multiply out the square."),
        (features.sum() - 2 * st, "K(s, s) adds up the squares of the counts."),
    ]
    advice = "You need the kernel of each string with itself too."
    expect.number(squared, ss + tt - 2 * st, mistakes, advice)
    shared = len(set(words[0]) & set(words[1]))
    mistakes = [
        (shared, "That counts the shared letters. How many subsets can you make of them?"),
        (2**shared - 1, "The empty subset counts too."),
        (2 ** len(set("".join(words))), "Use only the letters that are in both sets."),
    ]
    expect.number(subsets, 2**shared, mistakes, "Find the letters that are in both strings.")
    return "Neither kernel needed the strings to be vectors."


@exercise(
    "8.9",
    fields=[
        fields.formula("Step 1: cᵀKc", "p t^2 - 2 r t + q", "p q r t"),
        fields.formula("Step 2: its least value", "q - r^2/p", "p q r"),
        fields.number("Step 3: r, if p = 0", "0"),
    ],
)
def cauchy_schwarz(answer: Any) -> str:
    form, least, degenerate = read.parts(answer, "cᵀKc", "least value", "r")
    mistakes = [
        ("p*t**2 - r*t + q", "The Gram matrix holds r twice, once on each side of the diagonal."),
        ("p*t**2 + 2*r*t + q", "The mixed terms have the factor c₁c₂, and c₂ is negative."),
        ("p*t**2 - 2*r*t - q", "The last term has the factor c₂², which is positive."),
    ]
    advice = "Add up cᵢcⱼKᵢⱼ over the four entries of the Gram matrix."
    expect.formula(form, "p*t**2 - 2*r*t + q", "p q r t", mistakes, advice)
    mistakes = [
        ("r / p", "That is the best t. Put it into the parabola."),
        ("p*q - r**2", "That is p times the least value."),
        ("q - 2 * r**2 / p", "The term pt² is missing."),
    ]
    advice = "Set the derivative in t to 0, and put that t back."
    expect.formula(least, "q - r**2 / p", "p q r", mistakes, advice, positive="p")
    advice = "With p = 0, cᵀKc is a straight line in t. Which lines are never negative?"
    expect.number(degenerate, 0, otherwise=advice)
    return "Those are the steps. Now mark your written proof by the scheme in the solution."
