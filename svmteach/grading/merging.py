"""Take the marks and comments that an assistant gave in a copy of the class's folder."""

from collections.abc import Iterator

from .classroom import Classroom
from .gradebook import read_marks, short, write_marks
from .marking import Assignment
from .records import Record


def merge(work: Assignment, other: Classroom) -> Iterator[tuple[str, str, str]]:
    """Yields a student, a question, and why it was not taken or ""."""
    work.review()
    if not (other.folder / "gradebook.db").exists():
        raise ValueError(f"{other.folder} has no gradebook.db, which holds the marks.")
    with other.gradebook() as book:
        everybody = read_marks(book, work.name)
    results = {result.student: result for result in work.results}
    for student, theirs in sorted(everybody.items()):
        result, taken = results.get(student), []
        seen = Record.load(other.record(work.name, student)).answers
        for cell in theirs.touched:
            if not result or not result.marks:
                yield student, short(cell), "the student has no graded work here"
            elif result.marks.given(cell) == theirs.given(cell):
                continue
            elif seen.get(cell) != result.answers.get(cell):
                yield student, short(cell), "it was given to another version of the answer"
            elif cell in result.marks.touched:
                yield student, short(cell), "it has another mark or comment here"
            else:
                taken.append(cell)
        if taken:
            with work.room.gradebook() as book:
                write_marks(book, work.name, student, taken, theirs)
            yield from ((student, short(cell), "") for cell in taken)
