"""Practice that chooses the next question. All that it remembers is in the learner's record."""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import Any

from .. import record
from ..record import Event
from ..views import View
from . import mastery
from .mastery import Standing
from .places import Chapter, Chapters, section_of, title_of
from .problems import Seed, Topic
from .question import Question, question_seed
from .sheet import Sheet

_MOST_MISTAKES = 5
_REASONS = {
    "new": "A new topic.",
    "weak": "You missed this topic last time.",
    "improving": "You got this topic right last time. Can you do it again?",
    "mastered": "A review of a topic that you have mastered.",
}


@lru_cache(maxsize=32)  # each key that is typed asks for a preview
def _sheet(topic: Topic, seed: Seed) -> Sheet:
    sheet = Question(topic, seed).sheet
    sheet.title = title_of(topic)
    return sheet


def _advice(standing: Standing, is_answered: bool, is_all_done: bool) -> str:
    if is_all_done:
        return "Your topics are mastered, and no review is due. You may stop here."
    if not is_answered:
        return _REASONS[standing.state]
    if standing.state == "mastered":
        return "You have mastered this topic. It will come back in some days."
    if standing.state == "weak":
        return "This topic will come back soon. Only a first try with no help counts as right."
    answers = "answer" if standing.needed == 1 else "answers in a row"
    return f"This topic is improving. {standing.needed} more right {answers} will master it."


class Study(View):
    """One question at a time from these topics, with a map of them and the repeated mistakes.

    Each `name` has its own current question. An `optional` topic is chosen only once it has been
    tried. `clock` gives the time in seconds since 1970.
    """

    script = "practice/study.js"
    styles = (*Sheet.STYLES, "practice/study.css")

    def __init__(
        self,
        topics: Sequence[Topic],
        chapters: Chapters,
        name: str = "",
        optional: Collection[str] = (),
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.topics = {t.name: t for t in sorted(topics, key=lambda topic: topic.chapter)}
        self._chapters, self._name, self._clock = chapters, name, clock
        self._optional = optional

    def _by_chapter(self) -> list[tuple[str, list[Topic]]]:
        found = []
        for number, topics in groupby(self.topics.values(), lambda topic: topic.chapter):
            title = self._chapters.get(number, Chapter()).title
            found.append((f"{number}. {title}" if title else f"Chapter {number}", list(topics)))
        return found

    def describe(self) -> dict[str, Any]:
        """The topics, by chapter."""
        chapters = [
            {"title": title, "topics": [{"name": t.name, "title": title_of(t)} for t in topics]}
            for title, topics in self._by_chapter()
        ]
        return {"name": self._name, "topics": list(self.topics), "chapters": chapters}

    def still(self) -> str:
        """The topics by chapter, or the name of the only chapter."""
        if len(chapters := self._by_chapter()) == 1:
            return f"**Practice** chooses your next question from topics of “{chapters[0][0]}”."
        lines = ["**Practice** chooses your next question from these topics.", ""]
        for title, topics in chapters:
            lines.append(f"- **{title}**".replace(". ", "\\. ", 1))
            lines += [f"  - {title_of(topic)} (`{topic.name}`)" for topic in topics]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return self.still()

    def _find(self, key: str) -> Sheet | None:
        """None if the topic has left the course since, or the key is none of ours."""
        name, _, seed = key.rpartition("/")
        with suppress(KeyError, ValueError):
            return _sheet(self.topics[name], question_seed(seed))
        return None

    def _current(self, events: Sequence[Event]) -> Sheet | None:
        ours = (
            e for e in reversed(events) if e["kind"] == "asked" and e.get("study") == self._name
        )
        return self._find(next(ours, {"key": ""})["key"])

    def _fresh(self, name: str, events: Sequence[Event]) -> Sheet:
        used = {event["key"] for event in events}
        while f"{name}/{(seed := question_seed(None))}" in used:
            continue
        return _sheet(self.topics[name], seed)

    def _mistakes(self, events: Sequence[Event], known: Mapping[str, Standing]) -> list[Any]:
        return [
            vars(mistake) | {"section": section_of(self.topics[mistake.topic], self._chapters)}
            for mistake in mastery.repeated_mistakes(events)
            if mistake.topic in self.topics and known[mistake.topic].state != "mastered"
        ][:_MOST_MISTAKES]

    def respond(self, request: dict[str, Any]) -> dict[str, Any]:
        """The page as it is now, after a new question if the `kind` is "next".

        The script adds the reply's `events` to the record.
        """
        if "question" in request:
            if not (asked := self._find(request["question"])):
                raise ValueError(f"There is no question {request['question']!r}.")
            return asked.respond(request)
        events = record.current().events
        known = mastery.standings(events)
        news = mastery.changed_states(events, known)
        sheet, now = self._current(events), 1000 * self._clock()
        queue = [name for name in self.topics if name not in self._optional or known[name].tried]
        queue = queue or list(self.topics)
        if request["kind"] == "next":
            name = request.get("topic") or mastery.next_topic(queue, known, now)
            sheet = self._fresh(name, events)
            news.append({"kind": "asked", "key": sheet.key, "topic": name, "study": self._name})
        reply = {"events": news, "mistakes": self._mistakes(events, known)}
        if not sheet:
            return reply
        is_answered = any(
            e["key"] == sheet.key and e["kind"] in ("attempt", "hint") for e in events
        )
        ours = [known[name] for name in queue]
        is_all_done = all(one.state == "mastered" and one.review > now for one in ours)
        return reply | {
            "question": sheet.describe(),
            "advice": _advice(known[sheet.topic], is_answered, is_all_done),
            "section": section_of(self.topics[sheet.topic], self._chapters),
        }
