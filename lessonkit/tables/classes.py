"""Which column is the label, and its cells as classes."""

import re
from collections import defaultdict
from typing import Any

import numpy as np

from .cells import MAX_CLASSES, TableError, listed, quoted, tidy
from .columns import is_named_as_id
from .numbers import Column, is_number, to_number
from .structure import LABEL_NAMES, Sheet

# Fewer than for numbers: "None", "-" and "Na" are fair names for a class.
_NO_LABEL = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?"}
_MAX_NUMBERED_CLASSES = 30


def _meaning(cell: str) -> Any:
    """What the spellings of one class have in common: 1, 1.0 and +1, or Yes and yes."""
    if is_number(cell) and not cell.strip("0123456789+-−.,eE") and abs(to_number(cell)) < 2**53:
        value = to_number(cell, "." if "." in cell else ",")
        return int(value) if value.is_integer() else value
    return cell.casefold()


def _could_be_label(column: Column) -> bool:
    """Whether it holds a few words or whole numbers, or any two values, and they recur."""
    rows, first = len(column.cells), column.cells[:1000]
    most = min(MAX_CLASSES, max(5, rows // 2))
    if column.is_numeric:
        most = min(_MAX_NUMBERED_CLASSES, max(3, rows // 2))
    if len(np.unique(first) if column.is_plain else set(first)) > 2 * most:  # a quick first look
        return False
    values = {_meaning(cell) for cell in column.counts if cell not in _NO_LABEL}
    most = 2 if column.is_numeric and float in map(type, values) else most
    return 2 <= len(values) <= min(most, rows - 1) and not is_named_as_id(column)


def candidates(sheet: Sheet) -> list[str]:
    """The columns that could be the label. In a tiny table, words need not recur."""
    found = [name for name, column in sheet.columns.items() if _could_be_label(column)]
    if found or len(sheet.rows) > 5:
        return found
    return [c.name for c in sheet.columns.values() if c.is_text and len(c.counts) > 1]


def _label_question(text: str, names: list[str]) -> TableError:
    return TableError(text, "label", {f"predict {quoted(name)}": name for name in names})


def choose_label(sheet: Sheet) -> str:
    """The column that the header or the format names as a label, or else the only candidate."""
    named = [name for name in sheet.columns if name.casefold() in LABEL_NAMES]
    if "x" in map(str.casefold, sheet.columns):  # then y may be a coordinate
        named = [name for name in named if name.casefold() != "y"]
    found = named or candidates(sheet)
    if not found:
        text = "No column looks like a label, with two or more classes that recur. The columns are "
        raise _label_question(f"{text}{listed(sheet.columns)}.", list(sheet.columns)[::-1])
    if len(found) > 1:
        text = f"Which column is the label? It could be {listed(found)}."
        raise _label_question(text, found if len(found) <= 10 else found[::-1])
    return found[0]


def classes_by_spelling(column: Column, named: list[str]) -> dict[str, Any]:
    """Each spelling's class. A spelling that means "missing" has none, unless it is `named`."""
    groups = defaultdict(list)
    for cell, _ in column.counts.most_common():
        if cell not in _NO_LABEL or (cell and cell in named):
            groups[_meaning(cell)].append(cell)
    if set(groups) == {"true", "false"}:
        return {cell: key == "true" for key, group in groups.items() for cell in group}
    words = [cell for key, group in groups.items() if isinstance(key, str) for cell in group]
    # One word among numbers is a typo. It stays a word, to be reported or left out.
    is_stray = sum(column.counts[word] for word in words) == 1 and len(groups) > 2
    if not words or (is_stray and words[0] not in named):
        return {c: c if c in words else key for key, group in groups.items() for c in group}

    classes, known = {}, {name.casefold() for name in named}
    for key, group in groups.items():
        apart = len(set(group) & set(named)) > 1
        for cell in group:
            classes[cell] = cell if apart else group[0]
            if key not in known and group[0].casefold().removesuffix(".") in known:
                classes[cell] = group[0].removesuffix(".")  # as some test files end their rows
    return classes


def read_labels(
    sheet: Sheet, column: Column, is_given: bool, wanted: list | None, notes: list[str]
) -> tuple[dict, set]:
    """The class of each spelling in the label column, and the classes to keep."""
    named = [tidy(name) for name in wanted or []]
    class_of = classes_by_spelling(column, named)
    classes = sorted(set(class_of.values()), key=lambda value: (isinstance(value, str), value))
    about = f"The label column {quoted(column.name)}"
    if respelt := [c for c, value in class_of.items() if isinstance(value, str) and c != value]:
        notes.append(f"Read {listed(respelt)} as {listed(map(class_of.get, respelt))}.")
    if wanted is not None and classes:
        by_meaning = {_meaning(tidy(value)): value for value in classes}
        chosen = {name: class_of.get(name, by_meaning.get(_meaning(name))) for name in named}
        # A test set may lack a class. A misspelt name leaves one of the file's classes unnamed.
        if absent := [name for name, value in chosen.items() if value is None]:
            notes.append(f"{about} has no class {listed(absent)}.")
            if set(classes) - set(chosen.values()):
                raise TableError(f"{notes[-1]} Its classes are {listed(classes)}.")
        if len(set(chosen.values())) < 2:
            raise TableError(f"Choose at least two different classes of {listed(classes)}.")
        return class_of, set(chosen.values()) - {None}

    are_measurements = not is_given and len(classes) > 5 and not _could_be_label(column)
    if len(classes) > MAX_CLASSES or are_measurements:
        text = f"{about} has {len(classes):,} different values ({listed(classes, 3)}), so it looks "
        raise _label_question(f"{text}like measurements or names, not classes.", candidates(sheet))
    _ask_about_doubtful_classes(column, class_of, classes)
    if len(classes) < 2:
        holds = f"only the class {listed(classes)}" if classes else "no classes"
        text = f"{about} holds {holds}, and a classifier needs two."
        raise _label_question(text, candidates(sheet))
    return class_of, set(classes)


def _ask_about_doubtful_classes(column: Column, class_of: dict, classes: list) -> None:
    if "NA" in column.counts and classes and all(re.fullmatch("[A-Z]{2}", c) for c in class_of):
        answers = {"keep it as a class": [*classes, "NA"]}
        if len(classes) > 1:
            answers["leave its rows out"] = classes
        raise TableError(f"{column.at('NA')} could be a class, or missing.", "classes", answers)
    # Letter case can tell single letters apart, and two words if there are no others.
    for cell, value in class_of.items():
        if isinstance(value, str) and cell != value and (len(cell) == 1 or len(classes) == 1):
            answers = {"keep them apart": sorted(class_of), "join them": classes}
            raise TableError(f"Are {listed([value, cell])} two classes?", "classes", answers)
    if classes and isinstance(classes[-1], str) and not isinstance(classes[0], str):
        text = f"{column.at(classes[-1])} is not a number, as the other labels are. Correct it."
        raise TableError(text, "classes", {"leave the row out": classes[:-1]})
    recurring = [value for cell, value in class_of.items() if column.counts[cell] > 1]
    lone = [cell for cell, value in class_of.items() if value not in recurring]
    if lone and len(classes) > 2 and len(column.cells) >= 10:
        answers = {"keep it": classes, "leave such rows out": list(dict.fromkeys(recurring))}
        text = f"{column.at(lone[0])} is the only row of its class. Is it a typo?"
        raise TableError(text, "classes", answers)
