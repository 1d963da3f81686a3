"""Chapter 3: the closest point on a circle. These are the figures that its notebook calls."""

from svmbook.ch03.figures import bowl_or_dome, nearest_in_disc, nearest_on_circle, round_the_circle

__all__ = ["bowl_or_dome", "nearest_in_disc", "nearest_on_circle", "round_the_circle"]
