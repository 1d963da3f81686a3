"""Where the course's own files are, and how a reader gets a copy of them."""

import json
import subprocess
from pathlib import Path

from svmcore import choices

from . import upgrade
from .edition import fitting

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the files inside the package. In a checkout they lie beside it.
HOME = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent
TOUR = Path("notebooks/00_tour.ipynb")
PUBLISHED = Path(".published.json")  # in a students' copy: what `publish` wrote there
# What a repository needs besides the code. pyproject.toml puts these in the wheel.
FOR_INSTALLING = [
    Path(name)
    for name in (
        ".github/workflows/pages.yml",
        "LICENSE",
        "binder/environment.yml",
        "binder/postBuild",
        "pyproject.toml",
        "requirements-dev.txt",
        "requirements.txt",
        "run.py",
    )
]
# Release 1.0.0 kept no record in the folders that it made. Every later one does.
_FIRST_RELEASE = _PACKAGE / "versions-1.0.0.json"


def files(home: Path = HOME) -> list[Path]:
    """The notebooks, the homework templates and the manual, relative to `home`."""
    return upgrade.files(home)


def _genuine(home: Path) -> upgrade.Versions:
    """The versions that `home` came with. Readers who use run.py edit its files in place."""
    if not (home / ".git").exists():
        return upgrade.recorded(home) or upgrade.versions(upgrade.read(home))
    try:
        return upgrade.versions(upgrade.committed(home))
    except (OSError, subprocess.CalledProcessError):
        return {}  # without git, any file may be an edited one


def copy_to(folder: Path, home: Path = HOME) -> upgrade.Report:
    """Make a copy of the course in `folder`, or upgrade the one that is there."""
    if folder.exists() and folder.samefile(home):
        if not (home / ".git").exists():  # a download: note its files before any is edited
            upgrade.remember(home, _genuine(home))
        return upgrade.Report()
    if (folder / PUBLISHED).exists():
        return upgrade.Report()  # its instructor keeps it up to date
    wanted, genuine = upgrade.read(home), _genuine(home)
    if (chosen := choices.read(folder)).folder:
        wanted, genuine = _as_chosen(wanted, genuine, chosen, folder)
    return upgrade.update(folder, wanted, json.loads(_FIRST_RELEASE.read_bytes()), genuine)


def _as_chosen(
    whole: upgrade.Files, genuine: upgrade.Versions, chosen: choices.Choices, folder: Path
) -> tuple[upgrade.Files, upgrade.Versions]:
    """The files cut to the folder's choices, and those of them that come from genuine ones."""
    own = {name: data for name, data in upgrade.read(folder).items() if name not in whole}
    fitting.check(chosen, whole | own)
    fitted = fitting.fit(whole, chosen, own)
    untouched = {
        name: content
        for name, content in fitted.items()
        if upgrade.fingerprint(name, whole[name]) in genuine.get(name.as_posix(), {}).values()
    }
    return fitted, upgrade.versions(untouched)


def first_chapter(folder: Path) -> Path:
    """The notebook that a course opens on: the tour, unless that is cut."""
    chosen = choices.read(folder)
    names = (name for name in files(folder) if fitting.number_of(name) is not None)
    return next((name for name in names if not fitting.is_cut(name, chosen)), TOUR)


def unmet_needs(folder: Path) -> list[str]:
    """For an instructor: a line for each chosen chapter that needs a cut one."""
    if (folder / PUBLISHED).exists():
        return []
    names = (TOUR.with_name(f"{page}.ipynb") for page in choices.read(folder).pages.values())
    try:
        return fitting.unmet_needs({name: (folder / name).read_bytes() for name in names})
    except ValueError as damage:  # that must not keep JupyterLab from starting
        return [str(damage)]


def here() -> Path:
    """The course that a command means: the one it is run in, if that has a `course.toml`."""
    return choices.folder_around(Path.cwd()) or HOME
