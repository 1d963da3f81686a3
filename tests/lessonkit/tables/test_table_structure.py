"""Files as people save them: separators, titles, headers, footers and ragged rows."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonkit.tables import make_table, read_sheet

BODY = "1.5,20,a\n2.25,-3,b\n3,41,a\n0.5,7,b\n"
CLEAN = "x,y,kind\n" + BODY
X = [[1.5, 20], [2.25, -3], [3, 41], [0.5, 7]]
SPACED = CLEAN.replace(",", "   ")


def each_line(text, form):
    return "".join(form.format(line, i - 1) + "\n" for i, line in enumerate(text.splitlines()))


SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "spaces": each_line(SPACED, "  {} "),
    "spaces and tabs": SPACED.replace("   ", "\t", 1),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas between spaces": SPACED.replace(".", ","),
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "padding": CLEAN.replace(",", " \u00a0,\t"),
    "quotes": each_line(CLEAN.replace(",", '", "'), '"{}"'),
    "empty rows": "\n,,\n" + CLEAN.replace("a\n", "a\n\n,,\n"),
    "empty columns": each_line(CLEAN, ",{},,"),
    "title": "Survey of 2024\n\n" + CLEAN,
    "padded title": "Survey,,\nBy,Ann,\n" + CLEAN,
    "wide title": "One, two, three, four, five\n\n" + CLEAN,
    "title over spaces": "Results of the survey, 2024 edition\n" + SPACED,
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "units": "x,y,kind\nmm,g,\n" + BODY,
    "units in brackets": "x,y,kind\n(mm),(g),\n" + BODY,
    "comments": "# made on 3 May, at 10, by 2 of us\n" + CLEAN.replace("3,41", "# odd\n3,41"),
    "numpy header": "# " + SPACED,
    "footer": CLEAN + "\nSource: our lab, 2024\n",
    "footer under spaces": SPACED + "Measured by the lab in 2024\n",
    "repeated header": CLEAN.replace("3,41", "x,y,kind\n3,41"),
    "pandas index": each_line(CLEAN, "{1},{0}").removeprefix("-1"),
    "pandas index saved twice": "Unnamed: 0" + each_line(CLEAN, "{1},{0}").removeprefix("-1"),
    "ID": "PassengerId" + each_line(CLEAN, "7{1},{0}").removeprefix("7-1"),
    "time stamps": "at,x,y,kind\n" + each_line(BODY, "2024-01-01 10:3{1},{0}").replace("3-1", "29"),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(load, text):
    table = load(text)
    assert table.X.tolist() == X
    assert table.y.tolist() == ["a", "b", "a", "b"]
    assert (table.feature_names, table.label_name) == (("x", "y"), "kind")


@pytest.mark.parametrize("title", ["", "My data\n"])
@pytest.mark.parametrize(
    "body", [BODY, BODY.replace("a", "0").replace("b", "1"), BODY.replace("1.5,20,a", "21,20,c")]
)
def test_without_a_header_the_first_row_is_data(title, body):
    table = make_table(read_sheet("data", (title + body).encode()), None)
    assert table.X[:, 1].tolist() == [20, -3, 41, 7]
    assert table.feature_names == ("column 1", "column 2")


@pytest.mark.parametrize(
    ("header", "labels"),
    [("2019,2020,class", "ab"), ("2019,2020,class", "01"), ("0,1,2", "01"), ("0,1,2", "12")]
    + [("0,1,label", "01"), ("age,2020,class", "ab")],
)
def test_a_header_of_numbers_is_a_header(load, header, labels):
    table = load(header + "\n" + BODY.translate(str.maketrans("ab", labels)))
    assert table.X.tolist() == X
    assert [*table.feature_names, table.label_name] == header.split(",")


def test_a_first_row_that_could_be_a_header_or_a_rare_class_is_a_question(load):
    with pytest.raises(ValueError, match="Is row 1 .* the header"):
        load("5,20,c\n" + BODY)


def test_two_rows_are_enough(load):
    assert load("1,2,a\n3,4,b").X.tolist() == [[1, 2], [3, 4]]
    assert load("x;c\n1,5;a\n2,5;b").X.tolist() == [[1.5], [2.5]]


def test_a_first_row_of_0_1_is_data_if_its_class_is_needed(load):
    assert load("0,1,a\n2,3,b\n4,5,b\n").y.tolist() == ["a", "b", "b"]


def test_a_header_that_looks_like_a_class_or_a_comment(load):
    table = load("# of links,length,spam\n1,2,spam\n3,4,ham\n")
    assert (table.feature_names, table.label_name) == (("# of links", "length"), "spam")


def test_a_first_row_with_no_numbers_is_counted_as_missing(load):
    with pytest.warns(UserWarning, match="1 row with missing values"):
        load(",,a\n" + BODY)


def test_a_title_with_a_number_is_not_data_when_the_label_comes_first(load):
    table = load("Year,2024\nkind,x,y\na,1,2\nb,3,4\n", label="kind")
    assert table.X.tolist() == [[1, 2], [3, 4]]


def test_a_row_of_totals_is_not_a_class(load):
    table = load("kind,x,y\na,1,2\nb,3,4\nTotal,4,6\n", label="kind")
    assert table.classes == ("a", "b")
    assert "row 4 below the data: 'Total 4 6'" in repr(table)


def test_row_names_as_r_writes_them(load):
    table = load('"x" "y" "kind"\n"1" 5 6 "tea room"\n"2" 7 8 "café"\n')
    assert table.X.tolist() == [[5, 6], [7, 8]]
    assert table.y.tolist() == ["tea room", "café"]


def test_columns_that_share_a_name_are_both_kept_and_neither_is_guessed(load):
    text = CLEAN.replace("x,y", "x,x")
    assert load(text).feature_names == ("x (column 1)", "x (column 2)")
    with pytest.raises(ValueError, match=r"no column named 'x'.*'x \(column 2\)'"):
        load(text, features=["x"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("2.25", "2,25"), "Row 3 has 4 cells, but the table has 3"),
        (CLEAN.replace("1.5", "1,5"), "Row 2 has 4 cells"),
        (BODY.replace("1.5", "1,5"), "Row 1 has 4 cells"),
        ("x,kind\n1,5,a\n1,7,b\n", "Row 2 has 3 cells, but the table has 2"),
        (SPACED.replace("-3", ""), "Row 3 has 2 cells.*Write NA"),
        (CLEAN.replace("41,a", '41,"a'), "quotation mark .* row 4"),
        ("", "no table of numbers"),
        ("x,y,kind\n", "no table of numbers"),
        ("1\n2\n3\n", "no table of numbers"),
    ],
)
def test_a_broken_table_is_refused_with_its_row(load, text, message):
    with pytest.raises(ValueError, match=message):
        load(text)


def test_a_short_row_is_refused_even_if_the_chosen_columns_are_full(load):
    with pytest.raises(ValueError, match="Row 3 has 2 cells"):
        load("kind,x,y\na,1,2\nb,4\nb,5,6\n", label="kind", features="x")


def test_a_row_may_stop_before_a_last_column_of_remarks(load):
    assert load("x,class,note\n1,a,odd\n2,b\n3,a,wet\n").X.tolist() == [[1], [2], [3]]


def test_stray_quotes_that_swallow_rows_are_refused(load):
    with pytest.raises(ValueError, match="join rows 3 to 4"):
        load('note,x,kind\nok,1,a\n",2,b\n",3,a\nok,4,b\n')


def test_cells_of_two_lines_may_follow_each_other(load):
    text = 'x,note,kind\n1,"two\nlines",a\n2,"two\nlines",b\n3,"a 5"" disk",a\n'
    assert load(text, label="kind").X.tolist() == [[1], [2], [3]]
    assert load(text, label="note", features="x").classes == ('a 5" disk', "two lines")


def test_a_quote_left_open_after_a_mark_for_inches_is_named(load):
    with pytest.raises(ValueError, match="quotation mark in row 3 is not closed"):
        load('size,x,kind\n3,1,a\n5",2,"b\n7,3,a\n')


def test_row_numbers_are_the_editors(load):
    text = 'Title\n\nnote,x,kind\n"two\nlines",1,a\n\nok,2,b\nok,3o,a\n'
    with pytest.raises(ValueError, match="Row 8, column 'x': '3o'"):
        load(text, label="kind")


@settings(deadline=None, derandomize=True, max_examples=60)
@given(
    seed=st.integers(0, 10**6),
    shape=st.tuples(st.integers(4, 12), st.integers(1, 4)),
    marks=st.sampled_from([",.", ";,", ";.", "\t.", "\t,", " .", ",,"]),
    labels=st.sampled_from([(-1, 1), (0, 1), ("no", "yes, sir"), (False, True)]),
    header=st.booleans(),
)
def test_what_pandas_saves_comes_back_exactly(seed, shape, marks, labels, header):
    values = np.random.default_rng(seed).normal(size=shape) * 10.0 ** (seed % 13 - 6)
    frame = pd.DataFrame(values).add_prefix("x").assign(kind=np.resize(labels, shape[0]))
    text = frame.to_csv(sep=marks[0], decimal=marks[1], header=header, index=header)
    if marks[0] == " ":
        text = text.removeprefix(" ")
    table = make_table(read_sheet("data", text.encode()), None)
    assert table.X.tolist() == values.tolist()
    assert table.y.tolist() == frame["kind"].tolist()
