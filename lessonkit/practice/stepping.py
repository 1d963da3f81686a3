"""Mark a problem's steps in turn. A mistake is carried forward, and so costs once."""

import contextlib
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from ..answers import read
from ..answers.verdict import Unanswered, Wrong
from ..forms.fields import Field, ticked
from ..forms.marking import Mark, answer_of
from .entering import field_of, mark_part, written
from .problems import Part, Problem, Step, exact, points_part

Known = Mapping[str, Any]  # by the steps' keys

_AGAIN = "Work this step again."
_NO_VALUE = (ArithmeticError, LookupError, TypeError, ValueError, Wrong, Unanswered)


def _worked_out(value: Any, known: Known) -> Any:
    """A constant, or the result of a function of earlier steps."""
    if not callable(value):
        return value
    with np.errstate(all="raise"):
        return value(*(known[key] for key in inspect.signature(value).parameters))


def _if_any(value: Any, known: Known) -> Any:
    """None where a student's values lead nowhere, as to a division by zero."""
    try:
        return _worked_out(value, known)
    except _NO_VALUE:
        return None


def _function(formula: str, symbols: str) -> Callable[..., Fraction]:
    def at(*values: Any) -> Fraction:
        from ..answers import algebra

        known = algebra.symbols(symbols)
        point = zip(known.values(), (algebra.expression(str(v), {}) for v in values), strict=True)
        return _fraction(float(algebra.expression(formula, known).xreplace(dict(point))))

    return at


def _fraction(value: float) -> Fraction:
    return Fraction(value).limit_denominator(10**6)


def passed_on(part: Part, value: Any) -> Any:
    """A value, in the form in which later steps get it."""
    if part.symbols:
        return _function(value, part.symbols)
    if part.is_set:
        return np.array([option in value for option in part.options])
    return value if part.options else exact(value)[()]


def _typed_value(part: Part, field: Field, texts: Sequence[str]) -> Any:
    if part.is_set:
        return frozenset(ticked(texts[0]))
    if part.symbols or part.options:
        return texts[0]
    numbers = read.array(answer_of([field], [texts]), np.shape(part.right))
    return np.vectorize(_fraction, otypes=[object])(np.asarray(numbers))


class Steps:
    """The steps of a problem: each as a part with its true value, and as a field."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self.steps = problem, problem.steps
        self._finals = {part.name: part for part in problem.parts}
        self._truth: dict[str, Any] = {}

    @cached_property
    def parts(self) -> list[Part]:
        """Each step, with the value that right earlier steps lead to."""
        parts = []
        for step in self.steps:
            final = self._finals.get(step.label)
            part = self._part(step, self._truth, final.right if final else None)
            assert part is not None, f"The step {step.label!r} has no value."
            if final:
                part = replace(part, mistakes=[*final.mistakes, *part.mistakes])
            self._truth[step.key] = passed_on(part, part.right)
            parts.append(part)
        return parts

    @cached_property
    def fields(self) -> list[Field]:
        """A field for each step."""
        return [field_of(part, self._problem) for part in self.parts]

    def reason(self, index: int) -> str:
        """How a step's value is found, if the topic says so."""
        hint = self.parts[index].hint
        return "" if hint == _AGAIN else hint

    def _part(self, step: Step, known: Known, right: Any = None) -> Part | None:
        """The step, if the earlier ones have these values."""
        final = self._finals.get(step.label)
        if right is None and (right := _if_any(step.value, known)) is None:
            return None
        found = [(_if_any(value, known), cause) for value, cause in step.mistakes]
        mistakes = [(value, cause) for value, cause in found if value is not None]
        hint = step.hint or (final.hint if final else _AGAIN)
        if step.points or (final and final.is_set):
            if isinstance(right, frozenset) and final:
                right = passed_on(final, right)
            part = points_part(step.label, right, hint, mistakes)
        elif final:
            part = replace(final, right=right, hint=hint, mistakes=mistakes)
        else:
            part = Part(
                step.label, right, hint, mistakes, options=step.options, symbols=step.symbols
            )
        others = [pair for pair in part.mistakes if written(pair[0]) != written(part.right)]
        return replace(part, mistakes=others)

    def from_rule(self, index: int) -> Part:
        """The step as its own function gives it, from the true earlier values."""
        name = self.parts[index].name
        part = self._part(self.steps[index], self._truth)
        assert part, f"The step {name!r} has no value."
        return part

    def follows(self, index: int, known: Known) -> Part:
        """The step as it follows from the `known` values or, if they lead nowhere, the true one."""
        true = self.parts[index]
        part = self._part(self.steps[index], known)
        return part if part and np.shape(part.right) == np.shape(true.right) else true

    def _own(self, index: int, known: Known) -> Part | None:
        """The step from the student's values, if that differs from the true one."""
        part = self.follows(index, known)
        truths = written(self.parts[index].right), written(self.from_rule(index).right)
        return None if written(part.right) in truths else part

    def mark(self, values: Sequence[Sequence[str] | None]) -> list[Mark]:
        """A mark for each of the first steps. None stands for a step that was not asked."""
        marks, known = [], dict[str, Any]()
        for index, texts in enumerate(values):
            part, field = self.parts[index], self.fields[index]
            own = self._own(index, known)
            mark, value = Mark(part.name, "blank"), (own or part).right
            if texts is not None:
                mark = mark_part(part, field, texts)
            if mark.state == "correct":
                value = part.right
            elif mark.state == "wrong" and texts is not None:
                carried = own and mark_part(own, field, texts)
                if carried and carried.state == "correct":
                    mark = Mark(part.name, "carried")
                else:
                    mark = carried if carried and not mark.mistake else mark
                    with contextlib.suppress(*_NO_VALUE):
                        value = _typed_value(part, field, texts)
            known[self.steps[index].key] = passed_on(part, value)
            marks.append(mark)
        return marks
