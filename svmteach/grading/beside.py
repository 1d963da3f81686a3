"""Files that a student hands in beside the notebook, such as a module or a picture of a proof."""

import hashlib
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from nbformat import NotebookNode, v4
from nbgrader.preprocessors import NbGraderPreprocessor

from .records import digest
from .restoring import OPENING, cell_name, label
from .steps import Step

Files = dict[str, str]  # the digest of each, by its path from the notebook's folder
# Only these get a link: a web page or an SVG would run its scripts in the marker's Jupyter.
INERT = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf", ".txt", ".csv", ".py")


def files_beside(notebook: Path) -> Files:
    """All in a notebook's folder that nbgrader gives to a run. It leaves out other notebooks."""
    files = {}
    for path in sorted(notebook.parent.rglob("*")):
        name = path.relative_to(notebook.parent)
        is_litter = any(part.startswith(".") or part == "__pycache__" for part in name.parts)
        if path.is_file() and path.suffix != ".ipynb" and not is_litter:
            with path.open("rb") as file:
                files[name.as_posix()] = hashlib.file_digest(file, "sha256").hexdigest()
    return files


def other_notebooks(notebook: Path) -> Files:
    """Those beside it that may hold a written answer: not an earlier or untouched copy of a set."""
    others = (path for path in sorted(notebook.parent.glob("*.ipynb")) if path != notebook)
    contents = ((path.name, path.read_bytes()) for path in others if path.is_file())
    return {name: digest(content) for name, content in contents if b"COURSE_PHRASE" not in content}


def _is_named(file: str, cell: NotebookNode) -> bool:
    return Path(file).name in unquote(cell.source)


def _documents(files: Files) -> list[str]:
    """Those that may hold a written answer. nbgrader reads lateness from timestamp.txt."""
    return [file for file in files if not file.endswith(".py") and file != "timestamp.txt"]


def unexplained(notebook: NotebookNode, files: Files) -> list[str]:
    """The documents that no answer or added code names. Any written answer may be in them."""
    theirs = [
        cell
        for cell in notebook.cells
        if label(cell).get("solution") or (cell.cell_type == "code" and not label(cell))
    ]
    return [file for file in _documents(files) if not any(_is_named(file, c) for c in theirs)]


def with_files(answers: dict[str, str], notebook: NotebookNode, files: Files) -> dict[str, str]:
    """The digests of the answers, each with the files that a mark for it may rest on."""
    cells = {cell_name(cell): cell for cell in notebook.cells}
    texts = [c for c in notebook.cells if c.cell_type == "markdown" and label(c).get("solution")]
    shown = {file for file in _documents(files) if any(_is_named(file, c) for c in texts)}
    loose, digests = unexplained(notebook, files), {}
    for name, work in answers.items():
        if cells[name].cell_type == "code":
            used = [file for file in files if file not in shown and file != "timestamp.txt"]
        else:
            used = [file for file in files if file in loose or _is_named(file, cells[name])]
        parts = [work, *(files[file] for file in used)]
        digests[name] = digest(*(part.encode() for part in parts)) if used else work
    return digests


class ShowFiles(NbGraderPreprocessor):
    """List the files at the top of the marker's page, as links that the Formgrader serves."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> Step:
        names = resources["nbgrader"]
        folder = Path("submitted", names["student"], names["assignment"])
        own = folder / f"{names['notebook']}.ipynb"
        lines = [
            f"- [{_as_text(file)}]({quote(file)})"
            if file.lower().endswith(INERT)
            else f"- {_as_text((folder / file).as_posix())}"
            for file in files_beside(own)
        ]
        lines += [
            f"- {_as_text(other.as_posix())}, which was not run"
            for other in sorted(folder.glob("*.ipynb"))
            if other != own
        ]
        if lines:
            text = "\n".join([OPENING, "", "Handed in beside the notebook:", "", *lines])
            notebook.cells.insert(0, v4.new_markdown_cell(text))
        return notebook, resources


def _as_text(name: str) -> str:
    return re.sub(r"[^\w ./-]|_", lambda found: f"&#{ord(found[0])};", name)
