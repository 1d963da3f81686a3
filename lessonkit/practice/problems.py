"""What a topic gives: a problem in parts, with its exact answers and its likely mistakes."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from ..answers import expect, read, splitting
from ..draws import Draw, small

if TYPE_CHECKING:
    from ..drawing import Scene
    from ..forms.derivation import Derivation

Seed = int | str
_TRIES = 100_000


def exact(values: Any) -> Any:
    """An array of fractions, so that no question depends on a processor's rounding."""
    return np.vectorize(Fraction, otypes=[object])(np.array(values, dtype=object))


@dataclass(frozen=True)
class Part:
    """One thing to find: a number, a vector, one of the `options`, a set of them, or a formula.

    Each of the `mistakes` is a wrong value and its cause. `hint` meets any other wrong answer.
    With `bound="≤"`, a number may be written as "h ≤ 3".
    """

    name: str
    right: Any
    hint: str
    mistakes: Sequence[tuple[Any, str]] = ()
    _: KW_ONLY
    options: Sequence[str] = ()
    symbols: str = ""
    bound: expect.Bound = ""

    @property
    def is_set(self) -> bool:
        """Whether the answer is any number of the options."""
        return isinstance(self.right, frozenset)

    @property
    def form(self) -> str:
        """How the answer is laid out."""
        if self.is_set or np.ndim(self.right):
            return f"[{self.name}]"
        return f'"{self.name}"' if self.symbols or "".join(self.options).isalpha() else self.name

    def judge(self, answer: Any) -> None:
        """Raise `Wrong` unless the answer is right."""
        if isinstance(answer, str):  # an exam has no second try, so "D²/ρ² = ..." must count
            answer = splitting.without_name(answer, self.name)
        if self.symbols:
            expect.formula(answer, self.right, self.symbols, self.mistakes, self.hint)
        elif self.is_set:
            given = read.choices(answer, self.options)
            for value, cause in self.mistakes:
                expect.that(given != value, cause, known=True)
            extra = min(given - self.right, default="")
            expect.that(not extra, f"Point {extra} does not belong in your list. {self.hint}")
            expect.that(given == self.right, f"Your list is not complete. {self.hint}")
        elif self.options:
            option = read.choice(answer, self.options)
            cause = dict(self.mistakes).get(option, "")
            expect.that(option == self.right, cause or self.hint, known=bool(cause))
        elif np.ndim(self.right):
            expect.array(answer, self.right, self.mistakes, self.hint)
        else:
            expect.number(answer, self.right, self.mistakes, self.hint, bound=self.bound)

    def is_fair(self) -> bool:
        """Whether the numbers suit paper, and each mistake can be told from all other answers."""
        values = [self.right, *(value for value, _ in self.mistakes)]
        if self.options or self.symbols:
            return bool(self.right) and len(set(values)) == len(values)
        rows = [np.ravel(exact(value)) for value in values]
        return small(*rows[0], denominator=40) and all(
            (20 * abs(one - other) > abs(one)).any() for one, other in combinations(rows, 2)
        )


def points_part(name: str, right: Any, hint: str, mistakes: Sequence[tuple[Any, str]] = ()) -> Part:
    """A part whose answer is some of the numbered points. Each value has a truth for each point."""

    def chosen(truths: Any) -> frozenset[str]:
        return frozenset(str(row + 1) for row in np.flatnonzero(truths))

    wrong = [(chosen(truths), cause) for truths, cause in mistakes]
    return Part(name, chosen(right), hint, wrong, options=[str(i + 1) for i in range(len(right))])


@dataclass(frozen=True)
class Step:
    """One thing to find on the way. `value` is a function of earlier steps, or a constant.

    The function's parameters are the `key`s of earlier steps, and it is given the student's own
    values, so a mistake costs once. Numbers come as fractions, vectors as arrays of them, an option
    as its name, points as an array of truths, and a formula as a function of its symbols. The
    value of each of the `mistakes` may be such a function too.

    A step whose `label` is the name of a part is that part, and has its hint, mistakes and options.
    With `points=n`, the value is a truth for each of n points.
    """

    key: str
    label: str
    prompt: str
    value: Any
    hint: str = ""
    mistakes: Sequence[tuple[Any, str]] = ()
    _: KW_ONLY
    options: Sequence[str] = ()
    symbols: str = ""
    points: int = 0


@dataclass(frozen=True)
class Problem:
    """A question's words and numbers. `given` holds the numbers that the text or picture shows.

    `picture(solved)` draws the question, or its solution. A set is chosen among the points
    `given["X"]`. Text and solution are lists of paragraphs. The `steps` lead to every part.
    """

    given: Mapping[str, Any]
    text: Sequence[str]
    parts: Sequence[Part]
    solution: Sequence[str]
    picture: "Callable[[bool], Scene] | None" = None
    _: KW_ONLY
    steps: Sequence[Step] = ()
    working: "Derivation | None" = None


Recipe = Callable[[Draw], Problem | None] | Callable[[Draw, bool], Problem | None]


@dataclass(frozen=True)
class Topic:
    """One kind of question, and the section that teaches it."""

    name: str
    chapter: int
    section: str
    recipe: Recipe

    def problem(self, seed: Seed) -> Problem:
        """The first fair problem that the seed leads to. A recipe gives None for bad numbers.

        A recipe may have a second parameter, `varied`. It is true for a seed such as "v7", and
        false for a whole number, whose question has been handed out and must stay as it is.
        """
        draw = Draw("practice", self.name, seed)
        recipe: Callable[..., Problem | None] = self.recipe
        has_varied = "varied" in inspect.signature(recipe).parameters
        for _ in range(_TRIES):
            problem = recipe(draw, isinstance(seed, str)) if has_varied else recipe(draw)
            if problem and all(part.is_fair() for part in problem.parts):
                return problem
        raise ValueError(
            f"The topic {self.name!r} gave no fair question in {_TRIES:,} tries. Its answers must "
            "be small fractions, and each mistake must differ from the answer and from the others."
        )


TOPICS: dict[str, Topic] = {}


def topic(chapter: int, section: str) -> Callable[[Recipe], Recipe]:
    """Offer the decorated recipe under its own name. Its docstring says what is asked."""

    def register(recipe: Recipe) -> Recipe:
        name = recipe.__name__.replace("_", "-")
        TOPICS[name] = Topic(name, chapter, section, recipe)
        return recipe

    return register
