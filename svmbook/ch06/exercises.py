"""Exercises of chapter 6: the soft margin."""

from typing import TYPE_CHECKING, Any

import numpy as np

from svmcore import Solution, fit
from svmcore.data import running_example
from svmcore.exercises import Wrong, exercise, expect, fields, read

from . import working

if TYPE_CHECKING:
    from svmcore.drawing import Scene


@exercise("6.1", fields=[fields.vector("Slacks", "0, 1/2, 2, 3/4", ["ξ₁", "ξ₂", "ξ₃", "ξ₄"])])
def four_slacks(answer: Any) -> str:
    X, y = np.array([[2, 1], [1, 0.5], [1, 0], [0.5, 0.25]]), np.array([1, 1, -1, -1])
    w, b = np.array([2, -1]), -1
    f = X @ w + b
    slack = np.maximum(0, 1 - y * f)
    errors_only = np.where(y * f < 0, slack, 0)
    mistakes = [
        (1 - y * f, "A slack variable is never negative. Where y·f ≥ 1, it is 0."),
        (np.maximum(0, 1 - f), "You left out the labels. A negative point needs f ≤ −1."),
        (np.maximum(0, -y * f), "Measure from the margin boundary, y·f = 1, not from f = 0."),
        (errors_only, "A point inside the margin has slack, even on its own side."),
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


@exercise("6.3", fields=[fields.formula("The new term", "-α^2/(4C)", "alpha C")])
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


@exercise(
    "6.4",
    fields=[
        fields.vector("w", "0.36, 0.48"),
        fields.number("b", "-2.44"),
        fields.number("Slack ξ₇", "1.28"),
    ],
    working=working.BIAS,
)
def bias_from_multipliers(answer: Any) -> str:
    X, y = running_example()
    X, y = np.vstack([X, (2, 3)]), np.append(y, 1)
    best = fit(X, y, C=0.5)
    w, b, slack = read.parts(answer, "w", "b", "slack")
    unsigned = [(best.alpha @ X, "The labels are missing: w = Σαᵢyᵢxᵢ.")]
    expect.array(w, best.w, unsigned, "Start with w = Σαᵢyᵢxᵢ.")
    guesses = y - X @ best.w
    mistakes = [
        (guesses[best.support].mean(), "Average b over free support vectors only."),
        (guesses[-1], "Point 7 has α = C, so it need not have y·f = 1."),
        (-best.b, "Check the sign of b: f(x) = w·x + b."),
    ]
    expect.number(b, best.b, mistakes, "For b, which points must have y·f = 1?")
    slips = [
        (best.slack[-1] - 1, "Measure slack from y·f = 1, not from f = 0."),
        (best.slack[-1] * best.margin_width / 2, "Slack is in units of f."),
    ]
    expect.number(slack, best.slack[-1], slips, "Find y·f at point 7.")
    return "The slack is above 1, so point 7 is misclassified."


_LABELS = np.array([-1, -1, 1, 1])
_NAMES = ["point 1 (−1)", "point 2 (−1)", "point 3 (+1)", "point 4 (+1)"]


def _empty_plane() -> "Scene":
    from svmcore.drawing import Panel, Scene

    return Scene([Panel((-4, 4), (-2, 5), size=(420, 340))], "An empty plane for your points.")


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


@exercise(
    "6.5",
    picture=_four_points,
    fields=[fields.points("Your points", "-1, 0; 1, 0; 0, 1; 0, 4", _NAMES, _empty_plane)],
)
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


@exercise("6.6", fields=[fields.formula("The new C", "C/s^2", "C s")])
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


@exercise(
    "6.7",
    fields=[
        fields.matrix("K + I/(2C)", "3, 3; 3, 11"),
        fields.number("α", "1/4"),
        fields.number("b", "-1"),
    ],
)
def squared_slack_on_paper(answer: Any) -> str:
    x, y, C = np.array([1, 3]), np.array([-1, 1]), 1 / 4
    K, diagonal = np.outer(x, x), np.eye(2) / (2 * C)
    matrix, multiplier, bias = read.parts(answer, "matrix", "alpha", "b")
    mistakes = [
        (K, "That is K alone. Add 1/(2C) on the diagonal."),
        (K + 1 / (2 * C), "I is the identity matrix, so only the diagonal changes."),
        (K + 2 * diagonal, "That is K + I/C, which belongs to the loss ½CΣξ²."),
        (K + np.eye(2) * C / 2, "C is in the denominator: 1/(2C) is above 1 here."),
        ((K + diagonal) * np.outer(y, y), "The labels stay outside this matrix."),
    ]
    expect.array(matrix, K + diagonal, mistakes, "Start with the dot products of the two points.")
    alpha = 2 / (y @ (K + diagonal) @ y)
    slips = [
        (2 / (y @ K @ y), "That is the hard margin's α. Use the larger diagonal."),
        (2 / (K + diagonal).sum(), "The terms with i ≠ j have yᵢyⱼ = −1."),
    ]
    expect.number(multiplier, alpha, slips, "Write Q in terms of the shared α, and maximise it.")
    w, slack = alpha * y @ x, alpha / (2 * C)
    no_slack = [(b, "A support vector has y·f = 1 − ξ here, not 1.") for b in y - w * x]
    expect.number(bias, 1 - slack - w * x[1], no_slack, "Find w and the slack, then use point 2.")
    return "Both points have slack, and the decision boundary is still midway between them."


_RANGES = {"a": r"$0 \le \alpha \le C$", "b": r"$\alpha \ge 0$", "c": r"every $\alpha$"}


@exercise(
    "6.8",
    fields=[
        fields.formula("ℓ*(u)", "u + u^2/4", "u"),
        fields.formula("The term in Q", "α - α^2/(4C)", "alpha C"),
        fields.choice("It is finite for", "c", _RANGES),
    ],
)
def conjugate_of_a_square(answer: Any) -> str:
    conjugate, term, allowed = read.parts(answer, "conjugate", "term", "range")
    mistakes = [
        ("1 + u/2", "That is the best m. Put it back into um − ℓ(m)."),
        ("u + u**2/2", "That is um alone. Subtract ℓ(m)."),
        ("u**2/4", "That is the conjugate of m². This loss is least at m = 1."),
    ]
    expect.formula(conjugate, "u + u**2/4", "u", mistakes, "Maximise um − (1 − m)² over m.")
    slips = [
        ("-alpha/C + alpha**2/(4*C**2)", "That is ℓ*(−α/C). Multiply it by −C."),
        ("alpha + alpha**2/(4*C)", "The factor −C changes the sign of the square too."),
    ]
    advice = "Put u = −α/C into the conjugate, and multiply by −C."
    expect.formula(term, "alpha - alpha**2/(4*C)", "alpha C", slips, advice, positive="C")
    why = {
        "a": "The box comes from the hinge's slopes. Which slopes does this loss have?",
        "b": "That is for a loss that never rises with m. This one rises beyond m = 1.",
    }
    expect.choice(allowed, "c", why)
    return "With no inequality left, this dual is solved by linear equations."


@exercise(
    "6.9",
    fields=[
        fields.formula("(a) Lower bound on R₂ − R₁", "C1*(L1 - L2)", "C1 C2 L1 L2"),
        fields.formula("(b) Upper bound on R₂ − R₁", "C2*(L1 - L2)", "C1 C2 L1 L2"),
        fields.choice("(c) Does it follow for the errors?", "no", ["yes", "no"]),
    ],
)
def larger_c_gives_less_slack(answer: Any) -> str:
    lower, upper, errors = read.parts(answer, "lower", "upper", "errors")
    names = "C1 C2 L1 L2"
    for given, own, other in (lower, "C1", "C2"), (upper, "C2", "C1"):
        mistakes = [
            (f"{other}*(L1 - L2)", "That is the bound in the other direction."),
            (f"{own}*(L2 - L1)", "Check the sign when you move the slacks to the other side."),
            ("C1*L1 - C2*L2", "Compare the two solutions in one problem, with the same C."),
        ]
        advice = "Write the objective of both solutions for one value of C. Which is smaller?"
        expect.formula(given, f"{own}*(L1 - L2)", names, mistakes, advice, positive=names)
    expect.choice(errors, "no", {"yes": "The total slack is only an upper bound on the errors."})
    return "Now mark your written proof by the scheme in the solution."
