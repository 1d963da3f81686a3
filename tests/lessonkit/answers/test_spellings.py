"""Answers as people type them, on phones and in other countries."""

import random
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

import svmcore as svm
from svmcore.exercises import Wrong, expect, read
from svmcore.homework import Homework

# The first rows of each table are answers that were once misjudged.
RIGHT = {
    "1.2": [
        *("-6/sqrt(9)", "−6÷3", "-2,0", "-0.2 x 10^1", "\u20122", "\u20142", "-\u200b2"),
        *("d = -2", "－２", "-٢", "-6:3", "$-2$", r"-\frac{6}{\sqrt{9}}", r"-\frac63", "-2."),
        *("= -2", "distance = -6/3 = -2", "-6/√9", "- 2", "-6/Sqrt 9", "\u202a-2\u202c", "≈ -2,00"),
    ],
    "7.2": ["2^7-44", "2(1+6+15+20)", "2⁷ − 44", "C(9,3)", r"\binom{9}{3}", "9!/(3!6!)", "８４"],
    "7.5": [
        *("1/(2*2^2), 1/e", ("1/(2*2^2)", "1/e"), "0,125; 0,368", "0,125, 0,368", "⅛ and e⁻¹"),
        *("K = exp(-1), γ = 1/8", "(0.125, Exp(-1))", "1/8，e^-1"),
    ],
    "4.1": ["A, C", "{a,c}", "a & c", "a c", "(a), (c).", "AC", "a+c", "a; c", "ａ、ｃ"],
    "6.3": [
        *("-Alpha^2/(4C)", "−α²/(4c)", "-0,25α²/C", r"-\frac{\alpha^2}{4C}", "-¼ α^2/C"),
        *("g(α) = -α·α/(4·C)", "α²/(4C) - α²/(2C) = -α²/(4C)", "-𝛼²/(4𝐶)"),
    ],
    "7.1": ["(X^2 - 4X + 3)^2", "Sqrt((x-1)^4 (x-3)^4)", "φ(x) = (x−1)²(x−3)²", "[(x-1)(x-3)]²"],
    "12.3": ["Ce^(-z)/(1+e^(-z))", "C/(1+eᶻ)", "α = c/(1+EXP(Z))", "Ce⁻ᶻ/(1+e⁻ᶻ)", "C/(1+e^{z})"],
    "1.1": ["w = (1, 2), b = -5", "b = -5, w = (1; 2)", "1 2 -5", "w₂ = 2, w₁ = 1, b = −5"],
    "1.4": [r"\frac{k-m}{\|w\|}", "(K-M)/Sqrt(W1^2+W2^2)", r"\left|k-m\right|/\sqrt{w_1^2+w_2^2}"],
    "1.5": ["0, 2, -7, 1", "((0, 2), -7), 1", "w = (0, 2); b = -7; width = 1"],
    "1.6": [
        "(-2,1), (1,4), (1,0), (4,0)",
        "-2,1; 1,4; 1,0; 4,0",
        "(-2; 1); (1; 4); (1; 0); (4; 0)",
    ],
    "2.1": ["∇E = (6, 1), (-1, 6)", r"\nabla E = (6, 1), (-1, 6)"],
    "2.7": ["min max = 6, max min = 3", "max min = 3, min max = 6", ("min max = 6", "3")],
    "2.2": ["x = (1, 3), α = 6", "1, 3, 6", "α = 6; x = (1; 3)"],
    "2.6": ["Q(α) = 3α - 0,75α²", "3Alpha-3/4 Alpha^2", r"$3\alpha-\tfrac{3}{4}\alpha^{2}$"],
    "3.1": ["(3, -4)/5, 4", "(0,6; -0,8); 4", "1/5 (3, −4), α* = 4", "(0,6, -0,8), 4"],
    "3.3": ["2(D-r)", "λ = 2d − 2R."],
    "3.5": ["½, 1½, No", "0,5; 1,5; no.", "1/2, 1 1/2, NO"],
    "4.2": ["(32/41, 40/41)ᵀ", "8/41 × (4, 5)", "[0.780 0.976]", "0,78; 0,976", "⟨32/41, 40/41⟩"],
    "4.3": ["w = (0,4; 0,8), b = -1,4", "(w, b) = (2/5, 4/5, -7/5)", "w1 = .4, w2 = .8, b = -1.4"],
    "5.3": ["(5/8, 1/4, 3/8), -1 1/2", "α = (⅝, ¼, ⅜) and b = −3/2", "b = -1.5, α = (5, 2, 3)/8"],
    "6.4": ["w = 0.36, 0.48, b = -2.44, ξ = 1.28"],
    "6.6": ["C' = C/s²", "c/S^2", "Cs^-2", "Cs⁻²"],
    "8.1": ["√43", "sqrt43", "6,56", "43^0,5", "√43 ≈ 6.56", "6.5574...", "root(43)"],
    "8.6": ["0.666..., 0.4", "0.(6), 2/5", "0,666…; 0,4", "0.6\u0305, 40 %", r"0.\overline{6}, .4"],
    "9.4": ["h ≤ 7, h ≤ 4", ("h <= 7", "at most 4"), "h = 7; h = 4"],
    "10.1": ["63 246", "63'246", "6,32 × 10⁴", "6.32E4", "63,245.6", "about 63\u202f200"],
    "11.5": ["94,6 %; 64 %", "94,6%, 0,64"],
    "11.6": ["2(K-1)/K²", "2/k − 2/k²"],
    "13.2": ["24 and 27", "24 + log1, 27"],
}
WRONG = {
    "1.2": ["d ≤ -2", "2d = -2", "-d = -2", "d² = -2", "d ≠ -2", "5 = -2", "-2 = 5", "-2,5", "±2"],
    "2.7": ["max min = 6, min max = 3", "max(1, 2) = 6, 3"],
    "13.2": ["24, 27 + log1(5)"],
    "4.1": ["a-c", "a or c", "not a, c", "a, b, c", "none"],
    "4.2": ["w₂ = 32/41, w₁ = 40/41", "(39/50, 40/41)"],
    "4.3": ["b = 0.4, w = (0.8, -1.4)", "(b, w1, w2) = (0.4, 0.8, -1.4)", "(0.4, (0.8, -1.4))"],
    "7.5": ["K = 1/8, γ = 1/e", "1/8, 7/19"],
    "8.1": ["400/61", "√43 = 6.66", "6.555..."],
    "9.4": ["h ≥ 7, h ≥ 4", "h < 7, h < 4"],
    "6.3": ["α = C = 1", "α²/C = -α²/(4C)", "-α²/(4C) = α", "g ≤ -α²/(4C)"],
}


def rows(table):
    return [(number, answer) for number, answers in table.items() for answer in answers]


@pytest.mark.parametrize(("number", "answer"), rows(RIGHT))
def test_a_right_answer_passes_however_it_is_spelt(number, answer):
    verdict = svm.check(number, answer)
    assert verdict, verdict.message


@pytest.mark.parametrize(("number", "answer"), rows(WRONG))
def test_no_spelling_lets_a_wrong_answer_pass(number, answer):
    verdict = svm.check(number, answer)
    assert not verdict
    assert not any(word in verdict.message for word in ("quote", "tuple", "Python", "NaN"))


def test_a_wrong_answer_with_two_readings_hears_which_was_taken():
    message = svm.check("1.2", "-20 e-1").message
    assert "read as -55.3656" in message
    assert "with no space" in message
    assert "1/(2x)" in svm.check("6.3", "-α²/3C").message


@pytest.mark.parametrize(
    ("topic", "seed", "answer", "correct"),
    [
        ("derive-the-dual", 2, (..., "3/20"), False),
        ("derive-the-dual", 2, (..., Fraction(3, 20)), False),
        ("derive-the-dual", 2, (..., "0.15"), True),
        ("derive-the-dual", 2, (..., "α* = 2/13"), True),
        ("margin-bound", 4, ("101/5", ...), False),
        ("margin-bound", 4, ("D²/ρ² = 20¼", ...), True),
        ("margin-bound", 1, (..., "h ≤ 2"), True),
        ("margin-bound", 1, (..., "h ≥ 2"), False),
        *[("support-vectors", 1, text, True) for text in ("x4, x5, x7", "x₄ x₅ and x₇", "{4;5;7}")],
        *[
            ("support-vectors", 1, text, True)
            for text in ("Points 4, 5, 7.", "SV = {x_4, x_5, x_7}")
        ],
        ("support-vectors", 1, "4, 5-7", False),
        ("gram-test", 1, (..., "No."), True),
        ("delete-a-point", 1, ("Same", ...), True),
        ("derive-ridge", 1, ("dJ/dw = 13W – 8", ...), True),
        ("derive-ridge", 1, ("∂J/∂w = 13w − 8", ...), True),
        ("derive-the-dual", 1, ("Q(α) = 2α(1 − 4α)", ...), True),
        ("canonical-form", 1, (..., "1/‖w‖ = 0,6"), True),
        ("count-classifiers", 1, ("one-vs-rest = 7", ..., ...), True),
    ],
)
def test_practice_reads_the_same_way(topic, seed, answer, correct):
    (verdict,) = [v for v in svm.practice(topic, seed).verdicts(answer) if v.answered]
    assert verdict.correct is correct, verdict.message


def test_a_list_may_be_regrouped():
    question = svm.practice("perceptron", 1)
    *w, b = map(int, question._problem.parts[0].right)
    assert question.check((w, b))
    assert question.check(f"({w}, {b})")
    assert not question.check((w, b + 1))


@pytest.mark.parametrize("answer", ["0.333...", np.float32(0.333), "np.float32(0.333)", "α* = ⅓"])
def test_homework_reads_the_same_way(answer):
    def judge(given, _):
        expect.number(given, Fraction(1, 3))

    assert Homework("hw1", "ab123", "self-study").check("1a", answer, judge)


def test_case_is_heeded_where_it_tells_two_symbols_apart(judged):
    assert judged(expect.formula, "R - r", "R - r", "R r")
    assert not judged(expect.formula, "r - R", "R - r", "R r")


def test_a_fraction_is_exact_in_every_kind_of_answer(judged):
    X, y, third = [[0, 0], [3, 2]], [-1, 1], Fraction(2, 13)
    for near, passes in [("0.15", True), ("3/20", False), (sp.Rational(3, 20), False)]:
        verdicts = [
            judged(expect.number, near, third),
            judged(expect.array, [[near, 1], [0.5, 0]], [[third, 1], [0.5, 0]]),
            judged(expect.hyperplane, ((near, 1), 2), [third, 1], 2),
            judged(expect.hyperplane, f"1, 2, {near}", [1, 2], third, canonical=True),
            judged(expect.alpha, f"{near}, {near}", X, y),
            judged(expect.formula, f"{near} x + 0.5", "2x/13 + 1/2", "x"),
        ]
        assert [verdict.correct for verdict in verdicts] == [passes] * 6


def test_an_exact_answer_passes_where_the_author_rounded(judged):
    assert judged(expect.array, "√2, 1/3, 2/7", [1.414, 0.3333, 2 / 7 + 1e-7])
    assert not judged(expect.number, "10/7", 1.414)
    assert not judged(expect.number, "4051/200", 20.25)


def test_a_foreseen_mistake_is_marked_as_known():
    for answer, known in [(2, True), (3, False)]:
        with pytest.raises(Wrong) as caught:
            expect.number(answer, 1, [(2, "why")])
        assert caught.value.known is known


@pytest.mark.parametrize("text", ["2²⁄₃", r"2\frac{2}{3}", "⁸⁄₃", "[1 + 1/3] * 2", "2,666…"])
def test_fractions_and_brackets_keep_their_meaning(text):
    assert read.number(text) == 8 / 3


def test_the_number_of_entries_decides_what_a_comma_means():
    assert read.number("1,5") == 1.5
    assert read.vector("1,5", 2).tolist() == [1, 5]
    assert read.vector(["1,5", "2"], 2).tolist() == [1.5, 2]
    assert read.array("[1,5; 2,3]", (2, 2)).tolist() == [[1, 5], [2, 3]]


def spelt(rng, value):
    """The fraction, exactly, in one of many spellings."""
    p, q, k = abs(value.numerator), value.denominator, rng.randint(2, 9)
    forms = [f"{p}/{q}", f"{p * k} ÷ {q * k}", rf"\frac{{{p}}}{{{q}}}", f"{p}·{q}⁻¹"]
    forms += [f"√{p * p}/{q}", f"{p}({k})/({q} x {k})", f"Sqrt({p}²):{q}"]
    if p > q > 1:
        forms.append(f"{p // q} {p % q}/{q}")
    if q in (3, 9):
        forms.append(f"{p // q}{rng.choice('.,')}{str(p % q * 9 // q) * 3}…")
    text = rng.choice(forms)
    if value < 0:
        text = rng.choice("-−–—‒‐－") + text
    if rng.random() < 0.2:
        text = text.translate(
            str.maketrans("0123456789", rng.choice(["０１２３４５６７８９", "٠١٢٣٤٥٦٧٨٩"]))
        )
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(["", "\u200b", "\ufeff", "\u200e"]) + text[at:]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.slow
def test_every_spelling_of_a_right_value_passes_and_none_of_a_wrong_one(judged, seed):
    rng = random.Random(seed)
    for _ in range(40):
        right = Fraction(rng.choice([-1, 1]) * rng.randint(1, 60), rng.choice([1, 2, 3, 7, 9, 13]))
        slips = [-right, right + 1, right * 10, right * Fraction(1001, 1000)]
        for value in right, rng.choice(slips):
            text, label = spelt(rng, value), rng.choice(["", "b = ", "α* = ", "Q(α)=", "‖w‖² = "])
            pair = rng.choice(["({}; 2)", "w = [{}, 2]", "w₂ = 2; w₁ = {}"]).format(text)
            rounded = f"{float(value):.6f}".replace(".", rng.choice(".,"))
            verdicts = [
                judged(expect.number, label + text, right),
                judged(expect.array, pair, [right, 2]),
                judged(expect.formula, f"{label}({text})T²", f"{right} * t**2", "t"),
            ]
            assert [v.correct for v in verdicts] == [value == right] * 3, (text, pair, verdicts)
            if value != slips[-1]:
                assert judged(expect.number, rounded, right).correct is (value == right), rounded
