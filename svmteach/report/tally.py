"""Count students: for each exercise, each topic and each named mistake."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from lessonkit.practice.mastery import standings
from lessonkit.record import Event, Record

from ..grading.pages import words_of
from .learners import Learner
from .places import Figure, Place, Places

AT_ONCE, LATER, UNSOLVED = "right at once", "right later", "unsolved"
SOLVED = "solved"  # in a file of version 1, which does not say at which try


@dataclass
class Mistake:
    """`reason` is what the first of the students was told."""

    where: str
    reason: str
    figure: Figure | None
    students: set[Learner] = field(default_factory=set)


def _outcome(events: list[Event]) -> str:
    """Empty if no answer was checked."""
    tries = [event for event in events if event["kind"] == "attempt" or "was_wrong" in event]
    right = [event for event in tries if event.get("correct") is True]
    if not right:
        return UNSOLVED if tries else ""
    if not right[0]["time"]:
        return SOLVED
    return AT_ONCE if right[0] is tries[0] else LATER


class Tally:
    """`exercises` and `topics` have each student's outcome or state, by the item's name."""

    def __init__(self, places: Places, learners: Iterable[Learner]) -> None:
        self.places = places
        self.exercises = {name: dict[Learner, str]() for name in places.exercises}
        self.topics = {name: dict[Learner, str]() for name in places.topics}
        self.asked, self.missed = Counter[str](), Counter[str]()  # questions, by topic
        self.unknown: set[str] = set()  # exercises and topics that this course does not have
        self._mistakes: dict[tuple[str, ...], Mistake] = {}
        for learner in learners:
            events = Record(learner.events.values()).events
            self._add_exercises(learner, events)
            self._add_topics(learner, events)
            self._add_mistakes(learner, events)

    def _add_exercises(self, learner: Learner, events: list[Event]) -> None:
        by_key = defaultdict[str, list[Event]](list)
        for event in events:
            if "/" not in event["key"] and not event.get("topic"):
                by_key[event["key"]].append(event)
        for key, theirs in by_key.items():
            if not (outcome := _outcome(theirs)):
                continue
            if key in self.exercises:
                self.exercises[key][learner] = outcome
            else:
                self.unknown.add(key)

    def _add_topics(self, learner: Learner, events: list[Event]) -> None:
        for topic, standing in standings(events).items():
            if topic not in self.topics:
                self.unknown.add(topic)
            elif standing.tried:
                self.topics[topic][learner] = standing.state
                self.asked[topic] += standing.tried
                self.missed[topic] += standing.missed

    def _place(self, event: Event) -> tuple[str, Place | None]:
        if (topic := event.get("topic")) and isinstance(topic, str):
            return f"Topic {topic}", self.places.topics.get(topic)
        return f"Exercise {event['key']}", self.places.exercises.get(event["key"])

    def _add_mistakes(self, learner: Learner, events: list[Event]) -> None:
        for event in events:
            for reason in event.get("mistakes", ()):
                where, place = self._place(event)
                if place:
                    self.add_mistake(learner, where, reason, place.figure)

    def add_mistake(self, learner: Learner, where: str, reason: str, figure: Figure | None) -> None:
        """A student counts once for a mistake, however often they made it."""
        if (key := (where, *words_of(reason))) not in self._mistakes:
            self._mistakes[key] = Mistake(where, reason, figure)
        self._mistakes[key].students.add(learner)

    @property
    def mistakes(self) -> list[Mistake]:
        """The commonest first."""
        return sorted(self._mistakes.values(), key=lambda mistake: -len(mistake.students))
