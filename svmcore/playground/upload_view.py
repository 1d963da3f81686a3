"""The upload control of the web edition, where Python and the file stay in the reader's browser."""

import base64
from contextlib import suppress
from typing import Any

from lessonkit.drawing import exchange
from lessonkit.tables.result import Table
from lessonkit.views import View

from .exploring import Playground
from .upload_choices import MAX_MB, Uploading

_EXAMPLE = b"a,b,class\n0.5,1,no\n1.5,0,no\n3.5,2,yes\n2.5,4,yes\n"


class UploadView(View):
    """Unlike other views it has a state, `table` and `playground`: a file is not for the record."""

    script = "drawing/render/upload-view.js"
    styles = ("drawing/render/upload.css",)

    def __init__(self) -> None:
        self.playground: Playground | None = None
        self._uploading = Uploading()

    @property
    def table(self) -> Table | None:
        return self._uploading.table

    def describe(self) -> dict[str, Any]:
        # A browser has no library for the other formats.
        return self._uploading.describe() | {"formats": f"CSV, TSV or text, up to {MAX_MB} MB."}

    def respond(self, request: dict[str, Any]) -> dict[str, Any]:
        """Take a `choice` in the form, with a file's `content` in base64, or serve the figure."""
        if "choice" in request:
            return self._choose(request["choice"], base64.b64decode(request.get("content", "")))
        if self.playground is None:  # Python was stopped
            return {"problem": "Choose your file again."}
        if "ahead" in request:
            return {"views": exchange.ahead(self.playground, request["ahead"])}
        with suppress(Exception):  # its notice says what went wrong
            self.playground.receive(request["gesture"])
        return exchange.view(self.playground)

    def _choose(self, choice: dict[str, Any], content: bytes) -> dict[str, Any]:
        self.playground, reply = None, dict[str, Any]()
        try:
            reply = self._uploading.respond(choice, content)
            self.playground = self._uploading.playground()
        except ValueError as error:
            reply["problem"] = str(error)
        if self.playground is not None:
            reply["figure"] = exchange.description(self.playground) | exchange.view(self.playground)
        return reply

    def still(self) -> str:
        return "A control for uploading a table. It needs Python, in this page or in Jupyter."

    def rehearse(self) -> str:
        reply = UploadView()._choose({"name": "example.csv", "size": len(_EXAMPLE)}, _EXAMPLE)
        return str(reply["problem"])
