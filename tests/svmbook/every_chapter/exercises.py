"""What holds for every exercise. A chapter's own test file lists WRONG and RIGHT answers."""

import itertools
import math
import random
import re
from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from scipy import sparse

import svmcore as svm
from lessonkit.answers import limits
from tests.svmbook import misjudging
from tests.svmbook.forms import model_answer
from tests.svmbook.outputs import complaints, shown
from tests.svmbook.reading import exercises, read

EXTREMES = [0, 0, 1, -1, 2, 0.5, 1000, 1e-9, 1e-99, 1e-320, 1e18, -1e99, 1e308]
x = sp.Symbol("x")


def oddities():
    endless = []
    endless.append(endless)
    return [
        *({}, [], [[]], set(), b"1", object(), np, int, len, True, 1j),
        *(10**5000, Fraction(1, 10**400), Decimal("sNaN"), math.nan, -math.inf, endless),
        *("1e400*alpha", "1/0", "()", "{[1]}", "\0", "max(0, sqrt(x))", "1 % (x - 1)"),
        *(range(10**30), itertools.count(), (1 / n for n in [0]), np.zeros((0, 2)), np.array("a")),
        *(np.array(1.0), np.ma.masked, pd.DataFrame({"a": ["x"]}), pd.NA, sparse.eye(2).tocsr()),
        *(sp.oo, sp.nan, sp.I, x > 0, sp.sin(sp.oo), sp.Function("f")(1), sp.eye(2), sp.S.Reals),
        *(sp.IndexedBase("a"), sp.Lambda(x, x), sp.Poly(x), sp.Dict({1: 2}), sp.true),
    ]


@pytest.mark.slow
def test_an_odd_answer_gets_a_verdict(number, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 1000)
    functions = [lambda *_, odd=odd: odd for odd in oddities()]
    groups = [[odd] * count for count in (2, 3) for odd in oddities()]
    some = random.Random(number).sample([*oddities(), *functions, *groups], 15)
    for answer in {"w": [1, 2], "b": 3}, lambda *a: a, "1e400", *some:
        verdict = svm.check(number, answer)
        assert verdict.message


@pytest.mark.slow
def test_extreme_numbers_of_any_shape_get_a_verdict(number):
    rng = random.Random(number)

    def filled(shape):
        if isinstance(shape, int):
            return rng.choices(EXTREMES, k=shape) if shape else rng.choice(EXTREMES)
        return [filled(part) for part in shape]

    shapes = [*range(7), (2, 0), (3, 0), (4, 0), (5, 0), (2, 0, 0), (3, 3), (4, 4)]
    for shape in [*shapes, (2, 2), (2, 2, 2), (2, 2, 2, 2)] * 2:
        assert svm.check(number, filled(shape)).message


def test_every_exercise_starts_unanswered_and_its_worked_solution_passes(path, executed):
    for exercise in exercises(read(path)):
        assert "<summary>Hint</summary>" in exercise.folded, exercise.number
        assert "<summary>Solution</summary>" in exercise.folded, exercise.number
        assert bool(exercise.solution) != exercise.is_form, exercise.number
        if not exercise.is_form:
            assert "not answered yet" in shown(executed.first[exercise.cell]), exercise.number
        assert not complaints([executed.solutions[exercise.number]]), exercise.number


@pytest.mark.slow
def test_every_exercise_explains_a_wrong_answer(path, request):
    wrong = request.module.WRONG
    covered = {number for number, *_ in [*wrong, *getattr(request.module, "TYPED", [])]}
    assert covered == {e.number for e in exercises(read(path))}
    for number, answer, reason in wrong:
        verdict = svm.check(number, answer)
        assert verdict.answered, verdict
        assert not verdict.correct, (answer, verdict)
        assert reason in verdict.message, (answer, verdict)


@pytest.mark.slow
def test_other_right_answers_pass(request):
    for number, answer in request.module.RIGHT:
        verdict = svm.check(number, answer)
        assert verdict.correct, (answer, verdict)


@pytest.mark.parametrize("nonsense", ["?", [], [[1, 2], [3]], 1e300, {"a": 1}, lambda *_: "x"])
@pytest.mark.slow
def test_nonsense_is_refused_without_a_traceback(path, nonsense):
    for exercise in exercises(read(path)):
        assert not svm.check(exercise.number, nonsense).correct, exercise.number


def test_exercises_are_numbered_in_order(path):
    notebook, chapter = read(path), int(path.name[:2])
    numbers = [exercise.number for exercise in exercises(notebook)]
    assert numbers == [f"{chapter}.{i + 1}" for i in range(len(numbers))]
    text = "\n".join(cell.source for cell in notebook.cells)
    assert re.findall(r"^#+ Exercise (\S+)", text, flags=re.MULTILINE) == numbers


@pytest.mark.slow
def test_a_changed_answer_passes_only_if_it_is_still_right(path, number):
    (exercise,) = (e for e in exercises(read(path)) if e.number == number)
    if exercise.is_form:
        misjudging.assert_none(number, partial(svm.check, number), model_answer(number))
        return
    names = {"np": np, "svm": svm, "confidence": partial(svm.theory.risk_bound, 0)}
    if "cp." in exercise.solution:
        names["cp"] = pytest.importorskip("cvxpy")
    exec(exercise.solution, names)
    solution = eval(re.search(r", (.*)\)$", exercise.call)[1], names)
    misjudging.assert_none(number, partial(svm.check, number), solution)
