"""Seeded problems: the solvers agree, and the answer changes only as the mathematics says."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.svm import SVC

import svmcore as svm
from svmcore.data.examples import moons
from svmcore.solvers.exact import newton, training
from tests.svmcore.solvers.oracles import assert_optimal

KERNELS = [
    (svm.Linear(), {"kernel": "linear"}),
    (svm.Polynomial(3, 0.3, 2), {"kernel": "poly", "gamma": 0.3, "coef0": 2}),
    (svm.Polynomial(2, 0.5, 0), {"kernel": "poly", "gamma": 0.5, "degree": 2}),
    (svm.RBF(0.7), {"gamma": 0.7}),
]


@pytest.fixture(params=range(16))
def problem(request):
    random = np.random.RandomState(request.param)
    X = random.randn(random.randint(20, 60), random.choice([2, 3, 12]))
    y = np.where(X[:, 0] + random.randn(len(X)) > random.uniform(-1, 1), 1, -1)
    return X, y, KERNELS[request.param % 4][0], 10 ** random.uniform(-1.5, 1.5)


def assert_same_model(one, other, rows=slice(None), sign=1):
    assert_allclose(one.alpha[rows], other.alpha, rtol=1e-4, atol=0)
    f = one.decision_function(one.X)[rows]
    assert_allclose(sign * f, other.decision_function(other.X), atol=1e-9)


def test_the_solvers_agree_and_close_the_gap(problem):
    X, y, kernel, C = problem
    solutions = [solver(*problem) for solver in (svm.fit, svm.smo, svm.solve_dual)]
    if kernel == svm.Linear():
        solutions.append(svm.solve_primal(X, y, C))
    assert [s.method for s in solutions] == ["newton", "smo", "cvxpy", "cvxpy"][: len(solutions)]
    for solution in solutions:
        assert_optimal(solution)
        assert solution.primal_objective == pytest.approx(solution.dual_objective, rel=1e-10)
        assert solution.dual_objective == pytest.approx(solutions[0].dual_objective, rel=1e-11)
        f = solution.decision_function(X)
        assert_allclose(f, solutions[0].decision_function(X), atol=1e-9)


def test_each_method_finds_the_optimum_before_any_finish(problem, monkeypatch):
    X, y, kernel, C = problem
    exact = svm.fit(*problem)
    monkeypatch.delattr("svmcore.solvers.exact.finishing.train")
    answers = [svm.smo(*problem, finish=False), svm.solve_dual(*problem, finish=False)]
    if kernel == svm.Linear():
        answers.append(svm.solve_primal(X, y, C, finish=False))
    assert_optimal(answers[0], 1e-3)
    for own in answers:
        close = 1e-2 if own.method == "smo" else 1e-3
        assert own.dual_objective == pytest.approx(exact.dual_objective, rel=close / 100)
        assert own.alpha @ y == pytest.approx(0, abs=1e-6)
        if np.isfinite(exact.margin_width):  # with w = 0, many α are optimal
            assert_allclose(own.alpha, exact.alpha, atol=10 * close * exact.alpha.max())
        assert_allclose(own.decision_function(X), exact.decision_function(X), atol=close)


def test_libsvm_agrees(problem):
    X, y, kernel, C = problem
    svc, ours = SVC(C=C, tol=1e-5, **dict(KERNELS)[kernel]).fit(X, y), svm.fit(*problem)
    # LIBSVM keeps the kernel in single precision.
    assert_allclose(ours.decision_function(X + 0.1), svc.decision_function(X + 0.1), atol=2e-3)
    assert_array_equal(ours.predict(X), svc.predict(X))


def test_row_order_and_swapped_labels(problem):
    X, y, kernel, C = problem
    order, original = np.random.RandomState(0).permutation(len(y)), svm.fit(*problem)
    assert_same_model(original, svm.fit(X[order], y[order], kernel, C), rows=order)
    assert_same_model(original, svm.fit(X, -y, kernel, C), sign=-1)


def test_rotation_and_translation(problem):
    X, y, kernel, C = problem
    turn = np.linalg.qr(np.random.RandomState(0).randn(X.shape[1], X.shape[1]))[0]
    shift = 0 if isinstance(kernel, svm.Polynomial) else 1000
    assert_same_model(svm.fit(*problem), svm.fit(X @ turn + shift, y, kernel, C))


def test_stretching_the_points_is_like_raising_C(problem):
    X, y, _, C = problem
    assert_allclose(svm.fit(1000 * X, y, C=C / 1e6).w * 1000, svm.fit(X, y, C=C).w, atol=1e-9)


def test_only_support_vectors_matter(problem):
    X, y, kernel, C = problem
    whole = svm.fit(*problem)
    part = svm.fit(X[whole.support], y[whole.support], kernel, C)
    assert part.dual_objective == pytest.approx(whole.dual_objective, rel=1e-11)


def test_more_features_than_points(solve):
    X = np.random.RandomState(0).randn(20, 300) + 5
    assert_optimal(solve(X, np.arange(20) < 8, C=0.004))


def test_every_slider_position_is_exact():
    X, y = moons(200, noise=0.3)
    kernels = [svm.Linear(), svm.Polynomial(), *map(svm.RBF, 10.0 ** np.arange(-2, 3))]
    for kernel, C in itertools.product(kernels, 10.0 ** np.arange(-2, 5)):
        assert_optimal(svm.fit(X, y, kernel, C), 1e-8)


@pytest.mark.parametrize("seed", range(48))
def test_the_active_set_finish_and_a_warm_start_change_no_answer(seed, monkeypatch):
    random = np.random.RandomState(seed)
    X, y = moons(2 * random.randint(50, 120), noise=random.uniform(0.1, 0.5))
    X = X.round(1) if seed % 3 == 0 else X  # repeated rows, and ties on the margin
    kernel, C = KERNELS[seed % 4][0], 10 ** random.uniform(-2, 4)
    cold = svm.fit(X, y, kernel, C)
    warm = training.refit(X, y, kernel, C, svm.fit(X, y, kernel, C * random.uniform(0.6, 1.6)))
    monkeypatch.setattr(newton, "suits", lambda space: False)
    plain = svm.fit(X, y, kernel, C)
    for solution in cold, warm:
        assert_optimal(solution, 1e-7)
        assert_allclose(solution.decision_function(X), plain.decision_function(X), atol=1e-7)
    if seed % 3 or not isinstance(kernel, svm.RBF):
        assert_allclose(warm.alpha, cold.alpha, rtol=1e-5, atol=0)


@pytest.mark.parametrize("kernel", [kernel for kernel, _ in KERNELS])
def test_a_neighbouring_stop_needs_no_run_of_newtons_method(kernel, monkeypatch):
    X, y = moons(200, noise=0.3)
    earlier = svm.fit(X, y, kernel, 10)
    monkeypatch.delattr(training, "newton")
    assert_optimal(training.refit(X, y, kernel, 11, earlier))
