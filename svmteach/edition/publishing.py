"""Write the students' edition as a repository that installs by itself, and keep it up to date."""

import json
from pathlib import Path

from svmcore.choices import CONTENTS, Choices

from .. import course, upgrade
from ..upgrade import Files
from . import front_page, own_code, students
from .rehearsal import rehearse

_PACKAGES = ("lessonkit", "svmcore", "svmbook", "svmteach")
_PROJECT = Path("pyproject.toml")
_WHEEL = "[tool.hatch.build.targets.wheel]\ninclude = [\n"
_IGNORED = ".venv/\n__pycache__/\n.ipynb_checkpoints/\n.svmcore/\nmy-answers/\n"
# A repository often starts with these, and an instructor may well want to edit them.
_THEIRS_IF_THEY_WISH = {Path("README.md"), Path(".gitignore"), Path("LICENSE")}

Written = dict[str, list[str]]  # for each file's name, the fingerprints that publishing gave it


def _package(chosen: Choices) -> Files:
    """The installed code, which is on no index, without the checkers of the sets held back."""
    root, files = Path(course.__file__).resolve().parents[1], {}
    for path in (path for package in _PACKAGES for path in (root / package).rglob("*")):
        name = path.relative_to(root)
        is_hidden = any(p.startswith(".") or p in ("__pycache__", "_course") for p in name.parts)
        is_set = name.match("svmbook/homework/*.py") and name.stem != "__init__"
        is_held = is_set and not any(map(chosen.has_set, [name.stem, name.stem.replace("_", "-")]))
        if path.is_file() and not (is_hidden or is_held or name.suffix == ".ipynb"):
            files[name] = path.read_bytes()
    return files


def _project(own: Files) -> bytes:
    """The package's settings, under which it installs the instructor's code too."""
    text = (course.HOME / _PROJECT).read_text(encoding="utf-8")
    tops = sorted({name.parts[0] for name in own} - {*_PACKAGES})
    lines = "".join(f"    {json.dumps(f'/{top}', ensure_ascii=False)},\n" for top in tops)
    return text.replace(_WHEEL, _WHEEL + lines, 1).encode()


def repository_files(edition: students.Edition, repository: str) -> Files:
    """Every file of the published copy."""
    own = own_code.files(edition.choices, edition.files)
    return {
        **edition.files,
        **_package(edition.choices),
        **own,
        **{name: (course.HOME / name).read_bytes() for name in course.FOR_INSTALLING},
        _PROJECT: _project(own),
        Path(".gitignore"): _IGNORED.encode(),
        Path("README.md"): front_page.text(edition, repository).encode(),
    }


def _check_destination(folder: Path, home: Path) -> None:
    folder, home = folder.resolve(), home.resolve()
    is_published = (folder / course.PUBLISHED).exists()
    inside = any(folder.is_relative_to(home / part) for part in ("notebooks", "docs", "homework"))
    if inside or home.is_relative_to(folder):
        raise ValueError(f"{folder} holds the course, or is part of it. Name another folder.")
    if (folder / "homework/source").exists() or (folder / "nbgrader_config.py").exists():
        raise ValueError(f"{folder} holds masters, which a push would publish. Name a new folder.")
    if (folder / CONTENTS).exists() and not is_published:
        raise ValueError(f"{folder} is a course that `publish` did not write. Name a new folder.")


def _record(folder: Path) -> tuple[str, Written]:
    """The repository that was given before, and what was written."""
    path = folder / course.PUBLISHED
    if not path.exists():
        return "", {}
    try:
        record = json.loads(path.read_bytes())
        written = {name: list(prints) for name, prints in record["files"].items()}
        return str(record["repository"]), {
            name: prints for name, prints in written.items() if upgrade.is_inside(Path(name))
        }
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(
            f"{path} is damaged. Get it back from git, or publish to a new folder."
        ) from None


def _save_record(folder: Path, repository: str, written: Written) -> None:
    record = json.dumps({"repository": repository, "files": written}, indent=1, sort_keys=True)
    upgrade.write(folder / course.PUBLISHED, f"{record}\n".encode())


def _others(folder: Path, names: set[Path], written: Written) -> set[Path]:
    """Those of the names under which lies something that publishing did not write."""
    return {
        name
        for name in names
        if upgrade.fingerprint_at(folder / name) not in (None, *written.get(name.as_posix(), ()))
    }


def _remove(folder: Path, name: Path) -> None:
    (folder / name).unlink(missing_ok=True)
    for parent in (folder / inner for inner in name.parents[:-1]):
        if parent.is_dir() and not any(parent.iterdir()):
            parent.rmdir()


def _update(folder: Path, files: Files, repository: str, written: Written) -> list[str]:
    others = _others(folder, {*files, *map(Path, written)}, written)
    if in_the_way := sorted(map(str, others - _THEIRS_IF_THEY_WISH)):
        raise ValueError(
            "\n  ".join([f"These files in {folder} are not as `publish` wrote them:", *in_the_way])
            + "\nNothing was changed. Make your edits in the course folder, delete these files, "
            "and publish again."
        )
    files = {name: content for name, content in files.items() if name not in others}
    new = {name.as_posix(): [upgrade.fingerprint(name, data)] for name, data in files.items()}
    # First both old and new, so that an interrupted run is taken up again.
    both = {name: [*written.get(name, []), *new.get(name, [])] for name in written | new}
    _save_record(folder, repository, both)
    for name in {*map(Path, written)} - files.keys() - others:
        _remove(folder, name)
    for name, content in files.items():
        if not (folder / name).exists() or (folder / name).read_bytes() != content:
            upgrade.write(folder / name, content)
        if content.startswith(b"#!"):
            (folder / name).chmod(0o755)
    _save_record(folder, repository, new)
    return [f"{name} is your own, so it is left as it is." for name in sorted(others)]


def publish(folder: Path, home: Path, repository: str = "") -> list[str]:
    """Write or update the copy in `folder`. The result is what the instructor should know."""
    edition = students.edition(home)
    _check_destination(folder, home)
    earlier, written = _record(folder)
    repository = repository or front_page.remote_of(folder) or earlier
    files = repository_files(edition, repository)
    rehearse(home)
    remarks = [*edition.remarks, *_update(folder, files, repository, written)]
    if not repository:
        remarks.append(
            "Its README has no links to Binder, Pages, a hub or Colab yet. For those, publish "
            "again with --repository https://github.com/OWNER/REPO."
        )
    return remarks
