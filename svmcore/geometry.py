"""Distances to a hyperplane, distances in feature space, and the smallest enclosing ball."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .core.distances import squared_distances
from .core.feature_maps import FEW_FEATURES, feature_count, feature_map
from .core.inputs import EXACT_ROWS, as_points, read_only, require_size
from .core.kernels import LINEAR, RBF, Kernel, Linear, as_kernel, kernel_diagonal, kernel_matrix
from .core.mercer import require_mercer
from .solvers.exact.newton import newton
from .solvers.exact.progress import running
from .solvers.exact.spaces import GramSpace

__all__ = ["Ball", "enclosing_ball", "foot_of_perpendicular", "kernel_distance", "signed_distance"]


def _unit_normal(w: ArrayLike, b: float) -> tuple[np.ndarray, float]:
    """w/‖w‖ and b/‖w‖: the same hyperplane, rescaled."""
    normal, offset = np.asarray(w, dtype=float), np.asarray(b, dtype=float)
    if (normal.ndim, offset.ndim) != (1, 0) or not np.isfinite([*normal, offset]).all():
        raise ValueError(f"w must be a flat list of finite numbers and b one more, not {w!r}, {b}.")
    length = math.hypot(*normal)
    if length == 0:
        raise ValueError("w is zero, so w·x + b = 0 is not a hyperplane. Give w a direction.")
    return normal / length, float(offset) / length


def signed_distance(x: ArrayLike, w: ArrayLike, b: float) -> np.ndarray:
    """(w·x + b)/‖w‖: positive on the side that w points to.

    One point gives one number. A table with a point in each row gives one number for each.
    """
    normal, offset = _unit_normal(w, b)
    if np.shape(x)[-1:] != normal.shape:
        raise ValueError(f"w has {len(normal)} entries, but x has the shape {np.shape(x)}.")
    return np.asarray(x, dtype=float) @ normal + offset


def foot_of_perpendicular(x: ArrayLike, w: ArrayLike, b: float) -> np.ndarray:
    """The point of the hyperplane w·x + b = 0 that is nearest to x, or to each row of x."""
    normal, _ = _unit_normal(w, b)
    return np.asarray(x, dtype=float) - np.multiply.outer(signed_distance(x, w, b), normal)


def _squared_kernel_distances(A: np.ndarray, B: np.ndarray, kernel: Kernel) -> np.ndarray:
    # The general formula subtracts nearly equal numbers, so avoid it where there is another way.
    if isinstance(kernel, Linear) or feature_count(kernel, A.shape[1]) <= FEW_FEATURES:
        return squared_distances(feature_map(kernel, A), feature_map(kernel, B))
    if isinstance(kernel, RBF):
        return -2 * np.expm1(-kernel.gamma * squared_distances(A, B))
    sizes = np.add.outer(kernel_diagonal(kernel, A), kernel_diagonal(kernel, B))
    squared = sizes - 2 * kernel_matrix(kernel, A, B)
    if squared.min() < -1e-12 * abs(sizes).max():
        raise ValueError(
            f"{kernel!r} gives the squared distance {squared.min():.6g}, so it is not an inner "
            "product in any feature space. Use a kernel that meets Mercer's condition."
        )
    return squared.clip(0)


def kernel_distance(A: ArrayLike, B: ArrayLike, kernel: Kernel = LINEAR) -> np.ndarray:
    """‖φ(a) − φ(b)‖ = √(K(a, a) + K(b, b) − 2K(a, b)), for the rows of A and of B.

    Two tables give a len(A) × len(B) matrix. A single point in place of a table drops that axis:
    `kernel_distance(grid, point, RBF())` has one number for each row of the grid.
    """
    first = as_points(np.atleast_2d(A), "A")
    second = as_points(np.atleast_2d(B), "B")
    if first.shape[1] != second.shape[1]:
        raise ValueError(f"A has {first.shape[1]} features, but B has {second.shape[1]}.")
    distances = np.sqrt(_squared_kernel_distances(first, second, as_kernel(kernel)))
    return distances.reshape(np.shape(A)[:-1] + np.shape(B)[:-1])[()]


@dataclass(frozen=True, eq=False)
class Ball:
    """A ball in feature space with the centre Σ weightsᵢ φ(xᵢ). The weights add up to 1.

    `centre` holds the centre's coordinates for the linear kernel, and is None for the others.
    """

    radius: float
    weights: np.ndarray
    centre: np.ndarray | None

    @property
    def diameter(self) -> float:
        """The D of Vapnik's bound."""
        return 2 * self.radius

    @property
    def support(self) -> np.ndarray:
        """The rows that hold the ball in place. They lie on its surface."""
        return np.flatnonzero(self.weights > 0)


def enclosing_ball(X: ArrayLike, kernel: Kernel = LINEAR) -> Ball:
    """The smallest ball that holds every row of X, in the kernel's feature space.

    Its dual is: maximise R² = ΣβᵢK(xᵢ, xᵢ) − ΣΣβᵢβⱼK(xᵢ, xⱼ) subject to Σβᵢ = 1 and βᵢ ≥ 0.
    """
    require_size(X, "enclosing_ball", EXACT_ROWS, "Use a sample of the rows.")
    points = as_points(X)
    with running(len(points)):
        squared = _squared_kernel_distances(points, points, as_kernel(kernel))
        # The same ball, with the first point as the origin and the longest distance as the unit.
        K = (squared[0] + squared[0][:, None] - squared) / (2 * squared.max() or 1)
        require_mercer(kernel, points)
        # It is an SVM's dual with one class, and a C that no weight can reach.
        dual = GramSpace(2 * K, y=np.ones(len(K)), C=2, target=K.diagonal(), total=1)
        weights = newton(dual, np.full(len(K), 1 / len(K))).alpha
    weights = weights / weights.sum()
    centre = read_only(weights @ points) if isinstance(kernel, Linear) else None
    return Ball(math.sqrt(weights @ squared @ weights / 2), read_only(weights), centre)
