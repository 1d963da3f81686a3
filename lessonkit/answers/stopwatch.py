"""Stop a call that runs too long.

It watches through Python's trace hook, which needs no thread, signal or second process, and so
works alike on Windows, in a kernel and in a browser. One long step inside C cannot be stopped.
"""

import opcode
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

Result = TypeVar("Result")

PATIENCE = 6  # a call that only waits uses no processor time: it gets this many times as long
_processor_time = getattr(time, "thread_time", time.monotonic)  # a browser has only the clock
_JUMP_TO_ITSELF = bytes([opcode.opmap["JUMP_BACKWARD"], 1])  # `while True: pass` begins no new line


class TooSlow(Exception):
    """The call was stopped."""


class _Stop(BaseException):
    """Unwinds the call. `except Exception` does not catch it."""

    def __del__(self) -> None:
        # Python drops a trace hook that raises. If a bare `except:` swallowed us, put it back.
        self.args[0].resume(sys._getframe().f_back)


def _is_library(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return "-packages" in frame.f_code.co_filename or package in sys.stdlib_module_names


class _Watch:
    """Counts this thread's processor time, so that a busy machine fails no honest call."""

    def __init__(self, seconds: float, caller: FrameType) -> None:
        self.seconds, self.caller, self.running = seconds, caller, True
        self.clock, self.processor = time.monotonic(), _processor_time()
        self.import_began: tuple[float, float] | None = None

    def stop_after(self, seconds: float) -> None:
        waited = time.monotonic() - self.clock  # the cheaper of the two to read
        if waited > seconds and (
            waited > PATIENCE * seconds or _processor_time() - self.processor > seconds
        ):
            raise _Stop(self)

    def on_call(self, frame: FrameType, *_: Any) -> Any:
        if self.import_began or frame.f_globals is globals():
            return None
        if frame.f_code.co_name == "_find_and_load":  # loading cvxpy is not the student's doing
            self.import_began = time.monotonic(), _processor_time()
            return self.on_import
        # Stopping between a library's lines could leave its locks held, so that comes last.
        self.stop_after(1.1 * self.seconds)
        if _is_library(frame):
            return None
        frame.f_trace_opcodes = _JUMP_TO_ITSELF in frame.f_code.co_code
        return self.on_line

    def on_line(self, _: FrameType, event: str, __: Any) -> Any:
        if event in ("line", "opcode") and self.running:
            self.stop_after(self.seconds)
        return self.on_line

    def on_import(self, _: FrameType, event: str, __: Any) -> Any:
        if event == "return" and self.import_began:
            self.clock += time.monotonic() - self.import_began[0]
            self.processor += _processor_time() - self.import_began[1]
            self.import_began = None
        return self.on_import

    def resume(self, frame: FrameType | None) -> None:
        if self.running:
            while frame and frame is not self.caller:
                frame.f_trace = None if _is_library(frame) else self.on_line
                frame = frame.f_back
            sys.settrace(self.on_call)


def within(seconds: float, call: Callable[[], Result]) -> Result:
    """The result of `call()`, or `TooSlow` once it has computed for `seconds`."""
    watch, before = _Watch(seconds, sys._getframe()), sys.gettrace()
    sys.settrace(watch.on_call)
    try:
        return call()
    except _Stop:
        watch.running = False
        raise TooSlow from None
    finally:
        watch.running = False
        sys.settrace(before)
