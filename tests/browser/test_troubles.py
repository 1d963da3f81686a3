"""A figure is live, or says how to bring it back: after a stall, a restart or a night's sleep."""

import shutil
from urllib.request import urlopen

import nbformat
import notebook.app as notebook_7
import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import NOTEBOOKS, server

PLAYGROUND = "import svmcore as svm\nsvm.explore(*svm.data.running_example(), svm.Linear())"
UPLOAD = "from svmcore.figures.ch11 import upload\nupload()"
TALL = {"width": 1280, "height": 2400}

# anywidget loads a script through a Blob, with its two seconds already running.
STALL = """window.Blob = new Proxy(Blob, {
    construct(Blob, [parts, ...rest]) {
        if (String(parts?.[0]).startsWith("const addresses")) {
            window.stalls = (window.stalls ?? 0) + 1;
            for (const end = Date.now() + 2500; Date.now() < end; );
        }
        return new Blob(parts, ...rest);
    },
});"""
# A tab in the background gets no animation frames, and its timers fire once a second.
HIDE = """() => {
    const [frame, timeout, waiting] = [requestAnimationFrame, setTimeout, []];
    window.requestAnimationFrame = (task) => waiting.push(task);
    window.setTimeout = (task, time, ...rest) => timeout(task, Math.max(time ?? 0, 1000), ...rest);
    window.show = () => {
        Object.assign(window, { requestAnimationFrame: frame, setTimeout: timeout });
        waiting.forEach((task) => frame(task));
    };
}"""


def assert_is_live(figure):
    figure.slider("C").press("Home")
    expect(figure.readout("margin width")).to_have_text("13.3")
    figure.slider("C").press("End")
    expect(figure.readout("margin width")).to_have_text("4")
    x, y = figure.centre(3)
    figure.drag(3, (x - 20, y + 20))
    expect(figure.readout("margin width")).not_to_have_text("4")


def test_figures_and_the_upload_outlive_a_stall(jupyter, browser):
    options = {"prepare": lambda page: page.add_init_script(STALL), "viewport": TALL}
    with jupyter.open(browser, [PLAYGROUND, UPLOAD], **options) as notebook:
        assert_is_live(notebook.figure())
        table = b"a,b,class\n0,0,x\n1,0,x\n3,3,y\n4,3,y\n"
        file = {"name": "t.csv", "mimeType": "text/csv", "buffer": table}
        notebook.page.locator(".svm-picker input").set_input_files(file)
        expect(notebook.page.locator(".svm-upload .svm-figure[data-frame]")).to_be_visible()
        expect(notebook.page.locator(".svm-picker [role=status]")).to_be_empty()
        assert notebook.page.evaluate("stalls") >= 3


def test_a_figure_that_is_run_in_a_background_tab_is_live(jupyter, browser):
    with jupyter.open(browser, [PLAYGROUND], run=False) as notebook:
        notebook.page.evaluate(HIDE)
        notebook.run_all()
        notebook.page.evaluate("new Promise((wake) => setTimeout(wake, 3000)).then(show)")
        assert_is_live(notebook.figure())


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_the_next_day_shows_stills_and_one_click_makes_them_live(browser, tmp_path, app):
    with server(tmp_path) as today, today.open(browser, [PLAYGROUND], app) as notebook:
        notebook.figure()
        notebook.command("docmanager:save")
    (saved,) = today.folder.glob("*.ipynb")
    assert "widget-view" in str(nbformat.read(saved, 4).cells[0].outputs)

    with server(tmp_path) as tomorrow, tomorrow.open(browser, saved.name, app, run=False) as again:
        button = again.page.get_by_role("button", name="Make the figures live")
        expect(button).to_be_visible()
        expect(again.page.get_by_alt_text("An SVM on 6 points")).to_be_visible()
        expect(again.page.locator(".jp-OutputArea")).not_to_contain_text("widget")
        assert again.page.evaluate("panel.model.cells.get(0).trusted")  # or widgets are not tried
        button.click()
        assert_is_live(again.figure())
        again.command("docmanager:save")
        again.page.reload()  # with the kernel still there
        expect(again.page.locator(".svm-figure[data-frame]")).to_be_visible()
        expect(button).to_have_count(0)


@pytest.mark.parametrize(
    "end",
    [
        "panel.sessionContext.restartKernel()",
        "panel.sessionContext.shutdown()",
        "void panel.sessionContext.session.kernel.requestExecute({code: 'import os; os._exit(1)'})",
    ],
    ids=["restart", "shutdown", "crash"],
)
def test_a_stopped_kernel_is_named_and_one_click_cures_it(jupyter, browser, end):
    with jupyter.open(browser, [PLAYGROUND]) as notebook:
        figure, page = notebook.figure(), notebook.page
        page.add_locator_handler(page.locator(".jp-Dialog .jp-mod-accept"), lambda ok: ok.click())
        page.evaluate(end)
        expect(figure.box).to_contain_text("Python has stopped")
        figure.box.get_by_role("button", name="Make the figures live").click()
        expect(page.locator(".svm-stopped")).to_have_count(0)
        assert_is_live(notebook.figure())


def test_a_slider_with_no_answer_says_so_and_recovers_from_lost_messages(jupyter, browser):
    lose = """(isLost) => {
        window.send ??= WebSocket.prototype.send;
        WebSocket.prototype.send = isLost ? () => {} : send;
    }"""
    with jupyter.open(browser, [PLAYGROUND]) as notebook:
        figure = notebook.figure()
        notebook.page.evaluate(lose, True)
        figure.slider("C").press("Home")
        expect(figure.box.locator(".svm-slow")).to_contain_text("Run All Cells")
        notebook.page.evaluate(lose, False)
        expect(figure.box.locator(".svm-slow")).to_be_empty()
        expect(figure.readout("margin width")).to_have_text("13.3")
        assert_is_live(figure)


def test_no_key_on_a_figure_edits_the_notebook(jupyter, browser):
    with jupyter.open(browser, [PLAYGROUND, UPLOAD, "1"], viewport=TALL) as notebook:
        figure, page, cells = notebook.figure(), notebook.page, notebook.cells()
        for focus in (
            lambda: page.mouse.click(*figure.centre(0)),
            figure.slider("C").click,
            figure.control("C").locator(".svm-value").click,
            figure.control("kernel").locator("select").focus,
            figure.readout("objective").click,
            figure.box.get_by_role("button", name="Move", exact=True).click,
            page.locator(".svm-picker input").focus,
        ):
            focus()
            for key in ["x", "r", "d", "d", "m", "a", "1", "Shift+M", "Control+Shift+ArrowDown"]:
                page.keyboard.press(key)
            assert notebook.cells() == cells
            page.keyboard.press("Control+a")
            typed = page.locator(".svm-value:focus").all_inner_texts()
            assert page.evaluate("String(getSelection())") == "".join(typed)
            assert page.locator(".jp-mod-multiSelected").count() == 0

        figure.slider("C").click()
        page.keyboard.press("Control+s")
        page.wait_for_function("!panel.model.dirty")
        page.keyboard.press("Tab")
        expect(figure.slider("C")).not_to_be_focused()
        figure.slider("C").press("Shift+Enter")
        expect(page.locator(".jp-InputPrompt").first).to_have_text("[4]:")
        notebook.figure().slider("C").click()
        page.keyboard.press("Escape")
        page.keyboard.press("b")
        page.wait_for_function("panel.model.cells.length === 4")


def test_notebook_7_has_a_contents_page_and_its_fonts(jupyter, browser):
    shutil.copytree(NOTEBOOKS, jupyter.folder / "course")
    with jupyter.open(browser, "course/notation.ipynb", "notebook", run=False) as notebook:
        notebook.page.evaluate("panel.content.scrollToItem(panel.model.cells.length - 1)")
        with notebook.page.context.expect_page() as opened:
            notebook.page.get_by_role("link", name="Contents").last.click()
        expect(opened.value.locator(".jp-MarkdownViewer")).to_contain_text("γ")
        expect(opened.value.get_by_role("link", name="7. Kernels").first).to_be_visible()

    fonts = [font.name for font in (notebook_7.HERE / "static").glob("*.woff")]
    assert fonts
    for font in fonts:
        for app in "lab", "notebook":
            with urlopen(f"{jupyter.url}static/{app}/{font}") as answer:
                assert answer.status == 200


def test_reviving_goes_on_after_a_typo_and_never_removes_a_still(browser, tmp_path):
    cells = ["C = 1", PLAYGROUND.replace("Linear()", "Linear(), C"), PLAYGROUND, UPLOAD]
    with server(tmp_path) as today, today.open(browser, cells, viewport=TALL) as notebook:
        notebook.figure(1)
        notebook.page.evaluate("panel.model.cells.get(0).sharedModel.setSource('C = (1')")
        notebook.command("docmanager:save")
    (saved,) = today.folder.glob("*.ipynb")
    with (
        server(tmp_path) as tomorrow,
        tomorrow.open(browser, saved.name, run=False, viewport=TALL) as again,
    ):
        buttons = again.page.get_by_role("button", name="Make the figures live")
        expect(buttons).to_have_count(3)
        button, picture = buttons.last.bounding_box(), again.page.locator(".svm-still img").last
        assert button["y"] + button["height"] <= picture.bounding_box()["y"]
        buttons.first.click()
        assert_is_live(again.figure())
        failed = again.page.locator(".jp-CodeCell").nth(1)
        expect(failed).to_contain_text("NameError")
        expect(failed.get_by_alt_text("An SVM on 6 points")).to_be_visible()


def test_a_cell_that_is_run_too_early_offers_to_run_those_above(jupyter, browser):
    imports, call = PLAYGROUND.splitlines()
    with jupyter.open(browser, [imports, call, "svn"], run=False, viewport=TALL) as notebook:
        note = notebook.page.locator(".svm-run-above")
        for cell in 2, *[1] * 10:  # the offer must outlast each new rendering of the error
            notebook.page.evaluate(f"panel.content.activeCellIndex = {cell}")
            notebook.command("notebook:run-cell")
            expect(notebook.page.locator(".jp-CodeCell").nth(cell)).to_contain_text("NameError")
            notebook.page.wait_for_timeout(200)  # after an error, a kernel drops requests briefly
            expect(note).to_have_count(int(cell == 1))
        expect(note).to_contain_text("svm comes from a cell above")
        note.get_by_role("button").click()
        assert_is_live(notebook.figure())
        expect(note).to_have_count(0)
