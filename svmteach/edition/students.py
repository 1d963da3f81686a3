"""The students' edition of a course folder. `publish` and `site` both start from it.

A file is in it only if the contents page leads to it. So what else lies in the folder stays there.
"""

import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from svmcore import choices
from svmcore.choices import CONTENTS, Choices

from .. import upgrade
from ..upgrade import Files
from . import cells, contents, fitting, markdown, own_code

_QUOTED = re.compile(r""""([^"\n]{1,200})"|'([^'\n]{1,200})'""")
_IMPORTED = re.compile(r"(?m)^\s*(?:from|import) +([\w.]+)")
_GRADING = "nbgrader_config.py"  # marks a class's folder, and the one that holds the masters


@dataclass(frozen=True)
class Edition:
    """The files by their paths in the course, and what the instructor should know of them."""

    files: Files
    choices: Choices
    remarks: list[str]


def _is_private(home: Path, name: Path) -> bool:
    """Hidden files, a learner's record, a class's folder, and all that is outside the course."""
    folders = [] if fitting.set_of(name) else name.parents[:-1]
    return (
        any(part.startswith(".") or part in ("my-answers", "__pycache__") for part in name.parts)
        or (name.parts[0] == "homework" and not fitting.set_of(name))
        or any((home / folder / _GRADING).exists() for folder in folders)
    )


def _texts(name: Path, content: bytes) -> list[str]:
    if name.suffix == ".ipynb":
        return list(map(cells.text_of, cells.parse(name, content)["cells"]))
    return [content.decode(errors="replace")] if name.suffix in (".md", ".py") else []


def _named_in(name: Path, content: bytes) -> set[Path]:
    """Every path that a file may mean: in a link, in quotes, or as a module that it imports."""
    found: set[Path | None] = set()
    for text in _texts(name, content):
        found |= {target for _, target in markdown.links(text, name)}
        addresses = ["".join(quoted) for quoted in _QUOTED.findall(text)]
        for module in _IMPORTED.findall(text) if name.parts[0] == "notebooks" else []:
            stem = module.replace(".", "/")
            addresses += [f"{stem}.py", f"{stem}/__init__.py"]
        found |= {markdown.resolve(address, name) for address in addresses}
    return {path for path in found if path and path.parts and path.parts[0] != ".."}


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # words in quotes that no system takes for a name
        return False


def _with_what_they_use(files: Files, home: Path, manual: Files, chosen: Choices) -> Files:
    """The files, and the pictures, tables, modules and pages of the manual that they name."""
    files, waiting = dict(files), list(files)
    while waiting:
        user = waiting.pop()
        for name in sorted(_named_in(user, files[user]) - files.keys()):
            if name in manual:
                # One page for students must not bring in the whole manual for instructors.
                is_wanted = user not in manual or name.suffix != ".md"
            else:
                is_page = name.suffix in (".md", ".ipynb") or name == Path(choices.FILE)
                is_barred = is_page or user in manual or fitting.is_cut(name, chosen)
                is_wanted = not is_barred and _is_file(home / name) and not _is_private(home, name)
            if is_wanted:
                files[name] = (home / name).read_bytes()
                waiting.append(name)
    return files


def _without_dead_links(files: Files) -> Files:
    there = {place for name in files for place in (name, *name.parents)}
    mended = dict(files)
    for name, content in files.items():
        unlink = partial(markdown.unlinked, file=name, is_gone=lambda target: target not in there)
        if name.suffix == ".ipynb":
            mended[name] = cells.edited(name, content, partial(cells.rewrite, change=unlink))
        elif name.suffix == ".md":
            mended[name] = unlink(content.decode(errors="replace")).encode()
    return mended


def _as_toml(chosen: Choices) -> bytes:
    """Written afresh, since the instructor's comments are not for students."""
    made = chosen.made().items()
    return "".join(
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in made
    ).encode()


def _listed(files: Files, chosen: Choices) -> Files:
    """The contents page, the notebooks that it or `chapters` lists, and the sets that are out."""
    linked = {target for _, target in markdown.links(files[CONTENTS].decode("utf-8-sig"), CONTENTS)}
    return {
        name: content
        for name, content in files.items()
        if not fitting.is_cut(name, chosen)
        and (
            name in (CONTENTS, *linked)
            or fitting.set_of(name)
            or (chosen.chapters and fitting.number_of(name) is not None)
        )
    }


def _without_private_cells(name: Path, content: bytes) -> bytes:
    if name.suffix != ".ipynb":
        return content
    content = cells.edited(name, content, cells.drop_private)
    if cells.is_master(cells.parse(name, content)):
        raise ValueError(
            f"{name} is a master: it has a homework set's solutions or hidden tests. Put the "
            "students' notebook there, with `svmcore homework release --into`."
        )
    return content


def _remarks(found: Files, files: Files, chosen: Choices) -> list[str]:
    linked = {target for _, target in markdown.links(found[CONTENTS].decode("utf-8-sig"), CONTENTS)}
    notebooks = sorted(
        name
        for name in {*found, *linked} - files.keys()
        if name.suffix == ".ipynb" and not fitting.is_cut(name, chosen)
    )
    return fitting.unmet_needs(files) + [
        f"{name} is left out, since {CONTENTS} has no link to it."
        if name in found
        else f"{name} is not there, so its links are left out."
        for name in notebooks
    ]


def edition(home: Path, chosen: Choices | None = None) -> Edition:
    """What students get of the course in `home`, under its own choices or under these."""
    if not (home / CONTENTS).is_file():
        raise ValueError(f"{home} is not a copy of the course: it has no {CONTENTS}.")
    chosen = chosen or choices.read(home)
    found = {n: data for n, data in upgrade.read(home).items() if not _is_private(home, n)}
    fitting.check(chosen, found)
    manual = {name: content for name, content in found.items() if name.parts[0] == "docs"}
    if chosen.folder:
        found[CONTENTS] = contents.for_students(found[CONTENTS].decode("utf-8-sig")).encode()
    listed = {n: _without_private_cells(n, data) for n, data in _listed(found, chosen).items()}
    files = fitting.fit(listed, chosen)
    files = _listed(files, replace(chosen, chapters=None))  # a chapter's copy has got no row
    files |= own_code.modules(chosen, _with_what_they_use(files, home, manual, chosen))
    files |= {} if chosen.folder else manual
    files = _without_dead_links(_with_what_they_use(files, home, manual, chosen))
    if chosen.folder:
        files[Path(choices.FILE)] = _as_toml(chosen)
    return Edition(files, chosen, _remarks(found, files, chosen))


@contextmanager
def staged(home: Path, made: Edition) -> Iterator[Path]:
    """A temporary course folder that holds the edition, with its choices in force.

    It also has what lies beside the notebooks, since their code may put a file's name together.
    """
    beside = (path.relative_to(home) for path in (home / CONTENTS.parent).rglob("*"))
    others = {
        name: (home / name).read_bytes()
        for name in beside
        if name.suffix not in (".md", ".ipynb") and (home / name).is_file()
        if not _is_private(home, name)
    }
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        for name, content in (others | made.files).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        with choices.using(choices.read(folder)):
            yield folder
