"""The active-set method: the quickest way to the optimum of a small problem from near it.

It solves for the free α with the others held at 0 or C. A free α that meets a bound on the way is
held there. If none does, the held α that most violates its condition is set free. A step changes
the kind of only one point, but costs a fraction of a step of Newton's method.
"""

import numpy as np

from ...core.optimality import EPS
from .linear_systems import solve
from .spaces import GramSpace, Space

_ROWS = range(100, 500)  # fewer are quick anyway, and more make its matrix too costly
MOST_FREE = 64  # in a start; with more, Newton's method is quicker
_MOST_STEPS = 120
_CLEAR = 1e-7  # a y·f that is this far from 1 is surely off the margin


def suits(space: Space) -> bool:
    """Whether the problem is small, and its Gram matrix has digits to spare at this C."""
    n = len(space.y)
    return n in _ROWS and bool(EPS * space.C * n * space.lengths.max() ** 2 <= 1e-5)


def settle(space: Space, start: np.ndarray) -> tuple[np.ndarray, float] | None:
    """The optimal α and b. None if they are not found soon, or another α may be optimal too."""
    n, C = len(start), space.C
    # b is treated as one more unknown, whose row says that Σαᵢyᵢ = total.
    matrix = np.empty((n + 1, n + 1))
    matrix[:n, :n] = space.H if isinstance(space, GramSpace) else space.Z @ space.Z.T.copy()
    matrix[n] = matrix[:, n] = np.append(space.y, 0)
    shift = 64 * EPS * space.lengths.max() ** 2  # gives a flat direction a long step, to a bound
    start = _balanced(space, start)
    x = np.append(start, 0)
    wanted = np.append(space.target * np.ones(n), space.total)
    shortfall = wanted - matrix.dot(x)
    side = np.append((start == 0) * 1.0 - (start == C), 0)  # the way that each held α can move
    free = np.flatnonzero(side[:n] == 0).tolist() or [int((side * shortfall)[:n].argmax())]
    if len(free) > MOST_FREE:
        return None
    side[free] = 0
    for _ in range(_MOST_STEPS):
        unknowns = np.array([*free, n])
        rows = matrix.take(unknowns, axis=0)
        system = rows.take(unknowns, axis=1)
        system.reshape(-1)[: -1 : len(free) + 2] += shift
        step, now = solve(system, shortfall[unknowns]), x[unknowns]
        t, blocked = _first_bound(now.tolist()[:-1], step.tolist()[:-1], C)
        step *= t
        x[unknowns] = now + step
        shortfall -= step.dot(rows)
        if blocked is not None:
            row = free.pop(blocked)
            x[row], side[row] = (C, -1) if step[blocked] > 0 else (0, 1)
            continue
        violations = side * shortfall
        worst = int(violations.argmax())
        if not violations.item(worst) > _CLEAR / 100:
            break
        free.append(worst)
        side[worst] = 0
    else:
        return None
    sizes = abs(np.linalg.eigvalsh(system)) if np.isfinite(x).all() else np.zeros(1)
    if np.count_nonzero(violations[:n] > -_CLEAR) > len(free) or not sizes.min() > 100 * shift:
        return None
    x[unknowns] += solve(system, wanted[unknowns] - rows.dot(x))  # removes the steps' rounding
    alpha = x[:n].clip(0, C)
    if len(free) == 1:  # Σαᵢyᵢ fixes it, perhaps at a bound but for rounding
        alpha[free] = _snapped(alpha[free[0]], C)
    return alpha, x[n]


def _balanced(space: Space, alpha: np.ndarray) -> np.ndarray:
    """α with Σαᵢyᵢ = total. The heavier class gives up its surplus where y·f is largest."""
    surplus = space.y.dot(alpha) - space.total
    if abs(surplus) < 1e-12 * space.C:
        return alpha
    rows = np.flatnonzero(alpha * space.y * surplus > 0)
    rows = rows[np.argsort(-space.margins(space.w_of(alpha))[rows])]
    alpha = alpha.copy()
    alpha[rows] = np.minimum(alpha[rows], (alpha[rows].cumsum() - abs(surplus)).clip(0))
    return alpha


def _snapped(alpha: float, C: float) -> float:
    return 0.0 if alpha < 1e-12 * C else C if alpha > (1 - 1e-12) * C else alpha


def _first_bound(alpha: list[float], step: list[float], C: float) -> tuple[float, int | None]:
    """How much of the step fits in the box, and which α stops it. A lone one must stay free."""
    t, blocked = 1.0, None
    if len(alpha) > 1:
        for place, (value, change) in enumerate(zip(alpha, step, strict=True)):
            if change and not 0 <= value + t * change <= C:
                t, blocked = max(((C if change > 0 else 0) - value) / change, 0.0), place
    return t, blocked
