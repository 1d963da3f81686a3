"""Compare an answer with what the mathematics gives, and raise `Wrong` with the reason.

Each function returns the answer as it was read. `mistakes` pairs a wrong value with its message;
one that happens to equal the right value is harmless. `otherwise` is said when none matches.
"""

from lessonkit.answers.expect import (
    Mistakes,
    array,
    choice,
    choices,
    formula,
    function,
    hyperplane,
    number,
    that,
)

from .multipliers import alpha

__all__ = [
    "Mistakes",
    "alpha",
    "array",
    "choice",
    "choices",
    "formula",
    "function",
    "hyperplane",
    "number",
    "that",
]
