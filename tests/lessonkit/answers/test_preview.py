import random
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from lessonkit.answers.preview import Preview, preview


def outline(element):
    """The MathML in short: its letters, with the structure of fractions, powers and roots."""
    inner = [outline(child) for child in element]
    if element.tag in ("mfrac", "msup", "msub", "msqrt"):
        return f"{element.tag[1:]}<{' '.join(inner)}>"
    return (element.text or "").replace("\N{INVISIBLE TIMES}", "") + "".join(inner)


@pytest.mark.parametrize(
    ("text", "symbols", "read"),
    [
        ("2/sqrt(5)", "", "frac<2 sqrt<5>>"),
        ("1/2x", "x", "frac<1 2>x"),
        ("-(x+1)^2 - (x-1)", "x", "−sup<(x+1) 2>−(x−1)"),
        ("(-2)^2 2", "", None),
        ("(-2)^2*3", "", "sup<(−2) 2>·3"),
        ("2(-3)", "", "2(−3)"),
        ("Alpha_1 C", "alpha1 C", "sub<α 1>C"),
        ("α* = 0,25", "", "α*=0.25"),
        ("1, 2, 3", "", "(1,2,3)"),
        ("(0,5; 2e-3)", "", "(0.5,2×sup<10 −3>)"),
        ("2x + y <= 4", "", "2x+y≤4"),
    ],
)
def test_the_preview_shows_the_reading(text, symbols, read):
    mathml = preview(text, symbols).mathml
    assert (outline(ElementTree.fromstring(mathml)) if mathml else None) == read


@pytest.mark.parametrize(
    ("text", "fault", "says"),
    [
        ("½α + (1", "(", "closing"),
        ("α² + 2y", "y", "Use only α"),
        (r"\frac{1}{2} + )", ")", "out of place"),
        ("α ×", "×", "stops too soon"),
        ("1,500", "1,500", "may mean 1.500 or 1500"),
        ("α + …", "…", "three dots"),
    ],
)
def test_a_problem_points_at_its_place(text, fault, says):
    result = preview(text, "alpha")
    assert text[slice(*result.place)] == fault
    assert says in result.problem


@pytest.mark.parametrize(
    "text",
    [
        "1,5",
        "-20 e-1",
        "1/2pi",
        "1 1/2",
        "0.333...",
        "0.1(6)",
        "2^3pi",
        "e^-2pi",
        "4^1/2",
        "4^-1/2",
    ],
)
def test_a_second_reading_gets_a_note(text):
    assert preview(text).note


def test_plain_and_blank_text_get_no_note():
    assert not preview("1,5", entries=2).note
    assert not preview("2√3 − 1/4").note
    assert not preview("3^2/4 - 2pi - 1/2").note
    assert preview(" \u200b") == Preview()


@pytest.mark.slow
def test_any_text_gives_well_formed_mathml_or_a_problem():
    rng = random.Random(0)
    words = [
        *"0129xxeC()()[]{}||,,;.+-*/^!%'_√²½α₁ᵀ‖ ٣=<>&#$\\…\u0305\u0307ϴ",
        r"\frac",
        "max(",
        "1e9",
    ]
    texts = ["".join(rng.choices(words, k=rng.randint(1, 8))) for _ in range(4000)]
    for text in [*texts, "(" * 99, "1+" * 9000, "1e" + "0" * 5000 + "1", " " * 20_000 + "1"]:
        result = preview(text, rng.choice(["", "x alpha1"]), rng.choice([None, 1, 2]))
        if result.mathml:
            assert ElementTree.fromstring(result.mathml).tag == "math"
        else:
            assert result.problem or not text.strip(), text
            assert not result.place or 0 <= result.place[0] < result.place[1] <= len(text)


def test_the_preview_needs_no_sympy():
    code = (
        "import sys; from lessonkit.answers.preview import preview;"
        "assert preview('x^2/2', 'x').mathml and 'sympy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
