"""From the reader's own file to the playground, with no code."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets

from lessonkit.drawing.render.channel import HERE, Channel, Script, source, stylesheet
from lessonkit.drawing.render.lifetime import close_on_rerun, close_tree
from lessonkit.drawing.render.widget import STILL, BoxWithStill
from lessonkit.drawing.scene import Panel, Scene, Text
from lessonkit.markup import NO_FORMULAS
from lessonkit.scripts import for_widget
from lessonkit.tables.cells import TableError, quoted
from lessonkit.tables.files import read_sheet
from lessonkit.tables.result import Table

from ..core.kernels import RBF
from ..drawing import MAX_POINTS
from .exploring import Playground
from .selection import LabelledData, needs_scaling
from .upload_choices import BY_CLICK, Choices

_MAX_MB = 10  # Jupyter drops the connection on a message of more than 10 MiB
_FEWEST_SAMPLED = 20  # rows of a class, so that a rare one is not lost
_FORMATS = f"CSV, TSV, text, Excel (.xlsx), ARFF, MATLAB or LIBSVM format, up to {_MAX_MB} MB."


class _Form(Channel):
    """What upload.js shows of the file and the choices. Files and clicks come back as messages."""

    form = traitlets.Dict().tag(sync=True)


class _Picker(Script):
    """Not ipywidgets' FileUpload, which sends a file of any size and loses a large one silently."""

    _esm = traitlets.Unicode(for_widget(HERE / "upload.js")).tag(sync=True)
    _css = traitlets.Unicode(stylesheet() + source("jupyter.css", "upload.css")).tag(sync=True)
    limit = traitlets.Int(_MAX_MB * 10**6).tag(sync=True)
    formats = traitlets.Unicode(_FORMATS).tag(sync=True)


def _paragraph(text: str, role: str = "note") -> str:
    return f'<p role="{role}" class="{NO_FORMULAS}">{escape(text)}</p>'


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


class Upload(BoxWithStill):
    """What `upload` returns.

    `table` is all that was read, as from `load_table`, and `playground` is the figure, as from
    `explore`. Each is None while there is none.
    """

    def __init__(self) -> None:
        self.table: Table | None = None
        self.playground: Playground | None = None
        self._choices: Choices | None = None
        self._picker, self._report = _Picker(channel=_Form()), widgets.HTML()
        super().__init__((self._picker, self._report))
        self.add_class("svm-upload")
        self._picker.channel.on_msg(self._on_message)
        close_on_rerun(self)

    def _on_message(self, _: Any, message: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        channel, form = self._picker.channel, {}
        try:
            with self._explaining():
                if "size" in message:
                    self._read(message["name"], message["size"], buffers[0] if buffers else b"")
                assert self._choices
                self._choices.change(message)
                form = self._choices.form()
                self._show(self._choices.table())
        finally:
            channel.form = form
            channel.send("done")

    def _read(self, name: str, size: int, content: bytes | memoryview) -> None:
        if size > self._picker.limit:
            raise ValueError(
                f"{quoted(name)} is larger than the {_MAX_MB} MB that can be uploaded here. Save "
                "fewer of its rows or columns as a new file, and choose that."
            )
        self._choices = Choices(read_sheet(name, content), self._choices)

    def _show(self, table: Table) -> None:
        self.table = table
        self._report.value = f'<div class="{NO_FORMULAS}">{table._html_report(BY_CLICK)}</div>'
        if len(table.feature_names) < 2:
            raise ValueError(
                "The playground draws a plane, so it needs two columns of numbers as features. "
                f"There is only {quoted(table.feature_names[0])}. Select another, or add one to "
                "the file."
            )
        sample = _sample(table)
        if sample is not table:
            self._report.value += _paragraph(
                f"The playground draws at most {MAX_POINTS:,} points at a time, so it shows a "
                f"random sample of each class: {len(sample.y):,} of the {len(table.y):,} rows, "
                "the same every time."
            )
        data = LabelledData.checked(sample, None)
        self.playground = Playground(data, RBF(), 1, standardise=needs_scaling(data.X))
        self.children: tuple[widgets.Widget, ...] = (self._picker, self._report, self.playground)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Clear the last result. If the next one fails, say why in its place."""
        self.children, self._report.value = (self._picker, self._report), ""
        if self.playground is not None:
            close_tree(self.playground)
        self.table = self.playground = None
        try:
            yield
        except TableError as error:
            self._report.value += _paragraph(error.note.worded(BY_CLICK), "alert")
        except ValueError as error:
            self._report.value += _paragraph(str(error), "alert")
        except Exception as error:
            # Jupyter hides a callback's traceback in its log.
            text = f"This could not be shown: {error!r}. Try another file."
            self._report.value += _paragraph(text, "alert")
            raise

    def __repr__(self) -> str:
        return "A control for uploading a table, choosing its label column and exploring it."

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        panel = Panel((0, 1), (0, 1), size=(720, 110), equal=False, axes=False)
        panel.add(Text((0.5, 0.68), "Upload a table, and explore it in the playground", size=1.2))
        panel.add(Text((0.5, 0.3), _FORMATS, "muted"))
        return self._bundle(self._picker, Scene([panel], repr(self)), STILL)
