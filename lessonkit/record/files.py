"""The record as a file: see docs/answers-file.md. files.js reads and writes the same."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from .events import Event, Record, is_event

NAME = "svm-answers.json"
_FORMAT, _VERSION, _MEGABYTES = "svmcore-answers", 2, 50
_OLD_FIELDS = {
    "source": str,
    "ran": str,
    "earlier": str,
    "solved": bool,
    "verdict": dict,
    "figures": dict,
}


class Damaged(ValueError):
    """The file is not a whole record."""


def as_text(lines: Iterable[str]) -> str:
    """The file, from each event's JSON. One to a line, so that damage costs only its own lines."""
    events = ",\n".join(lines)
    return f'{{"format": "{_FORMAT}", "version": {_VERSION}, "events": [\n{events}\n]}}\n'


def _parse(data: bytes) -> Any:
    """None if it is not JSON. Python's NaN is not JSON, and a browser would refuse it."""
    with suppress(ValueError, RecursionError):
        return json.loads(data, parse_constant=int)
    return None


def _is_old_answer(answer: Any) -> bool:
    return (
        isinstance(answer, dict)
        and all(isinstance(answer.get(name, kind()), kind) for name, kind in _OLD_FIELDS.items())
        and all(isinstance(log, list) for log in answer.get("figures", {}).values())
    )


def _from_version_1(place: str, answer: dict[str, Any]) -> list[Event]:
    """Version 1 had no times. The ids come from the contents, so loading it twice adds nothing."""
    name = place.split("/", 1)[-1]
    key = place if name.startswith("cell ") else name
    texts = [answer.get(field, "") for field in ("source", "ran", "earlier")]
    gestures = sum(map(len, answer.get("figures", {}).values()))
    checksum = 0
    for byte in "\n".join([*texts, str(gestures)]).encode(errors="replace"):
        checksum = (checksum * 257 + byte) % 4294967291
    cell = answer | {"id": f"v1 {place} {checksum}", "time": 0, "kind": "old-cell", "key": key}
    attempt = {"id": f"v1 {place}", "time": 0, "kind": "attempt", "key": key, "correct": True}
    return [cell, attempt | {"values": [], "parts": []}] if answer.get("solved") else [cell]


def read(path: Path) -> Record:
    """A downloaded or stored record, of any version. A ValueError says what is wrong with it."""
    other = f"{path.name} is not a file of answers from this course."
    if path.stat().st_size > _MEGABYTES * 1e6:
        raise ValueError(f"{other} It is larger than {_MEGABYTES} MB.")
    data = path.read_bytes()
    saved = _parse(data)
    if not (isinstance(saved, dict) and saved.get("format") == _FORMAT):
        raise Damaged(f"{path.name} is damaged." if _FORMAT.encode() in data[:100] else other)
    version, answers, events = (saved.get(name) for name in ("version", "answers", "events"))
    if isinstance(version, int) and version > _VERSION:
        raise ValueError(f"{path.name} has format {version}, from a newer edition of the course.")
    if version == 1 and isinstance(answers, dict) and all(map(_is_old_answer, answers.values())):
        return Record(event for old in answers.items() for event in _from_version_1(*old))
    if version == _VERSION and isinstance(events, list) and all(map(is_event, events)):
        return Record(events)
    raise Damaged(f"{path.name} is damaged.")


def rescue(data: bytes) -> list[Event]:
    """The events on those lines of a damaged file that are still whole."""
    values = (_parse(line.strip().removesuffix(b",")) for line in data.splitlines())
    return list(filter(is_event, values))
