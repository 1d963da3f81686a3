"""Programs, edited notebooks and instructors' masters rely on public_names.txt. It may only grow.

A line is a name, with its arguments if it is called, or the numbers of a chapter's exercises or of
a homework's questions. New arguments go at the end and need a default.
"""

import dataclasses
import inspect
import pkgutil
import re
import typing
from pathlib import Path

import pytest

import svmcore as svm
from lessonkit.answers import registry
from svmcore.homework import Homework, sheet
from tests.svmbook.reading import NOTEBOOKS, read

LINES = Path(__file__).with_name("public_names.txt").read_text(encoding="utf-8").splitlines()
NUMBERS = {number for line in LINES if line[:1].isdigit() for number in line.split()}
QUESTIONS = {line[:3]: line.split()[1:] for line in LINES if line.startswith("hw")}
NAMES = {line.partition("(")[0]: line for line in LINES if re.match("(?!hw)[A-Za-z]", line)}
MODULES = (
    *("data", "geometry", "theory", "homework", "homework.grader"),
    *("drawing", "drawing.controls", "drawing.formats", "drawing.marks", "drawing.shapes"),
    *("exercises", "exercises.expect", "exercises.read", "exercises.rounding"),
)


def find(name):
    return pkgutil.resolve_name(f"svmcore.{name}")


def arguments(function):
    """As the list writes them: `C=` has a default, and those after `*` go by name only."""
    words = []
    for argument in inspect.signature(function).parameters.values():
        if argument.kind is argument.VAR_KEYWORD:
            continue
        if argument.kind is argument.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        star = "*" * (argument.kind is argument.VAR_POSITIONAL)
        words.append(star + argument.name + "=" * (argument.default is not argument.empty))
    return [word for word in words if word != "self"]


def is_documented(thing):
    """Whether it has words of its own: not its type's, and not those that a dataclass makes up."""
    if typing.get_origin(thing):  # a name for a type, such as Colour
        return True
    text = thing.__doc__
    is_borrowed = not inspect.isclass(thing) and text == type(thing).__doc__
    return (
        bool(text) and not is_borrowed and not text.startswith(f"{getattr(thing, '__name__', '')}(")
    )


def test_the_documentation_check_can_fail():
    made_up = dataclasses.make_dataclass("Bare", ["x"])
    assert not any(map(is_documented, [made_up, made_up(1), lambda: 0, property(lambda _: 0), []]))


def offered():
    """All that `__all__` offers, and the figures that the notebooks call."""
    yield from svm.__all__
    for module in MODULES:
        yield from (f"{module}.{name}" for name in find(module).__all__)
    for path in NOTEBOOKS:
        text = "\n".join(cell.source for cell in read(path).cells)
        for chapter in re.findall(r"from svmcore.figures import (ch\d\d) as figures", text):
            yield from (f"figures.{chapter}.{f}" for f in re.findall(r"\bfigures\.(\w+)\(", text))


@pytest.mark.parametrize("name", NAMES)
def test_a_promised_name_is_there_with_its_arguments_and_a_docstring(name):
    thing = find(name)
    assert isinstance(thing, str | int) or is_documented(thing)
    if promise := re.search(r"\((.*)\)", NAMES[name]):
        promised, present = promise[1].replace(",", "").split(), arguments(thing)
        assert present[: len(promised)] == promised
        assert all(word.endswith(("=", "*")) for word in present[len(promised) :])


def test_nothing_becomes_public_by_accident():
    assert sorted(set(offered()) - set(NAMES)) == [], "Add these to public_names.txt."


def test_results_keep_their_fields(tmp_path):
    X, y = svm.data.running_example()
    (tmp_path / "t.csv").write_text("a,b,kind\n1,2,x\n3,4,y\n")
    for result, fields in [
        (svm.fit(X, y), "alpha"),
        (next(svm.smo_steps(X, y)), "number pair gap alpha b solution"),
        (svm.geometry.enclosing_ball(X), "radius weights centre"),
        (svm.load_table(tmp_path / "t.csv"), "X y feature_names label_name classes"),
        (svm.check("1.1", ...), "correct message"),
        (svm.explore(X, y), "X y solution"),
        (find("figures.ch11.upload")(), "table playground"),
    ]:
        assert is_documented(type(result))
        assert set(fields.split()) <= set(dir(result))


def test_the_exercise_numbers_are_those_promised():
    assert {n for chapter in range(1, 100) for n in registry.numbers(chapter)} == NUMBERS


def test_homework_in_progress_keeps_its_questions():
    assert QUESTIONS == {name: Homework(name, "", "")._names("question") for name in sheet._SETS}
