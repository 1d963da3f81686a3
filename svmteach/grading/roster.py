"""The class list: a Canvas gradebook, a Moodle grading worksheet, or a plain list of IDs."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path

from lessonkit.draws import normalised

from . import moodle_worksheet
from .download_names import label_in
from .moodle_worksheet import Status
from .records import Record, save
from .roster_rows import SAVE_AS, Row, read_rows

_CANVAS_NAMES = ("student", "lastname", "firstname")
CANVAS_IDENTITY = (
    *(*_CANVAS_NAMES, "id", "sis user id", "sis login id"),
    *("integration id", "root account", "section"),
)
_PLAIN_IDS = (
    *("student id", "id", "login", "username", "user name", "user id", "student number"),
    *("netid", "net id", "studentid", "userid", "login id", "id number", "orgdefinedid"),
    *("sis login id", "sis user id", "matrikelnummer", "matriculation number"),
)
_EMAILS = ("email", "email address", "e-mail")
_LIST_HEADINGS = ("student", "students", "ids", "logins", "usernames", "name", "names", "#")
_MEND = "Mend the line, or choose another column with --id-column."


@dataclass
class Student:
    id: str
    name: str
    number: str  # by which Canvas or Moodle names this student's files
    aliases: list[str]  # the other IDs that the list gives for this student
    row: Row
    late: str = ""  # these two hold for the worksheet's own set: see `Roster.status`
    draft: bool = False


@dataclass
class Roster:
    system: str  # "Canvas", "Moodle" or "plain"
    header: Row
    points: Row  # Canvas's row "Points Possible"
    students: list[Student]
    test_student: str = ""  # the number of Canvas's "Student, Test"
    set_name: str = ""  # the set whose worksheet this is, if the instructor said so
    has_heading: bool = True
    # The class's newest Moodle worksheet for each set. `recall` fills this in.
    worksheets: dict[str, "Roster"] = field(default_factory=dict, compare=False, repr=False)

    @property
    def rows(self) -> list[Row]:
        return [student.row for student in self.students]

    @cached_property
    def by_number(self) -> dict[str, Student]:
        return {student.number: student for student in self.students}

    @cached_property
    def _by_word(self) -> dict[str, Student]:
        uses = Counter(alias for student in self.students for alias in student.aliases)
        aliases = {a: student for student in self.students for a in student.aliases if uses[a] == 1}
        return aliases | {normalised(student.id): student for student in self.students}

    def find(self, word: str) -> Student | None:
        """The one student who has this ID, address or student number."""
        return self._by_word.get(normalised(word))

    def status(self, set_name: str, student_id: str) -> Status:
        """Whether this set's work was late, or is a draft. Only its own worksheet can say."""
        sheet = self.worksheets.get(set_name)
        student = sheet.find(student_id) if sheet else None
        return Status(student.late, student.draft) if student else Status()


def heading(text: str) -> str:
    return normalised(text.replace("_", " "))


def _column(header: Row, *names: str) -> int | None:
    headings = list(map(heading, header))
    return next((headings.index(name) for name in names if name in headings), None)


def refuse_as_id(word: str) -> None:
    """An ID names a folder, on any system, and nbgrader reads that name as a pattern."""
    if not re.fullmatch(r'(?!\.|__)[^/\\:*?"<>|\[]{1,100}', word) or not word.isprintable():
        raise ValueError(f"{word!r} cannot be an ID, since it cannot name a folder.")


def _is_canvas(row: Row) -> bool:
    return None not in (_column(row, *_CANVAS_NAMES), _column(row, "id"), _column(row, "section"))


def _cell(header: Row, row: Row, *names: str) -> str:
    return "" if (index := _column(header, *names)) is None else row[index]


def _number(text: str) -> str:
    if not text:
        raise ValueError(f"this row has no student's number. {SAVE_AS}")
    if not (found := re.fullmatch(r"\D*(\d+)", text)):
        raise ValueError(f"{text!r} is not a student's number. {SAVE_AS}")
    return found[1]


def _is_points(roster: Roster, row: Row) -> bool:
    """In another language, "Points Possible" is the row of numbers that belongs to nobody."""
    if "points possible" in map(normalised, row):
        return True
    has_owner = any(_cell(roster.header, row, part) for part in ("id", "sis login id", "section"))
    has_numbers = any(re.fullmatch(r"\d+[.,]\d+", cell) for cell in row)
    return has_numbers and not (has_owner or roster.points or roster.students)


def _canvas_student(header: Row, row: Row) -> Student:
    name = ", ".join(filter(None, (_cell(header, row, part) for part in _CANVAS_NAMES)))
    login, number = _cell(header, row, "sis login id"), _number(_cell(header, row, "id"))
    if not name:  # Canvas's test student is known by its name alone
        raise ValueError(f"this row has no name. {SAVE_AS}")
    return Student(login, name, number, [login, _cell(header, row, "sis user id")], row)


def _moodle_student(header: Row, row: Row) -> Student:
    address = next((cell for cell in row[2:] if re.fullmatch(r"\S+@\S+", cell)), "")
    aliases = [address, _cell(header, row, "id number"), _cell(header, row, "username")]
    number = _number(row[_column(header, "identifier") or 0])
    name = row[_column(header, "full name") or 1]
    return Student(address.partition("@")[0], name, number, aliases, row)


def _note_statuses(roster: Roster) -> None:
    if (column := moodle_worksheet.status_column(roster.header, roster.rows)) is not None:
        for student in roster.students:
            student.late, student.draft = moodle_worksheet.status(student.row[column])


def _refuse_anonymous(header: Row, rows: list[Row]) -> None:
    """Such a worksheet has the status where the name would be."""
    if (
        rows
        and moodle_worksheet.grade_column(header, rows) > 1
        and _column(header, "full name") is None
    ):
        has_addresses = any("@" in cell for row in rows for cell in row[:6])
        if moodle_worksheet.status_column(header, rows) == 1 and not has_addresses:
            raise ValueError(
                "this worksheet is anonymous, but each student's numbers come from their ID. In "
                "Moodle, choose “Reveal student identities”, and download it again."
            )


def _plain_student(header: Row, row: Row) -> Student:
    address = _cell(header, row, *_EMAILS)
    has_ids = _column(header, *_PLAIN_IDS) is not None
    word = _cell(header, row, *_PLAIN_IDS) if has_ids else address.partition("@")[0]
    name = _cell(header, row, "name", "full name", "student name", "student")
    return Student(word, name, "", [word, address], row)


def _refuse_doubtful_heading(words: list[str]) -> None:
    """To guess whether an odd first line is a heading would drop a student, or invent one."""
    first, *others = words
    for mark in r"\d", r"^\d+$", "@", "^[^A-Z]*$":
        if others and not re.search(mark, first) and all(re.search(mark, word) for word in others):
            raise ValueError(
                f"the first line, {first!r}, is unlike the others. If it is a heading, add "
                f'--id-column "{first}". If it is a student, put a line "ID" above it.'
            )


def _layout(rows: list[Row], id_column: str) -> tuple[str, int | None]:
    """Which kind of list this is, and which row has its headings. A title may come first."""
    pairs = list(enumerate(zip(rows[:10], [*rows[1:], [""]], strict=False)))
    for index, (row, following) in pairs:
        if _is_canvas(row):
            return "Canvas", index
        if moodle_worksheet.is_worksheet(row, following):
            return "Moodle", index
    is_list = bool(rows) and not any(cell for row in rows for cell in row[1:])
    headings = [*_PLAIN_IDS, *_EMAILS]
    if id_column:
        headings.append(heading(id_column))
    for index, (row, _) in pairs:
        if _column(row, *headings) is not None:
            if is_list and (above := [word for word, *_ in rows[:index] if " " not in word]):
                raise ValueError(
                    f"{above[0]!r} is above the heading {row[0]!r}. Move or delete it."
                )
            return "plain", index
    if is_list and heading(rows[0][0]) in _LIST_HEADINGS:
        return "plain", 0
    if is_list:
        _refuse_doubtful_heading([row[0] for row in rows])
        return "plain", None
    raise ValueError(
        "it has no column of IDs. Give a Canvas gradebook, a Moodle grading worksheet, or a list "
        "with one ID on each line. For another table, name its column with --id-column."
    )


def _read(path: Path, id_column: str) -> Roster:
    numbered = read_rows(path)
    system, top = _layout([row for _, row in numbered], id_column)
    header, body = (["id"], numbered) if top is None else (numbered[top][1], numbered[top + 1 :])
    while not header[-1]:
        header.pop()
    if system == "plain" and len(header) == 1 and _column(header, *_EMAILS) is None:
        header, id_column = ["id"], ""
    chosen = _column(header, heading(id_column)) if id_column else None
    if id_column and chosen is None:
        raise ValueError(f"it has no column {id_column!r}. It has: {', '.join(header)}.")
    roster, lines = Roster(system, header, [], [], has_heading=top is not None), dict[str, int]()
    make = {"Canvas": _canvas_student, "Moodle": _moodle_student, "plain": _plain_student}[system]
    if system == "Moodle":
        _refuse_anonymous(header, [row for _, row in body if len(row) >= len(header)])
    for line, cells in body:
        row = (cells + [""] * len(header))[: len(header)]
        if system == "Canvas" and _is_points(roster, row):
            roster.points = row
            continue
        is_policy = all(re.fullmatch("|muted|manual posting.*", normalised(cell)) for cell in cells)
        if row == header or (system == "Canvas" and is_policy):
            continue
        try:
            if any(cells[len(header) :]):
                raise ValueError(f"there are more cells than headings. {SAVE_AS}")
            student = make(header, row)
            is_test = normalised(student.name) in ("student, test", "test student")
            if system == "Canvas" and is_test and not _cell(header, row, "sis user id"):
                roster.test_student = student.number
                continue
            student.id = student.id if chosen is None else row[chosen]
            _check(student, spaces=bool(id_column))
            student.id = student.id.removeprefix("#")  # Brightspace puts it before every ID
            refuse_as_id(student.id)
            if earlier := lines.get(normalised(student.id)):
                raise ValueError(f"the ID {student.id!r} is on line {earlier} too. {_MEND}")
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from None
        words = {part for alias in student.aliases for part in (alias, alias.partition("@")[0])}
        student.aliases = sorted(normalised(word) for word in words if word)
        lines[normalised(student.id)] = line
        roster.students.append(student)
    if not roster.students:
        raise ValueError("it lists no students.")
    if system != "plain" and len(roster.by_number) < len(roster.students):
        number = Counter(student.number for student in roster.students).most_common(1)[0][0]
        raise ValueError(f"two students have the number {number}. {SAVE_AS}")
    if system == "Moodle":
        _note_statuses(roster)
    return roster


def _check(student: Student, spaces: bool) -> None:
    if "\n" in student.name:
        raise ValueError(f"a quote is not closed, so the name runs into the next line. {SAVE_AS}")
    if not student.id:
        raise ValueError(f"{student.name or 'this row'} has no ID. {_MEND}")
    if re.fullmatch(r"\d[.,]\d+E\+\d+|\d+[.,]0+", student.id, re.IGNORECASE):
        raise ValueError(f"a spreadsheet has turned an ID into the number {student.id}. {SAVE_AS}")
    if re.fullmatch(r"#N/A|#[A-Z/0]+[!?]", student.id):
        raise ValueError(f"{student.id} is a spreadsheet's error, not an ID. {_MEND}")
    if re.search(r"\s", student.id) and not spaces:
        raise ValueError(f"{student.id!r} does not look like an ID: it has a space. {_MEND}")
    if re.fullmatch(r"[\W_]+|total", normalised(student.id)):
        raise ValueError(f"{student.id!r} does not look like an ID. {_MEND}")


def read(path: Path, id_column: str = "") -> Roster:
    """The class list in a file. `id_column` is the heading of the IDs that students type."""
    try:
        return _read(path, id_column)
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None


def _stored(folder: Path) -> list[Path]:
    return sorted(folder.glob("records/roster-[0-9][0-9][0-9][0-9].json"), reverse=True)


def remember(folder: Path, roster: Roster, set_name: str = "") -> None:
    """Make this the class's roster. Earlier ones are kept: see `recall`."""
    count = int(stored[0].stem[7:]) if (stored := _stored(folder)) else 0
    fields = asdict(replace(roster, set_name=set_name or "", worksheets={}))
    del fields["worksheets"]
    save(folder / "records" / f"roster-{count + 1:04}.json", json.dumps(fields))


def _load(path: Path) -> Roster:
    try:
        fields = json.loads(path.read_bytes())
        roster = Roster(**fields | {"students": [Student(**s) for s in fields["students"]]})
        if roster.system == "Moodle":
            _note_statuses(roster)  # the rows are the record: what they mean is read afresh
    except (ValueError, TypeError, LookupError, OSError):
        raise ValueError(
            f"{path} is damaged. Delete it, and give the class list to "
            "`svmcore homework roster` again."
        ) from None
    return roster


def _worksheets(folder: Path, rosters: list[Roster]) -> dict[str, Roster]:
    """Each set's newest worksheet: it was named so, or it has that set's participants' numbers."""
    sheets = [roster for roster in rosters if roster.system == "Moodle"]
    if not sheets:
        return {}
    numbers = defaultdict[str, set[str]](set)
    for path in folder.glob("records/*/*.json"):
        with suppress(ValueError):  # a damaged record is reported with its own set
            if (label := label_in(Record.load(path).label)) and label.system == "Moodle":
                numbers[path.parent.name].add(label.number)
    for sheet in sheets:
        if sheet.set_name:
            numbers[sheet.set_name].update(sheet.by_number)
    found: dict[str, Roster] = {}
    for sheet in sheets:
        for name, theirs in numbers.items():
            if sheet.set_name in ("", name) and theirs & sheet.by_number.keys():
                found.setdefault(name, sheet)
    return found


def recall(folder: Path, numbers: Collection[str] = ()) -> Roster | None:
    """The newest roster that knows any of these students' numbers, or else the newest of all.

    Moodle numbers its participants afresh in each assignment, so each set has its own worksheet.
    """
    rosters = list(map(_load, _stored(folder)))
    if not rosters:
        return None
    roster = next((roster for roster in rosters if roster.by_number.keys() & numbers), rosters[0])
    roster.worksheets = _worksheets(folder, rosters)
    return roster
