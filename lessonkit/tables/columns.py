"""Which columns become features, and why the others do not."""

import re
from collections import defaultdict
from itertools import filterfalse

import numpy as np

from .cells import Note, TableError, check_size, listed, progress, quoted, tidy
from .numbers import MISSING, Column
from .structure import Sheet

_ROW_NAMES = re.compile(r"\(index\)|Unnamed: 0(\.\d+)?|(?i:row[ _.]?names?)")
_ID_NAME = re.compile(r"level_0|(?i:(.*[ _.-])?id|id[ _.-].*)|.*[a-z]I[dD]")
# These could also name a measurement, so the values must all differ too.
_COUNTER = re.compile(r"index|row[ _.]?(id|number)?|no\.?|nr\.?|#", re.IGNORECASE)
_WITH_UNIT = re.compile(r"[^\w\s]{0,2}[\d.,]+ ?[^\d\s]{1,4}")


def find(sheet: Sheet, wanted: object) -> Column:
    """The column that the user means, in whatever letter case."""
    name = tidy(wanted)
    alike = (key for key in sheet.columns if key.casefold() == name.casefold())
    if len(same := [name] if name in sheet.columns else [*alike]) == 1:
        return sheet.columns[same[0]]
    if sheet.is_sparse and re.fullmatch(r"feature \d+", name):
        return Column(name, sheet.rows, np.zeros(len(sheet.rows)))
    text = f"{quoted(sheet.name)} has no column named {quoted(wanted)}."
    raise TableError(f"{text} Its columns are {listed(sheet.columns)}.")


def read_features(
    sheet: Sheet, label: str, wanted: list | None, notes: list[Note]
) -> tuple[np.ndarray, list[str]]:
    """The values and names of the `wanted` columns, or else of those that hold measurements."""
    others = {name: column for name, column in sheet.columns.items() if name != label}
    if wanted is None:
        columns = [column for column in others.values() if not why_no_feature(column)]
    else:
        check_size(len(sheet.rows), len(wanted))
        columns = [find(sheet, name) for name in wanted]
    names, left_out = [column.name for column in columns], defaultdict(list)
    if wanted is not None and (not names or len({*names, label}) <= len(names)):
        text = f"The features must be one or more of {listed(others)}"
        raise TableError(f"{text}, each once, and not the label.")
    for name in filterfalse(set(names).__contains__, others):
        left_out[wanted is None and why_no_feature(others[name]) or Note("not chosen")].append(name)
    for reason, group in left_out.items():
        text = f"Left out column{'s' * (len(group) > 1)} {listed(group)}: {reason.text}."
        notes.append(Note(text, reason.warns))
    if not names:
        raise TableError(" ".join(["No column of numbers is left.", *(n.text for n in notes)]))

    marks = {column.mark for column in others.values() if column.is_numeric} - {None}
    mark = marks.pop() if len(marks) == 1 else None
    values = [c.values(sheet.separator, mark, notes) for c in progress(columns, "columns")]
    for name, column in zip(names, values, strict=True):
        if wanted is None and _identifies(column, is_first=name == next(iter(others))):
            text = f"Column {quoted(name)} looks like an identifier, but was kept as a feature."
            notes.append(Note(text, True, "leave it out", "features"))
    return np.column_stack(values), names


def _identifies(values: np.ndarray, is_first: bool) -> bool:
    """Whole numbers that hardly repeat: a count of the rows, or long codes in the first column."""
    repeats = len(set(values[:100].tolist())) < 0.5 * len(values[:100])
    if len(values) < 10 or repeats or not np.array_equal(values, values.round().clip(0, 1e18)):
        return False
    different = np.unique(values).astype(np.int64)
    are_codes = is_first and np.median(different) >= 10_000 and np.gcd.reduce(different) == 1
    is_count = len(different) == len(values) > 0.8 * np.ptp(different)
    return bool(is_count or (are_codes and len(different) >= 0.9 * len(values)))


def why_no_feature(column: Column) -> Note | None:
    name, size = column.name, len(column.data)
    if not column.is_numeric and not column.filled:
        return Note("empty")
    is_id = _ID_NAME.fullmatch(name) or (_COUNTER.fullmatch(name) and len(column.counts) == size)
    is_id = is_id and all(cell.isalnum() or cell.lower() in MISSING for cell in column.counts)
    if is_id or _ROW_NAMES.fullmatch(name):
        return Note("an index or ID")
    if column.is_numeric:
        return None
    with_units = column.count(filter(_WITH_UNIT.fullmatch, column.words))
    if len(column.words) < len(column.filled) or 0 < 2 * with_units >= column.count(column.filled):
        return Note(f"numbers mixed with text, such as {quoted(column.words[0])}", warns=True)
    return Note("text")
