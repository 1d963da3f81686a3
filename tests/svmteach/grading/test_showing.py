"""The marker's page runs nothing that a student wrote, and still shows all of the work."""

from contextlib import chdir

import pytest
from bs4 import BeautifulSoup
from nbformat import v4

pytest.importorskip("nbgrader")

SCRIPT = "<script>planted()</script>"
HANDLER = '<img src="x.png" onerror="planted()">'


def shown(folder, *cells):
    """The page as the Formgrader's exporter makes it, from the class's own settings."""
    from nbconvert import HTMLExporter
    from nbgrader.server_extensions.formgrader import handlers

    from svmteach.grading.classroom import Classroom

    config = Classroom(folder).config
    config.HTMLExporter.template_name = "formgrade"
    config.HTMLExporter.extra_template_basedirs = [handlers.template_path]
    with chdir(folder):
        exporter = HTMLExporter(config=config)
        notebook = v4.new_notebook(cells=list(cells))
        page, _ = exporter.from_notebook_node(notebook, {"index": 0, "total": 1})
    return BeautifulSoup(page, "html.parser").find(id="notebook-container")


def output(kind, content):
    return v4.new_code_cell(outputs=[v4.new_output("display_data", {kind: content})])


@pytest.mark.parametrize(
    "cell",
    [
        v4.new_markdown_cell(SCRIPT),
        v4.new_markdown_cell(HANDLER),
        v4.new_markdown_cell('<a href="javascript:planted()">a</a> [b](planted.html)'),
        v4.new_markdown_cell('<iframe src="planted.html"></iframe>'),
        v4.new_raw_cell(SCRIPT),
        output("text/html", SCRIPT + HANDLER),
        output("text/markdown", SCRIPT),
        output("text/latex", SCRIPT),
        output("application/javascript", "planted()"),
        output("image/svg+xml", f"<svg>{SCRIPT}</svg>"),
    ],
)
def test_nothing_of_a_students_can_run(small_class, cell):
    tags = shown(small_class, cell).find_all(True)
    assert not [tag for tag in tags if tag.name == "script" or "planted" in str(tag.attrs)]


def test_the_work_is_still_shown(small_class):
    written = v4.new_markdown_cell(
        "**So** $a<b$ ![proof](proof.png) ![](attachment:1.png) [code](mine.py)",
        attachments={"1.png": {"image/png": "AAAA"}},
    )
    page = shown(small_class, written, output("text/html", "<table><tr><td>7</td></tr></table>"))
    assert [image["src"] for image in page("img")] == ["proof.png", "data:image/png;base64,AAAA"]
    assert (page.strong.text, page.a["href"], page.td.text) == ("So", "mine.py", "7")
    assert "$a<b$" in page.text
