"""Chapter 6: the figures with a slider for C, the price of slack."""

from dataclasses import replace
from functools import cache

import numpy as np

from svmcore import fit
from svmcore.data import outlier
from svmcore.drawing import (
    Figure,
    Handle,
    Line,
    Mark,
    Panel,
    Scene,
    Text,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import fixed, number, pair, subscript

from ..angles import degrees_between
from .slack_marks import seven_points, slack_legend, slack_segments, with_solution

_PATH_DECADES = (-3, 2)
# For α and for α / C: the log₁₀ C at which each point's path has room for its name.
_NAMED_AT = {
    False: {1: 1.5, 2: 1.5, 7: 1.5},
    True: {1: 0.4, 2: 0.4, 3: -1.43, 4: -0.5, 5: -2.5, 6: -2.5, 7: 1.25},
}


def _soft_margin(X: np.ndarray, y: np.ndarray, C: float) -> Scene:
    solution = fit(X, y, C=C)
    panel = with_solution(marks.plane(580), solution, editable=True).add(*marks.numbered(X))
    width, slack = number(solution.margin_width), fixed(solution.slack.sum())
    return Scene(
        [panel, marks.alpha_bars(solution.alpha, y, C, size=(300, 380))],
        f"With C = {number(C)}, the margin width is {width} and the slacks add up to {slack}. "
        "A segment joins each point with slack to its margin boundary, and a bar shows each α.",
        readouts={
            "margin width": width,
            "½‖w‖²": number(round(solution.w @ solution.w / 2, 12)),
            "Σξ": slack,
            "objective": number(solution.primal_objective, 4),
            "training errors": marks.readouts(solution)["training errors"],
        },
        legend=slack_legend() | marks.alpha_legend(),
        hint="Drag C, and drag point 7 or any other.",
    )


def price_of_slack() -> Figure:
    """The soft margin on the seven points, with slacks as segments and α as bars."""
    C = controls.log_slider("C", -2, 2, 1)
    replay = {"C": controls.log_steps(-2, 2, 10)}
    presets: dict[str, dict] = {f"C = {value}": {"C": value} for value in (12.5, 0.02, 0.01)}
    presets["Point 7 at (1, 2)"] = {6: (1, 2)}
    return Figure(_soft_margin, {"C": C}, points=seven_points(), replay=replay, presets=presets)


@cache
def _paths() -> tuple[np.ndarray, np.ndarray]:
    """log₁₀ C, and a row of multipliers for each value."""
    powers = np.linspace(*_PATH_DECADES, 201)
    return powers, np.array([fit(*seven_points(), C=10**power).alpha for power in powers])


@cache
def _path_marks(relative: bool) -> tuple[Panel, list[Mark]]:
    powers, alphas = _paths()
    unit = 10**powers if relative else np.ones(len(powers))
    heights = alphas.T / unit
    top = 1.12 if relative else 1.12 * alphas.max()
    span = (powers[0] - 0.12, powers[-1] + 0.12)
    ylabel = "α / C" if relative else "α"
    panel = marks.graph(span, (-0.04 * top, top), "C", ylabel, (510, 380))
    panel.xticks = shapes.decades(*_PATH_DECADES)
    upper_bound = np.minimum(10**powers / unit, 2 * top)
    drawn: list[Mark] = [Line(shapes.curve(powers, upper_bound), "muted", 9, opacity=0.3)]
    for height, colour in zip(heights, marks.class_colours(seven_points()[1]), strict=True):
        drawn.append(Line(shapes.curve(powers, height), colour))
    for point, power in _NAMED_AT[relative].items():
        at = (power, np.interp(power, powers, heights[point - 1]))
        drawn.append(Text(at, f"α{subscript(point)}", offset=(12, 12)))
    return panel, drawn


def _on_the_paths(C: float, relative: bool) -> Scene:
    X, y = seven_points()
    solution = fit(X, y, C=C)
    axes, paths = _path_marks(relative)
    now = shapes.curve(np.full(len(y), np.log10(C)), solution.alpha / (C if relative else 1))
    here = Line(shapes.vertical(axes, np.log10(C)), "muted", 1.2)
    graph = replace(axes, marks=[*paths, here, marks.labelled(now, y, linked=True)])
    readouts = marks.readouts(solution)
    del readouts["objective"]
    return Scene(
        [with_solution(marks.plane(390), solution).add(*marks.numbered(X)), graph],
        f"The seven multipliers as curves against C, beside the margin at C = {number(C)}, "
        f"where the support vectors number {readouts['support vectors']}.",
        readouts=readouts | {"b": fixed(solution.b)},
        legend=slack_legend()
        | marks.alpha_legend()
        | {"upper bound C": Line([], "muted", 9, opacity=0.3)},
    )


def alpha_paths() -> Figure:
    """Every multiplier of the seven points against C."""
    return Figure(
        _on_the_paths,
        {
            "C": controls.log_slider("C", *_PATH_DECADES, 10),
            "relative": controls.switch("show α / C"),
        },
        replay={"C": controls.log_steps(*_PATH_DECADES, 5), "relative": [False, True]},
        presets={"C = 0.001": {"C": 0.001, "relative": True}, "C = 12.5": {"C": 12.5}},
    )


def outlier_in_a_crowd() -> Figure:
    """Thirty points, one of them an outlier to drag, beside the boundary without it."""
    crowd, y = outlier()

    def draw(x: np.ndarray, C: float) -> Scene:
        solution = fit(np.vstack([crowd[:-1], x]), y, C=C)
        without = fit(crowd[:-1], y[:-1], C=C)
        panel = Panel((-6, 4), (-3, 3), size=(700, 380))
        old = marks.rival(panel, without.w, without.b)
        handle = Handle("x", x, "positive", "triangle", snap=0.1)
        panel.add(
            *marks.surface(panel, solution),
            old,
            slack_segments(panel, solution.X, y, solution.w, solution.b),
            marks.labelled(crowd[:-1], y[:-1]),
            handle,
        )
        turn = abs(degrees_between(without.w, solution.w))
        return Scene(
            [panel],
            f"Two clouds and an outlying triangle at {pair(x, 1)}. With C = {number(C)}, it "
            f"turns the boundary by {turn:.0f} degrees.",
            readouts={
                "margin width": number(solution.margin_width),
                "boundary turned by": f"{turn:.0f}°",
                "the outlier's α": number(solution.alpha[-1]),
                "the outlier's ξ": fixed(solution.slack[-1]),
            },
            legend=slack_legend() | {"the outlier": handle, "boundary without it": old},
            hint="Drag C and the outlier.",
        )

    C = controls.log_slider("C", -2, 2, 100)
    replay = {"C": controls.log_steps(-2, 2, 5)}
    presets: dict[str, dict] = {f"C = {value}": {"C": value} for value in (1, 0.1)}
    presets["Far away"] = {"C": 0.1, "x": (-6, 2)}
    return Figure(draw, {"C": C}, handles={"x": crowd[-1]}, replay=replay, presets=presets)
