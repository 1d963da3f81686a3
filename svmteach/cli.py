"""The `svmcore` command."""

import argparse
import os
import secrets
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import requires, version
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote

from svmcore import choices

from . import course
from .edition import students
from .grading.commands import add_commands

_DEFAULT_FOLDER = "svm-course"
_MADE_FROM_OWN = ".own-course"  # in a book or a students' copy


def _remark(remarks: Sequence[str]) -> None:
    for remark in remarks:
        print(f"Note: {remark}", flush=True)


def _copy_course(folder: Path) -> None:
    report = course.copy_to(folder)
    print(f"The course is in {folder.resolve()}. {report}")
    _remark(course.unmet_needs(folder))


def _init(arguments: argparse.Namespace) -> int:
    """Copy the course to DIR, or upgrade the copy that is there.

    A file that you have not changed is refreshed. One that you have changed is kept, and its new
    version is put beside it.
    """
    _copy_course(arguments.folder)
    return 0


def _folder_and_options(words: Sequence[str]) -> tuple[Path, list[str]]:
    """Tell DIR from the value of one of Jupyter's options, as in `--port 9000 DIR`."""
    from jupyter_server.serverapp import flags as server_flags
    from jupyterlab.labapp import LabApp

    flags = {*server_flags, *LabApp.flags}
    for index, (before, word) in enumerate(zip(["", *words], words, strict=False)):
        is_value = before.startswith("-") and "=" not in before and before.lstrip("-") not in flags
        if not word.startswith("-") and not is_value:
            return Path(word), [*words[:index], *words[index + 1 :]]
    is_here = choices.CONTENTS.exists() or course.TOUR.exists()
    return Path("." if is_here else _DEFAULT_FOLDER), list(words)


def _lab(arguments: argparse.Namespace) -> int:
    """Copy the course to DIR as `init` does, then open the tour in JupyterLab.

    DIR is the current folder if the course is there, and otherwise ./svm-course. Further options,
    such as --port 9000 or --no-browser, go to Jupyter.
    """
    # Defaults for this run alone: the reader's own Jupyter settings are not written to.
    ours = str(Path(__file__).resolve().with_name("jupyter"))
    for variable in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
        os.environ[variable] = os.pathsep.join(filter(None, [ours, os.getenv(variable)]))
    from jupyterlab.labapp import LabApp

    folder, options = _folder_and_options(arguments.further)
    _copy_course(folder)
    print("Starting JupyterLab. Leave this window open; press Ctrl+C twice to stop.", flush=True)
    if (first := course.first_chapter(folder)) != course.TOUR:
        options.insert(0, f"--LabApp.default_url=/lab/tree/{quote(first.as_posix())}")
    os.chdir(folder)
    sys.argv[1:] = options  # Jupyter reads these itself when its own list is empty
    LabApp.launch_instance(options)
    return 0


def _require_site_extra(purpose: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        lines = (line.partition(";") for line in requires("svmcore") or [])
        needed = " ".join(f'"{name}"' for name, _, marker in lines if "site" in marker)
        sys.exit(
            f"svmcore: {purpose} needs the `site` extra. Install it with\n"
            f'  "{sys.executable}" -m pip install {needed}'
        )


@contextmanager
def _course_for(arguments: argparse.Namespace, default: Path) -> Iterator[Path]:
    """The course to make DIR from. The whole course never replaces a cut one by a slip."""
    home, sign = (arguments.course or default).resolve(), arguments.folder / _MADE_FROM_OWN
    is_own = home != course.HOME.resolve()
    if sign.exists() and not (is_own or arguments.course):
        raise ValueError(
            f"{arguments.folder} was made from a course of your own, and this would replace it by "
            "the whole course, with all solutions. Name your course's folder with --course."
        )
    yield home
    if is_own:
        sign.write_text("This was made from an instructor's own course.\n", encoding="utf-8")
    else:
        sign.unlink(missing_ok=True)


def _site(arguments: argparse.Namespace) -> int:
    """Run every chapter, and write a static book that needs no kernel to DIR."""
    _require_site_extra("the web edition", "myst_nb", "furo", "sphinx-mathjax-offline")
    from .edition.rehearsal import rehearse
    from .site.book import build

    with _course_for(arguments, course.here()) as home:
        edition = students.edition(home)
        _remark(edition.remarks)
        rehearse(home)
        with students.staged(home, edition) as folder:
            build(arguments.folder, folder, arguments.repository, arguments.replay_only)
    print(f"Open {(arguments.folder / 'index.html').resolve()}, or put the folder on a web server.")
    return 0


def _publish(arguments: argparse.Namespace) -> int:
    """Write the students' copy to DIR, ready to push for Binder, Pages, a hub and Colab.

    It follows course.toml, and holds no masters, speaker notes or records. Run this again to update
    the copy. Files that it did not write are never touched. If DIR is a clone of your repository,
    --repository is not needed.
    """
    from .edition.publishing import publish

    with _course_for(arguments, Path() if choices.CONTENTS.exists() else course.here()) as home:
        remarks = publish(arguments.folder, home, arguments.repository)
    print(f"The students' copy of {home} is in {arguments.folder.resolve()}.")
    _remark(remarks)
    print("Commit all of that folder, and push it.")
    return 0


def _lecture(arguments: argparse.Namespace) -> int:
    """Put the chapters' cells that have the tag `lecture` into one notebook of slides.

    It is for 75 minutes. No file is ever overwritten.
    """
    from .lecture import write

    write(arguments.file, arguments.course or course.here())
    print(f"Open {arguments.file.resolve()} in JupyterLab, and choose Run > Run All Cells.")
    return 0


def _quiz(arguments: argparse.Namespace) -> int:
    """Write several versions of a paper to DIR, and a worked key for each version.

    A paper has one question for each TOPIC, which may be repeated. No file is ever overwritten.
    """
    _require_site_extra("a quiz", "sphinx-mathjax-offline")
    from .paper.quiz import write

    seed = secrets.randbelow(10**9) if arguments.seed is None else arguments.seed
    chosen = choices.read(arguments.course or course.here())
    title = arguments.title or f"{chosen.title or 'Support vector machines'}: quiz"
    with choices.using(replace(chosen, solutions=True)):  # the keys are the instructor's
        paths = write(arguments.folder, arguments.topics, arguments.versions, seed, title)
    print(f"Wrote {', '.join(path.name for path in paths)} in {arguments.folder.resolve()}.")
    print(f"Open each in a browser, and print it. For the same papers again, add --seed {seed}.")
    return 0


def _handout(arguments: argparse.Namespace) -> int:
    """Write a chapter's slides to DIR, several to a page.

    They have the outputs that are saved in its notebook. No file is ever overwritten.
    """
    _require_site_extra("a handout", "sphinx-mathjax-offline")
    from .paper.handout import write

    path = write(arguments.chapter, arguments.folder, arguments.course or course.here())
    print(f"Open {path.resolve()} in a browser, and print it.")
    return 0


def _scorm(arguments: argparse.Namespace) -> int:
    """Write a SCORM 1.2 package for Canvas or Moodle. No file is ever overwritten.

    It asks questions on the topics until each is mastered, and reports the score.
    """
    from .scorm.package import write

    with choices.using(chosen := choices.read(arguments.course or course.here())):
        title = arguments.title or f"{chosen.title or 'Support vector machines'}: practice"
        write(arguments.file, arguments.topics, title)
    print(f"Upload {arguments.file.resolve()} to your LMS as a SCORM package. Do not unpack it.")
    return 0


def _report(arguments: argparse.Namespace) -> int:
    """Read the answers files in FOLDER, and write svm-report.html and svm-report.csv there.

    If FOLDER is in a class's folder, that class's roster and graded homework are read too.
    """
    from .report.writing import PAGE, TABLE, write

    learners = write(arguments.folder, arguments.course or course.here(), arguments.roster)
    _remark([f"{file!r} was not read. {cause}" for file, cause in learners.unread])
    print(f"Open {(arguments.folder / PAGE).resolve()}. {TABLE} has a row for each student.")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svmcore", description="An interactive Jupyter course on support vector machines."
    )
    parser.add_argument("--version", action="version", version=f"svmcore {version('svmcore')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, run: Callable, summary: str, **options: Any) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=run.__doc__, **options)
        command.set_defaults(run=run)
        return command

    usage = "svmcore lab [-h] [DIR] [Jupyter's options]"
    add("lab", _lab, "open the course in JupyterLab", usage=usage, allow_abbrev=False)
    init = add("init", _init, "copy the course to a folder, or upgrade the copy that is there")
    site = add("site", _site, "build the web edition")
    publish = add("publish", _publish, "write the students' copy of your course")
    lecture = add("lecture", _lecture, "make the one-lecture deck")
    quiz = add("quiz", _quiz, "make papers to print, and their keys")
    handout = add("handout", _handout, "make a chapter's slides into pages to print")
    scorm = add("scorm", _scorm, "make practice that reports to a gradebook")
    report = add("report", _report, "see what the class gets wrong")
    add_commands(commands)

    handout.add_argument(
        "chapter", metavar="CHAPTER", help="a number, a name such as `dual`, or a notebook's path"
    )
    for command in init, publish, quiz, handout:
        command.add_argument("folder", metavar="DIR", type=Path, help="made if it does not exist")
    site.add_argument("folder", metavar="DIR", type=Path, help="new, empty or an earlier build")
    scorm.add_argument("file", metavar="FILE.zip", type=Path)
    lecture.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        nargs="?",
        default="lecture.ipynb",
        help="default: %(default)s",
    )
    report.add_argument(
        "folder", metavar="FOLDER", type=Path, help="the students' files, or a class's folder"
    )
    for command in quiz, scorm:
        command.add_argument(
            "topics", metavar="TOPIC", nargs="+", help="as svm.practice() lists them"
        )
        command.add_argument("--title", help="the heading")

    for command in site, publish, lecture, quiz, handout, scorm, report:
        command.add_argument(
            "--course", metavar="COPY", type=Path, help="your own course, as made by `init`"
        )
    for command in site, publish:
        command.add_argument(
            "--repository",
            metavar="ADDRESS",
            default="",
            help="your repository on GitHub, for the links to Binder and Colab",
        )
    site.add_argument(
        "--replay-only",
        action="store_true",
        help="leave Python out: figures replay stored pictures, and no answer is checked",
    )
    quiz.add_argument("--versions", metavar="N", type=int, default=4, help="default: %(default)s")
    quiz.add_argument("--seed", metavar="N", type=int, help="to make earlier papers again")
    report.add_argument(
        "--roster", metavar="FILE", type=Path, help="the class list, to see who has not started"
    )
    return parser


def main(words: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    parser = _parser()
    arguments, further = parser.parse_known_args(words)
    if further and arguments.run is not _lab:
        parser.error(f"unrecognised arguments: {' '.join(further)}")
    arguments.further = further
    try:
        return arguments.run(arguments)
    except ValueError as error:
        sys.exit(f"svmcore: {error}")
    except OSError as error:
        print(f"svmcore: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
