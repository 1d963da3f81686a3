import cvxpy as cp
import numpy as np
import pytest

import svmcore as svm
from svmcore.figures import ch03
from tests.svmbook.lessons import after, readouts
from tests.svmbook.reading import read


def half_plane(distance=cp.sum_squares, wall=lambda f: f <= 0):
    def nearest(t, w, b):
        point = cp.Variable(2)
        constraint = wall(w @ point + b)
        cp.Problem(cp.Minimize(distance(point - t)), [constraint]).solve(solver="CLARABEL")
        return point.value, constraint.dual_value

    return nearest


WRONG = [
    ("3.1", ([-0.6, 0.8], -6), "farthest point"),
    ("3.1", ([0.6, -0.8], -6), "belongs to the farthest"),
    ("3.1", ([0.6, -0.8], -4), "sign of α"),
    ("3.1", ([0.12, -0.16], 24), "not on the circle"),
    ("3.2", ([3, 4], 2), "Which side"),
    ("3.2", ([1, 1], 4), "ratio"),
    ("3.2", ([0.3, 0.4], 2), "1.5 away"),
    ("3.2", ([1, 1], -4), "positive"),
    ("3.3", "2*(R - d)", "sign"),
    ("3.4", "alpha**2 * d**2 / (1 + alpha)**2", "Add αg"),
    ("3.5", (-0.5, -1.5, "no"), "opposite sign"),
    ("3.5", (1.5, 0.5, "no"), "Which belongs"),
    ("3.6", half_plane(distance=cp.norm), "its square"),
    ("3.6", half_plane(wall=lambda f: f == 0), "inequality"),
    ("3.6", half_plane(wall=lambda f: f >= 0), "other side"),
    ("3.3", "2*abs(d - R)", "inside the circle"),
    ("3.1", ([0.6, 0.8], 4), "A sign is lost"),
    ("3.1", ([0.75, -1], 4), "not by α"),
    ("3.1", ([0.6, -0.8], 24), "square root"),
    ("3.1", ([0.6, -0.8], 16), "value of E"),
    ("3.1", ([0.6, -0.8], 8), "2αx"),
    ("3.1", ([0.6, -0.8], 6), "subtract 1"),
    ("3.2", ([0.7, 0.7], 4), "three significant figures"),
]
TYPED = [
    ("3.1", {"α": "5"}, "That is 1 + α"),
    ("3.2", {"Target": "1, 0"}, "off both axes"),
    ("3.3", {"α": "d/R - 1"}, "another gradient"),
    ("3.4", {"Q(α)": "α*d^2/(1 + α)"}, "lost the −1"),
    ("3.5", {"α at the other point": "-3/2"}, "opposite sign"),
    ("3.5", {"Is the problem convex?": "yes"}, "every KKT point"),
    ("3.7", {"(a) k": "α"}, "Check the sign"),
    ("3.7", {"(c) Least value": "6"}, "greatest value"),
]
RIGHT = [
    ("3.1", (["3/5", "-4/5"], 4)),
    ("3.2", ([-0.707, 0.707], 4)),
    ("3.2", (["1/2", "-sqrt(3)/2"], 4)),
    ("3.3", "2*R*(d/R - 1)"),
    ("3.4", "d**2 - d**2/(1 + alpha) - alpha"),
    ("3.5", ("1/2", 1.5, False)),
    ("3.6", half_plane(wall=lambda f: -f >= 0)),
    ("3.4", "αd²/(1+α) - α"),
]


def test_the_disc_code_solves_the_half_plane_when_only_its_wall_is_changed(path):
    """As the hint advises. cvxpy's dual_value is an array for the disc, and a float here."""
    (cell,) = (c.source for c in read(path).cells if c.source.startswith("def nearest_in_disc"))
    code = cell.split("\n\n\n")[0].replace("disc(t)", "disc(t, w, b)")
    names = {"cp": cp, "np": np}
    exec(code.replace("cp.sum_squares(point) <= 1", "w @ point + b <= 0"), names)
    assert svm.check("3.6", names["nearest_in_disc"]).correct


def test_the_gradients_line_up_twice():
    figure = ch03.round_the_circle()
    seen = {
        degrees: readouts(figure.scene_at(degrees=degrees), "E", "slope along the circle")
        for degrees in range(0, 360, 5)
    }
    level = {degrees: height for degrees, (height, slope) in seen.items() if slope == "0.00"}
    assert level == {45: "3.34", 225: "14.66"}
    assert after(figure, "225°", "E") == ["14.66"]


def test_each_multiplier_levels_the_lagrangian_on_the_circle():
    figure, names = ch03.bowl_or_dome(), ("F is", "F is stationary at")
    assert after(figure, "α = 1.83", *names) == ["a bowl", "s = 1.00"]
    assert after(figure, "α = −1", *names) == ["a ramp", "nowhere"]
    assert after(figure, "α = −3.83", *names) == ["a dome", "s = −1.00"]


def test_the_circle():
    figure = ch03.nearest_on_circle()
    names = ("nearest point", "distance", "α", "α of the farthest")
    assert readouts(figure.scene, *names) == ["(0.55, 0.83)", "2.61", "2.61", "−4.61"]
    assert after(figure, "(0, 3)", "α") == ["2.00"]
    assert after(figure, "(0, 2)", "α") == ["1.00"]
    assert after(figure, "(0, 1)", *names) == ["(0.00, 1.00)", "0.00", "0.00", "−2.00"]
    assert after(figure, "Inside", *names) == ["(0.00, 2.50)", "1.50", "−0.60", "−1.40"]
    assert after(figure, "Centre", *names) == ["all of them", "1.00", "−1.00", "−1.00"]
    figure.move("target", (2, 2))
    assert readouts(figure.scene, *names) == ["(0.71, 0.71)", "1.83", "1.83", "−3.83"]
    figure.move("target", (-0.1, 0))
    assert readouts(figure.scene, *names) == ["(−1.00, 0.00)", "0.90", "−0.90", "−1.10"]


def test_the_disc_agrees_with_cvxpy():
    figure, rng = ch03.nearest_in_disc(), np.random.default_rng(3)
    for target, radius in zip(rng.uniform(-2.5, 3, (8, 2)), rng.uniform(1, 2.5, 8), strict=True):
        point = cp.Variable(2)
        wall = cp.sum_squares(point) <= radius**2
        least = cp.Problem(cp.Minimize(cp.sum_squares(point - target)), [wall]).solve("CLARABEL")
        scene = figure.scene_at(target=target, radius=radius)
        distance, alpha = map(float, readouts(scene, "distance", "α"))
        assert [distance, alpha] == pytest.approx([least**0.5, wall.dual_value.item()], abs=0.006)
    assert after(figure, "Inside", "α") == ["0.00"]


def test_cvxpy_cannot_see_that_a_dot_product_with_itself_is_convex():
    point = cp.Variable(2)
    assert not cp.Problem(cp.Minimize(point @ point)).is_dcp()


def test_the_quadratic_form_runs_from_1_to_6_round_the_circle():
    angles = np.linspace(0, 2 * np.pi, 2000)
    x, y = np.cos(angles), np.sin(angles)
    E = 5 * x**2 + 4 * x * y + 2 * y**2
    assert [E.min(), E.max()] == pytest.approx([1, 6], 1e-4)
