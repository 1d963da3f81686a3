"""Chapter 9: generalisation. These are the figures that its notebook calls."""

from svmbook.ch09.figures_risk import (
    ball_and_margin,
    leave_one_out,
    structural_risk,
    training_and_test,
)
from svmbook.ch09.figures_shattering import shattering, shattering_with_margin

__all__ = [
    "ball_and_margin",
    "leave_one_out",
    "shattering",
    "shattering_with_margin",
    "structural_risk",
    "training_and_test",
]
