"""Controls as ipywidgets."""

import math
from typing import Any

import ipywidgets as widgets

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


def as_widget(control: Control) -> widgets.Widget:
    """The widget that shows a control and holds its value."""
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


def play_buttons(slider: widgets.IntSlider, interval: int) -> widgets.Play:
    """Buttons that play a slider."""
    play = widgets.Play(slider.value, min=0, max=slider.max, interval=interval, show_repeat=False)
    # Not jslink: that makes a widget of its own, which would outlive the figure.
    widgets.link((play, "value"), (slider, "value"))
    return play
