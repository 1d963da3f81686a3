"""Exercises of chapter 6: the soft margin."""

from typing import TYPE_CHECKING, Any

import numpy as np

from svmcore import Solution, fit
from svmcore.data import running_example
from svmcore.exercises import Wrong, exercise, expect, read

if TYPE_CHECKING:
    from svmcore.drawing import Scene


@exercise("6.1")
def four_slacks(answer: Any) -> str:
    X, y = np.array([[2, 1], [1, 0.5], [1, 0], [0.5, 0.25]]), np.array([1, 1, -1, -1])
    w, b = np.array([2, -1]), -1
    f = X @ w + b
    slack = np.maximum(0, 1 - y * f)
    mistakes = [
        (1 - y * f, "A slack variable is never negative. Where y·f ≥ 1, it is 0."),
        (np.maximum(0, 1 - f), "You left out the labels. A negative point needs f ≤ −1."),
        (np.maximum(0, -y * f), "Measure from the margin boundary, y·f = 1, not from f = 0."),
        (slack * (y * f < 0), "A point inside the margin has slack, even on its own side."),
        (slack / np.linalg.norm(w), "Those are distances. Slack is in units of f: do not divide."),
        (y * f, "Those are the values of y·f. By how much does each fall short of 1?"),
        (f, "Those are the values of f. Multiply by the labels, and then compare with 1."),
        (abs(1 - y * f), "A point with y·f > 1 meets its constraint, so it needs no slack."),
        (y * f - 1, "The slack is 1 − y·f, not y·f − 1, and it is never negative."),
        (np.maximum(0, y * f - 1), "That is how far y·f is above 1. Slack is how far it is below."),
        (np.maximum(0, 1 + y * f), "The labels are swapped. The first two points are positive."),
        (np.maximum(0, 1 - abs(f)), "Use y·f, not |f|. One point is on the wrong side."),
        (np.minimum(slack, 1), "A slack can be above 1. It grows on past the decision boundary."),
        (np.maximum(0, 1 - y * (f - b)), "You left out b: f(x) = w·x + b."),
        (np.maximum(0, 1 - y * (f - 2 * b)), "Check the sign of b: f(x) = w·x + b, and b is −1."),
        (np.maximum(0, 1 - y * (f - b) - b), "The label multiplies b too: y(w·x + b)."),
    ]
    first = np.isclose(read.vector(answer, len(y)), slack).argmin() + 1
    expect.array(answer, slack, mistakes, f"Check point {first}: find f, then y·f, then the slack.")
    return "Three points have slack. Only one has ξ ≥ 1, which means y·f ≤ 0: a training error."


@exercise("6.2")
def objective(answer: Any) -> str:
    def formula(half: float = 0.5, least: float = 0, total: Any = np.sum) -> Any:
        return lambda X, y, w, b, C: (
            half * w @ w + C * total(np.maximum(least, 1 - y * (X @ w + b)))
        )

    def inputs(rng: np.random.Generator) -> tuple[Any, ...]:
        count, features = rng.integers(4, 7), rng.integers(2, 4)
        X, w = rng.normal(size=(count, features)), rng.normal(size=features)
        b, C = round(rng.normal(), 1), round(rng.uniform(1.5, 5), 1)
        return X.round(1), rng.choice([-1, 1], count), w.round(1), b, C

    def from_terms(combine: Any) -> Any:
        """From the regulariser, the values of y·f and C."""
        return lambda X, y, w, b, C: combine(w @ w / 2, y * (X @ w + b), C)

    def loss(margins: np.ndarray) -> float:
        return np.maximum(0, 1 - margins).sum()

    right = formula()
    misplaced = [
        (lambda r, m, C: C * loss(m), "The regulariser ½‖w‖² is missing."),
        (lambda r, m, C: r, "The loss is missing. Add C times the sum of the slacks."),
        (lambda r, m, C: C * r + loss(m), "C multiplies the loss, not the regulariser."),
        (lambda r, m, C: C * (r + loss(m)), "C multiplies the loss alone. Check your brackets."),
        (lambda r, m, C: r + C * loss(m) / 2, "The ½ belongs to ‖w‖² alone."),
        (lambda r, m, C: r + C * loss(m + 1), "The hinge loss starts at y·f = 1, not at y·f = 0."),
        (lambda r, m, C: r + C * loss(-m), "Check the sign: the slack is 1 − y·f, not 1 + y·f."),
        (lambda r, m, C: r + C * loss(2 - m), "The slack is 1 − y·f, not y·f − 1."),
        (lambda r, m, C: r + C * abs(1 - m).sum(), "A point with y·f > 1 has no loss at all."),
        (lambda r, m, C: r + C * max(0, (1 - m).sum()), "Take max(0, ·) for each point, then add."),
        (lambda r, m, C: r + C * (1 - m).clip(max=0).sum(), "Use np.maximum, not np.minimum."),
    ]
    mistakes = [
        (formula(half=1), "The ½ is missing from ½‖w‖²."),
        (formula(least=-np.inf), "Some of your slacks are negative. Use max(0, 1 − y·f)."),
        (formula(total=np.mean), "C multiplies the sum of the slacks, not their mean."),
        (formula(total=lambda slack: np.sum(slack > 1)), "Add up the slacks; do not count errors."),
        (formula(total=np.max), "That uses only the largest slack. Add them all up."),
        (formula(total=lambda slack: slack @ slack), "The slacks are not squared."),
        *((from_terms(combine), message) for combine, message in misplaced),
        (lambda X, y, w, b, C: right(X, y, w, 0, C), "You left out b: f(x) = w·x + b."),
        (lambda X, y, w, b, C: right(X, y, w, y * b, C), "The label multiplies b too: y(w·x + b)."),
        (lambda X, y, w, b, C: right(X, y, w, b, C) + b**2 / 2, "b is not in the regulariser."),
        (
            lambda X, y, w, b, C: right(X, y, w, b, C) + np.linalg.norm(w) - w @ w / 2,
            "The regulariser is ½‖w‖², not ‖w‖.",
        ),
        (lambda X, y, w, b, C: right(X, y, w, b, 1), "The loss is multiplied by C."),
        (lambda X, y, w, b, C: right(X, 1, w, b, C), "The labels are missing from y·f."),
        (lambda X, y, w, b, C: right(X, y, w, -b, C), "Check the sign of b: f(x) = w·x + b."),
        (
            lambda X, y, w, b, C: right(X, y, w, b, C) + (np.linalg.norm(w) - w @ w) / 2,
            "The first term has the square of ‖w‖.",
        ),
    ]
    expect.function(answer, right, inputs, mistakes, "Check the two terms one at a time.")
    return "No constraint is left: the objective has a value for any w and b."


@exercise("6.3")
def squared_slack(answer: Any) -> str:
    mistakes = [
        ("alpha / (2*C)", "That is the best ξ. Put it back into Cξ² − αξ."),
        ("alpha**2 / (4*C)", "That is Cξ² alone. The term −αξ is larger, and negative."),
        ("-alpha**2 / (2*C)", "That is −αξ alone, or the result for ½Cξ². Keep both terms."),
        ("-C * alpha**2 / 4", "C is on the wrong side of the fraction. Are brackets missing?"),
        ("alpha - alpha**2 / (4*C)", "Q had the term α already. Give only what is new."),
        ("0", "The slack cancelled because it entered linearly. Its square does not cancel."),
    ]
    hint = "Set the derivative with respect to ξ to zero, and substitute."
    expect.formula(answer, "-alpha**2 / (4*C)", "alpha C", mistakes, hint, positive="alpha C")
    return "α has no upper bound now: α = 2Cξ, so a worse outlier has a larger multiplier."


@exercise("6.4")
def bias_from_multipliers(answer: Any) -> str:
    X, y = running_example()
    X, y = np.vstack([X, (2, 3)]), np.append(y, 1)
    best = fit(X, y, C=0.5)
    w, b, slack = read.parts(answer, "w", "b", "slack")
    unsigned = [(best.alpha @ X, "The labels are missing: w = Σαᵢyᵢxᵢ.")]
    expect.array(w, best.w, unsigned, "Start with w = Σαᵢyᵢxᵢ.")
    guesses = y - X @ best.w
    mistakes = [
        (guesses[best.support].mean(), "w is right. Average b over free support vectors only."),
        (guesses[-1], "w is right, but point 7 has α = C, so it need not have y·f = 1."),
        (-best.b, "w is right. Check the sign of b: f(x) = w·x + b."),
    ]
    expect.number(b, best.b, mistakes, "w is right. For b, which points must have y·f = 1?")
    slips = [
        (best.slack[-1] - 1, "w and b are right. Measure slack from y·f = 1, not from f = 0."),
        (best.slack[-1] * best.margin_width / 2, "w and b are right. Slack is in units of f."),
    ]
    expect.number(slack, best.slack[-1], slips, "w and b are right. Now find y·f at point 7.")
    return "The slack is above 1, so point 7 is misclassified."


_LABELS = np.array([-1, -1, 1, 1])


def _trained(answer: Any) -> Solution:
    X = read.points(answer, len(_LABELS))
    expect.that(len(np.unique(X, axis=0)) == len(X), "Use four different points.")
    expect.that(np.abs(X).max() <= 1000, "Keep the coordinates between −1000 and 1000.")
    return fit(X, _LABELS, C=1)


def _could_be_alone_at_c(solution: Solution, row: int) -> bool:
    """Whether some optimal α has this row alone at C.

    The optima share w and each class's total. So α can only shift within both classes at once,
    and only if the two classes' segments are parallel.
    """
    X, C = solution.X, solution.C
    u, v = X[0] - X[1], X[2] - X[3]
    if abs(u[0] * v[1] - u[1] * v[0]) > 1e-7 * np.linalg.norm(u) * np.linalg.norm(v):
        return False
    shift = np.array([v @ v, -v @ v, u @ v, -u @ v])
    others = np.delete(solution.alpha + (C - solution.alpha[row]) / shift[row] * shift, row)
    return bool(((others > -1e-7) & (others < C * (1 - 1e-5))).all())


def _four_points(answer: Any) -> "Scene":
    from svmcore.drawing import Panel, Scene, marks, shapes

    solution = _trained(answer)
    X = solution.X
    panel = Panel(*shapes.around(X, 0.25), size=(460, 300))
    panel.add(*marks.surface(panel, solution), marks.solved(X, _LABELS, solution))
    panel.add(*marks.numbered(X))
    bars = marks.alpha_bars(solution.alpha, _LABELS, solution.C, size=(240, 300), top=1.2)
    legend = marks.class_legend() | marks.street_legend() | marks.alpha_legend()
    return Scene([panel, bars], "Your four points, their margin and α.", legend=legend)


def _place(slack: float) -> str:
    if np.isclose(slack, 1):
        return "has ξ = 1, so f = 0. It is on the decision boundary, which counts as an error."
    if slack > 1:
        return f"has ξ = {slack:.3g}, so it is misclassified."
    return f"has ξ = {round(slack, 6):.3g}, so it is still classified correctly."


@exercise("6.5", picture=_four_points)
def exactly_one_bounded(answer: Any) -> str:
    solution = _trained(answer)
    count = len(solution.bound)
    if count == 1:
        shared = "Two free support vectors of the other class make Σαᵢyᵢ = 0."
        return f"{shared} The bounded one {_place(solution.slack[solution.bound[0]])}"
    if any(_could_be_alone_at_c(solution, row) for row in range(len(_LABELS))):
        return "Your points have many optimal α. One of them does it, though another is drawn."
    expect.that(count, "No point has α = C: every α is smaller. Bring the classes closer.")
    raise Wrong(
        f"{count} of your points have α = C. The α of the two classes have the same sum, so one "
        "bounded support vector needs two free ones in the other class."
    )


@exercise("6.6")
def change_of_units(answer: Any) -> str:
    mistakes = [
        ("C", "The slacks stay as they were, but ½‖w‖² does not, so C must change too."),
        ("C / s", "w is divided by s, but the objective holds the square of ‖w‖."),
        ("C * s**2", "The other way round: larger features need a shorter w."),
        ("C * s", "Larger features need a shorter w, and the objective holds its square."),
    ]
    hint = "Which w gives the same f on the new points? What happens to each term?"
    expect.formula(answer, "C / s**2", "C s", mistakes, hint, positive="C s")
    return "So a value of C means nothing until you know the units of the features."
