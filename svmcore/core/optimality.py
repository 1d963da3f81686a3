"""The KKT conditions, in the two forms that the solvers use.

Point by point: yᵢf(xᵢ) ≥ 1 unless αᵢ = C, and yᵢf(xᵢ) ≤ 1 unless αᵢ = 0. Without b: point i would
lie on its margin if b were yᵢ − w·φ(xᵢ), the b that it "wants". If αᵢyᵢ can still rise, b must be
at least that, and if it can still fall, at most that. So α is optimal when one b suits them all.
"""

import numpy as np

EPS = float(np.finfo(float).eps)


def violations(alpha: np.ndarray, C: np.ndarray | float, shortfall: np.ndarray) -> np.ndarray:
    """By how much each point misses its condition, given every shortfall 1 − yᵢf(xᵢ)."""
    return np.maximum(shortfall * np.less(alpha, C), -shortfall * (alpha > 0)) + 0.0


def can_move(alpha: np.ndarray, y: np.ndarray, C: float) -> tuple[np.ndarray, np.ndarray]:
    """Which αᵢyᵢ can rise, and which can fall, without leaving the box."""
    below_C, above_0 = np.less(alpha, C), alpha > 0
    return np.where(y > 0, below_C, above_0), np.where(y > 0, above_0, below_C)


def bias(alpha: np.ndarray, y: np.ndarray, C: float, wanted_b: np.ndarray) -> float:
    """b from the free support vectors or, with none, the middle of its optimal interval."""
    rise, fall = can_move(alpha, y, C)
    if (rise & fall).any():
        return float(wanted_b[rise & fall].mean())
    lowest = wanted_b[rise].max(initial=-np.inf)
    highest = wanted_b[fall].min(initial=np.inf)
    ends = [end for end in (lowest, highest) if np.isfinite(end)]
    return float(sum(ends) / max(len(ends), 1))


def hulls_touch(alpha: np.ndarray, w_squared: float, lengths: np.ndarray) -> bool:
    """Whether α proves that there is no hard margin. `lengths` holds every ‖φ(xᵢ)‖.

    2w/Σαᵢ joins a point of one class's convex hull to a point of the other's. If its length is
    lost in the rounding of the Gram matrix, the hulls meet, as far as anyone can compute.
    """
    # A point at the origin has no rounding of its own, so it is given a typical length.
    typical = np.median(lengths[lengths > 0]) if lengths.any() else 0
    return bool(alpha.any() and w_squared <= 256 * EPS * (lengths.clip(typical) @ alpha) ** 2)
