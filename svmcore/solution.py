"""Opens stored data: a `Solution` pickled by release 1.0.0 names this module."""

from .core.solution import Solution

__all__ = ["Solution"]
