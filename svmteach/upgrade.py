"""Bring a folder or a git clone of the course up to date, and lose none of the reader's work.

run.py loads this file alone, before anything is installed: import only the standard library.
"""

import hashlib
import io
import itertools
import json
import os
import re
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

PATTERNS = ("notebooks/*.ipynb", "notebooks/README.md", "homework/release/**/*", "docs/**/*")
RECORD = Path(".svmcore/versions.json")
REPLACED = Path(".svmcore/replaced")

Files = dict[Path, bytes]
# For each file's name, the versions that the course has had: {digest: fingerprint}.
Versions = dict[str, dict[str, str]]


def files(home: Path) -> list[Path]:
    """The notebooks, the homework templates and the manual, relative to `home`."""
    found = (path for pattern in PATTERNS for path in home.glob(pattern) if path.is_file())
    names = (path.relative_to(home) for path in found if not re.search(r"\.new\d*$", path.stem))
    return sorted(name for name in names if not any(part.startswith(".") for part in name.parts))


def read(home: Path) -> Files:
    return {name: (home / name).read_bytes() for name in files(home)}


def committed(clone: Path, commit: str = "HEAD") -> Files:
    """The course's files as git has them, without the reader's edits."""
    command = ["git", "archive", "--format=zip", "-0", commit]
    archive = subprocess.run(command, cwd=clone, capture_output=True, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(io.BytesIO(archive)) as tree:
        tree.extractall(folder)
        return read(Path(folder))


def digest(content: bytes) -> str:
    """Changes with any byte, except the line endings that git changes on Windows."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def fingerprint(name: Path, content: bytes) -> str:
    """Changes when a file is edited, but not when a notebook is only run and saved."""
    if name.suffix != ".ipynb":
        return digest(content)
    try:
        cells = [
            [
                cell["cell_type"],
                "".join(cell["source"]),
                cell.get("attachments") or None,
                cell["metadata"].get("tags") or None,
                cell["metadata"].get("slideshow", {}).get("slide_type") or None,
            ]
            for cell in json.loads(content)["cells"]
            if "".join(cell["source"]).strip()  # running the last cell adds an empty one
        ]
    except (ValueError, LookupError, TypeError, AttributeError):
        return digest(content)  # a damaged notebook may still hold work
    return digest(json.dumps(cells, sort_keys=True).encode())


def versions(course: Files) -> Versions:
    return {n.as_posix(): {digest(data): fingerprint(n, data)} for n, data in course.items()}


def joined(*several: Versions) -> Versions:
    known: Versions = {}
    for some in several:
        for name, prints in some.items():
            known.setdefault(name, {}).update(prints)
    return known


def recorded(folder: Path) -> Versions:
    """The versions that this folder has been given."""
    path = folder / RECORD
    try:
        record = joined(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError, AttributeError):
        raise OSError(f"{path} is damaged. Delete it and run this again.") from None
    return {name: prints for name, prints in record.items() if is_inside(Path(name))}


def remember(folder: Path, given: Versions) -> None:
    before = recorded(folder)
    if (after := joined(before, given)) != before:
        write(folder / RECORD.with_name(".gitignore"), b"*\n")
        write(folder / RECORD, json.dumps(after, indent=1).encode())


@dataclass
class Report:
    """What became of the course's files, by their paths inside the course."""

    added: list[Path] = field(default_factory=list)
    refreshed: list[Path] = field(default_factory=list)
    retired: list[Path] = field(default_factory=list)
    different: list[Path] = field(default_factory=list)
    beside: dict[Path, Path] = field(default_factory=dict)

    def __str__(self) -> str:
        pairs = [f"{name}  ->  {new.name}" for name, new in self.beside.items()]
        sections: dict[str, list] = {
            "Refreshed, since you had not changed them:": self.refreshed,
            "Put away, since the course no longer has them:": self.retired,
            "You changed these, so they are kept. The new version is beside each:": pairs,
            "You changed these, so they are kept. Nothing new has come for them:": [
                name for name in self.different if name not in self.beside
            ],
        }
        lines = [f"New files: {len(self.added)}."]
        for heading, names in sections.items():
            if names:
                lines += [heading, *(f"  {name}" for name in names)]
        if any(name.is_relative_to("homework") for name in self.beside):
            lines.append("If you have begun a homework set, finish and hand in your own copy.")
        if self.refreshed or self.retired:
            lines.append(f"The old files, with their outputs, are in {REPLACED}.")
        return "\n".join(lines)


def update(folder: Path, course: Files, earlier: Versions, genuine: Versions) -> Report:
    """Bring `course` into `folder`, which may hold `earlier` versions besides those on record.

    Only `genuine` versions go on record. Any other file of `course` was edited where it lay, so
    its copy is someone's work too.
    """
    report, known = Report(), joined(earlier, recorded(folder))
    for name, content in course.items():
        _deliver(folder, name, content, known.get(name.as_posix(), {}), report)
    for name in sorted({*map(Path, known)} - {*course}):
        if fingerprint_at(folder / name) in known[name.as_posix()].values():
            _keep(folder, name)
            (folder / name).unlink()
            report.retired.append(name)
    remember(folder, genuine)  # last, so that an interrupted run is taken up again
    return report


def _deliver(folder: Path, name: Path, content: bytes, had: dict[str, str], report: Report) -> None:
    new = fingerprint(name, content)
    for place in _places(name):
        held = fingerprint_at(folder / place)
        if held in (None, new, *had.values()):
            break
        if place == name:
            report.different.append(name)
    if place != name and held != new and new in had.values():
        return  # the reader started from these cells, or has been offered them already
    # The same cells may come with new outputs. Those are delivered once.
    is_current = held == new and (
        digest(content) in had or digest(content) == digest((folder / place).read_bytes())
    )
    if not is_current:
        if held:
            _keep(folder, place)
        write(folder / place, content)
    if place != name:
        report.beside[name] = place
    elif not is_current:
        (report.refreshed if held else report.added).append(name)


def is_inside(name: Path) -> bool:
    """Whether a name from a record stays inside its folder."""
    return not name.anchor and ".." not in name.parts


def _places(name: Path) -> Iterator[Path]:
    """a.ipynb, a.new.ipynb, a.new2.ipynb, ...: the reader may have edited several of them."""
    yield name
    for count in itertools.count(1):
        yield name.with_stem(f"{name.stem}.new{count if count > 1 else ''}")


def fingerprint_at(path: Path) -> str | None:
    """None if the place is free. A link or a folder is the reader's, whatever it holds."""
    if path.is_symlink() or path.is_dir():
        return "not a plain file"
    return fingerprint(path, path.read_bytes()) if path.exists() else None


def _keep(folder: Path, name: Path) -> None:
    content = (folder / name).read_bytes()
    write(folder / REPLACED / name.with_stem(f"{name.stem}.{digest(content)[:8]}"), content)


def write(path: Path, content: bytes) -> None:
    """Write the whole file, or nothing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Half a file under the real name would pass for the reader's work ever after.
    unfinished = path.with_name(f".{path.name}.partial")
    unfinished.write_bytes(content)
    unfinished.replace(path)


def pull(clone: Path) -> Report:
    """As `git pull`, but notebooks are never merged. HEAD moves last, so this can be repeated."""
    git = partial(_git, clone)
    git("fetch")
    old, new = git("rev-parse", "HEAD", "@{upstream}").split()
    if (base := git("merge-base", old, new)) != old:
        raise OSError(
            "This clone has commits of its own, so nothing was changed. To keep them on a branch "
            f"and their edits in your files, run\n  git branch my-work-{old[:7]}\n"
            f"  git reset {base[:12]}\nand then run this again."
        )
    before, after = committed(clone, old), committed(clone, new)
    course = {name.as_posix() for name in before | after}
    others = (_differing(clone, old, new) & _differing(clone, new)) - course
    if in_the_way := _edits_in_the_way(clone, old, new, others):
        raise OSError(
            "\n  ".join(["Your edits to these files are in the way:", *sorted(in_the_way)])
            + "\nNothing was changed. Copy them elsewhere, undo the edits and run this again."
        )
    report = update(clone, after, versions(before), versions(after))
    if others:
        git("restore", f"--source={new}", "--staged", "--worktree", paths=others)
    git("reset", "--quiet", new)
    return report


def _edits_in_the_way(clone: Path, old: str, new: str, replaced: set[str]) -> set[str]:
    """The files whose contents would be lost on the way from one commit to the other."""
    git, differing = partial(_git, clone), partial(_differing, clone)
    edited = replaced & differing(old)
    untracked = {
        name
        for name in replaced - set(git("ls-files", "-z").split("\0"))
        if os.path.lexists(clone / name)
        and git("hash-object", "--", name) != git("rev-parse", f"{new}:{name}")
    }
    only_staged = differing("--cached", old) & differing("--cached", new) & differing()
    return edited | untracked | only_staged


def _differing(clone: Path, *commits: str) -> set[str]:
    names = _git(clone, "diff", "--name-only", "--no-renames", "-z", *commits, "--")
    return set(names.split("\0")) - {""}


def _git(clone: Path, *arguments: str, paths: set[str] | None = None) -> str:
    command = ["git", "--literal-pathspecs", *arguments]
    if paths:
        command += ["--pathspec-from-file=-", "--pathspec-file-nul"]
    given = os.fsencode("\0".join(paths or []))
    done = subprocess.run(command, cwd=clone, input=given, stdout=subprocess.PIPE)
    if done.returncode:
        raise OSError(f"`git {arguments[0]}` failed; the cause is above. Your work is as it was.")
    return os.fsdecode(done.stdout).strip()
