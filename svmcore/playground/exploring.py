"""`explore`: every setting of an SVM, on any data, with the points in the reader's hands."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..core.habits import points_the_way
from ..core.kernels import RBF, Kernel, Linear, Polynomial, Sigmoid
from ..core.problem import Problem
from ..core.solution import Solution
from ..drawing import Draft, Figure, Panel, Scene, Text, controls, marks, shapes, try_fit
from ..drawing.formats import number, shorten
from .missing_boundary import button, is_on_button, surface_and_reason
from .own_kernel import gamma_of, with_gamma
from .selection import NAME_LENGTH, UNEVEN, LabelledData, class_names, needs_scaling

_DEFAULT_KERNEL = RBF()
_SLOW_FIT = 0.1  # seconds: after such a fit, a moving hand gets drafts
_DRAFT_POINTS = 200
_CHOOSERS = ("across", "up", "one", "other")  # two features, then two classes
_CURE_WORDS = {
    "hard": "use a soft margin",
    "standardise": "standardise",
    "C": "set C = {:g}",
    "gamma": "set γ = {:g}",
}


def _kernel_menu(given: Kernel) -> dict[str, Kernel]:
    menu: dict[str, Kernel] = {
        "linear": Linear(),
        "polynomial": Polynomial(),
        "RBF": RBF(),
        "tanh": Sigmoid(),
    }
    name = next((name for name, kernel in menu.items() if type(kernel) is type(given)), "your own")
    return menu | {name: given}


def _options(names: Any) -> list[tuple[str, int]]:
    return [(shorten(str(name), 40), index) for index, name in enumerate(names)]


def _draft_fit(X: np.ndarray, y: np.ndarray, kernel: Kernel, C: float) -> Solution | None:
    """Fit an even sample of each class. Each point stands for several, so its C is larger."""
    rows = np.argsort(y, kind="stable")[np.linspace(0, len(y) - 1, _DRAFT_POINTS, dtype=int)]
    return try_fit(X[rows], y[rows], kernel, C * len(y) / _DRAFT_POINTS).solution


def _plane(X: np.ndarray, **labels: Any) -> Panel:
    """Axes round the points, with one scale unless that would press them into a line."""
    ranges = shapes.around(X)
    narrow, wide = sorted(high - low for low, high in ranges)
    return Panel(*ranges, equal=wide < UNEVEN * narrow, **labels)


class Playground(Figure):
    """The figure that `explore` returns. `X`, `y` and `solution` are what it shows at present."""

    def __init__(
        self, data: LabelledData, kernel: Kernel, C: float, standardise: bool = False
    ) -> None:
        self._data, self._kernels = data, _kernel_menu(kernel)
        self._first, self._starts_standardised = data.first_choice(), standardise
        across, up, one, other = self._first
        name = next(name for name, entry in self._kernels.items() if entry is kernel)
        degree, gamma = getattr(kernel, "degree", 3), gamma_of(kernel)
        settings = {
            "C": controls.c_slider(C if C < math.inf else 1),
            "gamma": controls.gamma_slider(gamma or 1),
            "kernel": controls.choice("kernel", list(self._kernels), name),
            "degree": controls.choice("degree", sorted({*range(1, 11), degree}), degree),
            "hard": controls.switch("hard margin", math.isinf(C)),
            "standardise": controls.switch("standardise", standardise),
        }
        if len(data.features) > 2:
            settings["across"] = controls.choice("across", _options(data.features), across)
            settings["up"] = controls.choice("up", _options(data.features), up)
        if len(data.classes) > 2:
            settings["one"] = controls.choice("compare", _options(data.classes), one)
            settings["other"] = controls.choice("with", _options(data.classes), other)

        # Each choice of features and classes keeps its own edits, in the table's own units.
        self._edits: dict[tuple[int, ...], tuple[np.ndarray, np.ndarray]] = {}
        self._choice, self._is_standardised = self._first, standardise
        self._cures: dict[str, dict[str, Any]] = {}  # by the words on their button
        self._latest: Solution | None = None
        self._is_slow = False
        replay = {"C": controls.log_steps(-2, 4, 2 if gamma else 4)}
        if gamma:
            replay["gamma"] = controls.log_steps(-2, 2)
        X, y = data.pick(self._choice)
        mean, spread = self._units(standardise)
        points = (X - mean) / spread, y
        super().__init__(self._scene, settings, points=points, tap="choose", replay=replay)

    @property
    def X(self) -> np.ndarray:
        """The points as they are drawn: edited, and standardised if that is switched on."""
        return self.values["X"].copy()

    @property
    def y(self) -> np.ndarray:
        """Their labels, in the user's own terms."""
        return self._classes[(self.values["y"] > 0).astype(int)]

    @property
    def solution(self) -> Solution | None:
        """The model that is drawn, or None while the figure says that there is none."""
        return try_fit(self.X, self.y, *self._model(self.values), self._latest).solution

    @property
    def _classes(self) -> np.ndarray:
        return self._data.classes[sorted(self._choice[2:])]

    def reset(self) -> None:
        """Put every control and point back as it began."""
        self._choice, self._is_standardised = self._first, self._starts_standardised
        self._edits, self._latest = {}, None
        super().reset()

    def receive(self, gesture: Mapping[str, Any]) -> None:
        """Act on a gesture from the page, which may be a click on the button in the drawing."""
        if gesture["kind"] == "tap" and not gesture.get("isSecondClick"):
            offered = [m.text for m in self.scene.panels[0].marks if isinstance(m, Text)]
            if offered and is_on_button(gesture["at"], offered[0]):
                self.set(**self._cures[offered[0]])
                return
        super().receive(gesture)

    def _units(self, standardised: bool) -> tuple[Any, Any]:
        """What is taken from the table's values, and what they are then divided by."""
        if not standardised:
            return 0.0, 1.0
        X = self._data.pick(self._choice)[0]
        return X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1.0)

    def following(self) -> dict[str, np.ndarray]:
        """The points of the chosen features and classes, if that choice has changed."""
        values = self.values
        choice = tuple(map(values.get, _CHOOSERS, self._first))
        if (choice, values["standardise"]) == (self._choice, self._is_standardised):
            return {}
        mean, spread = self._units(self._is_standardised)
        self._edits[self._choice] = (values["X"] * spread + mean, values["y"])
        self._choice, self._is_standardised = choice, values["standardise"]
        X, y = self._edits.get(choice) or self._data.pick(choice)
        mean, spread = self._units(self._is_standardised)
        return {"X": (X - mean) / spread, "y": y}

    def _used(self, kernel_name: str) -> set[str]:
        """The controls that a kernel of the menu takes its settings from."""
        if kernel_name == "polynomial":
            return {"gamma", "degree"}
        return {"gamma"} if gamma_of(self._kernels[kernel_name]) else set()

    def _model(self, values: dict[str, Any]) -> tuple[Kernel, float]:
        kernel: Any = self._kernels[values["kernel"]]
        used = self._used(values["kernel"])
        if "gamma" in used:
            kernel = with_gamma(kernel, values["gamma"])
        if "degree" in used:
            kernel = replace(kernel, degree=values["degree"])
        return kernel, math.inf if values["hard"] else values["C"]

    def _scene(self, X: np.ndarray, y: np.ndarray, **values: Any) -> Scene:
        kernel, C = self._model(values)
        is_draft = self.may_draft and self._is_slow and len(y) > 2 * _DRAFT_POINTS
        if is_draft:
            solution, notice = _draft_fit(X, y, kernel, C), ""
        else:
            began = time.perf_counter()
            solution, notice = try_fit(X, y, kernel, C, self._latest)
            self._latest, self._is_slow = solution, time.perf_counter() - began > _SLOW_FIT
        if self._choice[2] == self._choice[3]:
            solution, notice = None, "Choose two different classes to compare."

        mean, spread = self._units(self._is_standardised)
        original = (self._data.pick(self._choice)[0] - mean) / spread
        names = [shorten(self._data.features[i], NAME_LENGTH) for i in self._choice[:2]]
        if self._is_standardised:
            names = [f"{name} (standardised)" for name in names]
        plane = _plane(original, xlabel=names[0], ylabel=names[1])
        classes = class_names(self._classes)
        surface, reason = surface_and_reason(solution, plane, classes) if solution else ([], "")
        if is_draft:  # the sample's α and readouts would say nothing about these points
            solution, reason = None, ""
            notice = f"Approximate, from {_DRAFT_POINTS} of the {len(y):,} points. Working…"
        plane.add(*surface, marks.solved(X, y, solution, editable=True))

        notice = reason or notice
        is_hidden = reason or (solution is None and not is_draft and len(set(y)) == 2)
        if is_hidden and (cure := self._find_cure(X, y, values, original)):
            text = "Click here: " + ", ".join(_CURE_WORDS[k].format(v) for k, v in cure.items())
            self._cures[text] = cure
            plane.add(*button(plane, text))

        readouts = marks.readouts(solution)
        if not isinstance(kernel, Linear):
            readouts = {
                name.replace("margin width", "margin width in feature space"): value
                for name, value in readouts.items()
            }
        summary = notice or ", ".join(f"{name} {value}" for name, value in readouts.items())
        return (Draft if is_draft else Scene)(
            [plane, marks.alpha_bars(solution.alpha if solution else None, y, C)],
            f"An SVM on {len(y)} points, circles for {classes[0]} and triangles for {classes[1]}, "
            f"beside a bar for each α. Kernel {values['kernel']}, C = {number(C)}: {summary}",
            readouts=readouts,
            legend=marks.class_legend(classes) | marks.street_legend() | marks.alpha_legend(),
            notice=notice,
            hint=self._hint(original, plane.equal),
            disabled=({"gamma", "degree"} - self._used(values["kernel"]))
            | ({"C"} if values["hard"] else set()),
        )

    def _find_cure(
        self, X: np.ndarray, y: np.ndarray, values: dict[str, Any], original: np.ndarray
    ) -> dict[str, Any]:
        """The fewest usual settings that do give a visible decision boundary, if any do."""
        first: dict[str, Any] = {"hard": False} if values["hard"] and not self._latest else {}
        if not self._is_standardised and needs_scaling(original):
            mean, spread = self._units(True)
            X, original = (X - mean) / spread, (original - mean) / spread
            first["standardise"] = True
        C = {"C": 100.0} if values["C"] < 100 and not values["hard"] else {}
        gamma = {"gamma": 1.0} if self._used(values["kernel"]) and values["gamma"] != 1 else {}
        plane, tried = _plane(original), [dict[str, Any]()]
        for cure in first, first | gamma, first | C, first | gamma | C:
            if cure not in tried:
                tried.append(cure)
                model = try_fit(X, y, *self._model(values | cure)).solution
                if model and not surface_and_reason(model, plane, ["", ""])[1]:
                    return cure
        return {}

    def _hint(self, X: np.ndarray, has_one_scale: bool) -> str:
        hints, count = [], len(self._data.features)
        if len(self._data.classes) > 2:
            hints.append(f"Which two of the {len(self._data.classes)} classes? Choose above.")
        if count > 2:
            hints.append(f"The model is fitted to these two features alone, not to all {count}.")
        low, high = np.sort(X.std(axis=0))
        if not has_one_scale:
            hints.append("The two axes have different scales.")
        if np.ptp(X, axis=0).min() == 0:
            hints.append("One feature has the same value for every point.")
        elif high > UNEVEN * low:
            hints.append(f"One feature is {number(high / low, 2)} times as wide: try standardise.")
        return " ".join(hints) or "Drag a point, or point at it or at its bar to read its α."


@points_the_way
def explore(
    X: Any,
    y: Any = None,
    kernel: Kernel = _DEFAULT_KERNEL,
    C: float = 1,
    feature_names: Sequence[str] | None = None,
) -> Playground:
    """The playground: drag C, γ and the points, and watch the margin and the support vectors.

    Give `X` and `y`, or the result of `load_table` alone, with at most 2,000 rows in any two
    classes. With more than two features or classes, the figure asks which two, and starts with
    features that separate the classes well. Keep the result to read its `X`, `y` and `solution`
    afterwards. A kernel of your own gets the γ slider if it has a `gamma`: an attribute of an
    object, or an argument with a default. `feature_names` label the axes, one for each column.
    """
    data = LabelledData.checked(X, y, feature_names)
    problem = Problem.checked(*data.pick((0, 1, 0, 1)), kernel, C)
    return Playground(data, problem.kernel, problem.C)
