"""Exercises of chapter 7: kernels."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from svmcore import RBF, NotSeparableError, Polynomial, fit
from svmcore.data import xor
from svmcore.exercises import Wrong, exercise, expect, fields, read
from svmcore.theory import cover_count

if TYPE_CHECKING:
    from svmcore.drawing import Scene

_LINE, _LINE_LABELS = np.array([-1.0, 1, 2, 3, 5]), np.array([1, -1, 1, -1, 1])


def _lifted(answer: Any) -> np.ndarray:
    """The five points, each with the student's second feature."""
    feature = read.formula(answer, "x")
    values = []
    for x in _LINE:
        unreal = f"Your feature is not a real number at x = {x:g}."
        try:
            value = feature.subs(dict.fromkeys(feature.free_symbols, int(x))).evalf(30)
        except (ValueError, TypeError, ZeroDivisionError):  # as in max(0, sqrt(x)) at x = −1
            raise Wrong(unreal) from None
        values.append(value)
        expect.that(value.is_Number and value.is_real, unreal)
        expect.that(abs(value) < 1e9, f"Your feature is huge at x = {x:g}. Keep it under 10⁹.")
    return np.column_stack([_LINE, np.array(values, dtype=float)])


def _lifted_points(answer: Any) -> "Scene":
    from svmcore.drawing import Panel, Scene, marks, shapes

    X = _lifted(answer)
    panel = Panel(
        *shapes.around(X), size=(480, 300), equal=False, xlabel="x", ylabel="your feature"
    )
    panel.add(marks.labelled(X, _LINE_LABELS, size=1.3))
    return Scene([panel], "The five points, lifted by you.", legend=marks.class_legend())


@exercise(
    "7.1",
    picture=_lifted_points,
    fields=[fields.formula("Your second feature", "((x - 1)(x - 3))^2", "x")],
)
def a_second_feature(answer: Any) -> str:
    X = _lifted(answer)
    spans = np.ptp(X, axis=0)
    try:
        fit(X / np.where(spans > 0, spans, 1), _LINE_LABELS, C=math.inf)
    except NotSeparableError:
        flat = np.linalg.matrix_rank(X - X[0]) < 2
        expect.that(not flat, "Your points still lie on one line. The feature must bend.")
        raise Wrong(
            "No line separates your lifted points. The label changes four times along x, so a "
            "line must cross the graph of your feature four times."
        ) from None
    return "A line in your picture now cuts the original axis into five pieces."


@exercise("7.2", fields=[fields.number("Separable labellings", "84")])
def count_labellings(answer: Any) -> str:
    n, m = 7, 3
    right = cover_count(n, m + 1)
    mistakes = [
        (cover_count(n, m), "One term is missing. The sum runs from k = 0 up to m itself."),
        (right / 2, "Swapping the two labels gives another labelling: keep the factor 2."),
        # With n on top of the binomial coefficients, the sum happens to be 2ⁿ too.
        (2**n, "That is all the labellings. In the formula, did you put n − 1 on top?"),
        (right / 2**n, "That is the share. The question asks how many."),
    ]
    expect.number(answer, right, mistakes, "Write out the terms of the sum one by one.")
    return f"That is {right / 2**n:.0%} of all {2**n}. In the plane it is {cover_count(n, 3)}."


@exercise("7.3")
def cubic_features(answer: Any) -> str:
    phi = read.function(answer)
    X = np.random.default_rng(7).normal(size=(12, 2)).round(1)
    first = read.vector(phi(X[0]), what="a list of features")
    features = np.array([read.vector(phi(x), len(first)) for x in X])
    monomials = X[:, :1] ** np.arange(4) * X[:, 1:] ** np.arange(3, -1, -1)

    def gives(K: np.ndarray, room: float = 5e-3) -> bool:  # enough for √3 typed as 1.73
        lengths = np.sqrt(K.diagonal())
        return bool((abs(features @ features.T - K) <= room * np.outer(lengths, lengths)).all())

    if gives((X @ X.T) ** 3):
        return "Any map with these dot products is as good: the SVM sees nothing else."
    mistakes = [
        (monomials @ monomials.T, "The products are right, but the mixed ones need a coefficient."),
        (
            monomials * [1, 9, 9, 1] @ monomials.T,
            "A coefficient appears twice in φ(x)·φ(z), once from each side. Take its square root.",
        ),
        (X**3 @ X.T**3, "The cube of a sum is not the sum of the cubes. Add the mixed terms."),
        ((X @ X.T) ** 2, "Those are the features of the square. Expand the cube."),
        ((1 + X @ X.T) ** 3, "Those belong to (1 + x·z)³. This kernel has no constant."),
    ]
    for K, message in mistakes:
        expect.that(not gives(K), message)
    expect.that(not gives((X @ X.T) ** 3, 0.04), "That is close. Do not round the coefficients.")
    raise Wrong("φ(x)·φ(z) is not (x·z)³. Expand (x₁z₁ + x₂z₂)³, and split each term in two.")


@exercise("7.4", fields=[fields.vector("α", "1/4, 1/4, 0, 0"), fields.number("Q", "1/4")])
def xor_without_the_constant(answer: Any) -> str:
    X, y = xor()
    hint = "Write out the new Gram matrix. It has more entries off the diagonal than before."
    kernel = Polynomial(2, coef0=0)
    alpha, dual = read.parts(answer, "alpha", "Q")
    best = fit(X, y, kernel, math.inf)
    expect.alpha(alpha, X, y, otherwise=hint, kernel=kernel)
    mistakes = [(best.alpha.sum(), "That is Σαᵢ. Q has a second term, which is subtracted.")]
    expect.number(dual, best.dual_objective, mistakes, "Put an optimal α into Q.")
    return "Opposite corners have the same features, so they may share their α in any way."


@exercise("7.5", fields=[fields.number("γ", "1/8"), fields.number("K", "exp(-1)")])
def gamma_from_sigma(answer: Any) -> str:
    sigma, x, z = 2, np.array([1, 2]), np.array([3, 4])
    gamma, squared = 1 / (2 * sigma**2), ((x - z) ** 2).sum()
    given, value = read.parts(answer, "gamma", "K")
    mistakes = [
        (sigma, "That is σ. A wide kernel has a large σ but a small γ."),
        (1 / sigma**2, "Either the 2 or the square is missing from your γ."),
        (1 / sigma, "γ is not 1/σ. Compare the two exponents."),
        (2 * sigma**2, "γ multiplies the squared distance, where 2σ² divides it."),
    ]
    expect.number(given, gamma, mistakes, "Compare the two ways of writing the exponent.")
    slips = [
        (np.exp(-gamma * np.sqrt(squared)), "The distance must be squared."),
        (np.exp(-sigma * squared), "You used σ in place of γ."),
        (np.exp(gamma * squared), "The exponent is negative, so K is at most 1."),
    ]
    expect.number(value, RBF(gamma)(x, z)[0, 0], slips, "Find ‖x − z‖², and multiply it by −γ.")
    return "Libraries differ in which of σ and γ they ask for, so always look."


@exercise("7.6", fields=[fields.vector("α", "8/5, 2/5, 2/5, 2/5, 2/5"), fields.number("b", "3/5")])
def identity_gram_matrix(answer: Any) -> str:
    y = np.array([-1, 1, 1, 1, 1])
    X, kernel = np.arange(len(y))[:, None], RBF(100)
    alpha, b = read.parts(answer, "alpha", "b")
    mistakes = [(np.ones(len(y)), "That would do with b = 0, but it breaks Σαᵢyᵢ = 0.")]
    hint = "At xᵢ, only its own term and b are left in f. What must f be there?"
    expect.alpha(alpha, X, y, mistakes, hint, kernel=kernel)
    expect.number(b, fit(X, y, kernel, math.inf).b, otherwise="Use f(xᵢ) = yᵢ at any one point.")
    return (
        "Away from the training points f = b, so every new point is given to the larger class. "
        "A large γ only makes this easy: the RBF kernel separates distinct points for every γ > 0."
    )


@exercise(
    "7.7",
    fields=[
        fields.formula("Step 1: what r adds to the double sum", "0", "r n"),
        fields.formula("Step 2: the factor s", "1/a", "a"),
        fields.formula("Step 3: C′", "C/a", "a C"),
    ],
)
def shifted_and_scaled_kernel(answer: Any) -> str:
    added, factor, bound = read.parts(answer, "what r adds", "s", "C′")
    signs = "Each term also has the factor αᵢyᵢαⱼyⱼ. Write their sum as a square."
    mistakes = [("r", signs), ("n**2 * r", signs), ("n * r", signs)]
    expect.formula(added, "0", "r n", mistakes, "What is Σαᵢyᵢ for a feasible α?")
    mistakes = [
        ("a", "The kernel has grown, so the multipliers must shrink."),
        ("1 / sqrt(a)", "That keeps the double sum as it was, but Σαᵢ changes too."),
        ("1 / a**2", "The double sum gains the factor as², and Σαᵢ gains s. Make them equal."),
    ]
    advice = "Both terms of Q must be multiplied by the same number."
    expect.formula(factor, "1 / a", "a", mistakes, advice, positive="a")
    mistakes = [
        ("C", "The multipliers are rescaled, so their upper bound must be too."),
        ("a * C", "α′ = sα must reach C′ just when α reaches C."),
    ]
    advice = "Multiply 0 ≤ αᵢ ≤ C by s."
    expect.formula(bound, "C / a", "a C", mistakes, advice, positive="a C")
    return "Those are the steps. Now mark your written proof by the scheme in the solution."
