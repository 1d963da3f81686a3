"""Chapter 8: kernels that have a feature for every threshold."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmcore.drawing import (
    Figure,
    Handle,
    Label,
    Line,
    Points,
    Region,
    Scene,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import fixed

_END = 5.0  # the points lie between 0 and here
_STRIP = 0.01


class _Family(NamedTuple):
    """Features φₜ(x) for the thresholds from `start` on, and the kernel that the text derives."""

    feature: Callable[[np.ndarray, float], np.ndarray]
    start: float
    formula: str
    kernel: Callable[[np.ndarray, float], np.ndarray]
    feature_axis: tuple[float, float]
    kernel_axis: tuple[float, float]


_FAMILIES = {
    "indicators": _Family(
        feature=lambda t, x: np.where(t <= x, 1.0, 0.0),
        start=0,
        formula="min(x, z)",
        kernel=np.minimum,
        feature_axis=(-0.4, 1.4),
        kernel_axis=(0, 5.5),
    ),
    "stumps": _Family(
        feature=lambda t, x: np.where(t <= x, 1.0, -1.0),
        start=0,
        formula="5 − 2|x − z|",
        kernel=lambda x, z: _END - 2 * abs(x - z),
        feature_axis=(-1.4, 1.4),
        kernel_axis=(-5.5, 5.5),
    ),
    "fading indicators": _Family(
        feature=lambda t, x: np.where(t <= x, np.sqrt(2) * np.exp(t - x), 0.0),
        start=-10,  # in place of −∞: the area beyond is e⁻²⁰ at most
        formula="exp(−|x − z|)",
        kernel=lambda x, z: np.exp(-abs(x - z)),
        feature_axis=(-0.5, 2.1),
        kernel_axis=(0, 1.1),
    ),
}


def _overlap(name: str, x: np.ndarray, z: np.ndarray) -> Scene:
    family = _FAMILIES[name]
    at_x, at_z = (float(np.clip(round(handle[0], 1), 0, _END)) for handle in (x, z))
    t = np.arange(family.start + _STRIP / 2, _END, _STRIP)
    of_x, of_z = family.feature(t, at_x), family.feature(t, at_z)
    area = of_x @ of_z * _STRIP

    left = marks.graph((-0.6, _END + 0.3), family.feature_axis, "threshold t", "", (470, 340))
    left.title = "the features of x and of z"
    shown = t > left.x[0]
    t, of_x, of_z = t[shown], of_x[shown], of_z[shown]
    outline = np.vstack([(t[0], 0), shapes.curve(t, of_x * of_z), (t[-1], 0)])
    product = Region(outline, "muted", 0.3)
    line_x = Line(shapes.curve(t, of_x), "accent", 3)
    line_z = Line(shapes.curve(t, of_z), "second", 3, "dashed")
    marks.zero_line(left).add(product, line_x, line_z)
    left.add(Handle("z", (at_z, 0), "second", snap=0.1))
    left.add(Handle("x", (at_x, 0), "accent", "circle", snap=0.1))
    left.add(Label((at_x, 0), "x", towards=(1, -1), size=1.2))
    left.add(Label((at_z, 0), "z", towards=(-1, -1), size=1.2))

    right = marks.graph((0, _END), family.kernel_axis, "x", "", (400, 340))
    right.title = f"K(x, z) = {family.formula}"
    xs = np.linspace(0, _END, 101)
    right.add(Line(shapes.curve(xs, family.kernel(xs, at_z)), "ink", 2.5))
    measured = Points([(at_x, area)], "accent", size=1.4)
    right.add(measured)
    return Scene(
        [left, right],
        f"The {name} of x = {fixed(at_x, 1)} and z = {fixed(at_z, 1)}, for every threshold t. "
        f"The area under their product is {fixed(area)}.",
        readouts={
            "area under the product": fixed(area),
            "K(x, z), by the formula": fixed(float(family.kernel(np.array(at_x), at_z))),
        },
        legend={"φₜ(x)": line_x, "φₜ(z)": line_z, "their product": product, "its area": measured},
        hint="Drag x and z along the axis.",
    )


def threshold_features() -> Figure:
    """Two points' features for every threshold. The area under their product is the kernel."""
    return Figure(
        _overlap,
        {"name": controls.choice("features", list(_FAMILIES), "indicators")},
        handles={"x": (3, 0), "z": (2, 0)},
        replay={"name": list(_FAMILIES)},
        presets={
            "x farther": {"x": (4.5, 0)},
            "Stumps": {"name": "stumps"},
            "Fading": {"name": "fading indicators"},
        },
    )
