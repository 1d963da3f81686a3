"""Make the notebook that students get from a master."""

import json
import re
from typing import Any

from nbformat import NotebookNode

from lessonkit.draws import normalised
from svmcore.homework.sheet import SELF_STUDY, SELF_STUDY_WARNING

from .steps import CourseStep, Step


def refuse_as_phrase(phrase: str) -> None:
    if not normalised(phrase) or '"' in phrase or "\\" in phrase:
        raise ValueError("The course phrase must be a few words, without \\ or a double quote.")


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
        if normalised(self.phrase) == SELF_STUDY and notebook.cells[0].cell_type == "markdown":
            notebook.cells[0].source += f"\n\n> **{SELF_STUDY_WARNING}**"
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.source = re.sub(r"\n+\.\.\.(?=\n|$)", "", cell.source)
        return notebook, resources
