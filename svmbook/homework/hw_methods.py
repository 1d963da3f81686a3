"""The homework on generalisation, losses and kernel methods."""

from fractions import Fraction
from itertools import accumulate
from types import SimpleNamespace as Given
from typing import Any

import numpy as np

from svmcore import RBF, Polynomial
from svmcore.exercises import Draw, dot, expect, read, small


def _costs(lengths: tuple[int, ...]) -> list[Fraction]:
    """The least ‖w‖² that shatters the longest point, the two longest, and so on."""
    return list(accumulate(sorted(Fraction(1, r * r) for r in lengths)))


def problem_1(draw: Draw) -> dict[str, Any]:
    """Six points on the axes and a budget. Then u and v, with v beyond u's margin boundary."""
    while True:
        r = tuple(draw.choice([1, 2, 3, 4, 6, 12]) for _ in range(6))
        B, costs = Fraction(1, draw.integer(2, 12)), _costs(r)
        if costs[1] < B < costs[-1] and B not in costs and len(set(r)) >= 4:
            break
    while True:
        u, v = draw.integers(-4, 4, 2), draw.integers(-6, 6, 2)
        area = u[0] * v[1] - u[1] * v[0]
        if 2 <= abs(area) <= 12 and dot(u, v) > dot(u, u) > 1:
            return {"r": r, "B": B, "u": u, "v": v}


def question_1a(answer: Any, given: Given) -> None:
    """The price of shattering points on the axes."""
    least, most = read.parts(answer, "least_budget", "most_points")
    costs = _costs(given.r)
    mistakes = [
        (costs[-1] / 2, "The budget limits ‖w‖², without the ½."),
        (sum(Fraction(1, r) for r in given.r), "Each weight must be squared."),
        (Fraction(1, min(given.r) ** 2), "That serves one point. Each needs a weight of its own."),
    ]
    expect.number(least, costs[-1], mistakes, "Each constraint involves just one weight.")
    hint = "The budget is right. Which points are the cheapest to shatter? Take those first."
    expect.number(most, sum(cost <= given.B for cost in costs), otherwise=hint)


def question_1b(answer: Any, given: Given) -> None:
    """The price of each labelling of two points that are not at right angles."""
    same, opposite = read.parts(answer, "same_labels", "opposite_labels")
    uu, vv, uv = dot(given.u, given.u), dot(given.v, given.v), dot(given.u, given.v)
    det = uu * vv - uv**2
    mistakes = [
        ((uu + vv - 2 * uv) / det, "With both constraints active, one multiplier is negative."),
        (1 / vv, "That w serves v, but it breaks the constraint of u."),
    ]
    expect.number(same, 1 / uu, mistakes, "For equal labels, try one active constraint first.")
    mistakes = [
        (4 / (uu + vv - 2 * uv), "That hyperplane needs a bias. Here b = 0."),
        (1 / uu + 1 / vv, "The costs add up only for points at right angles."),
    ]
    hint = "The first is right. For opposite labels, solve w·u = 1 and w·v = −1."
    expect.number(opposite, (uu + vv + 2 * uv) / det, mistakes, hint)


def problem_2(draw: Draw) -> dict[str, Any]:
    """Two unequal costs, a probability, and the score of a logistic model as e to the f."""
    while True:
        miss, alarm = draw.integer(3, 15), draw.integer(1, 4)
        p, exp_f = (
            Fraction(draw.integer(1, 7), 10),
            Fraction(draw.integer(1, 9), draw.integer(1, 3)),
        )
        if miss > alarm and miss * p != alarm * (1 - p) and exp_f != 1 and 2 * p != 1:
            return {"c_miss": miss, "c_alarm": alarm, "p": p, "exp_f": exp_f}


def question_2a(answer: Any, given: Given) -> None:
    """The threshold that the costs set, and what the squared hinge learns."""
    threshold, score = read.parts(answer, "threshold", "best_score")
    right = Fraction(given.c_alarm, given.c_miss + given.c_alarm)
    mistakes = [
        (1 - right, "The costs are swapped. A costly miss must lower the threshold."),
        (Fraction(given.c_alarm, given.c_miss), "That is the threshold for the odds p/(1 − p)."),
    ]
    expect.number(threshold, right, mistakes, "Compare the expected costs of the two predictions.")
    plus, minus = given.c_miss * given.p, given.c_alarm * (1 - given.p)
    mistakes = [
        (2 * given.p - 1, "That is the minimiser for equal costs."),
        (np.sign(plus - minus), "That is the hinge loss's minimiser. Square each loss."),
    ]
    hint = "The threshold is right. Between −1 and 1, the expected loss is a parabola in f."
    expect.number(score, (plus - minus) / (plus + minus), mistakes, hint)


def question_2b(answer: Any, given: Given) -> None:
    """The true probability behind a weighted logistic score."""
    ratio = Fraction(given.c_alarm, given.c_miss)

    def probability(odds: Fraction) -> Fraction:
        return odds / (1 + odds)

    mistakes = [
        (probability(given.exp_f), "That is σ(f), which is the probability only for equal costs."),
        (probability(given.exp_f / ratio), "The costs have raised the odds. Undo that."),
        (given.exp_f * ratio, "Those are the odds p/(1 − p). Solve for p."),
    ]
    hint = "Set the derivative of the expected loss to zero, and solve for p/(1 − p)."
    expect.number(answer, probability(given.exp_f * ratio), mistakes, hint)


def problem_3(draw: Draw) -> dict[str, Any]:
    """Four points on a line, one on the wrong side, and a λ whose minimum is at no corner."""
    while True:
        wrong, near, middle, far = sorted(draw.shuffled(range(1, 13))[:4])
        pull, lam = Fraction(near + middle - wrong, 4), draw.integer(2, 60)
        if middle * pull < lam < far * pull and small(pull / lam, denominator=40):
            y = draw.shuffled([1, 1, -1, -1])
            products = draw.shuffled([-wrong, near, middle, far])
            x = tuple(label * z for label, z in zip(y, products, strict=True))
            return {"x": x, "y": y, "lam": lam}


def _products(given: Given) -> list[int]:
    """Every y·x, rising. Only the first is negative."""
    return sorted(label * x for label, x in zip(given.y, given.x, strict=True))


def question_3a(answer: Any, given: Given) -> None:
    """The minimum, between two corners."""
    w, loss = read.parts(answer, "path_w", "mean_loss")
    z = _products(given)
    best = Fraction(sum(z[:3]), 4 * given.lam)
    mistakes = [
        (Fraction(sum(z), 4 * given.lam), "At that w, one point has y·f > 1, and so has no slope."),
        (4 * best, "The loss is the mean over four points, not the sum."),
        (Fraction(sum(z[1:3]), 4 * given.lam), "The misclassified point has a slope too."),
    ]
    expect.number(w, best, mistakes, "Mark the corners w = 1/(yᵢxᵢ), and try each piece of P.")
    mean = (3 - best * sum(z[:3])) / 4
    mistakes = [
        (mean + given.lam * best**2 / 2, "w is right. Give the mean loss without the regulariser."),
        (1 - best * sum(z) / 4, "w is right, but a hinge loss is never negative."),
    ]
    expect.number(loss, mean, mistakes, "w is right. Average max(0, 1 − yᵢxᵢw) over all four.")


def question_3b(answer: Any, given: Given) -> None:
    """The interval of λ over which the minimum rests at one corner."""
    z = _products(given)
    ends = np.array([sum(z[:2]), sum(z[:3])]) * z[2] / 4
    mistakes = [
        (ends[::-1], "Give the smaller end first."),
        (4 * ends, "The loss is the mean over four points, not the sum."),
        (ends / z[2], "The regulariser has the slope λw, not λ."),
    ]
    hint = "At that corner, P must fall on the left and rise on the right. Write both slopes."
    expect.array(answer, ends, mistakes, hint)


def _left_out_residuals(K: np.ndarray, t: np.ndarray, lam: float) -> np.ndarray:
    inverse = np.linalg.inv(K + lam * np.eye(len(t)))
    return inverse @ t / np.diag(inverse)


def problem_4(draw: Draw) -> dict[str, Any]:
    """A Gram matrix of three points, and targets for which the coefficients are whole."""
    while True:
        points = [draw.integers(-1, 2, 3) for _ in range(3)]
        K = tuple(tuple(int(dot(p, q)) for q in points) for p in points)
        lam, c = draw.integer(1, 3), draw.integers(-3, 3, 3)
        t = tuple(int(dot(row, c)) + lam * own for row, own in zip(K, c, strict=True))
        is_chain = K[0][1] and K[1][2] and not K[0][2]  # one zero keeps the elimination short
        if is_chain and all(c) and max(map(abs, t)) <= 20 and max(map(max, K)) <= 6:
            return {"K": K, "t": t, "lam": lam}


def question_4a(answer: Any, given: Given) -> None:
    """The coefficients, and one leave-one-out residual."""
    c, residual = read.parts(answer, "ridge_c", "left_out_residual")
    K, t = np.array(given.K), np.array(given.t)
    best = np.linalg.solve(K + given.lam * np.eye(3), t)
    expect.array(c, best, otherwise="Solve (K + λI)c = t.")
    right = _left_out_residuals(K, t, given.lam)[0]
    mistakes = [
        (given.lam * best[0], "c is right. That is the training residual: leave row 0 out."),
        (-right, "c is right. The residual is the target minus the prediction."),
        (t[0] - right, "c is right. That is the prediction: subtract it from the target."),
        (t[0] - K[0, 1:] @ best[1:], "c is right, but the other two change without row 0."),
    ]
    hint = "c is right. Solve the 2 × 2 system of rows 1 and 2, and predict at row 0."
    expect.number(residual, right, mistakes, hint)


def _gram_and_targets(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    kernel = RBF(round(rng.uniform(0.2, 1), 1)) if rng.random() < 0.5 else Polynomial(2)
    X = rng.normal(size=(int(rng.integers(5, 9)), 2)).round(1)
    return kernel(X, X), 2 * rng.normal(size=len(X)).round(1)


def question_4c(answer: Any, given: Given) -> None:
    """Every leave-one-out residual, from one inverse."""

    def inputs(rng: np.random.Generator) -> tuple[Any, ...]:
        return *_gram_and_targets(rng), round(rng.uniform(0.1, 2), 2)

    def coefficients(K: np.ndarray, t: np.ndarray, lam: float) -> np.ndarray:
        return np.linalg.solve(K + lam * np.eye(len(t)), t)

    mistakes = [
        (lambda K, t, lam: lam * coefficients(K, t, lam), "Those are the training residuals."),
        (
            lambda K, t, lam: coefficients(K, t, lam) * (np.diag(K) + lam),
            "The diagonal of an inverse is not 1 over the diagonal.",
        ),
        (lambda *case: -_left_out_residuals(*case), "A residual is target minus prediction."),
        (lambda K, t, lam: t - _left_out_residuals(K, t, lam), "Those are the predictions."),
    ]
    hint = "Divide each cᵢ by the diagonal entry of (K + λI)⁻¹."
    expect.function(answer, _left_out_residuals, inputs, mistakes, hint, seed=given.seed)


def problem_5(draw: Draw) -> dict[str, Any]:
    """Seven demands, and a τ for which one constant is best, and is not their median."""
    tau = draw.choice([Fraction(2, 3), Fraction(3, 4), Fraction(4, 5), Fraction(3, 5)])
    return {"t": draw.shuffled(range(5, 41))[:7], "tau": tau}


def _pinball(residuals: Any, tau: Any) -> Any:
    return np.maximum(tau * residuals, (tau - 1) * residuals).sum()


def question_5a(answer: Any, given: Given) -> None:
    """The best constant forecast, and its loss."""
    b, loss = read.parts(answer, "best_constant", "total_loss")
    t, tau = np.array(given.t, dtype=object), given.tau
    best = min(t, key=lambda constant: _pinball(t - constant, tau))
    swapped = min(t, key=lambda constant: _pinball(t - constant, 1 - tau))
    mistakes = [
        (swapped, "τ and 1 − τ are swapped. A forecast that is too low costs τ for each unit."),
        (sorted(t)[3], "The median is best only when both errors cost the same."),
        (Fraction(t.sum(), 7), "The mean belongs to the squared loss."),
    ]
    expect.number(b, best, mistakes, "Find where the slope of the total loss changes sign.")
    total = _pinball(t - best, tau)
    mistakes = [
        (total / 7, "b is right. Give the total loss, not the mean."),
        (_pinball(t - best, 1 - tau), "b is right, but τ and 1 − τ are swapped in the loss."),
    ]
    expect.number(loss, total, mistakes, "b is right. Weight the errors on each side, and add.")


def question_5c(answer: Any, given: Given) -> None:
    """The primal and the dual objective of quantile regression."""

    def inputs(rng: np.random.Generator) -> tuple[Any, ...]:
        K, t = _gram_and_targets(rng)
        C, tau = int(rng.integers(2, 6)), float(rng.choice([0.2, 0.3, 0.75, 0.9]))
        c = rng.uniform(0, C * min(tau, 1 - tau), len(t))
        return K, t, c - c.mean(), round(rng.uniform(0.5, 2), 1), C, tau

    def right(K: Any, t: Any, c: Any, b: float, C: float, tau: float) -> tuple[float, float]:
        half = c @ K @ c / 2
        return half + C * _pinball(t - K @ c - b, tau), c @ t - half

    mistakes = [
        (lambda K, t, c, b, C, tau: right(K, t, c, b, C, 1 - tau), "τ and 1 − τ are swapped."),
        (lambda K, t, c, b, C, tau: right(K, t, c, 0, C, tau), "The bias is missing from f."),
        (
            lambda K, t, c, b, C, tau: right(K, t, c, b, 1, tau),
            "The total loss is multiplied by C.",
        ),
        (lambda *case: right(*case)[::-1], "Return the primal objective first."),
    ]
    hint = "The fitted values are Kc + b, and ‖w‖² = cᵀKc."
    expect.function(answer, right, inputs, mistakes, hint, seed=given.seed)
