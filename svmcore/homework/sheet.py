"""One student's copy of a homework set, inside their notebook."""

import copy
import os
import re
from collections import ChainMap
from collections.abc import Callable, Mapping, MutableMapping
from functools import cache, lru_cache
from importlib.util import find_spec, module_from_spec
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from IPython.display import display

from lessonkit.answers.registry import Exercise
from lessonkit.answers.verdict import shown
from lessonkit.draws import Draw, normalised

from .. import material
from ..exercises import Verdict, Wrong, read

Numbers = Callable[[Draw], Mapping[str, Any]]
Judge = Callable[[Any, SimpleNamespace], str | None]

SELF_STUDY = "self-study"
SELF_STUDY_WARNING = (
    "This is the self-study copy. In a class, use the notebook from your instructor: "
    "its numbers are different, and only they earn marks."
)
# The ID and the phrase that the grader vouches for. Nothing that a student types replaces them.
_marked_as: list[str] = []


def mark_as(student: str, phrase: str) -> None:
    """Judge every answer in this process against the numbers of this student."""
    _marked_as[:] = student, phrase


class Judgement(NamedTuple):
    """A verdict, and the exception behind it if the answer was wrong."""

    verdict: Verdict
    objection: Wrong | None


@cache
def _set(name: str) -> Mapping[str, Any]:
    """A set's problems and judges. It is run, not imported, so any import of it is a student's."""
    located = material.locate("homework", name)
    spec = find_spec(located) if located else None
    if not (spec and spec.loader):
        return {}
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    names = vars(module)
    return {key: names[key] for key in names if key.startswith(("problem_", "question_"))}


@lru_cache(maxsize=32)
def _drawn(numbers: Numbers, *words: str) -> Mapping[str, Any]:
    return numbers(Draw(*words))


def _written(value: Any) -> str:
    """A value as one would write it on paper."""
    if isinstance(value, np.ndarray) and value.size > 24:
        return f"an array of shape {value.shape}"
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = (value.T if getattr(value, "shape", ())[1:] == (1,) else value).tolist()
        if isinstance(value, list) and len(value) == 1:
            value = value[0]
    if isinstance(value, list | tuple):
        items = [_written(item) for item in value[:12]]
        more = f", … {len(value)} in all" if len(value) > 12 else ""
        return f"({', '.join(items)}{more})"
    return shown(value) if isinstance(value, float) or callable(value) else str(value)


class Homework:
    """The set called `name`, with the numbers that follow from a student's ID and the phrase."""

    def __init__(self, name: str, student: str | int, phrase: str) -> None:
        if os.getenv("NBGRADER_EXECUTION") == "autograde" and not _marked_as:
            raise RuntimeError(
                "nbgrader has not said whose work this is. Grade in a folder made by "
                "`svmcore homework start`, with the nbgrader_config.py that is there."
            )
        self._name, self._phrase = name, _marked_as[1] if _marked_as else phrase
        self._student = "" if read.is_blank(student) else normalised(student)
        if _marked_as and not self._student:
            self._student = normalised(_marked_as[0])
        self._parts: MutableMapping[str, Any] = dict(_set(name))
        self._checked: dict[str, tuple[Verdict, Any]] = {}
        self._judgements: list[Judgement] | None = None  # the grader listens here

    def __copy__(self) -> "Homework":
        """The same sheet with the same summary, but what is done to the copy stays there."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _parts=ChainMap({}, self._parts), _judgements=None)
        return twin

    def __repr__(self) -> str:
        if not self._student:
            return (
                "STUDENT_ID is empty, so you will see practice numbers, which earn no marks.\n"
                "Type your ID between the quotes, then run all the cells again."
            )
        heading = f"{self._name} for {self._student}, with the course phrase “{self._phrase}”."
        if _marked_as and normalised(_marked_as[0]) != self._student:
            return f"{heading}\nIt is marked against the numbers of {_marked_as[0]}."
        if normalised(self._phrase) == SELF_STUDY and not _marked_as:
            return f"{heading}\n{SELF_STUDY_WARNING}"
        return heading

    def _part(self, kind: str, name: str) -> Any:
        if f"{kind}_{name}" not in self._parts:
            known = ", ".join(self._names(kind)) or "none yet"
            raise ValueError(f"{self._name} has no {kind} {name!r}. It has: {known}.")
        return self._parts[f"{kind}_{name}"]

    def _names(self, kind: str) -> list[str]:
        return [key.removeprefix(f"{kind}_") for key in self._parts if key.startswith(f"{kind}_")]

    def _numbers(self, problem: str, student: str, phrase: str) -> Mapping[str, Any]:
        numbers = self._part("problem", problem)
        return copy.deepcopy(_drawn(numbers, phrase, student, self._name, problem))

    def given(self, problem: str, numbers: Numbers | None = None) -> SimpleNamespace:
        """Print this student's numbers for a problem, and return them as attributes.

        In a set of your own, pass `numbers`: a function from a `Draw` to a dict of values.
        """
        if numbers:
            self._parts[f"problem_{problem}"] = numbers
        values = self._numbers(problem, self._student, self._phrase)
        whose = f"Numbers for {self._student}" if self._student else "PRACTICE numbers (no ID yet)"
        lines = (f"  {name} = {_written(value)}" for name, value in values.items())
        print(f"{whose}, problem {problem}:", *lines, sep="\n")
        return SimpleNamespace(**values)

    def _verdict(self, question: str, answer: Any, judge: Judge | None, seed: int) -> Verdict:
        decide = judge or self._part("question", question)
        problem, values = re.sub(r"\D+$", "", question), {}
        if problem in self._names("problem"):
            owner = _marked_as or [self._student, self._phrase]
            values = dict(self._numbers(problem, *owner))
        given = SimpleNamespace(**{"seed": seed} | values)
        objection = None

        def heard(answer: Any) -> str | None:
            nonlocal objection
            try:
                return decide(answer, given)
            except Wrong as wrong:
                objection = wrong
                raise

        verdict = Exercise(f"Question {question}", heard)(answer)
        if self._judgements is not None:
            self._judgements.append(Judgement(verdict, objection))
        self._checked[question] = verdict, answer
        return verdict

    def check(self, question: str, answer: Any, judge: Judge | None = None) -> Verdict:
        """Say whether an answer is right and, if not, why. Checking costs no marks.

        In a set of your own, pass `judge(answer, given)`, written as for a chapter's exercise.
        For question "2a", `given` holds the numbers of problem "2".
        """
        verdict = self._verdict(question, answer, judge, seed=1)
        # nbgrader's Validate button notices only exceptions. It gives no marks.
        if os.getenv("NBGRADER_EXECUTION") == "validate" and not verdict:
            raise AssertionError(verdict)
        return verdict

    def mark(self, question: str, answer: Any, judge: Judge | None = None) -> None:
        """For hidden tests: as `check`, but on other inputs, and a wrong answer raises."""
        verdict = self._verdict(question, answer, judge, seed=2)
        if not verdict:
            raise AssertionError(verdict)
        display(verdict)

    def summary(self) -> None:
        """Print each answer as it was last checked, and whether it passed."""
        questions = dict.fromkeys([*self._names("question"), *self._checked])
        print(self)
        for question in questions:
            verdict, answer = self._checked.get(question, (None, None))
            if verdict is None or not verdict.answered:
                print(f"  ○ {question}  {'not run' if verdict is None else 'not answered'}")
            else:
                print(f"  {'✓' if verdict else '✗'} {question}  {_written(answer)}")
        passed = sum(verdict.correct for verdict, _ in self._checked.values())
        print(f"{passed} of {len(questions)} checks pass. Written answers are marked by a person.")
        if normalised(self._phrase) == SELF_STUDY and not _marked_as:
            print("These are self-study numbers. Do not hand this copy in to a class.")
