"""A student types a homework in JupyterLab, hands in the saved file, and reads the feedback."""

from playwright.sync_api import expect

from tests.svmbook.homework import masters
from tests.svmteach.grading.classes import FOOT, RIGHT, grades, homework, packed
from tests.svmteach.grading.conftest import room, small_class  # noqa: F401

PROOF = "The two points are <b>equally far</b> from the plane."


def select(notebook, name):
    notebook.page.evaluate(
        """name => {
            panel.content.activeCellIndex = [...panel.model.cells].findIndex((c) => c.id === name);
            return panel.content.scrollToItem(panel.content.activeCellIndex);
        }""",
        name,
    )


def type_in_cell(notebook, text):
    notebook.command("notebook:enter-edit-mode")
    notebook.page.locator(".jp-mod-active .cm-focused").wait_for()
    notebook.page.keyboard.press("ControlOrMeta+a")
    notebook.page.keyboard.insert_text(text)
    notebook.page.keyboard.press("Escape")


def test_what_a_student_saves_is_graded_as_they_saw_it(jupyter, browser, room):  # noqa: F811
    with jupyter.open(browser, room / "release/hw5/hw5.ipynb", run=False) as notebook:
        for name, text in {"student": 'STUDENT_ID = "Bo"', "answer-1a": RIGHT}.items():
            select(notebook, name)
            type_in_cell(notebook, text)
        select(notebook, "written-1b")
        notebook.command("notebook:insert-cell-below")
        notebook.command("notebook:change-cell-to-markdown")
        type_in_cell(notebook, PROOF)
        notebook.run_all()

        # Afterwards they try something else, in a copy of the answer at the foot.
        select(notebook, "answer-1a")
        notebook.command("notebook:copy-cell")
        select(notebook, masters.load("release", "hw5", room).cells[-1].id)
        notebook.page.get_by_text("1 of 1 checks pass").wait_for()
        notebook.command("notebook:paste-cell-below")
        type_in_cell(notebook, FOOT)
        assert notebook.cells()[-1] == ["code", FOOT]
        notebook.page.evaluate("panel.context.save()")
        saved = (jupyter.folder / notebook.page.evaluate("panel.context.path")).read_bytes()

    assert homework(room, "collect", "hw5", packed(room.parent / "a.zip", {"bo.ipynb": saved})) == 0
    assert homework(room, "grade", "hw5") == 0
    assert [grades(room)["bo"][column] for column in ("1a", "1b")] == ["3", ""]

    with browser.new_context(viewport={"width": 360, "height": 740}, offline=True) as phone:
        page = phone.new_page()
        page.goto((room / "feedback/bo/hw5/hw5.html").as_uri())
        expect(page.locator(".full")).to_have_text("1a: 3 of 3.")
        expect(page.locator(".answer")).to_have_text(PROOF)
        expect(page.locator(".waiting")).to_have_text("1b: not marked yet.")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
