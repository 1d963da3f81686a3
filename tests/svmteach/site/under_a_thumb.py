"""What every figure owes a reader with a phone."""

from tests.browser.finger import Finger

# A touch goes to what has been painted, so the new place must be on the screen first.
_CENTRE = """async one => {
    one.scrollIntoView({ block: "center", behavior: "instant" });
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const { x, y, width, height } = one.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
_STATE = """box => [
    box.querySelector(".svm-figure").dataset.frame,
    box.querySelector(".svm-figure").ariaBusy,
    box.querySelector(".svm-rows").innerHTML,
    [...box.querySelectorAll("input")].map((input) => input.value),
]"""
# From the top of the sliders to the foot of the last panel, if that is more than the screen shows.
_TOO_TALL = """boxes => boxes.flatMap((box) => {
    const parts = box.querySelectorAll(".svm-controls:not(.svm-others), .svm-readouts, .svm-stage");
    const height = [...parts].reduce((sum, part) => sum + part.offsetHeight, 0);
    const room = innerHeight - document.querySelector(".mobile-header").offsetHeight;
    return height > room ? [[box.querySelector(".svm-figure").ariaLabel.slice(0, 60), height]] : [];
})"""


def centre(locator):
    """Brings something to the middle of the screen, and gives its place there."""
    return locator.evaluate(_CENTRE)


def too_tall(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.locator(".svm-replay").evaluate_all(_TOO_TALL)


def scroll_across_every_figure(page):
    """Swipes from a point (or else a panel) and from a slider of each figure. Gives how often."""
    finger, count = Finger(page), 0
    for box in page.locator(".svm-replay:visible").all():
        before = box.evaluate(_STATE)
        marks = box.locator(".svm-handle").all() or box.locator(".svm-panel").all()
        for start in marks[:1] + box.get_by_role("slider").all()[:1]:
            x, y = centre(start)
            top = page.evaluate("scrollY")
            down = 90 if top > 100 else -90
            finger.swipe((x, y), (x + 20, y + down))
            # How far it scrolls depends on the machine's load.
            page.wait_for_function("top => Math.abs(scrollY - top) > 5", arg=top, timeout=20_000)
            assert box.evaluate(_STATE) == before
            count += 1
    return count
