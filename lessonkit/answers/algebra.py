"""Build and compare formulas in SymPy, which is loaded only when an exercise has a formula."""

import gc
import math
import numbers
import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np
import sympy

from . import arithmetic, grammar, growth, limits, rounding
from .spelling import spelt
from .stopwatch import Result, TooSlow, within
from .verdict import Unanswered, Wrong, shown

Symbols = Mapping[str, sympy.Symbol]

_TERMS = 150  # a formula that would multiply out to more is compared by its values alone
CONSTANTS = {"pi": sympy.pi, "e": sympy.E}
_ARITHMETIC: dict[str, Callable[..., Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
    "//": operator.floordiv,
    "negative": operator.neg,
    "sqrt": sympy.sqrt,
    "percent": lambda x: x / 100,
    "label": lambda x: x,
}
_FUNCTIONS = {
    **{"^": sympy.Pow, "%": sympy.Mod, "abs": sympy.Abs, "max": sympy.Max, "min": sympy.Min},
    **{"exp": sympy.exp, "log": sympy.log, "tanh": sympy.tanh, "sin": sympy.sin, "cos": sympy.cos},
    **{"sign": sympy.sign, "factorial": sympy.factorial, "binomial": sympy.binomial},
}


def symbols(names: str, positive: str = "") -> dict[str, sympy.Symbol]:
    """Real symbols by name. Those in `positive` are known to be positive."""
    real = {spelt(name): sympy.Symbol(name, real=True) for name in names.split()}
    return real | {spelt(name): sympy.Symbol(name, positive=True) for name in positive.split()}


def worked_out(work: Callable[[], Result]) -> Result:
    """One step of SymPy's work on a student's formula, on which it can fail in any way."""
    was_collecting = gc.isenabled()
    gc.disable()  # in a full kernel, one collection could use up the whole time
    try:
        return within(limits.FORMULA_SECONDS, work)
    except (Wrong, Unanswered):
        raise
    except TooSlow:
        raise Wrong("Your formula takes too long to work out. Simplify it first.") from None
    except Exception as error:
        raise Wrong(
            "Your formula has no real value. Is something divided by zero, or a root or "
            "logarithm taken of a negative number?"
        ) from error
    finally:
        if was_collecting:
            gc.enable()


def _listed(known: Symbols) -> str:
    return ", ".join(map(str, known.values()))


def _require_none(strangers: list[str], known: Symbols) -> None:
    if strangers:
        raise Wrong(f"Your formula contains {', '.join(strangers)}. Use only {_listed(known)}.")


def _agreed(signs: str, sides: list[sympy.Expr]) -> sympy.Expr:
    """The formula in a chain such as x(x + 1) = x² + x."""
    if set(signs) - set(grammar.EQUALS):
        raise Wrong("Give one formula here, not an inequality.")
    for side in sides:
        growth.require_small(side)
    if not all(equivalent(side, sides[0]) for side in sides[1:]):
        raise Wrong(arithmetic.UNEQUAL)
    return sides[0]


def number(word: str) -> sympy.Expr:
    """A whole number as it is, and a decimal as a float, which may have been rounded."""
    if abs(Decimal(word).adjusted()) > limits.DIGITS:
        raise Wrong(limits.TOO_LARGE)
    return sympy.Integer(int(word)) if word.isdigit() else sympy.Float(word)


def operate(operation: str, values: list[Any]) -> sympy.Expr:
    """The result of one step of the grammar, unless it would grow too large."""
    if operation in _ARITHMETIC:
        return _ARITHMETIC[operation](*values)
    growth.foresee(_FUNCTIONS[operation], values)
    return _FUNCTIONS[operation](*values)


def _built(text: str, known: Symbols) -> sympy.Expr:
    steps = grammar.parse(text, known, entries=1)
    _require_none(grammar.strangers(steps, known), known)
    if len(steps) > limits.PIECES:
        raise Wrong(f"Your formula has more than {limits.PIECES} pieces. Simplify it first.")
    stack: list[Any] = []
    for operation, count, word, _ in steps:
        values = [stack.pop() for _ in range(count)][::-1]
        if operation == "name":
            stack.append(known[word] if word in known else CONSTANTS[word])
        elif operation == "number":
            stack.append(number(word))
        elif operation in grammar.LISTS:
            if count != 1:
                raise Wrong(f"Expected one formula in {_listed(known)}, not a list.")
            stack += values
        elif operation == "chain":
            stack.append(_agreed(word, values))
        else:
            stack.append(operate(operation, values))
    return stack[0]


def _expression(answer: Any, known: Symbols) -> sympy.Expr:
    value = answer.tolist() if isinstance(answer, np.ndarray | np.generic) else answer
    if isinstance(value, sympy.MatrixBase | list | tuple) and len(value) == 1:
        value = value[0]
    if isinstance(value, str):
        value = _built(value, known)
    elif isinstance(value, sympy.Poly):
        value = value.as_expr()
    elif isinstance(value, numbers.Number | Decimal) and not isinstance(value, bool):
        value = sympy.S.One * value
    if not isinstance(value, sympy.Expr) or value.is_Matrix:
        raise Wrong(f"Expected one formula in {_listed(known)}, not {shown(answer)}.")
    growth.require_small(value)
    for kind in sympy.Indexed, sympy.Symbol:
        names = {atom: spelt(str(atom)) for atom in value.atoms(kind)}
        value = value.xreplace({atom: known[name] for atom, name in names.items() if name in known})
    strangers = {str(symbol) for symbol in value.free_symbols - set(known.values())}
    strangers |= {str(call.func) for call in value.atoms(sympy.core.function.AppliedUndef)}
    _require_none(sorted(strangers), known)
    value = value.doit()
    growth.require_small(value)
    if value.has(sympy.nan, sympy.zoo):
        raise ZeroDivisionError
    return value


def expression(answer: Any, known: Symbols) -> sympy.Expr:
    """The answer in our symbols, whatever assumptions the student's own carry."""
    return worked_out(partial(_expression, answer, known))


def _terms(formula: sympy.Basic) -> int:
    """About how many terms multiplying out would make."""
    counts = [min(_terms(part), _TERMS + 1) for part in formula.args]
    if formula.is_Pow and formula.exp.is_Number and formula.exp.is_finite:
        return math.comb(int(abs(formula.exp)) + counts[0] - 1, counts[0] - 1) + counts[0] - 1
    return sum(counts) if formula.is_Add else math.prod(counts)


def _same_terms(given: sympy.Expr, right: sympy.Expr, alike: Callable[..., bool]) -> bool:
    """Whether they multiply out alike, but for the rounding of decimals."""
    if max(_terms(given), _terms(right)) > _TERMS:
        return False
    expanded = sympy.expand(right), sympy.expand(given)
    if expanded[0] - expanded[1] == 0:
        return True
    if not given.has(sympy.Float):
        return False
    ours, theirs = (formula.evalf().as_coefficients_dict() for formula in expanded)
    decimals = [term for term in sympy.Add.make_args(expanded[1]) if term.has(sympy.Float)]
    rounded = {term.evalf().as_coeff_Mul()[1] for term in decimals}
    return ours.keys() == theirs.keys() and all(
        alike(
            (float if term in rounded else rounding.Exact)(float(theirs[term])), float(ours[term])
        )
        for term in ours
    )


def _same_value(given: sympy.Expr, right: sympy.Expr, at: dict[Any, Any]) -> bool | None:
    """None where the right formula is not real."""
    true = sympy.N(right.xreplace(at), 40)
    if not true.is_real:
        return None
    value = sympy.N(given.xreplace(at), 40)
    return bool(value.is_finite and abs(value - true) <= 1e-9 * abs(true) + 1e-25)


def equivalent(given: sympy.Expr, right: sympy.Expr) -> bool:
    """Whether two expressions agree wherever the right one is real."""
    if worked_out(partial(_same_terms, given, right, rounding.close)):
        return True
    # simplify() cannot prove every identity, and may take minutes to fail. Values can decide.
    variables = sorted(given.free_symbols | right.free_symbols, key=str)
    rng, compared = np.random.default_rng(0), False
    for _ in range(50):
        scales = rng.choice([0.03, 0.3, 1, 3, 10], len(variables))  # so that ratios vary too
        draws = zip(variables, scales * rng.normal(size=len(variables)), strict=True)
        at = {v: sympy.Float(abs(x) if v.is_positive else x, 40) for v, x in draws}
        same = worked_out(partial(_same_value, given, right, at))
        if same is False:
            return False
        compared |= bool(same)
    return compared


def roughly(given: sympy.Expr, right: sympy.Expr) -> bool:
    """Whether only some decimals, which are too rough, keep them apart."""
    return worked_out(partial(_same_terms, given, right, rounding.coarse))
