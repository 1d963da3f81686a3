"""Which column is the label, and its cells as classes."""

from collections import Counter, defaultdict
from typing import Any

from .cells import MAX_CLASSES, Note, TableError, listed, quoted, tidy
from .numbers import is_number, to_number
from .structure import Sheet

# Fewer than for numbers: "None", "-" and "Na" are fair names for a class.
_NO_LABEL = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?"}
_LABEL_NAMES = {"class", "label", "target", "outcome", "species", "diagnosis", "survived"}


def _meaning(cell: str) -> Any:
    """What the spellings of one class have in common: 1, 1.0 and +1, or Yes and yes."""
    if is_number(cell) and not cell.strip("0123456789+-−.,eE") and abs(to_number(cell)) < 2**53:
        value = to_number(cell, "." if "." in cell else ",")
        return int(value) if value.is_integer() else value
    return cell.casefold()


def classes_by_spelling(cells: Counter[str], named: list[str], notes: list[Note]) -> dict:
    """Each spelling's class. A spelling that means "missing" has none, unless it is `named`."""
    counts, groups = cells - Counter({"": cells[""]}), defaultdict(list)
    for cell, _ in counts.most_common():
        if cell not in _NO_LABEL or cell in named:
            groups[_meaning(cell)].append(cell)
    if len(groups) == 1 and len(counts) == 2 and isinstance(next(iter(groups)), str):
        notes.append(Note(f"{listed(sorted(counts))} were taken as two classes.", warns=True))
        return {cell: cell for cell in counts}
    if set(groups) == {"true", "false"}:
        return {cell: key == "true" for key, group in groups.items() for cell in group}
    words = [cell for key, group in groups.items() if isinstance(key, str) for cell in group]
    # One word among numbers is a typo. It stays a word, to be reported or left out.
    is_stray = sum(counts[word] for word in words) == 1 and len(groups) > 2
    if not words or (is_stray and words[0] not in named):
        return {c: c if c in words else key for key, group in groups.items() for c in group}

    classes = {}
    for group in groups.values():
        apart = len(set(group) & set(named)) > 1
        classes.update({cell: cell if apart else group[0] for cell in group})
        if len(group) > 1 and not apart:
            text = f"{listed(group)} were taken as one class."
            notes.append(Note(text, True, "keep them apart", "spellings"))
    return classes


def likely_labels(sheet: Sheet) -> list[str]:
    """The columns that could be the label: the likeliest first, and none less so than the last."""
    (first, *_, last), half, merits = [*sheet.columns] * 2, len(sheet.rows) / 2, dict[str, tuple]()
    for name, column in (item for item in sheet.columns.items() if sheet.label in ("", item[0])):
        spellings = 3 * MAX_CLASSES if column.data.dtype == object else 31  # a quick first look
        if len(set(column.data[: 10 * MAX_CLASSES].tolist())) <= spellings:
            values = {_meaning(cell) for cell in column.counts if cell not in _NO_LABEL}
            kinds, is_pair = set(map(type, values)), len(values) == 2
            most = min(MAX_CLASSES, max(5, half)) if kinds == {str} else min(30, max(3, half))
            if is_pair or (2 < len(values) <= most and float not in kinds):
                signs = is_pair + (kinds == {str}) + (name in (first, last))
                is_named, is_usual = name.casefold() in _LABEL_NAMES, is_pair and name == last
                merits[name] = len(values) < half, is_named, is_usual, signs, name == last
    if last in merits:  # a rival's classes must recur. Being last counts only towards the order.
        least = True, merits[last][1], merits[last][3]
        merits = {n: m for n, m in merits.items() if (m[0], m[1], m[3]) >= least or n == last}
    return sorted(merits, key=merits.__getitem__, reverse=True)


def read_labels(
    sheet: Sheet, label: str, is_default: bool, wanted: list | None, notes: list[Note]
) -> tuple[dict, set]:
    """The class of each spelling in the label column, and the classes to keep."""
    column, named = sheet.columns[label], [tidy(name) for name in wanted or []]
    class_of = classes_by_spelling(column.counts, named, notes)
    classes = sorted(set(class_of.values()), key=lambda value: (isinstance(value, str), value))
    likely = likely_labels(sheet) if is_default or not 2 <= len(classes) <= MAX_CLASSES else [label]
    rivals = listed([name for name in likely if name != label], 5)
    other_label = "use another column" + f", such as {rivals}" * bool(rivals), "label"
    if is_default and rivals:
        text = f"The last column, {quoted(label)}, was taken as the label. It could be {rivals}."
        notes.append(Note(text, True, "choose the column", "label"))
    if wanted is not None and classes:
        by_meaning = {_meaning(cell): value for cell, value in class_of.items()}
        chosen = {name: class_of.get(name, by_meaning.get(_meaning(name))) for name in named}
        absent = [name for name, value in chosen.items() if value is None]
        text = f"The label column {quoted(label)} has no class {listed(absent)}."
        # A test set may lack a class. A misspelt name leaves one of the file's classes unnamed.
        if absent and set(classes) - set(chosen.values()):
            raise TableError(f"{text} Its classes are {listed(classes)}.")
        notes += [Note(text)] * bool(absent)
        if len(set(chosen.values())) < 2:
            raise TableError(f"Choose at least two different classes of {listed(classes)}.")
        return class_of, set(chosen.values()) - {None}
    if len(classes) < 2:
        holds = f"only the class {listed(classes)}" if classes else "no classes"
        text = f"The label column {quoted(label)} holds {holds}, and a classifier needs two."
        raise TableError(text, *other_label)
    if len(classes) > MAX_CLASSES or (len(classes) > 2 and label not in likely):
        text = f"The {'last' if is_default else 'label'} column, {quoted(label)}, has "
        text += f"{len(classes):,} different values ({listed(classes, 3)}), so it looks like "
        raise TableError(f"{text}measurements or names, not classes.", *other_label)
    if isinstance(classes[-1], str) and not isinstance(classes[0], str):
        text = f"{column.at(classes[-1])} is not a number, as the other labels are. Correct it."
        raise TableError(text, "leave the row out", "classes")
    return class_of, set(classes)
