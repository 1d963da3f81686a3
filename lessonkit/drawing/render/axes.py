"""A panel's grid, frame, ticks and titles, as things to draw behind its marks."""

import math

import numpy as np

from ..formats import number, shorten
from ..scene import Panel, Ticks
from ..style import FONT_SIZE, text_width
from .items import Caption, Item, Outline

_TICK_SIZE = FONT_SIZE - 1


def _round_ticks(low: float, high: float, pixels_per_unit: float) -> Ticks:
    """Multiples of 1, 2 or 5 times a power of ten, far enough apart to be read."""
    smallest_step = 52 / abs(pixels_per_unit)
    power = 10.0 ** math.floor(math.log10(smallest_step))
    step = next(m * power for m in (1, 2, 5, 10) if m * power >= smallest_step)
    digits = max(3, math.ceil(math.log10(max(abs(low), abs(high)) / step)) + 1)
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return {k * step: number(k * step, digits) for k in multiples}


def _fitted(text: str, pixels: float) -> str:
    return shorten(text, int(pixels / text_width("x") * 1.15))


def backdrop(panel: Panel) -> list[Item]:
    """Everything on the panel that is not a mark."""
    left, top, right, bottom = panel.box
    frame = np.array([[left, top], [right, top], [right, bottom], [left, bottom], [left, top]])
    middle = (left + right) / 2
    items: list[Item] = [
        Outline([frame], "muted", opacity=0.6),
        Caption(middle, 12, _fitted(panel.title, panel.size[0])),
    ]
    if not panel.axes:
        return items

    xticks = _round_ticks(*panel.x, panel.scale[0]) if panel.xticks is None else panel.xticks
    yticks = _round_ticks(*panel.y, panel.scale[1]) if panel.yticks is None else panel.yticks
    rules, free_from = [], -math.inf
    places = panel.to_pixels([(value, 0) for value in xticks])[:, 0].round(1).tolist()
    for x, label in sorted(zip(places, xticks.values(), strict=True)):
        if left - 1 <= x <= right + 1:
            rules.append(np.array([[x, top], [x, bottom]]))
            half = text_width(label, _TICK_SIZE) / 2
            if x - half >= free_from:  # long labels would run into each other
                x = min(x, panel.size[0] - half)
                items.append(Caption(x, bottom + 13, label, "muted", size=_TICK_SIZE))
                free_from = x + half
    places = panel.to_pixels([(0, value) for value in yticks])[:, 1].round(1).tolist()
    for y, label in zip(places, yticks.values(), strict=True):
        if top - 1 <= y <= bottom + 1:
            rules.append(np.array([[left, y], [right, y]]))
            size = round(min(_TICK_SIZE, (left - 24) / text_width(label or " ", 1)), 1)
            items.append(Caption(left - 5, y, label, "muted", "end", size))
    widest = max(text_width(label, _TICK_SIZE) for label in ["000", *yticks.values()])
    return [
        Outline(rules, "grid", opacity=0.7),
        *items,
        Caption(middle, bottom + 33, _fitted(panel.xlabel, right - left)),
        Caption(
            max(9, left - 18 - widest),
            (top + bottom) / 2,
            _fitted(panel.ylabel, bottom - top),
            upright=True,
        ),
    ]
