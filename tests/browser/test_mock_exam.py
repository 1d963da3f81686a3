"""Study and the mock exam as a student uses them, on the web at 390 pixels and in JupyterLab."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

import svmcore as svm
from tests.browser.forms import METADATA, PHONE, LiveForm, reload, with_no_errors
from tests.browser.jupyter import server
from tests.conftest import need
from tests.svmteach.site.live_page import PATIENCE, serving

CELLS = [
    "import svmcore as svm",
    'svm.study(["distance", "canonical-form", "match-gamma"])',
    "svm.mock_exam(seed=1)",
    'svm.mock_exam(chapters=[6], level="final")',
]
CHAPTER = "01_hyperplane_distance.ipynb"
WAIT = {"timeout": PATIENCE}
IS_UNCOVERED = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === element;
}"""


def write_course(home):
    folder = home / "notebooks"
    folder.mkdir()
    (folder / "README.md").write_text(f"# Contents\n\n[1]({CHAPTER}), [Practice](practice.ipynb)\n")
    pages = {
        "practice.ipynb": [new_markdown_cell("# Practice"), *map(new_code_cell, CELLS)],
        CHAPTER: [new_markdown_cell(text) for text in ("# 1. Distance", "## The margin")],
    }
    for name, cells in pages.items():
        nbformat.write(new_notebook(cells=cells, metadata=METADATA), folder / name)
    return folder


@contextmanager
def in_jupyter(browser, folder):
    with server() as jupyter, jupyter.open(browser, folder / "practice.ipynb") as notebook:
        shutil.copy(folder / CHAPTER, jupyter.folder / CHAPTER)
        yield notebook.page


@contextmanager
def on_the_web(browser, folder):
    need("node")
    home = folder.parent
    command = [sys.executable, "-m", "svmteach", "site", home / "book", "--course", home]
    subprocess.run(command, check=True)
    with serving(home / "book") as address, browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(f"{address}practice.html")
        yield page


@pytest.fixture(scope="module", params=[on_the_web, in_jupyter])
def page(request, browser, tmp_path_factory):
    folder = write_course(tmp_path_factory.mktemp("study"))
    with request.param(browser, folder) as page, with_no_errors(page):
        yield page


def is_jupyter(page):
    return page.evaluate("'jupyterapp' in window")


def view(page, cell):
    page.evaluate("(i) => window.panel?.content.scrollToItem(i + 1, 'start')", cell)
    if is_jupyter(page):
        box = page.locator(f'.jp-Cell[data-windowed-list-index="{cell + 1}"]')
    else:
        box = page.locator(f".tag_svm-cell-{cell}")
    box = box.locator(".svm-study, .svm-exam")
    box.evaluate("box => box.scrollIntoView({behavior: 'instant'})", **WAIT)
    return box


def press(box, name):
    box.get_by_role("button", name=name, exact=True).first.click()
    expect(box).not_to_have_attribute("aria-busy", "true", **WAIT)


def fill(page, question, sheet, values):
    form = LiveForm.__new__(LiveForm)
    form.page, form.element = page, question.element_handle()
    form.type(sheet.fields, values)


def asked(study):
    key = study.locator(".svm-question").get_attribute("data-question", **WAIT)
    return svm.practice(*key.split("/")).sheet


def answer(page, study, values, state):
    question = study.locator(".svm-question")
    fill(page, question, asked(study), values)
    press(study, "Check")
    expect(question).to_have_attribute("data-state", state, **WAIT)


def test_study_names_a_repeated_mistake_and_leads_to_mastery(page):
    study = view(page, 1)
    tile = study.locator('[data-topic="distance"]')
    press(study, "Start practising")
    for _ in range(2):
        functional = asked(study).model_values()[0]
        answer(page, study, [functional, functional], "wrong")
        expect(tile).to_have_attribute("data-state", "weak", **WAIT)
        press(study, "Same topic again")
    mistakes = study.locator(".svm-mistakes")
    expect(mistakes).to_contain_text(re.compile("In 2 questions: .*length of w"))
    if not is_jupyter(page):
        assert page.evaluate("document.documentElement.scrollWidth") <= 390

    key = asked(study).key
    study.locator("input[type=text]").first.fill("7/")
    reload(page)
    study = view(page, 1)
    assert asked(study).key == key
    expect(study.locator("input[type=text]").first).to_have_value("7/")

    mistakes.get_by_role("link").first.click()
    expect(page.get_by_role("heading", name="The margin").first).to_be_in_viewport(**WAIT)
    if is_jupyter(page):
        page.evaluate("jupyterapp.shell.activateById(panel.id)")
    else:
        expect(page.locator("section:target")).to_contain_text("The margin")
        page.go_back()
    study = view(page, 1)
    for state in "improving", "improving", "mastered":
        answer(page, study, asked(study).model_values(), "correct")
        expect(tile).to_have_attribute("data-state", state, **WAIT)
        press(study, "Next" if state == "mastered" else "Same topic again")
    assert asked(study).topic == "canonical-form"
    expect(mistakes).to_be_hidden()
    study.locator('[data-topic="match-gamma"]').click()
    expect(study.locator(".svm-question .svm-figure").first).to_be_visible(**WAIT)
    expect(study.locator(".svm-question .svm-title").first).to_be_in_viewport()
    if not is_jupyter(page):
        with page.context.new_page() as contents:
            contents.goto(page.url.replace("practice.html", "index.html"))
            expect(contents.locator(".svm-progress")).to_contain_text("mastered 1 of 3 topics")
            assert not contents.workers


def test_the_exam_tells_nothing_before_hand_in_and_keeps_its_mark(page, tmp_path):
    exam, paper = view(page, 2), svm.mock_exam(1)
    press(exam, "Start the exam")
    expect(exam.locator(".svm-clock")).to_have_text(re.compile(r"(90|89):\d\d left"))
    questions = exam.locator(".svm-question")
    for number in 3, 7:
        sheet = paper.question(number).sheet
        fill(page, questions.nth(number - 1), sheet, sheet.model_values())
    fill(page, questions.first, paper.question(1).sheet, [["-1"], ["-1"]])
    page.keyboard.press("Enter")
    questions.nth(1).locator("input[type=text]").first.fill("-2..5")
    questions.nth(8).evaluate("question => question.scrollIntoView()")
    if not is_jupyter(page):
        assert exam.locator(".svm-clock").evaluate(IS_UNCOVERED)
    reload(page)
    if not is_jupyter(page):
        expect(questions.nth(8)).to_be_in_viewport(**WAIT)
    exam = view(page, 2)
    expect(questions.first.locator("input").first).to_have_value("-1", **WAIT)
    expect(exam.locator(".svm-mark:visible, .svm-solution:visible")).to_have_count(0)

    other = None if is_jupyter(page) else page.context.new_page()
    if other:
        other.goto(page.url)
        fifth = view(other, 2).locator(".svm-question").nth(4)
        fifth.locator("input[type=text]").last.fill("1/5", **WAIT)
        expect(questions.nth(4).locator("input[type=text]").last).to_have_value("1/5")
    else:
        questions.nth(4).locator("input[type=text]").last.fill("1/5")
    press(exam, "Hand in")
    expect(exam.get_by_role("alert")).to_contain_text("cannot be read: 2. Not fully", **WAIT)
    expect(exam.get_by_role("alert")).to_contain_text("4, 5, 6, 8")
    press(exam, "Yes, hand in")
    if other:
        expect(view(other, 2)).to_contain_text("Your mark: 18 of 72", **WAIT)
        other.close()
    reload(page)
    exam = view(page, 2)
    expect(exam.locator(".svm-result")).to_contain_text("Your mark: 18 of 72", **WAIT)
    expect(exam.locator(".svm-result a").first).to_have_text("chapter 1, “The margin”")
    expect(questions.first).to_contain_text("Divide it by the length of w")
    expect(questions.first.locator("input").first).to_be_disabled()
    expect(questions.first).to_contain_text("✗ Not right.")
    expect(questions.nth(3)).to_contain_text("○ Not answered.")
    expect(questions.first.locator(".svm-solution mjx-container").first).to_be_visible(**WAIT)

    need("pdftotext")
    page.evaluate("window.print = () => {}")
    press(exam, "Print")
    page.pdf(path=tmp_path / "exam.pdf")
    text = subprocess.check_output(["pdftotext", tmp_path / "exam.pdf", "-"], text=True)
    assert re.findall(r"Question (\d+) \(\d of 6 marks", text) == [str(n) for n in range(1, 13)]
    assert text.count("Worked solution") == 12
    expect(exam.locator(".svm-question")).to_have_count(12)
    tile = view(page, 1).locator('[data-topic="distance"]')
    expect(tile).to_have_attribute("data-state", "weak", **WAIT)


def test_a_new_final_follows_the_last_and_the_last_can_be_opened(page):
    exam = view(page, 3)
    for name in "Start the final", "Hand in", "Yes, hand in", "Start a new final":
        press(exam, name)
    expect(exam).to_have_attribute("data-state", "sitting")
    expect(exam).to_contain_text("Question 1 (15 marks)")
    exam.get_by_role("button", name="Your final of").click()
    expect(exam.locator(".svm-result")).to_contain_text("Your mark: 0 of", **WAIT)
