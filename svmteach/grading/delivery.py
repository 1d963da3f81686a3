"""One student's files in a download: which is the notebook, and what belongs beside it."""

import codecs
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from .download_names import Label, label_in
from .records import digest

MOST_BESIDE = 100  # files


@dataclass
class File:
    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]

    @property
    def is_notebook(self) -> bool:
        return self.parts[-1].lower().endswith(".ipynb")

    def _labelled(self) -> tuple[int, Label | None]:
        """Canvas makes no folders, so ID/hw1_2025_10_03.ipynb is a student's own name."""
        for depth, part in enumerate(self.parts):
            if (label := label_in(part)) and (depth == 0 or label.system == "Moodle"):
                return depth, label
        return 0, None

    @property
    def label(self) -> Label | None:
        return self._labelled()[1]

    @property
    def own_path(self) -> PurePosixPath:
        """As the student named it, in characters that every system allows."""
        depth, label = self._labelled()
        parts = (label.rest if label else "", *self.parts[depth + 1 :])
        own = list(filter(None, parts)) or self.parts[-1:]
        return PurePosixPath(*(re.sub(r'[\x00-\x1f\\:*?"<>|]|[. ]$', "_", part) for part in own))


@dataclass
class Delivery:
    label: Label | None
    notebook: bytes
    notebook_version: str
    beside: dict[str, bytes]  # by path from the notebook's folder

    @property
    def version(self) -> str:
        """It starts with the notebook's, so that records tell which of the two has changed."""
        if not self.beside:
            return self.notebook_version
        files = (name + digest(content) for name, content in sorted(self.beside.items()))
        return f"{self.notebook_version}+{digest(''.join(files).encode(errors='replace'))}"


def _content(file: File) -> bytes:
    try:
        return file.read()
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(
            f"the zip is damaged or locked: {re.sub('<.*>', '', str(error))}"
        ) from None


def _first_name(file: File) -> PurePosixPath:
    """Canvas turns mine.py into mine-1.py when it is handed in again."""
    path = file.own_path
    if file.label and file.label.system == "Canvas":
        return path.with_name(re.sub(r"(?<=.)-\d+(?=\.\w+$)", "", path.name))
    return path


def _notebook(files: list[File], template: Path, largest: int) -> File:
    """The one with the work in it. A name proves little: hw1.ipynb may be the untouched copy."""
    notebooks = [file for file in files if file.is_notebook]
    if any(file.size > largest for file in notebooks):
        raise ValueError(f"the notebook is over {largest // 10**6} MB; clear its outputs")
    untouched = template.read_bytes() if template.exists() else b""
    signs: list[Callable[[File], bool]] = [
        lambda file: b"STUDENT_ID" in _content(file),
        lambda file: f'"{template.parent.name}\\"'.encode() in _content(file),
        lambda file: _content(file) != untouched,
        lambda file: b"STUDENT_ID" in _content(file) or _first_name(file).name == template.name,
    ]
    for sign in signs:
        if len(notebooks) > 1:
            notebooks = list(filter(sign, notebooks)) or notebooks
    notebooks = list({_first_name(file): file for file in notebooks}.values())
    if len(notebooks) != 1:
        names = ", ".join(file.parts[-1] for file in (notebooks or files)[:4])
        cure = ". Delete all but one from the unpacked zip, and collect that" if notebooks else ""
        raise ValueError(
            f"expected one .ipynb file, found {len(notebooks)}; handed in {names}{cure}"
        )
    return notebooks[0]


def unpack(files: list[File], template: Path, largest: int) -> Delivery:
    """`largest` bytes are allowed for the notebook, and as many again for all the other files."""
    files = sorted(files, key=lambda file: file.label.file if file.label else 0)  # newest last
    notebook = _notebook(files, template, largest)
    others = [file for file in files if file is not notebook]
    if len(others) > MOST_BESIDE or sum(file.size for file in others) > largest:
        raise ValueError(
            f"there are over {MOST_BESIDE} files or {largest // 10**6} MB beside the notebook. "
            "Delete some from the unpacked zip, and collect that"
        )
    # Under both names: fig-1.png may be the student's own name, or Canvas's for fig.png. An own
    # name wins, unless the folder holds an earlier submission too.
    named = [(_first_name(file), file) for file in others]
    own = [(file.own_path, file) for file in others]
    has_earlier = any(name == _first_name(notebook) for name, _ in named)
    home, beside = notebook.own_path.parent, {}
    for path, file in own + named if has_earlier else named + own:
        path = path.relative_to(home) if home in path.parents else path
        # nbgrader would read timestamp.txt as the time of handing in.
        if str(path).lower() in (template.name.lower(), "timestamp.txt"):
            path = path.with_stem(f"{path.stem}-other")
        beside[str(path)] = _content(file)
    content = _content(notebook)
    return Delivery(notebook.label, content.removeprefix(codecs.BOM_UTF8), digest(content), beside)
