"""Forms as a student meets them, in JupyterLab and on the web. The benchmark uses this too."""

import re
import subprocess
import sys
from contextlib import contextmanager
from itertools import islice

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lessonkit.forms.fields import NONE, ticked
from tests.browser.jupyter import Notebook, server
from tests.svmteach.site.live_page import PATIENCE, serving

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3"},
    "language_info": {"name": "python"},
}
# anywidget throws this if a script has not loaded two seconds after its widget was made, which a
# busy machine can always cause. It runs the script all the same, and drops only messages to that
# widget, of which there are none. test_record_in_jupyter.py causes it, and shows that forms work.
LATE = "[anywidget] Failed to initialize model"
# Each gives the focus to an input that has to change, and says whether there is one.
FOCUS_OPTION = """(box, [index, names]) => {
    const field = box.querySelectorAll(".svm-field:not(.svm-group)")[index];
    const inputs = [...field.querySelectorAll("input")];
    const input =
        inputs.find((one) => !one.checked && names.includes(one.value)) ??
        inputs.find((one) => one.checked && !names.includes(one.value));
    input?.focus();
    return Boolean(input);
}"""
SELECT_TEXT = """(box, [index, place, text]) => {
    const field = box.querySelectorAll(".svm-field:not(.svm-group)")[index];
    const input = field.querySelectorAll("input")[place];
    if (input.value === text) return false;
    input.focus();
    input.select();
    return true;
}"""


def write_course(home, code, folded):
    """One notebook: the code, and a form for each name in `folded`, with its hint and solution."""
    cells = [new_markdown_cell("# Forms"), new_code_cell(code)]
    for name, text in folded.items():
        cells += [new_code_cell(f'svm.ask("{name}")'), new_markdown_cell(text)]
    path = home / "notebooks/forms.ipynb"
    path.parent.mkdir(parents=True)
    path.with_name("README.md").write_text("# Contents\n\n[Forms](forms.ipynb)\n")
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), path)
    return path


@contextmanager
def in_jupyter(browser, path, **options):
    with server() as jupyter, jupyter.open(browser, path, **options) as notebook:
        yield notebook.page


@contextmanager
def on_the_web(browser, path, **options):
    home = path.parents[1]
    command = [sys.executable, "-m", "svmteach", "site", home / "book", "--course", home]
    subprocess.run(command, check=True)
    with serving(home / "book") as address, browser.new_context(**PHONE | options) as context:
        page = context.new_page()
        page.goto(f"{address}forms.html")
        yield page


@contextmanager
def with_no_errors(page):
    """Fail at the end if one of the course's scripts has thrown an error."""
    stacks = []
    page.on("pageerror", lambda error: stacks.append(error.stack))
    yield page
    assert [stack for stack in stacks if "/static/lab/" not in stack and LATE not in stack] == []


class LiveForm:
    def __init__(self, page, name):
        self.page, self.box = page, page.locator(f'.svm-ask[data-exercise="{name}"]')
        page.evaluate(  # Jupyter draws only the cells near the screen
            """(source) => window.panel?.content.scrollToItem(
                [...panel.model.cells].findIndex((cell) => cell.sharedModel.getSource() === source),
                "start")""",
            f'svm.ask("{name}")',
        )
        self.element = self.box.element_handle()  # a locator searches the whole page at each use
        self.element.evaluate("box => box.scrollIntoView({block: 'center', behavior: 'instant'})")
        self.inputs = self.box.locator("input[type=text]")
        self.parts = self.box.locator(".svm-fields > .svm-field")

    def type(self, fields, values):
        """Put the texts in with the keyboard, in place of what is there."""
        leaves = [leaf for field in fields for leaf in field.leaves()]
        texts = iter([text for texts in values for text in texts])
        for index, leaf in enumerate(leaves):
            if leaf.options:
                names = ticked(next(texts)) or [NONE]
                while self.element.evaluate(FOCUS_OPTION, [index, names]):
                    self.page.keyboard.press("Space")
            else:
                for place, text in enumerate(islice(texts, leaf.size)):
                    if self.element.evaluate(SELECT_TEXT, [index, place, text]):
                        self.page.keyboard.type(text)

    def check(self, state):
        """Press Enter in the last input, wait for this verdict, and give the form's text."""
        self.element.evaluate("box => [...box.querySelectorAll('input')].at(-1).focus()")
        self.page.keyboard.press("Enter")
        is_done = "box => box.ariaBusy === 'false'"
        self.page.wait_for_function(is_done, arg=self.element, timeout=PATIENCE, polling=20)
        found, text = self.element.evaluate("box => [box.dataset.state, box.innerText]")
        assert found == state, text
        assert not re.search("Error|Traceback", text)
        return text

    def states(self):
        return self.parts.evaluate_all("all => all.map(part => part.dataset.state)")

    def button(self, name):
        return self.box.get_by_role("button", name=name, exact=True)

    def overflow(self):
        """How many pixels of its inputs and buttons lie beyond the screen's right edge."""
        return self.element.evaluate("""(box) => Math.max(0,
            ...[...box.querySelectorAll("input, button")].map(
            (e) => e.getBoundingClientRect().right - document.documentElement.clientWidth))""")


def reload(page):
    """Come back to the page. In Jupyter, the cells are run again."""
    page.wait_for_timeout(1000)
    is_jupyter = page.evaluate("'jupyterapp' in window")
    if is_jupyter:
        page.evaluate("panel.context.save()")
    page.reload()
    if is_jupyter:
        Notebook(page).run_all()
