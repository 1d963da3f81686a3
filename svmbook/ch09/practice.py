"""Practice topics of chapter 9: generalisation."""

from fractions import Fraction
from math import ceil
from typing import Any

import numpy as np

from svmcore.drawing import Line, Scene, shapes
from svmcore.exercises import Draw, Part, Problem, Step, exact, points_part, topic
from svmcore.exercises.tex import NORM, W, X, Z, matrix, named, plus, products, tex

from ..practice_shared.hard_margin import TRAINED, written_function
from ..practice_shared.pictures import on_grid, squared_paper
from ..practice_shared.point_sets import Fitted, separable
from ..practice_shared.two_equations import solved


@topic(9, "A margin limits capacity")
def margin_bound(draw: Draw) -> Problem:
    """Vapnik's bound on the VC dimension"""
    radius = draw.integer(2, 6)
    norm = Fraction(draw.integer(1, 5), draw.integer(2, 4))
    m = draw.choice([3, 5, 10, 50, 100])
    ratio = (radius * norm) ** 2
    h, other = min(ceil(ratio), m) + 1, max(ceil(ratio), m) + 1
    return Problem(
        {"radius": radius, "norm": norm, "m": m},
        [
            f"Points with $m_0 = {m}$ features lie in a ball of radius {radius}. Before seeing "
            rf"them, we allow only canonical hyperplanes with ${NORM} \le {tex(norm)}$.",
            r"Vapnik's bound is $h \le \min(\lceil D^2 / \rho^2 \rceil, m_0) + 1$, with $D$ the "
            r"diameter and $\rho$ the least margin width. Find $D^2 / \rho^2$, and the bound.",
        ],
        [
            Part(
                "D²/ρ²",
                ratio,
                "The margin width is 2/‖w‖.",
                [
                    (ratio / 4, "D is the diameter, which is twice the radius."),
                    (ratio * 4, "ρ is the margin width 2/‖w‖, not the margin 1/‖w‖."),
                ],
            ),
            Part(
                "bound on h",
                h,
                "Round D²/ρ² up, compare it with the dimension, and add 1.",
                [(other, "Take the smaller of the two numbers.")],
                bound="≤",
            ),
        ],
        [
            rf"$D = {2 * radius}$ and $\rho = 2 / {NORM} = {tex(2 / norm)}$. "
            rf"So $D^2 / \rho^2 = {tex(ratio)}$.",
            rf"$h \le \min({ceil(ratio)}, {m}) + 1 = {h}$. Here the "
            f"{'margin' if ceil(ratio) < m else 'dimension'} sets the limit.",
        ],
        steps=[
            Step(
                "D",
                "D",
                "Find the diameter of the ball.",
                2 * radius,
                "The diameter is twice the radius.",
                [(radius, "That is the radius. The diameter is twice as long.")],
            ),
            Step(
                "rho",
                "ρ",
                "Find the least margin width.",
                2 / norm,
                "The margin width is 2/‖w‖.",
                [(1 / norm, "ρ is the margin width 2/‖w‖, not the margin 1/‖w‖.")],
            ),
            Step("ratio", "D²/ρ²", "Divide, and square.", lambda D, rho: (D / rho) ** 2),
            Step(
                "h", "bound on h", "Put that into the bound.", lambda ratio: min(ceil(ratio), m) + 1
            ),
        ],
    )


def _nearest_of_hulls(model: Fitted, numbers: Any) -> tuple[Any, Any, str]:
    """The closest points p and q of the positive and the negative hull, and where they lie."""
    on, across = model.margins == 1, 2 * model.w / (model.w @ model.w)
    along = model.X @ exact([-model.w[1], model.w[0]])
    for row in np.flatnonzero(on):
        label, corner = int(model.y[row]), exact(model.X[row])
        facing = sorted(np.flatnonzero(on & (model.y != label)), key=lambda other: along[other])
        if not along[facing[0]] <= along[row] <= along[facing[-1]]:
            continue
        foot = corner - label * across
        ends = sorted(numbers[[facing[0], facing[-1]]])
        place = f"the foot of its perpendicular on the edge from point {ends[0]} to point {ends[1]}"
        for other in facing:
            if along[other] == along[row]:
                place = f"point {numbers[other]}"
        p, q = (corner, foot) if label > 0 else (foot, corner)
        return p, q, f"point {numbers[row]} and {place}"
    raise AssertionError("In the plane, one of the closest points is a corner of its hull.")


def _refit(model: Fitted, row: int, after: Fitted) -> str:
    """How the SVM without one point is found by hand, and what it says of that point."""
    p, q, where = _nearest_of_hulls(after, np.delete(np.arange(len(model.y)), row) + 1)
    score = model.X[row] @ after.w + after.b
    return (
        f"**Without point {row + 1}**, the hulls come closest at {where}. So "
        rf"$\mathbf p = {tex(p)}$, $\mathbf q = {tex(q)}$ and $\lVert \mathbf p - \mathbf q "
        rf"\rVert^2 = {tex((p - q) @ (p - q))}$, which gives ${written_function(after)}$. The five "
        f"points have $y f = {tex(after.margins)}$. None is below 1, so this is the SVM. At point "
        f"{row + 1}, $f = {products(after.w, exact(model.X[row]))} {plus(after.b)} = {tex(score)}$ "
        f"and the label is ${model.y[row]:+}$: "
        f"{'an error' if model.y[row] * score < 0 else 'correct'}."
    )


@topic(9, "A bound that counts support vectors")
def leave_one_out(draw: Draw) -> Problem | None:
    """On a picture: find the leave-one-out errors"""
    model = separable(draw, 3)
    if not model.is_clear():
        return None
    on, margins = model.margins == 1, model.margins
    refits = {row: model.without(row) for row in np.flatnonzero(on).tolist()}
    for row, after in refits.items():
        margins[row] = model.y[row] * (model.X[row] @ after.w + after.b)
    wrong = margins < 0
    if not wrong.any() or 5 * abs(margins).min() < 1:
        return None

    def picture(solved: bool) -> Scene:
        paper = squared_paper()
        planes = [(m.w.astype(float), float(m.b)) for row, m in refits.items() if wrong[row]]
        lines = Line([shapes.straight(paper, *plane) for plane in planes], "second", 3, "dotted")
        if solved:
            return on_grid(model.X, model.y, (model.w, model.b), lines)
        return on_grid(model.X, model.y, (model.w, model.b))

    return Problem(
        {"X": model.X, "y": model.y},
        [
            f"{TRAINED} In leave-one-out, each point in turn is left out, and is then classified "
            "by an SVM trained on the other five.",
            "Which points are misclassified when they are left out?",
        ],
        [
            points_part(
                "misclassified when left out",
                wrong,
                "Cover one support vector, draw the new decision boundary, and see its side.",
                [(on, "Those are all the support vectors. They only give an upper bound.")],
            )
        ],
        [
            "Without a point that is not a support vector, the solution stays the same, and that "
            f"point is classified correctly. So test only {named(on)}.",
            r"To train by hand, find the closest points $\mathbf p$ and $\mathbf q$ of "
            r"the positive "
            rf"and the negative convex hull. Then ${W} = 2 (\mathbf p - \mathbf q) / \lVert "
            r"\mathbf p - \mathbf q \rVert^2$, and $b$ follows from $f(\mathbf p) = 1$.",
            *(_refit(model, row, after) for row, after in refits.items()),
            f"So only {named(wrong)} {'fails' if wrong.sum() == 1 else 'fail'}. The leave-one-out "
            f"error is {wrong.sum()}/6, and the bound from the support vectors is {on.sum()}/6.",
        ],
        picture,
        steps=[
            Step(
                "support",
                "support vectors",
                "First find the support vectors.",
                on,
                "They lie on the margin boundaries.",
                points=6,
            ),
            Step(
                "safe",
                "sure to be right",
                "Which points are sure to be classified correctly, with no need to train again?",
                lambda support: ~support,
                "Leaving out a point that is not a support vector does not change the solution.",
                points=6,
            ),
            Step(
                "errors",
                "misclassified when left out",
                "Cover each other point in turn. The new decision boundary lies halfway "
                "between the "
                "convex hulls that remain. Is the covered point on its wrong side?",
                lambda safe: wrong & ~safe if (wrong & ~safe).any() else None,
            ),
            Step(
                "rate",
                "leave-one-out error",
                "Give the errors as a fraction of all the points.",
                lambda errors: Fraction(int(errors.sum()), 6),
                "Divide by the number of points, not by the number of support vectors.",
            ),
        ],
    )


@topic(9, "The ball in feature space (optional)")
def enclosing_ball(draw: Draw) -> Problem | None:
    """The smallest ball, from kernel values alone"""
    images = np.array([draw.integers(-2, 2, 3) for _ in range(4)])
    sides = images[1:3] - images[0]
    inner = sides @ sides.T
    if not 0 < inner[0, 1] < inner.diagonal().min():  # an acute triangle: all three touch the ball
        return None
    shares = solved(inner, inner.diagonal()) / 2
    beta, gram = exact([1 - shares.sum(), *shares]), exact(images @ images.T)
    K, row, own = gram[:3, :3], gram[3, :3], gram[3, 3]
    centre, mean = beta @ K @ beta, beta @ K.diagonal()
    radius, distance = mean - centre, own - 2 * beta @ row + centre
    if max(share.denominator for share in beta) > 10 or distance == radius:
        return None
    return Problem(
        {"gram": gram},
        [
            f"Three points have the Gram matrix $K = {matrix(K)}$. The smallest ball around their "
            rf"images has the centre $\mathbf c = \sum_i \beta_i \varphi({X}_i)$, with "
            rf"$\boldsymbol\beta = {tex(beta)}$.",
            f"A new point has the values $K({X}_i, {Z}) = {tex(row)}$ and $K({Z}, {Z}) = {own}$. "
            rf"Find the ball's $R^2$, and the squared distance from $\varphi({Z})$ to the centre.",
        ],
        [
            Part(
                "R²",
                radius,
                "R² = ΣβᵢKᵢᵢ − ‖c‖², and ‖c‖² = ΣΣβᵢβⱼKᵢⱼ.",
                [(mean, "Subtract ‖c‖²: the centre is not at the origin.")],
            ),
            Part(
                "squared distance",
                distance,
                "Expand ‖φ(z) − c‖² into three dot products.",
                [
                    (distance - centre, "The term ‖c‖² is missing."),
                    (distance + beta @ row, "The mixed term appears twice: −2c·φ(z)."),
                ],
            ),
        ],
        [
            rf"The dot products $\mathbf c \cdot \varphi({X}_i)$ are the entries of "
            rf"$K \boldsymbol\beta = {tex(K @ beta)}$. So $\lVert \mathbf c \rVert^2 = "
            f"{products(beta, K @ beta)} = {tex(centre)}$.",
            r"A point with $\beta_i > 0$ lies on the sphere. From the first one, "
            rf"$R^2 = K_{{11}} - 2 \, \mathbf c \cdot \varphi({X}_1) + \lVert \mathbf c \rVert^2 = "
            rf"{K[0, 0]} {plus(-2 * K[0] @ beta)} {plus(centre)} = {tex(radius)}$.",
            rf"In the same way, $\mathbf c \cdot \varphi({Z}) = {products(beta, row)} = "
            f"{tex(beta @ row)}$, and the squared distance is ${own} {plus(-2 * beta @ row)} "
            f"{plus(centre)} = {tex(distance)}$. So the new point is "
            f"{'inside' if distance < radius else 'outside'} the ball.",
        ],
        steps=[
            Step(
                "pulls",
                "c·φ(x₁), c·φ(x₂), c·φ(x₃)",
                r"Multiply $K$ by $\boldsymbol\beta$.",
                K @ beta,
                "Take the dot product of each row of K with β.",
            ),
            Step(
                "centre",
                "‖c‖²",
                r"Weight those by $\boldsymbol\beta$, and add.",
                lambda pulls: beta @ pulls,
                "c·c = Σβᵢ c·φ(xᵢ).",
            ),
            Step(
                "radius",
                "R²",
                r"Use the dual: $R^2 = \sum_i \beta_i K_{ii} - \lVert \mathbf c \rVert^2$.",
                lambda centre: mean - centre,
            ),
            Step("pull", "c·φ(z)", "Now take the new point.", beta @ row, "c·φ(z) = ΣβᵢK(xᵢ, z)."),
            Step(
                "distance",
                "squared distance",
                rf"Expand $\lVert \varphi({Z}) - \mathbf c \rVert^2$.",
                lambda centre, pull: own - 2 * pull + centre,
            ),
        ],
    )
