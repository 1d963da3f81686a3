"""A small book that is sent in parts, read with no network, and updated."""

import gzip
import io
import shutil
import zipfile
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from svmteach.site import offline, parts
from tests.conftest import need
from tests.svmteach.site.live_page import PATIENCE, Cell, Figure, serving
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


@contextmanager
def saved(page, book):
    """One visit to the front page. When the block ends there is no server."""
    with serving(book) as address:
        page.goto(address)
        page.get_by_text("works with no network").wait_for()
        yield address


def change(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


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
    with saved(page, book) as address:
        other = page.context.new_page()
        other.goto(address)
        page.goto(f"{address}one.html")
        Cell(page, "1.1").editor.fill("my answer")
        page.context.set_offline(True)
        page.reload()
        Cell(page, "my answer")
        page.context.set_offline(False)

        # The host has the new page, but still gives the old script.
        script = book / "_static/svm-worker.js"
        old = script.read_bytes()
        change(book / "one.html", "Next?", "New?")
        script.write_bytes(old + b"// new")
        offline.write_worker(book)
        script.write_bytes(old)
        outcome = page.evaluate("""async () => {
            const { installing } = await (await navigator.serviceWorker.ready).update();
            await new Promise((done) => installing.addEventListener("statechange", done));
            return installing.state;
        }""")
        assert outcome == "redundant"
        page.reload()
        expect(page.locator("article h2")).to_contain_text("Next?")

        script.write_bytes(old + b"// new")
        page.reload()
        update = page.get_by_role("button", name="Update")
        update.wait_for()
        expect(page.locator("article h2")).to_contain_text("Next?")
        with other.expect_event("load"), page.expect_event("load"):
            update.click()
        expect(page.locator("article h2")).to_contain_text("New?")
        assert page.evaluate("fetch('_static/svm-worker.js').then((r) => r.text())")[-3:] == "new"
        Cell(page, "my answer")

        # With one tab, a version that waits is taken when the next page opens.
        other.close()
        change(book / "one.html", "New?", "Newest?")
        offline.write_worker(book)
        page.reload()
        page.get_by_role("button", name="Later").click()
        page.reload(wait_until="commit")
        expect(page.locator("article h2")).to_contain_text("Newest?", timeout=PATIENCE)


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
    made = {part: zipfile.ZipFile(io.BytesIO(gzip.decompress(made[part]))) for part in made}
    assert (made["numpy"].namelist(), made["more-numpy"].namelist()) == (first, later)
    assert made["svmcore"].namelist() == ["svmcore/unused.pyc", "awaited.json"]
    assert (
        made["svmcore"].read("awaited.json") == b'{"more-numpy": ["numpy.fft", "numpy.fft._fft"]}'
    )
