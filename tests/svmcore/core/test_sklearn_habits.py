"""What a reader who knows scikit-learn will try."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics.pairwise import chi2_kernel
from sklearn.svm import SVC

import svmcore as svm

X, Y = svm.data.running_example()


def test_other_column_names_are_refused_but_unnamed_columns_are_not():
    solution = svm.fit(pd.DataFrame(X, columns=["a", "b"]), Y)
    with pytest.raises(ValueError, match=r"\['a', 'b'\], but X has \['B', 'A'\]"):
        solution.predict(pd.DataFrame(X, columns=["B", "A"]))
    for unnamed in X, pd.DataFrame(X):
        assert solution.predict(unnamed).tolist() == Y.tolist()


def test_a_compiled_kernel_gives_the_model_of_svc(solve_kernel):
    ours, theirs = solve_kernel(X, Y, chi2_kernel, 1), SVC(kernel=chi2_kernel, tol=1e-9).fit(X, Y)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=2e-3)


@pytest.mark.parametrize(
    "kernel",
    [lambda a, b: np.dot(a, b), lambda a, b: np.exp(-np.sum((a - b) ** 2)), lambda a, b: a * b],
)
def test_a_kernel_for_one_pair_is_told_of_the_shapes(solve_kernel, kernel):
    with pytest.raises(ValueError, match=r"len\(A\) × len\(B\) matrix"):
        solve_kernel(X, Y, kernel, 1)


@pytest.mark.parametrize("labels", [("+", "-"), ("+1", "-1"), ("+", "−")])
def test_labels_that_flip_the_signs_warn(solve, labels):
    y = np.where(Y > 0, *labels)
    with pytest.warns(UserWarning, match="opposite sign") as caught:
        solution = solve(X, y)
    assert caught[0].filename == __file__
    assert solution.w == pytest.approx([-0.3, -0.4], abs=2e-3)
    assert solution.predict(X).tolist() == y.tolist()
