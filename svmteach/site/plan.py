"""Which cells of a chapter a reader may edit, and what the page must know of them."""

import ast
import re
from typing import Any

from nbformat import NotebookNode

from lessonkit.page.statements import reads, statements
from lessonkit.page.worksheet import Worksheet

from . import record

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_EXERCISE = re.compile(r"""\bcheck\(\s*["']([^"']+)["']\s*,""")
_ASKS = re.compile(r"check|practice|(.*_)?exam")


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """The page numbers its cells by their places in this list."""
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def recordings(cell: NotebookNode) -> list[dict[str, Any]]:
    """The figures that the cell showed in the build."""
    data = (output.get("data", {}) for output in cell.outputs)
    return [kinds[record.RECORDING] for kinds in data if record.RECORDING in kinds]


def is_view(output: NotebookNode) -> bool:
    """A view is a widget whose still is Markdown."""
    return {WIDGET_VIEW, "text/markdown"} <= output.get("data", {}).keys()


def views(cell: NotebookNode) -> list[NotebookNode]:
    """The outputs in which the cell showed a view in the build."""
    return list(filter(is_view, cell.outputs))


def _only_draws(cell: NotebookNode) -> bool:
    """Whether its outputs are all figures or views, and its code is just the calls for them."""
    widgets = [
        one for one in cell.outputs if {WIDGET_VIEW, record.RECORDING} & {*one.get("data", ())}
    ]
    work = [one for one in statements(cell.source) if not one.is_import]
    shown = {ast.unparse(one.node) for one in work}  # a bare name shows what was assigned to it
    is_plain = all(isinstance(one.node, ast.Expr) or one.binds & shown for one in work)
    return is_plain and len(widgets) == len(cell.outputs) and bool(widgets) == bool(work)


def is_hidden(cell: NotebookNode) -> bool:
    """Whether its code teaches nothing: it only imports, or only shows something."""
    if {"remove-input", "remove-cell"} & {*cell.metadata.get("tags", ())}:
        return True
    return bool(statements(cell.source)) and _only_draws(cell)


def exercise(cell: NotebookNode) -> str:
    """The number of the exercise that the cell checks, if it checks one."""
    return found[1] if (found := _EXERCISE.search(cell.source)) else ""


def _asks_the_reader(cell: NotebookNode) -> bool:
    try:
        calls = [node for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Call)]
    except SyntaxError:  # IPython's own, such as %timeit
        return False
    names = (getattr(call.func, "attr", getattr(call.func, "id", "")) for call in calls)
    asks = any(map(_ASKS.fullmatch, names)) and not _only_draws(cell)
    return asks or "editable" in cell.metadata.get("tags", ())


def _solution(notebook: NotebookNode, cell: NotebookNode) -> str:
    """The code of the worked solution that follows the cell, and then the cell's last line."""
    after = next(i for i, other in enumerate(notebook.cells) if other is cell) + 1
    text = "".join(following.source for following in notebook.cells[after : after + 1])
    folded = text.partition("<summary>Solution</summary>")[2].partition("</details>")[0]
    code = re.findall(r"```python\n(.*?)```", folded, flags=re.DOTALL)
    return "\n".join([*code, cell.source.rstrip().splitlines()[-1]]) if code else ""


def of(notebook: NotebookNode) -> dict[str, Any]:
    """A cell is editable if it checks or asks something, or uses a name from one that does.

    Any other that is not hidden is a lesson. A reader may change it too, but the cells below run
    only those of its statements that they need.
    """
    cells, uses, editable = code_cells(notebook), dict[int, list[int]](), list[int]()
    sheet = Worksheet([cell.source for cell in cells], ())
    for index, cell in enumerate(cells):
        homes = {sheet.home(name, index) for name in reads(cell.source)}
        used = {earlier for home in uses if home in homes for earlier in (home, *uses[home])}
        uses[index] = sorted(used)
        if used.intersection(editable) or _asks_the_reader(cell):
            editable.append(index)
    solutions = {i: _solution(notebook, cells[i]) for i in editable if exercise(cells[i])}
    return {
        "sources": sheet.sources,
        "editable": editable,
        "uses": uses,
        "shown": [
            i for i, cell in enumerate(cells) if i in editable or recordings(cell) or views(cell)
        ],
        "lessons": [
            i
            for i, cell in enumerate(cells)
            if i not in editable and statements(cell.source) and not is_hidden(cell)
        ],
        "solutions": {index: code for index, code in solutions.items() if code},
    }
