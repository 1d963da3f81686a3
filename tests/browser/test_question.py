"""One practice question, with its steps and its working, in JupyterLab and on a phone."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from svmbook.practice_shared.pictures import squared_paper
from svmcore.exercises.topics import all_topics
from tests.browser.forms import (
    LiveForm,
    in_jupyter,
    on_the_web,
    reload,
    with_no_errors,
    write_course,
)
from tests.conftest import need
from tests.svmteach.site.live_page import PATIENCE

CELLS = {
    "distance/v1": 'svm.practice("distance", "v1")',
    "support-vectors/1": 'svm.practice("support-vectors", 1).figure',
    "bias-interval/v2": 'svm.practice("bias-interval", "v2")',
}
# Steps open again when their question is in sight, and Jupyter may still move or replace it.
BRING_INTO_SIGHT = """() => {
    const box = document.querySelector('[data-question="distance/v1"]');
    box?.scrollIntoView({behavior: "instant"});
    return box?.querySelector(".svm-step");
}"""


@pytest.fixture(scope="module", params=[on_the_web, in_jupyter])
def page(request, browser, tmp_path_factory):
    if request.param is on_the_web:
        need("node")
    path = write_course(tmp_path_factory.mktemp("question"), "import svmcore as svm", {"2.2": "."})
    notebook = nbformat.read(path, 4)
    notebook.cells += map(new_code_cell, CELLS.values())
    nbformat.write(notebook, path)
    with request.param(browser, path) as page, with_no_errors(page):
        yield page


def question(page, key):
    page.evaluate(  # Jupyter draws only the cells near the screen
        """(source) => window.panel?.content.scrollToItem(
            [...panel.model.cells].findIndex((cell) => cell.sharedModel.getSource() === source))""",
        CELLS[key],
    )
    return page.locator(f'.svm-question[data-question="{key}"]')


def press(box, name):
    box.get_by_role("button", name=name, exact=True).click()


def assert_fits(box):
    assert box.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for prose in box.locator(".svm-prose").all():
        assert prose.evaluate("prose => prose.scrollWidth <= prose.clientWidth + 1")


def test_a_mistake_in_a_step_costs_once_and_the_steps_are_back_after_a_reload(page):
    box = question(page, "distance/v1")
    expect(box.locator(".svm-prose mjx-container").first).to_be_visible(timeout=PATIENCE)
    press(box, "Show steps")
    steps = box.locator(".svm-step")
    said = ["Check the sign of b", "Right, from your own earlier value"]
    for i, (text, words) in enumerate(zip(["-3", "−3"], said, strict=True)):
        steps.nth(i).get_by_role("textbox").fill(text, timeout=PATIENCE)
        page.keyboard.press("Enter")
        expect(steps.nth(i)).to_contain_text(words, timeout=PATIENCE)
    press(box, "Tell me this step")
    expect(steps.nth(2).get_by_role("textbox")).to_have_value("13")
    expect(steps.nth(2).get_by_text("This value was given to you.")).to_be_visible()
    expect(steps.nth(2)).to_contain_text("How to find it: ‖w‖ is √(w₁² + w₂²).")
    steps.nth(3).get_by_role("textbox").fill("-3/13")
    press(box, "Check step")
    expect(box).to_contain_text("You got 2 of 4 steps.")
    assert_fits(box)

    reload(page)
    box = question(page, "distance/v1")
    page.wait_for_function(BRING_INTO_SIGHT, timeout=PATIENCE, polling=200)
    expect(box.get_by_text("You got 2 of 4 steps.")).to_be_visible(timeout=PATIENCE)


def test_points_are_picked_on_the_picture_and_the_solution_opens(page):
    box, problem = question(page, "support-vectors/1"), all_topics()["support-vectors"].problem(1)
    picture = box.locator(".svm-plane .svm-panel")
    for number in problem.parts[0].right:
        at = squared_paper().to_pixels(problem.given["X"][int(number) - 1])[0]
        x, y = at * picture.bounding_box()["width"] / 440
        picture.click(position={"x": x, "y": y})
    press(box, "Check")
    expect(box).to_have_attribute("data-state", "correct", timeout=PATIENCE)
    press(box, "Solution")
    expect(box.locator(".svm-solution td mjx-container").first).to_be_visible(timeout=PATIENCE)
    assert_fits(box)


def test_a_table_and_a_row_of_boxes_fit(page):
    box = question(page, "bias-interval/v2")
    press(box, "Show steps")
    for count in 2, 3, 4:
        press(box, "Tell me this step")
        expect(box.locator(".svm-step")).to_have_count(count, timeout=PATIENCE)
    assert_fits(box)


def test_the_first_false_line_of_working_is_marked(page):
    box = LiveForm(page, "2.2").box
    press(box, "Check my working")
    lines = box.locator(".svm-working li")
    for text in "dF/dx2 = 2x2 - alpha = 0", "dF/dx1 = 6x1 + alpha", "alpha = 6, x = (1, 3)":
        page.keyboard.type(f"{text}\n")
    page.keyboard.press("Enter")  # on an empty line
    expect(box).to_contain_text("Line 2 is false.", timeout=PATIENCE)
    expect(lines.nth(1)).to_contain_text("Check the sign")
    expect(lines.first.locator(".svm-preview mfrac")).to_be_visible()
    assert_fits(box)
    lines.nth(1).get_by_role("textbox").fill("6x1 = ")
    press(box, "α")
    expect(lines.nth(1)).not_to_contain_text("Check the sign")
    press(box, "Check the lines")
    expect(box).to_contain_text("you have reached the result")

    reload(page)
    box = LiveForm(page, "2.2").box
    expect(box.get_by_text("you have reached the result")).to_be_visible()
    expect(box.get_by_role("textbox", name="Line 2 of")).to_have_value("6x1 = α")
