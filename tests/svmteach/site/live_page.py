"""A page of the live web edition, as a reader meets it. The benchmark uses this too."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.jupyter import LiveFigure

PATIENCE = 150_000  # milliseconds. On a busy machine, Python takes a minute to start.


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """Serves a folder under a sub-path, as GitHub Pages does, and gives its address."""
    handler = partial(QuietHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


@contextmanager
def saved(page, book):
    """One visit to the front page. When the block ends there is no server."""
    with serving(book) as address:
        page.goto(address)
        page.get_by_text("works with no network").wait_for()
        yield address


class Figure(LiveFigure):
    def __init__(self, page, index=0, within=None):
        super().__init__(page, (within or page).locator(".svm-live").nth(index))

    def slider(self, label):
        return self.box.get_by_role("slider", name=label, exact=True)

    def press(self, name):
        self.box.get_by_role("button", name=name, exact=True).click()

    def wake(self):
        """Wait until Python draws this figure."""
        with self.redrawn():
            self.press("Reset")
        return self


class Cell:
    def __init__(self, page, text):
        editors = page.locator(".svm-editor")
        editors.first.wait_for()  # they come when the record has been read
        texts = editors.evaluate_all("all => all.map(editor => editor.value)")
        self.box = page.locator(".svm-cell").nth(next(i for i, t in enumerate(texts) if text in t))
        self.editor, self.output = self.box.locator("textarea"), self.box.locator(".cell_output")
        self.verdict = self.box.locator(".svm-verdict[data-state] > p")

    def run(self, source=None):
        """Type, run, and give the output's text."""
        if source is not None:
            self.editor.fill(source)
        self.editor.press("Shift+Enter")
        expect(self.box.locator(".svm-run")).to_have_attribute(
            "aria-disabled", "false", timeout=PATIENCE
        )
        return self.output.inner_text()
