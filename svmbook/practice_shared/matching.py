"""Questions that match pictures of models to their hyperparameters."""

from collections.abc import Sequence

import numpy as np

from svmcore import Solution
from svmcore.exercises import Draw, Part, Problem

from .pictures import gallery


def cloud(draw: Draw, count: int) -> np.ndarray:
    """At most `count` different points, at multiples of ½ from −4 to 4."""
    return np.unique([draw.integers(-8, 8, 2) for _ in range(count)], axis=0) / 2


def matching(
    draw: Draw, text: str, name: str, values: Sequence[float], models: Sequence[Solution], why: str
) -> Problem:
    """`values` rise, and `models` go with them."""
    order = draw.shuffled(range(3))
    shown = [models[k] for k in order]
    places = [str(order.index(k) + 1) for k in range(3)]
    settings = [f"{name} = {value:g}" for value in values]
    reverse = [(places[2], f"That is the largest {name}. {why}")]
    mistakes = [reverse, [], [(places[0], f"That is the smallest {name}. {why}")]]
    return Problem(
        {"models": shown, "values": values},
        [f"{text} The settings are {', '.join(settings)}. Which picture belongs to each?"],
        [
            Part(f"picture number for {setting}", place, why, wrong, options=["1", "2", "3"])
            for setting, place, wrong in zip(settings, places, mistakes, strict=True)
        ],
        [
            why,
            *(
                f"{setting} is picture {place}, with {len(model.support)} support vectors."
                for setting, place, model in zip(settings, places, models, strict=True)
            ),
        ],
        lambda solved: gallery(shown, [settings[k] if solved else "" for k in order]),
    )
