"""Chapter 5's figure in which the reader chooses α by hand, and closes the duality gap."""

from dataclasses import replace

import numpy as np

from svmcore.data import running_example
from svmcore.drawing import (
    Colour,
    Figure,
    Line,
    Mark,
    Panel,
    Region,
    Scene,
    Text,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import fixed, pair, subscript

_NOISE = 1e-9
_DEPENDENT = 3  # the row whose α has no slider, but follows from Σαᵢyᵢ = 0
_STEP, _LARGEST = 0.005, 0.1  # the optimum, in fortieths, lies on this grid
_VALUES = (-0.02, 0.22)

_UPPER = Line([], "second", 3, "dashed")
_LOWER = Line([], "accent", 3)
_GAP = Region([], "muted", 0.25)


def _best_along(X: np.ndarray, y: np.ndarray, w: np.ndarray) -> tuple[np.ndarray, float] | None:
    """The best hyperplane whose normal points along w, in canonical form, if there is one."""
    low, high = (X[y < 0] @ w).max(), (X[y > 0] @ w).min()
    if high - low < _NOISE:
        return None
    return 2 * w / (high - low), -(high + low) / (high - low)


def _label(name: str, value: float, colour: Colour, side: int) -> Mark:
    """A level's name, above it (side 1) or below it, with an arrow if it is off the scale."""
    at = float(np.clip(value, _VALUES[0] + 0.018, _VALUES[1] - 0.018))
    arrow = " ↑" if value > _VALUES[1] else " ↓" if value < _VALUES[0] else ""
    return Text((0.5, at), name + arrow, colour, offset=(0, 13 * side))


def _gauge(lower: float | None, upper: float) -> Panel:
    panel = marks.graph((0, 1), _VALUES, "", "value", (220, 340), xticks={})
    if lower is None:
        return panel
    low, high = np.clip([lower, upper], _VALUES[0] - 1, _VALUES[1] + 1)
    return panel.add(
        replace(_GAP, paths=shapes.rectangle(panel.x, (low, high))),
        replace(_LOWER, paths=shapes.horizontal(panel, low)),
        replace(_UPPER, paths=shapes.horizontal(panel, high)),
        _label("upper bound", upper, _UPPER.colour, 1),
        _label(
            "lower bound" if upper - lower > _NOISE else "= lower bound", lower, _LOWER.colour, -1
        ),
    )


def _chosen(**sliders: float) -> Scene:
    X, y = running_example()
    alpha = np.array([sliders.get(f"alpha{row + 1}", 0.0) for row in range(len(y))])
    alpha[_DEPENDENT] = round(-y[_DEPENDENT] * (alpha @ y), 12)
    is_feasible, w = alpha[_DEPENDENT] >= 0, (alpha * y) @ X
    lower = alpha.sum() - w @ w / 2
    plane = _best_along(X, y, w) if is_feasible else None
    upper = plane[0] @ plane[0] / 2 if plane else np.inf

    data = marks.plane(430, 340)
    if plane:
        data.add(*marks.street(data, *plane))
    looks = np.where(alpha > 0, "solid", "faint")
    data.add(marks.labelled(X, y, looks, size=1.3, linked=True, tips={"α": alpha}))
    data.add(*marks.numbered(X))
    bars = marks.alpha_bars(alpha.clip(0), y, size=(240, 340), top=3.1 * _LARGEST)

    def shown(value: float) -> str:
        if not is_feasible:
            return "–"
        return fixed(value, 4) if np.isfinite(value) else "∞"

    notice = "" if plane else "No hyperplane with this normal separates the classes."
    if not is_feasible:
        notice = "Σαᵢyᵢ = 0 would need α₄ < 0, which is not feasible. Lower α₅ or α₆."
    return Scene(
        [data, bars, _gauge(lower if is_feasible else None, upper)],
        f"Your multipliers give the lower bound Q = {shown(lower)}, and a hyperplane with the "
        f"upper bound {shown(upper)}. The gap between them is {shown(upper - lower)}.",
        readouts={
            "α₄, from Σαᵢyᵢ = 0": fixed(alpha[_DEPENDENT], 3),
            "Σ αᵢyᵢxᵢ": pair(w, 3),
            "lower bound: Q(α)": shown(lower),
            "upper bound: ½‖w‖²": shown(upper),
            "gap": shown(upper - lower),
        },
        legend=marks.class_legend()
        | marks.street_legend()
        | {
            "α = 0": marks.key("faint"),
            "lower bound": _LOWER,
            "upper bound": _UPPER,
            "gap": _GAP,
        },
        notice=notice,
    )


def close_the_gap() -> Figure:
    """Choose feasible multipliers for the running example, until the dual meets the primal."""
    start = {1: 0.025, 2: 0.025, 3: 0.025, 5: 0.0, 6: 0.0}
    sliders = {
        f"alpha{i}": controls.slider(f"α{subscript(i)}", 0.0, _LARGEST, value, _STEP)
        for i, value in start.items()
    }
    fortieths = [k / 40 for k in range(5)]
    replay = {"alpha1": fortieths, "alpha2": fortieths, "alpha3": fortieths[:2]}
    presets = {"No gap": {"alpha1": 0.075, "alpha2": 0.05, "alpha3": 0.0}}
    return Figure(_chosen, sliders, replay=replay, presets=presets)
