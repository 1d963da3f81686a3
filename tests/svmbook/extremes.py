"""Drive figures to their extremes. This runs inside a notebook's kernel, on its own figures."""

import gc
import itertools
import warnings

import numpy as np

from lessonkit.drawing import positions
from lessonkit.drawing.figure import Figure
from lessonkit.drawing.scene import Handle, Points


def settings(control):
    last = positions.last(control)
    ends = control.kind in ("slider", "log")
    return [positions.value_at(control, at) for at in ((0, last) if ends else range(last + 1))]


def movable(figure):
    """Each handle, and the first and last data point, with the index of its panel."""
    for index, panel in enumerate(figure.scene.panels):
        for mark in panel.marks:
            if isinstance(mark, Handle):
                yield index, mark.name, mark.snap
            elif isinstance(mark, Points) and mark.editable:
                yield from ((index, row, mark.snap) for row in (0, len(mark.at) - 1))


def gesture(figure, kind, target, at, panel=0, snap=0):
    at = figure.scene.panels[panel].to_pixels(at)[0].tolist()
    figure._on_message(
        {"id": "test", "kind": kind, "panel": panel, "target": target, "at": at, "snap": snap}
    )


def outline(scene):
    """What must stay the same in every state, if the page is not to jump."""
    return [panel.size for panel in scene.panels], len(scene.readouts), len(scene.legend)


def drive(figure):
    first, start = figure.scene, figure.drawing.frame

    def verify(what):
        scene = figure.scene
        assert outline(scene) == outline(first), f"{what} resizes: {first.description}"
        words = " ".join([scene.description, *scene.readouts.values()]).lower().split()
        assert "nan" not in [word.strip("(),.") for word in words], f"{what}: {scene.description}"

    assert len(first.description) > 30
    assert first.size[0] <= 900, first.description
    for name, control in figure.controls.items():
        frames, is_enabled = {start}, not control.disabled
        for value in settings(figure.described[name]):
            control.value = value
            frames.add(figure.drawing.frame)
            verify(f"{name} = {value}")
        assert len(frames) > 1 or not is_enabled, f"{name} does nothing: {first.description}"
        figure.reset()

    random = np.random.default_rng(0)
    for _ in range(4 * len(figure.controls)):
        offered = {name: settings(control) for name, control in figure.described.items()}
        figure.set(**{name: some[random.integers(len(some))] for name, some in offered.items()})
        verify(figure.values)
    figure.reset()

    targets = list(movable(figure))
    for index, target, snap in targets:
        panel, frames = first.panels[index], {start}
        for at in [*itertools.product(panel.x, panel.y), (np.mean(panel.x), np.mean(panel.y))]:
            gesture(figure, "move", target, at, index, snap)
            frames.add(figure.drawing.frame)
            verify(f"{target} at {at}")
        assert len(frames) > 1, f"{target} does nothing: {first.description}"
        figure.reset()
    for index, target, snap in targets:  # everything on one spot
        gesture(figure, "move", target, (0, 0), index, snap)
        verify(f"{target} at the origin")
    figure.reset()
    assert figure.drawing.frame == start, f"Reset is incomplete: {first.description}"

    for values in zip(*figure.replay.values(), strict=False):
        figure.scene_at(**dict(zip(figure.replay, values, strict=True)))


def drive_all(at_least):
    figures = [
        thing for thing in gc.get_objects() if type(thing) and issubclass(type(thing), Figure)
    ]
    assert len(figures) >= at_least
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for figure in figures:
            others = [(other, other.drawing.count) for other in figures if other is not figure]
            drive(figure)
            assert all(other.drawing.count == count for other, count in others), "shared state"
