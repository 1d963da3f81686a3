"""Chapter 7: feature spaces and kernels. These are the figures that its notebook calls."""

from svmbook.ch07.figures_kernels import (
    cover_probability,
    gallery,
    kernel_shapes,
    no_line_will_do,
    sum_of_bumps,
    xor_solved,
)
from svmbook.ch07.figures_lift import lifted_rings

__all__ = [
    "cover_probability",
    "gallery",
    "kernel_shapes",
    "lifted_rings",
    "no_line_will_do",
    "sum_of_bumps",
    "xor_solved",
]
