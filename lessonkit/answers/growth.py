"""Foresee how large a formula's values get, before SymPy is asked to work anything out.

Nothing can stop SymPy once it has begun on 9^9^9, since that is a single step inside C.
"""

import math
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

import sympy

from . import limits
from .verdict import Wrong

_ARGUMENT = 100  # digits before the point, in what exp or sin is taken of
_STEADY = (sympy.Abs, sympy.sign, sympy.Piecewise)  # they cost nothing, however large the value


class Size(NamedTuple):
    """Rough bounds, for symbols near 10. exp(1000) has a great magnitude, yet is quick to write."""

    magnitude: float  # |log₁₀| of the value
    digits: float  # in the whole numbers that the exact value holds


def _value(size: Size) -> float:
    if size.magnitude > _ARGUMENT:
        raise Wrong(limits.TOO_LARGE)
    return 10**size.magnitude


def _atom(atom: Any) -> Size:
    if atom.is_Rational:
        digits = math.log10(max(abs(atom.p), atom.q))
    elif atom.is_Float and not atom.is_zero:
        digits = float(abs(sympy.log(abs(atom)))) / math.log(10)
    else:
        digits = 1
    if digits > limits.DIGITS:
        raise Wrong(limits.TOO_LARGE)
    return Size(digits, digits)


def _power(base: Any, exponent: Any, sizes: list[Size]) -> Size:
    times = _value(sizes[1])
    if exponent.is_Number and exponent.is_finite:
        if base.free_symbols and abs(exponent) > limits.POWER:
            raise Wrong(f"That power is too large. The limit is {limits.POWER}.")
        times = times if exponent.is_Rational else float(abs(exponent))
    return Size(sizes[0].magnitude * times, sizes[0].digits * times)


def foresee(head: Any, arguments: Sequence[Any], depth: int = 0) -> Size:
    """The size of `head(*arguments)`, found without making it. Refuses one that is too large."""
    if depth > 2 * limits.DEPTH:  # a bracket can hold both a sum and a product
        raise Wrong(limits.TOO_DEEP)
    sizes = [foresee(a.func, a.args, depth + 1) if a.args else _atom(a) for a in arguments]
    size = Size(*map(max, zip(*sizes, Size(0, 0), strict=True)))
    if head is sympy.Mul:
        size = Size(*map(sum, zip(*sizes, strict=True)))
    elif head is sympy.Add:
        size = Size(size.magnitude + math.log10(len(sizes)), size.digits)
    elif head is sympy.Pow and arguments[0] is not sympy.E:
        size = _power(arguments[0], arguments[1], sizes)
    elif head in (sympy.Pow, sympy.exp, sympy.sinh, sympy.cosh):
        is_power = arguments[-1].has(sympy.log)  # exp(n log 9) becomes 9ⁿ
        size = Size(_value(size) / 2, _value(size) if is_power else size.digits)
    elif head is sympy.log:
        size = Size(math.log10(1 + 3 * size.magnitude), size.digits)
    elif head in (sympy.Sum, sympy.Product):
        terms = math.prod(map(_value, sizes[1:]))
        size = Size(size.magnitude * terms, size.digits * terms)
    elif head is sympy.gamma or "combinatorial" in str(head.__module__):
        digits = _value(size) * size.magnitude
        size = Size(digits, digits)
    elif isinstance(head, sympy.FunctionClass) and head not in _STEADY:
        _value(size)
    if size.digits > limits.DIGITS:
        raise Wrong(limits.TOO_LARGE)
    return size


def require_small(value: sympy.Basic) -> None:
    """Refuse a SymPy object that has too many pieces, or whose values are too large."""
    most = limits.ENTRIES if getattr(value, "is_Matrix", False) else limits.PIECES
    pieces = [value]
    for piece in islice(pieces, most + 1):  # the list grows while it is read
        pieces.extend(piece.args)
    if len(pieces) > most:
        raise Wrong(f"Your formula has more than {most} pieces. Simplify it first.")
    foresee(sympy.Tuple, [value])
