"""Practice without end: find a topic by its name, or draw a mock exam from them all."""

import difflib
import re
from typing import overload

from lessonkit.practice.exam import Exam
from lessonkit.practice.problems import TOPICS, Topic
from lessonkit.practice.question import Question, whole_seed

from .. import material


def all_topics() -> dict[str, Topic]:
    """Every topic by its name, in the order of the chapters."""
    for chapter in material.chapters():
        material.of_chapter(chapter, "practice")
    return dict(sorted(TOPICS.items(), key=lambda item: item[1].chapter))


class Topics(tuple[str, ...]):
    """The topics' names, in the order of the chapters. A notebook shows them as a table."""

    def _repr_markdown_(self) -> str:
        rows = [f"| {TOPICS[n].chapter} | `{n}` | {TOPICS[n].recipe.__doc__} |" for n in self]
        return "\n".join(["| Chapter | Topic | What is asked |", "|--:|:--|:--|", *rows])


@overload
def practice(topic: None = None, seed: None = None) -> Topics: ...
@overload
def practice(topic: str, seed: int | None = None) -> Question: ...
def practice(topic: str | None = None, seed: int | None = None) -> Topics | Question:
    """A question with fresh numbers: `svm.practice("distance", seed=7)`. With no topic, the topics.

    The question has `.text`, `.check(answer)`, `.solution` and `.figure`, which may be None.
    The same seed always gives the same question. Without one, a new seed is drawn and shown.
    """
    topics = all_topics()
    if topic is None and seed is None:
        return Topics(topics)
    name = re.sub(r"[\s_]+", "-", str(topic).strip().lower())
    if name not in topics:
        near = difflib.get_close_matches(name, topics, 1)
        guess = f" Did you mean {near[0]!r}?" if near else ""
        raise ValueError(f"There is no topic {topic!r}.{guess} The topics: {', '.join(topics)}.")
    return Question(topics[name], whole_seed(seed))


def mock_exam(seed: int | None = None) -> Exam:
    """A mock exam of 90 minutes. The same seed gives the same exam, and another a new one."""
    topics, review = all_topics(), material.of_chapter(14, "exam")
    assert review
    plan = [[topics[name] for name in line.split()] for line in review.PLAN]
    return Exam(whole_seed(seed), plan, practice_call="svm.practice")
