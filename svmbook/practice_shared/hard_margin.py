"""Words and pictures for questions on points that a line separates."""

from dataclasses import replace
from typing import Any

import numpy as np

from svmcore.drawing import Scene, marks
from svmcore.exercises.tex import X, named, terms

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


def margin_picture(model: Fitted, solved: bool) -> Scene:
    """The points, and once the question is solved, the margin and its support vectors."""
    if solved:
        on = model.margins == 1
        rings = marks.labelled(model.X[on], model.y[on], "ringed", size=1.2)
        scene = on_grid(model.X, model.y, (model.w, model.b), rings)
    else:
        scene = on_grid(model.X, model.y, None)
    return replace(scene, legend=marks.class_legend())  # a longer legend would resize the figure
