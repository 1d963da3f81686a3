"""The exact solver: Newton's method on an augmented Lagrangian (the method of multipliers).

Each round maximises Q(α) − δ/2 ‖α − α_old‖². That has a unique answer even when the Gram matrix
is singular, and its KKT conditions fit on one line:

    αᵢ = clip(trialᵢ, 0, C),   where   trialᵢ = α_oldᵢ + (1 − yᵢf(xᵢ))/δ.

Its primal is the SVM's, with the corner of the hinge loss rounded off. That is piecewise quadratic
in (w, b), so Newton's method ends on the exact minimum as soon as it has the right free set. From
round to round δ shrinks, and the corner sharpens. When α no longer moves, it is the SVM's optimum,
and the clipping has left exact zeros and exact Cs. The cost hardly depends on C.
"""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from ...core.errors import NotSeparableError
from ...core.optimality import EPS, bias, violations
from .active_set import MOST_FREE, settle, suits
from .progress import Report
from .spaces import UPDATES_FROM, Direction, Space

EXACT_TOLERANCE = 1e-6  # the largest KKT error of an answer that is called exact
MAX_ROUNDS = 120
MAX_STEPS = 300  # in one round
_HAND_OVER = 24  # free rows, from which the active-set method is the quicker way to the end


class Iterate:
    """α, w and b, and how near they are to the optimum."""

    def __init__(
        self, space: Space, alpha: np.ndarray, w: np.ndarray | None, b: float | None
    ) -> None:
        self.space, self.alpha, self.w = space, alpha, space.w_of(alpha, w)
        self.free = _inside(alpha, space.C)
        wanted_b = space.y * (space.target - space.margins(self.w))
        self.b = bias(alpha, space.y, space.C, wanted_b) if b is None or not self.free.any() else b
        self.shortfall = space.y * (wanted_b - self.b)  # 1 − yᵢf(xᵢ)
        self.rounding = space.rounding(self.w) + EPS * (1 + abs(self.b))
        self.violations = violations(alpha, space.C, self.shortfall)

    def is_optimal(self, margins: float, sums: float) -> bool:
        """Whether the margins and the two sums over α are right, to so many units of rounding."""
        on_margins = (self.violations <= margins * self.rounding).all()
        return bool(on_margins and _infeasibility(self.space, self.alpha, self.w) <= sums)

    @cached_property
    def kkt_error(self) -> float:
        """The largest KKT violation, counting one that rounding could hide."""
        if not _infeasibility(self.space, self.alpha, self.w) <= 1e4:
            return math.inf
        hidden = self.rounding / 8 - abs(self.shortfall) * ~self.free
        return float(np.maximum(self.violations, hidden).max())


def newton(
    space: Space, start: np.ndarray | None = None, report: Report | None = None, delta: float = 0
) -> Iterate:
    """Solve the problem from α = `start`, or from 0. Check the `kkt_error` of the result.

    `delta` is the first δ. A small one saves rounds if the start is known to be near.
    """
    C, n = space.C, len(space.y)
    now = Iterate(space, np.zeros(n) if start is None else start, None, 0.0)
    may_settle = suits(space)  # then the rounds need only bring α near, in few and easy steps
    if not delta > 0:
        # Any δ converges. These factors took the least time on two-dimensional examples.
        curvature = (0.001 if space.is_smooth else 0.02) * np.mean(space.lengths**2)
        delta = max((0.1 if may_settle else 0.5) / C, curvature) or 1.0
    seen, patience = [now], 8
    for number in range(1, MAX_ROUNDS):
        now, steps = _round(now, delta, is_rough=may_settle)
        if patience < 0 or not np.isfinite(now.shortfall).all():
            break
        if math.isinf(C) and space.hulls_touch(now.alpha):
            raise NotSeparableError
        if report:
            report(f"round {number}, KKT violation {now.violations.max():.1e}")
        size = np.count_nonzero(now.free)
        # With a smooth kernel most of these rows have yet to leave, and each takes a step.
        if may_settle and size <= (_HAND_OVER if space.is_smooth else MOST_FREE):
            may_settle = False
            if answer := by_active_set(space, now.alpha):
                return answer
        seen.append(now)
        if now.is_optimal(margins=4, sums=4):
            break
        # Below this δ, rounding divided by δ would swamp α.
        least_delta = (
            16 * now.rounding[now.alpha > 0].min(initial=1) / (now.alpha.max() or math.inf)
        )
        # Give up after a few rounds at that δ, or sooner if they do not settle.
        if delta <= 2 * least_delta:
            patience -= 1
        if steps == MAX_STEPS:
            patience -= 4
        # A new δ needs a new factorisation. If that is large, keep a δ that gains digits quickly.
        if size > UPDATES_FROM and 20 * now.violations.max() < seen[-2].violations.max():
            continue
        # A round of one step kept its free set. That is probably the final one, unless it is far
        # larger than the number of unknowns.
        is_final = steps == 1 and size <= max(200, 2 * len(now.w))
        shrink = 5 if may_settle and size <= 3 * _HAND_OVER else 10
        delta = max(delta / (1e4 if is_final else shrink), least_delta)
    best = seen[-1]
    if not best.kkt_error <= EXACT_TOLERANCE:  # rounding took over: an earlier round may be better
        best = min(reversed(seen), key=_badness)
    return _tidied(best, delta)


def by_active_set(space: Space, start: np.ndarray) -> Iterate | None:
    """The only optimum, if the active-set method finds it and it passes the same test."""
    found = settle(space, start)
    if found is None:
        return None
    now = Iterate(space, found[0], None, found[1])
    rounds = 0
    while not now.is_optimal(4, 4):  # as when w has coordinates, and their sum over α has cancelled
        if rounds == 3:
            return None
        now, rounds = _round(now, 1e-7 / space.C)[0], rounds + 1
    free = now.alpha[now.free]
    is_clear = (np.minimum(free, space.C - free) > 1e-8 * now.alpha.max()).all()
    return now if is_clear and now.kkt_error <= EXACT_TOLERANCE else None


def _badness(iterate: Iterate) -> float:
    """The KKT error. Iterates that are merely unfinished tie, so that the latest of them wins."""
    is_sound = iterate.kkt_error < math.inf and np.median(iterate.rounding) < 0.01
    return min(iterate.kkt_error, 1) if is_sound else math.inf


def _infeasibility(space: Space, alpha: np.ndarray, w: np.ndarray) -> float:
    """The error in w = Σαᵢyᵢφ(xᵢ) and in Σαᵢyᵢ = 0, in units of rounding."""
    surplus = abs(space.y @ alpha - space.total)
    return max(surplus / (4 * EPS * alpha.sum() or 1), space.mismatch(alpha, w))


def _inside(alpha: np.ndarray, C: float) -> np.ndarray:
    return (alpha > 0.0) & np.less(alpha, C)


def _clip(trial: np.ndarray, C: float) -> np.ndarray:
    return np.minimum(np.maximum(trial, 0.0), C)  # np.clip is slower on short arrays


def _round(old: Iterate, delta: float, is_rough: bool = False) -> tuple[Iterate, int]:
    """Maximise Q(α) − δ/2 ‖α − α_old‖², and count the Newton steps that it took."""
    space, C, w, b = old.space, old.space.C, old.w, old.b
    trial = old.alpha + np.where(abs(old.shortfall) > 2 * old.rounding, old.shortfall / delta, 0)
    # The first step bets that the free set stays as it was, and lets its α run past the box.
    is_first = not old.alpha.any()
    free = space.first_free(8 if is_rough else 3) if is_first else old.free
    alpha = np.where(free, trial, old.alpha)
    for steps in range(1, MAX_STEPS + 1):
        direction = space.newton(alpha, free.nonzero()[0], w, delta)
        move = direction.yf / delta
        ahead = trial - move
        # The rows that a full step would take into, or out of, the free set.
        switching = _clip(ahead, C) != np.where(free, ahead, alpha)
        settled, t = not np.count_nonzero(switching), 1.0
        if not settled:
            rows = switching & ~free & (not is_first) if steps == 1 else switching
            t = _step_length(direction, move, trial, alpha, free, rows, C)
        trial = trial - t * move
        w = w + t * direction.w
        b = b + t * direction.b
        alpha, free = _clip(trial, C), _inside(trial, C)
        if not np.count_nonzero(free) and (shift := _restoring_shift(space, trial)):
            trial, b, settled = trial - shift * space.y, b + shift * delta, False
            alpha, free = _clip(trial, C), _inside(trial, C)
        # The first round only has to bring α near, so it ends once most rows keep their kind.
        if steps > 1 and t > 0.5 and (is_first or is_rough):
            changes, size = np.count_nonzero(switching), np.count_nonzero(free)
            if is_first and changes <= (1 if is_rough else 0.3) * size:
                break
            if is_rough and changes + size <= 1.2 * _HAND_OVER:
                break
        # In a degenerate problem, rounding alone can switch a row back and forth for ever.
        if settled or (steps % 8 == 0 and _infeasibility(space, alpha, w) <= 1):
            break
    return Iterate(space, alpha, w, b), steps


def _step_length(
    direction: Direction,
    move: np.ndarray,
    trial: np.ndarray,
    alpha: np.ndarray,
    free: np.ndarray,
    switching: np.ndarray,
    C: float,
) -> float:
    """The t from 0 to 1 at which the primal is lowest along the direction."""
    rows = switching.nonzero()[0]
    if not len(rows):
        return 1.0
    curvatures = direction.yf * move
    descent = direction.w_squared + curvatures.dot(free)
    steady = direction.w_squared + curvatures.dot(free & ~switching)
    trial = trial[rows]
    move = move[rows]
    alpha = alpha[rows]
    d_yf = direction.yf[rows]

    def slope(t: float) -> float:
        return t * steady - descent + d_yf.dot(alpha - _clip(trial - t * move, C))

    if (at_end := slope(1)) <= 0:
        return 1.0
    kinks = (trial / move).tolist() + ((trial - C) / move).tolist()
    return _root(slope, [0, *sorted(t for t in kinks if 0 < t < 1), 1], at_end)


def _restoring_shift(space: Space, trial: np.ndarray) -> float:
    """The change in b/δ that restores Σαᵢyᵢ. With no free point, Newton's step cannot find it."""
    y, alpha = space.y, _clip(trial, space.C)
    surplus = abs(y @ alpha - space.total)
    if not surplus > 4 * EPS * alpha.sum():
        return 0.0
    kinks = np.sort(np.concatenate([y * trial, y * (trial - min(space.C, 2 * surplus))]))
    return _root(lambda s: space.total - y @ _clip(trial - s * y, space.C), kinks.tolist())


def _root(rising: Callable[[float], float], kinks: list[float], high: float | None = None) -> float:
    """Where a function that rises in straight lines from kink to kink crosses zero.

    `high` is its value at the last kink, if that is known.
    """
    first, last, low = 0, len(kinks) - 1, None
    while last - first > 1:
        middle = (first + last + 1) // 2
        if (value := rising(kinks[middle])) < 0:
            first, low = middle, value
        else:
            last, high = middle, value
    left, right = kinks[first], kinks[last]
    low = rising(left) if low is None else low
    high = rising(right) if high is None else high
    if high <= 0 or low >= 0:
        return right if high <= 0 else left
    return left + (right - left) * low / (low - high)


def _tidied(now: Iterate, delta: float) -> Iterate:
    """Try exact values in place of those next to 0 or C, and keep them if they are optimal too.

    A point can lie on the margin and yet have α = 0. Rounding then leaves it a tiny α.
    """
    space, C = now.space, now.space.C
    for near in (1e-8, 1e-13):
        alpha = np.where(now.alpha < near * now.alpha.max(), 0, now.alpha)
        alpha[alpha > (1 - near) * C] = C
        if (alpha == now.alpha).all():
            break
        tidy = Iterate(space, alpha, now.w, now.b)
        if not tidy.is_optimal(4, 4):  # let the free α make up for the change
            step = space.newton(alpha, tidy.free.nonzero()[0], now.w, delta)
            alpha = _clip(alpha - tidy.free * step.yf / delta, C)
            tidy = Iterate(space, alpha, now.w + step.w, now.b + step.b)
        now = tidy if tidy.is_optimal(16, 16) else now
    w = space.without_noise(now.alpha, now.w)
    if (w != now.w).any() and (tidy := Iterate(space, now.alpha, w, None)).is_optimal(16, 2e3):
        change = abs(tidy.shortfall - now.shortfall).max()
        if change <= EXACT_TOLERANCE or not now.free.any():
            return tidy
        now.kkt_error = max(now.kkt_error, change)  # rounding cannot tell two different f apart
    return now
