"""Exercises of chapter 3: the closest point on a circle."""

from typing import TYPE_CHECKING, Any

import numpy as np

from svmcore.exercises import exercise, expect, fields, read, rounding

from . import working

if TYPE_CHECKING:
    from svmcore.drawing import Scene

_MORE_DIGITS = "That is close. If you rounded, give exact values or three significant figures."


@exercise(
    "3.1",
    fields=[fields.vector("Nearest point", "3/5, -4/5", ["x", "y"]), fields.number("α", "4")],
    working=working.NEAREST,
)
def nearest_on_paper(answer: Any) -> str:
    target = np.array([3, -4])
    d = np.linalg.norm(target)
    point, alpha = read.parts(answer, "[x, y]", "alpha")
    mistakes = [
        (-target / d, "That is the farthest point. It is stationary too: compare E at the two."),
        (target, "That is the target. The point must be on the circle."),
        (target / d**2, "That is not on the circle. The constraint gives (1 + α)², not 1 + α."),
        (np.sign(target) / np.sqrt(2), "x and y had the same size only because 2 and 2 do."),
        (abs(target) / d, "A sign is lost. x and y are the target's coordinates over 1 + α."),
        (target[::-1] / d, "x and y are swapped."),
        (target / abs(target).sum(), "That is not on the circle. It needs x² + y² = 1."),
        (target / (d - 1), "That is not on the circle. Divide the target by 1 + α, not by α."),
        (target - target / d, "That is the step from the nearest point to the target."),
    ]
    expect.array(point, target / d, mistakes, "Write x and y in terms of α, then use g = 0.")
    slips = [
        (d, "That is 1 + α."),
        (-d - 1, "That α belongs to the farthest point."),
        (1 - d, "Check the sign of α: F = E + α(x² + y² − 1)."),
        (d + 1, "To get α from 1 + α, subtract 1."),
        (d**2, "That is (1 + α)²."),
        (d**2 - 1, "Take the square root of (1 + α)² before you subtract 1."),
        ((d - 1) ** 2, "That is the value of E, not α."),
        (2 * (d - 1), "The derivative of αx² is 2αx, with a factor 2."),
        ((d - 1) / 2, "The derivative of E has a factor 2 as well."),
    ]
    expect.number(alpha, d - 1, slips, "Put the nearest point into ∂F/∂x = 0.")
    return "Once again the nearest point lies on the way from the centre to the target."


def _target_and_radius(answer: Any) -> tuple[np.ndarray, float]:
    point, size = read.parts(answer, "[p, q]", "R")
    target, radius = read.vector(point, 2), read.number(size)
    expect.that(radius > 0, "The radius must be positive.")
    expect.that(target.any(), "At the centre, no one point is the nearest.")
    return target, radius


def _your_circle(answer: Any) -> "Scene":
    from svmcore.drawing import Line, Mark, Panel, Points, Scene, shapes

    target, radius = _target_and_radius(answer)
    rim = shapes.circle((0, 0), radius)
    nearest = radius * target / np.linalg.norm(target)
    drawn: dict[str, Mark] = {
        "your circle": Line(rim, "second", 2.6),
        "your target": Points([target], "accent", "diamond", size=1.3),
        "nearest": Points([nearest], "ink", "star", size=1.3),
    }
    panel = Panel(*shapes.around([*rim, target]), size=(480, 300), xlabel="x", ylabel="y")
    panel.add(Line([target, nearest], "muted", 1.2, "dashed"), *drawn.values())
    return Scene([panel], "Your circle, your target and the point nearest to it.", legend=drawn)


@exercise(
    "3.2",
    picture=_your_circle,
    fields=[
        fields.group(
            "Your target and circle",
            fields.vector("Target", "0.6, 0.8", ["p", "q"]),
            fields.number("Radius R", "4"),
        )
    ],
)
def from_the_multiplier(answer: Any) -> str:
    target, radius = _target_and_radius(answer)
    wanted, gap = -3 / 4, 3
    d, room = np.linalg.norm(target), np.linalg.norm(rounding.leeway(target))
    expect.that(target.all(), "Keep the target off both axes.")
    expect.that(d < radius, "Here α is negative. Which side of the circle must the target be on?")
    alpha = d / radius - 1
    advice = _MORE_DIGITS if abs(alpha - wanted) < 0.01 else "Which ratio d/R do you need?"
    expect.that(
        abs(d - (1 + wanted) * radius) <= room, f"Your nearest point has α = {alpha:.4g}. {advice}"
    )
    expect.that(
        abs(radius - d - gap) <= room,
        f"α is right, but the nearest point is {radius - d:.3g} away. Keep d/R, and rescale.",
    )
    return "Only the target's distance from the centre matters, not its direction."


@exercise("3.3", fields=[fields.formula("α", "2(d - R)", "d R")])
def multiplier_of_the_length(answer: Any) -> str:
    mistakes = [
        ("d/R - 1", "That is α, for the squared constraint. This constraint has another gradient."),
        ("d - R", "A factor is missing. E is still the squared distance."),
        ("2*Abs(d - R)", "Try a target inside the circle. Which sign must α have there?"),
        ("-2*(d + R)", "That belongs to the farthest point."),
        ("2*(d/R - 1)", "The new gradient is a unit vector. Did you divide x by its length?"),
    ]
    advice = "Write ∇E and the new ∇g as multiples of the unit vector t/d."
    expect.formula(answer, "2*(d - R)", "d R", mistakes, advice, positive="d R")
    return "The same circle and the same point, but this multiplier is per unit of radius."


@exercise("3.4", fields=[fields.formula("Q(α)", "α*d^2/(1 + α) - α", "alpha d")])
def dual_of_the_disc(answer: Any) -> str:
    objective = "(alpha*d/(1 + alpha))**2"
    penalty = "alpha*((d/(1 + alpha))**2 - 1)"
    mistakes = [
        (objective, "That is E at the lowest point of F. Add αg, which need not be zero there."),
        (f"{objective} + {penalty} + alpha", "You lost the −1 in g."),
        (f"{objective} - {penalty}", "F is E + αg. You subtracted αg."),
        ("(d - 1)**2", "That is the largest value of Q when d > 1. Give Q for every α ≥ 0."),
    ]
    advice = "Put x = t/(1 + α) into both E and αg, and use ‖t‖ = d."
    expect.formula(
        answer, f"{objective} + {penalty}", "alpha d", mistakes, advice, positive="alpha d"
    )
    return "Its slope is g at the lowest point of F, so it climbs until that point is feasible."


@exercise(
    "3.5",
    fields=[
        fields.number("α at the nearest point", "1/2"),
        fields.number("α at the other point", "3/2"),
        fields.choice("Is the problem convex?", "no", ["yes", "no"]),
    ],
)
def outside_the_disc(answer: Any) -> str:
    d = np.linalg.norm([0.3, 0.4])
    first, second, convex = read.parts(answer, "alpha_nearest", "alpha_other", "convex")
    advice = "Stationarity gives x in terms of α and t. Put that into g = 0, and keep both roots."
    for given, alpha in (first, 1 - d), (second, 1 + d):
        mistakes = [
            (2 - alpha, "That is one of the two multipliers. Which belongs to the nearest point?"),
            (-alpha, "That is for g = x² + y² − 1. Here g has the opposite sign."),
            (1 - alpha, "That is the value of 1 − α."),
        ]
        expect.number(given, alpha, mistakes, advice)
    why = "In a convex problem, what is true of every KKT point?"
    expect.choice(convex, "no", {"yes": why})
    return "Without convexity, the KKT conditions give only candidates."


def _half_plane(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, float]:
    """A target well clear of the boundary, where a solver's last digits would decide."""
    target, w = rng.uniform(1, 3, (2, 2)).round(1) * rng.choice([-1, 1], (2, 2))
    return target, w, round(rng.choice([-3, 2, 5]) - w @ target, 1)


@exercise("3.6")
def half_plane_in_cvxpy(answer: Any) -> str:
    def solving(
        excess: Any = lambda f: max(f, 0), multiplier: Any = lambda f, w: 2 * f / (w @ w)
    ) -> Any:
        def nearest(t: np.ndarray, w: np.ndarray, b: float) -> tuple[np.ndarray, float]:
            f = excess(w @ t + b)
            return t - f * w / (w @ w), multiplier(f, w)

        return nearest

    mistakes = [
        (solving(lambda f: f), "That is the nearest point of the line. Use an inequality."),
        (
            solving(lambda f: min(f, 0), lambda f, w: -2 * f / (w @ w)),
            "That is the other side of the line. Turn the inequality round.",
        ),
        (
            solving(multiplier=lambda f, w: 1 / np.linalg.norm(w) if f > 0 else 0.0),
            "The point is right, but α is for the plain distance. Minimise its square.",
        ),
        (
            solving(multiplier=lambda f, w: f * f / (w @ w)),
            "The point is right, but the second result is E. α is the constraint's dual_value.",
        ),
        (
            solving(multiplier=lambda f, w: f / (w @ w)),
            "The point is right, but α is half its size.",
        ),
    ]
    advice = "Minimise the squared distance from t, and return the point and then its multiplier."
    expect.function(answer, solving(), _half_plane, mistakes, advice, tolerance=2e-3)
    return "One linear constraint. The support vector machine has one for each training point."


@exercise(
    "3.7",
    fields=[
        fields.formula("(a) k", "-α", "alpha"),
        fields.formula("(b) E", "k", "k"),
        fields.number("(c) Least value", "1"),
    ],
)
def smallest_eigenvalue(answer: Any) -> str:
    factor, value, least = read.parts(answer, "k", "E", "least")
    mistakes = [
        ("alpha", "Check the sign: ∇E + α∇g = 0, so the term with α changes sides."),
        ("-2*alpha", "∇E has a factor 2, as ∇g has."),
    ]
    expect.formula(factor, "-alpha", "alpha", mistakes, "Write ∇E as a matrix times x.")
    slips = [("k**2", "A appears only once in E, so k does too.")]
    expect.formula(value, "k", "k", slips, "Replace Ax in E, and use the constraint.")
    smallest, largest = np.linalg.eigvalsh([[5, 2], [2, 2]])
    others = [
        (largest, "That is the greatest value. Both eigenvalues are stationary values."),
        (np.linalg.eigvalsh([[5, 4], [4, 2]])[0], "The term 4xy is shared by two entries of A."),
        (2, "That is E at (0, 1). The term in xy makes other points lower."),
    ]
    expect.number(least, smallest, others, "Write down A, and find its eigenvalues.")
    return "Now mark your written proof by the scheme in the solution."
