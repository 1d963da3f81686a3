"""A figure without widgets: controls and handles in, a scene out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ..threads import one_thread
from .controls import Control, buttons
from .scene import Scene

MAX_POINTS = 2000

Settings = Mapping[Any, Any]  # a control's or a handle's name, or a point's row, and its value

_TOOLS = {"Move": "inspect", "Add ●": -1, "Add ▲": 1, "Relabel": "relabel", "Remove": "remove"}


class FigureState:
    """All that a figure is and does. Each renderer shows its `scene`, and passes on gestures."""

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
        self.controls = {name: self._holder(control) for name, control in self.described.items()}
        self.tool = self._holder(buttons(_TOOLS)) if tap == "choose" else None
        self.replay, self.presets = dict(replay or {}), dict(presets or {})
        self._draw, self._tap = draw, tap
        self._is_changing = False
        self._is_by_hand = False
        self._placed = {name: np.array(at, dtype=float) for name, at in (handles or {}).items()}
        if points is not None:
            self._placed |= {"X": np.array(points[0], dtype=float), "y": np.array(points[1])}
        self._start = self.values
        for settings in self.presets.values():
            self._check(settings)
        self._build(extras)
        self._show(self.scene_at())

    def _holder(self, control: Control) -> Any:
        """What holds a control's present value: a copy, since figures may share a control."""
        return replace(control)

    def _build(self, extras: Sequence[Any]) -> None:
        """Make whatever shows the figure."""

    @property
    def values(self) -> dict[str, Any]:
        """What the figure is drawn from at present."""
        return {name: control.value for name, control in self.controls.items()} | self._placed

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

    def reset(self) -> None:
        """Put every control, handle and point back as it began."""
        with self._changing():
            for name in self.controls:
                self._set_control(name, self._start[name])
            if self.tool:
                self.tool.value = "inspect"
            self._placed = {name: self._start[name] for name in self._placed}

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

    def _apply(self, settings: Settings) -> None:
        self._check(settings)
        with self._changing():
            for what, value in settings.items():
                if what in self.controls:
                    self._set_control(what, value)
                elif isinstance(what, str):
                    self._placed[what] = np.array(value, dtype=None if what == "y" else float)
                else:
                    self._placed["X"] = self._placed["X"].copy()
                    self._placed["X"][what] = value

    def _set_control(self, name: str, value: Any) -> None:
        self.controls[name].value = value

    def receive(self, gesture: Mapping[str, Any]) -> None:
        """Act on a "move", "tap" or "delete" from the page, whose `at` is a pixel of a panel."""
        if gesture["kind"] == "finish":  # the hand rests, and the page shows a draft
            with self._by_hand(False):
                self.set()
            return
        panel, target = self.scene.panels[gesture["panel"]], gesture["target"]
        if isinstance(target, int) and target >= len(self._placed["y"]):
            return  # the point was removed while this gesture was on its way
        at, snap = panel.to_data(gesture["at"]), gesture["snap"]
        if snap:
            at = np.round(at / snap) * snap + 0.0
        if gesture["kind"] == "move":
            self.move(target, at)
        elif gesture["kind"] == "tap":
            self._edit(self.tool.value if self.tool else self._tap, target, at)
        elif self.tool:
            self._edit("remove", target, at)

    def _edit(self, tool: str | int, row: int | None, at: np.ndarray) -> None:
        X, y = self._placed["X"], self._placed["y"]
        if isinstance(tool, int) and len(y) < MAX_POINTS:
            self.set(X=np.vstack([X, at]), y=np.append(y, tool))
        elif tool == "relabel" and row is not None:
            self.set(y=np.where(np.arange(len(y)) == row, -y, y))
        elif tool == "remove" and row is not None:
            self.set(X=np.delete(X, row, axis=0), y=np.delete(y, row))

    @contextmanager
    def _by_hand(self, is_by_hand: bool = True) -> Iterator[None]:
        """A change that comes from the page may be answered with a `Draft`."""
        before, self._is_by_hand = self._is_by_hand, is_by_hand
        try:
            yield
        finally:
            self._is_by_hand = before

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Draw once at the end, however many values change inside."""
        if self._is_changing:
            yield
            return
        self._is_changing = True
        try:
            yield
            self._placed |= self.following()
            self._show(self.scene_at())
        except Exception as error:
            # Jupyter hides a callback's traceback in its log, and the figure would just freeze.
            self._show(replace(self.scene, notice=f"This could not be drawn: {error!r}"))
            raise
        finally:
            self._is_changing = False

    def _show(self, scene: Scene) -> None:
        self.scene = scene
        for name, control in self.controls.items():
            control.disabled = name in scene.disabled

    def __repr__(self) -> str:
        return self.scene.description
