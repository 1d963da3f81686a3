import math
import random

import pytest
import sympy as sp

import svmcore as svm
from svmcore.exercises import Wrong, expect, read


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[("¾", 0.75), ("94.6%", 0.946), ("94,6 %", 0.946), ("0,667", 0.667), ("−1,5", -1.5)],
        *[("-2^2", -4), ("2^3^2", 512), ("2**-1", 0.5), ("10⁻²", 0.01), ("1/2(4)", 2)],
        *[("|2 - 5|", 3), ("||2 - 5| - 4|", 1), ("2|-3|", 6), ("2^{3}", 8), ("2π", 2 * math.pi)],
        *[("5!/3!", 20), ("binomial(6, 3)", 20), ("200!/199!", 200), ("log(8, 2)", 3)],
        *[("-7 // 2", -4), ("-7 % 3", 2), ("63_245", 63245), ("0.1[6]", 1 / 6), ("007", 7)],
        *[("Rational(3, 10)", 0.3), ("sp.Rational('3/10')", 0.3), ("3 # three", 3)],
        *[("sqrt(2)^2", 2), ("cos(pi/3)", 0.5), ("sin(pi)", 0), ("ln(e²)", 2), ("0^0", 1)],
    ],
)
def test_a_number_is_read_as_it_is_meant(text, value):
    assert read.number(text) == value


def test_lists_are_built_as_in_python():
    assert read.vector("[1/8]*2 + [0, '3/4',]").tolist() == [0.125, 0.125, 0, 0.75]


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        ("1.4", "|k-m|/sqrt(w1²+w2²)"),
        ("1.4", "(k-m)/||w||"),
        ("1.4", "|m − k|/‖w‖₂"),
        ("1.4", "(k-m)/√(w1w1 + w₂w₂)"),
        ("3.4", "αd²/(1+α) - α"),
        ("3.4", "α[d²/(1+α) - 1]"),
        ("2.6", "3α − ¾α²"),
        ("8.5", "a AND c"),
        ("8.6", (2 / 3, "40%")),
        ("11.5", ("94.6%", "0,64")),
    ],
)
def test_right_answers_pass_as_students_type_them(number, answer):
    assert svm.check(number, answer)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("1,500x", "point, not a comma"),
        (r"\sqrt[3]{x}", "as a power"),
        ("(x + 1", 'closing ")" is missing'),
        ("x + 1)", '")" is out of place'),
        ("sqrt x", "brackets after sqrt"),
        ("|2|x|-1|", "abs(...)"),
        ("1.2.3x", "side by side"),
        ("2ⁿ", "contains n"),
        ("max(sqrt(-1), x)", "no real value"),
    ],
)
def test_what_cannot_be_read_says_what_to_change(judged, text, advice):
    assert advice in judged(expect.formula, text, "x", "x").message


def test_dots_inside_text_are_still_to_be_filled_in():
    assert not svm.check("2.6", "3α - ...").answered
    assert not svm.check("6.1", "(0, ...)").answered


def test_text_is_never_run(judged, capsys):
    for text in "'abc'.count('a')", "(1).real", "print(1) or 1", "[1][0]", "(lambda: 1)()":
        assert not judged(expect.number, text, 1)
        assert not judged(expect.formula, text, 1, "x")
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    "answer",
    [
        *("9^9^9", "(10^9)!", "exp(exp(exp(100)))", "binomial(10^9, 10^8)", "1e999999999"),
        *("exp(10^9 log(9))", "(" * 99 + "1" + ")" * 99, "-" * 999 + "1", "1+" * 6000 + "1"),
        sp.Pow(9, sp.Pow(9, 9, evaluate=False), evaluate=False),
        sp.factorial(10**9, evaluate=False),
        sp.exp(sp.exp(sp.exp(100))),
        sp.Product(sp.Symbol("i"), (sp.Symbol("i"), 1, 10**9)),
    ],
    ids=lambda _: "",
)
@pytest.mark.parametrize("number", ["1.2", "5.2"])
def test_what_is_too_large_is_refused_with_the_limit(number, answer):
    message = svm.check(number, answer).message
    assert any(limit in message for limit in ("3000 digits", "30 deep", "10000 characters"))


def test_a_formula_that_would_grow_too_large_is_not_worked_out():
    assert "limit is 100" in svm.check("5.2", "(alpha1+alpha2+alpha3+1)^200").message
    assert "limit is 100" in svm.check("5.2", (sum(sp.symbols("alpha1:4")) + 1) ** 200).message
    assert "nine dot products" in svm.check("5.2", "(alpha1+alpha2+alpha3+1.5)^100").message
    for tower in "x^x^x^x", "(x^50)!", "exp(exp(exp(exp(x))))":
        assert "too large" in svm.check("7.1", tower).message


def test_a_usual_formula_is_within_the_limits(judged):
    bump = "exp(-gamma (x - z)^2/(2 s^2))"
    assert judged(expect.formula, f"1/(1 + {bump})", f"1 - {bump}/(1 + {bump})", "gamma x z s")


def drawn(rng, depth):
    """A random expression in x: as a student might type it, and its value at x = 3/2."""
    if not depth:
        return rng.choice([("x", 1.5), ("2", 2), ("0.25", 0.25), ("¾", 0.75), ("π", math.pi)])
    (a, p), (b, q) = drawn(rng, depth - 1), drawn(rng, rng.randrange(depth))
    return rng.choice(
        [
            *[(f"{a} + {b}", p + q), (f"{a} − ({b})", p - q), (f"({a})({b})", p * q)],
            *[(f"({a})÷(1 + ({b})²)", p / (1 + q * q)), (f"-({a})^2", -p * p)],
            *[(f"√|({a})|", abs(p) ** 0.5), (f"max({a}, {b})", max(p, q))],
            (f"2·cos({a})", 2 * math.cos(p)),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_random_expressions_have_their_value_as_numbers_and_as_formulas(seed):
    rng = random.Random(seed)
    for _ in range(10):
        text, value = drawn(rng, 3)
        number = read.number(text.replace("max", "M").replace("x", "(3/2)").replace("M", "max"))
        formula = read.formula(text, "x")
        at = dict.fromkeys(formula.free_symbols, 1.5)
        assert [number, float(formula.subs(at))] == pytest.approx([value] * 2, abs=1e-6), text


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_random_text_is_read_or_refused(seed):
    rng = random.Random(seed)
    words = [*"0129xxe()()[]{}||,.+-*/^!%'_√²½α‖ ٣", "1e99", "999", "sqrt(", "log(", "max(", "sin("]
    read_well = 0
    for _ in range(500):
        text = "".join(rng.choices(words, k=rng.randint(1, 7)))
        for reader in read.array, lambda text: read.formula(text, "x alpha"):
            try:
                reader(text)
                read_well += 1
            except (Wrong, read.Unanswered):
                pass
    assert 30 < read_well < 700
