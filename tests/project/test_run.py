"""run.py, with real venv and pip, on a project so small that it installs at once and offline."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import pytest

RUN = Path(__file__).parents[2] / "run.py"
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, shutil

def build_editable(folder, *args, **kwargs):
    return os.path.basename(shutil.copy("wheels/svmcore-1-py3-none-any.whl", folder))
"""
REPORT = """
import json, sys, library
print(json.dumps([library.VERSION, *sys.argv[1:]]))
"""


def write_wheel(folder, name, version, files):
    record = f"{name}-{version}.dist-info"
    files = {
        **files,
        f"{record}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{record}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)
        wheel.writestr(f"{record}/RECORD", "".join(f"{path},,\n" for path in files))


def run(project, *arguments, **variables):
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": (project / "wheels").as_uri()}
    offline["PYTHONPATH"] = ""
    command = [sys.executable, project / "run.py", *arguments]
    return subprocess.run(
        command,
        cwd=project.parent,
        env=os.environ | offline | variables,
        capture_output=True,
        text=True,
    )


def launched(result):
    """The library's version, then the arguments that `svmcore` was given."""
    assert result.returncode == 0, result.stdout + result.stderr
    return json.loads(result.stdout.splitlines()[-1])


@pytest.fixture
def project(tmp_path):
    project = tmp_path / "my course é"
    wheels = project / "wheels"
    wheels.mkdir(parents=True)
    shutil.copy(RUN, project)
    (project / "pyproject.toml").write_text(PYPROJECT)
    (project / "backend.py").write_text(BACKEND)
    (project / "requirements.txt").write_text("library==1\n")
    (project / "requirements-dev.txt").write_text("library==1\ntools==1\n")
    (project / "svmteach/jupyter").mkdir(parents=True)
    (project / "svmteach/__main__.py").write_text(REPORT)
    write_wheel(wheels, "svmcore", 1, {"_svmcore.pth": str(project)})  # as hatchling writes it
    for version in (1, 2):
        write_wheel(wheels, "library", version, {"library.py": f"VERSION = {version}"})
    tools = {"ruff.py": "", "mypy.py": "raise SystemExit(1)", "pytest.py": "print('pytest ran')"}
    write_wheel(wheels, "tools", 1, tools)
    return project


def test_installs_once_and_again_only_when_the_pins_change(project):
    assert launched(run(project, "--port", "9")) == [1, "lab", str(project), "--port", "9"]
    own = project / ".venv" / "added by the reader"
    own.touch()

    second = run(project)
    assert launched(second)[0] == 1
    assert "Installing" not in second.stdout

    (project / "requirements.txt").write_text("library==2\n")
    assert launched(run(project))[0] == 2
    assert own.exists()

    (project / "svmteach/jupyter/extension.js").write_text("new")
    assert "Installing" in run(project).stdout

    # Where the system's code page is not UTF-8, the folder's "é" must not hide the package.
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    third = run(project, **ascii_only)
    assert launched(third)[0] == 2
    assert "up to date" in third.stdout


def test_recovers_from_a_failed_and_from_an_interrupted_install(project):
    (project / "requirements.txt").write_text("library==3\n")
    failed = run(project)
    assert failed.returncode == 1
    assert "Run this again" in failed.stderr

    # What pip leaves when it is killed in the middle of a package: a record, but no module.
    (project / "requirements.txt").write_text("library==1\n")
    packages = next(project.glob(".venv/**/site-packages"))
    with zipfile.ZipFile(project / "wheels" / "library-1-py3-none-any.whl") as wheel:
        wheel.extractall(packages, [name for name in wheel.namelist() if "dist-info" in name])
    assert launched(run(project))[0] == 1


def test_mends_a_dead_environment_and_reports_the_check_that_failed(project):
    (project / ".venv").mkdir()
    (project / ".venv" / "pyvenv.cfg").write_text("home = /an/uninstalled/python\n")
    result = run(project, "test", PATH="", SVMCORE_REQUIRE_BROWSER="")
    assert "no npm" in result.stdout
    assert result.returncode == 1
    assert "pytest ran" in result.stdout
    assert result.stdout.splitlines()[-1] == "==> Failed: mypy"

    quick = run(project, "test", "--quick", PATH="", SVMCORE_REQUIRE_BROWSER="1").stdout
    assert "-m 'not slow'\npytest ran" in quick
    assert quick.splitlines()[-1] == "==> Failed: npm run check; mypy"

    assert run(project, "test", "-k", "one").returncode == 0
    assert "Installing" not in run(project).stdout


@pytest.mark.parametrize(("word", "status"), [("--help", 0), ("tests", 1)])
def test_help_and_a_mistyped_command_install_nothing(project, word, status):
    result = run(project, word)
    assert result.returncode == status
    assert "python3 run.py test" in result.stdout + result.stderr
    assert not (project / ".venv").exists()


@pytest.fixture
def script(project):
    """The names of run.py, as its functions see them."""
    return runpy.run_path(str(project / "run.py"))["main"].__globals__


@pytest.mark.parametrize(
    ("version", "platform", "advice"),
    [
        ((3, 15), "win-amd64", "py -3.14 run.py"),
        ((3, 15), "macosx-11.0-arm64", "python3.14 run.py"),
        ((3, 13), "win-arm64", "Windows installer (64-bit)"),
        ((3, 13), "win32", "Windows installer (64-bit)"),
    ],
)
def test_a_python_without_wheels_is_told_which_to_install(script, version, platform, advice):
    assert advice in script["objection"](version, platform)
    assert script["objection"]((3, 14), "win-amd64") is None


def test_a_python_that_is_too_new_stops_before_anything_is_made(script, project):
    script["NEWEST_PYTHON"] = (3, sys.version_info.minor - 1)
    with pytest.raises(SystemExit, match="Install Python"):
        script["set_up"]("requirements.txt")
    assert not (project / ".venv").exists()


def test_a_path_too_long_for_windows_stops_before_anything_is_made(script, project):
    script.update(ROOT=Path("x" * 98), paths_are_limited=lambda: True)
    with pytest.raises(SystemExit, match="98 characters"):
        script["set_up"]("requirements.txt")
    assert not (project / ".venv").exists()


def test_the_script_checkers_are_installed_when_missing_or_stale(script, project, monkeypatch):
    def commands(failing=None):
        ran = []
        script["run"] = lambda npm, word, *_: ran.append(word) or word != failing
        assert script["scripts_pass"]() == (failing is None)
        return ran

    monkeypatch.setattr(shutil, "which", lambda name: name)
    (project / "package-lock.json").touch()
    assert commands() == ["ci", "run"]
    assert commands(failing="ci") == ["ci"]
    (project / "node_modules").mkdir()
    (project / "node_modules/.package-lock.json").touch()
    assert commands() == commands(failing="run") == ["run"]
    os.utime(project / "node_modules/.package-lock.json", (0, 0))
    assert commands() == ["ci", "run"]


def test_the_longest_file_of_any_library_fits_on_windows(script):
    names = (str(name) for library in distributions() for name in library.files or [])
    longest = max(len(name) for name in names if not name.endswith(".pyc"))  # pip can omit these
    assert script["LONGEST_WINDOWS_ROOT"] + len("/.venv/Lib/site-packages/") + longest <= 259
