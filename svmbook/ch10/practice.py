"""Practice topics of chapter 10: sequential minimal optimisation."""

from svmcore.exercises import Draw, Part, Problem, exact, topic
from svmcore.exercises.tex import X, factor, signs, table

from ..practice_shared.point_sets import SIGNS


@topic(10, "Two multipliers at a time")
def smo_segment(draw: Draw) -> Problem | None:
    """The segment and the curvature of an SMO step"""
    C, y = draw.integer(4, 10), [draw.choice(SIGNS) for _ in range(2)]
    a1, a2 = draw.integers(1, C - 1, 2)
    p, q = exact([draw.integers(-2, 3, 2) for _ in y])
    same = (max(0, a1 + a2 - C), min(C, a1 + a2))
    unlike = (max(0, a2 - a1), min(C, C + a2 - a1))
    ends, other = (same, unlike) if y[0] == y[1] else (unlike, same)
    eta = (p - q) @ (p - q)
    if not eta:
        return None
    first = rf"{a1 + a2} - \alpha_2" if y[0] == y[1] else rf"\alpha_2 + {factor(a1 - a2)}"
    return Problem(
        {"X": [p, q], "y": y, "alpha": [a1, a2], "C": C},
        [
            f"SMO trains a linear SVM with $C = {C}$. It chooses this pair, and holds all other "
            "multipliers fixed.",
            table({f"{X}_i": [p, q], "y_i": signs(y), r"\alpha_i": [a1, a2]}),
            r"Find the lowest and the highest feasible value of $\alpha_2$, and the curvature "
            r"$\eta$ of the step.",
        ],
        [
            Part(
                "lowest, highest",
                exact(ends),
                "α₁y₁ + α₂y₂ must stay the same, and both multipliers must stay in [0, C].",
                [
                    (other, "Equal labels keep α₁ + α₂ fixed. Different labels keep α₁ − α₂."),
                    ((0, C), "α₁ moves too, and must also stay between 0 and C."),
                ],
            ),
            Part(
                "η",
                eta,
                "η = K₁₁ + K₂₂ − 2K₁₂.",
                [(eta + 4 * (p @ q), "The mixed term is −2K₁₂, whatever the labels are.")],
            ),
        ],
        [
            rf"The equality constraint keeps $\alpha_1 y_1 + \alpha_2 y_2$ fixed, so "
            rf"$\alpha_1 = {first}$.",
            rf"Both lie in $[0, {C}]$ exactly when ${ends[0]} \le \alpha_2 \le {ends[1]}$.",
            rf"$\eta = K_{{11}} + K_{{22}} - 2 K_{{12}} = {p @ p} + {q @ q} "
            rf"- 2 \cdot {factor(p @ q)} = {eta}$.",
        ],
    )
