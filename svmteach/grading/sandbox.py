"""The system's own sandbox: bubblewrap on Linux and WSL, Seatbelt on macOS."""

import json
import os
import shutil
import site
import socket
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path

PACKAGES = ("lessonkit", "svmcore", "svmbook", "svmteach")

_LINUX = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec"),
    *("/usr/share", "/usr/local/lib"),
    *("/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache", "/etc/localtime"),
)
_MACOS = (
    *("/bin", "/usr/bin", "/usr/lib", "/usr/share", "/System/Library", "/Library/Fonts"),
    *("/System/Cryptexes", "/System/Volumes/Preboot/Cryptexes", "/private/var/db/timezone"),
    *("/opt/homebrew/Cellar", "/usr/local/Cellar", "/opt/local/lib"),  # what Python links to
)
_KEPT_VARIABLES = ("LANG", "LC_ALL", "TZ", "LD_LIBRARY_PATH", "SYSTEMROOT", "NBGRADER_EXECUTION")
_INSTALLERS = {
    "dnf": "sudo dnf install bubblewrap",
    "pacman": "sudo pacman -S bubblewrap",
    "zypper": "sudo zypper install bubblewrap",
}
_PROBE = """\
import socket, sys
from contextlib import suppress

with suppress(OSError), open(sys.argv[1]):
    print("read a file outside it")
with suppress(OSError), socket.create_connection(("127.0.0.1", int(sys.argv[2])), 5):
    print("reached the network")
print("ended")
"""


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """All that one submission may write to. It starts in `work`."""
    scratch = Path(tempfile.mkdtemp(prefix="svm-")).resolve()
    try:
        for name in "work", "home", "tmp":
            (scratch / name).mkdir()
        yield scratch
    finally:
        # Unlike TemporaryDirectory in some Pythons, this never changes what a link points to.
        shutil.rmtree(scratch, ignore_errors=True)


def package_folders() -> list[Path]:
    """Our own code. The folder above may be a clone, with the masters in it."""
    specs = filter(None, map(find_spec, PACKAGES))
    return [Path(spec.origin).parent for spec in specs if spec.origin]


def _libraries() -> list[Path]:
    folders = site.getsitepackages()
    if site.ENABLE_USER_SITE:
        folders.append(site.getusersitepackages())
    return [Path(folder) for folder in folders]


def _python() -> list[Path]:
    """Python's parts. A whole prefix could be the home folder, or hold the class's."""
    programs = [Path(sys.executable)]
    while programs[-1].is_symlink():
        programs.append(Path(os.path.abspath(programs[-1].parent / programs[-1].readlink())))
    prefixes = {Path(sys.prefix), Path(sys.base_prefix), programs[-1].parent.parent}
    parts = ("bin", "lib", "lib64", "pyvenv.cfg", "Python", "Resources")  # the last two on macOS
    inside = [prefix / part for prefix in prefixes for part in parts]
    return [*programs, *inside, Path(sysconfig.get_path("stdlib")), *_libraries()]


def readable() -> list[Path]:
    """All that a submission sees beyond its scratch folder."""
    system = map(Path, _MACOS if sys.platform == "darwin" else _LINUX)
    wanted = [path for path in (*system, *_python(), *package_folders()) if path.exists()]
    paths = {*wanted, *(path.resolve() for path in wanted)}
    return sorted(path for path in paths if paths.isdisjoint(path.parents))


def environment(scratch: Path) -> dict[str, str]:
    """The instructor's own variables may hold passwords, so few of them are passed on."""
    above_packages = {folder.parent for folder in package_folders()} - set(_libraries())
    return {
        **{name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "MPLCONFIGDIR"), str(scratch / "home")),
        # A core for each kernel: threads of their own would only compete.
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        "TMPDIR": str(scratch / "tmp"),
        "USER": "student",
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.defpath]),
        "PYTHONPATH": os.pathsep.join(map(str, sorted(above_packages))),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONUTF8": "1",
    }


def _program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise FileNotFoundError(f"{name} is not installed")
    return path


@cache
def _forbid_nesting(bwrap: str) -> list[str]:
    """A sandbox within the sandbox could mount a disk that no cap counts. New in version 0.8."""
    usage = subprocess.run([bwrap, "--help"], capture_output=True, text=True).stdout
    return ["--unshare-user", "--disable-userns"] if "--disable-userns" in usage else []


def _bubblewrap(scratch: Path) -> list[str]:
    bwrap = _program("bwrap")
    # A cell is interrupted by a signal to the whole group, which must not end bubblewrap.
    words = ["/bin/sh", "-c", 'trap "" INT; exec "$@"', "sh", bwrap]
    words += ["--unshare-all", *_forbid_nesting(bwrap), "--cap-drop", "ALL"]
    # The kernel cannot see its parent from inside, and would take it for dead.
    words += ["--die-with-parent", "--unsetenv", "JPY_PARENT_PID"]
    words += ["--proc", "/proc", "--dev", "/dev"]
    for temporary in "/tmp", "/dev/shm":
        words += ["--bind", str(scratch / "tmp"), temporary]
    for path in readable():
        words += ["--ro-bind", str(path), str(path)]
    words += ["--bind", str(scratch), str(scratch), "--chdir", str(scratch / "work")]
    for mount in "/proc", "/dev", "/":
        words += ["--remount-ro", mount]
    return [*words, "--"]


def _seatbelt(scratch: Path) -> list[str]:
    def within(path: Path) -> str:
        return f"(subpath {json.dumps(str(path), ensure_ascii=False)})"

    # No rule allows a fork: macOS has no way to end all that a process has started.
    rules = f"""
        (version 1)
        (deny default)
        (allow process-exec sysctl-read file-read-metadata ipc-posix-sem)
        (allow signal process-info* (target self))
        (allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
        (allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom"))
        (allow file-read* file-map-executable {" ".join(map(within, readable()))})
        (allow file-read* file-write* (literal "/dev/null") {within(scratch)})
        (allow system-socket (socket-domain AF_UNIX))
        (allow network-bind network-inbound network-outbound {within(scratch)})
    """
    return [_program("sandbox-exec"), "-p", rules]


def wrap(words: list[str], scratch: Path) -> list[str]:
    """The command that runs `words` in a sandbox, which can write only to `scratch`."""
    return [*(_seatbelt if sys.platform == "darwin" else _bubblewrap)(scratch), *words]


def _probe() -> str:
    """What is wrong with the sandbox, or "". It tries a file and a port that are made for it."""
    with (
        scratch_folder() as scratch,
        tempfile.NamedTemporaryFile() as outside,
        socket.create_server(("127.0.0.1", 0)) as server,
    ):
        words = [sys.executable, "-c", _PROBE, outside.name, str(server.getsockname()[1])]
        run = subprocess.run(
            wrap(words, scratch),
            cwd=scratch / "work",
            env=environment(scratch),
            input="",
            capture_output=True,
            text=True,
            timeout=60,
        )
    lines = run.stdout.splitlines()
    if lines[-1:] != ["ended"]:
        said = " ".join(run.stderr.split()).rstrip(".") or f"exit status {run.returncode}"
        return f"the sandbox does not start ({said})"
    if escapes := lines[:-1]:
        return f"a test program in the sandbox {' and '.join(escapes)}"
    return ""


def _remedy() -> str:
    if sys.platform == "win32":
        return "Run `wsl --install`, and grade in WSL after `sudo apt install bubblewrap`."
    if sys.platform == "darwin":
        return "macOS has its own, /usr/bin/sandbox-exec. If that fails, grade on Linux."
    found = (command for name, command in _INSTALLERS.items() if shutil.which(name))
    return (
        f"Install one with `{next(found, 'sudo apt install bubblewrap')}`. If it is installed, "
        'see "Running students\' code" in docs/homework.md.'
    )


@cache
def require() -> None:
    """Raise ValueError unless the sandbox holds. A success is remembered."""
    try:
        fault = "Windows has none" if sys.platform == "win32" else _probe()
    except (OSError, subprocess.TimeoutExpired) as error:
        fault = str(error) if isinstance(error, OSError) else "the sandbox does not answer"
    if fault:
        raise ValueError(
            f"Students' code needs a sandbox, but {fault}. {_remedy()} "
            "Use --no-sandbox only on a machine that is itself the sandbox."
        )
