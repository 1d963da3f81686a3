"""One page's Python: requests from the worker come in as JSON, and replies go back."""

import builtins
import io
import json
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

from ..drawing import exchange
from ..drawing.state import FigureState
from ..record import Record, using
from ..views.view import View, outcome
from . import showing
from .awaited import Awaited, Wanted
from .worksheet import Worksheet

# The checker's limits on a quick device. Python is slower here, and its clock counts waiting too.
FORMULA_SECONDS = FUNCTION_SECONDS = 5


class _Stream(io.TextIOBase):
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write

    def write(self, text: str) -> int:
        self._write(text)
        return len(text)


class Session:
    """`page` has the `sources` of the code cells, and the numbers of the `editable` ones."""

    def __init__(self, page: str, slowness: float = 1) -> None:
        given = json.loads(page)
        self.sheet = Worksheet(given["sources"], set(given["editable"]))
        self._record = Record()
        self.awaited, self._slowness = Awaited(), slowness
        self._stream: Any = _Stream(self.sheet.printer())
        sys.meta_path.insert(0, self.awaited)  # type: ignore[arg-type]
        vars(builtins)["display"] = self.sheet.display  # as in Jupyter, it needs no import

    def handle(self, message: str) -> str:
        """Run a cell, or pass gestures to one of its figures, or a request to one of its views."""
        request, self.awaited.wanted = json.loads(message), ""
        for cell, source in request.get("answers", {}).items():
            if self.sheet.sources[int(cell)] != source:
                self.sheet.replace(int(cell), source)
        with redirect_stdout(self._stream), redirect_stderr(self._stream), suppress(Wanted):
            reply = self._reply(request)
        if self.awaited.wanted:
            return json.dumps({"wants": self.awaited.wanted})
        self.sheet.just_run.clear()
        return json.dumps(reply)

    def _reply(self, request: dict[str, Any]) -> dict[str, Any]:
        cell, reply = request["cell"], dict[str, Any]()
        if cell in self.sheet.editable or "view" in request:
            self._allow_for_the_device()
        if request.get("afresh") or cell not in self.sheet.shown:
            # The page decides which of the new attempts were the reader's.
            with using(Record(request.get("drafts", ()))) as made:
                self.sheet.run(cell)
            reply["events"] = [event for event in made.events if event["kind"] != "draft"]
        watched = {*self.sheet.editable, cell} if request.get("afresh") else self.sheet.editable
        ran = [c for c in self.sheet.just_run if c in watched and c in self.sheet.shown]
        reply["cells"] = {other: self.outputs(other) for other in ran}
        if "view" in request:
            return reply | self._ask_view(request)
        if "figure" in request:
            shown = self.sheet.shown[cell]
            figures = [value for value in shown if isinstance(value, FigureState)]
            if request["figure"] >= len(figures):
                return reply | {"error": showing.output((shown or [None])[-1])["text"]}
            figure = figures[request["figure"]]
            for gesture in request["gestures"]:
                with suppress(Exception):  # its notice says what went wrong
                    figure.receive(gesture)
            if "ahead" in request:
                return reply | {"views": exchange.ahead(figure, request["ahead"])}
            reply |= exchange.view(figure)
        return reply

    def _ask_view(self, request: dict[str, Any]) -> dict[str, Any]:
        self._record.merge(request["events"])
        views = [value for value in self.sheet.shown[request["cell"]] if isinstance(value, View)]
        if request["view"] >= len(views):
            return {"error": "A cell that this depends on has changed. Reload the page."}
        return outcome(views[request["view"]], request["request"], self._record)

    def _allow_for_the_device(self) -> None:
        from ..answers import limits

        limits.FORMULA_SECONDS = FORMULA_SECONDS * self._slowness
        limits.FUNCTION_SECONDS = round(FUNCTION_SECONDS * self._slowness)

    def outputs(self, cell: int) -> dict[str, Any]:
        """What a cell showed when it ran."""
        outputs = [showing.output(value) for value in self.sheet.shown[cell]]
        return {"outputs": outputs, "digest": showing.digest(outputs)}
