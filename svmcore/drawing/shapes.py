"""Vertices for `Line` and `Region` marks, and ranges and ticks for panels."""

from lessonkit.drawing.shapes import *
from lessonkit.drawing.shapes import __all__ as __all__
