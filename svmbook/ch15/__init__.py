"""Chapter 15: a project. These are the figures that its notebook calls."""

from svmbook.ch15.figures import threshold

__all__ = ["threshold"]
