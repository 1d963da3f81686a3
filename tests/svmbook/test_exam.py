import pytest

import svmcore as svm
from lessonkit.practice.exam import MARKS
from svmbook.ch14.exam import PLAN
from tests.svmbook.every_chapter.practice import TOPICS, right_answer


def key(exam):
    return {n: right_answer(exam.question(n)) for n in range(1, 13)}


def test_every_topic_can_come_up_and_its_parts_share_the_marks_evenly():
    assert sorted(" ".join(PLAN).split()) == sorted(TOPICS)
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


def test_nothing_is_told_before_the_exam_is_sat():
    exam = svm.mock_exam(1)
    assert "Solution" not in exam.mark({1: ...})._repr_markdown_()
    assert not {"check", "solved"} & set(exam.question(7).figure.controls)


def test_clicks_are_marked():
    exam = svm.mock_exam(1)
    exam.question(7).figure.set(**{f"part{i}": v for i, v in enumerate(key(exam)[7])})
    assert exam.mark({}).marks[7] == MARKS


def test_a_typed_answer_stays_text_in_the_result():
    shown = svm.mock_exam(1).mark({7: ("<b>$x$", 1, 2)})._repr_markdown_()
    assert "&lt;b&gt;&#36;x&#36;" in shown


@pytest.mark.parametrize("answers", [{13: 1}, {"1": 1}, [1, 2]])
def test_a_faulty_answer_sheet_is_explained(answers):
    with pytest.raises(ValueError, match="number"):
        svm.mock_exam(1).mark(answers)
