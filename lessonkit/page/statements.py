"""A cell as a list of statements, each with the names that it reads and sets."""

import ast
import symtable
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True)
class Statement:
    """`touches` are the names whose objects it may change, as `a.fit()` and `a[0] = 1` do."""

    node: ast.stmt
    reads: frozenset[str]
    binds: frozenset[str]
    touches: frozenset[str]

    @property
    def is_import(self) -> bool:
        """An import stands alone, so it can wait until its name is wanted."""
        return isinstance(self.node, ast.Import | ast.ImportFrom)


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for inner in table.get_children():
        yield from _globals_read(inner)


def _changed(node: ast.AST) -> Iterator[ast.AST]:
    for part in ast.walk(node):
        if isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            if isinstance(part.value.func, ast.Attribute):
                yield part.value.func.value
        elif isinstance(part, ast.Subscript | ast.Attribute) and isinstance(part.ctx, ast.Store):
            yield part.value
        elif isinstance(part, ast.AugAssign):
            yield part.target


def _exercises(nodes: Iterable[ast.AST], *functions: str) -> set[str]:
    """The exercises that these functions are called with. Each counts as a name, in its quotes."""
    return {
        repr(node.args[0].value)
        for node in nodes
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant)
        if getattr(node.func, "attr", getattr(node.func, "id", "")) in functions
    }


def _statement(node: ast.stmt) -> Statement:
    table = symtable.symtable(ast.unparse(node), "<cell>", "exec")
    names = (name for part in _changed(node) for name in ast.walk(part))
    touches = frozenset(name.id for name in names if isinstance(name, ast.Name))
    binds = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    binds -= {  # since Python 3.12, a comprehension has no table of its own
        name.id
        for loop in ast.walk(node)
        if isinstance(loop, ast.comprehension) and not isinstance(node, ast.For)
        for name in ast.walk(loop.target)
        if isinstance(name, ast.Name) and name not in getattr(node, "targets", ())
    } - {target.id for target in getattr(node, "targets", ()) if isinstance(target, ast.Name)}
    binds |= _exercises(getattr(node, "decorator_list", ()), "exercise")
    reads = set(_globals_read(table)) | _exercises(ast.walk(node), "ask", "check")
    if isinstance(node, ast.AugAssign):
        reads |= touches
    return Statement(node, frozenset(reads), frozenset(binds), touches)


@lru_cache(512)
def statements(source: str) -> tuple[Statement, ...]:
    """The cell's statements, or none if it is not plain Python."""
    try:
        return tuple(map(_statement, ast.parse(source).body))
    except (SyntaxError, ValueError, RecursionError):
        return ()


def reads(source: str) -> list[str]:
    """The names that a cell may take from other cells."""
    wanted, own = set[str](), set[str]()
    for statement in statements(source):
        is_loop = isinstance(statement.node, ast.For | ast.With | ast.FunctionDef)
        wanted |= statement.reads - own - (statement.binds if is_loop else set())
        own |= statement.binds
    return sorted(wanted)
