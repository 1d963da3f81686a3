"""What choosing a question costs with 10,000 attempts, beside reading the same events from JSON.

Usage: python benchmarks/study.py
"""

import json
import random
import statistics
import timeit
from collections.abc import Callable

import svmcore as svm
from lessonkit import record
from lessonkit.practice import mastery

ATTEMPTS = 10_000


def milliseconds(action: Callable[[], object]) -> float:
    return 1000 * statistics.median(timeit.repeat(action, number=1, repeat=15))


def history(topics: list[str]) -> list[record.Event]:
    """For each question, what the page records: its asking, a draft and an attempt."""
    rng, events = random.Random(0), list[record.Event]()
    for number in range(ATTEMPTS):
        topic, is_right = rng.choice(topics), rng.random() < 0.7
        part = {"name": "w", "mistake": "" if is_right else f"Mistake {rng.randrange(50)}."}
        question = {"key": f"{topic}/v{number}", "time": number * mastery.MINUTE}
        attempt = {"kind": "attempt", "topic": topic, "correct": is_right, "parts": [part, part]}
        events += [
            question | {"id": f"a{number}", "kind": "asked", "topic": topic, "study": "study"},
            question | {"id": f"b{number}", "kind": "draft", "values": [["2/5"], ["1"]]},
            question | {"id": f"c{number}"} | attempt,
        ]
    return events


def main() -> None:
    study = svm.study()
    topics = list(study.topics)
    events = history(topics)
    text = json.dumps(events)
    steps = {
        "Choose the topic": lambda: mastery.next_topic(topics, mastery.standings(events), 0),
        "All of Next, with the question and the mistakes": lambda: study.respond({"kind": "next"}),
    }
    peer = milliseconds(lambda: json.loads(text))
    print("| Step | ms | Ratio to reading the JSON |\n|---|---|---|")
    with record.using(record.Record(events)):
        for step, action in steps.items():
            ours = milliseconds(action)
            print(f"| {step} | {ours:.0f} | {ours / peer:.2f} |")


if __name__ == "__main__":
    main()
