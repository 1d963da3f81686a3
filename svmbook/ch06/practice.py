"""Practice topics of chapter 6: slack variables and C."""

from fractions import Fraction
from itertools import pairwise

import numpy as np

from svmcore import fit
from svmcore.drawing import Scene, marks
from svmcore.exercises import Draw, Part, Problem, exact, points_part, topic
from svmcore.exercises.tex import X, factor, named, products, signs, table, tex

from ..practice_shared.matching import cloud, matching
from ..practice_shared.pictures import on_grid
from ..practice_shared.point_sets import DIRECTIONS, GRID, SIGNS, nonzero, some


@topic(6, "From small $C$ to large")
def match_c(draw: Draw) -> Problem | None:
    """On a picture: match three margins to their C"""
    X, values = cloud(draw, 18), (0.01, 0.1, draw.choice([10, 100]))
    y = np.where(X @ draw.choice([(2, 1), (1, 2), (-1, 2), (2, -1)]) > 0, 1, -1)
    if abs(y.sum()) > 2:
        return None
    models = [fit(X, y, C=C) for C in values]
    if any(a.margin_width < 1.61 * b.margin_width for a, b in pairwise(models)):
        return None
    why = "A small C makes violations cheap, so the margin is wide and holds many points."
    return matching(draw, "Three linear SVMs have the same data.", "C", values, models, why)


@topic(6, "Slack")
def slack_variables(draw: Draw) -> Problem | None:
    """On a picture: pick the points with a positive slack variable"""
    u = draw.choice(SIGNS) * np.array(draw.choice(DIRECTIONS))
    w = exact(u) / (3 if abs(u).max() > 1 else 2)
    b, points = -w @ (4, 3), np.array(sorted(some(draw, GRID, 8)))
    f = points @ w + b
    y = np.where(f > 0, 1, -1)
    y[draw.integer(0, 7)] *= -1
    margins = y * f
    positive = margins < 1
    if 0 in f or 1 not in margins or margins.min() >= -1 or abs(y.sum()) > 2:
        return None
    if not 1 < positive.sum() < 5:
        return None

    def picture(solved: bool) -> Scene:
        if not solved:
            return on_grid(points, y, (w, b))
        rings = marks.labelled(points[positive], y[positive], "outlined", size=1.2)
        return on_grid(points, y, (w, b), rings)

    return Problem(
        {"X": points, "y": y, "w": w, "b": b},
        [
            "The picture shows a linear classifier, with its margin boundaries $f = \\pm 1$. "
            "Triangles have $y = +1$. The side with $f > 0$ has more triangles than circles.",
            r"In the soft-margin primal, which points need a slack variable $\xi_i > 0$?",
        ],
        [
            points_part(
                "point numbers",
                positive,
                "ξ > 0 wherever y·f(x) < 1. Compare each point with its own margin boundary.",
                [
                    (margins < 0, "A point inside the margin needs ξ > 0, on either side."),
                    (margins <= 1, "A point exactly on its own margin boundary has ξ = 0."),
                    (abs(f) < 1, "A misclassified point needs ξ > 0, even outside the margin."),
                ],
            )
        ],
        [
            rf"$\xi_i = \max(0, 1 - y_i f({X}_i))$ is positive when a point is on the wrong side "
            "of its own margin boundary.",
            f"Inside the margin, with $0 < \\xi_i < 1$: {named(positive & (margins > 0))}. "
            f"Misclassified, with $\\xi_i > 1$: {named(margins < 0)}.",
            f"So the answer is {named(positive)}.",
        ],
        picture,
    )


@topic(6, "Finding the bias")
def soft_margin_bias(draw: Draw) -> Problem | None:
    """Find b from a free support vector"""
    w = Fraction(draw.choice(SIGNS), draw.integer(2, 4))
    b = Fraction(nonzero(draw, 2))
    shifts = [0, 0, -draw.integer(1, 6), -draw.integer(1, 6), draw.integer(1, 3)]
    margins = 1 + abs(w) * exact(shifts)
    y = np.array([-1, 1, -1, 1, draw.choice(SIGNS)])
    x, C = (y * margins - b) / w, Fraction(1, draw.choice([1, 2, 4, 5, 8, 10]))
    free = (w * w - C * (margins[2] + margins[3])) / 2  # from Σαy = 0 and w = Σαyx
    if not 0 < free < C or free.denominator > 32 or len(set(x)) < 5:
        return None
    order = np.argsort(x)
    x, y, alpha = x[order], y[order], exact([free, free, C, C, 0])[order]
    is_free = alpha == free
    s, wanted = np.flatnonzero(is_free)[0], y - w * x
    at_c = "You used a bounded support vector. There y·f = 1 − ξ, and ξ is not known."
    return Problem(
        {"x": x, "y": y, "C": C, "alpha": alpha},
        [
            f"A linear SVM with $C = {tex(C)}$ is trained on points with one feature, so that "
            "$f(x) = w x + b$. The dual has this solution.",
            table({"x_i": x, "y_i": signs(y), r"\alpha_i": alpha}),
            "Which points are free support vectors? Find $w$ and $b$.",
        ],
        [
            points_part(
                "point numbers",
                is_free,
                "A free support vector has 0 < α < C.",
                [(alpha > 0, "A support vector with α = C is bounded, not free.")],
            ),
            Part("w", w, "w = Σαᵢyᵢxᵢ.", [(alpha @ x, "Each term needs its label yᵢ too.")]),
            Part(
                "b",
                b,
                "At a free support vector, w·x + b = y.",
                [(value, at_c) for value in wanted[alpha == C]],
            ),
        ],
        [
            rf"$0 < \alpha_i < C$ holds at {named(is_free)}: these are free.",
            rf"$w = \sum_i \alpha_i y_i x_i = {products(alpha * y, x)} = {tex(w)}$.",
            rf"A free support vector has $\xi_i = 0$ and $f(x_i) = y_i$. At point {s + 1}, "
            rf"$b = {y[s]} - {factor(w)} \cdot {factor(x[s])} = {tex(b)}$.",
        ],
    )
