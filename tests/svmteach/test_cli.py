import os
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest
from jupyter_core.paths import jupyter_path
from jupyterlab.labapp import LabApp

from svmteach import course
from svmteach.cli import main

ROOT = Path(__file__).parents[2]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.mark.parametrize(
    ("words", "status", "text"),
    [
        (["--version"], 0, f"svmcore {version('svmcore')}"),
        (["--help"], 0, "homework"),
        (["lab", "--help"], 0, "go to Jupyter"),
        ([], 2, "required: COMMAND"),
        (["init", "here", "--force"], 2, "unrecognised arguments: --force"),
    ],
)
def test_help_version_and_misuse(capsys, words, status, text):
    with pytest.raises(SystemExit) as stop:
        main(words)
    assert stop.value.code == status
    assert text in " ".join("".join(capsys.readouterr()).split())


def test_init_adds_what_is_missing_and_names_what_differs(tmp_path, capsys):
    assert main(["init", str(tmp_path)]) == 0
    fresh = contents(tmp_path)
    assert fresh[course.TOUR] == (ROOT / course.TOUR).read_bytes()
    assert "changed" not in capsys.readouterr().out

    (tmp_path / course.TOUR).write_bytes(b"my work")
    (tmp_path / "notebooks/01_hyperplane_distance.ipynb").unlink()
    assert main(["init", str(tmp_path)]) == 0
    assert (tmp_path / course.TOUR).read_bytes() == b"my work"
    assert set(contents(tmp_path)) >= set(fresh)
    said = capsys.readouterr().out
    assert "New files: 1." in said
    assert str(course.TOUR) in said.partition("You changed these")[2]


def test_init_does_not_write_through_a_broken_link(tmp_path):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / course.TOUR).symlink_to(tmp_path / "on a drive that is unplugged")
    assert course.copy_to(tmp_path).different == [course.TOUR]
    assert (tmp_path / course.TOUR).is_symlink()
    assert not (tmp_path / course.TOUR).exists()


def test_init_names_a_file_that_is_in_the_way(tmp_path, capsys):
    (tmp_path / "taken").write_text("mine")
    assert main(["init", str(tmp_path / "taken")]) == 1
    assert "taken" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ("", "svm-course", ""),
        ("--port 9000", "svm-course", "--port 9000"),
        ("mine --port 9000", "mine", "--port 9000"),
        ("--port 9000 mine", "mine", "--port 9000"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--port=9000 mine --debug", "mine", "--port=9000 --debug"),
    ],
)
def test_lab_tells_its_folder_from_jupyters_options(tmp_path, monkeypatch, words, folder, options):
    launches = []
    monkeypatch.setattr(LabApp, "launch_instance", lambda argv: launches.append((Path.cwd(), argv)))
    monkeypatch.setattr(sys, "argv", ["svmcore"])
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")
    monkeypatch.setenv("JUPYTER_PATH", "the reader's own")
    monkeypatch.chdir(tmp_path)
    main(["lab", *words.split()])
    assert jupyter_path()[:2] == [str(ROOT / "svmteach/jupyter"), "the reader's own"]
    main(["lab"])  # now inside the course, which must not gain a copy of itself
    assert launches == [(tmp_path / folder, options.split()), (tmp_path / folder, [])]


def test_site_without_its_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "myst_nb", None)
    with pytest.raises(SystemExit, match=r'pip install "furo.*"myst-nb'):
        main(["site", str(tmp_path)])


def test_the_wheel_carries_the_course_but_no_master(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    shutil.rmtree(next(installed.glob("*.dist-info")))
    (shared,) = installed.glob("*.data")
    assert contents(shared / "data/share/jupyter/labextensions") == contents(
        ROOT / "svmteach/jupyter/labextensions"
    )
    assert (shared / "data/etc/jupyter/jupyter_server_config.d/svmcore.json").exists()
    shutil.rmtree(shared)
    carried = contents(installed)

    code = {
        package / name
        for package in ("lessonkit", "svmcore", "svmbook", "svmteach")
        for name in contents(ROOT / package)
        if not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }
    beside = [*course.files(), *course.FOR_INSTALLING]
    assert set(carried) == code | {"svmteach/_course" / name for name in beside}
    masters = contents(ROOT / "homework/source").values()
    assert masters
    assert not {*carried.values()} & {master for master in masters if b"BEGIN SOLUTION" in master}

    (installed / "svmteach/_course" / course.TOUR).write_bytes(b"from the wheel")
    init = [sys.executable, "-m", "svmteach", "init", "copy"]
    subprocess.run(init, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(installed)}, check=True)
    copy = contents(tmp_path / "copy")
    assert copy[course.TOUR] == b"from the wheel"
    assert sorted(name for name in copy if name.parts[0] != ".svmcore") == course.files()
    assert any(name.is_relative_to("homework/release") for name in copy)
