"""Figures for chapter 4: the primal problem."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

import numpy as np

from svmcore.data import running_example
from svmcore.drawing import (
    Arrow,
    Bars,
    Colour,
    Figure,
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
    try_fit,
)
from svmcore.drawing.formats import fixed, number, pair

_NOISE = 1e-7
_FIRST_B = -4.0
_ALLOWED = 0.25  # the opacity of the allowed part of weight space
_ALONG = (0.07, 0.13, 0.2, 0.93, 0.87, 0.8)  # the places on an edge where its arrow may stand


def _data_space(width: int = 450) -> Panel:
    return marks.plane(width, 370, "data space")


def _weight_space() -> Panel:
    span = (-0.3, 1.5)
    return Panel(span, span, size=(430, 370), title="weight space", xlabel="w₁", ylabel="w₂")


def _listed(chosen: np.ndarray) -> str:
    return ", ".join(str(row + 1) for row in np.flatnonzero(chosen)) or "none"


def _edges(panel: Panel, X: np.ndarray, y: np.ndarray, b: float, rows: Sequence[int]) -> list[Mark]:
    """The edges of these points' half-planes, each with a numbered arrow to its allowed side."""
    normals, levels = (y[:, None] * X)[rows], (1 - y * b)[rows]
    lengths = np.linalg.norm(normals, axis=1).clip(_NOISE)
    drawn: list[Mark] = []
    for k, row in enumerate(rows):
        ends = shapes.straight(panel, normals[k], -levels[k])
        if len(ends) < 2:
            continue
        # The classes prefer different ends. An arrow moves on if its tip is near another edge.
        far, near = ends[np.argsort(ends @ ((1, -1) if y[row] > 0 else (1, 0.9)))]
        feet = near + np.outer(_ALONG, far - near)
        arrow = 0.11 * normals[k] / lengths[k]
        room = abs((feet + arrow) @ normals.T - levels) / lengths
        at = feet[np.argmax(np.delete(room, k, axis=1).min(axis=1, initial=0.07))]
        colour: Colour = "positive" if y[row] > 0 else "negative"
        drawn += [Line(ends, colour, 1.8), Arrow(at, at + arrow, colour, 1.6)]
        drawn.append(Label(at + arrow, str(row + 1), colour, arrow))
    return drawn


def _one_constraint(row: int, w: np.ndarray) -> Scene:
    X, y = running_example()
    b, data, weights = _FIRST_B, _data_space(), _weight_space()
    height = y[row] * (X[row] @ w + b)
    chosen = marks.singled_out(X[row])
    data.add(*marks.street(data, w, b), chosen, marks.labelled(X, y, size=1.3), *marks.numbered(X))
    allowed = Region(
        shapes.half_planes(weights, (y[row] * X[row], y[row] * b - 1)), "accent", _ALLOWED
    )
    weights.add(allowed, *_edges(weights, X, y, b, [row]), *marks.weight_handle(weights, w, 0.05))
    state = "satisfied" if height > 1 else "violated"
    if abs(height - 1) < _NOISE:
        state = "active"
    return Scene(
        [data, weights],
        f"The margin of w = {pair(w)} and b = {fixed(b, 0)}, beside the half-plane of weight "
        f"vectors that point {row + 1} allows. Its constraint is {state}.",
        readouts={"b": fixed(b, 0), "w": pair(w), "y·f": fixed(height), "its constraint": state},
        legend=marks.class_legend()
        | marks.street_legend()
        | {"the chosen point": chosen, "what it allows": allowed},
        hint="Drag w in weight space, and watch the chosen point in data space.",
    )


def one_constraint() -> Figure:
    """One point of the running example, and the half-plane of weight vectors that it allows."""
    options = {f"point {row + 1}": row for row in range(len(running_example()[1]))}
    return Figure(
        _one_constraint,
        {"row": controls.choice("the constraint of", options, 3)},
        handles={"w": (0.65, 0.85)},
        replay={"row": list(options.values())},
        presets={"On the edge": {"w": (0.5, 0.6)}, "Along the edge": {"w": (0.25, 0.8)}},
    )


def _shortest(X: np.ndarray, y: np.ndarray, b: float) -> np.ndarray | None:
    """The shortest feasible w for a fixed b: the origin, the foot of an edge, or a corner."""
    normals, levels = y[:, None] * X, 1 - y * b
    feet = [level * a / (a @ a) for a, level in zip(normals, levels, strict=True) if a.any()]
    pairs = np.array(list(combinations(range(len(y)), 2)))
    pairs = pairs[np.abs(np.linalg.det(normals[pairs])) > _NOISE]
    corners = np.linalg.solve(normals[pairs], levels[pairs, None])[..., 0]
    candidates = np.vstack([np.zeros(2), *feet, corners])
    feasible = candidates[(candidates @ normals.T >= levels - _NOISE).all(axis=1)]
    return min(feasible, key=np.linalg.norm, default=None)


def _all_constraints(b: float, reveal: bool, w: np.ndarray, X: np.ndarray, y: np.ndarray) -> Scene:
    data = _data_space()
    weights = _weight_space()
    best = _shortest(X, y, b)
    violated = y * (X @ w + b) < 1 - _NOISE
    points = marks.labelled(
        X, y, np.where(violated, "hollow", "solid"), size=1.3, editable=True, snap=0.25
    )
    data.add(*marks.street(data, w, b), points, *marks.numbered(X))

    sides = [(label * x, label * b - 1) for x, label in zip(X, y, strict=True)]
    feasible = Region(shapes.half_planes(weights, *sides), "accent", _ALLOWED)
    ring = Line(shapes.circle((0, 0), float(np.linalg.norm(w))), "second", 1.6, "dotted")
    star = marks.star([best] if reveal and best is not None else [])
    weights.add(feasible, ring, *_edges(weights, X, y, b, range(len(y))))
    weights.add(*marks.weight_handle(weights, w, 0.05), star)

    least = "–"
    if best is not None:
        least = fixed(float(np.linalg.norm(best)), 3) if reveal else "?"
    return Scene(
        [data, weights],
        f"The margin of w = {pair(w)} and b = {fixed(b, 1)}, beside the half-planes of the six "
        f"points in weight space. Violated constraints: {_listed(violated)}.",
        readouts={
            "w": pair(w),
            "‖w‖": fixed(float(np.linalg.norm(w)), 3),
            "violated constraints": _listed(violated),
            "least ‖w‖ for this b": least,
        },
        legend=marks.class_legend()
        | marks.street_legend()
        | {
            "y·f < 1": marks.key("hollow"),
            "feasible": feasible,
            "same length as w": ring,
            "shortest w": star,
        },
        notice="No w satisfies all six constraints with this b." if best is None else "",
        hint="Drag w into the feasible region, and then towards the origin. The points move too.",
    )


def weight_space() -> Figure:
    """Data space beside weight space, where for a chosen b each point is a half-plane."""
    return Figure(
        _all_constraints,
        {
            "b": controls.slider("b", -5.0, -1.5, _FIRST_B, 0.1),
            "reveal": controls.switch("show the shortest w"),
        },
        handles={"w": (0.65, 0.85)},
        points=running_example(),
        replay={"b": [-5.0, -4.5, -4.0, -3.5, -3.0, -2.5, -2.2, -2.0], "reveal": [False, True]},
        presets={"b = −2.2": {"b": -2.2, "reveal": True, "w": (0.3, 0.4)}},
    )


def _blend(t: float, ends: np.ndarray) -> Scene:
    X, y = running_example()
    steps = np.linspace(0, 1, 41)
    costs = (np.linspace(ends[0], ends[1], len(steps))[:, :2] ** 2).sum(axis=1) / 2
    mixed = (1 - t) * ends[0] + t * ends[1]
    w, b = mixed[:2], mixed[2]
    cost, average = w @ w / 2, (1 - t) * costs[0] + t * costs[-1]

    data = _data_space()
    data.add(*marks.street(data, w, b), marks.labelled(X, y, size=1.3), *marks.numbered(X))
    graph = marks.graph(
        (-0.05, 1.05), (0, 2.3), "t", "½‖w‖²", (430, 370), title="the objective along the way"
    )
    curve = Line(shapes.curve(steps, costs), "accent", 3)
    chord = Line([(0, costs[0]), (1, costs[-1])], "second", 2, "dotted")
    graph.add(chord, curve, Points([(t, cost)], "accent", "square", size=1.3))
    graph.add(Text((0, costs[0]), "line A", anchor="start", offset=(0, 18)))
    graph.add(Text((1, costs[-1]), "line C", anchor="end", offset=(0, 24)))
    return Scene(
        [data, graph],
        f"A combination of lines A and C with t = {fixed(t)}. It is feasible, and its "
        f"objective, {fixed(cost)}, is no higher than the chord, at {fixed(average)}.",
        readouts={
            "w": pair(w),
            "b": fixed(b),
            "least functional margin": fixed((y * (X @ w + b)).min()),
            "½‖w‖²": fixed(cost, 3),
            "the chord": fixed(average, 3),
        },
        legend=marks.class_legend() | marks.street_legend() | {"½‖w‖²": curve, "chord": chord},
    )


def blend() -> Figure:
    """A convex combination of feasible pairs is feasible, with its objective below the chord."""
    X, y = running_example()
    lines = np.array([[0, 1, -3.5], [3, 1, -14]])  # A and C of chapter 1, as (w₁, w₂, b)
    canonical = np.array([line / (y * (X @ line[:2] + line[2])).min() for line in lines])
    return Figure(
        partial(_blend, ends=canonical),
        {"t": controls.slider("t", 0.0, 1.0, 0.5, 0.01)},
        replay={"t": [step / 10 for step in range(11)]},
    )


def _active(X: np.ndarray, y: np.ndarray) -> Scene:
    best, notice = try_fit(X, y)
    heights = np.zeros(len(y)) if best is None else y * best.decision_function(X)
    active = np.abs(heights - 1) < _NOISE

    data, rows, top = _data_space(560), np.arange(len(y)), 3.0
    looks = np.where(active, "ringed", "solid")
    points = marks.labelled(X, y, looks, size=1.3, linked=True, editable=True, snap=0.25)
    data.add(*marks.surface(data, best), points, *marks.numbered(X))
    bars = marks.graph(
        (-0.7, len(y) - 0.3), (0, top), "point", "y·f", (320, 370), title="the constraints"
    )
    bars.xticks = shapes.counted(len(y))
    limit = Line(shapes.horizontal(bars, 1), "ink", 2, "dotted")
    shown = np.minimum(heights, 0.92 * top)  # a bar that is cut short still has room for its value
    bars.add(Bars(rows, shown, marks.class_colours(y), rows=rows), limit)
    if best:
        bars.add(*(Text((i, shown[i]), number(heights[i]), offset=(0, 11)) for i in rows))
        bars.add(*(Text((i, shown[i]), "↑", offset=(0, -13)) for i in rows[shown < heights]))
    return Scene(
        [data, bars],
        notice or f"The maximum margin for six points. Active constraints: {_listed(active)}.",
        readouts={
            "w": pair(best.w) if best else "–",
            "b": fixed(best.b) if best else "–",
            "margin width": fixed(best.margin_width) if best else "–",
            "active constraints": _listed(active) if best else "–",
        },
        legend=marks.class_legend()
        | marks.street_legend()
        | {"active": marks.key("ringed"), "y·f = 1": limit},
        notice=notice,
        hint="Drag any point. The primal is solved again at every move.",
    )


def active_constraints() -> Figure:
    """Drag the points of the running example: only the support vectors move the line."""
    presets: dict[str, dict[int, tuple[float, float]]] = {
        "Point 4 far away": {3: (6, 7)},
        "Point 5 touches": {4: (7, 2.75)},
        "Not separable": {3: (2, 1.5)},
    }
    return Figure(_active, points=running_example(), presets=presets)
