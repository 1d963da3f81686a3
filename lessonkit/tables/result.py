"""What `load_table` returns, and how it shows itself."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

import numpy as np
import pandas as pd

from ..markup import NO_FORMULAS
from .cells import IN_CODE, Note, counted, listed, quoted

_SHOWN_NOTES = 20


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
    _notes: tuple[Note, ...]

    def __post_init__(self) -> None:
        self.X.flags.writeable = self.y.flags.writeable = False

    @property
    def classes(self) -> tuple:
        """The different labels, sorted."""
        return tuple(sorted(set(self.y.tolist())))

    def _report(self) -> list[Note]:
        sizes = Counter(self.y.tolist())
        classes = ", ".join(f"{quoted(name)} ({sizes[name]:,})" for name in self.classes)
        notes = sorted(self._notes, key=lambda note: not note.warns)
        if len(notes) > _SHOWN_NOTES:
            notes[_SHOWN_NOTES:] = [Note(f"And {counted(len(notes) - _SHOWN_NOTES, 'more note')}.")]
        return [
            Note(f"{self._file_name}: {', '.join(map(counted, self.X.shape, ('row', 'feature')))}"),
            Note(f"Features: {listed(self.feature_names)}."),
            Note(f"Label: {quoted(self.label_name)}, with the classes {classes}."),
            *notes,
        ]

    def __repr__(self) -> str:
        return "\n".join(note.worded() for note in self._report())

    def _html_report(self, ways: Mapping[str, str] = IN_CODE) -> str:
        title, *notes = self._report()
        items = (f"<li>{'<b>Check:</b> ' * n.warns}{escape(n.worded(ways))}</li>" for n in notes)
        return f"<b>{escape(title.text)}</b><ul>{''.join(items)}</ul>"

    def _repr_html_(self) -> str:
        rows = pd.DataFrame(self.X[:5], columns=self.feature_names).map("{:.10g}".format)
        rows[self.label_name] = self.y[:5]
        table = rows.to_html(index=False, max_cols=10, border=0)
        return f'<div class="{NO_FORMULAS}">{self._html_report()}The first rows:{table}</div>'
