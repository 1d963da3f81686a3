"""Opens stored data: every class folder's nbgrader_config.py imports `configure` from here."""

from svmteach.grading.grader import configure

__all__ = ["configure"]
