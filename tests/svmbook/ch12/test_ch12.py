import numpy as np
import pytest
from scipy.optimize import linprog, minimize_scalar
from scipy.stats import norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, Perceptron, SGDClassifier
from sklearn.svm import LinearSVC

import svmcore as svm
from svmbook.ch12 import figures_samples as ch12_samples
from svmbook.ch12.learners import LOSSES, descent_path, discriminant, minimise, perceptron_path
from svmcore.figures import ch12
from tests.svmbook.lessons import after, lessons, readouts


def step(part, keep_w=lambda t: 1 - 1 / t, keep_b=lambda t: 1):
    def rule(w, b, x, label, lam, t):
        size = part(label * (w @ x + b)) * label / lam / t
        return keep_w(t) * w + size * x, keep_b(t) * b + size

    return rule


def logistic(z):
    return np.exp(-z) / (1 + np.exp(-z))


WRONG = [
    ("12.1", (0.5, 2), "beside the sum"),
    ("12.1", (0.005, 0.25), "½ is there"),
    ("12.1", (0.25, 0.01), "Bishop's λ"),
    ("12.2", [1, 3.5, 9.25, 2], "sums"),
    ("12.2", [1 / 2, 7 / 8, 37 / 16, 1 / 2], "not an error"),
    ("12.2", [1 / 4, 5 / 8, 17 / 16, 1 / 4], "labels"),
    ("12.3", "-C / (1 + exp(z))", "opposite sign"),
    ("12.3", "C / (1 + exp(-z))", "grows with z"),
    ("12.3", "C / (1 + exp(abs(z)))", "chain rule"),
    ("12.3", "z / (1 + exp(C))", "chain rule"),
    ("12.3", "C / exp(z)", "logarithm is missing"),
    ("12.4", "ac", "larger C"),
    ("12.4", "b", "large samples"),
    ("12.5", [-1, 2, 0], "y·f = 0"),
    ("12.5", [-2, 2, 0], "only at a mistake"),
    ("12.5", [2, 6, 2], "add y·x"),
    ("12.5", [3, 1, 1], "add y·x"),
    ("12.6", "(R/M)**2", "can now be positive"),
    ("12.6", "(M**2 + 2) / R**2", "squared length"),
    ("12.6", "abs(R**2 - 2) / M**2", "squared length"),
    ("12.7", [-1, 0], "mean"),
    ("12.7", [3 / 8, 1 / 8], "changed places"),
    ("12.8", [1.5, -0.75, 0.25], "outside the margin"),
    ("12.8", [1, -2.25, -0.3125], "does not shrink"),
    ("12.8", [1, 2.25, 0.25], "Find y·f"),
    ("12.9", step(lambda z: z < 1), "hinge"),
    ("12.9", step(lambda z: logistic(-z)), "exponent"),
    ("12.9", step(lambda z: logistic(abs(z))), "not right"),
    ("12.9", step(lambda z: logistic(z) * (z < 1)), "not right"),
    ("12.9", step(logistic, keep_w=lambda t: 1), "regulariser is missing"),
    ("12.9", step(logistic, keep_b=lambda t: 1 - 1 / t), "does not shrink"),
    ("12.10", 0.599, "sign of a₀"),
    ("12.10", 0.95, "Undo the sigmoid"),
]
TYPED = [
    ("12.1", {"C for 400 points": "16"}, "must fall"),
    ("12.2", {"mean squared hinge loss": "49/64"}, "Square each"),
    ("12.2", {"mean hinge loss": "5/8"}, "labels are missing"),
    ("12.3", {"α": "1/(1 + exp(z))"}, "factor C"),
    ("12.4", {"Changes that lower the variance": "b, c, e"}, "Copies"),
    ("12.5", {"After the pass": "1, 3, 0"}, "changes b too"),
    ("12.6", {"Bound on the updates": "(R^2 + 1)/M^2"}, "twice"),
    ("12.7", {"Subgradients": "-3/8, -1/8"}, "loss alone"),
    ("12.8", {"After the step": "1.5, -2.5, -0.25"}, "regulariser is missing"),
    ("12.10", {"Smallest score f": "ln(9)"}, "solve for f"),
    ("12.11", {"L1 solution": "1, 0"}, "smaller weight"),
    ("12.11", {"Smallest λ": "6"}, "mean"),
    ("12.12", {"w": "2, 8"}, "inverse"),
    ("12.12", {"b": "-9"}, "half"),
    ("12.13", {"p, from the best f": "1/(1 + exp(-f))"}, "logistic"),
    ("12.14", {"H′ − H is at least": "λ s/2"}, "already"),
]
RIGHT = [
    ("12.13", ("exp(f) - p*(exp(f) + exp(-f))", "exp(f) / (exp(f) + exp(-f))")),
    ("12.1", "(1/100, 1/4)"),
    ("12.2", [0.25, 0.875, 2.31, 0.5]),
    ("12.3", "C * exp(-z) / (1 + exp(-z))"),
    ("12.4", ["c", "b"]),
    ("12.6", "(R/M)² + 2/M²"),
    ("12.7", (0.125, 0.375)),
    ("12.9", step(logistic)),
    ("12.10", 1.60),
    ("12.10", "log(3) + 1/2"),
]


@pytest.fixture(scope="module")
def notebook(path):
    return lessons(path)


def test_the_mean_hinge_loss_gives_the_soft_margin(notebook):
    for w, b in (
        (notebook.w.value, notebook.b.value),
        (notebook.soft_margin.w, notebook.soft_margin.b),
    ):
        assert [*w, b] == pytest.approx([0.24, 0.32, -1.96], abs=1e-5)


def test_the_perceptron_on_the_running_example(notebook):
    w, b, mistakes = notebook.perceptron(*svm.data.running_example())
    assert (*w, b, mistakes) == (3, 4, -15, 35)
    names = "updates", "w", "b", "margin"
    assert after(ch12.perceptron(), "To the end", *names) == ["35", "(3, 4)", "−15", "0.60"]
    assert after(ch12.perceptron(), "Reversed", *names) == ["21", "(2, 3)", "−11", "0.55"]
    assert after(ch12.mistake_bound(), "Look further", "the bounds meet at") == ["335.94"]


@pytest.mark.parametrize("seed", range(5))
def test_both_perceptrons_agree_with_scikit_learn_and_keep_the_bound(notebook, seed):
    X, y = svm.data.blobs(20, seed)
    X, order = X + 2, np.random.default_rng(seed).permutation(20)
    path, mistaken = perceptron_path(X, y, list(order))
    theirs = Perceptron(shuffle=False, max_iter=200, tol=None).fit(X[order], y[order])
    w, b, mistakes = notebook.perceptron(X[order], y[order], passes=200)
    assert path[-1] == pytest.approx([*theirs.coef_[0], *theirs.intercept_])
    assert [*w, b, mistakes] == pytest.approx([*path[-1], len(mistaken)])
    best = svm.fit(X, y, C=np.inf)
    assert mistakes <= ((X**2).sum(axis=1).max() + 1) * (best.w @ best.w + best.b**2)


@pytest.mark.parametrize(("seed", "lam"), [(0, 0.1), (1, 0.03), (2, 0.3)])
def test_both_descents_agree_with_scikit_learn_and_reach_the_exact_answer(notebook, seed, lam):
    X, y = svm.data.overlap(seed=seed)
    picks = np.random.RandomState(seed).randint(len(y), size=10_000)
    rate = {"learning_rate": "invscaling", "eta0": 1 / lam, "power_t": 1}
    theirs = SGDClassifier(alpha=lam, shuffle=False, max_iter=1, tol=None, **rate)
    theirs.fit(X[picks], y[picks])
    ours, exact = descent_path(X, y, lam, picks)[-1], svm.fit(X, y, C=1 / (len(y) * lam))
    assert ours == pytest.approx([*theirs.coef_[0], *theirs.intercept_])
    assert ours == pytest.approx(np.append(*notebook.descend(X, y, lam, picks)))
    w, b = ours[:2], ours[2]
    objective = np.maximum(0, 1 - y * (X @ w + b)).mean() + lam / 2 * w @ w
    assert 0 < objective - lam * exact.primal_objective < 1 / (lam * len(picks))


@pytest.mark.parametrize(("seed", "C"), [(0, 1), (1, 0.05), (2, 20)])
def test_the_smooth_losses_agree_with_scikit_learn(seed, C):
    X, y = svm.data.overlap(seed=seed)
    peers = {
        "logistic": LogisticRegression(class_weight={-1: C, 1: C}, tol=1e-10),
        # A large constant feature makes the penalty on b negligible.
        "squared hinge": LinearSVC(C=C, dual=False, tol=1e-12, intercept_scaling=300),
    }
    for name, peer in peers.items():
        v = minimise(X, y, LOSSES[name], 1 / (len(y) * C))
        assert v == pytest.approx([*peer.fit(X, y).coef_[0], *peer.intercept_], abs=1e-4)
        alpha = -C * LOSSES[name].slope(y * (X @ v[:2] + v[2]))
        assert (alpha * y) @ X == pytest.approx(v[:2], abs=1e-3)


def test_the_star_is_at_the_minimum_of_the_sum():
    figure = ch12.two_terms()
    names = "best w", "mean hinge loss"
    assert readouts(figure.scene, *names) == ["2.00", "0.00"]
    assert after(figure, "λ = 1", *names) == ["0.50", "0.31"]
    assert after(figure, "λ = 10", *names) == ["0.19", "0.65"]
    for lam in figure.replay["lam"]:
        legend = figure.scene_at(lam=lam).legend
        lowest = legend["their sum"].paths[:, 1].min()
        assert legend["its minimum"].at[0][1] == pytest.approx(lowest, abs=2e-3)


def test_the_losses_at_three_places():
    values = {
        "Inside the margin": ["0.00", "0.50", "0.25", "0.47", "0.00"],
        "Well classified": ["0.00", "0.00", "0.00", "0.05", "0.00"],
        "Badly misclassified": ["1.00", "4.00", "16.00", "3.05", "3.00"],
    }
    assert {preset: after(ch12.five_losses(), preset, *LOSSES) for preset in values} == values


def test_the_squared_hinge_gives_an_outlier_most_weight():
    figure, names = ch12.loss_and_outlier(), ("the moved point's α", "boundary turned by")
    seen = [after(figure, preset, *names) for preset in figure.presets]
    assert seen == [["1.00", "21°"], ["3.82", "46°"], ["0.96", "37°"]]
    assert figure.scene.readouts["points with α > 0"] == "30 of 30"


def test_bias_falls_and_variance_rises_with_c():
    figure = ch12.fresh_samples()
    assert [list(figure.scene_at(C=C).readouts.values()) for C in (0.01, 0.1, 100)] == [
        ["20°", "8°", "9.0%", "9.4%"],
        ["7°", "8°", "6.8%", "7.0%"],
        ["0°", "16°", "2.8%", "8.7%"],
    ]
    assert np.mean([model.alpha == 0.01 for model in ch12_samples._models(0.01)]) > 0.95


def test_the_calculated_test_error_is_the_one_on_new_points():
    noise = np.random.default_rng(0).normal(size=(200_000, 2)) @ ch12_samples._STRETCH
    y, w, b = np.resize([-1, 1], len(noise)), np.array([1, 0.5]), 0.7
    counted = np.mean(y * ((noise + np.outer(y, ch12_samples._MEAN)) @ w + b) < 0)
    assert ch12_samples._test_error(w, b) == pytest.approx(counted, abs=0.003)


@pytest.mark.parametrize(("z", "slopes"), [(0, [-1]), (1, [-1, -0.5, 0]), (2, [0])])
def test_only_the_corner_has_many_subgradients(z, slopes):
    figure = ch12.subgradients()
    tried = [-1.1, -1, -0.5, 0, 0.1]
    assert [s for s in tried if "yes" in figure.scene_at(z=z, slope=s).readouts.values()] == slopes


def test_the_descent_approaches_the_minimum_but_not_at_every_step():
    figure = ch12.descent()
    assert after(figure, "100 steps", "objective") == ["0.3602"]
    assert after(figure, "10,000 steps", "objective", "minimum") == ["0.3376", "0.3375"]
    values = [float(figure.scene_at(t=t).readouts["objective"]) for t in figure.replay["t"]]
    assert (np.diff(values) > 0).any()


def test_platt_scaling_agrees_with_scikit_learn(notebook):
    figure, theirs = ch12.platt_sigmoid(), notebook.logistic
    expected = [*theirs.coef_[0], *theirs.intercept_]
    assert notebook.platt(notebook.scores, notebook.y_new) == pytest.approx(expected, abs=1e-4)
    assert list(figure.presets["Best fit"].values()) == pytest.approx(expected, abs=0.005)
    losses = [after(figure, preset, "mean logistic loss") for preset in figure.presets]
    assert losses == [["0.290"], ["0.471"]]
    shares = dict(figure.scene.legend["observed share"].at.round(2))
    assert (shares[-1], shares[1]) == (0.23, 0.88)


def test_the_descent_needs_centred_points_on_the_running_example(notebook):
    w, b = notebook.w_centred, notebook.b_centred
    assert [*w, b - w @ notebook.mean] == pytest.approx([0.24, 0.32, -1.96], abs=5e-4)
    assert b == pytest.approx(-0.13, abs=0.005)
    assert -1.96 / 2 < notebook.descend(notebook.X, notebook.y, 10 / 3, notebook.in_turn)[1] < 0
    sizes = 1 / (10 / 3 * np.arange(1, 100_001))
    assert [sizes[:10_000].sum(), sizes[10_000:].sum()] == pytest.approx([2.9, 0.7], abs=0.05)


def test_ten_thousand_steps_are_enough_for_a_million_points(notebook):
    assert f"{norm.cdf(-np.hypot(1, 0.6)):.1%}" == "12.2%"
    objectives = []
    for name in "10,000 steps", "1,000,000 steps":
        w, b = notebook.models[name]
        z = notebook.y_big * (notebook.X_big @ w + b)
        assert (f"{np.mean(z <= 0):.1%}", f"{np.mean(z < 1):.0%}") == ("12.2%", "42%")
        objectives.append(f"{np.maximum(0, 1 - z).mean() + notebook.lam / 2 * w @ w:.3f}")
    assert objectives == ["0.371", "0.371"]


@pytest.mark.parametrize("p", [0.1, 0.4, 0.6, 0.99])
def test_only_a_curved_loss_keeps_the_probability(p):
    def best(loss):
        return minimize_scalar(lambda f: p * loss(f) + (1 - p) * loss(-f), bounds=(-9, 9)).x

    assert best(LOSSES["hinge"].value) == pytest.approx(np.sign(p - 0.5), abs=1e-4)
    assert best(LOSSES["squared hinge"].value) == pytest.approx(2 * p - 1, abs=1e-4)
    assert 1 / (1 + np.exp(-2 * best(lambda z: np.exp(-z)))) == pytest.approx(p, abs=1e-4)


def test_the_diamond_touches_with_a_corner():
    figure, names = ch12.two_penalties(), ("L2 solution", "L1 solution")
    assert readouts(figure.scene, *names) == ["(0.40, 0.20)", "(0.50, 0.00)"]
    assert [after(figure, preset, *names) for preset in figure.presets] == [
        ["(0.26, 0.25)", "(0.50, 0.00)"],
        ["(0.25, 0.25)", "(0.50, 0.00) to (0.00, 0.50)"],
        ["(0.24, 0.25)", "(0.00, 0.48)"],
    ]


def test_the_l1_penalty_is_a_linear_programme_and_keeps_the_real_features(notebook):
    rows, ones, none = notebook.y60[:, None] * notebook.X10, np.eye(10), np.zeros((10, 61))
    # The variables are w, its bounds u, b and the slacks.
    margins = np.hstack([-rows, 0 * rows, -notebook.y60[:, None], -np.eye(60)])
    constraints = np.vstack(
        [margins, np.hstack([ones, -ones, none]), np.hstack([-ones, -ones, none])]
    )
    costs = np.repeat([0, 0.2, 0, 1 / 60], [10, 10, 1, 60])
    limits = [(None, None)] * 21 + [(0, None)] * 60
    exact = linprog(costs, constraints, np.repeat([-1, 0], [60, 20]), bounds=limits).x[:10]
    assert notebook.weights_with(notebook.cp.norm1, 0.2) == pytest.approx(exact, abs=1e-4)
    assert list(np.flatnonzero(exact)) == [0, 1]
    assert abs(notebook.weights_with(notebook.cp.norm1, 0.05)[2:]).max() > 0.1
    assert abs(notebook.weights_with(lambda w: notebook.cp.sum_squares(w) / 2, 0.2)).min() > 0.01


@pytest.mark.parametrize("seed", range(3))
def test_both_discriminants_agree_with_scikit_learn(notebook, seed):
    X, y = svm.data.overlap(seed=seed)
    X = X @ [[1, 2], [0, 1]] + 3
    theirs = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    for learner in notebook.lda, discriminant:
        assert np.append(*learner(X, y)) == pytest.approx([*theirs.coef_[0], *theirs.intercept_])
    between = X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)
    assert svm.fit(X, y, C=1e-4).w == pytest.approx(1e-4 * len(y) / 2 * between)


def test_a_far_point_turns_lda_and_not_the_svm():
    names = "SVM turned by", "LDA turned by"
    assert after(ch12.beside_lda(), "Far on its own side", *names) == ["0°", "25°"]
