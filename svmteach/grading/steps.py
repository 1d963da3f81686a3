"""What the course's steps in nbgrader's pipeline have in common."""

from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets import Bool, Dict, Unicode

Step = tuple[NotebookNode, Any]


class MachineFault(RuntimeError):
    """The grading machine failed, not the student's work. The submission is run again next time."""


class CourseStep(NbGraderPreprocessor):
    """A step that knows the class's settings."""

    phrase = Unicode().tag(config=True)
    worked_as = Dict().tag(config=True)
    sandbox = Bool(True).tag(config=True)
