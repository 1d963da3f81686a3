"""Forms on the web, and the reader's record in a browser."""

import json
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

from lessonkit import record
from tests.browser.answering import PREDICTION, Answer, download, load
from tests.conftest import need
from tests.lessonkit.record.test_record_file import VERSION_1
from tests.svmteach.site.live_page import PATIENCE, Cell, serving
from tests.svmteach.site.test_own_course import write_course

JUDGES = """import svmcore as svm
from svmcore.exercises import exercise, expect, fields

@exercise("A1", fields=[fields.choice("sign", "a", {"a": "$x^2$", "b": "no"})])
def chosen(answer):
    expect.choice(answer, "a", ["a", "b"])

@exercise("A2")
def function(answer):
    expect.function(answer, lambda x: 2 * x, lambda rng: (rng.normal(),))

@exercise("A3")
def number(answer):
    expect.number(answer, 3)"""
CELLS = ['svm.ask("A1")', 'def double(x): ...\nsvm.check("A2", double)', 'svm.ask("A3")']
IDLE_WORKER = {"body": "", "content_type": "text/javascript"}
SAFARI = "Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'})"


@pytest.fixture(scope="module")
def built(svmcore_site, tmp_path_factory):
    need("npm")
    home = write_course(tmp_path_factory.mktemp("record"), JUDGES, *CELLS)
    notebook = nbformat.read(home / "notebooks/one.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_markdown_cell(PREDICTION, id="guess"))
    nbformat.write(notebook, home / "notebooks/one.ipynb")
    result = svmcore_site(home / "book", "--course", home)
    assert (result.returncode, result.stderr) == (0, "")
    return home, result.stdout


@pytest.fixture(scope="module")
def address(built):
    with serving(built[0] / "book") as address:
        yield address


@pytest.fixture
def reader(browser, address):
    """Gives a phone that has never seen the book. Python loads only if it is asked for."""

    @contextmanager
    def reading(name="one.html", script="", python=False):
        with browser.new_context(
            viewport={"width": 390, "height": 800}, service_workers="block"
        ) as context:
            errors = []
            context.set_default_timeout(PATIENCE)
            context.on("weberror", lambda error: errors.append(error.error))
            context.add_init_script(script)
            if not python:
                context.route("**/svm-worker.js", lambda route: route.fulfill(**IDLE_WORKER))
            page = context.new_page()
            page.goto(address + name)
            yield page
            assert errors == []

    return reading


def test_every_form_is_live_and_the_build_writes_no_record(built):
    home, printed = built
    assert "is not live" not in printed
    assert list(home.rglob("my-answers")) == []


def test_a_form_and_its_answer_are_there_without_python_and_in_a_second_tab(reader):
    with reader() as page:
        expect(page.locator(".svm-ask[data-exercise=A1] mjx-container")).to_be_visible()
        assert "svm.ask" not in page.locator("article").inner_text()
        other = page.context.new_page()
        other.goto(page.url)
        Answer(page, "A3").input.fill("6/2")
        Cell(other, "double").editor.fill("# double, from the other tab")
        expect(Answer(other, "A3").input).to_have_value("6/2")
        other.close()
        page.reload()
        expect(Answer(page, "A3").input).to_have_value("6/2")
        expect(page.locator(".svm-editor")).to_have_value("# double, from the other tab")


def test_answers_are_checked_listed_and_moved_to_another_device(reader, address, tmp_path):
    with reader(script=SAFARI, python=True) as page:
        answer = Answer(page, "A3")
        answer.check("2", "wrong")
        expect(page.locator(".svm-offer")).to_contain_text("seven days")
        page.get_by_role("button", name="Not now").click()
        answer.check("6/2", "correct")
        cell = Cell(page, "double")
        assert "correct" in cell.run('def double(x): return x + x\nsvm.check("A2", double)')
        expect(page.locator(".svm-offer")).to_have_count(0)
        page.get_by_text("It widens.").click()
        page.get_by_text("It narrows.").click()
        page.goto(address + "index.html")
        page.get_by_label("Your name").fill("<b>Zoë")
        expect(page.get_by_text("You have solved 2 of 3 exercises.")).to_be_visible()
        saved = download(page, tmp_path)
    theirs = record.read(saved)
    attempts = [(e["key"], e["correct"]) for e in theirs.events if e["kind"] == "attempt"]
    assert (theirs.name, attempts) == ("<b>Zoë", [("A3", False), ("A3", True), ("A2", True)])
    assert [(e["key"], e["choice"]) for e in theirs.events if "choice" in e] == [("one/guess", 0)]

    with reader() as page:
        Answer(page, "A3").input.fill("newer")
        Cell(page, "double").editor.fill("newer double")
        page.goto(address + "index.html")
        text = saved.read_text(encoding="utf-8")
        assert "is damaged" in load(page, text[:-20])
        assert "newer edition" in load(page, text.replace('"version": 2', '"version": 3'))
        assert "not a file of answers" in load(page, "{}")
        assert "is loaded" in load(page, "\ufeff" + text)
        assert "has nothing" in load(page, text)
        page.get_by_label("Exercise A3: solved").click()
        expect(Answer(page, "A3").box).to_be_in_viewport()
        expect(Answer(page, "A3").input).to_have_value("newer")
        expect(page.locator(".svm-choice[open].svm-predicted")).to_contain_text("It widens.")
        cell = Cell(page, "newer double")
        cell.box.get_by_role("button", name="Earlier answer").click()
        assert "x + x" in cell.editor.input_value()


def test_version_1_migrates_from_storage_and_from_a_file_as_in_python(reader, tmp_path):
    old, expected = VERSION_1.read_text(encoding="utf-8"), record.read(VERSION_1).events
    with reader("index.html") as page:
        load(page, old)
        assert record.read(download(page, tmp_path)).events == expected
    with reader("index.html") as page:
        for key, answer in json.loads(old)["answers"].items():
            item = [f"svm-answer /book/ {key}", json.dumps(answer)]
            page.evaluate("item => localStorage.setItem(...item)", item)
        page.reload()
        assert record.read(download(page, tmp_path)).events == expected
        page.get_by_text("What you typed earlier").click()
        expect(page.get_by_text("seed=2")).to_be_visible()
        page.get_by_label("Exercise A2: solved").click()
        expect(Cell(page, "x + x").verdict).to_contain_text("correct")
        expect(Answer(page, "A3").box).to_contain_text("sum([1, 1])")

        page.go_back()
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Remove from this browser").click()
        expect(page.get_by_text("You have solved 0 of 3")).to_be_visible()


def test_a_record_beyond_the_quota_of_local_storage_is_kept(reader, tmp_path):
    attempt = {"kind": "attempt", "key": "A3", "correct": True, "note": 600 * "x"}
    events = [attempt | {"id": str(time), "time": time} for time in range(10_000)]
    with reader("index.html") as page:
        load(page, json.dumps({"format": "svmcore-answers", "version": 2, "events": events}))
        page.reload()
        assert record.read(download(page, tmp_path)).events == events


def test_a_browser_that_keeps_nothing_says_so_and_offers_the_download(reader, tmp_path):
    with reader(script="indexedDB.open = () => { throw new Error('Forbidden') }") as page:
        Answer(page, "A3").input.fill("3")
        expect(page.get_by_text("cannot keep your answers").first).to_be_visible()
        assert [event["key"] for event in record.read(download(page, tmp_path)).events] == ["A3"]
