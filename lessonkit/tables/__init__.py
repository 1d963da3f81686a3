"""The reader's own data: choose a label, features and rows from a file."""

import os
import warnings
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from .cells import TableError, counted, listed, rows_named
from .classes import choose_label, read_labels
from .columns import find, read_features
from .files import MAX_BYTES, read_sheet
from .result import Table
from .structure import Sheet


def load_table(
    path: str | os.PathLike[str],
    label: str | None = None,
    features: Iterable[str] | None = None,
    classes: Iterable[object] | None = None,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Table:
    """Read labelled data from a CSV, TSV, text, xlsx, ARFF, MATLAB or LIBSVM file.

    `label` names the column of classes: by default, the one named class, label, target or y, or
    else the only one that could be a label. `features` names the columns of `X`: by default, the
    other columns of numbers, except an index or ID. `classes` keeps only the rows of two or more
    classes. `sheet` chooses among a file's tables, and `decimal` is its decimal mark, "." or ",".

    The result has `X`, `y`, `feature_names`, `label_name` and `classes`, and shows what was read
    and what was left out. Rows with a missing value are left out, with a warning. If the file
    leaves a doubt, a ValueError shows the calls that settle it.
    """
    file = Path(path).expanduser()
    if not file.is_file():
        cure = "Put it beside the notebook, or give its full path. Web addresses are not read."
        raise FileNotFoundError(f"There is no file at '{file.absolute()}'. {cure}")
    with file.open("rb") as stream:
        content = stream.read(MAX_BYTES + 1)
    features, classes = _as_list(features), _as_list(classes)
    try:
        table = make_table(read_sheet(file.name, content, sheet), label, features, classes, decimal)
    except TableError as error:
        given = {"label": label, "features": features, "classes": classes}
        for aim, answer in list(error.answers.items())[:10]:  # a call to copy for each answer
            arguments = given | {"sheet": sheet, "decimal": decimal, error.argument: answer}
            written = ", ".join(f"{k}={v!r}" for k, v in arguments.items() if v is not None)
            error.args = (f"{error}\nTo {aim}: svm.load_table({os.fspath(path)!r}, {written})",)
        raise
    if table._lost_rows:
        warnings.warn(table._lost_rows, stacklevel=2)
    return table


def make_table(
    sheet: Sheet, label: Any = None, features: Any = None, classes: Any = None, decimal: Any = None
) -> Table:
    """`load_table` for a sheet, which stays as it is."""
    if decimal not in (None, ".", ","):
        raise TableError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    notes = list(sheet.notes)
    column = find(sheet, choose_label(sheet) if label is None else label)
    class_of, chosen = read_labels(sheet, column, label is not None, classes, notes)
    X, names = read_features(sheet, column.name, features, decimal, notes)

    labels = column.each(class_of)
    wanted = ~column.each({cell: value not in chosen for cell, value in class_of.items()}, bool)
    if rest := Counter(labels[~wanted]):
        notes.append(f"Left out {counted(rest.total(), 'row')} of other classes: {listed(rest)}.")
    gaps = np.vstack([np.isnan(X.T), np.equal(labels, np.array(None))]) & wanted
    keep, lost = wanted & ~gaps.any(axis=0), ""
    if rows := [sheet.rows[i] for i in np.flatnonzero(wanted & ~keep)]:
        where = listed(np.compress(gaps.any(axis=1), [*names, column.name]), 10)
        count, numbers = counted(len(rows), "row"), rows_named(rows)
        lost = f"Left out {count} with missing values in {where}: {numbers}."

    X, kept = X.compress(keep, axis=0), labels[keep]
    if emptied := sorted(chosen - set(kept.tolist())):
        text = f"{lost} No complete row is left of {listed(emptied)}. Fill in the values."
        full = [name for name, gap in zip(names, gaps, strict=False) if not gap.any()]
        raise TableError(text, "features", {"do without those columns": full} if full else {})
    y = kept if isinstance(kept[0], str) else np.array(kept.tolist())
    return Table(X, y, tuple(names), column.name, sheet.name, tuple(notes), lost)


def _as_list(names: object) -> list | None:
    several = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    return None if names is None else list(several)
