"""A class folder's marks as they were last graded. Nothing is run, and nothing is changed."""

from pathlib import Path
from typing import NamedTuple

from ..grading.classroom import Classroom, read
from ..grading.gradebook import questions, read_marks
from ..grading.records import Record
from .learners import Learner, Learners


class Marked(NamedTuple):
    """One question of a set."""

    title: str
    points: float
    scores: list[float]
    mistakes: dict[Learner, str]


def _told(room: Classroom, name: str, student: str, learners: Learners) -> dict[str, str]:
    try:
        return Record.load(path := room.record(name, student)).mistakes
    except ValueError as error:
        learners.unread.append((path.relative_to(room.folder).as_posix(), f"{error}."))
        return {}


def _of_set(room: Classroom, name: str, students: list[str], learners: Learners) -> list[Marked]:
    with room.gradebook() as book:
        graded = read_marks(book, name)
    asked = questions(read(room.path("release", name))) if graded else []
    found = {q.cell: Marked(f"{name}, question {q.title}", q.points, [], {}) for q in asked}
    for student in students:
        learner, marks = learners.with_id(student), graded.get(student)
        learner.homework[name] = marks.total if marks else None
        if not marks:
            continue
        told = _told(room, name, student, learners)
        for cell, question in found.items():
            if marks.waits(cell):
                continue
            question.scores.append(marks.score(cell))
            if not marks.score(cell) and told.get(cell, "") not in ("", "Not answered."):
                question.mistakes[learner] = told[cell]
    return [question for question in found.values() if question.scores]


def marked(folder: Path, learners: Learners) -> list[Marked]:
    """Every question that has marks. Each learner gets the totals of their sets."""
    room, found = Classroom(folder), list[Marked]()
    for name in room.sets:
        handed_in = [s for s in room.folders if (room.folder / "submitted" / s / name).is_dir()]
        if handed_in:
            found += _of_set(room, name, handed_in, learners)
    return found
