"""In the build, try each figure and worked solution as a page would, and pack the package."""

import json
from pathlib import Path
from typing import Any

from lessonkit.page.session import Session

from .packing import pack

_PACKAGE = Path(__file__).parents[2]
_NOT_FOR_THE_PAGE = ("_course/", "homework/", "jupyter/")


def _tried(page: dict[str, Any]) -> dict[str, Any]:
    session, cells, solutions = Session(json.dumps(page)), {}, {}
    for cell in page["shown"]:
        session.handle(json.dumps({"cell": cell, "afresh": True}))
        cells[cell] = session.outputs(cell)
    for cell, solution in page["solutions"].items():
        session.handle(json.dumps({"cell": int(cell), "answers": {cell: solution}}))
        outputs = session.outputs(int(cell))["outputs"]
        solutions[cell] = next((o["library"] for o in outputs if o.get("library")), "")
    return {"cells": cells, "lacks": solutions}


def main(pages: dict[str, Any]) -> dict[str, Any]:
    """For each page, its cells' outputs and the libraries that its worked solutions lack."""
    names = sorted(path.relative_to(_PACKAGE).as_posix() for path in _PACKAGE.rglob("*.py"))
    wanted = [name for name in names if not name.startswith(_NOT_FOR_THE_PAGE)]
    files = ((f"svmcore/{name}", (_PACKAGE / name).read_bytes()) for name in wanted)
    pack(files, Path("/scratch/svmcore.zip"))
    return {name: _tried(page) for name, page in pages.items()}
