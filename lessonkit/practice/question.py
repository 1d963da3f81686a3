"""A question with fresh numbers, as a student meets it: shown, checked and solved."""

import numbers
import re
import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from .. import record
from ..answers import read
from ..answers.registry import Exercise
from ..answers.screening import screen
from ..answers.verdict import Verdict, Wrong
from ..forms.marking import answer_of
from ..views import View
from .sheet import Sheet

if TYPE_CHECKING:
    from .problems import Seed, Topic


class Markdown(str):
    """Text with $TeX$. A notebook shows it typeset, between `before` and `after`."""

    _shown: str

    def __new__(cls, text: str, before: str = "", after: str = "") -> Self:
        self = super().__new__(cls, text)
        self._shown = "\n\n".join(filter(None, [before, text, after]))
        return self

    def _repr_markdown_(self) -> str:
        return self._shown


def folded(summary: str, text: str) -> Markdown:
    """Text that a notebook keeps out of sight until it is clicked."""
    return Markdown(text, f"<details><summary>{summary}</summary>", "</details>")


def whole_seed(seed: Any) -> int:
    """The seed, or a new one for None."""
    if seed is None:
        return secrets.randbelow(100_000)
    if isinstance(seed, bool) or not isinstance(seed, numbers.Integral):
        raise ValueError(f"The seed must be a whole number, such as seed=7, not {seed!r}.")
    return int(seed)


def question_seed(seed: Any) -> "Seed":
    """A whole number, or a seed of the varied series, such as "v7". None gives a new varied one."""
    if seed is None:
        return f"v{whole_seed(None)}"
    if isinstance(seed, str) and (found := re.fullmatch(r"[vV]0*([0-9]{1,30})", seed.strip())):
        return f"v{found[1]}"
    if isinstance(seed, bool) or not isinstance(seed, numbers.Integral):
        raise ValueError(
            f'The seed must be a whole number, such as 7, or of the form "v7", not {seed!r}.'
        )
    return int(seed)


class SheetView(View):
    """A sheet by itself in a cell. It may leave out the text, which another cell then shows."""

    script = "practice/question.js"
    styles = Sheet.STYLES

    def __init__(self, sheet: Sheet, in_exam: bool, has_text: bool = True) -> None:
        self.sheet, self._in_exam, self._has_text = sheet, in_exam, has_text

    def describe(self) -> dict[str, Any]:
        """The sheet."""
        description = self.sheet.describe(self._in_exam)
        return description if self._has_text else description | {"title": "", "html": ""}

    def respond(self, request: dict[str, Any]) -> dict[str, Any]:
        """What the sheet replies."""
        return self.sheet.respond(request)

    def still(self) -> str:
        """The question, with gaps to write in."""
        return self.sheet.still() if self._has_text else self.sheet.answer_sheet()

    def rehearse(self) -> str:
        """Why the model answer fails, if it does."""
        marks = self.sheet.mark(self.sheet.model_values())
        return " ".join(f"{m.name}: {m.message}" for m in marks if m.state != "correct")

    def __repr__(self) -> str:
        return self.still()


class Question(SheetView):
    """One question, shown as a form. The same `topic` and `seed` always give the same numbers.

    `text` and `solution` are Markdown with $TeX$. `figure` is the question's picture, or None.
    """

    def __init__(self, topic: "Topic", seed: "Seed", exam_heading: str = "", key: str = "") -> None:
        self.topic, self.seed = topic.name, seed
        self._problem = topic.problem(seed)
        self._title = f"{topic.name}, seed {seed}"
        self.reread = f"chapter {topic.chapter}, “{topic.section}”" if topic.section else ""
        heading = exam_heading or f"Practice: {self._title}"
        sheet = Sheet(
            self._problem, key or f"{topic.name}/{seed}", topic.name, heading, self.reread
        )
        super().__init__(sheet, in_exam=bool(exam_heading))
        form = ", ".join(part.form for part in self._problem.parts)
        self.text = Markdown(
            "\n\n".join([*self._problem.text, f"Form of the answer: `{form}`"]), f"**{heading}**"
        )
        steps = [*self._problem.solution, *([f"To reread: {self.reread}."] if self.reread else [])]
        self.solution = folded("Worked solution", "\n\n".join(steps))

    @property
    def figure(self) -> SheetView | None:
        """The picture, if the question has one, with the fields. They count as an answer."""
        return SheetView(self.sheet, self._in_exam, False) if self._problem.picture else None

    def check(self, answer: Any = ...) -> Verdict:
        """Judge the answer. A part may be left as `...`: it is then read from the form."""
        return self._summary(self.verdicts(answer))

    def verdicts(self, answer: Any) -> list[Verdict]:
        """A verdict for each part of the answer."""
        parts = self._problem.parts
        try:
            screen(answer)
            is_empty = not isinstance(answer, list | tuple | dict) and read.is_blank(answer)
            if is_empty or len(parts) == 1:
                typed = [answer] * len(parts)
            else:
                typed = read.parts(answer, *(part.name for part in parts))
        except Wrong as refusal:
            return [Verdict("", False, str(refusal))] * len(parts)
        return [
            Exercise(part.name, part.judge)(entered if read.is_blank(given) else given)
            for part, given, entered in zip(parts, typed, self._entered(), strict=True)
        ]

    def _entered(self) -> list[Any]:
        """What the form holds for each part, or None."""
        ours = ("draft", self.sheet.key)
        drafts = [e.get("values") for e in record.current().events if (e["kind"], e["key"]) == ours]
        values = self.sheet.checked(drafts[-1] if drafts else None)
        return [
            None if any(map(read.is_blank, texts)) else answer_of([field], [texts])
            for field, texts in zip(self.sheet.fields, values, strict=True)
        ]

    def _summary(self, verdicts: Sequence[Verdict]) -> Verdict:
        title = f"Question ({self._title})"
        if not any(verdict.answered for verdict in verdicts):
            can_click = self._problem.picture and any(p.options for p in self._problem.parts)
            prompt = "Click or type your answer." if can_click else "Type your answer."
            return Verdict(title, False, prompt, answered=False)
        if all(verdicts):
            return Verdict(title, True, "Another seed gives other numbers.")
        if len({verdict.title for verdict in verdicts}) == 1:
            return Verdict(title, False, verdicts[0].message)
        lines = [
            f"{v.title}: {'correct.' if v else v.message if v.answered else 'not answered yet.'}"
            for v in verdicts
        ]
        return Verdict(title, False, "\n" + "\n".join(lines))
