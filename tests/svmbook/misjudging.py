"""Every judge refuses a slightly changed worked solution, unless that is really right too.

If an exercise has more than one right answer, say which in `right_answers.py`.
"""

import contextlib
import random
import warnings
from functools import partial

import numpy as np
import pytest

from lessonkit.answers.stopwatch import within
from tests.svmbook import perturbations, right_answers
from tests.svmbook.perturbations import as_tree, equal, with_formulas_as_text

TRIED = 30  # for each judge
SLOW = {"3.6", "hw1 4b", "hw4 3a", "hw4 3b"}  # every try calls solvers, so these get fewer


def sample(items, name):
    """The first few, which are the wrappers and signs, and a seeded choice of the rest."""
    first, rest = items[:6], items[6:]
    more = 3 if name in SLOW else TRIED - len(first)
    return first + random.Random(name).sample(rest, min(len(rest), more))


def is_right(name, given, right):
    if name in right_answers.IS_RIGHT:
        with contextlib.suppress(ValueError, TypeError, IndexError):  # it has the wrong shape
            return bool(right_answers.IS_RIGHT[name](given))
        return False
    if name in right_answers.IN_ANY_ORDER:
        given, right = sorted(given), sorted(right)
    return equal(given, right, right_answers.DOMAINS.get(name, lambda at, rng: at))


def changed_values(name, solution):
    right = as_tree(solution)
    distinct = {str(v): v for v in perturbations.of_a_value(right, random.Random(name))}
    for label, given in sample(list(distinct.items()), name):
        truth = is_right(name, given, right)
        # A judge may ask a formula to hold for negative values too, unless we know its domain.
        answer = with_formulas_as_text(given)
        if truth and answer != given and name not in right_answers.DOMAINS:
            truth = None
        yield label[:200], answer, truth


def unseen_inputs(check, solution):
    """Arguments of the kind that the judge uses, from seeds that it does not use."""
    calls, seeded = [], np.random.default_rng
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(np.random, "default_rng", lambda seed: seeded(seed + 1000))
        check(lambda *arguments: calls.append(arguments) or solution(*arguments))
    return calls


def changed_functions(name, solution, check):
    calls = unseen_inputs(check, solution)

    def behaviour(function):
        results = [within(0.5, partial(function, *arguments)) for arguments in calls]
        if name in right_answers.FEATURE_MAPS:
            results = np.inner(results, results)
        tree = as_tree(results)
        values = [{"yes": 1.0, "no": 0.0}.get(v, v) for v in perturbations.leaves(tree)]
        return perturbations.rebuilt(tree, values)

    right = behaviour(solution)
    for label, function in sample(list(perturbations.of_a_function(solution, calls[0])), name):
        with contextlib.suppress(Exception):  # one that fails is no test of the judge
            truth = equal(behaviour(function), right)
            yield label, function, truth


def assert_none(name, check, solution):
    if callable(solution):
        solution = perturbations.remembering(solution)
    assert check(solution)
    with warnings.catch_warnings(action="ignore"):  # solvers complain of the changed problems
        if callable(solution):
            changes = list(changed_functions(name, solution, check))
        else:
            changes = list(changed_values(name, solution))
        misjudged = [
            (label, verdict)
            for label, answer, truth in changes
            if truth is not None and (verdict := check(answer)).correct != truth
        ]
    assert not misjudged
    assert sum(truth is False for *_, truth in changes) >= 3
