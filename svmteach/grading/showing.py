"""Show a submission to its marker with nothing in it that a browser would run.

The Formgrader's page belongs to the marker's Jupyter, so a script there would be outside the
sandbox. Only the page is changed: the notebook in autograded/ stays as it ran.
"""

import base64
import re
from html import escape
from typing import Any

import nh3
from jinja2 import pass_context
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode

from .beside import INERT
from .steps import Step

_HARMLESS_OUTPUTS = ("text/plain", "text/markdown", "text/latex", "image/png", "image/jpeg")


def _kept_value(tag: str, attribute: str, value: str) -> str | None:
    """A link may lead to another site, or to a handed-in file of a kind that runs nothing."""
    if attribute != "href":
        return value
    is_outside = value.startswith(("http://", "https://"))
    is_inert = ":" not in value and re.split("[?#]", value)[0].lower().endswith(INERT)
    return value if is_outside or is_inert else None


def _inert(html: str) -> str:
    return nh3.clean(html, attribute_filter=_kept_value, url_schemes={"http", "https", "data"})


@pass_context
def markdown_as_html(context: Any, source: str) -> str:
    """In place of nbconvert's filter `markdown2html`, which lets all HTML through."""
    attachments = context.get("cell", {}).get("attachments", {})
    renderer = IPythonRenderer(escape=False, attachments=attachments, exclude_anchor_links=True)
    return _inert(MarkdownWithMath(renderer=renderer).render(source))


def _inert_data(data: dict[str, Any]) -> dict[str, Any]:
    kept = {kind: data[kind] for kind in _HARMLESS_OUTPUTS if kind in data}
    if "text/html" in data:
        kept["text/html"] = _inert(str(data["text/html"]))
    elif "image/svg+xml" in data:  # as an image, it runs no script
        encoded = base64.b64encode(str(data["image/svg+xml"]).encode()).decode()
        kept["text/html"] = f'<img src="data:image/svg+xml;base64,{encoded}" alt="A picture">'
    return kept or {"text/plain": "This kind of output is not shown."}


class MakeInert(Preprocessor):
    """Deal with what reaches the page without being Markdown: raw cells and outputs."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Step:
        if cell.cell_type == "raw":
            cell.source = f"<pre>{escape(cell.source)}</pre>"
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data, output.metadata = _inert_data(output.data), {}
        return cell, resources
