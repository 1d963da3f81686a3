"""Figures for chapter 1: the distance to a hyperplane."""

import numpy as np

from svmcore import fit
from svmcore.data import running_example
from svmcore.drawing import (
    Dash,
    Figure,
    Handle,
    Label,
    Line,
    Points,
    Scene,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import fixed, pair

_FIRST_TRY = np.array([4.0, 3]), -23.0  # the line that the text works with


def three_lines() -> Figure:
    """The running example, and three lines that all separate it."""

    def draw() -> Scene:
        X, y = running_example()
        lines: dict[str, tuple[tuple[float, float], float, Dash]] = {
            "line A": ((0, 1), -3.5, "dashed"),
            "line B": ((4, 3), -23, "solid"),
            "line C": ((3, 1), -14, "dotted"),
        }
        drawn = {}
        panel = marks.plane(620, 390)
        for name, (w, b, dash) in lines.items():
            ends = shapes.straight(panel, w, b)
            drawn[name] = Line(ends, dash=dash)
            left, right = ends[np.argsort(ends[:, 0])]
            panel.add(
                drawn[name],
                Label(left + 0.04 * (right - left), name[-1], towards=(-1, -1), size=1.2),
            )
        panel.add(marks.labelled(X, y, size=1.3), *marks.numbered(X))
        return Scene(
            [panel],
            "Three circles at the lower left, three triangles at the upper right, and three "
            "different lines, A, B and C, that each pass between them.",
            legend=marks.class_legend() | drawn,
        )

    return Figure(draw)


def _distance(x: np.ndarray, p: np.ndarray, w: np.ndarray) -> Scene:
    panel = marks.plane(620, 390)
    handles = [
        Handle("p", p, "ink", "square", snap=0.25),
        Handle("x", x, shape="circle", snap=0.25),
    ]
    labels = [Label(h.at, h.name, h.colour, size=1.2) for h in handles]
    b, norm = -w @ p, float(np.linalg.norm(w))
    f = w @ x + b
    if norm:
        foot, along = x - f * w / norm**2, (-w[1], w[0])
        panel.add(
            *marks.street(panel, w, b, margins=False),
            Line(shapes.straight(panel, along, 0), "second", 1.2, "dotted"),
            Line([p, x], "muted", 1.5, "dashed"),
            Line(shapes.right_angle(panel, -b * w / norm**2, along, -w, 18), "second", 1.2),
            Line(shapes.right_angle(panel, foot, along, x - foot), "accent", 1.5),
            Line([x, foot], "accent", 3.5),
            Points([foot], "accent", look="hollow"),
            Label((x + foot) / 2, "r", "accent", along, 1.2),
        )
    panel.add(*marks.weight_handle(panel, w, 0.25), Points([(0, 0)], size=0.6), *labels, *handles)
    r = fixed(f / norm) if norm else "–"
    return Scene(
        [panel],
        f"The line with normal w = {pair(w)} and b = {fixed(b)}. A perpendicular joins it to the "
        f"point x = {pair(x)}, whose signed distance is {r}.",
        readouts={
            "b": fixed(b),
            "‖w‖": fixed(norm),
            "−b / ‖w‖": fixed(-b / norm) if norm else "–",
            "f(x)": fixed(f),
            "r = f(x) / ‖w‖": r,
        },
        legend={
            "f = 0": Line([], width=2.6),
            "the perpendicular": Line([], "accent", 3.5),
            "its foot": Points([], "accent", look="hollow"),
            "x − p": Line([], "muted", 1.5, "dashed"),
            "the direction of w": Line([], "second", 1.2, "dotted"),
        },
        notice="" if norm else "With w = 0 there is no line. Drag w away from the origin.",
        hint="Drag x to move the point, p to slide the line, and w to turn it.",
    )


def distance_to_plane() -> Figure:
    """A point, a line, and the perpendicular between them."""
    return Figure(
        _distance,
        handles={"x": (3, 7), "p": (5, 1), "w": _FIRST_TRY[0]},
        presets={"Double w": {"w": 2 * _FIRST_TRY[0]}, "Through the origin": {"p": (0, 0)}},
    )


def _rescaled(c: float) -> Scene:
    X, y = running_example()
    w, b = c * _FIRST_TRY[0], c * _FIRST_TRY[1]
    f, width = X @ w + b, 2 / np.linalg.norm(w)
    panel = marks.plane(620, 390)
    panel.add(*marks.street(panel, w, b), marks.labelled(X, y, size=1.3))
    for x, value in zip(X, f, strict=True):
        panel.add(Label(x, f"f = {fixed(value)}", towards=(value, 0)))
    return Scene(
        [panel],
        f"Line B with w and b multiplied by {c:.3g}. The lines f = ±1 are {fixed(width)} apart.",
        readouts={
            "w": pair(w),
            "b": fixed(b),
            "least functional margin": fixed((y * f).min()),
            "distance between f = ±1": fixed(width),
        },
        legend=marks.class_legend() | marks.street_legend(),
    )


def rescaling() -> Figure:
    """Multiply w and b by c: the line stays, and the lines f = ±1 move."""
    c = controls.slider("c", 0.05, 1.0, 0.5, 0.001)
    return Figure(
        _rescaled,
        {"c": c},
        replay={"c": [0.05, 0.1, 0.143, 0.2, 0.3, 0.5, 0.75, 1.0]},
        presets={"c = 1/7": {"c": 1 / 7}},
    )


def _placed_line(one: np.ndarray, other: np.ndarray, reveal: bool) -> Scene:
    X, y = running_example()
    best, panel = fit(X, y, C=np.inf), marks.plane(620, 390)
    w = np.array([one[1] - other[1], other[0] - one[0]])
    if w @ (y @ X) < 0:  # face the triangles, whichever way round the handles are
        w = -w
    b, margin, looks = -w @ one, 0.0, np.full(len(y), "solid")
    notice = "The two handles must be apart to fix a line."
    if w.any():
        heights = y * (X @ w + b)
        margin = heights.min() / np.linalg.norm(w)
        if margin > 1e-9:
            notice = ""
            w, b = w / heights.min(), b / heights.min()  # the canonical form
            looks = np.where(np.isclose(heights, heights.min()), "ringed", "solid")
        else:
            notice = "The hollow points are not on their own side of the line."
            looks = np.where(heights > 1e-9, "solid", "hollow")
        panel.add(*marks.street(panel, w, b, margins=not notice))
    widest = marks.rival(panel, best.w, best.b)
    if reveal:
        panel.add(widest)
    panel.add(marks.labelled(X, y, looks, size=1.3))
    panel.add(*marks.numbered(X))
    panel.add(Handle("one", one, snap=0.05), Handle("other", other, snap=0.05))
    return Scene(
        [panel],
        notice or f"A line through two handles separates the points with margin {fixed(margin)}.",
        readouts={
            "your margin": "–" if notice else fixed(margin),
            "canonical ‖w‖": "–" if notice else fixed(float(np.linalg.norm(w))),
            "the best margin": fixed(best.margin_width / 2) if reveal else "?",
        },
        legend=marks.class_legend()
        | marks.street_legend()
        | {"closest": marks.key("ringed"), "best line": widest},
        notice=notice,
        hint="Drag the two diamonds.",
    )


def beat_the_margin() -> Figure:
    """Place a line by hand, and compare its margin with the best."""
    return Figure(
        _placed_line,
        {"reveal": controls.switch("show the best line")},
        handles={"one": (0.5, 7), "other": (5.75, 0)},
        replay={"reveal": [False, True]},
    )
