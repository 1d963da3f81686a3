"""Keep one submission within its share of the machine."""

import math
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
from traitlets import Integer
from traitlets.config import Configurable

MB = 1_000_000
_THREADS_EACH = 8
_MOST_FILES = 10_000
_PAUSE = 0.2  # seconds between looks


class Caps(Configurable):
    """What a submission may use in all. nbgrader_config.py can set them: c.Caps.memory_mb = ..."""

    memory_mb = Integer(2000).tag(config=True)
    disk_mb = Integer(500).tag(config=True)
    output_mb = Integer(50).tag(config=True)
    processes = Integer(64).tag(config=True)
    seconds = Integer(600).tag(config=True)

    def system_limits(self) -> dict[str, int]:
        """Limits that act at once, between two looks of the Watch, but on one process or file."""
        if sys.platform == "win32":
            return {}
        limits = {"RLIMIT_CORE": 0, "RLIMIT_FSIZE": self.disk_mb * MB, "RLIMIT_NOFILE": 1024}
        if sys.platform == "linux":
            limits["RLIMIT_DATA"] = self.memory_mb * MB
            # Before Linux 5.14 this counts all the user's threads. It never binds root.
            running = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
            limits["RLIMIT_NPROC"] = running + 2 * _THREADS_EACH * self.processes
        return limits


def _memory(processes: list[psutil.Process], exact: bool) -> int:
    """The quick sum counts a page once for each process that shares it."""
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            size = process.memory_info().rss
            if exact and sys.platform == "linux":
                with suppress(psutil.AccessDenied):
                    size = process.memory_full_info().pss
            total += size
    return total


def _threads(processes: list[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.num_threads()
    return total


def _files(scratch: Path, processes: list[psutil.Process]) -> Iterator[os.stat_result]:
    """Those in the folder, then those that are open and have no name, which Linux shows."""
    folders = [str(scratch)]
    while folders:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    yield entry.stat(follow_symlinks=False)
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
    for process in processes:
        with suppress(OSError):
            for link in Path(f"/proc/{process.pid}/fd").iterdir():
                with suppress(OSError):
                    if (file := link.stat()).st_nlink == 0:
                        yield file


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


class Watch(threading.Thread):
    """Ends a kernel, and all that it started, when together they pass a cap."""

    def __init__(self, pid: int, scratch: Path, caps: Caps) -> None:
        super().__init__(daemon=True)
        self.cause = ""  # what the submission did, if it was stopped
        self._scratch, self._caps = scratch, caps
        self._first = psutil.Process(pid)
        self._seen = {self._first}
        self._deadline = math.inf
        self._over = threading.Event()

    def start_clock(self) -> None:
        """A slow start is the machine's, so the time counts from the first cell."""
        self._deadline = min(self._deadline, time.monotonic() + self._caps.seconds)

    def _processes(self) -> list[psutil.Process]:
        found = set()
        with suppress(psutil.Error):
            found = set(self._first.children(recursive=True))
        # With no sandbox, a process whose parent has ended is no longer among the children.
        self._seen = found | {process for process in self._seen - found if process.is_running()}
        return list(self._seen)

    def _excess(self) -> str:
        caps, processes = self._caps, self._processes()
        if time.monotonic() > self._deadline:
            return f"ran for more than {caps.seconds} seconds in all"
        if len(processes) > caps.processes:
            return f"had more than {caps.processes} processes"
        if _threads(processes) > _THREADS_EACH * caps.processes:
            return f"had more than {_THREADS_EACH * caps.processes} threads"
        if all(_memory(processes, exact) > caps.memory_mb * MB for exact in (False, True)):
            return f"used more than {caps.memory_mb} MB of memory"
        sizes = {}
        try:
            for count, file in enumerate(_files(self._scratch, processes)):
                if count > _MOST_FILES:
                    return f"made more than {_MOST_FILES} files"
                sizes[file.st_dev, file.st_ino] = file.st_size
        except OSError:
            return "made a folder whose size cannot be read"
        if sum(sizes.values()) > caps.disk_mb * MB:
            return f"had more than {caps.disk_mb} MB of files"
        return ""

    def run(self) -> None:
        try:
            while not self._over.wait(_PAUSE):
                if cause := self._excess():
                    self.stop(cause)
        finally:
            # No search comes first: a sandbox ends with these, however fast the rest multiply.
            _kill([self._first, *self._seen])

    def stop(self, cause: str = "") -> None:
        self.cause = self.cause or cause
        self._over.set()
