"""Practice topics of chapter 3: the closest point."""

from fractions import Fraction
from typing import Any

from svmcore.exercises import Derivation, Draw, Part, Problem, Step, topic
from svmcore.exercises.tex import X, tex

from ..practice_shared.parabolas import root_of
from ..practice_shared.point_sets import whole_length

_SIGN = "Check the sign: F adds α times the constraint, exactly as it is written."
_FACTOR = Step(
    "factor",
    "k, in terms of α",
    rf"Set the gradient of $F$ in ${X}$ to zero, and write the result as $k \, {X} = \mathbf t$.",
    "1 + alpha",
    "The gradient of ‖x − t‖² is 2(x − t), and that of ‖x‖² is 2x.",
    [("1 - alpha", _SIGN), ("1 + 2*alpha", "Both terms have a factor 2, and it cancels.")],
    symbols="alpha",
)


def _distance_step(length: int) -> Step:
    root = [(length**2, "That is ‖t‖². Take the square root.")]
    prompt = "How far is the target from the centre?"
    return Step("d", "‖t‖", prompt, length, "‖t‖ is √(t₁² + t₂²).", root)


def _point_step(t: Any) -> Step:
    prompt = r"Put $\alpha$ into step 1."
    return Step("x", "x₁, x₂", prompt, lambda factor, alpha: t / factor(alpha))


def _working(t: Any, r: int, k: Fraction, other: Fraction) -> Derivation:
    """For the point t / k, whose multiplier is k − 1. A student may try `other` in place of k."""

    def point(k: Fraction) -> dict[str, Fraction]:
        return {"x1": t[0] / k, "x2": t[1] / k, "alpha": k - 1, "t1": t[0], "t2": t[1]}

    x = t / k
    t1, t2 = (f"({entry})" for entry in t)
    return Derivation(
        [
            f"dF/dx1 = 2(x1 - {t1}) + 2α x1 = 0",
            f"(1 + α) x2 = {t2}",
            f"α (x1^2 + x2^2 - {r * r}) = 0",
            f"α = {k - 1}",
            f"x1 = {x[0]}, x2 = {x[1]}",
        ],
        point(k),
        {"F": f"(x1 - {t1})^2 + (x2 - {t2})^2 + alpha*(x1^2 + x2^2 - {r * r})"},
        [
            (f"dF/dx1 = 2(x1 - {t1}) - 2α x1", _SIGN),
            (f"dF/dx1 = 2(x1 - {t1}) + α x1", "The derivative of a square has a 2."),
            (f"α = {k}", "That is 1 + α."),
        ],
        advice="Write a derivative as dF/dx1. The vectors are x and t, as in ‖x‖ or |x|.",
        goal="x1 x2 alpha",
        candidates=[point(other)],
    )


@topic(3, "Any target, any radius")
def closest_on_circle(draw: Draw, varied: bool) -> Problem | None:
    """The closest point of a circle, with its multiplier"""
    t, length = whole_length(draw, varied)
    r = draw.integer(2, 12)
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
        steps=[
            _FACTOR,
            _distance_step(length),
            Step(
                "alpha",
                "α",
                r"Take the length of both sides. The closest point is on the target's side.",
                lambda factor, d: root_of(lambda alpha: factor(alpha) - d / r),
            ),
            _point_step(t),
        ],
        working=_working(t, r, k, -k),
    )


@topic(3, "The two cases")
def closest_in_disc(draw: Draw) -> Problem | None:
    """The closest point of a disc, and whether its constraint is active"""
    t, length = whole_length(draw, varied=True)
    r = draw.integer(2, length + length // 3)
    if r == length:
        return None
    is_outside, on_circle = length > r, Fraction(length, r)
    k = max(on_circle, Fraction(1))
    if is_outside:
        wrong_x = (t, "That is the minimum without the constraint. It is not feasible.")
        wrong_alpha = (k, "That is 1 + α.")
        end = (
            rf"That is outside the disc, since ${length} > {r}$. So the constraint is active, and "
            rf"$\lVert {X} \rVert = {r}$. Take lengths: $1 + \alpha = {tex(k)}$, so "
            rf"$\alpha = {tex(k - 1)} \ge 0$ and ${X} = {tex(t / k)}$."
        )
    else:
        wrong_x = (t / on_circle, "An inequality need not be active. Try α = 0 first.")
        wrong_alpha = (on_circle - 1, "The multiplier of an inequality cannot be negative.")
        end = (
            f"That is inside the disc, since ${length} < {r}$. So the constraint is inactive, "
            rf"$\alpha = 0$ and ${X} = {tex(t)}$."
        )
    return Problem(
        {"t": t, "r": r},
        [
            rf"Find the point of the disc $\lVert {X} \rVert^2 \le {r * r}$ that is closest to "
            rf"$\mathbf t = {tex(t)}$, and its multiplier. Use the KKT conditions for $F = \lVert "
            rf"{X} - \mathbf t \rVert^2 + \alpha (\lVert {X} \rVert^2 - {r * r})$."
        ],
        [
            Part("x₁, x₂", t / k, "Try α = 0, and test whether the result is feasible.", [wrong_x]),
            Part("α", k - 1, "Stationarity gives (1 + α)x = t.", [wrong_alpha]),
        ],
        [
            rf"Stationarity is $2 ({X} - \mathbf t) + 2 \alpha {X} = 0$, so $(1 + \alpha) {X} = "
            rf"\mathbf t$. First try $\alpha = 0$, which gives ${X} = \mathbf t$, "
            f"of length ${length}$.",
            end,
            "The problem is convex, so the KKT conditions prove that this is the minimum.",
        ],
        steps=[
            _FACTOR,
            _distance_step(length),
            Step(
                "kind",
                "The constraint is",
                r"With $\alpha = 0$, the point is the target itself. Is that feasible?",
                lambda d: "active" if d > r else "inactive",
                "Compare ‖t‖ with the radius, not with its square.",
                options=["active", "inactive"],
            ),
            Step(
                "alpha",
                "α",
                "Use complementary slackness. If you need to, take lengths in step 1.",
                lambda factor, d, kind: (
                    root_of(lambda alpha: factor(alpha) - d / r) if kind == "active" else 0
                ),
            ),
            _point_step(t),
        ],
        working=_working(t, r, k, min(on_circle, Fraction(1))),
    )
