"""The learner's record, and its file."""

import json
import random
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from lessonkit import record
from lessonkit.record import Record, stored
from lessonkit.record.stored import StoredRecord
from lessonkit.record.whose import course_folder
from svmteach import course
from svmteach.jupyter.sockets import private_sockets
from tests.conftest import need

VERSION_1 = Path(__file__).with_name("answers-45b3d35.json")


def event(id, time, kind="attempt", key="5.2", **more):
    return {"id": id, "time": time, "kind": kind, "key": key, **more}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my-answers" / record.NAME


def test_merging_in_any_order_gives_the_union_with_the_newest_drafts():
    kept = [event("a", 1), event("n", 2, "new kind", extra=[1]), event("d3", 5, "draft")]
    events = [*kept, event("d1", 3, "draft"), event("d2", 5, "draft"), event("a", 1)]
    for seed in range(20):
        random.Random(seed).shuffle(events)
        merged = Record(events[:3])
        merged.merge(events[3:])
        assert merged.events == kept


def test_what_is_typed_now_replaces_a_draft_from_a_clock_that_was_ahead():
    mine = Record([event("future", 9e12, "draft", values="old")])
    mine.add({"kind": "draft", "key": "5.2", "values": "new"})
    assert [draft["values"] for draft in mine.events] == ["new"]


def test_news_has_only_what_came_since_the_mark_of_this_record():
    mine = Record([event("a", 1)])
    mark = mine.news("")["mark"]
    mine.merge([event("a", 1), event("b", 0)])
    assert mine.news(mark)["events"] == [event("b", 0)]
    assert len(Record(mine.events).news(mark)["events"]) == 2


def test_kernels_that_write_at_once_lose_nothing(path):
    script = """import pathlib, sys
from lessonkit.record.stored import StoredRecord
mine = StoredRecord(pathlib.Path(sys.argv[1]))
for _ in range(40):
    mine.add({"kind": "attempt", "key": "é"})"""
    kernels = [subprocess.Popen([sys.executable, "-c", script, path]) for _ in range(3)]
    assert [kernel.wait() for kernel in kernels] == [0, 0, 0]
    assert len(record.read(path).events) == 120
    assert sorted(file.name for file in path.parent.iterdir()) == [".gitignore", record.NAME]


def test_reading_writes_nothing(path):
    StoredRecord(path).merge([])
    assert not path.parent.exists()
    StoredRecord(path).merge([event("a", 1)])
    before = path.stat().st_ino
    StoredRecord(path).merge([event("a", 1)])
    assert path.stat().st_ino == before


def test_the_lock_of_a_killed_kernel_is_taken_over(path, monkeypatch):
    monkeypatch.setattr(stored, "_ABANDONED", 0.02)
    path.with_name(f".{path.name}.lock").mkdir(parents=True)
    StoredRecord(path).merge([event("a", 1)])
    assert record.read(path).events == [event("a", 1)]


def test_a_full_disk_leaves_the_file_whole_and_the_event_is_written_later(path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    mine = StoredRecord(path)
    mine.merge([event("a", 1)])
    with monkeypatch.context() as patch:
        patch.setattr(stored.os, "fsync", fail)
        mine.merge([event("b", 2)])
    assert (mine.is_kept, "No space left" in mine.notice) == (False, True)
    assert len(record.read(path).events) == 1
    mine.merge([])
    assert (mine.notice, len(record.read(path).events)) == ("", 2)


def test_a_damaged_file_is_kept_and_its_whole_lines_are_read(path):
    StoredRecord(path).merge([event(name, 1) for name in "abc"])
    damaged = path.read_bytes()[:-12]
    path.write_bytes(damaged)
    assert "was damaged" in StoredRecord(path).notice
    assert [one["id"] for one in record.read(path).events] == ["a", "b"]
    assert [file.read_bytes() for file in path.parent.glob("damaged-*")] == [damaged]


def test_a_file_from_a_newer_edition_is_left_alone(path):
    path.parent.mkdir()
    path.write_text(text := '{"format": "svmcore-answers", "version": 3}')
    mine = StoredRecord(path)
    mine.merge([event("a", 1)])
    assert "newer edition" in mine.notice
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a file of answers"),
        ('{"cells": []}', "not a file of answers"),
        ('{"format": "svmcore-answers", "version": 2, "events": [{"id": "a"}]}', "damaged"),
        ('{"format": "svmcore-answers", "version": 1, "answers": {"a": {"ran": 3}}}', "damaged"),
    ],
)
def test_another_file_is_refused_by_name(tmp_path, text, cause):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(ValueError, match=f"a.json is {cause}"):
        record.read(tmp_path / "a.json")


def test_version_1_migrates_whole_also_when_it_is_put_in_the_folder(path):
    mine = StoredRecord(path)
    mine.merge([event("a", 1)])
    path.write_bytes(b"\xef\xbb\xbf" + VERSION_1.read_bytes())
    mine.merge([])
    events = record.read(path).events
    old = json.loads(VERSION_1.read_bytes())["answers"]
    cells = {one["key"]: one for one in events if one["kind"] == "old-cell"}
    assert len(cells) == len(old)
    for place, answer in old.items():
        assert answer.items() <= cells[place if "cell" in place else place[4:]].items()
    assert [one["key"] for one in events if one["kind"] == "attempt"] == ["A1", "A2", "5.2"]


def test_git_ignores_the_file_and_an_upgrade_keeps_it(tmp_path, path):
    need("git")
    course.copy_to(tmp_path)
    assert course_folder(tmp_path / "homework/release") == tmp_path
    StoredRecord(path).merge([event("a", 1)])
    course.copy_to(tmp_path)
    assert record.read(path).events == [event("a", 1)]
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    listed = subprocess.check_output(["git", "status", "--short"], cwd=tmp_path, text=True)
    assert "notebooks" in listed
    assert "my-answers" not in listed


@pytest.mark.slow
def test_a_program_that_runs_a_notebook_neither_reads_nor_writes_the_file(tmp_path, path):
    StoredRecord(path).merge([event("a", 1)])
    code = """from lessonkit import record
record.current().add({"kind": "attempt", "key": "b"})
assert [event["key"] for event in record.current().events] == ["b"]"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    with private_sockets() as config:
        NotebookClient(notebook, config=config).execute(cwd=tmp_path)
    assert record.read(path).events == [event("a", 1)]
