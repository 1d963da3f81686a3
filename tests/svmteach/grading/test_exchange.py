"""What Canvas and Moodle would make of the exported files, by the rules in their source."""

import base64
import shutil
import zipfile

import pytest

from tests.svmteach.grading.classes import (
    CANVAS,
    MOODLE,
    RIGHT,
    answered,
    give_roster,
    grades,
    homework,
    mark,
    packed,
    table,
)

WITH_DRAFT = MOODLE.replace("No submission", "Draft (not submitted)").replace("- see me", "")
OVERRIDE = """\
ID,Name,E-Mail,Status,Beginn,Fällig,Ende,Bewertung,Bestwertung,Änderbar,Abgabe,Zuletzt
Teilnehmer/in82,Bo,bo@a.example,Abgegeben,,"5. Mai 2026, 12:00",,,5,Ja,-,"6. Mai 2026, 09:00"
"""


@pytest.fixture(scope="module")
def from_moodle(small_class, tmp_path_factory):
    room = shutil.copytree(small_class, tmp_path_factory.mktemp("moodle") / "class")
    answer = "from mine import np\n" + RIGHT
    files = {
        ". Bo_82_assignsubmission_file/hw5.ipynb": answered(room, "bo", answer, "![](proof.png)"),
        ". Bo_82_assignsubmission_file/mine.py": "import numpy as np",
        ". Bo_82_assignsubmission_file/proof.png": "a proof",
        "Cy_83_assignsubmission_file/hw5.ipynb": "\ufeff" + answered(room, "cy"),
        "Cy_83_assignsubmission_file/Untitled.ipynb": "{}",
    }
    give_roster(room, WITH_DRAFT)
    assert homework(room, "collect", "hw5", packed(room.parent / "all.zip", files)) == 0
    assert homework(room, "grade", "hw5") == 0
    mark(room, "bo", 1.5)
    return room


@pytest.fixture
def graded(from_moodle, tmp_path):
    return shutil.copytree(from_moodle, tmp_path / "class")


def export(room):
    return homework(room, "export", "hw5", room / "up")


def test_all_that_was_handed_in_counts(from_moodle):
    rows = grades(from_moodle)
    assert [(rows[s]["1a"], rows[s]["late"]) for s in ("bo", "cy")] == [("3", "yes"), ("3", "")]
    assert "draft" in rows["cy"]["notes"]


def test_moodle_gets_final_totals_and_the_order_of_uploads(graded, capsys):
    assert export(graded) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "Tick “Allow updating records that have been modified more recently in Moodle" in said
    assert said.index("Upload grading worksheet") < said.index("Upload multiple feedback files")
    rows = table(graded / "up/grades.csv", "Identifier")
    assert [row["Grade"] for row in rows.values()] == ["", "4.5", ""]
    assert list(rows["Participant 82"])[-1] == "Last modified (grade)"  # no comment is erased
    with zipfile.ZipFile(graded / "up/feedback.zip") as archive:
        (name,) = archive.namelist()
        assert name == "Bo B Birch_82_assignsubmission_file/hw5-feedback.html"
        assert base64.b64encode(b"a proof") in archive.read(name)


def test_a_worksheet_in_another_language_is_filled_in(graded):
    give_roster(graded, OVERRIDE)
    assert export(graded) == 0
    filled = (graded / "up/grades.csv").read_text(encoding="utf-8")
    assert filled == OVERRIDE.replace(",,,5,", ",,4.5,5,")


def test_the_next_sets_worksheet_changes_nothing(graded):
    give_roster(graded, WITH_DRAFT.replace("Participant 8", "Participant 9"))
    assert export(graded) == 0
    assert table(graded / "up/grades.csv", "Identifier")["Participant 82"]["Grade"] == "4.5"


def test_another_sets_worksheet_is_not_filled_in(graded, capsys):
    stored = graded / "records/roster-0001.json"
    stored.write_text(stored.read_text().replace('"set_name": ""', '"set_name": "hw1"'))
    assert export(graded) == 1
    assert "worksheet for hw1" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("score", "roster", "cause"),
    [(9, WITH_DRAFT, "bo: NO GRADE"), (1, WITH_DRAFT.replace("Yes", "No"), "locked")],
    ids=["above the maximum", "locked"],
)
def test_a_row_that_moodle_would_skip_is_named(graded, capsys, score, roster, cause):
    give_roster(graded, roster)
    mark(graded, "bo", score)
    assert export(graded) == 1
    assert cause in capsys.readouterr().out


def test_canvas_gets_no_row_that_would_delete_or_undo_a_grade(graded):
    (graded / "records/roster-0001.json").unlink()
    give_roster(graded, CANVAS)
    assert export(graded) == 0
    rows = table(graded / "up/grades.csv", "ID")
    assert {number: row["Homework 5 (12)"] for number, row in rows.items()} == {
        "": "5.00",
        "502": "4.5",
    }


def test_a_folder_that_cannot_be_written_gets_a_sentence(graded, capsys):
    (graded / "up").touch()
    assert export(graded) == 1
    assert "The export stopped at" in capsys.readouterr().err
