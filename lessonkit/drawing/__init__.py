"""A figure is a function from controls and handles to a `Scene` of marks, which is plain data."""

from .figure import Figure
from .scene import (
    Arrow,
    Bars,
    Draft,
    Handle,
    Image,
    Label,
    Line,
    Mark,
    Panel,
    Points,
    Region,
    Scene,
    Text,
)
from .state import MAX_POINTS
from .style import Colour, Dash, Shape

__all__ = [
    "MAX_POINTS",
    "Arrow",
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
]
