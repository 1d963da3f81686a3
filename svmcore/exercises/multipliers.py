"""Judge multipliers by feasibility and optimality, since the best α need not be unique."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessonkit.answers import read, rounding
from lessonkit.answers.probe import probed
from lessonkit.answers.verdict import Wrong


def _require_feasible(given: np.ndarray, signs: np.ndarray, C: float) -> None:
    """0 ≤ α ≤ C and Σαᵢyᵢ = 0 must hold, to the digits given."""
    room = rounding.leeway(given)
    if (given < -room).any():
        if (given * signs >= -room).all():
            reason = "These look like the products αᵢyᵢ. A multiplier itself is never negative."
            raise Wrong(reason, known=True)
        raise Wrong("One of your multipliers is negative. The dual requires every αᵢ ≥ 0.")
    if (given > C + room).any():
        raise Wrong(f"One of your multipliers is above C = {C:g}. The dual requires every αᵢ ≤ C.")
    if abs(given @ signs) > room.sum():
        raise Wrong(
            f"Your multipliers give Σαᵢyᵢ = {given @ signs:.4g}, but the dual requires Σαᵢyᵢ = 0: "
            "the multipliers of the two classes must have the same sum."
        )


def _least_miss(A: np.ndarray, target: np.ndarray, low: np.ndarray, high: np.ndarray) -> float:
    """The least ‖Ax − target‖ with low ≤ x ≤ high, by an active set."""
    x, free = (low + high) / 2, low < high
    for _ in range(20 * len(x)):  # rounding could make it go round in a circle
        step = np.zeros(len(x))
        step[free] = np.linalg.lstsq(A[:, free], target - A @ x, rcond=None)[0]
        wall = np.where(step > 0, high, low)
        reach = np.divide(wall - x, step, out=np.full(len(x), np.inf), where=step != 0)
        x = x + min(1, reach.min()) * step
        if reach.min() < 1:
            first = reach.argmin()
            x[first], free[first] = wall[first], False
            continue
        inwards = A.T @ (target - A @ x) * np.sign(low + high - 2 * x) * ~free
        if inwards.max() < 1e-14:
            break
        free[inwards.argmax()] = True
    return float(np.linalg.norm(A @ x - target))


def _rounds_an_optimum(
    given: np.ndarray, best: np.ndarray, H: np.ndarray, y: np.ndarray, C: float
) -> bool:
    """The optima are the feasible α that share Hα and Σα with any one of them."""
    unit, room = best.max(), rounding.leeway(given)
    shared = np.vstack([H / (np.abs(H).max() or 1), y, np.ones(len(y))])
    low, high = np.clip([given - room, given + room], 0, C) / unit
    return _least_miss(shared, shared @ best / unit, low, high) <= 1e-6 * math.sqrt(len(shared))


@probed
def alpha(
    answer: Any,
    X: ArrayLike,
    y: ArrayLike,
    mistakes: Iterable[tuple[Any, str]] = (),
    otherwise: str = "Which points must have α = 0, and what must y·f(x) be at the others?",
    *,
    kernel: Callable[[np.ndarray, np.ndarray], np.ndarray] | None = None,
    C: float = math.inf,
) -> np.ndarray:
    """Any optimum of the dual, exact or sensibly rounded. Labels are ±1."""
    from ..core.kernels import Linear
    from ..solvers import fit

    rows, signs = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    kernel = kernel or Linear()
    best = fit(rows, signs, kernel=kernel, C=C).alpha
    H = np.outer(signs, signs) * kernel(rows, rows)

    def Q(multipliers: np.ndarray) -> float:
        return multipliers.sum() - multipliers @ H @ multipliers / 2

    given = read.vector(answer, len(signs), f"{len(signs)} multipliers, one for each point")
    try:
        _require_feasible(given, signs, C)
        if _rounds_an_optimum(given, best, H, signs, C):
            return given
        value = round(Q(given) / Q(best), 9) * Q(best)  # so that rounding noise reads 0
        raise Wrong(
            f"Your α is feasible, with Q(α) = {value:z.4g}, but it is not optimal. {otherwise}"
        )
    except Wrong:
        for value, message in mistakes:
            if rounding.close(given, np.array(value, dtype=float)):
                raise Wrong(message, known=True) from None
        if rounding.coarse(given, best):
            raise Wrong(rounding.ADVICE) from None
        raise
