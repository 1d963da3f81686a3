"""The `svmcore homework` commands, for instructors. nbgrader is imported only to run one."""

import argparse
import io
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from .. import course

if TYPE_CHECKING:
    from .classroom import Classroom

Action = Callable[["Classroom", argparse.Namespace], int]


def _say(text: str) -> None:
    """Print a line that may quote a student's file, which must not steer the terminal."""
    print("".join(filter(str.isprintable, text)).rstrip(), flush=True)


def _release(room: "Classroom", arguments: argparse.Namespace) -> int:
    for name in [arguments.set] if arguments.set else room.sets:
        template = room.release(name)
        _say(f"Hand out {room.put_in_course(name, arguments.into) if arguments.into else template}")
    return 0


def _start(room: "Classroom", arguments: argparse.Namespace) -> int:
    _release(room, arguments)
    room.finish_starting()
    return 0


def _key(room: "Classroom", arguments: argparse.Namespace) -> int:
    answers, page = room.key(arguments.set, arguments.student)
    print(f"{answers}The worked solutions and marking notes are in {page}")
    return 0


def _roster(room: "Classroom", arguments: argparse.Namespace) -> int:
    from .roster import read, recall, remember

    if arguments.set:
        room.master(arguments.set)
    roster = read(arguments.file, arguments.id_column)
    earlier = recall(room.folder)
    remember(room.folder, roster, arguments.set or "")
    ids = [student.id for student in roster.students]
    _say(f"Read a {roster.system} roster of {len(ids)} students.")
    if earlier and earlier.system not in ("plain", roster.system):
        _say(f"A set whose work came from {earlier.system} still uses the list from there.")
    if not roster.has_heading:  # nothing tells a heading such as "kennung" from an ID such as "ken"
        _say(f"The first line, {ids[0]!r}, is read as a student.")
        _say(f'If it is a heading, run this again with --id-column "{ids[0]}".')
    _say(f"Tell them to type IDs of this kind: {', '.join(ids if len(ids) < 5 else ids[:4])}")
    return 0


def _collect(room: "Classroom", arguments: argparse.Namespace) -> int:
    from .collecting import collect

    collected = []
    outcomes = collect(room, arguments.set, arguments.downloads, arguments.replace, arguments.late)
    for who, is_in, remark in outcomes:
        collected.append(is_in)
        _say(f"{who}: {remark or 'collected'}" if is_in else f"{who}: NOT COLLECTED: {remark}")
    print(f"Collected {sum(collected)} of {len(collected)}.")
    return 0 if all(collected) else 1


def _grade(room: "Classroom", arguments: argparse.Namespace) -> int:
    from . import sandbox
    from .exporting import write_grades
    from .holding import HOW_TO_LIFT
    from .marking import Assignment
    from .records import save
    from .summary import summary

    def progress(student: str, done: int, count: int) -> None:
        if done:
            minutes = (time.monotonic() - began) * (count - done) / done / 60
            is_known = minutes > 1 and done > arguments.jobs
            left = f", about {minutes:.0f} min left" if is_known else ""
            _say(f"[{done}/{count}] ran {student}{left}")
        elif count:
            _say(f"Submissions to run: {count}. After Ctrl+C, the same command carries on.")

    if arguments.no_sandbox:
        room.config.CourseStep.sandbox = False
    if room.config.CourseStep.sandbox:
        sandbox.require()
    work, began = Assignment(room, arguments.set), time.monotonic()
    decisions = arguments.accept, arguments.reject, arguments.confirm
    work.grade(arguments.jobs, progress, *decisions, again=arguments.again)
    for result in work.results:
        score = f"{result.marks.total:g}/{work.out_of:g}" if result.marks else ""
        remarks = "; ".join(filter(None, ["late" if result.late else "", result.remarks]))
        _say(f"{result.student:<16}{score:>8}  {remarks}")
    grades, page = (room.folder / f"{work.name}-{end}" for end in ("grades.csv", "summary.html"))
    write_grades(work, grades)
    save(page, summary(work))
    graded = sum(bool(result.marks) for result in work.results)
    waiting = sum(len(work.to_mark(result)) for result in work.results)
    print(f"Graded {graded} of {len(work.results)}. Written answers still to mark: {waiting}.")
    if held := sum(bool(result.holds) for result in work.results):
        print(f"Totals held back: {held}. {HOW_TO_LIFT.format(name=work.name)}")
    print(f"The grades are in {grades}, and the feedback pages in {room.folder / 'feedback'}")
    print(f"The class's summary is {page}")
    return 0


def _merge(room: "Classroom", arguments: argparse.Namespace) -> int:
    from .classroom import Classroom
    from .marking import Assignment
    from .merging import merge

    outcomes = list(merge(Assignment(room, arguments.set), Classroom(arguments.copy)))
    left = [
        f"{student}, {question}: NOT TAKEN: {why}" for student, question, why in outcomes if why
    ]
    for line in [*left, f"Took {len(outcomes) - len(left)} of {len(outcomes)} new marks."]:
        _say(line)
    return 1 if left else 0


def _export(room: "Classroom", arguments: argparse.Namespace) -> int:
    from .exporting import export, instructions
    from .marking import Assignment

    work, exported = Assignment(room, arguments.set), []
    for student, is_in, remark in export(work, arguments.target, arguments.column):
        exported.append(is_in)
        if remark:
            _say(f"{student}: {'exported' if is_in else 'NO GRADE'}: {remark}")
    print(f"Exported {sum(exported)} of {len(exported)} totals.")
    for line in instructions(work, arguments.target):
        _say(line)
    return 0


def _run(action: Action, arguments: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, redirected output cannot hold "✓"
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if not find_spec("nbgrader"):
            raise ValueError(
                'This needs nbgrader. In a clone of the project, run: pip install ".[instructor]"'
            )
        from .classroom import Classroom

        if action is _start:
            room = Classroom.start(arguments.folder, arguments.phrase, arguments.masters)
        else:
            room = Classroom(arguments.folder)
        room.keep_private()
        return action(room, arguments)
    except ValueError as error:
        print(f"svmcore: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped. Run the same command again to carry on.", file=sys.stderr)
        raise


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    return len(usable) if usable else os.cpu_count() or 1


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add `homework` and its actions to the `svmcore` command."""
    homework = commands.add_parser("homework", help="set and grade homework, for instructors")
    actions = homework.add_subparsers(title="actions", metavar="ACTION", required=True)

    def add(name: str, action: Action, summary: str) -> Callable[..., object]:
        parser = actions.add_parser(name, help=summary, description=summary)
        parser.set_defaults(run=partial(_run, action), set=None, into=None)
        if name != "start":
            where = "the class's folder, if it is not the current one"
            parser.add_argument("--class", dest="folder", type=Path, default=Path(), help=where)
        if name not in ("start", "roster"):
            count = "?" if name == "release" else None
            parser.add_argument("set", metavar="SET", nargs=count, help="such as hw1")  # type: ignore[arg-type]
        return parser.add_argument

    start = add("start", _start, "make a folder for a class, with the notebooks to hand out")
    start("folder", metavar="DIR", type=Path, help="a new folder")
    start("--phrase", required=True, help="any words: they decide everybody's numbers")
    masters = course.HOME / "homework" / "source"
    start("--masters", type=Path, default=masters, help="homework/source in a clone")

    release = add("release", _release, "make the notebooks to hand out again, after editing one")
    where = "put them in this copy of the course, in place of the self-study ones"
    release("--into", metavar="DIR", type=Path, help=where)

    key = add("key", _key, "print one student's numbers and answers")
    key("student", metavar="ID", help="the student's ID")

    roster = add("roster", _roster, "read the class list")
    kinds = "a Canvas gradebook, a Moodle grading worksheet, or a list of IDs"
    roster("file", metavar="FILE", type=Path, help=kinds)
    roster("--id-column", metavar="HEADING", default="", help="the IDs that students type")
    roster("--set", metavar="SET", help="the set that a Moodle worksheet belongs to")

    collect = add("collect", _collect, "file the notebooks that students have handed in")
    kinds = "a zip or folder: from Canvas or Moodle, or of ID.ipynb or ID/*.ipynb"
    collect("downloads", metavar="PATH", type=Path, help=kinds)
    collect("--replace", action="store_true", help="take these in place of the earlier ones")
    collect("--late", action="store_true", help="flag the new ones as late")

    grade = add("grade", _grade, "run the students' code; write grades, feedback and a summary")
    grade("--jobs", type=_count, default=min(_cores(), 8), help="how many to run at once")
    grade("--again", action="store_true", help="run every submission, though nothing has changed")
    grade("--no-sandbox", action="store_true", help="for a machine that is itself the sandbox")
    for flag, meaning in {
        "--confirm": "export these students' held totals as they are",
        "--accept": "mark against the ID and phrase in these students' notebooks",
        "--reject": "mark against these students' own numbers, whatever their notebooks say",
    }.items():
        grade(flag, metavar="ID", nargs="+", action="extend", default=[], help=meaning)

    merge = add("merge", _merge, "take the marks that an assistant gave in a copy of the folder")
    merge("copy", metavar="COPY", type=Path, help="the assistant's copy of the class's folder")

    export = add("export", _export, "write grades.csv and feedback.zip, for Canvas or Moodle")
    export("target", metavar="DIR", type=Path, help="made if it does not exist")
    export("--column", metavar="TITLE", default="", help="the assignment's title in Canvas")
