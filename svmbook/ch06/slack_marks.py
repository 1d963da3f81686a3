"""What chapter 6's figures share: the seven points, and the slacks drawn as segments."""

import numpy as np

from svmcore import Solution
from svmcore.data import running_example
from svmcore.drawing import Line, Mark, Panel, marks

STRAY = (2.0, 2.0)


def seven_points() -> tuple[np.ndarray, np.ndarray]:
    X, y = running_example()
    return np.vstack([X, STRAY]), np.append(y, 1)


def slack_segments(panel: Panel, X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> Line:
    """A segment from each point with slack to its own margin boundary."""
    slack = 1 - y * (X @ w + b)
    if w @ w < 1e-18:  # with w = 0 there are no margin boundaries
        return Line([], "accent", 3.5)
    lengths = np.minimum(slack / np.linalg.norm(w), np.ptp(panel.x) + np.ptp(panel.y))
    ends = X + np.outer(y * lengths, w / np.linalg.norm(w))
    return Line(list(np.stack([X, ends], axis=1)[slack > 1e-9]), "accent", 3.5)


def with_solution(panel: Panel, solution: Solution, editable: bool = False) -> Panel:
    X, y = solution.X, solution.y
    return panel.add(
        *marks.surface(panel, solution),
        slack_segments(panel, X, y, solution.w, solution.b),
        marks.solved(X, y, solution, size=1.3, editable=editable, snap=0.1),
    )


def slack_legend() -> dict[str, Mark]:
    return marks.class_legend() | marks.street_legend() | {"slack": Line([], "accent", 3.5)}
