import itertools

import numpy as np
import pytest

import svmcore as svm
from svmcore.figures import ch09
from tests.svmbook.lessons import after

WRONG = [
    ("9.1", float("inf"), "infinitely many intervals"),
    ("9.1", "Infinite", "infinitely many intervals"),
    ("9.1", 4, "counts labellings"),
    ("9.2", [1, 1, -1, -1, 1], "gives those labels"),
    ("9.2", [1, 1, 1, 1, 1], "one label"),
    ("9.3", 1000, "still above"),
    ("9.3", 100_000, "Fewer points"),
    ("9.4", (3, 3), "not its radius"),
    ("9.4", (25, 4), "margin width"),
    ("9.4", (6.76, 4), "round up"),
    ("9.4", (4, 7), "not for 50"),
    ("9.5", "n", "centre is not the origin"),
    ("9.6", "abd", "upper bound"),
    ("9.5", "n/2", "between two images"),
    ("9.5", "n/4", "not its radius"),
    ("9.5", "2*n - 2", "Square the 2"),
    ("9.5", "4 - 4/n", "That is D²"),
    ("9.5", "1/(n - 1)", "upside down"),
    ("9.3", 13000.5, "whole number"),
]
TYPED = [
    ("9.1", {"VC dimension": "3"}, "alternate"),
    ("9.2", {"Labels": "2, -1, -1, -1, 1"}, "only the signs"),
    ("9.4", {"With 50 features": "3"}, "not its radius"),
    ("9.4", {"With 3 features": "7"}, "which term"),
    ("9.5", {"D²/ρ²": "4(n - 1)"}, "margin width"),
    ("9.6", {"The true statements": "b, c, d"}, "average"),
    ("9.7", {"Step 1: four points that are shattered": "0, 0; 1, 0; 0, 1; 1, 1"}, "holds A too"),
    ("9.7", {"Step 2: the point to label −1": "4"}, "leave out point 4"),
]
RIGHT = [
    ("9.7", ([(0, 1), (1, 3), (2, 0), (3, 2)], 3)),
    ("9.2", (-1, 1, 1, 1, -1)),
    ("9.4", "7, 4"),
    ("9.5", "4*(1 - 1/n) / (4/n)"),
    ("9.6", {"d", "b"}),
    ("9.5", "abs(n - 1)"),
]


def test_the_training_error_reaches_zero_while_the_test_error_rises():
    figure = ch09.training_and_test()
    assert figure.scene.readouts == {"training error": "5.0%", "test error": "10.7%"}
    assert figure.scene_at(gamma=100).readouts == {"training error": "0.0%", "test error": "23.9%"}


def test_three_points_are_shattered_unless_they_are_in_line():
    figure = ch09.shattering(3)
    assert figure.scene.readouts["shattered"] == "yes"
    assert after(figure, "In a row", "labellings achieved") == ["6 of 8"]


@pytest.mark.parametrize("seed", range(8))
def test_the_gallery_agrees_with_the_solver(seed):
    figure, achieved = ch09.shattering(4), 2
    X = np.random.default_rng(seed).integers(-2, 3, (4, 2)).astype(float)
    for y in list(itertools.product((-1, 1), repeat=4))[1:-1]:
        readouts = figure.scene_at(X=X, y=np.array(y)).readouts
        try:
            width = svm.fit(X, y, C=np.inf).margin_width
        except svm.NotSeparableError:
            assert readouts["largest margin width"] == "none"
        else:
            assert readouts["largest margin width"] == f"{width:.2f}"
            achieved += 1
    assert readouts["labellings achieved"] == f"{achieved} of 16"
    assert achieved <= 14


def test_only_three_or_four_points_are_offered():
    with pytest.raises(ValueError, match="3 or 4"):
        ch09.shattering(5)


@pytest.mark.parametrize(
    ("preset", "count"), [("ρ = 3", "8 of 8"), ("ρ = 3.1", "2 of 8"), ("Farther apart", "8 of 8")]
)
def test_a_wide_margin_cannot_shatter_a_small_triangle(preset, count):
    assert after(ch09.shattering_with_margin(), preset, "labellings achieved") == [count]


def test_the_bound_finds_the_cubic_only_with_enough_points():
    figure = ch09.structural_risk()
    assert figure.scene.readouts == {
        "degree chosen": "3",
        "its bound": "22.5%",
        "its test error": "3.0%",
    }
    assert figure.scene_at(n=500).readouts["degree chosen"] == "1"
    assert float(figure.scene_at(n=60).readouts["its bound"].rstrip("%")) > 50


def test_a_far_point_swells_the_ball_and_nothing_else():
    figure = ch09.ball_and_margin()
    before = figure.scene.readouts
    figure.press("Far point")
    changed = {name for name, value in figure.scene.readouts.items() if value != before[name]}
    assert changed == {"diameter D", "D² / ρ²"}


@pytest.mark.parametrize(("gamma", "h", "error"), [(1, "8", "0.0%"), (100, "30", "27.7%")])
def test_the_ratio_warns_of_a_narrow_rbf(gamma, h, error):
    readouts = ch09.ball_and_margin().scene_at(name="RBF", gamma=gamma).readouts
    assert (readouts["h is at most"], readouts["test error"]) == (h, error)


def test_a_memorising_rbf_has_the_ratio_n_minus_one():
    (X, y), kernel = svm.data.blobs(12), svm.RBF(1e6)
    width = svm.fit(X, y, kernel=kernel, C=np.inf).margin_width
    assert (svm.geometry.enclosing_ball(X, kernel).diameter / width) ** 2 == pytest.approx(11)


def test_only_support_vectors_are_missed_when_left_out():
    figure = ch09.leave_one_out()
    names = (
        "its α, with all 20",
        "predicted without it",
        "leave-one-out errors",
        "support vectors",
    )
    scenes = [figure.scene_at(point=k) for k in range(1, 21)]
    rows = [[scene.readouts[name] for name in names] for scene in scenes]
    assert rows[3] == ["0.00", "right", "4 of 20", "12 of 20"]
    assert {verdict for alpha, verdict, *_ in rows if alpha == "0.00"} == {"right"}


def test_the_presets_leave_out_one_point_of_each_kind():
    figure = ch09.leave_one_out()
    names = "its α, with all 20", "its ξ, with all 20", "predicted without it"
    assert after(figure, "α = 0", *names) == ["0.00", "0.00", "right"]
    assert after(figure, "Free", *names) == ["0.86", "0.00", "right"]
    assert after(figure, "Misclassified", *names) == ["1.00", "2.46", "wrong"]


def left_out(X, y, kernel, C):
    """y·f of each point, under the model of all the others."""
    models = (svm.fit(np.delete(X, i, 0), np.delete(y, i), kernel, C) for i in range(len(y)))
    return y * np.array([model.decision_function(X)[i] for i, model in enumerate(models)])


@pytest.mark.parametrize("kernel", [svm.Linear(), svm.RBF(1)])
@pytest.mark.parametrize("seed", range(3))
def test_leaving_a_point_out_never_lowers_its_slack(kernel, seed):
    X, y = svm.data.moons(16, 0.5, seed)
    whole, slack = svm.fit(X, y, kernel, 3), np.maximum(0, 1 - left_out(X, y, kernel, 3))
    assert (slack >= whole.slack - 1e-7).all()
    assert slack[whole.alpha == 0] == pytest.approx(0, abs=1e-7)


def test_every_free_support_vector_of_xor_is_a_leave_one_out_error():
    assert (left_out(*svm.data.xor(), svm.Polynomial(2), np.inf) < 0).all()


def test_with_equal_classes_and_narrow_bumps_every_left_out_point_is_wrong():
    X, y = svm.data.moons(12, 0.3)
    assert y.sum() == 0
    assert left_out(X, y, svm.RBF(1e6), 100) == pytest.approx(-1 / 11)


@pytest.mark.slow
def test_the_judge_of_rectangles_agrees_with_trying_every_rectangle():
    def is_shattered(X):
        spans = list(itertools.combinations_with_replacement(range(5), 2))
        labellings = {
            tuple(left <= u <= right and low <= v <= high for u, v in X)
            for (left, right), (low, high) in itertools.product(spans, spans)
        }
        return len(labellings) == 2 ** len(X)

    samples = np.random.default_rng(0).integers(0, 5, (200, 4, 2)).tolist()
    verdicts = [svm.check("9.7", (X, 3)).correct for X in samples]
    assert verdicts == [is_shattered(X) for X in samples]
    assert any(verdicts)
