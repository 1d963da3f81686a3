"""Judges that share no code with the solvers."""

import math
from fractions import Fraction

import numpy as np
import sympy

import svmcore as svm


def assert_optimal(solution, tolerance=1e-9):
    """The KKT conditions, worked out afresh from α, b and the kernel."""
    X, y, alpha, C = solution.X, solution.y, solution.alpha, solution.C
    f = solution.kernel(X, X[alpha > 0]) @ (alpha * y)[alpha > 0] + solution.b
    assert 0 <= alpha.min() <= alpha.max() <= C
    assert abs(alpha @ y) <= 1e-12 * alpha.sum()
    assert (y * f)[alpha < C].min(initial=1) >= 1 - tolerance
    assert (y * f)[alpha > 0].max() <= 1 + tolerance
    np.testing.assert_allclose(solution.decision_function(X), f, atol=tolerance, rtol=tolerance)


def exact_f(solution):
    """The true f at every point, in exact fractions, for a linear or polynomial kernel.

    It takes only the three kinds of point from the solution, and asserts that they are right.
    """
    kernel = svm.Polynomial(1, 1, 0) if solution.kernel == svm.Linear() else solution.kernel
    X = np.vectorize(Fraction)(solution.X)
    K = (Fraction(kernel.gamma) * (X @ X.T) + Fraction(kernel.coef0)) ** kernel.degree
    y, free, C = solution.y.astype(object), solution.free, solution.C
    alpha_y = np.zeros(len(y), dtype=object)
    if math.isfinite(C):
        alpha_y[solution.bound] = Fraction(C) * y[solution.bound]
    b = Fraction(solution.b)  # with no free point, any b that passes the checks below is optimal
    if len(free):
        system = sympy.Matrix([[*K[i, free], 1] for i in free] + [[1] * len(free) + [0]])
        known = sympy.Matrix([*(y - K @ alpha_y)[free], -alpha_y.sum()])
        numerators, denominator = system.to_DM(field=True).solve_den(known.to_DM(field=True))
        values = [Fraction(v.p, v.q) for v in (numerators / denominator).to_Matrix()]
        alpha_y[free], b = values[:-1], values[-1]
    f = K @ alpha_y + b
    for alpha, yf in zip(alpha_y * y, y * f, strict=True):
        assert 0 <= alpha <= C
        assert alpha == C or yf >= 1
        assert alpha == 0 or yf <= 1
    return f.astype(float)
