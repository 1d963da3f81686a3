"""Turn what a student typed into plain values, or raise `Wrong` to say what was expected."""

import copy
import dis
import linecache
import math
import numbers
import re
import traceback
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from . import arithmetic, limits, rounding, splitting
from .probe import probed
from .screening import is_sympy, screen
from .spelling import plain
from .stopwatch import TooSlow, within
from .tokens import COMMA_HINT
from .verdict import Unanswered, Wrong, shown

if TYPE_CHECKING:
    import sympy

__all__ = [
    "array",
    "choice",
    "choices",
    "formula",
    "function",
    "hyperplane",
    "number",
    "parts",
    "points",
    "vector",
]

Shape = tuple[int | None, ...]
_TRUTHS = {"yes": "true", "true": "yes", "no": "false", "false": "no"}


def is_blank(answer: Any) -> bool:
    """Whether the answer is None or `...`, or still holds one of them."""
    if isinstance(answer, np.ndarray) and answer.dtype == object:
        answer = answer.tolist()
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    if isinstance(answer, list | tuple | set):
        return any(map(is_blank, answer))
    if isinstance(answer, str):
        return plain(answer).strip() in ("", "...")
    return answer is None or answer is ...


def _parsed(value: Any, what: str, shape: Shape | None) -> Any:
    if not isinstance(value, str):
        return value
    entries = None if shape is None or None in shape else math.prod(n or 0 for n in shape)
    return arithmetic.evaluate(value, what, entries)


def _items(value: Iterable[Any]) -> list[Any]:
    """The entries of something that may be endless, or may run the student's code."""
    if isinstance(value, list | tuple):
        return list(value)
    try:
        items = within(limits.FUNCTION_SECONDS, lambda: list(islice(value, limits.ENTRIES + 1)))
    except Exception as error:
        raise Wrong(f"Could not list the entries of {shown(value)}. Give a plain list.") from error
    screen(items)
    return items


def _is_exact(value: Any) -> bool:
    """Whether it is a fraction or a root. A whole number may have been rounded."""
    if is_sympy(value):
        return not (value.is_Integer or any(atom.is_Float for atom in value.atoms()))
    if isinstance(value, Fraction):
        return value.denominator > 1
    return isinstance(value, arithmetic.Worked)


def _real(value: Any, what: str) -> float:
    """One entry as a float."""
    if is_sympy(value):
        from .algebra import worked_out

        screen(value)
        if names := ", ".join(sorted(map(str, value.free_symbols))):
            raise Wrong(f"Expected {what}, but your answer still contains {names}.")
        if value.is_number:
            value = worked_out(partial(complex, value))
    if isinstance(value, bool) or not isinstance(value, numbers.Complex | Decimal):
        raise Wrong(f"Expected {what}, not {shown(value)}.")
    try:
        as_complex = complex(value)
    except (OverflowError, ValueError):
        return np.inf
    if abs(as_complex.imag) > 1e-12 * abs(as_complex.real):
        raise Wrong(f"Expected {what}, but {shown(value)} is not a real number.")
    return as_complex.real


def _inner(shape: Shape | None, count: int) -> Shape | None:
    """The shape that each of so many entries should have, if that is clear."""
    if count == 1:
        return shape
    return shape[1:] if shape and shape[0] in (count, None) else None


def _nested(value: Any, what: str, shape: Shape | None, depth: int = 0) -> Any:
    """Floats, in lists nested as the value is."""
    if depth > limits.DEPTH:
        raise Wrong(limits.TOO_DEEP)
    value = _parsed(value, what, shape)
    if isinstance(value, rounding.Exact | rounding.Marked):
        return value
    if isinstance(value, type):
        raise Wrong(f"Expected {what}, not {shown(value)}.")
    if hasattr(value, "is_dcp"):  # a cvxpy expression
        value = value.value
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if isinstance(value, np.ndarray | np.generic) and value.dtype in (np.float16, np.float32):
        value = np.asarray(value).astype(str).astype(float)  # 0.333, and not 0.333000004
    if type(value) is np.ndarray and value.dtype.kind in "fiu":
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    if is_blank(value):
        raise Unanswered
    if isinstance(value, set | frozenset):
        raise Wrong(f"Curly brackets lose the order. Write {what} in round or square brackets.")
    if isinstance(value, Iterable) and not isinstance(value, Mapping | bytes | str):
        items = _items(value)
        return [_nested(item, what, _inner(shape, len(items)), depth + 1) for item in items]
    real = _real(value, what)
    return rounding.Exact(real) if _is_exact(value) else real


def _ungrouped(nested: Any, shape: Shape | None) -> Any:
    """[w₁, w₂, b] for ([w₁, w₂], b). The group must come first: (1, [2, 3]) may mean (b, w)."""
    if shape is None or len(shape) != 1 or not isinstance(nested, list) or len(nested) < 2:
        return nested
    first, *rest = nested
    is_group = isinstance(first, list) or np.ndim(first) == 1
    if is_group and all(map(np.isscalar, rest)) and len(first) + len(rest) == shape[0]:
        return [*first, *rest]
    return nested


def _comma_hint(answer: Any) -> str:
    """For an answer with too many entries, which a decimal comma may have split."""
    texts = answer if isinstance(answer, list | tuple) else [answer]
    has_comma = any(isinstance(text, str) and re.search(r"\d,\d", text) for text in texts)
    # Without quotes, Python takes 0,667 for the two numbers 0 and 667.
    is_split = any(type(a) is type(b) is int and a == 0 < b for a, b in pairwise(texts))
    return f" {COMMA_HINT}" if has_comma or is_split else ""


def _described(shape: Shape) -> str:
    match shape:
        case () | (1,):
            return "one number"
        case (count,):
            return f"a list of {count} numbers" if count is not None else "a list of numbers"
        case (None, columns):
            return f"rows of {columns} numbers each"
        case (int(rows), int(columns)):
            return f"{rows} × {columns} numbers"
    return "an array of shape " + " × ".join("any" if n is None else str(n) for n in shape)


@probed
def array(answer: Any, shape: Shape | None = None, what: str = "") -> np.ndarray:
    """Finite floats of this shape, in which None means any length. `what` names them."""
    what = what or ("numbers" if shape is None else _described(shape))
    nested = _ungrouped(_nested(answer, what, shape), shape)
    try:
        values = np.array(nested, dtype=float)
    except ValueError:
        raise Wrong(f"Expected {what}, but the parts of your answer differ in length.") from None
    if not np.isfinite(values).all():
        raise Wrong(f"Expected {what}, but got NaN or infinity. Is something divided by zero?")
    if (np.abs(values) > limits.LARGEST).any():
        raise Wrong(f"Expected {what}, but got a number too large: above {limits.LARGEST:g}.")
    values[np.abs(values) < 1 / limits.LARGEST] = 0
    exact = rounding.exactness(nested)
    if shape is None:
        return rounding.marked(values, exact)
    given = values.shape
    if values.ndim != len(shape):  # a column for a list, or a lone point for a list of points
        values = values.squeeze()
        values = values.reshape((1,) * (len(shape) - values.ndim) + values.shape)
    if values.ndim != len(shape) or any(
        wanted not in (None, length) for wanted, length in zip(shape, values.shape, strict=True)
    ):
        is_split = not shape and given == (2,) and isinstance(answer, tuple)
        hint = f" {COMMA_HINT}" if is_split else _comma_hint(answer)
        raise Wrong(f"Expected {what}, but got {_described(given)}.{hint}")
    return rounding.marked(values, exact)


@probed
def number(answer: Any, what: str = "") -> float:
    """One finite number. A decimal comma is read, unless it may mark thousands, as in 1,500."""
    value = array(answer, (), what)
    return rounding.Exact(value) if rounding.exactness(value) else float(value)


@probed
def vector(answer: Any, length: int | None = None, what: str = "") -> np.ndarray:
    """A list of numbers."""
    return array(answer, (length,), what)


@probed
def points(answer: Any, count: int | None = None, dimension: int = 2) -> np.ndarray:
    """Points, a row each."""
    what = f"{count or 'a list of'} points with {dimension} coordinates each"
    value = _parsed(answer, what, (count, dimension))
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    return array(value, (count, dimension), what)


@probed
def parts(answer: Any, *names: str) -> list[Any]:
    """The parts of a compound answer, unread: `w, b = read.parts(answer, "w", "b")`."""
    if isinstance(answer, Mapping) and set(map(str, answer)) == set(names):
        return [{str(key): part for key, part in answer.items()}[name] for name in names]
    hint = _comma_hint(answer)
    if isinstance(answer, str):
        answer = splitting.pieces(answer, len(names))
    if isinstance(answer, rounding.Marked):
        answer = list(answer)
    elif hasattr(answer, "tolist") and not isinstance(answer, type):
        answer = answer.tolist()
    is_ordered = isinstance(answer, Collection) and not isinstance(answer, Set | Mapping | str)
    if is_ordered and (items := splitting.regrouped(_items(answer), names)) is not None:
        return items
    listed = ", ".join(f"[{n}]" if "," in n and n[0] not in "([" else n for n in names)
    raise Wrong(f"Expected {len(names)} things, in this order: ({listed}).{hint}")


@probed
def hyperplane(answer: Any, dimension: int = 2) -> tuple[np.ndarray, float]:
    """w and b, from (w, b) or (w₁, w₂, b). w is not zero."""
    try:
        *w, b = vector(answer, dimension + 1)
    except Wrong:
        w, b = parts(answer, "w", "b")
    normal = vector(w, dimension, f"(w, b), with {dimension} numbers for w")
    if not normal.any():
        raise Wrong("With w = 0 the equation w·x + b = 0 is not a hyperplane.")
    return normal, number(b, "one number for b")


@probed
def choice(answer: Any, options: Collection[str]) -> str:
    """One of the options: "abcd", or words such as ["wider", "narrower"] or ["yes", "no"]."""
    known = {option.casefold(): option for option in options}
    word = splitting.option(str(answer), options)
    for candidate in str(answer).strip().casefold(), word, _TRUTHS.get(word):
        if candidate in known:
            return known[candidate]
    listed = ", ".join(f'"{option}"' for option in options)
    raise Wrong(f"Expected one of {listed}, not {shown(answer)}.")


@probed
def choices(answer: Any, options: Collection[str]) -> set[str]:
    """Any number of the options, from a list, a set, "a, c" or "ac"."""
    if isinstance(answer, str):
        answer = splitting.chosen(answer, options)
    return {choice(item, options) for item in (_items(answer) if np.iterable(answer) else [answer])}


@probed
def formula(answer: Any, symbols: str, positive: str = "") -> "sympy.Expr":
    """A SymPy expression in the real `symbols`, such as "w1 w2 b", of which some are `positive`."""
    from . import algebra

    return algebra.expression(answer, algebra.symbols(symbols, positive))


@probed
def function(answer: Any) -> Callable[..., Any]:
    """The student's function, made safe to call: it gets copies, and its errors are its own.

    A call is stopped after five seconds of computing, or thirty of waiting.
    """
    if not callable(answer):
        raise Wrong(f"Expected a function, not {shown(answer)}. Give its name, with no brackets.")

    def call(*arguments: Any, **options: Any) -> Any:
        copies, named = copy.deepcopy((arguments, options))
        try:
            result = within(limits.FUNCTION_SECONDS, partial(answer, *copies, **named))
        except TooSlow:
            raise Wrong(
                f"{call_text(answer, arguments)} {limits.STOPPED}. "
                "Does every loop in it come to an end?"
            ) from None
        except NotImplementedError:
            result = ...
        except (Exception, SystemExit) as error:
            raise Wrong(_blame(answer, error, arguments)) from error
        screen(result)
        pieces = result if isinstance(result, list | tuple) else [result]
        if any(piece is None for piece in pieces) and _can_return(answer):
            raise Wrong(
                f"{call_text(answer, arguments)} returns {shown(result)}. Follow that call "
                "through your code: every branch must end with return, and a value for each result."
            )
        if is_blank(result):
            raise Unanswered("Your function returns nothing yet. Fill it in, and end with return.")
        return result

    return call


def _can_return(function: Any) -> bool:
    """Whether some branch of it returns a value. An unwritten function has no such branch."""
    if not hasattr(function, "__code__"):
        return True
    for before, step in pairwise(dis.get_instructions(function.__code__)):
        source = before if step.opname == "RETURN_VALUE" and not step.is_jump_target else step
        is_none = "CONST" in source.opname and source.argval is None
        if step.opname in ("RETURN_VALUE", "RETURN_CONST") and not is_none:
            return True
    return False


def _blame(function: Any, error: BaseException, arguments: tuple[Any, ...]) -> str:
    """The student's error, at the last line of theirs that ran."""
    if "ellipsis" in str(error).lower():
        raise Unanswered("Your function still has three dots to fill in.")
    message = f"Your function raised {type(error).__name__}: {error}"
    frames = list(traceback.walk_tb(error.__traceback__))[2:]  # after `call` and `within`
    theirs = [(frame, line) for frame, line in frames if frame.f_globals is frames[0][0].f_globals]
    if theirs:
        code, line = theirs[-1][0].f_code, theirs[-1][1]
        text = linecache.getline(code.co_filename, line).strip()
        message += f"\nin {code.co_name}, line {line}" + (f": {text}" if text else "")
    return f"{message}\nIt was called as {call_text(function, arguments)}."


def call_text(function: Any, arguments: tuple[Any, ...]) -> str:
    """A call as the student would write it."""
    return f"{shown(function)}({', '.join(map(shown, arguments))})"
