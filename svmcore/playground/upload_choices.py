"""All that the upload control decides, as plain requests and replies. It needs no widgets."""

import math
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from lessonkit.tables import make_table
from lessonkit.tables.cells import MAX_CLASSES, TableError, quoted, tidy
from lessonkit.tables.classes import candidates, choose_label, classes_by_spelling
from lessonkit.tables.columns import why_no_feature
from lessonkit.tables.files import read_sheet
from lessonkit.tables.numbers import Column, is_number, to_number
from lessonkit.tables.result import Table
from lessonkit.tables.structure import Sheet

from ..core.kernels import RBF
from ..drawing import MAX_POINTS
from ..drawing.formats import shorten
from .exploring import Playground
from .selection import LabelledData, needs_scaling

MAX_MB = 10  # Jupyter drops the connection on a message of more than 10 MiB
FORMATS = f"CSV, TSV, text, Excel (.xlsx), ARFF, MATLAB or LIBSVM format, up to {MAX_MB} MB."
_SHOWN_ROWS, _SHOWN_COLUMNS = 5, 1000
_FEWEST_SAMPLED = 20  # rows of a class, so that a rare one is not lost


def _first_cells(column: Column) -> list[str]:
    cells = column.cells[:_SHOWN_ROWS]
    shown = (tidy(c) if isinstance(c, str) else f"{c:.10g}".replace("nan", "") for c in cells)
    return [shorten(cell, 20) for cell in shown]


def _in_order(cell: str) -> tuple[float, str]:
    return to_number(cell) if is_number(cell) else math.inf, cell


def _sample(table: Table) -> Table:
    """The table, or a seeded sample of it in which any two classes fit the playground."""
    _, classes, sizes = np.unique(table.y, return_inverse=True, return_counts=True)
    largest_two = np.sort(sizes)[-2:].sum()
    if largest_two <= MAX_POINTS:
        return table
    shares = np.clip(
        sizes * MAX_POINTS // largest_two, _FEWEST_SAMPLED, MAX_POINTS - _FEWEST_SAMPLED
    )
    order = np.random.RandomState(0).permutation(len(classes))
    rows = np.sort(np.concatenate([order[classes[order] == k][:n] for k, n in enumerate(shares)]))
    return replace(table, X=table.X[rows], y=table.y[rows])


class _Choices:
    """A sheet, and the arguments of `load_table` as clicks have set them. None is the default."""

    def __init__(self, sheet: Sheet, earlier: "_Choices | None") -> None:
        self.sheet, self._candidates = sheet, candidates(sheet)
        self._reasons = {name: why_no_feature(column) for name, column in sheet.columns.items()}
        self._clicked: dict[str, bool] = {}  # the features that were selected or cleared
        self._classes: list[str] | None = None
        self._decimal: str | None = None
        self._label: str | None = None
        # Numbered columns mean something else in another file.
        self._layout = list(sheet.columns), sheet.name if "column 2" in sheet.columns else ""
        if earlier and earlier._layout == self._layout:
            self._label, self._clicked = earlier._label, earlier._clicked

    def _shown_label(self) -> str | None:
        with suppress(TableError):
            return self._label or choose_label(self.sheet)
        return None

    def _class_boxes(self, label: str | None) -> list[dict[str, Any]]:
        if label is None:
            return []
        column = self.sheet.columns[label]
        class_of = classes_by_spelling(column, self._classes or [])
        spelling = {value: cell for cell, value in reversed(class_of.items())}
        sizes: Counter[str] = Counter()
        for cell in filter(None, column.counts):
            sizes[spelling[class_of[cell]] if cell in class_of else cell] += column.counts[cell]
        if self._classes is not None:
            chosen = {spelling.get(class_of.get(name), name) for name in self._classes}
        else:
            chosen = set(class_of) if len(sizes) <= MAX_CLASSES else set()
        names = sorted(dict(sizes.most_common(MAX_CLASSES)), key=_in_order)
        return [{"name": name, "rows": sizes[name], "on": name in chosen} for name in names]

    def _features(self, label: str | None) -> list[str]:
        others = (name for name in self.sheet.columns if name != label)
        return [name for name in others if self._clicked.get(name, not self._reasons[name])]

    def change(self, click: Mapping[str, Any]) -> None:
        """Take a `label`, or a `feature` or a `class` that is turned `on` or off."""
        if click.get("label") in self.sheet.columns:
            self._label, self._classes = click["label"], None
        elif click.get("feature") in self.sheet.columns:
            self._clicked[click["feature"]] = click["on"]
        elif "class" in click:
            boxes = {box["name"]: box["on"] for box in self._class_boxes(self._shown_label())}
            boxes[click["class"]] = click["on"]
            self._classes = [name for name, is_on in boxes.items() if is_on]

    def answer(self, argument: str, value: Any) -> None:
        """Take one of the answers that a `TableError` offers."""
        if argument == "features":
            before = self._features(self._shown_label())
            self._clicked |= dict.fromkeys(before, False) | dict.fromkeys(value, True)
        elif argument == "classes":
            column = self.sheet.columns[self._shown_label() or ""]
            spelling = {v: cell for cell, v in reversed(classes_by_spelling(column, []).items())}
            self._classes = [spelling.get(name, name) for name in value]
        elif argument == "decimal":
            self._decimal = value

    def form(self) -> dict[str, Any]:
        """The first rows and the present choices."""
        label = self._shown_label()
        features = set(self._features(label))
        columns = [
            {
                "name": name,
                "cells": _first_cells(column),
                "on": name in features,
                "usable": name != label and (column.is_numeric or name in features),
            }
            for name, column in list(self.sheet.columns.items())[:_SHOWN_COLUMNS]
        ]
        caption = "The first rows. Select the columns to use as features."
        if hidden := len(self.sheet.columns) - len(columns):
            caption += f" The last {hidden:,} columns are not shown."
        return {
            "names": list(self.sheet.columns),
            "candidates": self._candidates,
            "label": label,
            "columns": columns,
            "caption": caption,
            "classes": self._class_boxes(label),
        }

    def table(self) -> Table:
        """The table that these choices give, or a `TableError` that says why there is none."""
        features = self._features(self._shown_label()) if self._clicked else None
        if features == []:
            raise TableError("No feature is selected. Select two or more columns of numbers.")
        return make_table(self.sheet, self._label, features, self._classes, self._decimal)


class Uploading:
    """One reader's file and choices.

    After each request, `table` is all that was read, and `sample` is what the playground should
    draw. Each is None while there is none.
    """

    def __init__(self) -> None:
        self.table: Table | None = None
        self.sample: Table | None = None
        self._file = "", b""
        self._choices: _Choices | None = None
        self._is_open = False  # the choices outlast a file that cannot be read
        self._question = TableError("")

    def describe(self) -> dict[str, Any]:
        return {"limit": MAX_MB * 10**6, "formats": FORMATS}

    def respond(self, request: Mapping[str, Any], content: bytes = b"") -> dict[str, Any]:
        """Take a file's `name` and `size` with its content, a click, or an `answer` from the menu.

        The reply has the `form`, the lines of the `report`, and a `problem` with its `answers`.
        """
        question, self._question = self._question, TableError("")
        self.table = self.sample = None
        report: list[str] = []
        try:
            self._take(request, content, question)
            if self._choices and self._is_open:
                self.table = self._choices.table()
                report = repr(self.table).splitlines()
                self.sample = self._drawable(self.table, report)
        except TableError as error:
            self._question = error
        except ImportError:  # a browser has no library for workbooks, MATLAB or LIBSVM files
            self._question = TableError("This format cannot be read here. Save it as 'CSV UTF-8'.")
        asks_label = self._question.argument == "label"  # that has a menu of its own
        return {
            "form": self._choices.form() if self._choices and self._is_open else None,
            "report": report,
            "problem": self._question.text + (" Choose it in the list." if asks_label else ""),
            "answers": [] if asks_label else list(self._question.answers),
        }

    def playground(self) -> Playground | None:
        """A new figure of the `sample`, if there is one."""
        if self.sample is None:
            return None
        data = LabelledData.checked(self.sample, None)
        return Playground(data, RBF(), 1, standardise=needs_scaling(data.X))

    def _take(self, request: Mapping[str, Any], content: bytes, question: TableError) -> None:
        answer = question.answers.get(request.get("answer", ""))
        if "size" in request:
            self._is_open, self._file = False, (request["name"], content)
            if request["size"] > MAX_MB * 10**6:
                raise TableError(
                    f"{quoted(request['name'])} is larger than the {MAX_MB} MB that can be "
                    "uploaded here. Save fewer of its rows or columns as a new file."
                )
            self._open(None)
        elif question.argument == "sheet":
            self._open(answer)
        elif self._choices is None or not self._is_open:
            raise TableError("Choose your file again.")
        elif answer is not None:
            self._choices.answer(question.argument, answer)
        else:
            self._choices.change(request)

    def _open(self, sheet: str | None) -> None:
        self._choices = _Choices(read_sheet(*self._file, sheet), self._choices)
        self._is_open = True

    def _drawable(self, table: Table, report: list[str]) -> Table:
        if len(table.feature_names) < 2:
            raise TableError(
                "The playground draws a plane, so it needs two columns of numbers as features. "
                f"There is only {quoted(table.feature_names[0])}. Select another, or add one to "
                "the file."
            )
        sample = _sample(table)
        if sample is not table:
            report.append(
                f"The playground draws at most {MAX_POINTS:,} points at a time, so it shows a "
                f"random sample of each class: {len(sample.y):,} of the {len(table.y):,} rows, "
                "the same every time."
            )
        return sample
