"""Chapter 2: Lagrange multipliers. These are the figures that its notebook calls."""

from svmbook.ch02.figures_constraints import along_the_constraint, moving_wall, two_walls
from svmbook.ch02.figures_duality import bowl_and_hill, duality_gap
from svmbook.ch02.figures_min_max import min_max, strictly_feasible
from svmbook.ch02.figures_surfaces import level_curves, saddle, slope_by_direction

__all__ = [
    "along_the_constraint",
    "bowl_and_hill",
    "duality_gap",
    "level_curves",
    "min_max",
    "moving_wall",
    "saddle",
    "slope_by_direction",
    "strictly_feasible",
    "two_walls",
]
