"""What runs in a grading kernel before a student's first cell."""

import os
from typing import Any

from IPython import get_ipython

from svmcore.homework.sheet import mark_as

from .scope import Scope

# However a student's code starts an installer, it must leave the grader's libraries alone.
_NO_INSTALLS = {"PIP_DRY_RUN": "1", "PIP_NO_INDEX": "1", "UV_OFFLINE": "1", "CONDA_DRY_RUN": "1"}
_scopes: list[Scope] = []


def begin(student: str, phrase: str) -> None:
    mark_as(student, phrase)
    os.environ.update(_NO_INSTALLS)
    shell = get_ipython()
    _scopes.append(Scope(shell))

    def show_last_value_only(_: object) -> None:
        # nbgrader takes a test's value for its mark, so that value must be shown.
        shell.ast_node_interactivity = "last_expr"

    shell.events.register("pre_run_cell", show_last_value_only)


def run(source: str, shown: str, answers: list[str], is_test: bool) -> Any:
    """Run one of the master's cells. The grader puts this call in the cell's place."""
    return _scopes[0].run(source, shown, answers, is_test)
