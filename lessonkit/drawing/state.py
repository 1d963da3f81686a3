"""A figure without widgets: controls and handles in, a scene out."""

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ..threads import one_thread
from . import positions
from .controls import Control, buttons
from .scene import Scene

MAX_POINTS = 2000
MAX_UNDO = 50
TOOL = "(tool)"  # the choice of what a click does: no argument of a draw function has this name

Settings = Mapping[Any, Any]  # a control's or a handle's name, or a point's row, and its value

_TOOLS = {"Move": "inspect", "Add ●": -1, "Add ▲": 1, "Relabel": "relabel", "Remove": "remove"}
_EDITIONS = itertools.count()


class Knob:
    """One control of one figure. Setting its `value` draws the figure."""

    def __init__(self, figure: "FigureState", name: str) -> None:
        self._figure, self._name = figure, name

    @property
    def value(self) -> Any:
        """What the control is set to."""
        return self._figure.values[self._name]

    @value.setter
    def value(self, value: Any) -> None:
        self._figure.set(**{self._name: value})

    @property
    def disabled(self) -> bool:
        """Whether the present scene says that the control does not apply."""
        return self._name in self._figure.scene.disabled


class FigureState:
    """All that a figure is and does. Each renderer shows its `scene`, and passes on gestures.

    Frames that were drawn ahead hold for one `edition`, which ends when anything changes but a
    control under the reader's hand. While the page shows such a frame the figure `is_behind`: it
    has the new values, and draws them when its scene is next needed.
    """

    def __init__(
        self,
        draw: Callable[..., Scene],
        controls: Mapping[str, Control] | None = None,
        *,
        handles: Mapping[str, ArrayLike] | None = None,
        points: tuple[ArrayLike, ArrayLike] | None = None,
        tap: Literal["inspect", "relabel", "choose"] = "inspect",
        extras: Sequence[Any] = (),
        replay: Mapping[str, Sequence[Any]] | None = None,
        presets: Mapping[str, Settings] | None = None,
    ) -> None:
        self.described = dict(controls or {})
        self.controls = {name: Knob(self, name) for name in self.described}
        self.tool = buttons(_TOOLS) if tap == "choose" else None
        self.replay, self.presets = dict(replay or {}), dict(presets or {})
        self._draw, self._tap = draw, tap
        self._is_changing = False
        self._is_by_hand = False
        self._chosen = {name: control.value for name, control in self.described.items()}
        self._placed = {name: np.array(at, dtype=float) for name, at in (handles or {}).items()}
        if points is not None:
            self._placed |= {"X": np.array(points[0], dtype=float), "y": np.array(points[1])}
        self._start = self.values
        self._earlier: deque[tuple[dict[str, np.ndarray], list[int]]] = deque(maxlen=MAX_UNDO)
        self._stroke: tuple[Any, Any] | None = None  # the drag that the last gesture was part of
        self._number_afresh()
        self.edition, self.is_behind = next(_EDITIONS), False
        for settings in self.presets.values():
            self._check(settings)
        self._build(extras)
        self._redraw()

    def _build(self, extras: Sequence[Any]) -> None:
        """Make whatever shows the figure."""

    @property
    def values(self) -> dict[str, Any]:
        """What the figure is drawn from at present."""
        return self._chosen | self._placed

    @property
    def scene(self) -> Scene:
        """The scene of the present values."""
        if self.is_behind:
            with self._changing(keeps_edition=True):
                pass
        return self._drawn

    @property
    def point_numbers(self) -> list[int] | None:
        """What the page calls each point, if not by its row. Rows shift when one is removed."""
        return None if self._numbers == list(range(len(self._numbers))) else self._numbers

    def _number_afresh(self) -> None:
        self._numbers = list(range(len(self._placed.get("y", ()))))
        self._next_number = len(self._numbers)

    @property
    def can_undo(self) -> bool:
        """Whether the reader has moved or edited a point, and can take that back."""
        return bool(self._earlier)

    def _remember(self) -> None:
        self._earlier.append((dict(self._placed), self._numbers))

    def _undo(self) -> None:
        if self._earlier:
            with self._changing():
                self._placed, self._numbers = self._earlier.pop()

    @property
    def may_draft(self) -> bool:
        """Whether the scene being drawn follows a moving hand, so that it may be a `Draft`."""
        return self._is_by_hand

    def scene_at(self, **values: Any) -> Scene:
        """The scene with these values in place of the present ones. Nothing changes."""
        with one_thread():
            return self._draw(**(self.values | values))

    def set(self, **values: Any) -> None:
        """Set any controls and handles by name, and draw once."""
        self._apply(values)

    def move(self, what: str | int, to: ArrayLike) -> None:
        """Move a handle, by its name, or a point, by its row."""
        self._apply({what: to})

    def press(self, preset: str) -> None:
        """Reset the figure, and then go to one of its presets."""
        if preset not in self.presets:
            raise ValueError(f"There is no preset {preset!r}. There are: {list(self.presets)}.")
        with self._changing():
            self.reset()
            self._apply(self.presets[preset])

    def values_of(self, preset: str) -> dict[str, Any]:
        """The values that pressing a preset gives. Nothing changes."""
        return self._changed(self._start, self.presets[preset])

    def reset(self) -> None:
        """Put every control, handle and point back as it began."""
        with self._changing():
            self._take(self._start)
            if self.tool:
                self.tool.value = "inspect"
            self._number_afresh()
            self._earlier.clear()

    def save(self, path: str | Path, readouts: bool = True) -> None:
        """Write the figure as it stands now to an .svg, .pdf or .png file, without its hint."""
        from .render import still

        file = Path(path).expanduser()
        kind = file.suffix[1:].lower()
        if kind not in ("svg", "pdf", "png"):
            raise ValueError(f"The file's name must end in .svg, .pdf or .png, but is '{file}'.")
        scene = replace(self.scene, hint="", readouts=self.scene.readouts if readouts else {})
        file.write_bytes(still.document(scene, kind))

    def following(self) -> Mapping[str, np.ndarray]:
        """Handles or points that follow from the controls. A subclass may give some."""
        return {}

    def _check(self, settings: Settings) -> None:
        for what, value in settings.items():
            if what in self.described:
                self.described[what].checked(value)
            elif what not in self.values and not (isinstance(what, int) and "X" in self._placed):
                raise ValueError(f"The figure has no {what!r}. It has: {', '.join(self.values)}.")

    def _changed(self, values: Mapping[str, Any], settings: Settings) -> dict[str, Any]:
        """A copy of `values`, with these settings made."""
        values = dict(values)
        for what, value in settings.items():
            if what in self.described:
                values[what] = self.described[what].checked(value)
            elif isinstance(what, str):
                values[what] = np.array(value, dtype=None if what == "y" else float)
            else:
                values["X"] = values["X"].copy()
                values["X"][what] = value
        return values

    def _take(self, values: Mapping[str, Any]) -> None:
        self._chosen = {name: values[name] for name in self._chosen}
        self._placed = {name: values[name] for name in self._placed}

    def _apply(self, settings: Settings) -> None:
        self._check(settings)
        with self._changing():
            self._take(self._changed(self.values, settings))
            if settings.keys() - self.controls.keys() and not self._is_by_hand:
                self._earlier.clear()  # Undo would take back the program's change too

    def receive(self, gesture: Mapping[str, Any]) -> None:
        """Act on a gesture from the page. They come in the order in which the reader made them."""
        kind = gesture["kind"]
        if kind not in ("move", "finish"):
            self._stroke = None
        with self._by_hand(kind != "finish"):
            if kind == "finish":  # the hand rests on a draft, or on a frame that was drawn ahead
                with self._changing(keeps_edition=True):
                    pass
            elif kind == "set":
                self._turn(gesture["target"], gesture["position"], gesture.get("isShown", False))
            elif kind == "enter":
                name = gesture["target"]
                self._apply({name: positions.nearest(self.described[name], gesture["value"])})
            elif kind == "undo":
                self._undo()
            elif kind == "preset":
                self.press(gesture["target"])
            elif kind == "reset":
                self.reset()
            else:
                self._touch(gesture)

    def _turn(self, name: str, position: int, is_shown: bool) -> None:
        if self.tool and name == TOOL:
            self.tool.value = positions.value_at(self.tool, position)
            return
        with self._changing(keeps_edition=True, may_wait=is_shown):
            self._chosen[name] = positions.value_at(self.described[name], position)

    def _touch(self, gesture: Mapping[str, Any]) -> None:
        """Act on a "move", "tap" or "delete", whose `at` is a pixel of a panel."""
        panel, target = self.scene.panels[gesture["panel"]], gesture["target"]
        tool = self.tool.value if self.tool else self._tap
        if gesture.get("isSecondClick") and tool != "relabel":
            return
        if isinstance(target, int):
            rows = self._numbers if "point" in gesture else range(len(self._numbers))
            number = gesture.get("point", target)
            if number not in rows:
                return  # the point was removed while this gesture was on its way
            target = rows.index(number)
        at, snap = panel.to_data(gesture["at"]), gesture["snap"]
        if snap:
            at = np.round(at / snap) * snap + 0.0
        if gesture["kind"] == "move":
            stroke = (target, gesture.get("stroke"))
            if stroke != self._stroke:
                self._remember()
            self._stroke = stroke
            self.move(target, at)
        elif gesture["kind"] == "tap":
            self._edit(tool, target, at)
        elif self.tool:
            self._edit("remove", target, at)

    def _edit(self, tool: str | int, row: int | None, at: np.ndarray) -> None:
        X, y = self._placed["X"], self._placed["y"]
        if isinstance(tool, int) and len(y) < MAX_POINTS:
            self._remember()
            self._numbers = [*self._numbers, self._next_number]
            self._next_number += 1
            self.set(X=np.vstack([X, at]), y=np.append(y, tool))
        elif tool == "relabel" and row is not None:
            self._remember()
            self.set(y=np.where(np.arange(len(y)) == row, -y, y))
        elif tool == "remove" and row is not None:
            self._remember()
            self._numbers = self._numbers[:row] + self._numbers[row + 1 :]
            self.set(X=np.delete(X, row, axis=0), y=np.delete(y, row))

    @contextmanager
    def _by_hand(self, is_by_hand: bool) -> Iterator[None]:
        """A change that comes from the page may be answered with a `Draft`."""
        before, self._is_by_hand = self._is_by_hand, is_by_hand
        try:
            yield
        finally:
            self._is_by_hand = before

    @contextmanager
    def _changing(self, keeps_edition: bool = False, may_wait: bool = False) -> Iterator[None]:
        """Draw once at the end, however many values change inside."""
        if self._is_changing:
            yield
            return
        self._is_changing = True
        try:
            yield
            followed = self.following()
            self._placed |= followed
            if followed:
                self._earlier.clear()
            if len(self._numbers) != len(self._placed.get("y", ())):
                self._number_afresh()
            if followed or not keeps_edition:
                self.edition = next(_EDITIONS)
            if may_wait and not followed:
                self.is_behind = True
            else:
                self._redraw()
        except Exception as error:
            # Jupyter hides a callback's traceback in its log, and the figure would just freeze.
            self.edition = next(_EDITIONS)
            self._show(replace(self._drawn, notice=f"This could not be drawn: {error!r}"))
            raise
        finally:
            self._is_changing = False

    def _redraw(self) -> None:
        began = time.perf_counter()
        scene = self.scene_at()
        self.seconds = time.perf_counter() - began
        self._show(scene)

    def _show(self, scene: Scene) -> None:
        self._drawn, self.is_behind = scene, False

    def __repr__(self) -> str:
        return self.scene.description
