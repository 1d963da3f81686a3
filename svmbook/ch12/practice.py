"""Practice topics of chapter 12: loss and regularisation."""

from fractions import Fraction

import numpy as np

from svmcore.exercises import Draw, Part, Problem, exact, topic
from svmcore.exercises.tex import NORM, W, X, signs, table, tex

from ..practice_shared.point_sets import SIGNS, nonzero


@topic(12, "The perceptron")
def perceptron(draw: Draw) -> Problem | None:
    """One pass of the perceptron"""
    points = exact([draw.integers(-3, 3, 2) for _ in range(4)])
    y = np.array(draw.shuffled([-1, -1, 1, 1]))
    rows = y[:, None] * np.column_stack([points, exact([1] * 4)])
    v, steps = exact([0, 0, 0]), []
    for number, row in enumerate(rows, start=1):
        margin = row @ v
        outcome = "no change"
        if margin <= 0:
            v = v + row
            outcome = f"a mistake. Now ${W} = {tex(v[:2])}$, $b = {v[2]}$"
        steps.append(f"Point {number} has $y f = {margin}$: {outcome}.")
    if len(set(map(tuple, points))) < 4 or sum("mistake" in step for step in steps) < 2:
        return None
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
        [f"A mistake adds $y {X}$ to ${W}$, and $y$ to $b$.", *steps],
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
    slope = lam * w - y * x * int(margin < 1)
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
                "loss",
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
            rf"The new ${W}$ is ${tex(w)} - {tex(step)} \cdot {tex(slope)} = {tex(new)}$.",
        ],
    )
