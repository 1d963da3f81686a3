"""The rule for the next question, through the view that the student uses."""

import itertools
import json
import random
from collections import Counter

import pytest

import svmcore as svm
from lessonkit import record
from lessonkit.practice import mastery
from lessonkit.practice.mastery import DAY, MINUTE
from lessonkit.practice.places import is_optional
from lessonkit.record import Record
from svmbook.contents import CHAPTERS as CONTENTS
from svmcore.exercises.topics import all_topics
from tests.svmbook.reading import CHAPTERS, read


def send(view, add=None, **request):
    """A request as the script makes it: through JSON, with the reply's events recorded."""
    reply = json.loads(json.dumps(view.respond(request)))
    for event in reply["events"]:
        (add or record.current().add)(event)
    return reply


class Student:
    def __init__(self, view, monkeypatch):
        self.view, self.record, self.time = view, Record(), 20_000 * DAY
        view._clock = lambda: self.time / 1000
        seeds = itertools.count()
        monkeypatch.setattr("secrets.randbelow", lambda _: next(seeds))

    def add(self, event):
        self.time += 1
        self.record.merge([event | {"id": str(self.time), "time": self.time}])

    def send(self, **request):
        with record.using(self.record):
            return send(self.view, self.add, **request)

    def next(self, topic=None):
        reply = self.send(kind="next", topic=topic)
        self.question, self.advice = reply["question"], reply["advice"]
        return self.question["topic"]

    def note(self, kind, **more):
        self.time += 3 * MINUTE
        self.add(
            {"kind": kind, "key": self.question["key"], "topic": self.question["topic"]} | more
        )

    def answer(self, correct, mistake=""):
        self.note("attempt", correct=correct, helped=False, parts=[{"mistake": mistake}])

    def states(self):
        """As a page with no Python reads them."""
        self.send(kind="show")
        return {e["key"]: e["state"] for e in self.record.events if e["kind"] == "standing"}


@pytest.fixture
def student(monkeypatch):
    return Student(svm.study(), monkeypatch)


@pytest.mark.slow
def test_two_weak_topics_get_most_of_two_weeks_and_end_mastered(student):
    """Up to 30 questions a day. Two topics are missed until the twelfth day, and then learnt."""
    weak, rng, given = {"lagrange", "derive-the-dual"}, random.Random(0), Counter()
    for day in range(14):
        student.time += DAY
        for _ in range(30):
            topic = student.next()
            if "You may stop" in student.advice:
                break
            given[topic] += 1
            chance = 0.97 if topic not in weak else 0.05 if day < 11 else 1
            student.answer(rng.random() < chance)
    assert {topic for topic, _ in given.most_common(2)} == weak
    assert min(given[topic] for topic in weak) > 5 * given.most_common(3)[2][1]
    assert set(given) == {name for name, topic in all_topics().items() if not is_optional(topic)}
    assert {student.states()[topic] for topic in weak} == {"mastered"}
    print(sum(given[topic] for topic in weak), given.total(), Counter(student.states().values()))
    assert sum(given[topic] for topic in weak) > given.total() / 2


def test_extra_practice_goes_round_the_topics(student):
    student.view = svm.study(chapters=[4])
    student.view._clock = lambda: student.time / 1000
    given = []
    for _ in range(4 * len(student.view.topics)):
        given.append(student.next())
        student.answer(True)
    assert "You may stop" in student.advice
    assert set(Counter(given).values()) == {4}


def test_an_optional_topic_joins_in_once_it_is_tried(student):
    student.view = svm.study(chapters=[8])
    assert "string-kernel" not in {student.next() for _ in range(12)}
    student.next("string-kernel")
    student.answer(False)
    assert "string-kernel" in {student.next() for _ in range(3)}


def test_a_missed_topic_is_back_after_two_others(student):
    first = student.next()
    student.answer(False)
    later = []
    for _ in range(3):
        later.append(student.next())
        student.answer(True)
    assert later.index(first) == 2


def test_a_mastered_topic_waits_three_days_and_then_six_whatever_is_crammed(student):
    for _ in range(5):
        student.next("distance")
        student.answer(True)
    for days in 3, 6:
        due = mastery.standings(student.record.events)["distance"].due
        assert due - student.time == pytest.approx(days * DAY, abs=20 * MINUTE)
        student.time = due - MINUTE
        assert student.next() != "distance"
        student.time = due
        assert student.states()["distance"] == "mastered"
        student.next("distance")
        student.answer(True)


def test_a_review_that_is_due_comes_before_new_topics(student):
    for topic in "distance", "distance", "lagrange", "perceptron":
        student.next(topic)
        student.answer(True)
    student.time += 3 * DAY
    assert student.next() == "distance"


@pytest.mark.parametrize("first", ["hint", "wrong"])
def test_only_a_first_try_with_no_help_counts(student, first):
    for _ in range(4):
        student.next("distance")
        student.note("hint", which="steps") if first == "hint" else student.answer(False)
        student.answer(True)
    assert student.states() == {"distance": "weak"}


def test_a_skipped_topic_rests_and_is_not_held_against_the_student(student):
    assert len({student.next() for _ in range(8)}) == 8
    assert student.states() == {}


def test_a_new_view_has_the_same_question_and_a_narrower_one_its_own(student):
    student.next()
    student.view = svm.study()
    assert student.send(kind="show")["question"] == student.question
    student.view = svm.study(chapters=[5])
    assert "question" not in student.send(kind="show")
    assert {all_topics()[student.next()].chapter for _ in range(6)} == {5}


def test_a_mistake_is_named_after_two_questions_until_its_topic_is_mastered(student):
    found = []
    for _ in range(2):
        student.next("canonical-form")
        student.answer(False, "That is the margin.")
        student.answer(False, "That is the margin.")
        found.append(student.send(kind="show")["mistakes"])
    assert not found[0]
    (mistake,) = found[1]
    assert (mistake["count"], mistake["section"]["notebook"]) == (2, "01_hyperplane_distance")
    for _ in range(3):
        student.next("canonical-form")
        student.answer(True)
    assert not student.send(kind="show")["mistakes"]


def test_an_edited_record_or_a_topic_that_has_gone_does_not_stop_the_study(student):
    for odd in [{"topic": ["x"], "parts": 3}, {"topic": "gone", "parts": [1, {"mistake": []}]}]:
        student.add({"kind": "attempt", "key": "gone/v1"} | odd)
    student.add({"kind": "asked", "key": "gone/v1", "topic": "gone", "study": "study"})
    assert "question" not in student.send(kind="show")
    assert student.next() == "distance"


def test_a_mistyped_topic_gets_the_nearest_names():
    with pytest.raises(ValueError, match="Did you mean 'match-c' or 'match-gamma'"):
        svm.study(["distance", "match"])


def test_each_chapter_ends_with_its_own_topics_and_is_known_by_its_title():
    for number, path in enumerate(CHAPTERS[:13], start=1):
        cells = read(path).cells
        title, notebook = CONTENTS[number]
        assert (notebook, cells[0].source.splitlines()[0]) == (path.stem, f"# {number}. {title}")
        assert cells[-2].source == f"svm.study(chapters=[{number}])"
