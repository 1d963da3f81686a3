"""File what students have handed in: a zip or folder from Canvas or Moodle, or one of ID.ipynb."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from lessonkit.draws import normalised

from . import lateness
from .classroom import LARGEST, Classroom
from .delivery import Delivery, File, unpack
from .download_names import ANONYMOUS, label_in
from .records import Record, digest, save
from .roster import Roster, recall, refuse_as_id

_MOST_FILES, _MOST_BYTES = 20_000, 2 * 10**9
_EXPORT = {"Canvas": "the gradebook's export", "Moodle": "this assignment's grading worksheet"}
_INTERRUPTED = "`collect` was interrupted: run it again"
_EARLIER = "an earlier version, so the later one stays; --replace goes back to it"


class Outcome(NamedTuple):
    who: str
    collected: bool
    remark: str = ""


def _is_litter(file: File) -> bool:
    """What systems and editors leave behind. A student's name may start with a full stop too."""
    if file.parts[-1].startswith("._") or file.parts[-1].lower() in ("thumbs.db", "desktop.ini"):
        return True
    hidden = (part for part in file.parts if part.startswith(".") and part != "..")
    return bool({"__MACOSX", "__pycache__"} & set(file.parts)) or not all(map(label_in, hidden))


def _read_inside(folder: Path, path: Path) -> bytes:
    if not path.resolve().is_relative_to(folder.resolve()):
        raise ValueError(f"{path.name} is a link to a file outside the folder")
    return path.read_bytes()


def _files(source: Path, stack: ExitStack) -> list[File]:
    if not source.exists():
        raise ValueError(f"There is no file or folder {source}.")
    if source.is_file():
        try:
            archive = stack.enter_context(zipfile.ZipFile(source))
        except zipfile.BadZipFile:
            raise ValueError(f"{source} is not a zip file, or its download was cut off.") from None
        except OSError as error:
            raise ValueError(f"{source} cannot be read: {error.strerror}.") from None
        names = ((PurePosixPath(i.filename.replace("\\", "/")), i) for i in archive.infolist())
        found = (
            File(name.parts, entry.file_size, partial(archive.read, entry))
            for name, entry in names
            if name.parts and not entry.filename.endswith(("/", "\\"))
        )
    else:
        found = (
            File(
                path.relative_to(source).parts,
                path.stat().st_size,
                partial(_read_inside, source, path),
            )
            for path in source.rglob("*")
            if path.is_file()
        )
    files = []
    for count, file in enumerate(found):
        if count == _MOST_FILES:
            raise ValueError(f"{source} holds more than {_MOST_FILES:,} files.")
        if not _is_litter(file):
            files.append(file)
    if sum(f.size for f in files if f.size <= LARGEST) > _MOST_BYTES:
        raise ValueError(f"The files in {source} come to over {_MOST_BYTES // 10**9} GB.")
    if not files:
        raise ValueError(f"{source} is not a folder with submissions in it, nor a zip of them.")
    if all(re.fullmatch(r".*(\d_feedback\.ipynb|-feedback\.html)", f.parts[-1]) for f in files):
        raise ValueError(f"{source} holds the feedback that `export` wrote, not students' work.")
    return sorted(files, key=lambda file: file.parts)


def _unwrap(files: list[File], source: Path, roster: Roster | None, name: str) -> None:
    """A zip that was made of a folder has that folder at its top."""
    top = files[0].parts[0]
    if (roster and roster.find(top)) or label_in(top):
        return
    notebooks = [file for file in files if file.is_notebook]
    if source.is_file():
        is_one_students = any(file.parts[1:] == (f"{name}.ipynb",) for file in notebooks)
        is_wrapper = top == source.stem or (len(notebooks) > 1 and not is_one_students)
    else:  # such a zip, unpacked
        is_wrapper = len(notebooks) > 1 and all(label_in(file.parts[-1]) for file in notebooks)
    if is_wrapper and all(file.parts[0] == top and len(file.parts) > 1 for file in files):
        for file in files:
            file.parts = file.parts[1:]


def _roster_for(room: Classroom, files: list[File]) -> Roster | None:
    if all(ANONYMOUS.match(file.parts[-1]) for file in files):
        raise ValueError(
            "These names are anonymous, but each student's numbers come from their ID. In Canvas, "
            "turn off the assignment's anonymous grading, and download the submissions again."
        )
    labels = [file.label for file in files if file.label]
    numbers = {label.number for label in labels}
    roster = recall(room.folder, numbers)
    if labels and not (
        roster and roster.system == labels[0].system and numbers & roster.by_number.keys()
    ):
        system, example = labels[0].system, "/".join(next(f for f in files if f.label).parts)
        raise ValueError(
            f"Names such as {example!r} come from {system}, and no roster says whose they "
            f"are. Download {_EXPORT[system]}, and give it to `svmcore homework roster FILE`. "
            "Then collect again."
        )
    return roster


def _owner(file: File, roster: Roster | None) -> str:
    if ".." in file.parts or file.parts[0] == "/":
        raise ValueError("its path leads out of the zip")
    if label := file.label:
        student = roster.by_number.get(label.number) if roster else None
    else:
        word = (file.parts[0] if len(file.parts) > 1 else Path(file.parts[0]).stem).strip()
        if not roster:
            refuse_as_id(word)
            return word
        student = roster.find(word)
    if not student:
        raise ValueError("nobody on the roster has this name or number; is the roster up to date?")
    return student.id


def _set_aside(folder: Path, contents: dict[str, bytes], notebook: str) -> str:
    """Keep a version that is about to be replaced. Returns a remark."""
    root = folder.parents[2]
    kept = root / "replaced" / folder.relative_to(root / "submitted")
    version = digest(*contents.values())[:8]
    for name, content in contents.items():
        save(kept / f"{version}.ipynb" if name == notebook else kept / version / name, content)
    return f"a new version; the old one is in {kept.relative_to(root)}"


def _holds(target: Path, record: Record, version: str) -> bool:
    """Whether this notebook is the one that was collected last."""
    is_whole = target.exists() and record.refused != _INTERRUPTED
    return is_whole and any(last.startswith(version) for last in record.delivered[-1:])


def _store(target: Path, work: Delivery, record: Record, path: Path, may_replace: bool) -> str:
    """Put a new version in place, and the record at `path` first. Returns a remark."""
    folder, contents, remark = target.parent, dict(work.beside), ""
    if not _holds(target, record, work.notebook_version):  # or else it may have been mended
        contents[target.name] = work.notebook
    names = [name for name in {*record.files, *contents} if (folder / name).is_file()]
    present = {name: (folder / name).read_bytes() for name in sorted(names)}
    # A file that is the beginning of the new one was cut off.
    if not all(contents.get(name, b"").startswith(old) for name, old in present.items()):
        if not may_replace:
            raise ValueError("a different file was collected before; --replace takes this one")
        remark = _set_aside(folder, present, target.name)
    record.files = sorted({*record.files, *work.beside})
    record.refused = _INTERRUPTED
    record.store(path)
    for name in present.keys() - contents.keys():
        (folder / name).unlink()
    for name, content in contents.items():
        save(folder / name, content)
    record.files = sorted(work.beside)
    return remark


def _collect_one(
    room: Classroom, name: str, student: str, files: list[File], replace: bool, late: bool
) -> tuple[Record, str]:
    """File one student's work. Returns their new record, and a remark."""
    target, path = room.path("submitted", name, student), room.record(name, student)
    record, before = Record.load(path), Record.load(path)
    earlier = label_in(record.label)
    attachment = max(file.label.file if file.label else 0 for file in files)
    newest = record.attachment or (earlier.file if earlier else 0)
    may_be_older = target.exists() and not replace
    if may_be_older and 0 < attachment < newest:
        return record, _EARLIER
    try:
        work = unpack(files, room.path("release", name), LARGEST)
        label, remark = work.label, ""
        is_same_notebook = _holds(target, record, work.notebook_version)
        is_new = not is_same_notebook or work.version != record.delivered[-1]
        if may_be_older and work.version in record.delivered[:-1] and not attachment:
            if not label:
                return record, _EARLIER
            raise ValueError(
                "this version came before another, and Moodle does not say which is newer. If "
                "this download is the newest, use --replace. If not, collect the newest again"
            )
        is_carried_on = is_same_notebook or record.refused == _INTERRUPTED
        record.late = lateness.of_delivery(
            before, label, is_new=is_new, is_carried_on=is_carried_on, said_late=late
        )
        if label:
            record.label = label.text
        if is_new:
            remark = _store(target, work, record, path, may_replace=bool(label or replace))
        record.delivered = [*(v for v in record.delivered if v != work.version), work.version]
        record.refused = ""
    except (ValueError, OSError) as error:
        record.label, record.late = before.label, before.late
        remark = record.refused = str(error)
        if (label := files[0].label) and not target.exists():
            record.label, record.late = label.text, label.late or late
    record.attachment = attachment or record.attachment
    return record, remark


def collect(
    room: Classroom, name: str, source: Path, replace: bool = False, late: bool = False
) -> Iterator[Outcome]:
    """Copy each student's notebook, and the files beside it, to submitted/. It may be repeated."""
    room.master(name)
    with ExitStack() as stack:
        files = _files(source, stack)
        _unwrap(files, source, recall(room.folder), name)
        roster = _roster_for(room, files)
        folders = {normalised(student): student for student in room.folders}
        by_student = defaultdict(list)
        for file in files:
            if roster and file.label and file.label.number == roster.test_student:
                continue
            try:
                student = _owner(file, roster)
                by_student[folders.setdefault(normalised(student), student)].append(file)
            except ValueError as error:
                yield Outcome("/".join(file.parts), False, str(error))
        for student, theirs in by_student.items():
            # So that there is a row in any case.
            room.path("submitted", name, student).parent.mkdir(parents=True, exist_ok=True)
            try:
                record, remark = _collect_one(room, name, student, theirs, replace, late)
            except ValueError as error:  # their record is damaged
                yield Outcome(student, False, str(error))
                continue
            if not record.refused and remark != _EARLIER:
                label = theirs[0].label
                record.draft = bool(roster and label and roster.by_number[label.number].draft)
                if record.draft:
                    remark = "; ".join(filter(None, [remark, "a draft, not yet handed in"]))
            record.store(room.record(name, student))
            yield Outcome(student, not record.refused, remark)
