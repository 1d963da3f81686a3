"""Runs in a notebook's kernel: give each exercise and topic of an instructor's its model answer."""

from collections.abc import Callable, Iterator
from functools import partial

from IPython.display import publish_display_data

from lessonkit.answers.registry import DEFINED, Exercise
from lessonkit.forms.asking import Form
from lessonkit.practice.problems import Seed, Topic
from lessonkit.practice.question import Question
from svmcore import material
from svmcore.exercises.topics import all_topics

_SEEDS: list[Seed] = [*range(5), *(f"v{seed}" for seed in range(5))]


def _is_own(module: str) -> bool:
    return not module.startswith(f"{material.BOOK}.")


def _try_exercise(name: str, exercise: Exercise) -> str:
    return Form(name, exercise).rehearse()


def _try_topic(topic: Topic) -> str:
    troubles = ((seed, Question(topic, seed).rehearse()) for seed in _SEEDS)
    return next((f"With the seed {seed!r}: {said}" for seed, said in troubles if said), "")


def _trials() -> Iterator[tuple[str, Callable[[], str]]]:
    for name, topic in all_topics(with_cut=True).items():
        if _is_own(topic.recipe.__module__):
            yield f"the topic {name}", partial(_try_topic, topic)
    for name, versions in DEFINED.items():
        for module, exercise in versions.items():
            if _is_own(module) and exercise.fields:
                yield f"exercise {name}", partial(_try_exercise, name, exercise)


def try_all() -> None:
    """Show a line for each that fails, as an output of its own kind."""
    lines = []
    for what, trial in list(_trials()):
        try:
            trouble = trial()
        except Exception as error:
            trouble = f"{type(error).__name__}: {error}"
        if trouble:
            lines.append(f"The solution of {what} fails. {trouble}")
    publish_display_data({"text/x-troubles": "\n".join(lines)})
