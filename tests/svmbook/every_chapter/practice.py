"""What holds for every practice topic."""

import functools
import re

import numpy as np
import pytest
from numpy.polynomial import Polynomial

import svmcore as svm
from lessonkit.practice.problems import exact
from svmcore.exercises import Wrong
from svmcore.exercises.topics import all_topics
from tests.svmbook import practice_oracles
from tests.svmbook.extremes import drive
from tests.svmbook.reading import read, topics_of

TOPICS = all_topics()


def typed(value):
    return sorted(map(int, value)) if isinstance(value, frozenset) else value


def right_answer(question):
    answers = [typed(part.right) for part in TOPICS[question.topic].problem(question.seed).parts]
    return answers if len(answers) > 1 else answers[0]


@functools.cache
def required_headings(path):
    """Those that are neither optional nor inside an optional section."""
    cells = read(path).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    text = re.sub(r"(?m)^## .*\(optional\)$(\n(?!## ).*)*", "", text)
    return re.findall(r"(?m)^###? (?!.*\(optional\))(.+)$", text)


def polynomial(text, symbol):
    return eval(text, {symbol: Polynomial([0, 1])}).coef


def test_an_independent_solver_agrees(topic, problems):
    oracle = getattr(practice_oracles, topic.replace("-", "_"))
    for seed, problem in enumerate(problems):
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


def test_answers_are_small_and_exact_and_each_mistake_gets_its_own_reason(problems):
    for seed, problem in enumerate(problems):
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


def test_the_numbers_vary_and_the_text_is_whole(problems):
    assert len({repr(p.given) + str(p.solution) for p in problems}) >= 15
    for problem in problems:
        for paragraph in [*problem.text, *problem.solution]:
            assert paragraph.count("$") % 2 == 0
            assert paragraph.count("{") == paragraph.count("}")
            assert not re.search(r"Fraction|np\.|array|\d\.0\b", paragraph), paragraph


def test_the_section_to_reread_is_a_required_heading(topic, path):
    assert required_headings(path).count(TOPICS[topic].section) == 1


def test_a_question_accepts_its_answer_and_refuses_nonsense(topic):
    question = svm.practice(topic, seed=5)
    assert question.check(right_answer(question))
    assert not question.check(...).answered
    for nonsense in "?", [], [[1, 2], [3]], 1e300, {"a": 1}, print:
        assert not question.check(nonsense)


def test_a_picture_survives_its_extremes(path):
    for topic in topics_of(path):
        if figure := svm.practice(topic, seed=2).figure:
            drive(figure)
