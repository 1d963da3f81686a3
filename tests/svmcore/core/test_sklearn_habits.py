"""What a reader who knows scikit-learn will try."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics.pairwise import chi2_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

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


@pytest.mark.parametrize("labels", [("+", "-"), ("+1", "-1"), ("+", "−"), ("1", "−1"), ("+1", "0")])
def test_a_plus_sign_is_the_class_plus_1(solve, labels):
    y = np.where(Y > 0, *labels)
    solution = solve(X, y)
    assert [*solution.w, solution.b] == pytest.approx([0.3, 0.4, -2.2])
    assert solution.predict(X).tolist() == y.tolist()


def test_a_plus_sign_is_the_class_plus_1_in_an_svc_too():
    points, signs = svm.data.overlap()
    y = np.where(signs > 0, "+", "-")
    svc = SVC(kernel="linear", class_weight={"+": 3}).fit(points, y)
    same = SVC(kernel="linear", class_weight={1: 3}).fit(points, signs)
    ours, wanted = (
        svm.Solution.from_sklearn(*pair) for pair in [(svc, points, y), (same, points, signs)]
    )
    assert [*ours.w, ours.b] == pytest.approx([*wanted.w, wanted.b], abs=5e-3)
    assert ours.bound.tolist() == wanted.bound.tolist()
    assert ours.predict(points).tolist() == svc.predict(points).tolist()
    scene = svm.show(svc, points, y).scene
    assert {"- (−1)", "+ (+1)"} <= set(scene.legend)
    sample = svm.show(svc, points[::2], y[::2]).scene
    assert sample.readouts["errors"] == f"{(svc.predict(points) != y)[::2].sum()} of 30"


@pytest.mark.parametrize(
    ("weights", "scale", "cause"),
    [
        (np.full(60, 0.2), 1, "fitted with sample_weight"),
        (np.full(60, 0.2), 1000, "fitted with sample_weight"),
        (np.linspace(0.1, 1, 60), 1, "fitted with sample_weight"),
        (np.arange(60) % 3, 1, "sample_weight of 0"),
    ],
)
def test_sample_weights_are_refused_with_the_cause(weights, scale, cause):
    points, y = svm.data.overlap()
    points = points + [scale, 0]
    svc = SVC(kernel="linear").fit(points, y, sample_weight=weights)
    with pytest.raises(ValueError, match=cause):
        svm.Solution.from_sklearn(svc, points, y)
    scene = svm.show(svc, points, y).scene
    assert cause in scene.hint
    assert scene.readouts == {"errors": f"{(svc.predict(points) != y).sum()} of 60"}


@pytest.mark.parametrize("gamma", [0.5, "scale"])
def test_gamma_set_after_fitting_gives_the_fitted_model(gamma):
    points, y = svm.data.overlap()
    svc = SVC(gamma=gamma).fit(points, y)
    f, before = svc.decision_function(points), svm.show(svc, points, y).scene.readouts
    svc.set_params(gamma=30)
    assert svm.Solution.from_sklearn(svc, points, y).decision_function(points) == pytest.approx(f)
    assert svm.show(svc, points, y).scene.readouts == before


@pytest.mark.parametrize(
    "change", [{"C": 5}, {"C": 0.5}, {"kernel": "rbf"}, {"degree": 2}, {"coef0": 0}]
)
def test_other_settings_changed_after_fitting_are_refused(change):
    points, y = svm.data.overlap()
    svc = SVC(kernel="poly", coef0=1).fit(points, y).set_params(**change)
    with pytest.raises(ValueError, match="changed after fitting"):
        svm.Solution.from_sklearn(svc, points, y)
    if "C" not in change:  # its decision_function is now another model's
        with pytest.raises(ValueError, match="changed after fitting"):
            svm.show(svc, points, y)


@pytest.mark.parametrize("seed", range(40))
def test_an_untouched_svc_is_never_refused(seed):
    random = np.random.RandomState(seed)
    points, y = svm.data.overlap(60, seed)
    points = (points + random.choice([0, 30])).round(seed % 3)
    kernel = ["linear", "poly", "rbf", "sigmoid"][seed % 4]
    settings = {"C": 10.0 ** random.randint(-3, 3), "tol": 10.0 ** random.randint(-7, 0)}
    svc = SVC(kernel=kernel, class_weight={1: 1 + seed % 2}, **settings).fit(points, y)
    solution = svm.Solution.from_sklearn(svc, points, y)
    assert solution.decision_function(points) == pytest.approx(
        svc.decision_function(points), abs=1e-3
    )


@pytest.mark.parametrize("solver", [svm.fit, svm.smo, svm.solve_dual, svm.smo_steps])
@pytest.mark.parametrize(
    ("habit", "pointer"),
    [
        ({"gamma": 0.5}, "kernel=svm.RBF(gamma=0.5)"),
        ({"kernel": "rbf", "gamma": "scale"}, "svm.RBF(gamma=1 / (X.shape[1] * np.var(X)))"),
        ({"degree": 2}, "kernel=svm.Polynomial(degree=2)"),
        ({"kernel": "rbf"}, "kernel=svm.RBF(gamma=1)"),
        ({"class_weight": "balanced"}, "from_sklearn(SVC(class_weight='balanced').fit(X, y)"),
        ({"sample_weight": np.ones(6)}, "repeat the rows"),
    ],
)
def test_an_argument_of_svc_gets_a_pointer(solver, habit, pointer):
    with pytest.raises((TypeError, ValueError)) as caught:
        solver(X, Y, **habit)
    assert pointer in str(caught.value)


def test_a_text_column_gets_a_pointer_that_works():
    table = pd.DataFrame(X, columns=["a", "b"]).assign(island=["Dream", None, "Biscoe"] * 2)
    with pytest.raises(ValueError, match=r"Column 'island' of X holds text.*pd.get_dummies\(X\)"):
        svm.fit(table, Y)
    assert svm.fit(pd.get_dummies(table), Y).X.shape == (6, 4)


@pytest.mark.parametrize("y", [np.linspace(0, 1, 60), 1000 * np.arange(60)])
def test_a_numeric_target_gets_a_pointer(y):
    with pytest.raises(ValueError, match=r"np\.median.*SVR"):
        svm.fit(svm.data.overlap()[0], y)


@pytest.mark.parametrize("reader", [svm.show, svm.Solution.from_sklearn])
@pytest.mark.parametrize("model", [SVR(), make_pipeline(StandardScaler(), SVR())])
def test_an_svr_gets_a_pointer(reader, model):
    with pytest.raises(ValueError, match=r"predicts numbers.*predict\(X\)"):
        reader(model.fit(X, Y), X, Y)
