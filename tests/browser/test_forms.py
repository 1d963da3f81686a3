"""Every paper exercise is solved by typing, in JupyterLab and on the web at a phone's width."""

import pytest
from playwright.sync_api import expect

import svmcore as svm
from svmcore.drawing import Panel
from tests.browser.forms import (
    LiveForm,
    in_jupyter,
    on_the_web,
    reload,
    with_no_errors,
    write_course,
)
from tests.conftest import need
from tests.svmbook.forms import mistakes, typed
from tests.svmbook.reading import CHAPTERS, each, exercises, read
from tests.svmteach.site.live_page import PATIENCE

FORMS = {path: [e for e in exercises(read(path)) if e.is_form] for path in CHAPTERS}
OWN = """import svmcore as svm
from svmcore.drawing import Panel, Points, Scene
from svmcore.exercises import exercise, expect, fields, read

X = [(1, 1), (3, 3)]

def plane(_=None):
    return Scene([Panel((0, 4), (0, 4), size=(400, 300)).add(Points(X))], "Two points.")

@exercise("inferred")
def inferred(answer):
    width, trend = read.parts(answer, "width", "trend")
    expect.number(width, 2 / 5**0.5, [(1 / 5**0.5, "That is <b>one</b> side, $1 or $2.")])
    expect.choice(trend, "wider", {"narrower": "The classes move apart."})

@exercise("tapped", picture=plane, fields=[
    fields.pick("Nearest", "2", X, plane),
    fields.points("Places", "2, 2; 1, 3", picture=plane, step=1),
])
def tapped(answer):
    expect.choices(answer[0], ["2"], {"1": "Not 1.", "2": "And 2?"})
    expect.array(answer[1], [(2, 2), (1, 3)])"""
FOLDED = """<details><summary>Hint</summary>

Think of both sides.

</details>
<details><summary>Solution</summary>

It is wider.

</details>"""


@pytest.fixture(scope="module", params=[in_jupyter, on_the_web])
def page(request, browser, tmp_path_factory):
    if request.param is on_the_web:
        need("node")
    folded = dict.fromkeys(["inferred", "tapped"], FOLDED)
    folded |= {exercise.number: exercise.folded for forms in FORMS.values() for exercise in forms}
    path = write_course(tmp_path_factory.mktemp("forms"), OWN, folded)
    with request.param(browser, path) as page, with_no_errors(page):
        yield page


def test_a_form_is_inferred_and_each_part_has_a_verdict_that_fades(page):
    form = LiveForm(page, "inferred")
    width, preview = form.box.get_by_role("textbox", name="width"), form.box.locator(".svm-preview")
    form.check("unchecked")
    assert form.states() == ["blank", "blank"]
    width.press_sequentially("2/sqrt(5")
    expect(preview.locator(".svm-problem mark")).to_have_text("(", timeout=PATIENCE)
    form.check("wrong")
    assert form.states() == ["unreadable", "blank"]
    width.fill("1/√5")
    expect(preview.locator("mfrac msqrt")).to_have_text("5")
    form.box.get_by_role("radio", name="wider").check()
    form.check("wrong")
    assert form.states() == ["wrong", "correct"]
    expect(form.parts.first).to_contain_text("That is <b>one</b> side, $1 or $2.")
    expect(form.box.locator(".svm-spoken")).to_contain_text("trend: ✓ Right.")
    width.fill("2/√5")
    assert form.states() == ["unchecked", "correct"]
    expect(form.parts.first.locator(".svm-faded")).to_be_visible()
    expect(form.box).to_have_attribute("data-state", "unchecked")
    form.button("Check").click()
    expect(form.box).to_have_attribute("data-state", "correct")


def test_hints_open_from_the_form_and_keys_stay_in_it(page):
    form = LiveForm(page, "inferred")
    hint = page.locator("details").get_by_text("Think of both sides.").first
    expect(hint).to_be_hidden()
    form.button("Hint").press("Enter")
    expect(hint).to_be_visible()
    expect(page.locator("details").get_by_text("It is wider.").first).to_be_hidden()
    form.button("Hint").click()
    expect(hint).to_be_hidden()
    for key in "xdd":  # in Jupyter, these would remove the cell
        form.button("Check").press(key)
    expect(form.box).to_be_visible()


def test_points_are_picked_and_placed_on_the_picture(page):
    form = LiveForm(page, "tapped")
    panel = Panel((0, 4), (0, 4), size=(400, 300))
    for index, at in (0, (3.1, 2.9)), (1, (2.2, 1.9)), (1, (0.8, 3.3)):
        picture = form.box.locator(".svm-plane .svm-panel").nth(index)
        x, y = panel.to_pixels(at)[0] * picture.bounding_box()["width"] / 400
        picture.click(position={"x": x, "y": y})
    expect(form.box.get_by_role("checkbox", name="point 2")).to_be_checked()
    assert [box.input_value() for box in form.inputs.all()] == ["2", "2", "1", "3"]
    form.check("correct")
    expect(form.box.locator(".svm-outcome .svm-figure")).to_have_attribute(
        "aria-label", "Two points."
    )
    form.box.get_by_role("checkbox", name="None of these").check()
    expect(form.box.get_by_role("checkbox", name="point 2")).not_to_be_checked()
    form.check("wrong")


def test_the_row_of_keys_writes_at_the_caret(page):
    form = LiveForm(page, "5.2")
    form.inputs.fill("2")
    form.inputs.press("Home")
    for key in "α₁", "divided by", "square root":
        form.button(key).click()
    expect(form.inputs).to_have_value("α₁/√2")
    expect(form.inputs).to_be_focused()
    expect(form.box.locator(".svm-preview mfrac msub")).to_be_visible(timeout=PATIENCE)


def test_a_long_formula_can_be_seen_whole(page):
    form, text = LiveForm(page, "5.2"), " + ".join(f"{n}a1^2" for n in range(100, 130))
    reading, note = form.box.locator(".svm-reading"), form.box.get_by_text("Scroll the formula")
    form.inputs.fill(text)
    expect(reading.locator("msub")).to_have_text(["α1"] * 30, timeout=PATIENCE)
    expect(form.box.locator(".svm-typed")).to_contain_text(text)
    assert reading.evaluate("box => box.scrollWidth <= box.clientWidth + 1")
    expect(note).to_be_hidden()
    form.inputs.fill(f"({text})/2")  # a fraction cannot be broken
    expect(note).to_be_visible()
    form.inputs.fill("a1")
    expect(note).to_be_hidden()
    expect(form.box.locator(".svm-typed")).to_be_empty()


@each([path for path in CHAPTERS if FORMS[path]])
def test_each_exercise_explains_a_typical_mistake_and_is_solved_by_typing(page, path):
    rows = {number: (written, reason) for number, written, reason in reversed(mistakes(path))}
    for exercise in FORMS[path]:
        asked, form = svm.ask(exercise.number), LiveForm(page, exercise.number)
        written, reason = rows[exercise.number]
        form.type(asked.fields, typed(asked, written))
        assert reason in form.check("wrong")
        form.type(asked.fields, typed(asked))
        form.check("correct")
        form.element.wait_for_selector(".svm-folds button:text-is('Solution')")
        assert form.overflow() == 0, exercise.number


def test_answers_and_verdicts_are_back_after_a_reload(page):
    solved = LiveForm(page, "inferred")
    solved.inputs.fill("2/sqrt(5)")
    solved.box.get_by_role("radio", name="wider").check()
    solved.check("correct")
    begun = LiveForm(page, "tapped")
    begun.inputs.first.fill("1/")
    begun.inputs.first.blur()
    reload(page)
    expect(LiveForm(page, "inferred").box).to_have_attribute("data-state", "correct")
    expect(LiveForm(page, "tapped").inputs.first).to_have_value("1/")
