"""Read an answer as people write it, judge it, and say why it is wrong."""

from .verdict import Verdict, Wrong

__all__ = ["Verdict", "Wrong"]
