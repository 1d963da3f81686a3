"""However hastily a figure is used, it ends on the picture that was asked for."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import random_runs
from tests.browser.jupyter import NOTEBOOKS

STEPS = 20
READER = Path(__file__).with_name("random_run.js").read_text(encoding="utf-8").rstrip(";\n")
SET_UP = f"""import sys
sys.path.append({str(NOTEBOOKS.parent)!r})
from tests.browser import random_runs
group = "playground"
"""
# All of a chapter's figures at once, so that each also waits for the others' work.
RUN = f"""(boxes, [seed, delay, steps]) => {{
    window.send ??= WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {{ setTimeout(() => send.call(this, data), delay) }};
    const read = (\n{READER}\n);
    return Promise.all(boxes.map((box, i) => read({{ box, seed: 7919 * (seed + i), steps }})));
}}"""


@pytest.fixture(scope="module")
def notebook(jupyter, browser):
    with jupyter.open(browser, [SET_UP, "names = random_runs.show(group)"]) as opened:
        yield opened


@pytest.mark.parametrize("group", random_runs.GROUPS)
def test_a_random_run_ends_on_a_fresh_drawing_of_the_expected_state(notebook, group):
    notebook.python(f"globals().update(group={group!r})")
    notebook.page.evaluate("panel.content.activeCellIndex = 1")
    notebook.command("notebook:run-cell")
    names, makers = notebook.python("names"), random_runs.makers(group)
    boxes = notebook.page.locator(".svm-live:has([data-frame])")
    assert names
    expect(boxes).to_have_count(len(names))
    for delay in 150, 0:
        seed = 1 + delay + 1000 * random_runs.GROUPS.index(group)
        runs = boxes.evaluate_all(RUN, [seed, delay, STEPS])
        for name, run in zip(names, runs, strict=True):
            wanted = random_runs.expected(makers[name], run["done"])
            assert run["shown"] == wanted, f"{name}, {delay} ms: {run['done']}"
