"""Practice topics of chapter 9: generalisation."""

from fractions import Fraction
from math import ceil

import numpy as np

from svmcore.drawing import Line, Scene, shapes
from svmcore.exercises import Draw, Part, Problem, points_part, topic
from svmcore.exercises.tex import NORM, named, tex

from ..practice_shared.hard_margin import TRAINED, written_function
from ..practice_shared.pictures import on_grid, squared_paper
from ..practice_shared.point_sets import separable


@topic(9, "A margin limits capacity")
def margin_bound(draw: Draw) -> Problem:
    """Vapnik's bound on the VC dimension"""
    radius = draw.integer(2, 6)
    norm = Fraction(draw.integer(1, 5), draw.integer(2, 4))
    m = draw.choice([3, 5, 10, 50, 100])
    ratio = (radius * norm) ** 2
    h, other = (pick(ceil(ratio), m) + 1 for pick in (min, max))
    return Problem(
        {"radius": radius, "norm": norm, "m": m},
        [
            f"Points with $m_0 = {m}$ features lie in a ball of radius {radius}. Before seeing "
            rf"them, we allow only canonical hyperplanes with ${NORM} \le {tex(norm)}$.",
            r"Vapnik's bound is $h \le \min(\lceil D^2 / \rho^2 \rceil, m_0) + 1$, with $D$ the "
            r"diameter and $\rho$ the least margin width. Find $D^2 / \rho^2$, and the bound.",
        ],
        [
            Part(
                "D²/ρ²",
                ratio,
                "The margin width is 2/‖w‖.",
                [
                    (ratio / 4, "D is the diameter, which is twice the radius."),
                    (ratio * 4, "ρ is the margin width 2/‖w‖, not the margin 1/‖w‖."),
                ],
            ),
            Part(
                "bound",
                h,
                "Round D²/ρ² up, compare it with the dimension, and add 1.",
                [(other, "Take the smaller of the two numbers.")],
                bound="≤",
            ),
        ],
        [
            rf"$D = {2 * radius}$ and $\rho = 2 / {NORM} = {tex(2 / norm)}$. "
            rf"So $D^2 / \rho^2 = {tex(ratio)}$.",
            rf"$h \le \min({ceil(ratio)}, {m}) + 1 = {h}$. Here the "
            f"{'margin' if ceil(ratio) < m else 'dimension'} sets the limit.",
        ],
    )


@topic(9, "A bound that counts support vectors")
def leave_one_out(draw: Draw) -> Problem | None:
    """On a picture: find the leave-one-out errors"""
    model = separable(draw, 3)
    if not model.is_clear():
        return None
    on, margins = model.margins == 1, model.margins
    refits = {row: model.without(row) for row in np.flatnonzero(on).tolist()}
    for row, after in refits.items():
        margins[row] = model.y[row] * (model.X[row] @ after.w + after.b)
    wrong = margins < 0
    if not wrong.any() or 5 * abs(margins).min() < 1:
        return None

    def picture(solved: bool) -> Scene:
        paper = squared_paper()
        planes = [(m.w.astype(float), float(m.b)) for row, m in refits.items() if wrong[row]]
        lines = Line([shapes.straight(paper, *plane) for plane in planes], "second", 3, "dotted")
        if solved:
            return on_grid(model.X, model.y, (model.w, model.b), lines)
        return on_grid(model.X, model.y, (model.w, model.b))

    return Problem(
        {"X": model.X, "y": model.y},
        [
            f"{TRAINED} In leave-one-out, each point in turn is left out, and is then classified "
            "by an SVM trained on the other five.",
            "Which points are misclassified when they are left out?",
        ],
        [
            points_part(
                "point numbers",
                wrong,
                "Cover one support vector, draw the new decision boundary, and see its side.",
                [(on, "Those are all the support vectors. They only give an upper bound.")],
            )
        ],
        [
            "Without a point that is not a support vector, the solution stays the same, and that "
            f"point is classified correctly. So test only {named(on)}.",
            *(
                f"Without point {row + 1}, ${written_function(after)}$. The point has $y f = "
                f"{tex(margins[row])}$: {'an error' if wrong[row] else 'correct'}."
                for row, after in refits.items()
            ),
            f"So only {named(wrong)} {'fails' if wrong.sum() == 1 else 'fail'}. The leave-one-out "
            f"error is {wrong.sum()}/6, and the bound from the support vectors is {on.sum()}/6.",
        ],
        picture,
    )
