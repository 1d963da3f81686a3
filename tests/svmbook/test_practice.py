import functools
import json
import re
import subprocess
import sys

import numpy as np
import pytest
from numpy.polynomial import Polynomial

import svmcore as svm
from lessonkit.practice.problems import exact
from svmcore.exercises import Wrong
from svmcore.exercises.topics import all_topics
from tests.svmbook import practice_oracles
from tests.svmbook.extremes import drive, gesture
from tests.svmbook.reading import CHAPTERS, read

each_topic = pytest.mark.parametrize("name", svm.practice())
TOPICS = all_topics()
PICTURES = [name for name, topic in TOPICS.items() if topic.problem(0).picture]


@functools.cache
def problems(name):
    return [TOPICS[name].problem(seed) for seed in range(200)]


def typed(value):
    return sorted(map(int, value)) if isinstance(value, frozenset) else value


def right_answer(question):
    answers = [typed(part.right) for part in TOPICS[question.topic].problem(question.seed).parts]
    return answers if len(answers) > 1 else answers[0]


@functools.cache
def required_headings(chapter):
    """Those that are neither optional nor inside an optional section."""
    cells = read(CHAPTERS[chapter - 1]).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    text = re.sub(r"(?m)^## .*\(optional\)$(\n(?!## ).*)*", "", text)
    return re.findall(r"(?m)^###? (?!.*\(optional\))(.+)$", text)


def polynomial(text, symbol):
    return eval(text, {symbol: Polynomial([0, 1])}).coef


def test_the_topics_cover_every_chapter():
    assert len(svm.practice()) >= 24
    assert len(PICTURES) >= 6
    assert {topic.chapter for topic in TOPICS.values()} == set(range(1, 14))


@each_topic
def test_an_independent_solver_agrees(name):
    oracle = getattr(practice_oracles, name.replace("-", "_"))
    for seed, problem in enumerate(problems(name)):
        given = {
            key: value if key == "models" else np.array(value, dtype=float)[()]
            for key, value in problem.given.items()
        }
        for part, theirs in zip(problem.parts, oracle(**given), strict=True):
            if part.options:
                assert part.right == theirs, seed
            elif part.symbols:
                assert polynomial(part.right, part.symbols) == pytest.approx(theirs.coef), seed
            else:
                assert np.array(part.right, float) == pytest.approx(theirs, 1e-3, 1e-3), seed


@each_topic
def test_answers_are_small_and_exact_and_each_mistake_gets_its_own_reason(name):
    for seed, problem in enumerate(problems(name)):
        for part in problem.parts:
            if part.symbols:
                values = [part.right, *(value for value, _ in part.mistakes)]
                assert len({tuple(polynomial(v, part.symbols)) for v in values}) == len(values)
                if seed > 2:  # SymPy is slow
                    continue
            elif not part.options:
                assert not any(isinstance(v, float) for v in np.ravel(part.right))
                numbers = np.ravel(exact(part.right))
                assert all(v.denominator <= 40 and abs(v.numerator) <= 200 for v in numbers)
            part.judge(typed(part.right))
            for value, cause in part.mistakes:
                with pytest.raises(Wrong, match=re.escape(cause)):
                    part.judge(typed(value))


@each_topic
def test_the_numbers_vary_and_the_text_is_whole(name):
    assert len({repr(p.given) + str(p.solution) for p in problems(name)}) >= 15
    for problem in problems(name):
        for paragraph in [*problem.text, *problem.solution]:
            assert paragraph.count("$") % 2 == 0
            assert paragraph.count("{") == paragraph.count("}")
            assert not re.search(r"Fraction|np\.|array|\d\.0\b", paragraph), paragraph


@each_topic
def test_the_section_to_reread_is_a_required_heading(name):
    topic = TOPICS[name]
    assert required_headings(topic.chapter).count(topic.section) == 1


@each_topic
def test_a_question_accepts_its_answer_and_refuses_nonsense(name):
    question = svm.practice(name, seed=5)
    assert question.check(right_answer(question))
    assert not question.check(...).answered
    for nonsense in "?", [], [[1, 2], [3]], 1e300, {"a": 1}, print:
        assert not question.check(nonsense)


def test_an_unknown_topic_or_a_bad_seed_is_named():
    with pytest.raises(ValueError, match="Did you mean 'distance'"):
        svm.practice("distances")
    with pytest.raises(ValueError, match="whole number"):
        svm.practice("distance", seed=1.5)


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_survives_its_extremes(name):
    drive(svm.practice(name, seed=2).figure)


def test_a_lone_symbol_has_no_brackets():
    assert r"+ \alpha x$" in svm.practice("kkt-conditions", 41).text


def test_a_question_names_no_line_that_it_does_not_draw():
    assert "decision boundary" not in svm.practice("support-vectors", 1).figure.scene.legend


def test_clicks_are_an_answer():
    question = svm.practice("support-vectors", seed=1)
    figure, (*first, last) = question.figure, right_answer(question)
    for number in [*first, last]:
        gesture(figure, "tap", number - 1, (0, 0))
    assert question.check()
    gesture(figure, "tap", last - 1, (0, 0))
    figure.set(check=True)
    assert "not yet right" in figure.scene.hint


PROGRAM = """
import json, sys
for name in "scipy pandas sklearn cvxpy matplotlib IPython ipywidgets anywidget".split():
    sys.modules[name] = None
import svmcore as svm
questions = [svm.practice(name, 7) for name in svm.practice()]
assert not any(q.check("1") and q.check("2") for q in questions)
assert svm.mock_exam(1).mark({5: ("alpha", 99)}).mark == 0
print(json.dumps([[q.text, q.solution, repr(q.figure)] for q in questions]))
"""


def test_another_process_with_only_the_small_core_gives_the_same_questions():
    theirs = json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM], text=True))
    ours = [svm.practice(name, 7) for name in svm.practice()]
    assert theirs == [[q.text, q.solution, repr(q.figure)] for q in ours]
