import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

import svmcore as svm
from svmcore import theory
from svmcore.data.examples import moons, running_example, xor


def test_known_spectra():
    assert_allclose(theory.gram_spectrum(xor()[0], svm.Polynomial(2))[0], [12, 8, 8, 8])
    values, _ = theory.gram_spectrum([[1], [2]], svm.Sigmoid(1, 1))
    assert values[-1] == pytest.approx(-0.013248, abs=5e-7)
    with pytest.raises(ValueError, match=r"-0\.01324"):
        theory.gram_features([[1], [2]], svm.Sigmoid(1, 1))


@pytest.mark.parametrize(
    ("kernel", "dimension"),
    [(svm.Linear(), 2), (svm.Polynomial(2, coef0=0), 3), (svm.Polynomial(2), 6), (svm.RBF(9), 30)],
)
def test_rebuilt_features_have_the_kernels_inner_products(kernel, dimension):
    X, Z = moons(30)[0], moons(7, seed=1)[0]
    features = theory.gram_features(X, kernel)
    assert features.shape == (30, dimension)
    assert_allclose(features @ features.T, kernel(X, X), atol=1e-11)
    assert_allclose(theory.gram_features(X, kernel, at=Z) @ features.T, kernel(Z, X), atol=1e-10)


def test_truncation_errs_by_the_first_eigenvalue_left_out():
    X, kernel = moons(30)[0], svm.RBF()
    features = theory.gram_features(X, kernel, rank=4)
    error = np.linalg.norm(kernel(X, X) - features @ features.T, 2)
    assert error == pytest.approx(theory.gram_spectrum(X, kernel)[0][4])


def test_vc_bound():
    assert theory.vc_bound(10, 4) == 8
    assert theory.vc_bound(10, 4, dimension=2) == 3
    assert theory.vc_bound(0.1 + 0.2, 0.1) == 10
    assert theory.vc_bound(3, math.inf) == 1


def test_risk_bound():
    by_hand = 0.1 + math.sqrt((10 * 6.298317 + 4.382027) / 1000)
    assert theory.risk_bound(0.1, h=10, n=1000) == pytest.approx(by_hand)
    bounds = [theory.risk_bound(0, h, 50) for h in (1, 10, 100, 1000, math.inf)]
    assert bounds == sorted(bounds)


def test_leave_one_out_bound_holds():
    assert theory.leave_one_out_bound(svm.fit(*running_example(), C=math.inf)) == 0.5
    X, y = moons(30, noise=0.4)
    others = ~np.eye(30, dtype=bool)
    wrong = [svm.fit(X[o], y[o], svm.RBF(), 10).predict(X[~o]) != y[~o] for o in others]
    assert 0 < np.mean(wrong) <= theory.leave_one_out_bound(svm.fit(X, y, svm.RBF(), 10))


def test_cover_count_is_the_number_of_separable_labellings():
    X, separable = moons(6)[0], 2  # the two labellings with one class
    for y in list(itertools.product([-1, 1], repeat=6))[1:-1]:
        try:
            svm.fit(X, y, C=math.inf)
        except svm.NotSeparableError:
            continue
        separable += 1
    assert separable == theory.cover_count(6, 3) == 32
    assert theory.cover_count(4, 3) == 14
    assert theory.cover_count(5, 9) == 2**5
    assert theory.cover_count(200, 100) == 2**199


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (theory.vc_bound, (1, 0), "margin_width"),
        (theory.vc_bound, (1, 1, 2.5), "dimension"),
        (theory.risk_bound, (5, 3, 100), "fraction"),
        (theory.risk_bound, (0, 3, 0), "n must"),
        (theory.cover_count, (0, 2), "n must"),
        (theory.gram_features, ([[1]], svm.RBF(), -1), "rank"),
    ],
)
def test_bad_arguments_are_named(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
