"""An instructor publishes a course of two weeks, students work in it, and the class is reported."""

import os
import re
import shutil
import subprocess
import sys
from csv import DictReader
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from tests.browser.forms import PHONE, LiveForm
from tests.browser.jupyter import server
from tests.conftest import need
from tests.svmbook.reading import read
from tests.svmteach import own_course
from tests.svmteach.own_course import SECRET, holding
from tests.svmteach.site.live_page import PATIENCE, Figure, serving


def python(*words, cwd, package=None):
    """Runs Python, with this installed package in place of the project's if one is given."""
    environment = os.environ | ({"PYTHONPATH": str(package)} if package else {})
    done = subprocess.run(
        [sys.executable, *words], cwd=cwd, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def html_of(path):
    if path.suffix == ".ipynb":
        texts = [cell.source for cell in read(path).cells if cell.cell_type == "markdown"]
        return MarkdownIt().enable("table").render(re.sub(r"\$[^$]+\$", "", "\n\n".join(texts)))
    text = path.read_text(encoding="utf-8")
    return MarkdownIt().enable("table").render(text) if path.suffix == ".md" else text


def dead_links(folder, *patterns):
    pages = {
        path.resolve(): BeautifulSoup(html_of(path), "html.parser")
        for pattern in patterns
        for path in folder.glob(pattern)
    }
    links = [(path, urlsplit(a["href"])) for path in pages for a in pages[path].select("a[href]")]
    assert len(links) > 20
    dead = []
    for path, link in links:
        target = (path.parent / unquote(link.path)).resolve() if link.path else path
        if link.scheme:
            continue
        is_heading = target.suffix == ".html" and link.fragment and "svm-" not in link.fragment
        if not target.exists() or (
            is_heading and not pages[target].find(id=unquote(link.fragment))
        ):
            dead.append((path.name, link.geturl()))
    return dead


def answer(page, text, state):
    form = LiveForm(page, "M1")
    form.inputs.fill(text)
    return form.check(state)


def practise(page):
    """Answers a question of the instructor's topic rightly."""
    study = page.locator(".svm-study")
    study.locator('[data-topic="street-width"]').click()
    half = study.get_by_text(re.compile(r"One side is \d+")).inner_text(timeout=PATIENCE)
    study.locator("input[type=text]").first.fill(f"2 * {re.search('[0-9]+', half)[0]}")
    study.get_by_role("button", name="Check", exact=True).click()
    expect(study.locator('.svm-field[data-state="correct"]')).to_be_visible()
    study.get_by_role("button", name="Solution", exact=True).click()
    expect(study).to_contain_text("leaves the worked solutions out")


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    """Holds the instructor's course, the published copy, and the package as that installs it."""
    need("npm")
    top = tmp_path_factory.mktemp("two weeks é")
    home = own_course.make(top / "course")
    python("-m", "svmteach", "init", ".", cwd=home)
    python("-m", "svmteach", "publish", "../copy", "--repository", "ada/svm", cwd=home)
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    python("-m", "pip", "install", *offline, "--target", "installed", "./copy", cwd=top)
    return top


def test_the_copy_has_no_dead_link_and_nothing_private(top):
    assert dead_links(top / "copy", "*.md", "notebooks/*.md", "**/*.ipynb") == []
    assert holding(top / "copy", SECRET) + holding(top / "installed", SECRET) == []


def test_the_package_alone_knows_the_course_as_in_colab(top, tmp_path):
    code = "import svmcore as s; print(s.check('M1', 0.4).correct, *s.practice(), sep='\\n')"
    is_right, *topics = python("-c", code, cwd=tmp_path, package=top / "installed").split()
    assert (is_right, topics[0], topics[-1]) == ("True", "distance", "street-width")
    assert "match-gamma" not in topics


def test_the_web_edition_of_the_instructors_folder_holds_nothing_private(tmp_path):
    need("npm")
    home = own_course.make(tmp_path / "course", own_course.CHOICES.replace("[1, 20]", "[20]"))
    python("-m", "svmteach", "site", "../book", cwd=home)
    assert holding(tmp_path / "book", SECRET) == []
    assert any(".pyc" in name for name in holding(tmp_path / "book", "That is one side only"))
    assert any("search" in name for name in holding(tmp_path / "book", "street"))


def test_students_answer_in_jupyter_and_on_the_web_and_the_report_tells(top, browser, monkeypatch):
    handed_in = top / "handed in"
    handed_in.mkdir()

    # As the workflow for Pages does.
    python("-m", "svmteach", "site", "../book", "--repository", "ada/svm", cwd=top / "copy")
    assert dead_links(top / "book", "**/*.html") == []
    assert holding(top / "book", SECRET) == []
    with serving(top / "book") as address, browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(f"{address}index.html")
        expect(page.locator("article h1")).to_contain_text("SVMs in two weeks")
        page.locator("article").get_by_role("link", name="20. Streets").first.click()
        assert "That is one side only." in answer(page, "1/5", "wrong")
        figure = Figure(page).wake()
        figure.slider("width").press("End")
        expect(figure.readout("half")).to_have_text("4")
        practise(page)
        page.goto(f"{address}index.html")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download my answers").first.click()
        download.value.save_as(handed_in / "ben.json")

    monkeypatch.setenv("PYTHONPATH", str(top / "installed"))
    with server() as jupyter:
        clone = shutil.copytree(top / "copy", jupyter.folder / "svm")
        with jupyter.open(browser, "svm/notebooks/20_streets.ipynb") as notebook:
            assert notebook.python("svm.__file__").startswith(str(top / "installed"))
            assert "That is one side only." in answer(notebook.page, "0.2", "wrong")
            answer(notebook.page, "2/5", "correct")
            notebook.page.evaluate("panel.content.scrollToItem(panel.model.cells.length - 2)")
            practise(notebook.page)
        (saved,) = clone.glob("my-answers/*.json")
        shutil.copy(saved, handed_in / "cleo.json")
    monkeypatch.undo()

    python("-m", "svmteach", "report", handed_in, cwd=top / "course")
    with (handed_in / "svm-report.csv").open(encoding="utf-8-sig", newline="") as table:
        rows = {r["name"]: (r["exercise M1"], r["topic street-width"]) for r in DictReader(table)}
    assert rows == {"ben": ("unsolved", "improving"), "cleo": ("right later", "improving")}
    report = BeautifulSoup(html_of(handed_in / "svm-report.html"), "html.parser")
    said = report.get_text(" ", strip=True)
    assert "2 students · Exercise M1 That is one side only. Show figures.street()" in said
