import math

import pytest
from numpy.testing import assert_allclose, assert_array_equal

import svmcore as svm
from svmcore.data.examples import moons, overlap, penguins, running_example, xor

CVXPY_GIVES_UP = pytest.mark.filterwarnings("ignore::svmcore.ConvergenceWarning")


@pytest.mark.parametrize("C", [math.inf, pytest.param(1e12, marks=CVXPY_GIVES_UP), 1])
def test_running_example(solve, C):
    solution = solve(*running_example(), C=C)
    assert_allclose(solution.alpha, [3 / 40, 1 / 20, 0, 1 / 8, 0, 0], rtol=1e-12, atol=0)
    assert_allclose([*solution.w, solution.b], [3 / 10, 2 / 5, -11 / 5], rtol=1e-12)
    assert_allclose([solution.primal_objective, solution.dual_objective], 1 / 8, rtol=1e-12)
    assert solution.margin_width == pytest.approx(4)
    assert solution.support.tolist() == solution.free.tolist() == [0, 1, 3]
    assert not solution.slack.any()


def test_xor(solve_kernel):
    solution, Z = solve_kernel(*xor(), svm.Polynomial(2), math.inf), moons(20)[0]
    assert_allclose(solution.alpha, 1 / 8, rtol=1e-12)
    assert_allclose([solution.dual_objective, solution.b], [1 / 4, 0], atol=1e-13)
    assert_allclose(solution.decision_function(Z), -Z[:, 0] * Z[:, 1], atol=1e-13)


def test_penguins(solve):
    solution = solve(*penguins())
    found = [*solution.w, solution.b, solution.dual_objective]
    assert_allclose(found, [0.890688, -1.322537, -14.767881, 11.721957], atol=5e-7, rtol=0)
    assert solution.predict([[38, 19], [50, 18]]).tolist() == ["Adelie", "Chinstrap"]


def test_with_no_free_vector_b_is_the_middle_of_its_interval(solve):
    solution = solve([[0], [1], [3], [10]], [-1, -1, 1, 1], C=0.01)
    assert_array_equal(solution.alpha, 0.01)
    assert_allclose([*solution.w, solution.b], [0.12, -0.6])


def test_b_comes_from_the_free_vectors_alone(solve):
    solution = solve(*overlap(), C=0.1)
    wanted_b = solution.y - solution.X @ solution.w
    assert len(solution.bound) > 5 * len(solution.free) > 0
    assert_allclose(wanted_b[solution.free], solution.b, atol=1e-12)
    assert abs(wanted_b[solution.support].mean() - solution.b) > 1e-3


def test_a_badly_misclassified_point_is_a_support_vector(solve):
    X, y = overlap()
    X[0] = 6, 6
    solution = solve(X, y)
    assert solution.slack[0] > 2
    assert 0 in solution.bound
