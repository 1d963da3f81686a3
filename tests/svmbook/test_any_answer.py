"""No answer gives a traceback, whatever the exercise."""

import itertools
import math
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from scipy import sparse

import svmcore as svm
from lessonkit.answers import limits
from svmcore.exercises import checking
from tests.svmbook.reading import CHAPTERS

NUMBERS = [n for chapter in range(1, len(CHAPTERS) + 1) for n in checking.numbers(chapter)]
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


@pytest.mark.parametrize("number", NUMBERS)
def test_an_odd_answer_gets_a_verdict(number, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 1000)
    functions = [lambda *_, odd=odd: odd for odd in oddities()]
    groups = [[odd] * count for count in (2, 3) for odd in oddities()]
    some = random.Random(number).sample([*oddities(), *functions, *groups], 15)
    for answer in {"w": [1, 2], "b": 3}, lambda *a: a, "1e400", *some:
        verdict = svm.check(number, answer)
        assert verdict.message


@pytest.mark.parametrize("number", NUMBERS)
def test_extreme_numbers_of_any_shape_get_a_verdict(number):
    rng = random.Random(number)

    def filled(shape):
        if isinstance(shape, int):
            return rng.choices(EXTREMES, k=shape) if shape else rng.choice(EXTREMES)
        return [filled(part) for part in shape]

    shapes = [*range(7), (2, 0), (3, 0), (4, 0), (5, 0), (2, 0, 0), (3, 3), (4, 4)]
    for shape in [*shapes, (2, 2), (2, 2, 2), (2, 2, 2, 2)] * 2:
        assert svm.check(number, filled(shape)).message
