import json
import math

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

import svmcore as svm
from lessonkit.drawing.render import still
from lessonkit.drawing.scene import Panel
from svmcore.drawing import marks, shapes
from tests.svmbook.extremes import drive, gesture


def looks(figure):
    return list(figure.scene.panels[0].marks[-1].look)


def test_only_the_controls_that_apply_are_enabled():
    figure = svm.explore(*svm.data.blobs())

    def disabled(**values):
        for name, value in values.items():
            figure.controls[name].value = value
        return {name for name, control in figure.controls.items() if control.disabled}

    assert disabled() == {"degree"}
    assert disabled(kernel="polynomial") == set()
    assert disabled(kernel="linear", hard=True) == {"C", "gamma", "degree"}


@pytest.mark.parametrize(
    "kernel",
    [svm.Linear(), svm.Polynomial(12, 0.003, 2), svm.RBF(700), lambda A, B: (A @ B.T + 1) ** 2],
)
@pytest.mark.parametrize("C", [1e-5, 3, math.inf])
def test_starts_at_exactly_the_settings_given(kernel, C):
    solution = svm.explore(*svm.data.running_example(), kernel=kernel, C=C).solution
    assert (solution.kernel, solution.C) == (kernel, C)


def test_marks_follow_alpha_and_not_the_distance_from_the_line():
    X, y = svm.data.running_example()
    assert looks(svm.explore(X, y, svm.Linear())) == 2 * ["ringed"] + ["faint", "ringed"] + 2 * [
        "faint"
    ]
    figure = svm.explore([*X, (8, 8)], [*y, -1], svm.Linear())
    assert figure.solution.decision_function([(8, 8)]) > 1
    assert looks(figure)[-1] == "outlined"


def test_edits_reach_python_in_the_users_own_labels_and_leave_the_input_alone():
    X, y = svm.data.penguins()
    figure = svm.explore(X, y)
    figure.tool.value = 1
    gesture(figure, "tap", None, (50, 20))
    figure.move(0, (40, 19))
    assert figure.X[[0, -1]] == pytest.approx(np.array([(40, 19), (50, 20)]))
    assert list(figure.y[[0, -1]]) == list(figure.solution.classes) == ["Adelie", "Chinstrap"]
    assert X.equals(svm.data.penguins()[0])


def test_survives_losing_a_class_and_then_every_point():
    figure = svm.explore(*svm.data.running_example())
    for _ in range(7):
        gesture(figure, "delete", 0, (0, 0))
    assert figure.solution is None
    assert "both classes" in figure.scene.notice
    for figure.tool.value, at in ((-1, (1, 1)), (1, (3, 3))):
        gesture(figure, "tap", None, at)
    assert not figure.scene.notice
    assert len(figure.solution.support) == 2


def test_asks_which_two_features_and_classes_and_keeps_the_edits_of_each():
    X, y = load_iris(return_X_y=True, as_frame=True)
    figure = svm.explore(X, y)
    assert "Which two of the 3 classes" in figure.scene.hint
    assert "these two features alone" in figure.scene.hint
    figure.set(across=0, up=1)
    figure.move(0, (5, 3))
    figure.controls["other"].value, figure.controls["up"].value = 2, 3
    assert figure.X == pytest.approx(X[y != 1].to_numpy()[:, [0, 3]])
    assert set(figure.y) == {0, 2}
    figure.controls["other"].value = 0
    assert "two different classes" in figure.scene.notice
    figure.controls["other"].value, figure.controls["up"].value = 1, 1
    assert figure.X[0] == pytest.approx((5, 3))
    figure.reset()
    drive(figure)


def test_uneven_scales_get_a_hint_and_a_cure():
    X, y = svm.data.overlap()
    figure = svm.explore(X * [1, 1000], y)
    assert "standardise" in figure.scene.hint
    figure.controls["standardise"].value = True
    assert figure.X == pytest.approx((X - X.mean(axis=0)) / X.std(axis=0))
    assert "standardise" not in figure.scene.hint


@pytest.mark.parametrize(
    "X",
    [
        [[1, 1], [1, 1]],
        [[0, 5], [1, 5]],
        [[1, 99999], [2, 99999]],
        [[1e-9, 0], [0, 1e-9]],
        [[1.7e9, 0], [1.7e9 + 1, 1]],
        [[1e12, 0], [-1e12, 1]],
    ],
)
def test_awkward_data_is_drawn_with_every_kernel(X):
    figure = svm.explore(X, ["no", "yes"])
    for figure.controls["standardise"].value in (False, True):
        for kernel in ["linear", "polynomial", "RBF", "tanh"]:
            figure.controls["kernel"].value = kernel
            assert figure.solution or figure.scene.notice
    assert still.png(figure.scene).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.zeros((2001, 2)), np.arange(2001) % 2), "at most 2,000"),
        (([[1], [2]], [0, 1]), "two features"),
        (([[1, 2], [2, 3]],), "labels too"),
        ((load_iris(),), "labels too"),
        (([[1, 2], [2, 3]], [1, 1]), "one class"),
        (([[1, 2]] * 4, [0, 1, 2, np.nan]), "row 3"),
        (([[1, 2], [2, 3]], [0, 1], "rbf"), "kernel must be"),
        (([[1, 2], [2, 3]], [0, 1], svm.RBF(), 0), "greater than 0"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        svm.explore(*arguments)


def test_names_stay_text_in_the_frame_and_the_still():
    names = ["<b>x</b>", r"$\nonsense{$ 体重"]
    figure = svm.explore(pd.DataFrame([[0, 0], [1, 1]], columns=names), names)
    texts = [
        item.get("text") for item in json.loads(figure.drawing.frame)["rows"][0][0]["backdrop"]
    ]
    assert texts[-2:] == names
    data, metadata = figure._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} < set(data)
    assert metadata["image/png"]["alt"] == data["text/plain"]


def test_the_quick_rbf_grid_is_the_decision_function():
    solution = svm.fit(*svm.data.moons(), svm.RBF(3), 10)
    xs, ys = shapes.grid(Panel((-2, 2), (-1, 1)), 40)
    exact = solution.decision_function(shapes.nodes(xs, ys))
    assert marks.f_on_grid(solution, xs, ys).ravel() == pytest.approx(exact, abs=1e-10)


@pytest.mark.parametrize("gamma", [0.01, 1, 10, 30, 100])
@pytest.mark.parametrize("C", [0.01, 1, 1e4])
def test_a_frame_is_under_30_kb(gamma, C):
    assert len(svm.explore(*svm.data.moons(), svm.RBF(gamma), C).drawing.frame) < 30_000


@pytest.mark.parametrize(
    "settings",
    [{"standardise": True}, {"up": 0}, {"other": 2}, {"standardise": True, "across": 2, "one": 2}],
)
def test_reset_brings_back_the_original_points_from_any_view(settings):
    figure = svm.explore(*load_iris(return_X_y=True))
    X, y, frame = figure.X, figure.y, figure.drawing.frame
    figure.move(0, (9, 9))
    for name, value in settings.items():
        figure.controls[name].value = value
    figure.reset()
    assert (figure.X.tolist(), figure.y.tolist()) == (X.tolist(), y.tolist())
    assert figure.drawing.frame == frame


def test_changing_the_input_afterwards_does_not_change_the_figure():
    X, y = svm.data.running_example()
    figure = svm.explore(X, y)
    frame = figure.drawing.frame
    X *= 100
    figure.reset()
    assert figure.drawing.frame == frame


def test_takes_labels_and_c_in_the_forms_that_fit_takes():
    X, y = svm.data.running_example()
    assert svm.explore(X, 1.0 * y, C="2").drawing.frame == svm.explore(X, y, C=2).drawing.frame


@pytest.mark.slow
def test_starting_from_the_last_frame_changes_nothing():
    figure, random = svm.explore(*svm.data.moons(80)), np.random.default_rng(0)
    for _ in range(150):
        for name, highest in ("C", 10_000), ("gamma", 100):
            value = figure.values[name] * 1.9 ** random.uniform(-1, 1.1)
            figure.set(**{name: np.clip(value, 0.01, highest)})
        figure.move(int(random.integers(80)), random.uniform(-1.5, 1.5, 2))
        warm = figure.solution
        cold = svm.fit(warm.X, warm.y, warm.kernel, warm.C)
        assert warm.dual_objective == pytest.approx(cold.dual_objective, rel=1e-9)
        assert (list(warm.free), list(warm.bound)) == (list(cold.free), list(cold.bound))
        assert not figure.scene.notice


def test_feature_names_label_the_axes_of_plain_arrays():
    X, y = svm.data.running_example()
    panel = svm.explore(X, y, feature_names=["length", "depth"]).scene.panels[0]
    assert (panel.xlabel, panel.ylabel) == ("length", "depth")
    for wrong in ["length"], "ab":
        with pytest.raises(ValueError, match="a list of 2 feature names"):
            svm.explore(X, y, feature_names=wrong)
