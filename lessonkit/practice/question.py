"""A question with fresh numbers, as a student meets it: shown, checked and solved."""

import numbers
import re
import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from ..answers import read
from ..answers.registry import Exercise
from ..answers.screening import screen
from ..answers.verdict import Verdict, Wrong
from ..host import display

if TYPE_CHECKING:
    from ..drawing import Figure
    from .clicking import AnswerFigure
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


class Question:
    """One question. The same `topic` and `seed` always give the same numbers.

    `text` and `solution` are Markdown with $TeX$. `figure` is the question's picture, or None.
    """

    def __init__(self, topic: "Topic", seed: "Seed", exam_heading: str = "") -> None:
        self.topic, self.seed = topic.name, seed
        self._problem, self._in_exam = topic.problem(seed), bool(exam_heading)
        self._figure: AnswerFigure | None = None
        self._title = f"{topic.name}, seed {seed}"
        self.reread = f"chapter {topic.chapter}, “{topic.section}”"
        form = ", ".join(part.form for part in self._problem.parts)
        self.text = Markdown(
            "\n\n".join([*self._problem.text, f"Form of the answer: `{form}`"]),
            f"**{exam_heading or f'Practice: {self._title}'}**",
        )
        steps = [*self._problem.solution, f"To reread: {self.reread}."]
        self.solution = folded("Worked solution", "\n\n".join(steps))

    @property
    def figure(self) -> "Figure | None":
        """The picture, if the question has one. What is clicked on it counts as an answer."""
        is_closed = getattr(self._figure, "comm", True) is None  # its cell has shown another since
        if self._problem.picture and (self._figure is None or is_closed):
            from .clicking import AnswerFigure

            self._figure = AnswerFigure(self._problem, None if self._in_exam else self._judge)
        return self._figure

    def check(self, answer: Any = ...) -> Verdict:
        """Judge the answer. A part may be left as `...`: it is then read from the picture."""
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
        clicked = self._figure.answers() if self._figure else [None] * len(parts)
        return self._each(
            [c if read.is_blank(t) else t for t, c in zip(typed, clicked, strict=True)]
        )

    def _each(self, answers: Sequence[Any]) -> list[Verdict]:
        pairs = zip(self._problem.parts, answers, strict=True)
        return [Exercise(part.name, part.judge)(answer) for part, answer in pairs]

    def _judge(self, answers: Sequence[Any]) -> Verdict:
        return self._summary(self._each(answers))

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

    def __repr__(self) -> str:
        return self._repr_markdown_()

    def _repr_markdown_(self) -> str:
        return self.text._repr_markdown_()

    def _ipython_display_(self) -> None:
        display(self.text)
        if self.figure:
            display(self.figure)
