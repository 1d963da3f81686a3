"""Every master's solution passes, and a plausible slip in each question is told why it fails."""

from functools import cache

import pytest

from svmcore.exercises import expect
from svmcore.homework import Homework, sheet
from tests.svmbook.homework import masters

solved = cache(masters.solve)

# Each slip is written in the variables of the master's solutions.
SLIPS = [
    ("hw1", "1a", "score, nearest", "Divide by ‖w‖"),
    ("hw1", "1a", "distance, 2 * x - nearest", "away from the plane"),
    ("hw1", "1b", "nearest, price", "costs c"),
    ("hw1", "1b", "cheapest, -price", "sign in front of α"),
    ("hw1", "2a", "street_w, street_b, width / 2", "That is the margin"),
    ("hw1", "2a", "2 * street_w, 2 * street_b, width", "wrong scale"),
    ("hw1", "2b", "lambda *case: abs(street_width(*case))", "negative"),
    ("hw1", "3a", "stationary[:2]", "three real roots"),
    ("hw1", "3a", "[(a, b, -c) for a, b, c in stationary]", "signs of α"),
    ("hw1", "3b", "right, peak", "another is nearer"),
    ("hw1", "4a", "t, (0, 0, 0)", "breaks constraint"),
    ("hw1", "4a", "best_x, (3, 3, 1)", "is inactive"),
    ("hw1", "4a", "best_x, 2 * best_alpha", "gradient"),
    ("hw1", "4b", "dual + pull.dot(pull)", "constraint terms"),
    ("hw1", "4c", "lambda t, A, c: t", "none, one and two"),
    ("hw2", "1a", "(-1, 2), 1", "a smaller ‖w‖"),
    ("hw2", "1a", "new_w, new_b", "breaks its constraint"),
    ("hw2", "1b", "abs(best_alpha - sp.eye(6)[:, 1])", "Σαᵢyᵢ = 0"),
    ("hw2", "1c", "best_w, best_b", "old solution"),
    ("hw2", "2a", "Q + 2 * signed[2] * signed[:2, :].dot(G[:2, 2])", "yᵢyⱼ"),
    ("hw2", "2b", "stationary, (0, flat[1], flat[1])", "maximise again"),
    ("hw2", "2c", "offset, score - offset", "missing from the score"),
    ("hw2", "3a", "lower, upper * least**2", "can shrink"),
    ("hw2", "3b", "lambda *case: width_bounds(*case)[::-1]", "swap"),
    ("hw2", "4a", "uneven_w, uneven_b - shift", "equal size"),
    ("hw2", "4b", "lambda X, y, m: uneven_primal(X, y, 2 * m)", "smaller ‖w‖"),
    ("hw2", "4d", "lambda X, y, m: uneven_dual(X, y, m**0)", "ordinary dual"),
    ("hw3", "1a", "[1 - m for m in margins], objective", "never negative"),
    ("hw3", "1b", "[0] * 7", "Slack forces"),
    ("hw3", "2a", "hard_w, hard_b, 2 * C_hard", "not their sum"),
    ("hw3", "2b", "soft_w, b_low, -1 - soft_w * first", "KKT condition"),
    ("hw3", "3a", "sp.diag(*p3.y) * kernel_alpha, kernel_b", "products αᵢyᵢ"),
    ("hw3", "3b", "(A, B, 0), width_squared", "coefficients"),
    ("hw3", "4a", "-(5**0.5), 5**0.5", "Cauchy–Schwarz"),
    ("hw3", "4b", "K[:2, :2].inv() * sp.Matrix([t_range[0], p4.K23])", "smallest t"),
    ("hw3", "5a", "lambda k, X, Z: squared_distance_to_mean(k, X.mean(0)[None], Z)", "not φ of"),
    ("hw3", "5b", "lambda *case: (nearest_mean(*case)[0], 0)", "b is not 0"),
    ("hw4", "1a", "wanted, (0, 2)", "cannot move"),
    ("hw4", "1b", "stepped, slope * t", "parabola"),
    ("hw4", "2a", "lambda a, y, F, C: (F.argmax(), F.argmin())", "can move"),
    ("hw4", "2b", "lambda a, y, F, K, C, *ij: step_length(a + 99, y, F, K, C + 999, *ij)", "box"),
    ("hw4", "2c", "lambda K, y, C: my_smo(K, y, 0 * C + C.min())", "own bound"),
    ("hw4", "2c", "lambda *case: (my_smo(*case)[0], 9)", "b is not"),
    ("hw4", "3a", "(X_test - X_test.mean(0)) / X_test.std(0)", "its own statistics"),
    ("hw4", "3a", "(X_test - X.mean(0)) / X.std(0)", "stay unseen"),
    ("hw4", "3b", "cv_errors / 200", "not rates"),
    ("hw4", "3b", "cv_errors.T", "a row for each C"),
    ("hw4", "3c", "np.fliplr(test_errors)", "missed cancers first"),
    ("hw-methods", "1a", "least_budget / 2, most_points", "without the ½"),
    ("hw-methods", "1a", "least_budget, most_points - 1", "cheapest"),
    ("hw-methods", "1b", "same_labels, 4 / (u - v).dot(u - v)", "needs a bias"),
    ("hw-methods", "2a", "1 - threshold, best_score", "swapped"),
    ("hw-methods", "2a", "threshold, 2 * p2.p - 1", "equal costs"),
    ("hw-methods", "2b", "p2.exp_f / (1 + p2.exp_f)", "σ(f)"),
    ("hw-methods", "3a", "sum(z) / (4 * p3.lam), mean_loss", "no slope"),
    ("hw-methods", "3b", "[4 * end for end in resting]", "not the sum"),
    ("hw-methods", "4a", "ridge_c, p4.lam * ridge_c[0]", "training residual"),
    ("hw-methods", "4c", "lambda *case: -leave_one_out_residuals(*case)", "target minus"),
    ("hw-methods", "5a", "sorted(p5.t)[3], total_loss", "median"),
    ("hw-methods", "5c", "lambda *case: pinball_objectives(*case[:5], 1 - case[5])", "swapped"),
]


@pytest.mark.parametrize("name", masters.SETS)
def test_the_master_passes_its_visible_and_hidden_tests(name, capsys):
    solved(name, "ab123")["hw"].summary()
    checked = {*masters.questions(name, "paper"), *masters.questions(name, "code")}
    assert checked == {question for set_, question, *_ in SLIPS if set_ == name}
    variables = solved(name, "ab123")
    assert all(variables["hw"].check(q, masters.answer(name, q, variables)) for q in checked)
    assert f" of {len(checked)} checks pass" in capsys.readouterr().out


@pytest.mark.parametrize(("name", "question", "slip", "says"), SLIPS)
def test_a_slip_is_explained(name, question, slip, says):
    variables = solved(name, "ab123")
    verdict = variables["hw"].check(question, eval(slip, variables))
    assert not verdict.correct
    assert says in verdict.message


def test_the_study_can_be_done_with_ones_own_smo():
    v = solved("hw4", "ab123")
    given, X, y, table = v["p3"], v["X_train"], v["y_train"], []
    kernel, Z = v["svm"].RBF(given.gammas[0]), (X - X.mean(0)) / X.std(0)
    for weight in 1, given.weight:
        alpha, b = v["my_smo"](kernel(Z, Z), y, given.Cs[1] * v["np"].where(y > 0, weight, 1.0))
        wrong = v["y_test"] * (kernel(v["Z_test"], Z) @ (alpha * y) + b) < 0
        table.append([wrong[v["y_test"] == sign].sum() for sign in (1, -1)])
    assert v["hw"].check("3c", table)


def test_marks_follow_the_graders_id_even_if_answers_are_computed_from_anothers(monkeypatch):
    monkeypatch.setattr(sheet, "_marked_as", ["cd456", "self-study"])
    with pytest.raises(AssertionError, match="Question 1a: not yet right"):
        masters.solve("hw1", "ab123", ["paper"])
    assert "for cd456" in repr(masters.solve("hw1", "", ["paper"])["hw"])


def test_nbgrader_without_our_settings_refuses_rather_than_trust_a_typed_id(monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    with pytest.raises(RuntimeError, match="nbgrader_config.py"):
        Homework("hw1", "ab123", "self-study")


def test_a_self_check_is_the_same_at_home_and_in_grading(monkeypatch):
    at_home = Homework("hw1", "ab123", "self-study").check("1a", (1, (1, 2, 3)))
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    monkeypatch.setattr(sheet, "_marked_as", ["ab123", "self-study"])
    assert not at_home
    assert Homework("hw1", "ab123", "self-study").check("1a", (1, (1, 2, 3))) == at_home


def test_marking_uses_inputs_that_the_self_check_has_not_shown():
    seen = {}

    def judge(answer, given):
        expect.function(answer, abs, lambda rng: (rng.normal(),), seed=given.seed)

    hw = Homework("mine", "ab123", "self-study")
    assert hw.check("1a", lambda x: seen.setdefault(x, abs(x)), judge)
    with pytest.raises(AssertionError):
        hw.mark("1a", lambda x: seen.get(x, 0), judge)


def test_an_unknown_question_lists_the_known_ones():
    with pytest.raises(ValueError, match="It has: 1a, 1b, 2a"):
        Homework("hw1", "ab123", "self-study").check("9z", 1)
