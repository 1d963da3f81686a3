"""A mock exam: a page of forms with a clock and Hand in, or questions to mark from code."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from .. import record
from ..answers.verdict import Verdict, shown
from ..forms.reading import previews
from ..record import Event
from ..views import View
from . import mastery
from .exam_paper import Drawn, Linked, Paper, from_plan, from_topics
from .exam_result import Result
from .exam_sitting import Script, drafts, handed_in, unreadable_questions
from .places import Chapters
from .problems import Seed, Topic
from .question import Question, question_seed
from .sheet import Sheet


@dataclass(frozen=True)
class Syllabus:
    """What exams are set on. `name` tells them from other exams in the record.

    With `linked` questions it is a final. A `plan` serves the seeds that are whole numbers.
    """

    name: str
    title: str
    topics: Mapping[str, Topic]
    chapters: Chapters
    is_final: bool = False
    linked: Sequence[Linked] = ()
    plan: Sequence[Sequence[Topic]] = ()

    def draw(self, seed: Seed) -> list[Drawn]:
        """The topic and the seed of each question."""
        if self.plan and isinstance(seed, int):
            return from_plan(seed, self.plan)
        return from_topics(seed, list(self.topics.values()), self.linked)


def _with_carried(
    question: Question, verdicts: list[Verdict], answer: Any, typed: Any
) -> list[Any]:
    """The verdicts, with those parts right that follow from an earlier mistake."""
    if isinstance(answer, list | tuple) and len(answer) == len(typed):
        typed = [
            texts if part is ... else [str(entry) for entry in np.ravel(np.array(part, object))]
            for part, texts in zip(answer, typed, strict=True)
        ]
    marks = question.sheet.mark(typed, carry=True)
    return [
        replace(verdict, correct=True, message="") if mark.state == "carried" else verdict
        for verdict, mark in zip(verdicts, marks, strict=True)
    ]


class Exam(View):
    """It shows itself as a page of forms. From code, use `question(n)`, and end with `mark`.

    With no seed, the page shows the learner's latest exam, and offers another after Hand in.
    """

    script = "practice/exam.js"
    styles = (*Sheet.STYLES, "practice/study.css")

    def __init__(self, seed: Seed | None, syllabus: Syllabus, practice_call: str) -> None:
        """`practice_call` is what a reader types to practise a topic. The result advises it."""
        self.seed, self._is_fixed = question_seed(seed), seed is not None
        self._syllabus, self._practice_call = syllabus, practice_call
        self._series = self._key(self.seed) if self._is_fixed else syllabus.name
        self._sat: dict[str, Paper] = {}  # only to save drawing them at each request

    def _key(self, seed: Seed) -> str:
        return f"{self._syllabus.name} #{seed}"

    def _set(self, seed: Seed, drawn: Sequence[Drawn]) -> Paper:
        title = f"{self._syllabus.title} {seed}"
        return Paper(self._key(seed), title, drawn, self._syllabus.is_final)

    @cached_property
    def _paper(self) -> Paper:
        return self._set(self.seed, self._syllabus.draw(self.seed))

    def question(self, number: int) -> Question:
        """The question with this number, from 1. Its form keeps answers, and tells nothing."""
        count = len(self._paper.questions)
        if number not in range(1, count + 1):
            raise ValueError(f"The questions are numbered 1 to {count}, not {shown(number)}.")
        return self._paper.questions[int(number) - 1]

    def mark(self, answers: Mapping[int, Any]) -> Result:
        """Mark `{1: answer, 2: answer, ...}`. What is left out is read from the forms."""
        if not isinstance(answers, Mapping):
            raise ValueError("Give each answer with its question's number: {1: answer, 2: answer}.")
        given = {self.question(number): answer for number, answer in answers.items()}
        paper, parts = self._paper, []
        for question, typed in zip(
            paper.questions, drafts(paper, record.current().events), strict=True
        ):
            answer = given.get(question, ...)
            verdicts = question.verdicts(answer)
            parts.append(
                _with_carried(question, verdicts, answer, typed) if paper.carries else verdicts
            )
        return Result(paper, parts, self._syllabus.topics, self._practice_call)

    def __repr__(self) -> str:
        return f"{self._paper.title}: {self._paper.size}."

    def _summary(self) -> str:
        if self._is_fixed:
            return repr(self)
        sample = self._set("v0", self._syllabus.draw("v0"))
        about = "about " if self._syllabus.is_final else ""
        return f"{self._syllabus.title}: {about}{sample.size}."

    def describe(self) -> dict[str, Any]:
        """What stands before Start."""
        return {
            "series": self._series,
            "summary": self._summary(),
            "noun": "final" if self._syllabus.is_final else "exam",
            "isFixed": self._is_fixed,
        }

    def still(self) -> str:
        """With a seed, the whole paper."""
        if not self._is_fixed:
            return f"**{self._summary()}** Each sitting has new questions."
        return "\n\n".join([f"**{self!r}**", *(q.sheet.still() for q in self._paper.questions)])

    def _sittings(self, events: Sequence[Event]) -> dict[str, Paper]:
        """The start of a sitting lists its questions, so new topics do not change it."""
        syllabus = self._syllabus
        topics = {**syllabus.topics, **{question.name: question for question in syllabus.linked}}
        starts = {
            event["key"]: event
            for event in events
            if event["kind"] == "exam-start" and self._series in (event.get("series"), event["key"])
        }
        for key in starts.keys() - self._sat.keys():
            with suppress(KeyError, TypeError, ValueError):  # its topics have left the course
                drawn = [(topics[n], question_seed(seed)) for n, seed in starts[key]["questions"]]
                self._sat[key] = self._set(question_seed(starts[key]["seed"]), drawn)
        return {key: self._sat[key] for key in starts if key in self._sat}

    def _start(self, sittings: Mapping[str, Paper]) -> Event:
        seed = self.seed
        while self._key(seed) in sittings:
            seed = question_seed(None)
        questions = [[topic.name, own] for topic, own in self._syllabus.draw(seed)]
        start = {"kind": "exam-start", "key": self._key(seed), "series": self._series}
        return start | {"seed": seed, "questions": questions}

    def respond(self, request: dict[str, Any]) -> dict[str, Any]:
        """A sitting, after "start", "show" or "hand-in". The script records the `events`."""
        if request["kind"] == "preview":
            return previews(request)
        events, news = record.current().events, list[Event]()
        sittings = self._sittings(events)
        paper = sittings.get(request.get("sitting", "")) or next(reversed(sittings.values()), None)
        # Start in a second tab joins the exam that is under way.
        is_free = not paper or (not self._is_fixed and handed_in(paper, events) is not None)
        if request["kind"] == "start" and is_free:
            news.append(self._start(sittings))
            (paper,) = self._sittings(news).values()
        if not paper:
            return {"events": news}
        if request["kind"] == "proofread":
            return {"unreadable": unreadable_questions(paper, events)}
        questions = [question.sheet.describe(exam=True) for question in paper.questions]
        about = {"key": paper.key, "title": paper.title, "size": paper.size}
        reply = {"paper": about | {"minutes": paper.minutes, "questions": questions}}
        answers = handed_in(paper, events)
        if answers is None and request["kind"] != "hand-in":
            return reply | {"events": news}
        script = Script(paper, answers or drafts(paper, events))
        if answers is None:
            news = script.events()
            after = [*events, *(event | {"time": 0} for event in news)]
            news += mastery.changed_states(events, mastery.standings(after))
        result = script.result(self._syllabus.topics, self._syllabus.chapters)
        return reply | {"events": news, "result": result}
