from dataclasses import dataclass
from functools import partial

import pytest

import svmcore as svm

X, y = svm.data.moons(20)


def bump(A, B, gamma=0.5):
    return svm.RBF(gamma)(A, B)


class Plain:
    def __init__(self, gamma):
        self.gamma = gamma

    def __call__(self, A, B):
        return bump(A, B, self.gamma)


@dataclass(frozen=True)
class Frozen:
    gamma: float
    __call__ = Plain.__call__


class ReadOnly:
    gamma = property(lambda self: 0.5)
    __call__ = Plain.__call__


def marked(A, B):
    return bump(A, B, marked.gamma)


marked.gamma = 0.5


@pytest.mark.parametrize("kernel", [Plain(0.5), Frozen(0.5), bump, partial(bump, gamma=0.5)])
def test_the_slider_sets_gamma_and_the_users_kernel_stays_as_it_was(kernel):
    figure = svm.explore(X, y, kernel)
    assert (figure.values["gamma"], figure.controls["gamma"].disabled) == (0.5, False)
    figure.set(gamma=7)
    assert figure.solution.alpha == pytest.approx(svm.fit(X, y, svm.RBF(7)).alpha, abs=1e-7)
    assert kernel(X, X) == pytest.approx(bump(X, X))


@pytest.mark.parametrize("kernel", [ReadOnly(), marked, lambda A, B, gamma=None: A @ B.T])
def test_a_gamma_that_cannot_be_set_gets_no_slider(kernel):
    assert svm.explore(X, y, kernel).controls["gamma"].disabled
    assert marked.gamma == 0.5
