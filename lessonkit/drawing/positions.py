"""A control as the page has it: whole positions from 0, each of which stands for a value."""

import math
from typing import Any

from .controls import Control
from .formats import fixed, number


def _options(control: Control) -> list[tuple[str, Any]]:
    return [("off", False), ("on", True)] if control.kind == "switch" else list(control.options)


def last(control: Control) -> int:
    """The highest position."""
    if options := _options(control):
        return len(options) - 1
    return math.ceil((control.high - control.low) / control.step - 1e-6)


def value_at(control: Control, position: int) -> Any:
    """The value that a position stands for."""
    if options := _options(control):
        return options[position][1]
    value = min(control.low + position * control.step, control.high)
    if control.kind == "log":
        return float(f"{10.0**value:.13g}")
    return int(value) if isinstance(control.step, int) else round(float(value), 12)


def place(control: Control, value: Any) -> float:
    """The position of a value. That of a preset may lie between two."""
    if options := _options(control):
        return [option for _, option in options].index(value)
    along = math.log10(value) if control.kind == "log" else value
    return round(float(along - control.low) / control.step, 6)


def nearest(control: Control, typed: float) -> Any:
    """What a slider takes for a typed number. On a log slider it may lie between two positions."""
    if control.kind == "log":
        return min(max(float(typed), 10.0**control.low), 10.0**control.high)
    return value_at(control, round(place(control, min(max(typed, control.low), control.high))))


def text(control: Control) -> str:
    """The present value, as a slider shows it."""
    if options := _options(control):
        return options[int(place(control, control.value))][0]
    if control.kind == "log":
        return number(control.value)
    return fixed(control.value, len(f"{control.step:g}".partition(".")[2]))


def setting(control: Control) -> dict[str, Any]:
    """What changes while a control is used."""
    return {"place": place(control, control.value), "text": text(control)}


def description(control: Control) -> dict[str, Any]:
    """What stays the same."""
    texts = [text for text, _ in _options(control)]
    fields = {"kind": control.kind, "label": control.label, "interval": control.interval}
    return fields | {"last": last(control), "texts": texts}
