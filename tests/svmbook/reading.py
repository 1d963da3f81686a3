"""The notebooks, and the exercises in them, as the reader sees them."""

import re
from pathlib import Path
from typing import NamedTuple

import nbformat
import pytest

from svmcore.exercises.topics import all_topics

NOTEBOOKS = sorted((Path(__file__).resolve().parents[2] / "notebooks").glob("*.ipynb"))
CHAPTERS = [path for path in NOTEBOOKS if re.match(r"(?!00)\d\d_", path.name)]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def folder_of(path):
    """The name of a notebook's folder of tests: "ch06" for 06_soft_margin.ipynb."""
    return f"ch{path.name[:2]}" if path.name[0].isdigit() else path.stem


def topics_of(path):
    topics = all_topics().values()
    return [topic.name for topic in topics if f"ch{topic.chapter:02}" == folder_of(path)]


class Exercise(NamedTuple):
    number: str
    cell: int
    call: str  # the line that shows the form, or checks the code
    folded: str  # the hint and the solution

    @property
    def is_form(self):
        return self.call.startswith("svm.ask")

    @property
    def checking(self):
        """An expression for the verdict on the model answer, or on the worked solution's code."""
        return f'svm.ask("{self.number}").model_verdict()' if self.is_form else self.call

    @property
    def solution(self):
        """The code that the worked solution shows."""
        shown = self.folded.partition("<summary>Solution</summary>")[2].partition("</details>")[0]
        return "\n".join(re.findall(r"```python\n(.*?)```", shown, flags=re.DOTALL))


def exercises(notebook):
    return [
        Exercise(call[1], index, call[0], notebook.cells[index + 1].source)
        for index, cell in enumerate(notebook.cells)
        if cell.cell_type == "code"
        for call in re.finditer(
            r'^svm\.(?:ask|check)\("(.+?)".*\)$', cell.source, flags=re.MULTILINE
        )
    ]
