import itertools

import numpy as np
import pytest

import svmcore as svm
from lessonkit.drawing.scene import Text
from svmcore.figures import ch05
from tests.svmbook.lessons import after

LINEAR = "alpha1 + alpha2 + alpha3"
SQUARES = "alpha1**2 + 10*alpha2**2 + 5*alpha3**2"
PAIRS = "5*alpha2*alpha3 - 3*alpha1*alpha2 - alpha1*alpha3"
WRONG = [
    ("5.1", (0.07, [0, 0]), "same class"),
    ("5.1", (0.05, [0.31, 0.39]), "by its label"),
    ("5.2", f"{LINEAR} - ({SQUARES})/2 - ({PAIRS.replace('-', '+')})", "yᵢyⱼ are missing"),
    ("5.2", f"{LINEAR} - ({SQUARES} + 2*({PAIRS}))", "½"),
    ("5.3", ([1 / 4, 1 / 4, 3 / 8], -1.5), "Σαᵢyᵢ"),
    ("5.3", ([-5 / 8, 1 / 4, 3 / 8], -1.5), "products αᵢyᵢ"),
    ("5.3", ([0.5, 0, 0.5], -1), "not optimal"),
    ("5.4", ([0.25] * 4, [0.5, 0, 0, 0.5]), "second α"),
    ("5.5", lambda K, y, a: np.mean(y - K @ (a * y)), "averaged over all"),
    ("5.5", lambda K, y, a: y[0] - K[0] @ (a * y), "first point"),
    ("5.5", lambda K, y, a: np.mean((y - K @ a)[a > 0]), "label"),
    ("5.6", [(0, 0), (4, 0), (3, 2)], "distance between the hulls"),
    ("5.6", [(0, 0), (4, 0), (3, 0)], "no line separates"),
    ("5.5", lambda K, y, a: 1 - K[a.argmax()] @ (a * y), "f is −1"),
    ("5.5", lambda K, y, a: np.mean((1 - K @ (a * y))[a > 0]), "f is −1"),
    ("5.2", f"{LINEAR} - ({PAIRS})", "i = j too"),
    ("5.2", f"{LINEAR} - ({SQUARES} + {PAIRS})", "appears only once"),
    ("5.2", f"({LINEAR} - ({SQUARES}) - 2*({PAIRS}))/2", "not to Σαᵢ"),
    ("5.2", f"({SQUARES})/2 + {PAIRS}", "½‖w‖² alone"),
    ("5.2", f"{LINEAR} - ({SQUARES})/2 - ({PAIRS}) + alpha1**2", "whatever the label"),
    ("5.2", "max(0, sqrt(alpha1 - alpha2 - alpha3 - 1))", "no real value"),
    ("5.3", ([0.6, 0.3, 0.4], -1.5), "three significant figures"),
    ("5.4", ([1 / 3, 1 / 6] * 2, [0.333, 0.167] * 2), "the same"),
]
TYPED = [
    ("5.1", {"α₄": "0.07"}, "same class"),
    ("5.1", {"w": "-0.23, -0.19"}, "wrong way"),
    ("5.2", {"Q(α)": f"{LINEAR} - ({SQUARES} + {PAIRS})/2".replace("**", "^")}, "each pair twice"),
    ("5.3", {"b": "3/2"}, "sign of b"),
    ("5.4", {"First α": "0.25, 0.25, 0.25, 0.25"}, "the same"),
    ("5.6", {"Your points": "0, 0; 4, 0; 1, 1"}, "shares"),
    ("5.7", {"(a) Maximum of J": "1/8"}, "primal's minimum"),
    ("5.7", {"(b) J": "1/2 - t/2"}, "adds to J"),
    ("5.8", {"(b) Margin": "1/S"}, "not ‖w‖"),
    ("5.8", {"(a) The condition": "primal feasibility"}, "only an inequality"),
]
RIGHT = [
    ("5.1", ("1/20", ("23/100", 0.19))),
    ("5.2", "α₁ + α₂ + α₃ − ((3*α₂ + α₃ − α₁)² + (α₂ + 2*α₃)²)/2"),
    ("5.2", "2*alpha2 + 2*alpha3 - (5*alpha2**2 + 4*alpha2*alpha3 + 4*alpha3**2)/2"),
    ("5.3", (["5/8", 0.25, 0.375], -1.5)),
    ("5.4", ([0, 0.5, 0, 0.5], [0.167, 0.333, 0.167, 0.333])),
    ("5.5", lambda K, y, a: np.mean((y - K @ (a * y))[a > 0])),
    ("5.6", [(0, 0), (4, 4), (2.29, 3.71)]),
]
LOWER, UPPER = "lower bound: Q(α)", "upper bound: ½‖w‖²"


def test_the_totals_agree_and_half_the_width_costs_four_times_the_total():
    figure = ch05.multipliers()
    assert figure.scene.readouts == {
        "points with α > 0": "3 of 10",
        "total α, circles": "0.327",
        "total α, triangles": "0.327",
        "margin width": "2.47",
    }
    figure.press("Half the width")
    assert figure.scene.readouts == {
        "points with α > 0": "3 of 10",
        "total α, circles": "1.31",
        "total α, triangles": "1.31",
        "margin width": "1.24",
    }


def test_the_sliders_reach_the_optimum_exactly():
    figure, best = ch05.close_the_gap(), svm.fit(*svm.data.running_example(), C=np.inf)
    assert float(figure.scene.readouts["gap"]) > 0.01
    for name, slider in figure.controls.items():
        wanted = best.alpha[int(name[-1]) - 1]
        step = figure.described[name].step
        slider.value = round(wanted / step) * step
        assert slider.value == pytest.approx(wanted, abs=1e-12)
        assert round(wanted, 9) in figure.replay.get(name, [0])
    assert figure.scene.readouts == {
        "α₄, from Σαᵢyᵢ = 0": "0.125",
        "Σ αᵢyᵢxᵢ": "(0.300, 0.400)",
        "lower bound: Q(α)": "0.1250",
        "upper bound: ½‖w‖²": "0.1250",
        "gap": "0.0000",
    }


def test_no_neighbour_of_the_optimum_shows_a_closed_gap():
    figure = ch05.close_the_gap()
    near = [0.07, 0.075, 0.08], [0.045, 0.05, 0.055], *[[0, 0.005]] * 3
    closed = [
        values
        for values in itertools.product(*near)
        if figure.scene_at(**dict(zip(figure.controls, values, strict=True))).readouts["gap"]
        == "0.0000"
    ]
    assert closed == [(0.075, 0.05, 0, 0, 0)]
    assert after(figure, "No gap", "gap") == ["0.0000"]


def test_the_optimum_is_always_between_the_bounds():
    figure = ch05.close_the_gap()
    for values in np.random.default_rng(0).integers(0, 21, (100, 5)) * 0.005:
        scene = figure.scene_at(**dict(zip(figure.controls, values, strict=True)))
        if values[:3].sum() < values[3:].sum() - 1e-9:
            assert "not feasible" in scene.notice
        else:
            lower = float(scene.readouts[LOWER].replace("−", "-"))
            assert lower <= 1 / 8 <= float(scene.readouts[UPPER].replace("∞", "inf"))


def test_turning_the_data_turns_w_and_changes_nothing_in_the_dual():
    figure = ch05.turn_the_data()
    turned = figure.scene_at(angle=90)
    assert turned.readouts.items() >= {"w": "(−0.40, 0.30)", "b": "−2.20", "Q(α)": "0.125"}.items()
    X, _ = svm.data.running_example()
    _, table, bars = turned.panels
    shown = [float(mark.text) for mark in table.marks if isinstance(mark, Text)]
    assert shown == (X @ X.T).ravel().tolist()
    assert bars.marks[0].height == pytest.approx(np.array([3, 2, 0, 5, 0, 0]) / 40)


def test_the_hulls_are_a_margin_width_apart():
    figure = ch05.nearest_points()
    nearest = figure.scene_at(p=np.array([3.5, 4.5]), q=np.array([1.6, 1.8]), reveal=True)
    assert (
        nearest.readouts.items()
        >= {"d = ‖p − q‖": "4.000", "2 / d²": "0.1250", "margin width": "4.000"}.items()
    )
    for p, q in np.random.default_rng(0).uniform(-1, 8, (50, 2, 2)):
        assert float(figure.scene_at(p=p, q=q).readouts["d = ‖p − q‖"]) >= 4
    assert after(figure, "Nearest", "d = ‖p − q‖") == ["4.000"]


def test_sliding_the_points_changes_the_gram_matrix_but_not_the_multipliers():
    X, y = svm.data.running_example()
    moved = X + np.array([5, -3])
    assert not np.allclose(moved @ moved.T, X @ X.T)
    assert svm.solve_dual(moved, y, C=np.inf).alpha == pytest.approx([0.075, 0.05, 0, 0.125, 0, 0])


@pytest.mark.parametrize(
    ("rows", "alpha", "point_2"), [([0, 3], [0.1, 0.1], 0), ([0, 3, 4], [0.2, 0.4, -0.2], 2)]
)
def test_the_table_of_wrong_guesses(rows, alpha, point_2):
    X, y = svm.data.running_example()
    signed, labels = (y[:, None] * X)[rows], y[rows]
    system = np.block([[signed @ signed.T, labels[:, None]], [labels, 0]])
    *found, b = np.linalg.solve(system, [1] * len(rows) + [0])
    assert found == pytest.approx(alpha)
    assert y[1] * (X[1] @ (found @ signed) + b) == pytest.approx(point_2, abs=1e-9)


def test_the_functional_margins_of_exercise_5_7():
    X, y = svm.data.running_example()
    assert (y * (X @ [0.5, 0.5] - 3)).tolist() == [1.5, 1, 2, 1.5, 2.5, 2]
    assert y[0] * (X[0] @ [0, 1] - 3.5) == 0.5


def test_the_sum_of_the_multipliers_gives_the_margin():
    example = svm.fit(*svm.data.running_example(), C=np.inf)
    assert example.alpha.sum() == pytest.approx(1 / 4)
    for best in example, svm.fit(*svm.data.blobs(40), C=np.inf):
        total = best.alpha.sum()
        assert best.margin_width / 2 == pytest.approx(total**-0.5)
        assert best.primal_objective == pytest.approx(total / 2)
