"""Where the course's own files are, and how a reader gets a copy of them."""

import json
import subprocess
from pathlib import Path

from . import upgrade

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the files inside the package. In a checkout they lie beside it.
HOME = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent
TOUR = Path("notebooks/00_tour.ipynb")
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
    earlier = json.loads(_FIRST_RELEASE.read_bytes())
    return upgrade.update(folder, upgrade.read(home), earlier, _genuine(home))
