"""Whether a function is a kernel on the points at hand: symmetric, with no negative eigenvalue."""

import math

import numpy as np

from .inputs import EXACT_ROWS
from .kernels import RBF, Kernel, Linear, Polynomial, kernel_matrix, kernel_precision

_TOLERANCE = 1e-9  # relative to the largest entry; it allows for rounding in a user's formula


def symmetric_gram(kernel: Kernel, X: np.ndarray, stride: int = 1) -> np.ndarray:
    """The Gram matrix of X[::stride], or a ValueError if it is not symmetric."""
    K = kernel_matrix(kernel, X[::stride], X[::stride])
    i, j = np.unravel_index(abs(K - K.T).argmax(), K.shape)
    if abs(K[i, j] - K[j, i]) > max(1e-6, 32 * kernel_precision(kernel, X)) * abs(K).max():
        raise ValueError(
            f"A kernel must be symmetric, but for rows {i * stride} and {j * stride} this one "
            f"gives K(x, z) = {K[i, j]:.6g} and K(z, x) = {K[j, i]:.6g}. Check its formula."
        )
    return K


def mercer_objection(kernel: Kernel, X: np.ndarray) -> str | None:
    """A sentence that names a negative eigenvalue, if there is one. It samples 2,000 rows."""
    if isinstance(kernel, Linear | RBF) or (isinstance(kernel, Polynomial) and kernel.coef0 >= 0):
        return None
    # A small sample is far quicker, and most indefinite kernels already fail on it.
    for stride in sorted({math.ceil(len(X) / rows) for rows in (300, EXACT_ROWS)}, reverse=True):
        K = symmetric_gram(kernel, X, stride)
        lowest = np.linalg.eigvalsh(K)[0]
        # Errors in the entries move an eigenvalue by no more than their Frobenius norm.
        rounding = (
            2 * kernel_precision(kernel, X) * math.sqrt(np.square(K / (abs(K).max() or 1)).sum())
        )
        if lowest < -max(_TOLERANCE, rounding) * abs(K).max():
            sample = f" of {len(K):,} of the points" if stride > 1 else ""
            return (
                f"The Gram matrix{sample} has the negative eigenvalue {lowest:.5g}, so the kernel "
                "is indefinite: it fails Mercer's condition, and the problem is not convex."
            )
    return None


def require_mercer(kernel: Kernel, X: np.ndarray, instead: str = "Use RBF or Polynomial.") -> None:
    """Refuse an indefinite kernel."""
    if objection := mercer_objection(kernel, X):
        raise ValueError(f"{objection} {instead}")
