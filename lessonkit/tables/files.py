"""From a file's bytes to a sheet: delimited text, ARFF, LIBSVM format, xlsx and MATLAB."""

import csv
import io
import re
import warnings
import zipfile
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, compress, repeat
from typing import Any

from .cells import MAX_CELLS, Note, TableError, check_size, listed, progress, quoted, tidy
from .numbers import Column, is_number, is_word
from .structure import Sheet, arrange, joined, split

MAX_BYTES, MAX_UNPACKED_BYTES = 20_000_000, 40_000_000
_SAVE_AS = "Save it as 'CSV UTF-8' or as an Excel workbook (.xlsx)."
_COMMENT = re.compile("# (?!of )")  # "# of rooms" names a column
_BLANK = '"\ufeff\u200b' + "".join(filter(str.isspace, map(chr, range(0x3001))))
_ONE_CELL = re.compile(r'"((?:[^"]|"")*)"[,;]*')
_LIBSVM_LINE = re.compile(r"[-+.\w]+\s+(qid:\d+\s+)?\d+:[-+.\w]+(\s+\d+:|\s*$|\s*#)")
_ATTRIBUTE = re.compile(r"""\s*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.IGNORECASE)


def _check_bytes(what: str, size: int, most: int) -> None:
    if size > most:
        text = f"{what} is past the limit of {most // 10**6} MB. Save a part of it as a new file."
        raise TableError(text, "read it all", "library")


def read_sheet(name: str, content: bytes | memoryview) -> Sheet:
    """Read a file that is held in memory. `name` is only shown: the content decides the format."""
    _check_bytes(quoted(name), len(content), MAX_BYTES)
    content = bytes(content)
    if content.startswith((b"PK\x03\x04", b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT")):
        try:
            with warnings.catch_warnings(action="ignore"):  # of styles, which change no value
                return (_read_workbook if content[:2] == b"PK" else _read_matlab)(name, content)
        except TableError:
            raise
        except Exception as error:  # a damaged file fails in zip, zlib, XML, openpyxl or SciPy
            text = f"{quoted(name)} is damaged, or is neither .xlsx nor MATLAB's format -v7."
            raise TableError(f"{text} {_SAVE_AS}") from error
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise TableError(f"{quoted(name)} is not UTF-8 text (row {line}). {_SAVE_AS}") from None
    if "\0" in text:
        raise TableError(f"{quoted(name)} is not UTF-8 text: it holds zero bytes. {_SAVE_AS}")
    text = (re.sub(r"\r\n?", "\n", text) if "\r" in text else text).rstrip()
    return _read_lines(name, text.split("\n", MAX_CELLS))


def _read_lines(name: str, lines: list[str]) -> Sheet:
    check_size(len(lines), 1)
    sample = [line for line in lines[:2000] if line.strip() and not _COMMENT.match(line)]
    if any(line.lstrip()[:9].lower() == "@relation" for line in sample):
        return _read_arff(name, lines)
    sample = [line[:10_000].strip(" ") for line in sample[:100]]
    if sample and all(map(_ONE_CELL.fullmatch, sample)):  # a table pasted into one column
        return _read_lines(name, [_ONE_CELL.sub(r"\1", s, 1).replace('""', '"') for s in lines])
    like_libsvm = [bool(_LIBSVM_LINE.match(line)) for line in sample if len(line.split()) > 1]
    if any(like_libsvm) and 2 * sum(like_libsvm) >= len(like_libsvm):
        return _read_libsvm(name, lines)
    return _read_delimited(name, lines, _separator(sample))


def _separator(sample: list[str]) -> str:
    """The separator that leaves the most digits in cells that are numbers."""

    def judge(lines: Iterable[list[str]]) -> tuple[int, int, int]:
        rows = [row for row in lines if len(row) > 1]
        if not rows or 4 * len(rows) < len(sample):
            return 0, 0, 0
        cells = [tidy(cell) for row in rows for cell in row]
        digits = sum(map(str.isdigit, "".join(filter(is_number, cells))))
        return digits, max(Counter(map(len, rows)).values()), -sum(map(is_word, cells))

    found = {mark: judge(split(line, mark) for line in sample) for mark in "\t;|,"}
    best = max(found, key=lambda mark: found[mark][0])
    spaces = judge(line.split() for line in sample)
    # Spaces also stand inside cells, so they must give a more regular table too.
    return " " if spaces[0] > found[best][0] and spaces[1:] > found[best][1:] else best


def _read_delimited(name: str, lines: list[str], separator: str) -> Sheet:
    comments = {n for n, line in enumerate(lines, 1) if "#" in line and _COMMENT.match(line)}
    for number in comments:  # one can still be the header, as numpy.savetxt writes it
        lines[number - 1] = lines[number - 1][2:]
    if separator == " ":
        lines = [re.sub("\t[ \t]*| [ \t]+", " ", line).strip() for line in lines]
    check_size(len(lines), max(map(str.count, lines, repeat(separator))) + 1, allowance=4)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    notes, blank = [], _BLANK + separator
    for i in [i for i, line in enumerate(lines) if '"' in line and line.count('"') % 2]:
        rest = chain((lines[j] for j in range(i, len(lines))), [""])
        next(reader := csv.reader(rest, delimiter=separator, skipinitialspace=True))
        if (end := i + reader.line_num) > len(lines):
            raise TableError(f"A quotation mark opens a cell in row {i + 1}, and is not closed.")
        # Lines of equal length are more likely rows with stray quotes than one long cell.
        if end > i + 1 and lines[i].count(separator) == lines[i + 1].count(separator) > 0:
            notes.append(Note(f"Quotation marks join rows {i + 1} to {end} into one.", True))
        lines[i:end] = [" ".join(lines[i:end]), *[""] * (end - i - 1)]
    rows = dict(compress(enumerate(lines, 1), map(str.lstrip, lines, repeat(blank))))
    return arrange(name, rows, separator, notes, comments)


def _read_arff(name: str, lines: list[str]) -> Sheet:
    """Weka's format is CSV below a list of names. SciPy's reader would lose the row numbers."""
    names = ["".join(match.groups("")) for match in map(_ATTRIBUTE.match, lines) if match]
    rows = {n: line for n, line in enumerate(lines, 1) if line.lstrip()[:1] not in "@%"}
    check_size(len(rows), len(names))
    for number, line in rows.items():
        if line.lstrip().startswith("{"):
            raise TableError(f"{quoted(name)} is sparse ARFF. Save it from Weka as CSV.")
        if "'" in line and '"' not in line:
            cells = csv.reader([line], quotechar="'", escapechar="\\", skipinitialspace=True)
            rows[number] = joined(next(cells))
    return arrange(name, {1: joined(names)} | rows, ",", [])


def _workbook_cell(cell: Any) -> str:
    value = "nan" if cell.data_type == "e" else "" if cell.value is None else cell.value
    if not isinstance(value, float):
        return tidy(value)
    # A true number is never in doubt, so 1.234 is written in a way that cannot mean 1234.
    return str(int(value)) if value.is_integer() else re.sub(r"\.\d{3}$", r"\g<0>0", str(value))


def _read_workbook(name: str, content: bytes) -> Sheet:
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(part.file_size for part in archive.infolist())
        _check_bytes(f"The workbook unpacks to {size / 1e6:,.0f} MB, and", size, MAX_UNPACKED_BYTES)
        # openpyxl needs many seconds to reach the limit, so the filled cells are counted first.
        for xml in (archive.read(part) for part in archive.namelist() if "worksheets/" in part):
            height = sum(b"<v>" in row or b"<is>" in row for row in xml.split(b"</row>"))
            check_size(height, len(set(re.findall(rb'<c r="([A-Z]+)[^>/]*><[^/]', xml))))
    sheets, sizes = defaultdict[str, dict](dict), Counter[str]()
    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs record a wrong size
        visible = sheet.rows if sheet.sheet_state == "visible" else ()
        for number, row in enumerate(progress(visible, "rows"), 1):
            if any(cells := [*map(_workbook_cell, row)]):
                check_size(number, len(cells))
                sheets[sheet.title][number] = joined(cells)
                sizes[sheet.title] += len(cells) - cells.count("")
    title, *others = [title for title, _ in sizes.most_common()] or [""]
    text = f"Read the fullest sheet, {quoted(title)}, and left out {listed(others)}."
    notes = [Note(f"{text} To read another, save it as a file of its own.", True)] * bool(others)
    return arrange(name, sheets[title], "", notes)


def _from_arrays(name: str, X: Any, y: Any, first: int, rows: list[int], note: Note) -> Sheet:
    dense = X.toarray() if hasattr(X, "toarray") else X
    named = {f"feature {i}": column for i, column in enumerate(dense.T, first)} | {"label": y}
    columns = {key: Column(key, rows, values) for key, values in named.items()}
    return Sheet(name, columns, rows, [note], is_sparse=dense is not X, label="label")


def _read_matlab(name: str, content: bytes) -> Sheet:
    from scipy.io import loadmat, whosmat

    found = sorted(whosmat(io.BytesIO(content)), key=lambda array: len(array[0]))  # X before Xval
    shapes = {key: s for key, s, kind in found if len(s) == 2 and kind not in ("struct", "cell")}
    vectors = sorted((key for key in shapes if 1 in shapes[key]), key=lambda k: k[0] not in "yY")
    pairs = [(X, y) for y in vectors for X in shapes if X != y and shapes[X][0] == max(shapes[y])]
    if not pairs:
        held = ", ".join(f"{key} {shape}" for key, shape, _ in found)
        raise TableError(f"{quoted(name)} needs a matrix X and a label y for each row: {held}.")
    (X, y), others = pairs[0], [key for key, *_ in found if key not in pairs[0]]
    check_size(shapes[X][0], shapes[X][1] + 1)
    arrays = loadmat(io.BytesIO(content), variable_names=[X, y])
    text = f"Read the arrays {listed([X, y])}{f', and left out {listed(others)}' * bool(others)}."
    rows = list(range(1, shapes[X][0] + 1))
    return _from_arrays(name, arrays[X], arrays[y].ravel(), 1, rows, Note(text, bool(others)))


def _read_libsvm(name: str, lines: list[str]) -> Sheet:
    from sklearn.datasets import load_svmlight_file

    lines = [line.partition("#")[0].strip() for line in lines]
    numbers = [number for number, line in enumerate(lines, 1) if line]
    indices = (int(index) for line in lines for index in re.findall(r"\s(\d{1,30}):", line))
    check_size(len(numbers), max(indices, default=0) + 1)

    def parse(rows: list[str]) -> Any:
        try:
            return load_svmlight_file(io.BytesIO("\n".join(rows).encode()), zero_based=True)
        except (ValueError, OverflowError):
            return None

    if (parsed := parse(lines)) is None:
        # scikit-learn does not say which row it failed on.
        bad = bisect_left(range(len(lines)), True, lo=1, key=lambda n: parse(lines[:n]) is None)
        text = f"Row {bad} is not in LIBSVM format: {quoted(lines[bad - 1])}. A row is a number as "
        raise TableError(text + "label, then index:value pairs in rising order: '-1 1:0.5 3:2'.")
    X, y = parsed
    first, note = int(0 not in X.indices), Note("LIBSVM format: an absent feature is 0.")
    return _from_arrays(name, X[:, first:], y, first, numbers, note)
