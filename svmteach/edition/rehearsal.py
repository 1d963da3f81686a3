"""Try the solution of each exercise and topic of an instructor's, before students do."""

import re
from dataclasses import replace
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from svmcore import choices, material

from .. import course
from ..jupyter.sockets import private_sockets
from ..site import plan
from . import fitting, students

_ASKS = re.compile(r"@(\w+\.)*(exercise|topic)\(|\b(ask|check|practice)\(")
_TRIES = "svm-tries"  # the metadata of a cell that is added here: what it tries
_LAST = f"from {__package__}.own_solutions import try_all\ntry_all()"


def _work(notebook: NotebookNode) -> set[str]:
    """The code of its cells, and of its worked solutions."""
    cells = plan.code_cells(notebook)
    return {
        *(cell.source for cell in cells if cell.source),
        *plan.of(notebook)["solutions"].values(),
    }


def _is_as_it_came(name: Path, notebook: NotebookNode) -> bool:
    """The course's own tests have tried those."""
    number, ours = fitting.number_of(name), course.HOME / name
    is_ours = ours.is_file() and (number is None or number in material.chapters())
    return is_ours and _work(notebook) <= _work(nbformat.read(ours, as_version=4))


def _with_solutions(notebook: NotebookNode) -> NotebookNode:
    code = plan.code_cells(notebook)
    solutions, tried = plan.of(notebook)["solutions"], []
    for index, cell in enumerate(code):
        tried.append(new_code_cell(cell.source, metadata={"tags": cell.metadata.get("tags", [])}))
        if index in solutions:
            tried.append(new_code_cell(solutions[index], metadata={_TRIES: plan.exercise(cell)}))
    return new_notebook(cells=[*tried, new_code_cell(_LAST, metadata={_TRIES: ""})])


def _trouble(cell: NotebookNode, name: str) -> str:
    """What is wrong with a cell that has been run, if anything is."""
    errors = [f"{one.ename}: {one.evalue}" for one in cell.outputs if one.output_type == "error"]
    texts = [one.get("text") or one.get("data", {}).get("text/plain", "") for one in cell.outputs]
    if _TRIES not in cell.metadata:
        is_fault = errors and "raises-exception" not in cell.metadata.tags
        return f"{name} fails in this cell:\n{cell.source}\n{errors[0]}" if is_fault else ""
    if number := cell.metadata[_TRIES]:
        said = (errors or texts or ["It shows no verdict."])[-1]
        is_right = said.startswith("✓")
        return "" if is_right else f"The solution of exercise {number} fails, in {name}: {said}"
    if errors:
        return f"The modules of `material` cannot be loaded. {errors[0]}"
    return "".join(one.get("data", {}).get("text/x-troubles", "") for one in cell.outputs)


def _run(notebook: NotebookNode, name: str, folder: Path) -> list[str]:
    notebook = _with_solutions(notebook)
    try:
        with private_sockets() as config:
            NotebookClient(
                notebook,
                kernel_name="python3",
                extra_arguments=["--log-level=CRITICAL"],
                config=config,
                timeout=600,
                allow_errors=True,
                shutdown_kernel="immediate",
                store_widget_state=False,
                resources={"metadata": {"path": folder}},
            ).execute()
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        return [f"{name} does not run from top to bottom.\n{error}"]
    return [trouble for cell in notebook.cells if (trouble := _trouble(cell, name))]


def rehearse(home: Path) -> None:
    """Raise a ValueError that names each exercise or topic whose own solution fails."""
    made = students.edition(home, replace(choices.read(home), solutions=True))
    notebooks = {"": new_notebook()} if made.choices.material else {}
    for name, content in made.files.items():
        if name.match("notebooks/*.ipynb"):
            notebook = nbformat.reads(content.decode("utf-8-sig"), as_version=4)
            asks = any(_ASKS.search(cell.source) for cell in plan.code_cells(notebook))
            if asks and not _is_as_it_came(name, notebook):
                notebooks[name.name] = notebook
    if len(notebooks) > 1:
        notebooks.pop("", None)  # each run ends with the modules
    if not notebooks:
        return
    print("Trying the solutions of your own exercises", flush=True)
    with students.staged(home, made) as folder:
        for title, notebook in notebooks.items():
            if troubles := _run(notebook, title, folder / choices.CONTENTS.parent):
                raise ValueError("\n".join(troubles))
