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


def find(inside: str, name: str) -> ModuleType | None:
    """A module, as in find("ch05", "exercises") or find("homework", "hw1"), if there is one."""
    if inside in names() and name in names(inside):
        return import_module(f"{BOOK}.{inside}.{name}")
    return None


def chapters() -> list[int]:
    """The numbers of the chapters."""
    return [int(name[2:]) for name in names() if re.fullmatch(r"ch\d\d", name)]


def of_chapter(chapter: int, name: str) -> ModuleType | None:
    """A chapter's "exercises" or "practice". Loading it makes them known."""
    return find(f"ch{chapter:02}", name)
