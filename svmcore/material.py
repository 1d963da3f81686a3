"""The one lookup: it finds figures, exercises, practice topics and homework sets by name."""

import pkgutil
import re
from importlib import import_module
from types import ModuleType

BOOK = "svmbook"


def folders(inside: str = "") -> list[str]:
    """Where the material lies, or a part of it, such as "ch05" or "homework"."""
    return list(import_module(f"{BOOK}.{inside}" if inside else BOOK).__path__)


def names(inside: str = "") -> list[str]:
    """The modules that the material has there."""
    return sorted(module.name for module in pkgutil.iter_modules(folders(inside)))


def locate(inside: str, name: str) -> str | None:
    """A module's full name, as in locate("homework", "hw1"), if there is such a module."""
    if inside in names() and name in names(inside):
        return f"{BOOK}.{inside}.{name}"
    return None


def chapters() -> list[int]:
    """The numbers of the chapters."""
    return [int(name[2:]) for name in names() if re.fullmatch(r"ch\d\d", name)]


def of_chapter(chapter: int, name: str) -> ModuleType | None:
    """A chapter's "exercises" or "practice". Loading it makes them known."""
    module = locate(f"ch{chapter:02}", name)
    return import_module(module) if module else None
