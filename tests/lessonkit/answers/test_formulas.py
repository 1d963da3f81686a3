import pytest
import sympy as sp

from svmcore.exercises import expect

DUAL = "alpha1 + alpha2 - (alpha1 - alpha2)**2/2"
a1, a2 = sp.symbols("alpha_1 alpha_2", nonnegative=True)
indexed = sp.IndexedBase("alpha")


@pytest.mark.parametrize(
    "answer",
    [
        "α₁ + α₂ − ½(α₁ − α₂)²",
        "alpha_1 + alpha_2 - 0.5 alpha_1^2 + alpha_1 alpha_2 - 0.5 alpha_2^2",
        "α1 + α2 + α1α2 - (α1**2 + α2**2)/2",
        "a1 + A_2 + a1a2 - (a₁^2 + α2^2)/2",
        a1 + a2 - (a2 - a1) ** 2 / 2,
        sp.Matrix([a1 + a2 - (a2 - a1) ** 2 / 2]),
        indexed[1] + indexed[2] - (indexed[1] - indexed[2]) ** 2 / 2,
    ],
)
def test_any_spelling_of_a_formula_passes(judged, answer):
    assert judged(expect.formula, answer, DUAL, "alpha1 alpha2").correct


@pytest.mark.parametrize(
    ("answer", "right", "positive", "correct"),
    [
        ("sqrt(x**2)", "x", "", False),
        ("sqrt(x**2)", "x", "x", True),
        ("(1 - x + abs(1 - x))/2", "max(0, 1 - x)", "", True),
        ("1 - x", "max(0, 1 - x)", "", False),
        ("(exp(2x) - 1)/(e^(2x) + 1)", "tanh(x)", "", True),
        ("0.333*x", "x/3", "", True),
        ("0.3*x", "x/3", "", False),
        ("x(x + 1)", "x**2 + x", "", True),
        ("x + 1/10**6", "x", "", False),
        ("1/0", "x", "", False),
        (0, "x - x", "", True),
    ],
)
def test_equivalence(judged, answer, right, positive, correct):
    assert judged(expect.formula, answer, right, "x", positive=positive).correct is correct


def test_names_that_sympy_or_python_has_taken_are_symbols(judged):
    names = "gamma C Q N S E lambda"
    right = sp.Add(*sp.symbols(names))
    assert judged(expect.formula, "γ + C + Q + N + S + E + λ", right, names).correct


@pytest.mark.parametrize(
    ("answer", "right", "symbols", "correct"),
    [
        ("2ad", "2*alpha*d", "alpha d", True),
        ("a1", "alpha1", "alpha1 a", True),
        ("a1", "alpha1", "alpha1 a1", False),
        ("a", "alpha", "alpha A", False),
        ("a", "alpha", "alpha a1 a2", False),
        ("a2", "alpha1", "alpha1 alpha2", False),
    ],
)
def test_a_stands_for_alpha_unless_it_has_a_meaning(judged, answer, right, symbols, correct):
    assert judged(expect.formula, answer, right, symbols).correct is correct


def test_a_mistake_is_recognised_in_any_form(judged):
    mistakes = [("alpha1 + alpha2 - (alpha1 + alpha2)**2/2", "yᵢyⱼ is missing.")]
    answer = sp.expand(a1 + a2 - (a1 + a2) ** 2 / 2)
    verdict = judged(expect.formula, answer, DUAL, "alpha1 alpha2", mistakes)
    assert verdict.message == "yᵢyⱼ is missing."


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("x + z", "contains z"), (sp.Eq(a1, 1), "one formula"), ([1, 2], "one formula")],
)
def test_what_is_not_the_formula_asked_for_is_told_so(judged, answer, cause):
    assert cause in judged(expect.formula, answer, "x", "x").message


def test_a_fault_in_our_own_formula_is_not_blamed_on_the_student(judged):
    with pytest.raises(ValueError, match="own formula"):
        judged(expect.formula, "x", "x + typo", "x")
