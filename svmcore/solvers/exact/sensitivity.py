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


def doubt_in_f(answer: Iterate) -> float:
    """The largest likely error of any f(xᵢ), relative to it where |f(xᵢ)| > 1."""
    space = answer.space
    if isinstance(space, FeatureSpace):
        errors = _from_features(space, answer)
    else:
        errors = _from_gram(space, answer)
    if errors is None:
        return 0.0
    return float(np.nan_to_num(errors / abs(1 - answer.shortfall).clip(1), nan=np.inf).max())


def _from_features(space: FeatureSpace, answer: Iterate) -> np.ndarray | None:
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
    R = np.linalg.qr(np.vstack([held, np.eye(m, m + 1)]), mode="r")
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
    return np.hypot(np.linalg.norm(effects.T * rounding[free], axis=1), rounding)
