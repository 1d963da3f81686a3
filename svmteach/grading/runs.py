"""What is done before and after each run, whether `grade`, nbgrader or the Formgrader starts it."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbconvert import NotebookExporter
from nbformat import NotebookNode

from lessonkit.answers.limits import STOPPED

from . import evidence
from .beside import files_beside, other_notebooks, with_files
from .classroom import Classroom, parse, read
from .feedback import failure
from .gradebook import Marks, read_marks, write_marks
from .records import Record, digest
from .restoring import cell_name, label, work_by_cell
from .steps import CourseStep
from .submissions import RULES, Result, Submissions


def is_intact(work: Submissions, result: Result) -> bool:
    """Whether the notebook in autograded/ is the one that the recorded run made."""
    try:
        text = work.path("autograded", result.student).read_text(encoding="utf-8")
    except (OSError, ValueError):
        return False
    return digest(text.encode()) == result.record.output


def _recall_what_was_marked(room: Classroom, name: str, student: str) -> None:
    """If no record says which answers the marker saw, the notebook in autograded/ does."""
    record = Record.load(room.record(name, student))
    if record.rules:
        return
    graded = read(room.path("autograded", name, student))
    answers = work_by_cell(read(room.path("release", name)), graded)
    kept = files_beside(room.path("autograded", name, student))
    handed_in = room.path("submitted", name, student)
    theirs = files_beside(handed_in)
    files = {file: content for file, content in kept.items() if file in theirs}
    files |= other_notebooks(handed_in)
    record.answers, record.rules = with_files(answers, graded, files), RULES
    record.store(room.record(name, student))


def _quoted(marks: Marks, cell: str) -> str:
    manual, extra, comment = marks.given(cell)
    parts = [
        f"{manual:g}" if manual is not None else "",
        f"{extra:g} extra" if extra else "",
        f"“{comment}”" if comment else "",
    ]
    return ", ".join(filter(None, parts))


def _withdraw(work: Submissions, result: Result) -> None:
    """Take back the marks and comments that were given to other answers."""
    record, student = result.record, result.student
    with work.room.gradebook() as book:
        marks = read_marks(book, work.name, student)[student]
        changed = [c for c in marks.touched if record.answers.get(c) != result.answers.get(c)]
        record.withdrawn |= {cell: _quoted(marks, cell) for cell in changed}
        record.shelved |= {f"{c} {record.answers.get(c)}": marks.given(c) for c in changed}
        _note_overrides(record, marks, changed)
        record.graded = record.failure = record.output = ""
        work.store(result)  # first, so that an interruption loses no mark
        if changed:
            write_marks(book, work.name, student, changed, Marks())
    record.answers, record.rules = result.answers, RULES
    work.store(result)


def _note_overrides(record: Record, marks: Marks, changed: list[str]) -> None:
    """For each mark by hand that stays, the automatic mark in whose place it was given."""
    staying = {cell: manual for cell, manual in marks.manual.items() if cell not in changed}
    known = {c: pair for c, pair in record.overridden.items() if pair[0] == staying.get(c)}
    for cell, manual in staying.items():
        if (automatic := marks.automatic[cell]) is not None:
            known.setdefault(cell, [manual, automatic])
    record.overridden = known


def _bring_back(work: Submissions, result: Result) -> None:
    """An answer that returns has its marks again. A test's mark rests on more than its answer."""
    tests = {question.cell for question in work.questions if not question.by_hand}
    earlier = Marks()
    for cell in result.answers.keys() - tests:
        if given := result.record.shelved.pop(f"{cell} {result.answers[cell]}", None):
            earlier.give(cell, *given)
    if earlier.touched:
        with work.room.gradebook() as book:
            write_marks(book, work.name, result.student, earlier.touched, earlier)
        work.store(result)


def _clear_earlier_work(work: Submissions, student: str) -> None:
    """Neither old feedback nor a file that is no longer handed in may pass for this work's."""
    work.room.discard("feedback", work.name, student)
    graded = work.path("autograded", student)
    origins = work.path("submitted", student).parent, work.room.master(work.name).parent
    for file in files_beside(graded):
        if not any((origin / file).exists() for origin in origins):
            (graded.parent / file).chmod(0o600)  # Windows deletes no read-only file
            (graded.parent / file).unlink()


def _ran_out_of_time(output: NotebookNode) -> bool:
    """A whole cell was stopped by nbgrader, or one call by the checker."""
    return output.get("ename") == "CellTimeoutError" or STOPPED in output.get("evalue", "")


def _note_run(work: Submissions, result: Result, output: str) -> None:
    record, graded = result.record, parse(output.encode())
    record.slow, record.mistakes = [], {}
    for cell in graded.cells:
        if any(map(_ran_out_of_time, cell.get("outputs", []))):
            record.slow.append(cell_name(cell) or "an added cell")
        if label(cell).get("grade") and (why := failure(cell)):
            record.mistakes[cell_name(cell)] = why
    record.holds = [(hold.cause, list(hold.cells)) for hold in evidence.holds(graded)]
    record.graded, record.output = result.inputs, digest(output.encode())
    work.store(result)


class RecordedRun(NotebookExporter):
    """Takes each submission through nbgrader's two passes: one mends it, and one runs it."""

    _work: Submissions
    _result: Result  # of the submission that is between its passes

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._room = Classroom(Path(options["parent"].coursedir.root))
        # Now, since `--force` deletes the earlier run before the first pass.
        for folder in map(Path, options["parent"].assignments):
            with suppress(ValueError):  # there is no earlier run to learn from
                _recall_what_was_marked(self._room, folder.name, folder.parent.name)

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        stage, student, name = Path(filename).parts[-4:-1]
        if stage == "autograded":
            self._give_numbers()
            try:
                output, resources = super().from_filename(filename, resources, **options)
            except BaseException:
                # nbgrader would leave this set, and the marker's own kernels would inherit it.
                os.environ.pop("NBGRADER_EXECUTION", None)
                raise
            _note_run(self._work, self._result, str(output))
            return output, resources
        self._work = Submissions(self._room, name)
        self._result, notebook = self._work.inspect(student)
        if notebook is None:
            raise ValueError(self._result.reason)
        _withdraw(self._work, self._result)
        _bring_back(self._work, self._result)
        _clear_earlier_work(self._work, student)
        self._give_numbers()
        return self.from_notebook_node(notebook, resources, **options)

    def _give_numbers(self) -> None:
        """On the steps themselves: in the settings, they would reach the next student's run."""
        worked_as, phrase = self._result.numbers
        for step in self._preprocessors:
            if isinstance(step, CourseStep):
                step.worked_as, step.phrase = {self._result.student: worked_as}, phrase
