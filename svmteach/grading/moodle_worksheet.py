"""Moodle's grading worksheet. Its words are in the site's language, so this goes by their shape.

The columns are: identifier, name, fields such as the address, status, perhaps a group, a marker and
the dates of an override, then grade, maximum, and more.
"""

import re
from typing import NamedTuple

from lessonkit.draws import normalised

Row = list[str]
_NUMBER = r"\d+(?:[.,]\d+)?"


class Status(NamedTuple):
    """What a worksheet says of one student's work."""

    late: str = ""
    draft: bool = False


def _all(pattern: str, rows: list[Row], column: int) -> bool:
    return all(re.fullmatch(pattern, row[column]) for row in rows)


def _maximum(rows: list[Row]) -> int | None:
    """It is the same number in every row, after the grades and before words such as "Yes"."""
    for column in reversed(range(3, min(map(len, rows)) - 1)):
        is_number = len({row[column] for row in rows}) == 1 and _all(_NUMBER, rows, column)
        follows_grades = _all(f"(?:{_NUMBER})?", rows, column - 1)
        if is_number and follows_grades and _all(r"\D+", rows, column + 1):
            return column
    return None


def is_worksheet(header: Row, first: Row) -> bool:
    if {"identifier", "grade"} <= set(map(normalised, header)):
        return True
    is_participant = re.fullmatch(r"\D+\d+", first[0]) and not re.search(r"\d", header[0])
    was_modified = any(re.search(r"^-$|\d:\d\d", cell) for cell in first[4:])
    return bool(is_participant and was_modified and len(header) > 6 and _maximum([first]))


def grade_column(header: Row, rows: list[Row]) -> int:
    headings = list(map(normalised, header))
    if "grade" in headings:
        return headings.index("grade")
    return maximum_column(header, rows) - 1


def maximum_column(header: Row, rows: list[Row]) -> int:
    headings = list(map(normalised, header))
    found = headings.index("maximum grade") if "maximum grade" in headings else _maximum(rows)
    if not found:
        raise ValueError("the worksheet has no “Maximum Grade”. Set the grade's type to “Point”.")
    return found


def status_column(header: Row, rows: list[Row]) -> int | None:
    def holds_words(column: int) -> bool:
        beginnings = [row[column].split(" - ")[0] for row in rows]
        return all(re.fullmatch(r"[^\d@]{2,}", beginning) for beginning in beginnings)

    columns = range(1, grade_column(header, rows))
    named = [i for i in columns if re.fullmatch("stat[uo][st]?|estado|état", normalised(header[i]))]
    worded = list(filter(holds_words, columns))
    joined = [i for i in worded if any(" - " in row[i] for row in rows)]
    candidates = named or joined or worded
    return candidates[-1] if candidates else None


def status(text: str) -> Status:
    """Read a cell such as "Draft (not submitted) - 2 days late - Graded".

    Only a draft's name has brackets. Lateness is a bare duration: an extension has a date, and
    missing work has "overdue by: 2 days".
    """
    state, *remarks = normalised(text).split(" - ")
    is_late = any(re.search(r"\d", part) and not re.search(r":|\d{4}", part) for part in remarks)
    return Status("yes" if is_late else "", "(" in state)
