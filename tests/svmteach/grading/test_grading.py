"""A small class, from `start` to the grades file, through real nbgrader and real kernels."""

import copy
import re
import shutil

import nbformat
import pytest

from svmteach.cli import main
from tests.svmbook.homework import masters
from tests.svmbook.homework.masters import cell
from tests.svmteach.grading.classes import grades, homework

Gradebook = pytest.importorskip("nbgrader.api").Gradebook
PHRASE = "Blue héron's pond"
PAPER, CODE = (masters.questions("hw1", kind) for kind in ("paper", "code"))
FULL = sum(PAPER.values()) + sum(CODE.values())
FORMULA = "=SUM(1,2)"


def worked(folder, student, questions=(*PAPER, *CODE)):
    notebook, master = masters.load("release", "hw1", folder), masters.load("source", "hw1")
    cell(notebook, "student").source = f"STUDENT_ID = {student!r}"
    for name in (f"answer-{question}" for question in questions):
        cell(notebook, name).source = cell(master, name).source
    return notebook


def submissions(folder):
    correct = worked(folder, " Correct")
    cell(correct, "written-1c").source = "My proof."
    code = cell(correct, "answer-2b")
    warning = '    __import__("warnings").warn(f"careful: {u}")\n    shadows ='
    code.source = code.source.replace("    shadows =", warning)
    cell(correct, "plot-2").source = "pass"

    partly = worked(folder, "partly", ["1a", "1b", "2a"])
    cell(partly, "answer-2a").source += "\nwidth = width / 2"

    looping = worked(folder, "looping")
    cell(
        looping, "answer-4c"
    ).source = "import time\ndef project(t, A, c):\n    while True:\n        time.sleep(0.01)"

    mangled = worked(folder, "mangled", [*PAPER, "2b"])
    mangled.cells.append(copy.deepcopy(cell(mangled, "answer-1a")))
    mangled.cells[-1].id = "a-copy"
    retyped = cell(mangled, "answer-3a")
    retyped.metadata, retyped.id = {}, "retyped"
    mangled.cells.remove(cell(mangled, "test-1b"))
    cell(mangled, "test-4c").source = "pass"
    return {
        "correct": correct,
        FORMULA: masters.load("release", "hw1", folder),
        "partly": partly,
        "looping": looping,
        "mangled": mangled,
        "copier": worked(folder, "correct", PAPER),
    }


def configure(folder, old, new):
    path = folder / "nbgrader_config.py"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    source = tmp_path_factory.mktemp("masters")
    for name in "hw1", "blank":
        shutil.copytree(masters.HOMEWORK / "source" / name, source / name)
    folder = tmp_path_factory.mktemp("classes") / "my class"
    words = ["homework", "start", str(folder), "--phrase", PHRASE, "--masters", str(source)]
    assert main(words) == 0
    return folder


@pytest.fixture
def folder(started, tmp_path):
    return shutil.copytree(started, tmp_path / "class")


def test_a_class_is_graded_and_no_submission_stops_the_others(folder, tmp_path):
    configure(folder, "seconds=60", "seconds=20")
    downloads = tmp_path / "downloads"
    downloads.mkdir()
    for student, notebook in submissions(folder).items():
        nbformat.write(notebook, downloads / f"{student}.ipynb")
    (downloads / "broken.ipynb").write_bytes((downloads / "correct.ipynb").read_bytes()[:900])
    assert homework(folder, "collect", "hw1", downloads) == 0
    (folder / "submitted" / "absent").mkdir()
    assert homework(folder, "grade", "hw1") == 0

    rows = grades(folder, "hw1")
    assert {student: row["score"] for student, row in rows.items()} == {
        "correct": str(FULL),
        f"'{FORMULA}": "0",
        "partly": str(PAPER["1a"] + PAPER["1b"]),
        "looping": str(FULL - CODE["4c"]),
        "mangled": str(FULL - CODE["4c"]),
        "copier": "0",
        "broken": "",
        "absent": "",
    }
    assert (rows["correct"]["answers_to_mark"], rows["partly"]["notes"]) == ("1", "")
    assert "ran out of time in test-4c" in rows["looping"]["notes"]
    assert "missing: test-1b;" in rows["mangled"]["notes"]
    assert "worked with the ID “correct”" in rows["copier"]["notes"]
    assert "not a readable notebook" in rows["broken"]["notes"]
    assert "found nothing" in rows["absent"]["notes"]
    pages = {p.parts[-3]: p.read_text(encoding="utf-8") for p in folder.glob("feedback/*/*/*.html")}
    assert len(pages) == 6
    assert "That is the margin" in pages["partly"]
    assert "UserWarning: careful" in pages["correct"]

    # Marks given by hand reach the file, and work that has not changed is not run again.
    with Gradebook(f"sqlite:///{folder / 'gradebook.db'}") as book:
        book.find_grade("written-1c", "hw1", "hw1", "correct").manual_score = 2.5
        book.db.commit()
    runs = {path: path.stat().st_mtime_ns for path in folder.glob("autograded/*/*/*.ipynb")}
    assert homework(folder, "grade", "hw1") == 0
    row = grades(folder, "hw1")["correct"]
    assert (row["score"], row["written"], row["answers_to_mark"]) == (f"{FULL + 2.5}", "2.5", "0")
    assert runs == {path: path.stat().st_mtime_ns for path in runs}


def hand_in(folder, student, name, notebook):
    path = folder / "submitted" / student / name / f"{name}.ipynb"
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)


def test_the_blank_master_makes_a_set_with_a_key_that_earns_its_marks(folder, capsys):
    (folder / "source" / "hw5").mkdir()
    master = masters.load("source", "blank")
    cell(master, "setup").source = cell(master, "setup").source.replace("blank", "hw5")
    nbformat.write(master, folder / "source" / "hw5" / "hw5.ipynb")
    assert homework(folder, "release", "hw5") == 0
    assert homework(folder, "key", "hw5", "ab132") == 0
    key = re.search(r"✓ 1a  (.*)", capsys.readouterr().out)[1]
    assert "Marking" in (folder / "keys" / "ab132" / "hw5.html").read_text(encoding="utf-8")

    # The student mistyped their ID, and the instructor accepts it.
    notebook = masters.load("release", "hw5", folder)
    assert "mark_1a" not in str(notebook)
    cell(notebook, "student").source = 'STUDENT_ID = "ab132"'
    cell(notebook, "answer-1a").source = f"image = {key}"
    hand_in(folder, "ab123", "hw5", notebook)
    configure(folder, "worked_as={}", 'worked_as={"ab123": "ab132"}')
    notebook.cells.append(nbformat.v4.new_code_cell("import os; os._exit(1)"))
    hand_in(folder, "aa-crash", "hw5", notebook)
    assert homework(folder, "grade", "hw5") == 0
    said = capsys.readouterr().out
    assert re.search(r"^ab123 +3/5$", said, re.MULTILINE)
    assert re.search(r"aa-crash +NOT GRADED: .*Kernel died", said)


def test_collecting_never_replaces_a_submission(folder, tmp_path, capsys):
    for name in "ab1/Homework (1).IPYNB", "ab2/one.ipynb", "ab2/two.ipynb", "ab3.pdf", ".DS_Store":
        path = tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("first")
    assert homework(folder, "collect", "hw1", tmp_path / "in") == 1
    assert "Collected 1 of 3" in capsys.readouterr().out
    (tmp_path / "in" / "ab1" / "Homework (1).IPYNB").write_text("second")
    homework(folder, "collect", "hw1", tmp_path / "in")
    assert "ab1: NOT COLLECTED: a different file" in capsys.readouterr().out
    assert (folder / "submitted" / "ab1" / "hw1" / "hw1.ipynb").read_text() == "first"


def test_every_kind_of_unreadable_file_is_named(folder):
    contents = [b"", b"[]", b"{}", b"\xff\xfe{", b"%PDF-1.7", b'{"nbformat": 4, "cells": [1]}']
    for student, content in enumerate(contents):
        path = folder / "submitted" / str(student) / "hw1" / "hw1.ipynb"
        path.parent.mkdir(parents=True)
        path.write_bytes(content)
    assert homework(folder, "grade", "hw1") == 0
    named = ["not a readable notebook" in row["notes"] for row in grades(folder, "hw1").values()]
    assert named == [True] * len(contents)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["grade", "hw9"], "This class has hw1"),
        (["grade", "hw1"], "Nothing has been handed in"),
        (["key", "hw1", "../ab"], "cannot be an ID"),
        (["collect", "hw1", "nowhere"], "no file or folder nowhere"),
        (["release", "--class", "source"], "has no nbgrader_config.py"),
        (["start", ".", "--phrase", "again"], "not empty"),
        (["start", "new/svm [2]", "--phrase", "x"], "rename"),
        (["start", "new", "--phrase", " "], "course phrase"),
        (["start", "new", "--phrase", "x", "--masters", "nowhere"], "no masters"),
    ],
)
def test_a_slip_of_the_instructors_gets_its_cause(folder, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(folder)
    assert main(["homework", *words]) == 1
    assert cause in capsys.readouterr().err
    assert not (folder / "new").exists()
