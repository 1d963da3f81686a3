"""The evidence behind each automatic mark."""

from typing import Any, NamedTuple

import nbformat
from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor

from .restoring import OPENING, restore
from .steps import CourseStep, Step


class Hold(NamedTuple):
    """Why a total cannot be trusted until a person has looked."""

    cause: str
    cells: list[str]  # the tests whose marks are in doubt


def holds(graded: NotebookNode) -> list[Hold]:
    return [Hold(*hold) for hold in graded.metadata.get("svmcore", {}).get("holds", [])]


class MendSubmission(CourseStep):
    """Restore the template's cells, and say whose numbers to mark against."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> Step:
        names = resources["nbgrader"]
        path = f"release/{names['assignment']}/{names['notebook']}.ipynb"
        notebook, _ = restore(nbformat.read(path, 4), notebook)
        student = self.worked_as.get(names["student"], names["student"])
        opening = (
            f"{OPENING}\n"
            "from svmcore.homework.grading.opening import begin\n\n"
            f"STUDENT_ID = {student!r}\n"
            f"begin(STUDENT_ID, {self.phrase!r})"
        )
        notebook.cells.insert(0, nbformat.v4.new_code_cell(opening))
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


BEFORE_RUN: list[type] = []
AFTER_RUN: list[type] = [ErrorsDecide]
