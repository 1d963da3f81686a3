import pytest
from playwright.sync_api import expect

from svmteach import lecture
from tests.browser import deck
from tests.browser.jupyter import PROJECTOR, LiveFigure
from tests.svmbook.reading import read

SHOWN = ".jp-Deck .jp-Cell.jp-deck-mod-visible"
# What a click must reach, and whether it did.
WATCH = """(control) => {
    window.isHit = false;
    control.addEventListener("pointerdown", () => (window.isHit = true), { once: true });
    // An open list would take the next key.
    if (control.matches("select")) control.onmousedown = (event) => event.preventDefault();
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + Math.min(width / 2, 12), y + height / 2];
}"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("deck") / "lecture.ipynb"
    lecture.write(path)
    return path


@pytest.fixture
def notebook(jupyter, browser, path):
    """A new page for each walk, since a deck remembers the fragments that it has shown."""
    with jupyter.open(browser, path) as opened:
        yield opened


def click_every_control(page):
    """Click near the left end of each control on this slide, and give how many there are."""
    controls = page.locator(SHOWN).locator(".svm-controls :is(button, input, select), summary")
    for control in controls.all():
        if control.is_enabled():
            page.mouse.click(*control.evaluate(WATCH))
            assert page.evaluate("isHit"), control.evaluate("one => one.parentNode.textContent")
            if control.evaluate("one => one.matches('summary')"):
                control.evaluate("one => { one.parentNode.open = false }")
    for box in page.locator(SHOWN).locator(".svm-live:has(.svm-reset)").all():
        LiveFigure(page, box).settle()
        expect(box).not_to_contain_text("could not be drawn")
    return controls.count()


@pytest.mark.parametrize("screen", [PROJECTOR, {"width": 1920, "height": 1080}], ids=str)
def test_it_opens_at_its_start_fits_and_the_mouse_reaches_every_control(notebook, path, screen):
    page, faults, clicked = notebook.page, {}, 0
    page.set_viewport_size(screen)
    notebook.command("deck:start")  # Run All has left the last cell active
    expect(page.locator(SHOWN)).to_contain_text(["A tour of support vector machines"])
    for index, slide in deck.slides(notebook):
        faults[index, slide["text"][:50]] = deck.faults(slide, screen["height"])
        expect(page.locator(f"{SHOWN} .progress:visible")).to_have_count(0)
        clicked += click_every_control(page)
        print(index, slide["text"][:50])  # tells where a failed walk stopped
    assert len(faults) == sum(c.metadata.slideshow.slide_type == "slide" for c in read(path).cells)
    assert not {slide: found for slide, found in faults.items() if found}
    assert clicked > 50
