"""Divide Python's archives into what the book was seen to import, and the rest."""

import io
import json
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path

from lessonkit.page.awaited import INDEX

_AT_THE_START = ("stdlib", "numpy", "svmcore")  # as in svm-worker.js
_DIVIDED = ("stdlib", "numpy", "sympy")
_ALWAYS = ("pyodide", "_pyodide")  # it starts in another way under Node, where imports are seen


def _module(file: str) -> str:
    """The name by which a file of an archive is imported. Data have none."""
    if not file.endswith((".pyc", ".so")):
        return ""
    return file.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def _packed(files: Mapping[str, bytes]) -> bytes:
    """It is compressed later as a whole, which is smaller than file by file."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def _unused(files: Collection[str], imported: Collection[str]) -> list[str]:
    modules = {file: module for file in files if (module := _module(file))}
    if not any(module in imported for module in modules.values()):
        return []  # nothing is known of this library, so it stays whole
    return [
        file
        for file, module in modules.items()
        if module not in imported and module.partition(".")[0] not in _ALWAYS
    ]


def divided(archives: Mapping[str, Path], imported: Collection[str]) -> dict[str, bytes]:
    """Each part's zip. "more-numpy" is the rest of "numpy", and so on. No module is in none."""
    parts: dict[str, dict[str, bytes]] = {}
    for part, path in archives.items():
        with zipfile.ZipFile(path) as archive:
            files = parts[part] = {name: archive.read(name) for name in archive.namelist()}
        if part in _DIVIDED and (unused := _unused(files, imported)):
            parts[f"more-{part}"] = {name: files.pop(name) for name in unused}
    later = {
        part: sorted(filter(None, map(_module, files)))
        for part, files in parts.items()
        if part not in _AT_THE_START
    }
    parts["svmcore"][INDEX] = json.dumps(later).encode()
    return {part: _packed(files) for part, files in parts.items()}
