"""The learners that chapter 13's figures draw. K is a Gram matrix, and t holds the targets."""

import numpy as np

from svmbook.ch12.learners import LOSSES, minimise
from svmcore.solvers.exact.newton import EXACT_TOLERANCE, newton
from svmcore.solvers.exact.spaces import GramSpace


def perceptron_mistakes(K: np.ndarray, y: np.ndarray, limit: int) -> list[int]:
    """The rows at which the kernel perceptron updates, in order, until it stops or has `limit`."""
    f, start = np.zeros(len(y)), 0
    mistaken: list[int] = []
    while len(mistaken) < limit and (wrong := np.flatnonzero(y * f <= 0)).size:
        i = int(wrong[np.argmin((wrong - start) % len(y))])
        f, start = f + y[i] * (K[i] + 1), i + 1
        mistaken.append(i)
    return mistaken


def ridge_coefficients(K: np.ndarray, t: np.ndarray, lam: float) -> np.ndarray:
    """The c of kernel ridge regression."""
    return np.linalg.solve(K + lam * np.eye(len(t)), t)


def svr_coefficients(
    K: np.ndarray, t: np.ndarray, C: float, epsilon: float
) -> tuple[np.ndarray, float]:
    """The c = α − α* and the b of support vector regression.

    It is an SVM with each point twice: once it asks for f ≥ t − ε, and once for −f ≥ −t − ε.
    """
    signs = np.repeat([1.0, -1], len(t))
    H = np.tile(K, (2, 2)) * np.outer(signs, signs)
    answer = newton(GramSpace(H, signs, C, signs * np.tile(t, 2) - epsilon))
    if not answer.kkt_error <= EXACT_TOLERANCE:
        raise ArithmeticError("Newton's method did not reach the optimum of the regression.")
    above, below = answer.alpha.reshape(2, -1)
    return above - below, answer.b


def fourier_features(X: np.ndarray, frequencies: np.ndarray) -> np.ndarray:
    """A cosine and a sine for each row of `frequencies`, scaled so that every point has norm 1."""
    angles = X @ frequencies.T
    return np.hstack([np.cos(angles), np.sin(angles)]) / np.sqrt(len(frequencies))


def nystroem_map(K: np.ndarray) -> np.ndarray:
    """The matrix that turns kernel values at landmarks into features. K is their Gram matrix."""
    eigenvalues, vectors = np.linalg.eigh(K)
    # A direction of almost no length holds only rounding errors.
    kept = eigenvalues > 1e-10 * eigenvalues.max()
    return vectors[:, kept] / np.sqrt(eigenvalues[kept])


def logistic_coefficients(K: np.ndarray, y: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """The c and b of kernel logistic regression: the linear one, on features that give K."""
    features, loss = K @ nystroem_map(K), LOSSES["logistic"]
    v = minimise(features, y, loss, 1 / (len(y) * C))
    return -C * y * loss.slope(y * (features @ v[:-1] + v[-1])), float(v[-1])
