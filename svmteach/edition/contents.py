"""Make the contents page fit the chapters and the homework sets that are left."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from urllib.parse import quote

from svmcore.choices import CONTENTS

from .markdown import links, unlinked

_ONE_OF_SEVERAL = re.compile(r"\[[^\[\]]*\]\([^()]*\)(, )?")
_FOR_TEACHERS = re.compile(r"\n*^Teaching from the course\?.*(\n.+)*", re.MULTILINE)


def _targets(text: str) -> list[Path]:
    return [target for _, target in links(text, CONTENTS)]


def _is_row(line: str) -> bool:
    return line.startswith("|") and any(name.suffix == ".ipynb" for name in _targets(line))


def _row(line: str, is_gone: Callable[[Path], bool]) -> str:
    """A row without the notebooks that are gone, or nothing if it is about those alone."""
    cells = line.split("|")
    place = next((index for index, cell in enumerate(cells) if _targets(cell)), 0)
    gone = [is_gone(target) for target in _targets(cells[place])]
    if not any(gone):
        return line
    if all(gone):
        return ""
    left = _ONE_OF_SEVERAL.sub(
        lambda link: "" if any(map(is_gone, _targets(link[0]))) else link[0], cells[place]
    )
    cells[place] = f" {left.strip(', ')} "
    return "|".join(cells)


def _anchor(section: str) -> str:
    return "#" + section.partition("\n")[0].lstrip("# ").strip().replace(" ", "-").lower()


def fitted(text: str, is_gone: Callable[[Path], bool]) -> str:
    """Without the rows of what is gone, and without a route that has no row left."""
    sections, dropped = [], []
    for section in re.split(r"(?m)^(?=## )", text):
        lines = section.splitlines(keepends=True)
        left = [_row(line, is_gone) if _is_row(line) else line for line in lines]
        if section.startswith("## ") and any(map(_is_row, lines)) and not any(map(_is_row, left)):
            dropped.append(_anchor(section))
        else:
            sections.append("".join(left))
    text = "".join(sections)
    for anchor in map(re.escape, dropped):
        text = re.sub(rf"(?mi)^[-*] .*\]\({anchor}\).*\n", "", text)
        text = re.sub(rf"(?i)\[([^\[\]]*)\]\({anchor}\)", r"\1", text)
    return unlinked(text, CONTENTS, is_gone)


def _address(name: Path) -> str:
    return quote(name.name if name.parent == CONTENTS.parent else f"../{name.as_posix()}")


def with_rows(text: str, rows: Mapping[Path, tuple[str, str]]) -> str:
    """With a row, of a title and a line about it, for each of these notebooks that has none."""
    for name, (title, about) in sorted(rows.items()):
        if name in _targets(text):
            continue
        link, lines = f"[{title}]({_address(name)})", text.rstrip("\n").split("\n")
        table = _table_of_kind(lines, name)
        if not table:
            heading = "Homework" if name.parts[0] == "homework" else "More chapters"
            lines += ["", f"## {heading}", "", "| Notebook | About |", "|---|---|"]
            lines.append(f"| {link} | {about} |")
        else:
            before = [index for index in table if _targets(lines[index])[0] < name]
            width = lines[table[0]].count("|") - 1
            cells = [link, about, *("" for _ in range(width))][:width]
            lines.insert(before[-1] + 1 if before else table[0], f"| {' | '.join(cells)} |")
        text = "\n".join(lines) + "\n"
    return text


def _table_of_kind(lines: list[str], name: Path) -> list[int]:
    """The rows of the first table that lists chapters, or homework, as `name` is."""
    table: list[int] = []
    for index, line in enumerate(lines):
        if _is_row(line) and _targets(line)[0].parts[0] == name.parts[0]:
            table.append(index)
        elif table and not line.startswith("|"):
            break
    return table


def titled(text: str, title: str) -> str:
    """With this title as its first heading."""
    return re.sub(r"(?m)^# .*", lambda _: f"# {title}", text, count=1)


def for_students(text: str) -> str:
    """Without the way into the instructor's manual."""
    return _FOR_TEACHERS.sub("", text)
