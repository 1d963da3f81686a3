"""The grades as tables: the instructor's own file, and what Canvas or Moodle imports."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import nbformat

from lessonkit.draws import normalised

from . import moodle_worksheet
from .download_names import label_in
from .feedback import as_page
from .marking import Assignment, Result
from .records import save
from .roster import CANVAS_IDENTITY, Roster, heading
from .spreadsheets import Table, as_cell, as_csv, for_excel

_COLUMNS = "student_id score out_of automatic written answers_to_mark notes name late"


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
    save(path, for_excel(table))


def _check_maximum(work: Assignment, system: str, text: str) -> None:
    number = text.replace(",", ".")
    if text and not (re.fullmatch(r"[\d.]+", number) and float(number) == work.out_of):
        raise ValueError(
            f"{work.name} is out of {work.out_of:g}, but {system} has it out of {text}. Change it "
            "there, and give a new download to `svmcore homework roster`."
        )


def _canvas_column(header: list[str], name: str, wanted: str) -> int:
    titles = {i: m[1] for i, text in enumerate(header) if (m := re.match(r"(.*) \(\d+\)$", text))}
    word = "[-_:. ]+".join(map(re.escape, normalised(name).split("-")))
    word = re.sub(r"^hw(?![a-z])", "(?:hw|homework) ?0?", word)
    exact = [
        i
        for i in titles
        if normalised(wanted or name) in (normalised(titles[i]), normalised(header[i]))
    ]
    similar = [i for i in titles if not wanted and re.search(rf"\b{word}\b", normalised(titles[i]))]
    if len(found := exact or similar) != 1:
        raise ValueError(
            f"Which of Canvas's assignments is {wanted or name}? Name it with --column. The roster "
            f"has: {', '.join(header[i] for i in titles) or 'none'}. If it is not there, publish "
            "it in Canvas, and give a new export of the gradebook to `svmcore homework roster`."
        )
    return found[0]


def _for_canvas(work: Assignment, roster: Roster, totals: dict[str, float], title: str) -> str:
    """Other assignments' columns would undo newer grades, and a blank would delete one."""
    column = _canvas_column(roster.header, work.name, title)
    _check_maximum(work, "Canvas", roster.points[column] if roster.points else "")
    kept = [i for i, text in enumerate(roster.header) if heading(text) in CANVAS_IDENTITY]
    rows = [[row[i] for i in (*kept, column)] for row in (roster.header, roster.points) if row]
    table: Table = [list(row) for row in rows]
    for student in roster.students:
        if (total := totals.get(normalised(student.id))) is not None:
            table.append([*(as_cell(student.row[i]) for i in kept), as_cell(total)])
    return as_csv(table)


def _for_moodle(work: Assignment, roster: Roster, totals: dict[str, float]) -> str:
    grade = moodle_worksheet.grade_column(roster.header, roster.rows)
    maximum = moodle_worksheet.maximum_column(roster.header, roster.rows)
    table: Table = [list(roster.header)]
    for student in roster.students:
        _check_maximum(work, "Moodle", student.row[maximum])
        # The last column is the instructor's own comment, and Moodle imports it.
        row = [*map(as_cell, student.row[:-1]), student.row[-1]]
        row[grade] = as_cell(totals.get(normalised(student.id)))  # Moodle passes over an empty one
        table.append(row)
    if not any(row[-1] for row in roster.rows):  # empty comments would erase any typed since
        table = [row[:-1] for row in table]
    return as_csv(table)


def _grades(work: Assignment, roster: Roster | None, totals: dict[str, float], column: str) -> str:
    if roster and roster.system == "Canvas":
        return _for_canvas(work, roster, totals, column)
    if roster and roster.system == "Moodle":
        return _for_moodle(work, roster, totals)
    table: Table = [["student_id", "name", "score", "out_of"]]
    table += [
        [r.student, r.name, totals.get(normalised(r.student)), work.out_of] for r in work.results
    ]
    return for_excel(table)


def _roster(work: Assignment) -> Roster | None:
    """Moodle would pass over every row of another assignment's worksheet, and not say so."""
    roster = work.roster
    if not roster or roster.system != "Moodle":
        return roster
    if work.name in roster.worksheets:
        return roster.worksheets[work.name]
    if others := [name for name, sheet in roster.worksheets.items() if sheet is roster]:
        raise ValueError(
            f"The roster is Moodle's worksheet for {others[0]}. Download the one for {work.name}, "
            f"and give it to `svmcore homework roster FILE --set {work.name}`."
        )
    return roster


def _why_left_out(work: Assignment, roster: Roster | None, result: Result, column: str) -> str:
    if roster:
        listed = roster.find(result.student)
        if not listed or normalised(listed.id) != normalised(result.student):
            return "not on the roster"
        cells = list(map(normalised, listed.row))
        if roster.system == "Canvas":
            if cells[_canvas_column(roster.header, work.name, column)] == "ex":
                return "excused in Canvas"
        elif ("grade can be changed", "no") in zip(
            map(normalised, roster.header), cells, strict=True
        ):
            return "Moodle has locked this grade: unlock it, and give `roster` a new worksheet"
    return work.why_not_final(result)


def _feedback_name(work: Assignment, roster: Roster | None, result: Result) -> str:
    """The file's name in the zip, or "" if Canvas could not place it."""
    label, folder = label_in(result.record.label), result.student
    if roster and roster.system == "Canvas":
        # Canvas shows it under the name of the student's own file, so it must be a notebook too.
        return f"{label.text}.ipynb" if label and label.file else ""
    if roster and roster.system == "Moodle" and (listed := roster.find(result.student)):
        person = re.sub(r"[_/\\]", " ", listed.name)  # Moodle splits the name at each underscore
        folder = f"{person.lstrip('. ')}_{listed.number}_assignsubmission_file"
        if label and label.text.endswith("_"):  # as before Moodle 4.1
            folder += "_"
    return f"{folder}/{work.name}-feedback.html"


def _write_feedback(work: Assignment, files: dict[str, Result], path: Path) -> None:
    """One page at a time, since they may hold photographs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, result in files.items():
            feedback = work.feedback(result)
            if name.endswith(".ipynb"):
                content = nbformat.v4.writes(nbformat.from_dict(feedback))
            else:
                content = as_page(feedback, f"{work.name}: {result.student}")
            archive.writestr(name, content.encode(errors="replace"))
    draft.replace(path)


def export(work: Assignment, folder: Path, column: str = "") -> Iterator[tuple[str, bool, str]]:
    """Write grades.csv and feedback.zip. Yields each student, whether they are in, and a remark."""
    work.review()
    roster, totals, files, outcomes = _roster(work), {}, {}, []
    for result in work.results:
        why = _why_left_out(work, roster, result, column)
        if why or not result.marks:
            outcomes.append((result.student, False, why))
            continue
        totals[normalised(result.student)] = result.marks.total
        remarks = ["late", *result.notes] if result.late else [*result.notes]
        if name := _feedback_name(work, roster, result):
            files[name] = result
        else:
            remarks.append("no feedback, since the work did not come through Canvas")
        outcomes.append((result.student, True, "; ".join(remarks)))
    grades = _grades(work, roster, totals, column)
    yield from outcomes
    if not totals:
        raise ValueError("No total is final yet, so nothing was written.")
    try:
        _write_feedback(work, files, folder / "feedback.zip")
        save(folder / "grades.csv", grades)
    except OSError as error:
        raise ValueError(f"The export stopped at {error.filename}: {error.strerror}.") from None


def instructions(work: Assignment, target: Path) -> list[str]:
    """What to do with the files that `export` wrote."""
    roster, where = _roster(work), f"grades.csv and feedback.zip are in {target.resolve()}"
    if not roster or roster.system == "plain":
        return [where]
    if roster.system == "Canvas":
        return [
            where,
            "1. In Canvas's gradebook, choose “Import”, and give it grades.csv.",
            "   A student with no final total has no row, so their grade there stays as it is.",
            "2. In the assignment, choose “Re-Upload Submissions”, and give it feedback.zip.",
        ]
    return [
        where,
        "Upload them to Moodle in this order:",
        "1. Choose “Upload grading worksheet”, and give it grades.csv. Tick “Allow updating",
        "   records that have been modified more recently in Moodle than in the spreadsheet”.",
        "   Without the tick, Moodle skips each student who has had feedback or a grade since",
        "   you downloaded the worksheet. With it, the file replaces grades and comments there.",
        "2. Choose “Upload multiple feedback files in a zip”, and give it feedback.zip.",
    ]
