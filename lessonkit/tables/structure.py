"""Find the table among a file's rows: its title, header, data and footer."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Container, Iterable
from itertools import compress, pairwise
from typing import NamedTuple

from .cells import Note, TableError, check_size, listed, progress, quoted, rows_named, tidy
from .numbers import MISSING, Column, is_number, is_word, parse, to_number

_SAMPLE = 500  # rows from each end of the file
_QUOTED = re.compile(r'"[^"\n]*"')
_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average|median|count):?", re.IGNORECASE)
_LIKE_A_NUMBER = re.compile(r"[-+−.$€£¥]*\d|.[.,]\d")
_BRACKETED = re.compile(r"[(\[].*[)\]]")


class Sheet(NamedTuple):
    """A file's data as named columns, before a label and features are chosen."""

    name: str
    columns: dict[str, Column]
    rows: list[int]
    notes: list[Note]
    separator: str = ""
    is_sparse: bool = False  # then a feature that the file never mentions is 0
    label: str = ""  # if the format itself says which column it is


class Row(NamedTuple):
    number: int
    cells: list[str]
    is_comment: bool


def split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def joined(cells: Iterable[str], separator: str = "") -> str:
    return (separator or ",").join('"' + cell.replace('"', '""') + '"' for cell in cells)


def arrange(
    name: str, rows: dict[int, str], separator: str, notes: list[Note], comments: Container = ()
) -> Sheet:
    """Find the data among rows of CSV, which are numbered as in the user's editor."""
    between, body = separator or ",", list(rows)

    def row(number: int) -> Row:
        return Row(number, [*map(tidy, split(rows[number], between))], number in comments)

    size = _SAMPLE if body and rows[body[len(body) // 2]].count(between) < 100 else _SAMPLE // 10
    ends = [*map(row, progress(body[:size] + body[size:][-size // 10 :], "rows"))]
    sample = [r for r in ends if _filled(r) > 1 and any(map(is_number, r.cells))]
    if not (sample := [r for r in sample if not r.is_comment]):
        text = f"{quoted(name)} holds no table of numbers. Each row needs a label and at least one "
        raise TableError(text + "number, separated by commas, semicolons, tabs or spaces.")
    shape = _Shape(sample, separator)
    header, start = _find_header(ends, shape)
    if header is None:
        notes.append(Note("No header was found, so the columns are numbered."))
    elif shape.numbers(header):
        text = f"Row {header.number} ({listed(header.cells[: shape.width], 5)}) was taken as the "
        text += "header although it holds numbers. If it is data, put a row of names above it."
        notes.append(Note(text, warns=True))

    body = body[body.index(ends[start].number) :] if start < len(ends) else []
    repeated = rows[header.number] if header else ""
    if asides := [n for n in body if n in comments or rows[n] == repeated]:
        body = sorted(set(body) - set(asides))
    footer: list[Row] = []
    while len(body) > 1 and shape.is_footer(row(body[-1]), row(body[-2])):
        footer.append(row(body.pop()))
    for where, left_out, may_warn in [
        ("above the data", [r for r in ends[:start] if r is not header], True),
        ("as a comment or a repeated header", [*map(row, asides)], False),
        ("below the data", footer[::-1], True),
    ]:
        if left_out:
            text = quoted(" ".join(filter(None, left_out[0].cells)))
            text = f"Left out {rows_named([r.number for r in left_out])} {where}: {text}."
            notes.append(Note(text, may_warn and any(map(shape.could_be_data, left_out))))
    if not body:
        raise TableError(f"{quoted(name)} has a header but no rows of data.")

    names = header.cells[: max(shape.width, _reach(header))] if header else [""] * shape.width
    firsts = (row(number).cells[0] for number in body)
    if header and len(header.cells) == shape.width - 1 and _are_row_names([*firsts], separator):
        text = "The header is one name short, so the first column was taken as row names."
        notes.append(Note(text, warns=True))
        names = ["", *names]
    check_size(len(body), width := len(names))
    table, others = "\n".join(map(rows.__getitem__, body)), {*range(256)} - {*b"\n", ord(between)}
    bare = _QUOTED.sub("", table).encode().translate(None, bytes(others)).decode()
    if bare != "\n".join([even := between * (width - 1)] * len(body)):  # only separators are left
        uneven = compress(body, map(even.__ne__, bare.split("\n")))
        rows |= _evened([*map(row, progress(uneven, "rows"))], width, separator, notes)
        table = "\n".join(map(rows.__getitem__, body))
    data = [_padded(r, width) for r in ends[start:][: size // 10] if r.number <= body[-1]]
    parsed = parse(table, separator, [*zip(*data, strict=True)])
    columns = [Column("", body, *column) for column in progress(parsed, "columns")]
    return Sheet(name, _named(names, columns, header is not None, notes), body, notes, separator)


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _reach(row: Row) -> int:
    """How many cells a row has, up to the last that holds something."""
    return next((n for n in range(len(row.cells), 0, -1) if row.cells[n - 1]), 0)


def _padded(row: Row, width: int) -> list[str]:
    return (row.cells + [""] * (width - len(row.cells)))[:width]


def _are_row_numbers(cells: Collection[str]) -> bool:
    """Whole numbers, but R calls a second copy of row 14 "14.1"."""
    return all(c.replace(".", "", 1).isdecimal() and c.partition(".")[0] in cells for c in cells)


def _are_row_names(cells: list[str], separator: str) -> bool:
    if len(different := set(cells)) < len(cells) or not _are_row_numbers(different):
        return len(different) == len(cells) and all(map(is_word, cells))
    return separator != "," or cells == sorted(cells, key=float)  # else it may be a decimal comma


class _Shape:
    """What a row of data looks like in this file, judged from rows that hold a number."""

    def __init__(self, sample: list[Row], separator: str) -> None:
        self.sample, self.separator = sample, separator
        self.width = Counter(map(_reach, reversed(sample))).most_common(1)[0][0]
        self.filled = Counter(map(_filled, reversed(sample))).most_common(1)[0][0]
        columns = list(zip(*(_padded(row, self.width) for row in sample), strict=True))
        self.seen = [Counter(column) for column in columns]
        self.numeric = [sum(map(is_number, c)) >= max(1, sum(map(is_word, c))) for c in columns]

    def numbers(self, row: Row) -> list[str]:
        return list(filter(is_number, compress(row.cells, self.numeric)))

    def words(self, row: Row) -> list[str]:
        return list(filter(is_word, compress(row.cells, self.numeric)))

    def recurs(self, row: Row, column: int) -> bool:
        """Whether another row of data has the same value in this column."""
        cell = _padded(row, self.width)[column]
        return cell.lower() not in MISSING and self.seen[column][cell] > (row in self.sample)

    def has_a_class(self, row: Row) -> bool:
        """Whether the row shares a value with others, in a column that could be the label."""
        labels = [i for i, numeric in enumerate(self.numeric) if not numeric] or [0, self.width - 1]
        return any(self.recurs(row, i) for i in labels)

    def is_data(self, row: Row) -> bool:
        whole = _reach(row) >= self.width and _filled(row) >= self.filled
        typical = whole and any(map(_LIKE_A_NUMBER.match, row.cells))
        return (typical or self.has_a_class(row)) and not row.is_comment

    def could_be_data(self, row: Row) -> bool:
        """Whether leaving the row out deserves a warning."""
        return not row.is_comment and (len(self.numbers(row)) > 1 or _filled(row) == self.width)

    def is_header(self, row: Row) -> bool:
        """Whether a row at the top names the columns. `2019,2020,class` and `0,1,2` can."""
        misfits = self.separator == " " and not 0 <= self.width - _reach(row) <= 1
        if misfits or _filled(row) < max(2, self.filled / 2):
            return False
        numbers, words = self.numbers(row), self.words(row)
        if len(numbers) > 1 and numbers == [str(i) for i in range(len(numbers))]:
            # As pandas saves columns that have no names.
            decimals = any(re.search(r"\d[.,]\d", cell) for cell in self.sample[-1].cells)
            new_label = not self.recurs(row, self.width - 1) and len(self.seen[-1]) > 2
            if new_label or (decimals and len(numbers) == _filled(row)):
                return True
        if self.has_a_class(row):  # a column can be named after a class, such as "spam"
            return not numbers and len(words) > 1
        if words:
            return len(words) > max(1, len(numbers)) or not any(map(_LIKE_A_NUMBER.match, words))
        names_the_classes = any(
            is_word(cell) and 2 <= len(seen) - 1 <= len(self.sample) / 2
            for cell, seen in zip(row.cells, self.seen, strict=False)
        )
        return names_the_classes and all(a < b for a, b in pairwise(map(to_number, numbers)))

    def is_footer(self, row: Row, above: Row) -> bool:
        column, first = next((i, cell) for i, cell in enumerate(row.cells) if cell)
        if _SUMMARY.fullmatch(first):
            return column >= self.width or not self.recurs(row, column)
        if not is_word(first) or self.has_a_class(row):
            return False
        prose = self.separator == " " and len(self.words(row)) > 1
        apart = row.number > above.number + 1 or not any(map(is_number, row.cells))
        return prose or (apart and _reach(row) != self.width)


def _find_header(rows: list[Row], shape: _Shape) -> tuple[Row | None, int]:
    """The header, if there is one, and the index of the row at which the data starts."""
    is_plain_data = (shape.is_data(r) and shape.numbers(r) and not shape.words(r) for r in rows)
    top = rows[: next(compress(range(1, _SAMPLE), is_plain_data), _SAMPLE)]
    # Of the comments, only the last can be the header.
    candidates = [row for row in top[:-2] if not row.is_comment] + top[-2:]
    if not (headers := list(filter(shape.is_header, candidates))):
        return None, next((i for i, row in enumerate(top) if shape.is_data(row)), 0)

    def merit(row: Row) -> tuple:
        return (
            _filled(row) >= shape.width - 1,
            not shape.numbers(row) and not shape.has_a_class(row),
            not any(map(_BRACKETED.fullmatch, row.cells)),  # units
            row.number - top.index(row),  # no empty row parts it from the data
            min(len({*row.cells} - {""}), shape.width),
            row.number,
        )

    header = max(headers, key=merit)
    start = rows.index(header) + 1
    if start < len(top) and not shape.numbers(rows[start]) and not shape.has_a_class(rows[start]):
        start += 1  # a row of units
    return header, start


def _evened(uneven: list[Row], width: int, separator: str, notes: list[Note]) -> dict[int, str]:
    """Rows of the wrong length at the right one, or an error if that would be a wild guess."""
    for row in uneven:
        if separator == "\t" and _filled(row) == width:  # tabs were doubled to line up the columns
            row.cells[:] = filter(None, row.cells)
        # Between spaces, nothing shows which cell a short row lacks.
        if _reach(row) > width or (separator == " " and _reach(row) < width):
            cure = {
                " ": "Write NA for a missing value, and put quotes round text with spaces.",
                "": "Give that column a name in the header, or empty the cell.",
            }.get(separator, f"Put quotes round a cell that holds {separator!r}, or mend the row.")
            text = f"Row {row.number} has {_reach(row)} cells, but the table has {width} columns"
            raise TableError(f"{text}: {listed(row.cells[: _reach(row)], 12)}. {cure}")
    if short := [row.number for row in uneven if separator and len(row.cells) < width]:
        text = f"Too few cells in {rows_named(short)}: the last ones were taken as empty."
        notes.append(Note(text, warns=True))
    return {row.number: joined(_padded(row, width), separator) for row in uneven}


def _named(names: list[str], columns: list[Column], has_header: bool, notes: list[Note]) -> dict:
    uses, named = Counter(names), dict[str, Column]()
    for i, (name, column) in enumerate(zip(names, columns, strict=True), 1):
        column.name = name or f"column {i}"
        if has_header and not name:
            if set(column.counts) == {""}:
                continue
            if not named and _are_row_numbers(column.counts):
                column.name = "(index)"
            elif not named and column.is_numeric:
                text = f"Column {i} has no name in the header, so it may hold row names."
                notes.append(Note(text, True, "leave it out", "features"))
        if (name and uses[name] > 1) or column.name in named:
            column.name += f" (column {i})"
        named[column.name] = column
    if repeated := [name for name in uses if name and uses[name] > 1]:
        notes.append(Note(f"Columns that share a name were numbered: {listed(repeated)}."))
    return named
