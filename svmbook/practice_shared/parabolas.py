"""What follows from a student's own parabola, or from its derivative."""

from collections.abc import Callable
from fractions import Fraction


def top_of(Q: Callable[[int], Fraction]) -> Fraction:
    """Where the derivative of a quadratic is zero. The name is that of the step which gives it."""
    return (Q(-1) - Q(1)) / (2 * (Q(1) + Q(-1) - 2 * Q(0)))


def root_of(line: Callable[[int], Fraction]) -> Fraction:
    """Where a function whose graph is a straight line is zero."""
    return line(0) / (line(0) - line(1))
