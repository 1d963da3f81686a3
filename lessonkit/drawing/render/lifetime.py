"""Figures and cells: whether a cell is running, and freeing the figures of its last run."""

import threading

import ipywidgets as widgets
from IPython import get_ipython

_made_by_cell: dict[str, tuple[str, list[widgets.Widget]]] = {}
_running = threading.Event()

if _shell := get_ipython():
    _shell.events.register("pre_run_cell", lambda _: _running.set())
    _shell.events.register("post_run_cell", lambda _: _running.clear())


def is_cell_running() -> bool:
    """Newer kernels take a widget's messages in a thread of their own, beside a running cell."""
    return _running.is_set()


def close_tree(widget: widgets.Widget) -> None:
    """Close a widget, its layout, style and channel, and all the widgets inside it."""
    parts = [getattr(widget, name, None) for name in ("layout", "style", "channel")]
    for part in [*getattr(widget, "children", ()), *parts]:
        if isinstance(part, widgets.Widget):
            close_tree(part)
    widget.unobserve_all()
    widget.close()


def close_on_rerun(widget: widgets.Widget) -> None:
    """Close what an earlier run of the current cell made, and mark this widget for the next.

    ipywidgets would keep them all for ever.
    """
    request = getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:
        return
    run = request["header"]["msg_id"]
    earlier_run, made = _made_by_cell.get(cell, (run, []))
    while earlier_run != run and made:
        close_tree(made.pop())
    _made_by_cell[cell] = (run, [*made, widget])
