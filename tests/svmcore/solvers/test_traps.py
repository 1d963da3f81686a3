"""Degenerate and extreme problems."""

import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_iris

import svmcore as svm
from svmcore.core.problem import Problem
from svmcore.data.examples import blobs, moons, overlap, running_example, xor
from svmcore.solvers.exact.newton import newton
from svmcore.solvers.exact.spaces import space_of
from tests.svmcore.solvers.oracles import assert_optimal, exact_f

# SMO and cvxpy rightly give up on many of these. test_methods.py tests that they say so.
pytestmark = pytest.mark.filterwarnings("ignore::svmcore.ConvergenceWarning")


def dot(A, B):
    """The linear kernel in disguise, which sends the solvers down the Gram matrix's path."""
    return A @ B.T


KERNELS = [svm.Linear(), dot, svm.Polynomial(), svm.RBF()]


@pytest.mark.parametrize("distance", [1e-40, 1e-6, 1e4, 1e40])
def test_no_absolute_cut_off_on_alpha(solve, distance):
    solution = solve([[0], [distance]], [-1, 1], C=math.inf)
    assert_allclose(solution.alpha, 2 / distance**2, rtol=1e-12)
    assert solution.b == pytest.approx(-1)


def test_no_relative_cut_off_on_alpha(solve):
    solution = solve([[0, 0], [1, 0], [0, 1e6]], [-1, 1, 1], C=math.inf)
    assert_allclose(solution.alpha, [2 + 2e-12, 2, 2e-12], rtol=0, atol=1e-13)
    assert_allclose(solution.w, [2, 2e-6])


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("point", [[0, 0], [0.3, 1.7]])
def test_one_point_with_both_labels(solve_kernel, kernel, point):
    solution = solve_kernel([point, point], [-1, 1], kernel, 7)
    assert solution.alpha.tolist() == [7, 7]
    assert solution.b == pytest.approx(0, abs=1e-14)
    assert solution.margin_width > 1e6
    with pytest.raises(svm.NotSeparableError):
        solve_kernel([point, point, [5, 5]], [-1, 1, 1], kernel, math.inf)


NOT_SEPARABLE = {
    "overlap": overlap(),
    "xor": xor(),
    "same point": ([[1, 2], [1, 2]], [0, 1]),
    "hulls only touch": ([[0, 0], [2, 0], [1, 0], [1, 1]], [0, 0, 1, 1]),
    "collinear but for rounding": (np.outer([0.1, 0.2, 0.3], [1, 3]) + 1e6, [0, 1, 0]),
    "unscaled": (overlap()[0] * [1e-5, 1e7], overlap()[1]),
}


@pytest.mark.parametrize("name", NOT_SEPARABLE)
def test_no_hard_margin(solve, name):
    with pytest.raises(svm.NotSeparableError, match="finite C"):
        solve(*NOT_SEPARABLE[name], C=math.inf)


def test_a_thin_gap_is_still_a_gap(solve):
    solution = solve([[-1, 0], [1, 0], [0, 1e-8], [0, 1]], [0, 0, 1, 1], C=math.inf)
    assert solution.margin_width == pytest.approx(1e-8)


@pytest.mark.parametrize("kernel", KERNELS)
def test_repeating_every_row_is_like_raising_C(solve_kernel, kernel):
    X, y = overlap(30)
    once, thrice = svm.fit(X, y, kernel, 3), solve_kernel([*X] * 3, [*y] * 3, kernel, 1)
    assert thrice.dual_objective == pytest.approx(once.dual_objective, rel=1e-11)
    assert_allclose(thrice.decision_function(X), once.decision_function(X), atol=1e-9)


def test_many_points_on_the_margin(solve):
    X = np.array(list(itertools.product([-2, -1, 1, 2], range(10))))
    solution = solve(X, X[:, 0] > 0, C=math.inf)
    assert_allclose([*solution.w, solution.b, solution.dual_objective], [1, 0, 0, 0.5], atol=1e-12)
    assert_array_equal(abs(X[solution.support, 0]), 1)


@pytest.mark.parametrize("kernel", [svm.Linear(), dot])
@pytest.mark.parametrize("angle", [0, 0.3, 1, 2.5])
def test_a_point_on_the_margin_that_is_not_needed_has_alpha_exactly_0(solve_kernel, kernel, angle):
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    X = np.array([[0, 0], [2, 0], [2, 1], [2, 3]]) @ turn + 0.1
    assert solve_kernel(X, [0, 1, 1, 1], kernel, math.inf).support.tolist() == [0, 1]
    # At C = 1/2 the same two are exactly at their bound.
    assert solve_kernel(X, [0, 1, 1, 1], kernel, 0.5).alpha.tolist() == [0.5, 0.5, 0, 0]


@pytest.mark.parametrize("C", [1e-3, 1, 1e4])
def test_a_lone_point_inside_the_other_class_gives_w_exactly_0(solve, C):
    X = np.vstack([[0.1, 0.2], moons(40)[0]])
    solution = solve(X, np.arange(41) == 0, C=C)
    assert (solution.w.tolist(), solution.b, solution.margin_width) == ([0, 0], -1, math.inf)
    assert solution.dual_objective == pytest.approx(2 * C)


def test_a_singular_gram_matrix(solve_kernel):
    assert_optimal(solve_kernel(*overlap(100), dot, 10))


@pytest.mark.parametrize("shift", [1e4, 1e12])
def test_far_from_the_origin(solve, shift):
    X, y = running_example()
    solution = solve(X + shift, y, C=math.inf)
    assert_allclose(solution.w, [0.3, 0.4], rtol=1e-12)
    assert_allclose(solution.decision_function(X + shift), X @ [0.3, 0.4] - 2.2, atol=1e-12)


def test_timestamps_with_a_thin_gap_warn_that_w_and_b_lose_digits(solve):
    X = 1.7e9 + np.array([[-5], [0], [2**-16], [5]])
    with pytest.warns(svm.InexactSolutionWarning, match=r"X @ w \+ b") as caught:
        solution = solve(X, [0, 0, 1, 1], C=math.inf)
    assert {warning.filename for warning in caught} == {__file__}
    assert_allclose(solution.decision_function(X[1:3]), [-1, 1])


@pytest.mark.filterwarnings("ignore::svmcore.InexactSolutionWarning")
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("centre", "coef0"), [([2000], 1), ([2000, -1990], 1), ([1, 2000], 0)])
def test_a_high_degree_on_years_with_a_rare_class(seed, centre, coef0):
    X = np.random.RandomState(seed).randint(-640, 640, (40, len(centre))) / 64 + centre
    solution = svm.fit(X, np.arange(40) < 2, svm.Polynomial(5, 1, coef0), 1e6)
    assert_allclose(solution.decision_function(X), exact_f(solution), rtol=1e-5)


def test_a_w_that_is_as_small_as_its_rounding_is_not_set_to_zero(monkeypatch):
    monkeypatch.setattr("svmcore.core.problem.far_centre", lambda X: None)  # loses more digits
    for seed in range(40, 60):
        X = np.random.RandomState(seed).uniform(1984, 2016, (60, 1))
        # A quartic can peak at both positive points, so the best w is not 0.
        problem = Problem.checked(X, np.arange(60) < 2, svm.Polynomial(5), 1e6)
        assert newton(space_of(problem)).w.any()


def test_far_from_the_origin_with_rbf(solve_kernel):
    X, y = running_example()
    near, far = (solve_kernel(points, y, svm.RBF(0.1), 10) for points in (X, X + 1e12))
    assert_allclose(far.alpha, near.alpha, rtol=1e-12)


@pytest.mark.parametrize("scales", [[1e-4, 1e8], [1e6, 1e6]])
@pytest.mark.parametrize("C", [1, 1e10])
@pytest.mark.slow
def test_unscaled_features(solve, scales, C):
    X, y = overlap(40)
    solution = solve(X * scales, y, C=C)
    assert_allclose(solution.decision_function(solution.X), exact_f(solution), atol=1e-9)


def test_unscaled_real_data():
    solution = svm.fit(*load_breast_cancer(return_X_y=True), C=1e4)
    assert solution.kkt_violation < 1e-11
    assert solution.primal_objective == pytest.approx(solution.dual_objective, rel=1e-11)


HIGH_DEGREE = {
    "99999": ([[1, 99999], [2, 99999]], [0, 1], svm.Polynomial(2)),
    "iris": (load_iris().data[50:], load_iris().target[50:], svm.Polynomial(7, gamma=4000)),
    "thousands": (1000 * moons(20)[0], moons(20)[1], svm.Polynomial(10)),
    "sliders at their ends": (*moons(80, noise=0.6), svm.Polynomial(4, gamma=100), 1e4),
}


@pytest.mark.parametrize("name", HIGH_DEGREE)
@pytest.mark.slow
def test_huge_kernel_values_get_the_right_answer(solve_kernel, name):
    solution = solve_kernel(*HIGH_DEGREE[name])
    assert_allclose(solution.decision_function(solution.X), exact_f(solution), rtol=1e-6)


@pytest.mark.parametrize(
    ("X", "kernel", "C"),
    [
        (overlap()[0] + 1e7, svm.Polynomial(5), 1),
        (overlap()[0] * [1, 1e9], dot, 1),
        (overlap()[0], svm.RBF(1e-4), 1e15),
        (overlap()[0], svm.RBF(1e-9), 1e18),
    ],
)
@pytest.mark.slow
def test_what_rounding_hides_is_refused(solve_kernel, X, kernel, C):
    with pytest.raises(ValueError, match=r"confirmed to 0\.001\. Scale the features"):
        solve_kernel(X, overlap()[1], kernel, C)


@pytest.mark.parametrize("kernel", [svm.Linear(), dot, svm.Polynomial(9), svm.Polynomial(200)])
def test_overflow_is_refused(solve_kernel, kernel):
    with pytest.raises(ValueError, match="Scale the features"):
        solve_kernel([[1e200], [-1e200]], [0, 1], kernel)


@pytest.mark.parametrize("C", [1e-300, 1e-12, 1e12, 1e100])
def test_extreme_C(solve, C):
    solution = solve(*overlap(), C=C)
    assert solution.primal_objective / C == pytest.approx(solution.dual_objective / C, rel=1e-11)


@pytest.mark.parametrize(("gamma", "alpha"), [(1e-300, 5), (1e300, 1)])
def test_extreme_gamma(solve_kernel, gamma, alpha):
    assert_allclose(solve_kernel(*blobs(), svm.RBF(gamma), 5).alpha, alpha)


def test_solve_dual_names_the_negative_eigenvalue():
    with pytest.raises(ValueError, match=r"eigenvalue -0\.013248"):
        svm.solve_dual([[1], [2]], [0, 1], svm.Sigmoid(1, 1))


@pytest.mark.parametrize("solver", [svm.fit, svm.smo])
@pytest.mark.parametrize("C", [0.1, 1e4])
@pytest.mark.parametrize(
    "kernel",
    [svm.Sigmoid(0.01), svm.Sigmoid(9, 1), svm.Polynomial(2, 1, -1), lambda A, B: -A @ B.T],
)
def test_an_indefinite_kernel_ends_at_a_stationary_point(solver, kernel, C):
    with pytest.warns(svm.IndefiniteKernelWarning, match="negative eigenvalue") as caught:
        solution = solver(*moons(60, noise=0.4), kernel, C)
    assert {warning.filename for warning in caught} == {__file__}
    assert_optimal(solution, 1e-7)


@pytest.mark.parametrize("features", [2, 20])
@pytest.mark.parametrize("seed", range(5))
def test_an_indefinite_kernel_can_have_no_hard_margin(features, seed):
    X = 1.5 * np.random.RandomState(seed).randn(50, features)
    with pytest.warns(svm.IndefiniteKernelWarning), pytest.raises(svm.NotSeparableError):
        svm.fit(X, np.arange(50) % 2, svm.Sigmoid(0.7), math.inf)


@pytest.mark.parametrize("seed", range(60))
def test_points_dragged_onto_a_coarse_grid(seed):
    random = np.random.RandomState(seed)
    n = random.randint(3, 40)
    X = random.randint(-2, 3, (n, 2)) * random.choice([0.1, 0.5, 1])
    X = X[:, [0, 0]] if seed % 5 == 0 else X
    y = np.append(random.rand(n - 2) < random.choice([0.1, 0.5]), [False, True])
    kernel, C = KERNELS[seed % 4], 10.0 ** random.randint(-2, 5)
    solutions = [solver(X, y, kernel, C) for solver in (svm.fit, svm.solve_dual)]
    for solution in solutions:
        assert_optimal(solution, 1e-7)
        free = solution.alpha[solution.free]
        assert (np.minimum(free, C - free) > 1e-12 * solution.alpha.max()).all()
    assert solutions[0].dual_objective == pytest.approx(solutions[1].dual_objective, rel=1e-9)
