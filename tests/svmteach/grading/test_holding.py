"""An exported total is right, or it is held back with its cause, whoever ran the submission."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from tests.svmteach.grading.classes import (
    CANVAS,
    FOOT,
    MOODLE,
    RIGHT,
    answered,
    give_roster,
    grades,
    hand_in,
    homework,
    mark,
    packed,
    table,
)

pytest.importorskip("nbgrader")
MINE = "def mirror(w, b, x):\n    return x - 2 * (w @ x + b) * w / (w @ w)\n"
IMPORTING = "from mine import mirror\nimage = mirror(np.array(p1.w), p1.b, np.array(p1.x))"
PICTURED = "See ![my proof](proof.png)"


def nbgrader(room, *words):
    run = subprocess.run([sys.executable, "-m", "nbgrader", *words], cwd=room, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()


def exported(room):
    """The totals that `export` lets out."""
    shutil.rmtree(room / "up", ignore_errors=True)
    if homework(room, "export", "hw5", room / "up"):
        return {}
    rows = table(room / "up/grades.csv", "student_id")
    return {student: row["score"] for student, row in rows.items() if row["score"]}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture(scope="module")
def marked(small_class, tmp_path_factory):
    room = shutil.copytree(small_class, tmp_path_factory.mktemp("marked") / "class")
    files = {"mine.py": MINE, "proof.png": "a picture", "Untitled.ipynb": "{}", "a.html": ""}
    hand_in(room, "al", "\ufeff" + answered(room, "al", IMPORTING, PICTURED), files)
    assert homework(room, "grade", "hw5") == 0
    mark(room, "al", 2, "Good.")
    return room


@pytest.fixture
def graded(marked, tmp_path):
    return shutil.copytree(marked, tmp_path / "class")


def test_a_module_a_stray_notebook_and_a_byte_order_mark_cost_nothing(graded):
    assert exported(graded) == {"al": "5"}
    nbgrader(graded, "autograde", "hw5", "--force")
    assert exported(graded) == {"al": "5"}
    shown = (graded / "autograded/al/hw5/hw5.ipynb").read_text(encoding="utf-8")
    assert "[mine.py](mine.py)" in shown
    assert "- submitted/al/hw5/a.html" in shown
    assert "Untitled.ipynb, which was not run" in shown
    assert (graded / "autograded/al/hw5/proof.png").read_text() == "a picture"


def test_nbgraders_own_export_holds_back_what_is_not_final(graded):
    for student in "bo", "cy", "di":
        hand_in(graded, student, answered(graded, student, written="A proof."))
    homework(graded, "grade", "hw5")
    mark(graded, "bo", 9)
    mark(graded, "di", 2)
    hand_in(graded, "di", answered(graded, "di", "image = 0", "A proof."))
    nbgrader(graded, "db", "student", "add", "ed", "--last-name", "=Fir, Ed")
    nbgrader(graded, "export")
    rows = table(graded / "grades.csv", "student_id")
    assert [float(rows["al"][column]) for column in ("raw_score", "score", "max_score")] == [5] * 3
    causes = {"bo": "held: 1b has 9 of 2", "cy": "waits for", "di": "grade again", "ed": "nothing"}
    for student, cause in causes.items():
        assert (rows[student]["raw_score"], rows[student]["score"]) == ("", "")
        assert cause in rows[student]["held_back"]
    assert (rows["al"]["held_back"], rows["ed"]["last_name"]) == ("", "'=Fir, Ed")
    nbgrader(graded, "export", "--to", "al.csv", "--student", "al", "--assignment", "hw5")
    assert table(graded / "al.csv", "student_id") == {"al": rows["al"]}


def test_a_changed_module_is_run_again_and_the_written_mark_stays(graded):
    edit(graded / "submitted/al/hw5/mine.py", "2 * ", "")
    assert exported(graded) == {}
    homework(graded, "grade", "hw5")
    assert [grades(graded)["al"][question] for question in ("1a", "1b")] == ["0", "2"]


def test_a_changed_picture_withdraws_the_mark_and_a_removed_file_is_gone(graded):
    (graded / "submitted/al/hw5/proof.png").write_text("another picture")
    (graded / "submitted/al/hw5/mine.py").unlink()
    homework(graded, "grade", "hw5")
    row = grades(graded)["al"]
    assert (row["1a"], row["1b"]) == ("0", "")
    assert "1b changed after it was marked (it had 2, “Good.”)" in row["notes"]


def test_nbgraders_own_run_withdraws_the_mark_of_a_replaced_answer(graded, capsys):
    hand_in(graded, "al", answered(graded, "al", IMPORTING, "Another proof."))
    nbgrader(graded, "autograde", "hw5", "--force")
    assert exported(graded) == {}
    assert "al: NO GRADE: waits for your marks for 1b" in capsys.readouterr().out
    mark(graded, "al", 1)
    assert exported(graded) == {"al": "4"}


@pytest.mark.filterwarnings("ignore")  # about nbgrader's own code
def test_an_acceptance_survives_the_autograde_button_and_is_that_students_alone(room, monkeypatch):
    from nbgrader.apps.api import NbGraderAPI

    from svmteach.grading.classroom import Classroom

    def on_paper(text):
        variables = {}
        for cell in nbformat.reads(text, 4).cells:
            exec(cell.source * (cell.cell_type == "code"), variables)
        return f"image = {variables['image'].tolist()}"

    theirs = on_paper(answered(room, "bob").replace("blue heron", "grey heron"))
    hand_in(room, "bo", answered(room, "bob", theirs).replace("blue heron", "grey heron"))
    homework(room, "grade", "hw5", "--accept", "bo")
    hand_in(room, "cy", answered(room, "cy", on_paper(answered(room, "cy"))))
    monkeypatch.chdir(room)
    formgrader = NbGraderAPI(config=Classroom(room).config)
    for student in "bo", "cy":
        outcome = formgrader.autograde("hw5", student)
        assert outcome["success"], outcome
    assert exported(room) == {"bo": "3", "cy": "3"}


def test_a_run_against_stale_hidden_tests_is_not_exported(graded):
    edit(graded / "source/hw5/hw5.ipynb", '"points": 3', '"points": 4')
    nbgrader(graded, "autograde", "hw5", "--force")
    assert exported(graded) == {}


def test_points_lowered_after_marking_hold_the_total(graded, capsys):
    edit(graded / "source/hw5/hw5.ipynb", '"points": 2', '"points": 1')
    homework(graded, "grade", "hw5")
    assert "Totals held back: 1." in capsys.readouterr().out
    summary = (graded / "hw5-summary.html").read_text(encoding="utf-8")
    assert exported(graded) == {}
    for said in grades(graded)["al"]["notes"], summary, capsys.readouterr().out:
        assert "1b has 2 of 1" in said
        assert "the total of 5 is above the maximum of 4" in said
    mark(graded, "al", 1)
    assert exported(graded) == {"al": "4"}


def test_extra_credit_is_confirmed_once_for_each_amount_and_never_for_moodle(graded):
    mark(graded, "al", 2, extra=1)
    assert exported(graded) == {}
    homework(graded, "grade", "hw5", "--confirm", "AL")
    assert exported(graded) == {"al": "6"}
    mark(graded, "al", 2, extra=10)
    assert exported(graded) == {}
    give_roster(graded, MOODLE.replace("cy@", "al@"), "--set", "hw5")
    homework(graded, "grade", "hw5", "--confirm", "al")
    assert "Moodle would skip it" in grades(graded)["al"]["notes"]


def test_a_draft_is_held_until_it_is_confirmed(graded):
    worksheet = MOODLE.replace("cy@", "al@").replace("No submission", "Draft (not submitted)")
    give_roster(graded, worksheet, "--set", "hw5")
    homework(graded, "grade", "hw5")
    assert "HELD: it is a draft" in grades(graded)["al"]["notes"]
    assert homework(graded, "export", "hw5", graded / "up") == 1
    homework(graded, "grade", "hw5", "--confirm", "al")
    assert homework(graded, "export", "hw5", graded / "up") == 0


def test_a_failed_cell_is_held_until_a_mark_or_a_confirmation_of_that_version(room):
    failing = f"import not_installed\n{RIGHT}"
    for student in "bo", "cy":
        hand_in(room, student, answered(room, student, failing))
    homework(room, "grade", "hw5")
    assert re.match(r"HELD: .*answer-1a.*\(check the marks for 1a\)", grades(room)["bo"]["notes"])
    assert exported(room) == {}
    mark(room, "bo", 3, cell="test-1a")
    homework(room, "grade", "hw5", "--confirm", "cy")
    assert exported(room) == {"bo": "3", "cy": "0"}
    hand_in(room, "cy", answered(room, "cy", f"import not_installed\n{FOOT}"))
    homework(room, "grade", "hw5")
    assert exported(room) == {"bo": "3"}


def test_another_notebook_and_a_scan_beside_an_empty_box_are_held(room):
    hand_in(room, "bo", '{"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": []}')
    hand_in(room, "cy", answered(room, "cy"), {"scan.pdf": "my proof"})
    homework(room, "grade", "hw5", "--reject", "bo")
    assert "HELD: this does not look like the notebook" in grades(room)["bo"]["notes"]
    assert "1b, but the answer may be in scan.pdf" in grades(room)["cy"]["notes"]
    assert exported(room) == {}
    mark(room, "cy", 2)
    assert exported(room) == {"cy": "5"}


def test_a_mark_by_hand_is_held_once_the_fault_is_mended_elsewhere(room):
    for student in "bo", "cy":
        hand_in(room, student, answered(room, student, IMPORTING))
    homework(room, "grade", "hw5")
    mark(room, "bo", 1.5, cell="test-1a")
    mark(room, "cy", 3, cell="test-1a")
    (room / "source/hw5/mine.py").write_text(MINE)
    homework(room, "grade", "hw5")
    homework(room, "grade", "hw5", "--again")
    assert "you gave 1a 1.5 in place of 0, but it now earns 3" in grades(room)["bo"]["notes"]
    assert exported(room) == {"cy": "3"}
    mark(room, "bo", None, cell="test-1a")
    assert exported(room) == {"bo": "3", "cy": "3"}


def test_an_answer_that_returns_has_its_mark_and_comment_again(graded):
    hand_in(graded, "al", answered(graded, "al", IMPORTING, "Another proof."))
    homework(graded, "grade", "hw5")
    mark(graded, "al", 1)
    hand_in(graded, "al", answered(graded, "al", IMPORTING, PICTURED))
    homework(graded, "grade", "hw5")
    assert exported(graded) == {"al": "5"}
    assert "Good." in (graded / "feedback/al/hw5/hw5.html").read_text(encoding="utf-8")


def test_a_written_answer_in_code_or_in_another_notebook_does_not_score_zero_unseen(room):
    proof = "The two points are equally far from the line."
    hand_in(room, "bo", answered(room, "bo", f"{RIGHT}\n# 1b: {proof}"))
    notebook = nbformat.reads(answered(room, "cy"), 4)
    notebook.cells.insert(1, nbformat.v4.new_code_cell(f"print('{proof}')"))
    hand_in(room, "cy", nbformat.writes(notebook))
    other = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(proof)])
    hand_in(room, "di", answered(room, "di"), {"written.ipynb": nbformat.writes(other)})
    hand_in(room, "ed", answered(room, "ed"), {"untouched.ipynb": answered(room, "")})
    homework(room, "grade", "hw5")
    assert [grades(room)[student]["answers_to_mark"] for student in ("bo", "cy")] == ["1", "1"]
    assert "may be in written.ipynb" in grades(room)["di"]["notes"]
    assert exported(room) == {"ed": "3"}


def test_an_answer_that_was_typed_into_its_check_is_held(room):
    notebook = nbformat.reads(answered(room, "bo", "image = ..."), 4)
    check = next(cell for cell in notebook.cells if cell.get("id") == "test-1a")
    check.source = check.source.replace("image", "(1, 2)", 1)
    check.outputs = [nbformat.v4.new_output("stream", text="✓ Question 1a: correct.")]
    hand_in(room, "bo", nbformat.writes(notebook))
    homework(room, "grade", "hw5")
    assert "HELD: test-1a passed in the notebook as handed in" in grades(room)["bo"]["notes"]


def test_the_feedback_of_export_is_not_collected_as_work(graded, capsys):
    give_roster(graded, CANVAS.replace(",cy,", ",al,"))
    work = (graded / "submitted/al/hw5/hw5.ipynb").read_bytes()
    homework(graded, "collect", "hw5", packed(graded / "in.zip", {"al_503_7_hw5.ipynb": work}))
    homework(graded, "grade", "hw5")
    assert homework(graded, "export", "hw5", graded / "up") == 0
    assert homework(graded, "collect", "hw5", graded / "up/feedback.zip") == 1
    assert "feedback that `export` wrote" in capsys.readouterr().err
    assert homework(graded, "export", "hw5", graded / "up") == 0


def test_again_runs_unchanged_work_and_keeps_its_marks(graded, capsys):
    homework(graded, "grade", "hw5")
    assert "ran al" not in capsys.readouterr().out
    homework(graded, "grade", "hw5", "--again", "--no-sandbox")
    assert "[1/1] ran al" in capsys.readouterr().out
    assert exported(graded) == {"al": "5"}


def test_a_run_that_fails_is_not_graded_and_is_tried_again(graded, tmp_path):
    fault = tmp_path / "fault"
    with (graded / "nbgrader_config.py").open("a") as settings:
        settings.write(f"""
import os
from svmteach.grading.steps import CourseStep, MachineFault
class Faulty(CourseStep):
    def preprocess(self, notebook, resources):
        if os.path.exists({str(fault)!r}):
            raise MachineFault("no memory is left")
        return notebook, resources
c.Autograde.autograde_preprocessors = [Faulty, *c.Autograde.autograde_preprocessors]
""")
    fault.touch()
    homework(graded, "grade", "hw5")
    assert grades(graded)["al"]["score"] == ""
    assert "no memory is left" in grades(graded)["al"]["notes"]
    fault.unlink()
    homework(graded, "grade", "hw5")
    assert exported(graded) == {"al": "5"}


def test_without_a_sandbox_nothing_is_changed(room, monkeypatch, capsys):
    def refuse():
        raise ValueError("There is no sandbox.")

    monkeypatch.setattr("svmteach.grading.sandbox.require", refuse)
    hand_in(room, "bo", "not a notebook")
    before = sorted(room.rglob("*"))
    assert homework(room, "grade", "hw5") == 1
    assert "There is no sandbox." in capsys.readouterr().err
    assert sorted(room.rglob("*")) == before
    assert homework(room, "grade", "hw5", "--no-sandbox") == 0
    edit(room / "nbgrader_config.py", "seconds=60,", "seconds=60, sandbox=False,")
    assert homework(room, "grade", "hw5") == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--confirm", "al", "nobody"], "no student"), (["--accept", "al"], "No notebook of al")],
)
def test_a_mistyped_decision_decides_nothing(graded, capsys, words, cause):
    mark(graded, "al", 3)
    assert homework(graded, "grade", "hw5", *words) == 1
    assert cause in capsys.readouterr().err
    assert exported(graded) == {}


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("records/hw5/al.json", '{"label": ', "records/hw5/al.json is damaged"),
        ("records/hw5/al.json", "[]", "records/hw5/al.json is damaged"),
        ("gradebook.db", "no database " * 99, "put it back from a backup"),
        ("gradebook.db", "", "missing or empty"),
        ("gradebook.db", None, "missing or empty"),
        ("nbgrader_config.py", "configure(", "nbgrader_config.py has a mistake: SyntaxError"),
        ("nbgrader_config.py", None, "has no nbgrader_config.py"),
        ("source/hw5/hw5.ipynb", '{"cells": [', "hw5.ipynb is damaged"),
        ("source/hw5/hw5.ipynb", None, "no master in source/"),
        ("autograded/al/hw5/hw5.ipynb", "{", "missing or damaged: grade again"),
        ("autograded/al/hw5/hw5.ipynb", None, "missing or damaged: grade again"),
    ],
)
def test_a_damaged_or_missing_file_gets_a_sentence(graded, capsys, file, content, cause):
    (graded / file).unlink()
    if content is not None:
        (graded / file).write_text(content)
    assert exported(graded) == {}
    assert cause in "".join(capsys.readouterr())


def test_what_can_be_made_again_is_and_no_mark_is_lost(graded):
    (graded / "release/hw5/hw5.ipynb").write_text("{")
    (graded / "records/hw5/al.json").unlink()
    homework(graded, "grade", "hw5")
    assert exported(graded) == {"al": "5"}


@pytest.mark.skipif(not shutil.which("git"), reason="needs Git")
def test_git_sees_nothing_of_the_students_in_an_existing_folder(graded):
    (graded / ".gitignore").write_text("!/notes.md\n")
    for name in "notes.md", "gradebook.csv", "submissions.zip":
        (graded / name).touch()
    assert exported(graded) == exported(graded) == {"al": "5"}
    subprocess.run(["git", "init", "-q"], cwd=graded, check=True)
    words = ["git", "ls-files", "--others", "--exclude-standard"]
    assert set(subprocess.check_output(words, cwd=graded, text=True).split()) == {
        *(".gitignore", "nbgrader_config.py", "notes.md"),
        *("release/hw5/hw5.ipynb", "source/hw5/hw5.ipynb"),
    }
    assert (graded / ".gitignore").read_text().count("/*\n") == 1
