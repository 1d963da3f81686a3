"""Free a cell's old figures when it is run again. ipywidgets would keep them for ever."""

import ipywidgets as widgets
from IPython import get_ipython

_made_by_cell: dict[str, tuple[str, list[widgets.Widget]]] = {}


def close_tree(widget: widgets.Widget) -> None:
    """Close a widget, its layout, style and channel, and all the widgets inside it."""
    parts = [getattr(widget, name, None) for name in ("layout", "style", "channel")]
    for part in [*getattr(widget, "children", ()), *parts]:
        if isinstance(part, widgets.Widget):
            close_tree(part)
    widget.unobserve_all()
    widget.close()


def close_on_rerun(widget: widgets.Widget) -> None:
    """Close what an earlier run of the current cell made, and mark this widget for the next."""
    request = getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:
        return
    run = request["header"]["msg_id"]
    earlier_run, made = _made_by_cell.get(cell, (run, []))
    while earlier_run != run and made:
        close_tree(made.pop())
    _made_by_cell[cell] = (run, [*made, widget])
