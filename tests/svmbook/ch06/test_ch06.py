import cvxpy as cp
import numpy as np
import pytest

import svmcore as svm
from svmcore.figures import ch06
from tests.svmbook.lessons import after


def hinge(X, y, w, b):
    return np.maximum(0, 1 - y * (X @ w + b))


WRONG = [
    ("6.1", [0, 0, 1, 0], "margin boundary"),
    ("6.1", [0, 0, 2, 0], "on its own side"),
    ("6.1", [0, 0.5, 0, 1.25], "labels"),
    ("6.2", lambda X, y, w, b, C: w @ w + C * hinge(X, y, w, b).sum(), "½ is missing"),
    ("6.2", lambda X, y, w, b, C: w @ w / 2 + C * hinge(X, y, w, b).mean(), "not their mean"),
    ("6.2", lambda X, y, w, b, C: w @ w / 2 + C * (1 - y * (X @ w + b)).sum(), "negative"),
    ("6.3", "-alpha**2 / 4*C", "brackets"),
    ("6.3", "alpha - alpha**2 / (4*C)", "only what is new"),
    ("6.3", "-alpha**2 / (2*C)", "Keep both terms"),
    ("6.4", ([0.36, 0.48], -2.013, 0.853), "free support vectors only"),
    ("6.4", ([0.36, 0.48], -1.16, 0), "need not have y·f = 1"),
    ("6.4", ([0.36, 0.48], -2.44, 0.28), "from y·f = 1"),
    ("6.5", [(0, 0), (0, -4), (0, 1), (0, 5)], "2 of your points"),
    ("6.5", [(0, 0), (1, 1), (0, 1), (1, 0)], "4 of your points"),
    ("6.5", [(0, 0), (0, 0), (0, 1), (0, 4)], "different points"),
    ("6.6", "C * s**2", "other way round"),
    ("6.1", [1, 0.5, 2, 0.75], "needs no slack"),
    ("6.1", [0, 0.5, 1, 0.75], "can be above 1"),
    ("6.1", [0, 0.5, 0, 0.75], "not |f|"),
    ("6.1", [0, 0, 3, 1.75], "left out b"),
    ("6.1", [0, 0.5, 2, 1.25], "Check point 4"),
    ("6.2", lambda X, y, w, b, C: C * hinge(X, y, w, b).sum(), "regulariser ½‖w‖² is missing"),
    ("6.2", lambda X, y, w, b, C: C * w @ w / 2 + hinge(X, y, w, b).sum(), "not the regulariser"),
    ("6.2", lambda X, y, w, b, C: w @ w / 2 + C * hinge(X, y, w, 0).sum(), "left out b"),
    ("6.2", lambda X, y, w, b, C: w @ w / 2 + C * sum(hinge(X, y, w, b) ** 2), "not squared"),
    ("6.2", lambda X, y, w, b, C: w @ w / 2 + C * max(0, sum(1 - y * (X @ w + b))), "each point"),
    ("6.2", lambda X, y, w, b, C: round(w @ w / 2 + C * hinge(X, y, w, b).sum(), 2), "not round"),
]
TYPED = [
    ("6.1", {"Slacks": "-1, 1/2, 2, 3/4"}, "never negative"),
    ("6.3", {"The new term": "α/(2C)"}, "best ξ"),
    ("6.4", {"b": "-1.16"}, "need not have y·f = 1"),
    ("6.5", {"Your points": "-1, 0; 1, 0; 0, 3; 0, 6"}, "No point has α = C"),
    ("6.6", {"The new C": "C/s"}, "square"),
    ("6.7", {"K + I/(2C)": "3, 5; 5, 11"}, "only the diagonal"),
    ("6.7", {"b": "-1/2"}, "1 − ξ"),
    ("6.8", {"ℓ*(u)": "1 + u/2"}, "best m"),
    ("6.8", {"It is finite for": "b"}, "rises beyond"),
    ("6.9", {"(a) Lower bound on R₂ − R₁": "C2*(L1 - L2)"}, "other direction"),
]
RIGHT = [
    ("6.1", "(0, 1/2, 2, 3/4)"),
    ("6.3", "-0.25 α² / C"),
    ("6.4", (["9/25", "12/25"], "-61/25", "32/25")),
    ("6.5", [(0, 0), (-5, 0), (0.5, 1), (0.5, -2)]),
    ("6.5", [(-3, 0), (3, 0), (0, 1.4), (1, 1.4)]),  # many optimal α, and one of them does it
    ("6.6", "C * s**-2"),
    ("6.1", "0, ½, 2, ¾"),
    ("6.1", [0, "0,5", 2, "¾"]),
]


def seven_points(C):
    points = ch06.price_of_slack().values
    return svm.fit(points["X"], points["y"], C=C)


def test_the_seventh_point_narrows_the_hard_margin_and_then_closes_it():
    figure = ch06.stray_point()
    assert figure.scene.readouts["width now"] == "4.00"
    figure.press("Point 7 at (2, 2)")
    assert figure.scene.readouts == {"width with six points": "4.00", "width now": "0.40"}
    figure.press("Point 7 at (1, 2)")
    assert "no hard margin" in figure.scene.notice


@pytest.mark.parametrize(
    ("x", "slack", "place"),
    [
        ((0, 3), "2.00", "misclassified"),
        ((2, 4), "1.00", "on the decision boundary"),
        ((4, 4), "0.40", "inside the margin"),
        ((4, 5), "0.00", "on its margin boundary"),
        ((6, 6), "0.00", "beyond the margin"),
    ],
)
def test_slack_is_measured_from_the_own_margin_boundary(x, slack, place):
    readouts = ch06.slack_of_a_point().scene_at(x=np.array(x)).readouts
    assert (readouts["slack ξ"], readouts["point 7 is"]) == (slack, place)


def test_each_preset_has_the_functional_margin_that_it_names():
    figure = ch06.slack_of_a_point()
    for name in figure.presets:
        figure.press(name)
        assert f"y·f = {figure.scene.readouts['y·f']}" == f"{name}.00"


def test_a_bounded_point_moves_the_margin_no_more_from_farther_away():
    figure = ch06.price_of_slack()
    assert figure.scene.readouts == {
        "margin width": "4",
        "½‖w‖²": "0.125",
        "Σξ": "1.80",
        "objective": "1.925",
        "training errors": "1 of 7",
    }
    figure.press("Point 7 at (1, 2)")
    assert figure.scene.readouts == {
        "margin width": "4",
        "½‖w‖²": "0.125",
        "Σξ": "2.10",
        "objective": "2.225",
        "training errors": "1 of 7",
    }


def test_width_and_slack_follow_c_but_the_errors_do_not():
    solutions = [seven_points(C) for C in np.logspace(-3, 2, 21)]
    assert (np.diff([(s.margin_width, s.slack.sum()) for s in solutions], axis=0) < 1e-9).all()
    assert [(seven_points(C).slack > 1).sum() for C in (1, 0.02, 0.01)] == [1, 0, 3]


def test_the_corners_of_the_paths():
    assert seven_points(12.5).alpha == pytest.approx(seven_points(np.inf).alpha)
    assert seven_points(12.4).slack.sum() > 1e-3
    assert seven_points(0.149).margin_width > 4.001 > seven_points(0.15).margin_width
    kinds = [seven_points(C).kkt().kind[3] for C in (1.26, 1.24, 0.101, 0.099)]
    assert kinds == ["zero", "free", "free", "bound"]
    readouts = ch06.alpha_paths().scene_at(C=0.001).readouts
    assert readouts == {
        "margin width": "192",
        "support vectors": "7 (5 at C)",
        "training errors": "3 of 7",
        "b": "0.92",
    }


def test_every_bias_in_the_interval_is_as_good():
    figure = ch06.bias_interval()
    totals = [figure.scene_at(b=b).readouts["Σξ"] for b in (-1.02, -1, -0.6, -0.2, -0.18)]
    assert totals == ["2.58", "2.56", "2.56", "2.56", "2.58"]
    assert "flat" not in figure.scene.description
    figure.press("b = −1")
    assert "from −1.00 to −0.20" in figure.scene.description


def test_a_small_c_resists_a_near_outlier_but_not_a_far_one():
    figure = ch06.outlier_in_a_crowd()
    turns = [figure.scene_at(C=C).readouts["boundary turned by"] for C in (100, 1, 0.1)]
    assert turns == ["26°", "5°", "1°"]
    assert after(figure, "Far away", "boundary turned by", "the outlier's α") == ["21°", "0.1"]


def primal_with(loss, X, y, C):
    """The minimum, w, b and the multipliers of the constraints m = y·f."""
    w, b, m = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(len(y))
    margins = m - cp.multiply(y, X @ w + b) == 0
    problem = cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + C * cp.sum(loss(m))), [margins])
    return problem.solve(solver="CLARABEL"), w.value, b.value, margins.dual_value


def squared_hinge(m):
    return cp.square(cp.pos(1 - m))


def test_with_squared_slack_the_multiplier_grows_with_the_slack():
    figure = ch06.squared_slack()
    for expected in ["2.19", "1.09", "1.00"], ["3.21", "1.61", "1.00"]:
        assert list(figure.scene.readouts.values()) == expected
        X, y = figure.values["X"], figure.values["y"]
        _, w, b, alpha = primal_with(squared_hinge, X, y, 1)
        assert alpha == pytest.approx(2 * hinge(X, y, w, b), abs=1e-4)
        assert figure.scene.panels[1].marks[0].height == pytest.approx(alpha, abs=1e-4)
        assert alpha.argmax() == 6
        figure.press("Point 7 at (0, 0)")


def test_exercise_6_7_agrees_with_the_primal():
    _, w, b, alpha = primal_with(squared_hinge, np.array([[1], [3]]), np.array([-1, 1]), 1 / 4)
    assert [*w, b, *alpha] == pytest.approx([1 / 2, -1, 1 / 4, 1 / 4], abs=1e-5)


@pytest.mark.parametrize(
    ("loss", "conjugate"),
    [(lambda m: cp.pos(1 - m), lambda u: u), (lambda m: (1 - m) ** 2, lambda u: u + u**2 / 4)],
)
def test_the_dual_from_the_conjugate_has_no_gap(loss, conjugate):
    (X, y), C = svm.data.overlap(), 0.7
    least, w, _, alpha = primal_with(loss, X, y, C)
    assert (alpha * y) @ X == pytest.approx(w, abs=1e-5)
    assert -C * conjugate(-alpha / C).sum() - w @ w / 2 == pytest.approx(least, 1e-6)


def test_a_small_c_need_not_make_every_point_a_support_vector():
    solution = svm.fit([[0], [1], [2], [3]], [-1, 1, 1, 1], C=1e-4)
    assert solution.support.tolist() == [0, 1]


def test_the_free_support_vectors_hold_the_margin_when_point_7_moves():
    X, y = svm.data.running_example()
    near, far = (svm.fit(np.vstack([X, x]), [*y, 1], C=1) for x in [(1, 2), (0, 0)])
    assert near.free.tolist() == [0, 1, 3]
    assert near.w == pytest.approx([0.3, 0.4])
    assert far.w != pytest.approx([0.3, 0.4], abs=0.01)
