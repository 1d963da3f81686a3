"""nbgrader, set up for this course. A class's nbgrader_config.py calls `configure`."""

import json
import os
import re
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback
from nbgrader.preprocessors import ClearSolutions, Execute, NbGraderPreprocessor
from traitlets.config import Config

from ...core.draws import plain
from ..sheet import SELF_STUDY, SELF_STUDY_WARNING
from .evidence import AFTER_RUN, BEFORE_RUN, MendSubmission
from .executing import ExecuteInSandbox
from .feedback import without_secrets
from .steps import CourseStep, Step

__all__ = ["configure"]


def assign(notebook: NotebookNode, variable: str, text: str) -> None:
    """Change the line that sets STUDENT_ID or COURSE_PHRASE."""
    line = f"{variable} = {json.dumps(text, ensure_ascii=False)}"
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = re.sub(rf'(?m)^{variable} = ".*"', lambda _: line, cell.source)


class MakeTemplate(CourseStep):
    """Write in the phrase, and drop the dots left for a solution that is not a function's body."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> Step:
        assign(notebook, "COURSE_PHRASE", self.phrase)
        if plain(self.phrase) == SELF_STUDY and notebook.cells[0].cell_type == "markdown":
            notebook.cells[0].source += f"\n\n> **{SELF_STUDY_WARNING}**"
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.source = re.sub(r"\n+\.\.\.(?=\n|$)", "", cell.source)
        return notebook, resources


class KeepSecrets(NbGraderPreprocessor):
    """nbgrader's own feedback pages would show the hidden tests and the instructor's paths."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Step:
        if cell.cell_type == "code":
            cell.source, cell.outputs = without_secrets(cell, Path.cwd())
        return cell, resources


def configure(
    c: Config, phrase: str, seconds: int = 60, worked_as: Mapping[str, str] | None = None
) -> None:
    """Set up nbgrader's configuration `c` for a class.

    `phrase` and a student's ID decide that student's numbers. A cell may run for `seconds`.
    `worked_as` maps a student to the mistyped ID whose numbers you will accept from them.
    """
    if not plain(phrase) or '"' in phrase or "\\" in phrase:
        raise ValueError("The course phrase must be a few words, without \\ or a double quote.")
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
    cleaning = Autograde.sanitize_preprocessors.default()
    c.Autograde.sanitize_preprocessors = [MendSubmission, *cleaning]
    running = Autograde.autograde_preprocessors.default()
    place = running.index(Execute)
    running[place : place + 1] = [*BEFORE_RUN, ExecuteInSandbox, *AFTER_RUN]
    c.Autograde.autograde_preprocessors = running
    c.GenerateFeedback.preprocessors = [KeepSecrets, *GenerateFeedback.preprocessors.default()]
