"""What the solvers raise and warn."""

import inspect
import warnings

_SOLVERS = ("svmcore.core.", "svmcore.solvers.")

SCALING_ADVICE = (
    "Scale the features to mean 0 and spread 1 (StandardScaler), "
    "or choose a less extreme C, gamma or degree."
)


class NotSeparableError(ValueError):
    """A hard margin (C = ∞) was asked for, but no boundary separates the two classes."""

    def __init__(
        self,
        message: str = "The classes are not separable with this kernel, or only by a gap too thin "
        "to compute with, so there is no hard margin. Use a finite C, such as C=1. If they should "
        "be separable, scale the features.",
    ) -> None:
        super().__init__(message)


class ChangedModelError(ValueError):
    """An `SVC` no longer computes the f that it was fitted with."""


class ConvergenceWarning(UserWarning):
    """SMO or cvxpy did not reach the optimum by itself."""


class IndefiniteKernelWarning(UserWarning):
    """The Gram matrix has a negative eigenvalue, so the answer is only a stationary point."""


class InexactSolutionWarning(UserWarning):
    """The answer is right to 0.001, but rounding has cost it some of the digits after that."""


def warn(message: str, category: type[Warning]) -> None:
    """Warn at the line that called the solver."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith(_SOLVERS):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, level)
