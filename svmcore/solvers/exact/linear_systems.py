"""The linear systems of a Newton step."""

import numpy as np

from ...core.optimality import EPS

_BLOCK = 64


def solve(matrix: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """matrix⁻¹ sides, or NaN if there is no such thing. Newton's method stops at a NaN."""
    try:
        return np.linalg.solve(matrix, sides)
    except np.linalg.LinAlgError:
        return sides * np.nan


def solve_shifted(H: np.ndarray, delta: float, sides: np.ndarray) -> np.ndarray:
    """(H + δI)⁻¹ sides, with a little more than δ if rounding has left that indefinite.

    H is positive semidefinite, and is overwritten.
    """
    diagonal, lift = H.reshape(-1)[:: len(H) + 1], EPS
    is_safe = delta > 1e-7 * diagonal[diagonal.argmax()]  # far more than rounding can undo
    diagonal += delta
    while True:
        x = solve(H.T, sides)
        if is_safe or lift > 1:
            return x
        # x·(H + δI)x cannot be less than δ‖x‖².
        pairs = zip(x.T, sides.T, strict=True)
        if all(u.dot(side - delta / 2 * u) >= 0 for u, side in pairs):
            return x
        lift *= 16
        diagonal += lift * abs(diagonal)


class UpdatedCholesky:
    """Solves (H + δI)x = b in a set of rows that changes little from one call to the next.

    It holds W = L⁻¹, where LLᵀ is that matrix in the rows seen so far, because NumPy has no
    triangular solve. A new row adds a row to W. A row that has left is held at x = 0.
    `table` is H itself or, if `is_factor`, the Z of H = ZZᵀ. At most `most` rows may be free.
    """

    def __init__(self, table: np.ndarray, most: int, is_factor: bool = False) -> None:
        self.table = table
        self.is_factor = is_factor
        self.delta = 0.0
        self.rows = np.arange(0)
        room = min(len(table), most + most // 4)
        self.W, self.held = np.zeros((room, room)), np.empty((room, table.shape[1]))
        self.place = np.full(len(table), -1)  # of each row of the table in self.rows

    def solve(self, free: np.ndarray, delta: float, sides: np.ndarray) -> np.ndarray:
        """x in the free rows, for each b in the rows of `sides`."""
        kept = np.count_nonzero(self.place[free] >= 0)
        if delta != self.delta or len(self.rows) - kept > len(free) // 4:
            self.rows, self.place[:] = free[:0], -1
        new = free[self.place[free] < 0]
        self.delta = 0.0  # if the factorisation fails, the next call starts again
        for start in range(0, len(new), _BLOCK):
            self._append(new[start : start + _BLOCK], delta)
        self.delta = delta
        count, places = len(self.rows), self.place[free]
        W = self.W[:count, :count]
        b = np.zeros((len(sides), count))
        has_left = np.ones(count, bool)
        b[:, places], has_left[places] = sides, False
        halfway = np.array([W @ side for side in b])
        if count > len(free):
            V = W[:, has_left]
            halfway -= solve(V.T @ V, (halfway @ V).T).T @ V.T
        return np.array([side @ W for side in halfway])[:, places]

    def combine(self, free: np.ndarray, x: np.ndarray) -> np.ndarray:
        """x @ table[free], for the rows of the last call of `solve`."""
        padded = np.zeros(len(self.rows))
        padded[self.place[free]] = x
        return padded @ self.held[: len(padded)]

    def _append(self, new: np.ndarray, delta: float) -> None:
        old, end = len(self.rows), len(self.rows) + len(new)
        block = self.table.take(new, axis=0, out=self.held[old:end], mode="clip")
        self.rows, self.place[new] = np.concatenate([self.rows, new]), np.arange(old, end)
        H = block @ self.held[:end].T if self.is_factor else block.take(self.rows, axis=1)
        L, below = np.zeros((2, len(new), old))
        # W is lower triangular, so each strip of its rows ends at the diagonal.
        for start in range(0, old, 4 * _BLOCK):
            stop = min(start + 4 * _BLOCK, old)
            strip = self.W[start:stop, :stop]
            L[:, start:stop] = H[:, :stop] @ strip.T
            below[:, :stop] -= L[:, start:stop] @ strip
        corner = H[:, old:] + delta * np.eye(len(new)) - L @ L.T
        inverse = np.tril(np.linalg.inv(np.linalg.cholesky(corner)))
        self.W[old:end, :old], self.W[old:end, old:end] = inverse @ below, inverse
