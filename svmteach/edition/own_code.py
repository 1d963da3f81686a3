"""The Python that a course adds to the package, or puts in place of the package's own."""

import re
from pathlib import Path

from svmcore import choices, material

from .. import upgrade
from ..upgrade import Files
from . import cells
from .unsolved import without_solutions

_CHAPTER_OF_A_TOPIC = re.compile(rb"\btopic\(\s*(?:chapter\s*=\s*)?(\w+)")


def sources(path: Path) -> Files:
    """A module's file, or a package's, by their paths from the folder that holds it."""
    found = sorted(path.rglob("*.py")) if path.is_dir() else [path]
    names = (file.relative_to(path.parent) for file in found)
    return {
        name: (path.parent / name).read_bytes()
        for name in names
        if not any(part.startswith(".") for part in name.parts)
    }


def _own(chosen: choices.Choices) -> Files:
    found: Files = {}
    for name in chosen.material or []:
        found |= sources(choices.module_path(chosen.folder or Path(), name))
    return found


def has_topics(chosen: choices.Choices) -> bool:
    """Whether a chapter that is taught has a practice topic. No code of the instructor's is run."""
    taught = filter(chosen.has_chapter, material.chapters())
    if any(material.locate(f"ch{number:02}", "practice") for number in taught):
        return True
    written = _CHAPTER_OF_A_TOPIC.findall(b"\n".join(_own(chosen).values()))
    return any(not number.isdigit() or chosen.has_chapter(int(number)) for number in written)


def _code_of(pages: Files) -> str:
    """What the notebooks, and the modules beside them, run."""
    texts: list[str] = []
    for name, content in pages.items():
        if name.suffix == ".ipynb":
            texts += map(cells.text_of, cells.of_kind(cells.parse(name, content), "code"))
        elif name.suffix == ".py":
            texts.append(content.decode(errors="replace"))
    return "\n".join(texts)


def _unsolved(chosen: choices.Choices, pages: Files) -> Files:
    """Each module that loses its solutions. It loses nothing that the course's `pages` use."""
    if chosen.solutions:
        return {}
    own = _own(chosen)
    others = {name: content for name, content in pages.items() if name not in own}
    return without_solutions(sources(Path(material.folders()[0])) | own, _code_of(others))


def modules(chosen: choices.Choices, pages: Files) -> Files:
    """The instructor's own modules, as students get them."""
    if not (own := _own(chosen)):
        return {}
    unsolved = _unsolved(chosen, pages)
    return {name: unsolved.get(name, source) for name, source in own.items()}


def files(chosen: choices.Choices, pages: Files) -> Files:
    """Those modules, the choices, and each file of the material that the choices change."""
    found = _own(chosen) | _unsolved(chosen, pages)
    if chosen.made():
        text = f'"""The choices of {choices.FILE}, for where that file is not."""\n\n'
        text += f"CHOICES = {chosen.made() | {'pages': chosen.pages}!r}\n"
        found[Path(f"{choices.INSTALLED}.py")] = text.encode()
    return found


def write(folder: Path) -> None:
    """Put the `files` of the current choices in a new folder."""
    folder.mkdir(parents=True)
    chosen, pages = choices.current(), Files()
    if home := chosen.folder:
        pages = upgrade.read(home) | sources(home / choices.CONTENTS.parent)
    for name, content in files(chosen, pages).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
