"""From a file's bytes to a sheet: delimited text, ARFF, LIBSVM format, xlsx and MATLAB."""

import csv
import io
import re
import sys
import warnings
import zipfile
from collections import Counter, defaultdict
from typing import Any

from .cells import GAP, TableError, check_size, listed, quoted, tidy
from .numbers import WITH_UNIT, Column, is_number, is_word
from .structure import Sheet, arrange

QUIET_SECONDS = 1  # before a workbook shows its progress
MAX_BYTES, MAX_UNPACKED_BYTES = 20_000_000, 40_000_000
_SAVE_AS = "Save it as 'CSV UTF-8'."
_COMMENT = re.compile("^# (?!of )", re.MULTILINE)  # "# of rooms" names a column
_ONE_CELL = re.compile(r'^ *"((?:[^"\n]|"")*)"[,;]*', re.MULTILINE)
_LIBSVM_LINE = re.compile(r"[-+.\w]+\s+(qid:\d+\s+)?\d+:[-+.\w]+(\s+\d+:|\s*$|\s*#)")
_ATTRIBUTE = re.compile(r"""\s*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.IGNORECASE)


def read_sheet(name: str, content: bytes | memoryview, sheet: str | None = None) -> Sheet:
    """Read a file that is held in memory. `name` is only shown: the content decides the format."""
    content = bytes(content)
    if len(content) > MAX_BYTES:
        raise TableError(f"{quoted(name)} is past the limit of 20 MB. Save a part of it.")
    if content.startswith((b"# Created by Octave", b"Octave-1-")):
        raise TableError(f"{quoted(name)} is in Octave's own format. Save it with 'save -v7'.")
    if not content.startswith((b"PK\x03\x04", b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT")):
        try:
            text = content.replace(b"\0", b"\xff").decode("utf-8-sig")  # UTF-16 has zero bytes
        except UnicodeDecodeError as error:
            row = content.count(b"\n", 0, error.start) + 1
            raise TableError(f"{quoted(name)} is not UTF-8 text (row {row}). {_SAVE_AS}") from None
        return _read_text(name, re.sub(r"\r\n?", "\n", text) if "\r" in text else text)
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles, which change no value
            return (_read_workbook if content[:2] == b"PK" else _read_matlab)(name, content, sheet)
    except (TableError, ImportError):
        raise
    except Exception as error:  # a damaged file fails in zip, zlib, XML, openpyxl or SciPy
        text = f"{quoted(name)} is damaged, or is neither .xlsx nor MATLAB's format -v7."
        raise TableError(f"{text} {_SAVE_AS}") from error


def _one_of(tables: list[str], wanted: str | None) -> str:
    """The table that is wanted, or the only one that a file holds."""
    found = [name for name in tables if wanted is None or name.lower() == str(wanted).lower()]
    if len(found) != 1:
        answers = {f"read {quoted(name)}": name for name in tables}
        raise TableError(f"Which table is meant? The file has {listed(tables)}.", "sheet", answers)
    return found[0]


def _read_text(name: str, text: str) -> Sheet:
    check_size(text.count("\n") + 1, 1)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    head = text[:2_000_000].split("\n")[:2000]
    sample = [line for line in head if line.strip() and not _COMMENT.match(line)]
    if any(line.lstrip()[:9].lower() == "@relation" for line in sample):
        return _read_arff(name, text.split("\n"))
    sample = [line[:10_000].strip(" ") for line in sample[:100]]
    if sample and all(map(_ONE_CELL.fullmatch, sample)):  # a table pasted into one column
        return _read_text(name, _ONE_CELL.sub(r"\1", text).replace('""', '"'))
    like_libsvm = [bool(_LIBSVM_LINE.match(line)) for line in sample if len(line.split()) > 1]
    if any(like_libsvm) and 2 * sum(like_libsvm) >= len(like_libsvm):
        return _read_libsvm(name, text.split("\n"))
    return _read_delimited(name, text, _separator(sample))


def _split(line: str, separator: str, **quoting: Any) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True, **quoting))


def _separator(sample: list[str]) -> str:
    """The separator that leaves the most digits in cells that are numbers."""

    def judge(lines: list[list[str]]) -> tuple[int, int, int]:
        rows = [row for row in lines if len(row) > 1]
        if not rows or 4 * len(rows) < len(sample):
            return 0, 0, 0
        cells = [tidy(cell) for row in rows for cell in row]
        numbers = "".join(cell for cell in cells if is_number(cell) or WITH_UNIT.fullmatch(cell))
        digits = sum(map(str.isdigit, numbers))
        return digits, max(Counter(map(len, rows)).values()), -sum(map(is_word, cells))

    found = {mark: judge([_split(line, mark) for line in sample]) for mark in "\t;|,"}
    best = max(found, key=lambda mark: found[mark][0])
    spaces = judge([line.split() for line in sample])
    # Spaces also stand inside cells, so they must give a more regular table too.
    return " " if spaces[0] > found[best][0] and spaces[1:] > found[best][1:] else best


def _read_delimited(name: str, text: str, separator: str) -> Sheet:
    lines = text.split("\n") if "#" in text else []
    if comments := {n for n, line in enumerate(lines, 1) if _COMMENT.match(line)}:
        text = _COMMENT.sub("", text)  # one can still be the header, as numpy.savetxt writes it
    if separator == " ":
        text = re.sub("\t[ \t]*| [ \t]+", " ", "\n".join(map(str.strip, text.split("\n"))))
    if '"' not in text:
        return arrange(name, text.replace(separator, GAP).split("\n"), separator, comments)
    lines, rows = text.split("\n"), list[str]()
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    for row in map(GAP.join, reader):
        rows.append(row)
        if "\n" in row:
            first, last = len(rows), len(rows) + row.count("\n")
            if last > len(lines):
                raise TableError(f"The quotation mark in row {first} is not closed.")
            # Lines as long as the one above are more likely rows with stray quotes than one cell.
            counts = {lines[i].count(separator) for i in range(first - 2, first + 1)}
            if len(counts) == 1 and counts.pop() >= row.count(GAP):
                raise TableError(f"Stray quotes join rows {first} to {last}. Remove the quotes.")
            rows[-1] = row.replace("\n", " ")
            rows += [""] * (last - first)
    return arrange(name, rows, separator, comments)


def _read_arff(name: str, lines: list[str]) -> Sheet:
    """Weka's format is CSV below a list of names. SciPy's reader would lose the row numbers."""
    names = ["".join(match.groups("")) for match in map(_ATTRIBUTE.match, lines) if match]
    rows = ["" if line[:1] in "@%" else line for line in map(str.lstrip, lines)]
    check_size(len(rows) - rows.count(""), len(names))
    for i, line in enumerate(rows):
        if line.startswith("{"):
            raise TableError(f"{quoted(name)} is sparse ARFF. Save it from Weka as CSV.")
        quoting = {"quotechar": "'", "escapechar": "\\"} if "'" in line and '"' not in line else {}
        rows[i] = GAP.join(_split(line, ",", **quoting))
    return arrange(name, [GAP.join(names), *rows[1:]], ",")


def _workbook_cell(cell: Any) -> str:
    value = "nan" if cell.data_type == "e" else "" if cell.value is None else cell.value
    if not isinstance(value, float):
        return tidy(value)
    # A true number is never in doubt, so 1.234 is written in a way that cannot mean 1234.
    return str(int(value)) if value.is_integer() else re.sub(r"\.\d{3}$", r"\g<0>0", str(value))


def _read_workbook(name: str, content: bytes, wanted: str | None) -> Sheet:
    from openpyxl import load_workbook
    from tqdm import tqdm

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if (size := sum(part.file_size for part in archive.infolist())) > MAX_UNPACKED_BYTES:
            raise TableError(f"The workbook unpacks to {size // 10**6} MB. The limit is 40 MB.")
        # openpyxl needs many seconds to reach the limit, so the filled cells are counted first.
        for xml in (archive.read(part) for part in archive.namelist() if "worksheets/" in part):
            height = sum(b"<v>" in row or b"<is>" in row for row in xml.split(b"</row>"))
            check_size(height, len(set(re.findall(rb'<c r="([A-Z]+)[^>/]*><[^/]', xml))))
    sheets, numeric_rows = defaultdict[str, dict](dict), Counter[str]()
    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs record a wrong size
        rows = sheet.rows if sheet.sheet_state == "visible" else ()
        rows = tqdm(rows, "Reading the table", file=sys.stdout, leave=False, delay=QUIET_SECONDS)
        for number, row in enumerate(rows, 1):
            if any(cells := [*map(_workbook_cell, row)]):
                check_size(number, len(cells))
                sheets[sheet.title][number] = GAP.join(cells)
                numeric_rows[sheet.title] += any(map(is_number, cells))
    title = _one_of([t for t in sheets if numeric_rows[t] > 1] or list(sheets) or [""], wanted)
    lines = [sheets[title].get(n + 1, "") for n in range(max(sheets[title], default=0))]
    table = arrange(name, lines, "")
    table.notes.append(f"Read the sheet {quoted(title)}, of {listed(sheets)}.")
    return table


def _from_arrays(name: str, X: Any, y: Any, first: int, rows: list[int], note: str) -> Sheet:
    dense = X.toarray() if hasattr(X, "toarray") else X
    named = {f"feature {i}": column for i, column in enumerate(dense.T, first)} | {"label": y}
    columns = {key: Column(key, rows, values) for key, values in named.items()}
    return Sheet(name, columns, rows, [note], is_sparse=dense is not X)


def _read_matlab(name: str, content: bytes, wanted: str | None) -> Sheet:
    from scipy.io import loadmat, whosmat

    found = whosmat(io.BytesIO(content))
    shapes = {key: s for key, s, kind in found if len(s) == 2 and kind not in ("struct", "cell")}
    sizes = {key: max(shape) for key, shape in shapes.items() if 1 in shape}  # of the vectors
    tables = [key for key in shapes if key not in sizes] or list(shapes)
    pairs = [f"{X}, {y}" for y in sizes for X in tables if X != y and shapes[X][0] == sizes[y]]
    if not pairs:
        held = ", ".join(f"{key} {shape}" for key, shape, _ in found)
        raise TableError(f"{quoted(name)} needs a matrix X and a label y for each row: {held}.")
    usual = "x, y" if "x, y" in map(str.lower, pairs) else None
    X, y = _one_of(pairs, wanted or usual).split(", ")
    check_size(shapes[X][0], shapes[X][1] + 1)
    arrays = loadmat(io.BytesIO(content), variable_names=[X, y])
    note = f"Read the arrays {listed([X, y])}, of {listed(key for key, *_ in found)}."
    return _from_arrays(name, arrays[X], arrays[y].ravel(), 1, [*range(1, shapes[X][0] + 1)], note)


def _read_libsvm(name: str, lines: list[str]) -> Sheet:
    from sklearn.datasets import load_svmlight_file

    lines = [line.partition("#")[0].strip() for line in lines]
    numbers = [number for number, line in enumerate(lines, 1) if line]
    indices = (int(index) for line in lines for index in re.findall(r"\s(\d{1,30}):", line))
    check_size(len(numbers), max(indices, default=0) + 1)
    stream = io.BytesIO("\n".join(lines).encode())
    try:
        X, y = load_svmlight_file(stream, zero_based=True)
    except (ValueError, OverflowError):
        bad = stream.getvalue().count(b"\n", 0, stream.tell() - 1) + 1  # where it stopped reading
        text = f"Row {bad} is not in LIBSVM format: {quoted(lines[bad - 1])}. A row is a number as "
        raise TableError(text + "label, then rising index:value pairs: '-1 1:0.5 3:2'.") from None
    first, note = int(0 not in X.indices), "LIBSVM format: an absent feature is 0."
    return _from_arrays(name, X[:, first:], y, first, numbers, note)
