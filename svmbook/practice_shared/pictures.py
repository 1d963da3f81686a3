"""The pictures that questions are asked on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from svmcore import Linear, Solution
from svmcore.drawing import Mark, Panel, Scene, marks, shapes


def squared_paper(**labels: Any) -> Panel:
    """A panel for `GRID`, with a line at every whole number."""
    across, up = ({float(k): str(k) for k in range(count)} for count in (9, 7))
    return Panel((-0.7, 8.7), (-0.7, 6.7), size=(440, 340), xticks=across, yticks=up, **labels)


def _places(X: Any) -> str:
    """The points in words, for a reader who cannot see them."""
    return ", ".join(f"{row} at ({x[0]}, {x[1]})" for row, x in enumerate(X, start=1))


def on_grid(X: Any, y: Any, model: tuple[Any, Any] | None, *more: Mark) -> Scene:
    """Numbered points, with the margin of the `model` (w, b) if there is one."""
    panel, points = squared_paper(), np.array(X, dtype=float)
    positive = ", ".join(str(row + 1) for row in np.flatnonzero(y > 0))
    description = f"Points {_places(X)}. The positive ones are {positive}."
    if model:
        panel.add(*marks.street(panel, model[0].astype(float), float(model[1])))
        w1, w2 = model[0]
        description += f" The margin boundaries are ({w1})x₁ + ({w2})x₂ + ({model[1]}) = ±1."
    panel.add(*more, marks.labelled(points, y, size=1.2), *marks.numbered(points))
    return Scene([panel], description, legend=marks.class_legend() | marks.street_legend())


def _in_words(model: Solution) -> str:
    """What a picture of the gallery shows, for a reader who cannot see it."""
    side = np.linspace(-5, 5, 41)
    f = model.decision_function(shapes.nodes(side, side))
    counts = f"and {len(model.support)} of the {len(model.y)} points are support vectors"
    if isinstance(model.kernel, Linear):
        return f"the margin width is {model.margin_width:.1f}, {counts}"
    around = sliding_window_view(f.reshape(len(side), -1), (3, 3))
    middle = around[..., 1, 1]
    is_extreme = (middle == around.max(axis=(2, 3))) | (middle == around.min(axis=(2, 3)))
    bumps = int((is_extreme & (np.ptp(around, axis=(2, 3)) > 0.01)).sum())  # not the flat far field
    words = {0: "is one smooth slope, with no peak or dip", 1: "has one peak or dip"}
    return f"the shading of f {words.get(bumps, f'has {bumps} peaks and dips')}, {counts}"


def gallery(solutions: Sequence[Solution], captions: Sequence[str]) -> Scene:
    """Several models of one data set, side by side and numbered."""
    panels = []
    for number, (solution, caption) in enumerate(zip(solutions, captions, strict=True), start=1):
        title = f"Picture {number}: {caption}" if caption else f"Picture {number}"
        panel = Panel((-5, 5), (-5, 5), size=(270, 290), axes=False, title=title)
        looks = np.where(solution.alpha > 0, "ringed", "solid")
        panel.add(*marks.surface(panel, solution), marks.labelled(solution.X, solution.y, looks))
        panels.append(panel)
    legend = marks.class_legend() | marks.street_legend() | {"support vector": marks.key("ringed")}
    seen = (f"Picture {k}: {_in_words(model)}." for k, model in enumerate(solutions, start=1))
    description = f"Three models of the same points. {' '.join(seen)}"
    return Scene(panels, description, legend=legend)
