"""Check a student's working line by line, and find the first line that is false.

An equation in the unknowns is judged at the true solution, and a named formula by equivalence. So
any right route passes. To minimise x² + y² with x + y = 4:

>>> working = Working(
...     {"x": 2, "y": 2, "alpha": 4},
...     formulas={"L": "x^2 + y^2 - alpha (x + y - 4)"},
...     mistakes=[("dL/dx = 2x + alpha", "The constraint is subtracted in L.")],
... )
>>> report = working.check("∂L/∂x = 2x − α = 0 \\n so x = α/2 = y \\n α = 4, x = y = 2")
>>> report.first_false, report.reached
(None, True)
>>> report = working.check(["x + y = 4", "dL/dx = α + 2x", "α = -2x"])
>>> report.first_false, [line.state for line in report.lines]
(1, ['true', 'false', 'unchecked'])
>>> report.lines[1].message
'The constraint is subtracted in L.'

A line holds equations, inequalities and chains such as a = b ≤ c, joined by commas, "and", "or",
"so" or ⇒. A line that starts with "=" continues the one before. If w1 and w2 are unknowns, w is
their vector, as in w = ¼(1, 2), w·(3, 1) + b = 1 and ‖w‖² = 5.

It judges whether each line is true, and not whether it follows from the lines before. A supposition
that turns out false, such as "α = 0", is false unless it holds at one of the `candidates`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np
import sympy

from . import algebra, grammar, limits, rounding
from .lines import Chain, Clause, LineReader, Side
from .spelling import Unreadable, plain, spelt
from .verdict import Unanswered, Wrong

__all__ = ["Line", "Report", "Working"]

Point = dict[sympy.Symbol, sympy.Expr]

_SAMPLES = 12  # values of the free symbols at which a line must hold
_FALSE = "This does not hold at the solution. Check the step that leads to it."
_NOT_EQUAL = "The two sides are not equal. Check the step from one to the other."
_NOT_THE_FORMULA = "This is not the right formula. Work it out again, term by term."


class Line(NamedTuple):
    """The verdict on one line. A false line is `known` if it is one of the listed mistakes.

    A line is "unchecked" if it is blank, claims nothing, or comes after the first false line.
    """

    state: Literal["true", "false", "unreadable", "unchecked"]
    message: str = ""
    known: bool = False


class Report(NamedTuple):
    """A verdict for each line, the index of the first false one, and whether the goal is met."""

    lines: list[Line]
    first_false: int | None
    reached: bool


class _Link(NamedTuple):
    left: Side
    sign: str
    right: Side

    @property
    def is_identity(self) -> bool:
        """Whether it writes out a named formula, as dL/dx = 2x − α does and dL/dx = 0 does not."""
        has_symbols = any(entry.free_symbols for entry in self.right.entries)
        is_equation = self.sign in grammar.EQUALS
        return self.left.is_formula and self.right.is_plain and has_symbols and is_equation


def _links(chain: Chain) -> Iterator[_Link]:
    """In L = A = B, both A and B must be L. After L = A = 0, the rest holds at the solution."""
    formula = None
    for sign, (left, right) in zip(chain.signs, pairwise(chain.sides), strict=True):
        if len(left.entries) != len(right.entries):
            raise Unreadable("The two sides have different numbers of entries.")
        link = _Link(formula or left, sign, right)
        formula = link.left if link.is_identity else None
        yield link if formula else _Link(left, sign, right)


def _values(entries: list[sympy.Expr], point: Point) -> np.ndarray:
    """NaN where an entry has no real value."""
    values = [sympy.N(entry.xreplace(point), 30) for entry in entries]
    return np.array([float(value) if value.is_real else np.nan for value in values])


def _holds(link: _Link, point: Point) -> bool:
    """Whether the link is true at this point, to the digits of its decimals."""
    left, right = _values(link.left.entries, point), _values(link.right.entries, point)
    room = 1e-9 * (abs(left) + abs(right)) + 1e-12
    for side, values in (link.left, left), (link.right, right):
        room = room + sum(abs(_values(nudged, point) - values) for nudged in side.nudged)
    if link.sign == "≈":
        room = np.maximum(room, 0.05 * abs(left))
    if link.sign in grammar.EQUALS:
        return bool((abs(left - right) <= room).all())
    if link.sign == "≠":
        return bool((abs(left - right) > room).any())
    excess = left - right if link.sign in ">≥" else right - left
    return bool((excess > 1e-12 if link.sign in "<>" else excess >= -room).all())


def _reason(fault: Unanswered | Wrong) -> str:
    if isinstance(fault, Unanswered):
        return "Fill in the three dots."
    return fault.reason if isinstance(fault, Unreadable) else str(fault)


class Working:
    """A problem, as the checker needs to know it. Values and formulas are text or numbers.

    - `solutions` gives each unknown its true value. Give a list if there are several answers.
      The data of the problem, such as C, may be among them, if the `goal` leaves them out.
    - `formulas` are named "L" or, so that Q(1/4) and Q′(α) can be read, "Q(alpha)".
    - `mistakes` pairs a false equation with its reason. It is recognised when rearranged too.
    - `goal` names the unknowns and formulas that must be found. By default, it is every unknown.
    - `symbols` are free, as in the expansion of a kernel: a line must hold for all their values.
    - `positive` names the unknowns and symbols that are positive.
    - `candidates` are other points where the equations hold, such as a circle's farthest point.
    - `substitutions`, such as {"alpha2": "alpha1"}, may be made in a named formula.
    """

    def __init__(
        self,
        solutions: Mapping[str, Any] | Sequence[Mapping[str, Any]],
        formulas: Mapping[str, Any] | None = None,
        mistakes: Iterable[tuple[str, str]] = (),
        *,
        goal: str = "",
        symbols: str = "",
        positive: str = "",
        candidates: Sequence[Mapping[str, Any]] = (),
        substitutions: Mapping[str, Any] | None = None,
    ) -> None:
        answers = [solutions] if isinstance(solutions, Mapping) else list(solutions)
        known = algebra.symbols(" ".join([*answers[0], symbols]), positive)

        def point(values: Mapping[str, Any]) -> Point:
            return {known[spelt(n)]: algebra.expression(v, known) for n, v in values.items()}

        try:
            self._reader = LineReader(known, formulas or {})
            self._points = [point(values) for values in [*answers, *candidates]]
            self._substitutions = point(substitutions or {})
            self._mistakes = [
                (next(_links(self._reader.clauses(text)[0][0][0])), why) for text, why in mistakes
            ]
        except (Wrong, KeyError, StopIteration) as error:
            raise ValueError(f"The problem's own description is faulty. {error}") from None
        self._answers = range(len(answers))
        self._goal = {spelt(name) for name in goal.split() or answers[0]}
        if not self._goal or self._goal - {*known, *self._reader.formulas}:
            raise ValueError("The goal must name some of the unknowns and formulas.")
        rng = np.random.default_rng(0)
        self._samples: list[Point] = [
            {
                symbol: sympy.Float(abs(x) if symbol.is_positive else x, 30)
                for symbol, x in zip(known.values(), rng.normal(0, 2, len(known)), strict=True)
            }
            for _ in range(_SAMPLES)
        ]

    def _is_formula(self, formula: sympy.Expr, given: sympy.Expr) -> bool:
        gone = {s: value for s, value in self._substitutions.items() if not given.has(s)}
        return algebra.equivalent(given, formula) or (
            bool(gone) and algebra.equivalent(given, formula.xreplace(gone))
        )

    def _true_at(self, link: _Link) -> set[int]:
        """The solutions and candidates at which the link holds."""
        everywhere = set(range(len(self._points)))
        turned = _Link(link.right, link.sign, link.left)
        sides = [*link.left.entries, *link.right.entries]
        if link.is_identity:
            return everywhere if self._is_formula(*sides) else set()
        if turned.is_identity and not link.left.name:
            return self._true_at(turned)
        used = set().union(*(entry.free_symbols for entry in sides))
        samples = self._samples[:1] if used <= set(self._points[0]) else self._samples
        return {
            i
            for i, point in enumerate(self._points)
            if all(algebra.worked_out(partial(_holds, link, s | point)) for s in samples)
        }

    def _is_mistake(self, link: _Link, mistake: _Link) -> bool:
        """Whether the two say the same, perhaps with terms moved across or both sides scaled."""
        if link.sign != mistake.sign or len(link.left.entries) != len(mistake.left.entries):
            return False
        if mistake.is_identity or link.is_identity:
            return link.left.entries == mistake.left.entries and algebra.equivalent(
                link.right.entries[0], mistake.right.entries[0]
            )
        theirs, ours = (
            np.ravel(
                [
                    _values(one.left.entries, s) - _values(one.right.entries, s)
                    for s in self._samples
                ]
            )
            for one in (link, mistake)
        )
        scale = theirs @ ours / (ours @ ours)
        is_turned = scale < 0 and link.sign not in grammar.EQUALS
        return not is_turned and np.linalg.norm(theirs - scale * ours) < 1e-3 * np.linalg.norm(
            theirs
        )

    def _why(self, link: _Link) -> Wrong:
        for mistake, reason in self._mistakes:
            if algebra.worked_out(partial(self._is_mistake, link, mistake)):
                return Wrong(reason, known=True)
        if link.is_identity:
            return Wrong(_NOT_THE_FORMULA)
        if link.sign == "=" and link.right.nudged and self._true_at(link._replace(sign="≈")):
            return Wrong(rounding.ADVICE)
        used = set().union(*(e.free_symbols for e in [*link.left.entries, *link.right.entries]))
        return Wrong(_FALSE if used & set(self._points[0]) or link.sign != "=" else _NOT_EQUAL)

    def _together(self, chains: list[Chain]) -> set[int] | Wrong:
        """The points at which all the chains hold or, if there are none, the reason."""
        points = set(range(len(self._points)))
        for link in [link for chain in chains for link in _links(chain)]:
            points &= self._true_at(link)
            if not points:
                return self._why(link)
        return points

    def _found(self, chain: Chain) -> set[str]:
        """The unknowns that a true chain gives a value, and the formulas that it writes out."""
        if set(chain.signs) - set(grammar.EQUALS):
            return set()
        found, unknowns = set(), set(self._points[0])
        plains = [side for side in chain.sides if side.is_plain]
        for side in chain.sides:
            for value in plains:
                link = _Link(side, "=", value)
                is_value = not any(entry.free_symbols & unknowns for entry in value.entries)
                if side.name in self._goal and link.is_identity and self._true_at(link):
                    found.add(side.name)
                elif is_value and side.is_plain and self._true_at(link):
                    found |= {spelt(str(entry)) for entry in side.entries if entry.is_Symbol}
        return found

    def _judge(self, clauses: list[Clause], found: list[set[str]]) -> Line:
        for clause in clauses:
            outcomes = [self._together(chains) for chains in clause]
            if all(isinstance(outcome, Wrong) for outcome in outcomes):
                reason = next(outcome for outcome in outcomes if isinstance(outcome, Wrong))
                return Line("false", str(reason), reason.known)
            if len(clause) == 1 and isinstance(outcomes[0], set):
                names = set().union(*map(self._found, clause[0]))
                for i in outcomes[0]:
                    found[i] |= names
        claims = any(chain.signs for clause in clauses for chains in clause for chain in chains)
        return Line("true" if claims else "unchecked")

    def _read(self, typed: str, before: Chain | None) -> list[Clause]:
        """The line's clauses. If it starts with a sign, it continues the chain `before`."""
        text = plain(typed).strip()
        if not text.startswith(grammar.RELATIONS) or text.startswith(("=>", "<=>")):
            return algebra.worked_out(partial(self._reader.clauses, text))
        if before is None:
            raise Unreadable("This continues a line that is missing, or could not be read.")
        clauses = algebra.worked_out(partial(self._reader.clauses, f"0 {text}"))
        for chains in clauses[0]:
            chains[0] = Chain(before.sides + chains[0].sides[1:], before.signs + chains[0].signs)
        return clauses

    def unreadable(self, line: str) -> str:
        """Why this line, standing alone, cannot be read, or nothing."""
        try:
            self._read(line, None)
        except (Unanswered, Wrong) as fault:
            return _reason(fault)
        return ""

    @np.errstate(all="ignore")
    def check(self, working: str | Sequence[str]) -> Report:
        """Judge the lines, in a list or in one text. An unreadable line is not called false."""
        typed = working.splitlines() if isinstance(working, str) else list(working)
        lines, first_false, before = [Line("unchecked")] * len(typed), None, None
        found: list[set[str]] = [set() for _ in self._points]
        for i, text in enumerate(typed):
            if i == limits.LINES:
                lines[i] = Line("unreadable", f"Only {limits.LINES} lines are checked.")
                break
            try:
                if clauses := self._read(text, before):
                    lines[i], before = self._judge(clauses, found), clauses[-1][-1][-1]
            except (Unanswered, Wrong) as fault:
                lines[i], before = Line("unreadable", _reason(fault)), None
            if lines[i].state == "false":
                first_false = i
                break
        reached = first_false is None and any(self._goal <= found[i] for i in self._answers)
        return Report(lines, first_false, reached)
