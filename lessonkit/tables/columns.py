"""Which columns become features, and why the others do not."""

import re

import numpy as np

from .cells import TableError, check_size, listed, quoted, tidy
from .numbers import Column
from .structure import Sheet

_ROW_NAMES = re.compile(r"\(index\)|Unnamed: 0(\.\d+)?|(?i:row[ _.]?names?)")
_ID_NAME = re.compile(r"level_0|(?i:(.*[ _.-])?id|id[ _.-].*)|.*[a-z]I[dD]")
# These could also name a measurement, so the values must all differ too.
_COUNTER = re.compile(r"(?i)index|row[ _.]?(id|number)?|n[or]\.?|#|specimen|student|subject")
_CODE_NAME = re.compile(r"(?i)column \d+|.*(code|number|no\.?|account|customer|patient|sample)")


def find(sheet: Sheet, wanted: object) -> Column:
    """The column that the user means, in whatever letter case."""
    name = tidy(wanted)
    alike = (key for key in sheet.columns if key.casefold() == name.casefold())
    same = [name] if name in sheet.columns else list(alike)
    if len(same) == 1:
        return sheet.columns[same[0]]
    if sheet.is_sparse and re.fullmatch(r"feature \d+", name):
        return Column(name, sheet.rows, np.zeros(len(sheet.rows)))
    text = f"{quoted(sheet.name)} has no column named {quoted(wanted)}."
    raise TableError(f"{text} Its columns are {listed(sheet.columns)}.")


def is_named_as_id(column: Column) -> bool:
    is_counter = _COUNTER.fullmatch(column.name) and len(column.counts) == len(column.cells)
    if is_counter or _ID_NAME.fullmatch(column.name):
        return all(cell.isalnum() for cell in column.filled)
    return bool(_ROW_NAMES.fullmatch(column.name))


def why_no_feature(column: Column) -> str:
    """Why the column is left out unless it is asked for. Empty if it is a feature."""
    starts_whole = column.is_plain and len(column.cells) >= 10 and column.cells[0] % 1 == 0
    if is_named_as_id(column) or (starts_whole and np.all(np.diff(column.cells) == 1)):
        return "an index or ID"
    if column.is_numeric:
        return ""
    return "text" if column.is_text else "empty"


def _may_identify(name: str, values: np.ndarray, is_first: bool) -> bool:
    """Whole numbers that hardly repeat: a count with gaps or out of order, or long codes."""
    repeats = len(set(values[:100].tolist())) < 0.5 * len(values[:100])
    if len(values) < 6 or repeats or not np.array_equal(values, values.round().clip(0, 1e18)):
        return False
    different = np.unique(values).astype(np.int64)
    if np.gcd.reduce(different) > 1:  # round amounts
        return False
    is_sorted = is_first and np.array_equal(values, different)  # a filter keeps the rows' order
    if len(different) == len(values) >= max(10, (0.2 if is_sorted else 0.8) * np.ptp(different)):
        return True
    if len(str(different[0])) == len(str(different[-1])) >= 8:  # such as phone numbers or dates
        return True
    return bool(is_first and np.median(different) >= 10_000 and _CODE_NAME.fullmatch(name))


def _without(name: str, names: list[str]) -> dict[str, list[str]]:
    return {f"leave {quoted(name)} out": [n for n in names if n != name]} if names[1:] else {}


def read_features(
    sheet: Sheet, label: str, wanted: list | None, decimal: str | None, notes: list[str]
) -> tuple[np.ndarray, list[str]]:
    """The values and names of the `wanted` columns, or else of those that hold measurements."""
    others = {name: column for name, column in sheet.columns.items() if name != label}
    if wanted is None:
        reasons = {name: why_no_feature(column) for name, column in others.items()}
        columns = [column for name, column in others.items() if not reasons[name]]
    else:
        check_size(len(sheet.rows), len(wanted))
        columns = [find(sheet, name) for name in wanted]
        reasons = dict.fromkeys(others, "not chosen") | {column.name: "" for column in columns}
    names = [column.name for column in columns]
    if wanted is not None and (not names or len({*names, label}) <= len(names)):
        text = f"The features must be one or more of {listed(others)}"
        raise TableError(f"{text}, each once, and not the label.")
    for reason in filter(None, dict.fromkeys(reasons.values())):
        group = [name for name in reasons if reasons[name] == reason]
        notes.append(f"Left out column{'s' if group[1:] else ''} {listed(group)}: {reason}.")
    if not names:
        usable = {f"use {quoted(n)}": [n] for n, column in others.items() if column.is_numeric}
        raise TableError(" ".join(["No column of numbers is left.", *notes]), "features", usable)

    marks = {column.mark for column in others.values() if column.is_numeric} - {None}
    file_mark = marks.pop() if len(marks) == 1 else None
    first = next(iter(others))
    values = []
    for column in columns:
        if typo := column.typo(decimal or file_mark):
            raise TableError(typo, "features", _without(column.name, names))
        values.append(column.values(sheet.separator, file_mark, decimal))
        if wanted is None and _may_identify(column.name, values[-1], column.name == first):
            text = f"Does {quoted(column.name)} identify the rows, or is it a measurement?"
            raise TableError(text, "features", _without(column.name, names) | {"keep it": names})
    return np.array(values).T, names
