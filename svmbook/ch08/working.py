"""What is true in the exercises of chapter 8, for "Check my working"."""

from svmcore.exercises import Derivation

DISTANCE = Derivation(
    ["K11 = (1 + 5)^2 = 36", "K22 = 25, K12 = 9", "d^2 = K11 + K22 - 2K12", "d = sqrt(43)"],
    {"K11": 36, "K22": 25, "K12": 9, "d": "sqrt(43)"},
    mistakes=[
        ("d^2 = K11 + K22 - K12", "The mixed term appears twice."),
        ("d = K11 + K22 - 2K12", "That is the squared distance."),
    ],
    advice="K₁₂ is the kernel of the first point and the second, and d is the distance.",
    goal="d",
)
