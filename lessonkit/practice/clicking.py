"""A question's picture as a live figure, on which the answer can be clicked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..answers import Verdict
from ..drawing import Figure, Points, Scene, controls
from .problems import Problem

_NONE = "?"


class AnswerFigure(Figure):
    """Points are chosen by a click, and options from a list. Without `judge`, nothing is told.

    The figure's `y` is +1 for a chosen point, so that "relabel" chooses and releases.
    """

    def __init__(self, problem: Problem, judge: Callable[[Sequence[Any]], Verdict] | None) -> None:
        self._problem, self._judge = problem, judge
        inputs = {
            f"part{index}": controls.choice(part.name, [_NONE, *part.options], _NONE)
            for index, part in enumerate(problem.parts)
            if part.options and not part.is_set
        }
        if judge and any(part.options for part in problem.parts):
            inputs["check"] = controls.switch("Check my answer")
        if judge:
            inputs["solved"] = controls.switch("Show the solution")
        X = problem.given.get("X", [])
        points = (X, -np.ones(len(X))) if any(part.is_set for part in problem.parts) else None
        super().__init__(self._picture, inputs, points=points, tap="relabel")

    def move(self, what: str | int, to: ArrayLike) -> None:
        """A point stays where it is. A click that slips a little still chooses it."""
        self.set(y=np.where(np.arange(len(self.values["y"])) == what, 1, self.values["y"]))

    def answers(self, **values: Any) -> list[Any]:
        """What has been clicked for each part, or None."""
        values = values or self.values
        chosen = [int(row) + 1 for row in np.flatnonzero(np.array(values.get("y", [])) > 0)]
        answers = [
            chosen if part.is_set else values.get(f"part{index}")
            for index, part in enumerate(self._problem.parts)
        ]
        return [None if answer in ([], _NONE) else answer for answer in answers]

    def _picture(self, **values: Any) -> Scene:
        assert self._problem.picture
        scene, hint = self._problem.picture(values.get("solved", False)), ""
        answers = self.answers(**values) if values else []
        if any(part.options for part in self._problem.parts):
            chosen = "; ".join(str(answer or _NONE) for answer in answers)
            hint = "Click a point to choose it, and again to undo. " if "y" in values else ""
            hint += f"Your answer: {chosen}"
        if "y" in values:
            X, is_chosen = values["X"], values["y"] > 0
            panel = scene.panels[0]
            frames = Points(X[is_chosen], "accent", "square", "hollow", size=2.6)
            row, points = [(i, m) for i, m in enumerate(panel.marks) if isinstance(m, Points)][-1]
            panel.marks[row : row + 1] = frames, replace(points, editable=True)
        if self._judge and values.get("check"):
            hint = repr(self._judge(answers))
        return replace(scene, hint=hint)
