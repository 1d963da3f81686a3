"""Figures and exercises need only the libraries that a reader's browser has."""

from tests.svmbook.reading import folder_of

FIGURES_THAT_NEED = {"ch11": {"ch11.class_weights": "sklearn"}}
# These ask the student for a function that calls cvxpy.
SOLUTIONS_THAT_NEED = {"ch03": {"3.6"}, "ch04": {"4.6"}}


def test_figures_are_drawn_in_a_page_and_follow_a_control(path, small_core):
    assert small_core["needs"] == FIGURES_THAT_NEED.get(folder_of(path), {})
    for name, (drawn, distinct) in small_core["frames"].items():
        assert distinct == drawn, name


def test_worked_solutions_are_checked_and_drawn_in_a_page(path, small_core):
    failed = small_core["failed"]
    assert failed.keys() == SOLUTIONS_THAT_NEED.get(folder_of(path), set()), failed
