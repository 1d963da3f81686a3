"""The picture stays under the hand on a slow line, and when a fit is slow."""

from playwright.sync_api import expect

from benchmarks.delay import delayed

TALL = {"width": 1280, "height": 1000}
FIGURE = """import time
from svmcore.drawing import Figure, Panel, Scene, controls
drawn, seconds = [], 0
def draw(C):
    drawn.append(C)
    time.sleep(seconds)
    return Scene([Panel((0, 1), (0, 1))], "", readouts={"now": f"{C:.3g}"})
Figure(draw, {"C": controls.c_slider(1)})"""
LARGE = """import svmcore as svm, svmcore.playground.exploring as module
module._SLOW_FIT = 0
X, y = svm.data.moons(600)
playground = svm.explore(X, y)
playground"""


def press_right(notebook, times, pause):
    for _ in range(times):
        notebook.page.keyboard.press("ArrowRight")
        notebook.page.wait_for_timeout(pause)


def test_several_values_travel_at_once_on_a_slow_line_and_the_last_one_stays(jupyter, browser):
    cells = [FIGURE, "from lessonkit.drawing import exchange\nexchange.ahead = lambda *_: []"]
    with delayed(jupyter, 1) as far, far.open(browser, cells, viewport=TALL) as notebook:
        figure = notebook.figure()
        figure.slider("C").press("Home")
        expect(figure.readout("now")).to_have_text("0.01")
        expect(figure.box.locator(".svm-slow")).to_be_empty()
        press_right(notebook, 20, 0)
        expect(figure.readout("now")).to_have_text("0.1")
        expect(figure.box.locator(".svm-slow")).to_be_empty()
        drawn = notebook.python("drawn[1:]")
        assert drawn == sorted(set(drawn))
        assert len(drawn) >= 7  # one at a time would give 3 or 4


def test_a_slow_figure_says_that_it_works_and_skips_old_values(jupyter, browser):
    with jupyter.open(browser, [FIGURE, "seconds = 1.5"], viewport=TALL) as notebook:
        figure = notebook.figure()
        figure.slider("C").press("ArrowRight")
        expect(figure.box.locator(".svm-slow")).to_have_text("Working…")
        press_right(notebook, 19, 0)
        expect(figure.readout("now")).to_have_text("10")
        expect(figure.box.locator(".svm-slow")).to_be_empty()
        assert notebook.python("len(drawn)") < 10


def test_a_slow_fit_gives_a_marked_draft_and_then_the_exact_answer(jupyter, browser):
    record = """(notice) => {
        window.notices = [];
        new MutationObserver(() => notices.push(notice.textContent))
            .observe(notice, { childList: true });
    }"""
    with jupyter.open(browser, [LARGE], viewport=TALL) as notebook:
        figure = notebook.figure()
        figure.box.locator(".svm-notice").evaluate(record)
        figure.slider("C").press("Home")
        notebook.page.wait_for_function("notices.length === 2")
        assert notebook.page.evaluate("notices") == [
            "Approximate, from 200 of the 600 points. Working…",
            "",
        ]
        exact = notebook.python("float(svm.fit(X, y, svm.RBF(), 0.01).alpha.astype(bool).sum())")
        expect(figure.readout("support vectors")).to_contain_text(f"{exact:.0f}")
        # A program is never given a draft.
        assert notebook.python("playground.set(C=1) or playground.scene.notice") == ""
