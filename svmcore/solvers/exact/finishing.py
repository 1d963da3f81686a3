"""The exact finish after SMO or cvxpy, and the test of whether they had got there without it."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...core.errors import SCALING_ADVICE, ConvergenceWarning, NotSeparableError, warn
from ...core.problem import Problem
from ...core.solution import Solution
from .progress import Report
from .training import train


class Outcome(NamedTuple):
    """A method's own answer, if it has one, and why it did not converge, if it did not."""

    solution: Solution | None
    failure: str | None


def conclude(
    problem: Problem, outcome: Outcome, finish: bool, report: Report, convex: bool = True
) -> Solution:
    """The answer for the user. It bears a method's name only if that method found it."""
    own, failure = outcome
    if own is None or not np.isfinite([*own.alpha, own.b]).all():
        own, failure = None, failure or "The numbers overflowed"

    if not finish:
        if own is None and math.isinf(problem.C):
            raise NotSeparableError
        if own is None:
            raise ValueError(f"{failure}, so there is no answer to show. {SCALING_ADVICE}")
        if failure:
            warn(f"{failure}, so this is not the optimum.", ConvergenceWarning)
        return own

    exact = train(problem, None if own is None else own.alpha, convex, report)
    if own is not None and not failure:
        # A method can report success wrongly: cvxpy's tolerances are absolute, and Q may be tiny.
        Q, best = own.dual_objective, exact.dual_objective
        if abs(Q - best) <= 1e-3 * exact.alpha.sum():
            return replace(exact, _method=own.method)
        name = "SMO" if own.method == "smo" else own.method
        failure = f"{name} stopped at Q = {Q:.6g}, but the optimum is {best:.6g}"
    message = (
        f"{failure}. Newton's method found this answer instead, so its .method is 'newton'. "
        f"{SCALING_ADVICE}"
    )
    warn(message, ConvergenceWarning)
    return replace(exact, _method="newton")
