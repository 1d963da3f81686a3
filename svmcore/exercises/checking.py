"""Find an exercise by its number, and check an answer to it."""

import re
from dataclasses import asdict
from typing import Any

from lessonkit import record
from lessonkit.answers import Verdict
from lessonkit.answers.registry import DEFINED, Exercise, tidy_name
from lessonkit.forms import marking
from lessonkit.forms.asking import Form

from .. import material


def _defined(by_the_book: bool) -> dict[str, Exercise]:
    """Kept apart, since a chapter's judges load late and must not replace anyone's own."""
    return {
        name: exercise
        for name, versions in DEFINED.items()
        for module, exercise in versions.items()
        if module.startswith(f"{material.BOOK}.") == by_the_book
    }


def numbers(chapter: int) -> list[str]:
    """The numbers of a chapter's exercises, in order."""
    material.of_chapter(chapter, "exercises")
    found = [number for number in _defined(by_the_book=True) if number.startswith(f"{chapter}.")]
    return sorted(found, key=lambda number: (int(re.split(r"\D", number)[1]), number))


def find(number: str) -> Exercise:
    """The exercise with this number or name. One's own comes before the course's."""
    if not isinstance(number, str):
        raise ValueError(
            "The exercise's number comes first, in quotes, as in "
            f'svm.check("5.2", answer). This call has {number!r} there.'
        )
    material.load_own()
    number, own = tidy_name(number), _defined(by_the_book=False)
    if number in own:
        return own[number]
    chapter = re.match(r"\d+(?=\.)", number)
    near = numbers(int(chapter[0])) if chapter else []
    if number in near:
        return _defined(by_the_book=True)[number]
    if chapter and near:
        known = f"Chapter {chapter[0]} has {', '.join(near)}."
    else:
        chapters = ", ".join(str(chapter) for chapter in material.chapters() if numbers(chapter))
        known = (
            f"The chapters with exercises are {chapters}, as in "
            'svm.check("5.2", answer). If a cell defines this exercise, run that cell first.'
        )
    if own:
        known += f" Defined here: {', '.join(own)}."
    raise ValueError(f"There is no exercise {number}. {known}")


def ask(number: str) -> Form:
    """Show an exercise as a form, to answer as on paper: `svm.ask("5.2")`."""
    exercise = find(number)
    return Form(tidy_name(number), exercise)


def _remember(key: str, verdict: Verdict) -> None:
    """Record an attempt, unless it repeats the last, as when all cells are run again."""
    parts, learner = [asdict(marking.mark_of("Your answer", verdict))], record.current()
    earlier = [e for e in learner.events if (e["kind"], e["key"]) == ("attempt", key)]
    if not earlier or earlier[-1].get("parts") != parts:
        attempt = {"values": [], "correct": verdict.correct, "parts": parts}
        learner.add({"kind": "attempt", "key": key, **attempt})


def check(number: str, answer: Any) -> Verdict:
    """Judge your answer to an exercise: `svm.check("5.2", answer)`.

    Give a number as an exact value (3/10, "2*sqrt(2) - 1") or as a decimal with three significant
    figures. The verdict shows itself in a notebook, and has `.correct` and `.message`.
    """
    verdict = marking.check(find(number), answer)
    if verdict.answered:
        _remember(tidy_name(number), verdict)
    return verdict
