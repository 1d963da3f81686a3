"""A form of one field, and the box of the learner's answers, in either edition."""

from playwright.sync_api import expect

PREDICTION = """### What happens?

<details class="svm-choice"><summary>It widens.</summary>

No.

</details>
<details class="svm-choice"><summary>It narrows.</summary>

Yes.

</details>"""


class Answer:
    def __init__(self, page, exercise):
        self.box = page.locator(f'.svm-ask[data-exercise="{exercise}"]')
        self.input = self.box.get_by_role("textbox")

    def check(self, text, state):
        self.input.fill(text)
        self.input.press("Enter")
        expect(self.box).to_have_attribute("data-state", state, timeout=150_000)


def download(page, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download my answers").first.click()
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


def load(page, text):
    """Choose a file with this text, and give what the page says of it."""
    file = {"name": "a.json", "mimeType": "application/json", "buffer": text.encode()}
    page.locator(".svm-record [role=status]").evaluate("status => status.textContent = ''")
    page.locator(".svm-record input[type=file]").set_input_files(file)
    return page.locator(".svm-record [role=status]:not(:empty)").inner_text()
