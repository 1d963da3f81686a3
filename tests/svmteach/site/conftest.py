import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def svmcore_site():
    """Runs `svmcore site` with these arguments."""

    def run(*arguments):
        command = [sys.executable, "-m", "svmteach", "site", *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    return run


@pytest.fixture
def visit(browser):
    """Opens a page, and waits for its figures and formulas. A script's error fails the test."""
    contexts, errors = [], []

    def opened(url, prepare=None, **options):
        contexts.append(browser.new_context(service_workers="block", **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error.message))
        if prepare:
            prepare(page)
        page.goto(url)
        page.wait_for_function("!document.querySelector('.svm-replay:not(:has([data-frame]))')")
        if not url.startswith("file:"):
            page.wait_for_function("!document.querySelector('[data-view]')")
        page.evaluate("async () => { await window.MathJax?.startup.promise }")
        page.evaluate("async () => { await document.fonts.ready }")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert errors == []
