"""Figures for chapter 12: loss and regularisation."""

from .figures_losses import five_losses, loss_and_outlier, platt_sigmoid, two_terms
from .figures_samples import fresh_samples
from .figures_steps import descent, mistake_bound, perceptron, subgradients

__all__ = [
    "descent",
    "five_losses",
    "fresh_samples",
    "loss_and_outlier",
    "mistake_bound",
    "perceptron",
    "platt_sigmoid",
    "subgradients",
    "two_terms",
]
