"""The feedback page, from a made-up graded notebook. No kernel runs here."""

import base64
import re

import nbformat
import pytest
from bs4 import BeautifulSoup

from tests.svmbook.homework import masters

pytest.importorskip("nbgrader")

from svmteach.grading.feedback import as_page, for_student
from svmteach.grading.gradebook import Marks


def feedback(room, written, comment="", files=None):
    graded = masters.load("release", "hw5", room)
    masters.cell(graded, "written-1b").source = written
    for stage in "submitted", "autograded":
        (home := room / stage / "bo/hw5").mkdir(parents=True)
        nbformat.write(graded, home / "hw5.ipynb")
    for name, content in (files or {}).items():
        (room / "submitted/bo" / name).parent.mkdir(exist_ok=True)
        (room / "submitted/bo" / name).write_bytes(content)
    marks = Marks({"test-1a": 3, "written-1b": None}, comments={"written-1b": comment})
    notebook = for_student(graded, marks, "bo", room)
    nbformat.validate(nbformat.from_dict(notebook))
    return BeautifulSoup(as_page(notebook, "hw5"), "html.parser")


@pytest.mark.parametrize("comment", ["$5 and $6", "2*3*4", "# a\n\n- <b>c</b> \\(x\\) &amp;"])
def test_a_comment_stays_as_typed(room, comment):
    assert feedback(room, "x", comment).select_one(".comment").text == f"Comment. {comment}"


def test_formulas_need_no_script_and_no_network(room):
    page = feedback(room, r"$\alpha < \frac12$ $$\begin{aligned} a &= b \\ c &= d \end{aligned}$$")
    inline, block = page.select(".answer math")
    assert (inline.text, len(inline.select("mfrac"))) == ("α<12", 1)
    assert [row.text for row in block.select("mtr")] == ["a=b", "c=d"]
    assert not page.select("script, link, [src]")


@pytest.mark.parametrize("tex", [r"\frac{", r"\def\a{\a\a}\a"])
def test_a_formula_that_cannot_be_drawn_is_shown_as_typed(room, tex):
    assert feedback(room, f"${tex}$").select_one(".answer code").text == tex


def test_html_in_a_formula_stays_text(room):
    answer = feedback(room, r"$\text{<b>x</b>} \href{page.html}{y}$").select_one(".answer")
    assert "<b>x</b>" in answer.text
    assert not answer.select("b, [href]")


@pytest.mark.parametrize(
    "written",
    [
        "![my proof](my%20proof.png)",
        '![](<./my proof.png> "title")',
        "![](pictures/My proof.PNG)",
        '<img width="300" src="my proof.png">',
    ],
)
def test_a_picture_beside_the_notebook_is_in_the_page(room, written):
    files = {"hw5/my proof.png": b"one", "hw5/unused.png": b"two", "hw1/my proof.png": b"other"}
    page = feedback(room, written, files=files)
    pictures = [base64.b64decode(img["src"].partition(",")[2]) for img in page.select("img")]
    assert (pictures, len(page.select(".answer img"))) == ([b"one", b"two"], 1)


def test_a_picture_comes_only_from_the_students_own_folder(room):
    (room / "secret.png").write_bytes(b"secret")
    page = feedback(room, "![](../../../secret.png)", files={"hw5/mine.py": b""})
    assert not page.select("img")
    assert re.search(r"(?s)secret\.png was not handed in.*beside the notebook: mine\.py", page.text)


def test_the_shipped_questions_have_no_formula_that_is_left_as_tex():
    for name in masters.SETS:
        notebook = nbformat.read(masters.HOMEWORK / f"release/{name}/{name}.ipynb", 4)
        notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
        for cell in notebook.cells:
            cell.metadata.tags = []
        page = BeautifulSoup(as_page(notebook, name), "html.parser")
        assert page.select("math")
        assert not re.findall(r".{0,20}[\\$&].{0,20}", page.main.text)
