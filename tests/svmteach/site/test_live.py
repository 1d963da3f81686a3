"""Python in the page, on a course small enough to know every right answer."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import svmcore as svm
from svmteach.site import downloads
from tests.browser.finger import Finger
from tests.browser.test_pace import LARGE
from tests.conftest import need
from tests.svmteach.site.frames import BOOK
from tests.svmteach.site.live_page import PATIENCE, Cell, Figure, serving
from tests.svmteach.site.test_own_course import write_course

IMPORTS = """import cvxpy as cp
import numpy as np
import sympy as sp

import svmcore as svm
from svmcore.drawing import Figure, Handle, Panel, Points, Scene, controls
from svmcore.exercises import exercise, expect"""
FIGURE = """def draw(p, **values):
    shown = {"values": " ".join(map(str, values.values())), "p": str(p.tolist())}
    panel = Panel((0, 4), (0, 4)).add(Handle("p", p, snap=1))
    return Scene([panel], "A point.", readouts=shown, disabled=["n"] * values["on"])

settings = {
    "C": controls.c_slider(),
    "n": controls.player("n", 3),
    "word": controls.choice("word", ["one", "<b>two"], "one"),
    "on": controls.switch("on"),
}
presets = {"Odd": {"C": 12.5, "p": (3, 1)}}
Figure(draw, settings, handles={"p": (1, 1)}, presets=presets, replay={"C": [0.01, 100]})"""
JUDGES = """@exercise("A1", picture=lambda _: Scene([Panel((0, 1), (0, 1))], "A picture."))
def number(answer):
    expect.number(answer, 2 / 5)

@exercise("A2")
def function(answer):
    expect.function(answer, lambda x: 2 * x, lambda rng: (rng.normal(),))

@exercise("A3")
def formula(answer):
    expect.formula(answer, "(a + 1)**2", "a")

check = svm.check"""
PROBLEMS = {name: svm.practice(name, 1)._problem for name in svm.practice()}
# It has a formula, and a picture in which points are clicked.
TOPIC = next(
    name
    for name, problem in PROBLEMS.items()
    if problem.picture and any(part.is_set for part in problem.parts) and "$" in str(problem.text)
)
CELLS = [
    IMPORTS,
    "X, y = svm.data.running_example()\nwidth = cp.Variable().size",
    FIGURE,
    "svm.explore(X, y, svm.Linear())",
    "svm.explore(X * width, y, svm.Linear())",
    JUDGES,
    'answer = ...\ncheck("A1", answer)',
    'def double(x): ...\ncheck("A2", double)',
    'answer = ...\ncheck("A3", answer)',
    f"question = svm.practice({TOPIC!r}, seed=1)\nquestion.text",
    "question.figure",
    "question.check(...)",
    "question.solution",
]


def typed(number, answer):
    return f'answer = {answer}\ncheck("{number}", answer)'


@pytest.fixture(scope="module")
def book(svmcore_site, tmp_path_factory):
    need("npm")
    home = write_course(tmp_path_factory.mktemp("live é"), *CELLS)
    result = svmcore_site(home / "book", "--course", home)
    assert (result.returncode, result.stderr) == (0, "")
    return home / "book"


@pytest.fixture(scope="module")
def address(book):
    with serving(book) as address:
        yield address


@pytest.fixture(scope="module")
def reader(browser, address):
    """Gives a page in a browser that has never seen the book."""

    @contextmanager
    def reading(name="one.html", **options):
        with browser.new_context(service_workers="block", **options) as context:
            context.set_default_timeout(PATIENCE)
            page, errors = context.new_page(), []
            page.asked = []
            page.on("pageerror", lambda error: errors.append(error.message))
            context.on("request", lambda request: page.asked.append(request.url))
            page.goto(address + name)
            yield page
            assert errors == []
            assert [url for url in page.asked if url[:4] == "http" and address not in url] == []

    return reading


@pytest.fixture(scope="module")
def page(reader):
    """One Python serves most tests."""
    with reader(has_touch=True, viewport={"width": 1280, "height": 900}) as page:
        yield page


def parts(page):
    names = [url.rpartition("/")[2] for url in page.asked if "/python/" in url]
    return sorted(name.partition("-")[0] for name in names if not name.endswith(".js"))


def test_python_loads_when_wanted_and_once_and_replay_comes_first(reader):
    with reader() as page:
        figure, held = Figure(page), []
        page.wait_for_load_state("networkidle")
        assert parts(page) == []

        page.route("**/svm-worker.js", lambda route: held.append(route))
        figure.slider("C").press("End")
        expect(figure.readout("values")).to_have_text("100 0 one False")
        expect(page.locator(".svm-loading progress")).to_be_visible()
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()
        expect(figure.readout("values")).to_have_text("10000.0 0 one False")
        expect(page.locator(".svm-loading")).to_be_hidden()
        page.unroute("**/svm-worker.js")

        assert "correct" in Cell(page, "A1").run(typed("A1", '"2/5"'))
        assert parts(page) == ["numpy", "stdlib", "svmcore", "wasm"]
        page.reload()
        assert "correct" in Cell(page, "A3").run(typed("A3", '"a² + 2a + 1"'))
        assert parts(page) == ["numpy", "stdlib", "svmcore", "sympy", "wasm"]


def test_every_kind_of_control_reaches_python(page):
    figure = Figure(page).wake()
    values = figure.readout("values")
    figure.slider("C").press("ArrowRight")
    expect(values).to_contain_text("1.122018")
    figure.press("Play")
    figure.box.get_by_label("word").select_option(label="<b>two")
    expect(values).to_contain_text("3 <b>two False")
    figure.box.get_by_role("checkbox").check()
    expect(figure.slider("n")).to_be_disabled()
    figure.press("Odd")
    expect(values).to_have_text("12.5 0 one False")
    expect(figure.slider("C")).to_have_attribute("aria-valuetext", "12.5")
    expect(figure.box.get_by_role("checkbox")).not_to_be_checked()


def test_a_handle_follows_keys_mouse_and_finger(page):
    figure = Figure(page).wake()
    start = figure.centre(0)
    figure.drawing.locator("g[tabindex]").press("ArrowUp")
    expect(figure.readout("p")).to_have_text("[1.0, 2.0]")
    x, y = figure.centre(0)
    unit = start[1] - y
    figure.drag(0, (x, y - unit))
    expect(figure.readout("p")).to_have_text("[1.0, 3.0]")
    Finger(page).drag((x, y - unit), (x, y + unit))
    expect(figure.readout("p")).to_have_text("[1.0, 1.0]")


def test_points_are_added_and_removed(page):
    figure = Figure(page, 1).wake()
    figure.press("Add ▲")
    (x, y), (other_x, other_y) = figure.centre(0), figure.centre(3)
    page.mouse.click((x + other_x) / 2, (y + other_y) / 2)
    expect(figure.handles).to_have_count(7)
    figure.press("Remove")
    page.touchscreen.tap(*figure.centre(0))
    expect(figure.handles).to_have_count(6)
    figure.drawing.locator("g[tabindex]").press("Delete")
    expect(figure.handles).to_have_count(5)


def test_a_slow_fit_gives_a_draft_and_then_the_exact_answer(page):
    cell = Cell(page, "A3")
    cell.run(f"# A3\n{LARGE}")
    figure = Figure(page, within=cell.box)
    figure.box.locator(".svm-notice").evaluate("""notice => {
        window.notices = [];
        new MutationObserver(() => notices.push(notice.textContent))
            .observe(notice, { childList: true });
    }""")
    for key, count in ("End", 2), ("Home", 4):
        figure.slider("C").press(key)
        page.wait_for_function(f"notices.length === {count}")
    draft = "Approximate, from 200 of the 600 points. Working…"
    assert page.evaluate("notices") == [draft, ""] * 2
    exact = svm.fit(*svm.data.moons(600), svm.RBF(), 0.01)
    expect(figure.readout("support vectors")).to_contain_text(str(len(exact.support)))
    saved = page.evaluate(f"async () => {BOOK}.record.newest('cell', 'A3').figures[0]")
    assert [gesture["kind"] for gesture in saved] == ["set"]
    cell.run("# A3\nimport svmcore.playground.exploring as module\nmodule._SLOW_FIT = 1")


def test_a_figure_that_needs_another_library_replays_and_says_so(page):
    figure = page.locator(".svm-replay:not(.svm-live)")
    expect(figure.locator("+ .svm-note")).to_contain_text("need cvxpy")
    before = figure.locator(".svm-readouts").inner_text()
    figure.get_by_role("slider").press("Home")
    assert figure.locator(".svm-readouts").inner_text() != before


def test_verdicts_pictures_and_errors(page):
    cell = Cell(page, "A1")
    assert "not answered yet" in cell.run()
    assert "not yet right" in cell.run(typed("A1", "np.sqrt(X[0, 1])"))
    expect(cell.output.get_by_role("group", name="A picture.")).to_be_visible()
    assert "SyntaxError" in cell.run("answer = (")
    assert "ZeroDivisionError: division by zero\nin line 2: 1 / 0" in cell.run("a = 1\n1 / 0")
    assert "needs cvxpy" in cell.run("cp.Variable()")
    assert "✓ Exercise A1: correct" in cell.run(typed("A1", 0.4))


def test_what_a_reader_types_stays_text(page):
    cell, text = Cell(page, "A1"), "<img src=x onerror=f()>$a$"
    assert text in cell.run(f"print({text!r})\n" + typed("A1", f"[{text!r}]"))
    assert cell.output.locator("img, mjx-container").count() == 0
    cell.run(f"class A:\n    _repr_html_ = lambda _: {text + '<b>b</b>'!r}\nA()  # A1")
    assert [cell.output.locator(tag).count() for tag in ("img", "b")] == [0, 1]


def test_an_endless_loop_ends_in_a_verdict_and_figures_keep_their_state(page):
    figure, cell = Figure(page).wake(), Cell(page, "A2")
    figure.press("Odd")
    endless = 'def double(x):\n    while True: pass\ncheck("A2", double)'
    assert "not yet right. double(" in cell.run(endless)

    page.evaluate(f"async () => {BOOK}.python.slowness = 0.1")  # a limit of two seconds
    assert "stopped after 2 seconds" in cell.run("while True: print('A2')")
    assert "correct" in cell.run('def double(x):\n    return x + x\ncheck("A2", double)')
    figure.drawing.locator("g[tabindex]").press("ArrowUp")
    expect(figure.readout("p")).to_have_text("[3.0, 2.0]")


def test_a_new_seed_changes_the_cells_below_and_clicks_survive_a_reload(reader):
    question = svm.practice(TOPIC, 2)
    scene = question._problem.picture(False)
    with reader() as page:
        cells = [Cell(page, text) for text in ("practice(", ".figure", "(...)", ".solution")]
        asking, picture, checking, solving = cells
        checking.run("question.check(None)")
        asking.run(f"question = svm.practice({TOPIC!r}, seed=2)\nquestion.text")
        expect(checking.output).to_contain_text("Run this one")
        assert checking.run("question.check( ... )") == repr(question.check(...))

        def shows_the_new_question():
            for cell in cells:
                cell.box.scroll_into_view_if_needed()
                expect(cell.output).not_to_contain_text("Run the cell")
            expect(asking.output).to_contain_text("seed 2")
            expect(asking.output.locator("mjx-container").first).to_be_visible()
            drawn = picture.output.locator(".svm-figure")
            expect(drawn).to_have_attribute("aria-label", scene.description)
            expect(solving.output.locator("details:not([open])")).to_have_count(1)

        def point(tab, number):
            cell = Cell(tab, ".figure")
            cell.box.scroll_into_view_if_needed()
            return cell.output.get_by_role("checkbox", name=f"point {number}")

        shows_the_new_question()
        point(page, 2).check()
        verdict = repr(question.check([2]))
        assert checking.run() == verdict
        for cell in asking, picture:
            cell.run()
            assert checking.run() == verdict
        page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
        page.reload()
        assert checking.run() == verdict
        shows_the_new_question()
        expect(point(page, 2)).to_be_checked()

        other = page.context.new_page()
        other.goto(page.url)
        expect(point(other, 2)).to_be_checked()
        point(other, 3).check()
        expect(point(page, 3)).to_be_checked()
        point(page, 4).check()
        assert checking.run() == repr(question.check([2, 3, 4]))


def test_if_python_cannot_load_the_page_says_why_and_replays(reader):
    with reader() as page:
        page.context.route("**/python/wasm-*", lambda route: route.abort())
        assert "did not arrive" in Cell(page, "A1").run()
        expect(page.locator(".svm-loading")).to_contain_text("Python could not load")
        page.get_by_role("button", name="Close").click()
        expect(page.locator(".svm-loading")).to_be_hidden()
        figure = page.locator(".svm-replay").first
        figure.get_by_role("slider").press("End")
        expect(figure.locator(".svm-readout b").first).to_have_text("100 0 one False")


def test_from_a_folder_one_line_says_why_there_is_no_python(visit, book):
    page = visit((book / "one.html").as_uri())
    expect(page.locator(".svm-no-python")).to_contain_text("opened from a folder")
    assert page.locator(".svm-live, .svm-editor").count() == 0
    expect(page.get_by_text("checked in Jupyter").first).to_be_visible()


def test_the_book_has_every_licence(book):
    folder = book / "_static/python/licences"
    assert [pin.name for pin in downloads.WHEELS if not any((folder / pin.name).rglob("LI*"))] == []
    assert "Mozilla Public License" in (folder / "Pyodide.txt").read_text()


def test_without_node_the_build_fails_unless_replay_is_asked_for(book, tmp_path):
    # Building `book` has put MathJax and Workbox in the cache.
    upload = "from svmcore.figures.ch11 import upload\nupload()"
    home = write_course(tmp_path, "import svmcore\nsvmcore.check('1.1', ...)", upload)
    command = [sys.executable, "-m", "svmteach", "site", home / "book", "--course", home]
    environment = os.environ | {"PATH": str(tmp_path)}
    failed = subprocess.run(command, env=environment, text=True, capture_output=True)
    assert failed.returncode == 1
    assert "Install Node.js" in failed.stderr
    assert list((home / "book").iterdir()) == []
    subprocess.run([*command, "--replay-only"], env=environment, check=True)
    text = (home / "book/one.html").read_text(encoding="utf-8")
    assert (text.count("checked in Jupyter"), text.count("uploading a table")) == (1, 1)
    assert not (home / "book/_static/python").exists()


@pytest.mark.parametrize(
    ("script", "cause"),
    [("exit('no route')", "network.*\n.*no route"), ("open({!r}, 'w').close()", "pinned hash")],
)
def test_a_failed_or_altered_download_is_not_kept(monkeypatch, tmp_path, script, cause):
    command = [sys.executable, "-c", script.format(downloads.PYODIDE.file)]
    monkeypatch.setattr(downloads, "cache", lambda: tmp_path)
    monkeypatch.setattr(downloads, "_command", lambda _: command)
    with pytest.raises(downloads.Unavailable, match=cause):
        downloads.fetched(downloads.PYODIDE)
    assert list(tmp_path.iterdir()) == []
