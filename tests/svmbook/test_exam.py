from dataclasses import replace

import numpy as np
import pytest

import svmcore as svm
from lessonkit import record
from lessonkit.practice.exam_paper import MARKS
from lessonkit.practice.mastery import standings
from lessonkit.record import Record
from svmbook.ch14.exam import PLAN
from svmbook.ch14.finals import FINALS
from svmcore.exercises import studying
from tests.svmbook.every_chapter.practice import TOPICS, right_answer
from tests.svmbook.test_study import send


def write(question, values=None):
    sheet = question.sheet
    draft = {"kind": "draft", "key": sheet.key, "values": values or sheet.model_values()}
    record.current().add(draft)


def key(exam):
    return {n: right_answer(exam.question(n)) for n in range(1, 13)}


def test_every_topic_can_come_up_and_its_parts_share_the_marks_evenly():
    syllabus = svm.mock_exam()._syllabus
    drawn = {topic.name for n in range(200) for topic, _ in syllabus.draw(f"v{n}")}
    assert drawn == {name for name, topic in TOPICS.items() if "(optional)" not in topic.section}
    assert set(" ".join(PLAN).split()) <= set(TOPICS)
    assert all(MARKS % len(topic.problem(0).parts) == 0 for topic in TOPICS.values())


@pytest.mark.parametrize("seed", range(3))
def test_right_answers_get_full_marks_in_their_own_sitting_only(seed):
    answers = key(svm.mock_exam(seed))
    result = svm.mock_exam(seed).mark(answers)
    assert (result.mark, result.total, result.reread) == (72, 72, [])
    assert svm.mock_exam(seed + 1).mark(answers).mark < 24


def test_a_lost_part_costs_its_share_and_names_its_section():
    exam = svm.mock_exam(1)
    answers = key(exam)
    result = exam.mark(answers | {5: (answers[5][0], ...)})
    assert (result.mark, result.marks[5]) == (69, 3)
    assert result.reread == ["chapter 5, “The Lagrangian”"]
    assert exam.question(5).solution in result._repr_markdown_()


@pytest.mark.parametrize("left", ["Q(α) =", "Q(alpha)=", " Q = ", "L'(w) =", "dL/dw ="])
def test_an_answer_with_its_left_side_loses_no_marks(left):
    exam = svm.mock_exam(1)
    formula, alpha = key(exam)[5]
    assert exam.mark({5: (f"{left} {formula}", f"α = {alpha}")}).marks[5] == MARKS
    assert exam.mark({5: (f"{left} {formula} + 1", f"2α = {alpha}")}).marks[5] == 0


def test_nothing_is_told_before_the_exam_is_handed_in():
    exam = svm.mock_exam(1)
    assert "Solution" not in exam.mark({1: ...})._repr_markdown_()
    assert exam.question(7).describe()["exam"]
    with record.using(Record()):
        assert "result" not in send(exam, kind="start")


def test_what_is_in_the_forms_is_marked_from_code_too():
    exam = svm.mock_exam(1)
    with record.using(Record()):
        write(exam.question(7))
        assert exam.mark({}).marks[7] == MARKS


def test_hand_in_counts_once_feeds_the_map_and_is_final():
    exam = svm.mock_exam(1)
    with record.using(Record()) as kept:
        send(exam, kind="start")
        write(exam.question(7))
        write(exam.question(1), [["99"], [""]])
        assert send(exam, kind="hand-in")["result"]["mark"] == MARKS
        write(exam.question(1))
        for kind in "hand-in", "start", "show":
            reply = send(svm.mock_exam(1), kind=kind)
            assert (reply["result"]["mark"], reply["events"]) == (MARKS, [])
    noted = {e["key"]: e["state"] for e in kept.events if e["kind"] == "standing"}
    assert noted == {name: one.state for name, one in standings(kept.events).items()}
    assert noted[exam.question(7).topic] == "improving"
    assert noted[exam.question(1).topic] == "weak"


def test_what_is_blank_or_unreadable_leaves_the_map_alone():
    exam = svm.mock_exam(1)
    with record.using(Record()) as kept:
        send(exam, kind="start")
        write(exam.question(1), [exam.question(1).sheet.model_values()[0], [""]])
        write(exam.question(5), [["2 +"], [""]])
        write(exam.question(7))
        assert send(exam, kind="hand-in")["result"]["mark"] == MARKS + MARKS // 2
    assert list(standings(kept.events)) == [exam.question(7).topic]


def test_a_second_start_joins_the_exam_under_way_even_if_the_topics_have_grown(monkeypatch):
    with record.using(Record()):
        first = send(svm.mock_exam(), kind="start")["paper"]
        more = TOPICS | {"own": replace(TOPICS["distance"], name="own", chapter=20)}
        monkeypatch.setattr(studying, "all_topics", lambda: more)
        assert send(svm.mock_exam(), kind="start")["paper"] == first
        send(svm.mock_exam(), kind="hand-in")
        assert send(svm.mock_exam(), kind="start")["paper"]["key"] != first["key"]


@pytest.mark.parametrize("level", ["standard", "final"])
@pytest.mark.parametrize("chapters", [[1], [4, 5, 6], [7, 13], [9]], ids=str)
@pytest.mark.parametrize("by_course", [False, True])
def test_an_exam_keeps_to_its_chapters(monkeypatch, level, chapters, by_course):
    kept = {name: topic for name, topic in TOPICS.items() if topic.chapter in chapters}
    if by_course:
        monkeypatch.setattr(studying, "all_topics", lambda: kept)
    exam = svm.mock_exam(3, None if by_course else chapters, level)
    with record.using(Record()) as events:
        for number in range(len(send(exam, kind="start")["paper"]["questions"])):
            write(exam.question(number + 1))
        result = send(exam, kind="hand-in")["result"]
    assert (result["mark"], result["reread"]) == (result["total"], [])
    assert {TOPICS[name].chapter for name in standings(events.events)} <= set(chapters)
    assert result["total"] >= MARKS * min(len(kept), 4)


def test_a_mistake_in_a_final_costs_once():
    exam = svm.mock_exam(1, chapters=[2], level="final")
    (number,) = (n for n, (t, _) in enumerate(exam._paper.drawn, 1) if t in FINALS)
    question = exam.question(number)
    given, g = question.sheet.problem.given, question.sheet.problem.parts[0].right
    a, alpha = given["a"], g / (given["a"] @ given["a"])  # half of the right multiplier
    answer = [g, alpha, list(given["target"] - alpha * a / 2), alpha**2 * (a @ a) / 4, -alpha]
    assert exam.mark({number: answer}).marks[number] == 12
    with record.using(Record()):
        send(exam, kind="start")
        write(question, [[str(value) for value in np.ravel(part)] for part in answer])
        marked = send(exam, kind="hand-in")["result"]["questions"][number - 1]
    assert [part["state"] for part in marked["parts"]] == ["correct", "wrong", *3 * ["carried"]]
    assert (marked["earned"], marked["worth"]) == (12, 15)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"chapters": [5, 55]}, "no chapter 55"),
        ({"chapters": []}, "no topics"),
        ({"chapters": "5"}, "Choose from"),
        ({"level": "finals"}, '"standard" or "final"'),
        ({"seed": 1.5}, "whole number"),
    ],
)
def test_a_faulty_call_is_explained(options, message):
    with pytest.raises(ValueError, match=message):
        svm.mock_exam(**options)


def test_a_typed_answer_stays_text_in_the_result():
    shown = svm.mock_exam(1).mark({7: ("<b>$x$", 1, 2)})._repr_markdown_()
    assert "&lt;b&gt;&#36;x&#36;" in shown


@pytest.mark.parametrize("answers", [{13: 1}, {"1": 1}, [1, 2]])
def test_a_faulty_answer_sheet_is_explained(answers):
    with pytest.raises(ValueError, match="number"):
        svm.mock_exam(1).mark(answers)
