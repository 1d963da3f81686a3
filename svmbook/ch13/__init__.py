"""Chapter 13: kernel methods. These are the figures that its notebook calls."""

from svmbook.ch13.figures_centres import kernel_logistic, landmarks
from svmbook.ch13.figures_classifiers import kernel_perceptron, nearest_neighbour, random_features
from svmbook.ch13.figures_norms import projection, smoothness
from svmbook.ch13.figures_regression import ridge, tube, two_regressions

__all__ = [
    "kernel_logistic",
    "kernel_perceptron",
    "landmarks",
    "nearest_neighbour",
    "projection",
    "random_features",
    "ridge",
    "smoothness",
    "tube",
    "two_regressions",
]
