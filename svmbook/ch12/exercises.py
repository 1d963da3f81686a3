"""Exercises of chapter 12: loss and regularisation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmcore.exercises import exercise, expect, fields, read


@exercise(
    "12.1",
    fields=[fields.number("λ for 50 points", "0.01"), fields.number("C for 400 points", "0.25")],
)
def from_c_to_lambda(answer: Any) -> str:
    n, C, more = 50, 2, 400
    lam, new_C = read.parts(answer, "lam", "C")
    mistakes = [
        (1 / C, "That λ stands beside the sum of the losses. Ours stands beside their mean."),
        (1 / (2 * C), "That is Bishop's λ. This chapter has the mean loss, and λ/2."),
        (1 / (2 * n * C), "Our regulariser is (λ/2)‖w‖², so the ½ is there already."),
        (C / n, "A large C means a small λ, so C belongs below the line."),
        (n * C, "That is 1/λ."),
    ]
    expect.number(lam, 1 / (n * C), mistakes, "For λ, divide the soft-margin objective by nC.")
    mistakes = [
        (C, "With the same C, a sum of more losses would count for more."),
        (C * more / n, "The product nC must stay the same, so C must fall."),
    ]
    expect.number(new_C, C * n / more, mistakes, "Solve λ = 1/(nC) for C, with the new n.")
    return "So with a fixed C, more data means a smaller λ."


@exercise(
    "12.2",
    fields=[
        fields.number("mean 0–1 loss", "1/4"),
        fields.number("mean hinge loss", "7/8"),
        fields.number("mean squared hinge loss", "37/16"),
        fields.number("mean perceptron loss", "1/2"),
    ],
)
def mean_losses(answer: Any) -> str:
    y, f = np.array([1, 1, -1, -1]), np.array([2, 0.5, 2, -1])

    def means(z: np.ndarray) -> np.ndarray:
        hinge = np.maximum(0, 1 - z)
        return np.mean([z <= 0, hinge, hinge**2, np.maximum(0, -z)], axis=1)

    z = y * f
    right, unsigned = means(z), means(f)
    particular: list[list[tuple[Any, str]]] = [
        [(np.mean(z < 1), "A point with 0 < z < 1 is not an error.")],
        [],
        [
            (right[1] ** 2, "Square each hinge loss before taking the mean."),
            (np.mean((1 - z) ** 2), "With z > 1, the square is of 0."),
        ],
        [],
    ]
    # Without the labels, the 0–1 loss happens to come out right.
    for i, given in enumerate(read.parts(answer, "0–1", "hinge", "squared hinge", "perceptron")):
        mistakes = [
            *particular[i],
            (len(y) * right[i], "That is one of the sums. Divide it by the number of points."),
        ]
        if unsigned[i] != right[i]:
            mistakes.append((unsigned[i], "The labels are missing. A loss depends on z = y·f."))
        expect.number(given, right[i], mistakes, "Find z = y·f for each point, then its loss.")
    return "One point supplies nearly all of the squared hinge loss."


@exercise("12.3", fields=[fields.formula("α", "C/(1 + exp(z))", "C z")])
def logistic_multiplier(answer: Any) -> str:
    mistakes = [
        ("-C / (1 + exp(z))", "That is C times the slope. α has the opposite sign."),
        ("1 / (1 + exp(z))", "That is minus the slope. The factor C is missing."),
        ("C / (1 + exp(-z))", "That α grows with z. Include the derivative of the inner 1 + e⁻ᶻ."),
        ("-C / (1 + exp(-z))", "Multiply by the derivative of the inner function 1 + e⁻ᶻ."),
        ("C * exp(-z)", "The logarithm is missing: the derivative of ln u is u′/u."),
        ("-C * log(1 + exp(-z))", "α comes from the slope of the loss, not from its value."),
    ]
    hint = "Differentiate ln(1 + e⁻ᶻ) by the chain rule, and multiply by −C."
    expect.formula(answer, "C / (1 + exp(z))", "C z", mistakes, hint, positive="C")
    return "It is never 0, so logistic regression needs every training point."


_CHANGES = {
    "a": "Raise $C$.",
    "b": r"Raise $\lambda$.",
    "c": "Collect more training points.",
    "d": "Add more features.",
    "e": "Put each training point into the training set twice, and keep $C$.",
}


@exercise("12.4", fields=[fields.ticks("Changes that lower the variance", "b, c", _CHANGES)])
def less_variance(answer: Any) -> str:
    why = {
        "a": "Look at (a) again. Does a larger C follow one sample more closely, or less?",
        "b": "Look at (b) again. Which term of the objective does λ multiply?",
        "c": "Look at (c) again. Do two large samples differ more than two small ones, or less?",
        "d": "Look at (d) again. More features give more ways to fit the noise of one sample.",
        "e": "Look at (e) again. Copies double the sum of the losses. Which change of C does that?",
    }
    expect.choices(answer, "bc", why)
    return "A larger λ adds statistical bias in exchange. More data does not."


@exercise("12.5", fields=[fields.vector("After the pass", "1, 3, 1", ["w₁", "w₂", "b"])])
def one_pass(answer: Any) -> str:
    X, y = np.array([[1, 1], [2, -1], [3, 1], [2, 1]]), np.array([1, -1, -1, 1])

    def run(is_mistake: Callable[[np.ndarray, float], Any], feature: int = 1) -> np.ndarray:
        v = np.zeros(3)
        for row in y[:, None] * np.column_stack([X, np.full(len(y), feature)]):
            if is_mistake(v, v @ row):
                v = v + row
        return v

    right = run(lambda v, z: z <= 0)
    on_the_boundary = "A point with y·f = 0 counts as a mistake, at any time."
    mistakes = [
        (run(lambda v, z: z < 0), on_the_boundary),
        (run(lambda v, z: z < 0 or not v.any()), on_the_boundary),
        (run(lambda v, z: True), "Update only at a mistake, and judge by the newest w and b."),
        (run(lambda v, z: z <= 0, feature=0), "Each mistake changes b too, by the label."),
        (right * [1, 1, -1], "Check the sign of b: f(x) = w·x + b."),
    ]
    expect.array(answer, right, mistakes, "At each mistake, add y·x to w and y to b.")
    return "Points 2 and 3 are wrong at the end of this pass, so more passes would follow."


@exercise("12.6", fields=[fields.formula("Bound on the updates", "(R^2 + 2)/M^2", "R M")])
def updates_with_a_margin(answer: Any) -> str:
    mistakes = [
        ("R**2 / M**2", "That needs y·f ≤ 0 at each update. The middle term can now be positive."),
        ("(R**2 + 1) / M**2", "The middle term of the square is twice y·f."),
        ("(R**2 + 2) / M", "Step 1 bounds the length. Square it before you compare."),
        ("(R + 1)**2 / M**2", "Bound the middle term by the update's condition, not by R."),
        ("M**2 / (R**2 + 2)", "That is upside down. A wider margin must mean fewer updates."),
    ]
    hint = "By how much can one update raise the squared length now?"
    expect.formula(answer, "(R**2 + 2) / M**2", "R M", mistakes, hint, positive="R M", bound="≤")
    return "This perceptron stops too, and then its hinge loss is 0."


@exercise("12.7", fields=[fields.vector("Subgradients", "1/8, 3/8", ["lowest", "highest"])])
def interval_of_subgradients(answer: Any) -> str:
    yx, lam, w = np.array([4, 1, 0.5, 2]), 0.5, 1
    slopes = -np.array([yx[yx * w <= 1].sum(), yx[yx * w < 1].sum()]) / len(yx)
    right = lam * w + slopes
    mistakes = [
        (slopes, "That is the loss alone. Add the derivative of the regulariser."),
        (lam * w + len(yx) * slopes, "P has the mean of the losses. Divide their part by n."),
        (lam * w / 2 + slopes, "The derivative of (λ/2)w² is λw."),
        (lam * w - slopes[::-1], "The hinge loss falls as z rises, so its slope is negative."),
        (right[::-1], "The lowest and the highest value have changed places."),
    ]
    expect.array(answer, right, mistakes, "Which point has z = 1, and which has z < 1?")
    return "The interval does not contain 0, so this w is not the minimum."


@exercise("12.8", fields=[fields.vector("After the step", "1, -9/4, -1/4", ["w₁", "w₂", "b"])])
def one_step(answer: Any) -> str:
    v = np.array([2, -1, 0.25])
    x = np.array([1, 3, 1])
    label = -1
    lam = 0.5
    t = 4

    def shrunk(by: float) -> np.ndarray:
        return v * [1 - by, 1 - by, 1]

    update = label * x / (lam * t)
    mistakes = [
        (shrunk(1 / t), "The point is classified correctly, but is it outside the margin?"),
        (v, "That is what the perceptron does. Here the test is y·f < 1, and w always shrinks."),
        (v + update, "The regulariser is missing: w shrinks at every step."),
        (v * (1 - 1 / t) + update, "b has no regulariser, and does not shrink."),
        (shrunk(1 / t) - update, "Check the sign: the update adds η·y·x, and y is −1."),
        (shrunk(lam / t) + lam * update, "The step size is 1/(λt), not 1/t."),
    ]
    expect.array(answer, shrunk(1 / t) + update, mistakes, "Find y·f first, and then η.")
    return "The perceptron would have made no update at this point."


@exercise("12.9")
def logistic_step(answer: Any) -> str:
    def rule(
        part: Callable[[float], Any] = lambda z: 1 / (1 + np.exp(z)),
        shrinks_w: bool = True,
        shrinks_b: bool = False,
    ) -> Any:
        def step(w: np.ndarray, b: float, x: np.ndarray, label: int, lam: float, t: int) -> Any:
            size = part(label * (w @ x + b)) * label / (lam * t)
            kept_w = (1 - 1 / t) * w if shrinks_w else w
            kept_b = (1 - 1 / t) * b if shrinks_b else b
            return kept_w + size * x, kept_b + size

        return step

    def inputs(rng: np.random.Generator) -> tuple[Any, ...]:
        w, x = rng.normal(size=(2, rng.integers(2, 4))).round(1)
        b, lam = round(rng.normal(), 1), round(rng.uniform(0.1, 0.8), 1)
        return w, b, x, int(rng.choice([-1, 1])), lam, int(rng.integers(2, 9))

    mistakes = [
        (rule(lambda z: z < 1), "That is the step for the hinge loss. Use the logistic slope."),
        (rule(lambda z: 1 / (1 + np.exp(-z))), "Check the exponent: a large z needs a small step."),
        (rule(lambda z: -1 / (1 + np.exp(z))), "That step raises the loss. Subtract the gradient."),
        (rule(shrinks_w=False), "The regulariser is missing: w shrinks at every step."),
        (rule(shrinks_b=True), "b has no regulariser, and does not shrink."),
    ]
    hint = "Find z with the old w and b, and use the step size 1/(λt)."
    expect.function(answer, rule(), inputs, mistakes, hint)
    return 'This is the step of SGDClassifier(loss="log_loss").'


@exercise("12.10", fields=[fields.number("Smallest score f", "(1 + ln(9))/2")])
def threshold(answer: Any) -> str:
    a, c, p = 2, -1, 0.9
    u = np.log(p / (1 - p))
    mistakes = [
        (u, "That is a₁f + a₀. Now solve for f."),
        ((u + c) / a, "Check the sign of a₀ when you move it to the other side."),
        (u / a, "You left out a₀."),
        ((p - c) / a, "The probability is σ(a₁f + a₀), not a₁f + a₀. Undo the sigmoid first."),
        ((-u - c) / a, "That score has the probability 0.1. Check the sign in the exponent."),
        ((u / np.log(10) - c) / a, "Use the natural logarithm."),
    ]
    expect.number(answer, (u - c) / a, mistakes, "Solve σ(u) = 0.9, and then a₁f + a₀ = u.")
    return "The threshold belongs to this model. With another C, fit the sigmoid again."


@exercise(
    "12.11",
    fields=[
        fields.vector("L2 solution", "1/10, -3/10", ["w₁", "w₂"]),
        fields.vector("L1 solution", "0, -1/3", ["w₁", "w₂"]),
        fields.number("Smallest λ", "3"),
    ],
)
def two_penalties(answer: Any) -> str:
    x = np.array([1, -3])
    shortest, sparsest, lam = read.parts(answer, "L2 solution", "L1 solution", "lam")
    l2 = x / (x @ x)
    weak, strong = np.diag(1 / x)
    mistakes = [
        (x, "That is the direction. Scale it until w·x = 1."),
        (x / np.linalg.norm(x), "That has length 1. Scale it until w·x = 1."),
        (strong, "That has the least L1 penalty. A shorter w uses both features."),
    ]
    expect.array(shortest, l2, mistakes, "The shortest w is a multiple of x.")
    mistakes = [
        (l2, "That is the shortest w. The diamond touches with a corner."),
        (weak, "That meets the constraint, but the other feature does so with a smaller weight."),
        (-strong, "Check the sign: w·x must be +1."),
    ]
    expect.array(sparsest, strong, mistakes, "Which feature raises w·x most for its cost?")
    mistakes = [
        (abs(x).min(), "That keeps only one of the weights at 0. Both slopes must be within λ."),
        (abs(x).sum(), "Each weight has its own condition. Do not add the slopes."),
        (2 * abs(x).max(), "The loss is the mean over the two points, not their sum."),
    ]
    expect.number(lam, abs(x).max(), mistakes, "Find the slope of the loss in each weight at 0.")
    return "No λ would make the L2 penalty set these weights to 0."


@exercise("12.12", fields=[fields.vector("w", "2, 1/2"), fields.number("b", "-9/2")])
def discriminant(answer: Any) -> str:
    plus, minus, variances = np.array([3, 2]), np.array([1, 0]), np.array([1, 4])
    given, b = read.parts(answer, "w", "b")
    w = (plus - minus) / variances
    mistakes = [
        (plus - minus, "That is the difference of the means. Now use the covariance matrix."),
        ((plus - minus) * variances, "Multiply by the inverse of S, not by S."),
        ((plus - minus) / np.sqrt(variances), "S holds the variances, not their square roots."),
        (-w, "w points towards the positive class."),
    ]
    expect.array(given, w, mistakes, "Solve Sw = m₊ − m₋.")
    halfway = w @ (plus + minus) / 2
    mistakes = [
        (halfway, "Check the sign: f is 0 halfway between the means."),
        (-2 * halfway, "The halfway point is half of the sum of the means."),
    ]
    expect.number(b, -halfway, mistakes, "f is 0 halfway between the means.")
    return "The means differ equally in both features, but the noisier one gets less weight."


@exercise(
    "12.13",
    fields=[
        fields.formula("Derivative", "-p exp(-f) + (1 - p) exp(f)", "p f"),
        fields.formula("p, from the best f", "1/(1 + exp(-2f))", "f"),
    ],
)
def exponential_loss(answer: Any) -> str:
    slope, p = read.parts(answer, "derivative", "p")
    mistakes = [
        ("p*exp(-f) + (1 - p)*exp(f)", "The chain rule gives the positive label's term a minus."),
        ("-p*exp(-f)", "The point may be negative too, and then its functional margin is −f."),
        ("p*exp(f) - (1 - p)*exp(-f)", "The label +1 has the probability p, and there z = f."),
    ]
    hint = "Differentiate p·ℓ(f) + (1 − p)·ℓ(−f)."
    expect.formula(slope, "-p*exp(-f) + (1 - p)*exp(f)", "p f", mistakes, hint)
    mistakes = [
        ("1 / (1 + exp(-f))", "That belongs to the logistic loss. Here both terms hold f."),
        ("1 / (1 + exp(2*f))", "That is the probability of the negative label."),
        ("exp(2*f)", "That is p/(1 − p). Now solve for p."),
    ]
    expect.formula(p, "1 / (1 + exp(-2*f))", "f", mistakes, "Set the derivative to 0.")
    return "Does your proof also say why this is the only minimum? See the marking scheme."


@exercise(
    "12.14",
    fields=[
        fields.formula("H′ − H is at least", "λ s", "lambda k s"),
        fields.formula("H′ − H is at most", "k λ s", "lambda k s"),
    ],
)
def more_regularisation(answer: Any) -> str:
    lower, upper = read.parts(answer, "lower bound", "upper bound")
    half = "The factor ½ is already part of s."
    mistakes = [
        ("k*lambda*s", "That comes from the second objective, and is the other bound."),
        ("lambda*s/2", half),
        ("0", "That is the conclusion. First find the bound that one comparison gives."),
    ]
    hint = "With the strength λ, the first model is at least as good as the second."
    expect.formula(lower, "lambda*s", "lambda k s", mistakes, hint)
    mistakes = [
        ("lambda*s", "That comes from the first objective, and is the other bound."),
        ("k*lambda*s/2", half),
    ]
    hint = "With the strength kλ, the second model is at least as good as the first."
    expect.formula(upper, "k*lambda*s", "lambda k s", mistakes, hint)
    return "Now finish the proof: what do the two bounds together say of the sign of s?"
