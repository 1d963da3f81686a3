"""An answer bears the name of the method that found it, and a method that fails says so."""

import math
from importlib import import_module

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose

import svmcore as svm
from svmcore.data.examples import moons, overlap, running_example, xor
from tests.svmcore.solvers.oracles import assert_optimal

SMO = import_module("svmcore.solvers.smo")
METHODS = {svm.smo: "smo", svm.solve_dual: "cvxpy", svm.solve_primal: "cvxpy"}


@pytest.mark.parametrize("solver", METHODS)
@pytest.mark.parametrize("C", [0.2, math.inf])
def test_the_running_example_before_the_finish(solver, C):
    own = solver(*running_example(), C=C, finish=False)
    assert own.method == solver(*running_example(), C=C).method == METHODS[solver]
    assert_allclose(own.alpha, [3 / 40, 1 / 20, 0, 1 / 8, 0, 0], atol=1e-4)
    assert_allclose([*own.w, own.b], [0.3, 0.4, -2.2], atol=2e-3)
    assert own.kkt_violation > 1e-13  # so nothing has finished it


def test_cvxpy_finds_the_optimum_from_a_gram_matrix():
    own = svm.solve_dual(*xor(), svm.RBF(0.5), math.inf, finish=False)
    assert_allclose(own.alpha, 1 / (1 - np.exp(-2)) ** 2, rtol=1e-6)


@pytest.mark.parametrize("solver", [svm.solve_primal, svm.solve_dual])
def test_with_cvxpy_doing_nothing_the_answer_is_newtons_and_says_so(solver, monkeypatch):
    monkeypatch.setattr(cp.Problem, "solve", lambda *_, **__: None)
    with pytest.warns(svm.ConvergenceWarning, match="cvxpy's status.*Newton") as caught:
        solution = solver(*overlap())
    assert (solution.method, caught[0].filename) == ("newton", __file__)
    assert_optimal(solution)
    with pytest.raises(ValueError, match="no answer"):
        solver(*overlap(), finish=False)


def test_a_false_report_of_success_is_found_out(monkeypatch):
    def idle(problem, *_):
        yield SMO.State(0, None, 0.0, np.zeros(len(problem.y)), problem.y.astype(float))

    monkeypatch.setattr(SMO, "iterates", idle)
    with pytest.warns(svm.ConvergenceWarning, match="SMO stopped at Q = 0, but the optimum"):
        assert svm.smo(*overlap()).method == "newton"


def test_smo_says_when_it_runs_out_of_steps():
    X, y = moons(20, noise=0.5)
    with pytest.warns(svm.ConvergenceWarning, match="after 4,000 steps.*Newton"):
        solution = svm.smo(X, y, C=1e6)
    assert solution.method == "newton"
    assert_optimal(solution, 1e-6)
    with pytest.warns(svm.ConvergenceWarning, match="not the optimum") as caught:
        own = svm.smo(X, y, C=1e6, finish=False)
    assert (own.method, caught[0].filename) == ("smo", __file__)
    assert own.dual_objective < solution.dual_objective / 2


@pytest.mark.parametrize("solver", [svm.solve_primal, svm.solve_dual])
def test_cvxpy_alone_finds_that_there_is_no_hard_margin(solver):
    with pytest.raises(svm.NotSeparableError):
        solver(*xor(), C=math.inf, finish=False)
