"""How to describe a figure: a function from controls and handles to a `Scene` of marks."""

from lessonkit.drawing import (
    MAX_POINTS,
    Arrow,
    Bars,
    Colour,
    Dash,
    Draft,
    Figure,
    Handle,
    Image,
    Label,
    Line,
    Mark,
    Panel,
    Points,
    Region,
    Scene,
    Shape,
    Text,
)

from . import controls, formats, marks, shapes
from .attempt import Attempt, try_fit

__all__ = [
    "MAX_POINTS",
    "Arrow",
    "Attempt",
    "Bars",
    "Colour",
    "Dash",
    "Draft",
    "Figure",
    "Handle",
    "Image",
    "Label",
    "Line",
    "Mark",
    "Panel",
    "Points",
    "Region",
    "Scene",
    "Shape",
    "Text",
    "controls",
    "formats",
    "marks",
    "shapes",
    "try_fit",
]
