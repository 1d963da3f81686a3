"""Exact numbers, sums and tables, written in TeX and Markdown."""

from lessonkit.practice.tex import *
from lessonkit.practice.tex import __all__ as __all__
