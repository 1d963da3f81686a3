"""Chapter 14 has no numbered exercises. Its finals are checked against the solvers."""

import re

import numpy as np
import pytest
from scipy.optimize import minimize, minimize_scalar
from sklearn.kernel_ridge import KernelRidge
from sklearn.svm import SVC

from lessonkit.practice.sheet import Sheet
from svmbook.ch14.finals import FINALS
from tests.svmbook.reading import read


def half_plane(target, a, c):
    def solve(room):
        limit = {"type": "ineq", "fun": lambda x: c + room - a @ x}
        return minimize(lambda x: ((x - target) ** 2).sum(), [0, 0], constraints=limit, tol=1e-12)

    best, rate = solve(0), (solve(0.01).fun - solve(-0.01).fun) / 0.02
    return a @ target - c, -rate, best.x, best.fun, rate


def three_support_vectors(X, y, z):
    model = SVC(kernel="linear", C=1e6, tol=1e-9).fit(X, y)
    w, alpha = model.coef_[0], dict(zip(model.support_, abs(model.dual_coef_[0]), strict=True))
    return w, model.intercept_[0], 4 / (w @ w), alpha[2], alpha[0], model.decision_function([z])[0]


def two_candidates(X, y, w, b, C):
    def slacks(k):
        return np.maximum(0, 1 - y * (X @ (k * w) + k * b))

    def objective(k, C):
        return k * k * w @ w / 2 + C * slacks(k).sum()

    at_0, at_1 = (objective(2, price) - objective(1, price) for price in (0, 1))
    return y * (X @ w + b), slacks(1), objective(1, C), slacks(2).sum(), at_0 / (at_0 - at_1)


def two_points_and_a_kernel(X, y, z):
    model = SVC(kernel="poly", degree=2, gamma=1, coef0=1, C=1e6, tol=1e-9).fit(X, y)
    lifted = np.array([np.outer([1, *x], [1, *x]).ravel() for x in X])
    distance, f = ((lifted[0] - lifted[1]) ** 2).sum(), model.decision_function([z])[0]
    return lifted @ lifted.T, distance, model.dual_coef_.max(), model.intercept_[0], f


def whole_smo_step(X, y, alpha, C):
    def loss(t):
        moved = alpha + t * np.array([1, 1, 0])
        return (((moved * y) @ X) ** 2).sum() / 2 - moved.sum()

    box = -alpha[:2].min(), C - alpha[:2].max()
    t = minimize_scalar(loss, bounds=box, options={"xatol": 1e-9}).x
    w, eta, free = (alpha * y) @ X, loss(1) + loss(-1) - 2 * loss(0), minimize_scalar(loss).x
    return w, (y - X @ w)[:2], eta, free, alpha[:2] + t, loss(0) - loss(t)


def ridge_with_a_kernel(x, t, lam, z):
    model = KernelRidge(alpha=float(lam), kernel="poly", degree=1, gamma=1).fit(x[:, None], t)
    at_0, at_1, new = model.predict([[0], [1], [z]])
    norm = at_0**2 + (at_1 - at_0) ** 2
    return 1 + np.outer(x, x), model.dual_coef_, model.predict(x[:, None]), norm, new


@pytest.mark.parametrize("final", FINALS, ids=lambda final: final.recipe.__name__)
@pytest.mark.slow
def test_a_final_agrees_with_an_independent_solver(final):
    for seed in range(25):
        problem = final.problem(f"v{seed}")
        given = {name: np.array(value, float) for name, value in problem.given.items()}
        expected = globals()[final.recipe.__name__](**given)
        for part, value, _ in zip(problem.parts, expected, final.tests, strict=True):
            assert np.array(part.right, float) == pytest.approx(value, abs=1e-4), (seed, part.name)
        sheet = Sheet(problem, "final")
        assert {mark.state for mark in sheet.mark(sheet.model_values(), True)} == {"correct"}
        assert not re.search(r"\+ \(?-|- -", " ".join([*problem.text, *problem.solution]))


def test_the_student_types_no_seed_and_no_python(path):
    calls = [cell.source for cell in read(path).cells if cell.cell_type == "code"][1:]
    assert {call.partition("(")[0] for call in calls} == {"svm.study", "svm.mock_exam"}
    assert not any("seed" in call or "..." in call for call in calls)
