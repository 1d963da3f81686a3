"""SMO and Newton's method on a chunk of the rows at a time, for large or indefinite problems.

The other α are held fixed, so only the chunk's own Gram matrix is needed. SMO soon finds roughly
which points matter, but at large C it then zigzags among the free ones for millions of steps.
Newton's method settles all of those at once.
"""

import math

import numpy as np

from ...core.errors import NotSeparableError
from ...core.kernels import kernel_diagonal, kernel_matrix, kernel_sum
from ...core.optimality import EPS, bias, hulls_touch
from ...core.problem import Problem
from .kernel_rows import has_rough_sum, quickest_form, rough_sum
from .newton import newton
from .progress import Report
from .smo_state import State, take_steps
from .spaces import GramSpace

SMO_ROWS = 500
CHUNK_ROWS = 1_200
MAX_ROUNDS = 100


class AllRows:
    """Every row's α, and the b that each row wants: see `core.optimality`."""

    def __init__(self, problem: Problem, start: np.ndarray | None) -> None:
        self.y, self.C, self.steps = problem.y.astype(float), problem.C, 0
        self.diagonal = kernel_diagonal(*problem.working_form)
        self.kernel, self.left, self.right = quickest_form(*problem.working_form)
        # Six digits are enough to steer SMO, unless a large C magnifies the errors.
        self.is_rough = start is None and self.C <= 100 and has_rough_sum(self.kernel, self.left)
        self.alpha, self.wanted_b = np.zeros(len(self.y)), self.y.copy()
        self.assign(np.arange(len(self.y)), self.alpha if start is None else start)

    @property
    def b(self) -> float:
        return bias(self.alpha, self.y, self.C, self.wanted_b)

    def gram(self, rows: np.ndarray) -> np.ndarray:
        return kernel_matrix(self.kernel, self.left[rows], self.right[rows])

    def assign(self, rows: np.ndarray, alpha: np.ndarray) -> None:
        """Set the multipliers of any rows at once. A large fit spends most of its time here."""
        change = (alpha - self.alpha[rows]) * self.y[rows]
        total = rough_sum if self.is_rough else kernel_sum
        self.wanted_b -= total(self.kernel, self.left, self.right[rows], change)
        self.alpha[rows] = alpha
        self.gap = self.part(slice(None)).gap

    def recompute(self) -> None:
        """Work out every f afresh, and keep to double precision from now on."""
        alpha = self.alpha
        self.alpha = np.zeros(len(self.y))
        self.is_rough = False
        self.wanted_b = self.y.copy()
        self.assign(np.arange(len(alpha)), alpha)

    def part(self, rows: np.ndarray | slice) -> State:
        return State(self.y[rows], self.C, self.alpha[rows], self.wanted_b[rows])


def solve_in_chunks(all_rows: AllRows, tolerance: float, convex: bool, report: Report) -> float:
    """Bring the KKT gap within the tolerance if possible, and return the KKT error that is left."""
    n, lengths = len(all_rows.y), np.sqrt(abs(all_rows.diagonal))
    if convex and math.isinf(all_rows.C):
        _solve_chunk(all_rows, convex, report)  # finds an overlap long before SMO would
    if all_rows.is_rough:
        _run_smo(all_rows, 3 * n, tolerance, report)
        all_rows.recompute()
    for _ in range(MAX_ROUNDS):
        # Well-scaled problems end within 3n steps.
        _run_smo(all_rows, max(min(n, 2000), 3 * n - all_rows.steps), tolerance, report)
        w_squared = all_rows.alpha @ (1 - all_rows.y * all_rows.wanted_b)
        ran_away = not (convex or np.isfinite(w_squared))  # along a negative curvature
        if math.isinf(all_rows.C) and (ran_away or hulls_touch(all_rows.alpha, w_squared, lengths)):
            raise NotSeparableError
        rounding = EPS * np.median(lengths) * (lengths @ all_rows.alpha)
        if not all_rows.gap > max(tolerance, rounding) or rounding > 0.01:
            break
        _solve_chunk(all_rows, convex, report)
    return max(all_rows.gap, rounding / 8)


def _run_smo(all_rows: AllRows, steps: int, tolerance: float, report: Report) -> None:
    """Take about so many steps, each time among the worst violators and the ones before them."""
    end, worst = all_rows.steps + steps, np.arange(0)
    while all_rows.steps < end and all_rows.gap > tolerance:
        rows = np.arange(len(all_rows.y))
        if len(rows) > SMO_ROWS:
            before, count = worst, SMO_ROWS // 4
            at_least, at_most = all_rows.part(slice(None)).limits()
            worst = np.argpartition([-at_least, at_most], count)[:, :count].ravel()
            rows = np.union1d(before, worst)
        K, goal = all_rows.gram(rows), max(tolerance, all_rows.gap / 5)
        part, taken = take_steps(
            all_rows.part(rows), K.__getitem__, K.diagonal(), 2 * len(rows), goal
        )
        all_rows.steps += taken or 1
        all_rows.assign(rows, part.alpha)
        report(f"step {all_rows.steps:,}, KKT gap {all_rows.gap:.1e} (goal {tolerance:.0e})")


def _solve_chunk(all_rows: AllRows, convex: bool, report: Report) -> None:
    """Optimise the free α, and those whose points are nearest to changing their kind."""
    free = (all_rows.alpha > 0) & (all_rows.alpha < all_rows.C)
    excess = all_rows.y * (all_rows.b - all_rows.wanted_b)  # yᵢf(xᵢ) − 1
    distance_to_change = np.where(
        free, -abs(excess) - 1, np.where(all_rows.alpha > 0, -excess, excess)
    )
    # Ties are broken at random, since tables are often sorted by class.
    tie_breakers = np.random.RandomState(all_rows.steps).rand(len(free))
    rows = np.lexsort((tie_breakers, distance_to_change))[:CHUNK_ROWS]
    if not convex:
        rows = rows[free[rows]]
    if len(rows) < 2:
        return
    y = all_rows.y[rows]
    alpha = all_rows.alpha[rows]
    K = all_rows.gram(rows)
    H = (K if convex else _convex_part(K)) * np.outer(y, y)
    target = y * all_rows.wanted_b[rows] + H @ alpha  # gives the chunk's Q the slope of the whole
    answer = newton(GramSpace(H, y, all_rows.C, target, y @ alpha), alpha, report)
    if answer.kkt_error < math.inf:
        all_rows.assign(rows, answer.alpha)


def _convex_part(K: np.ndarray) -> np.ndarray:
    """K without its negative curvature. It underrates every move, so Q can only rise."""
    K = K - K.mean(axis=0)
    values, vectors = np.linalg.eigh(K - K.mean(axis=1, keepdims=True))  # moves that keep Σαy
    return (vectors * values.clip(0)) @ vectors.T
