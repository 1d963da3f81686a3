"""The grades as tables: the instructor's own file, and what Canvas or Moodle imports."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import nbformat

from ...core.draws import plain
from .feedback import as_page
from .labels import label_in
from .marking import Assignment, Result
from .records import save
from .roster import CANVAS_IDENTITY, Roster, Student, heading, moodle_columns

Table = list[list[object]]
_COLUMNS = "student_id score out_of automatic written answers_to_mark notes name late"


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe leads."""
    if isinstance(value, str) and re.match(r"\s*[=+\-@].", value, re.DOTALL):
        return f"'{value}"
    return f"{value:g}" if isinstance(value, float) else value


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _for_excel(table: Table) -> str:
    """With the byte-order mark by which Excel recognises UTF-8."""
    return "\ufeff" + _csv(map(_cell, row) for row in table)


def write_grades(work: Assignment, path: Path) -> None:
    """The instructor's own file: totals so far, notes, and a column for each question."""
    table: Table = [[*_COLUMNS.split(), *(question.title for question in work.questions)]]
    for result in work.results:
        totals: list[object] = [None] * 5
        scores: list[object] = [None] * len(work.questions)
        if marks := result.marks:
            parts = (
                float(sum(marks.score(q.cell) for q in work.questions if q.by_hand == by_hand))
                for by_hand in (False, True)
            )
            totals = [marks.total, work.out_of, *parts, len(work.to_mark(result))]
            scores = [None if marks.waits(q.cell) else marks.score(q.cell) for q in work.questions]
        table.append([result.student, *totals, result.remarks, result.name, result.late, *scores])
    save(path, _for_excel(table))


def _check_maximum(work: Assignment, system: str, text: str) -> None:
    number = text.replace(",", ".")
    if text and not (re.fullmatch(r"[\d.]+", number) and float(number) == work.out_of):
        raise ValueError(
            f"{work.name} is out of {work.out_of:g}, but {system} has it out of {text}. Change it "
            "there, and give a new download to `svmcore homework roster`."
        )


def _canvas_column(header: list[str], name: str, wanted: str) -> int:
    titles = {i: m[1] for i, text in enumerate(header) if (m := re.match(r"(.*) \(\d+\)$", text))}
    word = re.sub(r"^hw(?=\d)", "(?:hw|homework) ?0?", re.escape(plain(name)))
    exact = [i for i in titles if plain(wanted or name) in (plain(titles[i]), plain(header[i]))]
    similar = [i for i in titles if not wanted and re.search(rf"\b{word}\b", plain(titles[i]))]
    if len(found := exact or similar) != 1:
        raise ValueError(
            f"Which of Canvas's assignments is {wanted or name}? Name it with --column. The roster "
            f"has: {', '.join(header[i] for i in titles) or 'none'}. If it is not there, publish "
            "it in Canvas, and give a new export of the gradebook to `svmcore homework roster`."
        )
    return found[0]


def _for_canvas(work: Assignment, roster: Roster, totals: dict[str, float], title: str) -> str:
    """Other assignments' columns are left out: importing them would undo newer grades."""
    column = _canvas_column(roster.header, work.name, title)
    _check_maximum(work, "Canvas", roster.points[column] if roster.points else "")
    kept = [i for i, text in enumerate(roster.header) if heading(text) in CANVAS_IDENTITY]
    rows = [[row[i] for i in (*kept, column)] for row in (roster.header, roster.points) if row]
    table: Table = [list(row) for row in rows]
    for student in roster.students:
        total = totals.get(plain(student.id))
        grade = student.row[column] if total is None else _cell(total)
        table.append([*(_cell(student.row[i]) for i in kept), grade])
    return _csv(table)


def _for_moodle(work: Assignment, roster: Roster, totals: dict[str, float]) -> str:
    table: Table = [list(roster.header)]
    for student in roster.students:
        grade, maximum = moodle_columns(roster.header, student.row)
        _check_maximum(work, "Moodle", student.row[maximum])
        # The last column is the instructor's own comment, and Moodle imports it.
        row = [*map(_cell, student.row[:-1]), student.row[-1]]
        row[grade] = _cell(totals.get(plain(student.id)))  # Moodle passes over an empty one
        table.append(row)
    return _csv(table)


def _feedback_file(work: Assignment, result: Result, listed: Student | None) -> tuple[str, str]:
    """A file's name in the zip, and its content. The name is "" if Canvas could not place it."""
    system = work.roster.system if work.roster else "plain"
    label, feedback = label_in(result.record.label), work.feedback(result)
    if system == "Canvas":
        # Canvas shows it under the name of the student's own file, so it must be a notebook too.
        name = f"{label.text}.ipynb" if label and label.file else ""
        return name, nbformat.v4.writes(nbformat.from_dict(feedback))
    folder = result.student
    if system == "Moodle" and listed:
        person = re.sub(r"[_/\\]", " ", listed.name)  # Moodle splits the name at each underscore
        end = "_" * bool(label and label.text.endswith("_"))  # as before Moodle 4.1
        folder = f"{person}_{listed.number}_assignsubmission_file{end}"
    return f"{folder}/{work.name}-feedback.html", as_page(
        feedback, f"{work.name}: {result.student}"
    )


def export(work: Assignment, folder: Path, column: str = "") -> Iterator[tuple[str, bool, str]]:
    """Write grades.csv and feedback.zip. Yields each student, whether they are in, and a remark."""
    work.review()
    roster, totals, outcomes, packed = work.roster, {}, [], io.BytesIO()
    is_canvas = roster and roster.system == "Canvas"
    place = _canvas_column(roster.header, work.name, column) if roster and is_canvas else None
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for result in work.results:
            listed, why = roster and roster.find(result.student), work.why_not_final(result)
            if roster and not (listed and plain(listed.id) == plain(result.student)):
                why = "not on the roster"
            elif listed and place and plain(listed.row[place]) == "ex":
                why = "excused in Canvas"
            if why or not result.marks:
                outcomes.append((result.student, False, why))
                continue
            totals[plain(result.student)] = result.marks.total
            name, content = _feedback_file(work, result, listed or None)
            if name:
                archive.writestr(name, content.encode(errors="replace"))
            remarks = ["late"] * bool(result.late) + result.notes
            remarks += ["no feedback, since the work did not come through Canvas"] * (not name)
            outcomes.append((result.student, True, "; ".join(remarks)))
    if roster and is_canvas:
        grades = _for_canvas(work, roster, totals, column)
    elif roster and roster.system == "Moodle":
        grades = _for_moodle(work, roster, totals)
    else:
        table: Table = [["student_id", "name", "score", "out_of"]]
        table += [
            [r.student, r.name, totals.get(plain(r.student)), work.out_of] for r in work.results
        ]
        grades = _for_excel(table)
    yield from outcomes
    if not totals:
        raise ValueError("No total is final yet, so nothing was written.")
    save(folder / "grades.csv", grades)
    save(folder / "feedback.zip", packed.getvalue())


def instructions(work: Assignment, target: Path) -> list[str]:
    """What to do with the files that `export` wrote."""
    return [f"Upload grades.csv and feedback.zip, from {target.resolve()}"]
