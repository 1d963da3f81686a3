import numpy as np
import pytest

import svmcore as svm
from svmcore.figures import ch08
from tests.svmbook.lessons import after, lessons


def squares(x, cross):
    return [x[0] ** 2, cross * x[0] * x[1], x[1] ** 2]


WRONG = [
    ("8.1", "sqrt(5)", "in the plane"),
    ("8.1", "sqrt(52)", "appears twice"),
    ("8.2", ([0, 1], [1, -1]), "too few"),
    ("8.2", ([0, 0.5, 1], [1, 0, -1]), "Those points can work"),
    ("8.3", 35, "lower degrees"),
    ("8.4", lambda x: [*4 * x, *squares(x, 2**0.5)], "The 4 has been squared"),
    ("8.4", lambda x: [*2 * x, *squares(x, 0)], "cross term too"),
    ("8.4", lambda x: [*2 * x, *squares(x, 1)], "has a factor 2"),
    ("8.4", lambda x: [*2 * x, *squares(x, 2)], "2 has been squared"),
    ("8.5", "a", "(c)"),
    ("8.6", [1, 1], "coefficients"),
    ("8.6", ["2/5", "667/1000"], "counts as exact"),
    ("8.3", 16, "like x₁x₂x₃"),
    ("8.3", 14, "different monomials"),
    ("8.3", 15, "swapped"),
    ("8.3", 12, "two other kinds"),
    ("8.3", 81, "choice of 3 factors"),
    ("8.4", lambda x: [*2 * x, *squares(x, 1.4)], "Do not round"),
    ("8.6", [0, 667, 0, 4], "with a point, not a comma"),
]
TYPED = [
    ("8.1", {"Distance": "43"}, "square root"),
    ("8.2", {"The numbers cᵢ": "1, 1, 1"}, "both signs"),
    ("8.2", {"The points xᵢ": "0, 1, 2"}, "No c can work"),
    ("8.3", {"Dimension": "4^3"}, "one monomial"),
    ("8.5", {"The kernels": "a, c, d"}, "(d)"),
    ("8.6", {"Eigenvalues": "1/3, 1/5"}, "not from 0"),
    ("8.7", {"K(x, z) for x ≤ z": "z^2"}, "smaller point"),
    ("8.7", {"Distance": "16"}, "square root"),
    ("8.8", {"Substring kernel": "3"}, "more than once"),
    ("8.8", {"Squared distance": "2"}, "its square"),
    ("8.8", {"Shared subsets": "7"}, "empty subset"),
    ("8.9", {"Step 1: cᵀKc": "p t^2 - r t + q"}, "twice"),
    ("8.9", {"Step 2: its least value": "r/p"}, "best t"),
    ("8.9", {"Step 3: r, if p = 0": "1"}, "straight line"),
]
RIGHT = [
    ("8.7", ("min(x, z)^2", "sqrt(16)")),
    ("8.9", ("q + t(p t - 2r)", "(p q - r^2)/p", 0)),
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
    assert after(figure, "tanh", "verdict") == ["not a kernel"]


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


def test_the_areas_that_the_text_quotes():
    figure, area = ch08.threshold_features(), "area under the product"
    assert figure.scene.readouts[area] == "2.00"
    found = [after(figure, preset, area) for preset in ("x farther", "Stumps", "Fading")]
    assert found == [["2.00"], ["3.00"], ["0.37"]]


@pytest.mark.parametrize("name", ["indicators", "stumps", "fading indicators"])
def test_the_area_under_the_product_is_the_derived_kernel(name):
    figure = ch08.threshold_features()
    for x, z in np.random.default_rng(0).uniform(-1, 6, (20, 2)):
        scene = figure.scene_at(name=name, x=np.array([x, 0]), z=np.array([z, 0]))
        area, formula = scene.readouts.values()
        assert area == formula


def test_stumps_give_straight_pieces_and_cannot_solve_xor():
    def stumps(A, B):
        return (5 - 2 * abs(A[:, None] - B[None])).sum(axis=2)

    X = np.array([[0.5], [1], [2], [3], [4], [4.5]])
    model = svm.fit(X, [1, 1, -1, -1, 1, 1], stumps, C=np.inf)
    grid = np.linspace(0, 5, 11)
    bends = abs(np.diff(model.decision_function(grid[:, None]), 2)) > 1e-6
    assert list(grid[1:-1][bends]) == list(X[model.support, 0])
    corners, signs = svm.data.xor()
    with pytest.raises(svm.NotSeparableError):
        svm.fit(corners + 2, signs, stumps, C=np.inf)


def test_the_numbers_of_the_section_on_strings(path, capsys):
    taught = lessons(path)
    printed = capsys.readouterr().out
    assert taught.substrings("ATTAT", 2) == {"AT": 2, "TA": 1, "TT": 1}
    assert taught.substring_gram(["GATTA", "ATTAT"], 2)[0, 1] == 4
    assert taught.substring_gram(["BANANA", "CABANA"], 2).tolist() == [[9, 5], [5, 5]]
    assert len(taught.substrings("GATTACA", 5)) == 3
    assert {len(string) for string in taught.dna} == {30}
    assert ["GATTACA" in string for string in taught.dna] == list(taught.has_word)
    assert "p =  1: test accuracy 64.5%" in printed
    assert f"p =  5: test accuracy {199 / 200:.1%}" in printed
    assert np.mean(taught.K_dna[~np.eye(300, dtype=bool)] > 0) < 0.01


def test_tanh_breaks_the_cauchy_schwarz_inequality():
    (p, r), (_, q) = np.tanh(np.outer([1, 2], [1, 2]) + 1)
    assert (round(r**2, 3), round(p * q, 3)) == (0.990, 0.964)
