"""The one lookup: it finds figures, exercises, practice topics and homework sets by name."""

import pkgutil
import re
import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import wraps
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from . import choices

if TYPE_CHECKING:
    from lessonkit.practice.problems import Problem, Topic

AnyTopic = TypeVar("AnyTopic", bound="Topic")

BOOK = "svmbook"
NO_SOLUTION = "This course leaves the worked solutions out."


def folders(inside: str = "") -> list[str]:
    """Where the material lies, or a part of it, such as "ch05" or "homework"."""
    return list(import_module(f"{BOOK}.{inside}" if inside else BOOK).__path__)


def names(inside: str = "") -> list[str]:
    """The modules that the material has there."""
    return sorted(module.name for module in pkgutil.iter_modules(folders(inside)))


def locate(inside: str, name: str) -> str | None:
    """A module's full name, as in locate("homework", "hw1"), if there is such a module.

    A hyphen in the name is an underscore in the module's.
    """
    module = name.replace("-", "_")
    if inside in names() and module in names(inside):
        return f"{BOOK}.{inside}.{module}"
    return None


def chapters() -> list[int]:
    """The numbers of the chapters."""
    return [int(name[2:]) for name in names() if re.fullmatch(r"ch\d\d", name)]


def of_chapter(chapter: int, name: str) -> ModuleType | None:
    """A chapter's "exercises" or "practice". Loading it makes them known."""
    module = locate(f"ch{chapter:02}", name)
    return import_module(module) if module else None


def own_module(name: str) -> ModuleType:
    """One of the modules that `course.toml` lists. That beside it comes before an installed one."""
    folder = choices.current().folder
    if folder and str(folder) not in sys.path:
        sys.path.append(str(folder))  # last, so that no file there hides a library
    spec = PathFinder.find_spec(name, [str(folder)]) if folder else None
    if spec and spec.loader and name not in sys.modules:
        sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]  # as `import` does, so that it can be mended and tried again
            raise
    return import_module(name)


def load_own() -> None:
    """Make the instructor's exercises and topics known: those of a package's modules too."""
    for name in choices.current().material or []:
        inside = getattr(own_module(name), "__path__", [])
        for part in pkgutil.iter_modules(inside):
            if part.name in ("exercises", "practice"):
                import_module(f"{name}.{part.name}")


def _unsolved(problem: "Problem") -> "Problem":
    picture = problem.picture
    unsolved = (lambda _: picture(False)) if picture else None
    return replace(problem, solution=[NO_SOLUTION], picture=unsolved)


def topic_as_chosen(topic: AnyTopic) -> AnyTopic:
    """The topic, whose questions have no worked solutions if the course leaves those out."""
    if choices.current().solutions:
        return topic

    @wraps(topic.recipe)
    def recipe(*arguments: Any) -> "Problem | None":
        problem = topic.recipe(*arguments)
        return problem and _unsolved(problem)

    return replace(topic, recipe=recipe)


def _is_elsewhere(topic: "Topic") -> bool:
    """A topic that a notebook defines is wanted there, whatever its chapter."""
    return topic.recipe.__module__ == "__main__"


def offered(topics: Mapping[str, "Topic"], with_cut: bool = False) -> dict[str, "Topic"]:
    """The topics as the course has them, by chapter. `with_cut` keeps those of cut chapters."""
    chosen = choices.current()
    return {
        name: topic if chosen.solutions else topic_as_chosen(topic)
        for name, topic in sorted(topics.items(), key=lambda item: item[1].chapter)
        if with_cut or chosen.has_chapter(topic.chapter) or _is_elsewhere(topic)
    }
