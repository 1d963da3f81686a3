"""Every fit is right or refused, and is called exact only if it is."""

import math
import warnings

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose

import svmcore as svm
from svmcore.data.examples import moons, overlap
from svmcore.drawing import try_fit

REAL = mpmath.MPContext()
REAL.dps = 120


def true_kernel(kernel, x, z):
    x, z = [REAL.mpf(value) for value in x], [REAL.mpf(value) for value in z]
    if isinstance(kernel, svm.RBF):
        return REAL.exp(-kernel.gamma * sum((a - b) ** 2 for a, b in zip(x, z, strict=True)))
    if isinstance(kernel, svm.Linear):
        return REAL.fdot(x, z)
    return (kernel.gamma * REAL.fdot(x, z) + kernel.coef0) ** kernel.degree


def true_error(solution):
    """The error of f, and the KKT violation, by 120 digits from the kinds of the points alone."""
    X, y, free, bound = solution.X, solution.y, solution.free.tolist(), solution.bound.tolist()
    K = {j: [true_kernel(solution.kernel, x, X[j]) for x in X] for j in free + bound}
    alpha_y = {j: REAL.mpf(solution.C) * int(y[j]) for j in bound}

    def w_dot(i):
        return REAL.fsum(K[j][i] * alpha_y[j] for j in alpha_y)

    ours = solution.decision_function(X)
    b = ours[bound[0]] - w_dot(bound[0]) if bound else 0
    if free:
        system = [[*(K[j][i] for j in free), 1] for i in free] + [[1] * len(free) + [0]]
        known = [*(int(y[i]) - w_dot(i) for i in free), -REAL.fsum(alpha_y.values())]
        *values, b = REAL.lu_solve(REAL.matrix(system), REAL.matrix(known))
        alpha_y |= dict(zip(free, values, strict=True))
    assert all(0 <= alpha_y[j] * int(y[j]) <= solution.C for j in free)
    f = np.array([float(w_dot(i) + b) for i in range(len(y))])
    violation = max(
        (1 - y * f)[solution.alpha < solution.C].max(initial=0), (y * f - 1)[bound].max(initial=0)
    )
    return max(violation, (abs(ours - f) / abs(f).clip(1)).max())


def verdict(X, y, kernel, C):
    """What `fit` claims, once the claim has been checked."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            solution = svm.fit(X, y, kernel, C)
        except ValueError as error:
            return "refused" if "cale the features" in str(error) else pytest.fail(str(error))
    assert all(warning.category is svm.InexactSolutionWarning for warning in caught)
    assert true_error(solution) <= (1e-3 if caught else 1e-6)
    return "close" if caught else "exact"


def random_problem(seed):
    random = np.random.RandomState(seed)
    X, y = overlap(16, seed)
    X = X * 10.0 ** random.uniform(-2, 3, 2) + 10.0 ** random.uniform(-1, 4)
    gamma = 10.0 ** random.uniform(-8, 2)
    kernels = svm.Linear(), svm.Polynomial(random.randint(2, 6), gamma**0.3), svm.RBF(gamma)
    return X, y, kernels[seed % 3], math.inf if seed % 10 == 0 else 10.0 ** random.uniform(-2, 14)


def test_each_random_fit_is_certified_or_refused():
    verdicts = [verdict(*random_problem(seed)) for seed in [*range(150), 923, 1052, 2083]]
    assert verdicts.count("exact") > 100
    assert {"close", "refused"} <= set(verdicts)


@pytest.mark.parametrize("seed", range(8))
def test_degree_5_on_years_with_two_positives_is_not_called_exact_in_error(seed):
    X = np.random.RandomState(seed).uniform(1985, 2015, (200, 1))
    assert verdict(X, np.arange(200) < 2, svm.Polynomial(5, 31), 1e6) != "exact"


def test_a_figure_gets_the_sentence_in_place_of_the_model():
    solution, notice = try_fit(*overlap(), svm.RBF(1e-9), 1e18)
    assert solution is None
    assert "cannot be confirmed to 0.001" in notice
    scene = svm.explore(*moons(200, noise=0.6), svm.RBF(0.01)).scene_at(hard=True)
    assert scene.readouts["support vectors"] == "–"
    assert scene.notice


def single(A, B):
    return A.astype(np.float32) @ B.astype(np.float32).T


@pytest.mark.parametrize("C", [0.1, 1, 10])
def test_a_linear_kernel_in_float32_is_solved(solve_kernel, C):
    X, y = overlap()
    f = solve_kernel(X, y, single, C).decision_function(X)
    assert_allclose(f, svm.fit(X, y, C=C).decision_function(X), atol=1e-3)


def test_float32_is_refused_where_its_rounding_matters():
    with pytest.raises(ValueError, match="float64"):
        svm.fit(*overlap(), single, 1e5)


def test_an_indefinite_kernel_in_float32_is_still_called_so():
    with pytest.warns(svm.IndefiniteKernelWarning):
        svm.fit(*overlap(), lambda A, B: np.tanh(single(A, B)))
