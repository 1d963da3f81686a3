"""A program that draws a chapter's figures and checks its solutions, as a reader's browser does.

Only NumPy, contourpy and SymPy can be imported. It reads its work as JSON, and prints the outcome.
"""

import json
import sys
from importlib import import_module

ABSENT = (
    *("scipy", "pandas", "sklearn", "cvxpy", "matplotlib", "PIL", "threadpoolctl"),
    *("IPython", "ipywidgets", "anywidget", "traitlets"),
)


def arguments(svm):
    X, y = svm.data.moons(20)
    return {
        "explore": svm.data.penguins(as_frame=False),
        "show": [svm.fit(X, y, svm.RBF())],
        "ch10.growth": ["n", {"steps": {10: 20, 100: 300}}],
        "ch10.smo_in_motion": [X, y],
        "ch11.digits": [{"ramps": [[i / 64 for i in range(64)]]}],
        "ch11.heat_map": [{(C, g): C / 20 for C in (1, 10) for g in (1, 10)}, X, y],
        "ch15.threshold": [X[:, 0], y > 0],
    }


def another_value(control):
    if control.kind in ("slider", "log"):
        values = [
            10.0**end if control.kind == "log" else end for end in (control.high, control.low)
        ]
    else:
        values = [value for _, value in control.options] or [False, True]
    return next(value for value in values if value != control.value)


def figures(svm, chapter):
    """Each figure's frames before and after a control moves, or the library that it needs."""
    from lessonkit.drawing.render import svg

    module = import_module(f"svmcore.figures.{chapter}")
    makers = {f"{chapter}.{name}": getattr(module, name) for name in getattr(module, "__all__", [])}
    if chapter == "ch00":  # the tour shows the playground too
        makers |= {"explore": svm.explore, "show": svm.show}
    given, needs, frames = arguments(svm), {}, {}
    for name, make in makers.items():
        try:
            figure = make(*given.get(name, ()))
            if name == "ch11.upload":  # it has no figure until it has read a table
                assert figure.rehearse() == ""
                continue
            seen = [svg.encode(figure.scene)]
            for key in [k for k, c in figure.controls.items() if not c.disabled][:1]:
                figure.set(**{key: another_value(figure.described[key])})
                seen.append(svg.encode(figure.scene))
            frames[name] = [len(seen), len(set(seen))]
        except ModuleNotFoundError as error:
            needs[name] = error.name.partition(".")[0]
    return {"needs": needs, "frames": frames}


def failed_solutions(svm, work):
    import numpy as np

    from svmcore.drawing import Scene
    from svmcore.exercises import checking

    failed = {}
    for number, solution, call in work:
        names = {"np": np, "svm": svm, "confidence": lambda h, n: svm.theory.risk_bound(0, h, n)}
        try:
            exec(solution, names)
        except ImportError as error:
            failed[number] = repr(error)
            assert not svm.check(number, lambda *arguments: True)  # its judge needs no library
            continue
        verdict = eval(call, names)
        is_drawn = isinstance(verdict.picture, Scene)
        if not verdict.correct or is_drawn != bool(checking.find(number).draw):
            failed[number] = repr(verdict)
    return failed


def main():
    sys.modules.update(dict.fromkeys(ABSENT))
    import svmcore as svm

    chapter, work = json.load(sys.stdin)
    if chapter == "ch00":
        for name in filter(str.islower, svm.data.__all__):
            options = {"as_frame": False} if name == "penguins" else {}
            X, y = getattr(svm.data, name)(**options)
            assert (X.shape[1], len(set(y))) == (2, 2), name
        assert len(svm.data.penguins(as_frame=False)[0]) == 219
    if chapter == "ch03":
        assert not svm.check("3.6", lambda t, w, b: (t, 0))
    if chapter == "ch06":  # this optimum is not unique
        assert svm.check("6.5", [(-3, 0), (3, 0), (0, 1.4), (1, 1.4)])
    print(json.dumps({**figures(svm, chapter), "failed": failed_solutions(svm, work)}))


if __name__ == "__main__":
    main()
