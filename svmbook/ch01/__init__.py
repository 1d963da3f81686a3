"""Chapter 1: the distance to a hyperplane. These are the figures that its notebook calls."""

from svmbook.ch01.figures import beat_the_margin, distance_to_plane, rescaling, three_lines

__all__ = ["beat_the_margin", "distance_to_plane", "rescaling", "three_lines"]
