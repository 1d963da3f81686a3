"""The tour: one idea each, on the penguins. These are the figures that its notebook calls."""

from svmbook.ch00.figures import (
    kernel_and_new_birds,
    maximum_margin,
    only_support_vectors,
    widest_street,
)

__all__ = ["kernel_and_new_birds", "maximum_margin", "only_support_vectors", "widest_street"]
