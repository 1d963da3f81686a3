"""Squared distances between points, with all their digits even far from the origin."""

import numpy as np

_BLOCK = 15_000  # values worked on at once, so that they stay in the processor's cache


def squared_distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """‖a − b‖² for every row a of A and every row b of B. It is exactly 0 for equal rows."""
    if A.shape[1] <= 4:
        return _by_features(A, B)
    if min(len(A), len(B)) > 4:
        return _by_products(A, B)
    differences = A[:, None] - B
    return np.einsum("ijk,ijk->ij", differences, differences)


def _by_features(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """a − b is (a, 1)·(1, −b), to the last digit. That product is quicker than broadcasting."""
    left = np.ones((A.shape[1], len(A), 2))
    right = np.ones((A.shape[1], 2, len(B)))
    left[:, :, 0], right[:, 1] = A.T, -B.T
    D, rows = np.empty((len(A), len(B))), _BLOCK // (B.size + 1) + 1
    for start in range(0, len(A), rows):
        differences = left[:, start : start + rows] @ right
        np.einsum("kij,kij->ij", differences, differences, out=D[start : start + rows])
    return D


def _by_products(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """u·u + v·v − 2u·v is far quicker with many features, but loses digits where it cancels."""
    centre = B.mean(axis=0)
    U, V = A - centre, B - centre
    sizes = np.add.outer(np.einsum("ij,ij->i", U, U), np.einsum("ij,ij->i", V, V))
    D = (-2 * U) @ V.T
    D += sizes
    sizes /= 4
    cancelled, pairs = np.flatnonzero(~(sizes < D)), _BLOCK // A.shape[1] + 1
    for start in range(0, len(cancelled), pairs):
        i, j = np.divmod(cancelled[start : start + pairs], len(B))
        differences = A[i] - B[j]
        D[i, j] = np.einsum("ij,ij->i", differences, differences)
    return D
