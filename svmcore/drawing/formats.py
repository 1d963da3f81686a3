"""How numbers and names are written in a figure."""

from lessonkit.drawing.formats import *
from lessonkit.drawing.formats import __all__ as __all__
