"""`svmcore site --course`, on a course small enough to know every right answer."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from svmteach.site import links
from tests.conftest import need

FIGURES = """
from svmcore.drawing import Figure, Panel, Scene, controls

NAME = '</script><b>"x" in $ or US$</b>'

def draw(**values):
    shown = {NAME: " ".join(map(str, values.values()))}
    return Scene([Panel((0, 1), (0, 1))], NAME, readouts=shown, disabled=["n"] * values["on"])

def figure(presets=None, **replay):
    settings = {
        "n": controls.slider("n", 0, 9, 5, 1),
        "word": controls.choice("word", {"one": 1, NAME: 2, "three": 3}, 3),
        "on": controls.switch("on"),
    }
    return Figure(draw, settings, replay=replay, presets=presets)
"""
NAME = '</script><b>"x" in $ or US$</b>'


def write_course(home, *cells):
    (home / "notebooks").mkdir(parents=True, exist_ok=True)
    (home / "notebooks/README.md").write_text("# Contents\n\n[One](one.ipynb#What's-Next?)\n")
    (home / "notebooks/Untitled.ipynb").write_text("somebody's scratch")
    title = new_markdown_cell("# One\n\n## What's Next?\n\n$$a \\\\ b \\tag{1}$$")
    language = {"language_info": {"name": "python"}}
    notebook = new_notebook(cells=[title, *map(new_code_cell, cells)], metadata=language)
    nbformat.write(notebook, home / "notebooks/one.ipynb")
    return home


@pytest.fixture(scope="module")
def built(svmcore_site, tmp_path_factory):
    home = write_course(
        tmp_path_factory.mktemp("my course é"),
        FIGURES,
        "figure({'Eight': {'n': 8, 'word': 2}}, n=[9, 0], word=[2], on=[False, True])",
        "figure()",
        "import svmcore\nsvmcore.check('1.1', ...)",
    )
    result = svmcore_site(home / "book", "--course", home)
    assert (result.returncode, result.stderr) == (0, "")
    return home / "book"


def test_each_setting_of_the_controls_shows_its_own_frame(visit, built):
    figure = visit((built / "one.html").as_uri()).locator(".svm-replay").first
    shown, slider = figure.locator(".svm-readout b"), figure.get_by_role("slider")
    expect(shown).to_have_text("5 3 False")
    slider.press("ArrowRight")
    expect(shown).to_have_text("9 3 False")
    figure.get_by_role("combobox").select_option(label=NAME)
    expect(shown).to_have_text("9 2 False")
    slider.press("Home")
    figure.get_by_role("checkbox").check()
    expect(shown).to_have_text("0 2 True")
    expect(slider).to_be_disabled()
    expect(figure.locator(".svm-readout span")).to_have_text(NAME)


def test_a_preset_is_replayed_exactly_and_the_controls_go_on_from_it(visit, built):
    figure = visit((built / "one.html").as_uri()).locator(".svm-replay").first
    shown = figure.locator(".svm-readout b")
    figure.get_by_role("button", name="Eight").click()
    expect(shown).to_have_text("8 2 False")
    expect(figure.get_by_role("slider")).to_have_attribute("aria-valuetext", "8")
    figure.get_by_role("slider").press("ArrowLeft")
    expect(shown).to_have_text("5 2 False")
    figure.get_by_role("button", name="Reset").click()
    expect(shown).to_have_text("5 3 False")


def test_what_needs_a_kernel_says_so(visit, built):
    page = visit((built / "one.html").as_uri())
    assert page.locator(".svm-replay").last.locator("input").count() == 0
    still, exercise = page.locator(".svm-note").all_inner_texts()
    assert "still picture" in still
    assert "checked in Jupyter" in exercise


def test_without_javascript_a_figure_is_its_still(browser, built):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((built / "one.html").as_uri())
        assert page.get_by_alt_text(NAME).first.evaluate("still => still.naturalWidth") > 600


def test_a_link_to_a_heading_and_a_numbered_formula_work_as_in_jupyter(visit, built):
    page = visit((built / "index.html").as_uri())
    page.locator("article").get_by_role("link", name="One").click()
    expect(page.locator(":target h2")).to_contain_text("Next?")
    expect(page.locator("mjx-labels")).to_be_attached()
    assert page.locator("mjx-merror").count() == 0


def test_a_rebuild_replaces_the_book_only_if_it_succeeds(svmcore_site, tmp_path):
    home, book = tmp_path / "course", tmp_path / "book"
    (book / ".git").mkdir(parents=True)
    assert svmcore_site(book, "--course", write_course(home, FIGURES, "figure()")).returncode == 0
    (book / "CNAME").write_text("mine")
    before = (book / "one.html").read_bytes()

    for cell, cause in [("1 / 0", "ZeroDivisionError"), ("figure(n=range(1001))", "1,001 scenes")]:
        failed = svmcore_site(book, "--course", write_course(home, FIGURES, cell))
        assert failed.returncode == 1
        assert failed.stderr.startswith("svmcore: one.ipynb")
        assert cause in failed.stderr
        assert (book / "one.html").read_bytes() == before

    notebooks = write_course(home) / "notebooks"
    (notebooks / "one.ipynb").rename(notebooks / "two.ipynb")
    (notebooks / "README.md").write_text("# Contents\n\n[Two](two.ipynb)\n")
    assert svmcore_site(book, "--course", home).returncode == 0
    assert list(book.glob("_static/figures/*")) == []
    assert [path.name for path in book.rglob("one.*")] == []
    assert (book / "CNAME").read_text() == "mine"


def test_the_build_names_a_figure_that_fails_in_the_browser(svmcore_site, tmp_path):
    need("npm")
    cell = "import sys\nassert sys.platform != 'emscripten', 'Not here.'\nfigure()"
    result = svmcore_site(tmp_path / "book", "--course", write_course(tmp_path, FIGURES, cell))
    assert result.returncode == 0
    assert f"is not live:\n{cell}\n" in result.stdout
    assert "AssertionError: Not here." in result.stdout


def test_a_folder_of_other_files_is_refused(svmcore_site, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = svmcore_site(tmp_path, "--course", write_course(tmp_path / "course"))
    assert result.returncode == 1
    assert "holds other files" in result.stderr
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_folder_that_is_no_course_is_refused(svmcore_site, tmp_path):
    result = svmcore_site(tmp_path / "book", "--course", tmp_path)
    assert result.returncode == 1
    assert "it has no notebooks/README.md" in result.stderr


@pytest.mark.parametrize(
    ("file", "written", "expected"),
    [
        ("notebooks/a.ipynb", "[x](README.md)", "[x](<index.md>)"),
        ("notebooks/a.ipynb", "[x](#The-Dual)", "[x](<a.ipynb#the-dual>)"),
        ("notebooks/a.ipynb", "[x](../docs/install.md#pip)", "[x](<docs/install.md#pip>)"),
        ("notebooks/a.ipynb", "[x](../homework/release/)", "x"),
        ("docs/a.md", "[x](../notebooks/b.ipynb)", "[x](<../b.ipynb>)"),
        ("docs/a.md", "[x](b.md)", "[x](<../docs/b.md>)"),
        ("docs/a.md", "`f[0](x)`, `g[0]()`, [x](https://example.org/b.md)", None),
    ],
)
def test_links_are_rewritten(file, written, expected):
    assert links.rewrite(written, file) == (expected or written)
