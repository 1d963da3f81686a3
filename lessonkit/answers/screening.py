"""A first look at any answer, before it is read: is it within the limits?"""

import sys
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from . import limits
from .verdict import Wrong


def is_sympy(value: Any) -> bool:
    """Whether this is a SymPy object. If SymPy is not loaded, it cannot be one."""
    return "sympy" in sys.modules and isinstance(value, sys.modules["sympy"].Basic)


def screen(answer: Any) -> None:
    """Refuse an answer that could not even be printed or walked through quickly."""
    level, entries = [answer], 0
    for _ in range(limits.DEPTH):
        inner: list[Any] = []
        for value in level:
            if isinstance(value, str | bytes):
                if len(value) > limits.LETTERS:
                    raise Wrong(limits.TOO_LONG)
            elif isinstance(value, int | Fraction):
                if (
                    max(abs(value.numerator), value.denominator).bit_length()
                    > limits.DIGITS * 10 / 3
                ):
                    raise Wrong(limits.TOO_LARGE)
            elif is_sympy(value):
                from .growth import require_small

                require_small(value)
            elif isinstance(value, np.ndarray | list | tuple | set | frozenset | Mapping):
                entries += value.size if isinstance(value, np.ndarray) else len(value)
                if entries > limits.ENTRIES:
                    raise Wrong(limits.TOO_MANY)
                inner.extend(_inside(value))
        if not inner:
            return
        level = inner
    raise Wrong(limits.TOO_DEEP)


def _inside(value: Collection[Any]) -> Collection[Any]:
    if isinstance(value, np.ndarray):
        return list(value.flat) if value.dtype == object else ()
    return [*value, *value.values()] if isinstance(value, Mapping) else value
