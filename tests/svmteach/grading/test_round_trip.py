"""From a Canvas zip to the files that Canvas and Moodle import, through real kernels."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest

from tests.svmbook.homework import masters
from tests.svmteach.grading.classes import (
    CANVAS,
    FOOT,
    MOODLE,
    answered,
    give_roster,
    grades,
    hand_in,
    homework,
    mark,
    packed,
    table,
)

COLUMN = "Homework 5 (12)"
SHOW_ALL = """\
from IPython.core.interactiveshell import InteractiveShell
InteractiveShell.ast_node_interactivity = "all"
"""
HABITS = """\
!pip install ./my-package
import os, ipykernel
sockets = ipykernel.get_connection_info(unpack=True)["transport"]
print("installs:", os.environ["PIP_DRY_RUN"], sockets)
"""
PROOF = "Since $f(x') < 0$ <script>alert(1)</script>"


def command(folder, *words):
    program = "import sys; from svmteach.cli import main; sys.exit(main())"
    return [sys.executable, "-c", program, "homework", *words, "--class", str(folder)]


def on_windows(folder, *words):
    """With the encoding of redirected output there."""
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    run = subprocess.run(command(folder, *words), env=environment, capture_output=True)
    assert run.returncode == 0, run.stderr
    return run.stdout.decode("cp1252")


@pytest.fixture(scope="module")
def first_grading(small_class, tmp_path_factory):
    """The grading is killed after its first submission, then run again."""
    room = shutil.copytree(small_class, tmp_path_factory.mktemp("graded") / "class")
    files = {
        "ash_501_9001_hw5.ipynb": answered(room, "Łukasz", written=PROOF, first=HABITS),
        "birch_LATE_502_9002_hw5-1.ipynb": answered(room, "bo", FOOT, first=SHOW_ALL),
        "cedar_503_9003_hw5.ipynb": answered(room, "0073", f"{FOOT}\nopen(os.getcwd())", "Hm."),
    }
    give_roster(room, CANVAS)
    assert homework(room, "collect", "hw5", packed(room.parent / "all.zip", files)) == 0
    words = command(room, "grade", "hw5", "--jobs", "1")
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as grading:
        assert any(line.startswith(b"[1/3] ran bo") for line in grading.stdout)
        grading.kill()
    return room, on_windows(room, "grade", "hw5", "--jobs", "2")


@pytest.fixture
def graded(first_grading, tmp_path):
    return shutil.copytree(first_grading[0], tmp_path / "class")


def page(room, student):
    return (room / "feedback" / student / "hw5/hw5.html").read_text(encoding="utf-8")


def exported(room, *options):
    assert homework(room, "export", "hw5", room / "up", *options) == 0
    with zipfile.ZipFile(room / "up/feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_grading_carries_on_where_it_was_stopped(first_grading):
    assert "Submissions to run: 2." in first_grading[1]
    assert r"\u0142ukasz" in first_grading[1]


def test_each_question_has_a_column_and_showing_all_values_earns_nothing(graded):
    columns = "score", "1a", "1b", "late"
    assert {student: [row[c] for c in columns] for student, row in grades(graded).items()} == {
        "łukasz": ["3", "3", "", ""],
        "bo": ["0", "0", "0", "yes"],
        "cy": ["0", "0", "", ""],
        "di": ["", "", "", ""],
        "ed": ["", "", "", ""],
    }
    # Nothing on the ID: their student number is as good as their login.
    failed = "answer-1a failed (NameError: name 'os' is not defined)"
    assert grades(graded)["cy"]["notes"] == f"HELD: {failed} (check the marks for 1a)"


def test_a_kernel_installs_nothing_and_has_private_sockets(graded):
    assert "installs software was not run" in grades(graded)["łukasz"]["notes"]
    assert f"installs: 1 {'tcp' if sys.platform == 'win32' else 'ipc'}" in page(graded, "łukasz")


def test_feedback_explains_and_keeps_secrets(graded, first_grading):
    assert "half way from x to its image" in page(graded, "bo")
    assert "1b: 0 of 2.</strong> Not answered." in page(graded, "bo")
    assert "NameError" in page(graded, "cy")
    assert "&lt;script&gt;alert" in page(graded, "łukasz")
    for student in "łukasz", "bo", "cy":
        for secret in "mark_1a", "Traceback", "<script>", sys.prefix, str(first_grading[0]):
            assert secret not in page(graded, student)


def test_the_summary_counts_the_named_mistakes(graded):
    text = re.sub(r"(<[^>]*>|\s)+", " ", (graded / "hw5-summary.html").read_text(encoding="utf-8"))
    assert "5 students: 3 graded, 2 not handed in or not graded, 1 late" in text
    assert "1a 1.0 of 3 1 2 0 0 1b (written) 0.0 of 2 0 0 1 2" in text
    assert re.search(r"2 1a [^.]*half way", text)


def test_canvas_gets_final_totals_and_feedback_that_it_can_place(graded, capsys):
    mark(graded, "łukasz", 1.5, "Good.")
    feedback = exported(graded)
    assert re.search("cy: NO GRADE: held: .*; waits for your marks for 1b", capsys.readouterr().out)
    rows = table(graded / "up/grades.csv", "ID")
    assert {number: row[COLUMN] for number, row in rows.items()} == {
        "": "5.00",
        "501": "4.5",
        "502": "0",
    }
    assert list(rows["501"]) == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", COLUMN]
    assert (rows["502"]["Student"], rows["502"]["SIS User ID"]) == ("Birch, Bo", "0072")
    assert grades(graded)["ed"]["name"] == "'=Fir, Ed"
    # Canvas takes the first two fields of digits for the student and the file.
    placed = {tuple(filter(str.isdigit, name.split("_"))): text for name, text in feedback.items()}
    assert set(placed) == {("501", "9001"), ("502", "9002")}
    nbformat.validate(notebook := nbformat.reads(placed["501", "9001"], 4))
    assert "4.5 of 5 marks" in notebook.cells[0].source
    assert "Good." in notebook.cells[-1].source


def test_moodle_gets_its_worksheet_and_folders_back(graded):
    give_roster(graded, MOODLE)
    shutil.rmtree(graded / "submitted/cy")
    for record in graded.glob("records/roster-0001.json"):
        record.unlink()
    mark(graded, "łukasz", 2)
    # Moodle splits a folder's name at the underscores, and takes the second part for the student.
    assert {name.split("_")[1] for name in exported(graded)} == {"81", "82"}
    expected = MOODLE.replace("grading,,", "grading,5,").replace("late,,", "late,0,")
    assert (graded / "up/grades.csv").read_text(encoding="utf-8") == expected


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("10.00,5.00", "10.00,100.00", "out of 100.00"), ("Homework 5", "Mirrors", "--column")],
)
def test_a_gradebook_that_does_not_fit_is_refused(graded, capsys, old, new, cause):
    give_roster(graded, CANVAS.replace(old, new))
    assert homework(graded, "export", "hw5", graded / "up") == 1
    assert cause in capsys.readouterr().err
    assert not (graded / "up").exists()


def test_a_resubmission_loses_only_the_marks_of_what_changed(graded, capsys):
    mark(graded, "łukasz", 2, "Good.")
    mark(graded, "cy", 1, "Say why.")
    files = {
        "ash_501_9011_hw5.ipynb": answered(graded, "łukasz", written="Another proof."),
        "cedar_503_9013_hw5.ipynb": answered(graded, "cy", written="Hm."),
    }
    homework(graded, "collect", "hw5", packed(graded.parent / "again.zip", files))
    assert len(exported(graded)) == 1
    assert "łukasz: NO GRADE: it has changed" in capsys.readouterr().out
    homework(graded, "grade", "hw5")
    rows = grades(graded)
    assert (rows["cy"]["score"], rows["cy"]["notes"], rows["łukasz"]["1b"]) == ("4", "", "")
    assert rows["łukasz"]["notes"] == "1b changed after it was marked (it had 2, “Good.”)"
    assert "Good." not in page(graded, "łukasz")


def test_an_assistants_marks_are_taken_unless_they_conflict(graded, tmp_path, capsys):
    copy = shutil.copytree(graded, tmp_path / "assistant")
    mark(copy, "łukasz", 2, "Good.")
    mark(copy, "cy", 1)
    mark(graded, "cy", 0.5)
    assert homework(graded, "merge", "hw5", copy) == 1
    assert "cy, 1b: NOT TAKEN" in capsys.readouterr().out
    homework(graded, "grade", "hw5")
    assert [grades(graded)[student]["1b"] for student in ("łukasz", "cy")] == ["2", "0.5"]
    assert "Good." in page(graded, "łukasz")


def test_work_with_the_self_study_numbers_waits_and_can_be_forgiven(room, capsys):
    text = answered(room, "bo").replace("blue heron", "self-study")
    variables = {}
    for cell in nbformat.reads(text, 4).cells:
        exec(cell.source * (cell.cell_type == "code"), variables)
    assert "Do not hand this copy in" in capsys.readouterr().out
    text = answered(room, "bo", f"image = {variables['image'].tolist()}")
    files = {"bo.ipynb": text.replace("blue heron", "self-study")}
    homework(room, "collect", "hw5", packed(room.parent / "all.zip", files))
    homework(room, "grade", "hw5")
    assert "“self-study” (grade with --accept or --reject)" in grades(room)["bo"]["notes"]
    assert homework(room, "export", "hw5", room / "up") == 1
    for decision, score in ("--reject", "0"), ("--accept", "3"):
        homework(room, "grade", "hw5", decision, "bo")
        assert list(exported(room)) == ["bo/hw5-feedback.html"]
        assert table(room / "up/grades.csv", "student_id")["bo"]["score"] == score


def test_a_call_that_the_checker_stops_is_held(room):
    master = masters.load("source", "hw5", room)
    test = "hw.mark('1a', image, lambda answer, given: read.function(answer)())"
    masters.cell(master, "test-1a").source = test
    nbformat.write(master, room / "source/hw5/hw5.ipynb")
    homework(room, "release", "hw5")
    hand_in(room, "bo", answered(room, "bo", "def image():\n    while True:\n        pass"))
    homework(room, "grade", "hw5")
    assert re.match("HELD: .*ran out of time in test-1a", grades(room)["bo"]["notes"])
    assert "Does every loop in it come to an end?" in page(room, "bo")


def test_a_key_can_be_redirected_on_windows(room):
    assert "1 of 1 checks pass" in on_windows(room, "key", "hw5", "łukasz")
