"""Exercises of chapter 9: generalisation."""

from bisect import bisect_left
from typing import Any

import numpy as np

from svmcore import NotSeparableError, fit
from svmcore.exercises import Wrong, exercise, expect, fields, read
from svmcore.theory import risk_bound, vc_bound


@exercise("9.1", fields=[fields.number("VC dimension", "2")])
def vc_dimension_of_intervals(answer: Any) -> str:
    def is_shattered(n: int) -> bool:
        runs = {tuple(range(start, stop)) for stop in range(n + 1) for start in range(stop + 1)}
        return len(runs) == 2**n

    expect.that(
        not str(answer).strip().lower().startswith(("inf", "∞", "oo")),
        "There are infinitely many intervals, but can they give a row of points every labelling?",
    )
    h = max(filter(is_shattered, range(1, 8)))
    mistakes = [
        (h - 1, "You can do better. List every labelling of one more point."),
        (h + 1, "With that many points in a row, try labels that alternate, starting with +1."),
        (2**h, "That counts labellings. The VC dimension counts points."),
    ]
    expect.number(answer, h, mistakes, "Try one point, then one more, until a labelling fails.")
    return "You needed both halves: one set that is shattered, and a reason why no larger one is."


@exercise(
    "9.2", fields=[fields.vector("Labels", "1, -1, -1, -1, 1", ["y₁", "y₂", "y₃", "y₄", "y₅"])]
)
def labelling_that_no_plane_gives(answer: Any) -> str:
    X = np.vstack([np.zeros(3), np.eye(3), np.ones(3)])
    y = read.vector(answer, len(X))
    expect.that((abs(y) == 1).all(), "Each label must be −1 or +1. Use only the signs of the cᵢ.")
    expect.that(np.ptp(y), "A plane that passes beyond all five points gives them one label.")
    try:
        plane = fit(X, y, C=np.inf)
    except NotSeparableError:
        return "The segment from point 1 to point 5 pierces the triangle of the other three."
    raise Wrong(
        f"The plane with w = {read.shown(plane.w.round(2) + 0)} and b = {plane.b:z.3g} gives those "
        "labels. Find numbers with Σcᵢxᵢ = 0 and Σcᵢ = 0."
    )


@exercise("9.3")
def points_for_a_guarantee(answer: Any) -> str:
    def fewest(target: float) -> int:
        sizes = range(10, 10**7)
        return sizes[bisect_left(sizes, True, key=lambda n: risk_bound(0.02, 10, n) <= target)]

    right, given = fewest(0.10), read.number(answer)
    expect.that(given == round(given), "n counts points. Give the exact whole number.")
    mistakes = [
        (fewest(0.12), "The training error uses up part of the 10%."),
        (right - 1, "There the bound is still just above 10%."),
    ]
    advice = "Fewer points are enough." if given > right else "The bound is still above 10% there."
    expect.number(answer, right, mistakes, advice)
    return "That is over a thousand points for each unit of VC dimension."


@exercise(
    "9.4", fields=[fields.number("With 50 features", "7"), fields.number("With 3 features", "4")]
)
def margin_bound_on_paper(answer: Any) -> str:
    radius, norm = 6, 0.4
    D, width = 2 * radius, 2 / norm
    many, few = read.parts(answer, "h for 50 features", "h for 3 features")
    mistakes = [
        (vc_bound(radius, width, 50), "D is the ball's diameter, not its radius."),
        (vc_bound(D, width / 2, 50), "ρ is the margin width, 2/‖w‖, not the margin."),
        (vc_bound(D, width, 50) - 1, "Round D²/ρ² up, and then add 1."),
        ((D / width) ** 2 + 1, "h counts points. The brackets ⌈ ⌉ mean round up."),
        (vc_bound(D, width, 3), "That is the bound for 3 features, not for 50."),
        (vc_bound(D, 1e-6, 50), "That ignores the margin. Take the smaller of the two terms."),
    ]
    expect.number(many, vc_bound(D, width, 50), mistakes, "Find D and ρ first.", bound="≤")
    slips = [
        (vc_bound(D, width), "With 3 features, which term is the smaller?"),
        (vc_bound(D, width, 3) - 1, "The 1 is added after taking the minimum."),
    ]
    expect.number(few, vc_bound(D, width, 3), slips, "Put m₀ = 3 into the margin bound.", bound="≤")
    return "With a million features, the first answer would be the same."


@exercise("9.5", fields=[fields.formula("D²/ρ²", "n - 1", "n")])
def ratio_for_a_memoriser(answer: Any) -> str:
    mistakes = [
        ("n", "Nearly. The ball's centre is not the origin, so its radius is a little under 1."),
        ("(n - 1) / 4", "D is the ball's diameter, not its radius."),
        ("4 * (n - 1)", "ρ is the margin width, 2/‖w‖, not the margin."),
        ("sqrt(n - 1)", "That is D/ρ. Square it."),
        ("1 / (n - 1)", "That is ρ²/D². Turn it upside down."),
        ("n / 2", "√2 is the distance between two images. A ball that holds all n is wider."),
        ("n / 4", "D is the ball's diameter, not its radius, and the radius is a little under 1."),
        ("4 * n", "ρ is the margin width, 2/‖w‖. And the ball's radius is a little under 1."),
        ("(n - 1) / 2", "D = 2R, so D² = 4R². Square the 2 as well."),
        ("2 * (n - 1)", "ρ = 2/‖w‖, so ρ² = 4/‖w‖². Square the 2 as well."),
        ("n * (n - 1)", "Σαᵢ² is ‖w‖² already. Do not square it again."),
        ("4 * (n - 1) / n", "That is D². Divide it by ρ²."),
        ("4 / n", "That is ρ². Find D² too, from the ball's dual."),
        ("n + 1", "Give the ratio alone, without the bound's + 1. The radius is a little under 1."),
    ]
    advice = "Find α and ‖w‖² from the SVM's dual, and β and R² from the ball's."
    expect.formula(answer, "n - 1", "n", mistakes, advice, where={"n": "2 + abs(n)"})
    return "The bound on h grows as fast as n, so more points will never help the risk bound."


_STATEMENTS = {
    "a": "If its risk bound comes to 1.3, it is a poor model.",
    "b": "Leave-one-out makes at most 20 mistakes.",
    "c": "Its true error is at most 10%.",
    "d": "With a linear kernel and a hard margin, multiplying every feature by 10 would leave "
    r"$D^2/\rho^2$ unchanged.",
}


@exercise("9.6", fields=[fields.ticks("The true statements", "b, d", _STATEMENTS)])
def what_the_bounds_say(answer: Any) -> str:
    why = {
        "a": "Look again at (a). Does an upper bound stop the error from being small?",
        "b": "Look again at (b). What happens when a point with α = 0 is left out?",
        "c": "Look again at (c). Is the bound about this model, or about an average over samples?",
        "d": "Look again at (d). What happens to the ball, and to the margin?",
    }
    expect.choices(answer, "bd", why)
    return "A bound limits one quantity, from one side, under its own conditions."


def _in_smallest_rectangle(points: np.ndarray, around: np.ndarray) -> np.ndarray:
    """For each point, whether every rectangle that holds `around` holds it too."""
    return np.all((around.min(axis=0) <= points) & (points <= around.max(axis=0)), axis=-1)


@exercise(
    "9.7",
    fields=[
        fields.points(
            "Step 1: four points that are shattered", "1, 0; -1, 0; 0, 1; 0, -1", list("ABCD")
        ),
        fields.choice("Step 2: the point to label −1", "3", list("12345")),
    ],
)
def vc_dimension_of_rectangles(answer: Any) -> str:
    four, chosen = read.parts(answer, "four points", "the point to label −1")
    X = read.points(four, 4)
    for i, name in enumerate("ABCD"):  # if each can be left out alone, so can any group
        expect.that(
            not _in_smallest_rectangle(X[i], np.delete(X, i, axis=0)),
            f"Every rectangle that holds the other three points holds {name} too. "
            "Each point must be alone in being farthest in some direction.",
        )
    five = np.array([[1, 3], [3, 0], [4, 4], [2, 6], [6, 2]])
    point = read.number(chosen)
    expect.that(point in range(1, 6), "Give the number of a point, from 1 to 5.")
    row = int(point) - 1
    expect.that(
        _in_smallest_rectangle(five[row], np.delete(five, row, axis=0)),
        f"A rectangle can hold the other four and leave out point {row + 1}. "
        "Find the smallest rectangle round all five. Which point does it not need?",
    )
    return "Those are the steps. Now mark your written proof by the scheme in the solution."
