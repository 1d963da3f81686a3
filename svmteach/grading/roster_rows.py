"""A class list's text, as rows of cells."""

import csv
import io
import re
from pathlib import Path

Row = list[str]
SAVE_AS = "Use the file as it was downloaded, or save it as “CSV UTF-8”."
_LARGEST = 20_000_000  # bytes


def _text(path: Path) -> str:
    try:
        if path.stat().st_size > _LARGEST:
            raise ValueError(f"it is over {_LARGEST // 10**6} MB, too large for a class list.")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ValueError(f"it cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ValueError(f"it is not UTF-8 text. {SAVE_AS}") from None
    if "\0" in text:
        raise ValueError(f"it is not UTF-8 text. {SAVE_AS}")
    return text


def _is_content(row: Row) -> bool:
    """Not an empty row, Excel's "sep=;", a Markdown fence or a "# comment". "#0071" is content."""
    return any(row[1:]) or bool(row and not re.fullmatch(r"|sep=.?|(```|~~~)\w*|# .*", row[0]))


def _split(text: str, delimiter: str, strict: bool) -> list[tuple[int, Row]]:
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append((line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"line {line}: a quote is not closed at the end of its cell. {SAVE_AS}"
        ) from None
    return [(line, row) for line, row in rows if _is_content(row)]


def read_rows(path: Path) -> list[tuple[int, Row]]:
    """The rows, each with the number of its first line."""
    text = _text(path)
    csv.field_size_limit(_LARGEST)  # Moodle puts a student's whole online text in a cell

    def cells(delimiter: str) -> int:
        return sum(len(row) for _, row in _split(text, delimiter, strict=False)[:20])

    return _split(text, max(",;\t", key=cells), strict=True)
