"""Figures for chapter 2 on reading a surface from its map: level curves, slopes and a saddle."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from svmcore.drawing import (
    Arrow,
    Figure,
    Handle,
    Label,
    Line,
    Panel,
    Points,
    Region,
    Scene,
    Text,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import fixed, pair

from .bowl import CURVATURE, ellipse, height, lagrangian, level_map


def _from_above(ground: ArrayLike, height: ArrayLike, turn: float = 0.35) -> np.ndarray:
    """Where points of a surface fall on the page, seen at a slant."""
    view = np.array([[np.cos(turn), -0.35 * np.sin(turn)], [np.sin(turn), 0.35 * np.cos(turn)]])
    return np.asarray(ground) @ view + np.multiply.outer(height, (0, 1))


def _sliced(level: float) -> Scene:
    squash, levels = 0.6, range(2, 10, 2)
    rings = [_from_above(ellipse(k), squash * k) for k in levels]
    outwards = np.linspace(0, 1, 14)[:, None]
    spokes = [outwards * end for end in ellipse(levels[-1])[:-1:8]]
    ribs = [_from_above(spoke, squash * height(spoke)) for spoke in spokes]
    cut = _from_above(ellipse(level), squash * level)
    bowl = Panel((-4.4, 4.4), (-1.3, 6.2), size=(420, 380), axes=False, title="the surface")
    for name, end in {"x₁": (4, 0), "x₂": (0, 3), "E": (0, 0)}.items():
        tip = _from_above(end, 6.2 if name == "E" else 0)
        bowl.add(Arrow((0, 0), tip, "muted", 1.4), Label(tip, name, towards=(1, 0)))
    bowl.add(Line(rings + ribs, "muted", 1, opacity=0.55), Region(cut, "accent", 0.2))
    bowl.add(Line(cut, "accent", 3))

    flat = Panel((-4.4, 4.4), (-3, 3), size=(460, 380), title="its map")
    flat.add(Line([ellipse(k) for k in levels], "muted", 1), Line(ellipse(level), "accent", 3))
    flat.add(*(Text((0, np.sqrt(k)), str(k), "muted", size=0.9) for k in levels))
    flat.add(Points([(0, 0)], "muted", size=0.6))
    if not level:  # the cut has shrunk to a point
        for panel in bowl, flat:
            panel.add(Points([(0, 0)], "accent"))
    return Scene(
        [bowl, flat],
        f"A bowl is cut at the height {fixed(level, 1)}. Seen from above, the cut is an ellipse.",
        legend={
            "the cut, a level curve": Line([], "accent", 3),
            "E = 2, 4, 6, 8": Line([], "muted", 1),
        },
    )


def level_curves() -> Figure:
    """Cut the bowl at a chosen height, and see the cut on a map."""
    level = controls.slider("height of the cut", 0.0, 8.0, 4.0, 0.1)
    return Figure(
        _sliced,
        {"level": level},
        replay={"level": [k / 2 for k in range(17)]},
        presets={"Height 0": {"level": 0.0}},
    )


def _slopes(x: np.ndarray, degrees: int) -> Scene:
    x = np.clip(x, (-2, -0.8), (3, 1.5))
    gradient, u = CURVATURE * x, shapes.heading(degrees)
    along = np.array([-gradient[1], gradient[0]])
    panel = Panel((-3.2, 4.8), (-2.1, 3.6), size=(540, 380)).add(*level_map(x))
    panel.add(
        Line([x - along * 0.7, x + along * 0.7], "ink", 1.4, "dashed"),
        *marks.vector(x, gradient / 2, "∇E", "accent"),
        *marks.vector(x, u, "u", "second"),
        Handle("x", x, "ink", "circle", snap=0.1),
    )
    angles = np.arange(0, 361, 5)
    graph = marks.zero_line(
        marks.graph((-12, 372), (-4.5, 4.5), "direction of u, in degrees", "slope of E", (350, 380))
    )
    graph.xticks = {angle: str(angle) for angle in range(0, 361, 90)}
    graph.add(Line(shapes.curve(angles, shapes.heading(angles) @ gradient), "second"))
    graph.add(Points([(degrees, gradient @ u)], "second", size=1.3))
    return Scene(
        [panel, graph],
        f"At {pair(x)} the gradient {pair(gradient)} is at right angles to the level curve. "
        f"The slope in the direction {degrees}° is {fixed(gradient @ u)}.",
        readouts={
            "x": pair(x, 1),
            "∇E": pair(gradient, 1),
            "‖∇E‖": fixed(float(np.linalg.norm(gradient))),
            "slope along u": fixed(gradient @ u),
        },
        legend={
            "level curve through x": Line([], "accent"),
            "its tangent": Line([], "ink", 1.4, "dashed"),
            "∇E, at half length": Arrow((0, 0), (1, 0), "accent"),
        },
        hint="Turn u with the slider, and drag the point.",
    )


def slope_by_direction() -> Figure:
    """The slope of the bowl in every direction, and the gradient as a level curve's normal."""
    return Figure(
        _slopes,
        {"degrees": controls.slider("direction of u", 0, 360, 0, 5)},
        handles={"x": (2, 1)},
        replay={"degrees": list(range(0, 361, 15))},
        presets={f"{angle}°": {"degrees": angle} for angle in (45, 135)},
    )


_SADDLE, _REACH = np.array([3.0, 6.0]), np.array([2.5, 6.0])
_SADDLE_TURN = -0.5


def _on_saddle(at: np.ndarray) -> np.ndarray:
    rise = lagrangian(*at.T) - lagrangian(*_SADDLE)
    return _from_above((at - _SADDLE) / _REACH, rise / 22, _SADDLE_TURN)


@cache
def _saddle_curves() -> tuple[list[np.ndarray], list[np.ndarray], list[np.ndarray]]:
    """The wires of the surface, the map's level curves, and its regions above the saddle."""
    xs, alphas = np.linspace(_SADDLE - _REACH, _SADDLE + _REACH, 41).T
    nodes = shapes.nodes(xs, alphas)
    mesh = _on_saddle(nodes).reshape(len(alphas), len(xs), 2)
    wires = [*mesh[::4, ::2], *mesh[::2, ::4].swapaxes(0, 1)]
    curves = shapes.Contours(xs, alphas, lagrangian(*nodes.T)).at(3, 5, 7, 11, 13, 15, 19, 23)
    # With u = x − 3 and v = α − 6, F − 9 = u(u − v).
    u, v = _REACH
    wedge = np.array([(0, 0), (u, u), (u, -v), (0, -v)])
    return wires, curves, [_SADDLE + wedge, _SADDLE - wedge]


def _saddle(at: np.ndarray) -> Scene:
    low, high = _SADDLE - _REACH, _SADDLE + _REACH
    at = np.clip(at, low + 0.25, high - 0.25)
    x, alpha = at
    wires, curves, higher = _saddle_curves()
    alphas = np.linspace(2 * low[0], high[1], 25)
    valley = shapes.curve(alphas / 2, alphas)
    across = shapes.curve(np.linspace(low[0], high[0], 25), np.full(25, alpha))

    surface = Panel((-1.5, 1.5), (-0.9, 1.3), size=(440, 380), axes=False, title="the surface F")
    flat = marks.graph((low[0], high[0]), (low[1], high[1]), "x", "α", (440, 380), title="its map")
    surface.add(Line(wires, "muted", 1, opacity=0.55))
    for name, step in {"x": (1, 0), "α": (0, 1)}.items():
        corner = np.array([0.7, -0.65])
        tip = corner + _from_above(step, 0, _SADDLE_TURN) / 2
        surface.add(Arrow(corner, tip, "muted", 1.4), Label(tip, name, towards=tip - corner))
    flat.add(Region(higher), Line(curves, "muted", 1, opacity=0.55))
    for panel, place in (surface, _on_saddle), (flat, np.asarray):
        panel.add(Line(place(across), "accent", 2.6), Line(place(valley), "second", 2.6, "dashed"))
        panel.add(marks.star(place(_SADDLE[None])))
    surface.add(Points(_on_saddle(at[None]), "accent", "diamond", size=1.3))
    flat.add(Handle("at", at, snap=0.25))
    return Scene(
        [surface, flat],
        "The Lagrangian is a saddle: it curves up along x, and down along its lowest points. "
        f"At (x, α) = {pair(at)} its height is {fixed(float(lagrangian(x, alpha)))}.",
        readouts={
            "(x, α)": pair(at),
            "F": fixed(float(lagrangian(x, alpha))),
            "∂F/∂x": fixed(2 * x - alpha),
            "∂F/∂α": fixed(_SADDLE[0] - x),
        },
        legend={
            "stationary point": Points([], "ink", "star"),
            "α held fixed": Line([], "accent", 2.6),
            "lowest point for each α": Line([], "second", 2.6, "dashed"),
            "F > 9": Region([]),
        },
        hint="Drag the diamond on the map.",
    )


def saddle() -> Figure:
    """The Lagrangian x² + α(3 − x), as a surface and as a map."""
    return Figure(_saddle, handles={"at": (4.5, 6)}, presets={"The star": {"at": _SADDLE}})
