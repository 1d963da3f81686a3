"""Every live figure, and what a list of a reader's actions should lead to."""

import json
from functools import partial
from importlib import import_module

import numpy as np
from IPython.display import display

import svmcore as svm
from lessonkit.drawing import positions
from lessonkit.drawing.render import svg
from svmcore.drawing import Figure
from tests.svmbook.in_a_page import arguments

GROUPS = ["playground", *(f"ch{number:02}" for number in (*range(14), 15))]


def makers(group):
    if group == "playground":
        data = svm.data.moons(60)
        return {
            "RBF": partial(svm.explore, *data),
            "line": partial(svm.explore, *data, svm.Linear()),
        }
    module, given = import_module(f"svmbook.{group}"), arguments(svm)
    return {
        name: partial(getattr(module, name), *given.get(f"{group}.{name}", ()))
        for name in module.__all__
    }


def show(group):
    """In the kernel: display the group's live figures, with no stills, and give their names."""
    made = {name: make() for name, make in makers(group).items()}
    live = {name: one for name, one in made.items() if isinstance(one, Figure) and one.values}
    for figure in live.values():
        view = {"model_id": figure.model_id, "version_major": 2, "version_minor": 0}
        display({"application/vnd.jupyter.widget-view+json": view}, raw=True)
    return list(live)


def _is_slider(control):
    return control.kind in ("slider", "log", "stops")


def _perform(figure, kind, *details):
    if kind == "reset":
        figure.reset()
    elif kind == "press":
        figure.press(*details)
    elif kind == "set":
        # The page has the sliders first.
        named = [pair for pair in figure.described.items() if pair[1].kind != "buttons"]
        name, control = sorted(named, key=lambda pair: not _is_slider(pair[1]))[details[0]]
        figure.set(**{name: positions.value_at(control, details[1])})
    elif kind == "delete":
        figure.set(**{name: np.delete(figure.values[name], details[0], axis=0) for name in "Xy"})
    else:
        index, target, pixel, snap = details
        panel = figure.scene.panels[index]
        at = panel.to_data(np.clip(pixel, panel.box[:2], panel.box[2:]))
        figure.move(target, np.round(at / snap) * snap + 0.0 if snap else at)


def _mark(item):
    if "at" in item or "boxes" in item:
        return item.get("at", item.get("boxes"))
    return item["set"].get("d", item["set"].get("href", item.get("text")))


def expected(make, done):
    """What a new figure shows after these actions, made one by one through its public methods."""
    figure = make()
    start = max(index for index, (kind, *_) in enumerate(done) if kind in ("reset", "press"))
    for action in done[start:]:
        _perform(figure, *action)
    figure._latest = None  # the playground then fits from nothing
    frame = json.loads(svg.encode(figure.scene_at()))
    settings = figure.drawing.view["settings"]
    return {
        "description": frame["description"],
        "readouts": [value for _, value in frame["readouts"]],
        "notice": frame["notice"],
        "marks": [list(map(_mark, panel["contents"])) for row in frame["rows"] for panel in row],
        "sliders": [settings[n]["text"] for n, c in figure.described.items() if _is_slider(c)],
    }
