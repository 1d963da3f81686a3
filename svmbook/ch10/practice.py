"""Practice topics of chapter 10: sequential minimal optimisation."""

from fractions import Fraction
from typing import Any

import numpy as np

from svmcore.exercises import Derivation, Draw, Part, Problem, Step, exact, topic
from svmcore.exercises.tex import W, X, added, factor, named, plus, signs, table, tex, typed

from ..practice_shared.point_sets import SIGNS, has_repeats

_MIXED = "The mixed term is −2K₁₂, whatever the labels are."


def _ends(kind: str, fixed: Any, C: int) -> Any:
    """The range of α₂, if the "sum" α₁ + α₂ or the "difference" α₁ − α₂ is fixed."""
    low = fixed - C if kind == "sum" else -fixed
    return exact([max(0, low), min(C, low + C)])


@topic(10, "Two multipliers at a time")
def smo_segment(draw: Draw) -> Problem | None:
    """The segment and the curvature of an SMO step"""
    C, y = draw.integer(4, 10), [draw.choice(SIGNS) for _ in range(2)]
    a1, a2 = draw.integers(1, C - 1, 2)
    p, q = exact([draw.integers(-2, 3, 2) for _ in y])
    same, unlike = _ends("sum", a1 + a2, C), _ends("difference", a1 - a2, C)
    ends, other = (same, unlike) if y[0] == y[1] else (unlike, same)
    eta = (p - q) @ (p - q)
    if not eta:
        return None
    first = rf"{a1 + a2} - \alpha_2" if y[0] == y[1] else rf"\alpha_2 {plus(a1 - a2)}".strip()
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
                "lowest α₂, highest α₂",
                ends,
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
                [(eta + 4 * (p @ q), _MIXED)],
            ),
        ],
        [
            rf"The equality constraint keeps $\alpha_1 y_1 + \alpha_2 y_2$ fixed, so "
            rf"$\alpha_1 = {first}$.",
            rf"Both lie in $[0, {C}]$ exactly when ${ends[0]} \le \alpha_2 \le {ends[1]}$.",
            rf"$\eta = K_{{11}} + K_{{22}} - 2 K_{{12}} = {p @ p} + {q @ q} "
            rf"- 2 \cdot {factor(p @ q)} = {eta}$.",
        ],
        steps=[
            Step(
                "kind",
                "What stays fixed?",
                r"$\alpha_1 y_1 + \alpha_2 y_2$ cannot change. Does that fix the sum of the two "
                "multipliers, or their difference?",
                "sum" if y[0] == y[1] else "difference",
                "Put in the two labels.",
                options=["sum", "difference"],
            ),
            Step(
                "fixed",
                "its value",
                r"Find it: $\alpha_1 + \alpha_2$, or $\alpha_1 - \alpha_2$.",
                lambda kind: a1 + a2 if kind == "sum" else a1 - a2,
                "Use the multipliers in the table.",
            ),
            Step(
                "ends",
                "lowest α₂, highest α₂",
                r"Write $\alpha_1$ in terms of $\alpha_2$, and keep both in $[0, C]$.",
                lambda kind, fixed: _ends(kind, fixed, C),
            ),
            Step(
                "K",
                "K₁₁, K₂₂, K₁₂",
                "Find the kernel values of the pair.",
                exact([p @ p, q @ q, p @ q]),
                "The linear kernel is the dot product.",
            ),
            Step("eta", "η", "Combine them.", lambda K: K @ (1, 1, -2)),
        ],
    )


@topic(10, "Clipping to the box")
def smo_step(draw: Draw) -> Problem | None:
    """One whole step of SMO"""
    C, y = draw.integer(1, 3), exact([draw.choice(SIGNS) for _ in range(3)])
    pair = exact(draw.integers(0, 2 * C, 2)) / 2
    alpha = exact([*pair, -y[2] * (pair @ y[:2])])
    if not 0 < alpha[2] <= C:
        return None
    points = exact([draw.integers(-2, 2, 2) for _ in y])
    w, way = (alpha * y) @ points, exact([y[0], -y[1]])
    wanted, side = (y - points @ w)[:2], points[0] - points[1]
    rooms = [C - a if sign > 0 else a for a, sign in zip(pair, way, strict=True)]
    eta, room = side @ side, min(rooms)
    if has_repeats(points) or wanted[0] <= wanted[1] or not room:
        return None
    t = (wanted[0] - wanted[1]) / eta
    taken = min(t, room)
    new = pair + taken * way
    if t > 2 * room:  # or nearly every step would be clipped
        return None
    labels = "α₁ changes by y₁t, and α₂ by −y₂t, so that Σαᵢyᵢ stays 0."
    box = "That step leaves the box. Cut it short where the first multiplier reaches 0 or C."
    mistakes = [(pair - taken * way, labels)]
    if t > room:
        mistakes.append((pair + t * way, box))
    return Problem(
        {"X": points, "y": y, "alpha": alpha, "C": C},
        [
            f"SMO trains a linear SVM with $C = {C}$, and has reached these multipliers.",
            table({f"{X}_i": points, "y_i": signs(y), r"\alpha_i": alpha}),
            r"Its next step adds $y_1 t$ to $\alpha_1$, and subtracts $y_2 t$ from "
            r"$\alpha_2$. Find "
            "the best $t$ before clipping, and the two multipliers after the clipped step.",
        ],
        [
            Part(
                "t before clipping",
                t,
                "t = (b₁ − b₂)/η, where bₖ = yₖ − w·xₖ.",
                [
                    (-t, "The slope is b₁ − b₂, in this order."),
                    (t * eta, "Divide the slope by the curvature η."),
                ],
            ),
            Part("new α₁, new α₂", new, f"{labels} Both must stay in [0, C].", mistakes),
        ],
        [
            rf"${W} = \sum_i \alpha_i y_i {X}_i = {tex(w)}$. Point $k$ wants the bias $b_k = y_k - "
            rf"{W} \cdot {X}_k$. So $b_1 = {added([y[0], -points[0] @ w])} = {tex(wanted[0])}$ and "
            f"$b_2 = {added([y[1], -points[1] @ w])} = {tex(wanted[1])}$.",
            rf"The curvature is $\eta = \lVert {X}_1 - {X}_2 \rVert^2 = {eta}$. So the peak is at "
            rf"$t = (b_1 - b_2) / \eta = {tex(t)}$.",
            *(
                rf"$\alpha_{k + 1}$ {'rises' if way[k] > 0 else 'falls'}, and reaches "
                f"{C if way[k] > 0 else 0} at $t = {tex(rooms[k])}$."
                for k in range(2)
            ),
            f"So the step is {'clipped to' if t > room else 'not clipped:'} $t = {tex(taken)}$. "
            rf"It gives $(\alpha_1, \alpha_2) = {tex(new)}$.",
        ],
        steps=[
            Step(
                "w",
                "w₁, w₂",
                f"Find the present ${W}$.",
                w,
                "w = Σαᵢyᵢxᵢ, over all three points.",
                [(alpha @ points, "Each term needs its label yᵢ.")],
            ),
            Step(
                "wanted",
                "b₁, b₂",
                "Which bias would put each point of the pair on its margin boundary?",
                lambda w: (y - points @ w)[:2],
                "bₖ = yₖ − w·xₖ.",
                [(lambda w: (points @ w - y)[:2], "The signs are reversed: bₖ = yₖ − w·xₖ.")],
            ),
            Step(
                "eta",
                "η",
                "Find the curvature.",
                eta,
                "η = K₁₁ + K₂₂ − 2K₁₂.",
                [(eta + 4 * points[0] @ points[1], _MIXED)],
            ),
            Step(
                "t",
                "t before clipping",
                "Find the peak of the parabola.",
                lambda wanted, eta: (wanted[0] - wanted[1]) / eta,
            ),
            Step(
                "taken",
                "t after clipping",
                "How much of that step keeps both multipliers in $[0, C]$?",
                lambda t: min(t, room),
                "See which way each multiplier moves, and how far it is from that end of [0, C].",
                [(lambda t: t, box)],
            ),
            Step("new", "new α₁, new α₂", "Take the step.", lambda taken: pair + taken * way),
        ],
        working=Derivation(
            [
                f"w1 = {w[0]}, w2 = {w[1]}",
                *(f"b{k + 1} = {y[k]} - w·{typed(points[k])} = {wanted[k]}" for k in range(2)),
                f"η = {eta}",
                f"t = (b1 - b2)/η = {t}",
                f"s = {taken}",
                f"α1 = {new[0]}, α2 = {new[1]}",
            ],
            {
                "w1": w[0],
                "w2": w[1],
                "b1": wanted[0],
                "b2": wanted[1],
                "eta": eta,
                "t": t,
                "s": taken,
                "alpha1": new[0],
                "alpha2": new[1],
            },
            mistakes=[
                ("t = (b2 - b1)/η", "The slope is b₁ − b₂, in this order."),
                (f"η = {eta + 4 * points[0] @ points[1]}", _MIXED),
                (f"s = {t}", box),
            ],
            goal="alpha1 alpha2",
            advice=f"w is the present ${W}$, and b1 and b2 are the biases that the points want. "
            "Write t for the step before clipping, s for the step after it, and α1 and α2 for "
            "the new multipliers.",
        ),
    )


@topic(10, "The KKT gap")
def smo_pair(draw: Draw) -> Problem | None:
    """Choose the maximal violating pair"""
    C, y = draw.integer(2, 5), np.array(draw.shuffled([-1, -1, -1, 1, 1, 1]))
    alpha = np.array([draw.choice([0, C, draw.integer(1, C - 1)]) for _ in y])
    if alpha @ y or not alpha.any():
        return None
    wanted = exact(draw.shuffled(range(-8, 9))[:6]) / 2
    up, down = np.where(y > 0, alpha < C, alpha > 0), np.where(y > 0, alpha > 0, alpha < C)
    norm_squared = (alpha * y) @ (y - wanted)  # of w. If it is positive, some kernel gives these bᵢ
    if not up.any() or not down.any() or norm_squared <= 0:
        return None

    def steepest(up: Any, down: Any) -> Any:
        ends = max(wanted[up]), min(wanted[down])
        return exact([list(wanted).index(end) + 1 for end in ends])

    def slope(pair: Any) -> Fraction:
        biases = dict(enumerate(wanted, start=1))
        return biases[pair[0]] - biases[pair[1]]

    pair, everyone = steepest(up, down), np.full(6, True)
    gap = wanted[up].max() - wanted[down].min()
    if gap <= 0:
        return None
    stuck = "A point cannot move in a direction that takes its α out of [0, C]."
    return Problem(
        {"y": y, "alpha": alpha, "wanted": wanted, "C": C},
        [
            f"SMO is running with $C = {C}$. Each point wants the bias $b_i = y_i - "
            rf"{W} \cdot \varphi({X}_i)$.",
            table({"y_i": signs(y), r"\alpha_i": exact(alpha), "b_i": wanted}),
            r"The next step raises $\alpha_i y_i$ and lowers $\alpha_j y_j$. Find the maximal "
            "violating pair $i$ and $j$, and the KKT gap.",
        ],
        [
            Part(
                "i, j",
                pair,
                "i wants the highest bias of the points that can go up, and j the lowest of those "
                "that can go down.",
                [
                    (steepest(everyone, everyone), stuck),
                    (pair[::-1], "Give first the point that goes up."),
                ],
            ),
            Part(
                "KKT gap",
                gap,
                "The gap is bᵢ − bⱼ for that pair.",
                [(wanted.max() - wanted.min(), stuck)],
            ),
        ],
        [
            r"$\alpha y$ can go up if $y = +1$ and $\alpha < C$, or if $y = -1$ and $\alpha > 0$. "
            f"That holds for {named(up)}. Of these, point {pair[0]} wants the highest bias.",
            r"It can go down if $y = +1$ and $\alpha > 0$, or if $y = -1$ and $\alpha < C$. That "
            f"holds for {named(down)}. Of these, point {pair[1]} wants the lowest bias.",
            f"The gap is $b_{pair[0]} - b_{pair[1]} = "
            f"{added([wanted[up].max(), -wanted[down].min()])} "
            f"= {tex(gap)}$. It is positive, so SMO goes on.",
        ],
        steps=[
            Step(
                "up",
                "can go up",
                r"For which points can $\alpha y$ rise?",
                up,
                "For a negative point, αy rises when α falls.",
                [(alpha < C, "For a negative point, αy rises when α falls.")],
                points=6,
            ),
            Step(
                "down",
                "can go down",
                "For which can it fall?",
                down,
                "For a negative point, αy falls when α rises.",
                [(alpha > 0, "For a negative point, αy falls when α rises.")],
                points=6,
            ),
            Step(
                "pair",
                "i, j",
                "Take one point from each list, so that $b_i - b_j$ is largest.",
                steepest,
            ),
            Step("gap", "KKT gap", "By how much do the two disagree?", slope),
        ],
    )
