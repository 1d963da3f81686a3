"""Compare an answer with what the mathematics gives, and raise `Wrong` with the reason.

Each function returns the answer as it was read. `mistakes` pairs a wrong value with its message;
one that happens to equal the right value is harmless. `otherwise` is said when none matches.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import grammar, read, rounding
from .probe import probed
from .spelling import plain, spelt
from .verdict import Wrong, shown

if TYPE_CHECKING:
    import sympy

__all__ = [
    "array",
    "choice",
    "choices",
    "formula",
    "function",
    "hyperplane",
    "number",
    "that",
]

Mistakes = Iterable[tuple[Any, str]]
Bound = Literal["", "≤", "≥"]

_AGAIN = "Go through your working again, one step at a time."
_WHOLE = "That is close, but the answer needs no rounding. Give it exactly."
_INEXACT = "A fraction or a root counts as exact, and yours is not the exact value."
_BOUNDS = {"≤": r"≤|<=|\\leq?\b|at most", "≥": r"≥|>=|\\geq?\b|at least"}


@probed
def that(condition: Any, message: str, *, known: bool = False) -> None:
    """Fail with `message` unless the condition holds. `known` marks a foreseen mistake."""
    if not condition:
        raise Wrong(message, known=known)


def _as_read(answer: Any, entries: int, symbols: str = "") -> str:
    """What to say first of a wrong answer whose text has another reading."""
    if not isinstance(answer, str):
        return ""
    notes = grammar.reading(answer, [spelt(name) for name in symbols.split()], entries).notes
    return "".join(f"{note} " for note in notes)


def _without_bound(answer: Any, bound: Bound) -> Any:
    """The 3 of "h ≤ 3", where an upper bound is asked for."""
    if not (bound and isinstance(answer, str)):
        return answer
    return re.sub(rf"(?i)^\s*([^\W\d]\w*)?\s*({_BOUNDS[bound]})", "", plain(answer))


def _compare(given: Any, right: np.ndarray, mistakes: Mistakes, otherwise: str) -> None:
    wrongs = [(np.array(value, dtype=float), message) for value, message in mistakes]
    matches = [(value, message) for value, message in wrongs if rounding.close(given, value)]
    if rounding.close(given, right):
        # Rounding must not excuse an answer that is exactly one of the mistakes.
        exact = [(v, message) for v, message in matches if np.allclose(given, v, 1e-9, 0)]
        if not exact or np.allclose(given, right, 1e-4, 1e-9):
            return
        matches = exact
    if matches:
        raise Wrong(matches[0][1], known=True)
    that(not rounding.close(np.asarray(given), right), f"{_INEXACT} {otherwise}")
    is_whole = (right == right.round()).all()
    that(not rounding.coarse(given, right), _WHOLE if is_whole else rounding.ADVICE)
    that(
        not rounding.close(-given, right),
        f"The size is right, but not the sign. {otherwise}",
        known=True,
    )
    raise Wrong(otherwise)


@probed
def number(
    answer: Any, right: Any, mistakes: Mistakes = (), otherwise: str = _AGAIN, *, bound: Bound = ""
) -> float:
    """One number, exact or sensibly rounded. With `bound="≤"`, it may be written as "h ≤ 3"."""
    answer = _without_bound(answer, bound)
    given = read.number(answer)
    if notes := _as_read(answer, 1):
        otherwise = f"Your answer is read as {shown(given)}. {notes}{otherwise}"
    _compare(given, np.array(right, dtype=float), mistakes, otherwise)
    return given


@probed
def array(answer: Any, right: Any, mistakes: Mistakes = (), otherwise: str = _AGAIN) -> np.ndarray:
    """A vector or matrix of the shape of `right`, each entry exact or sensibly rounded."""
    true = np.array(right, dtype=float)
    given = read.array(answer, true.shape)
    _compare(given, true, mistakes, _as_read(answer, true.size) + otherwise)
    return given


def _multiple(given: np.ndarray, right: np.ndarray) -> bool:
    """Whether some positive multiple of `right` rounds to `given`."""
    room, used = rounding.leeway(given), np.abs(right) > 1e-9 * np.abs(right).max()
    if not used.any() or (np.abs(given) > room)[~used].any():
        return False
    centre, half = given[used] / right[used], room[used] / np.abs(right[used])
    return bool(0 < (centre - half).max() <= (centre + half).min())


@probed
def hyperplane(
    answer: Any,
    w: ArrayLike,
    b: float,
    mistakes: Mistakes = (),
    otherwise: str = _AGAIN,
    *,
    canonical: bool = False,
) -> tuple[np.ndarray, float]:
    """(w, b) or, unless `canonical`, any positive multiple. A mistake's value is a pair (w, b)."""
    right = np.append(w, b).astype(float)
    normal, offset = read.hyperplane(answer, len(right) - 1)
    given = read.vector([*normal, offset])
    same = rounding.close if canonical else _multiple
    if same(given, right):
        return normal, offset
    for plane, message in mistakes:
        that(not same(given, np.append(*plane).astype(float)), message, known=True)
    scale = 1 if canonical else np.linalg.norm(given) / np.linalg.norm(right)
    that(not rounding.coarse(given, scale * right), rounding.ADVICE)
    that(
        not _multiple(given, right),
        "That is the right boundary at the wrong scale. The closest points must have y·f(x) = 1.",
        known=True,
    )
    that(
        not _multiple(-given, right),
        "That is the right boundary, facing the wrong way: w must point to the positive side.",
        known=True,
    )
    that(
        not _multiple(read.vector([*normal, -offset]), right),
        "Check the sign of b. The boundary is w·x + b = 0, not w·x = b.",
        known=True,
    )
    if _multiple(normal, right[:-1]):
        raise Wrong(f"w points the right way, but b does not go with it. {otherwise}")
    raise Wrong(otherwise)


@probed
def formula(
    answer: Any,
    right: Any,
    symbols: str,
    mistakes: Mistakes = (),
    otherwise: str = _AGAIN,
    *,
    positive: str = "",
    where: Mapping[str, str] | None = None,
    bound: Bound = "",
) -> "sympy.Expr":
    """Any formula equal to `right` for all real `symbols`. Formulas are text or SymPy.

    `where` narrows that, by a substitution in both: {"k": "m + abs(k)"} says that k ≥ m.
    `bound` is as for `number`.
    """
    from . import algebra

    known = algebra.symbols(symbols, positive)

    def ours(value: Any) -> "sympy.Expr":
        try:
            return algebra.expression(value, known)
        except Wrong as error:
            raise ValueError(f"The exercise's own formula is faulty. {error}") from None

    domain = {ours(name): ours(value) for name, value in (where or {}).items()}
    true = ours(right)
    wrongs = [(ours(value), message) for value, message in mistakes]
    answer = _without_bound(answer, bound)
    given = algebra.expression(answer, known)
    theirs = algebra.worked_out(lambda: given.xreplace(domain))
    if algebra.equivalent(theirs, true := true.xreplace(domain)):
        return given
    for value, message in wrongs:
        that(not algebra.equivalent(theirs, value.xreplace(domain)), message, known=True)
    that(
        not algebra.equivalent(-theirs, true),
        f"Only the overall sign is wrong. {otherwise}",
        known=True,
    )
    that(not algebra.roughly(theirs, true), rounding.ADVICE)
    raise Wrong(_as_read(answer, 1, f"{symbols} {positive}") + otherwise)


@probed
def choice(answer: Any, right: str, wrong: Mapping[str, str]) -> str:
    """One option. `wrong` gives every other option, and why it fails."""
    given = read.choice(answer, sorted({right, *wrong}))
    if given != right:
        raise Wrong(wrong[given], known=True)
    return given


@probed
def choices(answer: Any, right: Collection[str], why: Mapping[str, str]) -> set[str]:
    """All the options that apply. `why` has, for every option, a hint for one who misjudges it."""
    given = read.choices(answer, list(why))
    for option, message in why.items():
        that((option in given) == (option in right), message, known=True)
    return given


def _flat(result: Any) -> np.ndarray:
    pieces = result if isinstance(result, tuple) else (result,)
    return np.concatenate([np.ravel(piece) for piece in pieces]).astype(float)


def _truths(result: Any) -> Any:
    """1 and 0 in place of True and False."""
    if isinstance(result, np.ndarray):
        result = result.tolist()
    if isinstance(result, list | tuple) or getattr(result, "ndim", 0) == 1:
        return [_truths(item) for item in result]
    word = str(result).removesuffix(".0")
    that(word in ("True", "False", "0", "1"), "Expected True or False.")
    return int(word in ("True", "1"))


def _like(result: Any, model: Any) -> Any:
    """The student's result, read in the form of ours."""
    if isinstance(model, tuple):
        pieces = read.parts(result, *(f"result {i + 1}" for i in range(len(model))))
        return tuple(map(_like, pieces, model))
    if np.asarray(model).dtype == bool:
        result = _truths(result)
    return read.array(result, np.shape(model))


@probed
def function(
    answer: Any,
    right: Callable[..., Any],
    inputs: Callable[[np.random.Generator], tuple[Any, ...]],
    mistakes: Mistakes = (),
    otherwise: str = _AGAIN,
    *,
    trials: int = 12,
    tolerance: float = 1e-6,
    seed: int = 1995,
) -> None:
    """A function that agrees with `right` on arguments drawn by `inputs(rng)`.

    Results are numbers, arrays or tuples of them. A mistake's value is a function too.
    """
    theirs, rng = read.function(answer), np.random.default_rng(seed)
    cases, results = [inputs(rng) for _ in range(trials)], []
    for case in cases:
        result = theirs(*case)
        try:
            results.append(_flat(_like(result, right(*case))))
        except Wrong as error:
            call = read.call_text(answer, case)
            raise Wrong(f"Look at what {call} returns. {error}") from None

    def disagreement(model: Callable[..., Any], tolerance: float = tolerance) -> Any:
        for case, result in zip(cases, results, strict=True):
            true = _flat(model(*case))
            room = tolerance * max(1, np.abs(true).max(initial=0))
            if true.shape != result.shape or not (np.abs(result - true) <= room).all():
                return case, result
        return None

    if failure := disagreement(right):
        for model, message in mistakes:
            that(disagreement(model), message, known=True)
        call, value = read.call_text(answer, failure[0]), failure[1]
        that(
            disagreement(right, 0.006),
            f"{call} is close, but not close enough. Do not round the result, or any constant.",
        )
        gives = f"gives {shown(value.squeeze())}, which is" if value.size <= 12 else "is"
        raise Wrong(f"{call} {gives} not right. {otherwise}")
