"""Chapter 12: loss and regularisation. These are the figures that its notebook calls."""

from svmbook.ch12.figures_losses import five_losses, loss_and_outlier, platt_sigmoid, two_terms
from svmbook.ch12.figures_relatives import beside_lda, two_penalties
from svmbook.ch12.figures_samples import fresh_samples
from svmbook.ch12.figures_steps import descent, mistake_bound, perceptron, subgradients

__all__ = [
    "beside_lda",
    "descent",
    "five_losses",
    "fresh_samples",
    "loss_and_outlier",
    "mistake_bound",
    "perceptron",
    "platt_sigmoid",
    "subgradients",
    "two_penalties",
    "two_terms",
]
