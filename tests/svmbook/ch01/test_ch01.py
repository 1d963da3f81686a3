from fractions import Fraction

import numpy as np
import pytest

import svmcore as svm
from svmcore.figures import ch01
from tests.svmbook.lessons import after

WRONG = [
    ("1.1", ([4, -2], 0), "along the line"),
    ("1.1", ([-1, -2], 5), "wrong way"),
    ("1.2", 4, "sign of b"),
    ("1.2", 2, "Which side"),
    ("1.3", lambda x, w, b: x - (w @ x + b) / np.linalg.norm(w) * w, "divides twice"),
    ("1.5", ([0, 1], -3.5, 2), "wrong scale"),
    ("1.6", [(0, 3), (1, 4), (1, 0), (2, 1)], "4 of your points"),
    ("1.3", lambda x, w, b: x - abs(w @ x + b) / (w @ w) * w, "positive side only"),
    ("1.4", "k - m / sqrt(w1**2 + w2**2)", "brackets"),
    ("1.4", "2*(k - m) / sqrt(w1**2 + w2**2)", "Try m = −k"),
    ("1.4", "k / w1", "signed distance of each"),
    ("1.5", ([2, 0], -7, 1), "not line A"),
    ("1.4", "abs(k+m)/sqrt(w1**2+w2**2)", "Try k = m"),
    ("1.4", "abs(b)/sqrt(w1**2+w2**2)", "signed distance of each"),
    ("1.4", "(abs(k)-abs(m))/sqrt(w1**2+w2**2)", "signed distance of each"),
    ("1.4", "max(0, sqrt(m - k))", "no real value"),
    ("1.1", ([0.4, 0.9], -2.2), "three significant figures"),
]
TYPED = [
    ("1.1", {"b": "5"}, "sign of b"),
    ("1.2", {"Signed distance r": "-6"}, "Divide it by ‖w‖"),
    ("1.4", {"Distance": "k - m"}, "Turn it into a distance"),
    ("1.5", {"Margin width": "1/2"}, "That is the margin"),
    ("1.6", {"Your points": "0, 3; 1, 4; 1, 0; 0, 0"}, "Point 4 is inside"),
    ("1.7", {"(a) Lower bound on w·(p − q)": "1"}, "f(p) alone"),
    ("1.7", {"(b) Lower bound on ‖w‖": "d/2"}, "bounds 1/‖w‖"),
    ("1.7", {"(c) Upper bound on the width": "5"}, "a closer pair"),
]
RIGHT = [
    ("1.1", (Fraction(1, 5), Fraction(2, 5), -1)),
    ("1.4", "Abs(m - k) * (w1**2 + w2**2)**(-1/2)"),
    ("1.6", [(0, 3), (-3, 4), (1, 0), (2, 1)]),
    ("1.4", "|k-m|/sqrt(w1²+w2²)"),
    ("1.4", "(k-m)/||w||"),
    ("1.4", "(k − m)/‖w‖"),
    ("1.4", "sqrt((k - m)**2 / (abs(w1)**2 + w2**2))"),
]


def test_doubling_w_doubles_f_but_not_the_distance():
    figure = ch01.distance_to_plane()
    assert figure.scene.readouts == {
        "b": "−23.00",
        "‖w‖": "5.00",
        "−b / ‖w‖": "4.60",
        "f(x)": "10.00",
        "r = f(x) / ‖w‖": "2.00",
    }
    figure.press("Double w")
    assert figure.scene.readouts == {
        "b": "−46.00",
        "‖w‖": "10.00",
        "−b / ‖w‖": "4.60",
        "f(x)": "20.00",
        "r = f(x) / ‖w‖": "2.00",
    }


def test_a_margin_boundary_touches_a_point_at_one_seventh():
    assert after(ch01.rescaling(), "c = 1/7", "least functional margin") == ["1.00"]


@pytest.mark.parametrize("ends", [[(-2, 7), (6, 1)], [(6, 1), (-2, 7)]])
def test_the_best_margin_can_be_reached_by_hand(ends):
    scene = ch01.beat_the_margin().scene_at(
        one=np.array(ends[0]), other=np.array(ends[1]), reveal=True
    )
    assert scene.readouts == {
        "your margin": "2.00",
        "canonical ‖w‖": "0.50",
        "the best margin": "2.00",
    }


def test_a_line_through_the_origin_has_no_bias():
    assert after(ch01.distance_to_plane(), "Through the origin", "b") == ["0.00"]


def test_points_1_and_4_are_the_closest_pair_but_the_margin_is_narrower():
    X, y = svm.data.running_example()
    pairs = [(np.linalg.norm(X[i] - X[j]), i + 1, j + 1) for i in range(3) for j in range(3, 6)]
    assert min(pairs) == pytest.approx((4.47, 1, 4), abs=0.005)
    assert svm.fit(X, y, C=np.inf).margin_width == pytest.approx(4)
