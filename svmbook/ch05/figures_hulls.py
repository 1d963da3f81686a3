"""Chapter 5's figure of the nearest points of the two convex hulls."""

import numpy as np

from svmcore import fit
from svmcore.data import running_example
from svmcore.drawing import (
    Figure,
    Handle,
    Label,
    Line,
    Mark,
    Region,
    Scene,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import fixed, pair


def _into_triangle(point: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """The point itself if it is in the triangle, and otherwise the nearest point of an edge."""
    edges, offsets = np.roll(corners, -1, axis=0) - corners, point - corners
    turns = edges[:, 0] * offsets[:, 1] - edges[:, 1] * offsets[:, 0]
    if (turns > 0).all() or (turns < 0).all():
        return point
    shares = ((offsets * edges).sum(axis=1) / (edges**2).sum(axis=1)).clip(0, 1)
    return min(corners + shares[:, None] * edges, key=lambda foot: np.linalg.norm(foot - point))


def _hulls(p: np.ndarray, q: np.ndarray, reveal: bool) -> Scene:
    X, y = running_example()
    p, q = _into_triangle(p, X[y > 0]), _into_triangle(q, X[y < 0])
    distance = float(np.linalg.norm(p - q))
    panel = marks.plane(620, 390)
    best = fit(X, y, C=np.inf) if reveal else None
    link = Line([p, q], "accent", 3)
    bisector = marks.rival(panel, p - q, (q @ q - p @ p) / 2)
    outwards = [x - X[y == label].mean(axis=0) for x, label in zip(X, y, strict=True)]
    legend: dict[str, Mark] = {
        "convex hull": Region([], "muted", 0.3),
        "p − q": link,
        "its bisector": bisector,
    }
    panel.add(
        *marks.surface(panel, best),
        Region(X[y < 0], "negative", 0.3),
        Region(X[y > 0], "positive", 0.3),
        bisector,
        link,
        Line(shapes.right_angle(panel, (p + q) / 2, p - q, (p - q)[::-1] * (1, -1)), "accent", 1.5),
        marks.labelled(X, y, size=1.3),
        *(Label(x, str(i + 1), towards=outwards[i]) for i, x in enumerate(X)),
        Label(p, "p", "accent", p - q, 1.2),
        Label(q, "q", "accent", q - p, 1.2),
        Handle("p", p, snap=0.1),
        Handle("q", q, snap=0.1),
    )
    return Scene(
        [panel],
        f"Each class spans a triangle. The point p = {pair(p)} of the positive one is "
        f"{fixed(distance)} from the point q = {pair(q)} of the negative one.",
        readouts={
            "p": pair(p),
            "q": pair(q),
            "d = ‖p − q‖": fixed(distance, 3),
            "2 / d²": fixed(2 / distance**2, 4),
            "margin width": fixed(best.margin_width, 3) if best else "?",
        },
        legend=marks.class_legend() | legend | marks.street_legend(),
        hint="Drag p and q as close together as their hulls allow.",
    )


def nearest_points() -> Figure:
    """Drag a point in each class's convex hull: the nearest pair is one margin width apart."""
    return Figure(
        _hulls,
        {"reveal": controls.switch("show the maximum margin")},
        handles={"p": (5.6, 4.7), "q": (0.7, 2.0)},
        replay={"reveal": [False, True]},
        presets={"Nearest": {"p": (4, 5), "q": (1.6, 1.8), "reveal": True}},
    )
