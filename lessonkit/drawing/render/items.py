"""The five things, in pixels, that both renderers can draw."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..scene import Anchor
from ..style import FONT_SIZE, Colour


@dataclass(frozen=True, eq=False)
class Outline:
    """Polylines that are stroked, or polygons that are filled and perhaps stroked."""

    paths: list[np.ndarray]
    stroke: Colour | None = None
    width: float = 1.0
    fill: Colour | None = None
    opacity: float = 1.0
    dash: tuple[int, ...] = ()


@dataclass(frozen=True)
class Caption:
    """Text, centred vertically on `y`."""

    x: float
    y: float
    text: str
    colour: Colour = "ink"
    anchor: Anchor = "middle"
    size: float = FONT_SIZE
    upright: bool = False
    aside: int = 0  # pixels to move right if it is drawn twice as large, to stay off its point


@dataclass(frozen=True)
class Stamps:
    """Copies of a few glyphs: `glyphs[which[i]]` stands at `at[i]`."""

    at: np.ndarray
    glyphs: list[list[Outline]]
    which: list[int]
    behaviour: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Boxes:
    """Filled rectangles, as rows of left, top, width and height."""

    boxes: np.ndarray
    colours: list[Colour]
    behaviour: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Picture:
    """A PNG stretched over left, top, width and height."""

    png: bytes
    box: np.ndarray


Item = Outline | Caption | Stamps | Boxes | Picture
