"""Practice topics of chapter 3: the closest point."""

from fractions import Fraction

from svmcore.exercises import Draw, Part, Problem, topic
from svmcore.exercises.tex import X, tex

from ..practice_shared.point_sets import whole_length


@topic(3, "Any target, any radius")
def closest_on_circle(draw: Draw) -> Problem | None:
    """The closest point of a circle, with its multiplier"""
    (t, length), r = whole_length(draw), draw.integer(2, 12)
    if r == length:
        return None
    k = Fraction(length, r)
    return Problem(
        {"t": t, "r": r},
        [
            rf"Find the point of the circle $\lVert {X} \rVert^2 = {r * r}$ that is closest to "
            rf"$\mathbf t = {tex(t)}$, and its multiplier. Use $F = \lVert {X} - \mathbf t "
            rf"\rVert^2 + \alpha (\lVert {X} \rVert^2 - {r * r})$."
        ],
        [
            Part(
                "x₁, x₂",
                t / k,
                "Write x in terms of α, and then use the constraint.",
                [
                    (-t / k, "That stationary point is the farthest point."),
                    (t / length, "That point is on the circle of radius 1."),
                ],
            ),
            Part(
                "α",
                k - 1,
                "Stationarity gives (1 + α)x = t.",
                [(-k - 1, "That α belongs to the farthest point."), (k, "That is 1 + α.")],
            ),
        ],
        [
            rf"The gradient in ${X}$ is $2 ({X} - \mathbf t) + 2 \alpha {X} = 0$, so "
            rf"$(1 + \alpha) {X} = \mathbf t$.",
            rf"Take lengths: $\lvert 1 + \alpha \rvert \cdot {r} = {length}$, so "
            rf"$1 + \alpha = \pm {tex(k)}$. The plus sign puts ${X}$ on the target's side.",
            rf"So $\alpha = {tex(k - 1)}$ and ${X} = {tex(t / k)}$.",
        ],
    )
