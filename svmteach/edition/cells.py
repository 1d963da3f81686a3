"""Take out of a notebook what students are not to see."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .markdown import without_solutions

Notebook = dict[str, Any]  # as JSON, so that all that is not changed stays as it was saved
Cell = dict[str, Any]

_MASTER = re.compile(r"^[ \t]*(#+|=+) *BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)", re.MULTILINE)


def parse(name: Path, content: bytes) -> Notebook:
    """A notebook, or a ValueError that names it."""
    try:
        notebook: Notebook = json.loads(content)
        for cell in notebook["cells"]:
            text_of(cell), cell["cell_type"], cell["metadata"].get("tags")
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"{name} cannot be read as a notebook: {error}") from None
    return notebook


def edited(name: Path, content: bytes, *edits: Callable[[Notebook], None]) -> bytes:
    """The notebook after these edits, and the very same bytes if they change nothing."""
    notebook = parse(name, content)
    for edit in edits:
        edit(notebook)
    if notebook == json.loads(content):
        return content
    return (json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n").encode()


def text_of(cell: Cell) -> str:
    """A cell's source."""
    return "".join(cell["source"])


def of_kind(notebook: Notebook, kind: str) -> list[Cell]:
    """The cells that are "markdown", or "code"."""
    return [cell for cell in notebook["cells"] if cell["cell_type"] == kind]


def rewrite(notebook: Notebook, change: Callable[[str], str]) -> None:
    """Change the text of each Markdown cell. A cell that loses all of it goes."""
    emptied = []
    for cell in of_kind(notebook, "markdown"):
        if (text := change(text_of(cell))) == text_of(cell):
            continue
        cell["source"] = text.splitlines(keepends=True)
        for picture in [name for name in cell.get("attachments", {}) if _is_unused(name, text)]:
            del cell["attachments"][picture]
        if not text.strip():
            emptied.append(id(cell))
    notebook["cells"] = [cell for cell in notebook["cells"] if id(cell) not in emptied]


def _is_unused(attachment: str, text: str) -> bool:
    return f"attachment:{attachment}" not in text.replace("%20", " ")


def _tags(cell: Cell) -> set[str]:
    return {tag.replace("_", "-") for tag in cell["metadata"].get("tags", ())}


def drop_private(notebook: Notebook) -> None:
    """Take out the speaker notes, the cells tagged `remove-cell`, and what widgets last held."""
    notebook["cells"] = [
        cell
        for cell in notebook["cells"]
        if cell["metadata"].get("slideshow", {}).get("slide_type") != "notes"
        and "remove-cell" not in _tags(cell)
    ]
    notebook.get("metadata", {}).pop("widgets", None)


def drop_solutions(notebook: Notebook) -> None:
    """Take out the folded solutions, in text and in saved outputs, and cells tagged `solution`."""
    notebook["cells"] = [cell for cell in notebook["cells"] if "solution" not in _tags(cell)]
    rewrite(notebook, without_solutions)
    for cell in of_kind(notebook, "code"):
        cell["outputs"] = [one for one in cell.get("outputs", []) if not _shows_solution(one)]


def _shows_solution(output: dict[str, Any]) -> bool:
    texts = (
        "".join(output.get("data", {}).get(kind, "")) for kind in ("text/markdown", "text/html")
    )
    return any(without_solutions(text) != text for text in texts)


def is_master(notebook: Notebook) -> bool:
    """Whether it still has the solutions or the hidden tests of a homework set."""
    return any(_MASTER.search(text_of(cell)) for cell in notebook["cells"])
