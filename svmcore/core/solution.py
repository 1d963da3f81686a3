"""A trained SVM, and everything that follows from its α and b."""

import math
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from lessonkit.markup import NO_FORMULAS

from .from_svc import orientation, read_svc, require_own_optimum
from .inputs import EXACT_ROWS, as_multipliers, as_points, number_or_nan, read_only, read_only_state
from .kernels import LINEAR, Kernel, Linear, kernel_sum
from .optimality import bias, violations
from .problem import Problem

if TYPE_CHECKING:
    import pandas as pd

Method = Literal["newton", "smo", "cvxpy", "libsvm", "given"]


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """The classifier f(x) = Σαᵢyᵢ K(xᵢ, x) + b, as the solvers return it. It cannot be changed.

    `alpha` has one multiplier for each row: exactly 0 or exactly C where it belongs there.
    """

    _problem: Problem
    alpha: np.ndarray
    _b: float  # measured from the problem's centre, if it has features
    _solved_w: np.ndarray | None = None  # has more correct digits than the sum Σαᵢyᵢφ(xᵢ)
    _is_exact: bool = False
    _class_weights: tuple[float, float] = (1, 1)
    _method: Method = "given"

    def __post_init__(self) -> None:
        object.__setattr__(self, "alpha", read_only(self.alpha))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(read_only_state(state))
        if "_method" not in state:  # release 1.0.0 did not store it, but each method left a trace
            from_svc = isinstance(self._class_weights[0], np.floating)
            exact = self._solved_w is not None or (self._is_exact and len(self.y) <= EXACT_ROWS)
            vars(self)["_method"] = "libsvm" if from_svc else "newton" if exact else "smo"

    @classmethod
    def from_alpha(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        alpha: ArrayLike,
        kernel: Kernel = LINEAR,
        C: float = 1,
        b: float | None = None,
    ) -> "Solution":
        """The classifier with your own α, optimal or not. Nothing is solved.

        Without a `b`, it is the mean over the free support vectors or, with none, the middle of
        the interval that the other points leave. A solver's tiny errors around 0 and C (up to 10⁻⁵
        of the largest α) are removed, provided that this changes no f(xᵢ) by more than 10⁻⁴.
        """
        problem = Problem.checked(X, y, kernel, C)
        given = as_multipliers(alpha, len(problem.y), problem.C)
        if b is not None and not math.isfinite(number_or_nan(b)):
            raise ValueError(f"b must be a finite number, or None to work it out, but is {b!r}.")
        cut_off = 1e-5 * given.max()
        tidy = np.where(given < cut_off, 0, np.where(given > problem.C - cut_off, problem.C, given))
        change = kernel_sum(problem.kernel, problem.X, problem.X, (tidy - given) * problem.y)
        kept = tidy if abs(change).max() <= 1e-4 else given
        w, shift = None, 0.0
        if problem.has_features:  # Σαᵢyᵢ need not be 0 here, so the centre does not cancel
            w = (kept * problem.y) @ problem.features + (kept @ problem.y) * problem.centre
            shift = w @ problem.centre
        if b is not None:
            return cls(problem, kept, float(b) + shift, w)
        wanted_b = problem.y - cls(problem, kept, 0.0, w)._f
        return cls(problem, kept, bias(tidy, problem.y, problem.C, wanted_b), w)

    @classmethod
    def from_sklearn(cls, svc: Any, X: ArrayLike, y: ArrayLike) -> "Solution":
        """The model inside a two-class scikit-learn `SVC` that was fitted to X and y.

        Its α and b are taken as they are, so they are as exact as the `tol` of the `SVC`. With
        `class_weight`, "at C" means at C times the weight of that point's class. An `SVC` that
        shows the effect of `sample_weight`, or of a later change of C or kernel, is refused.
        """
        problem, alpha = read_svc(svc, X, y)
        sign = orientation(svc.classes_)
        b = sign * svc.intercept_[0]
        if problem.has_features:
            b += (alpha * problem.y) @ problem.features @ problem.centre
        weights = tuple(svc.class_weight_[::sign])
        solution = cls(problem, alpha, b, _class_weights=weights, _method="libsvm")
        shortfall = 1 - problem.y * solution._f
        require_own_optimum(svc, problem, alpha, solution._upper_bound, shortfall)
        return solution

    @property
    def method(self) -> Method:
        """What found this answer: "newton", "smo", "cvxpy", "libsvm" or "given"."""
        return self._method

    @property
    def X(self) -> np.ndarray:
        """The training points, one in each row."""
        return self._problem.X

    @property
    def y(self) -> np.ndarray:
        """The training labels, as −1 and +1."""
        return self._problem.y

    @property
    def classes(self) -> np.ndarray:
        """The user's own two labels: first the one that is −1, then the one that is +1."""
        return self._problem.classes

    @property
    def kernel(self) -> Kernel:
        """The kernel K."""
        return self._problem.kernel

    @property
    def C(self) -> float:
        """The weight of Σξᵢ, and the upper bound on α. It is `math.inf` for the hard margin."""
        return self._problem.C

    @cached_property
    def w(self) -> np.ndarray:
        """w = Σαᵢyᵢxᵢ, for the linear kernel only."""
        if not isinstance(self.kernel, Linear):
            raise AttributeError(
                f"w exists for the linear kernel only. With {self.kernel!r} it lies in feature "
                "space: use alpha, margin_width or decision_function."
            )
        return read_only(self._w + 0.0)

    @property
    def b(self) -> float:
        """The bias in f(x) = w·x + b."""
        shift = self._w @ self._problem.centre if self._problem.has_features else 0.0
        return float(self._b - shift) + 0.0  # never −0.0

    @property
    def support(self) -> np.ndarray:
        """The rows with α > 0: the support vectors."""
        return np.flatnonzero(self.alpha > 0)

    @property
    def free(self) -> np.ndarray:
        """The rows with 0 < α < C. They lie on the margin."""
        return np.flatnonzero((self.alpha > 0) & (self.alpha < self._upper_bound))

    @property
    def bound(self) -> np.ndarray:
        """The rows with α = C. Only they can have slack."""
        return np.flatnonzero(self.alpha == self._upper_bound)

    @cached_property
    def slack(self) -> np.ndarray:
        """ξᵢ = max(0, 1 − yᵢf(xᵢ)) for every row."""
        slack = np.maximum(0, 1 - self.y * self._f)
        if self._is_exact:  # only rounding is left below C, and a large C would magnify it
            slack[self.alpha < self._upper_bound] = 0
        return read_only(slack)

    @property
    def margin_width(self) -> float:
        """2/‖w‖, in feature space for a kernel. It is infinite when w = 0."""
        return 2 / math.sqrt(self._w_squared) if self._w_squared > 0 else math.inf

    @property
    def primal_objective(self) -> float:
        """½‖w‖² + CΣξᵢ, or ½‖w‖² alone for the hard margin."""
        penalty = self._upper_bound @ self.slack if math.inf > self.C else 0.0
        return float(self._w_squared / 2 + penalty)

    @property
    def dual_objective(self) -> float:
        """Q(α) = Σαᵢ − ½ΣΣαᵢαⱼyᵢyⱼK(xᵢ, xⱼ). At the optimum it equals the primal objective."""
        return float(self.alpha.sum() - self._w_squared / 2)

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """f(x) for every row of X."""
        points, fitted = as_points(X, allow_empty=True), self._problem.columns
        if points.shape[1] != self.X.shape[1]:
            raise ValueError(
                f"The model was fitted to {self.X.shape[1]} features, but X has "
                f"{points.shape[1]}. Give the same columns, in the same order."
            )
        given = tuple(getattr(X, "columns", ()))
        if given != fitted and set(given) == set(fitted):
            raise ValueError(f"The columns of X are in another order. Use X[{list(fitted)}].")
        # As in scikit-learn, columns that are only numbered have no names.
        if given != fitted and all(any(isinstance(n, str) for n in c) for c in (given, fitted)):
            raise ValueError(
                f"The model was fitted to the columns {list(fitted)}, but X has {list(given)}. "
                "Give the same columns, or pass X.to_numpy() if only their names differ."
            )
        return self._w_dot(points) + self._b

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The user's own label for every row of X: `classes[1]` where f(x) ≥ 0, as in `SVC`."""
        return self.classes[(self.decision_function(X) >= 0).astype(int)]

    def kkt(self) -> "pd.DataFrame":
        """The KKT conditions as a table, with a row per point.

        The columns are y, alpha, y·f, slack, kind ("zero", "free" or "bound"), condition (what
        that kind demands of y·f) and violation (by how much y·f misses it).
        """
        import pandas as pd

        kind = (self.alpha > 0).astype(int) + (self.alpha == self._upper_bound)
        columns = {
            "y": self.y,
            "alpha": self.alpha,
            "y·f": self.y * self._f,
            "slack": self.slack,
            "kind": np.array(["zero", "free", "bound"])[kind],
            "condition": np.array(["y·f ≥ 1", "y·f = 1", "y·f ≤ 1"])[kind],
            "violation": self._violations,
        }
        return pd.DataFrame(columns)

    @property
    def kkt_violation(self) -> float:
        """The most by which any yᵢf(xᵢ) misses its KKT condition. It is 0 at the optimum."""
        return float(self._violations.max())

    @property
    def _upper_bound(self) -> np.ndarray:
        return self.C * np.where(self.y < 0, *self._class_weights)

    @cached_property
    def _w(self) -> np.ndarray:
        if self._solved_w is not None:
            return self._solved_w
        return (self.alpha * self.y) @ self._problem.features

    def _w_dot(self, points: np.ndarray) -> np.ndarray:
        """w·φ(x) for every row."""
        if not self._problem.has_features:
            return kernel_sum(self.kernel, points, self.X, self.alpha * self.y)
        blocks = np.split(points, range(2048, len(points), 2048))
        return np.concatenate([self._problem.features_of(block) @ self._w for block in blocks])

    @cached_property
    def _w_dot_X(self) -> np.ndarray:
        return self._w_dot(self.X)

    @property
    def _f(self) -> np.ndarray:
        return self._w_dot_X + self._b

    @property
    def _w_squared(self) -> float:
        if self._problem.has_features:
            return float(self._w @ self._w)
        return float((self.alpha * self.y) @ self._w_dot_X)

    @property
    def _violations(self) -> np.ndarray:
        return violations(self.alpha, self._upper_bound, 1 - self.y * self._f)

    def _summary(self) -> dict[str, str]:
        negative, positive = self.classes.tolist()
        names = f"{negative} (−1), {positive} (+1)"
        rows = {
            "kernel": getattr(self.kernel, "__name__", repr(self.kernel)),
            "C": f"{self.C:g}" if math.inf > self.C else "∞ (hard margin)",
            "classes": "−1, +1" if (negative, positive) == (-1, 1) else names,
            "support vectors": f"{len(self.support)} of {len(self.y)} points "
            f"({len(self.free)} free, {len(self.bound)} at C)",
        }
        if isinstance(self.kernel, Linear):
            shown = ", ".join(f"{weight:.6g}" for weight in self.w[:8])
            rows["w"] = f"({shown}{', …' if len(self.w) > 8 else ''})"
        return rows | {
            "b": f"{self.b:.6g}",
            "margin width": f"{self.margin_width:.6g}",
            "training errors": str(np.sum((self._f >= 0) != (self.y > 0))),
            "primal objective": f"{self.primal_objective:.6g}",
            "dual objective": f"{self.dual_objective:.6g}",
        }

    def __repr__(self) -> str:
        return "\n".join(["Solution", *(f"  {k:<17}{v}" for k, v in self._summary().items())])

    def _repr_html_(self) -> str:
        cell = 'style="text-align:left"'
        rows = "".join(
            f"<tr><th {cell}>{name}</th><td {cell}>{escape(value)}</td></tr>"
            for name, value in self._summary().items()
        )
        return f'<table class="{NO_FORMULAS}">{rows}</table>'
