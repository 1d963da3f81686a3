"""A figure's controls: the kit's, and the course's sliders for C and γ."""

from lessonkit.drawing.controls import (
    Control,
    buttons,
    choice,
    log_slider,
    log_steps,
    player,
    slider,
    stops,
    switch,
)

__all__ = [
    "Control",
    "buttons",
    "c_slider",
    "choice",
    "gamma_slider",
    "log_slider",
    "log_steps",
    "player",
    "slider",
    "stops",
    "switch",
]


def c_slider(value: float = 1.0) -> Control:
    """The course's slider for C."""
    return log_slider("C", -2, 4, value)


def gamma_slider(value: float = 1.0) -> Control:
    """The course's slider for γ."""
    return log_slider("γ", -2, 2, value)
