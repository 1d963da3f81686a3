"""Chapter 15: where to cut the scores, when one kind of error costs more than the other."""

import numpy as np
from numpy.typing import ArrayLike

from svmcore.drawing import Figure, Line, Points, Scene, controls, marks, shapes
from svmcore.drawing.formats import fixed

_THRESHOLDS = [step / 4 for step in range(-8, 9)]
_PRICES = [1, 2, 4, 8]
_WIDEST = 4  # a score beyond this is drawn at the edge


def threshold(scores: ArrayLike, is_female: ArrayLike) -> Figure:
    """Each bird's score, and the cost of tagging the birds whose score is above a threshold."""
    f, female = np.asarray(scores, dtype=float), np.asarray(is_female, dtype=bool)
    labels = np.where(female, 1, -1)
    heights = labels + np.random.RandomState(0).uniform(-0.6, 0.6, len(f))
    places = np.column_stack([f.clip(-_WIDEST, _WIDEST), heights])

    def errors(t: float) -> tuple[int, int]:
        return int(((f > t) & ~female).sum()), int(((f <= t) & female).sum())

    def draw(t: float, price: int) -> Scene:
        males, missed = errors(t)
        costs = np.array([errors(cut) for cut in _THRESHOLDS]) @ [price, 1] / len(f)
        cost, best = costs[_THRESHOLDS.index(t)], _THRESHOLDS[costs.argmin()]
        birds = marks.graph((-4.3, 4.3), (-2, 2), "score f(x)", "", (500, 300))
        birds.yticks = {-1: "M", 1: "F"}
        cut = Line(shapes.vertical(birds, t), "ink", 2.6)
        birds.add(
            cut, marks.labelled(places, labels, np.where((f > t) == female, "faint", "solid"))
        )
        graph = marks.graph((-2.1, 2.1), (0, 0.8), "threshold t", "cost per bird", (380, 300))
        graph.add(
            Line(shapes.curve(_THRESHOLDS, costs), "accent", 2.6), Points([(t, min(cost, 0.8))])
        )
        return Scene(
            [birds, graph],
            f"With the threshold {fixed(t)}, {males} males are tagged and {missed} females are "
            f"missed. The cost is lowest at the threshold {fixed(best)}.",
            readouts={
                "males tagged": str(males),
                "females missed": str(missed),
                "cost per bird": fixed(cost, 3),
                "best threshold": fixed(best),
            },
            legend=marks.class_legend(("male", "female")) | {"threshold": cut},
        )

    return Figure(
        draw,
        {
            "t": controls.stops("threshold t", {fixed(t): t for t in _THRESHOLDS}, 0.0),
            "price": controls.stops("cost of a tagged male", _PRICES, 4),
        },
        replay={"t": _THRESHOLDS, "price": _PRICES},
    )
