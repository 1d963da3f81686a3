"""Practice topics of chapter 4: the primal problem."""

from fractions import Fraction

import numpy as np

from svmcore.drawing import Scene, marks
from svmcore.exercises import Draw, Part, Problem, exact, points_part, topic
from svmcore.exercises.tex import LINEAR, NORM, W, X, added, factor, named, signs, table, tex

from ..practice_shared.hard_margin import TRAINED, margin_picture, why_optimal, written_function
from ..practice_shared.pictures import on_grid
from ..practice_shared.point_sets import nonzero, separable


@topic(4, "Which points matter?")
def support_vectors(draw: Draw) -> Problem | None:
    """On a picture: pick the support vectors"""
    model = separable(draw, 4)
    on = model.margins == 1
    if on.sum() != 3 or not model.is_clear():
        return None
    apart = ((model.X[:, None] - model.X) ** 2).sum(axis=2) + 999 * (model.y[:, None] == model.y)
    closest = (apart == apart.min()).any(axis=0)
    cause = "These are the closest points of different classes. But a margin boundary can rest on "
    return Problem(
        {"X": model.X, "y": model.y},
        [f"{TRAINED} Which points are its support vectors?"],
        [
            points_part(
                "point numbers",
                on,
                "Draw the convex hull of each class, and find where the two hulls come closest.",
                [(closest, cause + "two points: look at the edges of the convex hulls too.")],
            )
        ],
        [
            why_optimal(model, on),
            f"In canonical form, ${written_function(model)}$.",
            table({f"y_i f({X}_i)": model.margins}),
            f"The support vectors are {named(on)}. They have $y_i f({X}_i) = 1$.",
        ],
        lambda solved: margin_picture(model, solved),
    )


@topic(4, "The running example on paper")
def maximum_margin(draw: Draw) -> Problem | None:
    """On a picture: find w and b"""
    model = separable(draw, 3)
    on, w, b = model.margins == 1, model.w, model.b
    if on.sum() != 2 or not model.is_clear():
        return None
    (n,), (p,) = (exact(model.X[on & (model.y == sign)]) for sign in (-1, 1))
    d = p - n
    return Problem(
        {"X": model.X, "y": model.y},
        [f"{TRAINED} All coordinates are whole numbers.", f"Find ${W}$ and $b$ in ${LINEAR}$."],
        [
            Part(
                "w₁, w₂",
                w,
                "Find the two support vectors. f must rise from −1 at one to +1 at the other.",
                [
                    (d, "The direction is right. Scale w so that y·f = 1 at the support vectors."),
                    (w / 2, "Between the support vectors f rises by 2, from −1 to +1, not by 1."),
                    (-w, "w must point towards the positive class."),
                ],
            ),
            Part(
                "b",
                b,
                "Put a support vector into w·x + b = y.",
                [
                    (-b, "Check the sign: the decision boundary is w·x + b = 0, not w·x = b."),
                    (b - 1, "That gives f = 0 at the positive support vector. There f must be +1."),
                ],
            ),
        ],
        [
            why_optimal(model, on),
            rf"So ${W} = k \, \mathbf d$, with $\mathbf d = {tex(p)} - {tex(n)} = {tex(d)}$. "
            rf"Along $\mathbf d$, $f$ rises from $-1$ to $+1$, so $k \, \lVert \mathbf d \rVert^2 "
            f"= 2$. Then $k = {tex(2 / (d @ d))}$ and ${W} = {tex(w)}$.",
            f"At the positive support vector $f = 1$, so $b = 1 - {factor(w @ p)} = {tex(b)}$. "
            "Every constraint holds:",
            table({f"y_i f({X}_i)": model.margins}),
        ],
        lambda solved: margin_picture(model, solved),
    )


@topic(4, "Which points matter?")
def delete_a_point(draw: Draw) -> Problem | None:
    """On a picture: say what changes when a point is deleted"""
    model = separable(draw, 4)
    if not model.is_clear():
        return None
    on = model.margins == 1
    row = draw.choice(np.flatnonzero(on if draw.integer(0, 5) else ~on).tolist())
    after = model.without(row)
    now = np.insert(after.margins == 1, row, False)
    if not after.is_clear():
        return None
    others = on & (np.arange(len(on)) != row)
    narrower = "Look at the two convex hulls. Can they come closer when a point is deleted?"
    if on[row]:
        stale = [
            (others, "The margin boundaries move. Draw them again for the points that remain.")
        ]
        steps = [
            f"Point {row + 1} is on a margin boundary, and holds it in place. Solve again without "
            f"it. {why_optimal(after, now)}",
            f"So the support vectors are {named(now)}. The hulls are further apart than before, "
            "and the margin is wider.",
        ]
    else:
        stale = []
        steps = [
            f"Point {row + 1} has $y f({X}) = {tex(model.margins[row])} > 1$, so it is not a "
            f"support vector. Nothing changes: the support vectors are still {named(on)}."
        ]

    def picture(solved: bool) -> Scene:
        shown = after if solved else model
        gone = marks.Text(model.X[row], "deleted" if solved else "to delete", offset=(0, -19))
        return on_grid(model.X, model.y, (shown.w, shown.b), gone)

    return Problem(
        {"X": model.X, "y": model.y, "row": row},
        [
            f"{TRAINED} Then point {row + 1} is deleted, and the SVM is trained again.",
            "Is the new margin *wider*, *narrower* or the *same*? "
            "Which points are the support vectors now?",
        ],
        [
            Part(
                "margin",
                "wider" if on[row] else "same",
                f"Is point {row + 1} a support vector before it is deleted?",
                [("narrower", narrower)],
                options=["wider", "narrower", "same"],
            ),
            points_part(
                "point numbers", now, "Where do the two convex hulls now come closest?", stale
            ),
        ],
        steps,
        picture,
    )


@topic(4, "Maximising the margin")
def constraints(draw: Draw) -> Problem | None:
    """Test a candidate against the primal's constraints"""
    w = exact([nonzero(draw, 2), nonzero(draw, 3)]) / 2
    b = Fraction(nonzero(draw, 4), 2)
    points = exact([draw.integers(-2, 3, 2) for _ in range(5)])
    y = np.array([-1, -1, 1, 1, 1])
    margins = y * (points @ w + b)
    if len(set(map(tuple, points))) < 5 or (margins < 1).sum() > 2 or margins.min() < -1:
        return None
    if 1 not in margins or margins.min() >= 1:
        return None
    return Problem(
        {"X": points, "y": y, "w": w, "b": b},
        [
            f"Someone proposes ${W} = {tex(w)}$ and $b = {tex(b)}$ for the hard-margin primal.",
            table({f"{X}_i": points, "y_i": signs(y)}),
            "Which points violate their constraint? Which meet it with equality, so that it is "
            "active? Give their numbers. What is the value of the objective?",
        ],
        [
            points_part(
                "violating points",
                margins < 1,
                "The constraint is y·f(x) ≥ 1.",
                [(margins < 0, "The correct side is not enough: the constraint is y·f(x) ≥ 1.")],
            ),
            points_part("active points", margins == 1, "An active constraint has y·f(x) = 1."),
            Part(
                "objective",
                w @ w / 2,
                "The objective is ½‖w‖².",
                [
                    (w @ w, "That is ‖w‖². The objective has a factor ½."),
                    ((w @ w + b * b) / 2, "b does not appear in the objective."),
                ],
            ),
        ],
        [
            rf"The constraints are $y_i ({W} \cdot {X}_i + b) \ge 1$.",
            table({f"y_i f({X}_i)": margins}),
            f"The value is below 1 at {named(margins < 1)}, so the proposal is not feasible. "
            f"It equals 1 at {named(margins == 1)}.",
            rf"The objective is $\tfrac12 {NORM}^2 = \tfrac12 ({added(w * w)}) "
            f"= {tex(w @ w / 2)}$.",
        ],
    )
