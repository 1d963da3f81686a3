"""The primal in cvxpy: chapter 4's hard margin, and chapter 6's slack variables."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..core.habits import points_the_way
from ..core.inputs import EXACT_ROWS, require_size
from ..core.kernels import LINEAR
from ..core.problem import Problem
from ..core.solution import Solution
from .clarabel import solve_with_clarabel
from .exact.finishing import Outcome, conclude
from .exact.progress import running


def minimise_primal(problem: Problem) -> Outcome:
    """cvxpy's own w and b. α holds the multipliers of the margin constraints."""
    import cvxpy as cp

    X, y, C = problem.features, problem.y, problem.C  # the points, moved to lie around the origin
    w, b = cp.Variable(X.shape[1]), cp.Variable()

    if math.isinf(C):
        objective = cp.Minimize(cp.sum_squares(w) / 2)
        constraints = [cp.multiply(y, X @ w + b) >= 1]
    else:
        xi = cp.Variable(len(y))
        objective = cp.Minimize(cp.sum_squares(w) / 2 + C * cp.sum(xi))
        constraints = [cp.multiply(y, X @ w + b) >= 1 - xi, xi >= 0]
    primal = cp.Problem(objective, constraints)
    failure = solve_with_clarabel(primal)

    if w.value is None or b.value is None:
        return Outcome(None, failure)
    alpha = np.clip(constraints[0].dual_value, 0, C)
    return Outcome(Solution(problem, alpha, float(b.value), w.value, _method="cvxpy"), failure)


@points_the_way
def solve_primal(X: ArrayLike, y: ArrayLike, C: float = 1, *, finish: bool = True) -> Solution:
    """Minimise ½‖w‖² + CΣξᵢ subject to yᵢ(w·xᵢ + b) ≥ 1 − ξᵢ and ξᵢ ≥ 0, in cvxpy.

    cvxpy stops near the optimum, where no α is exactly 0 or C. Newton's method then supplies the
    last digits, unless `finish=False`. If cvxpy did not get near, Newton's method finds the
    optimum, and a `ConvergenceWarning` says so.

    The kernel is linear, and the limit is 2,000 rows. The rest is as in `fit`.
    """
    require_size(X, "solve_primal", EXACT_ROWS, "Use fit.")
    problem = Problem.checked(X, y, LINEAR, C)
    with running(len(problem.y)) as report:
        return conclude(problem, minimise_primal(problem), finish, report)
