"""What is true in the exercises of chapter 10, for "Check my working"."""

from svmcore.exercises import Derivation

SECOND_STEP = Derivation(
    [
        "w1 = 0.4, w2 = 0.2",
        "b6 = 1 - w·(3, 7) = -1.6",
        "b2 = -2.6",
        "η = 1^2 + 7^2",
        "t = (b6 - b2)/η",
        "α2 = 0.02, α6 = 0.02",
    ],
    {
        "w1": "2/5",
        "w2": "1/5",
        "b2": "-13/5",
        "b6": "-8/5",
        "eta": 50,
        "t": "1/50",
        "alpha2": "1/50",
        "alpha6": "1/50",
    },
    mistakes=[
        ("η = sqrt(50)", "η is the squared distance of the two points."),
        ("t = 2/η", "The slope is yᵢ − yⱼ only while w = 0. Find bᵢ − bⱼ."),
        ("α2 = -t", "αⱼ changes by −yⱼt, and this yⱼ is −1."),
    ],
    advice="Here w and the wanted biases are those before the step, and each α is that after it.",
    goal="alpha2 alpha6",
)
