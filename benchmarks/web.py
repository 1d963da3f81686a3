"""The web edition's Python against native Python, in headless Chromium.

Usage: python -m benchmarks.web

It builds a book of two chapters: the course's first, and the playground on 200 points.
Sphinx warns of the first chapter's links to the others, which are left out.
"""

import gzip
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.browser import PLAYGROUND, ROUNDS, TALL, median_lap, playground_laps
from svmteach.site import book
from tests.browser.jupyter import NOTEBOOKS, chromium, server
from tests.svmteach.site.live_page import PATIENCE, Figure, serving
from tests.svmteach.site.test_own_course import write_course

FIRST = min(NOTEBOOKS.glob("*.ipynb"))
# The page keeps the time, since Playwright looks only every half second during a long wait.
WATCH_START = """(drawing) => {
    addEventListener("pointerdown", () => (window.clicked = performance.now()), true);
    new MutationObserver(() => (window.drawn ??= performance.now()))
        .observe(drawing, { attributeFilter: ["data-frame"] });
}"""


def build(home):
    write_course(home, PLAYGROUND)
    shutil.copy(FIRST, home / "notebooks")
    with (home / "notebooks/README.md").open("a") as contents:
        contents.write(f"[First]({FIRST.name})\n")
    book.build(home / "book", home)
    return home / "book"


def size(context, folder, address):
    """All that a new reader fetches until Python has drawn a figure."""
    urls = set()
    context.on("request", lambda request: urls.add(request.url.partition("?")[0]))
    with context.new_page() as page:
        page.goto(f"{address}{FIRST.stem}.html")
        Figure(page).wake()
    files = [(folder / url.removeprefix(address)).read_bytes() for url in urls if address in url]
    packed, plain = sum(len(gzip.compress(file)) for file in files), sum(map(len, files))
    print(
        f"Before the first live figure: {packed / 1e6:.1f} MB with gzip, {plain / 1e6:.1f} without"
    )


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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        folder = build(Path(home))
        with serving(folder) as address, chromium() as browser:
            context = browser.new_context(viewport=TALL)
            context.set_default_timeout(PATIENCE)
            size(context, folder, address)
            start(context, address)
            keys(context, address)
