"""Which questions an exam has, and what each is worth."""

import inspect
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice, zip_longest
from typing import Any

from ..draws import Draw
from .problems import Part, Problem, Recipe, Seed, Step, Topic
from .question import Question

MARKS = 6  # for a question on one topic, shared equally among its parts
_MARKS_FOR_A_LINKED_PART = 3
_MINUTES_FOR_A_MARK = 1.25
_FEWEST, _MOST, _MOST_LINKED = 4, 12, 5

Drawn = tuple[Topic, Seed]


@dataclass(frozen=True)
class Linked(Topic):
    """A long question, whose parts follow from each other. `tests` has a topic for each part."""

    tests: tuple[str, ...] = field(kw_only=True)

    @classmethod
    def of(cls, recipe: Recipe, chapter: int, tests: str) -> "Linked":
        """`tests` names the topics, with spaces between them."""
        return cls(f"final {recipe.__name__}", chapter, "", recipe, tests=tuple(tests.split()))


def linked_problem(
    given: Mapping[str, Any], text: Sequence[str], steps: Sequence[Step], solution: Sequence[str]
) -> Problem:
    """A problem in which every step is a part, so that a mistake can be carried forward."""
    known: dict[str, Any] = {}
    for step in steps:
        needs = inspect.signature(step.value).parameters if callable(step.value) else None
        known[step.key] = step.value if needs is None else step.value(*map(known.get, needs))
    parts = [Part(s.label, known[s.key], s.hint, s.mistakes, options=s.options) for s in steps]
    prompts = [f"{step.label.split()[0]} {step.prompt}" for step in steps]
    return Problem(given, [*text, *prompts], parts, solution, steps=steps)


def marks_for(topic: Topic) -> int:
    """What a question on it is worth."""
    return _MARKS_FOR_A_LINKED_PART * len(topic.tests) if isinstance(topic, Linked) else MARKS


def from_plan(seed: int, plan: Sequence[Sequence[Topic]]) -> list[Drawn]:
    """One question from each line. Such exams have been handed out, so these draws must stay."""
    draw = Draw("exam", seed)
    return [(draw.choice(topics), draw.integer(0, 99_999)) for topics in plan]


def _spread(draw: Draw, topics: Sequence[Topic], count: int) -> list[Topic]:
    """No chapter gives a second topic before each has given one."""
    chapters = draw.shuffled(sorted({topic.chapter for topic in topics}))
    piles = [draw.shuffled([t for t in topics if t.chapter == chapter]) for chapter in chapters]
    dealt = [topic for turn in zip_longest(*piles) for topic in turn if topic]
    return list(islice(cycle(dealt), count))


def from_topics(seed: Seed, topics: Sequence[Topic], linked: Sequence[Linked]) -> list[Drawn]:
    """Long questions if there are any, and short ones from the topics that those leave out."""
    draw = Draw("exam of any topics", seed)
    long = draw.shuffled(linked)[:_MOST_LINKED]
    tested = {name for question in long for name in question.tests}
    others = [topic for topic in topics if topic.name not in tested]
    if long:
        count = min(len(others), _MOST_LINKED - len(long))
    else:
        count = min(max(len(topics), _FEWEST), _MOST)
    chosen = sorted([*long, *_spread(draw, others, count)], key=lambda topic: topic.chapter)
    return [(topic, f"v{draw.integer(0, 999_999)}") for topic in chosen]


class Paper:
    """The questions of one exam. `key` names it in the record."""

    def __init__(self, key: str, title: str, drawn: Sequence[Drawn], carries: bool) -> None:
        self.key, self.title, self.drawn, self.carries = key, title, drawn, carries
        self.worth = [marks_for(topic) for topic, _ in drawn]
        self.minutes = 5 * math.ceil(_MINUTES_FOR_A_MARK * sum(self.worth) / 5)
        self.questions = [
            Question(topic, seed, f"Question {n} ({marks_for(topic)} marks)", f"{key}/{n}")
            for n, (topic, seed) in enumerate(drawn, start=1)
        ]

    def tested(self, index: int) -> Sequence[str]:
        """The topic of each part of a question."""
        topic, parts = self.drawn[index][0], self.questions[index].sheet.problem.parts
        return topic.tests if isinstance(topic, Linked) else [topic.name for _ in parts]

    def earned(self, index: int, right: Sequence[bool]) -> int:
        """A question's marks, if these of its parts are right."""
        return self.worth[index] * sum(right) // len(right)

    @property
    def size(self) -> str:
        """Its questions, marks and minutes."""
        count = len(self.questions)
        questions = "1 question" if count == 1 else f"{count} questions"
        return f"{questions}, {sum(self.worth)} marks, {self.minutes} minutes"
