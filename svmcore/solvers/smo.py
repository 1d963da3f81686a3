"""Sequential minimal optimisation, as chapter 10 writes it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import NotSeparableError
from ..core.habits import points_the_way
from ..core.inputs import MAX_ROWS, require_size
from ..core.kernels import LINEAR, Kernel, kernel_diagonal
from ..core.optimality import EPS, bias
from ..core.problem import Problem
from ..core.solution import Solution
from .exact.finishing import Outcome, conclude
from .exact.kernel_rows import gram_rows
from .exact.progress import Report, running
from .exact.smo_state import LIBSVM_TOLERANCE
from .exact.training import FOR_MORE_ROWS, check_convex


class State(NamedTuple):
    """Where SMO stands. The next step overwrites both arrays."""

    steps: int
    pair: tuple[int, int] | None
    gap: float
    alpha: np.ndarray
    wanted: np.ndarray  # bₖ = yₖ − w·φ(xₖ), the bias that would put point k on its margin boundary

    def solution(self, problem: Problem) -> Solution:
        b = bias(self.alpha, problem.y, problem.C, self.wanted)
        return Solution(problem, self.alpha, b, _method="smo")


def room(alpha: np.ndarray, y: np.ndarray, C: float) -> tuple[np.ndarray, np.ndarray]:
    """How far each αₖyₖ can go up, and how far down."""
    return np.where(y > 0, C - alpha, alpha), np.where(y > 0, alpha, C - alpha)


def iterates(
    problem: Problem, tolerance: float, max_steps: int, second_order: bool = True
) -> Iterator[State]:
    """The start, and the state after each step, until the KKT gap is within the tolerance."""
    y, C = problem.y, problem.C
    row, diagonal = gram_rows(problem), kernel_diagonal(*problem.working_form)
    alpha, wanted = np.zeros(len(y)), y.astype(float)
    steps, pair = 0, None
    while True:
        up, down = room(alpha, y, C)
        i = int(np.where(up > 0, wanted, -np.inf).argmax())  # the highest lower bound on b
        j = int(np.where(down > 0, wanted, np.inf).argmin())  # the lowest upper bound
        gap = wanted[i] - wanted[j]
        yield State(steps, pair, max(float(gap), 0.0), alpha, wanted)
        if not gap > tolerance or steps >= max_steps:
            return

        K_i = row(i)
        flat = EPS * abs(K_i[i]) + 1e-200  # the chapter's 1e-12, for data of any scale
        eta = np.maximum(K_i[i] + diagonal - 2 * K_i, flat)  # the curvature with every partner
        slope = wanted[i] - wanted
        if second_order:  # LIBSVM's partner, whose full step would gain the most
            j = int(np.where((down > 0) & (slope > 0), slope**2 / eta, -np.inf).argmax())
        K_j = row(j)

        t = min(slope[j] / eta[j], up[i], down[j])
        if math.isinf(C) and t * flat > slope[j] / 2:
            raise NotSeparableError  # no curvature and no bound: Q rises for ever
        alpha[i] = _moved(alpha[i], y[i] * t, C)
        alpha[j] = _moved(alpha[j], -y[j] * t, C)
        wanted -= t * (K_i - K_j)
        steps, pair = steps + 1, (i, j)


def _moved(alpha: float, change: float, C: float) -> float:
    """α + change, but exactly 0 or C where only rounding would keep it from that bound."""
    bound = C if change > 0 else 0.0
    rounding = 4 * EPS * (alpha + abs(change))
    return bound if abs(bound - alpha) - abs(change) <= rounding else alpha + change


def run_smo(problem: Problem, report: Report) -> Outcome:
    """SMO's own answer, at LIBSVM's tolerance or at the limit on steps."""
    n = len(problem.y)
    for state in iterates(problem, LIBSVM_TOLERANCE, min(200 * n, max(20_000, 3 * n))):
        report(f"step {state.steps:,}, KKT gap {state.gap:.1e} (goal {LIBSVM_TOLERANCE:.0e})")
    failure = f"SMO stopped after {state.steps:,} steps, with a KKT gap of {state.gap:.2g}"
    return Outcome(state.solution(problem), None if state.gap <= LIBSVM_TOLERANCE else failure)


@points_the_way
def smo(
    X: ArrayLike, y: ArrayLike, kernel: Kernel = LINEAR, C: float = 1, *, finish: bool = True
) -> Solution:
    """Train an SVM by sequential minimal optimisation, two multipliers at a time.

    SMO only approaches the optimum, and stops at a KKT gap of 0.001. Newton's method then supplies
    the last digits, unless `finish=False`. If SMO runs out of steps first, as it may at a large C,
    Newton's method finds the optimum, and a `ConvergenceWarning` says so.

    The rest is as in `fit`. To watch it work, use `smo_steps`.
    """
    require_size(X, "smo", MAX_ROWS, FOR_MORE_ROWS)
    problem = Problem.checked(X, y, kernel, C)
    with running(len(problem.y)) as report:
        convex = check_convex(problem)
        return conclude(problem, run_smo(problem, report), finish, report, convex)
