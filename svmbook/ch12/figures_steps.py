"""Chapter 12: learners that look at one point at a time."""

import numpy as np

from svmcore import fit
from svmcore.data import overlap, running_example
from svmcore.drawing import Figure, Line, Panel, Points, Region, Scene, controls, marks, shapes
from svmcore.drawing.formats import fixed, number, pair

from .learners import LOSSES, descent_path, perceptron_path, signed_rows

_ORDERS = {"1 2 3 4 5 6": [0, 1, 2, 3, 4, 5], "6 5 4 3 2 1": [5, 4, 3, 2, 1, 0]}
_STEPS = [*range(1, 11), *(k * 10**power for power in (1, 2, 3) for k in (2, 3, 5, 7, 10))]


def perceptron() -> Figure:
    """The perceptron on the running example, one update at a time, in two orders."""
    X, y = running_example()
    best = fit(X, y, C=np.inf)
    runs = {name: perceptron_path(X, y, order) for name, order in _ORDERS.items()}
    last = max(len(mistaken) for _, mistaken in runs.values())

    def draw(order: str, update: int) -> Scene:
        path, mistaken = runs[order]
        k = min(update, len(mistaken))
        w, b = path[k, :2], path[k, 2]
        z = y * (X @ w + b)
        panel = marks.plane(640, 360)
        rival = marks.rival(panel, best.w, best.b)
        if path[k].any():
            panel.add(*marks.street(panel, w, b, margins=False))
        frame = marks.singled_out(X[mistaken[k : k + 1]])
        panel.add(rival, frame, marks.labelled(X, y, size=1.3), *marks.numbered(X))
        is_done = k == len(mistaken)
        state = (
            "No mistake is left." if is_done else f"Point {mistaken[k] + 1} is the next mistake."
        )
        return Scene(
            [panel],
            f"After {k} updates, the perceptron has w = {pair(w, 0)} and b = {number(b)}. {state}",
            readouts={
                "updates": str(k),
                "w": pair(w, 0),
                "b": number(b),
                "points with y·f ≤ 0": str(np.sum(z <= 0)),
                "margin": fixed(z.min() / np.linalg.norm(w)) if is_done else "–",
            },
            legend=marks.class_legend()
            | {
                "perceptron": marks.street_legend()["decision boundary"],
                "maximum margin": rival,
                "next mistake": frame,
            },
        )

    listed, backwards = _ORDERS
    return Figure(
        draw,
        {
            "update": controls.player("update", last),
            "order": controls.choice("order", [*runs], listed),
        },
        presets={"To the end": {"update": last}, "Reversed": {"update": last, "order": backwards}},
        replay={"order": [*runs], "update": range(last + 1)},
    )


def mistake_bound() -> Figure:
    """The length of the perceptron's (w, b), between the two bounds of the convergence proof."""
    X, y = running_example()
    best, rows = fit(X, y, C=np.inf), signed_rows(X, y)
    R = np.linalg.norm(rows, axis=1).max()
    M = 1 / np.linalg.norm([*best.w, best.b])
    lengths = np.linalg.norm(perceptron_path(X, y, list(range(len(y))))[0], axis=1)
    meeting = (R / M) ** 2

    def draw(reach: int) -> Scene:
        k = reach * np.linspace(0, 1, 80) ** 2
        upper, lower = shapes.curve(k, R * np.sqrt(k)), shapes.curve(k, M * k)
        top = 1.08 * max(upper[-1, 1], lower[-1, 1])
        panel = marks.graph((0, reach), (0, top), "updates k", "‖v‖", (720, 370))
        lines = {
            "upper bound R√k": Line(upper, "second", 2.6),
            "lower bound Mk": Line(lower, "accent", 2.6, "dashed"),
            "the perceptron": Line(shapes.curve(np.arange(len(lengths)), lengths), "ink", 2.2),
        }
        between = Region(np.vstack([upper[k <= meeting], lower[k <= meeting][::-1]]))
        panel.add(between, *lines.values(), Points([(meeting, M * meeting)]))
        return Scene(
            [panel],
            f"For up to {reach} updates, the length of v is drawn between a straight lower bound "
            "and an upper bound that grows like a square root.",
            readouts={
                "R": fixed(R),
                "M": fixed(M, 3),
                "updates made": str(len(lengths) - 1),
                "the bounds meet at": fixed(meeting) if meeting <= reach else "–",
            },
            legend=lines,
        )

    return Figure(
        draw,
        {"reach": controls.slider("show k up to", 40, 500, 40, 20)},
        presets={"Look further": {"reach": 500}},
        replay={"reach": range(40, 501, 20)},
    )


def subgradients() -> Figure:
    """A line through a point of the hinge loss, and whether it stays below the graph."""
    hinge, ends = LOSSES["hinge"].value, np.array([-2.0, 1, 4])

    def draw(z: float, slope: float) -> Scene:
        height = float(hinge(np.array(z)))
        line = height + slope * (ends - z)
        is_below = bool((line <= hinge(ends) + 1e-9).all())
        lines = {
            "hinge loss": Line(shapes.curve(ends, hinge(ends)), "ink", 3),
            "your line": Line(shapes.curve(ends, line), "accent", 2.6, "dashed"),
        }
        panel = marks.graph((-2, 4), (-1.5, 3), "z", "loss", (680, 360))
        panel.add(Region([*shapes.curve(ends, hinge(ends)), (4, 3)]), *lines.values())
        return Scene(
            [panel.add(Points([(z, height)], "accent", size=1.3))],
            f"A line of slope {fixed(slope, 1)} through the hinge loss at z = {fixed(z, 1)}. "
            + ("It is nowhere above the graph." if is_below else "It passes above the graph."),
            readouts={"the slope is a subgradient": "yes" if is_below else "no"},
            legend=lines,
        )

    return Figure(
        draw,
        {
            "slope": controls.slider("slope", -2, 1, -0.5, 0.1),
            "z": controls.slider("z", -1, 3, 0, 0.5),
        },
        presets={"Tangent": {"slope": -1}, "At the corner": {"z": 1}},
        replay={"z": [0, 1, 2], "slope": [k / 10 for k in range(-15, 6)]},
    )


def descent() -> Figure:
    """Stochastic subgradient descent on sixty points, beside the exact solution. λ is 0.1."""
    X, y = overlap()
    lam = 0.1
    exact = fit(X, y, C=1 / (len(y) * lam))
    picks = np.random.RandomState(0).randint(len(y), size=_STEPS[-1])
    path = descent_path(X, y, lam, picks)

    def objective(v: np.ndarray) -> np.ndarray:
        loss = LOSSES["hinge"].value(v @ signed_rows(X, y).T).mean(axis=-1)
        return loss + lam / 2 * (v[..., :2] ** 2).sum(axis=-1)

    least = float(objective(np.append(exact.w, exact.b)))
    times = np.union1d(np.geomspace(1, _STEPS[-1], 300).round().astype(int), _STEPS)
    excess = shapes.curve(np.log10(times), np.log10(objective(path[times]) - least))

    def draw(t: int) -> Scene:
        w, b, now = path[t, :2], path[t, 2], float(objective(path[t]))
        panel = Panel(*shapes.around(X, 0.05), size=(530, 350))
        rival = marks.rival(panel, exact.w, exact.b)
        frame = marks.singled_out(X[picks[t - 1]])
        panel.add(*marks.street(panel, w, b), rival, frame, marks.labelled(X, y))
        graph = marks.graph((-0.1, 4.2), (-5.5, 2), "step t", "objective − minimum", (360, 350))
        graph.xticks, graph.yticks = shapes.decades(0, 4), shapes.decades(-5, 1, 2)
        so_far = excess[times <= t]
        graph.add(Line(so_far, "accent"), Points(so_far[-1], "accent"))
        return Scene(
            [panel, graph],
            f"After step {t:,} of the descent, the objective is {fixed(now, 4)}. "
            f"Its minimum is {fixed(least, 4)}.",
            readouts={
                "w": pair(w),
                "b": fixed(b),
                "objective": fixed(now, 4),
                "minimum": fixed(least, 4),
            },
            legend=marks.class_legend()
            | marks.street_legend()
            | {"exact solution": rival, "point of this step": frame},
        )

    return Figure(
        draw,
        {"t": controls.stops("step t", _STEPS, 1)},
        presets={f"{t:,} steps": {"t": t} for t in (10, 100, 10_000)},
        replay={"t": _STEPS},
    )
