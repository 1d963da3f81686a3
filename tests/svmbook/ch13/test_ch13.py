import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Perceptron, Ridge, SGDClassifier
from sklearn.svm import SVR

import svmcore as svm
from svmbook.ch13.learners import (
    fourier_features,
    logistic_coefficients,
    nystroem_map,
    perceptron_mistakes,
    ridge_coefficients,
    svr_coefficients,
)
from svmcore.figures import ch13
from tests.svmbook.lessons import after, lessons, readouts


def step(rule):
    """An answer to 13.3. `rule` gives the shrunken c, and the direction in which cᵢ moves."""

    def answer(c, K, i, label, lam, t):
        shrunken, direction = rule(c, c @ K[:, i], label, t)
        return shrunken + np.eye(len(c))[i] * direction / (lam * t)

    return answer


hinge_step = step(lambda c, f, y, t: (c - c / t, y * (y * f < 1)))

WRONG = [
    ("13.1", ([1, 1, 1], 9), "one pass"),
    ("13.1", ([1, 2, 1], 7), "f = 0 counts"),
    ("13.1", ([1, -3, 1], 5), "is a count"),
    ("13.1", ([1, 3, 1], 17), "labels are missing"),
    ("13.2", [25, 76], "twice"),
    ("13.2", [0, -96], "RBF"),
    ("13.2", [4.9, 5.2], "squares"),
    ("13.3", step(lambda c, f, y, t: (c - c / t, y * (y * f <= 0))), "perceptron's test"),
    ("13.3", step(lambda c, f, y, t: (c, y * (y * f < 1))), "regulariser is missing"),
    ("13.3", step(lambda c, f, y, t: (c - c / t, y * f < 1)), "needs the label"),
    ("13.3", step(lambda c, f, y, t: (c - c / t, y * (y * (f - f / t) < 1))), "old c"),
    ("13.3", step(lambda c, f, y, t: (c - c / t, y)), "not right"),
    ("13.4", [2.5, 0.5], "each point alone"),
    ("13.5", "abc", "length"),
    ("13.5", "acd", "no regulariser"),
    ("13.5", "ace", "not in the sum"),
    ("13.6", 23, "twice"),
    ("13.6", 77, "negative"),
    ("13.6", "√5", "square"),
    ("13.7", ([-5, 4], 31), "λ is missing"),
    ("13.7", ([-2, 4], 34), "residuals"),
    ("13.7", ([-1, 2], 98), "not by the targets"),
    ("13.8", [0, -2, 2, -2, 2.5], "raises f"),
    ("13.8", [0, 2, 2, 2, 1.5], "has a sign"),
    ("13.9", "4/d²", "both ends"),
    ("13.9", "5/d²", "flatter"),
    ("13.10", "(1 + k^4)/(2D)", "squared mean"),
    ("13.10", "((1 + k²)/2 - k²)/D", "by 4"),
]
TYPED = [
    ("13.1", {"f(1)": "6"}, "add b"),
    ("13.2", {"Squared distances": "4, 1"}, "input space"),
    ("13.4", {"c": "5, 1"}, "reproduce"),
    ("13.5", {"The theorem applies to": "a"}, "convex"),
    ("13.6", {"‖f‖²": "41"}, "mixed terms"),
    ("13.7", {"c": "-5, 4"}, "λ is missing"),
    ("13.8", {"c": "0, 2, -2, 2, -2"}, "Σcᵢ = 0"),
    ("13.9", {"c₂": "3/d"}, "That is w"),
    ("13.10", {"Variance": "(1 - k^2)^2/2"}, "one wave"),
    ("13.11", {"c": "0.1, 0.3, -0.4"}, "factor C"),
    ("13.11", {"p₃": "0.6"}, "own label"),
    ("13.12", {"Hidden units": "5"}, "adds nothing"),
    ("13.12", {"Limit of f": "0"}, "not a response"),
    ("13.13", {"Approximate K(3, 3)": "100"}, "exact kernel"),
    ("13.14", {"Factor for Kc": "λ/(s + λ)"}, "residuals"),
    ("13.15", {"Lower bound": "1 - n exp(-γ d^2)"}, "own term"),
    ("13.15", {"γ must exceed": "ln(n)/d^2"}, "only n − 1"),
]
RIGHT = [
    ("13.15", ("1 + (1 - n) / exp(gamma * d**2)", "-log(1 / (n - 1)) / d**2")),
    ("13.1", "([1, 3, 1], 5)"),
    ("13.3", hinge_step),
    ("13.5", ["c", "a"]),
    ("13.7", (np.linalg.solve([[3, 1], [1, 6]], [-1, 11]), 17)),
    ("13.8", "0, 2, -2, 2, -3/2"),
    ("13.9", "(5 - 2)/(d*d)"),
    ("13.10", "((1 + k^4)/2 - k²)/D"),
]


@pytest.fixture(scope="module")
def notebook(path):
    return lessons(path)


def regression(seed):
    """Rounded inputs, so that some repeat and the Gram matrix is singular."""
    rng = np.random.default_rng(seed)
    x, t = rng.uniform(-3, 3, (15, 1)).round(seed % 2), rng.uniform(-2, 3, 15)
    kernel = svm.RBF(10 ** rng.uniform(-2, 1)) if seed % 3 else svm.Linear()
    return kernel(x, x), t, 10 ** rng.uniform(-2, 2), rng.choice([0, 0.1, 0.5, 1])


def test_kernel_ridge_on_three_points(notebook):
    K, x = notebook.quadratic(notebook.x3, notebook.x3), np.array([-2, 0.5, 3])
    for learner in notebook.kernel_ridge, ridge_coefficients:
        c = learner(K, notebook.t3, 1)
        assert c == pytest.approx([11 / 20, -3 / 4, 19 / 20])
        f = notebook.quadratic(x[:, None], notebook.x3) @ c
        assert f == pytest.approx(3 * x**2 / 2 + 4 * x / 5 + 3 / 4)


def test_support_vector_regression_on_four_points(notebook):
    x, t = notebook.x4, notebook.t4
    for learner in notebook.svr, svr_coefficients:
        c, b = learner(x @ x.T, t, 10, 0.5)
        assert [*c, *c @ x, b] == pytest.approx([-3 / 16, 0, 0, 3 / 16, 0.75, 0.5], abs=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_both_svrs_close_the_duality_gap_and_agree_with_libsvm(notebook, seed):
    K, t, C, epsilon = regression(seed)
    theirs = SVR(kernel="precomputed", C=C, epsilon=epsilon, tol=1e-7).fit(K, t)
    for learner, room in (notebook.svr, 1e-5), (svr_coefficients, 1e-9):
        c, b = learner(K, t, C, epsilon)
        primal = c @ K @ c / 2 + C * np.maximum(0, abs(t - K @ c - b) - epsilon).sum()
        assert primal == pytest.approx(c @ t - epsilon * abs(c).sum() - c @ K @ c / 2, rel=room)
        assert abs(c.sum()) <= room * C
        assert abs(c).max() <= (1 + room) * C
        assert K @ c == pytest.approx(theirs.predict(K) - theirs.intercept_, abs=2e-3)


@pytest.mark.parametrize("seed", range(4))
def test_ridge_agrees_with_scikit_learn(notebook, seed):
    K, t, lam, _ = regression(seed)
    theirs = KernelRidge(alpha=lam, kernel="precomputed").fit(K, t).dual_coef_
    assert ridge_coefficients(K, t, lam) == pytest.approx(theirs)
    assert notebook.kernel_ridge(K, t, lam) == pytest.approx(theirs)


@pytest.mark.parametrize("seed", range(4))
def test_both_kernel_perceptrons_are_the_perceptron_on_the_features(notebook, seed):
    X, y = svm.data.xor(16, noise=0.3, seed=seed)
    K, features = notebook.quadratic(X, X), notebook.six_features(X)
    alpha = notebook.kernel_perceptron(K, y)
    assert list(alpha) == list(np.bincount(perceptron_mistakes(K, y, 1000), minlength=len(y)))
    theirs = Perceptron(shuffle=False, max_iter=20, tol=None).fit(features, y)
    assert (K + 1) @ (alpha * y) == pytest.approx(theirs.decision_function(features))


def test_the_kernel_step_is_scikit_learns_descent_on_the_features():
    X, y = svm.data.overlap()
    c, picks = np.zeros(len(y)), np.random.default_rng(0).integers(len(y), size=300)
    for t, i in enumerate(picks, start=1):
        c = hinge_step(c, X @ X.T, i, y[i], 0.1, t)
    size = {"learning_rate": "invscaling", "eta0": 10, "power_t": 1}
    sgd = SGDClassifier(alpha=0.1, fit_intercept=False, shuffle=False, max_iter=1, tol=None, **size)
    assert c @ X == pytest.approx(sgd.fit(X[picks], y[picks]).coef_[0])


def test_only_a_kernel_lets_the_perceptron_stop_on_xor():
    figure, names = ch13.kernel_perceptron(), ("updates", "points with y·f ≤ 0")
    seen = [after(figure, preset, *names) for preset in figure.presets]
    assert seen == [
        ["4, then it stops", "0 of 4"],
        ["16", "4 of 4"],
        ["6, then it stops", "0 of 16"],
    ]


def test_the_rbf_kernel_keeps_the_nearest_neighbour_and_the_quadratic_does_not(notebook):
    figure = ch13.nearest_neighbour()
    assert list(figure.scene.readouts.values()) == ["4", "0.97"]
    assert after(figure, "RBF", *figure.scene.readouts) == ["4", "1.24"]
    assert after(figure, "Quadratic", "nearest point") == ["1"]
    data = notebook.X, np.arange(len(notebook.X)), notebook.X_test
    linear, rbf = (notebook.nearest_label(kernel, *data) for kernel in (svm.Linear(), svm.RBF()))
    assert (linear == rbf).all()
    assert notebook.same.all()


def test_projection_keeps_the_scores_and_shortens_w():
    figure, names = ch13.projection(), ("w·x₁", "w·x₂", "‖w‖²")
    seen = [readouts(figure.scene, *names)]
    seen += [after(figure, preset, *names) for preset in figure.presets]
    assert seen == [["3.75", "−1.25", length] for length in ("6.25", "12.50", "1.25")]


def test_the_norm_bounds_the_slope():
    figure, names = ch13.smoothness(), ("‖f‖", "steepest slope")
    assert readouts(figure.scene, *names) == ["1.41", "0.9"]
    assert after(figure, "Near", *names) == ["1.78", "2.5"]
    assert after(figure, "Very near", *names, "c") == ["7.14", "10.1", "(−25.50, 25.50)"]
    for distance in figure.replay["distance"]:
        x, f = figure.scene_at(distance=distance).legend["their sum f"].paths.T
        norm = np.sqrt(2 / (1 - np.exp(-(distance**2))))
        assert abs(np.diff(f) / np.diff(x)).max() <= np.sqrt(2) * norm


def test_ridge_underfits_and_overfits():
    figure = ch13.ridge()
    assert figure.scene.readouts["sum of squared residuals"] == "6.84"
    seen = [after(figure, preset, *figure.scene.readouts) for preset in figure.presets]
    assert seen == [["0.00", "12.24"], ["0.15", "1.89"], ["5.20", "0.36"]]


def test_the_tube_holds_the_flattest_line(notebook):
    figure, rows, t = ch13.tube(), np.c_[notebook.x4, np.ones(4)], notebook.t4
    for epsilon in 0.2, 0.5, 1:
        line = linprog([1, 0], np.vstack([rows, -rows]), np.append(t, -t) + epsilon).x
        shown = figure.scene_at(epsilon=epsilon).readouts
        assert [float(shown[name]) for name in "wb"] == pytest.approx(line, abs=0.005)
    assert [after(figure, preset, "w", "support vectors") for preset in figure.presets] == [
        ["0.50", "2 of 4 (0 at C)"],
        ["0.00", "0 of 4 (0 at C)"],
        ["1.00", "3 of 4 (1 at C)"],
    ]


def test_only_ridge_follows_an_outlier():
    figure, names = ch13.two_regressions(), ("f(0): SVR", "f(0): ridge")
    assert figure.scene.readouts["support vectors"] == "7 of 15 (1 at C)"
    assert after(figure, "Outlier", *names) == ["0.24", "0.58"]
    assert after(figure, "Further", *names) == ["0.24", "0.87"]
    assert [after(figure, p, "support vectors")[0] for p in [*figure.presets][2:]] == [
        "15 of 15 (9 at C)",
        "13 of 15 (11 at C)",
        "13 of 15 (0 at C)",
    ]


def test_random_features_have_the_kernel_as_their_mean_and_the_stated_variance(notebook):
    X, gamma, D = np.array([[0.2, -0.4], [0.9, 0.1]]), 0.7, 100_000
    k, features = svm.RBF(gamma)(X, X)[0, 1], notebook.fourier_features(X, gamma, D)
    waves = D * features.prod(axis=0).reshape(2, D).sum(axis=0)
    assert [waves.mean(), waves.var()] == pytest.approx([k, (1 - k**2) ** 2 / 2], abs=0.005)
    frequencies = np.sqrt(2 * gamma) * np.random.RandomState(0).randn(D, 2)
    assert np.allclose(fourier_features(X, frequencies), features)


def test_more_waves_imitate_the_kernel_better(notebook):
    figure = ch13.random_features()
    errors = [figure.scene_at(D=D).readouts["root mean square error of K"] for D in (2, 20, 200)]
    assert errors == ["0.37", "0.11", "0.04"]
    linear, *others = (np.mean(p != notebook.y_test) for p in notebook.predictions.values())
    assert np.ptp(others) < 0.01 < linear - max(others)


def test_at_the_lower_left_point_4_is_far_but_the_others_are_further():
    figure = ch13.nearest_neighbour()
    assert after(figure, "Lower left", *figure.scene.readouts) == ["4", "48.06"]
    X, K = np.array([[-2, -1.5], [0, 0], [-1.5, 1], [0.5, -1.5]]), svm.Polynomial(degree=2)
    negatives = (K(X, X)[0, 0] + K(X, X).diagonal() - 2 * K(X, X)[0])[1:]
    assert (negatives.argmin(), f"{negatives.min():.2f}") == (0, "51.56")


def test_far_from_the_points_f_is_b():
    exact = svm.fit(*svm.data.moons(60), svm.RBF(1))
    assert exact.decision_function([[30, 30]]) == pytest.approx([exact.b])
    assert f"{exact.b:.2f}" == "0.08"


def test_ridge_needs_a_free_bias(notebook):
    fits = {name: list(fitted.round(2)) for name, fitted in notebook.fits.items()}
    assert fits["with a bias"] == fits["scikit-learn's Ridge"] == [1.05, 2, 2.95]
    assert fits["only targets centred"] == [2.05, 2.06, 2.07]
    assert fits["1 added to the kernel"][0] > 1.5
    X = np.random.default_rng(0).normal(5, size=(9, 3))
    c, b = notebook.ridge_with_bias(X @ X.T, X[:, 0] ** 2, 0.7)
    theirs = Ridge(alpha=0.7).fit(X, X[:, 0] ** 2)
    assert [*c @ X, b] == pytest.approx([*theirs.coef_, theirs.intercept_])


@pytest.mark.parametrize("C", [0.1, 1, 100])
def test_both_kernel_logistic_regressions_meet_the_boxed_conditions(notebook, C):
    X, y = svm.data.moons(12)
    K = svm.RBF(1)(X, X)
    for learner in notebook.kernel_logistic, logistic_coefficients:
        c, b = learner(K, y, C)
        p = 1 / (1 + np.exp(-K @ c - b))
        assert c / C == pytest.approx((y > 0) - p, abs=2e-3)
        assert c.sum() / C == pytest.approx(0, abs=2e-3)


def test_kernel_logistic_regression_keeps_every_point(notebook):
    figure = ch13.kernel_logistic()
    assert list(figure.scene.readouts.values()) == ["15 of 60", "60 of 60"]
    X, y = svm.data.moons(60)
    c, b = logistic_coefficients(svm.RBF(1)(X, X), y, 0.1)
    assert max(c[c > 0].sum(), -c[c < 0].sum()) + abs(b) < np.log(9)  # so nothing is shaded
    f = notebook.quadratic(notebook.queries, notebook.X12) @ notebook.c12 + notebook.b12
    theirs = notebook.their_logistic.decision_function(notebook.six_features(notebook.queries))
    assert f == pytest.approx(theirs, abs=1e-3)


def test_the_network_is_the_svm(notebook):
    f = notebook.hidden @ notebook.output_weights + notebook.rbf_svm.intercept_
    assert f == pytest.approx(notebook.rbf_svm.decision_function(notebook.queries))


def test_both_nystroem_maps_give_the_boxed_kernel(notebook):
    K, X, Z = svm.RBF(1), notebook.X, notebook.their_map.components_
    boxed = K(X, Z) @ np.linalg.solve(K(Z, Z), K(Z, X))
    for psi in notebook.psi, notebook.their_psi, K(X, Z) @ nystroem_map(K(Z, Z)):
        assert np.allclose(psi @ psi.T, boxed, atol=1e-6)


def test_twenty_landmarks_do_as_well_as_48_support_vectors():
    figure = ch13.landmarks()
    assert list(figure.scene.readouts.values()) == ["22.2%", "4.1%", "48"]
    assert [after(figure, preset, "test error") for preset in figure.presets] == [
        ["5.7%"],
        ["4.2%"],
    ]
    errors = [figure.scene_at(m=20, seed=seed).readouts["test error"] for seed in range(1, 10)]
    assert max(float(error[:-1]) for error in errors) < 5
