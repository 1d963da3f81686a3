"""SMO's iterates, one by one, for watching the method work."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ..core.habits import points_the_way
from ..core.inputs import EXACT_ROWS, MAX_ROWS, require_size
from ..core.kernels import LINEAR, Kernel
from ..core.problem import Problem
from ..core.solution import Solution
from .exact.newton import newton
from .exact.progress import running
from .exact.spaces import space_of
from .exact.training import check_convex
from .smo import iterates


@dataclass(frozen=True, eq=False)
class SMOStep:
    """Where SMO stands after `number` steps.

    `pair` is the rows (i, j) that this step moved: αᵢyᵢ rose, and αⱼyⱼ fell by as much. It is None
    at the start. `gap` is the KKT gap, by how much the lowest b that some point demands exceeds
    the highest that another allows: 2 at the start and 0 at the optimum. `solution` is the iterate
    as a `Solution`, with its `decision_function`, `primal_objective` and `dual_objective`.
    """

    number: int
    pair: tuple[int, int] | None
    gap: float
    solution: Solution = field(repr=False)

    @property
    def alpha(self) -> np.ndarray:
        """The multipliers after this step."""
        return self.solution.alpha

    @property
    def b(self) -> float:
        """The mean b that the free points want or, with none, the middle of the gap."""
        return self.solution.b


@points_the_way
def smo_steps(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel = LINEAR,
    C: float = 1,
    *,
    tolerance: float = 1e-3,
    max_steps: int = 100_000,
    second_order: bool = True,
) -> Iterator[SMOStep]:
    """Yield an `SMOStep` for the start, α = 0, and one after each step of plain SMO.

    It stops when the KKT gap is at most `tolerance` (LIBSVM's default), or after `max_steps`: the
    last `gap` tells which. Row i is the one that demands the highest b. Row j is the one that
    promises the largest rise in Q, as in LIBSVM, or with `second_order=False` the one that allows
    the lowest b (the maximal violating pair).

        steps = list(smo_steps(X, y, C=10))
        steps[3].pair, steps[3].alpha, steps[3].gap, steps[3].solution.dual_objective

    With the hard margin an iterate may break the primal constraints, and then its
    `primal_objective`, ½‖w‖², is no upper bound on Q. Use a finite C to show the duality gap.
    """
    require_size(X, "smo_steps", MAX_ROWS, "Use a sample of the rows.")
    problem = Problem.checked(X, y, kernel, C)
    if not (tolerance >= 0 and max_steps >= 0):
        raise ValueError(f"tolerance and max_steps cannot be negative: {tolerance}, {max_steps}.")
    convex = check_convex(problem)
    if convex and math.isinf(problem.C) and len(problem.y) <= EXACT_ROWS:
        with running(len(problem.y)):
            newton(space_of(problem))  # raises NotSeparableError, where SMO would climb for ever
    return (
        SMOStep(state.steps, state.pair, state.gap, state.solution(problem))
        for state in iterates(problem, tolerance, max_steps, second_order)
    )
