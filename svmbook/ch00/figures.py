"""Figures for the tour: one idea each, on the penguins."""

from functools import cache
from typing import Any

import numpy as np

from svmcore import RBF, Solution, fit
from svmcore.data.examples import measured_penguins
from svmcore.drawing import (
    Arrow,
    Figure,
    Label,
    Mark,
    Panel,
    Scene,
    controls,
    marks,
    shapes,
    try_fit,
)
from svmcore.drawing.formats import number
from svmcore.geometry import foot_of_perpendicular

_SPECIES = ("Adelie", "Chinstrap")
# Birds that stand apart, with a wide margin between the species.
_ADELIE_ROWS = [6, 21, 27, 34, 63, 65, 84, 89, 116, 131]
_CHINSTRAP_ROWS = [160, 169, 173, 176, 178, 192, 200, 201, 210, 212]
_AXES: dict[str, Any] = {"xlabel": "bill length (mm)", "ylabel": "bill depth (mm)"}


@cache
def _birds() -> tuple[np.ndarray, np.ndarray]:
    bills, species = measured_penguins("bill_length_mm", "bill_depth_mm")
    return bills, np.where(species == _SPECIES[1], 1, -1)


def _panel(solution: Solution, *birds: Mark) -> Panel:
    panel = Panel(*shapes.around(_birds()[0], 0.05), size=(880, 390), **_AXES)
    birds = birds or (marks.solved(solution.X, solution.y, solution),)
    return panel.add(*marks.surface(panel, solution), *birds)


def _legend(keys: dict[str, Mark]) -> dict[str, Mark]:
    return marks.class_legend(_SPECIES) | marks.street_legend() | keys


def _errors(solution: Solution, X: np.ndarray, y: np.ndarray) -> str:
    return f"{np.sum(solution.predict(X) != y)} of {len(y)}"


def _margin_arrows(solution: Solution) -> list[Mark]:
    """An arrow from each support vector to the decision boundary. The last one is named."""
    w, starts = solution.w, solution.X[solution.support]
    feet = foot_of_perpendicular(starts, w, solution.b)
    arrows = [Arrow(start, foot, "accent") for start, foot in zip(starts, feet, strict=True)]
    return [*arrows, Label((starts[-1] + feet[-1]) / 2, "margin", "accent", (-w[1], w[0]), 1.2)]


def maximum_margin() -> Figure:
    """Twenty birds that a line separates, to drag."""
    bills, species = (column[_ADELIE_ROWS + _CHINSTRAP_ROWS] for column in _birds())
    first = fit(bills, species, C=np.inf)
    nearest = int(first.support[0])
    farthest = int(first.decision_function(bills).argmin())

    def draw(X: np.ndarray, y: np.ndarray) -> Scene:
        solution, notice = try_fit(X, y)
        panel = Panel(*shapes.around(bills, 0.08), size=(880, 350), **_AXES)
        looks = np.full(len(y), "solid", dtype=object)
        width = count = "–"
        if solution:
            looks[solution.support] = "ringed"
            width = f"{number(solution.margin_width)} mm"
            count = str(len(solution.support))
            panel.add(*marks.surface(panel, solution), *_margin_arrows(solution))
        panel.add(marks.labelled(X, y, looks, size=1.4, editable=True))
        if np.array_equal(X, bills):
            panel.add(Label(X[nearest], "drag me", towards=(-1, 1), size=1.2))
        return Scene(
            [panel],
            notice
            or f"A straight line between ten Adelie and ten Chinstrap penguins. Its margin is "
            f"{width} wide, and rests on {count} support vectors.",
            readouts={"margin width": width, "support vectors": count},
            legend=_legend({"support vector": marks.key("ringed")}),
            notice=notice,
        )

    presets = {
        "Move a support vector": {nearest: (44.5, 21.0)},
        "Move another bird": {farthest: (37.5, 16.0)},
    }
    return Figure(draw, points=(bills, species), presets=presets)


def widest_street() -> Figure:
    """All the birds, a straight decision boundary, and C."""

    def draw(C: float) -> Scene:
        solution = fit(*_birds(), C=C)
        width = f"{number(solution.margin_width)} mm"
        return Scene(
            [_panel(solution)],
            f"A straight margin, {width} wide, between Adelie and Chinstrap penguins.",
            readouts={
                "margin width": width,
                "margin violations": str(len(solution.bound)),
                "training errors": _errors(solution, *_birds()),
            },
            legend=_legend(
                {
                    "on a margin boundary": marks.key("ringed"),
                    "margin violation": marks.key("outlined"),
                }
            ),
        )

    return Figure(
        draw,
        {"C": controls.c_slider(1)},
        replay={"C": controls.log_steps(-2, 4, 4)},
        presets={"Small C": {"C": 0.01}, "Large C": {"C": 1000}},
    )


def only_support_vectors() -> Figure:
    """Train on all the birds, or on the support vectors alone."""

    def draw(drop: bool) -> Scene:
        X, y = _birds()
        solution = fit(X, y, C=0.1)
        if drop:
            solution = fit(X[solution.support], y[solution.support], C=solution.C)
        return Scene(
            [_panel(solution)],
            f"A straight decision boundary, trained on {len(solution.y)} penguins, of which "
            f"{len(solution.support)} are support vectors.",
            readouts={
                "birds used for training": str(len(solution.y)),
                "support vectors": str(len(solution.support)),
                "errors among all the birds": _errors(solution, X, y),
            },
            legend=_legend(marks.alpha_legend()),
        )

    drop = controls.switch("remove the birds with α = 0, and train again")
    return Figure(draw, {"drop": drop}, replay={"drop": [False, True]})


def kernel_and_new_birds() -> Figure:
    """Train on half of the birds as γ changes, and test on the other half."""

    def draw(gamma: float) -> Scene:
        X, y = _birds()
        # Not every second row: the table lists the birds in pairs, a male and a female.
        used = np.random.RandomState(0).permutation(len(y)) % 2 == 0
        solution = fit(X[used], y[used], RBF(gamma), 10)
        test_set = (X[~used], y[~used])
        errors = _errors(solution, *test_set)
        # Plain points: with a ring on each support vector, the islands would be hidden.
        seen = marks.labelled(solution.X, solution.y, size=0.8)
        return Scene(
            [_panel(solution, marks.labelled(*test_set, "hollow", size=0.7), seen)],
            f"With γ = {number(gamma)}, the SVM is wrong about {errors} penguins it has not seen.",
            readouts={
                "training errors": _errors(solution, solution.X, solution.y),
                "test errors": errors,
            },
            legend=_legend({"test bird": marks.key("hollow")}),
        )

    return Figure(
        draw,
        {"gamma": controls.log_slider("γ", -2, 1, 0.02)},
        replay={"gamma": controls.log_steps(-2, 1, 6)},
        presets={"Large γ": {"gamma": 10}},
    )
