"""Imports point one way: lessonkit < svmcore < svmbook and svmteach."""

import ast
import graphlib
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[2]
MAY_IMPORT = {
    "lessonkit": {"lessonkit"},
    "svmcore": {"lessonkit", "svmcore"},
    "svmbook": {"svmcore", "svmbook"},
    "svmteach": {"lessonkit", "svmcore", "svmteach"},
}
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in MAY_IMPORT
    for path in (ROOT / package).rglob("*.py")
}
# The modules that an instructor's own material has too.
PUBLIC = {
    "svmcore",
    "svmcore.data",
    "svmcore.drawing",
    "svmcore.drawing.controls",
    "svmcore.drawing.formats",
    "svmcore.drawing.marks",
    "svmcore.drawing.shapes",
    "svmcore.exercises",
    "svmcore.exercises.finals",
    "svmcore.exercises.expect",
    "svmcore.exercises.tex",
    "svmcore.geometry",
    "svmcore.homework",
    "svmcore.theory",
}
# What the material takes from inside svmcore all the same. This list may only shrink.
BORROWED = {
    "svmcore.core.problem": {"Problem"},
    "svmcore.data.examples": {"measured_penguins"},
    "svmcore.playground.upload": {"Upload"},
    "svmcore.solvers.exact.newton": {"EXACT_TOLERANCE", "newton"},
    "svmcore.solvers.exact.spaces": {"GramSpace"},
}


def imports(module):
    """Every import, also inside functions: the module, and the name taken from it."""
    package = ".".join(FILES[module].parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                inner = f"{source}.{alias.name}"
                yield inner if inner in FILES else source, alias.name


IMPORTS = {(user, used, name) for user in FILES for used, name in imports(user)}


def package_of(module):
    return module.partition(".")[0]


def test_only_the_grader_of_stored_class_folders_is_imported_upwards():
    upwards = {
        (user, used)
        for user, used, _ in IMPORTS
        if package_of(used) in MAY_IMPORT.keys() - MAY_IMPORT[package_of(user)]
    }
    assert upwards == {("svmcore.homework.grader", "svmteach.grading.grader")}


def test_there_is_no_cycle():
    order = graphlib.TopologicalSorter()
    for user, used, _ in IMPORTS:
        order.add(user, used)
    assert set(order.static_order()) > {"lessonkit.draws", "svmteach.cli"}


def test_the_material_uses_the_public_modules_of_svmcore():
    private = {
        (user, used, name)
        for user, used, name in IMPORTS
        if (package_of(user), package_of(used)) == ("svmbook", "svmcore")
        and (used not in PUBLIC or name.startswith("_"))
        and name not in BORROWED.get(used, ())
    }
    assert private == set()


def test_the_mathematics_knows_nothing_of_widgets_or_plots():
    mathematics = ("svmcore.core", "svmcore.solvers", "svmcore.geometry", "svmcore.theory")
    used = {used for user, used, _ in IMPORTS if user.startswith(mathematics)}
    drawing = ("IPython", "anywidget", "ipywidgets", "matplotlib", "lessonkit.drawing")
    above = ("svmcore.drawing", "svmcore.exercises", "svmcore.playground")
    assert "numpy" in used
    assert {module for module in used if module.startswith(drawing + above)} == set()
