"""Panels and groups of marks that many figures share, so that they look alike."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessonkit.drawing.scene import Arrow, Handle, Label, Line, Mark, Panel, Points, Region
from lessonkit.drawing.style import Colour

from . import shapes

_KNOB = 8  # pixels from the middle of a handle to its edge


def plane(width: int, height: int = 380, title: str = "") -> Panel:
    """The part of the plane that holds the running example."""
    return Panel((-1, 8), (-1, 8), size=(width, height), title=title)


def graph(
    x: tuple[float, float],
    y: tuple[float, float],
    xlabel: str,
    ylabel: str,
    size: tuple[int, int] = (340, 380),
    **more: Any,
) -> Panel:
    """A panel for one quantity against another, each on its own scale."""
    return Panel(x, y, size=size, equal=False, xlabel=xlabel, ylabel=ylabel, **more)


def zero_line(panel: Panel) -> Panel:
    """The panel, with the height 0 ruled across it."""
    return panel.add(Line(shapes.horizontal(panel, 0), "muted", 1))


def blank(panel: Panel) -> Region:
    """Hides the grid, which would strike through the numbers of a table."""
    return Region(shapes.rectangle(panel.x, panel.y), "paper", 1)


def vector(at: np.ndarray, v: np.ndarray, name: str, colour: Colour) -> list[Mark]:
    """An arrow from `at`, named at its tip. Nothing, if it has no length."""
    if np.linalg.norm(v) < 1e-9:
        return []
    return [Arrow(at, at + v, colour, 3), Label(at + v, name, colour, v, 1.1)]


def weight_handle(panel: Panel, w: np.ndarray, snap: float) -> list[Mark]:
    """The handle "w", and an arrow from the origin that stops short of it, to show its head."""
    pixels = float(np.linalg.norm(w * panel.scale))
    return [
        Handle("w", w, "second", snap=snap),
        Arrow((0, 0), w * (1 - _KNOB / max(pixels, _KNOB)), "second", 3),
        Label(w, "w", "second", size=1.2),
    ]


def star(at: ArrayLike) -> Points:
    """The mark of an optimum."""
    return Points(at, "ink", "star", size=1.3)


def singled_out(at: ArrayLike) -> Points:
    """A frame to draw beneath the one point that a control has chosen."""
    return Points(at, "accent", "square", "hollow", size=2.6)


def walls(panel: Panel, normals: np.ndarray, offsets: np.ndarray) -> list[Mark]:
    """The lines a·x + b = 0, and the region in which every a·x + b ≤ 0."""
    sides = list(zip(normals, offsets, strict=True))
    return [
        Region(shapes.half_planes(panel, *((-a, -b) for a, b in sides)), "second"),
        Line([shapes.straight(panel, a, b) for a, b in sides], "second", 2.6),
    ]


def rival(panel: Panel, w: ArrayLike, b: float) -> Line:
    """Another boundary, to compare with the best one."""
    return Line(shapes.straight(panel, w, b), "second", 3, "dotted")
