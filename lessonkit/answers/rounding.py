"""How far a decimal may be from the truth, judged by the digits that the student gave.

Three significant figures are always enough, and so are two that reach the second decimal place:
1.83 and 0.71 pass for 2√2 − 1 and 1/√2, but 1.8 and 0.7 do not. Further digits must be right too.
A fraction or a root is `Exact`, and gets no leeway: 0.15 passes for 2/13, but 3/20 does not.
"""

from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

__all__ = ["close"]

_CARRIED = 5e-4  # the relative error that a solver, or working to four figures, may leave
_NOISE = 1e-6  # what counts as zero, beside the largest entry
_NEAR = 0.01  # the relative error that rounding too early may leave

ADVICE = "That is close. Give an exact value, or three significant figures, and round only once."


class Exact(np.float64):
    """A number that was given exactly, as a fraction or a root."""

    def __neg__(self) -> "Exact":
        return Exact(-float(self))

    def __repr__(self) -> str:
        return repr(float(self))


class Marked(np.ndarray):
    """Floats, of which those in the mask `exact` were given exactly.

    Its entries, slices and negative remember that. Anything calculated from it is a plain array.
    """

    exact: np.ndarray | None = None

    def __getitem__(self, index: Any) -> Any:
        return marked(np.asarray(self)[index], exactness(self)[index])

    def __neg__(self) -> Any:
        return marked(-np.asarray(self), exactness(self))

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()]


def marked(values: Any, exact: Any) -> Any:
    """The values, with a memory of which ones are exact."""
    if not np.any(exact):
        return values
    if not isinstance(values, np.ndarray):
        return Exact(values)
    result = values.view(Marked)
    result.exact = np.reshape(exact, values.shape)
    return result


def exactness(given: Any) -> np.ndarray:
    """For each entry, whether it was given exactly."""
    if isinstance(given, Marked) and given.exact is not None:
        return given.exact
    if isinstance(given, list | tuple):
        return np.array([exactness(entry) for entry in given], dtype=bool)
    return np.full(np.shape(given), isinstance(given, Exact))


def _places(value: float) -> tuple[int, int]:
    """The powers of ten of the first and the last digit."""
    digits = Decimal(f"{value:.12g}").normalize()
    return digits.adjusted(), int(digits.as_tuple().exponent)


def _leeway(value: float) -> float:
    if value == 0:
        return 0.0
    first, last = _places(value)
    needed = first - 1 if first < 0 else first - 2
    if last >= needed:
        return 0.500001 * 10.0**needed
    return max(0.999 * 10.0**last, _CARRIED * abs(value))  # a last digit may be cut, not rounded


def leeway(given: ArrayLike) -> np.ndarray:
    """For each entry, how far away the number that it stands for may be."""
    values = np.asarray(given, dtype=float)
    rounded = np.vectorize(_leeway, otypes=[float])(values)
    return np.where(exactness(given), 0, rounded) + _NOISE * np.abs(values).max(initial=0)


def _own_rounding(true: float) -> float:
    """An author may give the right value as 1.414 or 0.3333, and then √2 and 1/3 must pass."""
    if not np.isfinite(true):
        return 0.0
    first, last = _places(true)
    is_rounded = first - last >= 3 and Decimal(f"{true:.12g}").as_integer_ratio()[1] >= 250
    return 0.500001 * 10.0**last if is_rounded else 0.0


def close(given: ArrayLike, right: ArrayLike) -> bool:
    """Whether `given` is `right`, exactly or sensibly rounded."""
    values, true = np.asarray(given, dtype=float), np.asarray(right, dtype=float)
    if values.shape != true.shape or not np.isfinite(values).all():
        return False
    if np.abs(true).max(initial=0) < 1e-10:
        return bool((np.abs(values) < np.where(exactness(given), 1e-10, _NOISE)).all())
    counts = (values == values.round()) & (true == true.round()) & (np.abs(true) < 1e12)
    own = np.where(exactness(given), np.vectorize(_own_rounding, otypes=[float])(true), 0)
    return bool((np.abs(values - true) <= np.where(counts, 0, leeway(given) + own)).all())


def _reach(value: float, true: float) -> float:
    """How far from `true` this value may be, and still look like a rough rounding of it."""
    first, last = _places(value)
    if value != round(value):
        return max(0.500001 * 10.0**last, _NEAR * abs(true))
    # 63000 shows two figures. A lone digit, as in 2 or 500, is more often a mistake.
    rounded = 0.500001 * 10.0**last if first > last else 0
    return rounded if true == round(true) else max(rounded, _NEAR * abs(true))


def coarse(given: ArrayLike, right: ArrayLike) -> bool:
    """Whether `given` is on the way to `right`, but has too few good digits to be sure."""
    values, true = np.asarray(given, dtype=float), np.asarray(right, dtype=float)
    reach = np.vectorize(_reach, otypes=[float])(values, true)
    if (values != values.round()).any():  # beside decimals, 1 may stand for 1.0
        reach = np.where((values != 0) & (values == values.round()), np.maximum(reach, 0.05), reach)
    reach = np.where(exactness(given), 0, reach)
    return bool((np.abs(values - true) <= reach + _NOISE * np.abs(true).max(initial=0)).all())
