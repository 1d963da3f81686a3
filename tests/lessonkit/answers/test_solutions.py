import numpy as np
import pytest
from scipy.optimize import lsq_linear

import svmcore as svm
from svmcore.exercises import expect, multipliers

X = [[0, 3], [4, 0], [1, 1], [4, 5], [7, 4], [3, 7]]
Y = [-1, -1, -1, 1, 1, 1]
SQUARE = [[0, 0], [0, 1], [2, 0], [2, 1]], [-1, -1, 1, 1]


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        (((0.3, 0.4), -2.2), ""),
        ((3, 4, -22), ""),
        ("((3/10, 2/5), -11/5)", ""),
        ({"b": -22e6, "w": np.array([3e6, 4e6])}, ""),
        ((0.136, 0.182, -1), ""),
        ((0.75, 1, "-11/2"), ""),
        ((3, 4, 22), "sign of b"),
        ((-3, -4, 22), "wrong way"),
        ((3, 4, -21), "b does not go with it"),
        ((4, 3, -22), "swapped"),
        ((1, 1, -6), "again"),
        ((0, 0, 1), "w = 0"),
        ((1, 2, 3, 4), "(w, b)"),
    ],
)
def test_a_hyperplane_is_judged_up_to_positive_rescaling(judged, answer, says):
    verdict = judged(expect.hyperplane, answer, [0.3, 0.4], -2.2, [(([4, 3], -22), "swapped")])
    assert verdict.correct == (not says)
    assert says in verdict.message


def test_a_canonical_hyperplane_has_one_scale(judged):
    plane = [0.3, 0.4], -2.2
    assert judged(expect.hyperplane, plane, *plane, canonical=True).correct
    assert "scale" in judged(expect.hyperplane, (3, 4, -22), *plane, canonical=True).message


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        (["3/40", "1/20", 0, "1/8", 0, 0], ""),
        ([0.075, 0.05, 0, 0.13, 0, 0], ""),
        ([0.07500001, 0.04999999, -1e-10, 0.125, 3e-9, 1e-9], ""),
        ([-0.075, -0.05, 0, 0.125, 0, 0], "products αᵢyᵢ"),
        ([0.075, 0.05, 0, 0.125, -0.1, 0.1], "negative"),
        ([0.075, 0.05, 0, 0.25, 0, 0], "Σαᵢyᵢ = 0.125"),
        ([0.05, 0.075, 0, 0.125, 0, 0], "not optimal"),
        ([0] * 6, "not optimal"),
        ([0.15, 0.1, 0, 0.25, 0, 0], "the half"),
        ([0.075, 0.05, 0.125], "6 multipliers"),
    ],
)
def test_multipliers_are_judged_by_feasibility_then_optimality(judged, answer, says):
    verdict = judged(expect.alpha, answer, X, Y, [([0.15, 0.1, 0, 0.25, 0, 0], "the half")])
    assert verdict.correct == (not says)
    assert says in verdict.message


@pytest.mark.parametrize("t", [0, 0.1, 1 / 6, 0.25, 0.5])
def test_every_optimum_of_a_degenerate_problem_passes(judged, t):
    assert judged(expect.alpha, np.round([t, 0.5 - t, t, 0.5 - t], 3), *SQUARE).correct
    assert not judged(expect.alpha, [0.5, 0, 0, 0.5], *SQUARE).correct


def test_the_box_and_the_kernel_count(judged):
    line = [[0], [1], [3], [10]], [-1, -1, 1, 1]
    assert judged(expect.alpha, [0.01] * 4, *line, C=0.01).correct
    assert "above C" in judged(expect.alpha, [0, 0.5, 0.5, 0], *line, C=0.01).message
    xor = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [-1, 1, 1, -1]
    assert judged(expect.alpha, ["1/8"] * 4, *xor, kernel=svm.Polynomial(degree=2)).correct


def test_nearly_optimal_is_not_optimal(judged):
    nearly = [0.0761, 0.0489, 0, 0.125, 0, 0]
    assert not judged(expect.alpha, nearly, X, Y).correct
    assert not judged(expect.alpha, [0.1, 0.025, 0, 0.125, 0, 0], X, Y).correct


@pytest.mark.parametrize("seed", range(30))
def test_the_nearest_point_of_a_box_agrees_with_scipy(seed):
    rng = np.random.default_rng(seed)
    rank = rng.integers(1, 7)
    A, low = rng.normal(size=(8, rank)) @ rng.normal(size=(rank, 6)), rng.normal(size=6)
    high = low + rng.uniform(0.01, 2, 6)
    target = A @ (low + rng.uniform(-0.5, 1.5, 6))
    best = lsq_linear(A, target, (low, high), tol=1e-14, max_iter=1000)
    miss = multipliers._least_miss(A, target, low, high)
    assert miss == pytest.approx(np.linalg.norm(best.fun), abs=1e-6)
