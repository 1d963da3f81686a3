"""The reader's own data: choose a label, features and rows from a file."""

import os
import warnings
from collections import Counter
from collections.abc import Iterable
from itertools import compress
from pathlib import Path

import numpy as np

from .cells import Note, TableError, counted, listed, rows_named
from .classes import read_labels
from .columns import find, read_features
from .files import MAX_BYTES, read_sheet
from .result import Table
from .structure import Sheet


def load_table(
    path: str | os.PathLike[str],
    label: str | None = None,
    features: Iterable[str] | None = None,
    classes: Iterable[object] | None = None,
) -> Table:
    """Read labelled data from a CSV, TSV, text, xlsx, ARFF, MATLAB or LIBSVM file.

    `label` names the column of classes: by default, the last. `features` names the columns of
    `X`: by default, the other columns of numbers, except an index or ID. `classes` keeps only the
    rows of two or more classes: by default, all. Letter case does not matter in these names.

    The result has `X`, `y`, `feature_names`, `label_name` and `classes`, and shows what was read
    and what was left out. Rows with a missing value are left out, with a warning. A typo or an
    ambiguous number raises a ValueError that names its row and column. The limit is 20 MB and a
    million cells.
    """
    file = Path(path).expanduser()
    if not file.is_file():
        cure = "Put it beside the notebook, or give its full path. Web addresses are not read."
        raise FileNotFoundError(f"There is no file at '{file.absolute()}'. {cure}")
    with file.open("rb") as stream:
        sheet = read_sheet(file.name, stream.read(MAX_BYTES + 1))
    table = make_table(sheet, label, _as_list(features), _as_list(classes))
    if cautions := [note.worded() for note in table._notes if note.warns]:
        warnings.warn("\n".join(cautions), stacklevel=2)
    return table


def make_table(
    sheet: Sheet, label: str | None, features: list | None = None, classes: list | None = None
) -> Table:
    """`load_table` for a sheet, which stays as it is. The warnings are in the table's report."""
    notes = list(sheet.notes)
    column = find(sheet, next(reversed(sheet.columns)) if label is None else label)
    class_of, chosen = read_labels(sheet, column.name, label is None, classes, notes)
    X, names = read_features(sheet, column.name, features, notes)

    rows, labels = sheet.rows, column.each(class_of)
    wanted = ~column.each({cell: value not in chosen for cell, value in class_of.items()}, bool)
    if unwanted := Counter(labels[~wanted]):
        text = f"Left out {counted(unwanted.total(), 'row')} of other classes: {listed(unwanted)}."
        notes.append(Note(text))
    unlabelled = ~column.each(dict.fromkeys(class_of, True), bool)
    gaps = np.column_stack([np.isnan(X), unlabelled]) & wanted[:, None]
    keep = wanted & ~gaps.any(axis=1)
    if lost := [rows[i] for i in np.flatnonzero(wanted & ~keep)]:
        where = listed(compress([*names, column.name], gaps.any(axis=0)), 10)
        text = f"Left out {counted(len(lost), 'row')} with missing values in {where}"
        spelt = listed(cell for cell in column.counts if cell and cell not in class_of)
        cure = (f"keep the label {spelt} as a class", "classes") if spelt else ()
        notes.append(Note(f"{text}: {rows_named(lost)}.", True, *cure))

    sizes = Counter(kept := labels[keep].tolist())
    if len(sizes) < min(2, len(chosen)):
        text = f"{notes[-1].text} That leaves fewer than two classes. Fill in the values."
        raise TableError(text, "do without those columns", "features")
    if emptied := sorted(chosen - set(sizes)):
        notes.append(Note(f"No complete row is left of {listed(emptied)}.", warns=True))
    if len(kept) >= 10 and classes is None and (lone := [c for c in sizes if sizes[c] == 1]):
        where = rows_named([rows[np.flatnonzero(keep)[kept.index(value)]] for value in lone])
        text = f"A class has only one row: {listed(lone, 10)} in {where}."
        notes.append(Note(f"{text} Is it a typo, or is this column no label?", warns=True))
    y = np.array(kept, dtype=object if isinstance(kept[0], str) else None)
    return Table(X[keep], y, tuple(names), column.name, sheet.name, tuple(notes))


def _as_list(names: object) -> list | None:
    several = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    return None if names is None else list(several)
