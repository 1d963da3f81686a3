"""Opens stored data: a `Solution` pickled by release 1.0.0 names this module."""

from .core.kernels import RBF, Linear, Polynomial, Sigmoid

__all__ = ["RBF", "Linear", "Polynomial", "Sigmoid"]
