"""Put the answer of a stored code cell in a form. Version 1 of the web's answers kept such cells.

The code is parsed, and never run.
"""

import ast
import re
from collections.abc import Sequence

from .fields import NONE, Field, split
from .reading import unreadable

_WRAPPERS = ("array", "asarray", "Matrix", "list", "tuple", "sympify")
_LONGEST = 10_000


class _Names(ast.NodeTransformer):
    """Writes each name as what was assigned to it, and np.sqrt as sqrt."""

    def __init__(self) -> None:
        self.assigned: dict[str, str] = {}

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.parse(self.assigned.get(node.id, node.id), mode="eval").body

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if ast.unparse(node.value) in ("np", "math", "sp", "sympy"):
            return ast.Name(node.attr)
        return self.generic_visit(node)

    def assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple | ast.List):
            for inner, entry in zip(target.elts, value.elts, strict=True):
                self.assign(inner, entry)
        elif isinstance(target, ast.Name) and len(text := ast.unparse(value)) < _LONGEST:
            self.assigned[target.id] = text
        else:
            raise ValueError("This is more than a name for a value.")


def _answer(source: str) -> ast.expr:
    names = _Names()
    for statement in ast.parse(source).body:
        match statement:
            case ast.Assign(targets=[target], value=value):
                names.assign(target, names.visit(value))
            case ast.Expr(ast.Call(func=ast.Attribute(attr="check"), args=[_, answer])):
                found: ast.expr = names.visit(answer)
                return found
            case _:
                break
    raise ValueError("The cell does more than give an answer.")


def _entries(node: ast.expr) -> list[str]:
    match node:
        case ast.Tuple(elts=inner) | ast.List(elts=inner) | ast.Set(elts=inner):
            return [text for entry in inner for text in _entries(entry)]
        case ast.Call(func=ast.Name(id=name), args=[inner]) if name in _WRAPPERS:
            return _entries(inner)
        case ast.Constant(value=bool(truth)):
            return ["yes" if truth else "no"]
        case ast.Constant(value=str(text)):
            return [text]
        case ast.Constant(value=value) if value is ...:
            return [""]
    return [ast.unparse(node).replace(" ** ", "^")]


def _text(leaf: Field, entries: list[str]) -> str:
    """The text of a field with one input."""
    if not leaf.options or entries == [""]:
        return ", ".join(entries)
    names = [word for entry in entries for word in split(entry.casefold())]
    if leaf.kind == "ticks" and all(len(name) == 1 for name in leaf.options):
        names = re.findall(r"\w", "".join(names))
    known = {name.casefold(): name for name in leaf.options}
    if not set(names) <= known.keys() or (leaf.kind == "choice" and len(names) != 1):
        raise ValueError("That is not an option.")
    return ", ".join(name for key, name in known.items() if key in names) or NONE


def _values(fields: Sequence[Field], entries: list[str]) -> list[list[str]]:
    leaves = [leaf for field in fields for leaf in field.leaves()]
    lists = [leaf for leaf in leaves if leaf.kind in ("numbers", "ticks")]
    spare = len(entries) - sum(leaf.size for leaf in leaves)
    if len(lists) > 1 or (spare and not lists):
        raise ValueError("The entries cannot be shared among the fields.")
    values = []
    for field in fields:
        texts: list[str] = []
        for leaf in field.leaves():
            count = leaf.size + spare if leaf in lists else leaf.size
            own, entries = entries[:count], entries[count:]
            texts += own if leaf.shape else [_text(leaf, own)]
        if len(texts) != field.size or unreadable(field, texts):
            raise ValueError("An entry is code.")
        values.append(texts)
    return values


def values_in(source: str, fields: Sequence[Field]) -> list[list[str]] | None:
    """The texts for the fields, or None if the cell's answer does not fit them."""
    try:
        return _values(fields, _entries(_answer(source[:_LONGEST])))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
