import csv
import io
import json

import pytest

from svmteach.grading.records import Record
from svmteach.grading.roster import Status, read, recall, remember
from tests.svmteach.grading.classes import CANVAS, MOODLE, give_roster

GERMAN = """\
ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,\
Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)
Teilnehmer/in81,Al Ash,al@school.example,Zur Bewertung abgegeben,,"5,00",Ja,-,-
Teilnehmer/in82,Bo Birch,bo@school.example,Abgegeben - 2 Stunden zu spät,,"5,00",Ja,-,-
"""
ANONYMOUS = """\
Identifier,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),\
Last modified (grade)
Participant 81,Submitted for grading,,5.00,Yes,-,-
"""


@pytest.fixture
def roster(tmp_path):
    def from_text(text, column="", encoding="utf-8"):
        (path := tmp_path / "list.csv").write_bytes(text.encode(encoding))
        return read(path, column)

    return from_text


def with_delimiter(text, delimiter):
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter).writerows(csv.reader(io.StringIO(text)))
    return written.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "sep=;\n" + with_delimiter(text, ";"),
        lambda text: with_delimiter(text, "\t"),
        lambda text: f"Machine learning\n\n{text},,,\n",
    ],
)
@pytest.mark.parametrize(
    ("text", "system", "numbers"),
    [
        (CANVAS, "Canvas", {"łukasz": "501", "bo": "502", "cy": "503", "di": "504", "ed": "505"}),
        (MOODLE, "Moodle", {"łukasz": "81", "bo": "82", "cy": "83"}),
        (GERMAN, "Moodle", {"al": "81", "bo": "82"}),
        ('Name,Login\n"Ash, Al",007\nBo,bo\n', "plain", {"007": "", "bo": ""}),
    ],
    ids=["Canvas", "Moodle", "German", "table"],
)
def test_a_list_is_read_however_it_was_saved(roster, saved, text, system, numbers):
    found = roster(saved(text))
    assert (found.system, {s.id: s.number for s in found.students}) == (system, numbers)


@pytest.mark.parametrize(
    "text", ["al\n\n bo \n", "ID\nal\nbo", "email\nal@a.example\nbo@a.example"]
)
def test_a_plain_list_needs_no_heading(roster, text):
    assert [student.id for student in roster(text).students] == ["al", "bo"]


def test_canvas_may_split_the_name(roster):
    text = (
        "LastName,FirstName,ID,SIS Login ID,Root Account,Section\nAsh,Al,1,al,x,A\nStudent,Test,2"
    )
    assert [(s.id, s.name) for s in roster(text).students] == [("al", "Ash, Al")]


@pytest.mark.parametrize("text", [MOODLE, GERMAN], ids=["English", "German"])
def test_moodle_says_who_was_late(roster, text):
    assert [student.id for student in roster(text).students if student.late] == ["bo"]


def test_another_column_may_hold_the_ids(roster):
    found = roster(CANVAS, "sis user id")
    assert found.find(" BO").id == found.find("0072").id == "0072"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no column of IDs"),
        ("ID\n", "no students"),
        ('login,name\nal,"Ash\nbo,Birch\ncy,Cedar\n', "line 2: a quote is not closed"),
        ('login,name\nal,"Ash\nbo,Birch"\ncy,Cedar\n', "line 2: a quote is not closed"),
        (CANVAS.replace('Łukasz"', "Łukasz"), "line 4: a quote is not closed"),
        ("id,name\n#N/A,Al\nbo,Bo\n", "line 2: #N/A is a spreadsheet's error"),
        ("al\n#REF!\n", "line 2: #REF! is a spreadsheet's error"),
        ("Kennung\nal\nbo\n", '--id-column "Kennung"'),
        ("kennung\ns01\ns02\n", '--id-column "kennung"'),
        ("cs101\n20231\n20232\n", '--id-column "cs101"'),
        ("al\nbo\nID\ncy\n", "'al' is above the heading"),
        ("al\n---\nbo\n", "line 2: '---' does not look like an ID"),
        (CANVAS.replace(",502,", ",501,"), "two students have the number 501"),
        (CANVAS.replace("Student, Test", ""), "line 9: this row has no name"),
        (ANONYMOUS, "Reveal student identities"),
        (ANONYMOUS.replace("Identifier,Status,Grade,Maximum", "ID,Stand,Note,Beste"), "anonymous"),
        ("al\nbo\nAL\n", "line 3: the ID 'AL' is on line 1 too"),
        ("Al Ash\nBo Birch\n", "it has a space"),
        ("../al\n", "cannot name a folder"),
        ("id\n1.23E+11\n", "a spreadsheet has turned"),
        ("a,b\n1,2\n", "--id-column"),
        (CANVAS.replace(",bo,", ",,"), "line 5: Birch, Bo has no ID"),
        (CANVAS + "Total,,,,,15.00,,\n", "line 10: this row has no student's number"),
    ],
)
def test_a_bad_list_gets_its_cause(roster, text, cause):
    with pytest.raises(ValueError, match=cause):
        roster(text)


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16", "utf-16-le"])
def test_another_encoding_is_not_guessed(roster, encoding):
    with pytest.raises(ValueError, match="CSV UTF-8"):
        roster(CANVAS, encoding=encoding)


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("NetID\nal\nbo\n", ""),
        ("Matrikelnummer\nal\nbo\n", ""),
        ("Kennung\nal\nbo\n", "Kennung"),
        ("```csv\nal\nbo\n```\n", ""),
        ("# my class\nal\nbo\n", ""),
        ("#,login\n1,al\n2,bo\n", ""),
        ("name,login\n#N/A,al\nBo,bo\n", ""),
        ("OrgDefinedId,Username,End-of-Line Indicator\n#0071,#al,#\n#0072,#bo,#\n", ""),
    ],
)
def test_no_student_is_dropped_or_invented(roster, text, column):
    assert [student.id for student in roster(text, column).students] == ["al", "bo"]


def test_a_first_line_that_may_be_a_heading_is_pointed_out(room, capsys):
    assert give_roster(room, "kennung\nal\nbo\n") == 0
    assert 'run this again with --id-column "kennung"' in capsys.readouterr().out
    assert give_roster(room, "kennung\nal\nbo\n", "--id-column", "kennung") == 0
    assert "first line" not in capsys.readouterr().out
    assert [student.id for student in recall(room).students] == ["al", "bo"]


def test_a_student_may_be_called_test(roster):
    found = roster(CANVAS.replace("Birch, Bo", "Student, Test"))
    assert (found.find("bo").number, found.test_student) == ("502", "599")


@pytest.mark.parametrize("maximum", ["50", '"50,00"'])
@pytest.mark.parametrize("title", ["Status", "Stand"])
@pytest.mark.parametrize("override", [False, True])
def test_a_status_is_read_in_any_language(roster, maximum, title, override):
    date = "Montag, 5. Oktober 2026, 12:00"
    statuses = {
        "Zur Bewertung abgegeben": ("", False),
        "Zur Bewertung abgegeben - 2 Stunden 5 Minuten später - Bewertet": ("yes", False),
        f"Zur Bewertung abgegeben - Erweiterung der Abgabe möglich bis: {date}": ("", False),
        f"Abgegeben - 1 Tag später - Erweiterung der Abgabe möglich bis: {date}": ("yes", False),
        "Keine Abgabe - Abgabe überfällig seit: 2 Tage": ("", False),
        "Entwurf (nicht abgegeben)": ("", True),
        "草稿（尚未繳交） - 2天之后": ("yes", True),
    }
    titles, dates = ("Beginn,Fällig,Ende,", f'"{date}",' * 3) if override else ("", "")
    text = f"ID,Name,Nummer,E-Mail,{title},{titles}Bewertung,Bestwertung,Änderbar,Abgabe,Zuletzt\n"
    for n, status in enumerate(statuses):
        text += f'Teilnehmer/in8{n},Al,10{n},s{n}@a.example,"{status}",{dates}'
        text += f'50,{maximum},Ja,"{date}",-\n'
    assert [(s.late, s.draft) for s in roster(text).students] == list(statuses.values())


def test_a_worksheet_speaks_of_its_own_set_alone(roster, tmp_path):
    remember(tmp_path, roster(MOODLE))
    assert recall(tmp_path).status("hw1", "bo") == Status()
    Record(label="Bo_82_assignsubmission_file").store(tmp_path / "records/hw1/bo.json")
    second = MOODLE.replace("Participant 8", "Participant 9").replace(" - 2 hours late", "")
    remember(tmp_path, roster(second.replace("No submission", "Draft (not submitted)")), "hw2")
    found = recall(tmp_path)
    assert [found.status(name, "bo").late for name in ("hw1", "hw2", "hw3")] == ["yes", "", ""]
    assert [found.status(name, "cy").draft for name in ("hw1", "hw2")] == [False, True]


def test_a_roster_from_before_statuses_belonged_to_sets_opens(tmp_path):
    header, *rows = csv.reader(io.StringIO(GERMAN))
    students = [
        {"id": word, "name": row[1], "number": row[0][-2:], "aliases": [], "row": row, "late": "?"}
        for word, row in zip(["al", "bo"], rows, strict=True)
    ]
    stored = {"system": "Moodle", "header": header, "points": [], "students": students}
    Record(label="Bo_82_assignsubmission_file").store(tmp_path / "records/hw1/bo.json")
    (tmp_path / "records/roster-0001.json").write_text(json.dumps(stored | {"test_student": ""}))
    assert [recall(tmp_path).status("hw1", word).late for word in ("al", "bo")] == ["", "yes"]


@pytest.mark.parametrize("content", ["", '{"system": "Can', "[]", "{}"])
def test_a_damaged_or_missing_list_gets_a_sentence(tmp_path, content):
    with pytest.raises(ValueError, match=r"absent\.csv: it cannot be read"):
        read(tmp_path / "absent.csv")
    (tmp_path / "records").mkdir()
    (tmp_path / "records/roster-0001.json").write_text(content)
    with pytest.raises(ValueError, match=r"roster-0001\.json is damaged"):
        recall(tmp_path)


def test_canvas_may_translate_points_possible(roster):
    found = roster(CANVAS.replace("Points Possible", "Mögliche Punkte"))
    assert (len(found.students), found.points[6]) == (5, "5.00")
