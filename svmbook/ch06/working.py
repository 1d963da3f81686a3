"""What is true in the exercises of chapter 6, for "Check my working"."""

from svmcore.exercises import Derivation

_BOUNDED = "Point 7 has α = C, so it need not be on its margin boundary. Use a free point."

BIAS = Derivation(
    [
        "w1 = 0.5·2 - 0.16·4",
        "w2 = 0.5·3 - 0.34·3",
        "w·(0, 3) + b = -1",
        "b = -2.44",
        "ξ7 = 1 - (w·(2, 3) + b)",
        "ξ7 = 1.28",
    ],
    {"w1": "9/25", "w2": "12/25", "b": "-61/25", "xi7": "32/25"},
    mistakes=[
        ("w·(2, 3) + b = 1", _BOUNDED),
        ("b = -1.16", _BOUNDED),
        ("w·(0, 3) + b = 1", "At a negative support vector f is −1, not +1."),
        ("w = (1.64, 2.52)", "The labels are missing: w = Σαᵢyᵢxᵢ."),
    ],
    advice="The vector is w, as in w = (1, 2) and w*(3, 1) + b = 1.",
)
