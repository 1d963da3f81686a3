"""Homework: numbers of their own for each student, judged by the exercise checker.

A notebook needs only `Homework`. `sets` has the course's own, and `grading` an instructor's side.
"""

from lessonkit.draws import Draw

from .sheet import Homework

__all__ = ["Draw", "Homework"]
