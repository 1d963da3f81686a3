"""The conditions under which a solver runs: BLAS threads, overflow and a line of progress."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

import numpy as np

from lessonkit.threads import one_thread

Report = Callable[[str], None]

QUIET_SECONDS = 3.0


@contextmanager
def running(rows: int) -> Iterator[Report]:
    """Give a function that reports progress. It prints nothing in the first few seconds."""
    start, shown = monotonic(), 0.0

    def report(status: str) -> None:
        nonlocal shown
        seconds = monotonic() - start
        if seconds >= max(QUIET_SECONDS, shown + QUIET_SECONDS / 6):
            shown = seconds
            line = f"Training on {rows:,} rows: {seconds:.0f} s, {status}. Interrupt to stop."
            print(f"\r{line:<99}", end="", flush=True)

    with ExitStack() as stack:
        stack.enter_context(one_thread())
        stack.enter_context(np.errstate(all="ignore"))  # the answer is checked afterwards
        stack.callback(lambda: print() if shown else None)
        yield report
