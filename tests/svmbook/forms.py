"""The course's forms, with their model answers and the typical mistakes of the chapters' tests."""

from importlib import import_module

import svmcore as svm
from lessonkit.forms.marking import answer_of
from svmcore.exercises import read as reader
from tests.svmbook.reading import folder_of


def typed(form, written=None):
    """What is in each input: the model answer, but for the labels in `written`."""
    labels = {leaf.label for field in form.fields for leaf in field.leaves()}
    assert set(written or ()) <= labels
    return [field.texts(written) for field in form.fields]


def mistakes(path):
    """Rows of an exercise's number, what is `written`, and a piece of the reason."""
    folder = folder_of(path)
    return import_module(f"tests.svmbook.{folder}.test_{folder}").TYPED


def _value(leaf, text):
    if leaf.kind == "formula":
        return reader.formula(text, leaf.symbols)
    if leaf.kind == "numbers":
        return reader.vector(text).tolist()
    return text if leaf.options else reader.number(text)


def model_answer(number):
    """The model answer as the judge gets it, with numbers and formulas in place of their texts."""
    fields = svm.ask(number).fields
    values = [
        [_value(leaf, text) for leaf in field.leaves() for text in leaf.texts()] for field in fields
    ]
    return answer_of(fields, values)
