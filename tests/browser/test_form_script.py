"""The form's script with a host of the test's own, which can be slow and can hold any record."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import lessonkit
from lessonkit.answers.registry import Exercise
from lessonkit.forms.asking import Form
from svmcore.exercises import expect as judge
from tests.browser.forms import LiveForm
from tests.svmteach.site.live_page import serving

FORM = Form("A1", Exercise("Exercise A1", lambda answer: judge.number(answer, 3 / 4) and None))
MOUNT = """async ([description, events]) => {
    const { mount } = await import("./ask.js");
    const listeners = [];
    const add = (event) => (events.push(event), listeners.forEach((l) => queueMicrotask(l)));
    const record = { events: () => events, add, onChange: (l) => listeners.push(l) };
    const request = async (request) => (await window.delay, respond(request));
    Object.assign(window, { events });
    document.body.innerHTML = `<div class="cell"></div>
        <details><summary>Hint</summary>Divide.</details>
        <details class="svm-choice"><summary>A prediction</summary></details>`;
    mount(document.querySelector(".cell"), description, { request, record, typeset() {} });
}"""


@pytest.fixture
def mounted(browser):
    with serving(Path(lessonkit.__file__).parent) as address, browser.new_page() as page:
        page.expose_function("respond", FORM.respond)

        def mount(*events):
            page.goto(f"{address}forms/")
            page.evaluate(MOUNT, [FORM.describe(), [e | {"key": "A1"} for e in events]])
            return LiveForm(page, "A1")

        yield mount


def recorded(form, kind):
    return [event for event in form.page.evaluate("events") if event["kind"] == kind]


def old_cell(answer):
    return {"kind": "old-cell", "source": f'answer = {answer}\nsvm.check("A1", answer)'}


def test_an_old_cell_fills_the_form_or_stays_visible(mounted):
    form = mounted(old_cell("3/4"))
    expect(form.inputs).to_have_value("3 / 4")
    expect(form.box.locator(".svm-earlier")).to_be_hidden()
    form.check("correct")
    form = mounted(old_cell("np.mean([1, 2])"))
    form.check("unchecked")
    expect(form.box.get_by_text("np.mean([1, 2])")).to_be_visible()


def test_an_old_cell_never_replaces_newer_work(mounted):
    form = mounted(old_cell("3/4"), {"kind": "draft", "values": [["7"]]})
    form.check("wrong")
    expect(form.inputs).to_have_value("7")
    expect(form.box.locator(".svm-earlier")).to_contain_text("answer = 3/4")


def test_a_draft_for_other_fields_stays_visible(mounted):
    form = mounted({"kind": "draft", "values": [["1"], ["2/3"]]})
    expect(form.box.get_by_text("1, 2/3")).to_be_visible()
    expect(form.inputs).to_have_value("")


def test_a_late_verdict_is_faded_and_keeps_what_was_typed_meanwhile(mounted):
    form = mounted()
    form.page.evaluate("void (window.delay = new Promise((resolve) => (window.go = resolve)))")
    form.inputs.fill("3/4")
    form.inputs.press("Enter")
    expect(form.box).to_contain_text("Checking…")
    form.inputs.fill("5")
    form.inputs.blur()
    form.page.evaluate("go()")
    expect(form.box.locator(".svm-outcome.svm-faded")).to_contain_text("Correct")
    expect(form.inputs).to_have_value("5")
    expect(form.box).to_have_attribute("data-state", "unchecked")


def test_attempts_and_hints_are_recorded_but_not_repeats_or_typing_slips(mounted):
    form = mounted()
    for text, state in ("3/", "wrong"), ("1", "wrong"), ("1", "wrong"), ("¾", "correct"):
        form.inputs.fill(text)
        form.check(state)
    attempts = [(event["values"], event["correct"]) for event in recorded(form, "attempt")]
    assert attempts == [([["1"]], False), ([["¾"]], True)]
    expect(form.box.locator(".svm-folds button")).to_have_text(["Hint"])
    form.button("Hint").click()
    assert [event["which"] for event in recorded(form, "hint")] == ["Hint"]
