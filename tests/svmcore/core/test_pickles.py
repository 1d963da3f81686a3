"""Stored solutions. Two releases wrote a fixture each: pickles, and what they said about each."""

import dataclasses
import pickle
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

import svmcore as svm

RELEASED = pickle.loads(Path(__file__).with_name("solutions-1.0.0.pickle").read_bytes())
WITH_METHOD = pickle.loads(Path(__file__).with_name("solutions-45b3d35.pickle").read_bytes())
METHODS = {"from_sklearn": "libsvm", "smo_step": "smo"}


def assert_read_only(solution):
    for name in ["X", "y", "classes", "alpha", "slack"] + ["w"] * (solution.kernel == svm.Linear()):
        with pytest.raises(ValueError, match="read-only"):
            getattr(solution, name)[0] = 0
    for name in ("alpha", "b", "method"):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(solution, name, None)


def assert_opens_as_it_was(stored, state):
    solution = pickle.loads(stored[state])
    assert repr(solution) == stored["text"]
    assert_allclose(solution.decision_function(solution.X + 0.25), stored["f"], atol=1e-12)
    assert solution.predict(solution.X + 0.25).tolist() == stored["labels"]
    assert_read_only(solution)
    return solution


@pytest.mark.parametrize("state", ["fresh", "used"])  # a used one carries its cached arrays
@pytest.mark.parametrize("name", ["linear", "polynomial", "rbf", "from_sklearn", "smo_step"])
def test_a_released_solution_opens_as_it_was(name, state):
    solution = assert_opens_as_it_was(RELEASED[name], state)
    assert solution.method == METHODS.get(name, "newton")


@pytest.mark.parametrize("protocol", [4, 5])
def test_a_new_pickle_keeps_its_method_and_stays_read_only(protocol):
    X, y = svm.data.running_example()
    for solution in (svm.fit(X, y), svm.smo(X, y, svm.RBF()), svm.Solution.from_alpha(X, y, y > 0)):
        text = repr(solution)
        copy = pickle.loads(pickle.dumps(solution, protocol))
        assert (repr(copy), copy.method) == (text, solution.method)
        assert_read_only(copy)


@pytest.mark.parametrize("state", ["fresh", "used"])
@pytest.mark.parametrize("name", WITH_METHOD)
def test_a_solution_that_was_stored_with_its_method_opens_as_it_was(name, state):
    stored = WITH_METHOD[name]
    solution = assert_opens_as_it_was(stored, state)
    assert solution.method == stored["method"]
    assert (solution.alpha.tolist(), solution.b) == (stored["alpha"], stored["b"])
