"""Miniatures of the files that classes use, and the guesses that must not be silent."""

import io

import numpy as np
import pytest
from scipy.io import savemat

import svmcore as svm
from lessonkit.tables import cells, files

X, Y = [[0.5, 7], [1.5, 8], [4.5, 2], [5.5, 1]], ["p", "p", "q", "q"]


def rows(form, firsts=(1, 2, 3, 4)):
    return "".join(
        form.format(i=i, a=a, b=b, y=y) + "\n" for i, (a, b), y in zip(firsts, X, Y, strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        "row.names,a,b,y\n" + rows("{i},{a},{b},{y}", [1, 2, 1, 2]),
        '"","a","b","y"\n' + rows('"{i}",{a},{b},"{y}"', [8, 2, 8.1, 5]),
        "a\tb\ty\n" + rows("{a}\t{i}{b}\t{y}", ["", "\t", "", ""]),
        '"a,b,y"\n' + rows('"{a},{b},{y}"'),
        "% note\n@RELATION r\n@attribute 'a' real\n@attribute b real\n@attribute y {p,q}\n@data\n"
        + rows("{a}, {b}, '{y}'"),
    ],
    ids=["restarting row names", "resampled in R", "doubled tab", "quoted lines", "ARFF"],
)
def test_is_read_as_the_clean_file(load, text):
    table = load(text)
    assert (table.X.tolist(), table.y.tolist(), table.feature_names) == (X, Y, ("a", "b"))


def test_write_table_in_r_names_no_first_column(load):
    table = load('"a" "b" "y"\n' + rows('"{i}" {a} {b} "{y}"', [31, 4, 15, 9]))
    assert (table.X.tolist(), table.feature_names) == (X, ("a", "b"))


def test_round_salaries_are_no_identifier(load):
    codes = np.random.default_rng(0).integers(10**4, 10**7, 20)
    salaries = "".join(f"{code // 100}00,{i}.5,{i % 2}\n" for i, code in enumerate(codes))
    assert load(salaries).X.shape == (20, 2)


@pytest.mark.parametrize("labels", [["CH", "MM"], list("ABCDEFGHIJ")])
def test_a_last_column_of_whole_numbers_is_only_a_candidate(load, labels):
    text = "kind,u,v\n" + "".join(f"{labels[i % len(labels)]},{i}.5,{i % 7}\n" for i in range(60))
    with pytest.raises(ValueError, match="It could be 'kind', 'v'"):
        load(text)
    assert load(text, label="v").label_name == "v"


def test_codes_among_numbers_are_left_out_but_one_typo_is_an_error(load):
    def tickets(count):
        return "y,t,u\n" + "".join(
            f"{i % 2},{'PC ' * (i < count)}{i * 7},{i}.5\n" for i in range(40)
        )

    assert "Left out column 't': text." in repr(load(tickets(10), label="y"))
    with pytest.raises(ValueError, match="Row 2, column 't': 'PC 0' is not a number"):
        load(tickets(1), label="y")


def test_a_spreadsheets_error_costs_its_row_and_not_its_column(load):
    with pytest.warns(UserWarning, match="1 row with missing values in 'a'"):
        assert load("a,b,y\n" + rows("{a},{b},{y}") + "#DIV/0!,1,p\n").X.tolist() == X


def test_a_test_file_may_lack_a_feature_or_a_class(load):
    train = load("1 1:2 4:1\n1 1:3\n-1 2:2\n-1 2:3 3:1\n")
    test = load("-1 2:4\n-1 2:2\n", features=train.feature_names, classes=train.classes)
    assert test.X.tolist() == [[0, 4, 0, 0], [0, 2, 0, 0]]
    assert svm.fit(train.X, train.y).predict(test.X).tolist() == [-1, -1]


def test_a_matlab_file(load):
    y = np.array([[0], [0], [1], [1]], dtype=np.uint8)
    savemat(stream := io.BytesIO(), {"Xval": np.ones((4, 2)), "yval": 1 - y, "X": X, "y": y})
    table = load(stream.getvalue())
    assert (table.X.tolist(), table.y.tolist()) == (X, [0, 0, 1, 1])
    assert load(stream.getvalue(), sheet="Xval, yval").y.tolist() == [1, 1, 0, 0]
    savemat(other := io.BytesIO(), {"A": X, "p": y, "q": 1 - y})
    with pytest.raises(ValueError, match="Which table.*'A, p', 'A, q'"):
        load(other.getvalue())
    with pytest.raises(ValueError, match="damaged"):
        load(stream.getvalue()[:150])


def test_a_workbook_past_the_limit_is_refused_before_its_cells_are_read(
    load, workbook, monkeypatch
):
    content = workbook(data=[["a", "b", "y"], *[[1, 2, "p"]] * 10])
    monkeypatch.setattr(cells, "MAX_CELLS", 30)
    monkeypatch.delattr("openpyxl.reader.excel.ExcelReader.read")
    with pytest.raises(ValueError, match="at least 11 rows of 3 columns"):
        load(content)


def test_a_long_read_shows_progress_and_a_short_one_none(load, workbook, capsys, monkeypatch):
    monkeypatch.setattr(files, "QUIET_SECONDS", 1000)
    load(workbook(data=[[1, "p"], [2, "q"]]))
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(files, "QUIET_SECONDS", 0)
    load(workbook(data=[[1, "p"], [2, "q"]]))
    assert "Reading the table" in capsys.readouterr().out
