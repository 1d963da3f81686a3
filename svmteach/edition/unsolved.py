"""Take the worked solutions out of Python code, with all that serves them alone."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..upgrade import Files

# Where a call has its solution: the argument's place, and its name.
_SOLUTIONS = {
    "Problem": (3, "solution"),
    "linked_problem": (3, "solution"),
    "Derivation": (0, "model"),
}
_GROWING = ("append", "extend", "insert")


def _solution_of(node: ast.AST) -> ast.expr | None:
    if not isinstance(node, ast.Call):
        return None
    if not (where := _SOLUTIONS.get(ast.unparse(node.func).split(".")[-1])):
        return None
    place, name = where
    named = [keyword.value for keyword in node.keywords if keyword.arg == name]
    return next(iter([*named, *node.args[place:]]), None)


def _names(node: ast.AST) -> list[ast.Name]:
    return [one for one in ast.walk(node) if isinstance(one, ast.Name)]


def _built(node: ast.AST) -> str:
    """The name that a statement defines, sets or grows, if it does nothing else."""
    match node:
        case ast.FunctionDef(name=name, decorator_list=[]):
            return name
        case (
            ast.Assign([ast.Name(name)])
            | ast.AugAssign(ast.Name(name))
            | ast.AnnAssign(ast.Name(name))
        ):
            pass
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method))) if method in _GROWING:
            pass
        case _:
            return ""
    return "" if any(one.id == "draw" for one in _names(node)) else name


def _only_for(function: ast.FunctionDef, solutions: list[ast.expr]) -> list[ast.AST]:
    """The statements of a function whose results reach nothing but its solutions."""
    unused: list[ast.AST] = [*solutions]
    statements = [node for statement in function.body for node in ast.walk(statement)]
    # In `a, b = 0, []` neither name is read. That statement stays, since it sets both.
    tuples = (n for n in statements if isinstance(n, ast.Tuple) and isinstance(n.ctx, ast.Store))
    unpacked = [name for node in tuples for name in node.elts]
    while True:
        inside = [one for node in unused for one in _names(node)]
        found = []
        for name in {one.id for one in inside}:
            builders = [node for node in statements if _built(node) == name and node not in unused]
            known = [*inside, *unpacked, *(one for node in builders for one in _names(node))]
            if all(one in known for one in _names(function) if one.id == name):
                found += builders
        if not found:
            return unused[len(solutions) :]
        unused += found


def _cuts(tree: ast.Module) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Each piece of a solution, and what takes its place."""
    imported = (node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    if "svmcore.core.problem" in imported:  # there, a Problem is the one that a solver is given
        return
    for function in tree.body:
        solutions = list(filter(None, map(_solution_of, ast.walk(function))))
        yield from ((solution, ast.List([], ast.Load())) for solution in solutions)
        if solutions and isinstance(function, ast.FunctionDef):
            yield from ((statement, ast.Pass()) for statement in _only_for(function, solutions))


class _Cutting(ast.NodeTransformer):
    def __init__(self, cuts: dict[ast.AST, ast.AST]) -> None:
        self._cuts = cuts

    def visit(self, node: ast.AST) -> ast.AST:
        return self._cuts.get(node) or self.generic_visit(node)


def _used(trees: Iterable[ast.Module]) -> set[str]:
    """The names that the code reads. A plain import only passes one on."""
    found = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Name(name, ast.Load()) | ast.Attribute(attr=name) | ast.alias(name, str()):
                found.add(name)
    return found


def _parsed(name: Path, source: bytes) -> ast.Module:
    try:
        return ast.parse(source, name)
    except SyntaxError as error:
        raise ValueError(f"{name} is not valid Python: {error}") from None


def without_solutions(modules: Files, other_code: str = "") -> Files:
    """The modules that have solutions, with empty ones. What `other_code` names is kept."""
    trees = {name: _parsed(name, source) for name, source in modules.items()}
    needed = _used(trees.values()) - set(re.findall(r"\w+", other_code))
    changed = set()
    cuts = {name: dict(_cuts(tree)) for name, tree in trees.items()}
    while any(cuts.values()):
        for name in filter(cuts.get, trees):
            _Cutting(cuts[name]).visit(trees[name])
            changed.add(name)
        used = _used(trees.values())
        unused, needed = needed - used, needed & used
        # The name stays, since other modules may import it.
        cuts = {
            name: {
                node: ast.parse(f"{_built(node)} = None").body[0]
                for node in tree.body
                if _built(node) in unused
            }
            for name, tree in trees.items()
        }
    return {name: f"{ast.unparse(trees[name])}\n".encode() for name in changed}
