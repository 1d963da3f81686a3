"""`nbgrader export`, under the rule that a total is right, or is held back with its cause."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin

from .classroom import Classroom
from .marking import Assignment
from .spreadsheets import as_cell, as_csv

# nbgrader's own columns, and one for the cause.
_COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score", "held_back"),
)
_ABSENT = "nothing was handed in"


def _causes(room: Classroom, name: str, students: list[str]) -> dict[str, str]:
    """Why each student's total in a set is not final, or "" if it is."""
    try:
        work = Assignment(room, name)
    except ValueError as error:
        return dict.fromkeys(students, str(error))
    work.review()
    found = {result.student: work.why_not_final(result) for result in work.results}
    return dict.fromkeys(students, _ABSENT) | found


def _rows(room: Classroom, book: Gradebook, name: str) -> Iterator[dict[str, Any]]:
    people = {student.id: student for student in book.students}
    causes, assignment = _causes(room, name, list(people)), book.find_assignment(name)
    submissions = {submission.student_id: submission for submission in assignment.submissions}
    about = {"assignment": name, "duedate": assignment.duedate, "max_score": assignment.max_score}
    for student, cause in sorted(causes.items()):
        row = about | {"student_id": student, "held_back": cause}
        for column in "last_name", "first_name", "email":
            row[column] = getattr(people.get(student), column, None)
        if not cause:
            submission = submissions[student]
            raw, penalty = submission.score, submission.late_submission_penalty
            row |= {"timestamp": submission.timestamp, "score": max(0.0, raw - penalty)}
            row |= {"raw_score": raw, "late_submission_penalty": penalty}
        yield row


class FinalTotals(ExportPlugin):
    """nbgrader's table, in which a total that is not final is empty."""

    def export(self, gradebook: Gradebook) -> None:
        directory = self.parent.coursedir
        sets, students = ({*map(str, wanted)} for wanted in (self.assignment, self.student))
        names = [one.name for one in gradebook.assignments if not sets or one.name in sets]
        try:
            room = Classroom(Path(directory.root))
            room.config.CourseDirectory.db_url = directory.db_url
            room.keep_private()
            rows = [row for name in names for row in _rows(room, gradebook, name)]
        except ValueError as error:
            raise SystemExit(str(error)) from None
        rows = [row for row in rows if not students or row["student_id"] in students]
        table = [_COLUMNS, *([as_cell(row.get(column)) for column in _COLUMNS] for row in rows)]
        target = Path(self.to or "grades.csv")
        target.write_text(as_csv(table), encoding="utf-8", errors="replace", newline="")
        self.log.info("The grades are in %s", target)
        if held := sum(bool(row["held_back"]) for row in rows):
            self.log.warning("Rows with no total: %d. The column held_back says why.", held)
