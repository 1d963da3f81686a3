"""An instructor's folder for one class: an ordinary nbgrader course directory."""

import json
import logging
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from nbgrader.api import Assignment, Gradebook
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import rmtree
from sqlalchemy.exc import DatabaseError
from traitlets.config import PyFileConfigLoader

from ..jupyter.sockets import private_sockets
from .beside import files_beside
from .records import digest, save
from .restoring import typed
from .roster import refuse_as_id
from .templates import assign, refuse_as_phrase

CONFIG = "nbgrader_config.py"
LARGEST = 50_000_000  # bytes in a notebook: room for a few dozen pasted photographs
UNREADABLE = ValueError, AttributeError, KeyError, TypeError, RecursionError
# A list of what is public, since rosters, downloads and exports may have any name.
IGNORED = """\
# Students' names, work and marks must not be published. Git sees only what is listed here.
/*
!/.gitignore
!/nbgrader_config.py
!/source/
!/release/
"""
_BLANK = "blank"
_STARTING = ".starting"  # is there until `start` has ended
_SETTINGS = '''"""Settings for this class. Both `svmcore homework` and `nbgrader` read them."""

from svmcore.homework.grader import configure

configure(
    get_config(),  # noqa: F821
    phrase={phrase},  # decides everybody's numbers: keep it once a set is handed out
    seconds=60,  # for each cell
    worked_as={{}},  # to accept a mistyped ID in every set: {{"real ID": "ID as typed"}}
)
'''


def visible(folder: Path, pattern: str = "*") -> list[Path]:
    """A folder's contents, without what operating systems and Jupyter leave there."""
    return sorted(path for path in folder.glob(pattern) if not path.name.startswith((".", "__")))


def refuse_wildcards(name: object) -> None:
    """nbgrader reads paths as patterns, and would miss this folder or match another."""
    if set(str(name)) & set("[*?"):
        raise ValueError(f"nbgrader cannot use a folder with [, * or ? in its name: rename {name}")


def parse(content: bytes) -> NotebookNode:
    return nbformat.convert(nbformat.reader.reads(content.decode("utf-8-sig")), 4)


def read(path: Path) -> NotebookNode:
    """One of the class's own notebooks."""
    try:
        notebook = parse(path.read_bytes())
    except FileNotFoundError:
        raise ValueError(f"{path} is missing.") from None
    except (*UNREADABLE, nbformat.ValidationError):
        raise ValueError(f"{path} is damaged: it is not a readable notebook.") from None
    return notebook


class _Errors(logging.Handler):
    """nbgrader logs what went wrong, then raises an exception that says only to see the log."""

    cause = ""

    def emit(self, record: logging.LogRecord) -> None:
        if not self.cause and (text := record.getMessage()).startswith("Traceback"):
            lines = text.rpartition("Traceback")[2].splitlines()[1:]
            self.cause = next(line for line in lines if not line.startswith(" "))


class Classroom:
    """The masters, templates, submissions and gradebook of a class."""

    def __init__(self, folder: Path, starting: bool = False) -> None:
        self.folder = folder.resolve()
        refuse_wildcards(self.folder)
        if (self.folder / _STARTING).exists() and not starting:
            raise ValueError(
                f"`svmcore homework start` did not finish {self.folder}. Run it again."
            )
        if not (self.folder / CONFIG).is_file():
            raise ValueError(
                f"{self.folder} has no {CONFIG}. Go to your class's folder, or make one with "
                "`svmcore homework start`."
            )
        try:
            self.config = PyFileConfigLoader(CONFIG, str(self.folder)).load_config()
        except Exception as error:  # it is a program, which the instructor may have edited
            raise ValueError(
                f"{self.folder / CONFIG} has a mistake: {type(error).__name__}: {error}"
            ) from None
        if "phrase" not in self.config.CourseStep:
            raise ValueError(f"This {CONFIG} is not one that `svmcore homework start` wrote.")
        self.config.CourseDirectory.root = str(self.folder)
        address = CourseDirectory(config=self.config).db_url
        if address.startswith("sqlite") and "?" not in address:  # graders take turns to write
            self.config.CourseDirectory.db_url = f"{address}?timeout=300"
        self.phrase: str = self.config.CourseStep.phrase

    @classmethod
    def start(cls, folder: Path, phrase: str, masters: Path) -> "Classroom":
        """Make a new class's folder, with its own copy of the masters."""
        refuse_as_phrase(phrase)
        refuse_wildcards(folder.resolve())
        if not visible(masters, "*/*.ipynb"):
            raise ValueError(
                f"There are no masters in {masters}. They are not in the installed package: "
                "give the homework/source folder of a clone of the project with --masters."
            )
        if (folder / _STARTING).exists():
            (folder / "gradebook.db").unlink(missing_ok=True)  # it may be half made
        elif folder.exists() and visible(folder):
            raise ValueError(f"{folder} is not empty. Choose a new folder for this class.")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _STARTING).touch()
        hidden = shutil.ignore_patterns(".*")
        shutil.copytree(masters, folder / "source", ignore=hidden, dirs_exist_ok=True)
        settings = _SETTINGS.format(phrase=json.dumps(phrase, ensure_ascii=False))
        (folder / CONFIG).write_text(settings, encoding="utf-8")
        return cls(folder, starting=True)

    def finish_starting(self) -> None:
        (self.folder / _STARTING).unlink()

    def keep_private(self) -> None:
        """Keep students' data out of Git. The instructor's own lines come last, so they win."""
        path = self.folder / ".gitignore"
        present = path.read_bytes() if path.exists() else b""
        if b"/*" not in present.splitlines():
            save(path, IGNORED.encode() + present)

    @property
    def folders(self) -> list[str]:
        """The students who have a folder in submitted/."""
        return [path.name for path in visible(self.folder / "submitted") if path.is_dir()]

    @property
    def sets(self) -> list[str]:
        """The sets that have a master, apart from the blank one."""
        masters = visible(self.folder / "source", "*/*.ipynb")
        return sorted({master.parent.name for master in masters} - {_BLANK})

    def master(self, name: str) -> Path:
        """The one notebook in source/NAME."""
        if name not in (*self.sets, _BLANK):
            sets = ", ".join(self.sets) or "no master in source/"
            raise ValueError(f"There is no set {name!r}. This class has {sets}.")
        notebooks = visible(self.folder / "source" / name, "*.ipynb")
        if len(notebooks) != 1:
            raise ValueError(f"source/{name} must hold one notebook, but has {len(notebooks)}.")
        return notebooks[0]

    def path(self, stage: str, name: str, student: str = "") -> Path:
        """A set's notebook at a stage such as "release" or "submitted"."""
        return self.folder / stage / student / name / self.master(name).name

    def record(self, name: str, student: str) -> Path:
        return self.folder / "records" / name / f"{student}.json"

    def discard(self, stage: str, name: str, student: str) -> None:
        if (folder := self.path(stage, name, student).parent).exists():
            rmtree(str(folder))

    @contextmanager
    def gradebook(self) -> Iterator[Gradebook]:
        directory = CourseDirectory(config=self.config)
        try:
            with Gradebook(directory.db_url, directory.course_id) as book:
                yield book
        except DatabaseError as error:
            raise ValueError(
                f"The gradebook in {self.folder} cannot be used: {error.orig}. If gradebook.db is "
                "damaged, put it back from a backup. It holds the marks that you gave by hand."
            ) from None

    def run(self, converter: Any, name: str, student: str = "*") -> None:
        """Run one of nbgrader's steps. Its log goes to nbgrader.log."""
        directory = CourseDirectory(config=self.config)
        directory.assignment_id, directory.student_id = name, student
        directory.notebook_id = self.master(name).stem
        step = converter(coursedir=directory, config=self.config, force=True)
        errors, file = (
            _Errors(),
            logging.FileHandler(self.folder / "nbgrader.log", encoding="utf-8"),
        )
        log = step.log
        before, log.handlers = log.handlers, [errors, file]
        try:
            with warnings.catch_warnings(action="ignore"):  # they are about nbgrader's own code
                step.start()
        except NbGraderException as error:
            raise ValueError(f"{errors.cause or error} (see nbgrader.log)") from error
        finally:
            log.handlers = before
            file.close()

    def release(self, name: str) -> Path:
        """Make the students' template from the master."""
        read(self.master(name))  # nbgrader would not say which file is damaged
        with self.gradebook():
            self.run(GenerateAssignment, name)
        self.note_release(name)
        return self.path("release", name)

    def _edition(self, name: str) -> str:
        """A digest of the master, the files beside it, and the class's settings."""
        master = self.master(name)
        files = json.dumps(files_beside(master)).encode()
        return digest(master.read_bytes(), files, (self.folder / CONFIG).read_bytes())

    def note_release(self, name: str) -> None:
        save(self.record(name, ".released"), self._edition(name))

    def released(self, name: str) -> str:
        """The edition whose hidden tests are in the gradebook."""
        stamp = self.record(name, ".released")
        return stamp.read_text(errors="replace") if stamp.exists() else ""

    def refresh(self, name: str) -> None:
        """Release the set again, unless the template and the gradebook are up to date."""
        file = self.folder / "gradebook.db"
        is_kept_here = file.name in CourseDirectory(config=self.config).db_url
        is_lost = is_kept_here and not (file.exists() and file.stat().st_size)
        if is_lost and visible(self.folder / "autograded"):
            raise ValueError(
                f"{file} is missing or empty, and it held the marks that you gave by hand. Put it "
                "back from a backup. To mark afresh, run `svmcore homework release` first."
            )
        with self.gradebook() as book:
            is_known = book.db.query(Assignment).filter(Assignment.name == name).count()
        try:
            read(self.path("release", name))
        except ValueError:
            is_known = False
        if not is_known or self.released(name) != self._edition(name):
            self.release(name)

    def put_in_course(self, name: str, course: Path) -> Path:
        """Put the template in place of the self-study one, in a copy of the course."""
        if not (course / "notebooks").is_dir() or (course / "homework" / "source").exists():
            raise ValueError(f"{course} is not a copy of the course made by `svmcore init`.")
        template = self.path("release", name)
        target = course / "homework" / template.relative_to(self.folder)
        if target.exists() and typed(read(target), "STUDENT_ID"):
            raise ValueError(f"Somebody has begun to work in {target}. Move it away first.")
        save(target, template.read_bytes())
        return target

    def key(self, name: str, student: str) -> tuple[str, Path]:
        """Run the master as this student. Returns what it printed, and a page with all of it."""
        refuse_as_id(student.strip())
        master = self.master(name)
        notebook = read(master)
        assign(notebook, "STUDENT_ID", student)
        assign(notebook, "COURSE_PHRASE", self.phrase)
        try:
            where = {"metadata": {"path": master.parent}}
            with private_sockets() as config:
                NotebookClient(notebook, config=config, resources=where).execute()
        except CellExecutionError as error:
            raise ValueError(
                f"The master fails for {student}: {error.ename}: {error.evalue}"
            ) from None
        page = self.folder / "keys" / student / f"{name}.html"
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(HTMLExporter().from_notebook_node(notebook)[0], encoding="utf-8")
        outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
        return "".join(output.text for output in outputs if output.get("name") == "stdout"), page
