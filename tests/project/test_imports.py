"""The layout that docs/architecture.md gives: imports point one way, and names do not repeat."""

import ast
import graphlib
import re
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

import svmcore

ROOT = Path(svmcore.__file__).parents[2]
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.glob("svmcore/**/*.py")
}
PAGE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
LAYERS = [layer.strip().split(", ") for layer in re.search(".*→.*", PAGE)[0].split("→")]
MATERIAL = ("figures.", "exercises.chapters.", "exercises.practice.", "homework.sets.")


def imports(module):
    """Every import, also inside functions: the module, the name, and whether it is relative."""
    package = ".".join(FILES[module].parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, "", False) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                inner = f"{source}.{alias.name}"
                yield inner if inner in FILES else source, alias.name, node.level > 0


GRAPH = {
    module: {used: is_relative for used, _, is_relative in imports(module)} for module in FILES
}


def depth(module):
    """The first layer holds all that the page does not name."""
    part = f"{module}.".split(".")[1]
    return next((i for i, layer in enumerate(LAYERS) if part in layer), 0)


def test_no_module_imports_from_a_layer_above_it():
    ours = [(user, used) for user in GRAPH for used in GRAPH[user] if used in FILES]
    assert len(ours) > len(FILES)
    assert [(a, b) for a, b in ours if b == "svmcore" or depth(b) < depth(a)] == []


def test_there_is_no_cycle():
    assert set(graphlib.TopologicalSorter(GRAPH).static_order()) >= set(FILES)


def test_no_two_modules_share_a_name():
    names = Counter(module.rpartition(".")[2] for module in FILES)
    assert [name for name, count in names.items() if count > 1] == []


def test_material_uses_the_machinery_by_its_public_names():
    public = {
        f"svmcore.{package}{inner}"
        for package, modules in [
            ("drawing", ["", ".controls", ".formats", ".marks", ".shapes"]),
            ("exercises", ["", ".expect", ".read", ".rounding"]),
        ]
        for inner in modules
    }
    material = [module for module in FILES if module.removeprefix("svmcore.").startswith(MATERIAL)]
    assert len(material) > 30
    private = [
        (module, used, name)
        for module in material
        if module != "svmcore.playground.upload"  # a widget of its own, and no `Figure`
        for used, name, _ in imports(module)
        if used.startswith(("svmcore.drawing", "svmcore.exercises"))
        and not used.removeprefix("svmcore.").startswith(MATERIAL)
        and (used not in public or name.startswith("_"))
    ]
    assert private == []


def test_nothing_below_the_drawing_knows_of_widgets_or_plots():
    lower = [module for module in FILES if depth(module) > depth("svmcore.drawing")]
    libraries = {used.split(".")[0] for module in lower for used in GRAPH[module]}
    assert "numpy" in libraries
    assert not libraries & {"IPython", "anywidget", "ipywidgets", "matplotlib"}


def test_the_package_imports_itself_relatively():
    absolute = {m for m in GRAPH for used in FILES if GRAPH[m].get(used) is False}
    assert absolute == {"svmteach.site.conf"}  # Sphinx runs it as a script
