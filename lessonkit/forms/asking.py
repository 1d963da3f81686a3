"""An exercise as a form."""

from ..answers.registry import Exercise


class Form:
    """An exercise's fields."""

    def __init__(self, name: str, exercise: Exercise) -> None:
        self.name, self.exercise = name, exercise

    def __repr__(self) -> str:
        return f"{self.exercise.title}: " + ", ".join(f.label for f in self.exercise.fields)
