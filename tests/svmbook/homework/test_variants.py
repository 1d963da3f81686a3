import hashlib
import subprocess
import sys
from importlib import import_module
from types import SimpleNamespace

import numpy as np
import pytest
import sympy as sp

from svmcore import material
from svmcore.homework import Draw, Homework
from tests.svmbook.homework import masters

IDS = [f"s{number:04}" for number in range(300)]

# Students' stored work depends on these. If one fails, undo the change: never update the value.
FROZEN = {
    ("hw1", "1"): "0c15aafbdb3ee2f4",
    ("hw1", "2"): "60d3d304d4573bc4",
    ("hw1", "3"): "cede9a42fdda0853",
    ("hw1", "4"): "81c5315e4b48a074",
    ("hw2", "1"): "87fe78a33b1c628c",
    ("hw2", "2"): "c9db8790ec1de216",
    ("hw2", "3"): "9336e94ee5f9eb98",
    ("hw2", "4"): "0700b325e43702c8",
    ("hw3", "1"): "0e20fd6058f59c83",
    ("hw3", "2"): "082935c7f3132133",
    ("hw3", "3"): "f1ac56457c6b8258",
    ("hw3", "4"): "371fb40761ef6e0c",
    ("hw4", "1"): "c495b98ba0d4250c",
    ("hw4", "3"): "5b1d6f8fb3c51bd7",
    ("hw-methods", "1"): "3cee286743eb26fa",
    ("hw-methods", "2"): "1f610a212ee02706",
    ("hw-methods", "3"): "036f6f9653c4db70",
    ("hw-methods", "4"): "6e1beb3927a38bb0",
    ("hw-methods", "5"): "726eb98004a2824f",
}


def variant(name, problem, student):
    numbers = getattr(import_module(material.locate("homework", name)), f"problem_{problem}")
    return numbers(Draw("self-study", student, name, problem))


@pytest.mark.parametrize(("name", "problem"), FROZEN)
def test_variants_never_change(name, problem):
    text = "\n".join(repr(variant(name, problem, student)) for student in IDS[:40])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == FROZEN[name, problem]


def test_a_notebook_gets_the_frozen_numbers():
    given = Homework("hw1", "ab123", "self-study").given("1")
    assert vars(given) == {"w": (2, 4, 4), "b": -84, "x": (2, 7, 5), "c": (1, 2, 4)}


def test_a_set_that_was_imported_first_gives_no_warning():
    code = "import svmbook.homework.hw1, svmcore.homework as h; h.Homework('hw1', 'a', 'b')"
    assert subprocess.run([sys.executable, "-W", "error", "-c", code]).returncode == 0


def test_a_draw_is_the_documented_hash():
    digest = hashlib.sha256(b'["svmcore variant 1", "a phrase", "zo\\u00eb", "hw1", "2", 1]')
    second = Draw("A  phrase", "Zoe\u0308", "hw1", "2").integers(10, 10**6 + 9, 2)[1]
    assert second == 10 + int(digest.hexdigest(), 16) % 10**6


def test_spelling_does_not_change_a_variant_but_the_words_do():
    def numbers(student, phrase):
        return Homework("hw2", student, phrase).given("1")

    assert numbers(" AB123\n", "Blue  Heron") == numbers("ａｂ123", "blue heron")
    assert numbers(1234, "x") == numbers("1234", "x")
    assert numbers("ab123", "x") != numbers("ab123", "y") != numbers("ab124", "y")


def test_a_draw_refuses_what_would_not_be_repeatable():
    with pytest.raises(TypeError, match="Use a list"):
        Draw().choice({"a", "b"})
    with pytest.raises(ValueError, match="nothing to choose"):
        Draw().choice([])


def independent(rows):
    return np.linalg.matrix_rank(np.array(rows, dtype=float)) == len(rows)


def on_margin(X, y, w, b):
    """Their rows (x, 1). If these are independent, stationarity leaves only one α."""
    return [(*x, 1) for x, sign in zip(X, y, strict=True) if sign * (np.dot(w, x) + b) == 1]


def hw1_is_unique(v):
    distances = {(x1 - v.p) ** 2 + (x2 - v.q) ** 2 for x1, x2, _ in v.stationary}
    active = [a for a, c in zip(v.p4.A, v.p4.c, strict=True) if v.best_x.dot(a) == c]
    return len(distances) == 3 and independent(active)


def hw2_is_unique(v):
    X, y, lightest = v.p1.X, v.p1.y, sorted(a for a in v.best_alpha if a)
    concave = sp.hessian(v.Q, [v.alpha1, v.alpha2]).det() > 0
    touching = on_margin(X, y, v.best_w, v.best_b)
    return independent(touching) and lightest[0] < lightest[1] and concave and min(v.stationary) < 0


def hw3_is_unique(v):
    free = [a for a in v.audit_alpha if 0 < a < v.C]
    touching = on_margin(v.p1.X, v.p1.y, v.p1.w, v.p1.b)
    ordered = v.b_low < v.b_high and v.t_range[0] < v.t_range[1] and v.C_hard > v.p2.C
    return independent(touching) and len(free) == 3 and min(v.kernel_alpha) > 0 and ordered


def hw4_is_unique(v):
    return len(set(v.wanted)) == 4 and v.gain > 0


def methods_is_unique(v):
    between_corners = 1 / v.z[3] < v.path_w < 1 / v.z[2]
    one_active = v.u.dot(v.v) > v.u.dot(v.u)
    return between_corners and one_active and 0 < v.resting[0] and not (7 * v.tau).is_integer


def rounded(answer):
    """As a student with a calculator would type it."""
    if isinstance(answer, list | tuple | sp.Matrix):
        return [rounded(part) for part in answer]
    return str(answer) if sp.sympify(answer).free_symbols else float(f"{float(answer):.3g}")


UNIQUE = {
    "hw1": hw1_is_unique,
    "hw2": hw2_is_unique,
    "hw3": hw3_is_unique,
    "hw4": hw4_is_unique,
    "hw-methods": methods_is_unique,
}


@pytest.mark.parametrize("name", masters.SETS)
def test_paper_answers_are_small_unique_and_no_use_to_a_classmate(name):
    paper, previous, copied = masters.questions(name, "paper"), {}, []
    for student in IDS:
        variables = masters.solve(name, student, ["paper"], ["answer"])
        answers = {question: masters.answer(name, question, variables) for question in paper}
        assert UNIQUE[name](SimpleNamespace(**variables)), student
        for question, answer in answers.items():
            assert variables["hw"].check(question, answer), (student, question)
            for value in sp.flatten([answer]):
                assert not sp.sympify(value).has(sp.Float)
                for number in sp.sympify(value).atoms(sp.Rational):
                    assert number.q <= 200, (student, question, answer)
                    assert abs(number.p) <= 1000, (student, question, answer)
        if student in IDS[:30]:
            assert all(variables["hw"].check(q, rounded(a)) for q, a in answers.items()), student
            copied += [variables["hw"].check(q, answer).correct for q, answer in previous.items()]
        previous = answers
    assert np.mean(copied) < 0.02
