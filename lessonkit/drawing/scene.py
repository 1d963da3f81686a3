"""A scene: plain data that says what a figure shows, in the data's own coordinates.

All text is plain Unicode and is drawn as it stands: write x₁, ‖w‖ and αᵢ, not TeX or HTML.
Sizes, widths and offsets are in pixels at the figure's natural size.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from .style import Colour, Dash, Look, Ramp, Shape

Paths = Any  # one n × 2 array-like of vertices, or a sequence of them
Ticks = Mapping[float, str]
Tips = Mapping[str, Any]  # a name, and one number or text for each item, shown in a tooltip
Anchor = Literal["start", "middle", "end"]


@dataclass(frozen=True, eq=False)
class Points:
    """Markers. `colour`, `shape` and `look` are one value, or one value for each point.

    `linked` points light up with the linked bar of the same row. `editable` points must be the
    figure's own `X`, whole and in order; the reader can then drag them.
    """

    at: ArrayLike
    colour: Colour | Sequence[str] | np.ndarray = "ink"
    shape: Shape | Sequence[str] | np.ndarray = "circle"
    look: Look | Sequence[str] | np.ndarray = "solid"
    _: KW_ONLY
    size: float = 1.0
    tips: Tips = field(default_factory=dict)
    linked: bool = False
    editable: bool = False
    snap: float = 0.0


@dataclass(frozen=True, eq=False)
class Handle:
    """A knob that sets the figure's handle `name`, to a multiple of `snap` if that is given.

    `at` may differ from the value that was set: that is how a handle is kept on a curve.
    With `tap`, a click anywhere in the panel brings the handle there.
    """

    name: str
    at: ArrayLike
    colour: Colour = "accent"
    shape: Shape = "diamond"
    _: KW_ONLY
    snap: float = 0.0
    tap: bool = False


@dataclass(frozen=True, eq=False)
class Line:
    """One polyline or several."""

    paths: Paths
    colour: Colour = "ink"
    width: float = 2.0
    dash: Dash = "solid"
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Region:
    """One filled polygon or several. A polygon inside another is a hole."""

    paths: Paths
    colour: Colour = "muted"
    opacity: float = 0.14


@dataclass(frozen=True, eq=False)
class Arrow:
    """A vector, with its head at `end`."""

    start: ArrayLike
    end: ArrayLike
    colour: Colour = "ink"
    width: float = 2.5


@dataclass(frozen=True, eq=False)
class Bars:
    """Bars that rise from zero. `rows` ties each to a row of the scene's linked points."""

    x: ArrayLike
    height: ArrayLike
    colour: Colour | Sequence[str] | np.ndarray = "accent"
    _: KW_ONLY
    width: float = 0.8
    rows: ArrayLike | None = None
    tips: Tips = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Text:
    """One line of text, moved by `offset` pixels (right, up).

    If its place is inside the panel, the text is nudged so that all of it is. Otherwise it is
    not drawn.
    """

    at: ArrayLike
    text: str
    colour: Colour = "ink"
    anchor: Anchor = "middle"
    offset: tuple[float, float] = (0, 0)
    size: float = 1.0


@dataclass(frozen=True, eq=False)
class Label:
    """The name of a point, which finds a clear place beside it, over all the other marks.

    It stands on the side `towards` (right, up) unless something is in the way there.
    """

    at: ArrayLike
    text: str
    colour: Colour = "ink"
    towards: ArrayLike = (1, 1)
    size: float = 1.0


@dataclass(frozen=True, eq=False)
class Image:
    """A matrix as coloured cells, row 0 at the top, filling `x` and `y`. `limits` span the ramp."""

    values: ArrayLike
    x: tuple[float, float]
    y: tuple[float, float]
    limits: tuple[float, float]
    ramp: Ramp = "sequential"


Mark = Points | Handle | Line | Region | Arrow | Bars | Text | Label | Image


@dataclass
class Panel:
    """One pair of axes. With `equal`, one range is widened so that right angles look right.

    Ticks are chosen for you unless given. For a logarithmic axis, plot log₁₀ of the values and
    pass `shapes.decades`. Without `axes`, the panel has only a frame and its title.
    """

    x: tuple[float, float]
    y: tuple[float, float]
    _: KW_ONLY
    size: tuple[int, int] = (620, 380)
    equal: bool = True
    axes: bool = True
    title: str = ""
    xlabel: str = "x₁"
    ylabel: str = "x₂"
    xticks: Ticks | None = None
    yticks: Ticks | None = None
    marks: list[Mark] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.equal:
            left, top, right, bottom = self.box
            pixels = np.array([right - left, bottom - top])
            limits = np.array([self.x, self.y], dtype=float)
            half = pixels * (np.ptp(limits, axis=1) / pixels).max() / 2
            low, high = limits.mean(axis=1) - half, limits.mean(axis=1) + half
            self.x, self.y = (low[0], high[0]), (low[1], high[1])

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of the plotting area, in pixels."""
        left, right, bottom = (62, 14, 44) if self.axes else (4, 4, 4)
        return left, 26 if self.title else 8, self.size[0] - right, self.size[1] - bottom

    @property
    def scale(self) -> np.ndarray:
        """Pixels per unit along each axis. The second is negative, since pixels count downwards."""
        left, top, right, bottom = self.box
        spans = [self.x[1] - self.x[0], self.y[1] - self.y[0]]
        return np.array([right - left, top - bottom]) / spans

    def to_pixels(self, at: ArrayLike) -> np.ndarray:
        """Where points of the data fall on the panel, as an n × 2 array."""
        points = np.asarray(at, dtype=float).reshape(-1, 2)
        return (points - (self.x[0], self.y[1])) * self.scale + self.box[:2]

    def to_data(self, pixel: ArrayLike) -> np.ndarray:
        """The point of the data under a pixel."""
        return (np.asarray(pixel) - self.box[:2]) / self.scale + (self.x[0], self.y[1])

    def add(self, *marks: Mark) -> Self:
        """Draw these marks over those already here."""
        self.marks.extend(marks)
        return self


@dataclass(frozen=True)
class Scene:
    """Everything that a figure shows at one moment.

    Panels stand side by side, `columns` to a row, 900 pixels wide at most. `description` is the
    picture in words. `legend` maps a label to a sample mark, whose position is ignored. Keep the
    same panels, legend and readout names in every state, so that the page never jumps.
    `notice` explains a state that has no answer, over the drawing. `hint` is a line of advice
    beneath it. `disabled` names the controls that do not apply.
    """

    panels: Sequence[Panel]
    description: str
    _: KW_ONLY
    readouts: Mapping[str, str] = field(default_factory=dict)
    legend: Mapping[str, Mark] = field(default_factory=dict)
    notice: str = ""
    hint: str = ""
    disabled: Collection[str] = ()
    columns: int = 0

    @property
    def rows(self) -> list[Sequence[Panel]]:
        """The panels, row by row."""
        count = self.columns or len(self.panels)
        return [self.panels[start : start + count] for start in range(0, len(self.panels), count)]

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of all the panels together."""
        return (
            max(sum(panel.size[0] for panel in row) for row in self.rows),
            sum(max(panel.size[1] for panel in row) for row in self.rows),
        )


class Draft(Scene):
    """A quick, approximate scene. The page asks for the exact one when the hand rests."""
