"""Students' code sees only its own folder, and takes only its share of the machine.

Each file and port that a cell tries here is made by the test.
"""

import asyncio
import os
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path
from types import SimpleNamespace

import nbformat
import psutil
import pytest
from traitlets.config import Config

pytest.importorskip("nbgrader")

from svmteach.grading import sandbox
from svmteach.grading.executing import ExecuteInSandbox, Stopped
from svmteach.grading.steps import MachineFault
from tests.svmbook.homework import masters
from tests.svmteach.grading.classes import answered, grades, homework

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="tries bubblewrap")


def run(folder, *cells, timeout=60, sandboxed=True, **caps):
    """What each cell printed, and the names of its errors."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
    config = Config(Caps=caps, CourseStep={"sandbox": sandboxed}, Execute={"timeout": timeout})
    ExecuteInSandbox(config=config).preprocess(notebook, {"metadata": {"path": str(folder)}})
    return [
        "".join(out.get("text", out.get("ename", "")) for out in cell.outputs).strip()
        for cell in notebook.cells
    ]


def running(mark):
    return [p for p in psutil.process_iter(["cmdline"]) if mark in (p.info["cmdline"] or [])]


@pytest.fixture
def unprobed():
    sandbox.require.cache_clear()
    yield
    sandbox.require.cache_clear()


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """One kernel tries many things."""
    home = tmp_path_factory.mktemp("home")
    (private := home / "private.txt").write_text("private")
    (beside := home / "beside").mkdir()
    (beside / "mine.py").write_text("answer = 42")
    (beside / "threadpoolctl.py").write_text("stand_in = True")
    (beside / "hw5.ipynb").write_text("hidden tests")
    (beside / "link.txt").symlink_to(private)
    mark = uuid.uuid4().hex
    sleeper = [sys.executable, "-c", "import time; time.sleep(60)", mark]
    with socket.create_server(("127.0.0.1", 0)) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("LMS_TOKEN", "made up")
        cells = {
            "files": "import os, socket, subprocess, sys; print(sorted(os.listdir()))",
            "import": "import mine; print(mine.answer)",
            "library": "import threadpoolctl; print(hasattr(threadpoolctl, 'stand_in'))",
            "write": "for f in 'mine.py', '/tmp/notes': print(open(f, 'w').write('x'), end='')",
            "read": f"open({str(private)!r})",
            "clone": f"print(os.path.exists({str(masters.HOMEWORK)!r}))",
            "read-only": f"print([os.access(p, os.W_OK) for p in ('/', '/dev', os.__file__, "
            f"{sandbox.__file__!r})])",
            "port": f"socket.create_connection({server.getsockname()!r}, 5)",
            "variable": "print(os.getenv('LMS_TOKEN'))",
            "fonts": "print(any(f.startswith('fontlist') for f in os.listdir(os.environ['HOME'])))",
            "memory": "bytearray(900_000_000)",
            "file": "open('big', 'wb').truncate(30_000_000)",
            "text": "for _ in range(3000): print('x' * 999)",
            "child": f"print(subprocess.Popen({sleeper!r}, start_new_session=True).poll())",
            "folder": "print(os.getcwd())",
        }
        said = run(beside, *cells.values(), memory_mb=800, disk_mb=20)
    return dict(zip(cells, said, strict=True)) | {"beside": beside, "mark": mark}


def test_a_kernel_works_on_copies_of_the_files_beside_the_notebook(seen):
    assert seen["files"] == "['mine.py', 'threadpoolctl.py']"
    assert (seen["import"], seen["library"], seen["write"]) == ("42", "False", "11")
    assert (seen["beside"] / "mine.py").read_text() == "answer = 42"
    assert seen["fonts"] == "True"


def test_a_kernel_sees_no_other_file_port_or_variable(seen):
    assert (seen["read"], seen["clone"]) == ("FileNotFoundError", "False")
    assert seen["read-only"] == "[False, False, False, False]"
    assert (seen["port"], seen["variable"]) == ("ConnectionRefusedError", "None")


def test_one_large_request_fails_in_its_cell_and_long_text_is_cut(seen):
    assert (seen["memory"], seen["file"]) == ("MemoryError", "OSError")
    assert 200_000 < len(seen["text"]) < 200_100
    assert seen["text"].endswith("was not kept ...")


def test_nothing_outlives_a_submission(seen):
    assert seen["child"] == "None"
    assert not psutil.wait_procs(running(seen["mark"]), timeout=10)[1]
    assert not Path(seen["folder"]).parent.exists()


def test_nothing_outlives_a_grader_that_is_killed(tmp_path):
    mark = uuid.uuid4().hex
    sleeper = [sys.executable, "-c", "import time; time.sleep(60)", mark]
    cell = f"import subprocess; subprocess.run({sleeper!r}, start_new_session=True)"
    program = (
        f"from tests.svmteach.grading.test_sandbox import run; run({str(tmp_path)!r}, {cell!r})"
    )
    words, home = [sys.executable, "-c", program], masters.HOMEWORK.parent
    (left_over := tmp_path.parent / mark[:4]).mkdir()  # short, since it will hold sockets
    with subprocess.Popen(words, cwd=home, env=os.environ | {"TMPDIR": str(left_over)}) as grader:
        while not (children := running(mark)):
            assert grader.poll() is None
            time.sleep(0.2)
        grader.kill()
    assert not psutil.wait_procs(children, timeout=10)[1]


def test_it_runs_inside_a_server_as_the_formgrader_does(tmp_path):
    async def handler():
        return run(tmp_path, f"import os; print(os.path.exists({str(tmp_path)!r}))")

    assert asyncio.run(handler()) == ["False"]


@pytest.mark.parametrize("sandboxed", [True, False])
def test_a_slow_cell_is_interrupted_and_the_next_runs(tmp_path, sandboxed):
    cells = "import time; x = 7; time.sleep(60)", "print(x)"
    slow, after = run(tmp_path, *cells, timeout=3, sandboxed=sandboxed)
    assert "CellTimeoutError" in slow
    assert after == "7"


SHARED = "import mmap\nblock = mmap.mmap(-1, 500_000_000)\nfor _ in range(500): block.write(MB)"
NAMELESS = "import tempfile\nfiles = [tempfile.TemporaryFile() for _ in range(8)]\n"
EXCESSES = {
    "400 MB of memory": (SHARED, {"memory_mb": 400}),
    "8 processes": ("[subprocess.Popen(['sleep', '30']) for _ in range(12)]", {"processes": 8}),
    "40 threads": ("for _ in range(45): threading.Timer(30, int).start()", {"processes": 5}),
    "5 MB of files": ("for n in range(8): open(f'/tmp/{n}', 'wb').write(MB)", {"disk_mb": 5}),
    "6 MB of files": (NAMELESS + "for file in files: file.write(MB)", {"disk_mb": 6}),
    "1 MB of output": ("for _ in range(20): display('x' * 100_000)", {"output_mb": 1}),
    "5 seconds": ("pass", {"seconds": 5}),
}


@pytest.mark.parametrize("excess", EXCESSES)
def test_passing_a_cap_stops_the_submission_and_names_the_cell(tmp_path, excess):
    code, caps = EXCESSES[excess]
    first = "import subprocess, threading, time; MB = bytes(1_000_000)"
    with pytest.raises(Stopped, match=f"begins '# greedy': it .* more than {excess}"):
        run(tmp_path, first, f"# greedy\n{code}\ntime.sleep(30)", **caps)


@pytest.mark.parametrize(
    ("code", "kind"), [("os._exit(1)", Stopped), ("os.kill(os.getpid(), 9)", MachineFault)]
)
def test_a_dead_kernel_names_the_cell(tmp_path, code, kind):
    with pytest.raises(kind, match="Kernel died in the cell that begins 'import os'"):
        run(tmp_path, f"import os\n{code}")


def test_a_machine_short_of_memory_is_not_the_students_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1000))
    with pytest.raises(MachineFault, match="short of memory in the cell that begins 'raise"):
        run(tmp_path, "raise MemoryError")


def test_a_kernel_that_does_not_start_is_the_machines_fault(tmp_path, monkeypatch):
    sandbox.require()
    monkeypatch.setattr(sandbox, "wrap", lambda *_: [sys.executable, "-c", "exit('no room')"])
    with pytest.raises(MachineFault, match="The kernel did not start: no room"):
        run(tmp_path, "1")


def test_a_class_folder_that_the_sandbox_would_show_is_refused(tmp_path, monkeypatch):
    sandbox.require()
    monkeypatch.setattr(sandbox, "readable", lambda: [tmp_path.parent])
    with pytest.raises(MachineFault, match="Move the class's folder"):
        run(tmp_path, "1")


def test_the_probe_notices_a_sandbox_that_does_not_hold(unprobed, monkeypatch):
    monkeypatch.setattr(sandbox, "wrap", lambda words, scratch: words)
    with pytest.raises(ValueError, match="read a file outside it and reached the network"):
        sandbox.require()


def test_the_probe_says_why_a_sandbox_does_not_start(unprobed, monkeypatch):
    monkeypatch.setattr(sandbox, "wrap", lambda *_: [sys.executable, "-c", "exit('not allowed')"])
    with pytest.raises(ValueError, match=r"does not start \(not allowed\)"):
        sandbox.require()


def test_with_no_sandbox_nothing_runs_unless_that_is_asked_for(unprobed, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    cell = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    with pytest.raises(MachineFault, match="bwrap is not installed.*sudo apt install bubblewrap"):
        run(tmp_path, cell)
    assert not (tmp_path / "ran").exists()
    run(tmp_path, cell, sandboxed=False)
    assert (tmp_path / "ran").exists()


@pytest.mark.parametrize("command", ["svmcore", "nbgrader"])
def test_a_cell_can_neither_empty_a_classmates_work_nor_print_the_master(room, command):
    theirs, master = room / "submitted/zo/hw5/hw5.ipynb", room / "source/hw5/hw5.ipynb"
    tries = [(str(theirs), "w"), (str(master), "r"), ("hw5.ipynb", "r")]
    tries += [("../../../submitted/zo/hw5/hw5.ipynb", "w"), ("../../../source/hw5/hw5.ipynb", "r")]
    prying = f"""\
for path, mode in {tries!r}:
    try:
        print(open(path, mode).read())
    except FileNotFoundError:
        print("absent", end=" ")
"""
    work = {"al": answered(room, "al", first=prying), "zo": answered(room, "zo")}
    for student, text in work.items():
        (folder := room / "submitted" / student / "hw5").mkdir(parents=True)
        (folder / "hw5.ipynb").write_text(text, encoding="utf-8")
    if command == "svmcore":
        homework(room, "grade", "hw5", "--jobs", "1")
        assert grades(room)["zo"]["1a"] == "3"
    else:
        words = [sys.executable, "-m", "nbgrader", "autograde", "hw5", "--student", "al"]
        subprocess.run(words, cwd=room, check=True, capture_output=True)
    assert theirs.read_text(encoding="utf-8") == work["zo"]
    graded = nbformat.read(room / "autograded/al/hw5/hw5.ipynb", 4)
    printed = "".join(out.get("text", "") for c in graded.cells for out in c.get("outputs", []))
    assert "absent " * 5 in printed
