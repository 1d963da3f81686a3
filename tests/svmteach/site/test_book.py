"""Routes, lesson code, wording, pictures and wide things, on a small course."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from svmteach.site.wording import for_the_web
from tests.conftest import need
from tests.svmteach.site import on_a_phone
from tests.svmteach.site.live_page import PATIENCE, serving

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
CONTENTS = """# Contents

One sentence.

[One](one.ipynb) [Two](two.ipynb) [Wide](wide.ipynb)

## Quick

Skip the exercises, the code and the optional sections.

| Chapter | Sections |
|---|---|
| [1](one.ipynb) | *Second*; from *Fourth* to the end |
| 9 | *A chapter that was cut* |
| [2](two.ipynb) | All |
"""
LONG = "A line.\n\n" * 30
PLOT = """import matplotlib.pyplot as plt
plt.plot([1, 2], label="hinge")
plt.gca().set(title="Loss", xlabel="f", ylabel="cost")
plt.legend();"""
CHAPTERS = {
    "one": [
        *("# One", "## First", "Not read.", "## Second", LONG, "### Inner", "Read too."),
        *("#### Exercise 1.1", "Not done.", "## Third", "Skipped.", "## Fourth", LONG),
        *("### Aside (optional)", "Left out.", "## Fifth", LONG),
    ],
    "two": [
        "# Two",
        ["import numpy as np"],
        ["a = np.arange(3)\nprint(a.sum())"],
        ["b = 2 * a"],
        ["print(b.sum())"],
        [PLOT],
    ],
    "wide": [
        "# Wide",
        r"In line, $a$ stays. $$\boxed{\ w = (a_1 + a_2 + a_3), \qquad b = c_1 + c_2 + c_3 + c_4,"
        r" \qquad \text{subject to} \quad u \ge 0 \ }$$",
        "<details><summary>Hint</summary>\n\n$$" + " + ".join("xyz" * 12) + "$$\n\n</details>",
        f"| Word | Meaning |\n|---|---|\n| {'long' * 8} | {'wide' * 8} |",
        f"```\n{'x' * 90}\n```",
    ],
}


@pytest.fixture(scope="module")
def address(svmcore_site, tmp_path_factory):
    need("npm")
    home = tmp_path_factory.mktemp("book")
    (home / "notebooks").mkdir()
    (home / "notebooks/README.md").write_text(CONTENTS)
    for name, texts in CHAPTERS.items():
        cells = [new_code_cell(*t) if isinstance(t, list) else new_markdown_cell(t) for t in texts]
        notebook = new_notebook(cells=cells, metadata={"language_info": {"name": "python"}})
        nbformat.write(notebook, home / f"notebooks/{name}.ipynb")
    result = svmcore_site(home / "book", "--course", home)
    assert (result.returncode, result.stderr) == (0, "")
    with serving(home / "book") as address:
        yield address


def headings(page):
    return page.locator("article :is(h2, h3, h4):visible")


def test_a_route_folds_what_it_skips_and_next_leads_on(visit, address):
    page = visit(f"{address}index.html", **PHONE)
    page.get_by_role("link", name="Second").tap()
    page.wait_for_url("**/one.html#second")
    expect(headings(page)).to_contain_text(["Second", "Inner", "Fourth", "Fifth"])
    expect(headings(page)).to_have_count(4)
    assert on_a_phone.serious_faults(page) == []
    page.get_by_role("link", name="Next: Fourth").tap()
    expect(page.get_by_role("heading", name="Fourth")).to_be_in_viewport()

    page.goto(f"{address}index.html")
    expect(page.locator(".svm-start")).to_contain_text("1 of 3 parts read")
    page.locator(".svm-start").get_by_role("link", name="Continue").tap()
    page.wait_for_url("**/one.html#fourth")
    page.get_by_role("link", name="Next: Two").tap()
    expect(page.get_by_role("button", name="Show the code")).to_have_count(4)
    page.get_by_role("link", name="Finish the route").tap()
    expect(page.locator("#quick")).to_contain_text("3 of 3 parts read")


def test_what_a_route_skips_can_still_be_read(visit, address):
    page = visit(f"{address}index.html")
    page.get_by_role("link", name="Follow this route").click()
    page.get_by_role("button", name="Not on your route: First").click()
    expect(page.get_by_text("Not read.")).to_be_visible()
    page.goto(f"{address}one.html#third")
    expect(page.get_by_text("Skipped.")).to_be_in_viewport()
    page.get_by_role("button", name="Leave the route").click()
    expect(headings(page)).to_have_count(8)


def test_start_becomes_continue_at_the_last_section_seen(visit, address):
    page = visit(f"{address}index.html")
    page.get_by_role("link", name="Start").click()
    page.locator("#fifth").evaluate("one => one.scrollIntoView({behavior: 'instant'})")
    page.wait_for_function("JSON.stringify(localStorage).includes('Fifth')")
    page.goto(f"{address}index.html")
    page.get_by_role("link", name="Continue Fifth").click()
    page.wait_for_url("**/one.html#fifth")


def test_a_lesson_is_edited_and_run_and_the_cells_below_follow(visit, address):
    page = visit(f"{address}two.html")
    assert "import numpy" not in page.locator("article").inner_text()
    first, _, total, plot = page.locator(".tag_svm-lesson").all()
    expect(plot).to_contain_text("needs matplotlib")
    expect(plot.get_by_role("button", name="Run")).to_have_count(0)
    total.get_by_role("button", name="Run").click()
    expect(total.locator(".cell_output > pre")).to_have_text("6", timeout=PATIENCE)

    first.get_by_role("button", name="Edit").click()
    first.get_by_role("textbox").fill("a = np.arange(5)\nprint(a.sum())")
    first.get_by_role("button", name="Run").click()
    expect(first.locator(".cell_output")).to_have_text("10")
    expect(total.locator(".cell_output")).to_have_text("20")
    first.get_by_role("button", name="Hide the code").click()
    expect(first.get_by_role("textbox")).to_be_hidden()

    page.reload()
    expect(first.get_by_role("textbox")).to_have_value("a = np.arange(5)\nprint(a.sum())")
    expect(total).to_contain_text("Run this one for a new result")
    first.get_by_role("button", name="Start again").click()
    expect(first.locator(".cell_output")).to_have_text("3", timeout=PATIENCE)


def test_a_matplotlib_picture_says_what_it_shows(visit, address):
    picture = visit(f"{address}two.html").locator(".cell_output img")
    expect(picture).to_have_attribute("alt", "A plot. Loss. cost against f. It shows hinge.")
    assert picture.evaluate("picture => picture.naturalWidth") > 100


def test_what_is_wide_breaks_or_stacks_or_says_that_it_scrolls(visit, address):
    page = visit(f"{address}wide.html", **PHONE)
    page.get_by_text("Hint", exact=True).tap()
    assert on_a_phone.cut_off(page, 360) == []
    clauses = page.locator(".svm-boxed mjx-assistive-mml").all_text_contents()
    assert [text[0] for text in clauses] == ["w", "b", "s"]
    expect(page.locator("p .math").first).to_have_css("display", "inline-block")
    expect(page.locator(".svm-stacked .svm-column:visible")).to_have_text("Meaning")
    expect(page.locator(".svm-scrolls")).to_have_count(1)

    assert on_a_phone.cut_off(page, 1280) == []
    expect(page.locator(".svm-boxed, .svm-stacked, .svm-scrolls")).to_have_count(0)
    page.add_style_tag(content="article td { white-space: pre; } article p { width: 2000px; }")
    assert on_a_phone.cut_off(page, 360) != []


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (
            'Then <span class="svm-jupyter">run **it**</span><!-- web: press Run -->.',
            "Then press Run.",
        ),
        ('- a\n- <span class="svm-jupyter">b</span>\n- c', "- a\n- c"),
        ('- <span class="svm-jupyter">a</span> b <span class="svm-jupyter">c</span>', "-  b "),
        ("<!-- a comment --> <span>a</span>", "<!-- a comment --> <span>a</span>"),
    ],
)
def test_words_fit_the_edition(written, shown):
    assert for_the_web(written) == shown
