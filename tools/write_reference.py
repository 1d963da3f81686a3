"""Write docs/reference.md from the docstrings of the public names.

Usage: python tools/write_reference.py
"""

import inspect
import re
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import Any

PAGE = Path(__file__).resolve().parent.parent / "docs/reference.md"
OPENING = """\
# Reference

The names that the manual and the notebooks use, with the text that `help()` gives for each. Other
names in these modules may change between releases. `tools/write_reference.py` writes this page."""

# A name in this list is a promise to keep it: see "What is public" in docs/architecture.md.
PUBLIC = {
    "svmcore": """
        fit smo smo_steps solve_dual solve_primal Linear Polynomial RBF Sigmoid Kernel
        Solution Solution.from_alpha Solution.from_sklearn Solution.decision_function
        Solution.predict Solution.kkt explore show load_table ask check practice study
        mock_exam
        NotSeparableError ConvergenceWarning IndefiniteKernelWarning InexactSolutionWarning""",
    "svmcore.data": "running_example blobs overlap outlier moons rings xor penguins",
    "svmcore.geometry": "signed_distance foot_of_perpendicular kernel_distance enclosing_ball",
    "svmcore.theory": """
        gram_spectrum gram_features vc_bound risk_bound leave_one_out_bound cover_count""",
    "svmcore.drawing": """
        Figure Figure.set Figure.press Figure.save Figure.may_draft Scene Draft Panel Panel.add
        Points Line Region Arrow Bars Text Label Image Handle try_fit
        controls.slider controls.log_slider controls.c_slider controls.choice controls.switch
        controls.player controls.log_steps
        marks.surface marks.solved marks.labelled marks.readouts shapes.around""",
    "svmcore.exercises": """
        topic Problem Part exercise Wrong
        expect.number expect.array expect.formula expect.choice expect.choices
        expect.hyperplane expect.alpha expect.function expect.that
        fields.number fields.numbers fields.formula fields.vector fields.matrix fields.choice
        fields.ticks fields.pick fields.points fields.group fields.hyperplane
        read.vector read.points read.parts read.formula read.function rounding.close""",
    "svmcore.homework": """
        Homework Homework.given Homework.check Homework.mark Homework.summary
        Draw Draw.integer Draw.integers Draw.choice Draw.shuffled""",
    "svmcore.figures.ch11": "upload",
}


def call(name: str, thing: Any) -> str:
    """How it is called, without `self` and without the types, which an editor shows."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(thing).parameters.values()
        if parameter.name != "self"
    ]
    return f"{name}{inspect.Signature(parameters)}".replace("<factory>", "...")


def markdown(docstring: str) -> str:
    """The same text. Outside code and *emphasis*, a sign that Markdown would act on is escaped."""
    kept = r"`[^`]*`|^    .*| \*\w[^*]*\*(?!\w)"
    return re.sub(rf"(?m)({kept})|[\\*$<]", lambda found: found[1] or f"\\{found[0]}", docstring)


def entry(module: str, name: str) -> list[str]:
    """The paragraphs about one name."""
    thing = attrgetter(name)(import_module(module))
    if not (docstring := inspect.getdoc(thing)):
        raise ValueError(f"{module}.{name} is public, so it needs a docstring.")
    paragraphs = [f"### `{name}`"]
    is_error = inspect.isclass(thing) and issubclass(thing, Exception)
    is_only_a_type = name in ("Solution", "Kernel")  # users do not call these
    if callable(thing) and not is_error and not is_only_a_type:
        paragraphs.append(f"```text\n{call(name, thing)}\n```")
    return [*paragraphs, markdown(docstring)]


def reference() -> str:
    """The whole page."""
    paragraphs = [OPENING]
    for module, names in PUBLIC.items():
        paragraphs.append(f"## `{module}`")
        for name in names.split():
            paragraphs += entry(module, name)
    return "\n\n".join(paragraphs) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
