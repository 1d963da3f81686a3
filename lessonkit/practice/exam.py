"""A mock exam, drawn from the practice topics, and its result."""

import html
from collections.abc import Mapping, Sequence
from typing import Any

from ..answers.verdict import Verdict, shown
from ..draws import Draw
from ..markup import NO_FORMULAS
from .problems import Topic
from .question import Question

MINUTES = 90
MARKS = 6  # for a question, shared equally among its one, two or three parts


def _text(words: str) -> str:
    """A message, which may quote the student, as HTML that stays text inside Markdown."""
    return html.escape(words).replace("$", "&#36;").replace("\\", "&#92;").replace("\n", " ")


class Result:
    """The `mark` out of `total`, the `marks` by question, and the sections to `reread`."""

    def __init__(
        self, questions: Sequence[Question], parts: Sequence[Sequence[Verdict]], practice_call: str
    ) -> None:
        self._practice_call = practice_call
        self._rows = list(enumerate(zip(questions, parts, strict=True), start=1))
        self.marks = {n: MARKS * sum(map(bool, each)) // len(each) for n, (_, each) in self._rows}
        self.mark, self.total = sum(self.marks.values()), MARKS * len(questions)
        self.answered = any(verdict.answered for each in parts for verdict in each)
        self._missed = [q for n, (q, _) in self._rows if self.marks[n] < MARKS]
        self.reread = list(dict.fromkeys(question.reread for question in self._missed))

    def __repr__(self) -> str:
        if not self.answered:
            return "○ Mock exam: not answered yet. Put your answers in place of the three dots."
        return f"Your mark: {self.mark} of {self.total} ({self.mark / self.total:.0%})."

    def _repr_markdown_(self) -> str:
        if not self.answered:
            return repr(self)
        rows, solutions = [], []
        for number, (question, parts) in self._rows:
            notes = [
                f"{v.title}: {v.message if v.answered else 'not answered.'}".removeprefix(": ")
                for v in parts
                if not v
            ]
            comment = "<br>".join(map(_text, dict.fromkeys(notes))) or "Correct."
            rows.append(
                f"<tr><td>{number}</td><td>{self.marks[number]} of {MARKS}</td>"
                f'<td style="text-align:left">{comment}</td></tr>'
            )
            solutions.append(
                f"<details><summary>Solution of question {number}</summary>\n\n"
                f"{question.solution}\n\n</details>"
            )
        advice = [
            f'- Reread {q.reread}. Then try `{self._practice_call}("{q.topic}")`.'
            for q in self._missed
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


class Exam:
    """Questions for 90 minutes. Show each with `question(n)`, and end with `mark`."""

    def __init__(self, seed: int, plan: Sequence[Sequence[Topic]], practice_call: str) -> None:
        """`practice_call` is what a reader types to practise a topic. The result advises it."""
        self.seed = seed
        self._practice_call = practice_call
        draw = Draw("exam", seed)
        self._questions = [
            Question(
                draw.choice(topics),
                draw.integer(0, 99_999),
                f"Question {number} ({MARKS} marks)",
            )
            for number, topics in enumerate(plan, start=1)
        ]

    def question(self, number: int) -> Question:
        """The question with this number, from 1. Its picture keeps clicks, and tells nothing."""
        count = len(self._questions)
        if number not in range(1, count + 1):
            raise ValueError(f"The questions are numbered 1 to {count}, not {shown(number)}.")
        return self._questions[int(number) - 1]

    def mark(self, answers: Mapping[int, Any]) -> Result:
        """Mark `{1: answer, 2: answer, ...}`. What is left out is read from the pictures."""
        if not isinstance(answers, Mapping):
            raise ValueError("Give each answer with its question's number: {1: answer, 2: answer}.")
        typed = {self.question(number): answer for number, answer in answers.items()}
        verdicts = [question.verdicts(typed.get(question, ...)) for question in self._questions]
        return Result(self._questions, verdicts, self._practice_call)

    def __repr__(self) -> str:
        count = len(self._questions)
        return (
            f"Mock exam {self.seed}: {count} questions, {count * MARKS} marks, {MINUTES} minutes."
        )
