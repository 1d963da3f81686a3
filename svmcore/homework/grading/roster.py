"""The class list: a Canvas gradebook, a Moodle grading worksheet, or a plain list of IDs."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ...core.draws import plain
from .records import save

Row = list[str]
_LARGEST = 20_000_000  # bytes
_SAVE_AS = "Use the file as it was downloaded, or save it as “CSV UTF-8”."
_CANVAS_NAMES = ("student", "lastname", "firstname")
CANVAS_IDENTITY = (
    *(*_CANVAS_NAMES, "id", "sis user id", "sis login id"),
    *("integration id", "root account", "section"),
)
_PLAIN_IDS = ("student id", "id", "login", "username", "user name", "user id", "student number")
_EMAILS = ("email", "email address", "e-mail")


class Status(NamedTuple):
    """What a Moodle worksheet says of one student's work."""

    late: str = ""
    draft: bool = False


@dataclass
class Student:
    id: str
    name: str
    number: str  # by which Canvas or Moodle names this student's files
    aliases: list[str]  # the other IDs that the list gives for this student
    row: Row
    late: str = ""


@dataclass
class Roster:
    system: str  # "Canvas", "Moodle" or "plain"
    header: Row
    points: Row  # Canvas's row "Points Possible"
    students: list[Student]
    test_student: str = ""  # the number of Canvas's "Student, Test"
    set_name: str = ""  # the set whose worksheet this is

    @cached_property
    def by_number(self) -> dict[str, Student]:
        return {student.number: student for student in self.students}

    @cached_property
    def _by_word(self) -> dict[str, Student]:
        uses = Counter(alias for student in self.students for alias in student.aliases)
        aliases = {a: student for student in self.students for a in student.aliases if uses[a] == 1}
        return aliases | {plain(student.id): student for student in self.students}

    def find(self, word: str) -> Student | None:
        """The one student who has this ID, address or student number."""
        return self._by_word.get(plain(word))

    def status(self, set_name: str, student_id: str) -> Status:
        """Whether this set's work was late, or is a draft."""
        student = self.find(student_id)
        return Status(student.late) if student and self.set_name in ("", set_name) else Status()


def heading(text: str) -> str:
    return plain(text.replace("_", " "))


def _column(header: Row, *names: str) -> int | None:
    headings = list(map(heading, header))
    return next((headings.index(name) for name in names if name in headings), None)


def refuse_as_id(word: str) -> None:
    """An ID names a folder, on any system, and nbgrader reads that name as a pattern."""
    if not re.fullmatch(r'(?!\.|__)[^/\\:*?"<>|\[]{1,100}', word) or not word.isprintable():
        raise ValueError(f"{word!r} cannot be an ID, since it cannot name a folder.")


def _rows(path: Path) -> list[tuple[int, Row]]:
    """The rows that are not empty, with their line numbers."""
    if path.stat().st_size > _LARGEST:
        raise ValueError(f"it is over {_LARGEST // 10**6} MB, too large for a class list.")
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"it is not UTF-8 text. {_SAVE_AS}") from None
    if "\0" in text:
        raise ValueError(f"it is not UTF-8 text. {_SAVE_AS}")

    def split(delimiter: str) -> list[tuple[int, Row]]:
        lines = io.StringIO(text, newline=None)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        rows = ((reader.line_num, [cell.strip() for cell in row]) for row in reader)
        return [(n, row) for n, row in rows if any(row) and not re.match("#|sep=", row[0])]

    csv.field_size_limit(_LARGEST)  # Moodle puts a student's whole online text in a cell
    return max(map(split, ",;\t"), key=lambda rows: sum(len(row) for _, row in rows[:20]))


def _is_canvas(row: Row) -> bool:
    return None not in (_column(row, *_CANVAS_NAMES), _column(row, "id"), _column(row, "section"))


def _is_moodle(header: Row, row: Row) -> bool:
    """Its headings are in the site's language, so this goes by a row: "Participant 7021", …"""
    if _column(header, "identifier") is not None and _column(header, "grade") is not None:
        return True
    is_participant = re.fullmatch(r"\D+\d+", row[0]) and not re.search(r"\d", header[0])
    return bool(is_participant and len(header) > 6 and all(header[:7]) and _maximum(row))


def _maximum(row: Row) -> int | None:
    """Moodle's "Maximum Grade" is the last number with decimals. "Grade" is just before it."""
    found = [i for i, cell in enumerate(row) if i > 1 and re.fullmatch(r"\d+[.,]\d+", cell)]
    return found[-1] if found else None


def moodle_columns(header: Row, row: Row) -> tuple[int, int]:
    """Where "Grade" and "Maximum Grade" are."""
    maximum = _column(header, "maximum grade") or _maximum(row)
    if not maximum:
        raise ValueError("the worksheet has no “Maximum Grade”. Set the grade's type to “Point”.")
    return _column(header, "grade") or maximum - 1, maximum


def _cell(header: Row, row: Row, *names: str) -> str:
    return "" if (index := _column(header, *names)) is None else row[index]


def _number(text: str) -> str:
    if not text:
        raise ValueError(f"this row has no student's number. {_SAVE_AS}")
    if not (found := re.fullmatch(r"\D*(\d+)", text)):
        raise ValueError(f"{text!r} is not a student's number. {_SAVE_AS}")
    return found[1]


def _canvas_student(header: Row, row: Row) -> Student:
    name = ", ".join(filter(None, (_cell(header, row, part) for part in _CANVAS_NAMES)))
    login, number = _cell(header, row, "sis login id"), _number(_cell(header, row, "id"))
    return Student(login, name, number, [login, _cell(header, row, "sis user id")], row)


def _moodle_student(header: Row, row: Row) -> Student:
    address = next((cell for cell in row[2:] if re.fullmatch(r"\S+@\S+", cell)), "")
    if _column(header, "grade") is None:  # another language: only lateness brings a number
        status = row[moodle_columns(header, row)[0] - 1]
        late = status if re.search(r"\d", status) else ""
    else:
        late = "yes" if re.search(r"\blate\b", _cell(header, row, "status")) else ""
    aliases = [address, _cell(header, row, "id number"), _cell(header, row, "username")]
    number = _number(row[_column(header, "identifier") or 0])
    name = row[_column(header, "full name") or 1]
    return Student(address.partition("@")[0], name, number, aliases, row, late)


def _plain_student(header: Row, row: Row) -> Student:
    address = _cell(header, row, *_EMAILS)
    has_ids = _column(header, *_PLAIN_IDS) is not None
    word = _cell(header, row, *_PLAIN_IDS) if has_ids else address.partition("@")[0]
    name = _cell(header, row, "name", "full name", "student name", "student")
    return Student(word, name, "", [word, address], row)


def _layout(rows: list[Row], id_column: str) -> tuple[str, int | None]:
    """Which kind of list this is, and which row has its headings. A title may come first."""
    pairs = list(enumerate(zip(rows[:10], [*rows[1:], [""]], strict=False)))
    for index, (row, following) in pairs:
        if _is_canvas(row):
            return "Canvas", index
        if _is_moodle(row, following):
            return "Moodle", index
    for index, (row, _) in pairs:
        if _column(row, *_PLAIN_IDS, *_EMAILS, *[heading(id_column)] * bool(id_column)) is not None:
            return "plain", index
    if rows and all(not any(row[1:]) for row in rows):
        return "plain", (0 if heading(rows[0][0]) in ("student", "students", "ids") else None)
    raise ValueError(
        "it has no column of IDs. Give a Canvas gradebook, a Moodle grading worksheet, or a list "
        "with one ID on each line. For another table, name its column with --id-column."
    )


def _read(path: Path, id_column: str) -> Roster:
    numbered = _rows(path)
    system, top = _layout([row for _, row in numbered], id_column)
    header, body = (["id"], numbered) if top is None else (numbered[top][1], numbered[top + 1 :])
    while not header[-1]:
        header.pop()
    if system == "plain" and len(header) == 1 and _column(header, *_EMAILS) is None:
        header, id_column = ["id"], ""
    chosen = _column(header, heading(id_column)) if id_column else None
    if id_column and chosen is None:
        raise ValueError(f"it has no column {id_column!r}. It has: {', '.join(header)}.")
    roster, lines = Roster(system, header, [], []), dict[str, int]()
    make = {"Canvas": _canvas_student, "Moodle": _moodle_student, "plain": _plain_student}[system]
    for line, cells in body:
        row = (cells + [""] * len(header))[: len(header)]
        if system == "Canvas" and "points possible" in map(plain, row):
            roster.points = row
            continue
        if row == header or all(re.fullmatch("|muted|manual posting.*", plain(c)) for c in row):
            continue
        try:
            if any(cells[len(header) :]):
                raise ValueError(f"there are more cells than headings. {_SAVE_AS}")
            student = make(header, row)
            if system == "Canvas" and plain(student.name) in ("student, test", "test student"):
                roster.test_student = student.number
                continue
            student.id = student.id if chosen is None else row[chosen]
            _check(student, lines.get(plain(student.id)), spaces=bool(id_column))
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from None
        words = {part for alias in student.aliases for part in (alias, alias.partition("@")[0])}
        student.aliases = sorted(plain(word) for word in words if word)
        lines[plain(student.id)] = line
        roster.students.append(student)
    if not roster.students:
        raise ValueError("it lists no students.")
    return roster


def _check(student: Student, earlier_line: int | None, spaces: bool) -> None:
    cure = "Mend the line, or choose another column with --id-column."
    if not student.id:
        raise ValueError(f"{student.name or 'this row'} has no ID. {cure}")
    if earlier_line:
        raise ValueError(f"the ID {student.id!r} is on line {earlier_line} too. {cure}")
    if re.fullmatch(r"\d[.,]\d+E\+\d+|\d+[.,]0+", student.id, re.IGNORECASE):
        raise ValueError(f"a spreadsheet has turned an ID into the number {student.id}. {_SAVE_AS}")
    if re.search(r"\s", student.id) and not spaces:
        raise ValueError(f"{student.id!r} does not look like an ID: it has a space. {cure}")
    refuse_as_id(student.id)


def read(path: Path, id_column: str = "") -> Roster:
    """The class list in a file. `id_column` is the heading of the IDs that students type."""
    try:
        return _read(path, id_column)
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path.name}: {error}") from None


def _stored(folder: Path) -> list[Path]:
    return sorted(folder.glob("records/roster-*.json"), reverse=True)


def remember(folder: Path, roster: Roster, set_name: str = "") -> None:
    """Make this the class's roster. Earlier ones are kept: see `recall`."""
    roster.set_name = set_name
    count = int(stored[0].stem[7:]) if (stored := _stored(folder)) else 0
    save(folder / "records" / f"roster-{count + 1:04}.json", json.dumps(asdict(roster)))


def recall(folder: Path, numbers: Collection[str] = ()) -> Roster | None:
    """The newest roster that knows any of these students' numbers, or else the newest of all.

    Moodle numbers its participants afresh in each assignment, so each set has its own worksheet.
    """
    rosters = []
    for path in _stored(folder):
        fields = json.loads(path.read_bytes())
        roster = Roster(**fields | {"students": [Student(**s) for s in fields["students"]]})
        if not numbers or roster.by_number.keys() & numbers:
            return roster
        rosters.append(roster)
    return rosters[0] if rosters else None
