"""Figures for chapter 9: every labelling of a few points, and which of them a line can give."""

import itertools

import numpy as np

from svmcore.drawing import Figure, Line, Panel, Region, Scene, Text, controls, marks, shapes
from svmcore.drawing.formats import fixed

_VIEW = 3.0
_ON_A_CIRCLE = shapes.circle((0, 0), 2)[:, ::-1]  # 96 steps, from the top


def _widest(X: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray, float]:
    """The maximum margin width (0 if there is none), unit normal and bias.

    In the plane, the normal runs along or across the line through some two points. Trying them
    all is exact, and quick enough to solve sixteen labellings in a frame.
    """
    if len(set(y)) == 1:  # any line beyond all the points will do
        return np.inf, np.array([1.0, 0]), 100.0 * y[0]
    along = (X[:, None] - X).reshape(-1, 2)
    normals = np.vstack([along, along[:, ::-1] * (1, -1)])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-12)
    heights = normals @ X.T
    low, high = heights[:, y < 0].max(axis=1), heights[:, y > 0].min(axis=1)
    best = np.argmax(high - low)
    return round(max(high[best] - low[best], 0), 9), normals[best], -(high + low)[best] / 2


def _gallery(X: np.ndarray, y: np.ndarray, least: float) -> tuple[Panel, int]:
    """A small picture of each labelling, and the number that a wide enough margin gives."""
    columns = 3 if len(X) == 3 else 4
    cell = Panel((-_VIEW - 0.5, _VIEW + 0.5), (-_VIEW - 0.5, _VIEW + 0.5), equal=False)
    side, pitch = np.ptp(cell.x), np.ptp(cell.x) + 0.7
    square = shapes.rectangle(cell.x, cell.y)
    span = (-pitch / 2, pitch * (columns - 0.5))
    panel = Panel(span, span, size=(390, 410), axes=False, title="every labelling")
    labellings = np.array(list(itertools.product((-1, 1), repeat=len(X))))
    centres = pitch * np.array(
        [(k % columns, columns - 1 - k // columns) for k in range(len(labellings))]
    )
    frames, lines, failed, current = [], [], [], []
    for labels, centre in zip(labellings, centres, strict=True):
        width, w, b = _widest(X, labels)
        frames.append(square + centre)
        if (labels == y).all():
            current.append(frames[-1])
        if width > 0 and width >= least:
            lines.append(shapes.straight(cell, w, b) + centre)
        else:
            failed.append(square + centre)
    panel.add(Region(failed, "muted", 0.3), Line(frames, "grid", 1.5), Line(current, "accent", 3))
    corner = (0.07 * side, -0.1 * side)
    panel.add(Line(lines, width=1.6), *(Text(box[3] + corner, "×", size=1.3) for box in failed))
    everywhere = (centres[:, None] + X.clip(-_VIEW, _VIEW)).reshape(-1, 2)
    return panel.add(marks.labelled(everywhere, labellings.ravel())), len(labellings) - len(failed)


def _shattered(X: np.ndarray, y: np.ndarray, least: float = 0.0) -> Scene:
    panel = Panel((-_VIEW, _VIEW), (-_VIEW, _VIEW), size=(430, 410), title="your labelling")
    width, w, b = _widest(X, y)
    notice = ""
    if not width:
        notice = "No line gives this labelling."
    elif width < least:
        notice = "A line gives this labelling, but its margin is too narrow."
    if width:
        scale = 2 / width if np.isfinite(width) else 1
        panel.add(*marks.street(panel, scale * w, scale * b))
    panel.add(marks.labelled(X, y, size=1.7, editable=True, snap=0.1), *marks.numbered(X))
    gallery, count = _gallery(X, y, least)
    total = 2 ** len(X)
    width_shown = fixed(width) if width else "none"
    return Scene(
        [panel, gallery],
        f"{len(X)} points, beside small pictures of their {total} labellings. "
        f"{count} of these can be achieved.",
        readouts={
            "largest margin width": "any" if np.isinf(width) else width_shown,
            "labellings achieved": f"{count} of {total}",
            "shattered": "yes" if count == total else "no",
        },
        legend=marks.class_legend()
        | marks.street_legend()
        | {"yours": Line([], "accent", 3), "× not achieved": Region([], "muted", 0.3)},
        notice=notice,
        hint="Drag a point to move it. Click it to change its label.",
    )


def _evenly(n: int) -> tuple[np.ndarray, np.ndarray]:
    """n points round a circle of diameter 4, with only the first one positive."""
    return _ON_A_CIRCLE[: -1 : 96 // n].round(12), np.where(np.arange(n) == 0, 1, -1)


def shattering(n: int = 3) -> Figure:
    """Drag and relabel three or four points, and see which labellings a line can give."""
    if n not in (3, 4):
        raise ValueError(f"The figure has room for 3 or 4 points, not {n!r}.")
    presets = {"In a row" if n == 3 else "One inside": {0: (0, -1)}}
    return Figure(_shattered, points=_evenly(n), tap="relabel", presets=presets)


def shattering_with_margin() -> Figure:
    """Three points, and lines whose margin must be at least ρ wide."""
    return Figure(
        _shattered,
        {"least": controls.slider("least width ρ", 0.0, 5.0, 1.0, 0.1)},
        points=_evenly(3),
        tap="relabel",
        replay={"least": [0.0, 1.0, 2.0, 3.0, 3.1, 4.0, 5.0]},
        presets={
            "ρ = 3": {"least": 3.0},
            "ρ = 3.1": {"least": 3.1},
            "Farther apart": {"least": 3.1, "X": 1.25 * _evenly(3)[0]},
        },
    )
