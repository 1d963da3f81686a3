"""Exercises of chapter 10: sequential minimal optimisation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmcore import RBF, Polynomial
from svmcore.data import running_example
from svmcore.exercises import Wrong, exercise, expect, fields, read

from . import working


@exercise("10.1", fields=[fields.number("Number of points", "sqrt(4*10^9)")])
def points_that_fit_in_memory(answer: Any) -> str:
    memory, each = 32e9, 8
    mistakes = [
        (memory / each, "That is how many numbers fit. The Gram matrix holds n × n of them."),
        (np.sqrt(memory), "Each entry takes 8 bytes, not one."),
        (np.sqrt(2 * memory / each), "Symmetry would save half, but here all of it is stored."),
        (np.sqrt(memory) / each, "Divide by 8 before you take the square root."),
    ]
    expect.number(answer, np.sqrt(memory / each), mistakes, "Set 8n² equal to the memory.")
    return "To double n you would need four times the memory."


@exercise(
    "10.2", fields=[fields.vector("α", "0.1, 0.02, 0, 0.1, 0, 0.02")], working=working.SECOND_STEP
)
def another_second_step(answer: Any) -> str:
    X, y = running_example()
    alpha, i, j = np.array([0.1, 0, 0, 0.1, 0, 0]), 5, 1
    wanted = y - X @ ((alpha * y) @ X)
    slope, eta = wanted[i] - wanted[j], np.sum((X[i] - X[j]) ** 2)
    rows = np.eye(len(y))
    direction = y[i] * rows[i] - y[j] * rows[j]
    t = slope / eta
    mistakes = [
        (alpha + t * (rows[i] - rows[j]), "αⱼ changes by −yⱼt, and this yⱼ is −1."),
        (t * direction, "That is the change in α. The other multipliers keep their values."),
        (alpha + 2 / eta * direction, "The slope is yᵢ − yⱼ only while w = 0. Find bᵢ − bⱼ."),
        (alpha + slope / np.sqrt(eta) * direction, "η is the squared distance of the two points."),
        (alpha + t / 2 * direction, "The 2 from differentiating t² cancels the ½ before it."),
    ]
    expect.array(answer, alpha + t * direction, mistakes, "Find bᵢ, bⱼ and η, and then t.")
    return f"Q rises by {slope * t / 2:g}, less than in the text's step 2: the pair matters."


@exercise("10.3")
def ends_of_the_segment(answer: Any) -> str:
    def ends(a_i: float, a_j: float, y_i: int, y_j: int, C: float) -> tuple[float, float]:
        at_bounds = a_j + y_i * y_j * (a_i - np.array([0, C]))
        return max(0, at_bounds.min()), min(C, at_bounds.max())

    def inputs(rng: np.random.Generator) -> tuple[Any, ...]:
        C = float(rng.integers(1, 6))
        return *rng.uniform(0, C, 2).round(1).tolist(), *rng.choice([-1, 1], 2).tolist(), C

    def labels(change: Callable[[int], int]) -> Callable[..., tuple[float, float]]:
        return lambda a_i, a_j, y_i, y_j, C: ends(a_i, a_j, 1, change(y_i * y_j), C)

    mistakes = [
        (lambda *given: (0, given[-1]), "αᵢ moves too, and it may reach 0 or C before αⱼ does."),
        (labels(lambda same: -same), "The cases are swapped. Equal labels keep the sum fixed."),
        (labels(lambda _: 1), "That is right for equal labels. What stays fixed if they differ?"),
        (labels(lambda _: -1), "That is right for unequal labels. What stays fixed if they agree?"),
        (lambda a_i, a_j, *rest: ends(a_j, a_i, *rest), "Those are the ends for αᵢ, not for αⱼ."),
        (lambda *given: ends(*given)[::-1], "Return the lower end first."),
    ]
    hint = "Both multipliers must stay between 0 and C."
    expect.function(answer, ends, inputs, mistakes, hint, trials=40)
    return "Many accounts of SMO call these ends L and H, and clip αⱼ to them."


@exercise("10.4", fields=[fields.points("Your two points", "1, 2; -1, -2", ["x", "z"])])
def no_curvature(answer: Any) -> str:
    X = read.points(answer, 2)
    size = np.abs(X).max()
    expect.that((X[0] != X[1]).any(), "One point twice has η = 0 with any kernel. Use two.")
    if not np.allclose(X[0], -X[1], rtol=1e-3, atol=1e-9 * size):
        K = Polynomial(2, coef0=0)(X / size, X / size)
        expect.that(K[0, 1] > 0, "K(x, z) = 0 makes the images perpendicular, not equal.")
        expect.that(
            not np.isclose(K[0, 0], K[1, 1]),
            "Their images are equally long, but they are not the same point, so η > 0.",
        )
        raise Wrong("η is above 0 for these. It is 0 only when φ(x) = φ(z).")
    return "This kernel cannot tell x from −x. With opposite labels, no hard margin exists."


@exercise(
    "10.5",
    fields=[
        fields.choice("Point i", "4", list("123456")),
        fields.choice("Point j", "5", list("123456")),
        fields.number("KKT gap", "0.8"),
    ],
)
def maximal_violating_pair(answer: Any) -> str:
    y, C = np.array([1, 1, 1, -1, -1, -1]), 1
    alpha = np.array([1, 0.4, 0, 1, 0, 0.4])
    wanted = np.array([0.9, 0.2, -0.8, 0.5, -0.3, 0.1])
    lower = np.flatnonzero(np.where(y > 0, alpha < C, alpha > 0))
    upper = np.flatnonzero(np.where(y > 0, alpha > 0, alpha < C))
    i, j = lower[wanted[lower].argmax()], upper[wanted[upper].argmin()]
    given_i, given_j, gap = read.parts(answer, "i", "j", "gap")
    pair = read.vector([given_i, given_j], 2) - 1
    expect.that(list(pair) != [j, i], "Swap them: i sets the lower bound on b, and j the upper.")
    expect.that(list(pair + 1) != [i, j], "Count the points from 1, as the table does.")
    expect.that(np.isin(pair, range(len(y))).all(), "i and j are numbers of points, 1 to 6.")
    first, second = (f"Point {row + 1:g} gives no" for row in pair)
    expect.that(pair[0] in lower, f"{first} lower bound on b: its αy cannot rise.")
    expect.that(pair[1] in upper, f"{second} upper bound on b: its αy cannot fall.")
    expect.that(pair[0] == i, "There is a larger lower bound. If y = −1, αy rises as α falls.")
    expect.that(pair[1] == j, "There is a smaller upper bound. Check the negative points too.")
    expect.number(
        gap, wanted[i] - wanted[j], [], "The gap is bᵢ − bⱼ, for the maximal violating pair."
    )
    return "The largest and the smallest bₖ belong to points that cannot move the way they want."


@exercise("10.6")
def best_partner(answer: Any) -> str:
    def choosing(score: Callable[..., np.ndarray], only_falling: bool = True) -> Callable[..., int]:
        def partner(i: int, wanted: np.ndarray, down: np.ndarray, K: np.ndarray) -> int:
            slope, eta = wanted[i] - wanted, K[i, i] + K.diagonal() - 2 * K[i]
            rows = np.flatnonzero((slope > 0) & ((down > 0) | (not only_falling)))
            return int(rows[score(slope[rows], eta[rows]).argmax()])

        return partner

    def uphill_or_not(i: int, wanted: np.ndarray, down: np.ndarray, K: np.ndarray) -> int:
        return right(i, -abs(wanted - wanted[i]), down, K)

    def inputs(rng: np.random.Generator) -> tuple[Any, ...]:
        X, wanted = rng.normal(size=(8, 2)), rng.normal(size=8)
        order, down = np.argsort(wanted), rng.choice([0, 0.5, 1], 8)
        down[order[1]] = 1  # so that there is always a partner
        return int(rng.choice(order[4:])), wanted, down, RBF(0.3)(X, X)

    right = choosing(lambda slope, eta: slope**2 / eta)
    mistakes = [
        (
            choosing(lambda slope, _: slope),
            "That is the smallest upper bound on b. The gain depends on η too.",
        ),
        (choosing(lambda slope, eta: slope / eta), "That is the longest step, not the best gain."),
        (choosing(lambda slope, eta: slope**2 / eta, False), "Only rows with down > 0 may be j."),
        (uphill_or_not, "Squaring hides the sign. Only rows with bⱼ < bᵢ may be j."),
    ]
    hint = "Put the peak's t into the formula for the gain."
    expect.function(answer, right, inputs, mistakes, hint, trials=40)
    return "It needs only row i and the diagonal of K, so the better choice costs little."


@exercise(
    "10.7",
    fields=[
        fields.formula("Step 1: the new bᵢ − bⱼ", "g - η t", "g eta t"),
        fields.formula("Step 2: ΔQ − gt/2", "t (g - η t)/2", "g eta t"),
    ],
)
def a_step_always_gains(answer: Any) -> str:
    slope, excess = read.parts(answer, "the new slope", "ΔQ − gt/2")
    mistakes = [
        ("g + eta*t", "Check the sign. Each bₖ changes by −t(Kᵢₖ − Kⱼₖ)."),
        ("g - eta*t/2", "Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ is η itself, with no ½."),
        ("-eta*t", "That is the change. Add the old value, g."),
        ("0", "That holds after a full step. This one may be clipped."),
    ]
    advice = "Update bᵢ and bⱼ, subtract, and look for η."
    expect.formula(slope, "g - eta*t", "g eta t", mistakes, advice)
    mistakes = [
        ("g*t - eta*t**2/2", "That is ΔQ. Subtract gt/2."),
        ("g*t/2 - eta*t**2", "The term in t² has the factor ½."),
    ]
    advice = "Start from the parabola for ΔQ, whose slope at t = 0 is g."
    expect.formula(excess, "t*(g - eta*t)/2", "g eta t", mistakes, advice)
    return "Those are the steps. Now mark your written proof by the scheme in the solution."
