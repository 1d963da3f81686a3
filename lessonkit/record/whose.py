"""Which record is the current one. Only a person at a notebook gets the file."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from .events import Record
from .files import NAME
from .stored import StoredRecord

_FOLDER = "my-answers"
_in_use: ContextVar[Record | None] = ContextVar("record", default=None)
_in_memory = Record()


def _is_attended() -> bool:
    """A program that runs notebooks, such as a build or a grader, says that it cannot type."""
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    return bool(getattr(shell, "parent_header", {}).get("content", {}).get("allow_stdin"))


def course_folder(start: Path) -> Path:
    """The copy of the course that `start` is in, or else `start` itself."""
    folders = (start, *start.parents)
    return next((one for one in folders if (one / "notebooks/README.md").is_file()), start)


@cache
def _stored() -> Record:
    return StoredRecord(course_folder(Path.cwd()) / _FOLDER / NAME)


def current() -> Record:
    """The learner's record. For a program it is in memory only, and starts empty."""
    return _in_use.get() or (_stored() if _is_attended() else _in_memory)


@contextmanager
def using(record: Record) -> Iterator[Record]:
    """Make this record the current one for a while, as a host does for each request."""
    token = _in_use.set(record)
    try:
        yield record
    finally:
        _in_use.reset(token)
