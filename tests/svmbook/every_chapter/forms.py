"""What holds for every form. A chapter's own test file lists mistakes as they are TYPED."""

import re

import pytest

import svmcore as svm
from lessonkit.forms.marking import mark
from lessonkit.forms.reading import unreadable
from tests.svmbook.forms import typed
from tests.svmbook.reading import exercises, read


def test_the_model_answer_is_read_and_each_part_is_right_alone(form):
    models = typed(form)
    labels = [leaf.label for field in form.fields for leaf in field.leaves()]
    assert len(set(labels)) == len(labels)
    assert not any(map(unreadable, form.fields, models))
    assert mark(form.exercise, models).correct
    for index in range(len(models)):
        values = [["" for _ in texts] for texts in models]
        values[index] = models[index]
        states = [part.state for part in mark(form.exercise, values).parts]
        assert states == ["correct" if i == index else "blank" for i in range(len(models))]


@pytest.mark.slow
def test_a_typical_mistake_gets_its_reason_at_its_own_part(path, request):
    rows = request.module.TYPED
    assert {number for number, *_ in rows} == {e.number for e in exercises(read(path)) if e.is_form}
    for number, written, reason in rows:
        form = svm.ask(number)
        values = typed(form, written)
        marks = mark(form.exercise, values)
        assert not marks.correct, (number, written)
        assert any(reason in part.message for part in marks.parts), (number, marks.parts)
        for part, texts, model in zip(marks.parts, values, typed(form), strict=True):
            assert texts != model or part.state == "correct", (number, part)


@pytest.mark.slow
def test_nonsense_gets_a_sentence_and_no_word_of_python(form):
    for text in "?", "1/0", "1e400", "import os", "(1, 2", "0", "[]":
        marks = mark(form.exercise, [[text for _ in texts] for texts in typed(form)])
        for part in marks.parts:
            assert part.state == "correct" or part.message, (text, part)
            assert not re.search("Error|tuple|could not be checked", part.message), (text, part)


def test_a_form_stands_alone_in_its_cell_and_its_text_asks_for_no_python(path):
    notebook = read(path)
    for exercise in exercises(notebook):
        if exercise.is_form:
            assert notebook.cells[exercise.cell].source == exercise.call
            question = notebook.cells[exercise.cell - 1].source
            assert not re.search(r"three dots|in quotes|\btuple", question), exercise.number
