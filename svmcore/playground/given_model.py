"""`show`: the course's picture of a model that is already there. Nothing is fitted."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ..core.errors import ChangedModelError
from ..core.from_svc import orientation
from ..core.habits import require_classifier
from ..core.inputs import as_labels, as_points, as_signs
from ..core.solution import Solution
from ..drawing import MAX_POINTS, Figure, Line, Mark, Panel, Region, Scene, marks, shapes
from ..drawing.formats import number, shorten
from .selection import NAME_LENGTH, class_names

_UNEVEN = 5  # the ratio of the two ranges from which each axis gets a scale of its own
_CALL = "f(X) is given a NumPy array with a row per point, and must return one number for each row"


class _Model:
    """A `Solution`, a classifier or a function, and what it knows of its classes and features."""

    def __init__(self, given: Any) -> None:
        require_classifier(given)
        self.given, self.classes = given, getattr(given, "classes_", None)
        self._sign = 1
        self.features = getattr(given, "n_features_in_", 2)
        self.columns = tuple(getattr(given, "feature_names_in_", ()))
        if isinstance(given, Solution):
            self.classes, self.features = given.classes, given.X.shape[1]
            self.columns = tuple(given._problem.columns)
        elif hasattr(given, "get_params") and self.classes is None:
            raise ValueError("This is not a fitted classifier. Call its fit(X, y) first.")
        self.has_margin = hasattr(given, "decision_function") or not hasattr(given, "predict_proba")
        self._f = getattr(given, "decision_function", getattr(given, "predict_proba", given))
        if not callable(self._f):
            raise ValueError(
                "show draws a Solution, a classifier with decision_function or predict_proba, or "
                f"a function f(X), but got {type(given).__name__}. For multipliers of your own, "
                "use Solution.from_alpha. To fit and draw, use explore(X, y)."
            )
        if self.classes is not None and len(self.classes) != 2:
            raise ValueError(
                f"show draws two classes, but the model has {len(self.classes)}. "
                "Fit it to the rows of two of them."
            )
        if self.classes is not None and not isinstance(given, Solution):
            self._sign = orientation(self.classes)
            self.classes = self.classes[:: self._sign]

    def signs(self, y: Any, rows: int) -> tuple[np.ndarray, Any]:
        """The labels as ±1, and the two classes."""
        if self.classes is None:
            return as_signs(y, rows)
        labels = as_labels(y, rows).tolist()
        classes = list(np.asarray(self.classes).tolist())
        if unknown := [label for label in labels if label not in classes]:
            raise ValueError(f"y has {unknown[0]!r}, but the model's two classes are {classes}.")
        return np.array([2 * classes.index(label) - 1 for label in labels]), classes

    def as_fitted(self, points: np.ndarray) -> Any:
        """The points in a DataFrame, if the classifier was fitted to one."""
        if not hasattr(self.given, "feature_names_in_"):
            return points.copy()
        import pandas as pd

        return pd.DataFrame(points, columns=list(self.columns))

    def f(self, points: np.ndarray) -> np.ndarray:
        """The decision function, checked. For probabilities it is P(+1) − P(−1)."""
        try:
            values = np.asarray(self._f(self.as_fitted(points)))
        except Exception as error:
            raise ValueError(f"{_CALL}, but it raised {error!r}.") from error
        if not self.has_margin:
            values = values @ (-1, 1)
        if values.shape not in [(len(points),), (len(points), 1)] or values.dtype.kind not in "iuf":
            raise ValueError(
                f"{_CALL}. For {len(points):,} rows it gave {values.dtype} values of the shape "
                f"{values.shape}."
            )
        if not np.isfinite(values).all():
            x1, x2 = points[np.isfinite(values).argmin()]
            raise ValueError(f"f is NaN or infinite at ({x1:g}, {x2:g}), which is in the picture.")
        return self._sign * values.ravel().astype(float)

    def multipliers(self, points: np.ndarray, signs: np.ndarray) -> tuple[Solution | None, str]:
        """The `Solution` that has an α for each of these points, and a remark for the reader."""
        why_no_alpha = "α is shown only with the rows that the model was fitted to"
        if isinstance(self.given, Solution):
            if np.array_equal(points, self.given.X) and np.array_equal(signs, self.given.y):
                return self.given, ""
            return None, f"{why_no_alpha}."
        model = getattr(self.given, "best_estimator_", self.given)
        last = model[-1] if hasattr(model, "steps") else model
        if type(last).__name__ != "SVC":
            return None, ""
        is_transformed = last is not model and len(model) > 1
        seen = model[:-1].transform(self.as_fitted(points)) if is_transformed else points
        try:
            solution = Solution.from_sklearn(last, seen, signs)
        except ChangedModelError:
            raise
        except ValueError as error:
            return None, f"{why_no_alpha}, under one C. {error}"
        if is_transformed:
            return solution, "The margin width is in the units that the SVC sees."
        return solution, ""


def _data(model: _Model, X: Any, y: Any) -> tuple[np.ndarray, Any, list[str]]:
    """The points to draw, their labels, and the names of the two features."""
    columns = tuple(getattr(X, "feature_names", getattr(X, "columns", ())))
    if X is None and y is None and isinstance(model.given, Solution):
        X, y = model.given.X, model.given.classes[(model.given.y > 0).astype(int)]
    elif y is None and hasattr(X, "feature_names") and hasattr(X, "y"):
        X, y = X.X, X.y
    if X is None or y is None:
        raise ValueError("Give the points and their labels too, as show(model, X, y).")
    points = as_points(X)
    for owner, count in ("the model", model.features), ("X", points.shape[1]):
        if count != 2:
            raise ValueError(
                f"show draws a plane, so it needs two features, but {owner} has {count}. Use a "
                "model of two features, or let explore(X, y) choose two and fit them."
            )
    if columns and model.columns and columns != model.columns:
        raise ValueError(
            f"The model was fitted to the columns {list(model.columns)}, but X has {list(columns)}."
        )
    if len(points) > MAX_POINTS:
        raise ValueError(
            f"show draws at most {MAX_POINTS:,} points, but there are {len(points):,}. "
            "Give it a sample, as show(model, X[rows], y[rows])."
        )
    names = columns or model.columns or ("x₁", "x₂")
    return points, y, [shorten(str(name), NAME_LENGTH) for name in names]


def _surface(model: _Model, panel: Panel) -> tuple[list[Mark], dict[str, Mark]]:
    """The boundary with its shading, and their legend."""
    if isinstance(model.given, Solution):
        return marks.surface(panel, model.given), marks.street_legend()
    xs, ys = shapes.grid(panel, 4)
    f = shapes.Contours(xs, ys, model.f(shapes.nodes(xs, ys)))
    if model.has_margin:
        return marks.level_sets(f), marks.street_legend()
    boundary = Line(f.at(0), width=2.6)
    sides = Region(f.between(-np.inf, 0), "negative"), Region(f.between(0, np.inf), "positive")
    return [*sides, boundary], {"probability ½": boundary}


def show(model: Any, X: Any = None, y: Any = None) -> Figure:
    """Draw a model of two features and two classes as it is, with no refitting.

    `model` is a `Solution`, a fitted scikit-learn classifier or pipeline, anything else with a
    `decision_function`, or a function f(X) that gives a number for each row of an array. `X` and
    `y` are the points to draw, at most 2,000. A `Solution` brings its own. With its training
    points, a `Solution` or an `SVC` also shows its α.
    """
    known = _Model(model)
    points, labels, (xlabel, ylabel) = _data(known, X, y)
    signs, classes = known.signs(labels, len(points))
    errors = np.sum((known.f(points) >= 0) != (signs > 0))
    solution, remark = known.multipliers(points, signs)

    ranges = shapes.around(points)
    narrow, wide = sorted(high - low for low, high in ranges)
    plane = Panel(*ranges, equal=wide < _UNEVEN * narrow, xlabel=xlabel, ylabel=ylabel)
    surface, surface_legend = _surface(known, plane)
    names = class_names(classes)
    legend = marks.class_legend(names) | surface_legend
    panels = [plane.add(*surface)]
    if solution is None:
        plane.add(marks.labelled(points, signs))
        readouts = {"errors": f"{errors} of {len(signs)}"}
    else:
        plane.add(replace(marks.solved(solution.X, signs, solution), at=points))
        panels.append(marks.alpha_bars(solution.alpha, signs, solution.C))
        readouts = marks.readouts(solution)
        readouts["KKT violation"] = number(round(solution.kkt_violation, 6))
        # These say nothing of where the points lie, since α need not be optimal.
        is_soft = solution.C < math.inf
        kinds = ("α = 0", "0 < α < C", "α = C") if is_soft else ("α = 0", "α > 0")
        legend |= dict(zip(kinds, marks.alpha_legend(is_soft).values(), strict=True))
    scene = Scene(
        panels,
        f"A model's boundary and {len(signs)} points, circles for {names[0]} and triangles for "
        f"{names[1]}: " + ", ".join(f"{name} {value}" for name, value in readouts.items()) + ".",
        readouts=readouts,
        legend=legend,
        hint=remark,
    )
    return Figure(lambda: scene)
