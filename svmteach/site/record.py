"""An IPython extension under which a figure shows itself as every scene that the web replays."""

import base64
import gzip
import itertools
import json
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lessonkit.answers.verdict import Verdict
from lessonkit.drawing import positions
from lessonkit.drawing.figure import Figure
from lessonkit.drawing.render import still, svg
from svmcore.drawing.controls import Control
from svmcore.drawing.formats import number
from svmcore.playground.upload_view import UploadView

RECORDING = "application/x-svmcore-recording+json"
NOTE = "text/x-svmcore-note"
MAX_SCENES = 1000
UNCHECKED = "Answers are checked in Jupyter. Here, compare yours with the solution."


def _stops(control: Control, listed: Sequence[Any]) -> list[Any]:
    """The listed values and the control's own, since the text describes the figure at that one."""
    own = control.value
    if control.options:
        return [value for _, value in control.options if value == own or value in listed]
    return sorted([own, *(value for value in listed if not math.isclose(value, own))])


def _describe(name: str, control: Control, stops: list[Any]) -> dict[str, Any]:
    if control.options:
        kind = "slider" if control.kind == "stops" else "choice"
        texts = [text for text, value in control.options if value in stops]
    elif control.kind == "switch":
        kind, texts = "switch", ["on" if value else "off" for value in stops]
    else:
        kind, texts = "slider", [number(value) for value in stops]
    label, start = control.label or name, stops.index(control.value)
    places = [positions.place(control, value) for value in stops]
    described = {"name": name, "label": label, "kind": kind}
    return described | {"texts": texts, "start": start, "places": places}


def _pressed(figure: Figure, preset: str, stops: dict[str, list[Any]]) -> dict[str, Any]:
    """A preset's view, with each replayed control at the stop that is nearest to its value."""
    values = figure.values_of(preset)  # not pressed, since the cells below may read the figure
    scene, settings = figure.scene_at(**values), {}
    for name, listed in stops.items():
        control = replace(figure.described[name], value=values[name])
        place = positions.place(control, control.value)
        distances = [abs(positions.place(control, value) - place) for value in listed]
        stop = place if control.kind == "switch" else distances.index(min(distances))
        text = positions.text(control)
        settings[name] = {"place": stop, "text": text, "disabled": name in scene.disabled}
    return {"frame": json.loads(svg.encode(scene)), "settings": settings}


def record(figure: Figure) -> dict[str, Any]:
    """A figure's still, and its frames with the last control changing fastest, compressed."""
    controls = {n: replace(figure.described[n], value=figure.values[n]) for n in figure.replay}
    stops = {name: _stops(controls[name], listed) for name, listed in figure.replay.items()}
    count = math.prod(map(len, stops.values()))
    if count > MAX_SCENES:
        raise ValueError(f"`replay` asks for {count:,} scenes, and the limit is {MAX_SCENES:,}.")
    scenes = [
        figure.scene_at(**dict(zip(stops, values, strict=True)))
        for values in itertools.product(*stops.values())
    ]
    replay = {
        "controls": [_describe(name, controls[name], stops[name]) for name in stops],
        "frames": [json.loads(svg.encode(scene)) for scene in scenes],
        "disabled": [sorted(scene.disabled) for scene in scenes],
        "presets": [[name, _pressed(figure, name, stops)] for name in figure.presets],
    }
    packed = gzip.compress(json.dumps(replay, separators=(",", ":")).encode(), mtime=0)
    return {
        "replay": base64.b64encode(packed).decode(),
        "still": base64.b64encode(still.png(replace(figure.scene, hint=""), "")).decode(),
        "description": figure.scene.description,
        "has_controls": bool(stops or figure.presets),
        "can_drag": figure.values.keys() != figure.controls.keys(),
        "has_more_controls": stops.keys() != figure.controls.keys(),
    }


def _plot_in_words(plot: Any) -> dict[str, str]:
    """What a matplotlib figure says of itself, in place of its size in pixels."""
    sentences = [plot.get_suptitle() or "A plot"]
    for axes in plot.axes:
        legend = axes.get_legend()
        names = [text.get_text() for text in legend.get_texts()] if legend else []
        sentences += [
            axes.get_title(),
            " against ".join(filter(None, [axes.get_ylabel(), axes.get_xlabel()])),
            f"It shows {', '.join(names)}" if names else "",
        ]
    return {"text/plain": " ".join(f"{text.rstrip('.')}." for text in sentences if text)}


def _upload(_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    data, metadata = UploadView()._repr_mimebundle_()
    return data | {NOTE: ""}, metadata  # it takes no answers, and its still says what it needs


def load_ipython_extension(shell: Any) -> None:
    """Called by IPython when a kernel starts with this module as an extension."""
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type(Figure, lambda figure: {RECORDING: record(figure)})
    formatter.for_type_by_name("matplotlib.figure", "Figure", _plot_in_words)
    formatter.for_type_by_name("svmcore.playground.upload_widget", "Upload", _upload)
    formatter.for_type(Verdict, lambda verdict: {} if verdict.answered else {NOTE: UNCHECKED})
