"""Exercises of chapter 12: loss and regularisation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmcore.exercises import exercise, expect, read


@exercise("12.1")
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
        (C, "λ is right. With the same C, a sum of more losses would count for more."),
        (C * more / n, "λ is right. The product nC must stay the same, so C must fall."),
    ]
    expect.number(new_C, C * n / more, mistakes, "λ is right. Now solve the same equation for C.")
    return "So with a fixed C, more data means a smaller λ."


@exercise("12.2")
def mean_losses(answer: Any) -> str:
    y, f = np.array([1, 1, -1, -1]), np.array([2, 0.5, 2, -1])

    def means(z: np.ndarray) -> np.ndarray:
        hinge = np.maximum(0, 1 - z)
        return np.mean([z <= 0, hinge, hinge**2, np.maximum(0, -z)], axis=1)

    z = y * f
    errors, hinge, squared, perceptron = right = means(z)
    mistakes = [
        (means(f), "The labels are missing. Each loss is a function of z = y·f."),
        (len(y) * right, "Those are the sums. Divide by the number of points."),
        ([errors, hinge, hinge**2, perceptron], "Square each hinge loss before taking the mean."),
        ([errors, hinge, np.mean((1 - z) ** 2), perceptron], "With z > 1, the square is of 0."),
        ([np.mean(z < 1), hinge, squared, perceptron], "A point with 0 < z < 1 is not an error."),
    ]
    expect.array(answer, right, mistakes, "List z = y·f for the four points, then each loss.")
    return "One point supplies nearly all of the squared hinge loss."


@exercise("12.3")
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


@exercise("12.4")
def less_variance(answer: Any) -> str:
    why = {
        "a": "Look at a again. Does a larger C follow one sample more closely, or less?",
        "b": "Look at b again. Which term of the objective does λ multiply?",
        "c": "Look at c again. Do two large samples differ more than two small ones, or less?",
        "d": "Look at d again. More features give more ways to fit the noise of one sample.",
        "e": "Look at e again. Copies double the sum of the losses. Which change of C does that?",
    }
    expect.choices(answer, "bc", why)
    return "A larger λ adds statistical bias in exchange. More data does not."


@exercise("12.5")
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
        (right * [1, 1, -1], "w is right. Check the sign of b: f(x) = w·x + b."),
    ]
    expect.array(answer, right, mistakes, "At each mistake, add y·x to w and y to b.")
    return "Points 2 and 3 are wrong at the end of this pass, so more passes would follow."


@exercise("12.6")
def updates_with_a_margin(answer: Any) -> str:
    mistakes = [
        ("R**2 / M**2", "That needs y·f ≤ 0 at each update. The middle term can now be positive."),
        ("(R**2 + 1) / M**2", "The middle term of the square is twice y·f."),
        ("(R**2 + 2) / M", "Step 1 bounds the length. Square it before you compare."),
        ("(R + 1)**2 / M**2", "Bound the middle term by the update's condition, not by R."),
        ("M**2 / (R**2 + 2)", "That is upside down. A wider margin must mean fewer updates."),
    ]
    hint = "By how much can one update raise the squared length now?"
    expect.formula(answer, "(R**2 + 2) / M**2", "R M", mistakes, hint, positive="R M")
    return "This perceptron stops too, and then its hinge loss is 0."


@exercise("12.7")
def interval_of_subgradients(answer: Any) -> str:
    yx, lam, w = np.array([4, 1, 0.5, 2]), 0.5, 1
    slopes = np.array([-yx @ (yx * w <= 1), -yx @ (yx * w < 1)]) / len(yx)
    right = lam * w + slopes
    mistakes = [
        (slopes, "That is the loss alone. Add the derivative of the regulariser."),
        (lam * w + len(yx) * slopes, "P has the mean of the losses. Divide their part by n."),
        (lam * w / 2 + slopes, "The derivative of (λ/2)w² is λw."),
        (lam * w - slopes[::-1], "The hinge loss falls as z rises, so its slope is negative."),
        (right[::-1], "Give the lowest value first."),
    ]
    expect.array(answer, right, mistakes, "Which point has z = 1, and which has z < 1?")
    return "The interval does not contain 0, so this w is not the minimum."


@exercise("12.8")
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
        (v * (1 - 1 / t) + update, "w is right, but b has no regulariser, and does not shrink."),
        (shrunk(1 / t) - update, "Check the sign: the update adds η·y·x, and y is −1."),
        (shrunk(lam / t) + lam * update, "The step size is 1/(λt), not 1/t."),
    ]
    expect.array(answer, shrunk(1 / t) + update, mistakes, "Find y·f first, and then η.")
    return "The perceptron would have made no update at this point."


@exercise("12.9")
def logistic_step(answer: Any) -> str:
    def rule(
        part: Callable[[float], Any] = lambda z: 1 / (1 + np.exp(z)),
        shrinks: tuple[int, int] = (1, 0),
    ) -> Any:
        def step(w: np.ndarray, b: float, x: np.ndarray, label: int, lam: float, t: int) -> Any:
            size = part(label * (w @ x + b)) * label / (lam * t)
            return (1 - shrinks[0] / t) * w + size * x, (1 - shrinks[1] / t) * b + size

        return step

    def inputs(rng: np.random.Generator) -> tuple[Any, ...]:
        w, x = rng.normal(size=(2, rng.integers(2, 4))).round(1)
        b, lam = round(rng.normal(), 1), round(rng.uniform(0.1, 0.8), 1)
        return w, b, x, int(rng.choice([-1, 1])), lam, int(rng.integers(2, 9))

    mistakes = [
        (rule(lambda z: z < 1), "That is the step for the hinge loss. Use the logistic slope."),
        (rule(lambda z: 1 / (1 + np.exp(-z))), "Check the exponent: a large z needs a small step."),
        (rule(lambda z: -1 / (1 + np.exp(z))), "That step raises the loss. Subtract the gradient."),
        (rule(shrinks=(0, 0)), "The regulariser is missing: w shrinks at every step."),
        (rule(shrinks=(1, 1)), "b has no regulariser, and does not shrink."),
    ]
    hint = "Find z with the old w and b, and use the step size 1/(λt)."
    expect.function(answer, rule(), inputs, mistakes, hint)
    return 'This is the step of SGDClassifier(loss="log_loss").'


@exercise("12.10")
def threshold(answer: Any) -> str:
    a, c, p = 2, -1, 0.9
    u = np.log(p / (1 - p))
    mistakes = [
        (u, "That is af + c. Now solve for f."),
        ((u + c) / a, "Check the sign of c when you move it to the other side."),
        (u / a, "You left out c."),
        ((p - c) / a, "The probability is σ(af + c), not af + c. Undo the sigmoid first."),
        ((-u - c) / a, "That score has the probability 0.1. Check the sign in the exponent."),
        ((u / np.log(10) - c) / a, "Use the natural logarithm."),
    ]
    expect.number(answer, (u - c) / a, mistakes, "Solve σ(u) = 0.9, and then af + c = u.")
    return "The threshold belongs to this model. With another C, fit a and c again."
