"""Chapter 8: feature spaces. These are the figures that its notebook calls."""

from svmbook.ch08.figures import (
    functions_as_vectors,
    kernel_test,
    mercer_expansion,
    warped_distance,
)

__all__ = ["functions_as_vectors", "kernel_test", "mercer_expansion", "warped_distance"]
