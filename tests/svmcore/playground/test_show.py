import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

import svmcore as svm
from svmcore.drawing import Bars, Line

X, y = svm.data.running_example()
BILLS, SPECIES = svm.data.penguins()
IRIS, KIND = load_iris(return_X_y=True)


def lines(figure):
    """The vertices of the boundary, and of the lines f = ±1 if there are any."""
    drawn = [mark for mark in figure.scene.panels[0].marks if isinstance(mark, Line)]
    return [np.vstack(line.paths) for line in reversed(drawn)]


def bars(figure):
    return next(mark for mark in figure.scene.panels[1].marks if isinstance(mark, Bars))


def test_a_solution_is_drawn_with_its_own_points_and_names():
    solution = svm.fit(BILLS, SPECIES)
    figure = svm.show(solution)
    boundary, edges = lines(figure)
    assert solution.decision_function(boundary) == pytest.approx(0, abs=1e-9)
    assert abs(solution.decision_function(edges)) == pytest.approx(1)
    assert sorted(bars(figure).rows) == list(solution.support)
    assert figure.scene.panels[0].xlabel == "bill_length_mm"
    assert list(figure.scene.legend)[:2] == ["Adelie (−1)", "Chinstrap (+1)"]
    assert figure.scene.readouts["KKT violation"] == "0"


def test_other_points_get_no_alpha_and_may_be_of_one_class():
    scene = svm.show(svm.fit(X, y), [[0, 0], [9, 9], [8, 8]], [1, 1, 1]).scene
    assert (len(scene.panels), scene.readouts) == (1, {"errors": "1 of 3"})
    assert "α is shown only" in scene.hint


def test_a_function_is_drawn_where_it_is_zero_and_one():
    figure = svm.show(lambda X: (X**2).sum(axis=1) - 2.25, *svm.data.rings())
    boundary, edges = (np.sum(line**2, axis=1) - 2.25 for line in lines(figure))
    assert boundary == pytest.approx(0, abs=0.01)
    assert abs(edges) == pytest.approx(1, abs=0.01)
    assert figure.scene.readouts == {"errors": "0 of 80"}


@pytest.mark.parametrize(
    "model",
    [
        SVC(gamma=0.05),
        make_pipeline(StandardScaler(), SVC(class_weight="balanced")),
        make_pipeline(make_column_transformer((StandardScaler(), ["bill_length_mm"])), SVC()),
        GridSearchCV(make_pipeline(StandardScaler(), SVC()), {"svc__C": [1, 10]}, cv=2),
        make_pipeline(StandardScaler(), LinearSVC()),
    ],
)
def test_a_classifier_that_was_fitted_to_a_data_frame(model, monkeypatch):
    model.fit(BILLS, SPECIES)
    monkeypatch.setattr(SVC, "fit", None)
    figure = svm.show(model, BILLS, SPECIES)
    boundary = type(BILLS)(lines(figure)[0], columns=BILLS.columns)
    assert model.decision_function(boundary) == pytest.approx(0, abs=0.05)
    assert f"errors {np.sum(model.predict(BILLS) != SPECIES)} of 219" in repr(figure)
    assert repr(svm.show(model, BILLS.to_numpy(), list(SPECIES))) == repr(figure)
    assert np.array_equal(figure.scene.panels[0].marks[-1].at, BILLS)
    whole = getattr(model, "best_estimator_", model)
    last = whole[-1] if hasattr(whole, "steps") else whole
    if isinstance(last, SVC):
        assert sorted(bars(figure).rows) == sorted(last.support_)
    assert len(svm.show(model, BILLS[::2], SPECIES[::2]).scene.panels) == 1


def test_a_classifier_of_probabilities_has_no_margin():
    figure = svm.show(KNeighborsClassifier(1).fit([[0, 0], [2, 0]], [0, 1]), X, y > 0)
    (boundary,) = lines(figure)
    assert boundary[:, 0] == pytest.approx(1, abs=0.1)
    assert "margin boundaries" not in figure.scene.legend


def test_uneven_features_fill_the_panel():
    assert not svm.show(svm.fit(X * [1, 100], y)).scene.panels[0].equal


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (lambda: [svm.fit(IRIS[:100], KIND[:100])], "two features, but the model has 4"),
        (lambda: [lambda X: X[:, 0], IRIS[:100], KIND[:100]], "two features, but X has 4"),
        (lambda: [SVC().fit(IRIS[:, :2], KIND), X, y], "two classes, but the model has 3"),
        (lambda: [lambda X: X[:, 0], IRIS[:, :2], KIND], "3 classes"),
        (lambda: [SVC().fit(X, y), X, y + 1], r"y has 0, but .* are \[-1, 1\]"),
        (lambda: [make_pipeline(SVC()), X, y], "not a fitted classifier"),
        (lambda: [SVC().fit(X, y)], "points and their labels"),
        (lambda: [[0.1, 0.2], X, y], "from_alpha"),
        (lambda: [SVC().fit(BILLS, SPECIES), BILLS.iloc[:, ::-1], SPECIES], "to the columns"),
        (lambda: [lambda x: np.array([3, 4]) @ x, X, y], "a row per point.*it raised"),
        (lambda: [lambda x: x[0] + x[1], X, y], r"For 6 rows .* shape \(2,\)"),
        (lambda: [lambda X: X[:, 0] > 3, X, y], "bool values"),
        (lambda: [lambda X: np.where(X[:, 0] < 0, np.nan, 1), X, y], "NaN or infinite at"),
        (lambda: [svm.fit(X, y), *svm.data.blobs(2001)], "at most 2,000"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_its_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        svm.show(*arguments())
