"""`fit`: choosing a method for the problem, and checking what it returns."""

import math
import warnings

import numpy as np
from numpy.typing import ArrayLike

from ...core.errors import SCALING_ADVICE, IndefiniteKernelWarning, InexactSolutionWarning
from ...core.inputs import EXACT_ROWS, MAX_ROWS, require_size
from ...core.kernels import LINEAR, RBF, Kernel, Linear
from ...core.mercer import mercer_objection
from ...core.optimality import EPS
from ...core.problem import Problem
from ...core.solution import Solution
from .chunking import AllRows, solve_in_chunks
from .newton import EXACT_TOLERANCE, newton
from .progress import Report, running
from .smo_state import LIBSVM_TOLERANCE, State, take_steps
from .spaces import FeatureSpace, GramSpace, space_of

FOR_MORE_ROWS = "Use a sample of the rows, or scikit-learn's LinearSVC or SGDClassifier."
_SMO_FIRST_FROM = 500  # rows


def fit(X: ArrayLike, y: ArrayLike, kernel: Kernel = LINEAR, C: float = 1) -> Solution:
    """Train an SVM on the points X, one in each row, and their labels y.

    y holds any two labels: the later in sorted order is +1. `C=math.inf` is the hard margin, and
    raises `NotSeparableError` if there is none. Up to 2,000 rows, the answer meets the KKT
    conditions to rounding, and α is exactly 0 or exactly C where it belongs there. From there to
    the limit of 100,000 rows, it meets them to 0.001, as LIBSVM does. An answer that could not be
    confirmed comes with an `InexactSolutionWarning`.
    """
    require_size(X, "fit", MAX_ROWS, FOR_MORE_ROWS)
    problem = Problem.checked(X, y, kernel, C)
    with running(len(problem.y)) as report:
        return train(problem, None, check_convex(problem, stacklevel=3), report, stacklevel=3)


def refit(X: ArrayLike, y: ArrayLike, kernel: Kernel, C: float, earlier: Solution) -> Solution:
    """`fit`, started from an earlier solution if that is of nearly the same problem.

    This is for the RBF, whose α is unique for distinct points, whatever the start.
    """
    problem, before = Problem.checked(X, y, kernel, C), earlier.kernel
    if (
        isinstance(kernel, RBF)
        and isinstance(before, RBF)
        and all(0.5 < ratio < 2 for ratio in (C / earlier.C, kernel.gamma / before.gamma))
        and np.array_equal(problem.y, earlier.y)
        and len(problem.y) <= EXACT_ROWS
    ):
        with running(len(problem.y)) as report:
            return solve_exactly(problem, earlier.alpha / earlier.C * C, report, stacklevel=3)
    return fit(X, y, kernel, C)


def train(
    problem: Problem, start: np.ndarray | None, convex: bool, report: Report, stacklevel: int
) -> Solution:
    """The method of `fit`, from α = `start` or from 0."""
    n = len(problem.y)
    if convex and (n <= EXACT_ROWS or problem.has_few_features):
        return solve_exactly(problem, start, report, stacklevel + 1)
    goal, limit = (1e-11, EXACT_TOLERANCE) if n <= EXACT_ROWS else (LIBSVM_TOLERANCE,) * 2
    all_rows = AllRows(problem, start)
    kkt_error = solve_in_chunks(all_rows, goal, convex, report)
    is_exact = kkt_error <= EXACT_TOLERANCE
    solution = Solution(problem, all_rows.alpha, all_rows.b, _is_exact=is_exact, _method="smo")
    return _checked(solution, kkt_error, limit, stacklevel + 1)


def check_convex(problem: Problem, stacklevel: int) -> bool:
    """Whether the dual is a convex problem. If it is not, warn."""
    objection = mercer_objection(problem.kernel, problem.X)
    if objection:
        message = f"{objection} The answer is a stationary point, which may not be the best one."
        warnings.warn(message, IndefiniteKernelWarning, stacklevel)
    return not objection


def solve_exactly(
    problem: Problem, start: np.ndarray | None, report: Report, stacklevel: int
) -> Solution:
    """Solve a convex problem to rounding, from another method's α if there is one."""
    space, delta, is_given = space_of(problem), 0.0, start is not None
    if isinstance(space, GramSpace) and len(problem.y) >= _SMO_FIRST_FROM:
        start, delta = _head_start(space, start)
    answer = newton(space, start, report, delta)
    # A start can mislead. But if only rounding is left after our own, a second try gains nothing.
    is_doubtful = is_given or (start is not None and not answer.is_optimal(16, 16))
    if is_doubtful and not answer.kkt_error <= EXACT_TOLERANCE:
        answer = newton(space, None, report)
    kkt_error = answer.kkt_error
    w = answer.w if isinstance(space, FeatureSpace) else None
    solution = Solution(
        problem, answer.alpha, answer.b, w, _is_exact=kkt_error <= EXACT_TOLERANCE, _method="newton"
    )
    return _checked(solution, kkt_error, EXACT_TOLERANCE, stacklevel + 1)


def _head_start(space: GramSpace, start: np.ndarray | None) -> tuple[np.ndarray, float]:
    """α after a step of SMO for each row, and a δ to go on with. It skips the largest systems."""
    H, y = space.H, space.y
    alpha, signs = np.zeros(len(y)) if start is None else start, {1: y, -1: -y}
    state = State(y, space.C, alpha, y * (1 - space.margins(alpha)))
    state, _ = take_steps(
        state, lambda i: H[i] * signs[y.item(i)], H.diagonal().copy(), len(y), LIBSVM_TOLERANCE
    )
    if math.isinf(space.C):
        # If the points where the classes mix most have no hard margin, then the whole has none.
        crowded = (abs(H) @ state.alpha).argmax()
        rows = np.argsort(-abs(H[crowded]))[:200]
        newton(GramSpace(H[np.ix_(rows, rows)], y[rows], space.C))
    return state.alpha, max(state.gap, LIBSVM_TOLERANCE) / state.alpha.max()


def _checked(solution: Solution, kkt_error: float, limit: float, stacklevel: int) -> Solution:
    if not (np.isfinite(solution.alpha).all() and np.isfinite(solution.b)):
        raise ValueError(f"The numbers overflowed while solving. {SCALING_ADVICE}")
    if not kkt_error <= limit:
        extent = f"hold only to about {kkt_error:.0e}" if kkt_error < 1 else "could not be met"
        message = f"The answer is not exact: the KKT conditions {extent}. {SCALING_ADVICE}"
        warnings.warn(message, InexactSolutionWarning, stacklevel)
    elif isinstance(solution.kernel, Linear):
        lost = EPS * (abs(solution.w) @ abs(solution._problem.centre))
        if lost > LIBSVM_TOLERANCE:
            message = (
                "The points are so far from the origin that rounding changes X @ w + b by about "
                f"{lost:.0e}. decision_function and predict are not affected. To use w and b, "
                "subtract each feature's mean before you fit."
            )
            warnings.warn(message, InexactSolutionWarning, stacklevel)
    return solution
