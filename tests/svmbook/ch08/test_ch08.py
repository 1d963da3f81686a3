import numpy as np
import pytest

from svmcore.figures import ch08


def squares(x, cross):
    return [x[0] ** 2, cross * x[0] * x[1], x[1] ** 2]


WRONG = [
    ("8.1", 43, "square root"),
    ("8.1", "sqrt(5)", "in the plane"),
    ("8.1", "sqrt(52)", "appears twice"),
    ("8.2", ([0, 1], [1, -1]), "too few"),
    ("8.2", ([0, 0.5, 1], [1, 1, 1]), "both signs"),
    ("8.2", ([0, 1, 2], [1, -2, 1]), "No c can work"),
    ("8.2", ([0, 0.5, 1], [1, 0, -1]), "Those points can work"),
    ("8.3", 35, "lower degrees"),
    ("8.3", 64, "one monomial"),
    ("8.4", lambda x: [*4 * x, *squares(x, 2**0.5)], "The 4 has been squared"),
    ("8.4", lambda x: [*2 * x, *squares(x, 0)], "cross term too"),
    ("8.4", lambda x: [*2 * x, *squares(x, 1)], "has a factor 2"),
    ("8.4", lambda x: [*2 * x, *squares(x, 2)], "2 has been squared"),
    ("8.5", "a", "(c)"),
    ("8.5", "acd", "(d)"),
    ("8.6", [1, 1], "coefficients"),
    ("8.6", [1 / 3, 1 / 5], "not from 0"),
    ("8.3", 16, "like x₁x₂x₃"),
    ("8.3", 14, "different monomials"),
    ("8.3", 15, "swapped"),
    ("8.3", 12, "two other kinds"),
    ("8.3", 81, "choice of 3 factors"),
    ("8.4", lambda x: [*2 * x, *squares(x, 1.4)], "Do not round"),
    ("8.6", [0, 667, 0, 4], "with a point, not a comma"),
]
RIGHT = [
    ("8.1", 6.56),
    ("8.2", ([3, 3.6, 4.2, 9], [-0.01, 0.014, -0.01, 0])),
    ("8.4", lambda x: np.append(np.outer(x, x), -2 * x)),
    ("8.4", lambda x: [*2 * x, *squares(x, 1.41)]),
    ("8.5", ["c", "a"]),
    ("8.6", ("2/5", 0.667)),
    ("8.5", "a AND c"),
    ("8.6", ["0,667", "0,4"]),
]


def test_the_rbf_distance_stops_at_root_two_and_the_square_glues_opposites():
    figure = ch08.warped_distance()
    figure.press("RBF")
    assert figure.scene_at(x=np.array([-3, -2])).readouts["d(x, z)"] == "1.41"
    assert figure.scene_at(name="(x·z)²").readouts["d(x, z)"] == "0.00"
    assert figure.scene_at(name="x·z").readouts["d(x, z)"] == "2.24"


def test_neighbours_and_tanh_fail_the_test():
    figure = ch08.kernel_test()
    assert figure.scene.readouts["smallest eigenvalue"] == "−0.414"
    figure.press("Point 3 away")
    assert figure.scene.readouts["verdict"].startswith("passes")
    figure.press("tanh")
    assert figure.scene.readouts["verdict"] == "not a kernel"


def test_the_rbf_passes_wherever_the_points_are():
    figure, random = ch08.kernel_test(), np.random.default_rng(0)
    for places in random.integers(-4, 5, (100, 3, 2)) / 10:
        handles = dict(zip(["first", "second", "third"], places, strict=True))
        assert figure.scene_at(name="RBF, γ = 1", **handles).readouts["verdict"] != "not a kernel"


def test_the_weighted_dot_product_becomes_the_integral():
    readouts = ch08.functions_as_vectors().scene_at(n=100).readouts
    assert readouts["Σ uᵢvᵢ Δx"] == readouts["∫ u v dx"] == f"{4 / 15:.4f}"


@pytest.mark.parametrize(("gamma", "terms"), [(0.1, "2"), (10, "11"), (100, "28")])
def test_a_narrower_bump_takes_more_terms(gamma, terms):
    readouts = ch08.mercer_expansion().scene_at(gamma=gamma).readouts
    assert readouts["sum of all λ"] == "2.000"
    assert readouts["terms for error < 0.01"] == terms


def test_the_error_shown_is_the_largest_over_all_pairs():
    x = (np.arange(100) + 0.5) / 50 - 1
    values, vectors = np.linalg.eigh(np.exp(-10 * np.subtract.outer(x, x) ** 2))
    left_out = (vectors * values)[:, :-4] @ vectors[:, :-4].T
    shown = ch08.mercer_expansion().scene.readouts["largest error in K"]
    assert shown == f"{abs(left_out).max():.3f}"
