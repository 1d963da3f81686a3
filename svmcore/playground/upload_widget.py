"""From the reader's own file to the playground, with no code."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets
import traitlets

from lessonkit.drawing.render.channel import HERE, Channel, Script, source, stylesheet
from lessonkit.drawing.render.lifetime import close_on_rerun, close_tree
from lessonkit.drawing.render.widget import STILL, BoxWithStill
from lessonkit.drawing.scene import Panel, Scene, Text
from lessonkit.scripts import for_widget
from lessonkit.tables.result import Table

from .exploring import Playground
from .upload_choices import FORMATS, Uploading


class _Replies(Channel):
    """Carries requests and replies. It keeps the last reply, for a page that is loaded again."""

    reply = traitlets.Dict().tag(sync=True)


class _Picker(Script):
    """Not ipywidgets' FileUpload, which sends a file of any size and loses a large one silently."""

    _esm = traitlets.Unicode(for_widget(HERE / "upload.js")).tag(sync=True)
    _css = traitlets.Unicode(stylesheet() + source("jupyter.css", "upload.css")).tag(sync=True)
    description = traitlets.Dict().tag(sync=True)


class Upload(BoxWithStill):
    """What `upload` returns.

    `table` is all that was read, as from `load_table`, and `playground` is the figure, as from
    `explore`. Each is None while there is none.
    """

    def __init__(self) -> None:
        self.playground: Playground | None = None
        self._uploading = Uploading()
        self._picker = _Picker(channel=_Replies(), description=self._uploading.describe())
        super().__init__((self._picker,))
        self.add_class("svm-upload")
        self._picker.channel.on_msg(self._on_message)
        close_on_rerun(self)

    @property
    def table(self) -> Table | None:
        return self._uploading.table

    def _on_message(self, _: Any, request: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        self.children: tuple[widgets.Widget, ...] = (self._picker,)
        if self.playground is not None:
            close_tree(self.playground)
        self.playground = None
        reply: dict[str, Any] = {}
        try:
            reply = self._uploading.respond(request, b"".join(buffers))
            self.playground = self._uploading.playground()
            if self.playground is not None:
                self.children = (self._picker, self.playground)
        except ValueError as error:
            reply["problem"] = str(error)
        except Exception as error:  # Jupyter hides a callback's traceback in its log
            reply["problem"] = f"This could not be shown: {error!r}. Try another file."
            raise
        finally:
            self._picker.channel.reply = reply
            self._picker.channel.send({"id": request.get("id"), "reply": reply})

    def __repr__(self) -> str:
        return "A control for uploading a table, choosing its label column and exploring it."

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        panel = Panel((0, 1), (0, 1), size=(720, 110), equal=False, axes=False)
        panel.add(Text((0.5, 0.68), "Upload a table, and explore it in the playground", size=1.2))
        panel.add(Text((0.5, 0.3), FORMATS, "muted"))
        return self._bundle(self._picker, Scene([panel], repr(self)), STILL)
