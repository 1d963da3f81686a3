"""`svmcore quiz` and `svmcore handout`: the files, and the PDFs that Chromium prints from them."""

import base64
import io
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

import svmcore as svm
from lessonkit.drawing.render import still
from svmteach.cli import main
from svmteach.paper import quiz
from tests.conftest import need
from tests.svmbook.reading import NOTEBOOKS, read

SIZES = {"A4": (595, 842), "Letter": (612, 792)}  # in points
MARGIN = 34  # 12 mm, of the 13 that the pages ask for
DECKS = [path for path in NOTEBOOKS if path.name[0].isdigit()]
TOPICS = list(svm.practice())


def run(*words):
    return main([str(word) for word in words])


def body(path):
    return BeautifulSoup(path.read_text(encoding="utf-8").rpartition("</head>")[2], "html.parser")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def deck(path, *cells):
    """Saves a notebook. Each cell is a slide, unless it has a slide type already."""
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    for cell in cells:
        cell.metadata.setdefault("slideshow", {"slide_type": "slide"})
    nbformat.write(new_notebook(cells=cells), path)
    return path


@pytest.fixture(scope="module")
def every_topic(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    assert run("quiz", folder, *TOPICS, "--versions", 1, "--seed", 1) == 0
    return folder


@pytest.fixture
def typeset(visit):
    """Opens a file with no network, and checks that every formula and picture is drawn in place."""

    def opened(path):
        asked = []
        page = visit(
            path.as_uri(), lambda p: p.on("request", lambda r: asked.append(r.url)), offline=True
        )
        assert [url for url in asked if not url.startswith("data:")] == [path.as_uri()]
        assert page.locator("[data-mjx-error], mjx-container [fill=red]").count() == 0
        assert not re.search(r"\$|\\[a-z]{2}", page.evaluate(PROSE))
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
        assert page.evaluate(STICKING_OUT) == []
        return page

    return opened


PROSE = """[...document.querySelectorAll("p, li, td, th, h1, h2, h3")]
    .map(element => element.innerText).join(" ")"""
STICKING_OUT = """[...document.querySelectorAll("section :is(p, pre, table, img, svg)")]
    .filter(element => [element.closest("section"), document.body].some(outer =>
        element.getBoundingClientRect().right > outer.getBoundingClientRect().right + 1))
    .map(element => element.outerHTML.slice(0, 80))"""


def printed(page, size, folder):
    """The text of each page of the PDF. Checks the paper's size, and that its edges are blank."""
    need("pdftotext")
    pdf = folder / f"{size}.pdf"
    page.pdf(path=pdf, format=size, prefer_css_page_size=True)
    subprocess.run(["pdftoppm", "-gray", "-r", "36", pdf, folder / size], check=True)
    text = subprocess.check_output(["pdftotext", "-layout", pdf, "-"], encoding="utf-8")
    pages = [" ".join(words.split()) for words in text.split("\f")[:-1]]
    pictures = sorted(folder.glob(f"{size}-*.pgm"))
    width, height = SIZES[size]
    for number, (words, picture) in enumerate(zip(pages, pictures, strict=True), start=1):
        assert words.endswith(f"Page {number} of {len(pages)}")
        with Image.open(picture) as image:
            assert [2 * side for side in image.size] == pytest.approx([width, height], abs=3)
            left, top, right, _ = (2 * at for at in image.point(lambda v: v < 250).getbbox())
        assert min(left, top, width - right) >= MARGIN
    return pages


def test_a_paper_prints_each_question_whole_with_its_room(every_topic, typeset, tmp_path):
    page = typeset(every_topic / "paper-A.html")
    sizes = [room.bounding_box() for room in page.locator(".room").all()]
    assert min(min(size["width"], size["height"]) for size in sizes) > 39 / 25.4 * 96
    last_lines = [
        line.get_text().replace(" ", "")
        for line in body(every_topic / "paper-A.html").select(".question .answers p:last-child")
    ]
    for size in SIZES:
        pages = printed(page, size, tmp_path)
        assert all("version A" in words and "Question" in words for words in pages)
        found = [part for words in pages for part in words.split("Question ")[1:]]
        for number, (words, last) in enumerate(zip(found, last_lines, strict=True), start=1):
            assert words.startswith(f"{number} ")
            assert last in words.partition("Working")[2].replace(" ", "")


def test_a_key_prints_every_question(every_topic, typeset, tmp_path):
    page = typeset(every_topic / "key-A.html")
    for size in SIZES:
        pages = printed(page, size, tmp_path)
        assert re.findall(r'practice\("(.+?)"', " ".join(pages)) == TOPICS
        assert all("key to version A" in words for words in pages)
        assert all(words.startswith("Question") for words in pages[1:])


def test_a_handout_prints_several_slides_to_a_page(typeset, tmp_path):
    run("handout", "dual", tmp_path)
    page = typeset(tmp_path / "05_dual.html")
    headings = page.locator(".slide :is(h2, h3):not(:has(mjx-container))").all_inner_texts()
    assert len(headings) > 10
    for size in SIZES:
        pages = printed(page, size, tmp_path)
        assert page.locator(".slide").count() >= 3 * len(pages)
        assert all(" ".join(heading.split()[:3]) in " ".join(pages) for heading in headings)
        assert "Answers to the predictions" in pages[-1]
        images = subprocess.check_output(["pdfimages", "-list", tmp_path / f"{size}.pdf"])
        assert len(re.findall(rb"\d image ", images)) == page.locator("img").count() > 0


@pytest.mark.parametrize("path", DECKS, ids=lambda path: path.stem)
def test_every_slide_of_every_chapter_is_there_and_fits_a_page(path, typeset, tmp_path):
    run("handout", int(path.name[:2]), tmp_path)
    page = typeset(tmp_path / f"{path.stem}.html")
    kinds = [cell.metadata.slideshow.slide_type for cell in read(path).cells]
    heights = page.eval_on_selector_all(".slide", "all => all.map(slide => slide.offsetHeight)")
    assert len(heights) == kinds.count("slide") + kinds.count("subslide")
    assert max(heights) < 250 / 25.4 * 96  # what Letter has inside the margins
    assert page.locator(".slide .svm-choice").count() == 0


def answer_from(line):
    """What a marker reads in the key, as a student would type it."""
    text = line.get_text().removeprefix(line.b.get_text() + ": ")
    if "$" not in text:
        return text
    if re.search(r"alpha|w", text):
        text = re.sub(r"\\frac\{((?:[^{}]|\{\d\})+)\}\{(\d+)\}", r"((\1)/\2)", text)
        return re.sub(r"[\\${}]", "", text)
    values = re.sub(r"\\tfrac\{(\d+)\}\{(\d+)\}", r"\1/\2", text).strip("$()").split(",")
    return [*map(Fraction, values)] if "(" in text else Fraction(values[0])


def test_the_key_answers_the_paper_and_the_checker_agrees(every_topic):
    paper, key = (body(every_topic / f"{name}-A.html") for name in ("paper", "key"))
    for asked, worked in zip(paper.select(".question"), key.select(".question"), strict=True):
        question = eval(worked.h2.code.get_text())
        assert worked.select_one(".asked").get_text().strip() in asked.get_text()
        answers = [answer_from(line) for line in worked.select(".answers p")]
        assert question.check(answers if len(answers) > 1 else answers[0]), question.topic
        assert len(asked.select("img")) == (question.figure is not None)
        for paragraph in worked.select(".row p"):
            assert paragraph.get_text() not in asked.get_text()
        if asked.img:
            assert asked.img["src"] != worked.img["src"]
    assert "seed" not in str(paper)


def test_versions_differ_and_the_seed_that_is_shown_makes_them_again(tmp_path, capsys):
    topics = ["distance", "Gram test", "distance"]
    run("quiz", tmp_path / "first", *topics)
    seed = re.search(r"--seed (\d+)", capsys.readouterr().out)[1]
    run("quiz", tmp_path / "again", *topics, "--seed", seed)
    run("quiz", tmp_path / "other", *topics)
    first, again, other = (contents(tmp_path / name) for name in ("first", "again", "other"))
    assert set(first) == {f"{kind}-{v}.html" for kind in ("paper", "key") for v in "ABCD"}
    assert first == again
    assert first["paper-A.html"] != other["paper-A.html"]
    keys = (tmp_path / "first").glob("key-*")
    assert len({asked.get_text() for key in keys for asked in body(key).select(".asked")}) == 12


def test_a_title_stays_text(visit, tmp_path):
    title = 'Łódź </style><b>"$5 & $6"</b>'
    run("quiz", tmp_path, "distance", "--versions", 1, "--title", title)
    (words,) = printed(visit((tmp_path / "paper-A.html").as_uri()), "A4", tmp_path)
    assert words.count(title) == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("quiz out distanse", "Did you mean 'distance'"),
        ("quiz distance lagrange", "Name the folder first"),
        ("quiz out distance --versions 0", "from 1 to 26"),
        ("quiz out distance --versions 27", "from 1 to 26"),
        ("quiz out" + " distance" * 61, "at most 60"),
        ("handout 99 out", "no chapter '99'.*05_dual"),
        ("handout 5 out --course .", "not a copy of the course"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(words, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=message):
        run(*words.split())
    assert contents(tmp_path) == {}


def test_no_key_is_replaced(tmp_path):
    (tmp_path / "key-B.html").write_bytes(b"last week's")
    with pytest.raises(SystemExit, match="key-B.html is already there"):
        run("quiz", tmp_path, "distance")
    assert contents(tmp_path) == {"key-B.html": b"last week's"}


def test_an_interrupted_quiz_leaves_no_file(tmp_path, monkeypatch):
    def write_text(path, text, **_):
        path.write_bytes(b"half")
        if path.name == "key-B.html":
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_text", write_text)
    assert run("quiz", tmp_path, "distance") == 130
    assert contents(tmp_path) == {}


def test_without_the_extra_the_command_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "sphinx-mathjax-offline", None)
    with pytest.raises(SystemExit, match="a handout needs the `site` extra"):
        run("handout", 5, tmp_path)


def test_a_handout_cuts_off_the_line_about_making_a_figure_live(tmp_path):
    figure = svm.explore(*svm.data.running_example())
    data, metadata = figure._repr_mimebundle_()
    cell = new_code_cell("figure", outputs=[new_output("display_data", data, metadata=metadata)])
    assert run("handout", deck(tmp_path / "talk.ipynb", cell), tmp_path / "out") == 0
    source = body(tmp_path / "out/talk.html").img["src"].partition(",")[2]
    bare = still.png(replace(figure.scene, hint=""))
    printed, wanted = (Image.open(io.BytesIO(png)) for png in (base64.b64decode(source), bare))
    assert printed.size == wanted.size


def test_a_lecturers_own_notebook(typeset, tmp_path):
    Image.new("RGB", (3000, 200)).save(tmp_path / "my photo.png")
    path = deck(
        tmp_path / "mine.ipynb",
        "# Week 3\n![A photo](my%20photo.png)\n<script>document.body.remove()</script>",
        new_markdown_cell("Private", metadata={"slideshow": {"slide_type": "notes"}}),
        '$x^2$?\n\n<details class="svm-choice"><summary>Up</summary>No, down.</details>',
        new_code_cell("show()", outputs=[new_output("stream", text="<b>" + "wide" * 99)]),
    )
    path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig")
    run("handout", path, tmp_path / "out")
    page = typeset(tmp_path / "out/mine.html")
    first, second, third = page.locator(".slide").all_inner_texts()
    assert (page.title(), first.split()) == ("Week 3", ["1", "Week", "3"])
    assert second.endswith("(a) Up")
    assert "<b>wide" in third
    assert page.inner_text("footer").endswith("Slide 2. (a) No, down.")


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (new_code_cell("1 + 1"), "has not been run"),
        ("![](lost.png)", "lost.png is not an image file"),
        (new_markdown_cell("Text", metadata={"slideshow": {}}), "no cell has the slide type"),
    ],
)
def test_a_notebook_that_would_print_with_a_gap_is_refused(cell, message, tmp_path):
    with pytest.raises(SystemExit, match=message):
        run("handout", deck(tmp_path / "mine.ipynb", cell), tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("text", [b"", b'{"cells": [', b"[]", b"{}", b"\xff\xfe"])
def test_a_damaged_notebook_is_named(text, tmp_path):
    (tmp_path / "mine.ipynb").write_bytes(text)
    with pytest.raises(SystemExit, match="mine.ipynb cannot be read as a notebook"):
        run("handout", tmp_path / "mine.ipynb", tmp_path)


def test_a_topic_with_few_released_questions_fills_26_versions():
    papers = quiz.draw(["count-features"], 26, seed=1)
    assert len({tuple(problem.text) for ((_, _, problem),) in papers}) == 26


def test_a_topic_with_too_few_questions_is_refused(monkeypatch):
    problem = svm.practice("distance", 1).sheet.problem
    monkeypatch.setattr("lessonkit.practice.problems.Topic.problem", lambda *_: problem)
    with pytest.raises(ValueError, match=r"only 1 different questions.*need 2"):
        quiz.draw(["distance"], 2, seed=1)


def test_a_quiz_shows_the_marks_of_each_question_and_of_each_part(tmp_path):
    quiz.write(tmp_path, ["distance", "constraints"], 1, 1, "Quiz")
    paper, key = ((tmp_path / f"{name}-A.html").read_text("utf-8") for name in ("paper", "key"))
    assert "12 marks in all" in paper
    assert paper.count("<span>6 marks</span>") == 2
    assert re.findall(r"\(6 marks, (\d) for each part\)", key) == ["3", "2"]
