"""Chapter 4: the primal problem. These are the figures that its notebook calls."""

from svmbook.ch04.figures import active_constraints, blend, one_constraint, weight_space

__all__ = ["active_constraints", "blend", "one_constraint", "weight_space"]
