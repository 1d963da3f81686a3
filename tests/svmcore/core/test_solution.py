import dataclasses
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array
from sklearn.svm import SVC, NuSVC

import svmcore as svm
from svmcore.data.examples import moons, overlap, penguins, running_example


def test_a_solution_cannot_be_changed_and_keeps_its_own_data():
    X, y = running_example()
    solution = svm.fit(X, y)
    X[:], y[:] = 0, 0
    assert_array_equal(solution.predict(solution.X), running_example()[1])
    for name in ("X", "y", "classes", "alpha", "w", "slack"):
        with pytest.raises(ValueError, match="read-only"):
            getattr(solution, name)[0] = 0
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(solution, name, None)
    assert repr(pickle.loads(pickle.dumps(solution))) == repr(solution)


def test_w_is_for_the_linear_kernel_only():
    with pytest.raises(AttributeError, match="linear kernel only"):
        _ = svm.fit(*moons(20), svm.Polynomial()).w


def test_the_kkt_table():
    solution = svm.fit([[0], [2], [3], [3], [9]], [0, 1, 1, 0, 1], C=1)
    table = solution.kkt()
    assert table["kind"].tolist() == ["free", "bound", "free", "bound", "zero"]
    assert_allclose(table["y·f"], [1, 1 / 3, 1, -1, 5])
    assert_allclose(table["slack"], [0, 2 / 3, 0, 2, 0])
    assert table["violation"].max() == solution.kkt_violation < 1e-14
    assert next(svm.smo_steps(*running_example())).solution.kkt_violation == 1


def test_labels_stay_text():
    solution = svm.fit([[0], [1]], ["<b>x</b>", "$ or US$"])
    assert "$ or US$ (−1), <b>x</b> (+1)" in repr(solution)
    assert "&lt;b&gt;x&lt;/b&gt;" in solution._repr_html_()
    assert "<b>" not in solution._repr_html_()


@pytest.mark.parametrize("kernel", [svm.Linear(), svm.Polynomial(), svm.RBF(0.1)])
def test_new_points(kernel):
    X, y = penguins()
    solution = svm.fit(X, y, kernel)
    assert solution.predict(X[:0]).shape == (0,)
    many = solution.decision_function(np.tile(X, (20, 1)))
    assert_allclose(many, np.tile(solution.decision_function(X), 20), atol=1e-9)
    with pytest.raises(ValueError, match="fitted to 2 features, but X has 3"):
        solution.predict([[1, 2, 3]])
    with pytest.raises(ValueError, match="another order"):
        solution.predict(X[X.columns[::-1]])


def test_the_names_that_an_svc_was_fitted_to_are_kept():
    X, y = penguins()
    solution = svm.Solution.from_sklearn(SVC().fit(X, y), X.to_numpy(), y)
    with pytest.raises(ValueError, match="another order"):
        solution.predict(X[X.columns[::-1]])


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"gamma": "auto"},
        {"kernel": "linear"},
        {"kernel": "poly", "coef0": 2, "gamma": 0.1},
        {"kernel": "sigmoid", "gamma": 0.05, "coef0": -1},
        {"kernel": svm.RBF(2)},
        {"kernel": "linear", "class_weight": {"a": 0.3, "b": 4}},
    ],
)
def test_from_sklearn(settings):
    X, y = overlap()[0] + 1, np.repeat(["b", "a"], 30)
    svc = SVC(C=2, tol=1e-6, **settings).fit(X, y)
    solution = svm.Solution.from_sklearn(svc, X, y)
    assert_allclose(solution.decision_function(-X), svc.decision_function(-X), atol=1e-9)
    assert_array_equal(solution.predict(X), svc.predict(X))
    assert_array_equal(solution.support, np.sort(svc.support_))
    assert solution.b == pytest.approx(svc.intercept_[0])
    assert solution.primal_objective == pytest.approx(solution.dual_objective, rel=1e-4)
    assert solution.kkt_violation < 1e-3


def test_from_sklearn_after_a_sparse_fit():
    X, y = overlap()
    svc = SVC().fit(csr_array(X), y)
    assert_allclose(
        svm.Solution.from_sklearn(svc, X, y).decision_function(X), svc.decision_function(X)
    )


def test_from_sklearn_refuses_what_it_cannot_represent():
    X, y = overlap()
    for svc, points, labels, cause in [
        (SVC(), X, y, "not fitted"),
        (NuSVC().fit(X, y), X, y, "NuSVC"),
        (SVC().fit(X, np.arange(60) % 3), X, y, "3 classes"),
        (SVC(kernel="precomputed").fit(X @ X.T, y), X, y, "precomputed"),
        (SVC().fit(X, y, sample_weight=np.full(60, 2.0)), X, y, "sample_weight"),
        (SVC().fit(X, y), 2 * X, y, "not what this SVC was fitted to"),
        (SVC().fit(X, y), X, -y, "not what this SVC was fitted to"),
        (SVC().fit(X, y), X[:40], y[:40], "not what this SVC was fitted to"),
    ]:
        with pytest.raises(ValueError, match=cause):
            svm.Solution.from_sklearn(svc, points, labels)


@pytest.mark.parametrize("kernel", [svm.Linear(), svm.Polynomial(2), svm.RBF()])
def test_from_alpha_is_the_formula_whether_or_not_alpha_is_optimal(kernel):
    X, y = overlap(20)
    best = svm.fit(X, y, kernel, 3)
    same = svm.Solution.from_alpha(X, y, best.alpha, kernel, 3)
    assert (same.method, best.method) == ("given", "newton")
    assert_allclose(same.decision_function(-X), best.decision_function(-X), atol=1e-9)
    alpha = np.linspace(0, 3, 20)  # it breaks even the equality constraint
    own = svm.Solution.from_alpha(X, y, alpha, kernel, 3, b=0.5)
    assert_array_equal(own.alpha, alpha)
    assert own.b == pytest.approx(0.5)
    assert_allclose(own.decision_function(-X), kernel(-X, X) @ (alpha * y) + 0.5)
    assert own.dual_objective == pytest.approx(30 - (alpha * y) @ kernel(X, X) @ (alpha * y) / 2)
    assert own.kkt_violation > 0.1


def test_from_alpha_drops_a_solvers_tiny_errors_but_no_small_alpha_that_matters():
    rough = [0.075, 0.05, -1e-10, 0.125, 3e-9, 1e-9]
    solution = svm.Solution.from_alpha(*running_example(), rough, C=np.inf)
    assert solution.support.tolist() == [0, 1, 3]
    assert solution.b == pytest.approx(-2.2)
    X, alpha = [[0, 0], [1, 0], [0, 1e6]], [2 + 2e-12, 2, 2e-12]
    assert_allclose(svm.Solution.from_alpha(X, [-1, 1, 1], alpha, C=np.inf).w, [2, 2e-6])


@pytest.mark.parametrize(
    ("alpha", "b", "cause"),
    [
        ([1], None, "each of the 2 rows"),
        (None, None, "alpha.value"),
        ([1, -1], None, "row 1 .* not α·y"),
        ([2, 2], None, "C = 1"),
        ([0, "x"], None, "row 1"),
        ([np.nan, 0], None, "row 0"),
        ([1, 1], "x", "b must be"),
    ],
)
def test_from_alpha_names_what_is_wrong(alpha, b, cause):
    with pytest.raises(ValueError, match=cause):
        svm.Solution.from_alpha([[0], [1]], [0, 1], alpha, b=b)
