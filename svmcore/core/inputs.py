"""Checks on what users pass in, and the limits on its size."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .habits import FOR_REGRESSION

EXACT_ROWS = 2_000  # the most rows for which anything here builds an n × n matrix
MAX_ROWS = 100_000
MAX_VALUES = 20_000_000


def read_only(values: ArrayLike) -> np.ndarray:
    """A copy that nobody can change."""
    array = np.array(values)
    array.flags.writeable = False
    return array


def read_only_state(state: dict[str, Any]) -> dict[str, Any]:
    """The attributes of an unpickled object. Pickle forgets that an array was read-only."""
    return {k: read_only(v) if isinstance(v, np.ndarray) else v for k, v in state.items()}


def number_or_nan(value: Any) -> float:
    """The value as a float, or NaN if it is no number."""
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _refuse_text_column(X: Any, name: str, values: np.ndarray, column: int) -> None:
    """A column with words and no number needs encoding. It is no slip in one cell."""
    words = [value for value in values.tolist() if isinstance(value, str) and value != "nan"]
    if words and all(math.isnan(number_or_nan(value)) for value in values):
        title = repr(X.columns[column]) if hasattr(X, "columns") else f"{column} (counting from 0)"
        raise ValueError(
            f"Column {title} of {name} holds text, such as {words[0]!r}: leave it out, or give "
            f"each value a column of 0 and 1, as pd.get_dummies({name}) does for a DataFrame."
        )


def as_points(X: ArrayLike, name: str = "X", *, allow_empty: bool = False) -> np.ndarray:
    """X as a table of finite floats with a row per point, or a ValueError that says why not."""
    if hasattr(X, "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    try:
        table = np.asarray(X)
    except ValueError:
        raise ValueError(
            f"The rows of {name} differ in length. Give every point the same features."
        ) from None
    if table.shape[:1] == (0,) and not allow_empty:
        raise ValueError(f"{name} has no rows. Give it one row for each point.")
    if table.ndim != 2 or table.shape[1] == 0:
        raise ValueError(
            f"{name} must have a row per point and a column per feature, but has the shape "
            f"{table.shape}. Write one point as [[1, 2]], and one feature as [[1], [2]]."
        )
    if table.dtype.kind in "biuf":
        points = np.ascontiguousarray(table, dtype=float)
    else:
        points = np.vectorize(number_or_nan, otypes=[float])(table)
    if not np.isfinite(points).all():
        row, column = np.argwhere(~np.isfinite(points))[0]
        _refuse_text_column(X, name, table[:, column], int(column))
        raise ValueError(
            f"{name} has {table.item(row, column)!r} in row {row}, column {column} (counting "
            "from 0). Every value must be a finite number, not text, NaN or infinity: "
            "correct it, or drop that row or column."
        )
    return points


def _is_missing(label: Any) -> bool:
    try:
        return label is None or bool(label != label) or label in (np.inf, -np.inf)
    except TypeError:  # pandas.NA will not say whether it equals itself
        return True


def as_labels(y: ArrayLike, rows: int) -> np.ndarray:
    """One label for each row, of any number of classes, or a ValueError that says why not."""
    try:
        labels = np.asarray(y)
    except ValueError:
        raise ValueError("y must be a flat list of labels, but some of them are lists.") from None
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"y must be a flat list of labels, but has the shape {labels.shape}.")
    if len(labels) != rows:
        raise ValueError(
            f"X has {rows} rows but y has {len(labels)} labels. Give one label for each row."
        )
    if labels.dtype.kind not in "biu":
        # Look at the originals: beside text, NumPy turns NaN into the word "nan" and 1 into "1".
        originals = np.asarray(y, dtype=object).ravel()
        for row, label in enumerate(originals):
            if _is_missing(label):
                raise ValueError(
                    f"y has {label} in row {row} (counting from 0). Label that row, or drop it."
                )
            if isinstance(label, str) != isinstance(originals[0], str):
                raise ValueError(
                    f"y mixes text and numbers: row 0 has {originals[0]!r} and row {row} has "
                    f"{label!r}. Use labels of one kind."
                )
    return labels


def _written_sign(label: Any) -> int:
    text = label.lstrip() if isinstance(label, str) else ""
    if text.startswith(("-", "−", "–")):
        return -1
    return 1 if text.startswith("+") else 0


def ordered_classes(labels: ArrayLike) -> np.ndarray:
    """The classes in sorted order, but text with a minus sign first, and with a plus sign last."""
    classes = np.unique(labels)
    if classes.dtype.kind in "biuf":
        return classes
    return classes[np.argsort([_written_sign(label) for label in classes], stable=True)]


def _are_measurements(classes: np.ndarray, rows: int) -> bool:
    if classes.dtype.kind not in "iuf" or len(classes) < 3:
        return False
    return bool((classes % 1).any() or len(classes) > max(10, math.sqrt(rows)))


def as_signs(y: ArrayLike, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """The labels as ±1, and the two `ordered_classes`: the later one is +1."""
    labels = as_labels(y, rows)
    classes = ordered_classes(labels)
    if len(classes) != 2:
        names = ", ".join(map(repr, classes[:6].tolist())) + (", …" if len(classes) > 6 else "")
        if _are_measurements(classes, rows):
            raise ValueError(
                f"y has {len(classes)} different numbers ({names}), but this SVM separates two "
                f"classes: make two, as with y > np.median(y). {FOR_REGRESSION}"
            )
        raise ValueError(
            f"y has only one class ({names}). An SVM needs two classes: add a point of the other."
            if len(classes) == 1
            else f"y has {len(classes)} classes ({names}). An SVM separates two classes: keep the "
            "rows of two of them, or use scikit-learn's SVC, which combines several SVMs."
        )
    return np.where(labels == classes[1], 1, -1), classes


def as_multipliers(alpha: ArrayLike, rows: int, C: float) -> np.ndarray:
    """One α from 0 to C for each row, or a ValueError that says why not."""
    given = np.asarray(alpha, dtype=object)
    if given.shape not in [(rows,), (rows, 1)]:
        raise ValueError(
            f"alpha must hold one number for each of the {rows} rows of X, zeros too, but has the "
            f"shape {given.shape}. From cvxpy, pass alpha.value."
        )
    values = np.array([number_or_nan(value) for value in given.flat])
    allowed = 1e-5 * abs(values[np.isfinite(values)]).max(initial=0)  # a solver's small errors
    inside = np.isfinite(values) & (values >= -allowed) & (values <= C + allowed)
    if not inside.all():
        row = int(inside.argmin())
        raise ValueError(
            f"Every α must be a number from 0 to C = {C:g}, but row {row} (counting from 0) has "
            f"{given.flat[row]!r}. Pass α itself, not α·y, and the C that it was found with."
        )
    return values.clip(0, C)


def require_size(X: ArrayLike, who: str, rows: int, instead: str) -> None:
    """Refuse a table past a limit, before any work is done on it."""
    shape = getattr(X, "shape", None) or (0,)
    if isinstance(X, list | tuple) and X:
        shape = len(X), len(X[0]) if isinstance(X[0], list | tuple) else 1
    if shape[0] > rows:
        raise ValueError(f"{who} takes at most {rows:,} rows, but X has {shape[0]:,}. {instead}")
    if math.prod(shape) > MAX_VALUES:
        raise ValueError(
            f"{who} takes at most {MAX_VALUES:,} values, but X has {math.prod(shape):,}. "
            "Use fewer rows or features."
        )
