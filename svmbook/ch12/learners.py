"""The losses and learners that chapter 12's figures draw."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

OfMargin = Callable[[np.ndarray], np.ndarray]


class Loss(NamedTuple):
    """A loss and its first two derivatives, as functions of z = y·f(x)."""

    value: OfMargin
    slope: OfMargin
    curvature: OfMargin = np.zeros_like


def sigmoid(z: np.ndarray) -> np.ndarray:
    """1/(1 + e⁻ᶻ), without overflow."""
    return np.exp(-np.logaddexp(0, -z))


LOSSES = {
    "0–1": Loss(lambda z: np.where(z <= 0, 1.0, 0), np.zeros_like),
    "hinge": Loss(lambda z: np.maximum(0, 1 - z), lambda z: np.where(z < 1, -1.0, 0)),
    "squared hinge": Loss(
        lambda z: np.maximum(0, 1 - z) ** 2,
        lambda z: -2 * np.maximum(0, 1 - z),
        lambda z: np.where(z < 1, 2.0, 0),
    ),
    "logistic": Loss(
        lambda z: np.logaddexp(0, -z), lambda z: -sigmoid(-z), lambda z: sigmoid(z) * sigmoid(-z)
    ),
    "perceptron": Loss(lambda z: np.maximum(0, -z), lambda z: np.where(z <= 0, -1.0, 0)),
}


def signed_rows(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Every yᵢ(xᵢ, 1), whose product with (w, b) is yᵢf(xᵢ)."""
    return y[:, None] * np.column_stack([X, np.ones(len(X))])


def minimise(X: np.ndarray, y: np.ndarray, loss: Loss, lam: float) -> np.ndarray:
    """The (w, b) with the least mean loss + (λ/2)‖w‖², by Newton's method. The loss is smooth."""
    rows = signed_rows(X, y)
    penalty, v = np.append(np.full(X.shape[1], lam), 0), np.zeros(rows.shape[1])

    def objective(v: np.ndarray) -> float:
        return loss.value(rows @ v).mean() + penalty @ v**2 / 2

    for _ in range(100):
        gradient = loss.slope(rows @ v) @ rows / len(y) + penalty * v
        if np.linalg.norm(gradient) < 1e-7:
            return v
        hessian = rows.T * loss.curvature(rows @ v) @ rows / len(y) + np.diag(penalty)
        step = np.linalg.lstsq(hessian, gradient)[0]
        while objective(v - step) > objective(v) + 1e-14:
            step /= 2
        v = v - step
    raise ArithmeticError("Newton's method did not reach the minimum in 100 steps.")


def perceptron_path(X: np.ndarray, y: np.ndarray, order: list[int]) -> tuple[np.ndarray, list[int]]:
    """(w, b) at the start and after each mistake, and the mistaken rows. The data are separable."""
    rows = signed_rows(X, y)
    path, mistaken = [np.zeros(rows.shape[1])], []
    while (rows @ path[-1] <= 0).any():
        for i in order:
            if rows[i] @ path[-1] <= 0:
                path.append(path[-1] + rows[i])
                mistaken.append(i)
    return np.array(path), mistaken


def descent_path(X: np.ndarray, y: np.ndarray, lam: float, picks: np.ndarray) -> np.ndarray:
    """(w, b) at the start and after each subgradient step, of size 1/(λt), on a picked row."""
    rows = signed_rows(X, y)
    path = np.zeros((len(picks) + 1, rows.shape[1]))
    for t, row in enumerate(rows[picks], start=1):
        path[t] = path[t - 1]
        path[t, :-1] *= 1 - 1 / t
        if row @ path[t - 1] < 1:
            path[t] += row / (lam * t)
    return path


def discriminant(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
    """The w and b of linear discriminant analysis, for two classes that are equally likely."""
    negative, positive = X[y < 0].mean(axis=0), X[y > 0].mean(axis=0)
    deviations = X - np.where(y[:, None] > 0, positive, negative)
    w = np.linalg.lstsq(deviations.T @ deviations / len(y), positive - negative)[0]
    return w, float(-w @ (positive + negative) / 2)
