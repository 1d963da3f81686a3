"""Show how typed text is read, as MathML. It needs no SymPy, and is made at every key press."""

import html
import re
from typing import NamedTuple

from . import grammar, limits
from .grammar import Step
from .spelling import Place, Unreadable, plain, spelt
from .verdict import Unanswered, Wrong

__all__ = ["Preview", "preview"]

_CHAIN, _SUM, _SIGNED, _PRODUCT, _POWER, _ATOM = range(6)
_BRACKETS = {"tuple": "()", "list": "[]", "set": "{}"}
_GREEK = {spelt(letter): letter for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΣΦΩ"}


class Preview(NamedTuple):
    """A `<math>` element, or else a `problem` and its `place` (start, end) in the typed text.

    `note` says which of two readings was taken. For blank text, everything is empty.
    """

    mathml: str = ""
    problem: str = ""
    place: Place | None = None
    note: str = ""


class _Piece(NamedTuple):
    markup: str
    rank: int = _ATOM  # how tightly it holds together


def _tag(name: str, *children: str) -> str:
    return f"<{name}>{''.join(children)}</{name}>"


def _leaf(name: str, text: str) -> str:
    return _tag(name, html.escape(text))


def _sign(text: str) -> str:
    return _leaf("mo", text)


def _fenced(markup: str, brackets: str = "()") -> str:
    return _tag("mrow", _sign(brackets[0]), markup, _sign(brackets[1]))


def _held(piece: _Piece, rank: int) -> str:
    return piece.markup if piece.rank >= rank else _fenced(piece.markup)


def _name(word: str) -> str:
    stem = word.rstrip("0123456789")
    letter = _leaf("mi", _GREEK.get(stem, stem))
    return letter if stem == word else _tag("msub", letter, _leaf("mn", word[len(stem) :]))


def _number(word: str) -> _Piece:
    digits, _, power = word.lower().partition("e")
    if not power:
        return _Piece(_leaf("mn", digits))
    ten = _tag("msup", _leaf("mn", "10"), _leaf("mn", str(int(power)).replace("-", "−")))
    return _Piece(_tag("mrow", _leaf("mn", digits), _sign("×"), ten), _PRODUCT)


def _product(left: _Piece, right: _Piece) -> _Piece:
    second = _held(right, _PRODUCT)
    starts_with_number = re.match(r"(<mrow>|<msup>)*<m(n|frac)>", second)
    sign = _sign("·" if starts_with_number else "\N{INVISIBLE TIMES}")
    rank = _SIGNED if left.rank == _SIGNED else _PRODUCT
    return _Piece(_tag("mrow", _held(left, _SIGNED), sign, second), rank)


def _operation(step: Step, pieces: list[_Piece]) -> _Piece:
    """Brackets stand where the reading needs them, and not where they were typed."""
    first, last = pieces[0], pieces[-1]
    match step.operation:
        case "+" | "-":
            sign = _sign(step.operation.replace("-", "−"))
            return _Piece(_tag("mrow", _held(first, _SUM), sign, _held(last, _PRODUCT)), _SUM)
        case "negative":
            return _Piece(_tag("mrow", _sign("−"), _held(first, _PRODUCT)), _SIGNED)
        case "*":
            return _product(first, last)
        case "/":
            return _Piece(_tag("mfrac", first.markup, last.markup), _POWER)
        case "//":
            return _Piece(_fenced(_tag("mfrac", first.markup, last.markup), "⌊⌋"))
        case "%":
            return _Piece(
                _tag("mrow", _held(first, _POWER), _sign("mod"), _held(last, _POWER)), _SUM
            )
        case "^":
            return _Piece(_tag("msup", _held(first, _ATOM), last.markup), _POWER)
        case "sqrt":
            return _Piece(_tag("msqrt", first.markup), _POWER)
        case "abs":
            return _Piece(_fenced(first.markup, "||"))
        case "factorial" | "percent":
            sign = _sign("!" if step.operation == "factorial" else "%")
            return _Piece(_tag("mrow", _held(first, _ATOM), sign), _POWER)
        case "label":
            return _Piece(_tag("mrow", _leaf("mtext", step.text), _sign("="), first.markup), _CHAIN)
        case "chain":
            rest = [_sign(sign) + p.markup for sign, p in zip(step.text, pieces[1:], strict=True)]
            return _Piece(_tag("mrow", first.markup, *rest), _CHAIN)
    name = "ln" if (step.operation, step.operands) == ("log", 1) else step.operation
    arguments = _fenced(_sign(",").join(piece.markup for piece in pieces))
    return _Piece(_tag("mrow", _leaf("mi", name), arguments), _POWER)


def typeset(steps: list[Step]) -> str:
    """A `<math>` element for what the grammar has read."""
    stack: list[_Piece] = []
    for step in steps:
        pieces = [stack.pop() for _ in range(step.operands)][::-1]
        if step.operation == "number":
            stack.append(_number(step.text))
        elif step.operation == "name":
            stack.append(_Piece(_name(step.text)))
        elif step.operation == "set" and len(pieces) == 1:  # LaTeX's braces only group
            stack += pieces
        elif step.operation in grammar.LISTS:
            entries = _sign(",").join(piece.markup for piece in pieces)
            stack.append(_Piece(_fenced(entries, _BRACKETS[step.operation])))
        else:
            stack.append(_operation(step, pieces))
    return _tag("math", stack[0].markup)


def _require_known(text: str, steps: list[Step], names: list[str]) -> None:
    if not names and any(step.operation == "chain" for step in steps):
        return  # an equation brings its own unknowns
    strangers = grammar.strangers(steps, names)
    for step in steps:
        if step.operation == "name" and step.text in strangers and step.place:
            listed = ", ".join(re.sub(r"\D+", lambda m: _GREEK.get(m[0], m[0]), n) for n in names)
            advice = f"Use only {listed}." if names else "This answer needs only numbers."
            word = text[step.place[0] : step.place[1]]
            raise Unreadable(f'"{word}" has no meaning here. {advice}', step.place)


def preview(text: str, symbols: str = "", entries: int | None = None) -> Preview:
    """How the checker reads this text: a number, a list, a formula in `symbols` or an equation.

    Give the number of `entries` that the answer has, if it is known: it decides whether 1,5 is one
    number or two. Otherwise a formula, and text with no brackets and one comma, count as one.
    """
    if len(text) <= limits.LETTERS and not plain(text).strip():
        return Preview()
    names = [spelt(name) for name in symbols.split()]
    if entries is None and (names or not re.search(r"[;\[({].*,|;|,.*,|,\s", text[:200])):
        entries = 1
    try:
        steps, notes = grammar.reading(text, names, entries)
        _require_known(text, steps, names)
    except Unanswered:
        dots = re.search(r"\.\.\.|…", text)
        return Preview(problem="Fill in the three dots.", place=dots.span() if dots else None)
    except Unreadable as fault:
        return Preview(problem=fault.reason, place=fault.place)
    except Wrong as refusal:
        return Preview(problem=str(refusal), place=(0, len(text)))
    return Preview(typeset(steps), note=" ".join(notes))
