"""Work out numbers and lists that are typed as text, with no need of SymPy.

Sixty digits are carried, so that "sqrt(2)^2" is exactly 2 by the time it is a float.
"""

import decimal
import math
import operator
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from . import grammar, limits
from .verdict import Wrong, shown

_CONTEXT = decimal.Context(60, Emax=limits.DIGITS, Emin=-limits.DIGITS, traps=[decimal.Overflow])
_CONSTANTS = {
    "pi": Decimal("3.14159265358979323846264338327950288419716939937510582097494"),
    "e": _CONTEXT.exp(1),
}


def _factorial(n: Decimal) -> Decimal:
    if n > limits.FACTORIAL:
        raise OverflowError
    return +Decimal(math.factorial(int(n)) if n == int(n) else math.gamma(n + 1))


def _binomial(n: Decimal, k: Decimal) -> Decimal:
    if k != int(k):
        return _factorial(n) / _factorial(k) / _factorial(n - k)
    if n >= 0 and n == int(n):
        k = min(k, n - k)
    if k > limits.FACTORIAL:
        raise OverflowError
    return math.prod(((n - i) / (i + 1) for i in range(int(k))), start=Decimal(k >= 0))


def _sine(x: Decimal) -> Decimal:
    turn = x.remainder_near(2 * _CONSTANTS["pi"])
    terms = (turn ** (2 * i + 1) * (-1) ** i / math.factorial(2 * i + 1) for i in range(35))
    return round(sum(terms, Decimal(0)), 50)


def _floor(x: Decimal) -> Decimal:
    return x.to_integral_value(decimal.ROUND_FLOOR)


_OPERATIONS: dict[str, Callable[..., Decimal]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
    **{"negative": operator.neg, "abs": abs, "sqrt": Decimal.sqrt, "exp": Decimal.exp},
    **{"factorial": _factorial, "binomial": _binomial, "sin": _sine},
    "^": lambda x, y: x**y if y else Decimal(1),
    "//": lambda x, y: _floor(x / y),
    "%": lambda x, y: x - y * _floor(x / y),
    "log": lambda x, base=_CONSTANTS["e"]: x.ln() / base.ln(),
    "cos": lambda x: _sine(x + _CONSTANTS["pi"] / 2),
    "tanh": lambda x: Decimal(math.tanh(x)),
    "sign": lambda x: x.compare(0),
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
}


def _size(value: Any) -> int:
    return 1 if isinstance(value, Decimal) else 1 + sum(map(_size, value))


def _apply(operation: str, values: list[Any]) -> Any:
    """An operation on numbers or, as in Python, [0] * 4 and [1] + [2]."""
    if operation in grammar.LISTS:
        return frozenset(values) if operation == "set" else tuple(values)
    lists = [value for value in values if isinstance(value, tuple)]
    if operation == "+" and len(lists) == 2:
        return lists[0] + lists[1]
    if operation == "*" and len(lists) == 1:
        times = values[values[0] is lists[0]]
        if isinstance(times, Decimal) and times == int(times) and times > 0:
            if times * _size(lists[0]) > limits.LETTERS:
                raise Wrong(f"A list typed as text may have up to {limits.LETTERS} entries.")
            return lists[0] * int(times)
    numbers = [v if isinstance(v, Decimal) or len(v) != 1 else next(iter(v)) for v in values]
    if not all(isinstance(number, Decimal) for number in numbers):
        raise Wrong('Work on each entry of a list by itself: "(3/5, 4/5)", not "(3, 4)/5".')
    result = _OPERATIONS[operation](*numbers)
    if not result.is_finite():
        raise ValueError
    return result


def evaluate(text: str, what: str) -> Any:
    """A `Decimal`, or tuples and sets of them. `what` says what was expected."""
    steps = grammar.parse(text)
    if names := grammar.strangers(steps):
        raise Wrong(f"Expected {what}, but your answer still contains {', '.join(names)}.")
    stack: list[Any] = []
    try:
        with decimal.localcontext(_CONTEXT):
            for operation, count, word in steps:
                if word:
                    stack.append(_CONSTANTS[word] if operation == "name" else +Decimal(word))
                else:
                    start = len(stack) - count
                    stack[start:] = [_apply(operation, stack[start:])]
    except (decimal.Overflow, OverflowError):
        raise Wrong(limits.TOO_LARGE) from None
    except ValueError:
        raise Wrong(
            f"{shown(text)} is NaN or infinity, and not a real number. Is something divided by "
            "zero, or a root or logarithm taken of a negative number?"
        ) from None
    if _size(stack[0]) > limits.ENTRIES:
        raise Wrong(limits.TOO_MANY)
    return stack[0]
