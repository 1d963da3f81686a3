"""Which marks of a finished run a person must look at, and why."""

import builtins
import keyword
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from nbformat import NotebookNode

from . import cell_names
from .restoring import cell_name, label

_PYTHONS = {*vars(builtins), *keyword.kwlist}
_SETS_ANY_NAME = re.compile(r"import\s+\*|%run\b|\bexec\(")
_SLOW = ("CellTimeoutError", "KeyboardInterrupt")


class Hold(NamedTuple):
    """Why a total cannot be trusted until a person has looked."""

    cause: str
    cells: list[str]  # the tests whose marks are in doubt


def is_test(cell: NotebookNode) -> bool:
    marked, is_answer = label(cell).get("grade"), label(cell).get("solution")
    return cell.cell_type == "code" and bool(marked) and not is_answer


@dataclass
class Ran:
    """A code cell after its run. Only the master's cells have a report from the kernel."""

    cell: NotebookNode
    title: str
    is_masters: bool
    report: dict[str, Any]

    @property
    def errors(self) -> list[NotebookNode]:
        return [output for output in self.cell.outputs if output.output_type == "error"]

    @property
    def is_slow(self) -> bool:
        return "slow" in self.report or any(error.ename in _SLOW for error in self.errors)

    @property
    def has_evidence(self) -> bool:
        """Whether the test ran to its end, and the real checker spoke if the test asks it."""
        asks = re.search(r"^hw\.(check|mark)\(", self.cell.source, re.MULTILINE)
        return bool(self.report.get("passed") and (self.report.get("verdicts") or not asks))

    @cached_property
    def mentions(self) -> set[str]:
        return cell_names.mentioned(self.cell.source) - _PYTHONS

    @cached_property
    def sets(self) -> set[str]:
        return cell_names.assigned(self.cell.source)

    def failure(self) -> str:
        if self.is_slow:
            return f"ran out of time in {self.title}"
        said = self.report.get("mishap") or f"{self.errors[0].ename}: {self.errors[0].evalue}"
        return f"{self.title} failed ({in_brief(said)})"


def in_brief(said: str) -> str:
    return said.partition("\n")[0].rstrip(": ")[:120]


def _failure_behind(test: Ran, earlier: list[Ran]) -> Ran | None:
    """The nearest cell that failed, of those on which a test may depend."""
    given = {name for ran in earlier if ran.is_masters for name in ran.sets}
    needed = set(test.mentions)
    for ran in reversed(earlier):
        if is_test(ran.cell):
            continue
        # A mention is enough, since alpha[0] = 1 and model.fit() change what they mention.
        touched = ran.sets if ran.is_masters else ran.sets | (ran.mentions - given)
        if touched & needed or _SETS_ANY_NAME.search(ran.cell.source):
            if ran.errors:
                return ran
            needed |= ran.mentions
    return None


def _why_in_doubt(place: int, run: list[Ran], passed_at_home: list[str]) -> str:
    """Why this failed test may hide a right answer, or "" if it is plainly wrong or blank."""
    test, earlier, later = run[place], run[:place], run[place + 1 :]
    if test.is_slow:
        return test.failure()
    if behind := _failure_behind(test, earlier):
        return behind.failure()
    theirs = [ran for ran in run if not ran.is_masters]
    missing = test.report.get("missing")
    is_left_out = missing in test.mentions and not any(missing in ran.mentions for ran in theirs)
    if "mishap" in test.report and not is_left_out:
        return test.failure()
    verdicts = test.report.get("verdicts", [])
    if test.title in passed_at_home and verdicts[:1] != [True]:
        return f"{test.title} passed in the notebook as handed in, but not when run from the top"
    answers = test.mentions - {name for ran in run if ran.is_masters for name in ran.sets}
    for ran in later:
        if not ran.is_masters and not cell_name(ran.cell) and ran.sets & answers:
            return f"{ran.title} sets {min(ran.sets & answers)}, but comes after its test"
    return ""


def doubts(run: list[Ran], passed_at_home: list[str]) -> list[Hold]:
    """The holds that a run calls for. `passed_at_home` names the tests saved with a tick."""
    tests = [ran.title for ran in run if is_test(ran.cell)]
    causes: dict[str, list[str]] = defaultdict(list)
    for key, what in {
        "changed": "the checker was replaced or changed",
        "imported": "the set's own module, which computes the answers, was imported",
    }.items():
        if first := next((ran for ran in run if ran.report.get(key)), None):
            found = in_brief(", ".join(first.report[key]))
            causes[f"{what} ({found}), by the time of {first.title}"] = tests
    for place, ran in enumerate(run):
        if not is_test(ran.cell) or (ran.has_evidence and not ran.errors):
            continue
        if not ran.is_slow and (not ran.report or ran.report.get("passed")):
            causes["the checker's verdict did not arrive"].append(ran.title)
        elif cause := _why_in_doubt(place, run, passed_at_home):
            causes[cause].append(ran.title)
    return [Hold(cause, cells) for cause, cells in causes.items()]
