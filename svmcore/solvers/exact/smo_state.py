"""The SMO inside `fit`: the steps of `solvers/smo.py`, arranged for speed."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...core.errors import NotSeparableError
from ...core.optimality import EPS, can_move

LIBSVM_TOLERANCE = 1e-3


class State(NamedTuple):
    """Multipliers, and the b = yᵢ − w·φ(xᵢ) that each point wants: see `core.optimality`."""

    y: np.ndarray
    C: float
    alpha: np.ndarray
    wanted_b: np.ndarray

    def limits(self) -> tuple[np.ndarray, np.ndarray]:
        """The lower and the upper bound that each point puts on b."""
        rise, fall = can_move(self.alpha, self.y, self.C)
        return np.where(rise, self.wanted_b, -np.inf), np.where(fall, self.wanted_b, np.inf)

    @property
    def gap(self) -> float:
        """The KKT gap: by how much the highest lower bound exceeds the lowest upper one."""
        at_least, at_most = self.limits()
        return max(at_least.max() - at_most.min(), 0.0)


def take_steps(
    state: State,
    row: Callable[[int], np.ndarray],
    diagonal: np.ndarray,
    most: int,
    tolerance: float,
) -> tuple[State, int]:
    """Step until the KKT gap is within the tolerance, but at most so often, and count the steps.

    `row(i)` is row i of the Gram matrix. Single numbers are read from lists, which is quicker.
    """
    y = state.y
    C = state.C
    at_least, at_most = state.limits()
    half_diagonal = diagonal / 2
    alpha_y = (state.alpha * y).tolist()
    floor, ceiling = np.minimum(y * C, 0).tolist(), np.maximum(y * C, 0).tolist()
    steps = 0
    while steps < most:
        i = int(at_least.argmax())
        K_i = row(i)
        half_K_ii = half_diagonal.item(i)
        wanted_i = at_least.item(i)
        # Raising αᵢyᵢ and lowering αⱼyⱼ by t adds slope·t − ½ηt² to Q, at most ½ slope²/η.
        slope, half_eta = wanted_i - at_most, half_diagonal - K_i
        half_eta += half_K_ii  # η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ
        flat = EPS * abs(half_K_ii) + 1e-200
        half_eta[half_eta < flat] = flat
        j = int((slope / np.sqrt(half_eta)).argmax())
        if not (slope.item(j) > tolerance or slope.max() > tolerance):
            break
        up, down = ceiling[i] - alpha_y[i], alpha_y[j] - floor[j]
        t = min(slope.item(j) / half_eta.item(j) / 2, up, down)
        if math.isinf(C) and 4 * t * flat > slope.item(j):
            raise NotSeparableError  # no curvature and no bound: Q rises for ever
        # Land exactly on a bound that is within rounding.
        alpha_y[i] = ceiling[i] if up - t <= 4 * EPS * (abs(alpha_y[i]) + t) else alpha_y[i] + t
        alpha_y[j] = floor[j] if down - t <= 4 * EPS * (abs(alpha_y[j]) + t) else alpha_y[j] - t
        for k, wanted in (i, wanted_i), (j, at_most.item(j)):
            at_least[k] = wanted if alpha_y[k] < ceiling[k] else -math.inf
            at_most[k] = wanted if alpha_y[k] > floor[k] else math.inf
        change = K_i - row(j)
        change *= t
        at_least -= change
        at_most -= change
        steps += 1
    wanted_b = np.where(np.isinf(at_least), at_most, at_least)
    return State(y, C, np.abs(alpha_y), wanted_b), steps
