"""A small book that is sent in parts, read with no network, and updated."""

import io
import re
import shutil
import zipfile
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from svmteach.site import offline, parts
from tests.conftest import need
from tests.svmteach.site.live_page import PATIENCE, Cell, Figure, saved, serving
from tests.svmteach.site.test_own_course import write_course

# A tap needs a module that the build never saw, when the figure has already added the point.
FIGURE = """from svmcore.drawing import Figure, Panel, Points, Scene

def draw(X, y):
    if len(X) > 2:
        import numpy.fft
    panel = Panel((0, 4), (0, 4)).add(Points(X, editable=True))
    return Scene([panel], "Points.", readouts={"points": str(len(X))})

Figure(draw, points=([[1, 1], [3, 3]], [-1, 1]), tap="choose")"""
CELLS = [
    FIGURE,
    "import svmcore as svm\nsvm.check('1.1', ...)",
    "from svmcore.figures.ch11 import upload\nmine = upload()\nmine",
]
UNSEEN = """import colorsys, sympy, numpy.polynomial as p
print(colorsys.rgb_to_hsv(1, 0, 0)[2], "é".encode("cp1250"), p.Polynomial([1, 2])(3))
print(sympy.factorint(12))"""
TABLE = "länge;width;class\n1,5;2;a\n2,5;1;a\n4,5;6;<b>\n5,5;7;<b>\n".encode("utf-8-sig")
SCRIPT = "_static/svm-worker.js"
# A check may join one that the browser began earlier, and which found nothing. So it is repeated.
TRY_TO_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    const checks = setInterval(() => registration.update().catch(() => {}), 500);
    const state = await new Promise((done) => registration.addEventListener("updatefound", () =>
        registration.installing?.addEventListener("statechange", ({ target }) =>
            done(target.state))));
    clearInterval(checks);
    return state;
}"""
HAS_CHANGED = """async (book) => {
    const { waiting, active } = await navigator.serviceWorker.getRegistration(book);
    return !waiting && active.state === "activated";
}"""


@pytest.fixture(scope="module")
def built(svmcore_site, tmp_path_factory):
    need("npm")
    home = write_course(tmp_path_factory.mktemp("offline"), *CELLS)
    result = svmcore_site(home / "book", "--course", home)
    assert (result.returncode, result.stderr) == (0, "")
    assert "not live" not in result.stdout, result.stdout
    return home / "book"


@pytest.fixture
def book(built, tmp_path):
    return shutil.copytree(built, tmp_path / "the-book")


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        context.set_default_timeout(PATIENCE)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.message))
        yield page
        assert errors == []


def next_version(book, heading):
    """A folder with the files that change. The browser looks for them whenever it likes."""
    folder = shutil.copytree(book, book.with_name(heading))
    text = (folder / "one.html").read_text(encoding="utf-8")
    (folder / "one.html").write_text(re.sub(r"(Next|New)\?", f"{heading}?", text), encoding="utf-8")
    with (folder / SCRIPT).open("a", encoding="utf-8") as script:
        script.write(f"// {heading}")
    offline.write_worker(folder)
    return folder


def upload(version, book, *names):
    for name in names:
        (version / name).replace(book / name)  # in one step, so that no half is ever served


def wait_for_the_change(context, address):
    """If a request meets the old worker as it stops, Chromium waits until that is idle again.

    Under a debugger such as Playwright a worker is never stopped for idleness, so this does it.
    """
    with context.new_page() as outside:
        outside.goto(urljoin(address, "/"))
        debugger = context.new_cdp_session(outside)
        debugger.send("ServiceWorker.enable")
        for second in range(1, PATIENCE // 1000):
            if outside.evaluate(HAS_CHANGED, address):
                return
            outside.wait_for_timeout(1000)
            if second % 30 == 0:
                debugger.send("ServiceWorker.stopAllWorkers")
    pytest.fail("The new version still waits.")


def test_after_one_visit_all_works_with_no_server(page, book):
    with saved(page, book) as address:
        pass
    page.goto(f"{address}one.html")
    page.locator("mjx-container").first.wait_for()

    figure = Figure(page).wake()
    figure.box.get_by_text("Add ●").click()
    figure.drawing.locator("svg").first.click()
    expect(figure.readout("points")).to_have_text("3", timeout=PATIENCE)
    assert Cell(page, "1.1").run(UNSEEN).splitlines() == [r"1 b'\xe9' 7.0", "{2: 2, 3: 1}"]
    expect(figure.readout("points")).to_have_text("3")

    picker = page.locator(".svm-picker")
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": TABLE}
    picker.locator("[type=file]").set_input_files(file)
    playground = Figure(page, 1)
    expect(playground.drawing).to_contain_text("länge", timeout=PATIENCE)
    with playground.redrawn():
        playground.slider("C").press("Home")
    picker.locator("[type=file]").set_input_files(file | {"buffer": b""})
    expect(picker.get_by_role("alert")).to_contain_text("mine.csv", timeout=PATIENCE)
    expect(playground.box).to_have_count(0)


def test_an_update_comes_whole_or_not_at_all_and_keeps_the_answers(page, book):
    heading, update = page.locator("article h2"), page.get_by_role("button", name="Update")
    with saved(page, book) as address:
        other = page.context.new_page()
        other.goto(f"{address}one.html")
        page.goto(f"{address}one.html")
        Cell(page, "1.1").editor.fill("my answer")
        page.context.set_offline(True)
        page.reload()
        Cell(page, "my answer")
        page.context.set_offline(False)

        # The host has the new page, but still gives the old script.
        version = next_version(book, "New")
        upload(version, book, "one.html", offline.WORKER)
        assert page.evaluate(TRY_TO_UPDATE) == "redundant"
        page.reload()
        expect(heading).to_contain_text("Next?")

        upload(version, book, SCRIPT)
        page.reload()
        update.wait_for()
        expect(heading).to_contain_text("Next?")
        with other.expect_event("load"), page.expect_event("load"):
            update.click()
            wait_for_the_change(page.context, address)
        expect(heading).to_contain_text("New?")
        expect(other.locator("article h2")).to_contain_text("New?")
        assert page.evaluate(f"fetch('{SCRIPT}').then((r) => r.text())").endswith("// New")
        Cell(page, "my answer")

        # After Later, the version stays until the reader has left the book.
        other.close()
        upload(next_version(book, "Newest"), book, "one.html", SCRIPT, offline.WORKER)
        page.reload()
        page.get_by_role("button", name="Later").click()
        page.reload()
        update.wait_for()
        expect(heading).to_contain_text("New?")
        page.goto("about:blank")
        wait_for_the_change(page.context, address)
        page.goto(f"{address}one.html")
        expect(heading).to_contain_text("Newest?")
        Cell(page, "my answer")


def test_the_book_can_be_added_to_the_home_screen(page, built):
    with serving(built) as address:
        page.goto(f"{address}one.html")
        found = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (found["errors"], found["manifest"]["startUrl"]) == ([], f"{address}index.html")
        assert page.request.get(found["manifest"]["icons"][0]["url"]).body()[1:4] == b"PNG"


def test_only_an_old_browser_is_told_so(visit, built):
    with serving(built) as address:
        old = visit(address, lambda page: page.add_init_script("delete self.DecompressionStream"))
        expect(old.get_by_text("Safari 16.4")).to_be_visible()
        expect(visit(address).get_by_text("Safari 16.4")).to_have_count(0)


def test_every_file_is_in_one_part_and_only_unused_modules_come_later(tmp_path):
    first = ["numpy/__init__.pyc", "numpy/_core.cpython-314.so", "numpy/data.csv"]
    later = ["numpy/fft/__init__.pyc", "numpy/fft/_fft.cpython-314.so"]
    files = {"numpy": first + later, "svmcore": ["svmcore/unused.pyc"]}
    for part, names in files.items():
        with zipfile.ZipFile(tmp_path / part, "w") as archive:
            for name in names:
                archive.writestr(name, name)
    made = parts.divided({part: tmp_path / part for part in files}, {"numpy", "numpy._core"})
    made = {part: zipfile.ZipFile(io.BytesIO(made[part])) for part in made}
    assert (made["numpy"].namelist(), made["more-numpy"].namelist()) == (first, later)
    assert made["svmcore"].namelist() == ["svmcore/unused.pyc", "awaited.json"]
    assert (
        made["svmcore"].read("awaited.json") == b'{"more-numpy": ["numpy.fft", "numpy.fft._fft"]}'
    )
