"""What `load_table` returns, and how it shows itself."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from .cells import counted, listed, quoted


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

    def __repr__(self) -> str:
        (rows, features), sizes = self.X.shape, Counter(self.y.tolist())
        classes = ", ".join(f"{quoted(name)} ({sizes[name]:,})" for name in self.classes)
        size = f"{self._file_name}: {counted(rows, 'row')}, {counted(features, 'feature')}"
        names = f"Features: {listed(self.feature_names)}."
        label = f"Label: {quoted(self.label_name)}, with the classes {classes}."
        return "\n".join(filter(None, [size, names, label, self._lost_rows, *self._notes]))
