import itertools
import math

import ipywidgets as widgets
import numpy as np
import pytest

import svmcore as svm
from lessonkit.drawing.render.lifetime import close_tree
from svmcore.figures import ch10
from tests.svmbook.lessons import run_cells


def partner(score, allowed=lambda slope, down: (slope > 0) & (down > 0)):
    def choose(i, wanted, down, K):
        slope, eta = wanted[i] - wanted, np.maximum(K[i, i] + K.diagonal() - 2 * K[i], 1e-12)
        return np.where(allowed(slope, down), score(slope, eta), -np.inf).argmax()

    return choose


def gain(slope, eta):
    return slope**2 / eta


WRONG = [
    ("10.1", 179_000, "8 bytes"),
    ("10.2", [0.1, 0.04, 0, 0.1, 0, 0.04], "only while w = 0"),
    ("10.3", lambda a, b, s, t, C: (0, C), "αᵢ moves too"),
    ("10.3", lambda a, b, s, t, C: (max(0, a + b - C), min(C, a + b)), "right for equal"),
    ("10.4", [(1, 2), (1, 2)], "One point twice"),
    ("10.4", [(1, 2), (2, 1)], "equally long"),
    ("10.4", [(1, 2), (-2, -4)], "above 0"),
    ("10.5", (1, 3, 1.7), "Point 1 gives no lower bound"),
    ("10.5", (4, 3, 1.3), "Point 3 gives no upper bound"),
    ("10.5", (2, 5, 0.5), "larger lower bound"),
    ("10.6", partner(lambda slope, eta: slope), "smallest upper bound"),
    ("10.6", partner(lambda slope, eta: slope / eta), "longest step"),
    ("10.6", partner(gain, lambda slope, down: slope > 0), "down > 0"),
    ("10.6", partner(gain, lambda slope, down: down > 0), "hides the sign"),
    ("10.1", 63_000, "three significant figures"),
    ("10.2", [0.1, 0, 0, 0.1, 0, 0], "and then t"),
    ("10.3", lambda a, b, s, t, C: (0, C) if s == t else None, "every branch"),
    ("10.4", [(100, 200), (-101, -200)], "above 0"),
]
TYPED = [
    ("10.1", {"Number of points": "4*10^9"}, "n × n"),
    ("10.2", {"α": "0.1, -0.02, 0, 0.1, 0, 0.02"}, "−yⱼt"),
    ("10.4", {"Your two points": "1, 0; 0, 1"}, "perpendicular"),
    ("10.5", {"Point i": "1"}, "Point 1 gives no lower bound"),
    ("10.5", {"Point j": "3"}, "Point 3 gives no upper bound"),
    ("10.5", {"KKT gap": "0.2"}, "bᵢ − bⱼ"),
    ("10.7", {"Step 1: the new bᵢ − bⱼ": "0"}, "may be clipped"),
    ("10.7", {"Step 2: ΔQ − gt/2": "g t - η t^2/2"}, "That is ΔQ"),
]
RIGHT = [
    ("10.7", ("g - t*eta", "g*t/2 - eta*t**2/2")),
    ("10.1", 63_200),
    ("10.1", 63_245),
    ("10.2", "[1/10, 1/50, 0, 1/10, 0, 1/50]"),
    ("10.4", [(0, -0.5), (0, 0.5)]),
    ("10.6", partner(gain)),
]


@pytest.fixture(scope="module")
def written(path):
    """The functions as the reader sees them."""
    X6, y6 = svm.data.running_example()
    return run_cells(path, "def room(", "def smo(", "def platt_step(", np=np, X6=X6, y6=y6)


@pytest.mark.parametrize("kernel", [svm.Linear(), svm.RBF(2), svm.Polynomial(2)])
@pytest.mark.parametrize("C", [0.01, 3])
def test_the_notebooks_solver_meets_kkt_within_half_its_tolerance(written, kernel, C):
    X, y = svm.data.moons(30, noise=0.4)
    X, y = np.vstack([X, X[:4]]), np.append(y, [-1, -1, 1, 1])  # zero curvature
    alpha, b, _ = written.smo(X, y, kernel, C, tolerance=1e-4)
    excess = y * (kernel(X, X) @ (alpha * y) + b) - 1
    assert excess[alpha < C].min(initial=0) >= -5.1e-5
    assert excess[alpha > 0].max() <= 5.1e-5
    assert alpha @ y == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("kernel", [svm.Linear(), svm.RBF(2)])
def test_platts_update_is_our_step_whatever_the_old_bias(written, kernel):
    (X, y), C, random = svm.data.moons(30, noise=0.4), 10, np.random.default_rng(0)
    K, kinds = kernel(X, X), set()
    steps = svm.smo_steps(X, y, kernel, C, second_order=False)
    for before, after in itertools.pairwise(steps):
        wanted = y - K @ (after.alpha * y)
        for i, j in after.pair, after.pair[::-1]:
            platts = written.platt_step(i, j, before.alpha, random.normal(), y, K, C)
            assert platts == pytest.approx([*after.alpha[[i, j]], *wanted[[i, j]]], abs=1e-9)
            kinds.add((y[i] == y[j], np.isclose(wanted[i], wanted[j])))
    assert len(kinds) == 4  # equal and different labels, each with full and clipped steps


@pytest.mark.parametrize(
    ("second", "t", "C", "readouts"),
    [
        (False, 0.1, 0.2, ["0.100", "0.100", "0.100", "0.1000"]),
        (True, 0.04, 0.2, ["0.040", "0.060", "0.040", "0.0200"]),
        (False, 0.1, 0.06, ["0.060 (clipped)", "0.060", "0.060", "0.0840"]),
    ],
)
def test_the_steps_on_paper(second, t, C, readouts):
    names = ("t taken", *(("α₁", "α₂") if second else ("α₄", "α₁")), "gain in Q")
    scene = ch10.one_step().scene_at(second=second, t=t, C=C)
    assert scene.readouts == dict(zip(names, readouts, strict=True))


def history(figure, name):
    steps = range(figure.described["step"].high + 1)
    return [figure.scene_at(step=step).readouts[name] for step in steps]


def test_the_running_example_zigzags_and_two_steps_cut_the_gap_to_a_fifth():
    figure = ch10.smo_in_motion(*svm.data.running_example(), C=0.2)
    assert history(figure, "pair")[1:] == ["4 and 1", "1 and 2"] * 5
    gaps = history(ch10.floors_and_ceilings(), "KKT gap")
    assert gaps == history(figure, "KKT gap")
    assert list(map(float, gaps[:6])) == [2, 1, 0.4, 0.2, 0.08, 0.04]
    assert (np.diff(np.array(history(figure, "primal"), dtype=float)) <= 0).all()


def test_on_the_moons_q_climbs_but_the_primal_does_not_always_fall():
    figure = ch10.smo_in_motion(*svm.data.moons(40), svm.RBF(), C=10)
    Q, primal = (np.array(history(figure, name), dtype=float) for name in ("Q", "primal"))
    assert np.diff(Q).min() >= 0
    assert np.diff(primal).max() > 1
    assert 0 <= primal[-1] - Q[-1] < 0.01 * Q[-1]


def test_play_drives_the_figure_and_closes_with_it():
    before = set(widgets.widget._instances)
    figure = ch10.floors_and_ceilings()
    assert figure.drawing.description["controls"]["step"]["interval"] > 0
    figure.receive({"kind": "set", "target": "step", "position": 3})
    assert figure.scene.readouts["KKT gap"] == "0.2000"
    figure.reset()
    assert figure.drawing.view["settings"]["step"]["place"] == 1
    close_tree(figure)
    assert set(widgets.widget._instances) == before


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(ValueError, match="finite C"):
        ch10.smo_in_motion(*svm.data.running_example(), C=math.inf)
    with pytest.raises(ValueError, match="two features"):
        ch10.smo_in_motion([[0], [1]], [-1, 1])


def test_a_long_run_says_that_it_is_cut_short():
    figure = ch10.smo_in_motion(*svm.data.overlap(30), C=1e4)
    assert "not finished" in figure.scene_at(step=figure.described["step"].high).notice


@pytest.mark.parametrize("share", [0.3, 1])
def test_a_step_lowers_the_slope_and_gains_as_exercise_7_says(share):
    X, y = svm.data.running_example()
    K, alpha, i, j = X @ X.T, np.array([0.1, 0, 0, 0.1, 0, 0]), 5, 1

    def slope_and_dual(alpha):
        wanted = y - K @ (alpha * y)
        return wanted[i] - wanted[j], alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2

    (g, before), eta = slope_and_dual(alpha), K[i, i] + K[j, j] - 2 * K[i, j]
    t = share * g / eta
    alpha[[i, j]] += y[i] * t, -y[j] * t
    slope, dual = slope_and_dual(alpha)
    assert slope == pytest.approx(g - eta * t)
    assert dual - before - g * t / 2 == pytest.approx(t * (g - eta * t) / 2)
