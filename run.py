#!/usr/bin/env python3
"""Set up whatever is missing in .venv, then start the course or its tests.

  python3 run.py [OPTIONS]        open the tour in JupyterLab; options go to Jupyter
  python3 run.py upgrade          in a git clone: get the newest course, and keep your work
  python3 run.py test             run the linters, the type checkers and all tests
  python3 run.py test --quick     the same, without the slow tests
  python3 run.py test ARGUMENTS   run pytest alone, with these arguments

On Windows, type py in place of python3.
"""

import hashlib
import os
import runpy
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036  (this file is run by whichever Python is at hand)
    sys.exit(
        f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}.\n"
        "Install Python 3.14 from https://www.python.org/downloads/ and run this again with it."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "svmcore-installed"
COURSE_PINS, ALL_PINS = "requirements.txt", "requirements-dev.txt"
NEWEST_PYTHON = (3, 14)  # for which every pin has a wheel
# Windows allows a path 259 characters. The pinned libraries' longest file takes 162 of them.
LONGEST_WINDOWS_ROOT = 97

PYTHON_CHECKS = [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"]]
PYTEST = ["pytest", "-n", "2", "--dist", "loadfile", "--no-loadscope-reorder"]


def say(message: str) -> None:
    print(f"==> {message}", flush=True)


def run(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT).returncode == 0


def python_can(*arguments: str) -> bool:
    """Whether the environment's Python runs these arguments without an error."""
    try:
        return subprocess.run([PYTHON, *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def objection(version: tuple[int, ...], platform: str) -> str | None:
    """Why the pinned libraries have no wheels for such a Python, and which one to install."""
    newest = "{}.{}".format(*NEWEST_PYTHON)
    if platform in ("win-arm64", "win32"):
        cause = "The solver Clarabel is not built for an Arm or a 32-bit Python on Windows."
        wanted = f'Python {newest} with the "Windows installer (64-bit)", which runs on Arm too,'
    elif not (3, 11) <= version <= NEWEST_PYTHON:
        cause = "The course's libraries are not built for Python {}.{}.".format(*version)
        wanted = f"Python {newest}"
    else:
        return None
    command = f"py -{newest}" if platform.startswith("win") else f"python{newest}"
    return (
        f"{cause}\nInstall {wanted} from https://www.python.org/downloads/\n"
        f"Then run: {command} run.py"
    )


def objection_to(python: str | Path) -> str | None:
    ask = "import sys, sysconfig; print(*sys.version_info[:2], sysconfig.get_platform())"
    try:
        answer = subprocess.run([python, "-c", ask], capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return f"{python} does not run."
    major, minor, platform = answer.decode().split()[-3:]
    return objection((int(major), int(minor)), platform)


def paths_are_limited() -> bool:
    if sys.platform != "win32":
        return False
    import winreg

    path = r"SYSTEM\CurrentControlSet\Control\FileSystem"
    try:
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, path) as key:
            return not winreg.QueryValueEx(key, "LongPathsEnabled")[0]
    except OSError:
        return True


def make_environment() -> None:
    """Make .venv, or keep the one that is there if its Python still serves."""
    if len(str(ROOT)) > LONGEST_WINDOWS_ROOT and paths_are_limited():
        sys.exit(
            f"This folder's path has {len(str(ROOT))} characters. Windows can install the "
            f"libraries only if it has at most {LONGEST_WINDOWS_ROOT}.\n"
            "Move the folder to a shorter path, such as C:\\svm, and run this again."
        )
    if not objection_to(PYTHON):
        return
    if reason := objection_to(sys.executable):
        sys.exit(reason)
    options = ["--without-pip"]
    if (VENV / "pyvenv.cfg").exists():
        say("Making .venv again: its Python is gone or does not suit")
        options.append("--clear")
    else:
        say("Making .venv")
    if not run(sys.executable, "-m", "venv", *options, VENV):
        sys.exit(f"Could not make {VENV}. The cause is above.")


def installed(pattern: str) -> list[Path]:
    folders = ("lib/python*/site-packages", "Lib/site-packages")
    return [path for folder in folders for path in VENV.glob(f"{folder}/{pattern}")]


def forget_half_installed() -> None:
    """pip writes INSTALLER after a package's files, but trusts a record that lacks it."""
    for record in installed("*.dist-info"):
        if not (record / "INSTALLER").exists():
            shutil.rmtree(record)


def link_by_relative_path() -> None:
    """Python 3.11 reads a .pth file in the system's code page, which garbles C:\\Users\\José."""
    for link in installed("*svmcore.pth"):
        link.write_text(f"{os.path.relpath(ROOT, link.parent)}\n")


def install(pins: str) -> None:
    STAMP.unlink(missing_ok=True)
    forget_half_installed()
    if not (python_can("-m", "ensurepip", "--default-pip") or python_can("-m", "pip", "--version")):
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    say(f"Installing {pins} into .venv. The first time, this takes a few minutes")
    pip = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--only-binary=:all:")
    if not run(*pip, "--requirement", pins, "--editable", "."):
        sys.exit("The install failed; the cause is above. Run this again to carry on from here.")
    link_by_relative_path()


def fingerprint(pins: str) -> str:
    """Changes with the dependencies, the folder's place, and the files copied for Jupyter."""
    paths = [ROOT / "pyproject.toml", ROOT / pins, *sorted(ROOT.glob("svmteach/jupyter/**/*"))]
    files = (path for path in paths if path.is_file() and "__pycache__" not in path.parts)
    return hashlib.sha256(b"".join(bytes(path) + path.read_bytes() for path in files)).hexdigest()


def set_up(pins: str) -> None:
    make_environment()
    if STAMP.exists() and fingerprint(pins) in STAMP.read_text().split():
        say(".venv is up to date")
        return
    install(pins)
    # Written last, so that an interrupted install is taken up again. ALL_PINS holds COURSE_PINS.
    STAMP.write_text(f"{fingerprint(pins)}\n{fingerprint(COURSE_PINS)}\n")


def scripts_pass() -> bool:
    """Lint the JavaScript and check its types. CI sets the variable, so it cannot skip this."""
    npm = shutil.which("npm")
    if not npm:
        say("There is no npm on PATH, so the JavaScript is not checked")
        return not os.environ.get("SVMCORE_REQUIRE_BROWSER")
    wanted, present = ROOT / "package-lock.json", ROOT / "node_modules/.package-lock.json"
    if not present.exists() or present.stat().st_mtime < wanted.stat().st_mtime:
        say("npm ci")
        if not run(npm, "ci", "--no-audit", "--no-fund"):
            return False
    say("npm run check")
    return run(npm, "run", "check")


def test(arguments: list[str]) -> int:
    is_quick = "--quick" in arguments
    further = [word for word in arguments if word != "--quick"]
    tier = ["-m", "not slow"] if is_quick else []
    set_up(ALL_PINS)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    failed = []
    if further:
        checks = [["pytest", *tier, *further]]
    else:
        checks = [*PYTHON_CHECKS, [*PYTEST, *tier]]
        if not scripts_pass():
            failed.append("npm run check")
    for check in checks:
        say(shlex.join(check))
        if not run(PYTHON, "-m", *check):
            failed.append(shlex.join(check))
    say(f"Failed: {'; '.join(failed)}" if failed else "All checks passed")
    return 1 if failed else 0


def lab(options: list[str]) -> int:
    set_up(COURSE_PINS)
    command = [str(PYTHON), "-m", "svmteach", "lab", str(ROOT), *options]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is Jupyter's to answer
    return subprocess.run(command).returncode


def upgrade() -> int:
    if not ((ROOT / ".git").exists() and shutil.which("git")):
        sys.exit(
            "This needs git, and a folder made by `git clone`. For a download, see "
            '"Upgrading without losing your work" in docs/install.md.'
        )
    pull = runpy.run_path(str(ROOT / "svmteach/upgrade.py"))["pull"]
    try:
        report = pull(ROOT)
    except OSError as error:
        sys.exit(str(error))
    say(f"This clone has the newest course. {report}")
    say("Start the course as usual. That updates the libraries too")
    return 0


def main(arguments: list[str]) -> int:
    first = arguments[0] if arguments else "-"
    if first in ("-h", "--help"):
        print(__doc__)
        return 0
    if first == "upgrade" and arguments[1:]:
        sys.exit(f"`upgrade` takes no arguments.\n\n{__doc__}")
    if first not in ("test", "upgrade") and not first.startswith("-"):
        sys.exit(f"There is no command {first!r}.\n\n{__doc__}")
    # So that tests, and JupyterLab's terminals, find the environment's commands.
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    try:
        if first == "upgrade":
            return upgrade()
        return test(arguments[1:]) if first == "test" else lab(arguments)
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. Run this again to carry on.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
