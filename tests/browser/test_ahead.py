"""Frames that Python draws before the hand asks for them."""

import pytest
from playwright.sync_api import expect

FIGURE = """from svmcore.drawing import Figure, Handle, Panel, Scene, controls
drawn, unit = [], "m"
def draw(n, p):
    drawn.append(n)
    shown = {"now": f"{n} {unit} {p[0]:g} {1 / (n - 503):.0f}"}
    return Scene([Panel((0, 4), (0, 4)).add(Handle("p", p, snap=1))], "", readouts=shown)
figure = Figure(draw, {"n": controls.slider("n", 0, 1000, 500, 1)}, handles={"p": (1, 1)})
figure"""
CUT = """(isCut) => {
    window.send ??= WebSocket.prototype.send;
    WebSocket.prototype.send = isCut ? () => {} : send;
}"""


@pytest.fixture(scope="module")
def notebook(jupyter, browser):
    with jupyter.open(browser, [FIGURE]) as opened:
        yield opened


def reset(notebook, figure):
    figure.box.get_by_role("button", name="Reset").click()
    figure.settle()
    notebook.python("drawn.clear() or globals().update(unit='m')")


@pytest.fixture
def figure(notebook):
    figure = notebook.figure()
    reset(notebook, figure)
    return figure


def drawn_at_rest(notebook):
    before = None
    while (drawn := notebook.python("drawn")) != before:
        before = drawn
        notebook.page.wait_for_timeout(600)
    return drawn


def drawn_ahead(notebook, figure):
    figure.slider("n").focus()
    for _ in range(60):
        if drawn := drawn_at_rest(notebook):
            return drawn
    pytest.fail("Nothing was drawn ahead.")


def test_the_nearest_stops_come_first_and_need_no_python(notebook, figure):
    assert drawn_at_rest(notebook) == []
    drawn = drawn_ahead(notebook, figure)
    assert drawn[0] in (499, 501)
    assert 10 < len(drawn) == len(set(drawn)) <= 300
    assert notebook.python("figure.values['n']") == 500

    notebook.page.evaluate(CUT, True)
    for n in 499, 498, 497:
        notebook.page.keyboard.press("ArrowLeft")
        assert figure.readout("now").inner_text() == f"{n} m 1 -0"
    notebook.page.evaluate(CUT, False)
    figure.settle()
    assert notebook.python("figure.scene.readouts['now']") == "497 m 1 -0"


def test_requests_that_were_lost_do_not_hold_up_the_next_ones(notebook, figure):
    notebook.page.evaluate(CUT, True)
    figure.slider("n").focus()
    notebook.page.wait_for_timeout(500)
    notebook.page.evaluate(CUT, False)
    reset(notebook, figure)
    assert 499 in drawn_ahead(notebook, figure)


def test_another_change_drops_them(notebook, figure):
    drawn_ahead(notebook, figure)
    notebook.python("figure.set(p=(3, 1))")
    expect(figure.readout("now")).to_have_text("500 m 3 -0")
    notebook.page.keyboard.press("ArrowLeft")
    assert " m 3 " in figure.readout("now").inner_text()


def test_a_figure_that_reads_a_changed_variable_is_put_right(notebook, figure):
    drawn_ahead(notebook, figure)
    notebook.python("globals().update(unit='km')")
    notebook.page.keyboard.press("ArrowLeft")
    expect(figure.readout("now")).to_have_text("499 km 1 -0")
    notebook.page.keyboard.press("ArrowLeft")
    assert " km " in figure.readout("now").inner_text()


def test_a_stop_that_fails_says_so_only_when_it_is_chosen(notebook, figure):
    assert 503 in drawn_ahead(notebook, figure)
    expect(figure.box.locator(".svm-notice")).to_be_empty()
    for _ in range(3):
        notebook.page.keyboard.press("ArrowRight")
    expect(figure.box.locator(".svm-notice")).to_contain_text("ZeroDivisionError")


def test_nothing_is_drawn_ahead_while_a_cell_runs(notebook, figure):
    code = "import time; print('begun', flush=True); time.sleep(2); meanwhile = len(drawn)"
    notebook.page.evaluate(
        """code => new Promise((begun) => {
            const future = panel.sessionContext.session.kernel.requestExecute({code});
            future.onIOPub = ({content}) => { if (content.text) begun() };
            window.ran = future.done;
        })""",
        code,
    )
    figure.slider("n").focus()
    notebook.page.evaluate("ran.then(() => {})")
    assert notebook.python("meanwhile") == 0
