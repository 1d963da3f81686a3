"""Gather the pages, the figures and MathJax, and have Sphinx build the book."""

import os
import re
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from sphinx.cmd.build import main as sphinx_build

from lessonkit import scripts
from svmcore import choices

from .. import course
from . import chapter, front, links, live, mathjax, offline, runtime, wording
from . import notebook_links as elsewhere
from .downloads import Unavailable

_HERE = Path(__file__).parent
_SIGN = "_static/svm-book.css"  # tells an earlier build from a folder of somebody's own files
_VIEW_SCRIPT = re.compile(r"^export (async )?function mount\(", re.MULTILINE)


def _check_destination(folder: Path) -> None:
    is_used = folder.exists() and any(not name.startswith(".") for name in os.listdir(folder))
    if is_used and not (folder / _SIGN).exists():
        raise ValueError(f"{folder} holds other files. Name a new or an empty folder.")
    folder.mkdir(parents=True, exist_ok=True)


def _remove_earlier_build(folder: Path) -> None:
    """A chapter that has been cut since, or a picture in a solution, must not stay on the web."""
    for page in [*folder.glob("*.html"), *folder.glob("docs/*.html")]:
        if b"_static/documentation_options.js" in page.read_bytes():  # Sphinx wrote it
            page.unlink()
            if page.parent == folder:
                (folder / "notebooks" / f"{page.stem}.ipynb").unlink(missing_ok=True)
    for replaced in chapter.FIGURES, runtime.FOLDER, links.HOMEWORK, "_images", "_downloads":
        shutil.rmtree(folder / replaced, ignore_errors=True)


def _add_assets(source: Path) -> None:
    static = source / "_static"
    shutil.copytree(_HERE / "static", static)
    (source / chapter.FIGURES).mkdir()
    script = scripts.for_page(_HERE / "scripts/book.js")
    (static / "svm-book.js").write_text(script, encoding="utf-8")
    for sheet in scripts.KIT.rglob("*.css"):  # conf.py names those that the pages use
        copy = static / sheet.relative_to(scripts.KIT.parent)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(sheet, copy)
    for module in scripts.KIT.rglob("*.js"):
        if _VIEW_SCRIPT.search(module.read_text(encoding="utf-8")):
            packed = static / module.relative_to(scripts.KIT.parent)
            packed.parent.mkdir(parents=True, exist_ok=True)
            packed.write_text(scripts.on_demand(module), encoding="utf-8")
    try:
        mathjax.install(static)
    except Unavailable as error:
        raise ValueError(f"The book's formulas need MathJax. {error}") from error
    offline.add_workbox(static)


def _run_chapter(path: Path) -> nbformat.NotebookNode:
    notebook = chapter.run(path)
    print(f"  {path.name}", flush=True)
    return notebook


def _add_chapter(name: str, notebook: Any, data: dict[str, Any] | None, source: Path) -> None:
    chapter.make_static(notebook, source)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = links.rewrite(wording.for_the_web(cell.source), name)
    chapter.name_predictions(notebook, Path(name).stem)
    if data:
        notebook.cells.insert(1, live.data_cell(data))
        if notebook.nbformat_minor < 5:  # such a notebook's cells have no ids
            del notebook.cells[1]["id"]
    nbformat.write(notebook, source / Path(name).name)


def _add_chapters(
    names: list[str], home: Path, source: Path, html: Path, replay_only: bool
) -> tuple[str, str]:
    """The result is for the front page: its figure, and its list of the reader's answers."""
    print(f"Running {len(names)} notebooks and recording their figures:", flush=True)
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        results = pool.map(_run_chapter, [home / name for name in names])
        notebooks = dict(zip((Path(name).stem for name in names), results, strict=True))
    try:
        pages = {} if replay_only else live.enliven(notebooks, source.with_name("trial"), html)
    except Unavailable as error:
        advice = "With --replay-only, the book needs no Python, and checks no answers."
        raise ValueError(f"The book needs Python for the browser. {error}\n{advice}") from error
    for name in names:
        _add_chapter(name, notebooks[Path(name).stem], pages.get(Path(name).stem), source)
    return front.opening_figure(notebooks, pages), live.progress(notebooks, pages)


def _add_manual(home: Path, source: Path) -> list[str]:
    names = [name.as_posix() for name in course.files(home) if name.match("docs/*.md")]
    if names:
        shutil.copytree(home / "docs", source / "docs", copy_function=shutil.copyfile)
    for name in names:
        text = links.rewrite((home / name).read_text(encoding="utf-8"), name)
        (source / name).write_text(text, encoding="utf-8")
    return names


def build(folder: Path, home: Path, repository: str = "", replay_only: bool = False) -> None:
    """Build the course in `home` into `folder`, which is touched only when all has gone well."""
    if not (home / links.CONTENTS).is_file():
        raise ValueError(f"{home} is not a copy of the course: it has no {links.CONTENTS}.")
    contents = (home / links.CONTENTS).read_text(encoding="utf-8-sig")
    names, homework = links.chapters(contents), links.homework(contents)
    if missing := [name for name in (*names, *homework) if not (home / name).is_file()]:
        raise ValueError(f"{links.CONTENTS} links to what is not there: {', '.join(missing)}.")
    if repository:
        elsewhere.repository(repository)
    _check_destination(folder)

    with tempfile.TemporaryDirectory() as scratch:
        source, html, cache = (Path(scratch, name) for name in ("source", "html", "cache"))
        # Whatever else lies beside the notebooks may be a picture that one of them shows.
        others = shutil.ignore_patterns(".*", "*.ipynb", "*.md")
        shutil.copytree(home / "notebooks", source, ignore=others, copy_function=shutil.copyfile)
        _add_assets(source)
        figure, answers = _add_chapters(names, home, source, html, replay_only)
        front.write(source, contents, names, _add_manual(home, source), figure, answers)

        print("Writing the pages", flush=True)
        options = ["--quiet", "--conf-dir", _HERE, "--doctree-dir", cache]
        options += ["--define", f"html_static_path={source / '_static'}"]
        options += ["--define", f"svm_course={home}", "--define", f"svm_repository={repository}"]
        if title := choices.current().title:
            options += ["--define", f"project={title}", "--define", f"html_title={title}"]
        if sphinx_build([str(word) for word in (*options, source, html)]):
            raise ValueError("Sphinx could not build the book. The cause is above.")
        for name, place in homework.items():
            (html / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(home / name, html / place)
        offline.write_worker(html)
        _remove_earlier_build(folder)
        shutil.copytree(html, folder, dirs_exist_ok=True)
