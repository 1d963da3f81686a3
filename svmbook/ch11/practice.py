"""Practice topics of chapter 11: SVMs in practice."""

from fractions import Fraction

import numpy as np

from svmcore.exercises import Draw, Part, Problem, Step, exact, topic
from svmcore.exercises.tex import X, added, terms, tex


@topic(11, "Scale the features")
def scale_to_a_range(draw: Draw) -> Problem | None:
    """Scale test values to the training range"""
    train, test = (exact(draw.shuffled(range(0, 42, 2))[:count]) for count in (4, 3))
    low, span = train.min(), train.max() - train.min()
    scaled, both = (test - low) / span, exact([*train, *test])
    if 40 % span:
        return None
    return Problem(
        {"train": train, "test": test},
        [
            f"A feature has the training values ${tex(train)}$, and is scaled so that these run "
            f"from 0 to 1. What do the test values ${tex(test)}$ become?"
        ],
        [
            Part(
                "scaled test values",
                scaled,
                "Use the training set's minimum and range. A result may lie outside [0, 1].",
                [
                    (
                        (test - test.min()) / (test.max() - test.min()),
                        "That uses the test set's own range. Use the training scale.",
                    ),
                    (
                        (test - both.min()) / (both.max() - both.min()),
                        "That uses the range of all the data. The test set must not affect it.",
                    ),
                ],
            )
        ],
        [
            f"The training minimum is {low} and the range is {span}. So every value $x$, for "
            "training or for testing, becomes "
            f"$\\frac{{{terms((1, 'x'), (-low, ''))}}}{{{span}}}$.",
            f"That gives ${tex(scaled)}$. A test value may fall outside $[0, 1]$.",
        ],
        steps=[
            Step(
                "low",
                "minimum",
                "Which value must become 0?",
                low,
                "The scale comes from the training values alone.",
                [(both.min(), "That is a test value. The test set must not affect the scale.")],
            ),
            Step(
                "span",
                "range",
                "How far above it is the value that must become 1?",
                lambda low: train.max() - low,
                "Subtract the minimum from the largest training value.",
            ),
            Step(
                "scaled",
                "scaled test values",
                "Subtract the minimum from each test value, and divide by the range.",
                lambda low, span: (test - low) / span,
            ),
        ],
    )


@topic(11, "Several classes")
def count_classifiers(draw: Draw, varied: bool) -> Problem:
    """One-vs-one and one-vs-rest"""
    k, each = draw.integer(4, 20 if varied else 12), 5 * draw.integer(2, 20 if varied else 10)
    pairs = Fraction(k * (k - 1), 2)
    return Problem(
        {"k": k, "each": each},
        [
            f"A training set has {k} classes, with {each} points in each. How many binary SVMs "
            "does one-vs-rest train? How many does one-vs-one train, and on how many points each?"
        ],
        [
            Part(
                "one-vs-rest",
                k,
                "Each class meets the rest.",
                [(pairs, "That is one-vs-one.")],
            ),
            Part(
                "one-vs-one",
                pairs,
                "There is one SVM for each pair of classes.",
                [(2 * pairs, "A against B is the same SVM as B against A.")],
            ),
            Part(
                "points",
                2 * each,
                "Which classes does one such SVM see?",
                [(k * each, "A one-vs-one SVM sees only its own two classes.")],
            ),
        ],
        [
            f"One-vs-rest trains an SVM for each class: {k}, each on all {k * each} points.",
            rf"One-vs-one trains an SVM for each pair: ${k} \cdot {k - 1} / 2 = {pairs}$, each on "
            f"the {2 * each} points of its two classes.",
        ],
        steps=[
            Step("rest", "one-vs-rest", "Each SVM sets one class against all the others.", k),
            Step(
                "rivals",
                "rivals of one class",
                "In one-vs-one, how many SVMs does one class take part in?",
                k - 1,
                "It meets every other class once.",
                [(k, "A class does not meet itself.")],
            ),
            Step(
                "pairs",
                "one-vs-one",
                "Count these for all the classes, but count no SVM twice.",
                lambda rivals: k * rivals / 2,
            ),
            Step(
                "points",
                "points",
                "Count the points that one such SVM sees.",
                2 * each,
            ),
        ],
    )


@topic(11, "One SVM for all the classes (optional)")
def multiclass_hinge(draw: Draw) -> Problem | None:
    """The two hinge losses of a multiclass SVM"""
    names, own = list("ABCD"), draw.integer(0, 3)
    weights, x = exact([draw.integers(-2, 2, 2) for _ in names]), exact(draw.integers(-2, 2, 2))
    b = exact(draw.integers(-4, 4, 4)) / 2
    scores, rivals = weights @ x + b, [name for name in names if name != names[own]]
    shortfalls = 1 + np.delete(scores, own) - scores[own]
    losses = np.maximum(0, shortfalls)
    if len(set(scores)) < 4 or not x.all() or (losses > 0).sum() != 2:
        return None
    functions = [
        f"$f_{name}({X}) = {terms((w[0], 'x_1'), (w[1], 'x_2'), (bias, ''))}$"
        for name, w, bias in zip(names, weights, b, strict=True)
    ]
    joint, summed = losses.max(), losses.sum()
    lead = "The right class must lead by 1, so add 1 to each difference."
    return Problem(
        {"weights": weights, "b": b, "x": x, "own": own},
        [
            "A multiclass SVM has these scores for its four classes.",
            "\n".join(f"- {function}" for function in functions),
            f"The point ${X} = {tex(x)}$ belongs to class {names[own]}. Find its joint hinge loss "
            "(Crammer and Singer), and its summed hinge loss (Weston and Watkins).",
        ],
        [
            Part(
                "joint hinge loss",
                joint,
                "Take 1 plus the strongest rival's score, minus the score of the right class.",
                [
                    (joint - 1, lead),
                    (summed, "That is the sum. Here only the strongest rival counts."),
                ],
            ),
            Part(
                "summed hinge loss",
                summed,
                "Add max(0, 1 + rival's score − right score) over the three rivals.",
                [
                    (summed + 1, "The right class is not its own rival."),
                    (
                        shortfalls.sum(),
                        "A rival that is more than 1 behind adds 0, not a negative number.",
                    ),
                ],
            ),
        ],
        [
            f"The scores of A, B, C and D are ${tex(scores)}$. So the model predicts class "
            f"{names[scores.argmax()]}.",
            *(
                rf"Against {name}, the loss is $\max(0, "
                rf"{added([1, score, -scores[own]])}) = {tex(loss)}$."
                for name, score, loss in zip(rivals, np.delete(scores, own), losses, strict=True)
            ),
            f"The joint hinge loss is the largest of these, ${tex(joint)}$. The summed hinge loss "
            f"is their sum, ${tex(summed)}$.",
        ],
        steps=[
            Step(
                "scores",
                "score of A, score of B, score of C, score of D",
                "Put the point into each score.",
                scores,
                "Each score is w·x + b.",
            ),
            Step(
                "losses",
                ", ".join(f"loss against {name}" for name in rivals),
                "By how much does the right class fall short of a lead of 1 over each rival?",
                lambda scores: np.maximum(0, 1 + np.delete(scores, own) - scores[own]),
                "Each loss is max(0, 1 + rival's score − right score).",
                [
                    (lambda scores: np.maximum(0, np.delete(scores, own) - scores[own]), lead),
                    (
                        lambda scores: 1 + np.delete(scores, own) - scores[own],
                        "A loss is never negative.",
                    ),
                ],
            ),
            Step(
                "joint",
                "joint hinge loss",
                "One slack variable must cover every rival.",
                lambda losses: losses.max(),
            ),
            Step(
                "summed",
                "summed hinge loss",
                "Now each rival has a slack variable of its own.",
                lambda losses: losses.sum(),
            ),
        ],
    )
