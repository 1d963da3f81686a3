"""What a record of 10,000 attempts costs in Jupyter, beside writing or reading the same JSON.

Usage: python benchmarks/record.py
"""

import json
import statistics
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

from lessonkit import record
from lessonkit.record.stored import StoredRecord

ATTEMPTS = 10_000
PART = {"name": "w", "state": "wrong", "message": "That is the margin, not its width."}


def milliseconds(action: Callable[[], object]) -> float:
    return 1000 * statistics.median(timeit.repeat(action, number=1, repeat=9))


def main(folder: Path) -> None:
    attempt = {"kind": "attempt", "key": "5.2", "values": [["2/5"]], "parts": [PART, PART]}
    events = [attempt | {"id": str(time), "time": time} for time in range(ATTEMPTS)]
    stored, plain = StoredRecord(folder / record.NAME), folder / "plain.json"
    stored.merge(events)
    pairs = {
        "Add an attempt": (
            lambda: stored.add(attempt),
            lambda: plain.write_text(json.dumps(events), encoding="utf-8"),
        ),
        "Open": (lambda: StoredRecord(stored.path), lambda: json.loads(plain.read_bytes())),
    }
    print("| Step | ms | Ratio to plain JSON |\n|---|---|---|")
    for step, actions in pairs.items():
        ours, peer = map(milliseconds, actions)
        print(f"| {step} | {ours:.0f} | {ours / peer:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
