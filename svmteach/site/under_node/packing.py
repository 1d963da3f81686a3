"""Compile libraries to archives of bytecode. From source, a browser takes seconds longer."""

import marshal
import re
import site
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_UNUSED = re.compile(r"(^|/)(tests|benchmarks|f2py|include|licenses)/|\.(pyi|pxd|a|pc)$|/RECORD$")
_NO_SOURCE = bytes(12)  # the rest of a .pyc file's header, which would describe its source


def pack(files: Iterable[tuple[str, bytes]], path: Path, home: str = "") -> None:
    """Write the same archive every time. `home` is where a traceback says that the files are."""
    home = home or site.getsitepackages()[0]
    with zipfile.ZipFile(path, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, content in files:
            if name.endswith(".py"):
                code = compile(content, f"{home}/{name}", "exec", dont_inherit=True)
                name, content = f"{name}c", MAGIC_NUMBER + _NO_SOURCE + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def _contents(paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    for path in paths:
        with zipfile.ZipFile(f"/scratch/{path}") as archive:
            for name in archive.namelist():
                if not name.endswith("/") and not _UNUSED.search(name):
                    yield name, archive.read(name)


def main(parts: dict[str, list[str]]) -> None:
    """Join the archives of each part into one."""
    for part, paths in parts.items():
        pack(_contents(paths), Path(f"/scratch/{part}.zip"), "/lib" if part == "stdlib" else "")
