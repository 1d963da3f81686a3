"""Work out numbers and lists that are typed as text, with no need of SymPy.

Sixty digits are carried, so that "sqrt(2)^2" is exactly 2 by the time it is a float.
"""

import decimal
import math
import operator
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple

from . import grammar, limits, rounding
from .spelling import spelt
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
    "percent": lambda x: x / 100,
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


class Worked(Decimal):
    """A value worked out from whole numbers alone, such as 3/20 or √2. It is meant exactly."""


class _Rounded(Decimal):
    """A value that a decimal or a percentage went into."""


class _Square(tuple[Any, ...]):
    """A list in square brackets, which * repeats and + joins."""


class _Named(NamedTuple):
    label: str
    value: Any


ONE_VALUE = "Give one value here, not an inequality."
UNEQUAL = "The two sides of your equals sign differ. Give only your final answer."


def _size(value: Any) -> int:
    return 1 if isinstance(value, Decimal) else 1 + sum(map(_size, value))


def _calculated(operation: str, numbers: list[Decimal]) -> Decimal:
    result = _OPERATIONS[operation](*numbers)
    if not result.is_finite():
        raise ValueError
    kinds = set(map(type, numbers))
    if _Rounded in kinds or operation == "percent":
        return _Rounded(result)
    # −632·10² may be a rounded number, as −63200 may.
    is_notation = operation in ("negative", "*") or (operation == "^" and numbers[0] == 10)
    return Decimal(result) if is_notation and Worked not in kinds else Worked(result)


def _rank(label: str) -> tuple[bool, str, int]:
    """Where a name stands in a list by custom: x before y, α₁ before α₂, and b last."""
    stem, index = re.findall(r"(\D*)(\d{0,9})", re.sub(r"\W", "", spelt(label)).lower())[0]
    return stem == "b", stem, int(index or 0)


def _in_order(items: list[Any]) -> list[Any]:
    """The entries of a list. If each has a name, the names give the order."""
    labels = [item.label for item in items if isinstance(item, _Named)]
    if not any(isinstance(item, _Named) for item in items[1:]):
        return [_bare(item) for item in items]
    ranks = sorted(map(_rank, labels))
    stems = [stem for is_last, stem, _ in ranks if not is_last]
    indices = [index for is_last, _, index in ranks if not is_last]
    is_counted = len(set(stems)) == 1 and indices == list(range(1, len(indices) + 1))
    is_usual = is_counted or "".join(stems) in ("w", "xy", "xyz", "pq")
    if not (is_usual and len(set(ranks)) == len(items)) or "=" in "".join(labels):
        raise Wrong("Give all the values in the order that the question asks, without their names.")
    return [item.value for item in sorted(items, key=lambda item: _rank(item.label))]


def _bare(item: Any) -> Any:
    return item.value if isinstance(item, _Named) else item


def _labelled(label: str, value: Any) -> _Named:
    if label[0] in "([" and (ranks := [*map(_rank, label.split(","))]) != sorted(ranks):
        raise Wrong("Give the values in the order that the question asks.")
    return _Named(label, value)


def _agreed(signs: str, sides: list[Any]) -> Any:
    """The value of 1 − 3 = −2, or of 2/3 ≈ 0.667. An exact side speaks for the others."""
    if set(signs) - set(grammar.EQUALS):
        raise Wrong(ONE_VALUE)
    if all(side == sides[0] for side in sides):
        return max(sides, key=lambda side: isinstance(side, Worked))
    if not all(isinstance(side, Decimal) for side in sides):
        raise Wrong(UNEQUAL)
    best = max(sides, key=lambda side: isinstance(side, Worked))
    for side in sides:
        given = rounding.Exact(side) if isinstance(side, Worked) else float(side)
        if not rounding.close(given, float(best)):
            raise Wrong(UNEQUAL)
    return best


def _apply(step: grammar.Step, values: list[Any]) -> Any:
    """An operation on numbers, on vectors as in (3, 4)/5, or on lists as in [0] * 4 + [1]."""
    operation = step.operation
    if operation in grammar.LISTS:
        kind: Any = {"set": frozenset, "list": _Square, "tuple": tuple}[operation]
        return kind(_in_order(values))
    values = [_bare(value) for value in values]
    if operation == "label":
        return _labelled(step.text, values[0])
    if operation == "chain":
        return _agreed(step.text, values)
    lists = [value for value in values if isinstance(value, _Square)]
    if operation == "+" and len(lists) == 2:
        return _Square(lists[0] + lists[1])
    if operation == "*" and len(lists) == 1 and not step.text:
        times = values[values[0] is lists[0]]
        if isinstance(times, Decimal) and times == int(times) and times > 0:
            if times * _size(lists[0]) > limits.LETTERS:
                raise Wrong(f"A list typed as text may have up to {limits.LETTERS} entries.")
            return _Square(lists[0] * int(times))
    return _entrywise(operation, values)


def _entrywise(operation: str, values: list[Any]) -> Any:
    values = [v if isinstance(v, Decimal) or len(v) != 1 else next(iter(v)) for v in values]
    kinds = "".join("n" if isinstance(v, Decimal) else "v" for v in values)
    if "v" not in kinds:
        return _calculated(operation, values)
    lengths = {len(value) for value in values if isinstance(value, tuple)}
    is_linear = operation + kinds in ("negativev", "*nv", "*vn", "/vn", "+vv", "-vv")
    if not is_linear or len(lengths) != 1 or frozenset in map(type, values):
        raise Wrong("Work out each entry of the list by itself, and put commas between them.")
    length = lengths.pop()
    if length > limits.PIECES:
        raise Wrong(f"Only a list of up to {limits.PIECES} entries can be calculated with.")
    columns = [value if isinstance(value, tuple) else [value] * length for value in values]
    return tuple(_entrywise(operation, list(row)) for row in zip(*columns, strict=True))


def _literal(word: str) -> Decimal:
    return +Decimal(word) if word.isdigit() else _Rounded(+Decimal(word))


def evaluate(text: str, what: str, entries: int | None = None) -> Any:
    """A `Decimal`, or tuples and sets of them. `what` says what was expected."""
    steps = grammar.parse(text, entries=entries)
    if any(set(s.text) - set(grammar.EQUALS) for s in steps if s.operation == "chain"):
        raise Wrong(ONE_VALUE)
    if names := grammar.strangers(steps):
        raise Wrong(f"Expected {what}, but your answer still contains {', '.join(names)}.")
    if entries == 1:  # in [1 + 3] * 2, the brackets only group
        steps = [step for step in steps if step[:2] != ("list", 1)]
    stack: list[Any] = []
    try:
        with decimal.localcontext(_CONTEXT):
            for step in steps:
                if step.operation == "name":
                    stack.append(Worked(_CONSTANTS[step.text]))
                elif step.operation == "number":
                    stack.append(_literal(step.text))
                else:
                    start = len(stack) - step.operands
                    stack[start:] = [_apply(step, stack[start:])]
    except (decimal.Overflow, OverflowError):
        raise Wrong(limits.TOO_LARGE) from None
    except ValueError:
        raise Wrong(
            f"{shown(text)} has no real value. Is something divided by "
            "zero, or a root or logarithm taken of a negative number?"
        ) from None
    if _size(_bare(stack[0])) > limits.ENTRIES:
        raise Wrong(limits.TOO_MANY)
    return _bare(stack[0])
