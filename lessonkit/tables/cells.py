"""What all steps of reading share: the limits, and the wording of notes and errors."""

import unicodedata
from collections.abc import Iterable

MAX_CELLS = 1_000_000
MAX_COLUMNS = 20_000
MAX_CLASSES = 100
GAP = "\0"  # stands between the cells of a row, whatever the format. No cell can hold it.


class TableError(ValueError):
    """A problem with a file. `answers` maps each aim to the value of `argument` that reaches it."""

    def __init__(self, text: str, argument: str = "", answers: dict | None = None):
        super().__init__(text)
        self.text, self.argument, self.answers = text, argument, answers or {}


def check_size(rows: int, columns: int, allowance: int = 1) -> None:
    """Refuse a table past the limit. An `allowance` is for sizes that are overestimates."""
    if rows * columns > allowance * MAX_CELLS or columns > allowance * MAX_COLUMNS:
        text = f"The table has at least {counted(rows, 'row')} of {counted(columns, 'column')}, "
        text += f"counting empty ones. The limit is {MAX_CELLS:,} cells and {MAX_COLUMNS:,} columns"
        raise TableError(f"{text}. Save a part of it as a new file.")


def tidy(cell: object) -> str:
    """A cell or a name as text, without padding, and with one spelling of each accent."""
    return unicodedata.normalize("NFC", " ".join(str(cell).split()).strip("\ufeff\u200b"))


def quoted(value: object) -> str:
    """A user's name or value for a message: in quotes if it is text, and never very long."""
    if not isinstance(value, str):
        return str(value)
    return f"'{value}'" if len(value) <= 60 else f"'{value[:57]}...'"


def listed(values: Iterable[object], most: int = 40) -> str:
    values = list(values)
    rest = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(quoted, values[:most])) + rest


def rows_named(numbers: list[int]) -> str:
    return f"row {numbers[0]}" if len(numbers) == 1 else f"rows {listed(numbers, 10)}"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
