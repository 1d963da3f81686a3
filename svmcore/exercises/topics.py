"""Practice without end. Each `on_*` module has topics, written as `problems.py` describes."""

import difflib
import re
from typing import overload

from lessonkit.practice.problems import TOPICS
from lessonkit.practice.question import Question, whole_seed

from .practice import (
    on_generalization,
    on_geometry,
    on_hard_margin,
    on_kernels,
    on_learners,
    on_multipliers,
    on_settings,
    on_soft_margin,
    on_training,
)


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
    if topic is None and seed is None:
        return Topics(sorted(TOPICS, key=lambda name: TOPICS[name].chapter))
    name = re.sub(r"[\s_]+", "-", str(topic).strip().lower())
    if name not in TOPICS:
        near = difflib.get_close_matches(name, TOPICS, 1)
        guess = f" Did you mean {near[0]!r}?" if near else ""
        raise ValueError(
            f"There is no topic {topic!r}.{guess} The topics: {', '.join(practice())}."
        )
    return Question(TOPICS[name], whole_seed(seed))
