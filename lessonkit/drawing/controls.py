"""A figure's controls, as plain data. controls.js shows them, in Jupyter and on the web."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

__all__ = [
    "Control",
    "buttons",
    "choice",
    "log_slider",
    "log_steps",
    "player",
    "slider",
    "stops",
    "switch",
]

Options = Sequence[Any] | Mapping[str, Any]
LOG_STEP = 0.05  # of a decade


@dataclass
class Control:
    """What a control is, and its present `value`.

    A "slider" runs from `low` to `high` by `step`, and a "log" slider has exponents of 10 there.
    "stops", "choice" and "buttons" have `options`, each a text and a value. A slider with an
    `interval` has buttons that play it, by one step in so many milliseconds.
    """

    kind: Literal["slider", "log", "stops", "choice", "buttons", "switch"]
    label: str
    value: Any
    _: KW_ONLY
    low: float = 0
    high: float = 0
    step: float = 0
    options: Sequence[tuple[str, Any]] = ()
    interval: int = 0

    def checked(self, value: Any) -> Any:
        """The value as the control holds it, if the control can take it."""
        if self.kind in ("slider", "log"):
            low, high = (10.0**end if self.kind == "log" else end for end in (self.low, self.high))
            rounding = 1e-9 * (low if self.kind == "log" else high - low)
            is_offered = low - rounding <= value <= high + rounding
            offer = f"{low:g} to {high:g}"
        else:
            values = [False, True] if self.kind == "switch" else [v for _, v in self.options]
            is_offered, offer = value in values, f"one of {values}"
        if not is_offered:
            raise ValueError(f"The control {self.label!r} takes {offer}, not {value!r}.")
        if self.kind in ("slider", "log"):
            return int(value) if isinstance(self.step, int) else float(value)
        return values[values.index(value)]


def _pairs(options: Options) -> list[tuple[str, Any]]:
    listed = list(options.items() if isinstance(options, Mapping) else options)
    if all(isinstance(option, tuple | list) and len(option) == 2 for option in listed):
        return [(str(text), value) for text, value in listed]
    return [(str(option), option) for option in listed]


def _step_through(low: float, value: float) -> float:
    """The step of a log slider from 10^low that falls on `value`."""
    span = math.log10(value) - low
    return span / max(round(span / LOG_STEP), 1) if span > 1e-9 else LOG_STEP


def slider(label: str, low: float, high: float, value: float, step: float) -> Control:
    """A slider that reports while it is dragged. A whole `step` gives whole numbers."""
    number = int if isinstance(step, int) else float
    return Control("slider", label, number(value), low=low, high=high, step=step)


def log_slider(label: str, low: int, high: int, value: float) -> Control:
    """A slider from 10^low to 10^high, or as much further as it takes to hold `value`."""
    power = math.log10(value)
    first, last = min(low, math.floor(power)), max(high, math.ceil(power))
    start = first if power - first > LOG_STEP / 2 else power
    return Control(
        "log", label, float(value), low=start, high=last, step=_step_through(start, value)
    )


def player(label: str, last: int, value: int = 0) -> Control:
    """A slider over the steps 0 to `last`, with buttons that play them."""
    interval = min(max(12_000 // max(last, 1), 120), 1000)
    return Control("slider", label, min(value, last), high=last, step=1, interval=interval)


def stops(label: str, options: Options, value: Any) -> Control:
    """A slider over a list of options."""
    return Control("stops", label, value, options=_pairs(options))


def choice(label: str, options: Options, value: Any) -> Control:
    """One of several options. A mapping gives the text shown for each value."""
    return Control("choice", label, value, options=_pairs(options))


def buttons(options: Options) -> Control:
    """One of a few options, all in view. The first is chosen."""
    pairs = _pairs(options)
    return Control("buttons", "", pairs[0][1], options=pairs)


def switch(label: str, value: bool = False) -> Control:
    """On or off."""
    return Control("switch", label, value)


def log_steps(low: int, high: int, per_decade: int = 2) -> list[float]:
    """Values from 10^low to 10^high, for a figure's `replay`."""
    return [10 ** (k / per_decade) for k in range(low * per_decade, high * per_decade + 1)]
