"""Run submissions through nbgrader's autograder, several at once."""

import compileall
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Collection, Generator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any

from nbgrader.converters import Autograde
from nbgrader.preprocessors import CheckCellMetadata

from .classroom import Classroom
from .sandbox import package_folders

_LIBRARIES = (
    "ipykernel.kernelapp, ipykernel.debugger, matplotlib.pyplot, matplotlib_inline.backend_inline, "
    "anywidget, sympy, cvxpy, pandas, sklearn.datasets, sklearn.model_selection, sklearn.svm"
)
_WORTH_COMPILING = 10  # submissions


def _start_worker(lifeline: Any) -> None:
    def end_with_the_command() -> None:
        try:
            lifeline.recv()
        finally:
            os._exit(1)  # a kernel ends by itself when its parent has gone

    threading.Thread(target=end_with_the_command, daemon=True).start()
    signal.signal(signal.SIGINT, lambda *_: os._exit(1))


def _compile_libraries() -> None:
    """A sandbox cannot save compiled modules, and some installers leave that to the first use."""
    for folder in package_folders():
        compileall.compile_dir(folder, quiet=2)
    subprocess.run([sys.executable, "-P", "-c", f"import {_LIBRARIES}"], capture_output=True)


def _run(folder: Path, name: str, student: str, sandbox: bool) -> str:
    room = Classroom(folder)
    config = room.config
    config.CourseStep.sandbox = sandbox
    # These checks are slow, and the cells' metadata all comes from the template, which had them.
    config.Exporter.optimistic_validation = True
    for stage in "sanitize_preprocessors", "autograde_preprocessors":
        config.Autograde[stage] = [s for s in config.Autograde[stage] if s is not CheckCellMetadata]
    try:
        room.run(Autograde, name, student)
    except (ValueError, OSError) as error:
        return str(error)
    return ""


def run_all(
    room: Classroom, name: str, students: Collection[str], jobs: int
) -> Generator[tuple[str, str], None, None]:
    """Yields a student and what went wrong, or "", as each run ends."""
    if not students:
        return
    sandbox = room.config.CourseStep.get("sandbox", True)
    if sandbox and len(students) >= _WORTH_COMPILING:
        _compile_libraries()
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(jobs, len(students)), context, _start_worker, (lifeline,))
    try:
        runs = {pool.submit(_run, room.folder, name, s, sandbox): s for s in students}
        for run in as_completed(runs):
            yield runs[run], run.result()
    except BrokenProcessPool:
        raise ValueError(
            "A grading process was ended, perhaps for lack of memory. What was graded is kept. "
            "Run the command again, with a smaller --jobs."
        ) from None
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()
