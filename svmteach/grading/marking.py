"""One set across the class: what must be run, and each student's result."""

from collections.abc import Callable, Collection
from contextlib import closing

from nbformat import NotebookNode
from nbgrader.api import Student, SubmittedAssignment

from lessonkit.draws import normalised

from . import holding
from .classroom import Classroom, read, visible
from .feedback import as_page, for_student
from .gradebook import read_marks, short
from .records import Record, save
from .running import run_all
from .runs import is_intact
from .submissions import Result, Submissions

__all__ = ["Assignment", "Result"]
Progress = Callable[[str, int, int], None]


class Assignment(Submissions):
    """A set, with a result for everybody who is on the roster or has a folder in submitted/."""

    def __init__(self, room: Classroom, name: str) -> None:
        room.master(name)
        if not visible(room.folder / "submitted", f"*/{name}"):
            raise ValueError(
                f"Nothing has been handed in for {name}. Use `svmcore homework collect`, or put "
                f"each notebook at {room.path('submitted', name, 'ID')}."
            )
        room.refresh(name)
        super().__init__(room, name)
        self.results = [Result(student) for student in self._students()]

    def _students(self) -> list[str]:
        if self.roster:
            listed = [student.id for student in self.roster.students]
        else:  # those who were added in nbgrader's own way. A deleted folder leaves no row.
            with self.room.gradebook() as book:
                graded = book.db.query(SubmittedAssignment.student_id)
                listed = [s for (s,) in book.db.query(Student.id).filter(~Student.id.in_(graded))]
        folders = self.room.folders
        have_folders = set(map(normalised, folders))
        return sorted([*folders, *(s for s in listed if normalised(s) not in have_folders)])

    def _conclude(self, result: Result) -> None:
        """Add the marks, if they come from a run of this very work."""
        if result.reason:
            return
        record = result.record
        with_marks = result.student in self._marks
        if not result.must_run and not (with_marks and is_intact(self, result)):
            record.graded, record.failure = "", "its run is missing or damaged: grade again"
        if result.must_run:
            result.reason = record.failure or "it has changed, or is new: grade again"
            return
        result.marks = marks = self._marks[result.student]
        result.holds = holding.standing(self, result, marks)
        if record.slow:
            result.notes.append(f"ran out of time in {', '.join(record.slow)}")
        result.notes += [
            f"{short(cell)} changed after it was marked (it had {before})"
            for cell, before in record.withdrawn.items()
            if cell not in marks.touched
        ]

    def _review(self, students: Collection[str]) -> None:
        with self.room.gradebook() as book:
            self._marks = read_marks(book, self.name)
        for index, result in enumerate(self.results):
            if result.student in students:
                self.results[index], _ = self.inspect(result.student)
                self._conclude(self.results[index])

    def review(self) -> None:
        """Fill in the results from the last runs, and the marks given since. Nothing is run."""
        self._review({result.student for result in self.results})

    def _named(self, students: Collection[str]) -> list[Result]:
        results = {normalised(result.student): result for result in self.results}
        for student in students:
            if normalised(student) not in results:
                raise ValueError(f"{self.name} has no student with the ID {student}.")
        return [results[normalised(student)] for student in students]

    def _decide(
        self, accept: Collection[str], reject: Collection[str], confirm: Collection[str]
    ) -> None:
        """Store the instructor's decisions: all of them, or none if one cannot be meant."""
        accepted, rejected, confirmed = map(self._named, (accept, reject, confirm))
        for result in [*accepted, *rejected]:
            if not result.typed:
                raise ValueError(f"No notebook of {result.student} has another ID or phrase in it.")
            if result in accepted and result in rejected:
                raise ValueError(f"Give {result.student} to --accept or to --reject, not to both.")
        for result in confirmed:
            if not result.marks:
                raise ValueError(f"{result.student} has no total to confirm: {result.reason}.")
        for result in accepted:
            result.record.accepted, result.record.rejected = result.typed, []
            self.store(result)
        for result in rejected:
            result.record.accepted, result.record.rejected = [], result.typed
            self.store(result)
        for result in confirmed:
            holding.confirm(self, result)
        self._review({result.student for result in [*accepted, *rejected, *confirmed]})

    def _run(self, waiting: list[Result], jobs: int, progress: Progress) -> None:
        for result in waiting:  # so that an interrupted --again carries on
            result.record.graded = result.record.failure = ""
            self.store(result)
        students = [result.student for result in waiting]
        progress("", 0, len(waiting))
        with closing(run_all(self.room, self.name, students, jobs)) as runs:
            for done, (student, error) in enumerate(runs, 1):
                if error:
                    record = Record.load(path := self.room.record(self.name, student))
                    record.graded, record.failure = "", error
                    record.store(path)
                progress(student, done, len(waiting))
        self._review(students)

    def grade(
        self,
        jobs: int,
        progress: Progress,
        accept: Collection[str] = (),
        reject: Collection[str] = (),
        confirm: Collection[str] = (),
        again: bool = False,
    ) -> None:
        """Run what is new or changed, fill in the results, and write the feedback pages."""
        self.review()
        self._decide(accept, reject, confirm)
        self._run([r for r in self.results if r.must_run or (again and r.inputs)], jobs, progress)
        for result in self.results:
            if result.marks:
                path = self.path("feedback", result.student).with_suffix(".html")
                save(path, as_page(self.feedback(result), f"{self.name}: {result.student}"))
            else:
                self.room.discard("feedback", self.name, result.student)

    def feedback(self, result: Result) -> NotebookNode:
        assert result.marks
        graded = read(self.path("autograded", result.student))
        return for_student(graded, result.marks, result.student, self.room.folder)

    def to_mark(self, result: Result) -> list[str]:
        """The written answers that wait for a person."""
        return [q.title for q in self.questions if result.marks and result.marks.waits(q.cell)]

    def why_not_final(self, result: Result) -> str:
        """Why this total must not be exported, or "" if it may be."""
        if result.undecided:
            return "another ID or phrase was used: grade with --accept or --reject"
        causes = [result.reason]
        if result.holds:
            causes.append(f"held: {result.held}")
        if waiting := self.to_mark(result):
            causes.append(f"waits for your marks for {', '.join(waiting)}")
        return "; ".join(filter(None, causes))
