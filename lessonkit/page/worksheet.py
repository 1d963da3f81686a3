"""Run one cell of a chapter, and of the other cells only the statements that it depends on.

So a figure does not wait for SymPy, nor fail for want of cvxpy, because its chapter imports them.
Each cell has its own names, and takes any other from the nearest cell above that sets it.
"""

import ast
import linecache
import traceback
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any

from .statements import Statement, reads, statements


class Worksheet:
    """`sources` are the code cells. A reader may replace those that are `editable`."""

    def __init__(self, sources: Sequence[str], editable: Collection[int]) -> None:
        self.sources, self.editable = list(sources), editable
        self.shown: dict[int, list[Any]] = {}  # the outputs of each cell that has run
        self.just_run: list[int] = []
        self._names: dict[int, dict[str, Any]] = defaultdict(lambda: {"__name__": "__main__"})
        self._done: dict[int, set[Statement]] = defaultdict(set)
        self._outputs: list[list[Any]] = []

    def display(self, *values: Any, **_: Any) -> None:
        """Add to the outputs of the cell that is running."""
        for value in values:
            if hasattr(type(value), "_ipython_display_"):
                value._ipython_display_()
            elif self._outputs:
                self._outputs[-1].append(value)

    def replace(self, cell: int, source: str) -> None:
        """Give a cell new code. What was worked out from the old is worked out again if wanted."""
        self.sources[cell] = source
        self.shown.pop(cell, None)
        stale = {cell}
        for other in range(cell + 1, len(self.sources)):
            if any(self.home(name, other) in stale for name in reads(self.sources[other])):
                stale.add(other)
        for other in stale.difference(self.editable):
            self._names.pop(other, None)
            self._done.pop(other, None)

    def run(self, cell: int) -> None:
        """Run a whole cell. An error becomes its last output."""
        self._outputs.append(outputs := [])
        try:
            self._run(cell)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            outputs.append(Failure(error))
        finally:
            self._outputs.pop()
        self.shown[cell] = outputs
        self.just_run.append(cell)

    def _run(self, cell: int) -> None:
        source, file = self.sources[cell], f"<cell {cell}>"
        linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
        body = ast.parse(source, file).body
        self._names.pop(cell, None)
        self._done.pop(cell, None)
        self._provide(reads(source), cell)
        last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
        exec(compile(ast.Module(body, []), file, "exec"), self._names[cell])
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), file, "eval"), self._names[cell])
            if value is not None and not source.rstrip().endswith(";"):
                self.display(value)
        self._done[cell] = set(statements(source))  # the cells below see the objects that it showed

    def home(self, name: str, cell: int) -> int | None:
        """The nearest cell above that sets the name, or else one below that the reader has run."""
        below = [other for other in self.shown if other > cell and other in self.editable]
        for other in [*reversed(range(cell)), *below]:
            if any(name in statement.binds for statement in statements(self.sources[other])):
                return other
        return None

    def _provide(self, names: Collection[str], cell: int) -> None:
        for name in names:
            if name in self._names[cell] or (home := self.home(name, cell)) is None:
                continue
            if home not in self.editable:
                self._work_out(name, home)
            elif home not in self.shown:
                self.run(home)
            if name in self._names[home]:
                self._names[cell][name] = self._names[home][name]
            elif home < cell and not any(isinstance(o, Failure) for o in self.shown.get(home, ())):
                self._provide([name], home)  # it was set only in a branch that was not taken
                if name in self._names[home]:
                    self._names[cell][name] = self._names[home][name]

    def _work_out(self, name: str, cell: int) -> None:
        """Run a cell silently, as far as the last statement that has a part in this name."""
        every = statements(self.sources[cell])
        last = max(i for i, s in enumerate(every) if name in s.binds | s.touches)
        setters = [s for s in every if name in s.binds]
        if all(s.is_import for s in setters):
            needed = setters
        else:
            work = [s for s in every[: last + 1] if not s.is_import]
            wanted = {name for s in work for name in s.reads}
            needed = [s for s in every[: last + 1] if not s.is_import or s.binds & wanted]
        self._outputs.append([])
        try:
            for statement in needed:
                if statement not in self._done[cell]:
                    self._provide(statement.reads & set(reads(self.sources[cell])), cell)
                    code = compile(ast.Module([statement.node], []), "<chapter>", "exec")
                    exec(code, self._names[cell])
                    self._done[cell].add(statement)
        finally:
            self._outputs.pop()

    def printer(self) -> Callable[[str], None]:
        """What `print` writes to. An endless loop must not fill the memory."""

        def write(text: str) -> None:
            outputs = self._outputs[-1] if self._outputs else []
            if not (outputs and isinstance(outputs[-1], Printed)):
                outputs.append(Printed())
            outputs[-1].add(text)

        return write


class Printed:
    """What a cell has printed, up to a limit."""

    LIMIT = 20_000

    def __init__(self) -> None:
        self.text = ""

    def add(self, text: str) -> None:
        """Add more, unless there is too much already."""
        if len(self.text) <= self.LIMIT:
            self.text += text

    def __repr__(self) -> str:
        text = self.text[: self.LIMIT].rstrip("\n")
        if len(self.text) > self.LIMIT:
            text += f"\n… Only the first {self.LIMIT:,} characters are shown."
        return text


class Failure:
    """An error in a cell, and the `library` that it lacked, if that was the cause."""

    def __init__(self, error: BaseException) -> None:
        module = ""
        if isinstance(error, ModuleNotFoundError) and error.name:
            module = error.name.partition(".")[0]
        self.library = "scikit-learn" if module == "sklearn" else module
        frames = traceback.extract_tb(error.__traceback__)
        lines = [(f.lineno, f.line) for f in frames if f.filename.startswith("<cell")]
        cause = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.lineno:
            cause = f"{type(error).__name__}: {error.msg}"
            lines.append((error.lineno, (error.text or "").strip()))
        self.message = cause + "".join(f"\nin line {n}: {text}" for n, text in lines[-1:])
        if self.library:
            self.message = (
                f"This needs {self.library}, which Python in a browser does not have. "
                "Download the notebook, and use Jupyter."
            )
