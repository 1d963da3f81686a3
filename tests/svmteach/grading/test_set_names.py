"""A set whose name has a hyphen is found, matched and guarded like the others."""

import sys
from types import ModuleType

import pytest

from svmcore import material
from svmteach.grading import exporting, seals


@pytest.mark.parametrize(
    "title", ["hw-methods", "HW Methods", "Homework: Methods", "Homework - methods, due Friday"]
)
def test_canvas_has_its_column(title):
    header = ["Student", "Homework 1 (11)", "Research methods (12)", f"{title} (13)"]
    assert exporting._canvas_column(header, "hw-methods", "") == 3
    assert exporting._canvas_column(header, "hw1", "") == 1


def test_an_import_of_its_module_is_noticed(monkeypatch):
    module = material.locate("homework", "hw-methods")
    monkeypatch.setitem(sys.modules, module, ModuleType(module))
    assert module in seals.imported_sets()
