"""Chapter 11's heat map of cross-validated accuracy, beside the model of the chosen cell."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from svmcore import RBF
from svmcore.core.problem import Problem
from svmcore.drawing import (
    Attempt,
    Figure,
    Handle,
    Line,
    Panel,
    Region,
    Scene,
    Text,
    controls,
    marks,
    shapes,
    try_fit,
)

_SPAN = 0.1  # of accuracy, below the best, over which the shading fades out
_KNOB = np.array([0.4, -0.36])  # clear of the cell's number


class _HeatMap(Figure):
    def move(self, what: str | int, to: ArrayLike) -> None:
        """The handle has no value of its own: it sets the two sliders."""
        places, values = np.rint(np.asarray(to)).astype(int), {}
        for name, place in zip(("gamma", "C"), places, strict=True):
            options = self.described[name].options
            values[name] = options[np.clip(place, 0, len(options) - 1)][1]
        self.set(**values)


def standardised(X: np.ndarray) -> np.ndarray:
    """Each feature with mean 0 and, unless it is constant, standard deviation 1."""
    return (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)


def _slider(label: str, values: Sequence[float], value: float) -> controls.Control:
    return controls.stops(label, {f"{v:g}": v for v in values}, value)


def heat_map(scores: Mapping[tuple[float, float], float], X: ArrayLike, y: ArrayLike) -> Figure:
    """Accuracies by (C, γ), and for the chosen cell the RBF model of the standardised points."""
    Cs, gammas = (sorted(set(values)) for values in zip(*scores, strict=True))
    if len(scores) != len(Cs) * len(gammas):
        raise ValueError("The heat map needs a score for every combination of C and gamma.")
    problem = Problem.checked(X, y, RBF(), 1)
    if problem.X.shape[1] != 2:
        raise ValueError(f"This figure needs two features, but X has {problem.X.shape[1]}.")
    points, signs = standardised(problem.X), problem.y
    table = np.array([[scores[C, gamma] for gamma in gammas] for C in Cs])
    across, up = (-0.5, len(gammas) - 0.5), (-0.5, len(Cs) - 0.5)
    # Regions, not an Image: they follow the theme, so the numbers on them stay legible.
    strengths = np.interp(table, (table.max() - _SPAN, table.max()), (0, 0.6)).round(2)
    shades = [Region(shapes.cell(at[::-1]), "accent", s) for at, s in np.ndenumerate(strengths)]
    xticks, yticks = ({float(i): f"{v:g}" for i, v in enumerate(axis)} for axis in (gammas, Cs))

    @cache
    def model(C: float, gamma: float) -> Attempt:
        return try_fit(points, signs, RBF(gamma), C)

    def draw(C: float, gamma: float) -> Scene:
        solution, notice = model(C, gamma)
        cell = np.array([gammas.index(gamma), Cs.index(C)])
        grid = marks.graph(across, up, "γ", "C", (400, 380), xticks=xticks, yticks=yticks)
        grid.title = "cross-validated accuracy, %"
        grid.add(marks.blank(grid), *shades, Line(shapes.cell(cell), "ink", 3))
        grid.add(*(Text(at[::-1], f"{100 * value:.1f}") for at, value in np.ndenumerate(table)))
        grid.add(Handle("cell", cell + _KNOB, "second", snap=1, tap=True))
        plane = Panel(*shapes.around(points), size=(500, 380), title="that model")
        # Plain points: with a ring on each support vector, the islands would be hidden.
        plane.add(*marks.surface(plane, solution), marks.labelled(points, signs, size=0.7))
        facts = marks.readouts(solution)
        return Scene(
            [grid, plane],
            f"A heat map of accuracy over C and γ, and the model with C = {C:g} and γ = {gamma:g}, "
            f"which scores {scores[C, gamma]:.1%} in cross-validation.",
            readouts={"cross-validated": f"{scores[C, gamma]:.1%}"}
            | {name: facts[name] for name in ("training errors", "support vectors")},
            legend=marks.class_legend() | marks.street_legend(),
            notice=notice,
            hint="Click a cell of the heat map. The stronger the shading, the better.",
        )

    C, gamma = max(scores, key=scores.__getitem__)
    sliders = {"C": _slider("C", Cs, C), "gamma": _slider("γ", gammas, gamma)}
    cells = {"Smallest": min(scores), "Largest": max(scores), "C = 1, γ = 1": (1, 1)}
    presets = {name: {"C": at[0], "gamma": at[1]} for name, at in cells.items() if at in scores}
    return _HeatMap(draw, sliders, replay={"C": Cs, "gamma": gammas}, presets=presets)
