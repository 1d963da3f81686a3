"""Chapter 11: scaling, class weights, several classes, and the reader's own data."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from svmcore import RBF, Solution, fit
from svmcore.data import overlap
from svmcore.data.examples import measured_penguins
from svmcore.drawing import (
    Colour,
    Figure,
    Image,
    Line,
    Panel,
    Points,
    Region,
    Scene,
    Shape,
    controls,
    marks,
    shapes,
)
from svmcore.drawing.formats import number

from .figures_search import standardised

if TYPE_CHECKING:
    from svmcore.playground.upload import Upload


# What each takes from a feature, and what it then divides by.
_SCALERS = {
    "none": lambda _: (0, 1),
    "standardise": lambda X: (X.mean(axis=0), X.std(axis=0)),
    "range 0 to 1": lambda X: (X.min(axis=0), np.ptp(X, axis=0)),
}
_TWO_SPECIES = ("Adelie", "Chinstrap")
# The birds that the chapter's `train_test_split` puts aside.
_TEST_ROWS = [
    0, 5, 9, 14, 19, 21, 23, 25, 28, 29, 31, 32, 34, 35, 36, 39, 47, 49, 53, 55, 57, 58, 65, 67,
    70, 72, 74, 75, 77, 79, 81, 82, 87, 88, 99, 103, 105, 115, 117, 118, 122, 130, 131, 136, 138,
    140, 141, 143, 144, 146, 154, 155, 162, 164, 165, 167, 170, 172, 173, 175, 176, 177, 180, 183,
    184, 196, 197, 203, 204, 209, 210, 212, 218,
]  # fmt: skip


@cache
def _split() -> list[np.ndarray]:
    """The training and test birds of the text, with labels ±1."""
    X, species = measured_penguins("bill_length_mm", "body_mass_g")
    y = np.where(species == "Adelie", -1, 1)
    is_test = np.isin(np.arange(len(X)), _TEST_ROWS)
    return [X[~is_test], X[is_test], y[~is_test], y[is_test]]


def _bird_panel() -> Panel:
    return marks.graph((28, 62), (2400, 5100), "bill length (mm)", "body mass (g)", (540, 380))


@cache
def _trained(scaler: str) -> tuple[Solution, list]:
    """A model of the scaled birds, and its margin in the birds' own units."""
    X, _, y, _ = _split()
    shift, unit = _SCALERS[scaler](X)
    scaled = (X - shift) / unit
    model = fit(scaled, y, RBF(1 / (2 * scaled.var())), C=1)  # the settings of a plain SVC()
    xs, ys = shapes.grid(_bird_panel())
    f = model.decision_function((shapes.nodes(xs, ys) - shift) / unit)
    return model, marks.level_sets(shapes.Contours(xs, ys, f))


def _tested(scaler: str, batch: int = 0, by_itself: bool | None = None) -> Scene:
    model, margin = _trained(scaler)
    X_train, X, _, y = _split()
    X, y = X[y != -batch], y[y != -batch]
    shift, unit = _SCALERS[scaler](X_train)
    used_shift, used_unit = _SCALERS[scaler](X if by_itself else X_train)
    scaled = (X - used_shift) / used_unit
    seen, is_wrong = scaled * unit + shift, model.predict(scaled) != y
    moves = Line(list(np.stack([X, seen], axis=1)) if by_itself else [], "muted", 1, opacity=0.6)
    panel = _bird_panel().add(*margin, moves)
    panel.add(marks.labelled(seen, y, np.where(is_wrong, "hollow", "solid")))
    right = f"{np.sum(~is_wrong)} of {len(y)}"
    legend = marks.class_legend(_TWO_SPECIES) | marks.street_legend()
    legend["wrong"] = marks.key("hollow")
    if by_itself is not None:
        legend["from the bird's true place"] = moves
    return Scene(
        [panel],
        f"Test penguins by bill length and body mass, and an SVM's boundary. Scaling: {scaler}"
        f"{', fitted to the test birds' if by_itself else ''}. It gets {right} right.",
        readouts={"test birds right": right, "accuracy": f"{np.mean(~is_wrong):.0%}"},
        legend=legend,
    )


def scaling() -> Figure:
    """The same SVM on millimetres and grams, with and without scaling."""
    scaler = controls.choice("scaling", list(_SCALERS), "none")
    presets = {"Standardise": {"scaler": "standardise"}, "Range": {"scaler": "range 0 to 1"}}
    return Figure(_tested, {"scaler": scaler}, replay={"scaler": list(_SCALERS)}, presets=presets)


def rescaled_test_set() -> Figure:
    """Where the model sees test birds that were scaled by their own statistics."""
    scalers = list(_SCALERS)[1:]
    batches = {"all": 0, "Adelie only": -1, "Chinstrap only": 1}
    settings = {
        "batch": controls.choice("test birds", batches, 1),
        "scaler": controls.choice("scaling", scalers, "standardise"),
        "by_itself": controls.switch("refit the scaler to them", True),
    }
    replay: dict[str, list] = {"batch": [0, -1, 1], "scaler": scalers, "by_itself": [False, True]}
    presets: dict[str, dict] = {
        "Training scaler": {"by_itself": False},
        "Adelies by range": {"batch": -1, "scaler": "range 0 to 1"},
        "All birds": {"batch": 0},
    }
    return Figure(_tested, settings, replay=replay, presets=presets)


def _weighted(weight: float) -> Scene:
    from sklearn.svm import SVC  # `fit` has one C for both classes

    common, rare = 200, 10
    X, y = (part[: common + rare] for part in overlap(2 * common))
    model = SVC(kernel="linear", class_weight={1: weight}).fit(X, y)
    w, b = model.coef_[0], model.intercept_[0]
    X_new, y_new = overlap(4000, seed=9)
    recalls = [np.mean(sign * (X_new[y_new == sign] @ w + b) > 0) for sign in (-1, 1)]
    panel = Panel(*shapes.around(X), size=(620, 380))
    panel.add(*marks.street(panel, w, b), marks.labelled(X[:common], y[:common], size=0.8))
    panel.add(marks.labelled(X[common:], y[common:], size=1.4))
    shares = {
        "recall of circles": recalls[0],
        "recall of triangles": recalls[1],
        "accuracy": np.average(recalls, weights=[common, rare]),
        "balanced accuracy": np.mean(recalls),
    }
    return Scene(
        [panel],
        f"{common} circles, and {rare} triangles that have the weight {number(weight)}. "
        f"The model finds {recalls[1]:.0%} of new triangles and {recalls[0]:.0%} of new circles.",
        readouts={name: f"{share:.0%}" for name, share in shares.items()},
        legend=marks.class_legend(("common", "rare")) | marks.street_legend(),
        hint="The scores are measured on new points from the same source.",
    )


def class_weights() -> Figure:
    """Raise C for a rare class, and watch each class's recall."""
    weight = controls.log_slider("weight of triangles", 0, 2, 1)
    replay = {"weight": [1, 2, 5, 10, 20, 50, 100]}
    presets = {"Weight 20": {"weight": 20}}
    return Figure(_weighted, {"weight": weight}, replay=replay, presets=presets)


def three_species() -> Figure:
    """Three linear SVMs, one for each pair of species, and their vote."""
    X, species = measured_penguins("bill_length_mm", "bill_depth_mm", gentoo=True)
    X = standardised(X)
    names = np.unique(species)
    pairs = list(combinations(range(3), 2))
    beats = {}  # where class i beats class j
    for i, j in pairs:
        rows = np.isin(species, names[[i, j]])
        model = fit(X[rows], species[rows], C=100)
        beats[i, j], beats[j, i] = (-model.w, -model.b), (model.w, model.b)
    looks: list[tuple[Colour, Shape]] = [
        ("negative", "circle"),
        ("positive", "triangle"),
        ("accent", "square"),
    ]
    views = {f"{names[i]} against {names[j]}": (i, j) for i, j in pairs} | {"the vote": (0, 1, 2)}

    def draw(shown: tuple[int, ...]) -> Scene:
        panel = Panel(*shapes.around(X, 0.06), size=(620, 400))
        panel.xlabel = "bill length (standardised)"
        panel.ylabel = "bill depth (standardised)"
        for i in shown:
            wins = shapes.half_planes(panel, *(beats[i, j] for j in shown if j != i))
            panel.add(Region(wins, looks[i][0]))
        cycles = [[(0, 1), (1, 2), (2, 0)], [(1, 0), (2, 1), (0, 2)]] if len(shown) == 3 else []
        ties = [shapes.half_planes(panel, *(beats[pair] for pair in cycle)) for cycle in cycles]
        tie = Region([polygon for polygon in ties if len(polygon)], "ink", 0.7)
        lines = Line([shapes.straight(panel, *beats[pair]) for pair in combinations(shown, 2)])
        birds = {
            name: Points(
                X[species == name], *looks[i], "solid" if i in shown else "faint", size=0.8
            )
            for i, name in enumerate(names)
        }
        panel.add(lines, *birds.values(), tie)
        return Scene(
            [panel],
            "Three species of penguin by the length and depth of the bill, and a straight "
            f"boundary for each pair among {', '.join(names[list(shown)])}.",
            legend=birds | {"one pair's decision boundary": lines, "one vote each": tie},
        )

    shown = controls.choice("show", views, (0, 1, 2))
    return Figure(draw, {"shown": shown}, replay={"shown": list(views.values())})


def digits(rows: Mapping[str, ArrayLike]) -> Figure:
    """For each title, the first twelve of its 8×8 images, given as 64 values from 0 to 1."""
    most = 12

    def draw() -> Scene:
        panels = []
        for title, images in rows.items():
            panel = Panel((0, most), (0, 1), size=(860, 101), equal=False, axes=False, title=title)
            for place, image in enumerate(np.reshape(images, (-1, 8, 8))[:most]):
                panel.add(Image(image, (place + 0.06, place + 0.94), (0.06, 0.94), (0, 1), "grey"))
            panels.append(panel)
        return Scene(panels, f"Rows of handwritten digits: {'; '.join(rows)}.", columns=1)

    return Figure(draw)


def upload() -> "Upload":
    """Choose a file and its label column, see what was read, and explore it in the playground.

    The limit is 10 MB. Keep the result to read its `table` and `playground` afterwards.
    """
    from svmcore.playground.upload import Upload  # the other figures read no tables

    return Upload()
