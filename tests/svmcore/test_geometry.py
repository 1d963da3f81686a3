import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import svmcore as svm
from svmcore.data.examples import moons
from svmcore.geometry import enclosing_ball, foot_of_perpendicular, kernel_distance, signed_distance


@pytest.mark.parametrize("k", [1, 10, 1e-200, 1e200])
def test_distance_and_foot_ignore_the_scale_of_the_hyperplane(k):
    w, b = [0.3 * k, 0.4 * k], -2.2 * k
    assert signed_distance([4, 5], w, b) == pytest.approx(2)
    assert_allclose(signed_distance([[0, 3], [0, 0]], w, b), [-2, -4.4])
    assert_allclose(foot_of_perpendicular([4, 5], w, b), [2.8, 3.4])
    assert_allclose(foot_of_perpendicular([[0, 3], [0, 0]], w, b), [[1.2, 4.6], [2.64, 3.52]])


@pytest.mark.parametrize(
    ("w", "cause"), [([0, 0], "w is zero"), ([1, 2, 3], "3 entries"), ([1, math.nan], "finite")]
)
def test_a_bad_hyperplane_is_named(w, cause):
    with pytest.raises(ValueError, match=cause):
        signed_distance([1, 1], w, 0)


def test_kernel_distance():
    assert kernel_distance([1e9, 1e9], [1e9 + 3, 1e9 + 4]) == 5
    assert kernel_distance([1, 0], [0, 2], svm.Polynomial(2, coef0=0)) == math.sqrt(17)
    distances = kernel_distance([[0, 0], [1, 0], [99, 0]], [0, 0], svm.RBF(math.log(2)))
    assert_allclose(distances, [0, 1, math.sqrt(2)])
    assert kernel_distance([0], [1e-10], svm.RBF(2)) == pytest.approx(2e-10, abs=0)
    assert kernel_distance([1e7], [1e7 + 1], svm.Polynomial(2, coef0=0)) == 2e7 + 1
    assert kernel_distance([1, 1], [4, 5], lambda A, B: A @ B.T) == 5
    assert kernel_distance(np.ones((3, 2)), np.ones((4, 2))).shape == (3, 4)
    with pytest.raises(ValueError, match="Mercer"):
        kernel_distance([1], [2], svm.Sigmoid(1, 1))


@pytest.mark.parametrize(
    ("X", "centre", "radius"),
    [
        ([[2, 3]], [2, 3], 0),
        ([[2, 3], [2, 3]], [2, 3], 0),
        ([[0, 0], [4, 0], [1, 1]], [2, 0], 2),
        ([[0, 0], [6, 0], [3, 9]], [3, 4], 5),
        ([[0, 0], [1, 1], [2, 2], [3, 3]], [1.5, 1.5], math.sqrt(4.5)),
        (list(itertools.product(range(3), repeat=3)), [1, 1, 1], math.sqrt(3)),
    ],
)
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (1e9, 0), (1, 1e8)])
def test_known_balls(X, centre, radius, scale, shift):
    ball = enclosing_ball(np.array(X) * scale + shift)
    assert_allclose((ball.centre - shift) / scale, centre, atol=1e-7)
    assert ball.diameter / scale == pytest.approx(2 * radius, rel=1e-12)


@pytest.mark.parametrize("kernel", [svm.Linear(), svm.Polynomial(), svm.RBF(0.01), svm.RBF(30)])
def test_the_ball_holds_every_point_and_rests_on_its_support(kernel):
    X, _ = moons(120)
    ball, K = enclosing_ball(X, kernel), kernel(X, X)
    to_centre = np.sqrt(K.diagonal() - 2 * K @ ball.weights + ball.weights @ K @ ball.weights)
    assert ball.weights.min() >= 0
    assert ball.weights.sum() == pytest.approx(1)
    assert to_centre.max() == pytest.approx(ball.radius, rel=1e-10)
    assert_allclose(to_centre[ball.support], ball.radius, rtol=1e-10)


@pytest.mark.parametrize("b", [np.array([1.0]), None, math.nan])
def test_b_must_be_one_number(b):
    with pytest.raises(ValueError, match="b one more"):
        signed_distance([1, 2], [3, 4], b)
