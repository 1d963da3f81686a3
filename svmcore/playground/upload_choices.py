"""What the upload control asks about a file: its label, its features and its classes."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

from lessonkit.tables import make_table
from lessonkit.tables.cells import MAX_CLASSES, TableError, listed, quoted, tidy
from lessonkit.tables.classes import classes_by_spelling, likely_labels
from lessonkit.tables.columns import why_no_feature
from lessonkit.tables.numbers import Column, is_number, to_number
from lessonkit.tables.result import Table
from lessonkit.tables.structure import Sheet

from ..drawing.formats import shorten

_SHOWN_ROWS, _SHOWN_COLUMNS = 5, 1000

# In place of the arguments of `load_table`.
BY_CLICK = {
    "label": "choose it in the list 'label column'",
    "features": "change the boxes above the columns",
    "classes": "change the boxes beside 'classes'",
    "spellings": "give them different names in the file",
}


def _first_cells(column: Column) -> list[str]:
    cells = column.data[:_SHOWN_ROWS].tolist()
    shown = (tidy(c) if isinstance(c, str) else f"{c:.10g}".replace("nan", "") for c in cells)
    return [shorten(cell, 20) for cell in shown]


def _in_order(cell: str) -> tuple[float, str]:
    return to_number(cell) if is_number(cell) else math.inf, cell


class Choices:
    """A sheet, and what is proposed for it or was chosen by a click."""

    def __init__(self, sheet: Sheet, earlier: "Choices | None" = None) -> None:
        self._sheet, self._likely = sheet, likely_labels(sheet)
        self._reasons = {name: why_no_feature(column) for name, column in sheet.columns.items()}
        self._clicked: dict[str, bool] = {}  # the features that were selected or cleared
        # Numbered columns mean something else in another file.
        self._layout = list(sheet.columns), sheet.name if "column 2" in sheet.columns else ""
        self._is_proposal = True
        if earlier and earlier._layout == self._layout and not earlier._is_proposal:
            self._is_proposal = False
            self._set_label(earlier._label)
        else:
            self._set_label(next(iter(self._likely), None))
        if earlier and earlier._layout == self._layout:
            self._clicked = earlier._clicked

    def _set_label(self, label: str | None) -> None:
        self._label: str | None = label
        counts = self._sheet.columns[label].counts if label else Counter()
        class_of = classes_by_spelling(counts, [], [])
        spelling = {value: cell for cell, value in reversed(class_of.items())}
        sizes: Counter[str] = Counter()
        for cell in filter(None, counts):
            sizes[spelling[class_of[cell]] if cell in class_of else cell] += counts[cell]
        commonest = dict(sizes.most_common(MAX_CLASSES))
        self._sizes = {cell: sizes[cell] for cell in sorted(commonest, key=_in_order)}
        self._proposed = set(self._sizes) & set(class_of) if len(sizes) <= MAX_CLASSES else set()
        self._classes = set(self._proposed)

    def change(self, click: Mapping[str, Any]) -> None:
        """Take a `label`, or a `feature` or a `class` that is turned `on` or off."""
        if click.get("label") in self._sheet.columns:
            self._is_proposal = False
            self._set_label(click["label"])
        elif click.get("feature") in self._sheet.columns:
            self._clicked[click["feature"]] = click["on"]
        elif click.get("class") in self._sizes:
            (self._classes.add if click["on"] else self._classes.discard)(click["class"])

    def _is_feature(self, name: str) -> bool:
        return name != self._label and self._clicked.get(name, not self._reasons[name])

    def form(self) -> dict[str, Any]:
        """The first rows and the present choices, as plain data for the page."""
        columns = [
            {
                "name": name,
                "cells": _first_cells(column),
                "on": self._is_feature(name),
                "usable": name != self._label and (column.is_numeric or self._is_feature(name)),
            }
            for name, column in list(self._sheet.columns.items())[:_SHOWN_COLUMNS]
        ]
        hidden = len(self._sheet.columns) - len(columns)
        caption = "The first rows. Select the columns to use as features."
        if hidden:
            caption += f" The last {hidden:,} columns are not shown."
        question = ""
        if self._is_proposal and (rivals := listed(self._likely[1:], 5)):
            question = f"Is {quoted(self._label)} the label? It could also be {rivals}."
        return {
            "names": list(self._sheet.columns),
            "label": self._label,
            "question": question,
            "columns": columns,
            "caption": caption,
            "classes": [
                {"name": name, "rows": size, "on": name in self._classes}
                for name, size in self._sizes.items()
            ],
        }

    def table(self) -> Table:
        """The table that these choices give, or a `TableError` that says why there is none."""
        features = list(filter(self._is_feature, self._sheet.columns)) if self._clicked else None
        if features == []:
            raise TableError("No feature is selected. Select two or more columns of numbers.")
        classes = sorted(self._classes) if self._classes != self._proposed else None
        return make_table(self._sheet, self._label, features, classes)
