"""What `load_table` returns, and how it shows itself."""

from collections import Counter
from dataclasses import dataclass
from html import escape

import numpy as np

from ..markup import NO_FORMULAS
from .cells import counted, listed, quoted

_SHOWN_ROWS, _SHOWN_FEATURES = 5, 9


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Labelled data from `load_table`, which is the only way to make one. It cannot be changed.

    `X` holds floats, with a row per example and a column for each of `feature_names`. `y` holds
    the file's own labels, from the column `label_name`.
    """

    X: np.ndarray
    y: np.ndarray
    feature_names: tuple[str, ...]
    label_name: str
    _file_name: str
    _notes: tuple[str, ...]
    _lost_rows: str

    def __post_init__(self) -> None:
        self.X.flags.writeable = self.y.flags.writeable = False

    @property
    def classes(self) -> tuple:
        """The different labels, sorted."""
        return tuple(sorted(set(self.y.tolist())))

    def _report(self) -> list[str]:
        (rows, features), sizes = self.X.shape, Counter(self.y.tolist())
        classes = ", ".join(f"{quoted(name)} ({sizes[name]:,})" for name in self.classes)
        return [
            f"{self._file_name}: {counted(rows, 'row')}, {counted(features, 'feature')}",
            f"Features: {listed(self.feature_names)}.",
            f"Label: {quoted(self.label_name)}, with the classes {classes}.",
            *filter(None, [self._lost_rows, *self._notes]),
        ]

    def __repr__(self) -> str:
        return "\n".join(self._report())

    def _repr_html_(self) -> str:
        title, *notes = self._report()
        head = _tagged("th", [*self.feature_names[:_SHOWN_FEATURES], self.label_name])
        body = ""
        for row, label in zip(self.X[:_SHOWN_ROWS, :_SHOWN_FEATURES], self.y, strict=False):
            body += f"<tr>{_tagged('td', [*map('{:.10g}'.format, row), label])}</tr>"
        report = f"<b>{escape(title)}</b><ul>{_tagged('li', notes)}</ul>"
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        return f'<div class="{NO_FORMULAS}">{report}The first rows and features:{table}</div>'


def _tagged(tag: str, values: list) -> str:
    return "".join(f"<{tag}>{escape(str(value))}</{tag}>" for value in values)
