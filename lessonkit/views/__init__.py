"""What is interactive and no figure: one description and one script, for Jupyter and the web."""

from .view import View

__all__ = ["View"]
