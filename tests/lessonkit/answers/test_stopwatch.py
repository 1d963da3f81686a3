import contextlib
import itertools
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import svmcore as svm
from lessonkit.answers import limits, stopwatch


def plain(*_):
    while True: pass  # fmt: skip  # noqa: E701


def catching(*_):
    while True:
        with contextlib.suppress(Exception):
            plain()


def catching_all(*_):
    while True:
        try:  # noqa: SIM105
            plain()
        except:  # noqa: E722
            pass


def sleeping(*_):
    while True:
        time.sleep(0.001)


def counting(*_):
    return sum(n for n in itertools.count())


@pytest.mark.parametrize("endless", [plain, catching, catching_all, sleeping, counting])
def test_a_function_that_never_returns_gets_a_verdict_in_any_thread(endless, monkeypatch):
    monkeypatch.setattr(limits, "FUNCTION_SECONDS", 0.03)
    before = sys.gettrace()
    with ThreadPoolExecutor() as pool:
        verdicts = svm.check("1.3", endless), pool.submit(svm.check, "1.3", endless).result()
    assert all("Does every loop" in verdict.message for verdict in verdicts)
    assert sys.gettrace() is before


@pytest.fixture
def clocks(monkeypatch):
    """Both clocks, moved by hand."""
    now = {"clock": 0, "processor": 0}
    monkeypatch.setattr(stopwatch, "time", type("Time", (), {"monotonic": lambda: now["clock"]}))
    monkeypatch.setattr(stopwatch, "_processor_time", lambda: now["processor"])
    return now


def test_waiting_for_a_busy_machine_is_not_counted_as_computing(clocks):
    def slow(processor):
        clocks.update(clock=clocks["clock"] + 25, processor=clocks["processor"] + processor)
        return "done"

    assert stopwatch.within(5, lambda: slow(4)) == "done"
    with pytest.raises(stopwatch.TooSlow):
        stopwatch.within(5, lambda: slow(6))


def test_loading_a_library_is_not_counted(clocks, tmp_path, monkeypatch):
    (tmp_path / "heavy.py").write_text("import sys\nsys.clocks.update(clock=99, processor=99)\n1")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "clocks", clocks, raising=False)

    def importing():
        __import__("heavy")
        return sys.modules.pop("heavy").__name__

    assert stopwatch.within(5, importing) == "heavy"
