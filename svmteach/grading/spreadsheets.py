"""Tables as CSV text, in which a student's words stay words."""

import csv
import io
import re
from collections.abc import Iterable

Table = list[list[object]]


def as_cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe leads."""
    if isinstance(value, str) and re.match(r"\s*[=+\-@].", value, re.DOTALL):
        return f"'{value}"
    return f"{value:g}" if isinstance(value, float) else value


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def for_excel(table: Table) -> str:
    """With the byte-order mark by which Excel recognises UTF-8."""
    return "\ufeff" + as_csv(map(as_cell, row) for row in table)
