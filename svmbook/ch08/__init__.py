"""Chapter 8: feature spaces. These are the figures that its notebook calls."""

from svmbook.ch08.figures import (
    functions_as_vectors,
    kernel_test,
    mercer_expansion,
    warped_distance,
)
from svmbook.ch08.figures_thresholds import threshold_features

__all__ = [
    "functions_as_vectors",
    "kernel_test",
    "mercer_expansion",
    "threshold_features",
    "warped_distance",
]
