"""Make the chapters live: try their cells in Pyodide, and mark in each page what works there."""

import json
import shutil
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from ..edition import own_code
from . import plan, runtime

_NO_FRAME = ("controls", "presets", "settings", "can_change")


def _library(result: dict[str, Any]) -> str:
    return next((output["library"] for output in result["outputs"] if output.get("library")), "")


def _mark_figures(index: int, cell: NotebookNode, tried: dict[str, Any], editable: bool) -> None:
    """Give each recording either what the page needs to make it live, or the reason why not."""
    figures = [output for output in tried["outputs"] if output["kind"] == "figure"]
    library = _library(tried)
    # An editable cell may draw fresh numbers, and SMO's path differs between processors.
    may_differ = editable or "step-counts" in cell.metadata.get("tags", ())
    for number, recording in enumerate(plan.recordings(cell)):
        figure = figures[number] if number < len(figures) else None
        if figure and (may_differ or figure["text"] == recording["description"]):
            if figure["can_change"]:
                place = {"cell": index, "figure": number}
                recording["live"] = place | {name: figure[name] for name in _NO_FRAME}
        elif library:
            recording["lacks"] = library
        else:
            instead = figure or (tried["outputs"] or [{"text": "nothing"}])[-1]
            print(
                f"This cell's figure is not live:\n{cell.source}\n"
                f"The browser's Python gives something else: {instead['text']}",
                flush=True,
            )


def _mark_views(index: int, cell: NotebookNode, tried: dict[str, Any]) -> list[str]:
    """Give each view that works in the browser its description. The result is their exercises."""
    views = [output for output in tried["outputs"] if output["kind"] == "view"]
    exercises = []
    for number, output in enumerate(plan.views(cell)):
        view = views[number] if number < len(views) else None
        trouble = (
            view["trouble"] if view else (tried["outputs"] or [{"text": "Nothing."}])[-1]["text"]
        )
        if trouble:
            print(f"This cell is not live:\n{cell.source}\nIn the browser's Python: {trouble}")
        elif view:
            shown = {name: view[name] for name in ("script", "styles", "description")}
            output.metadata["live"] = {"cell": index, "view": number} | shown
            exercises.append(view["description"].get("exercise", ""))
    return exercises


def _editor(name: str, index: int, cell: NotebookNode, page: dict[str, Any]) -> dict[str, Any]:
    key = plan.exercise(cell) or f"{name}/cell {cell.get('id', index)}"
    return {"key": key, "exercise": plan.exercise(cell), "uses": page["uses"][index]}


def _mark_lesson(cell: NotebookNode, result: dict[str, Any]) -> dict[str, Any]:
    errors = [output["text"] for output in result["outputs"] if output["kind"] == "error"]
    if errors and not _library(result):
        print(f"This cell is not live:\n{cell.source}\nIn the browser's Python: {errors[0]}")
    return {"is_lesson": True, "lacks": _library(result), "digest": result["digest"]}


def _topics(cells: list[NotebookNode]) -> list[str]:
    """Those that the page's study views offer."""
    views = (output.metadata.get("live", {}) for cell in cells for output in plan.views(cell))
    return [name for view in views for name in view.get("description", {}).get("topics", ())]


def _mark(
    name: str, notebook: NotebookNode, page: dict[str, Any], tried: dict[str, Any]
) -> dict[str, Any]:
    cells, editors, places = plan.code_cells(notebook), {}, dict[str, int]()
    if failures := [
        f"The solution of exercise {plan.exercise(cells[int(index)])} fails: {trouble}"
        for index, trouble in tried["failures"].items()
    ]:
        raise ValueError("\n".join(failures))
    for index in page["shown"]:
        cell, result = cells[index], tried["cells"][str(index)]
        _mark_figures(index, cell, result, index in page["editable"])
        exercises = _mark_views(index, cell, result)
        if index in page["editable"] and not _library(result):
            exercises.append(plan.exercise(cell))
            lacks = tried["lacks"].get(str(index), "")
            about = {"lacks": lacks, "digest": result["digest"]}
            editors[index] = _editor(name, index, cell, page) | about
            cell.metadata.is_editor = True
        places |= {exercise: index for exercise in exercises if exercise}
    for index in page["lessons"]:
        lesson = _mark_lesson(cells[index], tried["cells"][str(index)])
        editors[index] = _editor(name, index, cells[index], page) | lesson
    for index in {*page["shown"], *page["lessons"]}:
        cells[index].metadata.tags = [*cells[index].metadata.get("tags", ()), f"svm-cell-{index}"]
    given = {"sources": page["sources"], "editable": page["editable"], "topics": _topics(cells)}
    return given | {"page": name, "editors": editors, "exercises": places}


def try_and_install(plans: dict[str, Any], scratch: Path, book: Path) -> tuple[Any, Any]:
    """What the pages showed in Pyodide, and the description of the Python now in `book`."""
    python = runtime.prepared()
    print("Trying the figures and exercises in the browser's Python", flush=True)
    own_code.write(scratch / "own")
    libraries = runtime.libraries(python).values()
    tried = runtime.in_pyodide("trial", plans, scratch, python / "pyodide", *libraries)
    installed = runtime.install(python, scratch / "svmcore.zip", book)
    shutil.rmtree(scratch)
    return tried, installed


def enliven(notebooks: dict[str, NotebookNode], scratch: Path, book: Path) -> dict[str, Any]:
    """Mark the notebooks, put Python in `book`, and give each page's data by the page's name."""
    plans = {name: plan.of(notebook) for name, notebook in notebooks.items()}
    plans = {name: page for name, page in plans.items() if page["shown"] or page["lessons"]}
    if not plans:
        return {}
    tried, python = try_and_install(plans, scratch, book)
    return {
        name: _mark(name, notebooks[name], page, tried[name]) | {"python": python}
        for name, page in plans.items()
    }


def data_cell(data: dict[str, Any]) -> NotebookNode:
    """A cell that carries the page's data, unseen."""
    text = json.dumps(data).replace("<", r"\u003c")
    script = f'<script type="application/json" id="svm-page">{text}</script>'
    return nbformat.v4.new_markdown_cell(f"```{{raw}} html\n{script}\n```")


def progress(notebooks: dict[str, NotebookNode], pages: dict[str, Any]) -> str:
    """For the contents page: every exercise, which progress.js marks as solved or not."""
    rows = []
    for name, data in pages.items():
        texts = (cell.source for cell in notebooks[name].cells if cell.cell_type == "markdown")
        lines = (line for text in texts for line in text.splitlines())
        title = next((line[2:] for line in lines if line.startswith("# ")), name)
        links = [
            f'<a href="{escape(name)}.html#svm-cell-{index}" '
            f'data-key="{escape(exercise)}">{escape(exercise)}</a>'
            for exercise, index in data["exercises"].items()
        ]
        if links:
            rows.append(f"<li><span>{escape(title)}</span> {' '.join(links)}</li>")
    if not pages:
        return ""
    topics = escape(json.dumps(sorted({t for data in pages.values() for t in data["topics"]})))
    listed = f'<div class="svm-progress" data-topics="{topics}"><ul>{"".join(rows)}</ul></div>'
    return f"\n\n## Your answers\n\n```{{raw}} html\n{listed}\n```\n"
