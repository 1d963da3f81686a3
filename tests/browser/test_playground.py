"""The playground in a real JupyterLab. tools/try_installs.py runs this in other environments."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.finger import Finger

CELL = """import svmcore as svm
playground = svm.explore(*svm.data.running_example(), kernel=svm.Linear(), C=1)
playground"""


@pytest.fixture(scope="module")
def notebook(jupyter, browser):
    viewport = {"width": 1280, "height": 1000}
    with jupyter.open(browser, [CELL], has_touch=True, viewport=viewport) as opened:
        yield opened


@pytest.fixture
def figure(notebook):
    figure = notebook.figure()
    with figure.redrawn():
        figure.box.get_by_role("button", name="Reset").click()
    expect(figure.readout("margin width")).to_have_text("4")
    return figure


def spot(figure, x1, x2):
    """Where a place in the plane is on the screen, from points 1 and 2 at (0, 3) and (4, 0)."""
    first, second = np.array(figure.centre(0)), np.array(figure.centre(1))
    return (first + (second - first) * [x1 / 4, (3 - x2) / 3]).tolist()


def number(figure, name):
    return float(figure.readout(name).inner_text())


def settle(notebook, expression):
    """Wait until the kernel agrees."""
    for _ in range(200):
        if notebook.python(f"bool({expression})"):
            notebook.page.wait_for_timeout(100)
            return
        notebook.page.wait_for_timeout(100)
    pytest.fail(f"Never true: {expression}")


def boundary(figure):
    return figure.box.locator("path[style*='stroke-width:10.4']").first


def test_the_boundary_is_drawn_where_the_mathematics_puts_it(figure):
    ends = boundary(figure).evaluate("""(path) => [0, path.getTotalLength()].map((length) => {
        const { x, y } = path.getPointAtLength(length);
        const point = new DOMPoint(x, y).matrixTransform(path.getScreenCTM());
        return [point.x, point.y];
    })""")
    origin, unit = np.array(spot(figure, 0, 0)), np.array(spot(figure, 1, 1))
    assert unit[0] - origin[0] == pytest.approx(origin[1] - unit[1], rel=0.005)
    assert (ends - origin) / (unit - origin) @ [0.3, 0.4] == pytest.approx([2.2, 2.2], abs=0.01)


def test_the_drawing_follows_a_slider_before_it_is_let_go(notebook, figure):
    mouse, dashes = notebook.page.mouse, figure.box.locator("path[style*='dasharray']").first
    before = dashes.get_attribute("d")
    height = figure.box.bounding_box()["height"]
    figure.slider("C").hover()
    mouse.down()
    mouse.move(0, figure.slider("C").bounding_box()["y"], steps=12)
    expect(figure.readout("support vectors")).to_have_text("6 (6 at C)")
    mouse.up()
    settle(notebook, "abs(playground.solution.C - 0.01) < 1e-9")
    # Every α is C, so w = 0.01 Σyx = (0.09, 0.12).
    expect(figure.readout("margin width")).to_have_text("13.3")
    assert dashes.get_attribute("d") != before
    assert figure.box.bounding_box()["height"] == height


def test_dragging_a_support_vector_moves_the_margin(notebook, figure):
    figure.drag(3, spot(figure, 3.4, 4.2))  # one unit towards the other class
    settle(notebook, "abs(playground.X[3] - (3.4, 4.2)).max() < 0.05")
    assert number(figure, "margin width") == pytest.approx(3, abs=0.05)


def test_a_finger_drags_a_point(notebook, figure):
    Finger(notebook.page).drag(figure.centre(3), spot(figure, 3.4, 4.2))
    settle(notebook, "abs(playground.X[3] - (3.4, 4.2)).max() < 0.05")
    assert number(figure, "margin width") == pytest.approx(3, abs=0.05)


def test_a_sliders_number_can_be_typed(notebook, figure):
    figure.box.get_by_role("textbox", name="Value of C").click()
    notebook.page.keyboard.type("0.037\n")
    settle(notebook, "playground.solution.C == 0.037")
    expect(figure.slider("C")).to_have_attribute("aria-valuetext", "0.037")


def test_the_keyboard_chooses_moves_and_removes_points(notebook, figure):
    keyboard = notebook.page.keyboard
    keyboard.press("Tab")  # from Reset to the points
    tip = figure.box.locator(".svm-tip")
    for _ in range(6):
        if not tip.inner_text().startswith("point 4"):
            keyboard.press("n")
    keyboard.press("ArrowDown")
    settle(notebook, "playground.X[3, 1] < 5 and abs(playground.X[3, 0] - 4) < 0.01")
    assert number(figure, "margin width") < 4
    keyboard.press("Delete")
    expect(figure.handles).to_have_count(5)
    expect(figure.readout("margin width")).to_have_text("5")


def test_hovering_reads_alpha_and_lights_the_linked_bar(notebook, figure):
    notebook.page.mouse.move(*figure.centre(3))
    expect(figure.box.locator(".svm-tip")).to_have_text("point 4 (row 3) α: 0.125 ξ: 0 y·f: 1")
    expect(figure.box.locator(".svm-highlights rect")).to_have_count(1)


def test_a_state_with_no_solution_is_explained_and_recovers(notebook, figure):
    mouse, notice = notebook.page.mouse, figure.box.locator(".svm-notice")
    figure.box.get_by_label("hard margin").check()
    expect(figure.slider("C")).to_be_disabled()
    figure.box.get_by_role("button", name="Add ▲").click()
    inside_the_circles = spot(figure, 1.7, 1.3)
    mouse.click(*inside_the_circles)
    expect(notice).to_contain_text("No straight line separates")
    figure.box.get_by_role("button", name="Relabel").click()
    settle(notebook, "playground.tool.value == 'relabel'")
    mouse.click(*inside_the_circles)
    expect(notice).to_be_empty()
    assert notebook.python("playground.y.tolist()") == [-1, -1, -1, 1, 1, 1, -1]
    figure.box.get_by_role("button", name="Remove").click()
    mouse.click(*inside_the_circles)
    expect(figure.handles).to_have_count(6)


def test_shift_makes_a_slider_faster_and_reset_puts_the_tool_down(notebook, figure):
    figure.slider("C").press("Shift+ArrowRight")
    settle(notebook, "abs(playground.solution.C - 10 ** (5 * 0.05)) < 1e-6")
    figure.box.get_by_role("button", name="Remove").click()
    figure.box.get_by_role("button", name="Reset").click()
    expect(figure.box.locator("[aria-pressed=true]")).to_have_text("Move")


def test_the_dark_theme_gets_light_ink(notebook, figure):
    expect(boundary(figure)).to_have_css("stroke", "rgb(27, 31, 36)")
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(boundary(figure)).to_have_css("stroke", "rgb(242, 244, 247)")


def test_it_is_live_in_notebook_7(jupyter, browser):
    with jupyter.open(browser, [CELL], app="notebook") as notebook:
        figure = notebook.figure()
        figure.slider("C").press("Home")
        expect(figure.readout("margin width")).to_have_text("13.3")


def test_a_double_click_removes_one_point_and_reset_follows_every_deletion(jupyter, browser):
    cell = "import svmcore as svm\nsvm.explore(*svm.data.penguins())"
    with jupyter.open(browser, [cell], viewport={"width": 1280, "height": 1000}) as notebook:
        figure, page = notebook.figure(), notebook.page
        figure.box.get_by_role("button", name="Remove").click()
        for count, pause in (218, 0), (217, 120):
            page.mouse.dblclick(*figure.centre(count - 200), delay=pause)
            figure.settle()
            expect(figure.handles).to_have_count(count)
            page.wait_for_timeout(500)
        for _ in range(30):
            page.keyboard.down("Delete")
        figure.box.get_by_role("button", name="Reset").click()
        figure.settle()
        assert figure.handles.count() == 219
