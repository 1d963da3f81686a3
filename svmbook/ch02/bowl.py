"""Chapter 2's two bowls: E = ½x₁² + x₂² with its map, and E = x² with its Lagrangian."""

import numpy as np
from numpy.typing import ArrayLike

from svmcore.drawing import Line, Mark, shapes

CURVATURE = np.array([1.0, 2.0])
WALL = 3.0  # in one variable, the problem is to minimise x² subject to x ≥ 3


def height(x: np.ndarray) -> np.ndarray:
    """E at a point, or at each row."""
    return x**2 @ CURVATURE / 2


def ellipse(level: ArrayLike, centre: ArrayLike = (0, 0)) -> np.ndarray:
    """The level curve at this height."""
    return shapes.circle((0, 0), 1) * np.sqrt(2 * np.asarray(level) / CURVATURE) + centre


def level_map(x: np.ndarray, centre: ArrayLike = (0, 0)) -> list[Mark]:
    """Faint level curves of the bowl, and a bold one through x."""
    faint = [ellipse(level, centre) for level in range(2, 18, 2)]
    return [
        Line(faint, "muted", 1, opacity=0.4),
        Line(ellipse(height(x - centre), centre), "accent"),
    ]


def lagrangian(x: np.ndarray | float, alpha: np.ndarray | float) -> np.ndarray:
    """F(x, α) for the problem in one variable."""
    return np.square(x) + alpha * (WALL - x)
