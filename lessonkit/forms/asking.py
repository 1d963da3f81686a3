"""An exercise as a form."""

from dataclasses import asdict, replace
from typing import Any

from ..answers.registry import Exercise
from ..answers.verdict import Verdict
from ..views import View
from .describing import described, frame, on_paper
from .inferring import infer
from .marking import answer_of, has_models, mark
from .old_answers import values_in
from .reading import previews


class Form(View):
    """The fields of an exercise, a Check button, and a verdict on each part."""

    script = "forms/ask.js"
    styles = ("forms/forms.css",)

    def __init__(self, name: str, exercise: Exercise) -> None:
        self.name, self.fields = name, exercise.fields or infer(exercise.judge)
        self.exercise = replace(exercise, fields=self.fields)
        if any(leaf.kind == "code" for field in self.fields for leaf in field.leaves()):
            raise ValueError(
                f"{exercise.title} asks for a function, so it has no form. "
                f'Write the function in a cell, and end with svm.check("{name}", your_function).'
            )

    def __repr__(self) -> str:
        return f"{self.exercise.title}: {', '.join(field.label for field in self.fields)}"

    def describe(self) -> dict[str, Any]:
        """The exercise's name and fields."""
        fields = [described(field) for field in self.fields]
        working = self.exercise.working and self.exercise.working.describe()
        return {
            "exercise": self.name,
            "title": self.exercise.title,
            "fields": fields,
            "working": working,
        }

    def respond(self, request: dict[str, Any]) -> dict[str, Any]:
        """A preview, the values in an old answer cell, or the verdict."""
        if request["kind"] == "preview":
            return previews(request)
        if request["kind"] == "old-cell":
            return {"values": values_in(request["source"], self.fields)}
        if request["kind"] in ("line", "working") and self.exercise.working:
            return self.exercise.working.respond(request)
        marks = mark(self.exercise, request["values"])
        picture = None if marks.whole is None else marks.whole.picture
        return {
            "correct": marks.correct,
            "message": marks.message,
            "parts": [asdict(part) for part in marks.parts],
            "frame": picture and frame(picture),
        }

    def still(self) -> str:
        """The labels with gaps to write in, and the options."""
        return on_paper(self.fields)

    def model_verdict(self) -> Verdict:
        """What the judge says of the fields' model answers."""
        return self.exercise(answer_of(self.fields, [field.texts() for field in self.fields]))

    def rehearse(self) -> str:
        """Why the model answer fails, if there is one and it does."""
        if not has_models(self.fields):
            return ""
        verdict = self.model_verdict()
        return "" if verdict else repr(verdict)
