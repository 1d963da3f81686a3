"""Put the study view, the web edition's Python and a manifest in one zip file."""

import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from lessonkit import scripts
from lessonkit.drawing.style import PALETTE
from lessonkit.practice.study import Study
from svmcore.exercises.topics import find_topic

from ..site import live, mathjax
from ..site.downloads import Unavailable

_HERE = Path(__file__).parent
_STATIC = _HERE.parent / "site/static"
_STYLES = ("drawing/render/render.css", "record/box.css", *Study.styles)
# Of the 4,096 characters of suspend_data, the rest is for the current question: see suspending.js.
_ROOM_FOR_TOPICS, _BESIDE_A_NAME, _LONGEST_NAME = 3000, 26, 60
_TRIAL = """\
import svmcore as svm
sheet = svm.practice({name!r}, "v0").sheet
sheet.describe(), sheet.solution()
assert all(mark.state == "correct" for mark in sheet.mark(sheet.model_values()))
"""


def _check_names(names: Sequence[str]) -> None:
    lengths = [len(json.dumps(name)) for name in names]
    if max(lengths) > _LONGEST_NAME:
        raise ValueError(f"The name {names[lengths.index(max(lengths))]} is too long for SCORM.")
    if sum(length + _BESIDE_A_NAME for length in lengths) > _ROOM_FOR_TOPICS:
        raise ValueError(
            f"SCORM has no room to remember {len(names)} topics. Make two packages of them."
        )


def _check_destination(path: Path) -> None:
    if path.suffix.lower() != ".zip":
        raise ValueError(f"{path} does not end in .zip. The file comes first, and then the topics.")
    if path.exists():
        raise ValueError(f"{path} is there already. Delete it, or choose another name.")
    path.parent.mkdir(parents=True, exist_ok=True)


def _add_python(names: Sequence[str], scratch: Path, folder: Path) -> dict[str, Any]:
    """The page's data. Each topic is first tried in the browser's Python."""
    sources = [f"import svmcore as svm\nsvm.study({list(names)!r})"]
    sources += [_TRIAL.format(name=name) for name in names]
    plan: dict[str, Any] = {"sources": sources, "editable": [], "solutions": {}}
    plan |= {"shown": [0], "lessons": list(range(1, len(sources)))}
    tried, python = live.try_and_install({"study": plan}, scratch, folder)
    outputs = [tried["study"]["cells"][str(cell)]["outputs"] for cell in range(len(sources))]
    for name, shown in zip(["Practice", *names], outputs, strict=True):
        if errors := [output["text"] for output in shown if output["kind"] == "error"]:
            raise ValueError(f"{name} does not work in a browser's Python: {errors[0]}")
    view = next(output for output in outputs[0] if output["kind"] == "view")
    page = {"page": "study", "sources": sources[:1], "editable": [], "editors": {}}
    return page | {"python": python, "description": view["description"]}


def _filled(template: str, **values: str) -> str:
    return Template((_HERE / template).read_text(encoding="utf-8")).substitute(values)


def _add_page(folder: Path, title: str, data: dict[str, Any]) -> None:
    static = folder / "_static"
    mathjax.install(static)
    for name in "svm-worker.js", "svm-old-browser.js":
        shutil.copyfile(_STATIC / name, static / name)
    (static / "practice.js").write_text(scripts.for_page(_HERE / "page.js"), encoding="utf-8")
    colours = " ".join(f"--svm-{name}: {light};" for name, (light, _) in PALETTE.items())
    sheets = [*(scripts.KIT / name for name in _STYLES), _HERE / "page.css"]
    styles = [f":root {{ {colours} }}", *(path.read_text(encoding="utf-8") for path in sheets)]
    (static / "practice.css").write_text("\n".join(styles), encoding="utf-8")
    page = _filled("index.html", title=escape(title), data=json.dumps(data).replace("<", r"\u003c"))
    (folder / "index.html").write_text(page, encoding="utf-8")


def _zip(folder: Path, title: str, identifier: str, path: Path) -> None:
    files = sorted(f.relative_to(folder).as_posix() for f in folder.rglob("*") if f.is_file())
    listed = "\n".join(f'      <file href="{escape(name)}"/>' for name in files)
    manifest = _filled("imsmanifest.xml", title=escape(title), identifier=identifier, files=listed)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("imsmanifest.xml", manifest)
        for name in files:
            archive.write(folder / name, name)


def write(path: Path, topics: Sequence[str], title: str) -> None:
    """Write the package, which appears only when all has gone well."""
    _check_destination(path)
    names = list(dict.fromkeys(find_topic(topic).name for topic in topics))
    _check_names(names)
    with tempfile.TemporaryDirectory() as scratch:
        folder, trial, whole = (Path(scratch, name) for name in ("package", "trial", "whole.zip"))
        trial.mkdir()
        try:
            _add_page(folder, title, _add_python(names, trial, folder))
        except Unavailable as error:
            raise ValueError(f"The package needs Python and MathJax. {error}") from error
        _zip(folder, title, f"svmcore-{re.sub('[^A-Za-z0-9]', '-', path.stem)}", whole)
        shutil.move(whole, path)
