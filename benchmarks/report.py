"""What the report of a class of 1,000 costs, beside only parsing its files as JSON.

Usage: python benchmarks/report.py [FOLDER, to keep the files and the page]
"""

import json
import random
import sys
import tempfile
import time
from pathlib import Path

from lessonkit.record.files import as_text
from svmcore import choices
from svmcore.exercises.topics import all_topics
from svmteach import course
from svmteach.report import writing
from svmteach.report.places import Places

STUDENTS, ATTEMPTS = 1000, 300
REASONS = ["That is the margin, not its width.", "Divide by the length of w.", "Check the sign."]


def make_class(folder: Path) -> None:
    places, draw = Places(course.HOME, choices.Choices(), all_topics().values()), random.Random(0)
    items = [*places.exercises, *places.topics]
    hardness = {item: 0.7 * draw.random() for item in items}
    for student in range(STUDENTS):
        events = []
        for count, item in enumerate(draw.choices(items, k=ATTEMPTS), start=1):
            reason = draw.choice(REASONS) if draw.random() < hardness[item] else ""
            state = "wrong" if reason else "correct"
            part = {"name": "w", "state": state, "message": reason, "mistake": reason}
            event = {"id": f"{student}-{count}", "time": count, "kind": "attempt", "key": item}
            event |= {"values": [["2/5"]], "correct": not reason, "parts": [part]}
            if item in places.topics:
                event |= {"key": f"{item}/v{count}", "topic": item}
            events.append(json.dumps(event))
        (folder / f"s{student}.json").write_text(as_text(events), encoding="utf-8")
    (folder / "roster.csv").write_text("".join(f"s{student}\n" for student in range(STUDENTS)))


def main(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    make_class(folder)
    start = time.process_time()
    for path in folder.glob("*.json"):
        json.loads(path.read_bytes())
    peer = time.process_time() - start
    writing.write(folder, course.HOME, folder / "roster.csv")
    ours = time.process_time() - start - peer
    print("| Students | Attempts each | CPU seconds | Ratio to parsing |\n|---|---|---|---|")
    print(f"| {STUDENTS:,} | {ATTEMPTS} | {ours:.1f} | {ours / peer:.1f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
