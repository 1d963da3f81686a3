"""Read what each student has handed in for a set, without running it."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lessonkit.draws import normalised

from . import lateness
from .beside import files_beside, other_notebooks, unexplained, with_files
from .classroom import LARGEST, UNREADABLE, Classroom, parse, read, refuse_wildcards, visible
from .download_names import label_in
from .evidence import Hold
from .gradebook import Marks, questions
from .records import Record, digest
from .restoring import restore, typed, work_by_cell
from .roster import Status, recall

RULES = 3  # raise this when the same submission would get other marks than before
_FOREIGN = "does not look like the notebook of this set"


@dataclass
class Result:
    """What is known of one student's work. `marks` is None while there is a `reason`."""

    student: str
    name: str = ""
    record: Record = field(default_factory=Record)
    late: str = ""
    notes: list[str] = field(default_factory=list)
    reason: str = ""
    marks: Marks | None = None
    typed: list[str] = field(default_factory=list)  # the ID and the phrase, if they are amiss
    undecided: bool = False  # whether to accept those
    numbers: tuple[str, str] = ("", "")  # the ID and the phrase to mark against
    inputs: str = ""  # the digest of all that a run depends on
    answers: dict[str, str] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)  # about the submission as a whole
    unexplained: list[str] = field(default_factory=list)  # files that no cell names
    holds: list[Hold] = field(default_factory=list)  # those that still stand

    @property
    def must_run(self) -> bool:
        return bool(self.inputs) and self.inputs != self.record.graded

    @property
    def held(self) -> str:
        return "; ".join(hold.cause for hold in self.holds)

    @property
    def remarks(self) -> str:
        if self.reason:
            return "; ".join([f"NOT GRADED: {self.reason}", *self.notes])
        return "; ".join([*(f"HELD: {hold.cause}" for hold in self.holds), *self.notes])


class Submissions:
    """One set's template and roster, by which each submission is read."""

    def __init__(self, room: Classroom, name: str) -> None:
        self.room, self.name = room, name
        self.template = read(room.path("release", name))
        self.questions = questions(self.template)
        self.out_of = sum(question.points for question in self.questions)
        self.roster = recall(room.folder, self._participants())

    def _participants(self) -> set[str]:
        """The numbers by which Canvas or Moodle named this set's files."""
        numbers = set()
        for student in self.room.folders:
            try:
                label = label_in(Record.load(self.room.record(self.name, student)).label)
            except ValueError:  # `inspect` says so, in that student's row
                continue
            if label:
                numbers.add(label.number)
        return numbers

    def path(self, stage: str, student: str) -> Path:
        return self.room.path(stage, self.name, student)

    def store(self, result: Result) -> None:
        result.record.store(self.room.record(self.name, result.student))

    def inspect(self, student: str) -> tuple[Result, NotebookNode | None]:
        """What can be said before a run, and the notebook if it can be run."""
        result, status = Result(student), Status()
        if self.roster:
            status = self.roster.status(self.name, student)
            if listed := self.roster.find(student):
                result.name = listed.name
            else:
                result.notes.append("not on the roster")
        try:
            result.record = Record.load(self.room.record(self.name, student))
            result.late = lateness.in_results(result.record, status)
            notebook = self._read(result)
        except (ValueError, OSError) as error:
            result.reason = str(error)
            return result, None
        if result.record.draft or status.draft:
            result.doubts.append("it is a draft, which the student has not submitted in Moodle")
        if result.record.refused:
            result.doubts.append(f"a later delivery was not collected: {result.record.refused}")
        return result, notebook

    def _content(self, result: Result) -> bytes:
        path = self.path("submitted", result.student)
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

    def _read(self, result: Result) -> NotebookNode:
        content = self._content(result)
        path = self.path("submitted", result.student)
        files = files_beside(path) | other_notebooks(path)
        try:
            notebook = parse(content)
            restored, notes = restore(self.template, notebook)
            self._choose_numbers(result, notebook)
            result.answers = with_files(work_by_cell(self.template, restored), restored, files)
        except (*UNREADABLE, nbformat.ValidationError) as error:
            cause = str(error.__cause__ or error)[:80]
            raise ValueError(f"the file is not a readable notebook: {cause}") from error
        for note in notes:
            (result.doubts if _FOREIGN in note else result.notes).append(note)
        result.unexplained = unexplained(restored, files)
        numbers = [normalised(word) for word in result.numbers]
        rest = json.dumps([RULES, self.room.released(self.name), numbers, files])
        result.inputs = digest(content, rest.encode())
        return notebook

    def _choose_numbers(self, result: Result, notebook: NotebookNode) -> None:
        """Decide whose numbers to mark against, and say so if the student used others."""
        student, phrase = result.student, self.room.phrase
        expected = self.room.config.CourseStep.worked_as.get(student, student)
        used = [
            typed(notebook, "STUDENT_ID"),
            typed(notebook, "COURSE_PHRASE") or normalised(phrase),
        ]
        owner = self.roster.find(used[0]) if self.roster else None
        if owner and normalised(owner.id) == normalised(student) and expected == student:
            expected = used[0]  # their own address or student number
        faults = []
        if used[0] != normalised(expected):
            faults.append(f"worked with the ID “{used[0]}”" if used[0] else "no ID was typed")
        if used[1] != normalised(phrase):
            faults.append(f"worked with the course phrase “{used[1]}”")
        result.numbers = expected, phrase
        if not faults:
            return
        result.typed = used
        if used == result.record.accepted:
            result.numbers, verdict = (used[0], used[1]), "accepted"
        else:
            result.undecided = used != result.record.rejected
            verdict = "grade with --accept or --reject" if result.undecided else "rejected"
        result.notes.append(f"{' and '.join(faults)} ({verdict})")
