"""Make the Python that the pages load, and put it in the book with its licences."""

import gzip
import hashlib
import json
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from .downloads import PYODIDE, WHEELS, Unavailable, cache, fetched, program
from .parts import divided

FOLDER = "_static/python"
_HERE = Path(__file__).parent
_RECIPE = [_HERE / "runtime.py", _HERE / "downloads.py", _HERE / "under_node/packing.py"]
# Python cannot unpack its own start. The course's code stays easy to search for what is private.
_GZIPPED = ("stdlib", "svmcore")
_NOTICE = """The files beside this folder let a reader's browser run Python. They are other people's
work, compiled to bytecode, without their tests, and otherwise unchanged.

Pyodide {pyodide} is under the Mozilla Public License 2.0: see Pyodide.txt. Its source is at
https://github.com/pyodide/pyodide. It holds Python, whose licence is in Python.txt.

Each of these, from the Python Package Index, has its licences in the folder of its name:
{wheels}
"""


def in_pyodide(job: str, request: Any, scratch: Path, pyodide: Path, *parts: Path) -> Any:
    """What `main(request)` of the module `job` gives under Node, where /scratch is `scratch`."""
    (scratch / "request.json").write_text(json.dumps(request), encoding="utf-8")
    words: list[Any] = [_HERE / "in_node.mjs", job, _HERE.parents[1], scratch, pyodide, *parts]
    try:
        done = subprocess.run([program("node"), *words], capture_output=True, timeout=3600)
    except subprocess.TimeoutExpired as error:
        raise Unavailable("Pyodide was still running under node after an hour.") from error
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()[-1500:]
        raise Unavailable(f"Pyodide failed under node, which must be version 18 or later.\n{said}")
    return json.loads((scratch / "reply.json").read_bytes())


def _add_licences(folder: Path) -> None:
    shutil.copytree(_HERE / "licences", folder, copy_function=shutil.copyfile)
    for pin in WHEELS:
        with zipfile.ZipFile(fetched(pin)) as wheel:
            for name in wheel.namelist():
                if any(word in name.upper() for word in ("LICENSE", "COPYING")) and name[-1] != "/":
                    wheel.extract(name, folder / pin.name)
    wheels = "\n".join(f"  {pin.name} {pin.version}" for pin in WHEELS)
    (folder / "README.txt").write_text(_NOTICE.format(pyodide=PYODIDE.version, wheels=wheels))


def _make(folder: Path) -> None:
    pyodide, parts = folder / "pyodide", dict[str, list[str]]()
    pyodide.mkdir()
    with tarfile.open(fetched(PYODIDE)) as archive:
        for member in archive:
            if content := archive.extractfile(member):
                (pyodide / Path(member.name).name).write_bytes(content.read())
    for pin in WHEELS:
        shutil.copyfile(fetched(pin), folder / pin.file)
        parts.setdefault(pin.part, []).append(pin.file)
    print("Compiling Python's libraries for the browser, which is done only once", flush=True)
    in_pyodide("packing", parts | {"stdlib": ["pyodide/python_stdlib.zip"]}, folder, pyodide)
    (folder / "stdlib.zip").replace(pyodide / "python_stdlib.zip")
    wasm = (pyodide / "pyodide.asm.wasm").read_bytes()
    (folder / "wasm.bin").write_bytes(gzip.compress(wasm, mtime=0))
    _add_licences(folder / "licences")
    for pin in WHEELS:
        (folder / pin.file).unlink()


def prepared() -> Path:
    """A folder of the cache with Pyodide and the libraries, compiled so that they start quickly."""
    program("node")
    recipe = hashlib.sha256(b"".join(path.read_bytes() for path in _RECIPE)).hexdigest()
    folder = cache() / f"python-{recipe[:16]}"
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=cache()) as scratch:
            (made := Path(scratch, "made")).mkdir()
            _make(made)
            if not folder.is_dir():  # another build may have finished first
                made.rename(folder)
    return folder


def libraries(python: Path) -> dict[str, Path]:
    """The archives of libraries in a `prepared` folder, by the name of the part."""
    return {pin.part: python / f"{pin.part}.zip" for pin in WHEELS}


def _compressed(parts: dict[str, bytes], scratch: Path, pyodide: Path) -> dict[str, bytes]:
    names = [part for part in parts if part not in _GZIPPED]
    for part in names:
        (scratch / part).write_bytes(parts[part])
    in_pyodide("compressing", names, scratch, pyodide)
    gzipped = {part: gzip.compress(parts[part], compresslevel=6, mtime=0) for part in _GZIPPED}
    return gzipped | {part: (scratch / part).read_bytes() for part in names}


def install(python: Path, package: Path, book: Path) -> dict[str, Any]:
    """Copy the files to the book, and describe them for the page.

    `package` is what the trial packed, and beside it is the trial's list of imported modules.
    Each file has its hash in its name, so that a browser may keep it for ever. The endings are
    ones that every web server knows, and the large files are compressed whatever the server does.
    """
    pyodide, folder = python / "pyodide", book / FOLDER
    archives = {"stdlib": pyodide / "python_stdlib.zip", "svmcore": package} | libraries(python)
    imported = set(package.with_name("imported.txt").read_text(encoding="utf-8").split())
    scripts = {
        "loader": (pyodide / "pyodide.mjs").read_bytes(),
        "glue": (pyodide / "pyodide.asm.mjs").read_bytes(),
    }
    parts = _compressed(divided(archives, imported), package.parent, pyodide)
    large = {"wasm": (python / "wasm.bin").read_bytes()} | parts
    shutil.copytree(python / "licences", folder / "licences")
    files = {}
    for part, content in (scripts | large).items():
        ending = "js" if part in scripts else "bin"
        name = f"{part}-{hashlib.sha256(content).hexdigest()[:12]}.{ending}"
        (folder / name).write_bytes(content)
        files[part] = {"name": name, "size": len(content)}
    info = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    return {"files": files, "lock": {"info": info, "packages": {}}}
