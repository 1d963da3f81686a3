"""Each part of a form gets its own verdict, with listed fields and with inferred ones."""

import json
import re

import pytest

import svmcore as svm
from lessonkit import record
from lessonkit.answers.registry import Exercise
from lessonkit.forms.asking import Form
from svmcore.exercises import expect, fields, read


def form_of(judge, *listed):
    return Form("A1", Exercise("Exercise A1", judge, fields=listed))


def checked(form, *values):
    return form.respond({"kind": "check", "values": values})


def states(form, *values):
    return [part["state"] for part in checked(form, *values)["parts"]]


def line_and_width(answer):
    w, b, width = read.parts(answer, "w", "b", "width")
    expect.hyperplane((w, b), [3, 4], -5)
    expect.number(width, 0.4, [(0.2, "That is one side.")], "Use ‖w‖.")
    return "Well done."


LISTED = form_of(
    line_and_width,
    fields.group("line", fields.vector("w", "3, 4"), fields.number("b", "-5")),
    fields.number("width", "2/5"),
)


@pytest.mark.parametrize(
    ("line", "width", "expected"),
    [
        (["6", "8", "−10"], "0,4", ["correct", "correct"]),
        (["6", "8", "-5"], "2/5", ["wrong", "correct"]),
        (["6", "8", "-5"], "1/5", ["wrong", "wrong"]),
        (["6", "", "-5"], "2/5", ["blank", "correct"]),
        (["3", "4", "-5"], "2/(5", ["correct", "unreadable"]),
    ],
)
def test_a_part_is_judged_whatever_the_others_hold(line, width, expected):
    assert states(LISTED, line, [width]) == expected
    assert checked(LISTED, line, [width])["correct"] == (set(expected) == {"correct"})


def test_only_a_listed_mistake_is_named_as_one():
    parts = [checked(LISTED, ["", "", ""], [text])["parts"][1] for text in ("1/5", "7")]
    assert [part["mistake"] for part in parts] == ["That is one side.", ""]
    assert parts[1]["message"] == "Use ‖w‖."


def test_parts_that_are_right_alone_do_not_pass_if_the_whole_is_wrong():
    def different(answer):
        expect.that(read.number(answer[0]) != read.number(answer[1]), "They are the same.")

    form = form_of(different, fields.number("p", "1"), fields.number("q", "2"))
    result = checked(form, ["3"], ["3"])
    assert (result["correct"], result["message"]) == (False, "They are the same.")
    assert states(form, ["2"], ["1"]) == ["correct", "correct"]


def test_a_fault_in_the_judge_shows_no_python():
    (part,) = checked(form_of(lambda answer: 1 / 0, fields.number("x", "1")), ["1"])["parts"]
    assert part["state"] == "wrong"
    assert "could not be checked" in part["message"]


def test_no_model_answer_is_sent_to_the_page():
    form = form_of(print, fields.number("x", "1234"), fields.vector("w", "1234, 5"))
    assert "1234" not in json.dumps(form.describe()) + form.still()


@pytest.mark.parametrize("text", ["1,5", "1,500", "0,5; 1", "(1, 2)", "3"])
def test_a_list_is_previewed_as_the_judge_reads_it(text):
    request = {"kind": "preview", "field": "numbers", "symbols": "", "texts": [text]}
    (seen,) = LISTED.respond(request)["previews"]
    shown = [float(number) for number in re.findall("<mn>(.*?)</mn>", seen["mathml"])]
    assert shown == read.vector(text).tolist()


def test_the_still_has_the_options():
    form = form_of(print, fields.ticks("Which?", "a", {"a": "$x^2$", "b": "none of $x$"}))
    assert form.still() == "**Which?**  \n☐ (a) $x^2$  \n☐ (b) none of $x$"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: fields.choice("c", "maybe", ["yes", "no"]), "'maybe' is not among"),
        (lambda: fields.matrix("K", "1, 2; 3"), "differ in length"),
        (lambda: fields.vector("w", "1, 2", ["a"]), "needs 2 names"),
    ],
)
def test_a_faulty_field_names_its_fault(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def everything(answer):
    n, K, f, trend, which, plane, alpha = read.parts(answer, *"nKftwpα")
    expect.number(n, 3)
    expect.array(K, [[1, 2], [2, 5]])
    expect.formula(f, "2*x", "x")
    expect.choice(trend, "yes", {"no": "It is."})
    expect.choices(which, "ac", dict.fromkeys("abc", "Look again."))
    expect.hyperplane(plane, [1, 0], -1)
    expect.alpha(alpha, [[0, 0], [2, 0]], [-1, 1])


def test_every_kind_is_inferred_with_a_verdict_of_its_own():
    form = form_of(everything)
    kinds = ["number", "matrix", "formula", "choice", "ticks", "group", "vector"]
    assert [(field.label, field.kind) for field in form.fields] == [
        *zip("nKftwpα", kinds, strict=True)
    ]
    right = [["3"], [*"1225"], ["x+x"], ["yes"], ["a, c"], ["2", "0", "-2"], ["1/2", "0.5"]]
    wrong = [["4"], [*"1224"], ["x"], ["no"], ["none"], ["2", "0", "2"], ["1", "1"]]
    assert checked(form, *right)["correct"]
    assert states(form, *wrong) == ["wrong" for _ in kinds]
    for i in range(len(kinds)):
        assert states(form, *wrong[:i], right[i], *wrong[i + 1 :]).index("correct") == i


def test_an_inferred_part_that_follows_from_another_is_not_judged_by_a_made_up_value():
    def double(answer):
        first, second = read.parts(answer, "x", "2x")
        x = read.number(first)
        expect.that(x > 5, "Take more than 5.")
        expect.number(second, 2 * x)

    form = form_of(double)
    assert checked(form, ["7"], ["14"])["correct"]
    assert states(form, ["4"], ["8"]) == ["unchecked", "unchecked"]
    assert checked(form, ["4"], ["8"])["message"] == "Take more than 5."


def test_a_judge_that_compares_for_itself_gets_plain_values():
    for right, text in (42, "6*7"), ([1, 2], "1, 2"), ("margin", " margin"):
        form = form_of(lambda answer, right=right: answer == right)
        assert states(form, [text]) == ["correct"]
        assert states(form, ["5"]) == ["wrong"]


def test_an_exercise_in_code_says_that_it_has_no_form():
    with pytest.raises(ValueError, match=r'svm\.check\("1\.3"'):
        svm.ask("1.3")


def test_check_names_the_part_and_records_the_attempt_once():
    with record.using(record.Record()):
        assert not svm.check("5.1", ...).answered
        for _ in range(2):
            assert svm.check("5.1", (0.05, [9, 9])).message.startswith("w: ")
        (event,) = record.current().events
    assert (event["kind"], event["key"], event["correct"]) == ("attempt", "5.1", False)


@pytest.mark.parametrize(
    ("source", "values"),
    [
        ("answer = ([3, 4], -5, '2/5')", [["3", "4", "-5"], ["2/5"]]),
        ("w, b = np.array([3, 4]), -5\nanswer = w, b, 2**3", [["3", "4", "-5"], ["2^3"]]),
        ("n = 3 + 2\nanswer = [1, ...], 0, np.sqrt(2)/n", [["1", "", "0"], ["sqrt(2) / (3 + 2)"]]),
        ("answer = (1, 2)", None),
        ("answer = w, b, np.linalg.norm(w)", None),
        ("for i in range(3): answer = i", None),
        ("answer = (", None),
    ],
)
def test_an_old_answer_cell_fills_the_form_if_it_fits(source, values):
    request = {"kind": "old-cell", "source": f'{source}\nsvm.check("A1", answer)'}
    assert LISTED.respond(request) == {"values": values}


@pytest.mark.parametrize("answer", ['"ca"', '"A, C"', '{"a", "c"}'])
def test_old_choices_become_ticks(answer):
    request = {"kind": "old-cell", "source": f'svm.check("4.1", {answer})'}
    assert svm.ask("4.1").respond(request) == {"values": [["a, c"]]}
