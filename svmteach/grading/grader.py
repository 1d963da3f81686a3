"""nbgrader, set up for this course. A class's nbgrader_config.py calls `configure`."""

import os
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.preprocessors import ClearSolutions, Execute, NbGraderPreprocessor
from traitlets.config import Config

from .beside import ShowFiles
from .classroom import Classroom
from .evidence import AFTER_RUN, BEFORE_RUN, MendSubmission
from .executing import ExecuteInSandbox
from .feedback import without_secrets
from .plain_export import FinalTotals
from .runs import RecordedRun
from .showing import MakeInert, markdown_as_html
from .steps import Step
from .templates import MakeTemplate, refuse_as_phrase

__all__ = ["configure"]


class KeepSecrets(NbGraderPreprocessor):
    """nbgrader's own feedback pages would show the hidden tests and the instructor's paths."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Step:
        if cell.cell_type == "code":
            cell.source, cell.outputs = without_secrets(cell, Path.cwd())
        return cell, resources


def _note_release(assignment: str, student: str, notebooks: list[str]) -> None:
    Classroom(Path.cwd(), starting=True).note_release(Path(notebooks[0]).parent.name)


def configure(
    c: Config,
    phrase: str,
    seconds: int = 60,
    worked_as: Mapping[str, str] | None = None,
    sandbox: bool = True,
) -> None:
    """Set up nbgrader's configuration `c` for a class.

    `phrase` and a student's ID decide that student's numbers. A cell may run for `seconds`.
    `worked_as` maps a student to the mistyped ID whose numbers you will accept from them.
    `sandbox=False` is for a machine that is itself the sandbox.
    """
    refuse_as_phrase(phrase)
    c.CourseStep.sandbox = sandbox
    c.CourseStep.phrase, c.CourseStep.worked_as = phrase, dict(worked_as or {})
    c.CourseDirectory.course_id = "svm"
    c.ClearSolutions.code_stub = {"python": "..."}
    c.ClearSolutions.text_stub = "*Double-click here and write your answer.*"
    c.Execute.timeout = seconds
    # nbgrader runs `alembic` by name, which fails unless this environment has been activated.
    scripts, path = sysconfig.get_path("scripts"), os.get_exec_path()
    if scripts not in path:
        os.environ["PATH"] = os.pathsep.join([scripts, *path])

    releasing = GenerateAssignment.preprocessors.default()
    releasing.insert(releasing.index(ClearSolutions) + 1, MakeTemplate)
    c.GenerateAssignment.preprocessors = releasing
    c.GenerateAssignment.post_convert_hook = _note_release
    c.Autograde.exporter_class = RecordedRun
    cleaning = Autograde.sanitize_preprocessors.default()
    c.Autograde.sanitize_preprocessors = [MendSubmission, *cleaning]
    running = Autograde.autograde_preprocessors.default()
    place = running.index(Execute)
    running[place : place + 1] = [*BEFORE_RUN, ExecuteInSandbox, *AFTER_RUN]
    c.Autograde.autograde_preprocessors = [*running, ShowFiles]
    c.ExportApp.plugin_class = FinalTotals
    c.HTMLExporter.preprocessors = [MakeInert]
    c.HTMLExporter.filters = {"markdown2html": markdown_as_html}
    c.GenerateFeedback.preprocessors = [KeepSecrets, *GenerateFeedback.preprocessors.default()]
