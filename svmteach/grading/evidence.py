"""The evidence behind each automatic mark.

The master's cells run in a scope of their own (`scope`), and each sends back a report. A test earns
marks only on a report that it passed. `doubts` says which marks a person must look at.
"""

import re
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor

from . import cell_names
from .doubts import Hold, Ran, doubts, in_brief, is_test
from .restoring import OPENING, cell_name, label, restore
from .scope import REPORT
from .steps import CourseStep, MachineFault, Step

__all__ = ["AFTER_RUN", "BEFORE_RUN", "Hold", "MendSubmission", "holds"]

# The student's folder goes last on the path, so that no file there can pose as a library.
_OPENING_CELL = """\
{mark}
import os, sys

sys.path.sort(key=lambda folder: os.path.abspath(folder) == os.getcwd())
from svmteach.grading.opening import begin

STUDENT_ID = {student!r}
begin(STUDENT_ID, {phrase!r})
del begin, os, sys"""
_RUN = f"__import__('sys').modules['{__package__}.opening'].run"


def holds(graded: NotebookNode) -> list[Hold]:
    return [Hold(*hold) for hold in graded.metadata.get("svmcore", {}).get("holds", [])]


def _path(stage: str, resources: Any) -> Path:
    where = resources["nbgrader"]
    return Path(stage, where["assignment"], f"{where['notebook']}.ipynb")


def _code(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _passed_at_home(template: NotebookNode, notebook: NotebookNode) -> list[str]:
    """The tests whose question was saved with a tick, in whichever cell it was checked."""
    shown = [(cell.source.strip(), str(cell.get("outputs"))) for cell in notebook.cells]
    ticked = {source for source, out in shown if "✓ Question" in out and "✗ Question" not in out}
    passed = []
    for test in filter(is_test, template.cells):
        asked = re.findall(r"""hw\.check\(\s*["'](.+?)["']""", test.source)
        ticks = [any(f"✓ Question {name}:" in out for _, out in shown) for name in asked]
        if (ticks and all(ticks)) or test.source.strip() in ticked:
            passed.append(cell_name(test))
    return passed


class MendSubmission(CourseStep):
    """Restore the template's cells, and say whose numbers to mark against."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> Step:
        template = nbformat.read(_path("release", resources), 4)
        passed = _passed_at_home(template, notebook)
        notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith(OPENING)]
        notebook, _ = restore(template, notebook)
        notebook.metadata["svmcore"] = {"passed_at_home": passed}
        student = resources["nbgrader"]["student"]
        student = self.worked_as.get(student, student)
        opening = _OPENING_CELL.format(mark=OPENING, student=student, phrase=self.phrase)
        notebook.cells.insert(0, nbformat.v4.new_code_cell(opening))
        return notebook, resources


def _answer_names(*notebooks: NotebookNode) -> dict[str, set[str]]:
    """For each answer's cell, the names that its blanks or its model solution set."""
    found: dict[str, set[str]] = {}
    for notebook in notebooks:
        for cell in _code(notebook):
            if label(cell).get("solution"):
                known = found.setdefault(cell_name(cell), set())
                known |= cell_names.assigned(cell.source, imports=False)
    return found


class SeparateScopes(NbGraderPreprocessor):
    """For the run, make each of the master's cells a call that runs it in the master's scope."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> Step:
        template = nbformat.read(_path("release", resources), 4)
        master = _path("source", resources)
        answers = _answer_names(template, nbformat.read(master, 4) if master.exists() else template)
        shown = {
            cell_name(cell) or cell.source: cell.source
            for cell in _code(template)
            if not label(cell).get("solution")
        }
        sources, due = {}, set[str]()
        for place, cell in enumerate(_code(notebook)):
            due |= answers.get(cell_name(cell), set())
            if (key := cell_name(cell) or cell.source) in shown:
                sources[place] = cell.source
                cell.source = f"{_RUN}{(cell.source, shown[key], sorted(due), is_test(cell))!r}"
                due = set()
        resources["masters_cells"] = sources
        return notebook, resources


def _taken_report(cell: NotebookNode) -> dict[str, Any]:
    """The cell's report, which is then no longer among its outputs."""
    reports = [output.data[REPORT] for output in cell.outputs if REPORT in output.get("data", {})]
    cell.outputs = [output for output in cell.outputs if REPORT not in output.get("data", {})]
    return reports[0] if len(reports) == 1 and isinstance(reports[0], dict) else {}


def _unwrapped(notebook: NotebookNode, sources: dict[int, str]) -> list[Ran]:
    run, last = [], ""
    for place, cell in enumerate(_code(notebook)):
        cell.source = sources.get(place, cell.source)
        last = cell_name(cell) or last
        added = f"an added cell after {last}" if last else "an added cell at the top"
        report, is_masters = _taken_report(cell), place in sources
        run.append(Ran(cell, cell_name(cell) or added, is_masters, report if is_masters else {}))
    return run


def _stop_at_a_machine_fault(opening: Ran, run: list[Ran]) -> None:
    faults = [f"{error.ename}: {error.evalue}" for error in opening.errors]
    if not all(ran.has_evidence for ran in run if is_test(ran.cell)):
        faults += [f"{r.report['machine']}, in {r.title}" for r in run if "machine" in r.report]
    if faults:
        raise MachineFault(f"the checker could not run on this machine ({in_brief(faults[0])})")


class WeighEvidence(NbGraderPreprocessor):
    """Fail every test that has no evidence of passing, and record what must be held."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> Step:
        opening, *run = _unwrapped(notebook, resources.pop("masters_cells"))
        _stop_at_a_machine_fault(opening, run)
        notes = notebook.metadata.setdefault("svmcore", {})
        found = doubts(run, notes.pop("passed_at_home", []))
        notebook.metadata["svmcore"] = {"holds": [list(hold) for hold in found]}
        for ran in run:
            if is_test(ran.cell) and not ran.has_evidence and not ran.errors:
                why = "the course's checker did not judge this answer"
                ran.cell.outputs.append(
                    nbformat.v4.new_output(
                        "error", ename="AssertionError", evalue=why, traceback=[why]
                    )
                )
        return notebook, resources


class ErrorsDecide(NbGraderPreprocessor):
    """Make a test fail when it raises an error, and only then.

    nbgrader fails one that writes a warning, and passes one that shows a value before its error.
    """

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Step:
        outputs = cell.get("outputs", [])
        has_failed = any(output.output_type == "error" for output in outputs)
        for output in outputs:
            if output.output_type == "stream":
                output.name = "stdout"
            elif output.output_type == "execute_result" and has_failed:
                output.output_type = "display_data"
                del output["execution_count"]
        return cell, resources


BEFORE_RUN: list[type] = [SeparateScopes]
AFTER_RUN: list[type] = [WeighEvidence, ErrorsDecide]
