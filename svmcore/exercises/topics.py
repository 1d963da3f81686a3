"""Practice without end: all the topics, and a question on one of them."""

import difflib
import re
from typing import overload

from lessonkit.practice.problems import TOPICS, Topic
from lessonkit.practice.question import Question, question_seed

from .. import material


def all_topics(with_cut: bool = False) -> dict[str, Topic]:
    """The course's topics by name, in the order of the chapters. See `material.offered`."""
    for chapter in material.chapters():
        material.of_chapter(chapter, "practice")
    material.load_own()
    return material.offered(TOPICS, with_cut)


def find_topic(name: object, with_cut: bool = False) -> Topic:
    """The topic with this name. An error gives the nearest names."""
    topics, wanted = all_topics(with_cut), re.sub(r"[\s_]+", "-", str(name).strip().lower())
    if wanted in topics:
        return topics[wanted]
    if cut := all_topics(with_cut=True).get(wanted):
        raise ValueError(f"{wanted} is a topic of chapter {cut.chapter}, which course.toml cuts.")
    holding = [known for known in topics if wanted and wanted in known]
    near = list(dict.fromkeys([*holding, *difflib.get_close_matches(wanted, topics)]))[:4]
    if near:
        raise ValueError(
            f"There is no topic {name!r}. Did you mean {' or '.join(map(repr, near))}?"
        )
    raise ValueError(f"There is no topic {name!r}. The topics: {', '.join(topics)}.")


class Topics(tuple[str, ...]):
    """The topics' names, in the order of the chapters. A notebook shows them as a table."""

    def _repr_markdown_(self) -> str:
        rows = [f"| {TOPICS[n].chapter} | `{n}` | {TOPICS[n].recipe.__doc__} |" for n in self]
        return "\n".join(["| Chapter | Topic | What is asked |", "|--:|:--|:--|", *rows])


@overload
def practice(topic: None = None, seed: None = None) -> Topics: ...
@overload
def practice(topic: str, seed: int | str | None = None) -> Question: ...
def practice(topic: str | None = None, seed: int | str | None = None) -> Topics | Question:
    """A question with fresh numbers: `svm.practice("distance", seed=7)`. With no topic, the topics.

    The question has `.text`, `.check(answer)`, `.solution` and `.figure`, which may be None.
    The same seed always gives the same question. Without one, a new seed is drawn and shown.
    """
    topics = all_topics()
    if topic is None and seed is None:
        return Topics(topics)
    return Question(find_topic(topic, with_cut=True), question_seed(seed))
