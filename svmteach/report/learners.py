"""Find the answers files in a folder, and say whose each one is."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lessonkit import record
from lessonkit.record import Event

from ..grading.download_names import Label, label_in
from ..grading.roster import Roster, Student

_USUAL_NAME = Path(record.NAME).stem
# A class folder's own. Of what was handed in, only a file with the usual name can be answers.
_NOT_ANSWERS = ("records", "source", "release", "autograded", "feedback", "replaced")
_EVIDENCE = ("attempt", "hint", "slip", "old-cell")
_WORK = (*_EVIDENCE, "draft", "cell", "prediction")
_KEPT_FIELDS = ("id", "time", "kind", "key", "topic", "correct", "helped")


@dataclass(eq=False)
class Learner:
    """One student. `id` is empty if the roster does not have them."""

    name: str
    id: str = ""
    files: list[str] = field(default_factory=list)
    events: dict[str, Event] = field(default_factory=dict)  # by id, and only what is counted
    has_worked: bool = False
    has_unread_file: bool = False
    homework: dict[str, float | None] = field(default_factory=dict)  # None until it is graded

    @property
    def status(self) -> str:
        if self.has_worked:
            return "started"
        if self.has_unread_file:
            return "file not read"
        if self.homework:
            return "homework only"
        return "empty file" if self.files else "nothing handed in"


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def _spellings(name: str) -> set[str]:
    """With the family name first, as Canvas names a file, and last."""
    family, comma, given = name.partition(",")
    if not comma:
        given, _, family = name.rpartition(" ")
    return {_letters(family + given), _letters(given + family)} - {""}


def _name_in(label: Label) -> str:
    return label.text.partition(f"_{label.number}_")[0].removesuffix("_LATE")


def _label(path: Path) -> Label | None:
    return next(filter(None, map(label_in, path.parts)), None)


def _slim(event: Event) -> Event:
    """Only what the report counts, so that a large class fits in memory."""
    slim = {name: event[name] for name in _KEPT_FIELDS if name in event}
    parts, verdict = event.get("parts"), event.get("verdict")
    parts = parts if isinstance(parts, list) else []
    reasons = (part.get("mistake") for part in parts if isinstance(part, dict))
    if mistakes := [reason for reason in reasons if reason and isinstance(reason, str)]:
        slim["mistakes"] = mistakes
    if isinstance(verdict, dict) and verdict.get("state") == "wrong":
        slim["was_wrong"] = True
    return slim


def _candidates(folder: Path, is_class: bool) -> Iterator[Path]:
    """Relative paths. Whatever came through Canvas or Moodle was meant to be answers."""
    for parent, folders, names in os.walk(folder):
        place = Path(parent).relative_to(folder)
        skipped = _NOT_ANSWERS if is_class and not place.parts else ()
        folders[:] = sorted(f for f in folders if not (f.startswith((".", "__")) or f in skipped))
        is_homework = is_class and place.parts[:1] == ("submitted",)
        for path in (place / name for name in sorted(names) if not name.startswith(".")):
            may_be = path.suffix.lower() == ".json" or _label(path)
            if _USUAL_NAME in path.name or (may_be and not is_homework):
                yield path


class Learners:
    """Everybody on the roster, and whoever else has handed something in."""

    def __init__(self, roster: Roster | None) -> None:
        self.roster = roster
        self.unread: list[tuple[str, str]] = []  # a file, and the cause
        students = roster.students if roster else []
        self._listed = {student.id: Learner(student.name, student.id) for student in students}
        self._others: dict[str, Learner] = {}
        self._by_event: dict[str, Learner] = {}
        self._namesakes = defaultdict[str, list[Student]](list)
        for student in students:
            for spelling in _spellings(student.name):
                self._namesakes[spelling].append(student)

    @property
    def everybody(self) -> list[Learner]:
        return [*self._listed.values(), *self._others.values()]

    def _on_roster(self, *words: str) -> Learner | None:
        for word in filter(None, words):
            namesakes = self._namesakes.get(_letters(word), [])
            student = self.roster.find(word) if self.roster else None
            if student or len(namesakes) == 1:
                return self._listed[(student or namesakes[0]).id]
        return None

    def with_id(self, student_id: str) -> Learner:
        """The owner of a folder of homework."""
        listed = self._on_roster(student_id)
        return listed or self._others.setdefault(student_id, Learner(student_id))

    def _owner(self, path: Path, name: str, events: list[Event]) -> Learner:
        """What the LMS or the instructor called the file counts before the name typed in it."""
        if label := _label(path):
            roster = self.roster
            if roster and roster.system == label.system and label.number in roster.by_number:
                return self._listed[roster.by_number[label.number].id]
            called = _name_in(label)
            key, other = f"{called}/{label.number}", Learner(name or called)
            return self._on_roster(called, name) or self._others.setdefault(key, other)
        stem = re.sub(rf"[-_ ]*{_USUAL_NAME}[-_ ]*| ?\(\d+\)$", "", path.stem)
        words = [stem, *reversed(path.parts[:-1])]
        if listed := self._on_roster(*words, name):
            return listed
        # Two downloads of one record share events. Those of version 1 have no ids of their own.
        ids = [event["id"] for event in events if event["time"]]
        # So do those of two students who shared a browser, but their names differ.
        earlier = filter(None, map(self._by_event.get, ids))
        called = name or stem
        same = (one for one in earlier if not called or one.name in (called, *one.files))
        known = [*map(self._others.get, words), next(same, None)]
        if not (owner := next(filter(None, known), None)):
            owner = self._others[f"/{path}"] = Learner(name or stem or path.as_posix())
        elif name and owner.name in owner.files:  # the earlier download had no name in it
            owner.name = name
        self._by_event |= dict.fromkeys(ids, owner)
        return owner

    def read(self, folder: Path, is_class: bool) -> None:
        """Add each file to its owner's events, or to `unread`."""
        for path in _candidates(folder, is_class):
            try:
                found = record.read(folder / path)
            except (ValueError, OSError) as error:
                cause = f"{error.strerror}." if isinstance(error, OSError) else str(error)
                self.unread.append((path.as_posix(), cause.replace(path.name, "It", 1)))
                self._owner(path, "", []).has_unread_file = True
                continue
            events = [_slim(event) for event in found.events if event["kind"] in _EVIDENCE]
            owner = self._owner(path, found.name.strip()[:100], events)
            owner.files.append(path.as_posix())
            owner.events |= {event["id"]: event for event in events}
            owner.has_worked |= any(event["kind"] in _WORK for event in found.events)
