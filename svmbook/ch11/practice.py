"""Practice topics of chapter 11: SVMs in practice."""

from fractions import Fraction

from svmcore.exercises import Draw, Part, Problem, exact, topic
from svmcore.exercises.tex import tex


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
                "three values",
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
            f"training or for testing, becomes $(x - {low}) / {span}$.",
            f"That gives ${tex(scaled)}$. A test value may fall outside $[0, 1]$.",
        ],
    )


@topic(11, "Several classes")
def count_classifiers(draw: Draw) -> Problem:
    """One-vs-one and one-vs-rest"""
    k, each = draw.integer(4, 12), 5 * draw.integer(2, 10)
    pairs = Fraction(k * (k - 1), 2)
    return Problem(
        {"k": k, "each": each},
        [
            f"A training set has {k} classes, with {each} points in each. How many binary SVMs "
            "does one-vs-rest train? How many does one-vs-one train, and on how many points each?"
        ],
        [
            Part("one-vs-rest", k, "Each class meets the rest.", [(pairs, "That is one-vs-one.")]),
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
    )
