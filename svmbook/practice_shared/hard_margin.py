"""Words and pictures for questions on points that a line separates."""

from dataclasses import replace
from math import gcd
from typing import Any

import numpy as np

from svmcore.drawing import Scene, marks
from svmcore.exercises import exact
from svmcore.exercises.tex import X, named, table, terms, tex

from .pictures import on_grid
from .point_sets import Fitted

TRAINED = "A linear SVM with a hard margin is trained on the points in the picture."


def written_function(model: Fitted) -> str:
    """The decision function, in TeX."""
    return f"f({X}) = " + terms((model.w[0], "x_1"), (model.w[1], "x_2"), (model.b, ""))


def why_optimal(model: Fitted, on: Any) -> str:
    """Why no margin is wider. `on` marks the support vectors, in the question's numbering."""
    if on.sum() == 2:
        return (
            f"The convex hulls of the classes come closest at {named(on)}. The decision boundary "
            "crosses the segment between them at its middle, at a right angle."
        )
    rows, labels = np.flatnonzero(on), model.y[model.margins == 1]
    pair = rows[labels == labels.sum()] + 1
    (single,) = rows[labels != labels.sum()] + 1
    return (
        f"The convex hulls of the classes come closest between point {single} and the segment from "
        f"point {pair[0]} to point {pair[1]}. The decision boundary is parallel to that segment, "
        f"halfway to point {single}."
    )


def edge_and_corner(model: Fitted) -> tuple[Any, Any]:
    """Of three support vectors, the two of one class and the third, as truths."""
    on = model.margins == 1
    edge = on & (model.y == model.y[on].sum())
    return edge, on & ~edge


def worked_gap(model: Fitted) -> list[str]:
    """The proof by hand that three support vectors give the widest margin."""
    edge, corner = edge_and_corner(model)
    i, j = np.flatnonzero(edge)
    (k,) = np.flatnonzero(corner)
    p, q, r = exact(model.X[[i, j, k]])
    side = q - p
    normal = exact([side[1], -side[0]]) / gcd(*map(int, side))
    normal = normal if normal @ (r - p) > 0 else -normal
    share, rise = (r - p) @ side / (side @ side), normal @ (r - p)
    return [
        f"Try the edge from point {i + 1} to point {j + 1}, which faces the other class. It runs "
        rf"along ${tex(side)}$, so $\mathbf n = {tex(normal)}$ is at a right angle to it. The "
        rf"height of each point in that direction is $\mathbf n \cdot {X}_i$.",
        table({rf"\mathbf n \cdot {X}_i": exact(model.X) @ normal}),
        f"The edge has the height ${tex(normal @ p)}$, and the rest of its class is lower. The "
        f"lowest point of the other class is point {k + 1}, at ${tex(normal @ r)}$. So an empty "
        rf"strip lies between them. Its squared width is ${tex(rise)}^2 / \lVert \mathbf n "
        rf"\rVert^2 = {tex(rise**2 / (normal @ normal))}$.",
        f"The perpendicular from point {k + 1} meets the edge at ${tex(p + share * side)}$, which "
        "is between its ends. So the two convex hulls are exactly that far apart, and no strip "
        "can be wider. The decision boundary runs down its middle.",
    ]


def margin_picture(model: Fitted, solved: bool) -> Scene:
    """The points, and once the question is solved, the margin and its support vectors."""
    if solved:
        on = model.margins == 1
        rings = marks.labelled(model.X[on], model.y[on], "ringed", size=1.2)
        scene = on_grid(model.X, model.y, (model.w, model.b), rings)
    else:
        scene = on_grid(model.X, model.y, None)
    return replace(scene, legend=marks.class_legend())  # a longer legend would resize the figure
