"""A part as a field of a form, and the verdict on what is typed there."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..answers.registry import Exercise
from ..forms import fields, marking
from ..forms.fields import Field
from .problems import Part, Problem


def written(value: Any) -> str:
    """A value, as a student would type it."""
    if isinstance(value, frozenset):
        return ", ".join(sorted(value, key=lambda name: (len(name), name)))
    if isinstance(value, str) or not np.ndim(value):
        return str(value).replace("**", "^")
    return ("; " if np.ndim(value) > 1 else ", ").join(map(written, value))


def field_of(part: Part, problem: Problem) -> Field:
    """Points are picked on the problem's picture, if it has one."""
    label, answer = part.name, written(part.right)
    if part.symbols:
        return fields.formula(label, answer, part.symbols)
    if part.is_set:
        X = problem.given.get("X")
        if problem.picture and X is not None and np.shape(X) == (len(part.options), 2):
            return fields.pick(label, answer, X, partial(problem.picture, False))
        names = {name: f"point {name}" if name.isdigit() else name for name in part.options}
        return fields.ticks(label, answer, names)
    if part.options:
        return fields.choice(label, answer, part.options)
    if np.ndim(part.right) > 1:
        return fields.matrix(label, answer)
    if np.ndim(part.right):
        names_of_entries = fields.split(label)
        is_named = len(names_of_entries) == len(part.right)
        return fields.vector(label, answer, names_of_entries if is_named else None)
    return fields.number(label, answer)


def mark_part(part: Part, field: Field, texts: Sequence[str]) -> marking.Mark:
    """The verdict on the texts in a part's field."""
    alone = replace(field, label=part.name)
    return marking.mark(Exercise(part.name, part.judge, fields=(alone,)), [texts]).parts[0]
