"""What a reader with a narrow screen cannot see, and what axe-core finds."""

import os
from pathlib import Path

import pytest

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"

# Whatever reaches past the screen or past a box that clips it. A box that scrolls must say so, and
# only code, what it prints and tables of numbers may scroll.
_CUT_OFF = """() => {
    const about = (why, one) =>
        `${why}: ${one.className} ${[...(one.value ?? one.textContent)].slice(0, 60).join("")}`;
    const unseen = "svg *, mjx-container *, math *, .svm-spoken, .headerlink, input, select";
    const found = [];
    for (const one of document.querySelectorAll(`article *:not(${unseen})`)) {
        const box = one.getBoundingClientRect();
        if (box.width < 2 || !one.checkVisibility()) continue;
        const clips = (other) => getComputedStyle(other).overflowX !== "visible";
        if (clips(one) && one.scrollWidth > one.clientWidth + 1) {
            if (one.matches(".math")) found.push(about("a formula scrolls", one));
            else if (!one.nextElementSibling?.matches(".svm-scrolls")) {
                found.push(about("clipped with no sign", one));
            }
        }
        let parent = one.parentElement;
        while (parent.localName !== "article" && !clips(parent)) parent = parent.parentElement;
        const isOutside = box.left < -1 || box.right > document.documentElement.clientWidth + 1;
        if (parent.localName === "article" && isOutside) found.push(about("off the screen", one));
    }
    return found;
}"""
# The page has settled when its height has stayed the same for a while.
_SETTLED = """async () => {
    let [height, calm] = [0, 0];
    while (calm < 3) {
        await new Promise((resolve) => setTimeout(resolve, 100));
        await window.MathJax?.whenReady?.(() => {});
        await new Promise(requestAnimationFrame);
        calm = height === document.body.scrollHeight ? calm + 1 : 0;
        height = document.body.scrollHeight;
    }
}"""
_SERIOUS = """async () => {
    const { violations } = await axe.run(document, { resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => [id, nodes.length, nodes[0].html, nodes[0].failureSummary]);
}"""


def cut_off(page, width):
    page.set_viewport_size({"width": width, "height": 740})
    page.evaluate(_SETTLED)
    return page.evaluate(_CUT_OFF)


def serious_faults(page):
    if not AXE.is_file():
        stop = pytest.fail if os.environ.get("SVMCORE_REQUIRE_BROWSER") else pytest.skip
        stop("axe-core is not installed. Run `npm ci`.")
    page.add_script_tag(path=AXE)
    return page.evaluate(_SERIOUS)
