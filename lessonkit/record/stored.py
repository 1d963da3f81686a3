"""A record in a file that several kernels may share."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from . import files
from .events import Record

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


def _make_private(folder: Path) -> None:
    """The folder has its own rule, so Git ignores it in any repository."""
    if not folder.is_dir():
        folder.mkdir(exist_ok=True)
        (folder / ".gitignore").write_text("*\n", encoding="utf-8")


class StoredRecord(Record):
    """Each `merge` takes in what others have written, and then writes the union."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.place = path, str(path)
        self._seen: tuple[int, ...] = ()  # the state of the file when it was last read or written
        self._written = 0  # how many arrivals it held then
        self._lines: dict[str, str] = {}
        self._damage = ""
        self._keep()

    def _keep(self) -> None:
        """If the file cannot be written, the events wait in memory for the next try."""
        try:
            if self._written != self._arrivals or self._state() != self._seen:
                _make_private(self.path.parent)
                with _locked(self.path):
                    if self._state() != self._seen:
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
        try:
            theirs = files.read(self.path).events if state else []
        except files.Damaged:
            self._rescue()
            return
        self._take(theirs)
        # Two kernels that only read must not keep rewriting the file for each other.
        is_whole = {event["id"] for event in theirs} == {event["id"] for event in self.events}
        self._seen, self._written = state, self._arrivals if is_whole else -1

    def _rescue(self) -> None:
        aside = self.path.with_stem(f"damaged-{time.time_ns() // 10**6}")
        self._take(files.rescue(self.path.read_bytes()))
        self.path.rename(aside)
        self._seen, self._written = (), -1
        self._damage = (
            f"{self.path.name} was damaged. What could be read is back, "
            f"and the file as it was is kept beside it, as {aside.name}."
        )

    def _write(self) -> None:
        if self._written == self._arrivals:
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
        self._seen, self._written = self._state(), self._arrivals
