"""The marks and comments in nbgrader's gradebook."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nbformat import NotebookNode
from nbgrader.api import (
    Assignment,
    BaseCell,
    Comment,
    Grade,
    Gradebook,
    SubmittedAssignment,
    SubmittedNotebook,
)

from .records import Given
from .restoring import cell_name, label


class Question(NamedTuple):
    cell: str  # such as "test-1a"
    title: str  # such as "1a"
    points: float
    by_hand: bool


def short(cell: str) -> str:
    return cell.removeprefix("test-").removeprefix("written-").removeprefix("answer-")


def questions(notebook: NotebookNode) -> list[Question]:
    cells = [cell for cell in notebook.cells if label(cell).get("grade") or label(cell).get("task")]
    uses = Counter(short(cell_name(cell)) for cell in cells)
    return [
        Question(
            name := cell_name(cell),
            short(name) if uses[short(name)] == 1 else name,
            float(label(cell)["points"]),
            cell.cell_type != "code"
            or bool(label(cell).get("solution") or label(cell).get("task")),
        )
        for cell in cells
    ]


@dataclass
class Marks:
    """One student's marks for one set, by the names of the cells."""

    automatic: dict[str, float | None] = field(default_factory=dict)
    manual: dict[str, float] = field(default_factory=dict)
    extra: dict[str, float] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    penalty: float = 0

    def is_manual(self, cell: str) -> bool:
        return cell in self.manual

    def waits(self, cell: str) -> bool:
        return self.automatic.get(cell) is None and cell not in self.manual

    def score(self, cell: str) -> float:
        if self.waits(cell):
            return 0.0
        return self.manual.get(cell, self.automatic[cell] or 0.0) + self.extra.get(cell, 0)

    @property
    def total(self) -> float:
        return max(0.0, sum(map(self.score, self.automatic)) - self.penalty)

    @property
    def touched(self) -> list[str]:
        """The cells to which a person has given a mark or a comment."""
        return sorted({*self.manual, *self.extra, *self.comments})

    def given(self, cell: str) -> Given:
        return self.manual.get(cell), self.extra.get(cell), self.comments.get(cell)

    def give(
        self, cell: str, manual: float | None, extra: float | None, comment: str | None
    ) -> None:
        if manual is not None:
            self.manual[cell] = manual
        if extra:
            self.extra[cell] = extra
        if comment:
            self.comments[cell] = comment


def _rows(book: Gradebook, name: str, student: str, table: Any, *columns: Any) -> Iterator[Any]:
    """One query for the whole class. nbgrader's own objects take several for each mark."""
    rows = (
        book.db.query(SubmittedAssignment.student_id, BaseCell.name, *columns)
        .select_from(table)
        .join(BaseCell, BaseCell.id == table.cell_id)
        .join(SubmittedNotebook, SubmittedNotebook.id == table.notebook_id)
        .join(SubmittedAssignment, SubmittedAssignment.id == SubmittedNotebook.assignment_id)
        .join(Assignment, Assignment.id == SubmittedAssignment.assignment_id)
        .filter(Assignment.name == name)
    )
    yield from rows.filter(SubmittedAssignment.student_id == student) if student else rows


def read_marks(book: Gradebook, name: str, only: str = "") -> dict[str, Marks]:
    """Every student's marks for a set, or `only` one's."""
    found: dict[str, Marks] = defaultdict(Marks)
    scores = Grade.auto_score, Grade.manual_score, Grade.extra_credit
    for student, cell, automatic, manual, extra, penalty in _rows(
        book, name, only, Grade, *scores, SubmittedNotebook.late_submission_penalty
    ):
        marks = found[student]
        marks.automatic[cell], marks.penalty = automatic, penalty or 0
        marks.give(cell, manual, extra, None)
    for student, cell, comment in _rows(book, name, only, Comment, Comment.manual_comment):
        if comment:
            found[student].comments[cell] = comment
    return found


def write_marks(book: Gradebook, name: str, student: str, cells: list[str], marks: Marks) -> None:
    """Give these cells the manual marks and comments that they have in `marks`, or none."""
    for notebook in book.find_submission(name, student).notebooks:
        for grade in notebook.grades:
            if grade.name in cells:
                grade.manual_score, grade.extra_credit, _ = marks.given(grade.name)
                grade.needs_manual_grade = grade.auto_score is None and grade.manual_score is None
        for comment in notebook.comments:
            if comment.name in cells:
                comment.manual_comment = marks.comments.get(comment.name)
    book.db.commit()
