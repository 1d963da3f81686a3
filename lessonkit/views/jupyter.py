"""A view as a Jupyter widget. Requests and events travel on a core widget: see channel.py."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any

import traitlets

from .. import record, scripts
from ..drawing.render.channel import Channel, Script, source, stylesheet
from ..drawing.render.lifetime import close_on_rerun

Responder = Callable[[dict[str, Any], record.Record], dict[str, Any]]
_STYLES = ("views/host.css", "record/box.css")

_IS_STILL = {"text/markdown": {"still": True}}  # by this the extension offers to make it live


@cache
def _module(script: str) -> str:
    return scripts.for_view(scripts.KIT / "views/jupyter.js", scripts.KIT / script)


@cache
def _styles(names: tuple[str, ...]) -> str:
    sheets = [(scripts.KIT / name).read_text(encoding="utf-8") for name in (*_STYLES, *names)]
    return "\n".join([stylesheet(), source("jupyter.css"), *sheets])


class ViewWidget(Script):
    """Starts the view's script, and answers its messages."""

    _esm = traitlets.Unicode().tag(sync=True)
    description = traitlets.Dict().tag(sync=True)
    place = traitlets.Unicode().tag(sync=True)
    binder = traitlets.Unicode().tag(sync=True)

    def __init__(self, shown: dict[str, Any], respond: Responder) -> None:
        self._respond, self._record = respond, record.current()
        super().__init__(
            _esm=_module(shown["script"]),
            _css=_styles(tuple(shown["styles"])),
            channel=Channel(),
            description=shown["description"],
            place=self._record.place,
            binder=os.environ.get("BINDER_REPO_URL", ""),
        )
        self.channel.on_msg(lambda channel, message, _: channel.send(self.answer(message)))
        close_on_rerun(self)

    def answer(self, message: dict[str, Any]) -> dict[str, Any]:
        """Keep the page's new events, give those that it lacks, and answer its request."""
        self._record.merge(message["events"])
        news = self._record.news(message["mark"])
        answer = {"id": message["id"], "notice": self._record.notice} | news
        answer["isKept"] = self._record.is_kept
        if "request" in message:
            answer |= self._respond(message["request"], self._record)
        return answer


def bundle(widget: ViewWidget, still: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The widget, and the still that a saved notebook keeps."""
    data, for_colab = widget._repr_mimebundle_()  # type: ignore[misc]
    return data | {"text/markdown": still, "text/plain": still}, for_colab | _IS_STILL
