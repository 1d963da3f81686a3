"""Practice topics of chapter 12: loss and regularisation."""

from fractions import Fraction
from typing import Any

import numpy as np

from svmcore.exercises import Derivation, Draw, Part, Problem, Step, exact, topic
from svmcore.exercises.tex import NORM, W, X, matrix, products, signs, table, terms, tex, typed

from ..practice_shared.point_sets import SIGNS, has_repeats, nonzero
from ..practice_shared.two_equations import eliminated, solved, typed_equations


@topic(12, "The perceptron")
def perceptron(draw: Draw) -> Problem | None:
    """One pass of the perceptron"""
    points = exact([draw.integers(-3, 3, 2) for _ in range(4)])
    y = np.array(draw.shuffled([-1, -1, 1, 1]))
    rows = y[:, None] * np.column_stack([points, exact([1] * 4)])
    v, updates, story = exact([0, 0, 0]), 0, []
    for number, row in enumerate(rows, start=1):
        margin = row @ v
        outcome = "no change"
        if margin <= 0:
            v = v + row
            updates += 1
            outcome = f"a mistake. Now ${W} = {tex(v[:2])}$, $b = {v[2]}$"
        story.append(f"Point {number} has $y f = {margin}$: {outcome}.")
    if has_repeats(points) or updates < 2:
        return None

    def visit(number: int, before: Any) -> Any:
        row = rows[number - 1]
        return before + row if row @ before <= 0 else before

    rule = "If y·f ≤ 0, add y·x to w and y to b. Otherwise change nothing."
    return Problem(
        {"X": points, "y": y},
        [
            rf"The perceptron starts at ${W} = (0, 0)$, $b = 0$, with step size 1. It counts "
            rf"$y f({X}) \le 0$ as a mistake. Find ${W}$ and $b$ after one pass, in this order.",
            table({f"{X}_i": points, "y_i": signs(y)}),
        ],
        [
            Part(
                "w₁, w₂, b",
                v,
                "At each mistake, add y·x to w and y to b. Then go on with the new values.",
                [
                    (rows.sum(axis=0), "Update only at a mistake, not at every point."),
                    (exact([0, 0, 0]), "y·f = 0 counts as a mistake."),
                ],
            )
        ],
        [f"A mistake adds $y {X}$ to ${W}$, and $y$ to $b$.", *story],
        steps=[
            Step(
                "first",
                "w₁, w₂, b after point 1",
                "Find $y f$ at point 1, and update if it is a mistake.",
                rows[0],
                rule,
                [(exact([0, 0, 0]), "y·f = 0 counts as a mistake.")],
            ),
            Step(
                "second",
                "w₁, w₂, b after point 2",
                "Go on to point 2, with your new values.",
                lambda first: visit(2, first),
                rule,
            ),
            Step(
                "third",
                "w₁, w₂, b after point 3",
                "Go on to point 3.",
                lambda second: visit(3, second),
                rule,
            ),
            Step("last", "w₁, w₂, b", "Point 4 ends the pass.", lambda third: visit(4, third)),
        ],
    )


@topic(12, "Stochastic subgradient descent")
def subgradient_step(draw: Draw) -> Problem | None:
    """One step of stochastic subgradient descent"""
    w, x = (exact([nonzero(draw, 3), nonzero(draw, 2)]) for _ in range(2))
    y = draw.choice(SIGNS)
    t = draw.integer(2, 5)
    lam = Fraction(1, draw.integer(1, 4))
    margin, step = y * (w @ x), 1 / (lam * t)
    if margin == 1 or margin > 3:
        return None
    pull, shrunk = step * y * x, (1 - step * lam) * w
    slope = lam * w - y * x if margin < 1 else lam * w
    new = w - step * slope
    other = shrunk if margin < 1 else shrunk + pull
    return Problem(
        {"w": w, "x": x, "y": y, "t": t, "lam": lam},
        [
            rf"We minimise the mean hinge loss plus $\tfrac\lambda2 {NORM}^2$, with no bias and "
            rf"$\lambda = {tex(lam)}$. Step $t = {t}$ has the size $1 / (\lambda t)$. It starts at "
            f"${W} = {tex(w)}$, and picks ${X} = {tex(x)}$ with $y = {y:+}$.",
            f"Find this point's hinge loss before the step, and ${W}$ after it.",
        ],
        [
            Part(
                "hinge loss",
                max(0, 1 - margin),
                "The hinge loss is max(0, 1 − y·f).",
                [(1 - margin, "A loss is never negative.")] if margin > 1 else [],
            ),
            Part(
                "w₁, w₂",
                new,
                "Subtract the step size times the subgradient.",
                [
                    (other, "The hinge loss adds −y·x to the subgradient exactly when y·f < 1."),
                    (new + w / t, "The regulariser adds λw to the subgradient at every step."),
                ],
            ),
        ],
        [
            f"$y f({X}) = {margin}$, so the hinge loss is ${max(0, 1 - margin)}$.",
            rf"As $y f {'<' if margin < 1 else '>'} 1$, the subgradient is $\lambda {W} "
            f"{f'- y {X}' if margin < 1 else ''} = {tex(slope)}$.",
            rf"The new ${W}$ is ${tex(w)} - {terms((step, tex(slope)))} = {tex(new)}$.",
        ],
        steps=[
            Step(
                "margin",
                "y·f",
                "Find the functional margin of the point.",
                margin,
                "With no bias, f = w·x.",
                [(y * margin, "Multiply f by the label y.")],
            ),
            Step(
                "loss",
                "hinge loss",
                "Put it into the hinge loss.",
                lambda margin: max(0, 1 - margin),
            ),
            Step(
                "slope",
                "subgradient",
                "Find the subgradient of this point's loss plus the regulariser.",
                lambda loss: lam * w - y * x if loss > 0 else lam * w,
                "It is λw − y·x if the loss is positive, and λw if not.",
                [(lam * w + y * x, "The hinge loss falls as y·f rises, so y·x is subtracted.")],
            ),
            Step("size", "step size", "Find the size of this step.", step, "It is 1/(λt)."),
            Step(
                "new",
                "w₁, w₂",
                "Move against the subgradient.",
                lambda slope, size: w - size * slope,
            ),
        ],
    )


@topic(12, "The SVM beside LDA (optional)")
def lda(draw: Draw) -> Problem | None:
    """The hyperplane of linear discriminant analysis"""
    first, second = draw.integers(1, 5, 2)
    shared = nonzero(draw, 2)
    S = exact([[first, shared], [shared, second]])
    positive, negative = (exact(draw.integers(-3, 4, 2)) for _ in range(2))
    if first * second <= shared**2:
        return None
    apart, middle = positive - negative, (positive + negative) / 2
    w = solved(S, apart)
    b = -w @ middle
    if max(weight.denominator for weight in w) > 4:
        return None
    inverse = "Multiply by the inverse of S, not by S: solve Sw = m₊ − m₋."
    sign = "f is 0 at the midpoint, so b is minus w·midpoint."
    return Problem(
        {"S": S, "positive": positive, "negative": negative},
        [
            rf"Two equally common classes have the means $\mathbf m_+ = {tex(positive)}$ and "
            rf"$\mathbf m_- = {tex(negative)}$. Both are normal, with the covariance matrix "
            f"$S = {matrix(S)}$.",
            rf"The logarithm of the ratio of their densities is $f({X}) = {W} \cdot {X} + b$, and "
            f"it is positive at the positive mean. Find ${W}$ and $b$.",
        ],
        [
            Part(
                "w₁, w₂",
                w,
                "w = S⁻¹(m₊ − m₋).",
                [
                    (apart, "That ignores the covariance. Solve Sw = m₊ − m₋."),
                    (S @ apart, inverse),
                    (-w, "Subtract the negative mean from the positive one."),
                ],
            ),
            Part(
                "b",
                b,
                "The decision boundary passes halfway between the means.",
                [(-b, sign), (2 * b, "The midpoint is half of m₊ + m₋.")],
            ),
        ],
        [
            rf"${W} = S^{{-1}} (\mathbf m_{{+}} - \mathbf m_{{-}})$, so solve $S {W} = "
            rf"{tex(apart)}$.",
            eliminated(S, apart, ["w_1", "w_2"]),
            f"The densities are equal at the midpoint of the means, ${tex(middle)}$, so $f$ is 0 "
            f"there. Hence $b = {products(-w, middle)} = {tex(b)}$.",
        ],
        steps=[
            Step(
                "apart",
                "m₊ − m₋",
                "Subtract the means.",
                apart,
                "Subtract the negative mean from the positive one.",
            ),
            Step(
                "w", "w₁, w₂", f"Solve $S {W} =$ that difference.", lambda apart: solved(S, apart)
            ),
            Step(
                "middle",
                "midpoint",
                "Find the point halfway between the means.",
                middle,
                "Add the means, and halve.",
            ),
            Step("b", "b", "Make $f$ zero there.", lambda w, middle: -w @ middle),
        ],
        working=Derivation(
            [
                *typed_equations(S, apart, ["w1", "w2"]),
                f"w1 = {w[0]}, w2 = {w[1]}",
                f"w·{typed(middle)} + b = 0",
                f"b = {b}",
            ],
            {"w1": w[0], "w2": w[1], "b": b},
            mistakes=[(f"w = {typed(S @ apart)}", inverse), (f"b = {-b}", sign)],
            advice="The unknowns are w1, w2 and b.",
        ),
    )
