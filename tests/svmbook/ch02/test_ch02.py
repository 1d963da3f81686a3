import cvxpy as cp
import numpy as np
import pytest
from scipy.optimize import minimize

from svmcore.figures import ch02
from tests.svmbook.lessons import after, readouts


def kkt_without(skipped):
    def is_kkt(grad_E, g, grad_g, alpha):
        faults = [grad_E + alpha @ grad_g != 0, g > 0, alpha < 0, alpha * g != 0]
        return not any(fault.any() for i, fault in enumerate(faults) if i != skipped)

    return is_kkt


def kkt_by_a_sum(grad_E, g, grad_g, alpha):
    return kkt_without(0)(grad_E, g, grad_g, alpha) and sum(grad_E + alpha @ grad_g) == 0


WRONG = [
    ("2.1", ([2, 1], [-1, 2]), "as a constant"),
    ("2.1", ([6, 1], [1, 6]), "∇E·u is not"),
    ("2.1", ([6, 1], [0, 0]), "not a direction"),
    ("2.2", ([0, 0], 0), "not on the line"),
    ("2.2", ([2, 2], 6), "not parallel"),
    ("2.3", (504, 4), "Which way"),
    ("2.3", (496, 16), "α∇g must be as it was"),
    ("2.4", kkt_without(0), "not stationary"),
    ("2.4", kkt_without(1), "not feasible"),
    ("2.4", kkt_without(2), "Dual feasibility"),
    ("2.4", kkt_without(3), "inactive constraint"),
    ("2.4", lambda grad_E, *rest: kkt_without(None)(-grad_E, *rest), "sign in stationarity"),
    ("2.5", [[-2, 0, -4], [0, 1, -1]], "would be negative"),
    ("2.5", [[1, 0, 2], [0, -1, 1]], "other multipliers"),
    ("2.5", [[1, -1, 3], [0.5, -0.5, 1.5]], "parallel"),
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
TYPED = [
    ("2.1", {"Direction": "6, 1"}, "parallel to ∇E"),
    ("2.2", {"α": "-6"}, "sign of α"),
    ("2.3", {"New multiplier": "8"}, "∇g has changed"),
    ("2.5", {"Your constraints": "2, 0, 3; 0, -1, 1"}, "Constraint 1 is not active"),
    ("2.6", {"Q(α)": "3α^2/4"}, "the whole of F"),
    ("2.7", {"min max": "3"}, "other order"),
    ("2.7", {"max min": "5"}, "down each column"),
    ("2.8", {"Convex functions": "a, c, d"}, "every piece"),
    ("2.9", {"Slater's condition holds for": "a, b, c"}, "not enough"),
    ("2.9", {"Multipliers for s = 3": "1/8, 1/8"}, "Both constraints act"),
    ("2.10", {"B for λ = 2": "2"}, "its square"),
    ("2.10", {"λ for B = 49": "-1/7"}, "never negative"),
    ("2.11", {"(b) Q(α)": "α - α^2/4"}, "Each of the n"),
]
RIGHT = [
    ("2.1", ((6, 1), (0.164, -0.986))),
    ("2.4", kkt_without(None)),
    ("2.5", [[0, -2, 2], [1, 0, 2]]),
    ("2.5", [[4, 2, 6], [-1, -2, 0]]),
    ("2.6", "0.75 α (4 − α)"),
    ("2.6", "3α − ¾α²"),
]


def test_slopes_round_the_compass():
    figure, slope = ch02.slope_by_direction(), "slope along u"
    assert after(figure, "45°", slope) == ["2.83"]
    assert after(figure, "135°", slope) == ["0.00"]
    assert figure.scene_at(degrees=225).readouts[slope] == "−2.83"
    assert figure.scene_at(degrees=315).readouts[slope] == "0.00"


def test_the_gradients_line_up_at_the_minimum():
    figure = ch02.along_the_constraint()
    figure.press("x₁ = 2")
    assert figure.scene.readouts == {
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
    assert after(figure, "The star", "F") == ["9.00"]


def test_the_wall_lets_go():
    figure, names = ch02.moving_wall(), ("the minimum", "the constraint is", "g", "α", "α g")
    assert readouts(figure.scene, *names) == ["(2.00, 1.00)", "active", "0.00", "2.00", "0.00"]
    assert after(figure, "c = 0", *names) == ["(0.00, 0.00)", "active", "0.00", "0.00", "0.00"]
    assert after(figure, "c = −2", *names) == ["(0.00, 0.00)", "inactive", "−2.00", "0.00", "0.00"]


def test_which_walls_push():
    figure, alphas = ch02.two_walls(), "(α₁, α₂)"
    assert figure.scene.readouts[alphas] == "(4.00, 3.00)"
    assert after(figure, "Only 1", alphas) == ["(2.67, 0.00)"]
    assert after(figure, "Only 2", alphas) == ["(0.00, 2.00)"]
    assert after(figure, "Neither", alphas) == ["(0.00, 0.00)"]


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
    assert after(figure, "No gap", "duality gap") == ["0.00"]


def test_the_largest_lagrangian_is_lowest_at_a_feasible_point_from_c_equal_to_6():
    figure = ch02.min_max()
    assert figure.scene.readouts["best x"] == "1.00"
    assert figure.scene_at(limit=5.9).readouts["best x"] == "2.95"
    for preset in "C = 6", "C = 12":
        figure.press(preset)
        assert figure.scene.readouts == {"best x": "3.00", "min max": "9.00", "max min": "9.00"}


@pytest.mark.parametrize("limit", [0.5, 2, 5, 6, 9.5])
def test_both_orders_agree_with_a_search_on_a_grid(limit):
    x, alpha = np.linspace(-1, 7, 801)[:, None], np.linspace(0, limit, 381)
    F = x**2 + alpha * (3 - x)
    shown = ch02.min_max().scene_at(limit=limit).readouts
    assert float(shown["min max"]) == pytest.approx(F.max(axis=1).min(), abs=0.006)
    assert float(shown["max min"]) == pytest.approx(F.min(axis=0).max(), abs=0.006)


def test_the_multiplier_grows_as_the_strictly_feasible_points_go():
    figure = ch02.strictly_feasible()
    assert figure.scene.readouts == {"least g": "−0.2500", "least E": "−0.50", "best α": "1.00"}
    figure.press("r = 0.05")
    assert figure.scene.readouts == {"least g": "−0.0025", "least E": "−0.05", "best α": "10.00"}
    figure.press("r = 0")
    assert figure.scene.readouts["best α"] == "none"


def multipliers(objective, *constraints):
    cp.Problem(cp.Minimize(objective), list(constraints)).solve("CLARABEL")
    return [np.array(constraint.dual_value).item() for constraint in constraints]


def test_a_solver_finds_the_multipliers_of_the_optional_sections():
    x, point, five = cp.Variable(), cp.Variable(2), cp.Variable(5)
    assert multipliers(x, x**2 <= 0.05**2) == pytest.approx([10], 1e-2)
    discs = [cp.sum_squares(point - np.array([c, 0])) <= 25 for c in (-3, 3)]
    assert multipliers(point[1], *discs) == pytest.approx([1 / 16] * 2, 1e-3)
    assert point.value == pytest.approx([0, -4], abs=1e-4)
    for budget, penalty in (4, 2), (9, 1), (49, 0):
        assert multipliers((x - 6) ** 2, x**2 <= budget) == pytest.approx([penalty], abs=1e-3)
    assert multipliers(cp.sum_squares(five), cp.sum(five) >= 1) == pytest.approx([2 / 5], 1e-3)
