import doctest
import random
from fractions import Fraction

import pytest

from lessonkit.answers import working as module
from lessonkit.answers.working import Working


def states(working, *lines):
    return [line.state for line in working.check(lines).lines]


def lagrange(a, b, c):
    """Minimise x² + y² with ax + by = c. Gives the problem, and three right routes."""
    s = a * a + b * b
    x, y, alpha = Fraction(a * c, s), Fraction(b * c, s), Fraction(2 * c, s)
    working = Working(
        {"x": x, "y": y, "alpha": alpha},
        {"L": f"x^2 + y^2 - alpha({a}x + {b}y - {c})"},
        substitutions={"x": f"{a} alpha/2", "y": f"{b} alpha/2"},
    )
    usual = [
        f"L = x² + y² − α({a}x + {b}y − {c})",
        f"= x² + y² − {a}αx − {b}αy + {c}α",
        f"∂L/∂x = 2x − {a}α = 0",
        f"dL/dy = 2y - {b}alpha",
        f"so x = {a}α/2 and y = {b}α/2",
        f"{a * a}α/2 + {b * b}α/2 = {c}",
        f"α* = {alpha}",
        f"(x, y) = ({x}, {y})",
    ]
    eliminating = [
        f"{b}x = {a}y",
        f"{s}x = {a * c} => x = {x}",
        f"y = {y}",
        f"α = 2x/{a} = {alpha}",
    ]
    dual = [f"L = {c}α − {s}α²/4", f"{c} = {s}α/2", f"∴ α = {alpha}", f"x = {x}; y = {y}"]
    return working, [usual, eliminating, dual]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_right_routes_pass_and_a_planted_error_is_found_at_its_line(seed):
    rng = random.Random(seed)
    working, routes = lagrange(*(rng.randint(2, 9) for _ in range(3)))
    for route in routes:
        assert states(working, *route) == ["true"] * len(route)
        assert working.check(route).reached
        assert not working.check(route[:-1]).reached
        for i, line in enumerate(route):
            left, _, right = line.rpartition("= ")
            slip = rng.choice([f"2({right}) + y", f"-({right}) - 1/9", f"1.02({right}) + x/50"])
            if "," in right:
                slip = f"2{right}"
            report = working.check([*route[:i], f"{left}= {slip}", *route[i + 1 :]])
            assert (report.first_false, report.reached) == (i, False), (line, slip)


def test_a_formula_that_is_right_only_at_the_solution_is_false():
    working, _ = lagrange(1, 1, 4)
    assert states(working, "L = x² + y² + α(x + y − 4)") == ["false"]
    assert states(working, "dL/dx = 2y − α") == ["false"]
    assert states(working, "L(x, y, α) = x² + y² − α(x + y − 4)", "= x² + y²") == ["true", "false"]
    assert states(working, r"\frac{\partial L}{\partial x} = 2x - \alpha", "L = 8") == ["true"] * 2


@pytest.fixture(scope="module")
def dual():
    return Working(
        {"alpha": "2/13", "w1": "6/13", "w2": "4/13", "b": -1},
        {"Q(alpha)": "2 alpha - 13 alpha^2/2"},
        [("Q = 2 alpha - 13 alpha^2", "The half is missing."), ("w·(3, 2) - b = 1", "Add b.")],
        goal="Q alpha",
    )


@pytest.mark.parametrize(
    ("line", "state"),
    [
        *[(line, "true") for line in ("Q'(α) = 2 − 13α = 0", "Q(1) = -4,5", "Q′′(α) = −13 < 0")],
        *[(line, "true") for line in ("α = 0,154", "α ≈ 0.15", "0 < α <= 1", "13·0.154 = 2")],
        *[
            (line, "true")
            for line in ("w = α(3, 2)", "‖w‖² = 4/13", "2) w·(3, 2) + b = 1", "α ≠ 0")
        ],
        *[
            (line, "false")
            for line in ("α = 3/20", "α = 0.2", "α < 2/13", "Q(1) = 4.5", "1 + 1 = 3")
        ],
        *[
            (line, "unreadable")
            for line in ("α = (2", "now I differentiate", "z = 1", "w = 1", "= 2")
        ],
        *[(line, "unreadable") for line in ("α = 9^9^9", "α = ...", "(α = 1) + 2", "()")],
        *[(line, "unchecked") for line in ("", "2α − 1")],
    ],
)
def test_each_kind_of_line(dual, line, state):
    assert states(dual, line) == [state]


def test_a_known_mistake_is_named_in_any_arrangement(dual):
    for text, reason in [
        ("Q(α) = α(2 − 13α)", "The half is missing."),
        ("b + 1 = 3w₁ + 2w₂", "Add b."),
    ]:
        assert dual.check(text).lines == [("false", reason, True)]
    assert not dual.check("b = 2").lines[0].known


def test_the_goal_is_reached_when_all_of_it_is_stated(dual):
    assert dual.check("Q = 2α − 6.5α²\nsome words\n\nα = 2/13").reached
    assert not dual.check("Q = 2/13\nα = 2/13").reached
    assert not dual.check("Q = 2α − 6.5α²\n13α = 2\nα = α\nα ≥ 2/13\nα ≈ 0.16").reached


def test_a_candidate_is_true_but_is_not_the_answer():
    circle = Working({"x": "3/5", "y": "4/5"}, candidates=[{"x": "-3/5", "y": "-4/5"}])
    assert states(circle, "x = ±3/5", "y = 4/5 or y = -4/5", "x = 3/5, y = -4/5")[1:] == [
        "true",
        "false",
    ]
    assert not circle.check("x = ±3/5\nx = -3/5, y = -4/5").reached
    assert circle.check("x² + y² = 1\nx = 0.6, y = 0.8").reached


def test_any_of_several_answers_will_do_but_not_a_mixture():
    working = Working([{"x": 1, "y": 2}, {"x": 2, "y": 1}])
    assert working.check("x = 2\ny = 1").reached
    assert not working.check("x = 2\ny = 2").reached


def test_an_expansion_must_hold_for_all_values():
    kernel = Working({}, {"K": "(1 + x·z)^2"}, goal="K", symbols="x z")
    assert states(kernel, "(1 + xz)²", "= 1 + 2xz + x²z²", "≥ 0") == ["unchecked", "true", "true"]
    assert states(kernel, "(1 + xz)² = 1 + x²z²") == ["false"]
    assert kernel.check("K = (1, √2 x, x²)·(1, √2 z, z²)").reached


def test_a_fault_in_the_problem_is_not_blamed_on_the_student():
    with pytest.raises(ValueError, match="own description"):
        Working({"x": 1}, {"L": "x + typo"})


def test_the_example_in_the_docstring():
    assert doctest.testmod(module) == (0, 6)
