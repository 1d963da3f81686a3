"""Run one submission's cells: in a scratch folder, in the sandbox, within the caps."""

import json
import shutil
import signal
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import IO, Any

import psutil
import zmq
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbgrader.preprocessors import Execute
from traitlets import default

from ..jupyter.sockets import sockets_in
from . import kernel, sandbox
from .caps import MB, Caps, Watch
from .steps import CourseStep, MachineFault, Step

_PRINTED = 200_000  # characters that are kept of what one cell prints
_CUT = "\n... The rest of this cell's text was not kept ...\n"


class Stopped(RuntimeError):
    """A submission ended its kernel, or passed a cap."""


@cache
def _font_lists() -> list[Path]:
    """Each kernel has a new home folder, and would search for fonts again."""
    import matplotlib.font_manager  # makes the list, if there is none

    return list(Path(matplotlib.get_cachedir()).glob("fontlist-*.json"))


def _furnish(scratch: Path, beside: Path) -> None:
    """Copy in the files beside the notebook. The notebook itself has the hidden tests."""

    def left_out(folder: str, names: list[str]) -> list[str]:
        return [n for n in names if n.endswith(".ipynb") or Path(folder, n).is_symlink()]

    work = scratch / "work"
    shutil.copytree(
        beside, work, ignore=left_out, copy_function=shutil.copyfile, dirs_exist_ok=True
    )
    for fonts in _font_lists():
        shutil.copy(fonts, scratch / "home")


def _check_sandbox(beside: Path) -> None:
    try:
        sandbox.require()
    except ValueError as error:
        raise MachineFault(str(error)) from None
    for shown in sandbox.readable():
        if beside.resolve().is_relative_to(shown):
            raise MachineFault(f"Students' code can read {shown}. Move the class's folder out.")


def _name(cell: NotebookNode) -> str:
    """As a marker can find it: grading adds cells, so a number would mislead."""
    if grade_id := cell.metadata.get("nbgrader", {}).get("grade_id"):
        return f"the cell {grade_id}"
    first_line = cell.source.strip().partition("\n")[0]
    return f"the cell that begins {first_line[:60]!r}"


class _Kernel(AsyncKernelManager):
    """Always this Python, whichever kernel the notebook names."""

    scratch: Path
    caps: Caps
    sandboxed: bool
    complaints: IO[bytes]
    process: "subprocess.Popen[bytes]"
    watch: Watch | None = None

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        words = [sys.executable, "-P", kernel.__file__, json.dumps(self.caps.system_limits())]
        words += ["-f", self.connection_file, "--InteractiveShellApp.ignore_cwd=True"]
        words += extra_arguments or []
        return sandbox.wrap(words, self.scratch) if self.sandboxed else words

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        options.update(cwd=str(self.scratch / "work"), env=sandbox.environment(self.scratch))
        await super().start_kernel(**options, stdout=subprocess.DEVNULL, stderr=self.complaints)
        self.process = self.provisioner.process  # type: ignore[union-attr]
        self.watch = Watch(self.process.pid, self.scratch, self.caps)
        self.watch.start()

    def client(self, **options: Any) -> Any:
        client = super().client(**options)
        client.context.setsockopt(zmq.MAXMSGSIZE, self.caps.output_mb * MB)
        return client

    def end(self) -> None:
        if self.watch:
            self.watch.stop()
            self.watch.join()

    def last_words(self) -> str:
        self.complaints.seek(0)
        lines = self.complaints.read(100_000).decode(errors="replace").strip().splitlines()
        return lines[-1] if lines else ""


class ExecuteInSandbox(Execute, CourseStep):
    """nbgrader's Execute step, for code that nobody has read."""

    _kernel: _Kernel

    @default("iopub_timeout")
    def _patience(self) -> int:
        return 15  # seconds for a cell to stop, and its output to arrive, on a busy machine

    def create_kernel_manager(self) -> AsyncKernelManager:
        return self._kernel

    def preprocess(self, notebook: NotebookNode, resources: Any = None, km: Any = None) -> Step:
        beside = Path(resources["metadata"]["path"])
        if self.sandbox:
            _check_sandbox(beside)
        self.shutdown_kernel = "immediate"
        self._begun, self._received = False, 0
        with sandbox.scratch_folder() as scratch, tempfile.TemporaryFile() as complaints:
            config = sockets_in(scratch)
            self._kernel = _Kernel(config=config, connection_file=str(scratch / "kernel.json"))
            self._kernel.scratch, self._kernel.caps = scratch, Caps(config=self.config)
            self._kernel.sandboxed, self._kernel.complaints = self.sandbox, complaints
            try:
                _furnish(scratch, beside)
                return super().preprocess(notebook, resources)
            except (OSError, RuntimeError) as error:
                if self._begun:
                    raise
                if self._kernel.watch and self._kernel.watch.cause:
                    raise Stopped(f"Before any cell, it {self._kernel.watch.cause}.") from None
                said = self._kernel.last_words() or error
                raise MachineFault(f"The kernel did not start: {said}") from None
            finally:
                self._kernel.end()

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Step:
        self._begun, self._printed = True, 0
        if self._kernel.watch:
            self._kernel.watch.start_clock()
        try:
            super().preprocess_cell(cell, resources, index)
        except (DeadKernelError, CellTimeoutError):
            raise self._failure(cell) from None
        if self._kernel.watch and self._kernel.watch.cause:
            raise self._failure(cell)
        lacked_memory = any(out.get("ename") == "MemoryError" for out in cell.get("outputs", []))
        if lacked_memory and psutil.virtual_memory().available < self._kernel.caps.memory_mb * MB:
            raise MachineFault(f"This machine was short of memory in {_name(cell)}.")
        return cell, self.resources

    def _failure(self, cell: NotebookNode) -> RuntimeError:
        where, status = _name(cell), self._kernel.process.poll()
        if self._kernel.watch and self._kernel.watch.cause:
            return Stopped(f"It was stopped in {where}: it {self._kernel.watch.cause}.")
        if status is None:
            return Stopped(f"It was stopped in {where}: it would not end, or showed too much.")
        # Linux kills a process when memory runs out. bubblewrap reports a signal as a shell does.
        if sys.platform != "win32" and status in (-signal.SIGKILL, 128 + signal.SIGKILL):
            return MachineFault(f"Kernel died in {where}: killed, perhaps for lack of memory.")
        return Stopped(f"Kernel died in {where}.")

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> Any:
        """Cut long text short as it arrives. Too much of anything else stops the submission."""
        content, caps, watch = msg["content"], self._kernel.caps, self._kernel.watch
        if msg["msg_type"] == "stream":
            room = _PRINTED - self._printed
            if room < 0:
                return None
            self._printed += len(content["text"])
            if self._printed > _PRINTED:
                content["text"] = content["text"][:room] + _CUT
        self._received += len(str(content)) + sum(map(len, msg.get("buffers", [])))
        if watch and self._received > caps.output_mb * MB:
            watch.stop(f"showed more than {caps.output_mb} MB of output")
            return None
        return super().process_message(msg, cell, cell_index)
