"""Exercises of chapter 11: SVMs in practice."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmcore.exercises import exercise, expect, read


@exercise("11.1")
def multipliers_from_attributes(answer: Any) -> str:
    support, dual_coef, n = [1, 4, 0, 3], np.array([-2, -0.5, 1.5, 1]), 6

    def placed(values: np.ndarray, rows: Any) -> np.ndarray:
        alpha = np.zeros(n)
        alpha[rows] = values
        return alpha

    alpha = placed(abs(dual_coef), support)
    mistakes = [
        (placed(dual_coef, support), "Those are the products αy. No α is negative."),
        (placed(abs(dual_coef), sorted(support)), "dual_coef_ follows the order of support_."),
        (placed(abs(dual_coef), range(len(support))), "support_ says which row each belongs to."),
        (np.roll(alpha, -1), "support_ counts the rows from 0."),
    ]
    expect.array(answer, alpha, mistakes, "A row that is not in support_ has α = 0.")
    return "The entries of dual_coef_ add up to 0, since Σαᵢyᵢ = 0."


@exercise("11.2")
def decision_by_hand(answer: Any) -> str:
    def deciding(
        exponent: Callable[..., Any] = lambda gamma, squares: gamma * squares,
        weights: Callable[..., Any] = np.positive,
        sign: int = 1,
    ) -> Callable[..., float]:
        def f(x: np.ndarray, vectors: np.ndarray, coef: np.ndarray, b: float, gamma: float) -> Any:
            squares = np.sum((vectors - x) ** 2, axis=1)
            return weights(coef) @ np.exp(-exponent(gamma, squares)) + sign * b

        return f

    def inputs(rng: np.random.Generator) -> tuple[Any, ...]:
        points = rng.normal(size=(5, rng.integers(2, 4))).round(1)
        coef = np.repeat([-1, 1], 2) * np.tile(rng.uniform(0.5, 2, 2).round(1), 2)
        return points[0], points[1:], coef, round(rng.normal(), 1), round(rng.uniform(0.1, 1), 1)

    mistakes = [
        (deciding(lambda g, s: s / (2 * g**2)), "You used gamma as σ. K = exp(−γ‖x − z‖²)."),
        (deciding(lambda g, s: g * np.sqrt(s)), "The kernel uses the squared distance."),
        (deciding(weights=np.abs), "Keep the signs of the coefficients: they are the labels."),
        (deciding(sign=-1), "Check the sign of b. intercept_ is added."),
        (deciding(sign=0), "The bias is missing."),
        (lambda *case: np.sign(deciding()(*case)), "That is the prediction. Return f itself."),
        (deciding(lambda g, s: np.full(len(s), g * s.sum())), "Sum each row by itself: axis=1."),
    ]
    expect.function(answer, deciding(), inputs, mistakes, "f(x) = Σ αᵢyᵢ K(xᵢ, x) + b.")
    return "These few arrays are the whole model. The other training points can be thrown away."


@exercise("11.3")
def scale_to_the_training_range(answer: Any) -> str:
    def by(X: np.ndarray, model: np.ndarray, axis: int | None = 0) -> np.ndarray:
        return (X - model.min(axis=axis)) / np.ptp(model, axis=axis)

    def inputs(rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        return tuple(np.split(rng.normal([40, 4000], [5, 400], (7, 2)).round(2), [4]))

    mistakes = [
        (lambda train, test: by(test, test), "You scaled the test set by its own range."),
        (
            lambda train, test: by(test, np.vstack([train, test])),
            "The test set has leaked into the range. Measure it on the training set alone.",
        ),
        (lambda train, test: by(test, train, None), "Each column needs its own range: axis=0."),
        (
            lambda train, test: by(test, train).clip(0, 1),
            "Do not clip. A test point may lie outside the training range.",
        ),
        (
            lambda train, test: (test - train.mean(axis=0)) / train.std(axis=0),
            "That standardises. The question asks for the range from 0 to 1.",
        ),
    ]
    hint = "The smallest training value of each column must map to 0, and the largest to 1."
    expect.function(answer, lambda train, test: by(test, train), inputs, mistakes, hint)
    return "A point's scaled value no longer depends on which others are tested with it."


@exercise("11.4")
def honest_scores(answer: Any) -> str:
    why = {
        "a": "In a, was the reported score used to choose anything?",
        "b": "In b, did the test set have any part in the choice or in the training?",
        "c": "In c, the reported score is the best of 35. Can it be high by chance?",
        "d": "In d, which labels were used to choose the ten features?",
    }
    expect.choices(answer, "b", why)
    return "Any choice that looks at some labels has trained on them."


@exercise("11.5")
def balanced_accuracy(answer: Any) -> str:
    sizes, right = np.array([950, 50]), np.array([931, 15])
    accuracy, recalls = right.sum() / sizes.sum(), right / sizes
    precisions = right / (right + (sizes - right)[::-1])
    overall, balanced = read.parts(answer, "accuracy", "balanced accuracy")
    percent = "Give a share between 0 and 1, not a percentage."
    slips = [
        (100 * accuracy, percent),
        (recalls.mean(), "Give the plain accuracy first."),
        (sizes[0] / sizes.sum(), "Passing every part would score that. Count, to three figures."),
    ]
    expect.number(overall, accuracy, slips, "Accuracy is the share of all 1,000 that are right.")
    mistakes = [
        (100 * recalls.mean(), percent),
        (recalls[1], "That is the recall of the faulty parts alone. Average both recalls."),
        (precisions.mean(), "Divide by the true size of each class, not by the number predicted."),
        (accuracy, "The accuracy is right. The balanced one gives each class the same weight."),
    ]
    expect.number(balanced, recalls.mean(), mistakes, "The accuracy is right. Find each recall.")
    return "Passing every part would have a higher accuracy, and a balanced accuracy of only ½."


@exercise("11.6")
def cost_of_several_classes(answer: Any) -> str:
    mistakes = [
        ("(k - 1) / 2", "That compares the numbers of SVMs. A pair's SVM has fewer points."),
        ("k**2 / (2*(k - 1))", "That is the ratio upside down."),
        ("(k - 1) / k", "The cost grows with the square of the number of points."),
        ("(k - 1) / (2*k**2)", "A pair's SVM trains on the points of two classes."),
        ("4*(k - 1) / k**2", "You counted each pair twice."),
        ("2*(k - 1) / k", "One-vs-rest trains k SVMs, not one."),
    ]
    expect.formula(answer, "2*(k - 1) / k**2", "k", mistakes, where={"k": "2 + abs(k)"})
    return "For ten classes, the 45 small SVMs cost under a fifth as much as the 10 large ones."
