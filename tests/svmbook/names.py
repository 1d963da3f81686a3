"""Find the names that would make a cell's result depend on the order in which cells are run."""

import ast

# Every exercise sets `answer` for itself, and nothing reads `_`.
THROWAWAY = {"answer", "_"}


def bindings(node, cell):
    """Each global name that the code sets, and its origin. An import is the same in any cell."""
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
            yield name, cell
        case ast.Import(aliases) | ast.ImportFrom(names=aliases):
            for alias in aliases:
                yield alias.asname or alias.name, f"{getattr(node, 'module', '')}:{alias.name}"
        case ast.comprehension():
            pass  # its variables are its own
        case _:
            for child in ast.iter_child_nodes(node):
                yield from bindings(child, cell)


def reused_names(cells):
    """The names that more than one cell sets, each with those cells."""
    origins = {}
    for index, cell in enumerate(cells):
        if cell.cell_type == "code":
            for name, origin in bindings(ast.parse(cell.source), f"cell {index}"):
                origins.setdefault(name, set()).add(origin)
    return {name: at for name, at in origins.items() if len(at) > 1 and name not in THROWAWAY}
