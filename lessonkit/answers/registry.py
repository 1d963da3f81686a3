"""Find an exercise by its number, and turn its judgement into a verdict."""

import contextlib
import pkgutil
import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from .read import is_blank
from .screening import screen
from .verdict import Unanswered, Verdict, Wrong

if TYPE_CHECKING:
    from ..drawing.scene import Scene

Judge = Callable[[Any], str | bool | None]
Draw = Callable[[Any], "Scene | None"]

_PROMPT = "Put your answer in place of the three dots, then run the cell again."


@dataclass(frozen=True)
class Exercise:
    """A function that judges an answer, and perhaps one that draws it."""

    title: str
    judge: Judge
    draw: Draw | None = None

    @np.errstate(all="ignore")  # a wild answer may overflow, and is then simply wrong
    def __call__(self, answer: Any) -> Verdict:
        try:
            screen(answer)
        except Wrong as refusal:
            return Verdict(self.title, False, str(refusal))
        try:
            if is_blank(answer):
                raise Unanswered
            said = self.judge(answer)
            correct = bool(said) if isinstance(said, bool | np.bool_) else True
            message = said if isinstance(said, str) else ""
        except Unanswered as blank:
            return Verdict(self.title, False, str(blank) or _PROMPT, answered=False)
        except Wrong as mistake:
            correct, message = False, str(mistake)
        picture = None
        if self.draw:
            with contextlib.suppress(Wrong, Unanswered):  # what cannot be read cannot be drawn
                picture = self.draw(answer)
        return Verdict(self.title, correct, message, picture=picture)


# Kept apart, since a chapter's judges load late and must not replace anyone's own.
_COURSE: dict[str, Exercise] = {}
_OWN: dict[str, Exercise] = {}


def _tidy(name: str) -> str:
    return re.sub(r"^0+(?=\d+\.)", "", name.strip())


def exercise(name: str, picture: Draw | None = None) -> Callable[[Judge], Judge]:
    """Make the decorated function the judge of the exercise with this name, such as "A1".

    The judge raises `Wrong`, usually through `expect`, or returns a sentence for a right answer.
    `picture(answer)` gives a `Scene` to show with the verdict. Your newest definition of a name
    is the one that `check` uses, even if the course has an exercise of that name.
    """
    if not isinstance(name, str) or not name.strip():
        raise ValueError('Give the exercise a name, in quotes, as in @exercise("A1").')

    def register(judge: Judge) -> Judge:
        is_ours = str(getattr(judge, "__module__", "")).startswith(f"{__package__}.chapters.")
        table = _COURSE if is_ours else _OWN
        table[_tidy(name)] = Exercise(f"Exercise {_tidy(name)}", judge, picture)
        return judge

    return register


def _chapters() -> list[int]:
    modules = pkgutil.iter_modules([str(Path(__file__).with_name("chapters"))])
    return sorted(int(m.name[2:]) for m in modules if re.fullmatch(r"ex\d\d", m.name))


def numbers(chapter: int) -> list[str]:
    """The numbers of a chapter's exercises, in order."""
    if chapter in _chapters():
        import_module(f"{__package__}.chapters.ex{chapter:02}")
    found = [number for number in _COURSE if number.startswith(f"{chapter}.")]
    return sorted(found, key=lambda number: (int(re.split(r"\D", number)[1]), number))


def check(number: str, answer: Any) -> Verdict:
    """Judge your answer to an exercise: `svm.check("5.2", answer)`.

    Give a number as an exact value (3/10, "2*sqrt(2) - 1") or as a decimal with three significant
    figures. The verdict shows itself in a notebook, and has `.correct` and `.message`.
    """
    if not isinstance(number, str):
        raise ValueError(
            "The exercise's number comes first, in quotes, as in "
            f'svm.check("5.2", answer). This call has {number!r} there.'
        )
    number = _tidy(number)
    if number in _OWN:
        return _OWN[number](answer)
    chapter = re.match(r"\d+(?=\.)", number)
    near = numbers(int(chapter[0])) if chapter else []
    if number in near:
        return _COURSE[number](answer)
    if chapter and near:
        known = f"Chapter {chapter[0]} has {', '.join(near)}."
    else:
        known = (
            f"The chapters with exercises are {', '.join(map(str, _chapters()))}, as in "
            'svm.check("5.2", answer). If a cell defines this exercise, run that cell first.'
        )
    own = f" Defined here: {', '.join(_OWN)}." if _OWN else ""
    raise ValueError(f"There is no exercise {number}. {known}{own}")
