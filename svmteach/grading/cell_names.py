"""Which names a cell's code sets, and which it mentions, read without running it."""

import ast
import re
from collections.abc import Iterator

from IPython.core.inputtransformer2 import TransformerManager

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_OWN_SCOPE = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def parsed(source: str) -> ast.Module:
    """A cell's syntax tree, with its magics as the calls that they stand for."""
    return ast.parse(TransformerManager().transform_cell(source))


def _outermost(node: ast.AST) -> Iterator[ast.AST]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, _OWN_SCOPE):
            waiting += ast.iter_child_nodes(node)


def set_by(tree: ast.AST, imports: bool = True) -> set[str]:
    """The global names that this code sets."""
    names = set()
    for node in _outermost(tree):
        if isinstance(node, _DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias) and imports:
            names.add(node.asname or node.name.partition(".")[0])
    return names


def assigned(source: str, imports: bool = True) -> set[str]:
    """The global names that a cell sets, or none if it is not Python."""
    try:
        return set_by(parsed(source), imports)
    except _UNREADABLE:
        return set()


def mentioned(source: str) -> set[str]:
    """Every name in a cell. In one with magics or a syntax error, every word may be a name."""
    try:
        tree = ast.parse(source)
    except _UNREADABLE:
        return set(re.findall(r"[^\W\d]\w*", source))
    return set_by(tree) | {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
