"""Forms as a student meets them, in JupyterLab and on the web. The benchmark uses this too."""

import re
from contextlib import contextmanager

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from lessonkit.forms.fields import NONE, ticked
from svmteach.site import book
from tests.browser.jupyter import Notebook, server
from tests.svmteach.site.live_page import PATIENCE, serving

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3"},
    "language_info": {"name": "python"},
}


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
    book.build(home / "book", home)
    with serving(home / "book") as address, browser.new_context(**PHONE | options) as context:
        page = context.new_page()
        page.goto(f"{address}forms.html")
        yield page


class LiveForm:
    def __init__(self, page, name):
        self.page, self.box = page, page.locator(f'.svm-ask[data-exercise="{name}"]')
        page.evaluate(  # Jupyter draws only the cells near the screen
            """(source) => window.panel?.content.scrollToItem(
                [...panel.model.cells].findIndex((cell) => cell.sharedModel.getSource() === source),
                "start")""",
            f'svm.ask("{name}")',
        )
        self.box.scroll_into_view_if_needed()
        self.inputs = self.box.locator("input[type=text]")
        self.parts = self.box.locator(".svm-fields > .svm-field")

    def type(self, fields, values):
        """Put the texts in, in place of what is there."""
        leaves = self.box.locator(".svm-field:not(.svm-group)")
        texts = iter([text for texts in values for text in texts])
        for index, leaf in enumerate(leaf for field in fields for leaf in field.leaves()):
            box = leaves.nth(index)
            if leaf.options:
                names = ticked(next(texts)) or [NONE]
                for name in names:
                    box.locator(f'input[value="{name}"]').check()
                for name in leaf.options.keys() - names:
                    box.locator(f'input[value="{name}"]').uncheck()
            else:
                for place in range(leaf.size):
                    self._write(box.locator("input").nth(place), next(texts))

    def _write(self, box, text):
        if box.input_value() != text:
            box.select_text()
            self.page.keyboard.type(text)

    def check(self, state):
        """Press Enter in the last input, and wait for this verdict."""
        self.box.locator("input").last.press("Enter")
        expect(self.box).to_have_attribute("aria-busy", "false", timeout=PATIENCE)
        assert self.box.get_attribute("data-state") == state, self.box.inner_text()
        assert not re.search("Error|Traceback", self.box.inner_text())

    def states(self):
        return self.parts.evaluate_all("all => all.map(part => part.dataset.state)")

    def button(self, name):
        return self.box.get_by_role("button", name=name, exact=True)

    def overflow(self):
        """How many pixels of its inputs and buttons lie beyond the screen's right edge."""
        return self.box.evaluate("""(box) => Math.max(0,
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
