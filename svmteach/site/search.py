"""A Sphinx extension: a search that finds sections, and quotes whole sentences with their formulas.

Sphinx's own ranks whole pages, cuts its quotations inside formulas, and quotes folded answers.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes


def _text(node: nodes.Node) -> str:
    if isinstance(node, nodes.math):
        return rf"\({node.astext()}\)"
    if isinstance(node, nodes.Text):
        return node.astext().replace("\n", " ")
    return "" if isinstance(node, nodes.raw) else "".join(map(_text, node.children))


def _passages(section: nodes.section) -> Iterator[str]:
    """The section's own paragraphs and table rows, except those in a fold."""
    folds = 0
    for part in section.children:
        if isinstance(part, nodes.raw):
            folds += part.astext().count("<details") - part.astext().count("</details>")
        elif isinstance(part, nodes.table) and not folds:
            yield from (" · ".join(map(_text, row.children)) for row in part.findall(nodes.row))
        elif not isinstance(part, nodes.section) and not folds:
            yield from map(_text, part.findall(nodes.paragraph))


def _write_index(app: Any) -> Iterator[tuple[str, dict[str, Any], str]]:
    index = [
        {
            "page": _text(app.env.titles[page]),
            "heading": _text(section[0]),
            "link": f"{page}.html#{section['ids'][0]}",
            "passages": list(_passages(section)),
        }
        for page in ["index", *app.env.toctree_includes.get("index", [])]  # not the manual
        for section in app.env.get_doctree(page).findall(nodes.section)
    ]
    # Both are in the page, which may not fetch or import a file if it is opened from a folder.
    sections = json.dumps(index).replace("<", r"\u003c")
    script = (Path(__file__).parent / "scripts/search.js").read_text(encoding="utf-8")
    body = f"""<h1>Search</h1>
        <form class="svm-search"><input type="search" name="q" aria-label="Words to find">
        <button class="svm-button">Search</button></form>
        <p role="status" id="svm-searched">Searching needs JavaScript.</p>
        <ul class="svm-found" id="svm-found"></ul>
        <script type="application/json" id="svm-sections">{sections}</script>
        <script type="module">{script}</script>"""
    yield "search", {"title": "Search", "body": body, "has_maths_elements": True}, "page.html"


def setup(app: Any) -> None:
    """Called by Sphinx."""
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
    app.connect("html-collect-pages", _write_index)
