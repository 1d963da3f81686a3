"""How far a decision boundary has turned, for the figures of chapters 6 and 12."""

import numpy as np


def degrees_between(old: np.ndarray, new: np.ndarray) -> float:
    """The angle from one weight vector in the plane to another. Anticlockwise is positive."""
    cross = old[0] * new[1] - old[1] * new[0]
    return float(np.degrees(np.arctan2(cross, old @ new)))
