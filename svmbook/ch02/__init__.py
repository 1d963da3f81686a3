"""Figures for chapter 2: Lagrange multipliers."""

from .figures_constraints import along_the_constraint, moving_wall, two_walls
from .figures_duality import bowl_and_hill, duality_gap
from .figures_surfaces import level_curves, saddle, slope_by_direction

__all__ = [
    "along_the_constraint",
    "bowl_and_hill",
    "duality_gap",
    "level_curves",
    "moving_wall",
    "saddle",
    "slope_by_direction",
    "two_walls",
]
