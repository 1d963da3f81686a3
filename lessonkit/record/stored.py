"""A record in a file that several kernels may share."""

import json
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from . import files
from .events import Event, Record

_ABANDONED = 5  # seconds. A kernel that was killed while it wrote leaves its lock behind.


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """A folder is the lock, since making one is atomic on every system and network disk."""
    lock = path.with_name(f".{path.name}.lock")
    holder, since = None, time.monotonic()
    while True:
        with suppress(FileExistsError):
            lock.mkdir()
            break
        with suppress(FileNotFoundError):
            if holder != (made := lock.stat().st_mtime_ns):
                holder, since = made, time.monotonic()
            elif time.monotonic() - since > _ABANDONED:
                lock.rmdir()
        time.sleep(0.005)
    try:
        yield
    finally:
        with suppress(FileNotFoundError):
            lock.rmdir()


class StoredRecord(Record):
    """Each `merge` takes in what others have written, and then writes the union."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.place = path, str(path)
        self._seen: tuple[int, ...] = ()
        self._lines: dict[str, str] = {}
        self._damage, self._is_ahead = "", False
        self.merge([])

    def merge(self, events: Iterable[Event]) -> None:
        """Add the events. If the file cannot be written, they wait in memory for the next try."""
        self._is_ahead |= self._take(events)
        try:
            if self._is_ahead or self._state() != self._seen:
                with _locked(self.path):
                    self._read()
                    self._write()
            self.is_kept, self.notice = True, self._damage
        except (OSError, ValueError) as error:
            cause = f"{self.path}: {error.strerror}." if isinstance(error, OSError) else error
            self.is_kept, self.notice = False, f"Your answers cannot be saved. {cause}"

    def _state(self) -> tuple[int, ...]:
        with suppress(FileNotFoundError):
            found = self.path.stat()
            return found.st_ino, found.st_mtime_ns, found.st_size
        return ()

    def _read(self) -> None:
        state = self._state()
        if state == self._seen:
            return
        try:
            theirs = files.read(self.path).events if state else []
        except files.Damaged:
            data = self.path.read_bytes()
            aside = self.path.with_stem(f"{self.path.stem}-damaged-{time.time_ns() // 10**6}")
            aside.write_bytes(data)
            theirs, self._is_ahead = files.rescue(data), True
            self._damage = (
                f"{self.path.name} was damaged. What could be read is back, "
                f"and the file as it was is kept as {aside.name}."
            )
        self._take(theirs)
        # Somebody may have put another file in its place, such as a download.
        self._is_ahead |= {event["id"] for event in theirs} != {e["id"] for e in self.events}
        self._seen = state

    def _write(self) -> None:
        if not self._is_ahead:
            return
        known = self._lines
        self._lines = {e["id"]: known.get(e["id"]) or json.dumps(e) for e in self.events}
        draft = self.path.with_name(f".{self.path.name}.{self._id}")
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.write(files.as_text(self._lines.values()))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        self._seen, self._is_ahead = self._state(), False
