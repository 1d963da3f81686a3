"""The Python that a course adds to the package, or puts in place of the package's own."""

import ast
from collections.abc import Iterator
from pathlib import Path

from svmcore import choices, material

from ..upgrade import Files

_MAKERS = ("Problem", "linked_problem")
_GROWING = ("append", "extend", "insert")


def sources(path: Path) -> Files:
    """A module's file, or a package's, by their paths from the folder that holds it."""
    found = sorted(path.rglob("*.py")) if path.is_dir() else [path]
    names = (file.relative_to(path.parent) for file in found)
    return {
        name: (path.parent / name).read_bytes()
        for name in names
        if not any(part.startswith(".") for part in name.parts)
    }


def _solution_of(node: ast.AST) -> ast.expr | None:
    """The fourth argument, if this call makes a practice problem."""
    if not isinstance(node, ast.Call) or ast.unparse(node.func).split(".")[-1] not in _MAKERS:
        return None
    named = [keyword.value for keyword in node.keywords if keyword.arg == "solution"]
    return next(iter([*named, *node.args[3:4]]), None)


def _names(node: ast.AST) -> list[ast.Name]:
    return [one for one in ast.walk(node) if isinstance(one, ast.Name)]


def _builds(node: ast.AST, name: str) -> bool:
    """Whether a statement only sets or grows this name. One that draws a number does more."""
    match node:
        case (
            ast.Assign([ast.Name(own)])
            | ast.AugAssign(ast.Name(own))
            | ast.AnnAssign(ast.Name(own))
        ):
            pass
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(own), method))) if method in _GROWING:
            pass
        case _:
            return False
    return own == name and all(one.id != "draw" for one in _names(node))


def _only_for(function: ast.AST, solutions: list[ast.expr]) -> list[ast.AST]:
    """The statements of a function whose results reach nothing but its solutions."""
    unused: list[ast.AST] = [*solutions]
    while True:
        inside = [one for node in unused for one in _names(node)]
        found = []
        for name in {one.id for one in inside}:
            builders = [n for n in ast.walk(function) if _builds(n, name) and n not in unused]
            known = [*inside, *(one for node in builders for one in _names(node))]
            if all(one in known for one in _names(function) if one.id == name):
                found += builders
        if not found:
            return unused[len(solutions) :]
        unused += found


def _cuts(tree: ast.Module) -> Iterator[tuple[ast.AST, str]]:
    for function in tree.body:
        solutions = list(filter(None, map(_solution_of, ast.walk(function))))
        yield from ((solution, "[]") for solution in solutions)
        if solutions and isinstance(function, ast.FunctionDef):
            yield from ((statement, "pass") for statement in _only_for(function, solutions))


def without_solutions(name: Path, source: bytes) -> bytes:
    """A module in which each practice `Problem` has an empty solution."""
    try:
        tree = ast.parse(source, name)
    except SyntaxError as error:
        raise ValueError(f"{name} is not valid Python: {error}") from None
    imported = (node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    if "svmcore.core.problem" in imported:  # there, a Problem is the one that a solver is given
        return source
    cuts = dict(_cuts(tree))

    class Cutting(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            if node in cuts:
                return ast.Pass() if cuts[node] == "pass" else ast.List([], ast.Load())
            return self.generic_visit(node)

    return f"{ast.unparse(Cutting().visit(tree))}\n".encode() if cuts else source


def modules(chosen: choices.Choices) -> Files:
    """The instructor's own modules, as students get them."""
    files: Files = {}
    for name in chosen.material or []:
        files |= sources(choices.module_path(chosen.folder or Path(), name))
    if chosen.solutions:
        return files
    return {name: without_solutions(name, source) for name, source in files.items()}


def files(chosen: choices.Choices) -> Files:
    """Those modules, the choices, and each file of the material that the choices change."""
    found = modules(chosen)
    if chosen.made():
        text = f'"""The choices of {choices.FILE}, for where that file is not."""\n\n'
        text += f"CHOICES = {chosen.made() | {'pages': chosen.pages}!r}\n"
        found[Path(f"{choices.INSTALLED}.py")] = text.encode()
    if not chosen.solutions:
        for name, source in sources(Path(material.folders()[0])).items():
            if (cut := without_solutions(name, source)) != source:
                found[name] = cut
    return found


def write(folder: Path) -> None:
    """Put the `files` of the current choices in a new folder."""
    folder.mkdir(parents=True)
    for name, content in files(choices.current()).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
