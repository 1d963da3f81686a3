"""Pictures that were handed in beside a notebook, put inside its feedback."""

import base64
import json
import mimetypes
import re
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from nbformat import NotebookNode, from_dict

_KINDS = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
_TAG = re.compile(r"""<img\b[^<>]*?\bsrc\s*=\s*["']([^"'<>]+)["'][^<>]*>""", re.IGNORECASE)
_PICTURE = re.compile(r"""!\[[^\[\]]*\]\(<?((?:[^()<>"\n]|\(\w*\))+)>? ?(?:"[^"]*")?\)""")


def handed_in(graded: NotebookNode, folder: Path, student: str) -> dict[str, Path]:
    """The files beside the submission from which this notebook was made, by their paths there."""
    sources = [cell.source for cell in graded.cells]
    for path in (folder / "autograded" / student).glob("*/*.ipynb"):
        home = folder / "submitted" / student / path.parent.name
        files = {
            file.relative_to(home).as_posix(): file
            for file in sorted(home.rglob("[!.]*"))
            if file.is_file() and not file.is_symlink() and file != home / path.name
        }
        files.pop("timestamp.txt", None)  # nbgrader's own
        if files and _sources(path) == sources:
            return files
    return {}


def _sources(path: Path) -> list[str]:
    try:
        return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
    except (ValueError, LookupError, TypeError):  # another set's damage is reported with that set
        return []


def is_picture(path: Path) -> bool:
    return mimetypes.guess_type(path.name)[0] in _KINDS


def key_of(name: str) -> str:
    """A file's name as an attachment."""
    return "file-" + name.encode(errors="replace").hex()


def _find(address: str, files: dict[str, Path]) -> str | None:
    """Canvas drops folders, and the student's system may ignore capitals."""
    wanted = PurePosixPath(unquote(address).replace("\\", "/"))
    if str(wanted) in files:
        return str(wanted)
    alike = [name for name, path in files.items() if path.name.lower() == wanted.name.lower()]
    return alike[0] if len(alike) == 1 else None


def attach(cell: NotebookNode, files: dict[str, Path]) -> None:
    """Put the pictures that a Markdown cell names inside it."""
    attachments = dict(cell.get("attachments", {}))

    def inside(found: re.Match[str]) -> str:
        address = found[1].strip()
        name = None if address.startswith(("attachment:", "data:")) else _find(address, files)
        if not name or not is_picture(files[name]):
            return found[0]
        kind, content = mimetypes.guess_type(name)[0], files[name].read_bytes()
        attachments[key_of(name)] = from_dict({kind: base64.b64encode(content).decode()})
        return f"![](attachment:{key_of(name)})"

    cell.source = _PICTURE.sub(inside, _TAG.sub(r"![](<\1>)", cell.source))
    if attachments:
        cell.attachments = attachments
