"""What is true in the exercises of chapter 2, for "Check my working"."""

from svmcore.exercises import Derivation

_SIGN = "Check the sign: F = E + αg, and g falls as x grows."
_SQUARE = "Differentiating a square brings down a factor 2."

ONE_EQUALITY = Derivation(
    ["dF/dx1 = 6x1 - α = 0", "dF/dx2 = 2x2 - α = 0", "α/6 + α/2 = 4", "α = 6, x1 = 1, x2 = 3"],
    {"x1": 1, "x2": 3, "alpha": 6},
    {"E": "3*x1^2 + x2^2", "g": "4 - x1 - x2", "F": "3*x1^2 + x2^2 + alpha*(4 - x1 - x2)"},
    [
        ("dF/dx1 = 6x1 + α", _SIGN),
        ("dF/dx2 = 2x2 + α", _SIGN),
        ("dF/dx1 = 3x1 - α", _SQUARE),
        ("6x1 + α = 0", _SIGN),
    ],
    advice="Write a derivative as dF/dx1.",
    substitutions={"x1": "alpha/6", "x2": "alpha/2"},
)

DUAL_FUNCTION = Derivation(
    ["dF/dx1 = x1 - α = 0", "x2 = α/2", "E = 3α^2/4", "Q(α) = 3α - 3α^2/4"],
    {"x1": 2, "x2": 1, "alpha": 2},
    {
        "E": "x1^2/2 + x2^2",
        "g": "3 - x1 - x2",
        "F": "x1^2/2 + x2^2 + alpha*(3 - x1 - x2)",
        "Q(alpha)": "3*alpha - 3*alpha^2/4",
    },
    [
        ("dF/dx1 = x1 + α", _SIGN),
        ("x2 = α", _SQUARE),
        ("Q(α) = 3α^2/4", "That is E at the lowest point of F. Q is the whole of F there."),
    ],
    advice="Write a derivative as dF/dx1.",
    goal="Q",
    substitutions={"x1": "alpha", "x2": "alpha/2"},
)
