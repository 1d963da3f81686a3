"""What is true in the exercises of chapter 3, for "Check my working"."""

from svmcore.exercises import Derivation

NEAREST = Derivation(
    ["dF/dx = 2(x - 3) + 2αx = 0", "y = -4/(1 + α)", "(1 + α)^2 = 25", "α = 4, x = 3/5, y = -4/5"],
    {"x": "3/5", "y": "-4/5", "alpha": 4},
    {
        "E": "(x - 3)^2 + (y + 4)^2",
        "g": "x^2 + y^2 - 1",
        "F": "(x - 3)^2 + (y + 4)^2 + alpha*(x^2 + y^2 - 1)",
    },
    [
        ("dF/dx = 2(x - 3) - 2αx", "Check the sign: F = E + αg."),
        ("dF/dy = 2(y - 4) + 2αy", "The target has y = −4, so E has the term (y + 4)²."),
        ("1 + α = 25", "The constraint gives (1 + α)², not 1 + α."),
    ],
    advice="Write a derivative as dF/dx.",
    candidates=[{"x": "-3/5", "y": "4/5", "alpha": -6}],
    substitutions={"x": "3/(1 + alpha)", "y": "-4/(1 + alpha)"},
)
