"""One learner's record: a set of events that only grows. docs/answers-file.md has the format."""

from .events import Event, Record
from .files import NAME, read
from .whose import current, using

__all__ = ["NAME", "Event", "Record", "current", "read", "using"]
