"""What is true in the exercises of chapter 5, for "Check my working"."""

from svmcore.exercises import Derivation

THREE_POINTS = Derivation(
    [
        "α1 = α2 + α3",
        "R = 2α2 + 2α3 - (5α2^2 + 4α2 α3 + 4α3^2)/2",
        "dR/dα2 = 2 - 5α2 - 2α3 = 0",
        "2 - 2α2 - 4α3 = 0",
        "α1 = 5/8, α2 = 1/4, α3 = 3/8",
        "w·(1, 0) + b = -1",
        "b = -3/2",
    ],
    {"alpha1": "5/8", "alpha2": "1/4", "alpha3": "3/8", "w1": "1/2", "w2": 1, "b": "-3/2"},
    {
        "Q": "alpha1 + alpha2 + alpha3 "
        "- ((3*alpha2 + alpha3 - alpha1)^2 + (alpha2 + 2*alpha3)^2)/2",
        "R": "2*alpha2 + 2*alpha3 - (4*alpha2^2 + (alpha2 + 2*alpha3)^2)/2",
    },
    [
        ("α1 + α2 + α3 = 0", "The constraint is Σαᵢyᵢ = 0. Each term needs its label."),
        ("w·(1, 0) + b = 1", "At a negative support vector f is −1, not +1."),
        ("dQ/dα2 = 0", "Q has a constraint. Remove α₁ first, and differentiate the result, R."),
    ],
    advice="R is Q after α₁ has been removed. Write its derivative as dR/dα2.",
    goal="alpha1 alpha2 alpha3 b",
    substitutions={"alpha1": "alpha2 + alpha3"},
)
