"""How Canvas and Moodle name a student's work in the zip of submissions."""

import re
from typing import NamedTuple

_MOODLE = re.compile(r".*?_(\d+)_assign(?:submission|feedback)_[a-z]+_?")
# Canvas takes the first two fields of digits for the student and the file. Typed text has no file.
_CANVAS = re.compile(r"(?!\d+_)(?:[^_]*_)*?(LATE_)?(\d+)_(?:(\d+)_(?=.)|(?=(?:text|link)\.html$))")
ANONYMOUS = re.compile(r"(?:LATE_)?anon_(?:LATE_)?[A-Za-z\d]{5}_\d+_")  # Canvas hides the student


class Label(NamedTuple):
    system: str
    text: str  # the name, without the part that the student chose
    number: str
    file: int = 0  # Canvas numbers files in the order in which they arrive
    late: bool = False
    rest: str = ""  # the part that the student chose


def label_in(name: str) -> Label | None:
    """What a file's or a folder's name says, if it comes from one of the two systems."""
    if found := _MOODLE.match(name):
        return Label("Moodle", found[0], found[1], rest=name[found.end() :])
    if found := _CANVAS.match(name):
        text, rest = f"{found[0]}feedback" if found[3] else name, name[found.end() :]
        return Label("Canvas", text, found[2], int(found[3] or 0), bool(found[1]), rest)
    return None
