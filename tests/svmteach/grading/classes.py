"""A made-up class, with the files that Canvas and Moodle would deliver for it."""

import csv
import zipfile

import nbformat

from svmteach.cli import main
from tests.svmbook.homework import masters

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Homework 5 (12),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,5.00,(read only)
"Ash, Łukasz",501,0071,łukasz,A,7.00,,70.00
"Birch, Bo",502,0072,bo,A,8.00,,80.00
"Cedar, Cy",503,0073,cy,B,,,
"Elm, Di",504,0074,di,B,,1.00,
"=Fir, Ed",505,0075,ed,B,,,
"Student, Test",599,,f00d,A,,,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 81,Łukasz Ash,łukasz@school.example,Submitted for grading,,5.00,Yes,-,-,
Participant 82,Bo_B Birch,bo@school.example,Submitted for grading - 2 hours late,,5.00,Yes,-,-,
Participant 83,Cy Cedar,cy@school.example,No submission,,5.00,Yes,-,-,- see me
"""
# The mirror image, and a known mistake: the foot of the perpendicular.
RIGHT = "w, x = np.array(p1.w), np.array(p1.x)\nimage = x - 2 * (w @ x + p1.b) * w / (w @ w)"
FOOT = RIGHT.replace("2 * ", "")


def homework(folder, *words):
    return main(["homework", *map(str, words), "--class", str(folder)])


def give_roster(folder, text, *options):
    (path := folder.parent / "list.csv").write_text(text, encoding="utf-8")
    return homework(folder, "roster", path, *options)


def packed(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def answered(folder, student, answer=RIGHT, written=None, first=""):
    """The text of a student's hw5. `first` is code that they run before all else."""
    notebook = masters.load("release", "hw5", folder)
    masters.cell(notebook, "student").source = f"STUDENT_ID = {student!r}\n{first}"
    masters.cell(notebook, "answer-1a").source = answer
    if written:
        masters.cell(notebook, "written-1b").source = written
    return nbformat.writes(notebook)


def hand_in(folder, student, text, beside=None):
    """Put a student's hw5, and other files by their names, where `collect` would."""
    (place := folder / "submitted" / student / "hw5").mkdir(parents=True, exist_ok=True)
    for name, content in {"hw5.ipynb": text, **(beside or {})}.items():
        (place / name).write_text(content, encoding="utf-8")


def table(path, key):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def grades(folder, name="hw5"):
    return table(folder / f"{name}-grades.csv", "student_id")


def mark(folder, student, score, comment=None, extra=None, cell="written-1b"):
    """What the Formgrader stores when a person gives a mark, and a comment on 1b."""
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{folder / 'gradebook.db'}") as book:
        grade = book.find_grade(cell, "hw5", "hw5", student)
        grade.manual_score, grade.extra_credit = score, extra
        book.find_comment("written-1b", "hw5", "hw5", student).manual_comment = comment
        book.db.commit()
