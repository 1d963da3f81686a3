"""A set of events that only grows. events.js keeps the same rules."""

import math
import os
import threading
import time
from collections.abc import Iterable
from typing import Any

Event = dict[str, Any]
_ONLY_THE_NEWEST = ("draft", "cell", "name")


def is_event(value: Any) -> bool:
    """Whether it has the four fields that every event has."""
    return (
        isinstance(value, dict)
        and all(isinstance(value.get(name), str) for name in ("id", "kind", "key"))
        and type(value.get("time")) in (int, float)
        and -math.inf < value["time"] < math.inf
    )


def _order(event: Event) -> tuple[float, str]:
    return event["time"], event["id"]


def _slot(event: Event) -> tuple[str, str]:
    is_replaceable = event["kind"] in _ONLY_THE_NEWEST
    return (event["kind"], event["key"]) if is_replaceable else ("", event["id"])


def _new_id() -> str:
    return os.urandom(8).hex()


class Record:
    """A record in memory. `notice` is a sentence for the student, if something is amiss."""

    place = ""
    notice = ""
    is_kept = True

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._by_slot: dict[tuple[str, str], tuple[int, Event]] = {}  # in the order of arrival
        self._arrivals, self._id = 0, _new_id()
        self._sorted: list[Event] | None = None
        self._latest = 0
        self._turn = threading.RLock()  # a kernel may answer a view while a cell runs
        self._take(events)

    @property
    def events(self) -> list[Event]:
        """All events, oldest first. Do not change them."""
        with self._turn:
            if self._sorted is None:
                self._sorted = sorted((event for _, event in self._by_slot.values()), key=_order)
            return self._sorted

    @property
    def name(self) -> str:
        """The learner's name, if one was given."""
        _, event = self._by_slot.get(("name", ""), (0, {}))
        return str(event.get("name", ""))

    def add(self, event: Event) -> None:
        """Add an event that happens now. It has a `kind` and a `key`."""
        self._latest = max(round(1000 * time.time()), self._latest + 1)
        event = event | {"id": _new_id(), "time": self._latest}
        if replaced := self._by_slot.get(_slot(event)):  # another device's clock may be ahead
            event["time"] = max(event["time"], replaced[1]["time"] + 1)
        self.merge([event])

    def merge(self, events: Iterable[Event]) -> None:
        """Add the events that are not here yet."""
        with self._turn:
            self._take(events)
            self._keep()

    def _keep(self) -> None:
        """A record in memory has nothing to write."""

    def _take(self, events: Iterable[Event]) -> None:
        for event in events:
            slot = _slot(event)
            _, ours = self._by_slot.get(slot, (0, None))
            if ours is None or (ours["id"] != event["id"] and _order(ours) < _order(event)):
                self._arrivals += 1
                self._by_slot.pop(slot, None)
                self._by_slot[slot] = self._arrivals, event
                self._sorted = None

    def news(self, mark: str) -> dict[str, Any]:
        """The `events` that came since this record gave that mark, and a new `mark`."""
        record, _, count = mark.partition(" ")
        known, events = int(count) if record == self._id else 0, []
        with self._turn:
            for arrival, event in reversed(self._by_slot.values()):
                if arrival <= known:
                    break
                events.append(event)
            return {"events": events, "mark": f"{self._id} {self._arrivals}"}
