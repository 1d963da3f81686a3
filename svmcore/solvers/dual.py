"""The dual in cvxpy: chapter 5's, with chapter 6's upper bound C and chapter 7's kernel."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..core.habits import points_the_way
from ..core.inputs import EXACT_ROWS, require_size
from ..core.kernels import LINEAR, Kernel
from ..core.mercer import require_mercer
from ..core.problem import Problem
from ..core.solution import Solution
from .clarabel import solve_with_clarabel
from .exact.finishing import Outcome, conclude
from .exact.progress import running


def maximise_dual(problem: Problem) -> Outcome:
    """cvxpy's own α. b is the multiplier of the equality constraint."""
    import cvxpy as cp

    y, C = problem.y, problem.C
    alpha = cp.Variable(len(y))

    if problem.has_few_features:  # α·Hα = ‖w‖², and a short w is cheaper than the n × n matrix H
        w = cp.multiply(alpha, y) @ problem.features
        Q = cp.sum(alpha) - cp.sum_squares(w) / 2
    else:
        K = problem.gram()
        H = np.outer(y, y) * K
        Q = cp.sum(alpha) - cp.quad_form(alpha, cp.psd_wrap(H)) / 2
    constraints = [y @ alpha == 0, alpha >= 0]
    if math.isfinite(C):
        constraints.append(alpha <= C)
    dual = cp.Problem(cp.Maximize(Q), constraints)
    failure = solve_with_clarabel(dual)

    if alpha.value is None:
        return Outcome(None, failure)
    b = float(constraints[0].dual_value)
    return Outcome(Solution(problem, np.clip(alpha.value, 0, C), b, _method="cvxpy"), failure)


@points_the_way
def solve_dual(
    X: ArrayLike, y: ArrayLike, kernel: Kernel = LINEAR, C: float = 1, *, finish: bool = True
) -> Solution:
    """Maximise Q(α) subject to Σαᵢyᵢ = 0 and 0 ≤ αᵢ ≤ C, in cvxpy.

    cvxpy stops near the optimum, where no α is exactly 0 or C. Newton's method then supplies the
    last digits, unless `finish=False`. If cvxpy did not get near, Newton's method finds the
    optimum, and a `ConvergenceWarning` says so.

    It refuses an indefinite kernel, and more than 2,000 rows. The rest is as in `fit`.
    """
    require_size(X, "solve_dual", EXACT_ROWS, "Use fit, which needs no n × n matrix.")
    problem = Problem.checked(X, y, kernel, C)
    with running(len(problem.y)) as report:
        require_mercer(kernel, problem.X, "Use another kernel, or fit for a stationary point.")
        return conclude(problem, maximise_dual(problem), finish, report)
