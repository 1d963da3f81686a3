"""In the build, try each figure, view and worked solution as a page would, and pack the code."""

import json
import sys
from pathlib import Path
from typing import Any

from lessonkit.answers import expect, limits
from lessonkit.page.session import Session
from lessonkit.page.worksheet import Failure
from lessonkit.views import View

from .packing import pack

_SOURCE = Path(__file__).parents[3]
_OWN = Path("/scratch/own")  # what the course adds or replaces: see edition/own_code.py
_FOR_THE_PAGE = ("lessonkit", "svmcore", "svmbook")


def _rehearsed(view: View) -> str:
    try:
        return view.rehearse()
    except Exception as error:
        return Failure(error).message


def _tried(page: dict[str, Any]) -> dict[str, Any]:
    session, cells, solutions, failures = Session(json.dumps(page), slowness=10), {}, {}, {}
    for cell in page["shown"]:
        session.handle(json.dumps({"cell": cell, "afresh": True}))
        cells[cell] = session.outputs(cell)
        for value, output in zip(session.sheet.shown[cell], cells[cell]["outputs"], strict=True):
            if output["kind"] == "view":
                output["trouble"] = _rehearsed(value)
    for cell in sorted({*page["lessons"]} - {*page["shown"]}):
        session.handle(json.dumps({"cell": cell, "afresh": True}))
        cells[cell] = session.outputs(cell)
    for cell, solution in page["solutions"].items():
        session.handle(json.dumps({"cell": int(cell), "answers": {cell: solution}}))
        outputs = session.outputs(int(cell))["outputs"]
        solutions[cell] = next((o["library"] for o in outputs if o.get("library")), "")
        last = outputs[-1] if outputs else {"text": "It shows no verdict."}
        if not solutions[cell] and last.get("state") != "right":
            failures[cell] = last["text"]
    return {"cells": cells, "lacks": solutions, "failures": failures}


def main(pages: dict[str, Any]) -> dict[str, Any]:
    """For each page, its cells' outputs and what its worked solutions lack or get wrong."""
    paths = [
        path.relative_to(_SOURCE)
        for package in _FOR_THE_PAGE
        for path in sorted((_SOURCE / package).rglob("*"))
        if path.suffix in (".py", ".pyi")
    ]
    wanted = [path for path in paths if "homework" not in path.parts]
    places = {path: _SOURCE / path for path in wanted}
    places |= {path.relative_to(_OWN): path for path in sorted(_OWN.rglob("*.py"))}
    sys.path.append(str(_OWN))
    files = ((path.as_posix(), place.read_bytes()) for path, place in places.items())
    pack(files, Path("/scratch/svmcore.zip"))
    tried = {name: _tried(page) for name, page in pages.items()}
    limits.FORMULA_SECONDS = 600
    expect.formula("a² + 2a + 1", "(a + 1)**2", "a")  # a reader may type one in any book
    Path("/scratch/imported.txt").write_text("\n".join(sys.modules), encoding="utf-8")
    return tried
