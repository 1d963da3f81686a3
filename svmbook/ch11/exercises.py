"""Exercises of chapter 11: SVMs in practice."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmcore.exercises import exercise, expect, fields, read


@exercise(
    "11.1", fields=[fields.vector("α", "1.5, 2, 0, 1, 0.5, 0", [f"row {row}" for row in range(6)])]
)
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


_PEOPLE = {
    "a": "Scores every setting on the test set, and reports the best score.",
    "b": "Chooses by cross-validation on the training set, trains again on all of it, and reports "
    "the test score.",
    "c": "Has no test set, and reports the best cross-validated score.",
    "d": "Keeps the ten features, out of 5,000, that best match the labels of the whole data. "
    "Then splits off a test set, and does as (b) does.",
}


@exercise("11.4", fields=[fields.ticks("The fair scores", "b", _PEOPLE)])
def honest_scores(answer: Any) -> str:
    why = {
        "a": "In (a), was the reported score used to choose anything?",
        "b": "In (b), did the test set have any part in the choice or in the training?",
        "c": "In (c), the reported score is the best of 35. Can it be high by chance?",
        "d": "In (d), which labels were used to choose the ten features?",
    }
    expect.choices(answer, "b", why)
    return "Any choice that looks at some labels has trained on them."


@exercise(
    "11.5", fields=[fields.number("Accuracy", "0.946"), fields.number("Balanced accuracy", "0.64")]
)
def balanced_accuracy(answer: Any) -> str:
    sizes, right = np.array([950, 50]), np.array([931, 15])
    accuracy, recalls = right.sum() / sizes.sum(), right / sizes
    precisions = right / (right + (sizes - right)[::-1])
    overall, balanced = read.parts(answer, "accuracy", "balanced accuracy")
    percent = "Give a share between 0 and 1, not a percentage."
    slips = [
        (100 * accuracy, percent),
        (recalls.mean(), "That is the balanced accuracy. The plain one pools the two classes."),
        (sizes[0] / sizes.sum(), "Passing every part would score that. Count, to three figures."),
    ]
    expect.number(overall, accuracy, slips, "Accuracy is the share of all 1,000 that are right.")
    mistakes = [
        (100 * recalls.mean(), percent),
        (recalls[1], "That is the recall of the faulty parts alone. Average both recalls."),
        (precisions.mean(), "Divide by the true size of each class, not by the number predicted."),
        (accuracy, "That is the plain accuracy. Give each class the same weight."),
    ]
    expect.number(balanced, recalls.mean(), mistakes, "Find the recall of each class.")
    return "Passing every part would have a higher accuracy, and a balanced accuracy of only ½."


@exercise("11.6", fields=[fields.formula("Ratio of the costs", "2(k - 1)/k^2", "k")])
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


@exercise(
    "11.7",
    fields=[
        fields.vector("Scores", "2, 1.5, 3.5", ["A", "B", "C"]),
        fields.number("Joint hinge loss", "2.5"),
        fields.number("Summed hinge loss", "3"),
    ],
)
def losses_of_one_point(answer: Any) -> str:
    W, b, x = np.array([[1, 0], [0, 2], [1, 1]]), np.array([0, -0.5, 0.5]), np.array([2, 1])
    f = W @ x + b
    shortfalls = np.maximum(0, 1 + f[1:] - f[0])
    scores, joint, summed = read.parts(answer, "scores", "joint loss", "summed loss")
    slips = [(W @ x, "Add each class's bias."), (W @ x - b, "The bias is added, not subtracted.")]
    expect.array(scores, f, slips, "Each score is w·x + b, with that class's w and b.")
    mistakes = [
        (f.max() - f[0], "That is how far A is behind. It should be ahead by 1."),
        (shortfalls.sum(), "That adds up both rivals. Only the strongest counts here."),
        (shortfalls.min(), "Use the strongest rival, which has the largest score."),
    ]
    expect.number(
        joint, shortfalls.max(), mistakes, "Compare A's score with its strongest rival's."
    )
    mistakes = [
        (shortfalls.max(), "B is behind A, but by less than 1. So it adds to the loss too."),
        (shortfalls.sum() + 1, "A is not its own rival. Leave it out of the sum."),
    ]
    expect.number(summed, shortfalls.sum(), mistakes, "Add one hinge loss for each rival.")
    return "Both losses are at least 1, as they must be for a misclassified point."


@exercise(
    "11.8",
    fields=[
        fields.number("Step 1: the factor a", "1/4"),
        fields.number("Step 2: the best ‖s‖", "0"),
        fields.formula("Step 3: C′", "2C", "C"),
    ],
)
def two_classes_jointly(answer: Any) -> str:
    factor, length, cost = read.parts(answer, "a", "‖s‖", "C′")
    mistakes = [
        (1 / 2, "‖w‖² + ‖s‖² is twice ‖w₊‖² + ‖w₋‖². Keep the regulariser's own ½ too."),
        (1 / 8, "Both w₊ and w₋ bring a term ‖w‖²/4."),
    ]
    expect.number(factor, 1 / 4, mistakes, "Put in w₊ = (s + w)/2 and w₋ = (s − w)/2.")
    expect.number(length, 0, otherwise="Does s appear in any constraint?")
    slips = [
        ("C", "The regulariser is not yet ½‖w‖². Multiply the whole objective to make it so."),
        ("C / 2", "Multiply both terms of the objective by the same number."),
        ("4 * C", "The usual regulariser is ½‖w‖², not ‖w‖²."),
    ]
    expect.formula(cost, "2 * C", "C", slips, "Compare with ½‖w‖² + C′Σξᵢ.", positive="C")
    return "Those are the steps. Now mark your written proof by the scheme in the solution."
