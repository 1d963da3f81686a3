"""Two ways to hold w for Newton's method: by its coordinates, or as a sum over the points.

Both describe one problem: maximise target·α − ½‖w‖², where w = Σαᵢyᵢφ(xᵢ), subject to
Σαᵢyᵢ = total and 0 ≤ αᵢ ≤ C. For an SVM every target is 1, and the total is 0.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from ...core.distances import squared_distances
from ...core.feature_maps import FEW_FEATURES
from ...core.kernels import RBF, Linear
from ...core.optimality import EPS, hulls_touch
from ...core.problem import Problem
from .linear_systems import UpdatedCholesky, solve, solve_shifted

UPDATES_FROM = 200  # free rows; a smaller system is quicker to solve afresh


def _is_well_conditioned(lengths: np.ndarray, delta: float) -> bool:
    """Whether a step from H + δI has enough digits, whichever way it is solved."""
    return bool(delta > 1e-9 * lengths.max() ** 2)


class Direction(NamedTuple):
    """A Newton step: the changes in w, in b and in every yᵢf(xᵢ), and ‖change in w‖²."""

    w: np.ndarray
    b: float
    yf: np.ndarray
    w_squared: float


@dataclass
class GramSpace:
    """For any kernel. Hᵢⱼ = yᵢyⱼK(xᵢ, xⱼ), and w is held as the u of w = Σuᵢyᵢφ(xᵢ)."""

    H: np.ndarray
    y: np.ndarray
    C: float
    target: np.ndarray | float = 1.0
    total: float = 0.0

    @cached_property
    def lengths(self) -> np.ndarray:
        """Every ‖φ(xᵢ)‖."""
        return np.sqrt(abs(self.H.diagonal()))

    def w_of(self, alpha: np.ndarray, solved: np.ndarray | None = None) -> np.ndarray:
        """The w that goes with α."""
        return alpha

    @cached_property
    def is_smooth(self) -> bool:
        """Whether a typical point resembles many others, so that few will be free in the end."""
        return bool(abs(self.H[::16]).mean() > 0.15 * self.H.diagonal().mean())

    def first_free(self, stride: int) -> np.ndarray:
        """The rows of the first step. Of many similar points, one in every `stride` will do."""
        n = len(self.y)
        return np.arange(n) % (stride if n >= 100 and self.is_smooth else 1) == 0

    def margins(self, w: np.ndarray) -> np.ndarray:
        """Every yᵢ w·φ(xᵢ)."""
        if len(w) < 300 or 3 * np.count_nonzero(w) > len(w):
            return self.H.dot(w)
        rows = w.nonzero()[0]
        return w[rows].dot(self.H.take(rows, axis=0))

    def rounding(self, w: np.ndarray) -> np.ndarray:
        """How far rounding can move each margin."""
        return EPS * self.lengths * (self.lengths @ abs(w))

    def mismatch(self, alpha: np.ndarray, w: np.ndarray) -> float:
        """How far w is from Σαᵢyᵢφ(xᵢ), in units of rounding."""
        return float(abs(alpha - w).max() / (8 * EPS * alpha.max() or EPS))

    def without_noise(self, alpha: np.ndarray, w: np.ndarray) -> np.ndarray:
        """w, with exact zeros where it is only rounding."""
        return w

    def hulls_touch(self, alpha: np.ndarray) -> bool:
        return hulls_touch(alpha, alpha @ self.H @ alpha, self.lengths)

    def newton(self, alpha: np.ndarray, free: np.ndarray, w: np.ndarray, delta: float) -> Direction:
        """Solve (H + δI) du + y db = δ(α − u) in the free rows; the other u go straight to α."""
        du, db, y = alpha - w, 0.0, self.y[free]
        pull = delta * du[free]
        du[free] = 0
        d_margins = self.margins(du)
        if len(free):
            (step, per_b), times_H = self._solve(free, delta, np.array([pull - d_margins[free], y]))
            db = (y.dot(step) + (self.y.dot(w + du) - self.total)) / y.dot(per_b)
            du[free] = step = step - db * per_b
            d_margins += times_H(step)
        d_yf = d_margins + db * self.y
        d_yf[free] = pull - delta * du[free]
        return Direction(du, db, d_yf, max(du.dot(d_margins), 0))

    @cached_property
    def _cholesky(self) -> UpdatedCholesky:
        return UpdatedCholesky(self.H, len(self.H))

    def _solve(
        self, free: np.ndarray, delta: float, sides: np.ndarray
    ) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
        """(H + δI)⁻¹ sides in the free rows, and the function x ↦ x @ H[free]."""
        if len(free) > UPDATES_FROM and _is_well_conditioned(self.lengths, delta):
            with suppress(np.linalg.LinAlgError):  # rounding has left H + δI indefinite
                x = self._cholesky.solve(free, delta, sides)
                return x, partial(self._cholesky.combine, free)
        rows = self.H.take(free, axis=0)
        return solve_shifted(rows.take(free, axis=1), delta, sides.T).T, rows.T.dot


@dataclass
class FeatureSpace:
    """For kernels with few features. Row i of Z is yᵢ(φ(xᵢ) − centre), and w has coordinates.

    The Gram matrix squares every scale, and the sum Σαᵢyᵢφ(xᵢ) cancels when C is large. Working
    on w itself keeps the digits that both lose, and needs no n × n matrix.
    """

    Z: np.ndarray
    centre: np.ndarray
    is_computed: bool  # the features carry rounding of their own, in proportion to the centre
    y: np.ndarray
    C: float
    target = 1.0
    total = 0.0
    is_smooth = True

    @cached_property
    def A(self) -> np.ndarray:
        """Every yᵢf(xᵢ) is A(w, b)."""
        return np.column_stack([self.Z, self.y])

    @cached_property
    def sizes(self) -> np.ndarray:
        return abs(self.Z)

    @cached_property
    def typical(self) -> np.ndarray:
        """The geometric mean of each feature's sizes, without the zeros."""
        present = self.sizes > 0
        logs = np.log(self.sizes, where=present, out=np.zeros_like(self.Z))
        return np.exp(logs.sum(axis=0) / present.sum(axis=0).clip(1)) * present.any(axis=0)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.linalg.norm(self.Z, axis=1)

    def w_of(self, alpha: np.ndarray, solved: np.ndarray | None = None) -> np.ndarray:
        return alpha @ self.Z if solved is None else solved

    def first_free(self, stride: int) -> np.ndarray:
        return np.ones(len(self.y), dtype=bool)

    def margins(self, w: np.ndarray) -> np.ndarray:
        return self.Z @ w

    def rounding(self, w: np.ndarray) -> np.ndarray:
        return EPS * (self.sizes @ abs(w) + self.is_computed * (abs(self.centre) @ abs(w)))

    def mismatch(self, alpha: np.ndarray, w: np.ndarray) -> float:
        return float((abs(alpha @ self.Z - w) / self._noise_in_w(alpha)).max())

    def without_noise(self, alpha: np.ndarray, w: np.ndarray) -> np.ndarray:
        return np.where(abs(w) <= 1e3 * self._noise_in_w(alpha), 0, w)

    def _noise_in_w(self, alpha: np.ndarray) -> np.ndarray:
        return 8 * EPS * (alpha.sum() * self._reach(alpha) + abs(alpha @ self.Z).max()) + 1e-300

    def _reach(self, alpha: np.ndarray) -> np.ndarray:
        """The size of each feature among the support vectors."""
        return np.maximum(self.sizes[alpha > 0].max(axis=0, initial=0), self.typical)

    def hulls_touch(self, alpha: np.ndarray) -> bool:
        """Whether the two classes' α-weighted means agree in every feature, to rounding."""
        resolution = 1e-12 * self._reach(alpha) + 2 * EPS * abs(self.centre)
        return bool(alpha.any() and (abs(alpha @ self.Z) <= alpha.sum() * resolution).all())

    def newton(self, alpha: np.ndarray, free: np.ndarray, w: np.ndarray, delta: float) -> Direction:
        """Solve (I + AᵀA/δ)(dw, db) = (Σαᵢyᵢφᵢ − w, Σαᵢyᵢ), with the free rows of A."""
        downhill, m = alpha.dot(self.A), len(w)
        downhill[:m] -= w
        if not len(free):
            dw = downhill[:m]
            return Direction(dw, 0.0, self.Z @ dw, dw @ dw)
        is_quick = m > FEW_FEATURES and _is_well_conditioned(self.lengths, delta)
        if is_quick and len(free) <= 2 * m:
            return self._newton_in_rows(downhill, free, delta)
        rows = self.A.take(free, axis=0)
        matrix = rows.T.dot(rows)
        diagonal = matrix.reshape(-1)[: -1 : m + 2]  # b has no part in I
        if is_quick or sum(diagonal.tolist()) < 1e6 * delta:  # as in the first rounds
            diagonal += delta
            step = solve(matrix, delta * downhill)
            d_yf = self.A.dot(step)
        else:
            # With M = QR the matrix is RᵀR. Forming MᵀM itself would lose half the digits.
            root, M = delta**0.5, np.eye(len(free) + m, m + 1, -len(free))
            np.divide(rows, root, out=M[: len(free)])
            Q, R = np.linalg.qr(M)
            # Reversed, Rᵀ is upper triangular like R, and so is solved with no exchange of rows.
            halfway = solve(R.T[::-1, ::-1], downhill[::-1])[::-1]
            step = solve(R, halfway)
            d_yf = self.A.dot(step)
            d_yf[free] = root * Q[: len(free)].dot(halfway)
        return Direction(step[:m], step[m], d_yf, step[:m].dot(step[:m]))

    @cached_property
    def _cholesky(self) -> UpdatedCholesky:
        return UpdatedCholesky(self.Z, 2 * self.Z.shape[1], is_factor=True)

    def _newton_in_rows(self, downhill: np.ndarray, free: np.ndarray, delta: float) -> Direction:
        """The same step from (H + δI)v = Z downhill + y db, where δv is the free rows' d(yf)."""
        y, dw = self.y[free], downhill[:-1]
        v, per_b = self._cholesky.solve(free, delta, np.array([self.Z[free] @ dw, y]))
        db = (downhill[-1] - y @ v) / (y @ per_b)
        v += db * per_b
        dw = dw - self._cholesky.combine(free, v)
        d_yf = self.Z @ dw + db * self.y
        d_yf[free] = delta * v
        return Direction(dw, db, d_yf, dw @ dw)


Space = GramSpace | FeatureSpace


def space_of(problem: Problem) -> Space:
    """The better of the two for this problem."""
    y = problem.y.astype(float)
    if problem.has_few_features:
        is_computed = not isinstance(problem.kernel, Linear)
        return FeatureSpace(
            y[:, None] * problem.features, problem.centre, is_computed, y, problem.C
        )
    if type(problem.kernel) is RBF:
        # Values below e⁻⁷⁰ are lost in rounding, but they and their products underflow, slowly.
        H = squared_distances(problem.X, problem.X)
        H *= -problem.kernel.gamma
        np.exp(H.clip(-70, 0, out=H), out=H)
        H *= y
    else:
        H = problem.gram() * y
    H *= y[:, None]
    return GramSpace(H, y, problem.C)
