"""The `gamma` of any kernel, so that a slider can set it. The user's own object never changes."""

import copy
import inspect
import math
from dataclasses import is_dataclass, replace
from functools import partial
from numbers import Real
from typing import Any

from ..core.kernels import Kernel


def _argument(kernel: Kernel) -> inspect.Parameter | None:
    try:
        return inspect.signature(kernel).parameters.get("gamma")
    except ValueError:  # a compiled function may have no signature
        return None


def _given_gamma(kernel: Kernel) -> Any:
    # A function cannot be copied, so an attribute of it cannot be set without harm.
    if hasattr(kernel, "gamma") and not inspect.isroutine(kernel):
        return kernel.gamma
    return getattr(_argument(kernel), "default", None)


def gamma_of(kernel: Kernel) -> float | None:
    """The kernel's attribute or argument `gamma`, if that is a positive number that can be set."""
    gamma = _given_gamma(kernel)
    if not (isinstance(gamma, Real) and 0 < float(gamma) < math.inf):
        return None
    try:
        with_gamma(kernel, 2 * float(gamma))
    except (AttributeError, TypeError):
        return None
    return float(gamma)


def with_gamma(kernel: Any, gamma: float) -> Kernel:
    """The same kernel with this γ."""
    if gamma == _given_gamma(kernel):
        return kernel
    if is_dataclass(kernel) and "gamma" in kernel.__dataclass_fields__:
        return replace(kernel, gamma=gamma)  # type: ignore[type-var, return-value]
    if _argument(kernel):
        return partial(kernel, gamma=gamma)
    changed = copy.deepcopy(kernel)
    changed.gamma = gamma
    return changed
