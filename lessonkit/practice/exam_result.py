"""The result of `exam.mark`, for answers that are given in code."""

import html
from collections.abc import Mapping, Sequence

from ..answers.verdict import Verdict
from ..markup import NO_FORMULAS
from .exam_paper import Paper
from .problems import Topic


def _text(words: str) -> str:
    """A message, which may quote the student, as HTML that stays text inside Markdown."""
    return html.escape(words).replace("$", "&#36;").replace("\\", "&#92;").replace("\n", " ")


def _section(topic: Topic) -> str:
    return f"chapter {topic.chapter}, “{topic.section}”"


class Result:
    """The `mark` out of `total`, the `marks` by question, and the sections to `reread`."""

    def __init__(
        self,
        paper: Paper,
        parts: Sequence[Sequence[Verdict]],
        topics: Mapping[str, Topic],
        practice_call: str,
    ) -> None:
        self._paper, self._parts, self._practice_call = paper, parts, practice_call
        self.marks = {i + 1: paper.earned(i, list(map(bool, each))) for i, each in enumerate(parts)}
        self.mark, self.total = sum(self.marks.values()), sum(paper.worth)
        self.answered = any(verdict.answered for each in parts for verdict in each)
        self._missed = {
            name: topics[name]
            for index, each in enumerate(parts)
            for name, verdict in zip(paper.tested(index), each, strict=True)
            if not verdict
        }
        self.reread = list(dict.fromkeys(map(_section, self._missed.values())))

    def __repr__(self) -> str:
        if not self.answered:
            return "○ Mock exam: not answered yet. Put your answers in place of the three dots."
        return f"Your mark: {self.mark} of {self.total} ({self.mark / self.total:.0%})."

    def _repr_markdown_(self) -> str:
        if not self.answered:
            return repr(self)
        rows, solutions = [], []
        each = zip(self._paper.questions, self._paper.worth, self._parts, strict=True)
        for number, (question, worth, parts) in enumerate(each, start=1):
            notes = [
                f"{v.title}: {v.message if v.answered else 'not answered.'}".removeprefix(": ")
                for v in parts
                if not v
            ]
            comment = "<br>".join(map(_text, dict.fromkeys(notes))) or "Correct."
            rows.append(
                f"<tr><td>{number}</td><td>{self.marks[number]} of {worth}</td>"
                f'<td style="text-align:left">{comment}</td></tr>'
            )
            solutions.append(
                f"<details><summary>Solution of question {number}</summary>\n\n"
                f"{question.solution}\n\n</details>"
            )
        advice = [
            f'- Reread {_section(topic)}. Then try `{self._practice_call}("{name}")`.'
            for name, topic in self._missed.items()
        ]
        return "\n\n".join(
            [
                f"**{self!r}**",
                f'<table class="{NO_FORMULAS}"><tr><th>Question</th><th>Marks</th>'
                f'<th style="text-align:left">Comment</th></tr>{"".join(rows)}</table>',
                "\n".join(advice) or "There is nothing to reread.",
                *solutions,
            ]
        )
