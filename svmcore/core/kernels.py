"""Kernels. Each is called as k(A, B), and gives the matrix of K(a, b) for the rows of A and B."""

import math
from dataclasses import dataclass, fields
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from .distances import squared_distances
from .errors import SCALING_ADVICE
from .habits import KERNEL_FOR_NAME
from .inputs import number_or_nan
from .optimality import EPS


class Kernel(Protocol):
    """For type annotations: any function k(A, B) that gives the matrix of K(a, b) for the rows."""

    def __call__(self, A: np.ndarray, B: np.ndarray, /) -> np.ndarray: ...


@dataclass(frozen=True, repr=False)
class _Formula:
    """What the four kernels share: checked parameters, checked arguments and a short repr."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            number = number_or_nan(value)
            if not math.isfinite(number):
                raise ValueError(f"{name} must be a finite number, such as 1, but is {value!r}.")
            if name == "gamma" and number <= 0:
                raise ValueError(f"gamma must be greater than 0, but is {value}. Try gamma=1.")
            if name == "degree" and (number < 1 or number % 1):
                raise ValueError(f"degree must be a whole number, at least 1, but is {value}.")
            object.__setattr__(self, name, int(number) if name == "degree" else number)

    def __call__(self, A: ArrayLike, B: ArrayLike) -> np.ndarray:
        A = np.array(A, float, copy=None, ndmin=2)
        B = np.array(B, float, copy=None, ndmin=2)
        if A.ndim != 2 or A.shape[1:] != B.shape[1:]:
            raise ValueError(
                "A kernel takes two tables with a row per point and the same columns, "
                f"but their shapes are {A.shape} and {B.shape}."
            )
        return self._matrix(A, B)

    def _matrix(self, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def __repr__(self) -> str:
        settings = ", ".join(f"{f.name}={getattr(self, f.name):g}" for f in fields(self))
        return f"{type(self).__name__}({settings})"


@dataclass(frozen=True, repr=False)
class Linear(_Formula):
    """K(x, z) = x·z."""

    def _matrix(self, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        return A @ B.T


@dataclass(frozen=True, repr=False)
class Polynomial(_Formula):
    """K(x, z) = (γ x·z + coef0)^degree."""

    degree: int = 3
    gamma: float = 1
    coef0: float = 1

    def _matrix(self, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        base = self.gamma * (A @ B.T) + self.coef0
        # Repeated squaring: NumPy's ** is many times slower on negative numbers.
        K = base.copy()
        for bit in f"{self.degree:b}"[1:]:
            K *= K
            if bit == "1":
                K *= base
        return K


@dataclass(frozen=True, repr=False)
class RBF(_Formula):
    """K(x, z) = exp(−γ‖x − z‖²), where γ = 1/(2σ²)."""

    gamma: float = 1

    def _matrix(self, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        K = squared_distances(A, B)
        K *= -self.gamma
        if K.min(initial=0) < -700:  # exp takes many times as long to underflow
            return np.exp(K.clip(-700)) * (K > -700)
        return np.exp(K, out=K)


@dataclass(frozen=True, repr=False)
class Sigmoid(_Formula):
    """K(x, z) = tanh(γ x·z + coef0). Its Gram matrix can have negative eigenvalues."""

    gamma: float = 1
    coef0: float = 0

    def _matrix(self, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        return np.tanh(self.gamma * (A @ B.T) + self.coef0)


LINEAR = Linear()


def as_kernel(kernel: Any) -> Kernel:
    """The kernel, if it is one."""
    if isinstance(kernel, str) and kernel.lower() in KERNEL_FOR_NAME:
        raise ValueError(
            f"kernel must be an object here, not the name {kernel!r}: write "
            f"kernel={KERNEL_FOR_NAME[kernel.lower()]}."
        )
    if isinstance(kernel, type) or not callable(kernel):
        raise ValueError(
            "kernel must be Linear(), Polynomial(degree=3), RBF(gamma=1), Sigmoid() or a function "
            f"k(A, B), but is {kernel!r}. Mind the brackets."
        )
    return kernel


def _wrong_shape(A: np.ndarray, B: np.ndarray, outcome: str) -> str:
    return (
        f"kernel(A, B) {outcome}. It must return a len(A) × len(B) matrix, here {len(A)} × "
        f"{len(B)}. A and B hold one point in each row: for all dot products, write A @ B.T."
    )


def kernel_matrix(kernel: Kernel, A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """kernel(A, B), checked, because the kernel may be anybody's function."""
    is_ours = isinstance(kernel, _Formula)
    try:
        with np.errstate(over="ignore", invalid="ignore"):
            # Compiled kernels, such as scikit-learn's, refuse a read-only array.
            K = np.asarray(kernel(A, B) if is_ours else kernel(A.copy(), B.copy()), dtype=float)
    except (ValueError, TypeError, IndexError) as error:
        if is_ours:
            raise
        raise ValueError(_wrong_shape(A, B, f"raised {error!r}")) from error
    if K.shape != (len(A), len(B)):
        raise ValueError(_wrong_shape(A, B, f"returned the shape {K.shape}"))
    if not np.isfinite(K).all():
        raise ValueError(
            f"The kernel {kernel!r} gives infinity or NaN on these points. " + SCALING_ADVICE
        )
    return K


def kernel_precision(kernel: Kernel, X: np.ndarray) -> float:
    """The relative rounding of the kernel's values. A user's function may work in float32."""
    if isinstance(kernel, _Formula):
        return EPS
    dtype = np.asarray(kernel(X[:2].copy(), X[:2].copy())).dtype
    return max(float(np.finfo(dtype).eps), EPS) if dtype.kind == "f" else EPS


def kernel_diagonal(kernel: Kernel, X: np.ndarray) -> np.ndarray:
    """K(x, x) for every row of X, without the whole matrix."""
    if type(kernel) is RBF:
        return np.ones(len(X))
    blocks = np.split(X, range(128, len(X), 128))
    return np.concatenate([kernel_matrix(kernel, A, A).diagonal().copy() for A in blocks])


def kernel_sum(kernel: Kernel, A: np.ndarray, B: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Σⱼ weightsⱼ K(a, bⱼ) for every row a of A, a few rows at a time to spare memory."""
    B, weights = B[weights != 0], weights[weights != 0]
    if not len(A) or not len(B):
        return np.zeros(len(A))
    rows = max(8, 2**16 // len(B))
    blocks = np.split(A, range(rows, len(A), rows))
    return np.concatenate([kernel_matrix(kernel, block, B) @ weights for block in blocks])
