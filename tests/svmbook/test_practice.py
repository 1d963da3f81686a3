"""Practice as a whole. Each topic is tested with its chapter."""

import json
import os
import subprocess
import sys

import pytest

import svmcore as svm
from tests.svmbook.every_chapter.practice import TOPICS, right_answer
from tests.svmbook.extremes import gesture
from tests.svmbook.reading import CHAPTERS, exercises, read


def test_every_chapter_with_exercises_has_a_topic():
    taught = {int(path.name[:2]) for path in CHAPTERS if exercises(read(path))}
    assert {topic.chapter for topic in TOPICS.values()} == taught


def test_an_unknown_topic_or_a_bad_seed_is_named():
    with pytest.raises(ValueError, match="Did you mean 'distance'"):
        svm.practice("distances")
    with pytest.raises(ValueError, match="whole number"):
        svm.practice("distance", seed=1.5)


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
    command, page = [sys.executable, "-c", PROGRAM], os.environ | {"LESSONKIT_HOST": "page"}
    theirs = json.loads(subprocess.check_output(command, env=page, text=True))
    ours = [svm.practice(name, 7) for name in svm.practice()]
    assert theirs == [[q.text, q.solution, repr(q.figure)] for q in ours]
