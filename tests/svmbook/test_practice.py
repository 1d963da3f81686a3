"""Practice as a whole. Each topic is tested with its chapter."""

import json
import os
import re
import subprocess
import sys

import pytest

import svmcore as svm
from lessonkit import record
from lessonkit.practice.problems import Part, Problem, Step, Topic
from lessonkit.practice.question import Question
from tests.svmbook.derivations import assert_checks_lines
from tests.svmbook.every_chapter.practice import TOPICS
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
    assert "decision boundary" not in TOPICS["support-vectors"].problem(1).picture(False).legend


def test_what_is_picked_in_the_form_is_an_answer():
    question = svm.practice("support-vectors", seed=1)
    with record.using(record.Record()):
        assert not question.check().answered
        for values, is_right in ([["4, 5, 7"]], True), ([["4, 5"]], False), ("damaged", False):
            record.current().add({"kind": "draft", "key": "support-vectors/1", "values": values})
            assert question.check().correct is is_right
            assert question.check([4, 5, 7])
    assert question.figure.describe()["fields"][0]["plane"]
    assert svm.practice("distance", 1).figure is None


def test_a_new_seed_is_of_the_varied_series_and_can_be_typed_again():
    question = svm.practice("lagrange")
    assert question.seed.startswith("v")
    assert svm.practice("lagrange", question.seed.upper()).text == question.text


def marked(question, *steps):
    reply = question.respond({"kind": "check-steps", "values": [[text] for text in steps]})
    return [part["state"] for part in reply["parts"]]


def test_a_later_step_is_judged_from_the_value_that_the_student_has():
    question = svm.practice("distance", "v1")  # f = 11, y = +1, ‖w‖ = 13
    assert marked(question, "11", "11", "13", "11/13") == ["correct"] * 4
    assert marked(question, "-3", "-3", "13", "-0.231") == [
        "wrong",
        "carried",
        "correct",
        "carried",
    ]
    assert marked(question, "-3", "-3", "17", "-3/17") == ["wrong", "carried", "wrong", "carried"]
    assert marked(question, "-3", "5", "13", "-3/13") == ["wrong", "wrong", "correct", "wrong"]
    assert marked(question, "-3", "11") == ["wrong", "correct"]
    assert marked(question, "11", "11", "0", "5") == ["correct", "correct", "wrong", "wrong"]
    assert marked(question, "1e300", "(", "", "1") == ["wrong", "unreadable", "blank", "wrong"]


def test_a_step_has_a_reason_only_if_its_topic_gives_one():
    steps = [Step("a", "half", "Halve 6.", 3), Step("b", "result", "Add 1.", lambda a: a + 1)]
    problem = Problem({}, ["Find it."], [Part("result", 4, "Halve, and add.")], [], steps=steps)
    question = Question(Topic("halve", 1, "The margin", lambda draw: problem), 1)
    reasons = [step["reason"] for step in question.respond({"kind": "steps"})["steps"]]
    assert reasons == ["", "Halve, and add."]


@pytest.mark.parametrize("seed", range(4))
def test_the_box_of_a_missing_multiplier_has_its_number(seed):
    sheet = svm.practice("weights-from-multipliers", seed).sheet
    label = "α" + "₁₂₃₄"[sheet.problem.given["hidden"]]
    assert (sheet.fields[0].label, sheet.steps.fields[0].label) == (label, label)


def test_a_linked_part_may_follow_from_a_wrong_one():
    sheet, values = svm.practice("distance", "v1").sheet, [["-3"], ["-3/13"]]
    assert [mark.state for mark in sheet.mark(values)] == ["wrong", "wrong"]
    assert [mark.state for mark in sheet.mark(values, carry=True)] == ["wrong", "carried"]


def test_a_topic_of_ones_own_needs_no_steps():
    def recipe(draw):
        return Problem({}, ["Double $3$."], [Part("result", 6, "Add it to itself.")], ["$6$."])

    question = Question(Topic("double", 1, "The margin", recipe), "v3")
    assert (question.describe()["stepCount"], question.describe()["working"]) == (0, None)
    assert question.respond({"kind": "check", "values": [["2*3"]]})["correct"]


def test_at_least_ten_topics_check_working():
    assert sum(bool(topic.problem("v0").working) for topic in TOPICS.values()) >= 10


@pytest.mark.parametrize("number", ["2.2", "2.6", "3.1", "5.3", "6.4", "8.1", "10.2"])
@pytest.mark.slow
def test_an_exercise_finds_an_error_planted_in_any_line_of_working(number):
    form = svm.ask(number)
    assert form.describe()["working"]["names"]
    assert_checks_lines(form.exercise.working)


@pytest.mark.parametrize(
    ("number", "lines"),
    [
        ("2.2", ["x₂ = 4 − x₁", "6x₁ − 2(4 − x₁) = 0 so x₁ = 1", "x₂ = 3", "α = 2x₂", "= 6"]),
        ("2.2", ["dF/da = 0", "6x1 = a", "a = 6, x = (1, 3)"]),
        ("3.1", ["4x + 3y = 0", "x = ±3/5", "x = 0.6, y = −0.8", "α = 3/x − 1 = 4"]),
        ("6.4", ["w = 0.5(2, 3) − 0.34(0, 3) − 0.16(4, 0)", "b = −1 − 4w₁ = −2.44", "ξ₇ = 32/25"]),
    ],
)
def test_another_right_route_passes(number, lines):
    reply = svm.ask(number).respond({"kind": "working", "lines": lines})
    assert {line["state"] for line in reply["lines"]} == {"true"}
    assert reply["reached"]


def test_a_case_may_be_tried_and_rejected_but_is_not_the_result():
    def reply(*lines):
        return question.respond({"kind": "working", "lines": lines})

    questions = (svm.practice("kkt-conditions", f"v{seed}") for seed in range(9))
    question = next(q for q in questions if q.sheet.problem.parts[1].right)
    problem = question.sheet.problem
    tried = f"α = 0 so x = {problem.given['t']}"
    assert (reply(tried)["lines"][0]["state"], reply(tried)["reached"]) == ("true", False)
    assert reply(tried, *problem.working.model)["reached"]


def test_a_line_is_previewed_with_no_word_on_its_truth():
    def shown(text):
        reply = svm.ask("2.6").respond({"kind": "line", "text": text})
        return re.sub(r"<.*?>|\s|\N{INVISIBLE TIMES}", "", reply["mathml"]), reply["problem"]

    assert shown("dF/dx1 = 7alpha so Q'(2) = 9") == ("∂F∂x1=7αsoQ′(2)=9", "")
    assert shown("dF/da = 2a") == ("∂F∂α=2α", "")
    assert shown("= 3 - x2") == ("=3−x2", "")
    assert shown("y = 2") == ("", '"y" has no meaning in this problem.')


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


@pytest.mark.slow
def test_another_process_with_only_the_small_core_gives_the_same_questions():
    command, page = [sys.executable, "-c", PROGRAM], os.environ | {"LESSONKIT_HOST": "page"}
    theirs = json.loads(subprocess.check_output(command, env=page, text=True))
    ours = [svm.practice(name, 7) for name in svm.practice()]
    assert theirs == [[q.text, q.solution, repr(q.figure)] for q in ours]
