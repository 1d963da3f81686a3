"""Find the table among a file's rows: its title, header, data and footer."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import compress, count, islice, pairwise, repeat
from typing import NamedTuple

from .cells import GAP, TableError, check_size, listed, quoted, rows_named, tidy
from .numbers import MISSING, WITH_UNIT, Column, is_number, is_word, parse, to_number

LABEL_NAMES = {"class", "label", "target", "y"}
_SAMPLE = 500  # rows from the top of the file, and a tenth as many from its end
_BLANK = GAP + "\ufeff\u200b" + "".join(filter(str.isspace, map(chr, range(0x3001))))
_SUMMARY = re.compile(r"(?i)(grand |sub-?)?(totals?|sum|mean|average|median|count)\b:?")
_LIKE_A_NUMBER = re.compile(r"[-+−.$€£¥]*\d|.[.,]\d")
_BRACKETED = re.compile(r"[(\[].*[)\]]")


class Sheet(NamedTuple):
    """A file's data as named columns, before a label and features are chosen."""

    name: str
    columns: dict[str, Column]
    rows: list[int]
    notes: list[str]
    separator: str = ""
    is_sparse: bool = False  # then a feature that the file never mentions is 0


class Row:
    def __init__(self, number: int, cells: list[str], is_comment: bool) -> None:
        self.number, self.cells, self.is_comment = number, list(map(tidy, cells)), is_comment
        places = [place for place, cell in enumerate(self.cells, 1) if cell]
        self.filled, self.reach = len(places), max(places, default=0)

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    def padded(self, width: int) -> list[str]:
        return (self.cells + [""] * width)[:width]


def arrange(name: str, lines: list[str], separator: str, comments: Collection = ()) -> Sheet:
    """Find the data among a file's lines. Rows are numbered as in the user's editor."""
    body = list(compress(count(1), map(str.lstrip, lines, repeat(_BLANK))))

    def row(number: int) -> Row:
        check_size(len(body), lines[number - 1].count(GAP) + 1, allowance=4)
        return Row(number, lines[number - 1].split(GAP), number in comments)

    size = _SAMPLE if body and lines[body[len(body) // 2] - 1].count(GAP) < 100 else _SAMPLE // 10
    ends = [*map(row, body[:size] + body[size:][-size // 10 :])]
    shape = _Shape(_rows_with_numbers(name, [r for r in ends if not r.is_comment]), separator)
    header, start = _find_header(ends, shape)
    notes = [] if header else ["No header was found, so the columns are numbered."]

    body = body[body.index(ends[start].number) :] if start < len(ends) else []
    heading, asides = lines[header.number - 1] if header else "", set()
    if comments or lines.count(heading) > 1:
        asides = {n for n in body if n in comments or lines[n - 1] == heading}
        above_headers = (row(n) for n, below in pairwise(body) if lines[below - 1] == heading)
        asides |= {title.number for title in above_headers if not shape.is_data(title)}
        body = [number for number in body if number not in asides]
    if totals := shape.subtotals(row(n) for n in body if _SUMMARY.match(lines[n - 1])):
        body = sorted({*body} - {total.number for total in totals})
    footer: list[Row] = []
    while len(body) > 1 and shape.is_footer(row(body[-1]), row(body[-2])):
        footer.append(row(body.pop()))
    for where, left_out in [
        ("above the data", [r for r in ends[:start] if r is not header]),
        ("as a comment, a title or a repeated header", [*map(row, sorted(asides))]),
        ("as totals or means", totals),
        ("below the data", footer[::-1]),
    ]:
        if left_out:
            text = quoted(left_out[0].text)
            notes.append(f"Left out {rows_named([r.number for r in left_out])} {where}: {text}.")
    if not body:
        raise TableError(f"{quoted(name)} has a header but no rows of data.")
    after_gaps = (row(number) for above, number in pairwise(body) if number > above + 1)
    if other := next(filter(shape.is_heading, islice(after_gaps, _SAMPLE)), None):
        text = f"Another table seems to begin in row {other.number}, with {quoted(other.text)}."
        raise TableError(f"{text} Save each table as a file of its own.")

    names = header.cells[: max(shape.width, header.reach)] if header else [""] * shape.width
    if header and len(header.cells) == shape.width - 1:  # it names the measurements alone
        firsts = [row(number).cells[0] for number in body]
        are_classes = len(set(firsts)) <= len(body) / 2 and all(shape.numeric[1:])
        if _are_names(firsts, separator):
            names = ["label" if are_classes else "", *names]
    width = len(names)
    check_size(len(body), width)
    data = [lines[number - 1] for number in body]
    for i, line in enumerate(data):
        if line.count(GAP) != width - 1:
            data[i] = GAP.join(_evened(row(body[i]), width, shape))
    columns = [Column("", body, cells, mark) for cells, mark in parse(data, separator)]
    return Sheet(name, _named(names, columns, header), body, notes, separator)


def _rows_with_numbers(name: str, rows: list[Row]) -> list[Row]:
    if found := [row for row in rows if row.filled > 1 and any(map(is_number, row.cells))]:
        return found
    if cell := next((c for row in rows for c in row.cells if WITH_UNIT.fullmatch(c)), None):
        raise TableError(f"{quoted(cell)} is a number with a unit. Move the unit to the header.")
    text = f"{quoted(name)} holds no table of numbers. Each row needs a label and at least one "
    raise TableError(text + "number, separated by commas, semicolons, tabs or spaces.")


def _are_row_numbers(cells: Collection[str]) -> bool:
    """Whole numbers, but R calls a second copy of row 14 "14.1"."""
    return all(c.replace(".", "", 1).isdecimal() and c.partition(".")[0] in cells for c in cells)


def _are_names(cells: list[str], separator: str) -> bool:
    """Whether a first column names rows or classes. If not, a comma may have split a number."""
    if len(different := set(cells)) < len(cells) or not _are_row_numbers(different):
        return all(map(is_word, different))
    return separator != "," or cells == sorted(cells, key=float)


class _Shape:
    """What a row of data looks like in this file, judged from rows that hold a number."""

    def __init__(self, sample: list[Row], separator: str) -> None:
        self.sample, self.separator, self.sampled = sample, separator, {r.number for r in sample}
        self.width = Counter(row.reach for row in sample[::-1]).most_common(1)[0][0]
        self.filled = Counter(row.filled for row in sample[::-1]).most_common(1)[0][0]
        columns = list(zip(*(row.padded(self.width) for row in sample), strict=True))
        self.seen = [Counter(column) for column in columns]
        self.numeric = [sum(map(is_number, c)) >= max(1, sum(map(is_word, c))) for c in columns]

    def numbers(self, row: Row) -> list[str]:
        return list(filter(is_number, compress(row.cells, self.numeric)))

    def words(self, row: Row) -> list[str]:
        return list(filter(is_word, compress(row.cells, self.numeric)))

    def recurs(self, row: Row, column: int) -> bool:
        """Whether another row of data has the same value in this column."""
        cell, itself = row.padded(self.width)[column], row.number in self.sampled
        return cell.lower() not in MISSING and self.seen[column][cell] > itself

    def has_a_class(self, row: Row) -> bool:
        """Whether the row shares a value with others, in a column that could be the label."""
        labels = [i for i, numeric in enumerate(self.numeric) if not numeric] or [0, self.width - 1]
        return any(self.recurs(row, i) for i in labels)

    def is_data(self, row: Row) -> bool:
        whole = row.reach >= self.width and row.filled >= self.filled
        typical = whole and any(map(_LIKE_A_NUMBER.match, row.cells))
        return (typical or self.has_a_class(row)) and not row.is_comment

    def is_header(self, row: Row) -> bool:
        """Whether a row at the top names the columns. `2019,2020,class` and `0,1,2` can."""
        misfits = self.separator == " " and not 0 <= self.width - row.reach <= 1
        if misfits or row.filled < max(2, self.filled / 2):
            return False
        numbers, words = self.numbers(row), self.words(row)
        if len(numbers) > 1 and numbers == [str(i) for i in range(len(numbers))]:
            # As pandas saves columns that have no names.
            decimals = any(re.search(r"\d[.,]\d", cell) for cell in self.sample[-1].cells)
            new_label = not self.recurs(row, self.width - 1) and len(self.seen[-1]) > 2
            if new_label or (decimals and len(numbers) == row.filled):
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

    def subtotals(self, rows: Iterable[Row]) -> list[Row]:
        """Rows named like "Total" or "Total sick", if they recur where other rows' names do not."""
        names = [count for cell, count in self.seen[0].items() if not _SUMMARY.match(cell)]
        if 2 * len(names) <= sum(names) or len(names) < 3:
            return []
        found = [r for r in rows if _SUMMARY.sub("", r.cells[0], 1).strip() in ["", *r.cells[1:]]]
        return found if len(found) > 1 else []

    def is_heading(self, row: Row) -> bool:
        """Whether a row among the data has no numbers, and words where they belong."""
        return not any(map(is_number, row.cells)) and len(self.words(row)) >= min(2, row.filled) > 0

    def is_footer(self, row: Row, above: Row) -> bool:
        column, first = next((i, cell) for i, cell in enumerate(row.cells) if cell)
        if _SUMMARY.fullmatch(first):
            return column >= self.width or not self.recurs(row, column)
        if not is_word(first) or self.has_a_class(row):
            return False
        prose = self.separator == " " and len(self.words(row)) > 1
        apart = row.number > above.number + 1 or not any(map(is_number, row.cells))
        return prose or (apart and row.reach != self.width)


def _find_header(rows: list[Row], shape: _Shape) -> tuple[Row | None, int]:
    """The header, if there is one, and the index of the row at which the data starts."""
    is_plain_data = (shape.is_data(r) and shape.numbers(r) and not shape.words(r) for r in rows)
    top = rows[: next(compress(range(1, _SAMPLE), is_plain_data), _SAMPLE)]
    # Of the comments, only the last can be the header.
    candidates = [row for row in top[:-2] if not row.is_comment] + top[-2:]
    if not (headers := list(filter(shape.is_header, candidates))):
        return None, next((i for i, row in enumerate(top) if shape.is_data(row)), 0)

    def merit(row: Row) -> tuple:
        is_wide, is_units = row.filled >= shape.width - 1, any(map(_BRACKETED.fullmatch, row.cells))
        is_wordy = not shape.numbers(row) and not shape.has_a_class(row)
        block = row.number - top.index(row)  # the last has no empty row between it and the data
        names = min(len({*row.cells} - {""}), shape.width)
        return is_wide, is_wordy, not is_units, block, names, row.number

    header = max(headers, key=merit)
    numbers = [to_number(cell) for cell in shape.numbers(header)]
    is_named = shape.words(header) or LABEL_NAMES & {cell.lower() for cell in header.cells}
    if 0 < len(numbers) < 6 and not is_named and numbers[1:2] != [numbers[0] + 1]:
        text = f"Is row {header.number} ({listed(header.cells, 5)}) the header? If so, name its "
        raise TableError(text + "label column 'class'. If it is data, put a row of names above it.")
    start = rows.index(header) + 1
    if start < len(top) and not shape.numbers(rows[start]) and not shape.has_a_class(rows[start]):
        start += 1  # a row of units
    return header, start


def _evened(row: Row, width: int, shape: _Shape) -> list[str]:
    """A row of the wrong length at the right one, or an error if that would be a guess."""
    if shape.separator == "\t" and row.filled == width:  # doubled to line up the columns
        return list(filter(None, row.cells))
    if row.reach > width:
        cure = f"Put quotes round a cell that holds {shape.separator!r}, or mend the row."
        if not shape.separator:
            cure = "Give that column a name in the header, or empty the cell."
    elif shape.separator == " " or (shape.separator and any(shape.numeric[len(row.cells) :])):
        cure = "Write NA for a missing value."  # nothing shows which cell the row lacks
    else:
        return row.padded(width)
    text = f"Row {row.number} has {row.reach} cells, but the table has {width} columns"
    raise TableError(f"{text}: {listed(row.cells[: row.reach], 12)}. {cure}")


def _named(names: list[str], columns: list[Column], header: Row | None) -> dict[str, Column]:
    uses, named = Counter(names), dict[str, Column]()
    for i, (name, column) in enumerate(zip(names, columns, strict=True), 1):
        column.name = name or f"column {i}"
        if header and not name and set(column.counts) == {""}:
            continue
        if header and not name and not named and _are_row_numbers(column.counts):
            column.name = "(index)"
        if (name and uses[name] > 1) or column.name in named:
            column.name += f" (column {i})"
        named[column.name] = column
    return named
