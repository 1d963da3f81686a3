import math

import numpy as np
import pytest

import svmcore as svm
from lessonkit.drawing.scene import Points
from svmcore.figures import ch07
from tests.svmbook.lessons import after


def cubic(coefficient):
    return lambda x: [
        x[0] ** 3,
        coefficient * x[0] ** 2 * x[1],
        coefficient * x[0] * x[1] ** 2,
        x[1] ** 3,
    ]


WRONG = [
    ("7.1", "2*x + 1", "must bend"),
    ("7.1", "3", "must bend"),
    ("7.1", "(x - 2)**2", "four times"),
    ("7.1", "1 / (x - 1)", "not a real number at x = 1"),
    ("7.1", "sqrt(x)", "not a real number at x = -1"),
    ("7.2", 44, "One term is missing"),
    ("7.2", 128, "all the labellings"),
    ("7.3", cubic(1), "need a coefficient"),
    ("7.3", cubic(3), "square root"),
    ("7.3", lambda x: x**3, "mixed terms"),
    ("7.4", ([1 / 4] * 4, 1 / 4), "not optimal"),
    ("7.4", ([1 / 8] * 4, 1 / 2), "second term"),
    ("7.5", (2, math.exp(-16)), "That is σ"),
    ("7.5", (1 / 4, math.exp(-2)), "missing from your γ"),
    ("7.5", (1 / 8, 0.702), "must be squared"),
    ("7.6", ([1] * 5, 0), "breaks Σαᵢyᵢ = 0"),
    ("7.6", ([1.6, 0.4, 0.4, 0.4, 0.4], -0.6), "not the sign"),
    ("7.3", cubic(1.7), "Do not round"),
    ("7.3", lambda x: [*cubic(3**0.5)(x), 0.1], "is not (x·z)³"),
]
TYPED = [
    ("7.1", {"Your second feature": "x^2"}, "four times"),
    ("7.2", {"Separable labellings": "42"}, "factor 2"),
    ("7.4", {"Q": "1/2"}, "second term"),
    ("7.4", {"α": "1/4, 0, 0, 1/4"}, "Σαᵢyᵢ = 0"),
    ("7.5", {"γ": "1/4"}, "missing from your γ"),
    ("7.5", {"K": "exp(-16)"}, "σ in place of γ"),
    ("7.6", {"α": "1, 1, 1, 1, 1"}, "Σαᵢyᵢ = 0"),
    ("7.7", {"Step 1: what r adds to the double sum": "r n^2"}, "as a square"),
    ("7.7", {"Step 2: the factor s": "1/√a"}, "changes too"),
    ("7.7", {"Step 3: C′": "aC"}, "just when"),
]
RIGHT = [
    ("7.1", "|(x − 1)(x − 3)|"),
    ("7.7", (0, "a^-1", "C/a")),
    ("7.1", "cos(pi*x) + (x - 2)**2 / 2"),
    ("7.1", "-abs(abs(x - 2) - 1) / 1000000"),
    ("7.3", cubic(-1.732)),
    ("7.3", lambda x: np.kron(x, np.kron(x, x))),
    ("7.4", ([1 / 8] * 4, "1/4")),
    ("7.4", ([0.05, 0, 0.25, 0.2], 0.25)),
    ("7.5", ("1/8", 0.368)),
    ("7.3", cubic(1.73)),
]


def test_a_line_can_leave_one_error_on_xor():
    figure = ch07.no_line_will_do()
    assert after(figure, "Best for XOR", "errors on XOR") == ["1 of 4"]
    assert after(figure, "Best for rings", "errors on rings") == ["23 of 80"]


def drawn_points(scene):
    """The page positions of the lifted points that are under the plane, and over it."""
    _shadows, under, over = (mark for mark in scene.panels[0].marks if isinstance(mark, Points))
    assert set(under.shape) == {"circle"}
    assert set(over.shape) == {"triangle"}
    return under.at, over.at


@pytest.mark.parametrize("turn", [-180, -44, 0, 30, 90])
def test_the_lifted_rings_are_layers_from_the_side_and_rings_from_above(turn):
    figure = ch07.lifted_rings()
    figure.press("Cut")
    under, over = drawn_points(figure.scene_at(turn=turn, tilt=0))
    assert under[:, 1].max() < over[:, 1].min()
    under, over = drawn_points(figure.scene_at(turn=turn, tilt=90))
    assert np.hypot(*under.T).max() < np.hypot(*over.T).min()


def test_half_of_the_labellings_are_separable_at_two_points_a_parameter():
    figure = ch07.cover_probability()
    for n in 4, 30, 40:
        assert figure.scene_at(n=n).readouts["one half is reached at"] == f"m = {n // 2 - 1}"


def test_the_xor_margin_is_as_wide_as_its_picture_in_feature_space():
    solution = svm.fit(*svm.data.xor(), svm.Polynomial(2), math.inf)
    space = ch07.xor_solved().scene.panels[1]
    (points,) = (mark for mark in space.marks if isinstance(mark, Points))
    assert np.ptp(points.at[:, 1]) == pytest.approx(solution.margin_width)


def test_the_bumps_add_up_to_a_curve_through_the_support_vectors():
    figure = ch07.sum_of_bumps()
    assert figure.scene.readouts["support vectors"] == "5 of 10"
    *_, curve, points = figure.scene.panels[0].marks
    x, y = points.at[points.look == "ringed"].T
    assert np.interp(x, *curve.paths.T) == pytest.approx(y, abs=1e-6)

    narrow = figure.scene_at(gamma=10**1.5)
    assert narrow.readouts["support vectors"] == "10 of 10"
    between_triangles = 0.05
    assert np.interp(between_triangles, *narrow.panels[0].marks[-2].paths.T) < 0


@pytest.mark.parametrize(
    ("kernel", "C", "errors", "support"),
    [
        (svm.RBF(1), 1, 5, 37),
        (svm.RBF(1), 1e4, 1, 18),
        (svm.RBF(100), 1, 1, 97),
        (svm.Linear(), 1, 14, 40),
        (svm.Polynomial(2), 1, 8, 39),
        (svm.Polynomial(3), 1, 4, 29),
    ],
)
def test_the_experiments_in_the_playground(kernel, C, errors, support):
    X, y = svm.data.moons(100, noise=0.25)
    solution = svm.fit(X, y, kernel, C)
    assert ((solution.predict(X) != y).sum(), len(solution.support)) == (errors, support)


def test_the_gallery_underfits_and_overfits():
    figure = ch07.gallery()
    assert "new" not in figure.scene.panels[0].marks[-1].text
    figure.press("Test them")
    rates = {panel.title: panel.marks[-1].text for panel in figure.scene.panels}
    assert rates["C = 1, γ = 0.03"] == "training 23%, new 26%"
    assert rates["C = 1, γ = 0.3"] == "training 8%, new 9%"
    assert rates["C = 1000, γ = 30"] == "training 0%, new 27%"


@pytest.mark.parametrize("gamma", [0.01, 1, 100])
def test_the_rbf_separates_alternating_labels_whether_gamma_is_small_or_large(gamma):
    X, y = np.arange(5.0)[:, None], np.array([1, -1, 1, -1, 1])
    assert (svm.fit(X, y, svm.RBF(gamma), math.inf).predict(X) == y).all()


@pytest.mark.parametrize(("a", "r"), [(4, 0), (0.2, 3)])
def test_a_shifted_and_scaled_kernel_gives_the_same_model_with_c_over_a(a, r):
    (X, y), kernel = svm.data.moons(30, noise=0.3), svm.RBF(1)
    old = svm.fit(X, y, kernel, C=2)
    new = svm.fit(X, y, lambda A, B: a * kernel(A, B) + r, C=2 / a)
    assert new.alpha == pytest.approx(old.alpha / a, abs=1e-6)
    assert new.dual_objective == pytest.approx(old.dual_objective / a)
    assert new.decision_function(X + 0.3) == pytest.approx(old.decision_function(X + 0.3), abs=1e-6)
