"""Run one notebook, and turn the outputs that need a kernel into ones that do not."""

import base64
import hashlib
import json
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from lessonkit.page.markdown import as_html

from ..jupyter.sockets import private_sockets
from . import plan, record

FIGURES = "_static/figures"
_CHOICE = '<details class="svm-choice"'


def run(path: Path) -> nbformat.NotebookNode:
    """The notebook with fresh outputs. A failure is a ValueError that names it."""
    extension = [
        f"--ext={record.__name__}",
        "--IPKernelApp.reraise_ipython_extension_failures=True",
        "--log-level=CRITICAL",  # a busy kernel would log the interrupt that ends it
    ]
    try:
        with private_sockets() as config:
            notebook = NotebookClient(
                nbformat.read(path, as_version=4),
                kernel_name="python3",
                extra_arguments=extension,
                config=config,
                timeout=600,
                shutdown_kernel="immediate",  # asked politely, it may print a traceback as it ends
                store_widget_state=False,
                coalesce_streams=True,
                resources={"metadata": {"path": path.parent}},
            ).execute()
    except (ValueError, CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise ValueError(f"{path.name} does not run from top to bottom.\n{error}") from error
    # An error while a figure is being recorded becomes an output, and does not stop the cell.
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                cause = f"{output.ename}: {output.evalue}"
                raise ValueError(f"{path.name} fails in this cell:\n{cell.source}\n{cause}")
    return notebook


def _note(text: str) -> str:
    return f'<p class="svm-note">{escape(text)}</p>' if text else ""


def _what_needs_a_kernel(recording: dict[str, Any]) -> str:
    can_drag, has_more = recording["can_drag"], recording["has_more_controls"]
    if not (can_drag or has_more):
        lacks = recording["has_controls"] and recording.get("lacks")
        return f"This figure needs {lacks}, so it replays stored pictures." if lacks else ""
    needed = recording.get("lacks") or "a kernel"
    if not recording["has_controls"]:
        return f"This is a still picture. To move it you need {needed}: run the chapter in Jupyter."
    needs = {
        (True, True): "Dragging, and further controls, need",
        (True, False): "Dragging needs",
        (False, True): "Further controls need",
    }
    return (
        f"The controls above work here. {needs[can_drag, has_more]} {needed}: "
        "run the chapter in Jupyter."
    )


def _figure(recording: dict[str, Any], source: Path) -> str:
    """Save a figure's files under `source`, and give the HTML that shows them."""
    name = hashlib.sha256(recording["replay"].encode()).hexdigest()[:16]
    stem = f"{FIGURES}/{name}"
    (source / f"{stem}.png").write_bytes(base64.b64decode(recording["still"]))
    # A script, not JSON: a page that is opened from a folder may not fetch a file.
    (source / f"{stem}.js").write_text(f'document.currentScript.replay="{recording["replay"]}";')
    live = f' data-live="{escape(json.dumps(recording["live"]))}"' if "live" in recording else ""
    return (
        f'<div class="svm-replay" data-script="{stem}.js"{live}>'
        f'<img src="{stem}.png" alt="{escape(recording["description"])}"></div>'
        f"{_note(_what_needs_a_kernel(recording))}"
    )


def _picture(output: nbformat.NotebookNode, source: Path) -> str:
    """A plain picture, with its text alternative, which MyST-NB would leave out."""
    content, about = (
        base64.b64decode(output.data["image/png"]),
        output.metadata.get("image/png", {}),
    )
    file = f"{FIGURES}/{hashlib.sha256(content).hexdigest()[:16]}.png"
    (source / file).write_bytes(content)
    width = f' width="{int(about["width"])}"' if "width" in about else ""
    alternative = about.get("alt") or output.data.get("text/plain", "")
    return f'<img src="{file}" alt="{escape(alternative)}"{width}>'


def _view(output: nbformat.NotebookNode) -> str:
    """The still, which views.js replaces if the view works in the browser's Python."""
    still = as_html(output.data["text/markdown"])
    if "live" not in output.metadata:
        note = _note(output.data.get(record.NOTE, record.UNCHECKED))
        return f'<div class="svm-view">{still}</div>{note}'
    live = escape(json.dumps(output.metadata.live))
    return f'<div class="svm-view" data-view="{live}">{still}</div>'


def _html(text: str) -> nbformat.NotebookNode:
    return nbformat.v4.new_output("display_data", {"text/html": text})


def _without_kernel(output: nbformat.NotebookNode, source: Path) -> list[nbformat.NotebookNode]:
    data = output.get("data", {})
    if record.RECORDING in data:
        return [_html(_figure(data[record.RECORDING], source))]
    if plan.is_view(output):
        return [_html(_view(output))]
    if record.NOTE in data:
        return [_html(_note(data[record.NOTE]))]
    if "text/markdown" in data and "text/html" not in data:
        return [_html(as_html(data["text/markdown"]))]
    is_widget = data.pop(plan.WIDGET_VIEW, None)
    if "image/png" in data and "text/html" not in data:
        note = "This needs a kernel: run the chapter in Jupyter." if is_widget else ""
        return [_html(_picture(output, source) + _note(note))]
    return [] if is_widget else [output]  # a widget with no still is a progress bar, say


def _part_played(cell: nbformat.NotebookNode) -> str:
    if not plan.is_hidden(cell) and cell.source.strip():
        return "svm-lesson"
    return "remove-input" if cell.outputs else "remove-cell"


def make_static(notebook: nbformat.NotebookNode, source: Path) -> None:
    """Replace the notebook's widgets, saving the figures' files under `source`."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            if not cell.metadata.get("is_editor"):
                cell.metadata.tags = sorted({*cell.metadata.get("tags", ()), _part_played(cell)})
            cell.outputs = [new for old in cell.outputs for new in _without_kernel(old, source)]


def name_predictions(notebook: nbformat.NotebookNode, page: str) -> None:
    """Give each choice the key under which the record keeps its prediction, as in Jupyter."""
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            key = escape(f"{page}/{cell.get('id', index)}")
            cell.source = cell.source.replace(_CHOICE, f'{_CHOICE} data-prediction="{key}"')
