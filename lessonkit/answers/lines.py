"""Read one line of a student's working into equations and inequalities."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import sympy

from . import algebra, grammar, growth, limits, rounding, spelling
from .grammar import Step
from .spelling import Match, Unreadable, spelt
from .tokens import latin_names
from .verdict import Wrong

THEREFORE = (
    r"(?i)≤>|<->|=>|->|[⇒⟹→⟶⇔⟺∴]|\b(?:so|hence|thus|therefore|then|gives?|giving|implies|iff"
    r"|rightarrow|that is|we (?:get|have))\b"
)
_NO_EQUATION = "Write an equation or an inequality, such as 2x = 3, with commas between several."


class Side(NamedTuple):
    """One side of an equation. A number or a formula has one of the `entries`, a vector several."""

    entries: list[sympy.Expr]
    nudged: list[list[sympy.Expr]]  # the entries, with each decimal in turn moved by its rounding
    name: str  # if the side is nothing but a name
    is_formula: bool  # whether it is nothing but a named formula, or a derivative of one
    is_plain: bool  # whether it uses no named formula


class Chain(NamedTuple):
    """Sides, and the signs between them."""

    sides: list[Side]
    signs: str


# Every clause must hold. It has alternatives, each with chains that hold together.
Clause = list[list[Chain]]


def _operate(operation: str, values: list[Any]) -> Any:
    """One step, on numbers or on vectors, which are lists."""
    kinds = "".join("v" if isinstance(value, list) else "n" for value in values)
    if operation in grammar.LISTS and (len(values) == 1 or set(kinds) == {"n"}):
        return values[0] if len(values) == 1 else values
    if operation == "chain" or not values:
        raise Unreadable(_NO_EQUATION)
    if "v" not in kinds:
        return algebra.operate(operation, values)
    if operation == "abs":
        return sympy.sqrt(sum(entry**2 for entry in values[0]))
    lengths = {len(value) for value in values if isinstance(value, list)}
    known = ("negativev", "*nv", "*vn", "*vv", "/vn", "+vv", "-vv")
    if len(lengths) > 1 or operation + kinds not in known:
        raise Unreadable("These vectors cannot be combined in this way.")
    columns = [value if isinstance(value, list) else [value] * max(lengths) for value in values]
    entries = [algebra.operate(operation, list(row)) for row in zip(*columns, strict=True)]
    return sum(entries) if operation + kinds == "*vv" else entries


def _operands(steps: list[Step]) -> list[list[Step]]:
    """The steps that make each operand of the last step."""
    stack: list[list[Step]] = []
    for step in steps[:-1]:
        start = len(stack) - step.operands
        stack[start:] = [[part for operand in stack[start:] for part in operand] + [step]]
    return stack


class LineReader:
    """Knows the `symbols`, and the `formulas` under names such as "L" or "Q(alpha)"."""

    def __init__(self, symbols: algebra.Symbols, formulas: Mapping[str, Any]) -> None:
        self.symbols = symbols
        self.values: dict[str, Any] = dict(symbols)
        for stem in {name[:-1] for name in symbols if name.endswith("1")} - set(symbols):
            entries = (f"{stem}{i + 1}" for i in range(len(symbols)))
            self.values[stem] = [symbols[name] for name in entries if name in symbols]
        self.formulas: dict[str, sympy.Expr] = {}
        self.arguments: dict[str, list[sympy.Symbol]] = {}
        for head, formula in formulas.items():
            name, *arguments = map(spelt, re.findall(r"\w+", head))
            self.formulas[name] = algebra.expression(formula, symbols)
            self.arguments[name] = [symbols[argument] for argument in arguments]

    def _named(self, text: str, named: dict[str, sympy.Expr]) -> str:
        """Put a plain name, kept in `named`, for each of L, ∂L/∂x, Q′(α) and Q(1/4)."""
        if not self.formulas:
            return text

        def replaced(found: Match) -> str:
            name = found["top"] or found["name"]
            formula, own = self.formulas[name], self.arguments[name]
            if found["by"]:
                formula = formula.diff(self.symbols[latin.get(found["by"], found["by"])])
            if found["primes"]:
                if len(own) != 1:
                    raise Unreadable(f"Say which derivative you mean, as in d{name}/dx.")
                formula = formula.diff(own[0], len(found["primes"]))
            if found["at"] and not found["top"]:
                given = self._side(
                    grammar.reading(found["at"], self.values, labels=False).steps, {}
                )
                if len(given.entries) == len(own):
                    formula = formula.xreplace(dict(zip(own, given.entries, strict=True)))
                elif not all(entry.is_Symbol for entry in given.entries):
                    raise Unreadable(f"Write {name} with only its variables in the brackets.")
            key = name if formula == self.formulas[name] else f"{name}form{len(named)}"
            named[key] = formula
            return f" {key} {found['at'] or '' if found['top'] else ''}"

        names = "|".join(sorted(self.formulas, key=len, reverse=True))
        latin = latin_names(self.symbols)
        by = "|".join(sorted([*self.symbols, *latin], key=len, reverse=True))
        text = re.sub(r"frac\s*\{\s*([d∂][^{}]*)\}\s*\{\s*([d∂][^{}]*)\}", r"\1/\2", text)
        return re.sub(
            rf"(?<![A-Za-z])(?:[d∂]\s*(?P<top>{names})\s*/\s*[d∂]\s*(?P<by>{by})|(?P<name>{names}))"
            r"(?!\w)(?P<primes>'{1,2})?(?P<at>\((?:[^()]|\([^()]*\))*\))?",
            replaced,
            text,
        )

    def _entries(self, steps: list[Step], named: Mapping[str, Any], nudge: int = -1) -> list[Any]:
        values, stack = {**algebra.CONSTANTS, **self.values, **named}, list[Any]()
        for i, (operation, count, word, _) in enumerate(steps):
            operands = [stack.pop() for _ in range(count)][::-1]
            if operation == "name":
                if word not in values:
                    raise Unreadable(f'"{word}" has no meaning in this problem.')
                stack.append(values[word])
            elif operation == "number":
                number = algebra.number(word)
                stack.append(number + float(rounding.leeway(float(word))) if i == nudge else number)
            else:
                stack.append(_operate(operation, operands))
        entries = stack[0] if isinstance(stack[0], list) else stack
        for entry in entries:
            growth.require_small(entry)
        return entries

    def _side(self, steps: list[Step], named: Mapping[str, Any]) -> Side:
        decimals = [i for i, s in enumerate(steps) if s.operation == "number" and "." in s.text]
        name = steps[0].text if [step.operation for step in steps] == ["name"] else ""
        return Side(
            self._entries(steps, named),
            [self._entries(steps, named, i) for i in decimals],
            name,
            is_formula=name in named,
            is_plain=not any(step.text in named for step in steps),
        )

    def _chains(self, text: str) -> list[Chain]:
        named: dict[str, sympy.Expr] = {}
        text = self._named(text.strip(" ,;"), named)
        for entries in None, 1:  # the second reads the decimal comma in x = 0,5
            steps = grammar.reading(text, [*self.values, *named], entries, labels=False).steps
            if len(steps) > limits.PIECES:
                raise Wrong(f"This line has more than {limits.PIECES} pieces. Split it up.")
            items = _operands(steps) if steps[-1].operation == "tuple" else [steps]
            if items and all(item[-1].operation == "chain" for item in items):
                break
        else:
            if len(items) > 1 and any(step.operation == "chain" for step in steps):
                raise Unreadable(_NO_EQUATION)
            return [Chain([self._side(steps, named)], "")]
        return [
            Chain([self._side(side, named) for side in _operands(item)], item[-1].text)
            for item in items
        ]

    def clauses(self, typed: str) -> list[Clause]:
        """What the line says. An "=" at its start is left out."""
        if len(typed) > limits.LETTERS:
            raise Wrong(limits.TOO_LONG)
        text = re.sub(r"^\s*(\d+[.)]\s+(?![-+*/=])|=>)", "", spelling.plain(typed))
        text = spelling.written_out(text).now
        text = re.sub(r"(?<=[A-Za-z\d])(\^?\*|\^\{\*\})(?=\s*([=≈≤≥<>),]|$))", "", text)  # α*
        clauses = []
        for clause in re.split(THEREFORE, text):
            if clause.strip(" ,;"):
                both = [clause.replace("±", sign) for sign in "+-"] if "±" in clause else [clause]
                alternatives = [part for one in both for part in re.split(r"(?i)\bor\b", one)]
                clauses.append([self._chains(alternative) for alternative in alternatives])
        return clauses
