"""Practice topics of chapter 6: slack variables and C."""

from fractions import Fraction
from itertools import pairwise

import numpy as np

from svmcore import fit
from svmcore.drawing import Scene, marks
from svmcore.exercises import Derivation, Draw, Part, Problem, Step, exact, points_part, topic
from svmcore.exercises.tex import X, added, named, products, signs, table, tex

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
                "points with ξ > 0",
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
        steps=[
            Step(
                "wrong",
                "misclassified points",
                "Which points are on the wrong side of the decision boundary?",
                margins < 0,
                "Look for a triangle among the circles, or a circle among the triangles.",
                points=len(y),
            ),
            Step(
                "inside",
                "correct, but inside the margin",
                "Which points are on the correct side, but short of their margin boundary?",
                positive & (margins > 0),
                "These have 0 < y·f(x) < 1.",
                [
                    (
                        (margins > 0) & (margins <= 1),
                        "A point exactly on its own margin boundary has ξ = 0.",
                    )
                ],
                points=len(y),
            ),
            Step(
                "slack",
                "points with ξ > 0",
                r"Which points break $y_i f \ge 1$?",
                lambda wrong, inside: wrong | inside,
            ),
        ],
    )


@topic(6, "Finding the bias")
def soft_margin_bias(draw: Draw, varied: bool) -> Problem | None:
    """Find b from a free support vector"""
    w = Fraction(draw.choice(SIGNS), draw.integer(2, 4))
    b = Fraction(nonzero(draw, 4 if varied else 2))
    shifts = [0, 0, -draw.integer(1, 6), -draw.integer(1, 6), draw.integer(1, 3)]
    margins = 1 + abs(w) * exact(shifts)
    y = np.array([-1, 1, -1, 1, draw.choice(SIGNS)])
    x, C = (y * margins - b) / w, Fraction(1, draw.choice([1, 2, 4, 5, 8, 10]))
    free = (w * w - C * (margins[2] + margins[3])) / 2  # from Σαy = 0 and w = Σαyx
    if not 0 < free < C or free.denominator > 32 or len(set(x)) < 5:
        return None
    order = list(draw.shuffled(range(5))) if varied else np.argsort(x)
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
                "free support vectors",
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
            rf"$b = y_{s + 1} - w x_{s + 1} = {added([y[s], -w * x[s]])} = {tex(b)}$.",
        ],
        steps=[
            Step(
                "free", "free support vectors", r"Compare each $\alpha_i$ with 0 and $C$.", is_free
            ),
            Step("w", "w", "Build $w$ from all the points.", w),
            Step(
                "b",
                "b",
                "Use the first of your free support vectors.",
                lambda free, w: (y - w * x)[free][0],
            ),
        ],
        working=Derivation(
            [
                f"w = {' + '.join(f'({a})({p})' for a, p in zip(alpha * y, x, strict=True))}",
                f"w = {w}",
                f"({x[s]})w + b = {y[s]}",
                f"b = {b}",
            ],
            {"w": w, "b": b},
            mistakes=[
                (f"w = {alpha @ x}", "Each term needs its label yᵢ too."),
                *((f"({x[i]})w + b = {y[i]}", at_c) for i in np.flatnonzero(alpha == C)),
                *((f"b = {value}", at_c) for value in wanted[alpha == C]),
            ],
        ),
    )


@topic(6, "When no support vector is free")
def bias_interval(draw: Draw) -> Problem | None:
    """Find every optimal b, when no support vector is free"""
    C, side = Fraction(1, draw.choice([2, 4, 5, 8, 10])), draw.choice(SIGNS)
    gaps = draw.integer(-7, 1), draw.integer(1, 5), draw.integer(1, 3), draw.integer(1, 5)
    order = list(draw.shuffled(range(4)))
    x, y = exact(np.cumsum(gaps).tolist())[order], side * np.array([-1, -1, 1, 1])[order]
    alpha = exact([0, C, C, 0])[order]
    w = (alpha * y) @ x
    wanted, is_floor = y - w * x, (y > 0) == (alpha == 0)
    low, high = wanted[is_floor].max(), wanted[~is_floor].min()
    if low >= high:
        return None
    at_c = exact(sorted(wanted[alpha == C]))
    is_new = list(at_c) != [low, high]
    unused = [(at_c, "A point with α = 0 bounds b too: it needs y·f ≥ 1.")] if is_new else []
    bounds = [
        rf"b \{'ge' if floor else 'le'} {tex(value)}"
        for floor, value in zip(is_floor, wanted, strict=True)
    ]
    return Problem(
        {"x": x, "y": y, "C": C, "alpha": alpha},
        [
            f"A linear SVM with $C = {tex(C)}$ is trained on points with one feature, so that "
            "$f(x) = w x + b$. The dual has this solution, with no free support vector.",
            table({"x_i": x, "y_i": signs(y), r"\alpha_i": alpha}),
            "Find $w$, and the lowest and the highest $b$ that is optimal.",
        ],
        [
            Part("w", w, "w = Σαᵢyᵢxᵢ.", [(alpha @ x, "Each term needs its label yᵢ too.")]),
            Part(
                "lowest b, highest b",
                exact([low, high]),
                "A point with α = 0 needs y·f ≥ 1, and one with α = C needs y·f ≤ 1.",
                unused,
            ),
        ],
        [
            r"$w = \sum_i \alpha_i y_i x_i = "
            f"{products((alpha * y)[alpha > 0], x[alpha > 0])} = {tex(w)}$.",
            r"The KKT conditions ask for $y_i f(x_i) \ge 1$ where $\alpha_i = 0$, and for "
            r"$y_i f(x_i) \le 1$ where $\alpha_i = C$. Solve each for $b$. The limit is "
            "$y_i - w x_i$, and a negative label turns the inequality round.",
            table({r"\text{bound}": bounds}),
            rf"All four hold exactly when ${tex(low)} \le b \le {tex(high)}$.",
        ],
        steps=[
            Step("w", "w", "Build $w$ from the points.", w),
            Step(
                "wanted",
                "b₁, b₂, b₃, b₄",
                "For each point, find the bias $b_i$ that would give it $y_i f(x_i) = 1$.",
                lambda w: y - w * x,
                "Solve w·xᵢ + b = yᵢ for b.",
            ),
            Step(
                "floors",
                "points that give a lower bound",
                r"Each KKT condition says $b \ge b_i$ or $b \le b_i$. Which say $b \ge b_i$?",
                is_floor,
                "α = 0 needs y·f ≥ 1, and α = C needs y·f ≤ 1. A negative label turns each round.",
                [(alpha == 0, "Dividing by a negative label turns the inequality round.")],
                points=4,
            ),
            Step(
                "ends",
                "lowest b, highest b",
                "Take the tightest bound on each side.",
                lambda wanted, floors: exact([wanted[floors].max(), wanted[~floors].min()]),
            ),
        ],
    )
