"""Upgrading refreshes what the reader left alone, and loses nothing however often it is done."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from svmteach import course, upgrade

ROOT = Path(__file__).parents[2]
A, B, PAGE = map(Path, ["notebooks/a.ipynb", "notebooks/b é.ipynb", "docs/page.md"])
NEW_A = Path("notebooks/a.new.ipynb")


def publish(home, version):
    for name in (A, B, PAGE):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
    for name in (A, B):
        nbformat.write(new_notebook(cells=[new_code_cell(f"v = {version}\nv")]), home / name)
    (home / PAGE).write_text(f"version {version}\n")


def change(path, action):
    notebook = nbformat.read(path, 4)
    action(notebook.cells)
    nbformat.write(notebook, path)
    return path.read_bytes()


def edit(path, text="mine"):
    return change(path, lambda cells: cells.append(new_code_cell(text)))


def run_and_save(path):
    def run(cells):
        for cell in cells:
            cell.metadata |= {"tags": [], "editable": True} | cell.metadata
            cell.metadata.setdefault("slideshow", {"slide_type": ""})
            if cell.cell_type == "code":
                cell.update(execution_count=7, outputs=[new_output("stream", text="ran")])
        cells.append(new_code_cell())

    return change(path, run)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in files}


def assert_current(folder, home, *names):
    for name in names:
        assert (folder / name).read_bytes() == (home / str(name).replace(".new", "")).read_bytes()


@pytest.fixture
def home(tmp_path):
    publish(tmp_path / "home", 1)
    return tmp_path / "home"


@pytest.fixture
def folder(tmp_path, home):
    course.copy_to(tmp_path / "mine", home)
    return tmp_path / "mine"


def test_a_chapter_that_was_run_is_refreshed_and_an_edited_one_gets_a_neighbour(home, folder):
    mine, ran = edit(folder / A), run_and_save(folder / B)
    (folder / PAGE).write_bytes(b"version 1\r\n")
    before = contents(folder)
    assert course.copy_to(folder, home) == upgrade.Report(different=[A])
    assert contents(folder) == before

    publish(home, 2)
    report = course.copy_to(folder, home)
    assert report == upgrade.Report(refreshed=[PAGE, B], different=[A], beside={A: NEW_A})
    assert_current(folder, home, NEW_A, B, PAGE)
    after = contents(folder)
    assert after[A] == mine
    assert ran in after.values()
    refreshed, _, kept = str(report).partition("You changed")
    assert B.name in refreshed
    assert f"{A}  ->  {NEW_A.name}" in kept

    assert course.copy_to(folder, home) == upgrade.Report(different=[A], beside={A: NEW_A})
    assert contents(folder) == after


@pytest.mark.parametrize(
    "action",
    [
        lambda cells: cells.clear(),
        lambda cells: cells[0].update(source="v = 1\nv + 1"),
        lambda cells: cells[0].metadata.update(slideshow={"slide_type": "skip"}),
        lambda cells: cells[0].metadata.update(tags=["exam"]),
    ],
)
def test_every_kind_of_edit_is_kept(home, folder, action):
    mine = change(folder / A, action)
    (folder / B).write_text('{"cells": [{"source": "cut sho')
    (folder / PAGE).write_text("my notes")
    publish(home, 2)
    assert set(course.copy_to(folder, home).beside) == {A, B, PAGE}
    assert (folder / A).read_bytes() == mine


def test_a_neighbour_is_refreshed_until_it_is_edited_too(home, folder):
    edit(folder / A)
    for version in (2, 3):
        publish(home, version)
        assert course.copy_to(folder, home).beside == {A: NEW_A}
        assert_current(folder, home, NEW_A)
    second = edit(folder / NEW_A)
    assert course.copy_to(folder, home).beside == {}
    publish(home, 4)
    assert course.copy_to(folder, home).beside == {A: Path("notebooks/a.new2.ipynb")}
    assert (folder / NEW_A).read_bytes() == second
    assert course.files(folder) == course.files(home)


def test_new_outputs_arrive_and_withdrawn_files_go_unless_edited(home, folder):
    run_and_save(home / B)
    mine = edit(folder / A)
    (home / A).unlink()
    (home / PAGE).unlink()
    assert course.copy_to(folder, home) == upgrade.Report(refreshed=[B], retired=[PAGE])
    assert (folder / A).read_bytes() == mine
    assert not (folder / PAGE).exists()
    assert b"version 1\n" in contents(folder).values()


def test_a_damaged_record_is_named_and_changes_nothing(home, folder):
    (folder / upgrade.RECORD).write_text("{")
    publish(home, 2)
    before = contents(folder)
    with pytest.raises(OSError, match=r"versions\.json is damaged"):
        course.copy_to(folder, home)
    assert contents(folder) == before


def test_a_folder_of_the_first_release_with_homework_in_progress(tmp_path):
    home, folder = tmp_path / "home", tmp_path / "mine"
    with zipfile.ZipFile(Path(__file__).with_name("folder-1.0.0.zip")) as released:
        released.extractall(home)
        released.extractall(folder)
    page, begun, untouched, chapter = course.files(home)
    for name in (begun, untouched, chapter):
        edit(home / name, "a correction")
        run_and_save(folder / name)
    (home / page).write_text("corrected")
    mine = (folder / begun).read_bytes().replace(b'STUDENT_ID = \\"', b'STUDENT_ID = \\"ab123')
    (folder / begun).write_bytes(mine)

    report = course.copy_to(folder, home)
    assert report.refreshed == [page, untouched, chapter]
    assert_current(folder, home, page, untouched, chapter, report.beside[begun])
    assert (folder / begun).read_bytes() == mine
    assert "hand in your own copy" in str(report)


def test_a_folder_whose_record_was_made_by_45b3d35(tmp_path):
    home, folder = tmp_path / "home", tmp_path / "mine"
    with zipfile.ZipFile(Path(__file__).with_name("folder-45b3d35.zip")) as released:
        released.extractall(folder)
        released.extractall(home, [name for name in released.namelist() if name[0] != "."])
    before, record = contents(folder), upgrade.recorded(folder)
    assert record == upgrade.versions(upgrade.read(home))
    assert course.copy_to(folder, home) == upgrade.Report()
    assert contents(folder) == before

    page, notes, chapter = course.files(home)
    edit(home / chapter, "a correction")
    run_and_save(folder / chapter)
    for name in (page, notes):
        (home / name).write_text("corrected")
    (folder / notes).write_text("mine")
    report = course.copy_to(folder, home)
    assert report.refreshed == [page, chapter]
    assert_current(folder, home, page, chapter, report.beside[notes])
    assert (folder / notes).read_text() == "mine"


def git(clone, *arguments):
    author = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    done = subprocess.run(["git", *author, *arguments], cwd=clone, check=True, capture_output=True)
    return done.stdout.decode()


def commit(clone):
    git(clone, "add", "--all")
    git(clone, "commit", "--message", "A version")


def release(home, version):
    publish(home, version)
    (home / "code.py").write_text(f"version = {version}")
    commit(home)


def run_upgrade(clone, status=0):
    command = [sys.executable, "-I", "-S", "-X", "utf8", clone / "run.py", "upgrade"]  # no library
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def clone(tmp_path, home):
    """A clone with no upgrade command, which gets it by the lines in the manual."""
    git(home, "init")
    (home / "run.py").write_text("")
    (home / "withdrawn.py").write_text("")
    release(home, 1)
    git(tmp_path, "clone", home, "clone")
    (home / "svmteach").mkdir()
    (home / "withdrawn.py").unlink()
    for name in ("run.py", "svmteach/upgrade.py"):
        shutil.copy(ROOT / name, home / name)
    release(home, 2)
    manual = (ROOT / "docs/install.md").read_text(encoding="utf-8")
    for line in manual.partition("fetch it first")[2].split("```")[1].splitlines():
        if line.startswith("git "):
            git(tmp_path / "clone", *line.split()[1:])
    return tmp_path / "clone"


def test_a_clone_is_upgraded_again_and_again_around_the_readers_edits(home, clone):
    for version in (3, 4):
        mine = edit(clone / A, f"before version {version}")
        run_and_save(clone / B)
        release(home, version)
        for _ in range(2):
            assert f"{A}  ->  {NEW_A.name}" in run_upgrade(clone)
            assert (clone / A).read_bytes() == mine
            assert_current(clone, home, NEW_A, B, PAGE, "code.py")
    assert git(clone, "rev-parse", "HEAD") == git(home, "rev-parse", "HEAD")
    assert git(clone, "status", "--short").split() == ["M", A.as_posix(), "??", NEW_A.as_posix()]


def test_the_updater_of_45b3d35_brings_a_clone_to_this_layout(tmp_path, home):
    git(home, "init")
    with zipfile.ZipFile(Path(__file__).with_name("updater-45b3d35.zip")) as released:
        released.extractall(home)
    release(home, 1)
    git(tmp_path, "clone", home, clone := tmp_path / "clone")
    mine = edit(clone / A)
    (home / "svmcore").rename(home / "svmteach")
    updater = ("run.py", "svmteach/upgrade.py")
    for name in updater:
        shutil.copy(ROOT / name, home / name)
    for version in (2, 3):  # the second time, it is today's updater that runs
        release(home, version)
        run_upgrade(clone)
        assert (clone / A).read_bytes() == mine
        assert_current(clone, home, NEW_A, B, PAGE, *updater)
    assert not (clone / "svmcore").exists()


@pytest.mark.parametrize("name", ["code.py", "added.py"])
def test_a_clone_with_other_work_in_the_way_is_left_alone(home, clone, name):
    (home / "added.py").write_text("")
    commit(home)
    (clone / name).write_text("mine")
    before = contents(clone)
    assert name in run_upgrade(clone, status=1)
    assert contents(clone) == before


def test_a_reader_who_committed_is_given_a_way_that_keeps_their_edits(home, clone):
    mine = edit(clone / A)
    commit(clone)
    course.copy_to(clone, clone)  # as every start of run.py does
    for line in run_upgrade(clone, status=1).splitlines():
        if line.startswith("  git "):
            git(clone, *line.split()[1:])
    run_upgrade(clone)
    assert (clone / A).read_bytes() == mine
    assert_current(clone, home, NEW_A, B)


@pytest.mark.parametrize("is_clone", [True, False])
def test_edits_that_were_copied_out_of_the_project_never_pass_for_the_course(home, is_clone):
    folder, original = home.with_name("mine"), (home / A).read_bytes()
    if is_clone:
        git(home, "init")
        commit(home)
    course.copy_to(home, home)
    edits = set()
    for text in ("first", "second"):
        edits.add(edit(home / A, text))
        course.copy_to(folder, home)
        (home / A).write_bytes(original)
        course.copy_to(folder, home)
    assert edits <= {path.read_bytes() for path in folder.glob("notebooks/*")}
    assert len(json.loads((folder / upgrade.RECORD).read_bytes())[A.as_posix()]) == 1
