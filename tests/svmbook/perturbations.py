"""Small changes to a right answer, of the kinds that students make, and whether they matter."""

import copy
import itertools
import pickle
import re

import numpy as np
import sympy as sp

from lessonkit.answers import grammar
from svmcore.exercises import read

OF_A_NUMBER = [
    *(lambda v: -v, lambda v: 2 * v, lambda v: v / 2, lambda v: v + 1, lambda v: v - 1),
    *(lambda v: 0 * v, lambda v: v * v, lambda v: 1.07 * v, abs),
]
OF_A_FORMULA = [lambda f: -f, lambda f: 2 * f, lambda f: f**2, sp.sqrt, sp.Abs]
WRAPPERS = [sp.Abs, lambda f: -sp.Abs(f), lambda f: sp.Max(0, f), lambda f: sp.Min(0, f)]


def as_tree(answer):
    """Nested lists of floats, formulas and words."""
    if isinstance(answer, sp.MatrixBase):
        answer = list(answer) if 1 in answer.shape else answer.tolist()
    if isinstance(answer, np.ndarray | np.generic):
        answer = answer.tolist()
    if isinstance(answer, list | tuple | set):
        return [as_tree(part) for part in answer]
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    if isinstance(answer, str):
        if re.fullmatch("[A-Za-z ]+", answer):
            return answer
        answer = read.formula(answer, " ".join(grammar.strangers(grammar.parse(answer))))
    return answer if getattr(answer, "free_symbols", None) else float(answer)


def leaves(tree):
    return [leaf for part in tree for leaf in leaves(part)] if isinstance(tree, list) else [tree]


def rebuilt(tree, values):
    """The tree's shape, with other leaves."""
    values = iter(values)
    return [rebuilt(part, values) for part in tree] if isinstance(tree, list) else next(values)


def with_formulas_as_text(tree):
    return rebuilt(tree, [str(v) if isinstance(v, sp.Expr) else v for v in leaves(tree)])


def _edits(formula):
    """The formula with one piece changed or left out."""
    yield from (change(formula) for change in OF_A_FORMULA)
    for i, piece in enumerate(formula.args):
        before, after = formula.args[:i], formula.args[i + 1 :]
        if formula.is_Add or formula.is_Mul:
            yield formula.func(*before, *after)
        if formula.is_Add:
            yield sp.Abs(formula.func(*before, -piece, *after))
        yield from (formula.func(*before, edit, *after) for edit in _edits(piece))


def _of_a_leaf(leaf):
    if isinstance(leaf, float):
        return [change(leaf) for change in OF_A_NUMBER]
    if isinstance(leaf, str):
        return ["yes", "no", "a", "b", "c", f"not {leaf}"]
    symbols = sorted(leaf.free_symbols, key=str)
    swaps = [leaf.xreplace({a: b, b: a}) for a, b in itertools.combinations(symbols, 2)]
    return [*(wrap(leaf) for wrap in WRAPPERS), *swaps, *_edits(leaf)]


def of_a_value(right, rng):
    """Signs, factors, swaps, dropped terms and wrappers. A large array gets a sample."""
    values = leaves(right)
    if all(isinstance(v, str) for v in values) and set("".join(values)) <= set("abcdef"):
        yield from (sorted(set("".join(values)) ^ {letter}) for letter in "abcdef")
        return
    places = rng.sample(range(len(values)), min(len(values), 9))
    for i in places:
        for other in _of_a_leaf(values[i]):
            yield rebuilt(right, [*values[:i], other, *values[i + 1 :]])
    for i, j in itertools.combinations(places, 2):
        yield rebuilt(right, [values[{i: j, j: i}.get(k, k)] for k in range(len(values))])
    if isinstance(right, list):
        yield from (right[::-1], right[:-1], right[1:])
        for change in OF_A_NUMBER:
            yield rebuilt(right, [change(v) if isinstance(v, float) else v for v in values])


def _formulas_agree(given, right, domain):
    symbols = sorted(given.free_symbols | right.free_symbols, key=str)
    rng = np.random.default_rng(1)
    at = domain({str(s): 10 ** rng.uniform(-2, 1.5, 300) for s in symbols}, rng)
    ours, theirs = (
        sp.lambdify(symbols, f, [{"sqrt": np.sqrt}, "numpy"], docstring_limit=0)(
            *(at[str(s)] for s in symbols)
        )
        for f in (right, given)
    )
    return bool(np.allclose(theirs, ours, rtol=1e-7, atol=1e-12))


@np.errstate(all="ignore")
def equal(given, right, domain=lambda at, rng: at):
    """True or False, or None for numbers so near that rounding might be the cause."""
    if isinstance(given, list) or isinstance(right, list):
        if type(given) is not type(right) or len(given) != len(right):
            return False
        parts = {equal(*pair, domain) for pair in zip(given, right, strict=True)}
        return False if False in parts else None if None in parts else True
    if isinstance(given, str) or isinstance(right, str):
        return given == right
    if isinstance(given, sp.Expr) or isinstance(right, sp.Expr):
        return _formulas_agree(sp.sympify(given), sp.sympify(right), domain)
    if abs(given - right) < 1e-9:
        return True
    are_counts = given.is_integer() and right.is_integer()
    return None if abs(given - right) < max(0.05 * abs(right), 0.005) and not are_counts else False


def remembering(function):
    """Some solutions call a solver, and many perturbations call them with the same arguments."""
    results = {}

    def remembered(*arguments):
        key = pickle.dumps([a.tolist() if isinstance(a, np.ndarray) else a for a in arguments])
        if key not in results:
            results[key] = function(*copy.deepcopy(arguments))
        return copy.deepcopy(results[key])

    return remembered


def of_a_function(right, example):
    """Pairs of a description and a function: its result changed, or its arguments."""

    def after(change, part):
        def function(*arguments):
            result = right(*arguments)
            if part is not None:
                return (*result[:part], change(np.array(result[part])), *result[part + 1 :])
            return change(np.array(result, dtype=float))

        return function

    def before(changes):
        return lambda *given: right(*(changes.get(i, lambda a, i=i: a[i])(given) for i in places))

    result, places = right(*example), range(len(example))
    for part in range(len(result)) if isinstance(result, tuple) else [None]:
        for k, change in enumerate([*OF_A_NUMBER, np.flip, lambda v: np.maximum(v, 0)]):
            yield f"change {k} of result {part}", after(change, part)
    for i in places:
        yield f"argument {i} negated", before({i: lambda a, i=i: -a[i]})
        yield f"argument {i} without signs", before({i: lambda a, i=i: abs(a[i])})
    for i, j in itertools.combinations(places, 2):
        if np.shape(example[i]) == np.shape(example[j]):
            swap = {i: lambda a, j=j: a[j], j: lambda a, i=i: a[i]}
            yield f"arguments {i} and {j} swapped", before(swap)
