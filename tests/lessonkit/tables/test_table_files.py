"""Workbooks, LIBSVM format, encodings and limits."""

import io
import zipfile
from datetime import date

import numpy as np
import pytest
from sklearn.datasets import dump_svmlight_file

import svmcore as svm
from lessonkit.tables.cells import MAX_CELLS
from lessonkit.tables.files import MAX_BYTES, MAX_UNPACKED_BYTES

ROWS = [["x", "y", "kind"], [1.234, 5, "a"], [2.345, 6, "b"]]


def test_a_workbook_with_a_title_dates_and_numbers_stored_as_text(load, workbook):
    rows = [
        ["Survey"],
        [],
        [None, "day", "x", "y", "ok"],
        [None, date(2024, 1, 2), 1.234, "5,5", True],
        [None, date(2024, 1, 3), 2.345, " 6 ", False],
    ]
    table = load(workbook(data=rows), "misnamed.csv", label="ok")
    assert table.X.tolist() == [[1.234, 5.5], [2.345, 6]]
    assert table.y.tolist() == [True, False]


def test_row_numbers_are_the_spreadsheets(load, workbook):
    with pytest.raises(ValueError, match="Row 7, column 'y': '7x'"):
        load(workbook(data=[[], [], *ROWS, [], [3, "7x", "a"]]))


def test_the_only_sheet_with_a_table_is_read(load, workbook):
    table = load(workbook(about=[["Version", 2]], data=ROWS, blank=[]))
    assert table.X.tolist() == [[1.234, 5], [2.345, 6]]
    assert "Read the sheet 'data', of 'about', 'data'." in repr(table)


def test_of_two_sheets_with_tables_neither_is_guessed(load, workbook):
    content = workbook(train=ROWS, test=[*ROWS, [3.5, 7, "a"]])
    with pytest.raises(ValueError, match=r"(?s)Which table.*sheet='train'\).*sheet='test'\)"):
        load(content)
    assert [len(load(content, sheet=name).y) for name in ("Train", "test")] == [2, 3]


def test_a_damaged_workbook(load, workbook):
    with pytest.raises(ValueError, match="damaged.*Save it as"):
        load(workbook(data=ROWS)[:500])


@pytest.mark.parametrize("zero_based", [False, True])
def test_libsvm_format_with_no_extension(load, zero_based):
    X = np.array([[1.234, 0, -2], [0, 0, 0], [0, 1e-9, 3.125]])
    dump_svmlight_file(X, [1, -1, 1], stream := io.BytesIO(), zero_based=zero_based, comment="hi")
    table = load(b"\xef\xbb\xbf" + stream.getvalue().replace(b"\n", b"\r\n"), "heart")
    assert table.X.tolist() == X.tolist()
    assert table.y.tolist() == [1, -1, 1]
    assert table.feature_names[0] == ("feature 0" if zero_based else "feature 1")


@pytest.mark.parametrize("bad", ["1 1:0.o", "1 2:1 1:1", "cat 1:2", "1 1:2 3"])
def test_a_bad_libsvm_row_is_named(load, bad):
    with pytest.raises(ValueError, match=f"Row 4 is not in LIBSVM format: '{bad}'"):
        load(f"+1 1:2 2:3\n\n-1 1:4\n{bad}\n-1 2:5\n")


def test_a_last_column_of_times_is_not_libsvm_format(load):
    assert load("x,c,at\n1,a,May 10:30\n2,b,May 10:45\n", label="c").X.tolist() == [[1], [2]]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_get_the_cause_and_the_cure(load, encoding):
    with pytest.raises(ValueError, match=r"not UTF-8.*Save it as 'CSV UTF-8'\.$"):
        load("x,c\n1,café\n2,tea\n".encode(encoding))


def test_no_such_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file at .*absent.csv"):
        svm.load_table(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    "make",
    [
        lambda: b"1" * (MAX_BYTES + 1),
        lambda: "1,a\n" * (MAX_CELLS + 1),
        lambda: ("1," * 1000 + "a\n") * 1000,
        lambda: "1," * 100_000 + "a\n",
        lambda: "1 1:1\n-1 3000000:1\n",
        lambda: "1 1:1\n-1 99999999999999999999:1\n",
    ],
    ids=["bytes", "rows", "cells", "columns", "sparse", "huge index"],
)
def test_text_past_the_limit_is_refused(load, make):
    with pytest.raises(ValueError, match="limit"):
        load(make())


def test_one_row_past_the_limit_is_refused_among_short_ones(load):
    with pytest.raises(ValueError, match="100,001 columns.*limit"):
        load("1,2,0\n3,4,1\n" * 5 + "1," * 100_000 + "1\n")


def test_a_small_workbook_with_a_far_cell_is_refused(load, workbook):
    with pytest.raises(ValueError, match="104 rows of 16,384 columns.*limit"):
        load(workbook(data=[*ROWS, *[[]] * 100, {"XFD": 1}]))


def test_a_small_workbook_that_unpacks_huge_is_refused(load, workbook):
    stream = io.BytesIO(workbook(data=ROWS))
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * MAX_UNPACKED_BYTES)
    with pytest.raises(ValueError, match="unpacks to 40 MB.*limit"):
        load(stream.getvalue())
