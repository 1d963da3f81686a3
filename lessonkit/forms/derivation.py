"""Line-by-line checking, as a form offers it. SymPy loads only when lines are checked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .reading import symbol_keys

if TYPE_CHECKING:
    from ..answers.working import Working


@dataclass(frozen=True)
class Derivation:
    """What is true in a problem, so that a student's own working can be checked line by line.

    `model` is one right route, a line each, as a student would type it. It is never shown.
    `advice` says what the names mean, and may hold $TeX$. The rest is as for
    `lessonkit.answers.working.Working`: `solutions` gives each unknown its value, `formulas` names
    formulas, and each of the `mistakes` is a false equation with its reason.
    """

    model: Sequence[str]
    solutions: Mapping[str, Any] | Sequence[Mapping[str, Any]]
    formulas: Mapping[str, Any] | None = None
    mistakes: Sequence[tuple[str, str]] = ()
    _: KW_ONLY
    advice: str = ""
    goal: str = ""
    symbols: str = ""
    positive: str = ""
    candidates: Sequence[Mapping[str, Any]] = ()
    substitutions: Mapping[str, Any] | None = None

    @cached_property
    def checker(self) -> "Working":
        """The judge of lines."""
        from ..answers.working import Working

        return Working(
            self.solutions,
            self.formulas,
            self.mistakes,
            goal=self.goal,
            symbols=self.symbols,
            positive=self.positive,
            candidates=self.candidates,
            substitutions=self.substitutions,
        )

    @property
    def unknowns(self) -> list[str]:
        """The names that stand for numbers."""
        first = self.solutions if isinstance(self.solutions, Mapping) else self.solutions[0]
        return [*first, *self.symbols.split()]

    @property
    def formula_names(self) -> list[str]:
        """The Q of "Q(alpha)"."""
        return [re.split(r"\W", head)[0] for head in self.formulas or {}]

    def describe(self) -> dict[str, Any]:
        """The type `Derivation` of types.js. It holds no values."""
        names = symbol_keys(" ".join([*self.unknowns, *self.formula_names]))
        return {"names": names, "hasFormulas": bool(self.formulas), "advice": self.advice}

    def respond(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """The reply to the requests "line" and "working" of working.js."""
        if request["kind"] == "line":
            return self._preview(request["text"])
        report = self.checker.check(request["lines"])
        return {"lines": [line._asdict() for line in report.lines], "reached": report.reached}

    def _preview(self, text: str) -> dict[str, str]:
        """The line as it is read, or why it cannot be. Its truth is not told."""
        from ..answers.line_preview import line_markup

        continued = f"0 {text}" if re.match(r"\s*(?!<?=>)[=≈<>≤≥]", text) else text
        if problem := self.checker.unreadable(continued):
            return {"mathml": "", "problem": problem}
        return {"mathml": line_markup(text, self.unknowns, self.formula_names), "problem": ""}
