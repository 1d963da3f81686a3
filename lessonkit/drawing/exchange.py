"""A figure as the plain data that figure.js shows, in Jupyter and on the web."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from . import positions
from .controls import Control
from .render import svg
from .scene import Scene
from .state import TOOL, FigureState

_TURN = 0.04  # seconds of drawing ahead, after which whatever waits for Python goes first


def _controls(figure: FigureState, changed: Mapping[str, Any]) -> dict[str, Control]:
    values = {**figure.values, **changed}
    own = {name: replace(c, value=values[name]) for name, c in figure.described.items()}
    return own | ({TOOL: figure.tool} if figure.tool else {})


def description(figure: FigureState) -> dict[str, Any]:
    """What never changes."""
    return {
        "controls": {name: positions.description(c) for name, c in _controls(figure, {}).items()},
        "presets": list(figure.presets),
        "can_change": bool(figure.values or figure.presets),
    }


def _view(figure: FigureState, scene: Scene | None, changed: Mapping[str, Any]) -> dict[str, Any]:
    disabled = scene.disabled if scene else ()
    return {
        "frame": scene and svg.encode(scene).decode(),
        "settings": {
            name: positions.setting(control) | {"disabled": name in disabled}
            for name, control in _controls(figure, changed).items()
        },
        "points": figure.point_numbers,
        "edition": figure.edition,
        "canUndo": figure.can_undo,
    }


def view(figure: FigureState) -> dict[str, Any]:
    """The figure as it stands. There is no frame while the page shows one that was drawn ahead."""
    began = time.perf_counter()
    shown = _view(figure, None if figure.is_behind else figure.scene, {})
    return shown | {"milliseconds": 1000 * (figure.seconds + time.perf_counter() - began)}


def ahead(figure: FigureState, request: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Views at some `positions` of the slider `target`, as many as fit in one turn.

    The figure stays as it is. A position that fails has no frame, and says why if it is chosen.
    """
    name, views = request["target"], []
    end = time.perf_counter() + _TURN
    for position in request["positions"]:
        began = time.perf_counter()
        changed = {name: positions.value_at(figure.described[name], position)}
        try:
            shown = _view(figure, figure.scene_at(**changed), changed)
        except Exception:
            shown = _view(figure, None, changed)
        views.append(shown | {"milliseconds": 1000 * (time.perf_counter() - began)})
        if time.perf_counter() > end:
            break
    return views
