"""The rings lifted onto a bowl, drawn in perspective."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmcore.data import rings
from svmcore.drawing import (
    Figure,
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
from svmcore.drawing.formats import fixed

_HALF, _TOP, _RIM = 2.5, 6.0, 2.4  # the room's half width and height, and the bowl's radius
_BETWEEN = 2.2  # a height between the two lifted rings
_SQUASH = 0.7  # heights are drawn shorter, to fit the panel
_DISTANCE = 20.0  # from the eye to the middle of the room
_SQUARE = shapes.cell((0, 0), 2 * _HALF)


@dataclass(frozen=True)
class _Camera:
    """An eye that looks at the middle of the room. `axes` has the rows right, up and nearer."""

    axes: np.ndarray

    @classmethod
    def at(cls, turn: float, tilt: float) -> "_Camera":
        turn, tilt = np.radians([turn, tilt])
        right = np.array([np.cos(turn), np.sin(turn), 0])
        nearer = np.array([np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt)])
        return cls(np.array([right, np.cross(nearer, right), nearer]))

    def view(self, ground: ArrayLike, height: ArrayLike) -> np.ndarray:
        """Right, up and nearer, for points at these heights over these places."""
        x1, x2, x3 = np.broadcast_arrays(*np.moveaxis(np.asarray(ground), -1, 0), height)
        return np.stack([x1, x2, (x3 - _TOP / 2) * _SQUASH], axis=-1) @ self.axes.T

    def __call__(self, ground: ArrayLike, height: ArrayLike) -> np.ndarray:
        """Where those points fall on the page."""
        seen = self.view(ground, height)
        return seen[..., :2] * _DISTANCE / (_DISTANCE - seen[..., 2:])


def _room(camera: _Camera) -> list[Mark]:
    """The ground, the walls that are behind the bowl, and the names of the axes."""
    steps, levels = np.arange(-2, 3), np.arange(0, _TOP + 1, 2)
    across = np.array([[(k, -_HALF), (k, _HALF)] for k in steps])
    ruled = [*camera(across, 0), *camera(across[..., ::-1], 0), camera(_SQUARE, 0)]
    surfaces: list[Mark] = [Region(camera(_SQUARE, 0), "muted", 0.13)]
    names: list[Mark] = []
    for side in range(4):
        edge = _SQUARE[side : side + 2]
        outwards = edge.mean(axis=0) / _HALF
        if outwards @ camera.axes[2, :2] * _DISTANCE < _HALF:
            wall = camera(edge[[0, 0, 1, 1]], [0, _TOP, _TOP, 0])
            surfaces.append(Region(wall, "muted", 0.03 + 0.04 * (side % 2)))
            ruled += [wall, *(camera(edge, level) for level in levels[1:-1])]
        if outwards @ (-camera.axes[0, 1], camera.axes[0, 0]) < -0.12:  # an edge at the front
            names.append(
                Text(
                    camera(outwards * (_HALF + 0.7 + 0.5 * camera.axes[2, 2] ** 2), 0),
                    ("x₁", "x₂")[side % 2],
                )
            )
    post = _SQUARE[np.argmin(camera(_SQUARE, 0)[:, 0])]
    if camera.axes[1, 2] > 0.4:  # from above, the marks of height would fall on one another
        names += [Text(camera(post, k), f"{k:g}", "muted", offset=(-11, 0)) for k in levels]
        names.append(Text(camera(post, _TOP / 2), "x₃", offset=(-32, 0)))
    return [*surfaces, Line(ruled, "muted", 1, opacity=0.4), *names]


def _bowl(camera: _Camera, lift: float, inner: float, outer: float) -> list[Mark]:
    """The band of the bowl between two radii, in strips that are lit from the left."""
    if outer <= inner:
        return []
    spokes, radii = shapes.circle((0, 0), 1)[::4], np.linspace(inner, outer, 6)
    mesh = camera(spokes[:, None] * radii[:, None], lift * radii**2)
    middles = (spokes[:-1] + spokes[1:]) / 2
    shades = 0.13 + 0.1 * lift * middles @ camera.axes[0, :2]
    return [
        *(
            Region(np.vstack([mesh[i], mesh[i + 1, ::-1]]), "muted", shade)
            for i, shade in enumerate(shades)
        ),
        Line(list(mesh[:-1:2]), "muted", 0.8, opacity=0.45),
        Line(camera(shapes.circle((0, 0), outer), lift * outer**2), "muted", 1.3),
    ]


def _lifted(lift: float, cut: float, turn: float, tilt: float) -> Scene:
    X, y = rings()
    camera = _Camera.at(turn, tilt)
    squares = (X**2).sum(axis=1)
    radius = np.sqrt(cut)
    by_depth = np.argsort(camera.view(X, lift * squares)[:, 2])

    def points(chosen: np.ndarray) -> Points:
        rows = by_depth[chosen[by_depth]]
        return marks.labelled(camera(X[rows], lift * squares[rows]), y[rows])

    # We look down on the plane, or nearly along it, so what is under it is drawn first.
    plane, circle = camera(_SQUARE, lift * cut), shapes.circle((0, 0), radius)
    circle = circle if lift else circle[:0]  # a flat bowl lies in the plane, and is not cut
    title = "feature space: x₃ = x₁² + x₂²" if lift == 1 else "on the way to feature space"
    # Frame a cylinder round the room, so that turning does not change the scale.
    reach = camera(shapes.circle((0, 0), _HALF * np.sqrt(2))[:, None], [0, _TOP]).reshape(-1, 2)
    space = Panel(*shapes.around(reach, 0.02), size=(560, 390), axes=False, title=title)
    space.add(
        *_room(camera),
        Points(camera(X, 0), "muted", look="faint", size=0.5),
        *_bowl(camera, lift, 0, radius),
        points(squares <= cut),
        Region(plane, "accent", 0.16),
        Line(plane, "accent", 1.6),
        *_bowl(camera, lift, radius, _RIM),
        Line(camera(circle, lift * cut), width=2.6),
        points(squares > cut),
    )
    flat = Panel((-_HALF, _HALF), (-_HALF, _HALF), size=(340, 390), title="input space")
    flat.add(Line(circle, width=2.6), marks.labelled(X, y))
    errors = f"{np.sum(y * (squares - cut) <= 0)} of {len(y)}"
    lifted = (
        "Two rings of points lifted onto a bowl, the outer ring higher. A level plane cuts the "
        f"bowl in a circle of radius {fixed(radius)}, which leaves {errors} on the wrong side."
    )
    return Scene(
        [space, flat],
        lifted if lift else "Two rings of points lie flat in the plane, before they are lifted.",
        readouts={
            "radius of the circle": fixed(radius) if lift else "–",
            "errors": errors if lift else "–",
        },
        legend=marks.class_legend()
        | {
            "the plane": Region([], "accent", 0.3),
            "where it cuts the bowl": Line([], width=2.6),
            "a point's shadow": Points([], "muted", look="faint", size=0.5),
        },
    )


def lifted_rings() -> Figure:
    """Lift the rings into three dimensions, turn them, and cut them apart with a plane."""
    return Figure(
        _lifted,
        {
            "lift": controls.slider("lift", 0.0, 1.0, 1.0, 0.02),
            "cut": controls.slider("plane", 0.0, 5.5, 0.0, 0.1),
            "turn": controls.slider("turn", -180, 180, 30, 2),
            "tilt": controls.slider("tilt", 0, 90, 14, 1),
        },
        replay={
            "lift": [0.0, 0.3, 0.6, 1.0],
            "cut": [0.0, _BETWEEN],
            "turn": [0, 30],
            "tilt": [0, 14, 45, 90],
        },
        presets={
            "Flat": {"lift": 0.0},
            "Cut": {"cut": _BETWEEN},
            "Side": {"cut": _BETWEEN, "tilt": 0},
            "Above": {"cut": _BETWEEN, "tilt": 90},
        },
    )
