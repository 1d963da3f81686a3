"""Practice topics of chapter 4: the primal problem."""

from fractions import Fraction
from typing import Any

import numpy as np

from svmcore.drawing import Scene, marks
from svmcore.exercises import Derivation, Draw, Part, Problem, Step, exact, points_part, topic
from svmcore.exercises.tex import (
    LINEAR,
    NORM,
    W,
    X,
    added,
    named,
    signs,
    table,
    tex,
    typed,
)

from ..practice_shared.hard_margin import (
    TRAINED,
    edge_and_corner,
    margin_picture,
    why_optimal,
    worked_gap,
    written_function,
)
from ..practice_shared.pictures import on_grid
from ..practice_shared.point_sets import Fitted, has_repeats, nonzero, separable

_WHAT_CHANGES = (
    "Is the new margin *wider*, *narrower* or the *same*? Which points are the support vectors now?"
)


@topic(4, "Which points matter?")
def support_vectors(draw: Draw) -> Problem | None:
    """On a picture: pick the support vectors"""
    model = separable(draw, 4)
    on = model.margins == 1
    if on.sum() != 3 or not model.is_clear():
        return None
    squared = ((model.X[:, None] - model.X) ** 2).sum(axis=2)
    classes_differ = model.y[:, None] != model.y
    least = squared[classes_differ].min()
    closest = (classes_differ & (squared == least)).any(axis=0)
    cause = "These are the closest points of different classes. But a margin boundary can rest on "
    edge, _ = edge_and_corner(model)

    def facing(edge: Any) -> Any:
        """The point of the other class that is closest to the line through the edge."""
        p, q = model.X[edge]
        (label,) = set(model.y[edge])
        heights = abs((model.X - p) @ ((q - p)[::-1] * (1, -1)))
        return np.arange(len(on)) == np.argmin(np.where(model.y == label, np.inf, heights))

    return Problem(
        {"X": model.X, "y": model.y},
        [f"{TRAINED} Which points are its support vectors?"],
        [
            points_part(
                "support vectors",
                on,
                "Draw the convex hull of each class, and find where the two hulls come closest.",
                [(closest, cause + "two points: look at the edges of the convex hulls too.")],
            )
        ],
        [
            "The widest margin lies where the convex hulls of the classes come closest. That is "
            "between two corners, or between a corner and an edge. For two corners, the least "
            f"squared distance is ${least}$. An edge may be closer.",
            *worked_gap(model),
            f"In canonical form, ${written_function(model)}$.",
            table({f"y_i f({X}_i)": model.margins}),
            f"The support vectors are {named(on)}. They have $y_i f({X}_i) = 1$.",
        ],
        lambda solved: margin_picture(model, solved),
        steps=[
            Step(
                "edge",
                "ends of the edge",
                "Draw the convex hull of each class. Here an edge of one hull comes closest to the "
                "other hull. Pick its two ends.",
                edge,
                "Take two points of one class, whose line has the rest of that class behind it.",
                points=len(on),
            ),
            Step(
                "corner",
                "point that is met first",
                "Slide the line through that edge towards the other class, without turning it.",
                facing,
                "Measure at a right angle to the edge.",
                points=len(on),
            ),
            Step(
                "on",
                "support vectors",
                "Those two lines are the margin boundaries. Which points are on them?",
                lambda edge, corner: edge | corner,
            ),
        ],
    )


@topic(4, "The running example on paper")
def maximum_margin(draw: Draw) -> Problem | None:
    """On a picture: find w and b"""
    model = separable(draw, 3)
    on, w, b = model.margins == 1, model.w, model.b
    if on.sum() != 2 or not model.is_clear():
        return None

    def end(on: Any, label: int) -> Any:
        (point,) = exact(model.X[on & (model.y == label)])
        return point

    n, p = end(on, -1), end(on, 1)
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
            f"At the positive support vector $f = 1$, so $b = 1 - {W} \\cdot {tex(p)} = {tex(b)}$. "
            "Every constraint holds:",
            table({f"y_i f({X}_i)": model.margins}),
        ],
        lambda solved: margin_picture(model, solved),
        steps=[
            Step(
                "on",
                "support vectors",
                "Here the convex hulls come closest at two points, one of each class. Pick them.",
                on,
                "Which two points of different classes are closest?",
                points=len(on),
            ),
            Step(
                "d",
                "d",
                r"Find the vector $\mathbf d$ from the negative one to the positive one.",
                lambda on: end(on, 1) - end(on, -1),
                "Subtract the negative point from the positive one.",
            ),
            Step(
                "w",
                "w₁, w₂",
                rf"${W}$ is a multiple of $\mathbf d$, and $f$ must rise by 2 along $\mathbf d$.",
                lambda d: 2 * d / (d @ d),
            ),
            Step(
                "b",
                "b",
                "Use the positive support vector.",
                lambda on, w: 1 - w @ end(on, 1),
            ),
        ],
        working=Derivation(
            [
                f"w·{typed(p)} + b = 1",
                f"w·{typed(n)} + b = -1",
                f"w·{typed(d)} = 2",
                f"w1 = {w[0]}, w2 = {w[1]}",
                f"b = {b}",
            ],
            {"w1": w[0], "w2": w[1], "b": b},
            mistakes=[
                (f"w·{typed(p)} + b = 0", "At the positive support vector f is +1, not 0."),
                (f"w·{typed(n)} + b = 1", "At the negative support vector f is −1."),
                (f"w·{typed(d)} = 1", "Between the support vectors f rises by 2, from −1 to +1."),
            ],
            advice="The vector is w, as in w*(3, 1) + b = 1.",
        ),
    )


@topic(4, "Which points matter?")
def delete_a_point(draw: Draw, varied: bool) -> Problem | None:
    """On a picture: say what changes when a point is deleted or added"""
    model = separable(draw, 4)
    if not model.is_clear():
        return None
    on = model.margins == 1
    is_support_vector = draw.integer(0, 12 if varied else 5) > 0
    row = draw.choice(np.flatnonzero(on if is_support_vector else ~on).tolist())
    after = model.without(row)
    now = np.insert(after.margins == 1, row, False)
    if not after.is_clear():
        return None
    if varied and draw.integer(0, 1):  # without these, "narrower" would never be right
        return _add_a_point(model, row)
    others = on & (np.arange(len(on)) != row)
    narrower = "Look at the two convex hulls. Can they come closer when a point is deleted?"
    if on[row]:
        stale = [
            (others, "The margin boundaries move. Draw them again for the points that remain.")
        ]
        solution = [
            f"Point {row + 1} is on a margin boundary, and holds it in place. Solve again without "
            f"it. {why_optimal(after, now)}",
            f"So the support vectors are {named(now)}. The hulls are further apart than before, "
            "and the margin is wider.",
        ]
    else:
        stale = []
        solution = [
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
            _WHAT_CHANGES,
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
                "support vectors", now, "Where do the two convex hulls now come closest?", stale
            ),
        ],
        solution,
        picture,
        steps=[
            Step(
                "on",
                "support vectors before",
                "Which points are on the margin boundaries now?",
                on,
                "Look along both margin boundaries.",
                points=len(on),
            ),
            Step(
                "margin",
                "margin",
                f"Does point {row + 1} hold a margin boundary in place?",
                lambda on: "wider" if on[row] else "same",
            ),
            Step(
                "now",
                "support vectors",
                f"Which are the support vectors without point {row + 1}?",
                lambda on, margin: on if margin == "same" else now,
            ),
        ],
    )


def _add_a_point(model: Fitted, row: int) -> Problem:
    """The same two models, in the other order."""
    before, now = model.without(row), model.margins == 1
    on = np.insert(before.margins == 1, row, False)
    reach = model.y[row] * (before.w @ model.X[row] + before.b)
    value = f"For the old model, point {row + 1} has $y f({X}) = {tex(reach)}$."
    if now[row]:
        stale = [(on, "The new point breaks its constraint, so the margin boundaries must move.")]
        solution = [
            f"{value} That is below 1, so it breaks its constraint. Solve again with it. "
            f"{why_optimal(model, now)}",
            f"So the support vectors are {named(now)}. The hulls are closer than before, and the "
            "margin is narrower.",
        ]
    else:
        stale = []
        solution = [
            f"{value} It meets its constraint, so the old model is still feasible, and still the "
            f"best. Nothing changes: the support vectors are still {named(now)}."
        ]

    def picture(solved: bool) -> Scene:
        shown = model if solved else before
        new = marks.Text(model.X[row], "added" if solved else "to add", offset=(0, -19))
        return on_grid(model.X, model.y, (shown.w, shown.b), new)

    return Problem(
        {"X": model.X, "y": model.y, "row": row, "is_added": True},
        [
            "A linear SVM with a hard margin is trained on the points in the picture, except "
            f"point {row + 1}. Then that point is added, and the SVM is trained again.",
            _WHAT_CHANGES,
        ],
        [
            Part(
                "margin",
                "narrower" if now[row] else "same",
                f"Does point {row + 1} meet its constraint in the old model?",
                [("wider", "One more constraint can never allow a wider margin.")],
                options=["wider", "narrower", "same"],
            ),
            points_part("support vectors", now, "Where do the two hulls now come closest?", stale),
        ],
        solution,
        picture,
        steps=[
            Step(
                "meets",
                "It meets its constraint",
                rf"Does point {row + 1} have $y f({X}) \ge 1$ in the old model?",
                "no" if now[row] else "yes",
                "It must be on or beyond the margin boundary of its own class.",
                options=["yes", "no"],
            ),
            Step(
                "margin",
                "margin",
                "What follows for the margin?",
                lambda meets: "same" if meets == "yes" else "narrower",
            ),
            Step(
                "now",
                "support vectors",
                f"Which are the support vectors with point {row + 1}?",
                lambda meets: on if meets == "yes" else now,
            ),
        ],
    )


@topic(4, "Maximising the margin")
def constraints(draw: Draw) -> Problem | None:
    """Test a candidate against the primal's constraints"""
    w = exact([nonzero(draw, 2), nonzero(draw, 3)]) / 2
    b = Fraction(nonzero(draw, 4), 2)
    points = exact([draw.integers(-2, 3, 2) for _ in range(5)])
    y = np.array([-1, -1, 1, 1, 1])
    margins = y * (points @ w + b)
    if has_repeats(points) or (margins < 1).sum() > 2 or margins.min() < -1:
        return None
    if 1 not in margins or margins.min() >= 1:
        return None
    return Problem(
        {"X": points, "y": y, "w": w, "b": b},
        [
            f"Someone proposes ${W} = {tex(w)}$ and $b = {tex(b)}$ for the hard-margin primal.",
            table({f"{X}_i": points, "y_i": signs(y)}),
            "Which points violate their constraint? Which meet it with equality, so that it is "
            "active? What is the value of the objective?",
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
        steps=[
            Step(
                "m",
                "y₁f(x₁), y₂f(x₂), y₃f(x₃), y₄f(x₄), y₅f(x₅)",
                f"Find $y_i f({X}_i)$ for each point.",
                margins,
                "Work out w·x + b, and multiply by the label.",
                [(y * margins, "That is f(x). Multiply by the label.")],
            ),
            Step("bad", "violating points", "Compare each with its constraint.", lambda m: m < 1),
            Step("on", "active points", "Which meet it with equality?", lambda m: m == 1),
            Step("cost", "objective", "Now the objective.", w @ w / 2),
        ],
    )
