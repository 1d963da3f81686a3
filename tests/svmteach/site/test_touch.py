"""Figures under a thumb, with real touch events on a small course."""

import pytest
from playwright.sync_api import expect

from tests.browser.finger import Finger
from tests.conftest import need
from tests.svmteach.site.live_page import PATIENCE, Figure, serving
from tests.svmteach.site.test_own_course import write_course
from tests.svmteach.site.under_a_thumb import centre, scroll_across_every_figure, too_tall

TWO_PANELS = """import svmcore as svm
from svmcore.drawing import Figure, Handle, Panel, Scene, controls

def draw(p, C, n):
    panels = [Panel((0, 4), (0, 4), size=(420, 400)) for _ in range(2)]
    panels[0].add(Handle("p", p, snap=1))
    shown = {"values": f"{C:g} {n}", "place": str(p.tolist())}
    notice = "This notice is long enough to need two lines on a phone." if n == 9 else ""
    return Scene(panels, "Two panels.", readouts=shown, notice=notice)

settings = {"C": controls.c_slider(), "n": controls.slider("n", -9, 9, 0, 1)}
Figure(draw, settings, handles={"p": (1, 1)})"""
PLAYGROUND = "svm.explore(*svm.data.running_example(), svm.Linear())"


@pytest.fixture(scope="module")
def phone(browser, svmcore_site, tmp_path_factory):
    need("npm")
    home = write_course(tmp_path_factory.mktemp("touch"), TWO_PANELS, PLAYGROUND)
    result = svmcore_site(home / "book", "--course", home)
    assert (result.returncode, result.stderr) == (0, "")
    options = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
    with serving(home / "book") as address, browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(f"{address}one.html")
        yield page
        assert errors == []


@pytest.fixture(params=[360, 390])
def page(phone, request):
    phone.set_viewport_size({"width": request.param, "height": 740})
    for index in range(2):
        Figure(phone, index).wake().settle()
    return phone


def test_a_swipe_scrolls_and_changes_nothing_and_every_figure_fits(page):
    assert scroll_across_every_figure(page) == 4
    assert too_tall(page) == []


def test_a_finger_slides_along_a_slider(page):
    figure = Figure(page)
    x, y = centre(figure.slider("n"))
    Finger(page).swipe((x, y), (x - 150, y + 10))
    expect(figure.readout("values")).to_have_text("1 -9")
    for across in 0, 60:
        x, y = centre(figure.slider("n"))
        Finger(page).swipe((x, y), (x + across, y - 80))
        expect(figure.slider("n")).to_have_value("0")


def test_a_held_point_moves_and_undo_takes_back_one_drag(page):
    figure, finger = Figure(page), Finger(page)
    undo, place = figure.box.get_by_role("button", name="Undo"), figure.readout("place")
    expect(figure.box.get_by_text("hold it until it lights up")).to_be_visible()
    expect(undo).to_be_disabled()
    x, y = centre(figure.handles.first)
    finger.drag((x, y), (x, y - 250))
    expect(place).to_have_text("[1.0, 4.0]")
    figure.settle()
    x, y = figure.centre(0)
    finger.drag((x, y), (x, y + 300))
    expect(place).to_have_text("[1.0, 0.0]")
    for before in "[1.0, 4.0]", "[1.0, 1.0]":
        finger.tap(centre(undo))
        expect(place).to_have_text(before)
    expect(undo).to_be_disabled()


def test_a_tooltip_is_read_by_touch_and_a_removal_is_undone(page):
    figure, finger = Figure(page, 1), Finger(page)
    tip = figure.box.locator(".svm-tip")
    finger.tap(centre(figure.handles.nth(3)))
    expect(tip).to_have_text("point 4 (row 3) α: 0.125 ξ: 0 y·f: 1")
    figure.press("Remove")
    finger.hold(centre(figure.handles.nth(0)))
    expect(tip).to_contain_text("point 1")
    figure.settle()
    expect(figure.handles).to_have_count(6)
    finger.tap(centre(figure.handles.nth(3)))
    expect(figure.readout("margin width")).to_have_text("5")
    figure.press("Undo")
    expect(figure.readout("margin width")).to_have_text("4")


def test_a_number_is_typed_and_a_notice_covers_no_panel(page):
    figure = Figure(page)

    def enter(label, text):
        Finger(page).tap(centre(figure.box.get_by_role("textbox", name=f"Value of {label}")))
        expect(figure.box.get_by_role("textbox", name=f"Value of {label}")).to_be_focused()
        page.keyboard.type(f"{text}\n")

    for label, text, values in [("C", "12,5", "12.5 0"), ("n", "-3", "12.5 -3")]:
        enter(label, text)
        expect(figure.readout("values")).to_have_text(values)
    for text, advice in [("ten", "such as 12.5"), ("1,000", "without the comma")]:
        enter("C", text)
        expect(figure.control("C").get_by_role("alert")).to_contain_text(advice)
    enter("n", "100")
    expect(figure.readout("values")).to_have_text("12.5 9")
    stage, notice = (
        figure.box.locator(part).bounding_box() for part in (".svm-stage", ".svm-notice")
    )
    assert notice["height"] > 0
    assert notice["y"] >= stage["y"] + stage["height"]
