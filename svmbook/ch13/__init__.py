"""Figures for chapter 13: kernel methods."""

from .figures_classifiers import kernel_perceptron, nearest_neighbour, random_features
from .figures_norms import projection, smoothness
from .figures_regression import ridge, tube, two_regressions

__all__ = [
    "kernel_perceptron",
    "nearest_neighbour",
    "projection",
    "random_features",
    "ridge",
    "smoothness",
    "tube",
    "two_regressions",
]
