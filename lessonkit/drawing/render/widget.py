"""A figure as a Jupyter widget: ipywidgets for its controls, above one lasting drawing."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from ..controls import Control, step_through
from ..scene import Scene
from ..state import FigureState
from . import svg
from .channel import Drawing, Frames, Script
from .lifetime import close_on_rerun
from .widget_controls import as_widget, play_buttons

STILL = "This is a still picture. To make it live, choose Run ▸ Run All Cells."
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
    """Here `controls` holds the widgets, and `drawing` the frame that the page shows."""

    def _holder(self, control: Control) -> Any:
        return as_widget(control)

    def _build(self, extras: Sequence[widgets.Widget]) -> None:
        tools = [self.tool] if self.tool else []
        inputs = [*self.controls.values(), *tools]
        self.drawing = Frames(control_ids=[control.model_id for control in inputs])
        players = [
            play_buttons(self.controls[name], control.interval)
            for name, control in self.described.items()
            if control.interval
        ]
        bar = [*self.controls.values(), *players, *extras, *tools]
        for name in self.presets:
            preset = widgets.Button(description=name, tooltip=f"Reset, then go to: {name}")
            preset.on_click(lambda button: self.press(button.description))
            bar.append(preset.add_class("svm-preset"))
        if bar or self._placed:
            reset = widgets.Button(description="Reset")
            reset.on_click(lambda _: self.reset())
            bar.append(reset)
        parts = [widgets.Box(bar).add_class("svm-controls"), Drawing(channel=self.drawing)]
        widgets.VBox.__init__(self, parts)
        self.add_class("svm-live")
        for control in self.controls.values():
            control.observe(self._on_control, "value")
        self.drawing.on_msg(lambda _, gesture, __: self.receive(gesture))
        close_on_rerun(self)

    def _on_control(self, change: Any) -> None:
        with self._by_hand(bool(change.owner._property_lock)):  # set while the page's value arrives
            self.set()

    def _set_control(self, name: str, value: Any) -> None:
        control = self.controls[name]
        with control.hold_sync():
            if isinstance(control, widgets.FloatLogSlider):
                is_start = value == self._start[name]
                control.step = (
                    self.described[name].step if is_start else step_through(control.min, value)
                )
            control.value = value

    def receive(self, gesture: Mapping[str, Any]) -> None:
        """Act on a gesture from the page, and tell the page that it may send the next."""
        with self.drawing.hold_sync(), self._by_hand():
            self.drawing.answered = gesture["id"]
            if gesture.get("isRepeat"):  # after a long wait, in which a message may be lost
                self.drawing.send_state()
            elif gesture["kind"] != "ping":
                super().receive(gesture)

    def scene_at(self, **values: Any) -> Scene:
        """The scene with these values in place of the present ones. Nothing changes."""
        self._began = time.perf_counter()
        return super().scene_at(**values)

    def _show(self, scene: Scene) -> None:
        with self.drawing.hold_sync():
            self.drawing.frame = svg.encode(scene)
            self.drawing.milliseconds = 1000 * (time.perf_counter() - self._began)
            self.drawing.count += 1
        super()._show(scene)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bar, script = self.children[:2]
        return self._bundle(script, replace(self.scene, hint=""), STILL if bar.children else "")
