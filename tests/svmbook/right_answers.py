"""What is right, worked out without the judges, where that is more than the worked solution."""

import numpy as np
import sympy as sp
from scipy.optimize import linprog

import svmcore as svm
from tests.svmbook.practice_oracles import libsvm


def signed(at, rng, *names):
    return at | {name: at[name] * rng.choice([-1, 1], len(at[name])) for name in names}


def k_above_m(at, rng):
    at = signed(at, rng, "m", "w1", "w2")
    return at | {"k": at["m"] + at["k"]}


# Where a formula must hold, given positive values of its symbols. For the others, those will do.
DOMAINS = {
    "1.4": k_above_m,
    "4.4": lambda at, rng: signed(at, rng, *at.keys() & {"t"}),
    "5.2": lambda at, rng: at | {"alpha1": at["alpha2"] + at["alpha3"]},
    "9.5": lambda at, rng: {"n": 2 + at["n"]},
    "13.15": lambda at, rng: at | {"n": 2 + at.get("n", 0)},
    "11.6": lambda at, rng: {"k": 2 + at["k"]},
}


def near(a, b, room=1e-6):
    return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=0, atol=room)


def distinct(X, count):
    return np.shape(X) == (count, 2) and len(np.unique(X, axis=0)) == count


def separable(X, y):
    rows = np.c_[X, np.ones(len(y))] * np.c_[y]
    return linprog(0 * rows[0], -rows, -np.ones(len(y)), bounds=(None, None)).success


def line_through_both(answer):
    w, b = answer
    return b < 0 and near(np.dot([[1, 2], [5, 0]], w), [-b, -b])


def three_on_the_margin(X):
    margins = [-1, -1, 1, 1] * (np.dot(X, [0.5, -0.5]) + 0.5)
    return distinct(X, 4) and margins.min() == 1 and sum(margins == 1) == 3


def corner(rows):
    A, b = np.array(rows)[:, :2], np.array(rows)[:, 2]
    return near(A @ [-2, 1], -b) and near([1, 2] @ A, [2, -2]) and np.linalg.det(A) != 0


def circle(answer):
    target, R = answer
    return all(target) and near([np.linalg.norm(target), R], [1, 4])


def half_the_width(point):
    X, y = svm.data.running_example()
    X, y = np.vstack([X, point]), [*y, 1]
    return separable(X, y) and near(2 / np.linalg.norm(libsvm(X, y)[0]), 2, 0.01)


def two_optima(pair):
    def is_optimal(a):
        return min(a) >= 0 and near([a[0], a[1], a[0] + a[1]], [a[2], a[3], 0.5])

    return np.shape(pair) == (2, 4) and all(map(is_optimal, pair)) and pair[0] != pair[1]


def given_multipliers(X):
    y = [-1, -1, 1]
    return distinct(X, 3) and separable(X, y) and near(libsvm(X, y)[2], [0.5, 1.5, 2], 0.04)


def one_bounded(X):
    return distinct(X, 4) and sum(libsvm(X, [-1, -1, 1, 1], C=1)[2] > 1 - 1e-5) == 1


def lifts_apart(feature):
    x, feature = [-1, 1, 2, 3, 5], sp.sympify(feature)
    heights = [float(feature.subs(dict.fromkeys(feature.free_symbols, v))) for v in x]
    return separable(np.c_[x, heights], [1, -1, 1, -1, 1])


def xor_optimum(answer):
    (alpha, Q), y = answer, svm.data.xor()[1]
    totals = [np.dot(alpha, y == label) for label in (-1, 1)]
    return min(alpha) >= 0 and near([*totals, Q], [0.25] * 3)


def witness(answer):
    x, c = map(np.array, answer)
    return c @ np.exp(-(np.subtract.outer(x, x) ** 4)) @ c < 0


def rectangles_shatter(answer):
    X, inner = answer
    sides = [*np.transpose(X), *-np.transpose(X)]
    alone = {int(side.argmax()) for side in sides if sum(side == max(side)) == 1}
    return np.shape(X) == (4, 2) and len(alone) == 4 and inner == 3


IS_RIGHT = {
    "1.1": line_through_both,
    "1.6": three_on_the_margin,
    "2.1": lambda a: len(a) == 2 and a[0] == [6, 1] and any(a[1]) and near(np.dot(*a), 0),
    "2.5": corner,
    "3.2": circle,
    "4.5": half_the_width,
    "5.4": two_optima,
    "5.6": given_multipliers,
    "6.5": one_bounded,
    "7.1": lifts_apart,
    "7.4": xor_optimum,
    "8.2": witness,
    "8.6": lambda values: near(sorted(values), [2 / 5, 2 / 3]),
    "9.2": lambda y: set(y) == {-1, 1} and not separable([[0] * 3, *np.eye(3), [1] * 3], y),
    "9.7": rectangles_shatter,
    "10.4": lambda X: distinct(X, 2) and near(X[0], np.negative(X[1])),
}

# A feature map is right if its dot products are. The order of a list of solutions is free.
FEATURE_MAPS = {"7.3", "8.4"}
IN_ANY_ORDER = {"hw1 3a"}
