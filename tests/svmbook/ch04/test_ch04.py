from fractions import Fraction

import cvxpy as cp
import numpy as np
import pytest

import svmcore as svm
from svmcore.figures import ch04
from tests.svmbook.lessons import after, readouts


def feasibility_test(level=1, with_bias=True):
    def is_separable(X, y):
        f = X @ cp.Variable(X.shape[1]) + (cp.Variable() if with_bias else 0)
        problem = cp.Problem(cp.Minimize(0), [cp.multiply(y, f) >= level])
        problem.solve(solver="CLARABEL")
        return problem.status == "optimal"

    return is_separable


WRONG = [
    ("4.1", ["a", "b", "c"], "separates the points"),
    ("4.2", [32 / 41**0.5, 40 / 41**0.5], "divides twice"),
    ("4.2", [0.3, 0.4], "breaks point 4"),
    ("4.2", [1, 1], "a shorter one"),
    ("4.2", [0.8, 1.0], "close"),
    ("4.3", ([1, 2], -3.5), "wrong scale"),
    ("4.3", ([0.4, 0.8], 1.4), "sign of b"),
    ("4.4", ("0.3*s", "0.4*s", "-2.2"), "longer or shorter"),
    ("4.4", ("0.3/s", "0.4/s", "-2.2 - 0.3*t"), "new w"),
    ("4.5", (2, 1), "No line separates"),
    ("4.5", (-2, 7), "free to turn"),
    ("4.6", feasibility_test(level=0), "always says True"),
    ("4.6", feasibility_test(with_bias=False), "Is there a b?"),
    ("4.5", (4, 2), "too narrow"),
]
TYPED = [
    ("4.1", {"Feasible pairs": "c"}, "none is below 1"),
    ("4.2", {"w": "28/41, 35/41"}, "decision boundary"),
    ("4.3", {"w": "0, 1", "b": "-1"}, "corner"),
    ("4.4", {"w₂": "0.4s"}, "longer or shorter"),
    ("4.4", {"b": "-2.2"}, "must change with t"),
    ("4.5", {"The new point": "6, 6"}, "nothing has moved"),
    ("4.7", {"(b) Factor of the objective": "k"}, "square of ‖w‖"),
    ("4.7", {"(c) With k = 0": "nothing"}, "divides by k"),
]
RIGHT = [
    ("4.1", "c, a"),
    ("4.2", [0.78, 0.976]),
    ("4.3", (Fraction(2, 5), Fraction(4, 5), "-7/5")),
    ("4.4", ("3/(10*s)", "2/(5*s)", "-(22*s + 3*t)/(10*s)")),
    ("4.5", (2, 4)),
    ("4.6", feasibility_test(level=3)),
    ("4.1", "a AND c"),
]


def test_on_the_edge_in_weight_space_is_on_the_margin_in_data_space():
    figure = ch04.one_constraint()
    for preset in "On the edge", "Along the edge":
        assert after(figure, preset, "its constraint") == ["active"]
    assert figure.scene_at(w=np.array([0.75, 0.4])).readouts["its constraint"] == "active"


def test_the_feasible_region_shrinks_to_the_solution_and_then_vanishes():
    figure = ch04.weight_space()
    least = [
        figure.scene_at(b=b, reveal=True).readouts["least ‖w‖ for this b"] for b in (-4, -2.2, -2.1)
    ]
    assert least == ["0.781", "0.500", "–"]
    assert "No w" in figure.scene_at(b=-2.1).notice
    best = figure.scene_at(b=-2.2, w=np.array([6, 8]) * 0.05)
    assert best.readouts["violated constraints"] == "none"
    assert after(figure, "b = −2.2", "violated constraints") == ["none"]


@pytest.mark.parametrize("seed", range(8))
def test_the_shortest_w_for_one_bias_agrees_with_cvxpy(seed):
    (X, y), random = svm.data.running_example(), np.random.default_rng(seed)
    X, b, w = X + random.normal(0, 0.7, X.shape), random.uniform(-5, -1.5), cp.Variable(2)
    problem = cp.Problem(cp.Minimize(cp.norm(w)), [cp.multiply(y, X @ w + b) >= 1])
    least = problem.solve(solver="CLARABEL")
    shown = ch04.weight_space().scene_at(X=X, b=b, reveal=True).readouts["least ‖w‖ for this b"]
    assert shown == (f"{least:.3f}" if np.isfinite(least) else "–")


def test_every_blend_is_feasible_and_below_the_chord():
    figure = ch04.blend()
    rows = [figure.scene_at(t=t).readouts for t in np.linspace(0, 1, 11)]
    assert [float(rows[i]["½‖w‖²"]) for i in (0, 5, 10)] == pytest.approx([2, 1.0625, 1.25], 1e-3)
    assert all(float(row["least functional margin"]) >= 1 for row in rows)
    assert all(float(row["½‖w‖²"]) < float(row["the chord"]) for row in rows[1:-1])


def test_only_support_vectors_move_the_boundary():
    figure, names = ch04.active_constraints(), ("margin width", "active constraints")
    figure.move(4, (8, 7))
    assert readouts(figure.scene, *names) == ["4.00", "1, 2, 4"]
    assert after(figure, "Point 5 touches", *names) == ["4.00", "1, 2, 4, 5"]
    assert after(figure, "Point 4 far away", *names) == ["5.00", "1, 2, 5, 6"]
    assert after(figure, "Not separable", *names) == ["–", "–"]


@pytest.mark.parametrize("k", [0, 0.5, 3])
def test_another_level_rescales_the_solution(k):
    (X, y), w, b = svm.data.running_example(), cp.Variable(2), cp.Variable()
    problem = cp.Problem(cp.Minimize(cp.sum_squares(w) / 2), [cp.multiply(y, X @ w + b) >= k])
    assert problem.solve(solver="CLARABEL") == pytest.approx(k**2 / 8, abs=1e-6)
    assert [*w.value, b.value] == pytest.approx(k * np.array([0.3, 0.4, -2.2]), abs=1e-3)
