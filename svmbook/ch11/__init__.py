"""Chapter 11: SVMs in practice. These are the figures that its notebook calls."""

from svmbook.ch11.figures_data import (
    class_weights,
    digits,
    rescaled_test_set,
    scaling,
    three_species,
    upload,
)
from svmbook.ch11.figures_joint import joint_hinge
from svmbook.ch11.figures_search import heat_map

__all__ = [
    "class_weights",
    "digits",
    "heat_map",
    "joint_hinge",
    "rescaled_test_set",
    "scaling",
    "three_species",
    "upload",
]
