"""Keep exercises by their names, and turn a judgement into a verdict."""

import contextlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .read import is_blank
from .screening import screen
from .verdict import Unanswered, Verdict, Wrong

if TYPE_CHECKING:
    from ..drawing.scene import Scene
    from ..forms.derivation import Derivation
    from ..forms.fields import Field

Judge = Callable[[Any], str | bool | None]
Draw = Callable[[Any], "Scene | None"]

_PROMPT = "Put your answer in place of the three dots, then run the cell again."


@dataclass(frozen=True)
class Exercise:
    """A function that judges an answer, and perhaps one that draws it."""

    title: str
    judge: Judge
    draw: Draw | None = None
    fields: tuple["Field", ...] = ()
    working: "Derivation | None" = None

    @np.errstate(all="ignore")  # a wild answer may overflow, and is then simply wrong
    def __call__(self, answer: Any) -> Verdict:
        try:
            screen(answer)
        except Wrong as refusal:
            return Verdict(self.title, False, str(refusal))
        is_known = False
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
            is_known = mistake.known
        picture = None
        if self.draw:
            with contextlib.suppress(Wrong, Unanswered):  # what cannot be read cannot be drawn
                picture = self.draw(answer)
        return Verdict(self.title, correct, message, picture=picture, is_known_mistake=is_known)


# By name, and then by the module that defined it, with the newest last.
DEFINED: dict[str, dict[str, Exercise]] = {}


def tidy_name(name: str) -> str:
    """The same for "05.2" as for "5.2"."""
    return re.sub(r"^0+(?=\d+\.)", "", name.strip())


def exercise(
    name: str,
    picture: Draw | None = None,
    fields: Sequence["Field"] = (),
    working: "Derivation | None" = None,
) -> Callable[[Judge], Judge]:
    """Make the decorated function the judge of the exercise with this name, such as "A1".

    The judge raises `Wrong`, usually through `expect`, or returns a sentence for a right answer.
    `picture(answer)` gives a `Scene` to show with the verdict. `fields` make the form that `ask`
    shows. Without them, it is inferred from the judge. With `working`, the form can check a
    student's working line by line. Your newest definition of a name is the one that is used, even
    if the course has an exercise of that name.
    """
    if not isinstance(name, str) or not name.strip():
        raise ValueError('Give the exercise a name, in quotes, as in @exercise("A1").')

    def register(judge: Judge) -> Judge:
        versions = DEFINED.setdefault(tidy_name(name), {})
        module = str(getattr(judge, "__module__", ""))
        versions.pop(module, None)
        versions[module] = Exercise(
            f"Exercise {tidy_name(name)}", judge, picture, tuple(fields), working
        )
        return judge

    return register
