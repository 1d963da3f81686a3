"""A Sphinx extension: the routes of the contents page, as data that the pages follow.

A route is a section with a table that has the columns Chapter and Sections. Semicolons part the
stretches in a row: "All", "*A*", or "from the start (or *A*) to the end (or the end of *B*)".
A sentence that begins with "Skip" may name the exercises, the code and the optional sections.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from docutils import nodes
from sphinx import addnodes
from sphinx.util import logging

_FRONT = "index"
_SKIPPED_HEADINGS = {
    "exercises": r"^Exercise \S*\d",
    "code": r"^Exercise .*\(.*\bcode\b",
    "optional": r"\(optional\)",
}


class _Row(NamedTuple):
    pages: list[str]
    links: list[nodes.Element]
    entry: nodes.Element


def _title(section: nodes.Element) -> str:
    return re.sub(r"\\(math\w+|boldsymbol) ?|\\", "", section[0].astext())


def _rows(route: nodes.section) -> Iterator[_Row]:
    parts = (part for part in route.children if not isinstance(part, nodes.section))
    for table in [table for part in parts for table in part.findall(nodes.table)]:
        head, *rows = table.findall(nodes.row)
        columns = [entry.astext() for entry in head.children]
        if not {"Chapter", "Sections"} <= set(columns):
            continue
        for row in rows:
            chapter: Any = row[columns.index("Chapter")]
            entry: Any = row[columns.index("Sections")]
            # Sphinx turns the first kind of link into the second before it writes the page.
            links = [*chapter.findall(addnodes.pending_xref), *chapter.findall(nodes.reference)]
            targets = (link.get("reftarget") or unquote(link.get("refuri", "")) for link in links)
            yield _Row([target.partition(".html")[0] for target in targets], links, entry)


def _phrases(entry: nodes.Element) -> list[str]:
    """The stretches as they are written, with each section's name between stars."""
    parts = (part for paragraph in entry.children for part in paragraph.children)
    text = "".join(
        f"*{part.astext()}*" if isinstance(part, nodes.emphasis) else part.astext()
        for part in parts
    )
    return re.findall(r"(?:\*[^*]*\*|[^;*])+", text)


def _named(name: str, sections: list[nodes.section]) -> nodes.section:
    for section in sections:
        if _title(section).removesuffix(" (optional)") == name.removesuffix(" (optional)"):
            return section
    raise LookupError(f"A route names “{name}”, but “{_title(sections[0])}” has no such section.")


def _span(phrase: str, sections: list[nodes.section], skipped: list[str]) -> list[nodes.section]:
    """The sections that one phrase covers. One that it names is never skipped."""
    named = [_named(name, sections) for name in re.findall(r"\*(.+?)\*", phrase)]
    words = re.sub(r"\*.+?\*", "*", phrase).lower()
    first = named[0] if named and "the start" not in words else sections[0]
    last = named[-1] if named and not re.search("to the end(?! of)", words) else sections[0]
    *_, end = last.findall(nodes.section)
    left_out = {
        inner
        for section in sections
        if section not in named and any(re.search(sign, _title(section)) for sign in skipped)
        for inner in section.findall(nodes.section)
    }
    covered = sections[sections.index(first) : sections.index(end) + 1]
    return [section for section in covered if section not in left_out]


def _stretches(row: _Row, env: Any, skipped: list[str]) -> Iterator[dict[str, Any]]:
    for page in filter(env.found_docs.__contains__, row.pages):
        sections = list(env.get_doctree(page).findall(nodes.section))
        for phrase in _phrases(row.entry):
            try:
                span = _span(phrase, sections, skipped)
            except LookupError as error:
                logging.getLogger(__name__).warning(str(error), location=_FRONT)
                continue
            if span:
                titles = {"chapter": _title(sections[0]), "title": _title(span[0])}
                yield {"page": page, **titles, "sections": [one["ids"][0] for one in span]}


def _route(section: nodes.section, env: Any) -> dict[str, Any]:
    advice = " ".join(re.findall(r"\bSkip [^.]*", section.astext()))
    skipped = [sign for word, sign in _SKIPPED_HEADINGS.items() if word in advice]
    return {
        "id": section["ids"][0],
        "title": _title(section),
        "skips_code": "code" in advice,
        "stretches": [one for row in _rows(section) for one in _stretches(row, env, skipped)],
    }


def _read_routes(app: Any, env: Any) -> None:
    routes = (_route(section, env) for section in env.get_doctree(_FRONT).findall(nodes.section))
    env.svm_routes = [route for route in routes if route["stretches"]]


def _link_to_sections(app: Any, tree: nodes.document, page: str) -> None:
    """In the table, a chapter leads to where the route enters it, and a section's name to it."""
    if page != _FRONT:
        return
    routes = {route["id"]: route["stretches"] for route in app.env.svm_routes}
    for section in tree.findall(nodes.section):
        starts = {
            one["page"]: one["sections"][0] for one in routes.get(section["ids"][0], [])[::-1]
        }
        for row in _rows(section):
            if not row.pages or not set(row.pages) <= starts.keys():
                continue
            for chapter, link in zip(row.pages, row.links, strict=True):
                link["refuri"] = f"{app.builder.get_target_uri(chapter)}#{starts[chapter]}"
            sections = app.env.get_doctree(row.pages[0]).findall(nodes.section)
            ids = {_title(one).removesuffix(" (optional)"): one["ids"][0] for one in sections}
            for name in list(row.entry.findall(nodes.emphasis)):
                if anchor := ids.get(name.astext().removesuffix(" (optional)")):
                    address = f"{app.builder.get_target_uri(row.pages[0])}#{anchor}"
                    link = nodes.reference("", "", name.deepcopy(), internal=True, refuri=address)
                    name.replace_self(link)


def _add_data(app: Any, page: str, _: str, context: dict[str, Any], tree: Any) -> None:
    chapters = app.env.toctree_includes.get(_FRONT, [])
    first = next(iter(chapters), _FRONT)
    data = {"page": page, "is_chapter": page in chapters, "first": first}
    text = json.dumps(data | {"routes": app.env.svm_routes}).replace("<", r"\u003c")
    script = f'<script type="application/json" id="svm-routes">{text}</script>'
    context["body"] = context.get("body", "") + script


def setup(app: Any) -> None:
    """Called by Sphinx."""
    app.connect("env-updated", _read_routes)
    app.connect("doctree-resolved", _link_to_sections)
    app.connect("html-page-context", _add_data)
