import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import deck
from tests.browser.jupyter import NOTEBOOKS, PROJECTOR, server
from tests.svmbook.reading import each, read


@each(sorted(NOTEBOOKS.glob("[0-9]*.ipynb")))
def test_every_slide_fits_a_projector(jupyter, browser, path):
    with jupyter.open(browser, path) as notebook:
        slides = dict(deck.slides(notebook))
    kinds = [cell.metadata.slideshow.slide_type for cell in read(path).cells]
    assert len(slides) == kinds.count("slide") >= 8
    faults = {
        slide["text"][:50]: deck.faults(slide, PROJECTOR["height"]) for slide in slides.values()
    }
    assert not {text: found for text, found in faults.items() if found}


@pytest.fixture
def talk(tmp_path):
    """A slide with a fragment, a figure's slide, and a last slide."""
    figure = "import svmcore as svm\nsvm.explore(*svm.data.running_example(), svm.Linear(), 0.05)"
    cells = [nbformat.v4.new_markdown_cell(text) for text in ("First", "More", "Last")]
    cells.insert(2, nbformat.v4.new_code_cell(figure))
    for cell, kind in zip(cells, ["slide", "fragment", "slide", "slide"], strict=True):
        cell.metadata.slideshow = {"slide_type": kind}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "talk.ipynb")
    return tmp_path / "talk.ipynb"


def press(notebook, key, then_at):
    notebook.page.keyboard.press(key)
    notebook.page.wait_for_function(f"panel.content.activeCellIndex === {then_at}", timeout=30_000)


def test_a_clicker_always_goes_on_and_the_keyboard_still_moves_a_slider(jupyter, browser, talk):
    with jupyter.open(browser, talk) as notebook:
        deck.present(notebook)
        cells, keyboard = notebook.cells(), notebook.page.keyboard
        for key, cell in [("PageDown", 1), ("b", 1), ("PageUp", 0), ("ArrowRight", 1), (" ", 2)]:
            press(notebook, key, cell)
        figure = notebook.figure()
        for forward, back in ("PageDown", "PageUp"), ("ArrowRight", "ArrowLeft"):
            for use in (
                figure.slider("C").click,
                lambda: notebook.page.mouse.click(*figure.centre(0)),
            ):
                use()
                figure.settle()
                place, stop = figure.centre(0), figure.slider("C").input_value()
                press(notebook, forward, 3)
                press(notebook, back, 2)
                assert figure.centre(0) == pytest.approx(place, abs=1)
                assert figure.slider("C").input_value() == stop

        figure.readout("objective").click()
        keyboard.press("Tab")
        figure.slider("C").focus()
        with figure.redrawn():
            press(notebook, "ArrowRight", 2)
        press(notebook, "PageDown", 3)
        assert notebook.cells() == cells


def test_the_type_and_the_figure_grow_with_the_screen(jupyter, browser, talk):
    def sizes():
        parts = [".jp-RenderedMarkdown p", ".svm-readout b", ".svm-controls label"]
        size = "part => parseFloat(getComputedStyle(part).fontSize)"
        fonts = [notebook.page.locator(part).first.evaluate(size) for part in parts]
        return [*fonts, figure.box.locator(".svm-stage").bounding_box()["height"]]

    with jupyter.open(browser, talk) as notebook:
        deck.present(notebook, 2)
        figure = notebook.figure()
        small = sizes()
        notebook.page.set_viewport_size({"width": 1920, "height": 1080})
        notebook.page.wait_for_function("panel.node.offsetWidth > 1700")
        assert sizes() == pytest.approx([1.5 * size for size in small], rel=0.02)


def test_a_deck_leaves_jupyterlab_as_it_found_it(browser, talk, tmp_path):
    with server(tmp_path) as today, today.open(browser, talk, run=False) as notebook:
        files = notebook.page.locator("#filebrowser")
        deck.present(notebook)
        expect(files).to_be_hidden()
        notebook.command("deck:stop")
        expect(files).to_be_visible(timeout=30_000)
        with notebook.page.expect_response("**/settings/jupyterlab-slideshow*"):
            deck.present(notebook)
    (setting,) = tmp_path.rglob("jupyterlab-slideshow/plugin.jupyterlab-settings")
    assert '"active": true' in setting.read_text()

    (name,) = (path.name for path in today.folder.glob("*.ipynb"))
    with server(tmp_path) as tomorrow, tomorrow.open(browser, name, run=False) as notebook:
        expect(notebook.page.locator("#filebrowser")).to_be_visible(timeout=30_000)
        expect(notebook.page.get_by_role("menuitem", name="Run", exact=True)).to_be_visible()
        assert notebook.page.locator(".jp-Deck").count() == 0
