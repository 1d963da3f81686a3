"""Cells as numbers and as classes, and the choice of columns and rows."""

import re

import numpy as np
import pytest


def column(cells, separator="\t"):
    rows = (f"{cell}{separator}{'ab'[i % 2]}\n" for i, cell in enumerate(cells))
    return f"x{separator}kind\n" + "".join(rows)


def labelled(labels):
    return "x,class\n" + "".join(f"{i}.5,{label}\n" for i, label in enumerate(labels))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2,000", "17"], [1234.5, 2000, 17]),
        (["1.234,5", "2.000", "17"], [1234.5, 2000, 17]),
        (["1,234,567", "2,000"], [1234567, 2000]),
        (["1.234", "0.125"], [1.234, 0.125]),
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1\u202f234,5", "2 000"], [1234.5, 2000]),
        (["1'234.5", "−2"], [1234.5, -2]),
        (["1e-3", "+.5", "2."], [0.001, 0.5, 2]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["12,5 %", "50 %"], [0.125, 0.5]),
    ],
)
@pytest.mark.parametrize("separator", "\t;")
def test_numbers_as_people_write_them(load, cells, values, separator):
    assert load(column(cells, separator)).X[:, 0].tolist() == values


@pytest.mark.parametrize("mark", ".,")
def test_every_number_is_the_nearest_float(load, mark):
    random = np.random.default_rng(0)
    values = random.normal(size=500) * 10.0 ** random.integers(-4, 15, 500)
    cells = ["0.5", "-0", "-.5", "007", "1e-3", " 2 ", *map(repr, values.tolist())]
    table = load(column(cell.replace(".", mark) for cell in cells))
    expected = [float(cell) for cell in cells]
    assert table.X.tobytes() == np.array(expected).tobytes()


def test_other_columns_settle_the_decimal_mark(load):
    assert load('x,y,c\n"3,750",1.5,a\n950,2.5,b\n').X[:, 0].tolist() == [3750, 950]
    assert load("x;y;c\n3.750;1,5;a\n950;2,5;b\n").X[:, 0].tolist() == [3750, 950]
    assert load("x|y|c\n3.750|1.5|a\n12|2.5|b\n").X[:, 0].tolist() == [3.75, 12]
    assert load(column(["3.750", "950"], ",")).X[:, 0].tolist() == [3.75, 950]


@pytest.mark.parametrize(("separator", "other"), [(";", "900"), (";", "6.809"), ("\t", "900")])
def test_the_point_of_a_date_does_not_make_thousands_into_decimals(load, separator, other):
    text = f"Monat;Umsatz;class\n01.2023;1.211;a\n02.2023;{other};b\n".replace(";", separator)
    with pytest.raises(ValueError, match="'1.211' could be 1211 or 1.211"):
        load(text, features="Umsatz")
    assert load(text, features="Umsatz", decimal=",").X[0, 0] == 1211


@pytest.mark.parametrize(("cell", "separator"), [("3,750", ";"), ("3.750", "\t")])
def test_a_decimal_mark_that_nothing_proves_is_a_question(load, cell, separator):
    text, mark = column([cell, "950"], separator), cell[1]
    with pytest.raises(ValueError, match=f"(?s)could be 3750 or 3.75.*decimal='{mark}'"):
        load(text)
    assert load(text, decimal=mark).X[0, 0] == 3.75
    assert load(text, decimal=".,".replace(mark, "")).X[0, 0] == 3750


@pytest.mark.parametrize(
    "text",
    [
        column(['"1,234"', "950"], ","),
        column(["1,234", "950"], "\t"),
        column(["1.234", "950"], ";"),
        column(["1,234", "1.5", "2.25"]),
    ],
)
def test_an_ambiguous_number_is_refused(load, text):
    with pytest.raises(ValueError, match=r"Row 2, column 'x': '1.234' could be 1234 or 1\.234"):
        load(text)


@pytest.mark.parametrize("typo", ["1.o", "l.5", "abc", "1..5", "1,5", "inf", "1e999", "1_0", "1 2"])
@pytest.mark.parametrize("row", range(3))
@pytest.mark.parametrize("header", ["x\ty\tkind\n", ""])
def test_a_typo_is_named_wherever_it_is(load, typo, row, header):
    cells = ["1.5", "2.5", "3.5", "4.5"]
    cells[row] = typo
    text = header + "".join(f"{x}\t{i + 5}\t{'ab'[i % 2]}\n" for i, x in enumerate(cells))
    name = "x" if header else "column 1"
    with pytest.raises(
        ValueError, match=f"Row {row + 1 + bool(header)}, column '{name}': '{typo}'"
    ):
        load(text)


@pytest.mark.parametrize("text", ["x,y,c\n1.o,2,a\n3,4,b\n", "1.o,2,a\n3,4,b\n", "1.o,a\n3,b\n"])
def test_a_typo_in_one_of_two_rows(load, text):
    with pytest.raises(ValueError, match="'1.o' is not a number"):
        load(text)


def test_mixed_units_are_refused(load):
    with pytest.raises(ValueError, match="Row 3, column 'x': '7' has another unit than '5%'"):
        load(column(["5%", "7"]))


@pytest.mark.parametrize("cells", [("5 mm", "6 mm", "7 mm"), ("5 mm", "6", "big")])
def test_a_column_of_numbers_and_text_is_never_lost_silently(load, cells):
    with pytest.raises(ValueError, match=r"(?s)'5 mm' is not a number.*unit.*features=\['x'\]"):
        load("w,x,c\n{},1,a\n{},2,b\n{},3,a\n".format(*cells))


def test_rows_with_missing_values_are_counted_in_the_chosen_columns_only(load):
    text = "x,y,note,c\n,1,,a\n2,NA,,b\n3,4,,\n5,6,,a\n7,8,,b\n?,9,hm,b\n"
    with pytest.warns(UserWarning, match="4 rows with missing .* rows 2, 3, 4, 7") as caught:
        assert load(text).X.tolist() == [[5, 6], [7, 8]]
    assert len(caught) == 1
    with pytest.warns(UserWarning, match="2 rows with missing .* rows 3, 4"):
        assert load(text, features="y").X[:, 0].tolist() == [1, 6, 8, 9]


def test_missing_values_that_leave_one_class_are_an_error(load):
    with pytest.raises(ValueError, match="missing values in 'x'.*No complete row is left of 'b'"):
        load(column(["1", "NA", "2"]), label="kind")


@pytest.mark.parametrize(
    ("labels", "y"),
    [
        (["1", "1.0", "+1", "-1.00"], [1, 1, 1, -1]),
        (["0.5", "1.5"], [0.5, 1.5]),
        (["TRUE", "false", "True"], [True, False, True]),
        ([" a ", "b", "a"], ["a", "b", "a"]),
        (["None", "Mild", "Severe"], ["None", "Mild", "Severe"]),
        (["+", "-"], ["+", "-"]),
        (["caf\u00e9", "cafe\u0301", "tea"], ["café", "café", "tea"]),
        (["1", "2", "3+", "3+"], ["1", "2", "3+", "3+"]),
        (["9007199254740993", "9007199254740992"], ["9007199254740993", "9007199254740992"]),
    ],
)
def test_labels_are_the_users_own(load, labels, y):
    table = load(labelled(labels))
    assert repr(table.y.tolist()) == repr(y)
    assert table.classes == tuple(sorted(set(y)))


def test_labels_that_differ_by_case_are_one_class_unless_named(load):
    text = labelled(["Yes", "yes", "Yes", "No"])
    assert "Read 'yes' as 'Yes'" in repr(load(text))
    assert load(text).y.tolist() == ["Yes", "Yes", "Yes", "No"]
    assert load(text, classes=["Yes", "yes", "No"]).classes == ("No", "Yes", "yes")


def test_the_label_na_is_missing_unless_named(load):
    text = labelled(["Europe", "NA", "Asia"])
    with pytest.warns(UserWarning, match="1 row with missing values in 'class'"):
        assert load(text).classes == ("Asia", "Europe")
    assert load(text, classes=["Europe", "NA"]).y.tolist() == ["Europe", "NA"]


@pytest.mark.parametrize("labels", [("EU", "NA"), ("AS", "EU", "NA"), ("A", "a"), ("A", "B", "a")])
def test_labels_that_may_be_classes_of_their_own_are_a_question(load, labels):
    with pytest.raises(ValueError, match=re.escape(f"classes={list(labels)}")):
        load(labelled(labels * 2))
    assert load(labelled(labels * 2), classes=labels).classes == labels


def test_a_typo_in_a_label(load):
    with pytest.raises(ValueError, match="Row 12, column 'class': 'dgo' is the only row"):
        load(labelled(["cat", "dog"] * 5 + ["dgo"]))
    text = labelled(["0", "1", "O", "1", "0", "1"])
    with pytest.raises(ValueError, match="Row 4, column 'class': 'O' is not a number"):
        load(text)
    assert load(text, classes=[0, 1]).y.tolist() == [0, 1, 1, 0, 1]


def test_a_last_column_of_measurements_is_no_label(load):
    text = "kind,x,y\na,1,0.5\nb,2,0.7\na,3,0.9\nb,4,0.5\n"
    assert load(text).label_name == "kind"
    assert load(text, label="y").classes == (0.5, 0.7, 0.9)


def test_choices_ignore_case_and_keep_the_order_of_features(load):
    text = "Kind,X,Y\nA,1,2\nB,3,4\nC,5,6\n"
    table = load(text, label="kind", features=["y", " x"], classes=["c", "a"])
    assert table.X.tolist() == [[2, 1], [6, 5]]
    assert (table.feature_names, table.label_name) == (("Y", "X"), "Kind")
    assert table.classes == ("A", "C")
    assert load(labelled("012"), classes=["2", 0.0]).y.tolist() == [0, 2]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"label": "knd"}, "no column named 'knd'. Its columns are 'town', 'x', 'kind'"),
        ({"features": ["z"]}, "no column named 'z'. Its columns are 'town', 'x', 'kind'"),
        ({"features": ["town"]}, "Row 2, column 'town': 'Rome' is not a number"),
        ({"features": ["x", "kind"]}, "not the label"),
        ({"features": ["x", "X"]}, "each once"),
        ({"features": []}, "one or more"),
        ({"classes": ["a", "z"]}, "no class 'z'. Its classes are 'a', 'b'"),
        ({"classes": "a"}, "at least two"),
        ({"label": "town"}, "only the class 'Rome'"),
        ({"label": "x"}, "No column of numbers"),
    ],
)
def test_a_wrong_choice_is_explained(load, choices, message):
    with pytest.raises(ValueError, match=message):
        load("town,x,kind\nRome,1,a\nRome,2,b\n", **choices)


def test_an_id_is_left_out_unless_asked_for(load):
    text = "patient_id,lipid,index,c\n17,1,1.5,a\n17,2,1.3,b\n"
    assert load(text).feature_names == ("lipid", "index")
    assert load(text, features=["patient_id"]).X.tolist() == [[17], [17]]


def test_a_long_column_of_names_is_text(load):
    rows = "name,x,c\n" + "".join(f"Émile {i},{i % 7}.5,{'ab'[i % 2]}\n" for i in range(1500))
    assert "Left out column 'name': text." in repr(load(rows))
    with pytest.raises(ValueError, match=r"Row 2, .*not a number"):
        load(rows, features=["name"])
    assert "Left out column 'name': text." in repr(load(rows + "12,1.5,a\n"))
