"""What follows from a student's own dual function."""

from collections.abc import Callable
from fractions import Fraction


def top_of(Q: Callable[[int], Fraction]) -> Fraction:
    """Where the derivative of a quadratic is zero. The name is that of the step which gives it."""
    return (Q(-1) - Q(1)) / (2 * (Q(1) + Q(-1) - 2 * Q(0)))
