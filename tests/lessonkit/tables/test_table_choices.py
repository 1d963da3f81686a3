"""The choice of the label and the features is right, or it is a question with calls to copy."""

import numpy as np
import pytest

import svmcore as svm

SIZE = 24
RANDOM = np.random.default_rng(3)
U, V = RANDOM.uniform(0, 9, (2, SIZE)).round(2)
KIND, FLAG, SHOP = (np.resize(values, SIZE) for values in (["lo", "hi"], [0, 1, 1], [1, 2, 3, 4]))
CODES = RANDOM.integers(10**4, 10**7, SIZE)


def rows(*columns):
    return "".join(",".join(map(str, row)) + "\n" for row in zip(*columns, strict=True))


def csv(**columns):
    return ",".join(columns) + "\n" + rows(*columns.values())


@pytest.fixture
def answers(load):
    """The tables that come from running each call that the error shows."""

    def answers(text, **choices):
        with pytest.raises(ValueError, match="svm.load_table") as caught:
            load(text, **choices)
        calls = [line[line.index("svm.") :] for line in str(caught.value).splitlines()[1:]]
        return [eval(call, {"svm": svm}) for call in calls]

    return answers


@pytest.mark.parametrize(
    ("columns", "candidates"),
    [
        ({"u": U, "loan": FLAG, "card": 1 - FLAG, "app": FLAG[::-1]}, ["loan", "card", "app"]),
        ({"bought": KIND, "u": U, "shop": SHOP}, ["bought", "shop"]),
        ({"class": KIND, "u": U, "flag": FLAG, "target": SHOP}, ["class", "target"]),
        ({"u": U, "target": V, "flag": FLAG}, ["flag"]),
    ],
    ids=["among flags", "first, and whole numbers last", "two names", "a target to regress on"],
)
def test_a_label_in_doubt_is_a_question(answers, columns, candidates):
    assert [table.label_name for table in answers(csv(**columns))] == candidates


def test_the_calls_keep_the_callers_other_choices(answers):
    tables = answers(csv(u=U, v=V, a=FLAG, b=KIND), features="v")
    assert [table.feature_names for table in tables] == [("v",), ("v",)]


@pytest.mark.parametrize("name", ["target", "class", "Label", "y"])
def test_a_column_with_a_labels_name_is_the_label(load, name):
    table = load(csv(**{name: FLAG}, u=U, shop=SHOP))
    assert (table.label_name, table.feature_names) == (name, ("u", "shop"))


def test_the_only_candidate_is_the_label_and_y_beside_x_is_a_coordinate(load):
    assert load(csv(kind=KIND, x=U, y=V)).label_name == "kind"
    assert load(csv(x=U, y=FLAG)).label_name == "y"


@pytest.mark.parametrize("name", ["specimen", "student", "n"])
@pytest.mark.parametrize("start", [1, 101])
def test_a_column_that_counts_the_rows_is_left_out_and_listed(load, name, start):
    text = csv(**{name: range(start, start + SIZE)}, u=U, v=V, kind=KIND)
    assert load(text).feature_names == ("u", "v")
    assert f"Left out column '{name}': an index or ID." in repr(load(text))
    assert load(text, features=name).X[0, 0] == start


@pytest.mark.parametrize(
    "text",
    [
        rows(CODES, U, KIND),
        csv(n=RANDOM.permutation(SIZE), u=U, kind=KIND),
        csv(X=np.arange(SIZE) * 5 // 2 + 1, u=U, kind=KIND),
        csv(phone=[f"612 {345 + 7 * i} {900 - i * i % 97}" for i in range(SIZE)], u=U, kind=KIND),
        csv(day=[20230101 + i % 12 * 100 + i for i in range(SIZE)], u=U, kind=KIND),
    ],
    ids=["codes", "shuffled", "filtered", "phones", "dates"],
)
def test_a_column_that_may_identify_the_rows_is_a_question(answers, text):
    without, kept = answers(text)
    assert without.X[:, 0].tolist() == kept.X[:, 1].tolist() == U.tolist()


def test_no_call_is_offered_that_leaves_one_class(answers):
    (table,) = answers(csv(u=U, v=V, region=np.resize(["NA", "EU"], SIZE)), label="region")
    assert table.classes == ("EU", "NA")


def test_one_remark_in_a_short_column_does_not_cost_the_column(load):
    with pytest.raises(ValueError, match="Row 2, column 'u': 'about 3.5' is not a number"):
        load(csv(u=["about 3.5", *U[:5]], v=V[:6], kind=KIND[:6]))


def test_a_first_column_of_long_unique_measurements_is_a_feature(load):
    assert load(csv(Area=CODES, u=U, kind=KIND)).X[:, 0].tolist() == CODES.tolist()


def test_a_first_column_of_classes_that_the_header_skips_is_the_label(load):
    table = load("U,SHOP\n" + rows(KIND, U, SHOP))
    assert (table.y.tolist(), table.feature_names) == (KIND.tolist(), ("U", "SHOP"))


@pytest.mark.parametrize("separator", ",; ")
def test_two_blocks_under_titles_are_one_table(load, separator):
    block = csv(u=U, v=V, kind=KIND).replace(",", separator)
    table = load(f"Upper field\n{block}\nLower field\n{block}")
    assert table.X[:, 0].tolist() == [*U, *U]


@pytest.mark.parametrize("names", [["Total"] * 2, ["Subtotal"] * 2, ["Mean lo", "Mean hi"]])
@pytest.mark.parametrize("place", [SIZE // 2, SIZE])
def test_the_totals_of_each_class_are_not_data(load, names, place):
    lines = csv(name=[f"p{i}" for i in range(SIZE)], u=U, v=V, kind=KIND).splitlines()
    lines.insert(place + 1, f"{names[0]},163,70,lo")
    table = load("\n".join([*lines, f"{names[1]},164,71,hi"]))
    assert table.X[:, 0].tolist() == U.tolist()
    assert f"Left out rows {place + 2}, {SIZE + 3} as totals or means" in repr(table)


def test_a_word_like_total_can_name_a_firm_or_a_class(load):
    firms = ["Shell", "Total", "Total Gabon", "Mean Well", *(f"p{i}" for i in range(SIZE - 4))]
    assert load(csv(firm=firms, u=U, kind=KIND)).X[:, 0].tolist() == U.tolist()
    grades = np.resize(["poor", "average", "good", "best"], SIZE)
    assert load(csv(grade=grades, u=U, v=V)).y.tolist() == grades.tolist()


def test_a_test_file_whose_labels_end_in_a_full_stop(load):
    train = load(csv(u=U, v=V, kind=KIND))
    text = csv(u=U, v=V, kind=[f"{kind}." for kind in KIND])
    test = load(text, label=train.label_name, features=train.feature_names, classes=train.classes)
    assert test.y.tolist() == train.y.tolist()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (csv(u=[f"{u} cm" for u in U], kind=KIND), "cm' is a number with a unit"),
        (csv(u=[f"{u} cm" for u in U], v=V, kind=KIND), "cm' is not a number. If it has a unit"),
        ("# Created by Octave 9.2.0\n# name: X\n# type: matrix\n 1 2\n 3 4\n", "Octave.*-v7"),
        (b"Octave-1-L\0\1\0\0\0X\xff", "Octave.*-v7"),
        (csv(u=U, v=V, kind=KIND) + "\nv,u,kind\n1,2,lo\n", "Another table.*'v u kind'"),
        (csv(u=U, v=V, kind=KIND) + "\nSummary\nof,u,v\nlo,4,5\n", "Another table.*'Summary'"),
    ],
    ids=["all with units", "one with units", "Octave's text", "Octave's binary", "header", "title"],
)
def test_a_refusal_names_the_true_cause(load, text, cause):
    with pytest.raises(ValueError, match=cause):
        load(text)


@pytest.mark.parametrize(("cell", "value"), [("1.234", None), ("1.25", 1.25), ("1 000", 1000)])
def test_one_late_cell_among_whole_numbers_is_not_overlooked(load, cell, value):
    text = "u;kind\n" + "7;a\n9;b\n" * 1000 + f"{cell};a\n" + "7;a\n9;b\n" * 98
    if value is None:
        with pytest.raises(ValueError, match="Row 2002.*could be 1234"):
            load(text, label="kind")
    else:
        assert load(text, label="kind").X[2000, 0] == value
