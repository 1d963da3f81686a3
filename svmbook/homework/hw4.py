"""Homework 4: an SMO with a bound for each point, and a study on real data."""

from fractions import Fraction
from itertools import product
from types import SimpleNamespace as Given
from typing import Any

import numpy as np

from svmcore import RBF, Linear
from svmcore.exercises import Draw, Wrong, dot, expect, read, small


def _room(alpha: Any, y: Any, C: Any) -> tuple[np.ndarray, np.ndarray]:
    """How far each αᵢyᵢ can rise, and how far it can fall."""
    positive, spare = np.array(y) > 0, np.subtract(C, alpha)
    return np.where(positive, spare, alpha), np.where(positive, alpha, spare)


def _pair(alpha: Any, y: Any, wanted: Any, C: Any) -> tuple[int, int]:
    rise, fall = map(np.flatnonzero, _room(alpha, y, C))
    return int(rise[wanted[rise].argmax()]), int(fall[wanted[fall].argmin()])


def _moved(alpha: Any, y: Any, i: int, j: int, t: float) -> np.ndarray:
    rows = np.eye(len(y))
    return np.array(alpha, dtype=float) + t * (rows[i] - rows[j]) * y


def _limits(alpha: Any, y: Any, wanted: Any, K: Any, C: Any, i: int, j: int) -> list[float]:
    """The top of the parabola, and where points i and j meet their bounds."""
    rise, fall = _room(alpha, y, C)
    return [(wanted[i] - wanted[j]) / (K[i, i] + K[j, j] - 2 * K[i, j]), rise[i], fall[j]]


def problem_1(draw: Draw) -> dict[str, Any]:
    """Four points in the middle of a run. The next step is cut short by the box."""
    while True:
        X, y = tuple(draw.integers(-2, 2, 2) for _ in range(4)), draw.shuffled((1, 1, -1, -1))
        scale, top = draw.choice([4, 5, 6, 8, 10]), draw.integer(3, 5)
        C = [top if label > 0 else 2 for label in y]  # C, α and wanted are in units of 1/scale
        alpha = [draw.integer(0, most) for most in C]
        if dot(alpha, y) or not any(alpha) or len(set(X)) < 4:
            continue
        K = np.array(X) @ np.array(X).T
        wanted = scale * np.array(y) - K @ np.multiply(alpha, y)
        (i, j), (rise, fall) = _pair(alpha, y, wanted, C), _room(alpha, y, C)
        if (
            len(set(wanted)) == 4
            and wanted[i] > wanted[j]
            and (i, j) != (wanted.argmax(), wanted.argmin())
        ):
            peak = Fraction(int(wanted[i] - wanted[j]), int(K[i, i] + K[j, j] - 2 * K[i, j]))
            if peak > int(min(rise[i], fall[j])) and small(peak / scale, denominator=60):
                bounds, start = (tuple(Fraction(n, scale) for n in row) for row in (C, alpha))
                return {"X": X, "y": y, "C": bounds, "alpha": start}


def _state(given: Given) -> tuple[np.ndarray, ...]:
    alpha, y, X, C = (np.array(v, dtype=float) for v in (given.alpha, given.y, given.X, given.C))
    return alpha, y, (y - X @ X.T @ (alpha * y)).round(12), X @ X.T, C


def question_1a(answer: Any, given: Given) -> None:
    """The bias that each point wants, and the maximal violating pair."""
    biases, pair = read.parts(answer, "wanted", "pair")
    alpha, y, wanted, K, C = _state(given)
    mistakes = [
        (y - K @ alpha, "The labels yₗ are missing from the sum."),
        (y - wanted, "Those are the scores w·xₖ. bₖ is the bias that would make yₖf(xₖ) = 1."),
    ]
    expect.array(biases, wanted, mistakes, "For the bₖ, find w = Σαₗyₗxₗ first.")
    right = np.array(_pair(alpha, y, wanted, C))
    mistakes = [
        (
            np.array([wanted.argmax(), wanted.argmin()]),
            "One of those two cannot move the way it must.",
        ),
        (right + 1, "Count the rows from 0."),
        (right[::-1], "Give i, the one with the larger bₖ, first."),
    ]
    expect.array(pair, right, mistakes, "The bₖ are right. List UP and DOWN before choosing.")


def question_1b(answer: Any, given: Given) -> None:
    """One clipped step, and what it gains."""
    after, gain = read.parts(answer, "alpha", "gain")
    alpha, y, wanted, K, C = _state(given)
    i, j = _pair(alpha, y, wanted, C)
    peak, *walls = _limits(alpha, y, wanted, K, C, i, j)
    t, free = min(walls), _moved(alpha, y, i, j, peak)
    mistakes = [
        (free, "That is the top of the parabola, which lies outside the box."),
        (free.clip(0, C), "Clipping each α separately breaks Σαᵢyᵢ = 0. Shorten t for both."),
    ]
    expect.array(
        after, _moved(alpha, y, i, j, t), mistakes, "Which of the three limits on t binds?"
    )
    slope = wanted[i] - wanted[j]
    mistakes = [
        (slope * peak / 2, "α is right, but that is the gain of the step before it was cut short."),
        (slope * t, "α is right, but Q is a parabola along the step, not a straight line."),
    ]
    hint = "α is right. Put your t into the formula for the change in Q."
    expect.number(gain, slope * t * (1 - t / (2 * peak)), mistakes, hint)


def _midway(rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """(α, y, wanted, K, C) with some multipliers on their bounds, and a step still to take."""
    while True:
        y, X = rng.permutation(np.repeat([-1, 1], 3)), rng.normal(size=(6, 2))
        C = np.where(y > 0, 1.0, 0.5)
        alpha = C * rng.choice([0, 0, 0.25, 0.5, 1, 1], 6)
        wanted = y - X @ X.T @ (alpha * y)
        if alpha @ y == 0 and np.subtract(*wanted[list(_pair(alpha, y, wanted, C))]) > 0.01:
            return alpha, y, wanted, X @ X.T, C


def question_2a(answer: Any, given: Given) -> None:
    """Choosing the pair."""

    def inputs(rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        alpha, y, wanted, _, C = _midway(rng)
        return alpha, y, wanted, C

    mistakes = [
        (
            lambda a, y, wanted, C: (wanted.argmax(), wanted.argmin()),
            "Choose only among points that can move.",
        ),
        (lambda *case: _pair(*case)[::-1], "Return i, the one with the larger bₖ, first."),
    ]
    hint = "Return rows of the whole array, not places in a shortened one. Check both labels."
    expect.function(answer, _pair, inputs, mistakes, hint, trials=30, seed=given.seed)


def question_2b(answer: Any, given: Given) -> None:
    """Taking the step."""

    def inputs(rng: np.random.Generator) -> tuple[Any, ...]:
        alpha, y, wanted, K, C = _midway(rng)
        return alpha, y, wanted, K, C, *_pair(alpha, y, wanted, C)

    def heeding(*limits: int) -> Any:
        return lambda *case: min(_limits(*case)[k] for k in limits)

    mistakes = [
        (heeding(0), "Your step can leave the box. Cut it short."),
        (heeding(0, 1), "Point j has a bound too."),
        (heeding(0, 2), "Point i has a bound too."),
        (heeding(1, 2), "Stop at the top of the parabola if that comes before the box."),
    ]
    hint = "The room that a point has depends on its label, and on whether it is i or j."
    expect.function(answer, heeding(0, 1, 2), inputs, mistakes, hint, trials=30, seed=given.seed)


def question_2c(answer: Any, given: Given) -> str:
    """The whole solver, judged by the KKT conditions alone."""
    solve, rng = read.function(answer), np.random.default_rng(given.seed)
    for kernel, base in (RBF(0.5), 1.0), (Linear(), 0.5), (RBF(2), 5.0):
        y = rng.permutation(np.repeat([-1, 1], [28, 12]))
        X = rng.normal(size=(40, 2)) + 0.7 * y[:, None]
        K, C = kernel(X, X), base * np.where(y > 0, 3.0, 1.0)
        multipliers, offset = read.parts(solve(K, y, C), "alpha", "b")
        alpha, b = read.vector(multipliers, 40), read.number(offset)
        test = f"On 40 points with the kernel {kernel!r},"
        expect.that((alpha > -1e-8).all(), f"{test} a multiplier is negative.")
        expect.that((alpha < C + 1e-8).all(), f"{test} a multiplier is above its own bound Cᵢ.")
        expect.that(abs(alpha @ y) < 1e-6, f"{test} Σαᵢyᵢ is not 0. Move both multipliers by t.")
        wanted = y - K @ (alpha * y)
        rise, fall = _room(alpha, y, C)
        low, high = (
            wanted[rise > 1e-6].max(initial=-np.inf),
            wanted[fall > 1e-6].min(initial=np.inf),
        )
        expect.that(
            low - high < 2e-3,
            f"{test} you stop with a gap of {low - high:.3g}. Are the bₖ kept up to date, "
            "and is each point held to its own bound?",
        )
        expect.that(
            low - 0.01 < b < high + 0.01,
            f"{test} α is optimal but b is not. A bounded support vector does not fix b.",
        )
    return "Your α and b meet the KKT conditions on three new problems."


def problem_3(draw: Draw) -> dict[str, Any]:
    """Which 200 of the 569 tumours to train on, and the settings to try."""
    factor = draw.choice([1, 2, 3, 5])
    return {
        "train": draw.shuffled(range(569))[:200],
        "Cs": (factor / 10, factor, factor * 10),
        "gammas": draw.choice([(0.001, 0.02, 0.4), (0.002, 0.03, 0.5), (0.003, 0.04, 0.6)]),
        "weight": draw.integer(4, 9),
    }


def _tumours(given: Given) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """X, y, the training rows and the test rows."""
    from sklearn.datasets import load_breast_cancer

    X, benign = load_breast_cancer(return_X_y=True)
    return X, 1 - 2 * benign, np.array(given.train), np.setdiff1d(range(len(X)), given.train)


def _standardised(X: np.ndarray, by: np.ndarray, ddof: int = 0) -> np.ndarray:
    return (X - by.mean(axis=0)) / by.std(axis=0, ddof=ddof)


def question_3a(answer: Any, given: Given) -> None:
    """The test set, scaled without looking at it."""
    X, _, train, test = _tumours(given)
    Z = read.array(answer, X[test].shape)
    if any(np.allclose(Z, _standardised(X[test], X[train], d), atol=1e-3) for d in (0, 1)):
        return
    for rows, why in [
        (test, "You have scaled the test set by its own statistics. Use the training set's."),
        (
            np.arange(len(X)),
            "The statistics of all the rows include the test set, which must stay unseen.",
        ),
    ]:
        expect.that(not np.allclose(Z, _standardised(X[test], X[rows]), 0.01, 1e-3), why)
    raise Wrong("Take from each column its training mean, then divide by its training s.d.")


def _margins(X: np.ndarray, y: np.ndarray, fit: Any, score: Any, **settings: Any) -> np.ndarray:
    """y·f(x) on the rows `score`, of a model scaled and fitted on the rows `fit`."""
    from sklearn.svm import SVC

    model = SVC(tol=1e-6, **settings).fit(_standardised(X[fit], X[fit]), y[fit])
    return y[score] * model.decision_function(_standardised(X[score], X[fit]))


def _could_count(count: float, margins: np.ndarray) -> bool:
    """Solvers differ in the last digits, so a point on the boundary may go either way."""
    return bool(
        count == round(count) and (margins < -0.01).sum() <= count <= (margins < 0.01).sum()
    )


def question_3b(answer: Any, given: Given) -> None:
    """The cross-validation table."""
    X, y, train, _ = _tumours(given)
    table, fold = read.array(answer, (3, 3)), np.arange(len(train)) % 5
    expect.that((table == table.round()).all(), "Give counts of errors, not rates or means.")
    for (row, C), (column, gamma) in product(enumerate(given.Cs), enumerate(given.gammas)):
        margins = [
            _margins(X, y, train[fold != k], train[fold == k], C=C, gamma=gamma) for k in range(5)
        ]
        expect.that(
            _could_count(table[row, column], np.concatenate(margins)),
            f"The count for C = {C:g}, γ = {gamma:g} is not right. Use a row for each C, the folds "
            "as given, and scale afresh inside each fold.",
        )


def question_3c(answer: Any, given: Given) -> None:
    """Both kinds of error, without and with the weight."""
    X, y, train, test = _tumours(given)
    table = read.array(answer, (2, 2))
    for (missed, alarms), weight in zip(table, (1, given.weight), strict=True):
        settings = {"C": given.Cs[1], "gamma": given.gammas[0], "class_weight": {1: weight}}
        margins = _margins(X, y, train, test, **settings)
        malignant, benign = margins[y[test] > 0], margins[y[test] < 0]
        if not (_could_count(missed, malignant) and _could_count(alarms, benign)):
            swapped = _could_count(alarms, malignant) and _could_count(missed, benign)
            expect.that(not swapped, "Give the missed cancers first: y = +1, but f(x) < 0.")
            raise Wrong(
                f"The counts with weight {weight} are not right. Train on all 200 scaled rows, "
                "and multiply C by the weight for malignant tumours only.",
            )
