"""The front page, which opens on a live figure, and the list of the manual's pages."""

from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode

from . import links, live
from .wording import for_the_web

_TAG = "front-page"
_MANUAL = "manual.md"
_ONLY_REPLAYS = """
This copy of the book has no Python. Each figure's main sliders work, by replaying stored pictures.
To drag the points, change the code or have an answer checked, run the notebooks.
"""


def _raw(html: str) -> str:
    return f"```{{raw}} html\n{html}\n```"


def _toctree(names: list[str], *options: str) -> str:
    return "\n".join(["```{toctree}", *options, *(str(links.page_of(n)) for n in names), "```"])


def opening_figure(notebooks: dict[str, NotebookNode], pages: dict[str, Any]) -> str:
    """The first figure whose cell is tagged for the front page, once the notebooks are static."""
    for name, notebook in notebooks.items():
        for cell in notebook.cells:
            if _TAG in cell.metadata.get("tags", ()) and cell.get("outputs"):
                figure = _raw("".join(one.data["text/html"] for one in cell.outputs[-1:]))
                if name not in pages:
                    return figure
                return f"{figure}\n\n{live.data_cell(pages[name] | {'editors': {}}).source}"
    return ""


def write(
    source: Path, contents: str, chapters: list[str], manual: list[str], figure: str, answers: str
) -> None:
    """The contents' first paragraph and the figure come before Start, and the rest after it.

    `answers` is the list of the reader's answers, which only a book with Python has.
    """
    title, _, text = links.rewrite(for_the_web(contents), links.CONTENTS).lstrip().partition("\n")
    sentence, _, rest = text.strip().partition("\n\n")
    if sentence.startswith("#"):
        sentence, rest = "", text
    parts = [title, sentence, _raw('<div class="svm-opening">'), figure]
    if chapters:
        first = escape(quote(f"{Path(chapters[0]).stem}.html"))
        start = f'<a class="svm-button svm-primary" href="{first}">Start</a>'
        parts.append(_raw(f'<div class="svm-start">{start}</div>'))
    parts += [_raw("</div>"), "" if answers else _ONLY_REPLAYS, rest, answers]
    if manual:
        parts.append(f"For instructors and authors, there is a [manual]({_MANUAL}).")
        # An orphan's pages are not in the sidebar.
        listed = f"---\norphan: true\n---\n# Manual\n\n{_toctree(manual, ':maxdepth: 1')}"
        (source / _MANUAL).write_text(listed, encoding="utf-8")
    parts.append(_toctree(chapters, ":hidden:"))
    (source / "index.md").write_text("\n\n".join(parts), encoding="utf-8")
