"""How quickly figures follow the hand, in JupyterLab and headless Chromium.

Usage: python -m benchmarks.browser [keys] [far] [chapters] [sweep]      (default: all four)

The pace is a person's: a moment on a slider before the first move, then about six key presses a
second, each to a value not seen before, or a drag with 60 moves a second.
"""

import statistics
import sys
import time

from benchmarks.delay import delayed
from tests.browser.jupyter import NOTEBOOKS, chromium, server

PRESSES = 20
ROUNDS = 3
GLANCE = 500  # milliseconds between reaching a control and moving it
BINDER = 0.15  # seconds added to each round trip
SETTLE = 3000  # milliseconds for JupyterLab to finish starting
THUMB = 16  # pixels: the width of a slider's knob in Chromium
TALL = {"width": 1280, "height": 900}
DATA = "import svmcore as svm\nX, y = svm.data.moons(200)\n"
PLAYGROUND = DATA + "playground = svm.explore(X, y)\nplayground"
SLIDER = 'widgets.FloatLogSlider(1, min=-2, max=4, step=0.05, description="C")'
ECHO = f"""import ipywidgets as widgets
slider, echo = {SLIDER}, widgets.HTML("1")
slider.observe(lambda change: setattr(echo, "value", str(change.new)), "value")
widgets.VBox([slider, echo])"""
# The grid has as many nodes as the playground's.
INTERACT = f"""{DATA}import ipywidgets as widgets, matplotlib.pyplot as plt, numpy as np
from sklearn.svm import SVC
xs, ys = np.meshgrid(np.linspace(-2.5, 2.5, 79), np.linspace(-1.5, 1.5, 48))

@widgets.interact(C={SLIDER})
def plot(C):
    model = SVC(C=C, gamma=1).fit(X, y)
    f = model.decision_function(np.c_[xs.ravel(), ys.ravel()]).reshape(xs.shape)
    plt.contour(xs, ys, f, [-1, 0, 1])
    plt.scatter(*X.T, c=y)
    plt.scatter(*model.support_vectors_.T, s=90, facecolors="none", edgecolors="k")
    plt.show()"""

# `lap` resolves to the milliseconds from the next key press to a changed picture, laid out.
STOPWATCH = """(box, [selector, name]) => {
    const value = (node) => node?.getAttribute(name) ?? node?.[name];
    const read = () => value(box.querySelector(selector));
    const before = read();
    let start;
    const once = { capture: true, once: true };
    window.addEventListener("keydown", () => (start = performance.now()), once);
    window.lap = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (!start || !read() || read() === before) return;
            observer.disconnect();
            box.getBoundingClientRect();
            resolve(performance.now() - start);
        });
        observer.observe(box, { subtree: true, childList: true, attributes: true });
        setTimeout(() => resolve(null), 3000);  // a slider at its end does not move
    });
}"""
FRAME = [".svm-figure", "data-frame"]
LIVE_CELLS = """panel.content.widgets.flatMap((cell, index) =>
    JSON.stringify(cell.model.outputs ?? "").includes("widget-view") ? [index] : [])"""
WATCH_SWEEP = """(box) => {
    const times = (window.times = { frames: 0 });
    window.addEventListener("mouseup", () => (times.release = performance.now()), true);
    new MutationObserver(() => { times.drawn = performance.now(); times.frames++ })
        .observe(box.querySelector(".svm-figure"), { attributeFilter: ["data-frame"] });
}"""
RECORD_SIZES = """
sizes = []
playground.drawing.observe(lambda change: sizes.append(len(change.new)), "frame")"""


def median_lap(page, box, target, watched=FRAME):
    """Press right again and again, and give the median time to the new picture."""
    target.focus()
    page.wait_for_timeout(GLANCE)
    laps, key = [], "ArrowRight"
    for _ in range(PRESSES + 4):
        box.evaluate(STOPWATCH, watched)
        page.keyboard.press(key)
        laps.append(page.evaluate("lap"))
        if laps[-1] is None:  # the end of a short slider
            key = "ArrowLeft" if key == "ArrowRight" else "ArrowRight"
        page.wait_for_timeout(150)
    return statistics.median(lap for lap in laps[4:] if lap is not None)


def peer(jupyter, browser, code, watched):
    with jupyter.open(browser, [code], viewport=TALL) as notebook:
        box = notebook.page.locator(".jp-OutputArea").first
        box.locator(watched[0]).wait_for()
        notebook.page.wait_for_timeout(SETTLE)
        return median_lap(notebook.page, box, box.locator(".noUi-handle"), watched)


def playground_laps(jupyter, browser):
    with jupyter.open(browser, [PLAYGROUND], viewport=TALL) as notebook:
        figure = notebook.figure()
        notebook.page.wait_for_timeout(SETTLE)
        targets = {name: figure.slider(name) for name in ("C", "γ")}
        targets["a point"] = figure.drawing.locator("g[tabindex]")
        laps = {}
        for name, target in targets.items():
            laps[name] = median_lap(notebook.page, figure.box, target)
            figure.box.get_by_role("button", name="Reset").click()
            figure.settle()
        return laps


def keys(jupyter, browser):
    """The three take turns, since a shared machine's speed drifts."""
    rounds = []
    for _ in range(ROUNDS):
        echo = peer(jupyter, browser, ECHO, [".widget-html-content", "textContent"])
        laps = playground_laps(jupyter, browser)
        rounds.append([echo, peer(jupyter, browser, INTERACT, ["img", "src"]), *laps.values()])
        print("echo, interact, C, γ, a point:", *(f"{ms:.1f}" for ms in rounds[-1]), flush=True)
    echo, usual, *medians = map(statistics.median, zip(*rounds, strict=True))
    ours = dict(zip(laps, medians, strict=True))
    print(f"echo widget {echo:.1f} ms; interact + SVC + plt.show() {usual:.1f} ms")
    for name, lap in ours.items():
        print(
            f"playground, {name}: {lap:.1f} ms, {lap / echo:.2f} × echo, "
            f"{usual / lap:.1f} × faster than interact, {lap / ours['C']:.2f} × C"
        )


def far(jupyter, browser):
    with delayed(jupyter, BINDER) as distant:
        echo = peer(distant, browser, ECHO, [".widget-html-content", "textContent"])
        laps = playground_laps(distant, browser)
    print(f"With {BINDER * 1000:.0f} ms added: echo widget {echo:.1f} ms")
    for name, lap in laps.items():
        print(f"playground, {name}: {lap:.1f} ms, {lap / echo:.2f} × echo", flush=True)


def chapters(jupyter, browser):
    unit = playground_laps(jupyter, browser)["C"]
    print(f"Each figure's first slider and first handle, over the playground's C ({unit:.1f} ms):")
    for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        with jupyter.open(browser, path, viewport=TALL) as notebook:
            page, figures = notebook.page, []
            for cell in page.evaluate(LIVE_CELLS):
                page.evaluate("cell => panel.content.scrollToItem(cell, 'center')", cell)
                page.wait_for_timeout(500)
                box = page.locator(f"[data-windowed-list-index='{cell}'] .svm-live")
                kinds = ("input[type=range]:enabled", "g[tabindex]")
                targets = [at for kind in kinds for at in box.locator(kind).all()[:1]]
                figures.append(
                    "/".join(f"{median_lap(page, box, at) / unit:.2f}" for at in targets)
                )
            print(f"  {path.stem}: {', '.join(filter(None, figures))}", flush=True)


def largest_lag(page, figure):
    """How many pixels a dragged point is ever behind the pointer."""
    x, y = figure.centre(0)
    page.mouse.move(x, y)
    page.mouse.down()
    lags = []
    for hand in range(round(x) + 6, round(x) + 120, 3):
        page.mouse.move(hand, y)
        lags.append(abs(hand - figure.centre(0)[0]))
    page.mouse.up()
    return max(lags)


def swept(page, figure, start, end):
    """Drag in 100 steps, and say how the frames followed."""
    page.mouse.move(*start)
    page.wait_for_timeout(GLANCE)
    page.mouse.down()
    figure.box.evaluate(WATCH_SWEEP)
    began = time.perf_counter()
    for step in range(1, 101):
        page.mouse.move(*(a + (b - a) * step / 100 for a, b in zip(start, end, strict=True)))
        time.sleep(max(0, began + step / 60 - time.perf_counter()))
    seconds = time.perf_counter() - began
    page.mouse.up()
    figure.settle()
    times = page.evaluate("times")
    wait = max(0, times["drawn"] - times["release"])
    return f"{times['frames']} frames in {seconds:.1f} s, the last {wait:.0f} ms after letting go"


def sweep_once(notebook):
    page, figure = notebook.page, notebook.figure()
    page.wait_for_timeout(SETTLE)
    notebook.python("playground.set(C=0.01)")
    track = figure.slider("C").bounding_box()
    left, middle = track["x"] + THUMB / 2, track["y"] + track["height"] / 2
    right = left + (track["width"] - THUMB) * 100 / 120
    of_C = swept(page, figure, (left, middle), (right, middle))
    shown = float(figure.control("C").locator(".svm-value").inner_text())
    assert abs(notebook.python("playground.solution.C") / shown - 1) < 0.01
    x, y = figure.centre(1)
    of_point = swept(page, figure, (x, y), (x - 200, y))
    return (
        f"100 values of C: {of_C}; 100 places of a point: "
        f"{of_point}; largest frame {notebook.python('max(sizes)') / 1000:.1f} KB; "
        f"a dragged point at most {largest_lag(page, figure):.1f} px behind the hand"
    )


def sweep(jupyter, browser):
    for added in (0, BINDER):
        with (
            delayed(jupyter, added) as distant,
            distant.open(browser, [PLAYGROUND, RECORD_SIZES], viewport=TALL) as notebook,
        ):
            print(f"{added * 1000:.0f} ms added: {sweep_once(notebook)}", flush=True)


if __name__ == "__main__":
    parts = {"keys": keys, "far": far, "chapters": chapters, "sweep": sweep}
    with chromium() as browser, server() as jupyter:
        for name in sys.argv[1:] or parts:
            parts[name](jupyter, browser)
