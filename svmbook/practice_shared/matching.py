"""Questions that match pictures of models to their hyperparameters."""

from collections.abc import Sequence

import numpy as np

from svmcore import Solution
from svmcore.exercises import Draw, Part, Problem, Step

from .pictures import gallery


def cloud(draw: Draw, count: int) -> np.ndarray:
    """At most `count` different points, at multiples of ½ from −4 to 4."""
    return np.unique([draw.integers(-8, 8, 2) for _ in range(count)], axis=0) / 2


def _remaining(low: str, high: str) -> str:
    (middle,) = {"1", "2", "3"} - {low, high}
    return middle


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
    labels = [f"picture for {setting}" for setting in settings]
    return Problem(
        {"models": shown, "values": values},
        [f"{text} The settings are {', '.join(settings)}. Which picture belongs to each?"],
        [
            Part(label, place, why, wrong, options=["1", "2", "3"])
            for label, place, wrong in zip(labels, places, mistakes, strict=True)
        ],
        [
            why,
            *(
                f"{setting} is picture {place}, with {len(model.support)} support vectors."
                for setting, place, model in zip(settings, places, models, strict=True)
            ),
        ],
        lambda solved: gallery(shown, [settings[k] if solved else "" for k in order]),
        steps=[
            Step(
                "low",
                labels[0],
                f"The smallest {name} gives the simplest model. Find it.",
                places[0],
            ),
            Step(
                "high", labels[2], f"The largest {name} follows the points most closely.", places[2]
            ),
            Step("middle", labels[1], "One picture is left.", _remaining),
        ],
    )
