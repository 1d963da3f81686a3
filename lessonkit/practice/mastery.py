"""From a learner's events to each topic's state, and to the next topic. See docs/studying.md."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ..record import Event

State = Literal["new", "weak", "improving", "mastered"]

MINUTE = 60_000
DAY = 24 * 60 * MINUTE
_IMPROVING_WAITS, _SKIPPED_WAITS = 10 * MINUTE, 60 * MINUTE
_FIRST_REVIEW, _LONGEST_REVIEW = 3 * DAY, 24 * DAY
_URGENCY: Sequence[State] = ("weak", "improving", "mastered", "new")


@dataclass
class Standing:
    """How a learner stands with one topic. Times are milliseconds since 1970."""

    tried: int = 0  # questions
    missed: int = 0
    streak: int = 0  # right in a row, at the first try and with no help
    seen: float = 0
    _answered: float = 0
    _wait: float = 0
    _is_skipped: bool = False

    @property
    def needed(self) -> int:
        """How many more right answers in a row would master it."""
        return max(0, (3 if self.missed else 2) - self.streak)

    @property
    def state(self) -> State:
        """The word on the map."""
        if not self.tried:
            return "new"
        if not self.streak:
            return "weak"
        return "improving" if self.needed else "mastered"

    @property
    def review(self) -> float:
        """When its answers so far call for another."""
        return self._answered + self._wait

    @property
    def due(self) -> float:
        """When it should be asked again."""
        return max(self.review, self.seen + _SKIPPED_WAITS) if self._is_skipped else self.review

    def note_asked(self, time: float) -> None:
        """A question was set. Until it is answered, it counts as skipped."""
        self.seen, self._is_skipped = time, True

    def note_answer(self, time: float, is_right: bool) -> None:
        """A question had its first try."""
        was_mastered = self.state == "mastered"
        self.seen, self._is_skipped = time, False
        self.tried += 1
        if not is_right:
            self.missed += 1
            self.streak, self._answered, self._wait = 0, time, 0
            return
        self.streak += 1
        if not was_mastered:
            self._answered = time
            self._wait = _IMPROVING_WAITS if self.needed else _FIRST_REVIEW
        elif time >= self.due:  # an early review says little about what lasts
            self._answered, self._wait = time, min(2 * self._wait, _LONGEST_REVIEW)


def _on_topics(events: Iterable[Event]) -> Iterator[tuple[str, Event]]:
    for event in events:
        if (topic := event.get("topic")) and isinstance(topic, str):
            yield topic, event


def standings(events: Iterable[Event]) -> defaultdict[str, Standing]:
    """Each topic's standing, from events with the oldest first. Any other topic is new.

    A question counts once, by what came first: an attempt, or help.
    """
    found, counted = defaultdict[str, Standing](Standing), set[str]()
    for topic, event in _on_topics(events):
        if event["key"] in counted:
            continue
        if event["kind"] == "asked":
            found[topic].note_asked(event["time"])
        elif event["kind"] in ("attempt", "hint"):
            counted.add(event["key"])
            is_right = event.get("correct") is True and not event.get("helped")
            found[topic].note_answer(event["time"], is_right)
    return found


def next_topic(names: Sequence[str], known: Mapping[str, Standing], now: float) -> str:
    """The most urgent topic that is due, or else one to practise early."""
    of = {name: known.get(name, Standing()) for name in names}
    # Another device's clock may be ahead, and a missed topic must not wait for it.
    now = max(now, *(standing.seen for standing in of.values()))
    due = [name for name in names if of[name].due <= now]
    just_seen = sorted((name for name in names if of[name].seen), key=lambda n: of[n].seen)[-2:]
    if not due:
        last = just_seen[-1]
        return min(names, key=lambda n: (of[n].state == "mastered", n == last, of[n].seen))
    return min(due, key=lambda n: (n in just_seen, _URGENCY.index(of[n].state), of[n].due))


@dataclass(frozen=True)
class Mistake:
    """A known mistake, the number of questions that had it, and the topic of the latest."""

    reason: str
    count: int
    topic: str


def repeated_mistakes(events: Iterable[Event]) -> list[Mistake]:
    """The known mistakes that were made in two questions or more, the commonest first."""
    questions, topics = defaultdict[str, set[str]](set), dict[str, str]()
    for event in events:
        parts, topic = event.get("parts"), event.get("topic")
        for part in parts if isinstance(parts, list) else ():
            reason = part.get("mistake") if isinstance(part, dict) else None
            if reason and isinstance(reason, str):
                questions[reason].add(event["key"])
                if topic and isinstance(topic, str):
                    topics[reason] = topic
    found = [Mistake(reason, len(questions[reason]), topic) for reason, topic in topics.items()]
    return sorted((one for one in found if one.count > 1), key=lambda one: -one.count)


def changed_states(events: Iterable[Event], known: Mapping[str, Standing]) -> list[Event]:
    """What brings the `standing` events up to date. A page shows those with no Python."""
    noted = {event["key"]: event.get("state") for event in events if event["kind"] == "standing"}
    return [
        {"kind": "standing", "key": topic, "state": standing.state}
        for topic, standing in known.items()
        if standing.state != noted.get(topic, "new")
    ]
