"""The class's report, from files as students hand them in."""

import csv
import itertools
import json
import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from lessonkit.record.files import as_text
from svmcore import choices
from svmcore.exercises.checking import numbers
from svmcore.exercises.topics import all_topics
from svmteach import course
from svmteach.cli import main
from svmteach.report.places import Places

TESTS = Path(__file__).parents[2]
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section\n"
    '"Lovelace, Ada",101,s1,ada,A\n"Bell, Bo",102,s2,bo,A\n"Ng, Cy",103,s3,cy,A\n'
)
PLAIN = "id,name\nada,Ada Lovelace\nbo,Bo Bell\ncy,Cy Ng\n"
_clock = itertools.count(1)


def event(kind, key, **more):
    return {"id": f"e{(time := next(_clock))}", "time": time, "kind": kind, "key": key, **more}


def attempt(key, mistake="", **more):
    parts = [{"name": "w", "state": "wrong" if mistake else "correct", "mistake": mistake}]
    if "/" in key:
        more = {"topic": key.partition("/")[0]} | more
    return event("attempt", key, correct=not mistake, parts=parts, **more)


def hand_in(path, *events, name=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    named = [event("name", "", name=name)] if name else []
    path.write_text(as_text(map(json.dumps, [*events, *named])), encoding="utf-8")


def report(folder, roster="", *more):
    if roster:
        (folder / "list.csv").write_text(roster, encoding="utf-8")
        more = ("--roster", folder / "list.csv", *more)
    assert main(["report", str(folder), *map(str, more)]) == 0
    with (folder / "svm-report.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student_id"] or row["name"]: row for row in csv.DictReader(file)}
    return BeautifulSoup((folder / "svm-report.html").read_bytes(), "html.parser"), rows


def cells(page, heading):
    rows = page.find("h2", string=heading).find_next("table").select("tr:has(td)")
    return [[td.div["title"] if td.div else td.text for td in row.select("td")] for row in rows]


def test_students_are_counted_once_and_the_worst_comes_first(tmp_path):
    first = attempt("6.1", "Point 3 has no slack.")
    hand_in(tmp_path / "svm-answers.json", first, attempt("5.2"), name="Ada")
    again = [first, attempt("6.1", "Point 3 has no slack."), attempt("6.1")]
    hand_in(tmp_path / "svm-answers (1).json", *again, attempt("distance/v1", "No root."))
    practice = [attempt("distance/v2"), attempt("distance/v3"), event("hint", "5.2", which="Hint")]
    hand_in(tmp_path / "svm-answers (2).json", attempt("6.1", "Point 4 has no slack."), *practice)
    hand_in(tmp_path / "cy.json", attempt("6.1"))
    page, rows = report(tmp_path)
    assert "3 of 3 students have started" in page.text
    assert [[row[0][:3], *row[1:]] for row in cells(page, "Exercises")] == [
        ["6.1", "3", "2", "67%", "1"],
        ["5.2", "1", "0", "0%", "0"],
    ]
    assert [row[1:] for row in cells(page, "Practice topics")] == [["1", "0", "1", "33%"]]
    commonest = page.select_one(".mistake")
    assert commonest.p.text == "2 students · Exercise 6.1Point 3 has no slack."
    assert commonest.code.text == "figures.slack_of_a_point()"
    assert commonest.img["src"].startswith("data:image/png;base64,iVBOR")
    assert {name: row["exercise 6.1"] for name, row in rows.items()} == {
        "cy": "right at once",
        "Ada": "right later",
        "svm-answers (2).json": "unsolved",
    }


@pytest.mark.parametrize("roster", [CANVAS, PLAIN], ids=["Canvas", "plain"])
@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("lovelaceada_101_9001_svm-answers.json", "Bo Bell"),
        ("lovelaceada_LATE_101_9001_svm-answers-1.json", ""),
        ("Ada Lovelace_77_assignsubmission_file/svm-answers.json", ""),
        ("Ada Lovelace_77_assignsubmission_file_svm-answers (2).json", ""),
        ("ADA.json", ""),
        ("ada-svm-answers.json", ""),
        ("ada/svm-course/my-answers/svm-answers.json", ""),
        ("svm-answers.json.txt", "ada  lovelace"),
    ],
)
def test_a_file_finds_its_student_and_the_others_have_not_started(tmp_path, roster, file, name):
    hand_in(tmp_path / file, attempt("5.2"), name=name)
    hand_in(tmp_path / "cy.json")
    page, rows = report(tmp_path, roster)
    statuses = {student: row["status"] for student, row in rows.items()}
    assert statuses == {"ada": "started", "bo": "nothing handed in", "cy": "empty file"}
    assert "(bo)" in page.find("b", string="Nothing handed in (1):").parent.text


def test_a_name_that_two_students_have_is_given_to_neither(tmp_path):
    hand_in(tmp_path / "svm-answers.json", attempt("5.2"), name="Bo Bell")
    page, rows = report(tmp_path, f"{PLAIN}bo2,Bo Bell\n")
    assert [name for name, row in rows.items() if row["status"] == "started"] == ["Bo Bell"]
    assert "Not found on the roster" in page.text
    assert "0 of 4 students have started" in page.text


@pytest.mark.parametrize("ending", [".json", "_2026_12_01.json"])
def test_students_who_shared_a_browser_or_a_date_stay_apart(tmp_path, ending):
    shared = attempt("5.2")
    for name in "ada", "bo":
        hand_in(tmp_path / f"{name}{ending}", shared)
    assert list(report(tmp_path)[1]) == ["ada", "bo"]


def test_a_damaged_file_is_named_and_the_others_are_read(tmp_path, capsys):
    hand_in(tmp_path / "ada.json", attempt("5.2"))
    (tmp_path / "bo.json").write_bytes((tmp_path / "ada.json").read_bytes()[:90])
    (tmp_path / "ngcy_103_9_05_dual.ipynb").write_text("{}")
    (tmp_path / "._ada.json").write_bytes(b"\0")
    page, rows = report(tmp_path, CANVAS)
    assert [row["status"] for row in rows.values()] == ["started", *["file not read"] * 2]
    assert "bo.json: It is damaged." in page.text
    assert "05_dual.ipynb: It is not a file of answers" in page.text
    assert capsys.readouterr().out.count("was not read") == 2


def test_students_text_stays_text_and_odd_fields_do_no_harm(tmp_path):
    tag = "<script>alert(1)</script>\ud800"
    odd = [event("attempt", "5.3", parts=7, topic=[1]), event("slip", "5.3", parts=[None, {}])]
    hand_in(tmp_path / "svm-answers.json", attempt("5.2", tag), attempt(tag[:8]), *odd, name="=1+1")
    hand_in(tmp_path / "b.json", name=tag)
    page, rows = report(tmp_path)
    assert not page.select("script")
    assert page.text.count("<script>") == 3
    assert "'=1+1" in rows


def test_a_file_of_version_1_counts_but_says_nothing_of_first_tries(tmp_path):
    old = json.loads((TESTS / "lessonkit/record/answers-45b3d35.json").read_bytes())
    old["answers"]["06_soft_margin/6.1"] = {"source": "3", "verdict": {"state": "wrong"}}
    old["answers"]["05_dual/5.2"] = {"source": "2", "solved": True}
    for name in "ada", "bo":
        (tmp_path / f"{name}.json").write_text(json.dumps(old))
    _, rows = report(tmp_path)
    assert list(rows) == ["ada", "bo"]
    assert rows["bo"]["exercise 5.2"] == "solved"
    assert rows["bo"]["exercise 6.1"] == "unsolved"


def test_a_released_class_folder_gives_its_roster_and_marks_and_is_not_changed(tmp_path):
    pytest.importorskip("nbgrader")
    shutil.unpack_archive(TESTS / "svmteach/grading/class-45b3d35.zip", tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    hand_in(tmp_path / "answers/bo.json", attempt("5.2"))
    with (tmp_path / "hw5-grades.csv").open(encoding="utf-8-sig") as file:
        scores = {row["student_id"]: row["score"] for row in csv.DictReader(file)}
    for folder in tmp_path, tmp_path / "answers":
        page, rows = report(folder)
        assert {student: row["hw5"] for student, row in rows.items()} == scores
        assert (rows["bo"]["status"], rows["cy"]["status"]) == ("started", "homework only")
        assert cells(page, "Homework")[0][0].startswith("hw5, question")
        assert "not read" not in page.text
    assert {path: path.read_bytes() for path in before} == before


def test_every_exercise_and_topic_has_a_figure_of_its_own_chapter():
    places = Places(course.HOME, choices.Choices(), all_topics().values())
    wanted = {number: chapter for chapter in range(1, 14) for number in numbers(chapter)}
    wanted |= {name: topic.chapter for name, topic in all_topics().items()}
    found = places.exercises | places.topics
    assert {name: int(found[name].figure.notebook[:2]) for name in wanted} == wanted
    assert places.exercises["6.5"].figure.code == "figures.bias_interval()"


def test_the_figure_of_an_own_exercise_is_found_in_its_notebook(tmp_path):
    (notebooks := tmp_path / "course/notebooks").mkdir(parents=True)
    (notebooks / "README.md").touch()
    text, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    parts = [text("## One"), code("figures.one()"), text("## Two (optional)")]
    parts += [code("figures.two()"), text("## Three"), code('svm.ask("M1")')]
    nbformat.write(nbformat.v4.new_notebook(cells=parts), notebooks / "20_own.ipynb")
    hand_in(tmp_path / "files/ada.json", attempt("M1", "One side only."))
    assert "does not have M1" in report(tmp_path / "files")[0].text
    page, _ = report(tmp_path / "files", "", "--course", tmp_path / "course")
    assert page.figcaption.text == "Show figures.one(), under “One” in 20_own.ipynb."


def test_a_folder_with_nothing_to_read_is_refused(tmp_path):
    (tmp_path / "submissions.zip").touch()
    for path in tmp_path, tmp_path / "submissions.zip":
        with pytest.raises(SystemExit, match=r"[Uu]npack"):
            main(["report", str(path)])
