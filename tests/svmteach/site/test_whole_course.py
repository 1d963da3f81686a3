"""The web edition of the real course, built once and read in Chromium."""

import math
import re
import unicodedata
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import expect

import svmcore as svm
from svmbook.contents import CHAPTERS as CONTENTS
from svmcore.exercises.topics import all_topics
from svmteach import course
from tests.browser import webdriver
from tests.browser.answering import Answer
from tests.browser.test_mock_exam import answer, asked
from tests.conftest import need
from tests.svmbook.reading import exercises, read
from tests.svmteach.site import frames, on_a_phone
from tests.svmteach.site.live_page import PATIENCE, Cell, Figure, saved, serving
from tests.svmteach.site.under_a_thumb import scroll_across_every_figure, too_tall

NOTEBOOKS = sorted((course.HOME / "notebooks").glob("*.ipynb"))
PAGES = ["index", *(path.stem for path in NOTEBOOKS)]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

FOR_JUPYTER = r"Shift ?\+ ?Enter|Restart Kernel|Run All|figures live|\bhover|▶"

# The labels of the sliders that leave their drawing the same at both ends and in the middle.
IDLE_SLIDERS = """sliders => sliders.filter(slider => {
    const rows = slider.closest(".svm-replay").querySelector(".svm-rows");
    const seen = [0, Math.floor(slider.max / 2), slider.max, slider.value].map(value => {
        slider.value = value;
        slider.dispatchEvent(new Event("input", {bubbles: true}));
        return rows.innerHTML;
    });
    return new Set(seen).size === 1;
}).map(slider => slider.parentElement.textContent)"""
# For each panel with text, the size of most of it, in pixels of the screen.
TEXT_SIZES = """panels => panels.flatMap(panel => {
    const sizes = [...panel.querySelectorAll("text:not(:empty)")].map(text => {
        const { fontSize, fontSizeAdjust } = getComputedStyle(text);
        return parseFloat(fontSize) * (parseFloat(fontSizeAdjust) / 0.52) * panel.getScreenCTM().a;
    });
    return sizes.sort((a, b) => a - b).splice(sizes.length / 2, 1);
})"""


@pytest.fixture(scope="module")
def folder(browser, svmcore_site, tmp_path_factory):
    need("npm")
    folder = tmp_path_factory.mktemp("pages") / "course"
    result = svmcore_site(folder)
    # Sphinx warns here of a link to a page or a heading that does not exist.
    assert (result.returncode, result.stderr) == (0, "")
    assert not re.search("is not live|fails: ", result.stdout), result.stdout
    return folder


@pytest.fixture(scope="module")
def address(folder):
    with serving(folder) as address:
        yield address


def drawing(figure):
    return figure.locator(".svm-rows").inner_html()


@pytest.mark.parametrize("name", PAGES)
def test_figures_fit_a_phone_and_a_swipe_across_one_only_scrolls(visit, address, name):
    page = visit(f"{address}{name}.html", **PHONE)
    assert too_tall(page) == []
    assert scroll_across_every_figure(page) >= page.locator(".svm-replay:visible").count()
    page.set_viewport_size({"width": 390, "height": 740})
    assert too_tall(page) == []


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_light_and_local_on_a_phone(visit, folder, address, name):
    requests = set()
    page = visit(
        f"{address}{name}.html",
        lambda page: page.on("request", lambda request: requests.add(request.url)),
        **PHONE,
    )
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    page.wait_for_load_state("networkidle")

    urls = {url.partition("?")[0] for url in requests if not url.startswith(("data:", "blob:"))}
    assert [url for url in urls if not url.startswith(address)] == []
    assert sum((folder / url.removeprefix(address)).stat().st_size for url in urls) < 5_000_000
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    assert all(size > 9.5 for size in page.locator(".svm-panel").evaluate_all(TEXT_SIZES))

    assert page.locator("article .math:not(:has(mjx-container))").all_inner_texts() == []
    # MathJax draws an unknown command in red.
    assert page.locator("mjx-merror, mjx-assistive-mml [mathcolor=red]").all_text_contents() == []
    prose = page.locator("article").evaluate("""article => {
        const copy = article.cloneNode(true);
        copy.querySelectorAll("pre, code, script, mjx-container, .cell_output")
            .forEach(e => e.remove());
        return copy.textContent;
    }""")
    assert re.findall(r".*(?:\$.+\$|\$\$|\\[a-z]{2,}|\*\*|```).*", prose) == []
    assert re.findall(rf".*(?:{FOR_JUPYTER}).*", prose, flags=re.IGNORECASE) == []
    code = page.locator(".cell_input").all_text_contents()
    assert [text for text in code if re.search(r"import svmcore|^\s*figures\.", text)] == []

    for width in (390, 360):
        assert on_a_phone.cut_off(page, width) == []
    assert on_a_phone.serious_faults(page) == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_replayed_slider_changes_its_figure_and_solutions_are_folded(visit, folder, path):
    page = visit((folder / f"{path.stem}.html").as_uri())
    cells = read(path).cells
    folds = sum(cell.source.count("<details") for cell in cells if cell.cell_type == "markdown")
    assert page.locator("article details:not([open], .cell_output *)").count() == folds

    idle = page.locator(".svm-replay input[type=range]:enabled").evaluate_all(IDLE_SLIDERS)
    assert idle == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_live_figures_equal_native_ones_and_worked_solutions_pass(visit, folder, address, path):
    page = visit(f"{address}{path.stem}.html")
    page.set_default_timeout(PATIENCE)
    for box in page.locator(".cell:not(.tag_step-counts) [data-live]").all():
        for ours, native in frames.pairs(page, box, folder):
            frames.assert_same(ours, native, native["description"][:60])
    for note in page.locator(".svm-replay:not([data-live]) + .svm-note").all_inner_texts():
        assert "a kernel" not in note, "A figure that is not live names the library it lacks."

    for exercise in exercises(read(path)):
        if exercise.is_form:  # a form is live only if the build found its model answer right
            expect(page.locator(f'.svm-ask[data-exercise="{exercise.number}"]')).to_be_visible()
            continue
        cell = Cell(page, exercise.call)
        verdict = cell.run(f"{exercise.solution}\n{exercise.call}")
        if cell.box.locator(".svm-lacks").count():
            assert "use Jupyter" in verdict
        else:
            assert f"✓ Exercise {exercise.number}: correct" in verdict


def test_nine_in_ten_exercises_need_no_jupyter(folder):
    pages = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.html"))
    working = re.findall(r'"exercise": "[^"]+", "lacks": ""', pages)
    working += re.findall(r'class="svm-view" data-view=', pages)
    assert len(working) >= 0.9 * sum(len(exercises(read(path))) for path in NOTEBOOKS)


def test_the_contents_page_leads_to_its_routes_and_offers_the_homework(visit, address):
    page = visit(f"{address}index.html")
    page.locator("article").get_by_role("link", name="exam route", exact=True).click()
    expect(page.get_by_role("heading", name="The exam route")).to_be_in_viewport()
    with page.expect_download() as download:
        page.get_by_role("link", name="hw2", exact=True).click()
    released = course.HOME / "homework/release/hw2/hw2.ipynb"
    assert download.value.path().read_bytes() == released.read_bytes()


def test_the_front_page_opens_on_a_live_figure_and_start(visit, address):
    page = visit(f"{address}index.html", **PHONE)
    start, figure = page.get_by_role("link", name="Start", exact=True), Figure(page)
    expect(start).to_be_in_viewport(ratio=1)
    expect(figure.box.locator(".svm-panel")).to_be_in_viewport(ratio=1)
    before = drawing(figure.wake().box)
    with figure.redrawn():
        figure.press("Move a support vector")
    assert drawing(figure.box) != before
    start.tap()
    page.wait_for_url("**/00_tour.html")


def test_next_leads_through_the_three_hour_route(visit, address):
    page = visit(f"{address}index.html", **PHONE)
    page.locator("#the-three-hour-route").get_by_role("link", name="Follow this route").tap()
    pages = []
    while "index.html" not in page.url or not pages:
        page.wait_for_url(re.compile(r"/\d\d_"))
        pages.append(page.url.removeprefix(address))
        expect(page.locator(":target > :is(h1, h2, h3)")).to_be_visible()
        expect(page.locator(".svm-ask:visible, .cell_input:visible")).to_have_count(0)
        start, button = (
            f"//*[@id='{urldefrag(page.url).fragment}']",
            "a[contains(@class, 'primary')]",
        )
        link = page.locator(f"xpath={start}//{button} | {start}/following::{button}").first
        goal = link.get_attribute("href")
        link.tap()
        page.wait_for_url(goal)
    assert "02_lagrange_multipliers.html#the-lagrangian" in pages
    assert sorted({name[:2] for name in pages}) == ["00", "01", "02", "04", "05", "06", "07", "11"]
    expect(page.locator(".svm-start")).to_contain_text(f"{len(pages)} of {len(pages)} parts read")


def test_a_page_stays_at_its_link_while_formulas_and_forms_get_their_heights(visit, address):
    page = visit(f"{address}03_circle_example.html#by-hand", **PHONE)
    heading = page.locator("#by-hand > h2")
    # As in Safari, which does not keep the place by itself.
    page.add_style_tag(content="html { overflow-anchor: none } h1 { height: 900px }")
    expect(heading).to_be_in_viewport()
    page.keyboard.press("End")
    page.add_style_tag(content="h1 { height: 100px }")
    expect(heading).not_to_be_in_viewport()


def test_the_manual_is_in_the_book_but_not_in_the_sidebar_or_the_search(visit, address):
    page = visit(f"{address}search.html?q=nbgrader")
    expect(page.locator("#svm-searched")).to_contain_text(": 0.")
    expect(page.locator(".sidebar-tree a[href*=docs]")).to_have_count(0)
    page.goto(f"{address}index.html")
    page.get_by_role("link", name="manual", exact=True).click()
    page.locator("article a[href='docs/homework.html']").click()
    expect(page.locator("article")).to_contain_text("nbgrader")


def test_a_lesson_reads_the_playground_as_the_reader_has_set_it(visit, address):
    page = visit(f"{address}00_tour.html")
    playground = Figure(page, -1).wake()
    with playground.redrawn():
        playground.slider("C").press("End")
    lesson = page.locator(".tag_svm-lesson", has_text="playground.solution")
    lesson.get_by_role("button", name="Run").click()
    expect(page.locator(".svm-cell .cell_output").last).to_contain_text("10000", timeout=PATIENCE)


def test_every_section_that_a_topic_links_to_is_in_the_book(visit, address):
    page = visit(f"{address}practice.html")
    expect(page.locator(".svm-topics button")).to_have_count(len(all_topics()))
    for topic in all_topics().values():
        text = page.request.get(f"{address}{CONTENTS[topic.chapter][1]}.html").text()
        unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", topic.section))
        place = "-".join(re.findall("[a-z0-9]+", unaccented.lower()))
        assert f'id="{place}"' in text, topic.name


def test_the_tour_and_a_chapter_are_live_in_firefox(address):
    need("firefox", "firefox-esr")
    need("geckodriver")
    with webdriver.firefox() as driver:
        webdriver.use_the_book(driver, address)


def test_after_one_visit_forms_and_practice_work_with_no_server(browser, folder):
    with browser.new_context(**PHONE) as context:
        context.set_default_timeout(2 * PATIENCE)  # it saves hundreds of files
        page = context.new_page()
        with saved(page, folder) as address:
            pass
        page.goto(f"{address}01_hyperplane_distance.html")
        Answer(page, "1.2").check("-2", "correct")
        Answer(page, "1.4").check("k - m", "wrong")
        Answer(page, "1.4").check("(k - m) * (w1^2 + w2^2)^(-1/2)", "correct")

        page.goto(f"{address}practice.html")
        study = page.locator(".svm-study")
        study.locator('[data-topic="distance"]').tap()
        answer(page, study, asked(study).model_values(), "correct")
        expect(study.locator(".svm-question mjx-container").first).to_be_visible()
        page.goto(f"{address}index.html")
        expect(page.locator('.svm-progress [data-state="solved"]')).to_have_text(["1.2", "1.4"])


def test_from_a_folder_the_playground_replays_the_true_solution(visit, folder):
    page = visit((folder / "00_tour.html").as_uri())
    figure = page.locator(".svm-replay").last
    before = drawing(figure)
    figure.get_by_role("slider", name="C").press("End")
    assert drawing(figure) != before
    figure.get_by_role("slider", name="γ").press("Home")

    solution = svm.fit(*svm.data.penguins(), kernel=svm.RBF(gamma=0.01), C=10_000)
    readout = figure.locator(".svm-readout").filter(has_text="support vectors").locator("b")
    expect(readout).to_have_text(f"{len(solution.support)} ({len(solution.bound)} at C)")
    expect(figure.locator("+ .svm-note")).to_contain_text("Dragging")


def test_on_a_phone_the_sliders_stay_in_view_of_the_last_panel(visit, address):
    figure = visit(f"{address}00_tour.html", **PHONE).locator(".svm-replay").last
    panel = figure.locator(".svm-panel").last
    panel.evaluate("panel => panel.scrollIntoView({block: 'center', behavior: 'instant'})")
    expect(figure.get_by_role("slider", name="C")).to_be_in_viewport()


def test_on_a_phone_the_progress_of_python_covers_only_the_header(visit, address):
    page = visit(f"{address}00_tour.html", **PHONE)
    expect(page.locator(".svm-loading")).to_be_hidden()
    page.evaluate("() => { self.Worker = class { postMessage() {} } }")  # Python never arrives
    Figure(page).press("Reset")
    expect(page.locator(".svm-loading progress")).to_be_visible()
    bar, header = (page.locator(one).bounding_box() for one in (".svm-loading", ".mobile-header"))
    assert bar["y"] + bar["height"] <= header["y"] + header["height"]


def test_a_stacked_table_names_its_values(visit, address):
    table = visit(f"{address}03_circle_example.html", **PHONE).locator(".svm-stacked").first
    expect(table.locator("td").nth(1).locator(".svm-column")).to_be_visible()


def test_on_a_phone_an_enlarged_label_stays_off_its_point(visit, address):
    figure = visit(f"{address}00_tour.html", **PHONE).locator(".svm-replay").first
    label = figure.get_by_text("drag me").bounding_box()
    places = "all => all.map(one => one.getScreenCTM()).map(({e, f}) => [e, f])"
    points = figure.locator(".svm-handle").evaluate_all(places)
    end = label["x"] + label["width"], label["y"] + label["height"] / 2
    its_own = min(points, key=lambda point: math.dist(point, end))
    assert end[0] < its_own[0]


def test_search_leads_to_the_chapter(visit, address):
    page = visit(f"{address}search.html?q=perpendicular")
    expect(page.locator(".svm-found .math:not(:has(mjx-container))")).to_have_count(0)
    summary = page.locator(".svm-found p:has(mark)").first.inner_text()
    assert "perpendicular" in summary
    assert "\\" not in summary
    page.locator(".svm-found a[href^='01_hyperplane_distance']").first.click()
    page.wait_for_url(re.compile("01_hyperplane_distance"))
    assert urldefrag(page.url).url == f"{address}01_hyperplane_distance.html"
    expect(page.locator("article .math mjx-container").first).to_be_visible()


def test_a_dark_page_prints_dark_on_light_with_only_the_open_solutions(visit, address):
    page = visit(f"{address}01_hyperplane_distance.html", color_scheme="dark")
    figure = page.locator(".svm-figure").first
    fold = page.locator("article details:has(> summary:text-is('Solution'))").first

    def ink():
        colour = figure.evaluate("figure => getComputedStyle(figure).color")
        return max(map(int, re.findall(r"\d+", colour)))

    assert ink() > 200
    expect(page.get_by_role("button", name="Solution").first).to_be_visible()
    page.emulate_media(media="print")
    assert ink() < 60
    expect(page.locator(".sidebar-drawer")).to_be_hidden()
    expect(fold).to_be_hidden()

    page.emulate_media(media="screen")
    page.get_by_label("Unfold all").check()
    page.emulate_media(media="print")
    expect(fold.locator("p").first).to_be_visible()


def test_the_formulas_of_the_review_print_on_a_page_of_their_own(visit, address):
    paper = {"width": 672, "height": 935}  # what both A4 and Letter have inside the margins
    page = visit(f"{address}14_review.html", viewport=paper)
    page.emulate_media(media="print")
    sheet = page.locator("#the-course-on-one-page")
    expect(sheet).to_have_css("break-before", "page")
    assert sheet.bounding_box()["height"] < paper["height"]
