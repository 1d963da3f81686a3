"""Run notebooks and save their outputs, with a still for each figure and no widget state.

Usage: python tools/refresh_notebooks.py [NOTEBOOK ...]      (default: all of them)
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from svmteach.jupyter.sockets import private_sockets

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILLS = {"image/png", "text/markdown"}
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def execute(notebook: nbformat.NotebookNode, allow_errors: bool = False) -> None:
    """Run a notebook from top to bottom in a fresh kernel, and keep the outputs worth saving."""
    with private_sockets() as config:
        NotebookClient(
            notebook,
            config=config,
            timeout=600,
            allow_errors=allow_errors,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": NOTEBOOKS}},
        ).execute()
    for cell in notebook.cells:
        for output in list(cell.get("outputs", [])):
            # A widget with no still, such as a progress bar, means nothing without its kernel.
            data = output.get("data", {})
            if data.pop(WIDGET_VIEW, None) and not data.keys() & STILLS:
                cell.outputs.remove(output)


def refresh(path: Path) -> bool:
    """Bring a notebook's outputs up to date, and say whether the file changed."""
    notebook = nbformat.read(path, as_version=4)
    execute(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    text = nbformat.writes(notebook) + "\n"
    if text == path.read_text(encoding="utf-8"):
        return False
    path.write_text(text, encoding="utf-8", newline="\n")
    return True


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb"))):
        print(f"{path.name}: {'refreshed' if refresh(path) else 'unchanged'}", flush=True)
