"""Search, the ways to a notebook, widths and print, on a course of prose alone."""

import shlex
from pathlib import Path

import nbformat
import pytest
import yaml
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect

from svmteach import cli
from svmteach.site.notebook_links import repository

FOLD = '<details class="{}"><summary>{}</summary>\n\n{}\n\n</details>'
CHAPTERS = {
    "a": ["# First", "## Complementary slackness", "Slack, slack and slack. Regularisation."],
    "b c": [
        "# Second",
        "## Slack variables",
        r"Not this. The slack $\xi_i = \max(0, 1 - y f)$ is `<b>` zero. Nor this.",
        FOLD.format("", "Solution", "A secret."),
        FOLD.format("svm-choice", "It widens.", "No."),
        FOLD.format("svm-observation", "What to notice", "The margin."),
    ],
}


@pytest.fixture(scope="module")
def home(svmcore_site, tmp_path_factory):
    home = tmp_path_factory.mktemp("prose")
    (home / "notebooks").mkdir()
    (home / "notebooks/README.md").write_text("# Contents\n\n[1](a.ipynb) [2](b%20c.ipynb)\n")
    for name, texts in CHAPTERS.items():
        language = {"language_info": {"name": "python"}}
        notebook = new_notebook(cells=list(map(new_markdown_cell, texts)), metadata=language)
        nbformat.write(notebook, home / f"notebooks/{name}.ipynb")
    address = "https://github.com/OWNER/REPO/tree/autumn"
    result = svmcore_site(home / "book", "--course", home, "--repository", address)
    assert (result.returncode, result.stderr) == (0, "")
    return home


@pytest.fixture
def read(visit, home):
    return lambda page, **options: visit(f"{(home / 'book').as_uri()}/{page}", **options)


def test_the_section_of_that_name_comes_first_with_a_whole_sentence(read):
    page = read("search.html?q=slack")
    expect(page.locator(".svm-found a")).to_have_text(
        ["Slack variables", "Complementary slackness"]
    )
    quoted = page.locator(".svm-found p").first
    expect(quoted.locator("mjx-container")).to_have_count(1)
    assert quoted.inner_text().startswith("The slack")
    assert quoted.inner_text().endswith("is <b> zero.")
    page.get_by_role("link", name="Slack variables").click()
    page.wait_for_url("**/b%20c.html#slack-variables")


@pytest.mark.parametrize(
    ("query", "count"),
    [("regularization", 1), ("Slacks zero", 1), ("secret", 0), ("xi", 0), ("<img src=x>(", 0)],
)
def test_what_a_search_finds(read, query, count):
    page = read(f"search.html?q={query}")
    expect(page.locator("article").get_by_role("status")).to_contain_text(f"“{query}”: {count}.")
    expect(page.locator(".svm-found li")).to_have_count(count)


def test_a_page_offers_its_notebook_and_links_to_binder_and_colab(read, home):
    offers = read("b c.html").locator(".svm-elsewhere")
    links = offers.get_by_role("link").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    assert links == [
        "notebooks/b%20c.ipynb",
        "https://mybinder.org/v2/gh/OWNER/REPO/autumn?urlpath=lab/tree/notebooks/b%20c.ipynb",
        "https://colab.research.google.com/github/OWNER/REPO/blob/autumn/notebooks/b%20c.ipynb",
    ]
    expect(offers).to_contain_text("%pip install -q git+https://github.com/OWNER/REPO@autumn")
    name = "notebooks/b c.ipynb"
    assert (home / "book" / name).read_bytes() == (home / name).read_bytes()


def test_an_address_is_read_as_people_copy_it():
    for address in ("a/b.c", "https://github.com/a/b.c/", "https://github.com/a/b.c.git"):
        assert repository(address) == ("a/b.c", "main")
    with pytest.raises(ValueError, match="not a repository on GitHub"):
        repository("https://example.org/a/b")


def test_the_pages_workflow_gives_a_command_that_exists():
    workflow = yaml.safe_load(
        Path(__file__).parents[3].joinpath(".github/workflows/pages.yml").read_text()
    )
    (script,) = [step["run"] for step in workflow["jobs"]["publish"]["steps"] if "run" in step]
    command = script.replace("$GITHUB_REPOSITORY", "a/b").replace("$GITHUB_REF_NAME", "v1")
    arguments = cli._parser().parse_args(shlex.split(command.splitlines()[-1])[1:])
    assert repository(arguments.repository) == ("a/b", "v1")


def test_on_a_phone_the_search_page_has_a_box_of_its_own(read):
    page = read("search.html?q=secret", viewport={"width": 390, "height": 740})
    box = page.locator("article").get_by_role("searchbox")
    expect(box).to_have_value("secret")
    box.fill("slack")
    box.press("Enter")
    expect(page.locator(".svm-found li")).to_have_count(2)


def test_after_back_the_menu_is_closed(read):
    page = read("a.html", viewport={"width": 390, "height": 740})
    page.locator("label.nav-overlay-icon").click()
    page.locator(".sidebar-tree").get_by_role("link", name="Second").click()
    page.wait_for_url("**/b%20c.html")
    page.go_back()
    expect(page.locator("h1")).to_contain_text("First")
    expect(page.locator("#__navigation")).not_to_be_checked()


def test_no_screen_scrolls_sideways(read):
    page = read("b c.html")
    for width in (320, 768, 1024, 1220, 1280, 1320, 1366, 1440, 1920):
        page.set_viewport_size({"width": width, "height": 768})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_print_has_choices_and_observations_but_no_answers_and_no_skip_link(read):
    page = read("b c.html")
    page.emulate_media(media="print")
    expect(page.locator(".skip-to-content")).to_be_hidden()
    printed = page.locator("article").inner_text()
    shown = [text in printed for text in ("It widens.", "The margin.", "No.", "A secret.")]
    assert shown == [True, True, False, False]
