"""Modules that are in the book, but that the worker has not yet fetched."""

import importlib
import json
import site
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

INDEX = "awaited.json"  # among the installed packages: the modules of each part that comes later


class Wanted(BaseException):
    """The worker must fetch a part, which it cannot do while Python runs, and ask again."""


class Awaited:
    """An import hook that stops Python at such a module, and names its part in `wanted`."""

    def __init__(self) -> None:
        self._home, self.wanted = Path(site.getsitepackages()[0]), ""
        index = self._home / INDEX
        later = json.loads(index.read_bytes()) if index.exists() else {}
        self._parts = {module: part for part, modules in later.items() for module in modules}

    def find_spec(self, name: str, *_: Any) -> None:
        if name in self._parts:
            self.wanted = self._parts[name]
            raise Wanted

    def add(self, part: str, file: str) -> None:
        """Install a part from its archive, which is then deleted."""
        with zipfile.ZipFile(file) as archive:
            if part == "more-stdlib":  # its packages look for their modules in Pyodide's archive
                with zipfile.ZipFile(next(p for p in sys.path if p.endswith(".zip")), "a") as whole:
                    for member in archive.infolist():
                        whole.writestr(member, archive.read(member))
            else:
                archive.extractall(self._home)
        Path(file).unlink()
        self._parts = {module: other for module, other in self._parts.items() if other != part}
        importlib.invalidate_caches()
        # A package whose import was stopped starts again, and so must its modules.
        for name in sorted(sys.modules):
            package = name.rpartition(".")[0]
            if package and package not in sys.modules:
                del sys.modules[name]

    def warm_up(self, library: str) -> str:
        """Import it now, when no time limit runs. The result is a part that it wants, if any."""
        self.wanted = ""
        with suppress(Wanted):
            importlib.import_module(library)
        return self.wanted
