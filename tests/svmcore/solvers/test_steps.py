import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import svmcore as svm
from svmcore.data.examples import moons, running_example


def test_the_first_step_on_the_running_example():
    start, first, *_, last = svm.smo_steps(*running_example(), C=math.inf, tolerance=1e-10)
    assert (start.number, start.pair, start.gap, start.b) == (0, None, 2, 0)
    assert not start.alpha.any()
    # (4, 5) and (0, 3) are √20 apart, so the step is 2/20.
    assert first.pair == (3, 0)
    assert_allclose(first.alpha, [0.1, 0, 0, 0.1, 0, 0])
    assert_allclose(last.alpha, [3 / 40, 1 / 20, 0, 1 / 8, 0, 0], atol=1e-9)
    assert last.b == pytest.approx(-11 / 5)


@pytest.mark.parametrize("second_order", [True, False])
def test_each_step_moves_its_pair_stays_feasible_and_climbs(second_order):
    X, y = moons(40)
    steps = list(svm.smo_steps(X, y, svm.RBF(), 3, second_order=second_order))
    best = svm.fit(X, y, svm.RBF(), 3).dual_objective
    for before, after in itertools.pairwise(steps):
        assert set(np.flatnonzero(before.alpha != after.alpha)) == set(after.pair)
        assert abs(after.alpha @ y) < 1e-12
        assert 0 <= after.alpha.min() <= after.alpha.max() <= 3
        assert before.solution.dual_objective < after.solution.dual_objective <= best
        assert best <= after.solution.primal_objective
    assert steps[-1].gap <= 1e-3 < steps[-2].gap


def test_max_steps():
    assert [step.number for step in svm.smo_steps(*moons(), max_steps=3)] == [0, 1, 2, 3]


def test_an_impossible_hard_margin_is_refused_before_the_first_step():
    with pytest.raises(svm.NotSeparableError):
        svm.smo_steps(*moons(), C=math.inf)


def test_zero_curvature_steps_to_the_wall():
    _, step = svm.smo_steps([[1, 2], [1, 2]], [-1, 1], C=5)
    assert (step.alpha.tolist(), step.gap) == ([5, 5], 0)
