"""Small sets of points on a grid, whose SVM is known exactly."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product
from typing import Any

import numpy as np

from svmcore.exercises import Draw, exact

GRID = np.array(list(product(range(9), range(7))))
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1)]
SIGNS = (-1, 1)


def nonzero(draw: Draw, largest: int) -> int:
    """A whole number of either sign."""
    return draw.choice(SIGNS) * draw.integer(1, largest)


def whole_length(draw: Draw, varied: bool = False) -> tuple[Any, int]:
    """A vector of two whole numbers, and its length, which is whole too."""
    more = [(9, 12, 15), (8, 15, 17), (12, 16, 20)] if varied else []
    *sides, length = draw.choice([(3, 4, 5), (3, 4, 5), (6, 8, 10), (5, 12, 13), *more])
    return exact([draw.choice(SIGNS) * side for side in draw.shuffled(sides)]), length


def some(draw: Draw, points: np.ndarray, count: int) -> list[tuple[int, ...]]:
    """Different rows of an array."""
    left = points.tolist()
    return [tuple(left.pop(draw.integer(0, len(left) - 1))) for _ in range(count)]


def has_repeats(points: Any) -> bool:
    """Whether two of the points are the same."""
    return len(set(map(tuple, points))) < len(points)


@dataclass(frozen=True)
class Fitted:
    """Points with whole coordinates, and their optimal w and b."""

    X: Any
    y: Any
    w: Any
    b: Fraction

    @property
    def margins(self) -> Any:
        """Every y·f(x)."""
        return self.y * (self.X @ self.w + self.b)

    def is_clear(self) -> bool:
        """Whether one can see which points are on the margin boundaries, and each has α > 0."""
        margins = self.margins
        on = margins == 1
        if on.sum() > 3 or (5 * margins[~on] < 7).any():
            return False
        if on.sum() == 2:
            return True
        is_pair = self.y[on] == self.y[on].sum()
        p, q = self.X[on][is_pair]
        (r,) = self.X[on][~is_pair]
        return bool(1 <= Fraction(5 * int((r - p) @ (q - p)), int((q - p) @ (q - p))) <= 4)

    def without(self, row: int) -> "Fitted":
        """The hard-margin solution for the other points."""
        return hard_margin(np.delete(self.X, row, axis=0), np.delete(self.y, row))


def hard_margin(X: np.ndarray, y: np.ndarray) -> Fitted:
    """In the plane, w joins points of different classes, or is normal to a pair of one class."""
    i, j = np.array(list(combinations(range(len(y)), 2))).T
    sides = X[i] - X[j]
    normals = np.where((y[i] == y[j])[:, None], sides[:, ::-1] * (1, -1), sides)
    normals = np.vstack([normals, -normals])
    heights = normals @ X.T
    low, high = heights[:, y < 0].max(axis=1), heights[:, y > 0].min(axis=1)
    best = np.argmax((high - low) * abs(high - low) / (normals**2).sum(axis=1))
    gap = int(high[best] - low[best])
    return Fitted(X, y, 2 * exact(normals[best]) / gap, Fraction(-int(high[best] + low[best]), gap))


def separable(draw: Draw, each: int, gap: int = 1) -> Fitted:
    """So many points of each class, at least `gap` from a line near the middle of the grid."""
    u = draw.choice(SIGNS) * np.array(draw.choice(DIRECTIONS))
    height = (GRID - (4, 3)) @ u
    is_apart = height**2 >= gap**2 * (u @ u)
    rows = [x for sign in SIGNS for x in some(draw, GRID[is_apart & (sign * height > 0)], each)]
    X = np.array(sorted(rows))
    return hard_margin(X, np.sign((X - (4, 3)) @ u))
