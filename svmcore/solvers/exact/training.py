"""`fit`: choosing a method for the problem, and checking what it returns."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ...core.errors import SCALING_ADVICE, IndefiniteKernelWarning, InexactSolutionWarning, warn
from ...core.habits import points_the_way
from ...core.inputs import EXACT_ROWS, MAX_ROWS, require_size
from ...core.kernels import LINEAR, RBF, Kernel, Linear, kernel_diagonal, kernel_precision
from ...core.mercer import mercer_objection
from ...core.optimality import EPS
from ...core.problem import Problem
from ...core.solution import Solution
from .active_set import suits
from .chunking import AllRows, solve_in_chunks
from .newton import EXACT_TOLERANCE, Iterate, by_active_set, newton
from .progress import Report, running
from .sensitivity import doubt_in_f
from .smo_state import LIBSVM_TOLERANCE, State, take_steps
from .spaces import FeatureSpace, GramSpace, Space, space_of

FOR_MORE_ROWS = "Use a sample of the rows, or scikit-learn's LinearSVC or SGDClassifier."
_SMO_FIRST_FROM = 500  # rows


@points_the_way
def fit(X: ArrayLike, y: ArrayLike, kernel: Kernel = LINEAR, C: float = 1) -> Solution:
    """Train an SVM on the points X, one in each row, and their labels y.

    y holds any two labels: the later in sorted order is +1, but "+" and "+1" are always +1.
    `C=math.inf` is the hard margin, and raises `NotSeparableError` if there is none. Up to 2,000
    rows, the answer meets the KKT conditions to rounding, and α is exactly 0 or exactly C where it
    belongs there. From there to the limit of 100,000 rows, it meets them to 0.001, as LIBSVM does.
    If it cannot be confirmed to 0.001, a `ValueError` says what to change.
    """
    require_size(X, "fit", MAX_ROWS, FOR_MORE_ROWS)
    problem = Problem.checked(X, y, kernel, C)
    with running(len(problem.y)) as report:
        return train(problem, None, check_convex(problem), report)


def refit(X: ArrayLike, y: ArrayLike, kernel: Kernel, C: float, earlier: Solution) -> Solution:
    """`fit`, started from an earlier solution if that is of nearly the same problem.

    The start is used only where α is unique, so the answer does not depend on it.
    """
    problem, before = Problem.checked(X, y, kernel, C), earlier.kernel
    is_rbf = isinstance(kernel, RBF)
    if isinstance(kernel, RBF) and isinstance(before, RBF):
        is_near = 0.5 < kernel.gamma / before.gamma < 2
    else:
        is_near = problem.has_few_features and kernel == before
    if not (
        is_near
        and 0.5 < C / earlier.C < 2
        and np.array_equal(problem.y, earlier.y)
        and len(problem.y) <= EXACT_ROWS
    ):
        return fit(X, y, kernel, C)
    start = earlier.alpha / earlier.C * C
    with running(len(problem.y)) as report:
        space = space_of(problem)
        if suits(space) and (answer := by_active_set(space, start)):
            return _solution(problem, answer)
        # With the RBF and distinct points, α is always unique.
        return _solution(problem, _by_newton(space, start if is_rbf else None, report))


def train(problem: Problem, start: np.ndarray | None, convex: bool, report: Report) -> Solution:
    """The method of `fit`, from α = `start` or from 0."""
    n, precision = len(problem.y), kernel_precision(problem.kernel, problem.X)
    convex = convex and precision == EPS  # coarser rounding leaves small negative eigenvalues
    if convex and (n <= EXACT_ROWS or problem.has_few_features):
        return _solution(problem, _by_newton(space_of(problem), start, report))
    aims_at_exact = n <= EXACT_ROWS and precision == EPS
    all_rows = AllRows(problem, start)
    goal = max(1e-11, 100 * precision) if n <= EXACT_ROWS else LIBSVM_TOLERANCE
    error = solve_in_chunks(all_rows, goal, convex, report)
    if precision > EPS:
        lengths = np.sqrt(abs(kernel_diagonal(problem.kernel, problem.X)))
        error = max(error, precision * lengths.max() * math.hypot(*lengths * all_rows.alpha))
    is_exact = error <= EXACT_TOLERANCE
    solution = Solution(problem, all_rows.alpha, all_rows.b, _is_exact=is_exact, _method="smo")
    return _certified(solution, error, aims_at_exact)


def check_convex(problem: Problem) -> bool:
    """Whether the dual is a convex problem. If it is not, warn."""
    objection = mercer_objection(problem.kernel, problem.X)
    if objection:
        message = f"{objection} The answer is a stationary point, which may not be the best one."
        warn(message, IndefiniteKernelWarning)
    return not objection


def _by_newton(space: Space, start: np.ndarray | None, report: Report) -> Iterate:
    """Solve a convex problem to rounding, from another method's α if there is one."""
    delta, is_given = 0.0, start is not None
    if isinstance(space, GramSpace) and len(space.y) >= _SMO_FIRST_FROM:
        start, delta = _head_start(space, start)
    answer = newton(space, start, report, delta)
    # A start can mislead. But if only rounding is left after our own, a second try gains nothing.
    is_doubtful = is_given or (start is not None and not answer.is_optimal(16, 16))
    if is_doubtful and not answer.kkt_error <= EXACT_TOLERANCE:
        answer = newton(space, None, report)
    return answer


def _solution(problem: Problem, answer: Iterate) -> Solution:
    error = answer.kkt_error
    if error <= LIBSVM_TOLERANCE:
        error = max(error, doubt_in_f(answer))
    w = answer.w if isinstance(answer.space, FeatureSpace) else None
    solution = Solution(
        problem, answer.alpha, answer.b, w, _is_exact=error <= EXACT_TOLERANCE, _method="newton"
    )
    return _certified(solution, error, aims_at_exact=True)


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


def _certified(solution: Solution, error: float, aims_at_exact: bool) -> Solution:
    """The solution, if y·f is right to 0.001. `error` is the most by which it may be wrong."""
    if not (np.isfinite(solution.alpha).all() and math.isfinite(solution.b)):
        raise ValueError(f"The numbers overflowed while solving. {SCALING_ADVICE}")
    if not error <= LIBSVM_TOLERANCE:
        advice = SCALING_ADVICE
        if math.isinf(solution.C):
            advice = "Use a finite C, such as C=1000. Scale the features if their sizes differ."
        elif kernel_precision(solution.kernel, solution.X) > EPS:
            advice = f"Compute the kernel in float64. {advice}"
        raise ValueError(f"Rounding hides the optimum: it cannot be confirmed to 0.001. {advice}")
    if aims_at_exact and error > EXACT_TOLERANCE:
        message = f"The answer is right to about {error:.0e}, but not exact. {SCALING_ADVICE}"
        warn(message, InexactSolutionWarning)
    elif isinstance(solution.kernel, Linear):
        lost = EPS * (abs(solution.w) @ abs(solution._problem.centre))
        if lost > LIBSVM_TOLERANCE:
            message = (
                "The points are so far from the origin that rounding changes X @ w + b by about "
                f"{lost:.0e}. decision_function and predict are not affected. To use w and b, "
                "subtract each feature's mean before you fit."
            )
            warn(message, InexactSolutionWarning)
    return solution
