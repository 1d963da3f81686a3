"""Class folders that earlier releases made, graded, and had marked by hand.

class-1.0.0.zip is from 26645de. class-45b3d35.zip also has a roster, records, an accepted ID, an
automatic mark that was overridden, and a written one that was withdrawn.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from svmteach.grading.restoring import restore
from tests.svmbook.homework import masters
from tests.svmteach.grading.classes import grades, homework, table

pytest.importorskip("nbgrader")


@pytest.fixture
def old(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("class-1.0.0.zip"), tmp_path / "class")
    return tmp_path / "class"


def by_nbgrader(old):
    words = [sys.executable, "-m", "nbgrader", "export", "--assignment", "hw5"]
    subprocess.run(words, cwd=old, check=True, capture_output=True)
    return {name: row["score"] for name, row in table(old / "grades.csv", "student_id").items()}


@pytest.mark.parametrize(
    ("name", "scores"), [("hw1", {"ab123": "28.5"}), ("hw5", {"ab123": "5", "cd456": "1.5"})]
)
def test_it_gives_the_same_grades_and_keeps_the_comments(old, name, scores):
    before = grades(old, name)
    assert {student: row["score"] for student, row in before.items() if row["score"]} == scores
    assert homework(old, "grade", name) == 0
    if name == "hw1":  # a cell of this submission has always failed, and that is now held
        assert "HELD: answer-2b failed (IndentationError" in grades(old, name)["ab123"]["notes"]
        assert homework(old, "grade", name, "--confirm", "ab123") == 0
    after = grades(old, name)
    assert {s: {column: after[s][column] for column in before[s]} for s in scores} == {
        student: before[student] for student in scores
    }
    assert "Well argued." in (old / f"feedback/ab123/{name}/{name}.html").read_text("utf-8")
    assert homework(old, "export", name, old / "up") == 0


def test_nbgraders_own_run_keeps_marks_of_which_there_is_no_record(old):
    words = [sys.executable, "-m", "nbgrader", "autograde", "hw5", "--force", "--student", "cd456"]
    subprocess.run(words, cwd=old, check=True, capture_output=True)
    shutil.rmtree(old / "submitted/ab123")
    assert homework(old, "grade", "hw5") == 0
    assert grades(old)["cd456"]["written"] == "0.5"


def test_a_class_with_records_is_run_again_and_keeps_its_marks_and_decisions(tmp_path, capsys):
    shutil.unpack_archive(Path(__file__).with_name("class-45b3d35.zip"), old := tmp_path / "class")
    before = grades(old)
    assert [row["score"] for row in before.values()] == ["4", "1.5", "3", "", "5"]
    assert homework(old, "export", "hw5", old / "up") == 1  # those marks have no evidence
    assert "grade again" in capsys.readouterr().out
    assert set(by_nbgrader(old).values()) == {""}
    assert homework(old, "grade", "hw5") == 0
    assert grades(old) == before
    assert by_nbgrader(old).items() >= {"łukasz": "5", "bo": "4", "cy": "1.5"}.items()
    assert "Well argued." in (old / "feedback/łukasz/hw5/hw5.html").read_text("utf-8")
    assert homework(old, "export", "hw5", old / "up") == 0
    rows = table(old / "up/grades.csv", "ID")
    assert [rows[n]["Homework 5 (12)"] for n in ("501", "502", "503")] == ["5", "4", "1.5"]


def test_work_begun_in_its_template_fits_todays(old):
    work = masters.load("submitted/ab123", "hw1", old)
    restored, notes = restore(masters.load("release", "hw1"), work)
    answers = [cell.id for cell in work.cells if cell.metadata.nbgrader.solution]
    assert notes == []
    assert all(masters.cell(restored, a).source == masters.cell(work, a).source for a in answers)
