"""A training problem: the user's input, checked and put into the notation of the course."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .feature_maps import FEW_FEATURES, far_centre, feature_count, feature_map
from .inputs import EXACT_ROWS, as_points, as_signs, number_or_nan, read_only, read_only_state
from .kernels import Kernel, Linear, Polynomial, as_kernel, kernel_matrix


@dataclass(frozen=True, eq=False)
class Problem:
    """Maximise Q(α) = Σαᵢ − ½ΣΣαᵢαⱼyᵢyⱼK(xᵢ, xⱼ) subject to Σαᵢyᵢ = 0 and 0 ≤ αᵢ ≤ C."""

    X: np.ndarray
    y: np.ndarray
    classes: np.ndarray
    kernel: Kernel
    C: float
    columns: tuple = ()  # the names of the features, if X had any

    @classmethod
    def checked(cls, X: ArrayLike, y: ArrayLike, kernel: Kernel, C: float) -> "Problem":
        """The problem, with its own copy of the data, or a ValueError that says what is wrong."""
        points = as_points(X)
        signs, classes = as_signs(y, len(points))
        kernel = as_kernel(kernel)
        upper_bound = number_or_nan(C)
        if not upper_bound > 0:
            raise ValueError(
                f"C must be a number greater than 0, but is {C!r}. "
                "Try C=1, or C=math.inf for the hard margin."
            )
        columns = tuple(getattr(X, "columns", ()))
        return cls(
            read_only(points), read_only(signs), read_only(classes), kernel, upper_bound, columns
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Release 1.0.0 never turned the axes, and its stored w depends on that.
        vars(self).update({"_towards": None} | read_only_state(state))

    @cached_property
    def has_few_features(self) -> bool:
        """Whether φ(x) is short enough for Newton's method to work with directly."""
        count = feature_count(self.kernel, self.X.shape[1])
        if isinstance(self.kernel, Linear) and len(self.X) > EXACT_ROWS:
            return count <= EXACT_ROWS  # there is no Gram matrix to turn to, and SMO is very slow
        return count <= FEW_FEATURES and count * len(self.X) <= 5_000_000

    @property
    def has_features(self) -> bool:
        """Whether φ(x) and w are written out, in place of the kernel."""
        return isinstance(self.kernel, Linear) or self.has_few_features

    @cached_property
    def _towards(self) -> np.ndarray | None:
        return far_centre(self.X) if isinstance(self.kernel, Polynomial) else None

    @cached_property
    def centre(self) -> np.ndarray:
        """Where the solvers put the origin of feature space: at the median.

        As Σαᵢyᵢ = 0, moving it changes only b, and it keeps the digits of far-away data.
        """
        features = feature_map(self.kernel, self.X, self._towards)
        middle = len(self.X) // 2
        return np.partition(features, middle, axis=0)[middle].copy()

    def features_of(self, points: np.ndarray) -> np.ndarray:
        """φ(x) − centre for every row."""
        return feature_map(self.kernel, points, self._towards) - self.centre

    @cached_property
    def features(self) -> np.ndarray:
        return self.features_of(self.X)

    @property
    def working_form(self) -> tuple[Kernel, np.ndarray]:
        """The kernel and the points that the solvers use. They give the same α as the user's."""
        return (Linear(), self.features) if self.has_features else (self.kernel, self.X)

    def gram(self, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        """K(xᵢ, xⱼ) in the working form, for all pairs of the given rows."""
        kernel, points = self.working_form
        return kernel_matrix(kernel, points[rows], points[rows])
