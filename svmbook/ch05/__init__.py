"""Chapter 5: the dual problem. These are the figures that its notebook calls."""

from svmbook.ch05.figures_gap import close_the_gap
from svmbook.ch05.figures_hulls import nearest_points
from svmbook.ch05.figures_multipliers import multipliers, turn_the_data

__all__ = ["close_the_gap", "multipliers", "nearest_points", "turn_the_data"]
