"""The one palette, the point shapes and the size of text."""

from typing import Literal

import numpy as np

Colour = Literal["negative", "positive", "ink", "muted", "grid", "paper", "accent", "second"]
Shape = Literal["circle", "triangle", "square", "diamond", "star"]
Look = Literal["solid", "faint", "ringed", "outlined", "hollow"]
Dash = Literal["solid", "dashed", "dotted"]
Ramp = Literal["sequential", "diverging", "grey"]

# On a light page and on a dark one. The hues stay apart under the common colour blindnesses.
PALETTE: dict[Colour, tuple[str, str]] = {
    "negative": ("#0072b2", "#56b4e9"),
    "positive": ("#d55e00", "#f5a13a"),
    "accent": ("#007f5c", "#3ddbb0"),
    "second": ("#a03d93", "#e69ad8"),
    "ink": ("#1b1f24", "#f2f4f7"),
    "muted": ("#5f6873", "#a9b2bd"),
    "grid": ("#dfe3e8", "#363c44"),
    "paper": ("#ffffff", "#111111"),
}

# Colours from the lowest value to the highest. Images look the same in both themes.
RAMPS: dict[Ramp, tuple[str, ...]] = {
    "sequential": ("#fbfbe8", "#b5e2c0", "#45a9b5", "#27599b", "#141f52"),
    "diverging": (PALETTE["negative"][0], "#f7f7f7", PALETTE["positive"][0]),
    "grey": ("#ffffff", "#000000"),
}

DASHES: dict[Dash, tuple[int, ...]] = {"solid": (), "dashed": (7, 6), "dotted": (1, 5)}

FONT_SIZE = 15


def _polygon(corners: int, radius: float | np.ndarray, turn: float = 0.0) -> np.ndarray:
    angle = 2 * np.pi * (np.arange(corners) + turn) / corners
    return np.column_stack([radius * np.sin(angle), -radius * np.cos(angle)])


# In pixels, with y downwards, sized to look equally heavy.
OUTLINES: dict[Shape, np.ndarray] = {
    "circle": _polygon(20, 5.0),
    "triangle": _polygon(3, 6.8),
    "square": _polygon(4, 6.2, turn=0.5),
    "diamond": _polygon(4, 6.4),
    "star": _polygon(10, np.tile([8.0, 3.5], 5)),
}


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """A generous guess that serves any sans-serif font."""
    return 0.58 * size * len(text)
