"""A seed that someone has noted gives the same question, exam or quiz for ever.

seeds-45b3d35.json holds these same digests, made by that release. Never make it again.
"""

import hashlib
import json
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import svmcore as svm
from svmcore.exercises.topics import all_topics
from svmteach.paper import quiz

STORED = json.loads(Path(__file__).with_name("seeds-45b3d35.json").read_bytes())


def canonical(value):
    """The same for equal values, whatever their types."""
    if isinstance(value, str):
        return value
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Mapping):
        return {key: canonical(item) for key, item in value.items()}
    if isinstance(value, int | float | Fraction | np.number | np.bool_):
        return f"{float(value):z.9g}"
    if isinstance(value, list | tuple | np.ndarray):
        return [canonical(item) for item in value]
    if isinstance(value, svm.Solution):  # what was trained, since α is only as exact as the solver
        return canonical([value.X, value.y, value.C, getattr(value.kernel, "gamma", "linear")])
    raise TypeError(f"No digest for {value!r}.")


def digest(*problems):
    """Of the numbers and the right answers. The wording may be improved."""
    facts = [[p.given, [part.right for part in p.parts]] for p in problems]
    return hashlib.sha256(json.dumps(canonical(facts), sort_keys=True).encode()).hexdigest()[:10]


@pytest.mark.parametrize("topic", STORED["practice"])
@pytest.mark.slow
def test_a_practice_question_keeps_its_numbers_and_answers(topic):
    stored = STORED["practice"][topic]
    assert {seed: digest(svm.practice(topic, int(seed))._problem) for seed in stored} == stored


@pytest.mark.parametrize("seed", STORED["exams"])
def test_a_mock_exam_keeps_its_questions(seed):
    exam, topics = svm.mock_exam(int(seed)), all_topics()
    questions = [exam.question(number) for number in range(1, 13)]
    assert digest(*(topics[q.topic].problem(q.seed) for q in questions)) == STORED["exams"][seed]


@pytest.mark.slow
@pytest.mark.parametrize("seed", STORED["quizzes"])
def test_a_quiz_keeps_the_questions_of_every_version(seed):
    papers = quiz.draw(list(STORED["practice"]), 3, int(seed))
    digests = [digest(*(problem for *_, problem in paper)) for paper in papers]
    assert digests == STORED["quizzes"][seed]
