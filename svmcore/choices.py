"""An instructor's choices, from the `course.toml` of the course that the program runs in."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

FILE = "course.toml"
CONTENTS = Path("notebooks/README.md")
# A browser and Colab have no course folder. There, the choices are installed as this module.
INSTALLED = "svmcore_choices"

# For each key: its type, the type of its entries if it is a list, and an example.
_KEYS: dict[str, tuple[type, type | None, str]] = {
    "title": (str, None, '"SVMs in two weeks"'),
    "chapters": (list, int, "[0, 1, 4]"),
    "homework": (list, str, '["hw2"]'),
    "solutions": (bool, None, "false"),
    "material": (list, str, '["mycourse"]'),
}

_TAKEN = ("lessonkit", "svmcore", "svmbook", "svmteach", "numpy", "sympy", "run", INSTALLED)


@dataclass(frozen=True)
class Choices:
    """The defaults are the whole course.

    `folder` holds the file and the modules of `material`. `pages` has the name of each chapter's
    notebook, without its suffix, by the chapter's number.
    """

    title: str = ""
    chapters: list[int] | None = None
    homework: list[str] | None = None
    solutions: bool = True
    material: list[str] | None = None
    folder: Path | None = None
    pages: dict[int, str] = field(default_factory=dict)

    def has_chapter(self, number: int) -> bool:
        """Whether the chapter is taught."""
        return self.chapters is None or number in self.chapters

    def has_set(self, name: str) -> bool:
        """Whether the homework set is out."""
        return self.homework is None or name in self.homework

    def made(self) -> dict[str, Any]:
        """The keys whose values are not the defaults."""
        values = {key: getattr(self, key) for key in _KEYS}
        return {key: value for key, value in values.items() if value != getattr(Choices, key)}


def nearest(wrong: object, right: Iterable[str]) -> str:
    """A question that offers the most similar name, if there is any name."""
    import difflib

    near = difflib.get_close_matches(str(wrong).lower(), list(right), 1, cutoff=0)
    return f" Did you mean `{near[0]}`?" if near else ""


def module_path(folder: Path, name: str) -> Path:
    """The folder or the file of one of the instructor's modules."""
    return folder / name if (folder / name / "__init__.py").is_file() else folder / f"{name}.py"


def _check_value(key: str, value: Any) -> None:
    if key not in _KEYS:
        raise ValueError(
            f"there is no key `{key}`.{nearest(key, _KEYS)} The keys are {', '.join(_KEYS)}."
        )
    kind, entry, example = _KEYS[key]
    entries = value if isinstance(value, list) else []
    if type(value) is not kind or any(type(one) is not entry for one in entries):
        raise ValueError(f"`{key}` cannot be {value!r}. Write it as in: {key} = {example}")
    if key == "chapters" and not value:
        raise ValueError("`chapters` is empty. To teach all chapters, delete that line.")


def _check_module(folder: Path, name: str) -> None:
    import pkgutil

    if name in sys.stdlib_module_names or name in _TAKEN:
        raise ValueError(f"`material` has {name!r}, which is the name of a library. Rename it.")
    if not (re.fullmatch(r"(?!\d)\w+", name) and module_path(folder, name).exists()):
        beside = [module.name for module in pkgutil.iter_modules([str(folder)])]
        raise ValueError(
            f"`material` has {name!r}, but that is no module beside this file. For mycourse.py or "
            f'mycourse/__init__.py, write "mycourse".{nearest(name, beside)}'
        )


def read(folder: Path) -> Choices:
    """The choices in a course folder. A mistake in the file is a ValueError that names the key."""
    path = folder / FILE
    if not path.is_file():
        return Choices()
    import tomllib

    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        for key, value in values.items():
            _check_value(key, value)
        for name in values.get("material", []):
            _check_module(folder, name)
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        examples = "".join(f"\n  {key} = {example}" for key, (*_, example) in _KEYS.items())
        raise ValueError(f"{path} cannot be read: {error}. Write it as in:{examples}") from None
    except ValueError as error:
        raise ValueError(f"In {path}, {error}") from None
    chosen = Choices(**values, folder=folder.resolve())
    # Of several with one number, the shortest name is the chapter, and the others are its copies.
    for notebook in sorted((folder / CONTENTS.parent).glob("[0-9]*.ipynb"), key=_length):
        if chosen.has_chapter(number := int(re.split(r"[^0-9]", notebook.name)[0])):
            chosen.pages.setdefault(number, notebook.stem)
    return chosen


def _length(path: Path) -> tuple[int, str]:
    return len(path.name), path.name


def folder_around(start: Path) -> Path | None:
    """The course folder that `start` is in, if that has a `course.toml`."""
    folder = next((one for one in (start, *start.parents) if (one / CONTENTS).is_file()), None)
    return folder if folder and (folder / FILE).is_file() else None


@cache
def _installed() -> Choices:
    return Choices(**import_module(INSTALLED).CHOICES) if find_spec(INSTALLED) else Choices()


_in_use: list[Choices] = []


def current() -> Choices:
    """The choices that hold here."""
    if _in_use:
        return _in_use[-1]
    folder = folder_around(Path.cwd())
    return read(folder) if folder else _installed()


@contextmanager
def using(choices: Choices) -> Iterator[None]:
    """Let these choices hold for a while, wherever the program runs."""
    _in_use.append(choices)
    try:
        yield
    finally:
        _in_use.pop()
