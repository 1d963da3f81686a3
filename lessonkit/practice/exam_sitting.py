"""One sitting of a paper, read from the record: what was typed, handed in and earned."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from ..forms.marking import Mark
from ..forms.reading import unreadable
from ..record import Event
from .exam_paper import Paper
from .places import Chapters, section_of
from .problems import Topic


def is_right(mark: Mark) -> bool:
    """A part that follows from the student's own earlier mistake earns its marks."""
    return mark.state in ("correct", "carried")


def drafts(paper: Paper, events: Sequence[Event]) -> list[Any]:
    """What is typed now, for each question."""
    typed = {event["key"]: event.get("values") for event in events if event["kind"] == "draft"}
    return [q.sheet.checked(typed.get(q.sheet.key)) for q in paper.questions]


def unreadable_questions(paper: Paper, events: Sequence[Event]) -> list[int]:
    """The numbers of the questions with a text that cannot be read. Nothing is judged."""
    typed = zip(paper.questions, drafts(paper, events), strict=True)
    return [
        number
        for number, (question, values) in enumerate(typed, 1)
        if any(map(unreadable, question.sheet.fields, values))
    ]


def handed_in(paper: Paper, events: Sequence[Event]) -> list[Any] | None:
    """The answers of the first Hand in, which no other tab can change."""
    for event in events:
        if (event["kind"], event["key"]) == ("exam-end", paper.key):
            values = event.get("answers")
            if isinstance(values, list) and len(values) == len(paper.questions):
                return [q.sheet.checked(v) for q, v in zip(paper.questions, values, strict=True)]
    return None


def _is_evidence(attempt: Event) -> bool:
    """As in practice, right parts beside blank or unreadable ones are neither right nor missed."""
    return attempt["correct"] or any(part["state"] == "wrong" for part in attempt["parts"])


class Script:
    """A student's answers to a paper, marked."""

    def __init__(self, paper: Paper, answers: Sequence[Any]) -> None:
        self._paper, self._answers = paper, answers
        pairs = zip(paper.questions, answers, strict=True)
        self._marks = [question.sheet.mark(values, paper.carries) for question, values in pairs]
        self._earned = [paper.earned(i, list(map(is_right, m))) for i, m in enumerate(self._marks)]
        self._total = {"mark": sum(self._earned), "total": sum(paper.worth)}

    def _attempts(self) -> list[Event]:
        """One for each topic of each question."""
        attempts = []
        for index, question in enumerate(self._paper.questions):
            tested = list(zip(self._paper.tested(index), self._marks[index], strict=True))
            for topic in dict.fromkeys(name for name, _ in tested):
                marks = [mark for name, mark in tested if name == topic]
                attempts.append(
                    {
                        "kind": "attempt",
                        "key": f"{question.sheet.key}/{topic}",
                        "topic": topic,
                        "exam": self._paper.key,
                        "values": [],
                        "correct": all(map(is_right, marks)),
                        "helped": False,
                        "parts": [asdict(mark) for mark in marks],
                    }
                )
        return attempts

    def events(self) -> list[Event]:
        """What Hand in adds to the record. What was not answered says nothing about a topic."""
        end = {"kind": "exam-end", "key": self._paper.key, "answers": self._answers} | self._total
        return [end, *filter(_is_evidence, self._attempts())]

    def result(self, topics: Mapping[str, Topic], chapters: Chapters) -> dict[str, Any]:
        """The type `Result` of exam.js."""
        missed = [
            topics[attempt["topic"]] for attempt in self._attempts() if not attempt["correct"]
        ]
        sections = {(topic.chapter, topic.section): topic for topic in missed}
        questions = [
            {
                "values": self._answers[index],
                "parts": [asdict(mark) for mark in self._marks[index]],
                "earned": self._earned[index],
                "worth": self._paper.worth[index],
                "solution": question.sheet.solution(),
            }
            for index, question in enumerate(self._paper.questions)
        ]
        reread = [section_of(topic, chapters) for topic in sections.values()]
        return self._total | {"questions": questions, "reread": reread}
