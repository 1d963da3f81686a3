import numpy as np
import pytest

import svmcore as svm
from svmcore.figures import ch06


def hinge(X, y, w, b):
    return np.maximum(0, 1 - y * (X @ w + b))


WRONG = [
    ("6.1", [-1, 0.5, 2, 0.75], "never negative"),
    ("6.1", [0, 0, 1, 0], "margin boundary"),
    ("6.1", [0, 0, 2, 0], "on its own side"),
    ("6.1", [0, 0.5, 0, 1.25], "labels"),
    ("6.2", lambda X, y, w, b, C: w @ w + C * hinge(X, y, w, b).sum(), "½ is missing"),
    ("6.2", lambda X, y, w, b, C: w @ w / 2 + C * hinge(X, y, w, b).mean(), "not their mean"),
    ("6.2", lambda X, y, w, b, C: w @ w / 2 + C * (1 - y * (X @ w + b)).sum(), "negative"),
    ("6.3", "alpha / (2*C)", "best ξ"),
    ("6.3", "-alpha**2 / 4*C", "brackets"),
    ("6.3", "alpha - alpha**2 / (4*C)", "only what is new"),
    ("6.3", "-alpha**2 / (2*C)", "Keep both terms"),
    ("6.4", ([0.36, 0.48], -2.013, 0.853), "free support vectors only"),
    ("6.4", ([0.36, 0.48], -1.16, 0), "need not have y·f = 1"),
    ("6.4", ([0.36, 0.48], -2.44, 0.28), "from y·f = 1"),
    ("6.5", [(-1, 0), (1, 0), (0, 3), (0, 6)], "No point has α = C"),
    ("6.5", [(0, 0), (0, -4), (0, 1), (0, 5)], "2 of your points"),
    ("6.5", [(0, 0), (1, 1), (0, 1), (1, 0)], "4 of your points"),
    ("6.5", [(0, 0), (0, 0), (0, 1), (0, 4)], "different points"),
    ("6.6", "C / s", "square"),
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
    figure.press("Far away")
    far = figure.scene.readouts
    assert (far["boundary turned by"], far["the outlier's α"]) == ("21°", "0.1")
