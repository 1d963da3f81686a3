"""Chapter 10: sequential minimal optimisation. These are the figures that its notebook calls."""

from svmbook.ch10.figures import floors_and_ceilings, growth, one_step, smo_in_motion

__all__ = ["floors_and_ceilings", "growth", "one_step", "smo_in_motion"]
