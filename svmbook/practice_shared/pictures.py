"""The pictures that questions are asked on."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from svmcore import Solution
from svmcore.drawing import Mark, Panel, Scene, marks


def squared_paper(**labels: Any) -> Panel:
    """A panel for `GRID`, with a line at every whole number."""
    across, up = ({float(k): str(k) for k in range(count)} for count in (9, 7))
    return Panel((-0.7, 8.7), (-0.7, 6.7), size=(440, 340), xticks=across, yticks=up, **labels)


def places(X: Any) -> str:
    """The points in words, for a reader who cannot see them."""
    return ", ".join(f"{row} at ({x[0]}, {x[1]})" for row, x in enumerate(X, start=1))


def on_grid(X: Any, y: Any, model: tuple[Any, Any] | None, *more: Mark) -> Scene:
    """Numbered points, with the margin of the `model` (w, b) if there is one."""
    panel, points = squared_paper(), np.array(X, dtype=float)
    positive = ", ".join(str(row + 1) for row in np.flatnonzero(y > 0))
    description = f"Points {places(X)}. The positive ones are {positive}."
    if model:
        panel.add(*marks.street(panel, model[0].astype(float), float(model[1])))
        w1, w2 = model[0]
        description += f" The margin boundaries are ({w1})x₁ + ({w2})x₂ + ({model[1]}) = ±1."
    panel.add(*more, marks.labelled(points, y, size=1.2), *marks.numbered(points))
    return Scene([panel], description, legend=marks.class_legend() | marks.street_legend())


def gallery(solutions: Sequence[Solution], captions: Sequence[str]) -> Scene:
    """Several models of one data set, side by side and numbered."""
    panels = []
    for number, (solution, caption) in enumerate(zip(solutions, captions, strict=True), start=1):
        title = f"Picture {number}: {caption}" if caption else f"Picture {number}"
        panel = Panel((-5, 5), (-5, 5), size=(270, 290), axes=False, title=title)
        looks = np.where(solution.alpha > 0, "ringed", "solid")
        panel.add(*marks.surface(panel, solution), marks.labelled(solution.X, solution.y, looks))
        panels.append(panel)
    counts = ", ".join(str(len(solution.support)) for solution in solutions)
    legend = marks.class_legend() | marks.street_legend() | {"support vector": marks.key("ringed")}
    description = f"Three models of the same points, with {counts} support vectors in turn."
    return Scene(panels, description, legend=legend)
