"""Figures and example sets need only NumPy and contourpy, which a reader's browser has.

The tests run this file as a program, in which the other libraries cannot be imported.
"""

import json
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ABSENT = (
    *("scipy", "pandas", "sklearn", "cvxpy", "matplotlib", "PIL", "threadpoolctl"),
    *("IPython", "ipywidgets", "anywidget", "traitlets"),
)
NEEDS = {"figures.ch11.class_weights": "sklearn", "figures.ch11.upload": "ipywidgets"}
PUBLIC = (ROOT / "tests/public_names.txt").read_text(encoding="utf-8")
FIGURES = ["explore", "show", *re.findall(r"^figures\.ch\d+\.\w+", PUBLIC, re.MULTILINE)]


def arguments(svm):
    X, y = svm.data.moons(20)
    return {
        "explore": svm.data.penguins(),
        "show": [svm.fit(X, y, svm.RBF())],
        "figures.ch10.growth": ["n", {"steps": {10: 20, 100: 300}}],
        "figures.ch10.smo_in_motion": [X, y],
        "figures.ch11.digits": [{"ramps": [[i / 64 for i in range(64)]]}],
        "figures.ch11.heat_map": [{(C, g): C / 20 for C in (1, 10) for g in (1, 10)}, X, y],
    }


def another_value(control):
    if control.kind in ("slider", "log"):
        values = [
            10.0**end if control.kind == "log" else end for end in (control.high, control.low)
        ]
    else:
        values = [value for _, value in control.options] or [False, True]
    return next(value for value in values if value != control.value)


def try_everything():
    sys.modules.update(dict.fromkeys(ABSENT))
    import svmcore as svm
    from lessonkit.drawing.render import svg

    given, needs, frames = arguments(svm), {}, {}
    for name in FIGURES:
        try:
            figure = pkgutil.resolve_name(f"svmcore.{name}")(*given.get(name, ()))
            seen = [svg.encode(figure.scene)]
            for key, control in [(k, c) for k, c in figure.controls.items() if not c.disabled][:1]:
                figure.set(**{key: another_value(control)})
                seen.append(svg.encode(figure.scene))
            frames[name] = [len(seen), len(set(seen))]
        except ModuleNotFoundError as error:
            needs[name] = error.name.partition(".")[0]
    sets = {name: getattr(svm.data, name)() for name in svm.data.__all__ if name.islower()}
    sizes = {name: [*X.shape, len(set(y))] for name, (X, y) in sets.items()}
    return {"needs": needs, "frames": frames, "sizes": sizes}


@pytest.fixture(scope="module")
def found():
    command = [sys.executable, "-W", "error", "-m", "tests.svmbook.test_figures_in_a_page"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_few_figures_need_another_library(found):
    assert found["needs"] == NEEDS
    assert len(NEEDS) <= len(FIGURES) / 10


def test_the_others_are_drawn_and_follow_a_control(found):
    assert set(found["frames"]) == set(FIGURES) - set(NEEDS)
    assert [name for name, (drawn, distinct) in found["frames"].items() if distinct < drawn] == []
    assert sum(drawn == 2 for drawn, _ in found["frames"].values()) > len(FIGURES) / 2


def test_the_example_sets_are_there(found):
    assert found["sizes"]["penguins"] == [219, 2, 2]
    assert {tuple(size[1:]) for size in found["sizes"].values()} == {(2, 2)}


if __name__ == "__main__":
    print(json.dumps(try_everything()))
