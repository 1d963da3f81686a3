"""What all steps of reading share: the limits, and the wording of notes and errors."""

import sys
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tqdm import tqdm

MAX_CELLS = 1_000_000
MAX_COLUMNS = 20_000
MAX_CLASSES = 100
QUIET_SECONDS = 1  # for each step of reading
IN_CODE = {
    "label": "name it in label='...'",
    "features": "list the columns that you want in features=[...]",
    "classes": "list the classes that you want in classes=[...]",
    "spellings": "list each in classes=[...]",
    "library": "use pandas or scikit-learn",
}


class Note(NamedTuple):
    """A sentence on how a file was read. It warns if it tells of lost rows or of a guess."""

    text: str
    warns: bool = False
    aim: str = ""  # what the user may want instead
    means: str = ""  # the key of the way to get it, which differs between code and a control

    def worded(self, ways: Mapping[str, str] = IN_CODE) -> str:
        way = ways.get(self.means)
        return f"{self.text} To {self.aim}, {way}." if way else self.text


class TableError(ValueError):
    """A problem with a file or a choice. Its `note` holds the parts of the message."""

    def __init__(self, text: str, aim: str = "", means: str = "") -> None:
        self.note = Note(text, True, aim, means)
        super().__init__(self.note.worded())


def check_size(rows: int, columns: int, allowance: int = 1) -> None:
    """Refuse a table past the limit. An `allowance` is for sizes that are overestimates."""
    if rows * columns > allowance * MAX_CELLS or columns > allowance * MAX_COLUMNS:
        text = f"The table has at least {counted(rows, 'row')} of {counted(columns, 'column')}, "
        text += f"counting empty ones. The limit is {MAX_CELLS:,} cells and {MAX_COLUMNS:,} columns"
        raise TableError(f"{text}. Save a part of it as a new file.", "read it all", "library")


def progress(items: Iterable, unit: str) -> Iterable:
    """The items, with a count on standard output if they take long."""
    line = f"Reading the table: {{n:,}} {unit} so far, {{elapsed}}"
    return tqdm(items, file=sys.stdout, leave=False, delay=QUIET_SECONDS, bar_format=line)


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
    return f"row{'s' * (len(numbers) > 1)} {listed(numbers, 10)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
