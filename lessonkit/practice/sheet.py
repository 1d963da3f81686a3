"""One problem as question.js shows it: text, picture, fields, steps, working and solution."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from ..forms.describing import described, frame, on_paper
from ..forms.fields import Field
from ..forms.marking import Mark, Values
from ..forms.reading import previews
from . import prose
from .entering import field_of, mark_part
from .problems import Problem
from .stepping import Steps


def _fits(values: Any, fields: list[Field]) -> bool:
    """Of anything that a record may hold."""
    return (
        isinstance(values, list)
        and [len(texts) if isinstance(texts, list) else 0 for texts in values]
        == [field.size for field in fields]
        and all(isinstance(text, str) for texts in values for text in texts)
    )


class Sheet:
    """Any view can hold one. `key` names it in the record, and in each request of its script."""

    STYLES = ("forms/forms.css", "practice/question.css")

    def __init__(
        self, problem: Problem, key: str, topic: str = "", title: str = "", reread: str = ""
    ) -> None:
        self.problem, self.key, self.topic, self.title = problem, key, topic, title
        self._reread = [f"To reread: {reread}."] if reread else []
        self.fields = [field_of(part, problem) for part in problem.parts]
        self.steps = Steps(problem)

    def describe(self, exam: bool = False) -> dict[str, Any]:
        """The type `Question` of question.js. It holds no answer."""
        problem = self.problem
        is_picked_on = any(field.picture for field in self.fields)
        return {
            "key": self.key,
            "topic": self.topic,
            "title": self.title,
            "exam": exam,
            "html": prose.html(problem.text),
            "frame": frame(problem.picture(False))
            if problem.picture and not is_picked_on
            else None,
            "fields": [described(field) for field in self.fields],
            "stepCount": 0 if exam else len(problem.steps),
            "working": problem.working.describe() if problem.working and not exam else None,
        }

    def _step(self, index: int) -> dict[str, Any]:
        return {
            "prompt": self.problem.steps[index].prompt,
            "field": described(self.steps.fields[index]),
            "reason": self.steps.reason(index),
        }

    def respond(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """The reply to a request of question.js, or of the scripts that it uses."""
        match request["kind"]:
            case "preview":
                return previews(request)
            case "check":
                marks = self.mark(request["values"])
                correct = all(mark.state == "correct" for mark in marks)
                return {"correct": correct, "parts": [asdict(mark) for mark in marks]}
            case "steps":
                return {"steps": list(map(self._step, range(len(self.problem.steps))))}
            case "check-steps":
                return {"parts": [asdict(mark) for mark in self.steps.mark(request["values"])]}
            case "tell":
                return {"texts": self.steps.fields[request["step"]].texts()}
            case "line" | "working" if self.problem.working:
                return self.problem.working.respond(request)
            case "solution":
                return self.solution()
        raise ValueError(f"A question has no request {request['kind']!r}.")

    def checked(self, values: Any) -> Values:
        """The values if they fit the fields, and otherwise blanks."""
        fitting: Values = values
        return fitting if _fits(values, self.fields) else [[""] * f.size for f in self.fields]

    def mark(self, values: Any, carry: bool = False) -> list[Mark]:
        """A mark for each part. With `carry`, a part may follow from wrong earlier parts."""
        parts, typed = self.problem.parts, self.checked(values)
        marks = list(map(mark_part, parts, self.fields, typed))
        if not carry or not self.problem.steps:
            return marks
        by_name = {part.name: texts for part, texts in zip(parts, typed, strict=True)}
        in_steps = self.steps.mark([by_name.get(step.label) for step in self.problem.steps])
        carried = {mark.name: mark for mark in in_steps if mark.state == "carried"}
        return [carried.get(mark.name, mark) for mark in marks]

    def solution(self) -> dict[str, Any]:
        """The worked solution, and its picture if there is one."""
        picture = self.problem.picture
        return {
            "html": prose.html([*self.problem.solution, *self._reread]),
            "frame": frame(picture(True)) if picture else None,
        }

    def model_values(self) -> list[list[str]]:
        """The right answer, as the texts of the fields."""
        return [field.texts() for field in self.fields]

    def answer_sheet(self) -> str:
        """Markdown for the picture, in words, and for the fields."""
        picture = self.problem.picture
        words = [f"*Picture:* {picture(False).description}"] if picture else []
        return "\n\n".join([*words, on_paper(self.fields)])

    def still(self) -> str:
        """The whole question as Markdown."""
        heading = [f"**{self.title}**"] if self.title else []
        return "\n\n".join([*heading, *self.problem.text, self.answer_sheet()])
