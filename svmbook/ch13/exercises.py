"""Exercises of chapter 13: kernel methods."""

from typing import Any

import numpy as np

from svmcore.exercises import exercise, expect, fields, read


def _quadratic(x: Any, z: Any) -> np.ndarray:
    return (1 + np.multiply.outer(x, z)) ** 2


@exercise("13.1", fields=[fields.vector("α", "1, 3, 1"), fields.number("f(1)", "5")])
def kernel_perceptron(answer: Any) -> str:
    x, y = np.array([-1, 0, 2]), np.array([1, -1, 1])

    def run(passes: int) -> np.ndarray:
        alpha = np.zeros(len(y))
        for i in list(range(len(y))) * passes:
            if y[i] * (alpha * y) @ (_quadratic(x, x[i]) + 1) <= 0:
                alpha[i] += 1
        return alpha

    given, f = read.parts(answer, "alpha", "f")
    alpha, k = run(10), _quadratic(x, 1)
    mistakes = [
        (run(1), "That is after one pass. Go on until a whole pass has no mistake."),
        (run(2), "Check point 2 again. A point with f = 0 counts as a mistake."),
        (alpha * y, "Those are the products αᵢyᵢ. Each αᵢ is a count."),
    ]
    expect.array(given, alpha, mistakes, "At each mistake, add 1 to the α of that point.")
    mistakes = [
        ((alpha * y) @ k, "That is the sum of the kernels. Now add b = Σαᵢyᵢ."),
        (alpha @ (k + 1), "The labels are missing from f."),
        (alpha @ k + alpha @ y, "Each term of f needs its label."),
    ]
    expect.number(f, (alpha * y) @ (k + 1), mistakes, "Find each K(xᵢ, 1), and add up αᵢyᵢ(K + 1).")
    return "No threshold on x separates these points, but the parabola f does."


@exercise(
    "13.2", fields=[fields.vector("Squared distances", "24, 27", ["from 2 to 0", "from 2 to 3"])]
)
def distances(answer: Any) -> str:
    x, z = np.array([0, 3]), 2
    lengths = _quadratic(x, x).diagonal() + _quadratic(z, z)
    products = _quadratic(x, z)
    right = lengths - 2 * products
    mistakes = [
        ((x - z) ** 2, "Those are the squared distances in the input space. Use the kernel."),
        (products, "Those are the kernel's values. A large K does not always mean a near point."),
        (lengths - products, "The mixed term appears twice in the square."),
        (lengths + 2 * products, "The square of a difference has a minus before its mixed term."),
        (2 - 2 * products, "K(x, x) = 1 holds for the RBF kernel, but not for this one."),
        (np.sqrt(right), "Those are the distances. Give their squares."),
    ]
    expect.array(answer, right, mistakes, "Each d² needs three values of the kernel.")
    return "So this kernel gives the point 2 the label of 0, though 3 is nearer on the line."


@exercise("13.3")
def kernel_step(answer: Any) -> str:
    def rule(limit: int = 1, shrinks: bool = True, signed: bool = True, late: bool = False) -> Any:
        def step(c: np.ndarray, K: np.ndarray, i: int, label: int, lam: float, t: int) -> Any:
            new = (1 - 1 / t) * c if shrinks else c.astype(float)
            if label * K[i] @ (new if late else c) < limit:
                new[i] += (label if signed else 1) / (lam * t)
            return new

        return step

    def inputs(rng: np.random.Generator) -> tuple[Any, ...]:
        X = rng.integers(1, 4, (3, 2))
        i = int(rng.integers(3))
        label = int(rng.choice([-1, 1]))
        K, c = 1.0 * X @ X.T, rng.normal(size=3).round(1)
        # One margin for each case of the rule. Shrinking first would take 1.1 below 1.
        margin = rng.choice([-1, 0.5, 1.1, 3])
        c[i] += (label * margin - K[i] @ c) / K[i, i]
        return c.round(3), K, i, label, round(rng.uniform(0.1, 0.8), 1), int(rng.integers(2, 9))

    mistakes = [
        (rule(limit=0), "That is the perceptron's test. The hinge loss is positive for y f < 1."),
        (rule(shrinks=False), "The regulariser is missing: all of c shrinks at every step."),
        (rule(signed=False), "The step adds a multiple of yᵢφ(xᵢ), so it needs the label."),
        (rule(late=True), "Find f with the old c, before you shrink it."),
    ]
    hint = "Every coefficient shrinks. Only cᵢ can also get the step itself."
    expect.function(answer, rule(), inputs, mistakes, hint, trials=24)
    return "This trains a kernel SVM, and each step needs only one row of K."


@exercise("13.4", fields=[fields.vector("c", "3, -1")])
def project(answer: Any) -> str:
    X, w = np.array([[1, 1, 0], [0, 1, 1]]), np.array([4, 1, 0])
    K, f = X @ X.T, X @ w
    mistakes = [
        (f, "Those are the values w·xᵢ. The coefficients must reproduce them."),
        (f / K.diagonal(), "That projects on each point alone, but x₁·x₂ is not 0."),
        (K @ f, "Solve Kc = (w·x₁, w·x₂). Do not multiply by K."),
    ]
    hint = "Ask that c₁x₁ + c₂x₂ has the same dot product as w with each point."
    expect.array(answer, np.linalg.solve(K, f), mistakes, hint)
    return "The scores are the same, and the regulariser is smaller."


_OBJECTIVES = {
    "a": r"The logistic loss plus $\lVert \mathbf w \rVert^2$.",
    "b": r"The hinge loss plus $\lvert w_1 \rvert + \lvert w_2 \rvert + \cdots$.",
    "c": r"The ramp loss plus $\lVert \mathbf w \rVert^4$.",
    "d": "The hinge loss alone.",
    "e": r"The hinge loss plus $\lVert \mathbf w \rVert^2 + f(\mathbf z)^2$, "
    r"where $\mathbf z$ is not a training point.",
}


@exercise("13.5", fields=[fields.ticks("The theorem applies to", "a, c", _OBJECTIVES)])
def where_the_theorem_holds(answer: Any) -> str:
    why = {
        "a": "Look at (a) again. Does this loss use w in any way except through the f(xᵢ)?",
        "b": "Look at (b) again. Is |w₁| + |w₂| + … a function of the length ‖w‖ alone?",
        "c": "Look at (c) again. Which step of the proof needed a convex loss, or a square?",
        "d": "Look at (d) again. With no regulariser, does a part across the span do any harm?",
        "e": "Look at (e) again. The last term depends on f at a point that is not in the sum.",
    }
    expect.choices(answer, "ac", why)
    return "The loss can be almost anything. It is the regulariser that matters."


@exercise("13.6", fields=[fields.number("‖f‖²", "5")])
def norm_of_a_function(answer: Any) -> str:
    x, c = np.array([1, 2]), np.array([2, -1])
    K = _quadratic(x, x)
    right, diagonal = c @ K @ c, c**2 @ K.diagonal()
    mistakes = [
        (diagonal, "The two terms are not at right angles. Include the mixed terms."),
        ((right + diagonal) / 2, "The mixed term appears twice, as K₁₂ and as K₂₁."),
        (abs(c) @ K @ abs(c), "The second coefficient is negative, and so are the mixed terms."),
        (np.sqrt(right), "That is ‖f‖. Give its square."),
    ]
    expect.number(answer, right, mistakes, "Write down the 2 × 2 Gram matrix, and find cᵀKc.")
    return "The Gram matrix gave the length of w, with no need for the features."


@exercise("13.7", fields=[fields.vector("c", "-1, 2"), fields.number("f(2)", "17")])
def kernel_ridge(answer: Any) -> str:
    x, t, lam, new = np.array([0, 1]), np.array([-1, 11]), 2, 2
    K, k, identity = _quadratic(x, x), _quadratic(x, new), np.eye(len(x))
    given, f = read.parts(answer, "c", "f")
    c = np.linalg.solve(K + lam * identity, t)
    mistakes = [
        (np.linalg.solve(K, t), "That curve passes through both points. λ is missing."),
        (np.linalg.solve(K + lam, t), "Add λ to the diagonal only."),
        (np.linalg.solve(K + identity, t), "Here λ is 2, not 1."),
        (np.linalg.solve(K + len(x) * lam * identity, t), "The loss is a sum, so add λ, not nλ."),
        (lam * c, "Those are the residuals. Divide them by λ."),
    ]
    expect.array(given, c, mistakes, "Write down K, and solve (K + λI)c = t.")
    mistakes = [
        (t @ k, "Weight the kernel's values by c, not by the targets."),
        (c @ np.sqrt(k), "The kernel has a square."),
    ]
    expect.number(f, c @ k, mistakes, "Add up cᵢK(xᵢ, 2).")
    return "As a check, the residuals at the two training points are λc."


@exercise("13.8", fields=[fields.vector("c", "0, 2, -2, 2, -1.5")])
def coefficients_from_residuals(answer: Any) -> str:
    residuals = np.array([0.2, 1.5, -0.9, 0.8])
    epsilon = 0.5
    C = 2
    last = -0.5

    def completed(c: np.ndarray) -> np.ndarray:
        return np.append(c, -c.sum() - last)

    c = np.where(abs(residuals) > epsilon, C * np.sign(residuals), 0)
    mistakes = [
        (completed(-c), "A point above the tube raises f, so its c is positive."),
        (completed(C * np.sign(residuals)), "Point 1 is strictly inside the tube."),
        (abs(completed(c)), "c = α − α* has a sign. It is negative below the tube."),
        *(
            ([*c, guess], "The first four are right. Point 5 is on an edge, so use Σcᵢ = 0.")
            for guess in (0, -C, last, -last, c.sum() + last, -c.sum() + last)
        ),
    ]
    hint = "Compare each residual with ε. Then use the equality constraint."
    expect.array(answer, completed(c), mistakes, hint)
    return "Points 2 and 4 have the same c, though point 2 is much further from the tube."


@exercise("13.9", fields=[fields.formula("c₂", "3/d^2", "d")])
def two_points_in_a_tube(answer: Any) -> str:
    mistakes = [
        ("3 / d", "That is w. Now use w = Σcᵢxᵢ."),
        ("5 / d**2", "That line passes through both points. A flatter one fits in the tube."),
        ("4 / d**2", "The line may miss by ε at both ends."),
        ("7 / d**2", "That is the steepest line that fits. The regulariser wants the flattest."),
        ("5 / d", "That is the slope of the line through both points. Use the tube, then find c."),
        ("4 / d", "The line may miss by ε at both ends. Then go on from w to c."),
    ]
    hint = "Find the flattest line that is within 1 of both targets, and then use w = Σcᵢxᵢ."
    expect.formula(answer, "3 / d**2", "d", mistakes, hint, positive="d")
    return "So both points stay in the tube as long as C is at least 3/d²."


@exercise("13.10", fields=[fields.formula("Variance", "(1 - k^2)^2/(2D)", "k D")])
def variance_of_the_estimate(answer: Any) -> str:
    mistakes = [
        ("(1 - k**2)**2 / 2", "That is the variance of one wave. The estimate is a mean of D."),
        ("(1 + k**4) / (2*D)", "That uses the mean of the square. Subtract the squared mean."),
        ("(1 - k**2) / (2*D)", "Doubling x − z multiplies its squared length by 4, not by 2."),
        ("(1 - k**2)**2 / (2*D**2)", "The variance of a mean of D terms falls like 1/D."),
        ("(1 - k**2)**2 / D", "Check the factor ½ in cos²u = (1 + cos 2u)/2."),
    ]
    hint = "Find the mean of cos², subtract k², and then divide by D."
    expect.formula(answer, "(1 - k**2)**2 / (2*D)", "k D", mistakes, hint, positive="k D")
    return "It is at most 1/(2D), however many input features there are."


@exercise("13.11", fields=[fields.vector("c", "0.2, 0.6, -0.8"), fields.number("p₃", "0.4")])
def logistic_coefficients(answer: Any) -> str:
    C, p = 2, np.array([0.9, 0.7])
    given, last = read.parts(answer, "c", "p3")
    c = C * np.append(1 - p, -(1 - p).sum())
    mistakes = [
        (c / C, "Those are the residuals. The factor C is missing."),
        (-c, "A positive point raises f, so its coefficient is positive."),
        (abs(c), "A coefficient includes its label, and together they add up to 0."),
        (C * np.append(p, -p.sum()), "Use the residual t − p, not the probability itself."),
    ]
    expect.array(given, c, mistakes, "Use cᵢ = C(tᵢ − pᵢ) twice, and then Σcᵢ = 0.")
    mistakes = [
        (1 + c[2] / C, "That is the probability of the point's own label, which is −1."),
        (-c[2], "Divide the coefficient by C."),
    ]
    expect.number(last, -c[2] / C, mistakes, "A negative point has the target 0.")
    return "The three probabilities add up to the number of positive points. The bias does that."


@exercise(
    "13.12",
    fields=[
        fields.number("Hidden units", "3"),
        fields.number("f(1)", "-3/16"),
        fields.number("Limit of f", "1/4"),
    ],
)
def as_a_network(answer: Any) -> str:
    x, y = np.array([-1, 0, 2, 3, 4]), np.array([-1, -1, 1, 1, 1])
    alpha, b = np.array([0, 2, 1, 1, 0]), 0.25
    units, f, limit = read.parts(answer, "units", "f", "limit")
    mistakes: list[tuple[Any, str]] = [(len(x), "A point with α = 0 adds nothing to f.")]
    expect.number(units, np.count_nonzero(alpha), mistakes, "Count the support vectors.")
    hidden = 0.5 ** ((x - 1) ** 2)
    mistakes = [
        (alpha * y @ hidden, "The bias is missing."),
        (alpha @ hidden + b, "An output weight is αᵢyᵢ, with the label."),
        (alpha * y @ 0.5 ** abs(x - 1) + b, "The exponent has the square of the distance."),
    ]
    expect.number(f, alpha * y @ hidden + b, mistakes, "Find each unit's response at x = 1.")
    mistakes = [(0, "Every response tends to 0, but one term of f is not a response.")]
    expect.number(limit, b, mistakes, "What does a hidden unit give, far from its centre?")
    return "So every far point is called positive, even on the side of the negative points."


@exercise(
    "13.13",
    fields=[
        fields.vector("a", "-4, 5"),
        fields.number("Approximate K(3, 3)", "76"),
        fields.number("Squared length lost", "24"),
    ],
)
def projection_on_landmarks(answer: Any) -> str:
    landmarks, x = np.array([0, 1]), 3
    K, k, exact = _quadratic(landmarks, landmarks), _quadratic(landmarks, x), _quadratic(x, x)
    given, kept, lost = read.parts(answer, "a", "approximate K", "lost")
    a = np.linalg.solve(K, k)
    mistakes = [
        (k, "Those are the kernel's values. The coefficients must reproduce them."),
        (k / K.diagonal(), "That projects on each landmark alone, but K(0, 1) is not 0."),
        (K @ k, "Multiply by the inverse of the landmarks' Gram matrix."),
    ]
    expect.array(given, a, mistakes, "Solve two equations, one for each landmark.")
    mistakes = [
        (exact, "That is the exact kernel. The projection is shorter."),
        (k @ k, "The inverse of the landmarks' Gram matrix belongs between the two vectors."),
        (a @ a, "The landmarks' features are not orthonormal, so use their Gram matrix."),
    ]
    expect.number(kept, k @ a, mistakes, "Take the dot product of k(3) and a.")
    mistakes = [(np.sqrt(exact - k @ a), "That is the length. Give its square.")]
    expect.number(lost, exact - k @ a, mistakes, "Use Pythagoras' theorem, and K(3, 3).")
    return "A third landmark would lose nothing, since this kernel has only three features."


@exercise(
    "13.14",
    fields=[
        fields.formula("Factor for c", "1/(s + λ)", "s lambda"),
        fields.formula("Factor for Kc", "s/(s + λ)", "s lambda"),
    ],
)
def shrinkage(answer: Any) -> str:
    of_c, of_fit = read.parts(answer, "factor for c", "factor for Kc")
    symbols = "s lambda"
    mistakes = [
        ("s + lambda", "That is what K + λI does. c needs its inverse."),
        ("1 / s", "That fits the targets exactly. λ is missing."),
        ("1/s + 1/lambda", "The inverse of a sum is not the sum of the inverses."),
    ]
    hint = "Try a multiple of t in (K + λI)c = t."
    expect.formula(of_c, "1 / (s + lambda)", symbols, mistakes, hint, positive=symbols)
    mistakes = [
        ("lambda / (s + lambda)", "That is the factor for the residuals."),
        ("1", "The fitted values use K alone, with no λ on its diagonal."),
    ]
    hint = "K multiplies any multiple of t by s."
    expect.formula(of_fit, "s / (s + lambda)", symbols, mistakes, hint, positive=symbols)
    return "Now finish the proof: write any t in a basis of eigenvectors."


@exercise(
    "13.15",
    fields=[
        fields.formula("Lower bound", "1 - (n - 1) exp(-γ d^2)", "n gamma d"),
        fields.formula("γ must exceed", "ln(n - 1)/d^2", "n d"),
    ],
)
def narrow_bumps_separate(answer: Any) -> str:
    bound, threshold = read.parts(answer, "bound", "gamma")
    mistakes = [
        ("1 - n*exp(-gamma*d**2)", "The point's own term is not one of the others."),
        ("1 - exp(-gamma*d**2)", "That allows for one other point. All of them can do harm."),
        ("1 + (n - 1)*exp(-gamma*d**2)", "In the worst case, the others have the opposite label."),
        ("1 - (n - 1)*exp(-gamma*d)", "The RBF kernel has the square of the distance."),
    ]
    hint = "The point's own term is 1. Bound each of the others."
    symbols = "n gamma d"
    expect.formula(
        bound,
        "1 - (n - 1)*exp(-gamma*d**2)",
        symbols,
        mistakes,
        hint,
        positive=symbols,
        where={"n": "n + 2"},
    )
    mistakes = [
        ("log(n) / d**2", "That is enough, but the bound has only n − 1 other terms."),
        ("log(n - 1) / d", "The exponent has the square of the distance."),
        ("(n - 1) / d**2", "Take logarithms to bring γ down from the exponent."),
    ]
    hint = "Set the bound to 0, and solve for γ."
    expect.formula(
        threshold, "log(n - 1) / d**2", "n d", mistakes, hint, positive="n d", where={"n": "n + 2"}
    )
    return "Now finish the proof: why does the SVM separate the points, if this f does?"
