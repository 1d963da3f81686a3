import numpy as np
import pytest

from svmcore.exercises import expect


def distance(w, x):
    return w @ x / np.linalg.norm(w)


def inputs(rng):
    return rng.normal(size=3), rng.normal(size=3)


def test_a_function_passes_however_it_is_written(judged):
    def in_place(w, x):
        w /= np.linalg.norm(w)
        x *= w
        return [sum(x)]

    assert judged(expect.function, in_place, distance, inputs).correct


def test_a_usual_mistake_is_named_and_another_is_shown_without_the_answer(judged):
    mistakes = [(np.dot, "Divide by ‖w‖.")]
    verdict = judged(expect.function, lambda w, x: w @ x, distance, inputs, mistakes)
    assert verdict.message == "Divide by ‖w‖."
    verdict = judged(expect.function, lambda w, x: 7, distance, inputs, mistakes)
    assert "gives 7, which is not right" in verdict.message


def test_an_exception_is_shown_at_the_students_own_line(judged):
    def mine(w, x):
        return np.linalg.inv(w)

    message = judged(expect.function, mine, distance, inputs).message
    assert "Your function raised LinAlgError" in message
    assert f"line {mine.__code__.co_firstlineno + 1}: return np.linalg.inv(w)" in message


def body_is_dots(w, x): ...


def raises(w, x):
    raise NotImplementedError


def half_done(w, x):
    norm = ...
    return w @ x / norm


@pytest.mark.parametrize("blank", [body_is_dots, raises, half_done, lambda w, x: (..., 1)])
def test_an_unwritten_function_is_unanswered(judged, blank):
    assert not judged(expect.function, blank, distance, inputs).answered


def only_if(sign):
    def mine(w, x):  # noqa: RET503
        if sign * distance(w, x) > 0:
            return distance(w, x)

    return mine


@pytest.mark.parametrize("answer", [only_if(1), only_if(-1), lambda w, x: (None, 1)])
def test_a_branch_that_returns_nothing_is_a_mistake_and_its_call_is_shown(judged, answer):
    verdict = judged(expect.function, answer, distance, inputs)
    assert verdict.answered
    assert "every branch must end with return" in verdict.message
    assert verdict.message.startswith(f"{answer.__name__}([")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (3.0, "Expected a function"),
        (lambda w: 0, "TypeError"),
        (lambda w, x: w * x, "Expected one number, but got a list of 3"),
        (lambda w, x: np.nan, "NaN"),
    ],
)
def test_a_misshapen_function_is_told_so(judged, answer, cause):
    assert cause in judged(expect.function, answer, distance, inputs).message


def test_results_may_be_tuples_or_truths(judged):
    def both(w, x):
        return w * x, w @ x > 0

    assert judged(expect.function, lambda w, x: [list(w * x), w @ x > 0], both, inputs).correct
    assert not judged(expect.function, lambda w, x: (w * x, True), both, inputs).correct
    assert not judged(expect.function, lambda w, x: (w * x, {}), both, inputs).correct


def test_a_bug_in_our_own_function_is_not_swallowed(judged):
    with pytest.raises(ZeroDivisionError):
        judged(expect.function, distance, lambda w, x: 1 / 0, inputs)
