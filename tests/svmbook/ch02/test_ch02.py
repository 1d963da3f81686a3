import numpy as np
import pytest
from scipy.optimize import minimize

from svmcore.figures import ch02


def kkt_without(skipped):
    def is_kkt(grad_E, g, grad_g, alpha):
        faults = [grad_E + alpha @ grad_g != 0, g > 0, alpha < 0, alpha * g != 0]
        return not any(fault.any() for i, fault in enumerate(faults) if i != skipped)

    return is_kkt


def kkt_by_a_sum(grad_E, g, grad_g, alpha):
    return kkt_without(0)(grad_E, g, grad_g, alpha) and sum(grad_E + alpha @ grad_g) == 0


WRONG = [
    ("2.1", ([2, 1], [-1, 2]), "as a constant"),
    ("2.1", ([6, 1], [6, 1]), "parallel"),
    ("2.1", ([6, 1], [1, 6]), "∇E·u is not"),
    ("2.1", ([6, 1], [0, 0]), "not a direction"),
    ("2.2", ([0, 0], 0), "not on the line"),
    ("2.2", ([2, 2], 6), "not parallel"),
    ("2.2", ([1, 3], -6), "sign of α"),
    ("2.3", (504, 4), "Which way"),
    ("2.3", (496, 16), "α∇g must be as it was"),
    ("2.3", (496, 8), "∇g has changed"),
    ("2.4", kkt_without(0), "not stationary"),
    ("2.4", kkt_without(1), "not feasible"),
    ("2.4", kkt_without(2), "Dual feasibility"),
    ("2.4", kkt_without(3), "inactive constraint"),
    ("2.4", lambda grad_E, *rest: kkt_without(None)(-grad_E, *rest), "sign in stationarity"),
    ("2.5", [[2, 0, 3], [0, -1, 1]], "Constraint 1 is not active"),
    ("2.5", [[-2, 0, -4], [0, 1, -1]], "would be negative"),
    ("2.5", [[1, 0, 2], [0, -1, 1]], "other multipliers"),
    ("2.5", [[1, -1, 3], [0.5, -0.5, 1.5]], "parallel"),
    ("2.6", "3*alpha**2/4", "the whole of F"),
    ("2.6", "-3*alpha - 3*alpha**2/4", "sign of g"),
    ("2.6", "3", "every α"),
    ("2.4", kkt_by_a_sum, "every entry"),
    ("2.5", [[2, -2, 6], [0, -1, 1]], "Only constraint 1 has"),
    ("2.6", "3*alpha - alpha**2/2", "derivative of x₂²"),
    ("2.6", "3*alpha - 3*alpha**2/2", "αg alone"),
    ("2.6", "3*alpha + 3*alpha**2/4", "concave"),
    ("2.6", "3*alpha + 9*alpha**2/4", "signs of x₁ and x₂"),
    ("2.6", "3*alpha - 5*alpha**2/8", "Check x₁"),
    ("2.6", "3 - 3*alpha/2", "slope of Q"),
    ("2.6", "3*alpha - 0.8*alpha**2", "three significant figures"),
    ("2.2", ([1.01, 3.01], 6), "close"),
]
RIGHT = [
    ("2.1", ((6, 1), (0.164, -0.986))),
    ("2.4", kkt_without(None)),
    ("2.5", [[0, -2, 2], [1, 0, 2]]),
    ("2.5", [[4, 2, 6], [-1, -2, 0]]),
    ("2.6", "0.75 α (4 − α)"),
    ("2.6", "3α − ¾α²"),
]


@pytest.mark.parametrize(
    ("degrees", "slope"), [(45, "2.83"), (135, "0.00"), (225, "−2.83"), (315, "0.00")]
)
def test_slopes_round_the_compass(degrees, slope):
    assert ch02.slope_by_direction().scene_at(degrees=degrees).readouts["slope along u"] == slope


def test_the_gradients_line_up_at_the_minimum():
    readouts = ch02.along_the_constraint().scene_at(x1=2.0).readouts
    assert readouts == {
        "E": "3.00",
        "∇E": "(2.00, 2.00)",
        "∇g": "(−1, −1)",
        "slope along the line": "0.00",
    }


def test_the_stationary_point_is_a_saddle():
    figure = ch02.saddle()

    def height(*at):
        return float(figure.scene_at(at=np.array(at)).readouts["F"])

    assert height(2, 6) > height(3, 6) < height(4, 6)
    assert height(2, 4) < height(3, 6) > height(4, 8)
    assert height(3, 6) == height(3, 11) == 9


@pytest.mark.parametrize(
    ("c", "expected"),
    [
        (3, ["(2.00, 1.00)", "active", "0.00", "2.00", "0.00"]),
        (0, ["(0.00, 0.00)", "active", "0.00", "0.00", "0.00"]),
        (-2, ["(0.00, 0.00)", "inactive", "−2.00", "0.00", "0.00"]),
    ],
)
def test_the_wall_lets_go(c, expected):
    names = ("the minimum", "the constraint is", "g", "α", "α g")
    assert ch02.moving_wall().scene_at(c=c).readouts == dict(zip(names, expected, strict=True))


@pytest.mark.parametrize(
    ("bottom", "alphas"),
    [
        ((0, 0), "(4.00, 3.00)"),
        ((-2, 1), "(2.67, 0.00)"),
        ((3, 3), "(0.00, 2.00)"),
        ((0, 4), "(0.00, 0.00)"),
    ],
)
def test_which_walls_push(bottom, alphas):
    assert ch02.two_walls().scene_at(bottom=np.array(bottom)).readouts["(α₁, α₂)"] == alphas


def test_the_ball_rests_where_a_general_solver_puts_it():
    figure = ch02.two_walls()
    walls = {"type": "ineq", "fun": lambda x: [x[0] + x[1] - 3, 1 - x[0]]}
    for bottom in np.random.default_rng(2).uniform((-3.5, -0.5), (4, 5), (20, 2)):
        best = minimize(
            lambda x, m: (x - m) ** 2 @ (0.5, 1), (0, 4), (bottom,), constraints=walls, tol=1e-10
        )
        shown = figure.scene_at(bottom=bottom).readouts["the minimum"]
        x = [float(part) for part in shown.strip("()").replace("−", "-").split(",")]
        assert x == pytest.approx(best.x, abs=0.006)


def test_the_gap_closes_only_at_the_saddle():
    figure = ch02.duality_gap()
    assert figure.scene.readouts == {"E(x)": "16.00", "Q(α)": "5.00", "duality gap": "11.00"}
    for x in figure.replay["x"]:
        for alpha in figure.replay["alpha"]:
            gap = float(figure.scene_at(x=x, alpha=alpha).readouts["duality gap"])
            assert gap == 0 if (x, alpha) == (3, 6) else gap > 0


@pytest.mark.parametrize(
    ("make", "preset", "readout", "value"),
    [
        (ch02.slope_by_direction, "45°", "slope along u", "2.83"),
        (ch02.slope_by_direction, "135°", "slope along u", "0.00"),
        (ch02.along_the_constraint, "x₁ = 2", "E", "3.00"),
        (ch02.saddle, "The star", "F", "9.00"),
        (ch02.moving_wall, "c = 0", "the constraint is", "active"),
        (ch02.moving_wall, "c = −2", "the constraint is", "inactive"),
        (ch02.two_walls, "Only 1", "(α₁, α₂)", "(2.67, 0.00)"),
        (ch02.two_walls, "Only 2", "(α₁, α₂)", "(0.00, 2.00)"),
        (ch02.two_walls, "Neither", "(α₁, α₂)", "(0.00, 0.00)"),
        (ch02.duality_gap, "No gap", "duality gap", "0.00"),
    ],
)
def test_a_preset_shows_what_the_text_says(make, preset, readout, value):
    figure = make()
    figure.press(preset)
    assert figure.scene.readouts[readout] == value
