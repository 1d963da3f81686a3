import dataclasses
import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array

import svmcore as svm
from svmcore.data.examples import running_example

X, Y = running_example()


@pytest.mark.parametrize(
    "labels", [(0, 1), (False, True), ("no", "yes"), (2.5, 7.0), (np.uint8(3), np.uint8(200))]
)
def test_any_two_labels(solve, labels):
    y = [labels[int(sign > 0)] for sign in Y]
    solution = solve(X, y)
    assert_allclose(solution.w, [0.3, 0.4])
    assert solution.predict(X).tolist() == y


@pytest.mark.parametrize(
    "table",
    [
        X.astype(int).tolist(),
        X.astype(np.uint8),
        X.astype(np.float32),
        np.asfortranarray(X),
        np.vectorize(Fraction)(X),
        pd.DataFrame(X, index=[9, 3, 3, 1, 0, 7]).astype("Int64"),
    ],
)
def test_any_table(solve_kernel, table):
    y, kernel = pd.DataFrame({"y": pd.Categorical(Y)}), svm.Polynomial(4)
    assert_allclose(solve_kernel(table, y, kernel).alpha, svm.fit(X, Y, kernel).alpha, rtol=1e-8)


TWO = [[0, 1], [2, 3]]
BAD_INPUT = [
    (TWO, [1, 1], 1, r"only one class \(1\)"),
    ([[0], [1], [2]], ["a", "b", "c"], 1, r"3 classes \('a', 'b', 'c'\)"),
    ([[0, 1], [math.nan, 3]], [0, 1], 1, "nan in row 1, column 0"),
    ([[0, -math.inf], [2, 3]], [0, 1], 1, "-inf in row 0, column 1"),
    ([[0, 1], [2, "3,5"]], [0, 1], 1, "'3,5' in row 1, column 1"),
    ([[0, None], [2, 3]], [0, 1], 1, "None in row 0, column 1"),
    ([[1j], [2]], [0, 1], 1, "1j in row 0"),
    (pd.DataFrame([[0, 1], [2, None]], dtype="Int64"), [0, 1], 1, "row 1, column 1"),
    (TWO, [0, math.nan], 1, "nan in row 1"),
    (TWO, ["a", math.nan], 1, "nan in row 1"),
    (TWO, pd.Series([None, "a"], dtype="string"), 1, "in row 0"),
    (TWO, [1, "a"], 1, "mixes text and numbers"),
    (TWO, TWO, 1, "flat list"),
    (TWO, [0, [1, 1]], 1, "flat list"),
    ([], [], 1, "no rows"),
    (np.empty((0, 2)), [], 1, "no rows"),
    (TWO, [0, 1, 1], 1, "2 rows but y has 3"),
    ([0, 1], [0, 1], 1, r"one feature as \[\[1\], \[2\]\]"),
    (np.array(3), [0], 1, "a row per point"),
    ([[0, 1], [2]], [0, 1], 1, "differ in length"),
    (csr_array(TWO), [0, 1], 1, "toarray"),
    *((TWO, [0, 1], C, "C must be a number greater than 0") for C in (0, -1, math.nan, None)),
]


@pytest.mark.parametrize("solver", ["fit", "smo", "solve_dual", "solve_primal", "smo_steps"])
def test_bad_input_is_named(solver):
    for X, y, C, cause in BAD_INPUT:
        with pytest.raises(ValueError, match=cause):
            getattr(svm, solver)(X, y, C=C)


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [
        ("rbf", "kernel must be"),
        (svm.RBF, "brackets"),
        (lambda A, B: (A * B).sum(axis=1), "len.A. × len.B. matrix"),
        (lambda A, B: A @ B.T * np.nan, "NaN"),
        (lambda A, B: A @ B.T + A[:, :1], "symmetric"),
    ],
)
def test_a_bad_kernel_is_named(solve_kernel, kernel, cause):
    with pytest.raises(ValueError, match=cause):
        solve_kernel(X, Y, kernel)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (svm.RBF, "gamma", 0),
        (svm.RBF, "gamma", "scale"),
        (svm.Sigmoid, "gamma", -1),
        (svm.Sigmoid, "coef0", math.nan),
        (svm.Polynomial, "gamma", math.inf),
        (svm.Polynomial, "degree", 0),
        (svm.Polynomial, "degree", 2.5),
    ],
)
def test_a_bad_parameter_is_named(kind, name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        kind(**{name: value})


def test_kernels_follow_their_formulas_and_are_values():
    x, z = [1, 2], [[3, -4], [1, 2]]
    assert_array_equal(svm.Linear()(x, z), [[-5, 5]])
    for degree in range(1, 12):
        assert_array_equal(svm.Polynomial(degree, 2, 7)(x, z), [[(-3) ** degree, 17**degree]])
    assert_allclose(svm.RBF(0.1)(x, z), [[math.exp(-4), 1]])
    assert_allclose(svm.Sigmoid(0.2, 3)(x, z), np.tanh([[2, 4]]))
    assert repr(svm.Polynomial(2.0, np.float64(0.5))) == "Polynomial(degree=2, gamma=0.5, coef0=1)"
    assert {svm.RBF(1), svm.RBF(1.0)} == {svm.RBF()}
    with pytest.raises(dataclasses.FrozenInstanceError):
        svm.RBF().gamma = 2
    with pytest.raises(ValueError, match="same columns"):
        svm.RBF()(x, [1, 2, 3])
