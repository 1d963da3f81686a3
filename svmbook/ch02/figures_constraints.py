"""Figures for chapter 2 in which the bowl meets a line, one wall and two walls."""

import itertools

import numpy as np

from svmcore.drawing import (
    Arrow,
    Bars,
    Figure,
    Handle,
    Label,
    Line,
    Mark,
    Panel,
    Points,
    Region,
    Scene,
    Text,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import fixed, pair, subscript

from .bowl import CURVATURE, height, level_map

# The constraints a·x + b: 3 − x₁ − x₂ and x₁ − 1.
_NORMALS, _OFFSETS = np.array([[-1.0, -1], [1, 0]]), np.array([3.0, -1])


def _on_line(x1: float | np.ndarray) -> np.ndarray:
    return np.stack([x1, _OFFSETS[0] - x1], axis=-1)


def _sliding(x1: float) -> Scene:
    x = _on_line(x1)
    normal = _NORMALS[0]
    u = np.array([1, -1]) / np.sqrt(2)
    gradient = CURVATURE * x
    slope = gradient @ u
    panel = Panel((-1.5, 6), (-1.6, 5.7), size=(540, 380)).add(*level_map(x))
    panel.add(
        Line(shapes.straight(panel, normal, _OFFSETS[0]), "second", 2.6),
        Line([x + gradient / 2, x + slope * u / 2], "muted", 1.4, "dashed"),
        Arrow(x, x + slope * u / 2, "ink", 4),
        *marks.vector(x, normal / 2, "∇g", "second"),
        *marks.vector(x, gradient / 2, "∇E", "accent"),
        Points([x], size=1.2),
    )
    steps = np.linspace(0.2, 3.8, 37)
    graph = marks.graph((0.2, 3.8), (0, 9), "x₁", "E along the constraint")
    graph.add(Line(shapes.curve(steps, height(_on_line(steps))), "second", 2.6))
    graph.add(Points([(x1, float(height(x)))], size=1.2))
    return Scene(
        [panel, graph],
        f"The point {pair(x)} on the line x₁ + x₂ = 3, with the gradients of E and g. "
        f"The slope of E along the line is {fixed(slope)}.",
        readouts={
            "E": fixed(float(height(x))),
            "∇E": pair(gradient),
            "∇g": pair(normal, 0),
            "slope along the line": fixed(slope),
        },
        legend={
            "g = 0": Line([], "second", 2.6),
            "level curve of E": Line([], "accent"),
            "∇E, at half length": Arrow((0, 0), (1, 0), "accent"),
            "∇g, likewise": Arrow((0, 0), (1, 0), "second"),
            "the part of ∇E along the line": Arrow((0, 0), (1, 0), "ink"),
        },
    )


def along_the_constraint() -> Figure:
    """Slide a point along x₁ + x₂ = 3 until the two gradients line up."""
    x1 = controls.slider("slide the point: x₁", 0.5, 3.25, 0.75, 0.05)
    return Figure(
        _sliding,
        {"x1": x1},
        replay={"x1": [k / 4 for k in range(2, 14)]},
        presets={"x₁ = 2": {"x1": 2.0}},
    )


def _resting_place(
    bottom: np.ndarray, normals: np.ndarray, offsets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The bowl's minimum subject to every a·x + b ≤ 0, and the multipliers, by trying each case."""
    cases = []
    for pushing in map(np.array, itertools.product([False, True], repeat=len(offsets))):
        A, alpha = normals[pushing], np.zeros(len(offsets))
        alpha[pushing] = np.linalg.solve(A / CURVATURE @ A.T, A @ bottom + offsets[pushing])
        x = bottom - alpha @ normals / CURVATURE
        cases.append((max(*(normals @ x + offsets), *-alpha), x, alpha))
    return min(cases, key=lambda case: case[0])[1:]


def _forces(panel: Panel, bottom: np.ndarray, x: np.ndarray, pushes: dict[str, np.ndarray]) -> None:
    panel.add(
        *level_map(x, bottom), *marks.vector(x, CURVATURE * (bottom - x) / 2, "−∇E", "accent")
    )
    for name, push in pushes.items():
        panel.add(*marks.vector(x, push / 2, name, "second"))


def _force_legend() -> dict[str, Mark]:
    return {
        "feasible": Region([], "second"),
        "the minimum": Points([], "ink", "star"),
        "the bowl's pull, at half length": Arrow((0, 0), (1, 0), "accent"),
        "a constraint's push, likewise": Arrow((0, 0), (1, 0), "second"),
    }


def _wall_at(c: float) -> Scene:
    bottom, normals = np.zeros(2), _NORMALS[:1]
    x, (alpha,) = _resting_place(bottom, normals, np.array([c]))
    g = c - x.sum()
    panel = Panel((-3, 5), (-2.2, 3.4), size=(540, 380))
    panel.add(*marks.walls(panel, normals, np.array([c])))
    _forces(panel, bottom, x, {"−α∇g": -alpha * normals[0]})
    panel.add(marks.star(x))
    path = [(k, _resting_place(bottom, normals, np.array([k]))[1][0]) for k in (-2.3, 0, 4.3)]
    graph = marks.zero_line(marks.graph((-2.3, 4.3), (-0.3, 3), "c", "α"))
    graph.add(Line(path, "second", 3), Points([(c, alpha)], size=1.2))
    graph.add(Text((-1.1, 0.25), "inactive"), Text((1.3, 1.6), "active"))
    state = "active" if g > -1e-9 else "inactive"
    return Scene(
        [panel, graph],
        f"The constraint x₁ + x₂ ≥ {fixed(c, 1)} is {state}. The minimum is at {pair(x)}, "
        f"with α = {fixed(alpha)}.",
        readouts={
            "the minimum": pair(x),
            "the constraint is": state,
            "g": fixed(g),
            "α": fixed(alpha),
            "α g": fixed(alpha * g),
        },
        legend=_force_legend(),
    )


def moving_wall() -> Figure:
    """Move the inequality x₁ + x₂ ≥ c until it is inactive and α falls to 0."""
    c = controls.slider("move the constraint: c", -2.0, 4.0, 3.0, 0.1)
    return Figure(
        _wall_at,
        {"c": c},
        replay={"c": [k / 2 for k in range(-4, 9)]},
        presets={"c = 0": {"c": 0.0}, "c = −2": {"c": -2.0}},
    )


def _between_two_walls(bottom: np.ndarray) -> Scene:
    bottom = np.clip(bottom, (-3.5, -0.5), (4, 5))
    x, alpha = _resting_place(bottom, _NORMALS, _OFFSETS)
    names = [subscript(i + 1) for i in range(len(alpha))]
    panel = Panel((-4, 4.5), (-1, 5.5), size=(620, 380))
    panel.add(*marks.walls(panel, _NORMALS, _OFFSETS))
    panel.add(Label((3.5, -0.5), "g₁ = 0", "second"))
    panel.add(Label((1, -0.5), "g₂ = 0", "second", (1, 0)))
    pushes = -alpha[:, None] * _NORMALS
    _forces(panel, bottom, x, {f"−α{i}∇g{i}": v for i, v in zip(names, pushes, strict=True)})
    panel.add(Handle("bottom", bottom, snap=0.25), marks.star(x))
    bars = marks.graph(
        (0.3, 2.7), (0, 9.5), "constraint", "α", (240, 380), xticks=shapes.counted(2, 1)
    )
    bars.add(Bars([1, 2], alpha, "second", width=0.6))
    return Scene(
        [panel, bars],
        f"Two constraints meet. With the bottom of the bowl at {pair(bottom)}, the minimum "
        f"is at {pair(x)} and the multipliers are {pair(alpha)}.",
        readouts={
            "bottom of the bowl": pair(bottom),
            "the minimum": pair(x),
            "(g₁, g₂)": pair(_NORMALS @ x + _OFFSETS),
            "(α₁, α₂)": pair(alpha),
        },
        legend=_force_legend(),
        hint="Drag the diamond, the bottom of the bowl.",
    )


def two_walls() -> Figure:
    """Move the bowl against two inequalities, and see which are active."""
    places = {"Only 1": (-2, 1), "Only 2": (3, 3), "Neither": (0, 4)}
    presets = {name: {"bottom": at} for name, at in places.items()}
    return Figure(_between_two_walls, handles={"bottom": (0, 0)}, presets=presets)
