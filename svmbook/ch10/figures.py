"""Figures for chapter 10: sequential minimal optimisation."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from svmcore import Kernel, Linear, smo_steps
from svmcore.data import running_example
from svmcore.drawing import (
    Arrow,
    Colour,
    Dash,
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
)
from svmcore.drawing.formats import fixed, number, subscript

_LINEAR = Linear()
_MOST_STEPS = 500
_NUMBERED_UP_TO = 12  # points
_TEXT_C = 0.2  # the C that the text works with
_SEGMENT = Line([], "accent", 3.5)


def _room(alpha: np.ndarray, y: np.ndarray, C: float) -> tuple[np.ndarray, np.ndarray]:
    """How far each αy can rise, and how far it can fall."""
    return np.where(y > 0, C - alpha, alpha), np.where(y > 0, alpha, C - alpha)


def _reach(alpha: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
    """The lowest and the highest t that keep a pair in the box."""
    up, down = _room(alpha, y, C)
    return np.array([-min(down[0], up[1]), min(up[0], down[1])])


def _along(alpha: np.ndarray, y: np.ndarray, t: ArrayLike) -> np.ndarray:
    """Where a pair is after a step of each length t."""
    return alpha + np.outer(np.asarray(t), y * [1, -1])


def _box(C: float) -> list[Mark]:
    corners = shapes.rectangle((0, C), (0, C))
    return [Region(corners, opacity=0.1), Line(corners, "muted", 1.6)]


def _names(pair: Sequence[int]) -> list[str]:
    return ["α" + subscript(row + 1) for row in pair]


def _one_step(second: bool, t: float, C: float) -> Scene:
    X, y = running_example()
    pair, alpha = [3, 0], np.zeros(len(y))
    if second:
        alpha[pair] = min(2 / np.sum((X[3] - X[0]) ** 2), C)
        pair = [0, 1]
    wanted = y - X @ ((alpha * y) @ X)
    slope, eta = -np.diff(wanted[pair])[0], np.sum(np.diff(X[pair], axis=0) ** 2)
    start, signs, peak = alpha[pair], y[pair], slope / eta
    reach = _reach(start, signs, C)
    taken, ts = min(t, reach[1]), np.linspace(-0.3, 0.3, 121)

    def hill(ts: ArrayLike) -> np.ndarray:
        lengths = np.asarray(ts)
        return shapes.curve(lengths, slope * lengths - eta * lengths**2 / 2)

    one, other = _names(pair)
    box = Panel((-0.02, 0.22), (-0.02, 0.22), size=(420, 390), xlabel=one, ylabel=other)
    side = marks.graph((-0.02, 0.22), (-0.035, 0.12), "t", "gain in Q", (440, 390))
    box.add(*_box(C), Text((C, C), "(C, C)", "muted", "end", (-8, 13)))
    for panel, place in (box, lambda ts: _along(start, signs, ts)), (side, hill):
        panel.add(
            Line(place(ts), "muted", 1.5, "dashed"),
            Line(place(np.linspace(reach[0], reach[1], 40)), "accent", 3.5),
            Points(place([peak]), "second", "star", size=1.9),
            Points(place([taken]), "ink", "square", size=1.1),
        )
    now, gain = _along(start, signs, [taken])[0], hill([taken])[0, 1]
    return Scene(
        [box, side],
        f"The box of {one} and {other}, crossed by the segment on which they may move. Along it Q "
        f"is a parabola, whose peak at t = {number(peak)} is "
        f"{'outside' if peak > reach[1] + 1e-12 else 'inside'} the box.",
        readouts={
            "t taken": fixed(taken, 3) + (" (clipped)" if t >= reach[1] else ""),
            one: fixed(now[0], 3),
            other: fixed(now[1], 3),
            "gain in Q": fixed(gain, 4),
        },
        legend={
            "Σαy = 0": Line([], "muted", 1.5, "dashed"),
            "its segment in the box": _SEGMENT,
            "the peak of Q": Points([], "second", "star"),
            "you": Points([], "ink", "square"),
        },
    )


def one_step() -> Figure:
    """Take SMO's first or second step by hand: the segment in the box, and Q along it."""
    steps = {"step 1: points 4 and 1": False, "step 2: points 1 and 2": True}
    settings = {
        "second": controls.choice("pair", steps, False),
        "t": controls.slider("t", 0.0, 0.2, 0.02, 0.002),
        "C": controls.slider("C", 0.04, 0.2, _TEXT_C, 0.01),
    }
    lengths = [0, 0.02, 0.04, 0.06, 0.08, 0.1, 0.14, 0.2]
    replay: dict[str, list] = {"second": [False, True], "t": lengths, "C": [0.06, 0.1, _TEXT_C]}
    presets: dict[str, dict] = {
        "Step 1": {"t": 0.1},
        "Step 2": {"second": True, "t": 0.04},
        "C = 0.06": {"C": 0.06, "t": 0.1},
    }
    return Figure(_one_step, settings, replay=replay, presets=presets)


def _played(draw: Callable[[int], Scene], last: int) -> Figure:
    """A figure with a slider for the step, and buttons that play it."""
    stops = np.unique(np.linspace(0, last, 60).round()).astype(int).tolist()
    step = controls.player("step", last, 1)
    presets = {"Start": {"step": 0}, "End": {"step": last}}
    return Figure(draw, {"step": step}, replay={"step": stops}, presets=presets)


def floors_and_ceilings() -> Figure:
    """The lower and upper bounds that each point of the running example sets on b, step by step."""
    X, y = running_example()
    steps = list(smo_steps(X, y, C=_TEXT_C, second_order=False))
    places, ticks = np.arange(1.0, len(y) + 1), shapes.counted(len(y), 1)

    def draw(step: int) -> Scene:
        alpha = steps[step].alpha
        wanted = y - X @ ((alpha * y) @ X)
        sets_lower, sets_upper = (room > 0 for room in _room(alpha, y, _TEXT_C))
        lower, upper = wanted[sets_lower].max(), wanted[sets_upper].min()
        panel = marks.graph((0.4, 6.6), (-3.7, 1.8), "point k", "b", (620, 380), xticks=ticks)
        panel.add(Region(shapes.rectangle(panel.x, (lower, upper)), "muted", 0.25))
        panel.add(Line(shapes.horizontal(panel, lower, upper), "muted", 1))
        kinds: list[tuple[np.ndarray, float, Colour]] = [
            (sets_lower, 0.65, "accent"),
            (sets_upper, -0.65, "second"),
        ]
        points = shapes.curve(places, wanted)
        for rows, length, colour in kinds:
            panel.add(*(Arrow(at, at + (0, length), colour) for at in points[rows]))
        panel.add(marks.labelled(points, y, size=1.3, tips={"wants b": wanted.round(4)}))
        bars = marks.alpha_bars(alpha, y, _TEXT_C, top=1.15 * _TEXT_C)
        return Scene(
            [panel, bars],
            f"The bias that each of six points wants after step {step}. The highest lower bound is "
            f"{fixed(lower, 3)} and the lowest upper bound is {fixed(upper, 3)}.",
            readouts={
                "highest lower bound": fixed(lower, 3),
                "lowest upper bound": fixed(upper, 3),
                "KKT gap": fixed(lower - upper, 4),
            },
            legend=marks.class_legend()
            | {
                "↑ lower bound: b ≥ bₖ": Line([], "accent", 2.5),
                "↓ upper bound: b ≤ bₖ": Line([], "second", 2.5),
                "the KKT gap": Region([], "muted", 0.25),
            },
        )

    return _played(draw, len(steps) - 1)


def smo_in_motion(X: ArrayLike, y: ArrayLike, kernel: Kernel = _LINEAR, C: float = 1) -> Figure:
    """Step or play through SMO's first 500 steps on points in the plane, for a finite C."""
    if math.inf == C:
        raise ValueError("This figure draws the box 0 ≤ α ≤ C, so it needs a finite C, such as 10.")
    steps = list(smo_steps(X, y, kernel, C, max_steps=_MOST_STEPS, second_order=False))
    points, signs = steps[0].solution.X, steps[0].solution.y
    if points.shape[1] != 2:
        raise ValueError(f"This figure needs two features, but X has {points.shape[1]}.")
    last, is_small = len(steps) - 1, len(signs) <= _NUMBERED_UP_TO
    primal = shapes.curve(range(last + 1), [s.solution.primal_objective for s in steps])
    dual = shapes.curve(range(last + 1), [s.solution.dual_objective for s in steps])
    top = min(1.05 * primal[:, 1].max(), 4 * primal[-1, 1])
    unfinished = f"SMO has not finished: the figure keeps only its first {_MOST_STEPS} steps."

    def draw(step: int) -> Scene:
        now, pair = steps[step], list(steps[step].pair or ())
        plane = Panel(*shapes.around(points, 0.15), size=(370, 350), title="the boundary")
        plane.add(*marks.surface(plane, now.solution if step else None))
        plane.add(Line(points[pair], "second", 2.5, "dotted"))
        plane.add(marks.solved(points, signs, now.solution, size=1.2 if is_small else 0.9))
        if is_small:
            plane.add(*marks.numbered(points))

        one, other = _names(pair) or ("αᵢ", "αⱼ")
        span, ticks = (-0.1 * C, 1.1 * C), {0.0: "0", C: "C"}
        box = Panel(span, span, size=(260, 350), title="this step", xticks=ticks, yticks=ticks)
        box.xlabel, box.ylabel = one, other
        box.add(*_box(C))
        if pair:
            start, end = steps[step - 1].alpha[pair], now.alpha[pair]
            ends = _along(start, signs[pair], _reach(start, signs[pair], C))
            box.add(Line(ends, "accent", 3.5), Points([start], look="hollow", shape="square"))
            box.add(Points([end], "ink", "square"))

        race = marks.graph((-0.04 * last, 1.04 * last), (0, top), "step", "objective", (270, 350))
        race.title = "the duality gap"
        above, below = primal[: step + 1], dual[: step + 1]
        race.add(Region(np.vstack([above, below[::-1]]), "muted", 0.2))
        race.add(Line(above, "ink", 2, "dashed"), Line(below, "ink", 2))
        race.add(Points([above[-1], below[-1]], size=0.7))
        race.add(Text((last, top), "dashed: primal", anchor="end", offset=(0, -14)))
        race.add(Text((last, 0), "solid: Q", anchor="end", offset=(0, 14)))
        readouts = {
            "pair": " and ".join(str(row + 1) for row in pair) or "–",
            "Q": fixed(below[-1, 1], 4),
            "primal": fixed(above[-1, 1], 4),
            "duality gap": fixed(above[-1, 1] - below[-1, 1], 4),
            "KKT gap": fixed(now.gap, 4),
        }
        return Scene(
            [plane, box, race],
            f"SMO on {len(signs)} points after step {step} of {last}: the boundary, the box of the "
            f"pair that moved, and the primal objective, {readouts['primal']}, above Q, "
            f"{readouts['Q']}.",
            readouts=readouts,
            legend=marks.class_legend()
            | marks.street_legend()
            # Before the end, a free point need not be on its margin boundary.
            | dict(zip(("α = 0", "0 < α < C", "α = C"), marks.alpha_legend().values(), strict=True))
            | {
                "the pair": Line([], "second", 2.5, "dotted"),
                "its segment": _SEGMENT,
                "before": Points([], "ink", "square", "hollow"),
                "after": Points([], "ink", "square"),
            },
            notice=unfinished if step == _MOST_STEPS else "",
        )

    return _played(draw, last)


def _log_panel(name: str, series: Mapping[str, Mapping[float, float]]) -> Panel:
    curves = [np.log10(sorted(counts.items())) for counts in series.values()]
    x, y = shapes.around(np.vstack(curves))
    xticks, yticks = (shapes.decades(math.floor(low), math.ceil(high)) for low, high in (x, y))
    if np.ptp(x) < 3:  # too few decades to read the axis by
        xticks = {math.log10(value): f"{value:g}" for counts in series.values() for value in counts}
    y = (math.floor(np.vstack(curves)[:, 1].min()), math.ceil(y[1]))
    return marks.graph(x, y, name, "count", (620, 380), xticks=xticks, yticks=yticks)


def growth(name: str, series: Mapping[str, Mapping[float, float]]) -> Figure:
    """Positive counts against the quantity `name`, on logarithmic axes. A line for each series."""
    looks: list[tuple[Colour, Dash]] = [
        ("accent", "solid"),
        ("second", "dashed"),
        ("ink", "dotted"),
    ]

    def draw() -> Scene:
        panel, legend, words = _log_panel(name, series), {}, []
        for (label, counts), (colour, dash) in zip(series.items(), cycle(looks)):
            at, values = zip(*sorted(counts.items()), strict=True)
            curve = np.log10(shapes.curve(at, values))
            legend[label] = Line(curve, colour, 2.5, dash)
            panel.add(legend[label], Points(curve, colour, tips={name: at, label: values}))
            panel.add(Label(curve[-1], f"{values[-1]:,}", colour, (0, 1)))
            words.append(f"{label}: from {values[0]:,} to {values[-1]:,}")
        return Scene([panel], f"Counts as {name} grows. {'; '.join(words)}.", legend=legend)

    return Figure(draw)
