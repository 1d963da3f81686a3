"""Past 2,000 rows, and the conditions under which a fit runs."""

import math
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC
from threadpoolctl import threadpool_info, threadpool_limits

import svmcore as svm
from svmcore.data.examples import blobs, moons, overlap
from svmcore.solvers.exact import chunking, progress, training
from svmcore.solvers.exact.linear_systems import UpdatedCholesky
from tests.svmcore.solvers.oracles import assert_optimal


def test_a_large_fit_agrees_with_libsvm_and_builds_no_gram_matrix():
    X, y = moons(3000, noise=0.3)
    svm.fit(X[::99], y[::99], svm.RBF())  # imports are not part of the fit
    tracemalloc.start()
    solution = svm.fit(X + 1e6, y, svm.RBF(2))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 3000**2 / 10
    assert_optimal(solution, 1e-3)
    expected = SVC(gamma=2).fit(X, y).decision_function(X)
    assert_allclose(solution.decision_function(X + 1e6), expected, atol=0.01)


def test_errors_of_single_precision_do_not_reach_the_answer(monkeypatch):
    rough_sum, calls = chunking.rough_sum, []

    def far_too_rough(*arguments):
        calls.append(arguments)
        return 1.02 * rough_sum(*arguments)

    monkeypatch.setattr(chunking, "rough_sum", far_too_rough)
    assert_optimal(svm.fit(*moons(2100, noise=0.3), svm.RBF(), 10), 1e-3)
    assert calls


def test_a_large_C_does_not_stall_a_large_fit():
    assert_optimal(svm.fit(*moons(2100, noise=0.3), svm.RBF(), 1e4), 1e-3)


def test_a_large_linear_fit_is_exact():
    assert_optimal(svm.fit(*overlap(5000), C=100), 1e-8)


@pytest.mark.parametrize(("C", "scale"), [(1, 1), (1e3, 1), (0.1, np.geomspace(0.01, 100, 170))])
def test_a_large_linear_fit_with_many_features_is_exact(C, scale):
    random = np.random.RandomState(0)
    X = random.randn(2100, 170)
    solution = svm.fit(X * scale, X[:, 0] + random.randn(2100) > 0, C=C)
    assert solution.method == "newton"
    assert_optimal(solution, 1e-7)


@pytest.mark.slow
def test_a_large_hard_margin():
    assert_optimal(svm.fit(*blobs(2100), svm.RBF(0.5), math.inf), 1e-3)
    with pytest.raises(svm.NotSeparableError):
        svm.fit(*overlap(2100), svm.RBF(0.01), math.inf)


@pytest.mark.parametrize(
    ("work", "rows"),
    [
        (svm.fit, 100_000),
        (svm.smo, 100_000),
        (svm.smo_steps, 100_000),
        (svm.solve_dual, 2_000),
        (svm.solve_primal, 2_000),
        (lambda X, _: svm.geometry.enclosing_ball(X), 2_000),
        (lambda X, _: svm.theory.gram_spectrum(X, svm.RBF()), 2_000),
    ],
)
def test_size_limits(work, rows):
    for X in (np.zeros((rows + 1, 1)), [[0]] * (rows + 1)):
        with pytest.raises(ValueError, match=f"at most {rows:,} rows.* Use "):
            work(X, None)
    with pytest.raises(ValueError, match="at most 20,000,000 values"):
        work(np.broadcast_to(0, (1000, 10**7)), None)


@pytest.mark.parametrize(("solver", "status"), [(svm.fit, "KKT violation"), (svm.smo, "KKT gap")])
def test_only_a_long_fit_shows_progress_and_on_stdout(monkeypatch, capsys, solver, status):
    monkeypatch.setattr(progress, "QUIET_SECONDS", math.inf)
    solver(*moons(), svm.RBF())
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    solver(*moons(), svm.RBF())
    out, err = capsys.readouterr()
    assert status in out
    assert out.endswith("\n")
    assert not err


@pytest.mark.parametrize("rows", [200, 3000])
def test_blas_has_one_thread_for_the_call_only_even_when_interrupted(rows):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    def interrupt(A, B):
        during.update(threads())
        raise KeyboardInterrupt

    if not threads():
        pytest.skip("threadpoolctl cannot see this BLAS. On macOS, that is Accelerate.")
    during = set()
    with threadpool_limits(2, "blas"):
        before = threads()
        with pytest.raises(KeyboardInterrupt):
            svm.fit(*moons(rows), interrupt)
        assert threads() == before
    assert min(during) == 1


def test_the_mathematics_needs_only_numpy():
    code = """
import os, sys
os.environ["LESSONKIT_HOST"] = "page"
absent = "scipy threadpoolctl cvxpy sympy pandas sklearn matplotlib ipywidgets IPython"
sys.modules.update(dict.fromkeys(absent.split()))
import numpy as np, svmcore as svm
X = np.random.RandomState(0).randn(2100, 2)
y = X[:, 0] > 0
assert svm.fit(X, y, svm.RBF()).kkt_violation < 1e-3
X, y = X[:40], y[:40]
for kernel in svm.Linear(), svm.Polynomial(), svm.RBF():
    assert svm.fit(X, y, kernel).kkt_violation < 1e-9
    assert svm.smo(X, y, kernel).method == "smo"
    assert svm.geometry.enclosing_ball(X, kernel).radius > 0.5
    assert svm.geometry.kernel_distance(X[0], X[0], kernel) == 0
    assert np.allclose(svm.theory.gram_spectrum(X, kernel)[0].sum(), kernel(X, X).trace())
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_many_free_support_vectors_are_exact_too():
    solution = svm.fit(*moons(500, noise=0.3), svm.RBF(300), 10)
    assert len(solution.free) > 400
    assert_optimal(solution, 1e-11)


def test_smo_on_more_rows_than_newtons_method_takes():
    solution = svm.smo(*moons(2100, noise=0.3), svm.RBF())
    assert solution.method == "smo"
    assert_optimal(solution, 1e-3)


@pytest.mark.parametrize(("gamma", "C"), [(0.1, 100), (10, 1), (30, 1e4), (300, math.inf)])
def test_a_head_start_by_smo_leaves_the_answer_exact(gamma, C):
    X, y = overlap(600)
    X, y = np.vstack([X, X[:20]]), np.append(y, y[:20])  # repeated rows make H singular
    solution = svm.fit(X, y, svm.RBF(gamma), C)
    assert solution.method == "newton"
    assert_optimal(solution, 1e-8)


def test_a_part_of_the_points_is_enough_to_refuse_a_hard_margin(monkeypatch):
    sizes, newton = [], training.newton

    def counted(space, *more):
        sizes.append(len(space.y))
        return newton(space, *more)

    monkeypatch.setattr(training, "newton", counted)
    with pytest.raises(svm.NotSeparableError):
        svm.fit(*overlap(800), svm.RBF(0.1), math.inf)
    assert max(sizes) < 800


def test_the_updated_factor_follows_rows_that_come_and_go():
    random = np.random.RandomState(0)
    X = random.randn(400, 2)
    H, is_free = svm.RBF(5)(X, X), random.rand(400) < 0.8
    factor = UpdatedCholesky(H, 400)
    for delta in [1e-2] * 12 + [1e-4] * 3:
        is_free ^= random.rand(400) < 0.05
        free = np.flatnonzero(is_free)
        sides = random.randn(2, len(free))
        x = factor.solve(free, delta, sides)
        assert_allclose(x @ H[np.ix_(free, free)] + delta * x, sides, atol=1e-7)
        assert_allclose(factor.combine(free, x[0]), x[0] @ H[free], atol=1e-9)


def test_an_eigenvalue_from_a_sample_is_named_as_such():
    with pytest.warns(svm.IndefiniteKernelWarning, match="Gram matrix of 300 of the points has"):
        svm.fit(*overlap(600), svm.Sigmoid())
