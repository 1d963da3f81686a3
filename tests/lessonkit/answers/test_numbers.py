import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonkit.answers import rounding
from lessonkit.answers.verdict import Wrong
from svmcore.exercises import expect, read

ALPHA = 2 * math.sqrt(2) - 1
quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    "answer",
    [
        *(0.3, 0.1 + 0.2, np.float32(0.3), Fraction(3, 10), Decimal("0.3"), sp.Rational(3, 10)),
        *("3/10", " 0.30 ", "3e-1", "3 ÷ 10", [0.3], np.array([[0.3]]), pd.Series([0.3])),
    ],
)
def test_a_number_may_be_typed_in_any_usual_way(judged, answer):
    assert judged(expect.number, answer, Fraction(3, 10)).correct


@pytest.mark.parametrize(
    "answer",
    ["2*sqrt(2)-1", "2√2 − 1", "2^(3/2)-1", "np.sqrt(8)-1", sp.sqrt(8) - 1, 1.83, 1.828, 1.8284],
)
def test_a_surd_may_be_exact_or_sensibly_rounded(judged, answer):
    assert judged(expect.number, answer, ALPHA).correct


@pytest.mark.parametrize(
    ("answer", "right", "correct"),
    [
        (0.71, 2**-0.5, True),
        (0.7, 2**-0.5, False),
        (1.8, ALPHA, False),
        (1.80, 1.8028, True),
        (2, ALPHA, False),
        (1.8312, ALPHA, False),
        (0.666, 2 / 3, True),
        (0.301, 0.3, False),
        (0.08, 3 / 40, False),
        (0, 2e-8, False),
        (2e-8, 2e-8, True),
        (1e-9, 0, True),
        (0.001, 0, False),
        (10_000, 10_001, False),
    ],
)
def test_a_decimal_is_judged_by_its_digits(judged, answer, right, correct):
    assert judged(expect.number, answer, right).correct is correct


@quick
@given(st.floats(1e-7, 1e7), st.sampled_from([-1, 1]), st.integers(3, 12))
@pytest.mark.slow
def test_three_figures_always_pass_and_five_percent_off_never_does(size, sign, figures):
    right = sign * size
    if right != round(right):
        assert expect.number(float(f"{right:.{figures}g}"), right) == pytest.approx(right, 0.01)
    assert not rounding.close(right * 1.06, right)


def test_a_lazy_decimal_is_asked_for_more_digits(judged):
    assert "three significant figures" in judged(expect.number, 1.8, ALPHA).message


@pytest.mark.parametrize(
    ("answer", "right", "says"),
    [
        (63_000, 63_245.6, "three significant figures"),
        (13, 12.6, "three significant figures"),
        ([0.8, 1], [0.78, 0.976], "three significant figures"),
        (4100, 4096, "Give it exactly"),
        (500, 496, "again"),
        (2, ALPHA, "again"),
        ([0.1, 0], [0.1, 0.02], "again"),
    ],
)
def test_a_near_miss_hears_about_rounding_and_a_mistake_does_not(judged, answer, right, says):
    assert says in judged(expect.array, answer, right).message


def test_a_usual_mistake_is_named_even_when_rounded(judged):
    mistakes = [(ALPHA, "harmless"), (-ALPHA - 2, "That is the farthest point.")]
    assert judged(expect.number, -3.83, ALPHA, mistakes).message == "That is the farthest point."
    assert judged(expect.number, ALPHA, ALPHA, mistakes).correct


def test_rounding_does_not_excuse_a_mistake_that_lies_close(judged):
    assert judged(expect.number, 0.12, 0.124, [(0.12, "why")]).message == "why"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (math.nan, "NaN"),
        ("1/0", "divided by zero"),
        (10**400, "infinity"),
        ([1, 2], "a list of 2 numbers"),
        ("2 +", "Could not read"),
        ("x + 1", "still contains x"),
        ("3 = 1", "equals sign"),
        ("1,300", "point, not a comma"),
        (True, "not True"),
        (1j, "not a real number"),
        ({"a": 1}, "Expected one number"),
        (len, "Expected one number"),
        ("sqrt", "brackets after sqrt"),
        (np.float64, "Expected one number"),
        (sp.Symbol, "Expected one number"),
    ],
)
def test_what_is_not_a_number_is_told_so(judged, answer, cause):
    assert cause in judged(expect.number, answer, 1).message


@pytest.mark.parametrize(
    "answer",
    [
        (0.3, 0.4),
        ["3/10", Fraction(2, 5)],
        "(3/10, 2/5)",
        "0.3, 0.4",
        np.array([[0.3], [0.4]]),
        sp.Matrix([3, 4]) / 10,
        pd.Series([0.3, 0.4], index=["a", "b"]),
        pd.DataFrame([[0.3, 0.4]]),
    ],
)
def test_a_vector_may_be_typed_in_any_usual_way(judged, answer):
    assert judged(expect.array, answer, [0.3, 0.4]).correct


@pytest.mark.parametrize(
    ("answer", "cause"),
    [({0.3, 0.4}, "lose the order"), ([0.3, [0.4, 1]], "differ in length"), ([], "list of 0")],
)
def test_a_misshapen_vector_is_told_so(judged, answer, cause):
    assert cause in judged(expect.array, answer, [0.3, 0.4]).message


def test_points_may_be_a_set_or_stand_alone():
    assert read.points({(1, 2), (0, 5)}, 2).tolist() == [[0, 5], [1, 2]]
    assert read.points("{(1, 2), (0, 5)}", 2).tolist() == [[0, 5], [1, 2]]
    assert read.points((1, 2)).tolist() == [[1, 2]]


def test_choices(judged):
    wrong = {"a": "not a", "c": "not c"}
    assert all(judged(expect.choice, answer, "b", wrong) for answer in ["b", "B", "(b)", " b. "])
    assert judged(expect.choice, "C", "b", wrong).message == "not c"
    assert '"a", "b", "c"' in judged(expect.choice, 2, "b", wrong).message
    assert judged(expect.choice, np.False_, "no", {"yes": "why"}).correct
    why = {"a": "think of a", "b": "think of b", "c": "think of c"}
    for answer in "ac", "c, a", "(a) and (c)", {"a", "C"}, ["a", "c"]:
        assert judged(expect.choices, answer, "ac", why).correct
    assert judged(expect.choices, "abc", "ac", why).message == "think of b"
    assert judged(expect.choices, [], "ac", why).message == "think of a"


@pytest.mark.parametrize(
    "answer",
    [
        *("(1, √2), √9", "(1, sqrt(2)), sqrt(9)", "((1, sqrt(2)), 3)", " [[1, 2^(1/2)], (3)] "),
        sp.Tuple((1, sp.sqrt(2)), 3),
    ],
)
def test_an_answer_in_parts_may_have_brackets_inside(answer):
    w, b = read.parts(answer, "w", "b")
    assert (*read.vector(w), read.number(b)) == pytest.approx((1, math.sqrt(2), 3))


def test_a_part_with_several_numbers_is_named_as_one_thing():
    with pytest.raises(Wrong, match=r"2 things, in this order: \(\[w₁, w₂\], b\)"):
        read.parts(1, "w₁, w₂", "b")
    with pytest.raises(Wrong, match=r"\(\(w, b\), \[x, y\]\)"):
        read.parts(1, "(w, b)", "[x, y]")


@pytest.mark.parametrize(("answer", "product"), [("1 3/2", 1.5), ("1.0½", 0.5), ("[3 4]", 12)])
def test_numbers_side_by_side_are_not_multiplied(judged, answer, product):
    verdict = judged(expect.number, answer, product)
    assert not verdict.correct
    assert "side by side" in verdict.message


@pytest.mark.parametrize("answer", ["1e-05", "2 (5e-6)", "½ × 2e-5", "√4 × 0.000005"])
def test_other_products_and_exponents_are_still_read(answer):
    assert read.number(answer) == pytest.approx(1e-5)
