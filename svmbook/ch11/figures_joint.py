"""Chapter 11: the joint hinge loss of a multiclass SVM."""

import numpy as np

from svmcore.drawing import (
    Colour,
    Figure,
    Handle,
    Label,
    Line,
    Panel,
    Points,
    Region,
    Scene,
    Text,
    marks,
    shapes,
)
from svmcore.drawing.formats import fixed, pair

_NAMES = "ABC"
_COLOURS: list[Colour] = ["positive", "negative", "accent"]
_WEIGHTS = np.array([[0, 1], [-1, -0.5], [1, -0.5]])  # a row for each class, with no bias
_REACH = 3.0


def _leads(panel: Panel, winner: int, lead: float) -> np.ndarray:
    """Where this class's score exceeds every other by at least `lead`."""
    rivals = np.delete(_WEIGHTS, winner, axis=0)
    return shapes.half_planes(panel, *((_WEIGHTS[winner] - w, -lead) for w in rivals))


def _scored(x: np.ndarray) -> Scene:
    x = np.clip(x, -_REACH, _REACH)
    scores = _WEIGHTS @ x
    shortfalls = np.maximum(0, 1 + scores[1:] - scores[0])
    best = " or ".join(_NAMES[c] for c in np.flatnonzero(np.isclose(scores, scores.max())))

    plane = Panel((-_REACH, _REACH), (-_REACH, _REACH), size=(470, 380), title="the predictions")
    for c, (name, colour) in enumerate(zip(_NAMES, _COLOURS, strict=True)):
        wins = _leads(plane, c, 0)
        plane.add(Region(wins, colour), Line(np.vstack([wins, wins[:1]]), "ink", 1.5))
        plane.add(Text(2.5 * _WEIGHTS[c], name, size=1.5))
    no_loss = Region(_leads(plane, 0, 1), _COLOURS[0], 0.3)
    plane.add(no_loss, Handle("x", x, "ink", "circle", snap=0.1), Label(x, "x", size=1.2))

    graph = marks.graph((0.4, 3.6), (-4.8, 4.8), "class", "", (400, 380))
    graph.title, graph.xticks = "the scores of x", dict(enumerate(_NAMES, start=1))
    limit = Line(shapes.horizontal(graph, scores[0] - 1), "ink", 2, "dashed")
    places = np.arange(1, 4)
    excesses = [
        [(place, scores[0] - 1), (place, scores[0] - 1 + shortfall)]
        for place, shortfall in zip(places[1:], shortfalls, strict=True)
    ]
    losses = Line(np.array(excesses), "second", 5)
    graph.add(limit, losses, Points(shapes.curve(places, scores), _COLOURS, size=1.2))
    return Scene(
        [plane, graph],
        f"Three classes share the plane. A point of class A at {pair(x)} is predicted as {best}, "
        f"and its joint hinge loss is {fixed(shortfalls.max())}.",
        readouts={
            "scores of A, B, C": ", ".join(fixed(score) for score in scores),
            "prediction": best,
            "joint hinge loss": fixed(shortfalls.max()),
            "summed hinge loss": fixed(shortfalls.sum()),
        },
        legend={
            "no loss for a point of class A": no_loss,
            "A's score minus 1": limit,
            "a rival's hinge loss": losses,
        },
        hint="Drag x. Its true class is A.",
    )


def joint_hinge() -> Figure:
    """A dragged point's three scores, and the loss that its rivals cause."""
    return Figure(
        _scored,
        handles={"x": (0, 2)},
        presets={
            "One rival": {"x": (0.5, 0.8)},
            "Two rivals": {"x": (0, 0.4)},
            "Misclassified": {"x": (1.5, 0)},
        },
    )
