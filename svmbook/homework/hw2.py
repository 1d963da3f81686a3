"""Homework 2: the primal and the dual."""

import math
from fractions import Fraction
from types import SimpleNamespace as Given
from typing import Any

import numpy as np

from svmcore import fit
from svmcore.exercises import Draw, dot, expect, read, small


def problem_1(draw: Draw) -> dict[str, Any]:
    """Six points. One support vector faces two, and three points lie well back."""
    while True:
        n1, n2 = draw.choice([(1, 1), (1, 2), (2, 1), (1, -1), (1, -2), (2, -1)])
        (p, q), depth = draw.integers(-3, 5, 2), draw.integer(1, 3)
        near, far = draw.choice([(1, -2), (-1, 2), (1, -3), (-1, 3)])
        # Each place is (steps across the margin, steps along it) from the lone support vector.
        places = [(0, 0), (depth, near), (depth, far)]
        places += [(-draw.integer(1, 2), draw.integer(-2, 2)) for _ in range(2)]
        places += [(depth + draw.integer(1, 2), draw.integer(-2, 2))]
        X = [(p + a * n1 - b * n2, q + a * n2 + b * n1) for a, b in places]
        # Without the far support vector, the near one and the lone one must settle the matter.
        scores = [dot(place, places[1]) for place in places]
        settled = max(scores[3:5]) < 0 and scores[5] > scores[1]
        share = Fraction(2, depth**2 * (n1**2 + n2**2) * abs(near - far))
        fits = max(abs(value) for x in X for value in x) <= 9 and len(set(X)) == 6
        if settled and fits and small(share, denominator=60):
            sign, order = draw.choice([1, -1]), draw.shuffled(range(6))
            y = [sign if across > 0 else -sign for across, _ in places]
            return {"X": tuple(X[i] for i in order), "y": tuple(y[i] for i in order)}


def question_1a(answer: Any, given: Given) -> None:
    """The canonical w and b."""
    best = fit(given.X, given.y, C=math.inf)
    w, b = read.hyperplane(answer)
    margins = given.y * (np.array(given.X) @ w + b)
    hint = (
        "That is feasible, but a smaller ‖w‖ is too. Which other points could have y·f = 1?"
        if margins.min() > 0.99
        else f"Row {margins.argmin()} (counting from 0) breaks its constraint y·f(x) ≥ 1."
    )
    expect.hyperplane(answer, best.w, best.b, otherwise=hint, canonical=True)


def question_1b(answer: Any, given: Given) -> None:
    """The multipliers."""
    hint = "Only points with y·f = 1 have α > 0. Solve w = Σαᵢyᵢxᵢ with Σαᵢyᵢ = 0 for those."
    expect.alpha(answer, given.X, given.y, otherwise=hint)


def question_1c(answer: Any, given: Given) -> None:
    """The solution without the support vector of least weight."""
    before = fit(given.X, given.y, C=math.inf)
    lightest = before.support[before.alpha[before.support].argmin()]
    after = fit(np.delete(given.X, lightest, 0), np.delete(given.y, lightest), C=math.inf)
    mistakes = [((before.w, before.b), "That is the old solution. The margin can now be wider.")]
    hint = "Try the two support vectors that remain. Then check the other constraints."
    expect.hyperplane(answer, after.w, after.b, mistakes, hint, canonical=True)


def problem_2(draw: Draw) -> dict[str, Any]:
    """The inner products of three points, whose dual is stationary outside α ≥ 0."""
    while True:
        first, second, third, z = (draw.integers(-2, 2, 3) for _ in range(4))
        u, v = ([a - b for a, b in zip(x, third, strict=True)] for x in (first, second))
        uu, uv, vv = dot(u, u), dot(u, v), dot(v, v)
        area = uu * vv - uv**2
        if area and uv > min(uu, vv) and small(2 * (vv - uv) / area, 2 * (uu - uv) / area):
            X = first, second, third
            G = tuple(tuple(int(dot(a, b)) for b in X) for a in X)
            return {"G": G, "y": (1, 1, -1), "g": tuple(int(dot(x, z)) for x in X)}


def _points(G: Any) -> np.ndarray:
    """Any points with these inner products will do."""
    values, vectors = np.linalg.eigh(G)
    return vectors * np.sqrt(np.where(values > 1e-9, values, 0))


def question_2a(answer: Any, given: Given) -> None:
    """Q as a function of α₁ and α₂."""
    import sympy

    a1, a2 = sympy.symbols("alpha1 alpha2")

    def square(*signed: Any) -> Any:
        return sympy.Matrix(signed).dot(sympy.Matrix(given.G) * sympy.Matrix(signed))

    total, w_squared = 2 * (a1 + a2), square(a1, a2, -a1 - a2)
    mistakes = [
        (total - square(a1, a2, a1 + a2) / 2, "The factors yᵢyⱼ are missing from the double sum."),
        (total - w_squared, "The ½ in front of the double sum is missing."),
        (a1 + a2 - w_squared / 2, "α₃ belongs in Σαᵢ too."),
    ]
    hint = "The double sum has nine terms: each pair i ≠ j appears twice."
    expect.formula(answer, total - w_squared / 2, "alpha1 alpha2", mistakes, hint)


def _stationary(G: Any) -> np.ndarray:
    signed = np.array([[1, 0, -1], [0, 1, -1]])
    pair = np.linalg.solve(signed @ G @ signed.T, [2, 2])
    return np.append(pair, pair.sum())


def question_2b(answer: Any, given: Given) -> None:
    """The stationary point, and the true optimum."""
    stationary, optimum = read.parts(answer, "stationary", "optimum")
    free = _stationary(given.G)
    hint = "For the stationary point, set both derivatives of Q to zero and ignore α ≥ 0."
    expect.array(stationary, free, otherwise=hint)
    clipped = np.maximum(free[:2], 0)
    why = "Setting the negative multiplier to 0 is a start, but then maximise again over the other."
    mistakes = [(np.append(clipped, clipped.sum()), why), (np.maximum(free, 0), why)]
    hint = "The maximum lies on an edge of the region α₁ ≥ 0, α₂ ≥ 0. Try both edges."
    expect.alpha(optimum, _points(given.G), given.y, mistakes, hint)


def question_2c(answer: Any, given: Given) -> None:
    """b, and the score of a new point."""
    offset, score = read.parts(answer, "b", "score")
    best = fit(_points(given.G), given.y, C=math.inf)
    signed = best.alpha * given.y
    asked = given.y - given.G @ signed
    why = "A point with α = 0 need not have y·f = 1, so it says nothing exact about b."
    mistakes = [(asked[best.alpha.argmin()], why), (asked.mean(), why)]
    expect.number(offset, best.b, mistakes, "For b, use yᵢf(xᵢ) = 1 at a support vector.")
    mistakes = [
        (signed @ given.g, "b is right, but it is missing from the score."),
        (best.alpha @ given.g + best.b, "b is right, but the labels are missing from the sum."),
    ]
    expect.number(score, signed @ given.g + best.b, mistakes, "b is right. Write w·z with the αᵢ.")


def problem_3(draw: Draw) -> dict[str, Any]:
    """Four points, a separating line and a feasible α, neither of them optimal."""
    while True:
        X = tuple(draw.integers(low, low + 4, 2) for low in (-3, -3, 1, 1))
        w, b, y = draw.integers(1, 3, 2), draw.integer(-6, 3), (-1, -1, 1, 1)
        total = draw.integer(3, 5)
        first, third = draw.integers(1, total - 1, 2)
        alpha = first, total - first, third, total - third
        least = min(label * (dot(w, x) + b) for x, label in zip(X, y, strict=True))
        if least < 2 or len(set(X)) < 4:
            continue
        signed = [a * label for a, label in zip(alpha, y, strict=True)]
        v = [dot(signed, column) for column in zip(*X, strict=True)]
        lower, upper = 2 * total**2 / dot(v, v), dot(w, w) / (2 * least**2)
        if lower < upper and small(lower, upper, total / dot(v, v), denominator=100):
            return {"X": X, "y": y, "w": w, "b": b, "alpha": alpha}


def _bounds(X: Any, y: Any, w: Any, b: float, alpha: Any) -> tuple[float, float]:
    v = np.multiply(alpha, y) @ X
    return sum(alpha) ** 2 / (2 * v @ v), np.dot(w, w) / (2 * min(y * (np.dot(X, w) + b)) ** 2)


def question_3a(answer: Any, given: Given) -> None:
    """The best bounds that rescaling gives."""
    low, high = read.parts(answer, "lower", "upper")
    lower, upper = _bounds(given.X, given.y, given.w, given.b, given.alpha)
    total = sum(given.alpha)
    mistakes = [
        (total - total**2 / (4 * lower), "That is Q(α) as given. Q(tα) is larger for another t."),
        (2 * lower / total, "That is the best t. The lower bound is the value of Q there."),
        (upper, "The dual gives the lower bound, and the primal the upper."),
    ]
    expect.number(low, lower, mistakes, "For the lower bound, Q(tα) is a parabola in t.")
    mistakes = [
        (
            np.dot(given.w, given.w) / 2,
            "That bound holds, but (w, b) can shrink and stay feasible.",
        ),
        (2 * upper, "The primal objective is ½‖w‖², with the half."),
    ]
    hint = "The lower bound is right. For the upper, shrink (w, b) until a constraint is active."
    expect.number(high, upper, mistakes, hint)


def _blobs(rng: np.random.Generator, dimension: int) -> tuple[np.ndarray, np.ndarray]:
    y = rng.permutation(np.repeat([-1, 1], [6, 8]))
    return rng.uniform(-1, 1, (14, dimension)) + 2 * y[:, None] + rng.normal(size=dimension), y


def question_3b(answer: Any, given: Given) -> None:
    """The same bounds, as margin widths."""

    def inputs(rng: np.random.Generator) -> tuple[Any, ...]:
        X, y = _blobs(rng, 3)
        w, alpha = rng.uniform(1, 2, 3), rng.uniform(0, 1, 14)
        alpha[y > 0] *= alpha[y < 0].sum() / alpha[y > 0].sum()
        return X, y, w, -float(w @ (X[y > 0].mean(0) + X[y < 0].mean(0))) / 2, alpha

    def widths(*case: Any) -> tuple[float, ...]:
        return tuple(math.sqrt(2 / bound) for bound in reversed(_bounds(*case)))

    mistakes = [
        (_bounds, "Those are the bounds on ½‖w‖². Turn each into a width."),
        (lambda *case: widths(*case)[::-1], "A larger ‖w‖ is a smaller margin: swap the two."),
        (lambda *case: np.divide(widths(*case), 2), "Those are margins. The width is 2/‖w‖."),
    ]
    hint = "Try your function on the numbers of question 3a."
    expect.function(answer, widths, inputs, mistakes, hint, seed=given.seed)


def problem_4(draw: Draw) -> dict[str, Any]:
    """An ordinary solution, and the scores that each class must now reach."""
    scale = draw.integer(2, 5)
    w = tuple(Fraction(draw.integer(1, 4) * draw.choice([1, -1]), scale) for _ in range(2))
    b = Fraction(draw.integer(1, 9) * draw.choice([1, -1]), scale)
    return {"w": w, "b": b, "m_plus": draw.integer(4, 7), "m_minus": draw.integer(1, 3)}


def question_4a(answer: Any, given: Given) -> None:
    """The solution with one margin for each class."""
    stretch, shift = (given.m_plus + given.m_minus) / 2, (given.m_plus - given.m_minus) / 2
    w, b = stretch * np.array(given.w, dtype=float), stretch * float(given.b)
    new_w, new_b = read.parts(answer, "w", "b")
    expect.array(new_w, w, otherwise="How far must f rise across the same margin?")
    mistakes = [
        (b, "w is right. With that b, f has equal size on the two margin boundaries."),
        (b - shift, "w is right, but you have moved the boundary towards the positive class."),
        (float(given.b) + shift, "w is right. The old b must be stretched along with it."),
    ]
    expect.number(
        new_b, b + shift, mistakes, "w is right. The positive margin boundary has f = m₊."
    )


def _uneven(rng: np.random.Generator) -> tuple[tuple[np.ndarray, ...], np.ndarray]:
    """(X, y, m), built backwards from the α that meets its KKT conditions."""
    while True:
        X, y = _blobs(rng, int(rng.integers(2, 5)))
        alpha, shares = np.zeros(14), rng.uniform(0.05, 0.2, 2)
        alpha[np.flatnonzero(y > 0)[:2]], alpha[np.argmin(y)] = shares, shares.sum()
        scores = X @ ((alpha * y) @ X)
        b = -float(scores.mean())
        if (margins := y * (scores + b)).min() > 0.2:
            return (X, y, margins * np.where(alpha > 0, 1, rng.uniform(0.3, 0.8, 14))), alpha


def question_4b(answer: Any, given: Given) -> None:
    """The primal of the uneven machine."""
    solve, rng = read.function(answer), np.random.default_rng(given.seed)
    for _ in range(4):
        (X, y, m), best = _uneven(rng)
        w, b = read.hyperplane(solve(X, y, m), X.shape[1])
        expect.that(
            (y * (X @ w + b) >= m - 0.005).all(),
            "On a test problem, your (w, b) breaks a constraint yᵢf(xᵢ) ≥ mᵢ.",
        )
        expect.that(
            np.allclose(w, (best * y) @ X, atol=0.005),
            "On a test problem, your (w, b) is feasible, but a smaller ‖w‖ is too.",
        )


def question_4d(answer: Any, given: Given) -> None:
    """The dual of the uneven machine."""
    solve, rng = read.function(answer), np.random.default_rng(given.seed)
    for _ in range(4):
        (X, y, m), best = _uneven(rng)
        alpha = read.vector(solve(X, y, m), len(y), "one multiplier for each point")
        expect.that(alpha.min() > -1e-3, "On a test problem, a multiplier is negative.")
        expect.that(abs(alpha @ y) < 1e-3, "On a test problem, Σαᵢyᵢ is not 0. b is still free.")
        expect.that(
            not np.allclose(alpha, fit(X, y, C=math.inf).alpha, atol=1e-3),
            "That solves the ordinary dual. Where do the mᵢ enter the Lagrangian?",
        )
        expect.that(
            np.allclose((alpha * y) @ X, (best * y) @ X, atol=0.005),
            "On a test problem your α is feasible, but Σαᵢyᵢxᵢ is not the primal's w.",
        )
