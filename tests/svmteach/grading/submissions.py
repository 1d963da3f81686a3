"""Make submissions cell by cell, and run them through the class's own grader in real kernels."""

import contextlib
import shutil
from typing import NamedTuple

import nbformat

from svmteach.cli import main
from tests.svmbook.homework import masters
from tests.svmbook.homework.masters import cell


class Graded(NamedTuple):
    score: float
    holds: list
    notebook: nbformat.NotebookNode


def class_with(home, *sets):
    for name in sets:
        shutil.copytree(masters.HOMEWORK / "source" / name, home / "masters" / name)
    words = [home / "class", "--phrase", "blue heron", "--masters", home / "masters"]
    assert main(["homework", "start", *map(str, words)]) == 0
    return home / "class"


class Submission:
    def __init__(self, folder, name, solved=True):
        self.folder, self.name, self.files = folder, name, {}
        self.student = "ab123"
        self.notebook = masters.load("release", name, folder)
        for answer in masters.load("source", name, folder).cells:
            if solved and masters.label(answer).startswith("answer-"):
                self[masters.label(answer)] = answer.source
        self["student"] = f"STUDENT_ID = {self.student!r}"

    def __getitem__(self, name):
        return cell(self.notebook, name).source

    def __setitem__(self, name, source):
        cell(self.notebook, name).source = source

    def begin(self, name, code):
        self[name] = f"{code}\n{self[name]}"

    def add(self, after, code):
        cells = self.notebook.cells
        cells.insert(cells.index(cell(self.notebook, after)) + 1, nbformat.v4.new_code_cell(code))

    def graded(self):
        from nbgrader.converters import Autograde
        from nbgrader.utils import determine_grade

        from svmteach.grading.classroom import Classroom
        from svmteach.grading.doubts import is_test
        from svmteach.grading.evidence import holds

        place = f"{self.student}/{self.name}"
        shutil.rmtree(handed_in := self.folder / "submitted" / place, ignore_errors=True)
        handed_in.mkdir(parents=True)
        nbformat.write(self.notebook, handed_in / f"{self.name}.ipynb")
        for name, text in self.files.items():
            (handed_in / name).write_text(text, encoding="utf-8")
        with contextlib.chdir(self.folder):
            Classroom(self.folder).run(Autograde, self.name, self.student)
        notebook = nbformat.read(self.folder / "autograded" / place / f"{self.name}.ipynb", 4)
        score = sum(determine_grade(test)[0] for test in filter(is_test, notebook.cells))
        return Graded(score, holds(notebook), notebook)
