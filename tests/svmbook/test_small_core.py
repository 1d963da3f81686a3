"""Checking an answer, and describing its picture, needs only NumPy, contourpy and SymPy."""

import json
import subprocess
import sys

from tests.svmbook.reading import CHAPTERS, exercises, read

# These ask the student for a function that calls cvxpy. Their judges need no library.
NEEDS_A_LIBRARY = {"3.6", "4.6"}

PROGRAM = """
import json, sys
for name in "scipy pandas sklearn cvxpy matplotlib IPython ipywidgets anywidget".split():
    sys.modules[name] = None
import numpy as np
import svmcore as svm
from svmcore.drawing import Scene
from svmcore.exercises import checking

outcomes = {}
for number, solution, call in json.load(sys.stdin):
    names = {"np": np, "svm": svm, "confidence": lambda h, n: svm.theory.risk_bound(0, h, n)}
    try:
        exec(solution, names)
        verdict = eval(call, names)
    except ImportError as error:
        verdict = error
    is_drawn = isinstance(getattr(verdict, "picture", None), Scene)
    is_whole = getattr(verdict, "correct", 0) and is_drawn == bool(checking.find(number).draw)
    outcomes[number] = "" if is_whole else repr(verdict)
assert not svm.check("3.6", lambda t, w, b: (t, 0)) and not svm.check("4.6", lambda X, y: True)
assert svm.check("6.5", [(-3, 0), (3, 0), (0, 1.4), (1, 1.4)])  # its optimum is not unique
print(json.dumps(outcomes))
"""


def test_every_worked_solution_is_checked_and_drawn_without_the_large_libraries():
    work = [(e.number, e.solution, e.call) for path in CHAPTERS for e in exercises(read(path))]
    printed = subprocess.check_output(
        [sys.executable, "-c", PROGRAM], input=json.dumps(work), text=True
    )
    outcomes = json.loads(printed.splitlines()[-1])
    failed = {number: why for number, why in outcomes.items() if why}
    assert failed.keys() == NEEDS_A_LIBRARY, failed
    assert len(failed) <= len(outcomes) / 10
