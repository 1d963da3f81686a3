"""Cut a course to its `course.toml`, and make what is left fit together."""

import re
from functools import partial
from pathlib import Path
from urllib.parse import quote

from svmcore.choices import CONTENTS, FILE, Choices, nearest

from ..upgrade import Files
from . import cells, contents, markdown, own_code

RELEASED = Path("homework/release")
_PRACTICE = CONTENTS.with_name("practice.ipynb")
_REVIEW = 14
_LINK = r"\[[^\[\]]*\]\([^()]*\)"
_WAY_ON = re.compile(
    rf"^(← {_LINK} · )?\[Contents\]\(README\.md\)( · (?P<next>{_LINK}) →)?$", re.MULTILINE
)
_ABOUT_THE_NEXT = re.compile(r"[^\n]*\bnext (\w+ )?chapters?\b[^\n]*\n+", re.IGNORECASE)
_TO_THE_EXAM = re.compile(r"(?m)^.*\(14_review\.ipynb#The-mock-exam\).*\n*")


def number_of(name: Path) -> int | None:
    """The number of a chapter's notebook: 5 for notebooks/05_dual.ipynb."""
    found = re.fullmatch(r"notebooks/([0-9]+)[^/]*\.ipynb", name.as_posix())
    return int(found[1]) if found else None


def set_of(name: Path) -> str | None:
    """The homework set that a released file belongs to."""
    is_inside = name.is_relative_to(RELEASED) and name != RELEASED
    return name.relative_to(RELEASED).parts[0] if is_inside else None


def is_cut(name: Path, choices: Choices) -> bool:
    """Whether the choices leave this file out."""
    if (number := number_of(name)) is not None:
        return not choices.has_chapter(number)
    if name == _PRACTICE:
        return not own_code.has_topics(choices)
    return (homework := set_of(name)) is not None and not choices.has_set(homework)


def check(choices: Choices, files: Files) -> None:
    """Refuse a chapter or a set that is not among the files."""
    numbers = sorted({n for n in map(number_of, files) if n is not None})
    sets = sorted({name for name in map(set_of, files) if name})
    where = f"In {(choices.folder or Path()) / FILE},"
    restore = "If you deleted it, `svmcore init` brings it back."
    for number in choices.chapters or []:
        if number not in numbers:
            raise ValueError(
                f"{where} `chapters` has {number}, but no notebook's name begins with that number. "
                f"The chapters are {', '.join(map(str, numbers))}. {restore}"
            )
    if _REVIEW in (choices.chapters or []) and not own_code.has_topics(choices):
        raise ValueError(
            f"{where} `chapters` has the review, {_REVIEW}, but no chapter with practice topics "
            "for it to ask about. Add such a chapter, or remove the review."
        )
    for name in choices.homework or []:
        if name not in sets:
            raise ValueError(
                f"{where} `homework` has {name!r}, but {RELEASED} has no such set."
                f"{nearest(name, sets)} {restore}"
            )


def _opening(name: Path, content: bytes) -> str:
    texts = cells.of_kind(
        cells.parse(name, cells.edited(name, content, cells.drop_private)), "markdown"
    )
    return cells.text_of(texts[0]) if texts else ""


def _row(name: Path, content: bytes) -> tuple[str, str]:
    """A notebook's title, and the question in bold under it."""
    if homework := set_of(name):
        return homework, ""
    opening = _opening(name, content).replace("|", "&#124;")
    title, question = re.search(r"(?m)^# (.+)", opening), re.search(r"(?m)^\*\*(.+)\*\*$", opening)
    return title[1].strip() if title else name.stem, question[1] if question else ""


def _contents(text: str, present: Files, choices: Choices) -> str:
    listed = {number_of(name) for name in chapters_in(text) if name in present}
    pages = (choices.pages.get(number) for number in choices.chapters or [] if number not in listed)
    wanted = [name for page in pages if (name := CONTENTS.with_name(f"{page}.ipynb")) in present]
    wanted += [
        name for name in present if choices.homework and name.name == f"{set_of(name)}.ipynb"
    ]
    text = contents.with_rows(text, {name: _row(name, present[name]) for name in wanted})
    text = contents.fitted(_without_exam(text, choices), partial(_is_gone, present))
    return contents.titled(text, choices.title) if choices.title else text


def _without_exam(text: str, choices: Choices) -> str:
    """Without the line that sends the reader to the mock exam, if its chapter is cut."""
    return text if choices.has_chapter(_REVIEW) else _TO_THE_EXAM.sub("", text)


def _is_gone(present: Files, target: Path) -> bool:
    return target.suffix == ".ipynb" and target not in present


def chapters_in(text: str) -> dict[Path, str]:
    """The chapters that a contents page lists, in order, each with its title there."""
    titles: dict[Path, str] = {}
    for words, target in markdown.links(text, CONTENTS):
        if number_of(target) is not None:
            titles.setdefault(target, words)
    return dict(sorted(titles.items()))


def _lead_on(notebook: cells.Notebook, name: Path, titles: dict[Path, str], add: bool) -> None:
    """Make the last line lead to the chapters before and after. With `add`, write a missing one."""
    order = list(titles)
    place = order.index(name)
    before, after = order[:place][-1:], order[place + 1 :][:1]
    line = " · ".join(
        [
            *(f"← [{titles[one]}]({quote(one.name)})" for one in before),
            "[Contents](README.md)",
            *(f"[{titles[one]}]({quote(one.name)}) →" for one in after),
        ]
    )

    def refitted(text: str) -> str:
        if not (old := _WAY_ON.search(text)):
            return text
        had = [target for _, target in markdown.links(old[0], name)]
        if had == [*before, CONTENTS, *after]:
            return text
        opening = text[: old.start()]
        if old["next"] and had[-1:] != after:
            opening = _ABOUT_THE_NEXT.sub("", opening)
        return opening + line + text[old.end() :]

    cells.rewrite(notebook, refitted)
    texts = map(cells.text_of, cells.of_kind(notebook, "markdown"))
    if add and not any(map(_WAY_ON.search, texts)):
        metadata = {"slideshow": {"slide_type": "skip"}}
        cell = {"cell_type": "markdown", "metadata": metadata, "source": [line]}
        has_ids = notebook.get("nbformat_minor", 0) >= 5
        notebook["cells"].append(cell | {"id": "way-on"} if has_ids else cell)


def fit(files: Files, choices: Choices, beside: Files | None = None) -> Files:
    """The files that the choices keep, with no link to a notebook that is not there.

    `beside` holds further notebooks, which are listed and linked to, but not returned.
    """
    present = {n: data for n, data in ((beside or {}) | files).items() if not is_cut(n, choices)}
    written = files[CONTENTS].decode("utf-8-sig").replace("\r\n", "\n")
    text = _contents(written, present, choices)
    titles, fitted = chapters_in(text), {}
    for name in files.keys() & present.keys():
        unlink = partial(markdown.unlinked, file=name, is_gone=partial(_is_gone, present))
        if name == CONTENTS:
            fitted[name] = files[name] if text == written else text.encode()
        elif name.suffix == ".md":
            fitted[name] = unlink(files[name].decode(errors="surrogateescape")).encode(
                errors="surrogateescape"
            )
        elif name.suffix == ".ipynb":
            edits = [] if choices.solutions else [cells.drop_solutions]
            if name in titles:
                edits.append(
                    partial(_lead_on, name=name, titles=titles, add=bool(choices.chapters))
                )
            if name == _PRACTICE:
                edits.append(partial(cells.rewrite, change=partial(_without_exam, choices=choices)))
            edits.append(partial(cells.rewrite, change=unlink))
            fitted[name] = cells.edited(name, files[name], *edits)
        else:
            fitted[name] = files[name]
    return dict(sorted(fitted.items()))


def unmet_needs(files: Files) -> list[str]:
    """A line for each chapter whose opening says "You need" a chapter that is not there."""
    names = [name for name in sorted(files) if number_of(name) is not None]
    lines, numbers = [], set(map(number_of, names))
    for name in names:
        sentence = re.search(r"You need [^.]*\bchapters? [^.]*\.", _opening(name, files[name]))
        spans = re.findall(r"(\d+)(?: to (\d+))?", sentence[0]) if sentence else []
        needed = {n for first, last in spans for n in range(int(first), int(last or first) + 1)}
        if sentence and (missing := sorted(needed - numbers)):
            cut = ", ".join(map(str, missing))
            lines.append(f"{name.name} needs what is cut ({cut}). It says: {sentence[0]}")
    return lines
