"""Controls as ipywidgets. Release 1.0 offered these, as `svmcore.figures.controls`."""

import math
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from .. import controls
from ..controls import Control

_WITH_OPTIONS = {
    "stops": widgets.SelectionSlider,
    "choice": widgets.Dropdown,
    "buttons": widgets.ToggleButtons,
}


class _LogSlider(widgets.FloatLogSlider):
    """Given a new step and value at once, the page may round the value to the old step."""

    value: float

    def set_state(self, sync_data: dict[str, Any]) -> None:
        given: float = sync_data.get("value", self.value)
        steps = round((math.log10(given) - self.min) / self.step)
        on_a_step = 10 ** min(self.min + steps * self.step, self.max)
        is_allowed = any(math.isclose(given, v, rel_tol=1e-5) for v in (on_a_step, 10**self.max))
        if "value" not in sync_data or is_allowed:
            super().set_state(sync_data)
        else:
            self.value = on_a_step
            self.send_state("value")


def as_widget(control: Control | widgets.Widget) -> widgets.Widget:
    """The widget for a control. A widget of the author's own stays as it is."""
    if not isinstance(control, Control):
        return control
    shared = {"description": control.label, "value": control.value}
    if control.kind == "switch":
        return widgets.Checkbox(indent=False, **shared)
    shared["style"] = {"description_width": "initial"}
    if control.kind in _WITH_OPTIONS:
        return _WITH_OPTIONS[control.kind](options=control.options, **shared)
    shared |= {"min": control.low, "max": control.high, "step": control.step}
    if control.kind == "log":
        return _LogSlider(readout_format=".3r", **shared)
    if isinstance(control.step, int):
        return widgets.IntSlider(**shared)
    decimals = len(f"{control.step:g}".partition(".")[2])
    return widgets.FloatSlider(readout_format=f".{decimals}f", **shared)


def as_control(widget: Control | widgets.Widget) -> Control | None:
    """The description of a widget, if it is of a kind that has one."""
    if isinstance(widget, Control):
        return widget
    label, value = widget.description, widget.value
    if hasattr(widget, "options"):
        kind: Any = next((k for k, t in _WITH_OPTIONS.items() if isinstance(widget, t)), "choice")
        options = list(zip(widget._options_labels, widget._options_values, strict=True))
        return Control(kind, label, value, options=options)
    if hasattr(widget, "step") and hasattr(widget, "min") and not isinstance(value, tuple):
        kind = "log" if hasattr(widget, "base") else "slider"
        return Control(kind, label, value, low=widget.min, high=widget.max, step=widget.step)
    return Control("switch", label, value) if isinstance(value, bool) else None


def play_buttons(slider: widgets.IntSlider, interval: int) -> widgets.Play:
    """Buttons that play a slider."""
    play = widgets.Play(slider.value, min=0, max=slider.max, interval=interval, show_repeat=False)
    # Not jslink: that makes a widget of its own, which would outlive the figure.
    widgets.link((play, "value"), (slider, "value"))
    return play


def __getattr__(name: str) -> Callable[..., Any]:
    """`slider`, `choice` and the others, giving widgets."""
    if name not in controls.__all__:
        raise AttributeError(f"There is no control {name!r}.")
    return lambda *given, **named: as_widget(getattr(controls, name)(*given, **named))
