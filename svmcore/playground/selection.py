"""Any labelled data, and the two features and two classes of it that the playground shows."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.inputs import as_labels, as_points, ordered_classes, read_only
from ..drawing import MAX_POINTS
from ..drawing.formats import shorten, subscript

NAME_LENGTH = 24  # of a feature or a class, in a figure
UNEVEN = 5  # the ratio of two spreads from which they count as different scales
_FEW = 5  # rows of a class, or different values of a feature


def needs_scaling(X: np.ndarray) -> bool:
    """Whether the features' spreads differ from each other, or from the 1 that γ = 1 suits."""
    spreads = np.append(X.std(axis=0)[np.ptp(X, axis=0) > 0], 1)
    return bool(spreads.max() > UNEVEN * spreads.min())


def _informative_pair(X: np.ndarray, y: np.ndarray) -> list[int]:
    """The feature that correlates most with y, and the one that adds most to it."""
    values = 1 + np.count_nonzero(np.diff(np.sort(X, axis=0), axis=0), axis=0)
    # Points of a feature with few values hide each other.
    clarity = np.minimum((values - 1) / (2 * _FEW), 1)
    rest = (X - X.mean(axis=0)) / np.where(values > 1, X.std(axis=0), np.inf)
    pair: list[int] = []
    for _ in range(2):
        lengths = np.maximum(np.linalg.norm(rest, axis=0), 1e-6)
        # The added tenth keeps out a near copy of the first feature: the points would form a line.
        merit = clarity * ((y @ rest) ** 2 / (lengths**2 + len(y) / 10) + 1e-6)
        merit[pair] = -1
        pair.append(int(merit.round(9).argmax()))
        direction = rest[:, pair[-1]] / lengths[pair[-1]]
        rest = rest - np.outer(direction, direction @ rest)
    return sorted(pair)


def class_names(classes: Any) -> list[str]:
    """The legend's names for two classes: the user's own, each with its sign."""
    negative, positive = (shorten(str(label), NAME_LENGTH) for label in classes)
    if (negative.removesuffix(".0"), positive.removesuffix(".0")) == ("-1", "1"):
        return ["y = −1", "y = +1"]
    return [f"{negative} (−1)", f"{positive} (+1)"]


@dataclass(frozen=True)
class LabelledData:
    """A table of features, and for each row the index of its class."""

    X: np.ndarray
    class_index: np.ndarray
    classes: np.ndarray
    features: list[str]

    @classmethod
    def checked(cls, X: Any, y: Any, names: Any = None) -> "LabelledData":
        """From X and y, or from the result of `load_table` alone."""
        if names is None:
            names = getattr(X, "feature_names", getattr(X, "columns", None))
        if y is None:
            if not (hasattr(X, "feature_names") and hasattr(X, "y")):
                raise ValueError(
                    "Give the labels too, as explore(X, y), or a table from load_table."
                )
            X, y = X.X, X.y
        points = as_points(X)
        if points.shape[1] < 2:
            raise ValueError("The playground draws a plane, so it needs two features. X has one.")
        labels = as_labels(y, len(points))
        classes = ordered_classes(labels)
        class_index = np.argsort(classes)[np.unique(labels, return_inverse=True)[1]]
        if len(classes) < 2:
            raise ValueError(f"y has only one class ({classes[0]}). The playground needs two.")
        rows = np.sort(np.bincount(class_index))[-2:].sum()
        if rows > MAX_POINTS:
            raise ValueError(
                f"The playground draws at most {MAX_POINTS:,} points, but two classes have "
                f"{rows:,}. Explore a random sample of the rows, or give them all to svm.fit."
            )
        if names is None:
            names = ["x" + subscript(i + 1) for i in range(points.shape[1])]
        if isinstance(names, str) or len(names) != points.shape[1]:
            raise ValueError(
                f"Give a list of {points.shape[1]} feature names, one for each column."
            )
        return cls(read_only(points), class_index, classes, [str(name) for name in names])

    def first_choice(self) -> tuple[int, ...]:
        """Two features that tell much about the first two classes that have enough rows."""
        classes = sorted(np.argsort(np.bincount(self.class_index) < _FEW, stable=True)[:2].tolist())
        rows = np.isin(self.class_index, classes)
        return *_informative_pair(self.X[rows], self.class_index[rows] == classes[1]), *classes

    def pick(self, choice: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
        """Two features, for the rows of two classes, all by index. The later class is +1."""
        features, classes = choice[:2], choice[2:]
        rows = np.isin(self.class_index, classes)
        return self.X[rows][:, features], np.where(self.class_index[rows] == max(classes), 1, -1)
