"""Time grading beside plain `nbgrader autograde`: python -m benchmarks.grading [STUDENTS]

A class of 120, unless another size is given, hands in hw1. Both grade a copy of the same folder,
and must give the same marks. Ours runs two at once in the sandbox, and also writes the feedback.
Plain nbgrader runs one at a time, with its own Execute step and so with no sandbox. A class a
quarter as large shows how our time and memory grow. Memory is the peak sum of the resident sizes of
the command and its workers, without the kernels, of which there are always two.

Use an idle machine with two cores or more. The exit status is 1 if a target is missed, as it is for
a small class, where starting up takes most of the time.
"""

import argparse
import copy
import random
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil

from svmteach.grading.classroom import CONFIG, Classroom
from svmteach.grading.gradebook import read_marks

MASTERS = Path(__file__).resolve().parents[1] / "homework" / "source"
OURS = ["svmteach", "homework", "grade", "hw1", "--jobs", "2"]
PLAIN = ["nbgrader", "autograde", "hw1"]
OWN_EXECUTE = """
from nbgrader.preprocessors import Execute

settings = get_config().Autograde
settings.autograde_preprocessors = [
    Execute if issubclass(step, Execute) else step for step in settings.autograde_preprocessors
]
"""


def measure(folder, words):
    """The seconds that a command takes, and its peak memory in MB."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as said:
        run = psutil.Popen([sys.executable, "-m", *words], cwd=folder, stdout=said, stderr=said)
        while run.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(one.memory_info().rss for one in [run, *run.children()]))
            time.sleep(0.1)
        if run.returncode:
            said.seek(0)
            sys.exit(said.read().decode(errors="replace"))
    return time.perf_counter() - start, peak / 1e6


def make_class(folder, size):
    """Each student answers about four questions in five."""
    room, choices = Classroom.start(folder, "blue heron", MASTERS), random.Random(0)
    template, master = (nbformat.read(p, 4) for p in (room.release("hw1"), room.master("hw1")))
    room.finish_starting()
    for student in (f"s{number:03}" for number in range(size)):
        work = copy.deepcopy(template)
        for cell, solved in zip(work.cells, master.cells, strict=True):
            if cell.id == "student":
                cell.source = f"STUDENT_ID = {student!r}"
            elif cell.metadata.nbgrader.solution and choices.random() < 0.8:
                cell.source = solved.source
        (path := room.path("submitted", "hw1", student)).parent.mkdir(parents=True)
        nbformat.write(work, path)
    return folder


def marks(folder):
    with Classroom(folder).gradebook() as book:
        return read_marks(book, "hw1")


def main(size):
    quarter = max(size // 4, 1)
    with tempfile.TemporaryDirectory() as home:
        ours = make_class(Path(home, "ours"), size)
        plain = shutil.copytree(ours, Path(home, "plain"))
        with (plain / CONFIG).open("a", encoding="utf-8") as settings:
            settings.write(OWN_EXECUTE)
        small, small_memory = measure(make_class(Path(home, "small"), quarter), OURS)
        print(f"A class of {quarter}: {small:.0f} s, {small_memory:.0f} MB", flush=True)
        mine, memory = measure(ours, OURS)
        growth = (mine / size) / (small / quarter)
        print(f"A class of {size}: {mine:.0f} s, {growth:.2f} times as long for each (at most 1.2)")
        swelling = memory / small_memory
        print(f"Its memory: {memory:.0f} MB, {swelling:.2f} times as much (at most 1.2)")
        print(f"Again, with nothing changed: {measure(ours, OURS)[0]:.0f} s", flush=True)
        theirs, _ = measure(plain, PLAIN)
        ratio = mine / theirs
        print(f"Plain nbgrader: {theirs:.0f} s. Ours takes {ratio:.2f} of that (at most 0.6)")
        given = marks(ours)
        agree = given == marks(plain) and sum(one.total > 0 for one in given.values()) == size
    print("The marks agree." if agree else "The marks DIFFER, or somebody got none.")
    return 0 if agree and ratio <= 0.6 and max(growth, swelling) <= 1.2 else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int, nargs="?", default=120, help="the class's size")
    sys.exit(main(parser.parse_args().students))
