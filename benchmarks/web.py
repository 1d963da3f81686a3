"""The web edition's Python against native Python, in headless Chromium.

Usage: python -m benchmarks.web [BOOK]

It builds a book of three chapters: the course's first two, and the playground on 200 points.
Sphinx warns of their links to the others, which are left out.
Given the folder of a whole book, which imports more, it measures only that book's downloads.
"""

import gzip
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote

from benchmarks.browser import PLAYGROUND, ROUNDS, TALL, median_lap, playground_laps
from svmteach.site import book
from tests.browser.jupyter import NOTEBOOKS, chromium, server
from tests.svmteach.site.live_page import PATIENCE, Figure, serving
from tests.svmteach.site.test_own_course import write_course

FIRST = min(NOTEBOOKS.glob("*.ipynb"))
WITH_A_FORMULA = NOTEBOOKS / "01_hyperplane_distance.ipynb"
# The page keeps the time, since Playwright looks only every half second during a long wait.
WATCH_START = """(drawing) => {
    addEventListener("pointerdown", () => (window.clicked = performance.now()), true);
    new MutationObserver(() => (window.drawn ??= performance.now()))
        .observe(drawing, { attributeFilter: ["data-frame"] });
}"""


def build(home):
    write_course(home, PLAYGROUND)
    for notebook in FIRST, WITH_A_FORMULA:
        shutil.copy(notebook, home / "notebooks")
        with (home / "notebooks/README.md").open("a") as contents:
            contents.write(f"[{notebook.stem}]({notebook.name})\n")
    book.build(home / "book", home)
    return home / "book"


def weigh(what, files):
    contents = [file.read_bytes() for file in files]
    packed, plain = sum(len(gzip.compress(one)) for one in contents), sum(map(len, contents))
    print(f"{what}: {packed / 1e6:.2f} MB with gzip, {plain / 1e6:.2f} without")


def sizes(browser, folder, address):
    """All that a new reader fetches until Python has drawn a figure, and has read a formula."""
    urls = set()

    def fetched():
        return {folder / unquote(url.removeprefix(address)) for url in urls if address in url}

    with browser.new_context(service_workers="block") as context:
        context.set_default_timeout(PATIENCE)
        context.on("request", lambda request: urls.add(request.url.partition("?")[0]))
        page = context.new_page()
        page.goto(f"{address}{FIRST.stem}.html")
        Figure(page).wake()
        weigh("Before the first live figure", fetched())
        page.goto(f"{address}{WITH_A_FORMULA.stem}.html", wait_until="networkidle")
        before = fetched()
        form = page.locator(".svm-ask[aria-label*='1.4']")
        form.get_by_role("textbox").first.fill("(k - m)/sqrt(w1^2 + w2^2)")
        form.get_by_role("button", name="Check", exact=True).click()
        form.locator(".svm-outcome", has_text="correct").wait_for()
        weigh("More for the first formula", fetched() - before)
    weigh("The whole book", (path for path in folder.rglob("*") if path.is_file()))


def seconds(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def start(context, address):
    """From a click to the playground's first frame, against a new process that makes it."""
    rounds = []
    for _ in range(7):
        native = seconds(lambda: subprocess.run([sys.executable, "-c", PLAYGROUND], check=True))
        with context.new_page() as page:
            page.goto(f"{address}one.html", wait_until="networkidle")
            figure = Figure(page)
            figure.drawing.evaluate(WATCH_START)
            figure.wake()
            rounds.append([native, page.evaluate("drawn - clicked") / 1000])
        print("native, web:", *(f"{lap:.2f}" for lap in rounds[-1]), flush=True)
    native, web = map(statistics.median, zip(*rounds, strict=True))
    print(f"A later chapter is live in {web:.1f} s, {web / native:.2f} × native Python's start")


def web_laps(context, address):
    with context.new_page() as page:
        page.goto(f"{address}one.html")
        figure = Figure(page).wake()
        targets = {name: figure.slider(name) for name in ("C", "γ")}
        targets["a point"] = figure.drawing.locator("g[tabindex]")
        return {name: median_lap(page, figure.box, at) for name, at in targets.items()}


def keys(context, address):
    """The two take turns, since a shared machine's speed drifts."""
    with server() as jupyter:
        rounds = [
            (playground_laps(jupyter, context.browser), web_laps(context, address))
            for _ in range(ROUNDS)
        ]
    for name in rounds[0][0]:
        lab, web = (statistics.median(pair[side][name] for pair in rounds) for side in (0, 1))
        print(f"Key to picture, {name}: {web:.1f} ms, {web / lab:.2f} × JupyterLab's {lab:.1f} ms")


if __name__ == "__main__" and sys.argv[1:]:
    folder = Path(sys.argv[1]).resolve()
    with serving(folder) as address, chromium() as browser:
        sizes(browser, folder, address)
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        folder = build(Path(home))
        with serving(folder) as address, chromium() as browser:
            sizes(browser, folder, address)
            context = browser.new_context(viewport=TALL, service_workers="block")
            context.set_default_timeout(PATIENCE)
            web_laps(context, address)  # so that Python's files are in the browser
            start(context, address)
            keys(context, address)
