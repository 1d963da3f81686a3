"""Chapter 14 as a student uses it: answers are clicked and typed, and then marked."""

from playwright.sync_api import expect

import svmcore as svm
from tests.svmbook.test_exam import key

CELLS = [
    "import svmcore as svm\nexam = svm.mock_exam(seed=1)",
    "exam.question(3)",
    "exam.question(7)",
]


def test_clicks_and_typed_answers_end_in_a_mark_and_a_section_to_reread(jupyter, browser):
    answers = key(svm.mock_exam(1))
    sheet = 'exam.mark({1: (-1, -1), 5: ("2α − 5α²", 1/5)})'
    with jupyter.open(browser, [*CELLS, sheet]) as notebook:
        page, points = notebook.page, notebook.figure(0)
        for number in answers[3]:
            with points.redrawn():
                page.mouse.click(*points.centre(number - 1))
        pictures = notebook.figure(1)
        for index, place in enumerate(answers[7]):
            with pictures.redrawn():
                pictures.box.locator(".svm-controls select").nth(index).select_option(label=place)

        page.evaluate("panel.content.activeCellIndex = 3")
        notebook.command("notebook:run-cell")
        result = page.locator(".jp-OutputArea-output").filter(has_text="Your mark")
        expect(result).to_contain_text("Your mark: 21 of 72", timeout=60_000)
        expect(result).to_contain_text("Divide it by the length of w")
        expect(result).to_contain_text("Reread chapter 1, “The margin”")
        result.get_by_text("Solution of question 1", exact=True).click()
        expect(result.locator("details[open] mjx-container").first).to_be_visible(timeout=60_000)
