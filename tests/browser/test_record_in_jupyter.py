"""A form's host in Jupyter, and the learner's file."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from lessonkit import record
from tests.browser.answering import PREDICTION, Answer, download, load
from tests.browser.forms import LATE
from tests.lessonkit.record.test_record_file import VERSION_1

JUDGES = """import svmcore as svm
from svmcore.exercises import exercise, expect, fields

@exercise("B1")
def number(answer):
    expect.number(answer, 3)

@exercise("B2", fields=[fields.choice("sign", "a", {"a": "$x^2$", "b": "no"})])
def chosen(answer):
    expect.choice(answer, "a", ["a", "b"])"""
CELLS = [JUDGES, 'svm.ask("B1")', 'svm.ask("B2")']
TALL = {"viewport": {"width": 1100, "height": 1400}}
# anywidget loads a script through a Blob, with its two seconds already running.
STALL = """window.Blob = new Proxy(Blob, {
    construct(Blob, [parts, ...rest]) {
        if (String(parts?.[0]).startsWith("const lists")) {
            for (const end = Date.now() + 2500; Date.now() < end; );
        }
        return new Blob(parts, ...rest);
    },
});"""
WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"


@pytest.fixture
def path(jupyter):
    shutil.rmtree(jupyter.folder / "my-answers", ignore_errors=True)
    return jupyter.folder / "my-answers" / record.NAME


def wait_until_saved(page, path, text):
    for _ in range(600):
        if path.exists() and text in path.read_text(encoding="utf-8"):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{text} is not in the file.")


def restart(notebook):
    notebook.page.evaluate("panel.sessionContext.restartKernel()")


def write(jupyter, name, cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), jupyter.folder / name)


def test_a_form_that_anywidget_finds_too_slow_works(jupyter, browser, path):
    with jupyter.open(browser, CELLS[:2], run=False, **TALL) as notebook:
        page = notebook.page
        page.evaluate(f"() => {{ {STALL} }}")
        with page.expect_event("pageerror", lambda error: LATE in error.message):
            notebook.run_all()
        Answer(page, "B1").check("6/2", "correct")
        wait_until_saved(page, path, "attempt")


def test_a_prediction_is_kept_though_no_form_has_been_on_the_screen(jupyter, browser, path):
    texts = [PREDICTION, *("Some words.\n\n" * 30 for _ in range(12))]
    form = nbformat.v4.new_code_cell("\n".join(CELLS[:2]))
    write(jupyter, "long.ipynb", [*map(nbformat.v4.new_markdown_cell, texts), form])
    with jupyter.open(browser, "long.ipynb", run=False) as notebook:
        page = notebook.page
        page.evaluate("""() => {
            const cell = panel.content.widgets.at(-1);
            cell.constructor.execute(cell, panel.sessionContext);
        }""")
        page.locator(".svm-choice > summary").last.click()
        wait_until_saved(page, path, "prediction")
        expect(page.locator(".svm-predicted")).to_contain_text("It narrows.")


def test_answers_outlive_the_cell_the_kernel_and_the_page(jupyter, browser, path, tmp_path):
    cells = [*map(nbformat.v4.new_code_cell, CELLS), nbformat.v4.new_markdown_cell(PREDICTION)]
    write(jupyter, "a.ipynb", cells)
    with jupyter.open(browser, "a.ipynb", **TALL) as notebook:
        page, answer = notebook.page, Answer(notebook.page, "B1")
        answer.check("6/2", "correct")
        expect(page.locator(".svm-ask mjx-container")).to_be_visible()
        page.locator(".svm-choice > summary").last.click()
        answer.box.locator("button.svm-check").press("x")  # Jupyter's key for cutting a cell
        assert len(notebook.cells()) == 4
        assert notebook.python("not svm.check('B1', 2)")

        count = notebook.python(WIDGETS)
        notebook.run_all()
        expect(answer.input).to_have_value("6/2")
        assert notebook.python(WIDGETS) == count

        restart(notebook)
        expect(page.get_by_text("Python has stopped").first).to_be_visible()
        answer.input.fill("9/3")
        expect(page.get_by_text("not saved until Python runs").first).to_be_visible()
        page.get_by_role("button", name="Run all cells", exact=True).first.click()
        wait_until_saved(page, path, "9/3")
        assert page.evaluate("indexedDB.databases()") == []  # a hub's students share an address

    with jupyter.open(browser, "a.ipynb", **TALL) as notebook:
        page = notebook.page
        expect(Answer(page, "B1").input).to_have_value("9/3")
        expect(page.locator(".svm-predicted")).to_contain_text("It narrows.")
        page.get_by_text("Your answers: download").first.click()
        assert "is loaded" in load(page, VERSION_1.read_text(encoding="utf-8"))
        wait_until_saved(page, path, "old-cell")
        events = record.read(path).events
        assert record.read(download(page, tmp_path)).events == events
    attempts = [event["key"] for event in events if event["kind"] == "attempt"]
    assert attempts == ["A1", "A2", "B1", "B1"]
    assert [event["key"] for event in events if "choice" in event] == [f"a/{cells[-1].id}"]


def test_on_binder_the_browser_offers_the_answers_of_an_earlier_session(jupyter, browser, path):
    on_binder = "import os\nos.environ['BINDER_REPO_URL'] = 'course'"
    with jupyter.open(browser, [on_binder, *CELLS[:2]], **TALL) as notebook:
        page, answer = notebook.page, Answer(notebook.page, "B1")
        answer.check("6/2", "correct")
        wait_until_saved(page, path, "attempt")
        assert page.locator(".svm-copies button").count() == 0
        restart(notebook)
        shutil.rmtree(path.parent)
        # A new session has a new address, and its page knows nothing of the old record.
        page.evaluate(
            """place => {
                delete window[Symbol.for(`svm-record ${place}`)];
                document.getElementById("jupyter-config-data").textContent = '{"baseUrl": "/new"}';
            }""",
            str(path),
        )
        notebook.run_all()
        offer = page.get_by_role("button", name="Bring back the answers")
        expect(offer).to_be_visible()
        expect(answer.input).to_have_value("")
        offer.click()
        expect(answer.input).to_have_value("6/2")
        wait_until_saved(page, path, "attempt")
