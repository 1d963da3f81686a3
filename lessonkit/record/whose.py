"""Which record is the current one. Only a person at a notebook gets the file."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from .events import Record
from .files import NAME
from .stored import StoredRecord

_in_use = [Record()]


def _is_attended() -> bool:
    """A program that runs notebooks, such as a build or a grader, says that it cannot type."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return bool(getattr(shell, "parent_header", {}).get("content", {}).get("allow_stdin"))


def course_folder(start: Path) -> Path:
    """The copy of the course that `start` is in, or else `start` itself."""
    folders = (start, *start.parents)
    return next((one for one in folders if (one / "notebooks/README.md").is_file()), start)


@cache
def _stored() -> Record:
    return StoredRecord(course_folder(Path.cwd()) / NAME)


def current() -> Record:
    """The learner's record. For a program it is in memory only, and starts empty."""
    return _stored() if len(_in_use) == 1 and _is_attended() else _in_use[-1]


@contextmanager
def using(record: Record) -> Iterator[Record]:
    """Make this record the current one for a while, as a host does for each request."""
    _in_use.append(record)
    try:
        yield record
    finally:
        _in_use.pop()
