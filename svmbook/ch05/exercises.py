"""Exercises of chapter 5: the dual problem."""

from typing import TYPE_CHECKING, Any

import numpy as np

from svmcore import NotSeparableError, Solution, fit
from svmcore.data import running_example
from svmcore.exercises import Wrong, exercise, expect, fields, read, rounding

from . import working

if TYPE_CHECKING:
    from svmcore.drawing import Scene

_THREE = np.array([[1, 0], [3, 1], [1, 2]]), np.array([-1, 1, 1])
_SQUARE = np.array([[0, 0], [0, 2], [2, 0], [2, 2]]), np.array([-1, -1, 1, 1])
_LABELS, _TARGET = np.array([-1, -1, 1]), np.array([0.5, 1.5, 2])
_NAMES = ["point 1 (−1)", "point 2 (−1)", "point 3 (+1)"]
_ALPHAS = ["α₁", "α₂", "α₃", "α₄"]
_MODEL_Q = "α₁ + α₂ + α₃ - (α₁^2 + 10α₂^2 + 5α₃^2 - 6α₁*α₂ - 2α₁*α₃ + 10α₂*α₃)/2"


@exercise("5.1", fields=[fields.number("α₄", "0.05"), fields.vector("w", "0.23, 0.19")])
def equality_constraint_and_weights(answer: Any) -> str:
    X, y = running_example()
    alpha = np.array([0.02, 0, 0.04, 0, 0.01, 0])
    missing, w = read.parts(answer, "alpha4", "w")
    slips = [
        (alpha.sum(), "Point 5 is in the same class as point 4. Mind the signs in Σαᵢyᵢ = 0."),
        (alpha[y < 0].sum(), "α₅ is already part of the positive class's sum."),
    ]
    alpha[3] = -alpha @ y
    expect.number(missing, alpha[3], slips, "The α of the two classes must have the same sum.")
    mistakes = [
        (alpha @ X, "In w, each point is multiplied by its label as well as by αᵢ."),
        (
            -(alpha * y) @ X,
            "Your w faces the wrong way. Negative points are subtracted.",
        ),
    ]
    expect.array(w, (alpha * y) @ X, mistakes, "Add up αᵢyᵢxᵢ over the points.")
    return "These α are not optimal, so this is not yet the w of the maximum margin."


@exercise("5.2", fields=[fields.formula("Q(α)", _MODEL_Q, "alpha1 alpha2 alpha3")])
def dual_function(answer: Any) -> str:
    import sympy

    X, y = _THREE
    names = "alpha1 alpha2 alpha3"
    alpha = sympy.Matrix([read.formula(name, names) for name in names.split()])
    H = X @ X.T * np.outer(y, y)

    def Q(matrix: np.ndarray) -> sympy.Expr:
        return sum(alpha) - alpha.dot(sympy.Matrix(matrix) * alpha) / 2

    diagonal = np.diag(H.diagonal())
    mistakes = [
        (Q(X @ X.T), "The factors yᵢyⱼ are missing: a pair from different classes changes sign."),
        (Q(2 * H), "The ½ in front of the double sum is missing."),
        (Q(np.triu(H)), "The double sum meets each pair twice, as (i, j) and as (j, i)."),
        (Q(diagonal), "The double sum has terms with i ≠ j too."),
        (Q(-H), "The double sum is subtracted: ½‖w‖² − ‖w‖² is negative."),
        (Q(H) - sum(alpha), "The term Σαᵢ is missing, or has labels in it. It is a plain sum."),
        (Q(H) - 2 * sum(alpha), "Check the sign of Σαᵢ: it is added."),
        (Q(H) - sum(alpha) / 2, "The ½ belongs to the double sum alone, not to Σαᵢ."),
        (sum(alpha) - Q(H), "That is ½‖w‖² alone. Subtract it from Σαᵢ."),
        (Q(H - diagonal), "The double sum has terms with i = j too, such as α₁² x₁·x₁."),
        (Q(H + diagonal), "The ½ applies to the terms with i = j too. Each appears only once."),
        (Q(2 * H - diagonal), "A pair appears twice in the double sum, and the ½ cancels that 2."),
        (Q(H - diagonal + diagonal * y), "For i = j the sign is yᵢyᵢ = +1, whatever the label."),
        (Q(X @ X.T * y), "Each term needs both labels, yᵢ and yⱼ."),
        (Q(np.outer(y, y)), "The double sum is missing, or the dot products xᵢ·xⱼ in it are."),
    ]
    advice = "Write out the nine dot products first, and then give each its sign yᵢyⱼ."
    feasible = {"alpha1": "alpha2 + alpha3"}  # Q matters only where α ≥ 0 and Σαᵢyᵢ = 0
    expect.formula(answer, Q(H), names, mistakes, advice, positive=names, where=feasible)
    return "Nothing is left of the points but their dot products."


@exercise(
    "5.3",
    fields=[fields.vector("α", "5/8, 1/4, 3/8"), fields.number("b", "-3/2")],
    working=working.THREE_POINTS,
)
def three_points_on_paper(answer: Any) -> str:
    X, y = _THREE
    best = fit(X, y, C=np.inf)
    alpha, b = read.parts(answer, "alpha", "b")
    slips = [
        (best.alpha * c, "The ratios are right. Check for a lost factor of 2.") for c in (0.5, 2)
    ]
    expect.alpha(alpha, X, y, slips, "Use Σαᵢyᵢ = 0 to remove α₁, then set both derivatives to 0.")
    mistakes = [
        (-best.b, "Check the sign of b: at a support vector, w·x + b = y."),
        (1 - best.w @ X[0], "At a negative support vector f is −1, not +1."),
    ]
    expect.number(b, best.b, mistakes, "Find w, and then use any support vector.")
    return "All three points are support vectors, and each gives the same b."


@exercise(
    "5.4",
    fields=[
        fields.group(
            "Two optima",
            fields.vector("First α", "1/2, 0, 1/2, 0", _ALPHAS),
            fields.vector("Second α", "1/4, 1/4, 1/4, 1/4", _ALPHAS),
        )
    ],
)
def two_optima(answer: Any) -> str:
    optima = []
    for name, part in zip(("first", "second"), read.parts(answer, "alpha", "other"), strict=True):
        try:
            optima.append(expect.alpha(part, *_SQUARE, otherwise="Which w does it give?"))
        except Wrong as error:
            raise Wrong(f"In your {name} α: {error}") from None
    is_same = rounding.close(*optima) or rounding.close(*reversed(optima))
    expect.that(not is_same, "Both are optimal, but they are the same. Find another.")
    return "Different multipliers give the same w: here w and b are unique, but α need not be."


@exercise("5.5")
def bias_from_dot_products(answer: Any) -> str:
    def inputs(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        y = rng.permutation([-1, 1] * 3)
        X = rng.uniform(-1, 1, (len(y), 3)) + np.outer(y, [1.5, 0.5, 0]) + rng.normal(size=3)
        return X @ X.T, y, np.array(fit(X, y, C=np.inf).alpha)

    def right(K: np.ndarray, y: np.ndarray, alpha: np.ndarray) -> float:
        return (y - K @ (alpha * y))[alpha.argmax()]

    support_only = "b = y − w·x holds only at a support vector, where α > 0."
    labels = "Each dot product is multiplied by αᵢ and by the label yᵢ."
    negative = "At a negative support vector f is −1, not +1."
    mistakes = [
        (lambda K, y, a: np.mean(y - K @ (a * y)), f"You averaged over all points. {support_only}"),
        (lambda K, y, a: (y - K @ (a * y))[0], f"You always use the first point. {support_only}"),
        (lambda K, y, a: -right(K, y, a), "Check the sign of b: at a support vector, w·x + b = y."),
        (lambda K, y, a: (y - K @ a)[a.argmax()], labels),
        (lambda K, y, a: (y - K @ a)[a > 0][0], labels),
        (lambda K, y, a: (y - K @ a)[a > 0].mean(), labels),
        (lambda K, y, a: (1 - K @ (a * y))[a.argmax()], negative),
        (lambda K, y, a: (1 - K @ (a * y))[a > 0][0], negative),
        (lambda K, y, a: (1 - K @ (a * y))[a > 0].mean(), negative),
    ]
    expect.function(answer, right, inputs, mistakes, "Write w·xₛ as a sum of dot products.")
    return "Your function never saw a point, or learnt how many features there are."


def _empty_plane() -> "Scene":
    from svmcore.drawing import Panel, Scene

    return Scene([Panel((-2, 5), (-2, 4), size=(420, 340))], "An empty plane for your points.")


def _placed(answer: Any) -> Solution:
    X = read.points(answer, len(_LABELS))
    expect.that(np.abs(X).max() <= 1000, "Keep every coordinate between −1000 and 1000.")
    expect.that(len(np.unique(X, axis=0)) == len(X), "Use three different points.")
    try:
        return fit(X, _LABELS, C=np.inf)
    except NotSeparableError:
        raise Wrong("Point 3 is between points 1 and 2, so no line separates them.") from None


def _placed_picture(answer: Any) -> "Scene":
    from svmcore.drawing import Panel, Scene, marks, shapes

    best = _placed(answer)
    panel = Panel(*shapes.around(best.X, 0.3), size=(440, 300))
    panel.add(*marks.surface(panel, best), marks.solved(best.X, best.y, best))
    return Scene(
        [panel.add(*marks.numbered(best.X)), marks.alpha_bars(best.alpha, best.y, size=(220, 300))],
        "Your three points, their maximum margin and their multipliers.",
        legend=marks.class_legend() | marks.street_legend() | marks.alpha_legend(soft=False),
    )


@exercise(
    "5.6",
    picture=_placed_picture,
    fields=[fields.points("Your points", "0, 0; 4, 0; 3, 1", _NAMES, _empty_plane)],
)
def points_for_given_multipliers(answer: Any) -> str:
    alpha = _placed(answer).alpha
    found = f"Your points give α = ({', '.join(f'{value:.3g}' for value in alpha)})."
    expect.that(
        np.isclose(alpha[2], _TARGET[2], rtol=0.02),
        f"{found} The total of each class depends only on the distance between the hulls.",
    )
    expect.that(
        np.allclose(alpha, _TARGET, atol=0.04),
        f"{found} The total is right. Its shares say where q lies between points 1 and 2.",
    )
    return "The distance between the hulls sets the total, and the nearest point sets the shares."


@exercise(
    "5.7",
    fields=[
        fields.number("(a) Maximum of J", "1/4"),
        fields.formula("(b) J", "1/2 + t/2", "t"),
        fields.choice("(c) Strictly feasible?", "no", ["yes", "no"]),
    ],
)
def maximise_first(answer: Any) -> str:
    w = np.array([0.5, 0.5])
    largest, growing, strictly = read.parts(answer, "maximum", "J", "strictly feasible")
    mistakes = [
        (w @ w, "The ½ is missing from ½‖w‖²."),
        (1 / 8, "That is the primal's minimum. Here w and b are fixed, and are not optimal."),
        (0, "That is the largest value of the sum. J has another term."),
    ]
    expect.number(largest, w @ w / 2, mistakes, "Can any term of the sum be positive?")
    slips = [
        ("1/2 - t/2", "Check the sign: a violated constraint adds to J."),
        ("t/2", "That is the sum alone. Add ½‖w‖²."),
        ("1/2 + 3*t/2", "Point 1 is negative: multiply f by its label."),
    ]
    expect.formula(growing, "1/2 + t/2", "t", slips, "Find y·f at point 1.", positive="t")
    expect.choice(strictly, "no", {"yes": "Strictly means every y·f above 1. Check all six."})
    return "The maximum over α keeps a feasible pair's objective, and rules out every other pair."


_CONDITIONS = ["stationarity", "primal feasibility", "dual feasibility", "complementary slackness"]


@exercise(
    "5.8",
    fields=[
        fields.formula("(a) The sum", "S", "S"),
        fields.choice("(a) The condition", "complementary slackness", _CONDITIONS),
        fields.formula("(b) Margin", "1/sqrt(S)", "S"),
        fields.formula("(c) Q", "S/2", "S"),
    ],
)
def margin_from_the_multipliers(answer: Any) -> str:
    total, condition, margin, best = read.parts(answer, "sum", "condition", "margin", "Q")
    mistakes = [("0", "That is Σαᵢyᵢ. Here each term has the factor f(xᵢ) too.")]
    expect.formula(total, "S", "S", mistakes, "What is y·f wherever α > 0?", positive="S")
    why = {
        "stationarity": "That says nothing of the value of y·f at a point. It is needed in (b).",
        "primal feasibility": "That gives only y·f ≥ 1, and so only an inequality for the sum.",
        "dual feasibility": "That gives only the sign of each multiplier.",
    }
    expect.choice(condition, "complementary slackness", why)
    slips = [
        ("1/S", "The sum is ‖w‖², not ‖w‖."),
        ("2/sqrt(S)", "That is the margin width. The margin is half of it."),
        ("sqrt(S)", "That is ‖w‖. The margin is 1/‖w‖."),
    ]
    advice = "Split the sum into a part with w and a part with b."
    expect.formula(margin, "1/sqrt(S)", "S", slips, advice, positive="S")
    errors = [("S - S**2/2", "S is already the square of ‖w‖.")]
    expect.formula(best, "S/2", "S", errors, "Q is Σαᵢ − ½‖w‖².", positive="S")
    return "Now mark your written proof by the scheme in the solution."
