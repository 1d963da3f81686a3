import doctest
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import svmcore as svm
from lessonkit.answers.registry import DEFINED
from lessonkit.drawing.scene import Panel, Points, Scene
from svmcore import exercises
from svmcore.exercises import Verdict, checking, exercise, expect, read


@pytest.fixture(autouse=True)
def _own_exercise():
    def draw(answer):
        return Scene([Panel((0, 1), (0, 1)).add(Points(read.points(answer)))], 'a "point"')

    @exercise("0.10", picture=draw)
    def point(answer):
        expect.array(answer, [0, 1])

    yield
    for versions in DEFINED.values():
        for module in [name for name in versions if not name.startswith("svmbook.")]:
            del versions[module]


def test_the_guide_for_authors_is_true():
    failed, attempted = doctest.testmod(exercises)
    assert attempted
    assert not failed


@pytest.mark.parametrize(
    "blank", [..., None, (..., 1), [[1, ...]], {"w": ...}, "", np.array([...])]
)
def test_a_blank_gets_a_gentle_prompt(blank):
    verdict = svm.check("0.10", blank)
    assert (verdict.correct, verdict.answered, verdict.picture) == (False, False, None)
    assert "not answered yet" in repr(verdict)


def test_an_answer_is_drawn_if_it_can_be_read():
    page = svm.check("0.10", (1, 1))._repr_html_()
    assert 'src="data:image/png;base64,iVBOR' in page
    assert 'alt="a &quot;point&quot;"' in page
    assert svm.check("0.10", "nonsense").picture is None


def test_a_verdict_says_it_in_words_and_keeps_text_as_text():
    message = r"<b>$1 or $2</b> \(x\)"
    page = ElementTree.fromstring(Verdict("Exercise 1.1", False, message)._repr_html_())
    assert "".join(page.itertext()) == f"✗ Exercise 1.1: not yet right. {message}"
    assert "mathjax_ignore" in page.get("class").split()
    assert not Verdict("Exercise 1.1", False, "")


def test_an_unknown_number_lists_its_neighbours():
    with pytest.raises(ValueError, match=r"Chapter 1 has 1\.1, 1\.2.* Defined here: 0\.10"):
        svm.check("1.99", 1)
    with pytest.raises(ValueError, match="chapters with exercises"):
        svm.check("99.1", 1)
    with pytest.raises(ValueError, match="in quotes"):
        svm.check(0.10, 1)


@pytest.mark.parametrize("name", ["A1", "week 3, part b", "6.1", "6.x", "12.1"])
def test_an_exercise_of_ones_own_has_any_name_and_its_newest_definition_wins(name):
    for right in 3, 4:
        exercise(name)(lambda answer, right=right: expect.number(answer, right))
        assert checking.numbers(6)[0] == "6.1"
        assert repr(svm.check(name, right)) == f"✓ Exercise {name}: correct."
    assert not svm.check(name, 3)


def test_a_judge_that_returns_false_does_not_pass_the_answer():
    exercise("A1")(lambda answer: answer == 3)
    assert [svm.check("A1", n).correct for n in (3, 4, np.int64(4))] == [True, False, False]


def test_an_exercise_needs_a_name():
    with pytest.raises(ValueError, match="a name, in quotes"):
        exercise(len)


def test_sympy_and_matplotlib_wait_until_they_are_needed():
    code = (
        "import sys; from svmcore.exercises import checking, expect;"
        "[checking.numbers(chapter) for chapter in range(20)];"
        "expect.array('(7/5, 2*sqrt(2)-1)', [1.4, 1.828427]);"
        "print([name for name in ('sympy', 'matplotlib', 'cvxpy') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("third", "says"), [(1, "f = 0"), (1.2, "classified correctly"), (-0.5, "misclassified")]
)
def test_the_bounded_support_vector_is_told_where_it_lies(third, says):
    fourth = {1: 4, 1.2: 4, -0.5: 1.9}[third]
    verdict = svm.check("6.5", [(-3, 0), (3, 0), (0, third), (0, fourth)])
    assert verdict.correct
    assert says in verdict.message
