"""Figures for chapter 3: the closest point on a circle."""

from functools import partial
from typing import Any

import numpy as np

from svmcore.drawing import (
    Arrow,
    Colour,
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
from svmcore.drawing.formats import fixed, pair

_ORIGIN, _TARGET = np.zeros(2), np.array([2.0, 2])


def _legend() -> dict[str, Mark]:
    return {
        "g = 0": Line([], "second", 2.6),
        "level curves of E": Line([], "accent"),
        "gradients, at ¼ length": Arrow((0, 0), (1, 0)),
    }


def _circles(panel: Panel, target: np.ndarray, radius: float, x: np.ndarray) -> Panel:
    """The constraint, faint level curves round the target, and a bold one through x."""
    panel.xlabel, panel.ylabel = "x", "y"
    return panel.add(
        Line([shapes.circle(target, r) for r in range(1, 7)], "accent", 1, opacity=0.3),
        Line(shapes.circle(target, float(np.linalg.norm(x - target))), "accent"),
        Line(shapes.circle(_ORIGIN, radius), "second", 2.6),
        Points([_ORIGIN], "second", size=0.6),
    )


def _gradients(x: np.ndarray, target: np.ndarray) -> list[Mark]:
    """∇E and ∇g at quarter length, the shorter on top."""
    arrows: list[tuple[np.ndarray, str, Colour]] = [
        ((x - target) / 2, "∇E", "accent"),
        (x / 2, "∇g", "second"),
    ]
    arrows.sort(key=lambda arrow: -arrow[0] @ arrow[0])
    return [mark for arrow in arrows for mark in marks.vector(x, *arrow)]


def _walking(degrees: int) -> Scene:
    rim = shapes.circle(_ORIGIN, 1)
    x = shapes.heading(degrees)
    height, slope = ((x - _TARGET) ** 2).sum(), 2 * (x - _TARGET) @ (-x[1], x[0])
    panel = _circles(Panel((-2.6, 2.6), (-2.4, 2.5), size=(520, 380)), _TARGET, 1, x)
    panel.add(*_gradients(x, _TARGET), Points([x], size=1.2))
    panel.add(Points([_TARGET], "accent", "diamond"))
    panel.add(Label(_TARGET, "target", "accent", (1, 0)))
    graph = marks.graph((-12, 372), (0, 16), "angle, in degrees", "E along the circle", (360, 380))
    graph.xticks = {angle: str(angle) for angle in range(0, 361, 90)}
    profile = shapes.curve(np.linspace(0, 360, len(rim)), ((rim - _TARGET) ** 2).sum(axis=1))
    graph.add(Line(profile, "second", 2.6), Points([(degrees, height)], size=1.2))
    return Scene(
        [panel, graph],
        f"The point {pair(x)} on the unit circle, with the gradients of E and g. "
        f"Its squared distance from the target (2, 2) is {fixed(height)}.",
        readouts={"(x, y)": pair(x), "E": fixed(height), "slope along the circle": fixed(slope)},
        legend=_legend(),
    )


def round_the_circle() -> Figure:
    """Walk round the unit circle, and find the two places where the gradients line up."""
    degrees = controls.slider("angle", 0, 360, 120, 5)
    return Figure(
        _walking,
        {"degrees": degrees},
        replay={"degrees": list(range(0, 361, 15))},
        presets={f"{angle}°": {"degrees": angle} for angle in (45, 225)},
    )


def _section(alpha: float) -> Scene:
    d, s = float(np.linalg.norm(_TARGET)), np.linspace(-3, 4, 85)

    def lagrangian(s: np.ndarray | float, alpha: float) -> np.ndarray:
        return np.square(s - d) + alpha * (np.square(s) - 1)

    panel = marks.zero_line(
        marks.graph(
            (-3, 4), (-3, 22), "s, the position on the line from centre to target", "", (760, 380)
        )
    )
    panel.add(
        Line(shapes.vertical(panel, -1, 1), "second", 2.6),
        Line(shapes.curve(s, lagrangian(s, 0)), "accent", 2.6),
        Line(shapes.curve(s, lagrangian(s, alpha)), "ink", 2.4, "dashed"),
        Text((-1, -1.6), "farthest", "second", "end", (-8, 0)),
        Text((1, -1.6), "nearest", "second", "end", (-8, 0)),
    )
    curvature, level_at = round(1 + alpha, 9), "nowhere"
    shape = "a bowl" if curvature > 0 else "a dome" if curvature else "a ramp"
    if curvature:
        flat = d / curvature
        level_at = f"s = {fixed(flat)}"
        panel.add(Points([(flat, float(lagrangian(flat, alpha)))], "ink", "square", size=1.3))
    return Scene(
        [panel],
        f"With α = {fixed(alpha)} the Lagrangian is {shape}. It meets E on the circle.",
        readouts={"1 + α": fixed(curvature), "F is": shape, "F is stationary at": level_at},
        legend={
            "where the line meets the circle": Line([], "second", 2.6),
            "E": Line([], "accent", 2.6),
            "F at your α": Line([], "ink", 2.4, "dashed"),
            "stationary point": Points([], "ink", "square"),
        },
    )


def bowl_or_dome() -> Figure:
    """The Lagrangian along the line through the centre and the target, for a chosen α."""
    replay = sorted([k / 2 for k in range(-10, 9)] + [-3.83, 1.83])
    alpha = controls.slider("α", -5.0, 4.0, 1.0, 0.01)
    presets = {
        "α = 1.83": {"alpha": 1.83},
        "α = −1": {"alpha": -1.0},
        "α = −3.83": {"alpha": -3.83},
    }
    return Figure(_section, {"alpha": alpha}, replay={"alpha": replay}, presets=presets)


def _multipliers(d: float, radius: float, disc: bool) -> Panel:
    """α against the target's distance from the centre."""
    ends = np.array([0, 5.5])
    graph = marks.zero_line(
        marks.graph(
            (-0.2, 5.5), (-1.5 if disc else -6.6, 4.6), "d, from centre to target", "α", (320, 380)
        )
    )
    near, far = (shapes.curve(ends, sign * ends / radius - 1) for sign in (1, -1))
    if disc:
        graph.add(
            Line(near, "muted", 2, "dotted"), Line([(0, 0), (radius, 0), near[1]], "ink", 2.6)
        )
        return graph.add(marks.star((d, max(0, d / radius - 1))))
    graph.add(Line(near, "ink", 2.6), Line(far, "muted", 2, "dotted"))
    return graph.add(
        Points([(d, -d / radius - 1)], "muted", "square"), marks.star((d, d / radius - 1))
    )


def _closest(target: np.ndarray, radius: float, disc: bool) -> Scene:
    target = np.clip(target, (-4, -2.6), (4, 3.4))
    d = float(np.linalg.norm(target))
    alpha = max(0, d / radius - 1) if disc else d / radius - 1
    is_tie = d == 0 and not disc
    x = np.array([radius, 0]) if is_tie else target / (1 + alpha)
    panel = Panel((-4.3, 4.3), (-2.9, 3.7), size=(570, 380))
    if disc:
        panel.add(Region(shapes.circle(_ORIGIN, radius), "second"))
    _circles(panel, target, radius, x)
    if not is_tie:
        axis = Line([_ORIGIN if disc else -x, x, target], "muted", 1.2, "dashed")
        panel.add(axis, *_gradients(x, target))
    panel.add(Handle("target", target, snap=0.1))
    if not is_tie:
        panel.add(marks.star(x))
    panel.add(Label(target, "target", "accent", (1, 0)))
    readouts = {
        "target": pair(target, 1),
        "nearest point": "all of them" if is_tie else pair(x),
        "distance": fixed(float(np.linalg.norm(x - target))),
        "α": fixed(alpha),
    }
    legend = _legend() | {"nearest": Points([], "ink", "star")}
    if disc:
        readouts["g"] = fixed(x @ x - radius**2)
        legend["the circle's α"] = Line([], "muted", 2, "dotted")
    else:
        panel.add(Points([] if is_tie else [-x], "muted", "square"))
        readouts["α of the farthest"] = fixed(-d / radius - 1)
        legend["farthest"] = Points([], "muted", "square")
    found = "Every point is as near as any other" if is_tie else f"The nearest point is {pair(x)}"
    return Scene(
        [panel, _multipliers(d, radius, disc)],
        f"A {'disc' if disc else 'circle'} of radius {fixed(radius, 1)} and the target "
        f"{pair(target, 1)}. {found}, with α = {fixed(alpha)}.",
        readouts=readouts,
        legend=legend,
        hint="Drag the target.",
    )


def _with_target(disc: bool, presets: dict[str, dict[str, Any]]) -> Figure:
    return Figure(
        partial(_closest, disc=disc),
        {"radius": controls.slider("radius R", 1.0, 2.5, 1.0, 0.1)},
        handles={"target": (2, 3)},
        replay={"radius": [k / 10 for k in range(10, 26)]},
        presets=presets,
    )


def nearest_on_circle() -> Figure:
    """Drag the target and the radius. Level curves, gradients and α follow."""
    presets = {f"(0, {q})": {"target": (0, q)} for q in (3, 2, 1)}
    inside = {"target": (0, 1), "radius": 2.5}
    return _with_target(
        disc=False, presets=presets | {"Inside": inside, "Centre": {"target": (0, 0)}}
    )


def nearest_in_disc() -> Figure:
    """The same for a filled disc, whose α stops at 0."""
    return _with_target(disc=True, presets={"Inside": {"target": (0.3, 0.4)}})
