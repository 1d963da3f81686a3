"""How far rounding may have moved f, although the KKT conditions hold.

The conditions show that f is the optimum for data that differ in their last digits. A large C can
magnify that difference. This follows it, to first order, with the free points held on the margin.
"""

import numpy as np

from ...core.optimality import EPS
from .linear_systems import solve
from .newton import Iterate
from .spaces import FeatureSpace, GramSpace

_NEGLIGIBLE = 1e-9
_SPREAD = 6  # errors add up at random; against 120 digits, the worst was 4 times the typical sum


def doubt_in_f(answer: Iterate) -> float:
    """The largest likely error of any f(xᵢ), relative to it where |f(xᵢ)| > 1."""
    space = answer.space
    if isinstance(space, FeatureSpace):
        estimates = [_from_sum(space, answer), _from_margins(space, answer)]
    else:
        estimates = [_from_gram(space, answer)]
    if not (found := [errors for errors in estimates if errors is not None]):
        return 0.0
    relative = sum(found) / abs(1 - answer.shortfall).clip(1)
    return float(np.nan_to_num(relative, nan=np.inf).max())


def _from_margins(space: FeatureSpace, answer: Iterate) -> np.ndarray | None:
    """Each row is nearly a combination of the free rows, and inherits their rounding."""
    rounding = answer.rounding[answer.free]
    if rounding.max(initial=0) < _NEGLIGIBLE:
        return None
    A = space.A / abs(space.A[answer.free]).max(axis=0).clip(np.append(space.typical, 1) + 1e-300)
    shares = np.linalg.lstsq(A[answer.free].T, A.T, rcond=1e-12)[0]
    return np.linalg.norm(shares.T * rounding, axis=1) / 2


def _from_sum(space: FeatureSpace, answer: Iterate) -> np.ndarray | None:
    """Rounding in Σαᵢyᵢφ(xᵢ) pushes w, which gives way where no free point holds it."""
    alpha, m = answer.alpha, len(answer.w)
    push = EPS * (alpha @ space.sizes)
    if space.is_computed:
        push += 2 * EPS * alpha.sum() * abs(space.centre)
    if (space.sizes @ push).max() < _NEGLIGIBLE:
        return None
    if not answer.free.any():
        return space.sizes @ push
    # The free rows weigh so much that the step keeps their margins. The matrix is RᵀR.
    held = 1e100 * np.unique(space.A[answer.free], axis=0)
    _, R = np.linalg.qr(np.vstack([held, np.eye(m, m + 1)]))
    inverse = solve(R, np.eye(m + 1))
    return abs((space.A @ inverse) @ inverse[:m].T) @ push


def _from_gram(space: GramSpace, answer: Iterate) -> np.ndarray | None:
    """The free α make up for rounding in their own margins, and so move all the others."""
    free = answer.free.nonzero()[0]
    if not len(free) or answer.rounding.max() < _NEGLIGIBLE:
        return None
    columns = np.vstack([space.H[free], space.y])
    matrix = np.column_stack([columns[:, free], np.append(space.y[free], 0)])
    matrix[range(len(free)), range(len(free))] *= 1 + 16 * EPS  # rows may repeat
    effects = solve(matrix, columns)[:-1]
    rounding = EPS * space.lengths * np.linalg.norm(space.lengths * answer.alpha)
    return _SPREAD * np.hypot(np.linalg.norm(effects.T * rounding[free], axis=1), rounding)
