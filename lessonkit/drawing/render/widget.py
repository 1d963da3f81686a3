"""A figure as a Jupyter widget: gestures come along one channel, and views go back."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from .. import exchange
from ..scene import Scene
from ..state import FigureState
from .channel import Drawing, Frames, Script
from .lifetime import close_on_rerun, is_cell_running

STILL = "This is a still picture. To make it live, choose Run All (in Jupyter, VS Code or Colab)."
_VIEW = "application/vnd.jupyter.widget-view+json"


class BoxWithStill(widgets.VBox):
    """A box that holds a script, and is saved in a notebook as a picture."""

    _ipython_display_ = None  # ipywidgets 7 has one, and IPython would then ask for no still

    def _bundle(self, script: Script, scene: Scene, footer: str) -> tuple[Any, Any]:
        from . import still

        # Only anywidget knows the metadata that lets Colab load its scripts.
        view, for_colab = script._repr_mimebundle_()  # type: ignore[misc]
        view[_VIEW]["model_id"] = self.model_id
        data, metadata = still.bundle(scene, footer)
        return view | data, for_colab | metadata


class FigureWidget(FigureState, BoxWithStill):
    """Here `drawing` holds what the page shows."""

    def _build(self, extras: Sequence[widgets.Widget]) -> None:
        self.drawing = Frames(description=exchange.description(self))
        self._handled: deque[str] = deque(maxlen=100)
        self._script = Drawing(channel=self.drawing)
        above = [widgets.Box(list(extras)).add_class("svm-extras")] if extras else []
        widgets.VBox.__init__(self, [*above, self._script])
        self.add_class("svm-live")
        self.drawing.on_msg(lambda _, message, __: self._on_message(message))
        close_on_rerun(self)

    def _on_message(self, message: Mapping[str, Any]) -> None:
        if message["kind"] == "ahead":
            views = [] if is_cell_running() else exchange.ahead(self, message)
            self.drawing.send({"id": message["id"], "views": views})
        elif message["kind"] == "repeat":
            self._catch_up(message["gestures"])
        else:
            self._answer(message)

    def _answer(self, gesture: Mapping[str, Any]) -> None:
        """Act on a gesture, and tell the page in one message, even if nothing was drawn."""
        self._handled.append(gesture["id"])
        count = self.drawing.count
        with self.drawing.hold_sync():
            self.drawing.answered = gesture["id"]
            self.receive(gesture)
            if self.drawing.count == count:
                self._publish()

    def _catch_up(self, gestures: Sequence[Mapping[str, Any]]) -> None:
        """The page has waited long for these. Either they were lost, or their answers were."""
        arrived = [i for i, gesture in enumerate(gestures) if gesture["id"] in self._handled]
        for gesture in gestures[max(arrived, default=-1) + 1 :]:
            with suppress(Exception):  # the figure's notice says what went wrong
                self._answer(gesture)
        self.drawing.answered = gestures[-1]["id"]
        self.drawing.send_state()

    def _show(self, scene: Scene) -> None:
        super()._show(scene)
        self._publish()

    def _publish(self) -> None:
        view = exchange.view(self)
        frame = view.pop("frame")
        with self.drawing.hold_sync():
            self.drawing.view = view | {"hasFrame": bool(frame)}
            if frame:
                self.drawing.frame = frame.encode()
                self.drawing.count += 1

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        is_live = self.drawing.description["can_change"] or len(self.children) > 1
        return self._bundle(self._script, replace(self.scene, hint=""), STILL if is_live else "")
