"""Why the playground's picture shows no decision boundary, and the button that brings it back."""

import numpy as np

from ..core.kernels import RBF, Sigmoid
from ..core.solution import Solution
from ..drawing import Line, Mark, Panel, Region, Text, marks, shapes

_FINEST = 2.5  # pixels: half the distance between the places at which f is computed
_BUTTON_CENTRE = 334, 306  # in pixels: just above the figure's notice


def surface_and_reason(
    solution: Solution, plane: Panel, classes: list[str]
) -> tuple[list[Mark], str]:
    """The marks of the model, and why they show no decision boundary, if they show none."""
    try:
        surface = marks.surface(plane, solution)
    except ValueError:  # as the χ² kernel does on negative numbers
        return [], "No decision boundary is drawn: the kernel fails in a part of this picture."
    return surface, _why_hidden(solution, plane, surface, classes)


def _why_hidden(solution: Solution, plane: Panel, surface: list[Mark], classes: list[str]) -> str:
    kernel, X = solution.kernel, solution.X
    is_drawn = any(isinstance(m, Line) and m.dash == "solid" and len(m.paths) for m in surface)
    reach = kernel.gamma**-0.5 if isinstance(kernel, RBF) else np.inf
    if is_drawn and reach * abs(plane.scale).min() >= _FINEST:
        return ""
    sides = np.unique(solution.decision_function(X) >= 0)
    if len(sides) == 2 or is_drawn:
        return "The decision boundary is too fine to draw: the kernel is too narrow here."
    if isinstance(kernel, Sigmoid) and abs(kernel(X[:200], X[:200])).min() > 0.99:
        return "No decision boundary: x·z is so large that tanh is the same for all pairs."
    return f"No decision boundary: every point is classified as {classes[int(sides[0])]}."


def _corners(text: str) -> np.ndarray:
    return _BUTTON_CENTRE + np.outer([-1, 1], [4 * len(text) + 12, 15])


def button(plane: Panel, text: str) -> list[Mark]:
    """A button inside the drawing, where the reader is looking for the decision boundary."""
    corners = np.array([plane.to_data(corner) for corner in _corners(text)])
    outline = shapes.rectangle(*corners.T)
    return [
        Region(outline, "paper", 1),
        Line(outline, "accent", 2.5),
        Text(corners.mean(axis=0), text, "accent"),
    ]


def is_on_button(pixel: list[float], text: str) -> bool:
    return bool(np.array_equal(np.clip(pixel, *_corners(text)), pixel))
