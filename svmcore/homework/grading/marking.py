"""One set across the class: who has handed in what, what must be run, and each student's result."""

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from dataclasses import dataclass, field

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Student, SubmittedAssignment
from nbgrader.utils import rmtree

from ...core.draws import plain
from ...exercises.limits import STOPPED
from .classroom import CONFIG, LARGEST, Classroom, refuse_wildcards, visible
from .feedback import as_page, failure, for_student
from .gradebook import Marks, questions, read_marks, short, write_marks
from .labels import label_in
from .records import Record, digest, save
from .restoring import cell_name, label, restore, typed, work_by_cell
from .roster import recall
from .running import run_all

_RULES = b"2"  # raise this when the same submission would get other marks than before
_UNREADABLE = ValueError, AttributeError, KeyError, TypeError, RecursionError


@dataclass
class Result:
    """What is known of one student's work. `marks` is None while there is a `reason`."""

    student: str
    name: str
    record: Record
    late: str = ""
    notes: list[str] = field(default_factory=list)
    reason: str = ""
    marks: Marks | None = None
    typed: list[str] = field(default_factory=list)  # the ID and the phrase, if they are amiss
    undecided: bool = False  # whether to accept those
    numbers: tuple[str, str] = ("", "")  # the ID and the phrase to mark against
    inputs: str = ""  # the digest of all that a run depends on
    answers: dict[str, str] = field(default_factory=dict)

    @property
    def must_run(self) -> bool:
        return bool(self.inputs) and self.inputs != self.record.graded

    @property
    def remarks(self) -> str:
        return "; ".join([f"NOT GRADED: {self.reason}"] * bool(self.reason) + self.notes)


def _read(text: str) -> NotebookNode:
    return nbformat.convert(nbformat.reader.reads(text), 4)


def _ran_out_of_time(output: NotebookNode) -> bool:
    """A whole cell was stopped by nbgrader, or one call by the checker."""
    return output.get("ename") == "CellTimeoutError" or STOPPED in output.get("evalue", "")


class Assignment:
    """A set, with a result for everybody who is on the roster or has a folder in submitted/."""

    def __init__(self, room: Classroom, name: str) -> None:
        self.room, self.name = room, name
        self._settings = room.master(name).read_bytes() + (room.folder / CONFIG).read_bytes()
        if not visible(room.folder / "submitted", f"*/{name}"):
            raise ValueError(
                f"Nothing has been handed in for {name}. Use `svmcore homework collect`, or put "
                f"each notebook at {room.path('submitted', name, 'ID')}."
            )
        self._release()
        self.template = _read(room.path("release", name).read_text(encoding="utf-8"))
        self.questions = questions(self.template)
        self.out_of = sum(question.points for question in self.questions)
        records = {student: Record.load(room.record(name, student)) for student in room.folders}
        labels = filter(None, (label_in(record.label) for record in records.values()))
        self.roster = recall(room.folder, {label.number for label in labels})
        self.results = [
            Result(student, "", records.get(student) or Record()) for student in self._students()
        ]

    def _release(self) -> None:
        """Give the gradebook the master's latest hidden tests."""
        stamp = self.room.record(self.name, ".released")
        made = self.room.path("release", self.name), self.room.folder / "gradebook.db", stamp
        if not all(path.exists() for path in made) or stamp.read_text() != digest(self._settings):
            self.room.release(self.name)
            save(stamp, digest(self._settings))

    def _students(self) -> list[str]:
        if self.roster:
            listed = [student.id for student in self.roster.students]
        else:  # those who were added in nbgrader's own way. A deleted folder leaves no row.
            with self.room.gradebook() as book:
                graded = book.db.query(SubmittedAssignment.student_id)
                listed = [s for (s,) in book.db.query(Student.id).filter(~Student.id.in_(graded))]
        folders = self.room.folders
        have_folders = set(map(plain, folders))
        return sorted([*folders, *(s for s in listed if plain(s) not in have_folders)])

    def _submission(self, result: Result) -> bytes:
        path = self.room.path("submitted", self.name, result.student)
        refuse_wildcards(result.student)
        if found := label_in(result.student):
            raise ValueError(
                f"this is {found.system}'s name for a file, not an ID. Delete its folder in "
                "submitted/, then use `svmcore homework roster`, and collect again"
            )
        if not path.is_file():
            others = ", ".join(other.name for other in visible(path.parent))
            found_instead = f"expected {path.name}, found {others or 'nothing'}"
            is_absent = self.roster and not others
            raise ValueError(
                result.record.refused or ("nothing was handed in" if is_absent else found_instead)
            )
        if path.stat().st_size > LARGEST:
            raise ValueError(f"the file is over {LARGEST // 10**6} MB; clear its outputs")
        return path.read_bytes()

    def _choose_numbers(self, result: Result, notebook: NotebookNode) -> None:
        """Decide whose numbers to mark against, and say so if the student used others."""
        student, phrase = result.student, self.room.phrase
        expected = self.room.config.CourseStep.worked_as.get(student, student)
        used = [typed(notebook, "STUDENT_ID"), typed(notebook, "COURSE_PHRASE") or plain(phrase)]
        owner = self.roster.find(used[0]) if self.roster else None
        if owner and plain(owner.id) == plain(student) and expected == student:
            expected = used[0]  # their own address or student number
        faults = []
        if used[0] != plain(expected):
            faults.append(f"worked with the ID “{used[0]}”" if used[0] else "no ID was typed")
        if used[1] != plain(phrase):
            faults.append(f"worked with the course phrase “{used[1]}”")
        result.numbers, result.typed = (expected, phrase), used if faults else []
        if faults and used == result.record.accepted:
            result.numbers, verdict = (used[0], used[1]), "accepted"
        else:
            result.undecided = bool(faults) and used != result.record.rejected
            verdict = "grade with --accept or --reject" if result.undecided else "rejected"
        result.notes += [f"{' and '.join(faults)} ({verdict})"] * bool(faults)

    def _inspect(self, result: Result) -> None:
        """Read a submission, without running it."""
        listed = self.roster.find(result.student) if self.roster else None
        result.name = listed.name if listed else ""
        result.late = "yes" if result.record.late else listed.late if listed else ""
        result.notes, result.undecided = (
            ["not on the roster"] * bool(self.roster and not listed),
            False,
        )
        try:
            content = self._submission(result)
            try:
                notebook = _read(content.decode("utf-8-sig"))
                restored, notes = restore(self.template, notebook)
                self._choose_numbers(result, notebook)
                result.answers = work_by_cell(self.template, restored)
            except (*_UNREADABLE, nbformat.ValidationError) as error:
                cause = str(error.__cause__ or error)[:80]
                raise ValueError(f"the file is not a readable notebook: {cause}") from error
        except (ValueError, OSError) as error:
            result.reason = str(error)
            return
        result.notes += notes
        if result.record.refused:
            result.notes.append(f"a later delivery was not collected: {result.record.refused}")
        numbers = json.dumps([plain(word) for word in result.numbers]).encode()
        result.inputs = digest(_RULES, content, self._settings, numbers)
        if not self.room.path("autograded", self.name, result.student).exists():
            result.record.graded = ""

    def _graded(self, student: str) -> NotebookNode:
        return _read(self.room.path("autograded", self.name, student).read_text(encoding="utf-8"))

    def _store(self, result: Result) -> None:
        result.record.store(self.room.record(self.name, result.student))

    def _marks(self) -> dict[str, Marks]:
        with self.room.gradebook() as book:
            return read_marks(book, self.name)

    def _decide(self, students: Collection[str], decision: str) -> None:
        results = {plain(result.student): result for result in self.results}
        for student in students:
            result = results.get(plain(student))
            if not result or not result.typed:
                raise ValueError(f"No notebook of {student} has another ID or phrase in it.")
            result.record.accepted = result.typed if decision == "accept" else []
            result.record.rejected = result.typed if decision == "reject" else []
            self._store(result)
            self._inspect(result)

    def _withdraw(self, result: Result, marks: Marks) -> None:
        """Before a run, take back the marks and comments that were given to other answers."""
        record, graded = result.record, self.room.path("autograded", self.name, result.student)
        if marks.touched and graded.exists():  # it is what the marker saw
            record.answers = work_by_cell(self.template, self._graded(result.student))
        changed = [c for c in marks.touched if record.answers.get(c) != result.answers.get(c)]
        for cell in changed:
            manual, extra, comment = marks.given(cell)
            parts = [
                f"{manual:g}" if manual is not None else "",
                f"{extra:g} extra" if extra else "",
            ]
            record.withdrawn[cell] = ", ".join(filter(None, [*parts, comment and f"“{comment}”"]))
        record.graded = record.failure = ""
        self._store(result)
        for stage in "autograded", "feedback":  # neither may pass for this submission's
            self._discard(stage, result.student)
        if changed:
            with self.room.gradebook() as book:
                write_marks(book, self.name, result.student, changed, Marks())
        record.answers = result.answers
        self._store(result)

    def _discard(self, stage: str, student: str) -> None:
        if (folder := self.room.path(stage, self.name, student).parent).exists():
            rmtree(str(folder))

    def _note_run(self, result: Result, error: str) -> None:
        record = result.record
        record.failure, record.slow, record.mistakes = error, [], {}
        for cell in [] if error else self._graded(result.student).cells:
            if any(map(_ran_out_of_time, cell.get("outputs", []))):
                record.slow.append(cell_name(cell) or "an added cell")
            if label(cell).get("grade") and (why := failure(cell)):
                record.mistakes[cell_name(cell)] = why
        record.graded = "" if error else result.inputs
        self._store(result)

    def _conclude(self) -> None:
        everybody = self._marks()
        for result in self.results:
            record = result.record
            if result.must_run:
                result.reason = record.failure or "it has changed, or is new: grade again"
            elif not result.reason and result.student not in everybody:
                result.reason = "the gradebook has lost it: delete its folder in autograded/"
            if result.reason:
                continue
            result.marks = marks = everybody[result.student]
            result.notes += [f"ran out of time in {', '.join(record.slow)}"] * bool(record.slow)
            result.notes += [
                f"{short(cell)} changed after it was marked (it had {before})"
                for cell, before in record.withdrawn.items()
                if cell not in marks.touched
            ]

    def review(self) -> None:
        """Fill in the results from the last grading, and the marks given since. Nothing is run."""
        for result in self.results:
            self._inspect(result)
        self._conclude()

    def grade(
        self,
        jobs: int,
        progress: Callable[[str, int, int], None],
        accept: Collection[str] = (),
        reject: Collection[str] = (),
    ) -> None:
        """Run what is new or changed, fill in the results, and write the feedback pages."""
        for result in self.results:
            self._inspect(result)
        self._decide(accept, "accept")
        self._decide(reject, "reject")
        waiting, marks = {r.student: r for r in self.results if r.must_run}, self._marks()
        for student, result in waiting.items():
            self._withdraw(result, marks[student])
        numbers = {student: result.numbers for student, result in waiting.items()}
        progress("", 0, len(waiting))
        with closing(run_all(self.room, self.name, numbers, jobs)) as runs:
            for done, (student, error) in enumerate(runs, 1):
                self._note_run(waiting[student], error)
                progress(student, done, len(waiting))
        self._conclude()
        for result in self.results:
            if result.marks:
                path = self.room.path("feedback", self.name, result.student).with_suffix(".html")
                save(path, as_page(self.feedback(result), f"{self.name}: {result.student}"))
            else:
                self._discard("feedback", result.student)

    def feedback(self, result: Result) -> NotebookNode:
        assert result.marks
        graded = self._graded(result.student)
        return for_student(graded, result.marks, result.student, self.room.folder)

    def to_mark(self, result: Result) -> list[str]:
        """The written answers that wait for a person."""
        return [q.title for q in self.questions if result.marks and result.marks.waits(q.cell)]

    def why_not_final(self, result: Result) -> str:
        """Why this total must not be exported, or "" if it may be."""
        if result.undecided:
            return "another ID or phrase was used: grade with --accept or --reject"
        if waiting := self.to_mark(result):
            return f"waits for your marks for {', '.join(waiting)}"
        return result.reason

    def merge(self, other: Classroom) -> Iterator[tuple[str, str, str]]:
        """Take the marks and comments given in a copy of the class's folder.

        Yields a student, a question, and why it was not taken or "".
        """
        self.review()
        with other.gradebook() as book:
            everybody = read_marks(book, self.name)
        results = {result.student: result for result in self.results}
        for student, theirs in sorted(everybody.items()):
            result, taken = results.get(student), []
            seen = Record.load(other.record(self.name, student)).answers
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
                with self.room.gradebook() as book:
                    write_marks(book, self.name, student, taken, theirs)
                yield from ((student, short(cell), "") for cell in taken)
