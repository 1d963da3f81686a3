"""One lecture as one deck, put together from the cells of the chapters that carry its tag."""

import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from svmcore import choices

from . import course
from .edition import cells as notebook_cells
from .edition import fitting

_TAG = "lecture"
_ALIAS = re.compile(r"import (\w+) as figures\b")
_LINK_TO_A_FILE = re.compile(r"\[([^\]]+)\]\([\w./-]+\.(?:ipynb|md)(?:#[^)]*)?\)")
_PREFACE = (
    "**{title}.** Choose **Run ▸ Run All Cells** to bring the "
    "figures to life. Then click the deck icon in the toolbar. This cell is not a slide."
)


def _markdown(text: str, name: str, slide_type: str) -> NotebookNode:
    return new_markdown_cell(text, id=name, metadata={"slideshow": {"slide_type": slide_type}})


def _part(chapter: NotebookNode, number: int) -> Iterator[NotebookNode]:
    """A chapter's tagged cells, made fit to stand in one notebook with other chapters' cells."""
    tagged = [cell for cell in chapter.cells if _TAG in cell.metadata.get("tags", [])]
    if tagged and tagged[0] is not chapter.cells[0]:
        # The title and its question. The aims below them are those of the whole chapter.
        opening = "\n\n".join(chapter.cells[0].source.split("\n\n")[:2])
        yield _markdown(opening, f"{number}-title", "slide")
    alias = _ALIAS.search("\n".join(cell.source for cell in chapter.cells))
    for index, cell in enumerate(tagged):
        cell.id = f"{number}-{index}"
        if cell.cell_type == "markdown":
            # The deck may be kept anywhere, with no chapter beside it.
            cell.source = _LINK_TO_A_FILE.sub(r"\1", cell.source)
        elif alias:
            # Each chapter calls its own module `figures`. Here they need a name each.
            cell.source = _ALIAS.sub(r"import \1", cell.source)
            cell.source = re.sub(r"(?<![\w.])figures\.(?=\w)", f"{alias[1]}.", cell.source)
        yield cell


def _read(path: Path, chosen: choices.Choices) -> NotebookNode:
    edits = [] if chosen.solutions else [notebook_cells.drop_solutions]
    content = notebook_cells.edited(path, path.read_bytes(), *edits)
    try:
        return nbformat.reads(content.decode("utf-8-sig"), as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} cannot be read as a notebook: {error}") from error


def assemble(home: Path = course.HOME) -> NotebookNode:
    """The deck, with the outputs that are saved in the chapters of the course at `home`."""
    folder, chosen = home / course.TOUR.parent, choices.read(home)
    names = [name for name in course.files(home) if fitting.number_of(name) is not None]
    chapters = [_read(home / name, chosen) for name in names if not fitting.is_cut(name, chosen)]
    parts = [part for n, chapter in enumerate(chapters) if (part := list(_part(chapter, n)))]
    if not parts:
        raise ValueError(f"No chapter in {folder} has a cell with the tag `{_TAG}`.")
    preface = _PREFACE.format(title=chosen.title or "Support vector machines in one lecture")
    cells = [_markdown(preface, "preface", "skip"), *(c for p in parts for c in p)]
    for count, cell in enumerate((cell for cell in cells if cell.cell_type == "code"), start=1):
        for numbered in (cell, *cell.outputs):
            if "execution_count" in numbered:
                numbered.execution_count = count
    kernel = {name: value for name, value in chapters[0].metadata.items() if name == "kernelspec"}
    return new_notebook(cells=cells, metadata=kernel)


def write(file: Path, home: Path = course.HOME) -> None:
    """Save the deck as a new file. A file that is already there is never touched."""
    if file.suffix != ".ipynb":
        raise ValueError(f"The deck is a notebook, so its name must end in .ipynb: {file}")
    text = nbformat.writes(assemble(home)) + "\n"
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with file.open("x", encoding="utf-8", newline="\n") as deck:
            deck.write(text)
    except FileExistsError:
        raise ValueError(
            f"{file} is already there, and was left as it is. For a new deck, give another name."
        ) from None
