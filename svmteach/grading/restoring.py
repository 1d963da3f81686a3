"""Put a student's work back into the template, whatever became of its cells."""

import copy
import json
import re
from collections import defaultdict

from nbformat import NotebookNode, v4
from nbgrader.utils import compute_checksum

from lessonkit.draws import normalised

from .records import digest

OPENING = "# Added for grading."
_MISSING = "This cell was missing from the submission. Look for the answer in the cells nearby."
_ELSEWHERE = "This box was empty. Look for the answer in the cells that the student added."
_NOT_RUN = "pass  # installing is not run in grading: "
_INSTALL = re.compile(
    r"^([ \t]*)((?:[!%].*?\b|)(?:pip3?|conda|mamba|micromamba|uv|apt|apt-get) +(?:-\S+ +)*"
    r"(?:install|uninstall|remove|update|upgrade|add)\b(?:.*\\\n)*.*)",
    re.MULTILINE,
)
_SENTENCE = re.compile(r"(?:\b[^\W\d_]+[,.:;]? +){6}[^\W\d_]")  # seven words in a row
_NEW = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}
Cells = list[NotebookNode]


def label(cell: NotebookNode) -> dict:
    """What nbgrader knows of a cell. It is empty for a cell that a student added."""
    found = cell.get("metadata", {}).get("nbgrader")
    return found if isinstance(found, dict) else {}


def cell_name(cell: NotebookNode) -> str:
    return str(label(cell).get("grade_id", ""))


def _is_answer(cell: NotebookNode) -> bool:
    return bool(label(cell).get("solution"))


def _is_written(cell: NotebookNode) -> bool:
    return _is_answer(cell) and cell.cell_type == "markdown"


def _is_unchanged(cell: NotebookNode, original: NotebookNode) -> bool:
    if cell.source.strip() == original.source.strip():
        return True
    if _is_answer(original) and cell.source.removeprefix("# ") in ("", _MISSING, _ELSEWHERE):
        return True
    # The checksum vouches for a cell that was handed out in other words, or with another phrase.
    return bool(cell_name(cell)) and label(cell).get("checksum") == compute_checksum(cell)


def _filled(blank: NotebookNode, *works: NotebookNode) -> NotebookNode:
    """Only text and pasted pictures are taken from a submission: never its metadata."""
    cell, sources, pictures = copy.deepcopy(blank), [], dict[str, dict]()
    for work in works:
        source = work.source
        for name, picture in (work.get("attachments") or {}).items():
            free = f"{len(pictures)}-{name}" if name in pictures else name  # all are image.png
            source = source.replace(f"attachment:{name}", f"attachment:{free}")
            pictures[free] = picture
        sources.append(source)
    cell.source = "\n\n".join(sources)
    if cell.cell_type == "markdown" and pictures:
        cell.attachments = pictures
    if cell.cell_type == "code":
        cell.source = _INSTALL.sub(
            lambda found: found[1] + _NOT_RUN + found[2].replace("\\\n", " "), cell.source
        )
    return cell


def _as_added(cell: NotebookNode) -> Cells:
    return [_filled(_NEW[cell.cell_type](), cell)] if cell.source.strip() else []


def _place(cell: NotebookNode, template: Cells, after: int) -> int | None:
    """Which of the template's cells this is, by name or else by its unchanged text."""
    names = cell_name(cell), cell.get("id"), cell.get("metadata", {}).get("id")
    for index, original in enumerate(template):
        if cell_name(original) and cell_name(original) in names:
            return index
    text = cell.source.strip()
    same = (i for i, original in enumerate(template) if original.source.strip() == text)
    # Empty boxes all read alike, so one is known only by the cell before it.
    return next(
        (i for i in same if i == after + 1 or i > after and not _is_answer(template[i])), None
    )


def _locate(template: Cells, cells: Cells) -> dict[int, list[int]]:
    """For each cell of the template, the positions of its copies."""
    found, last = defaultdict(list), -1
    for position, cell in enumerate(cells):
        if (index := _place(cell, template, last)) is not None:
            last = last if index in found else index
            found[index].append(position)
    return found


def _choose(template: Cells, cells: Cells, found: dict[int, list[int]]) -> dict[int, int]:
    """The one copy of each cell that counts. For an answer, it is what the next test saw."""
    chosen, end = {}, len(cells)
    for index in sorted(found, reverse=True):
        original, positions = template[index], found[index]
        if _is_answer(original):
            changed = [p for p in positions if not _is_unchanged(cells[p], original)]
            in_time = [p for p in changed if p < end]
            chosen[index] = (in_time[-1:] or changed or positions)[0]
        else:
            first_made = [p for p in positions if cells[p].get("id") == cell_name(original)]
            chosen[index] = end = (first_made or positions)[0]
    return chosen


def _added(template: Cells, cells: Cells, found: dict[int, list[int]]) -> tuple[dict, dict]:
    """The student's work: in each answer's own cell, and in other cells by the one they follow."""
    chosen = _choose(template, cells, found)
    places = {position: index for index in found for position in found[index]}
    inside, added, last = defaultdict(list), defaultdict[int, Cells](list), -1
    for position, cell in enumerate(cells):
        index = places.get(position)
        if index is None:
            added[last] += _as_added(cell)
            continue
        original, counts = template[index], chosen[index] == position
        if _is_unchanged(cell, original):
            pass
        elif _is_written(original) or (_is_answer(original) and counts):
            inside[index].append(cell)
        else:
            added[last] += _as_added(cell)
        # A copy that is far from its place must not draw the cells after it there.
        if index == last + 1 or (counts and not (_is_answer(original) and len(found[index]) > 1)):
            last = index
    return inside, added


def _adopt(template: Cells, index: int, added: dict[int, Cells], is_missing: bool) -> Cells:
    """Take the cells beside an empty or missing box that must be its answer."""
    beside = added[index - 1] + added[index]
    if _is_written(template[index]):
        taken = [cell for cell in beside if cell.cell_type != "code"]
    else:
        taken = [cell for cell in beside if cell.cell_type == "code"][-1:] if is_missing else []
    # The rest goes before a retyped answer, but after three dots, which would undo it.
    rest = [cell for cell in beside if not any(cell is one for one in taken)]
    is_retyped = taken and not _is_written(template[index])
    added[index - 1], added[index] = (rest, []) if is_retyped else ([], rest)
    return taken


def _has_prose(cell: NotebookNode) -> bool:
    """Whether this code holds a sentence, as a comment or to be printed."""
    return any(_SENTENCE.search(line) for line in cell.source.splitlines() if _NOT_RUN not in line)


def _is_answered_in_code(box: NotebookNode, answers: Cells) -> bool:
    """Whether a comment in another answer names this question, as "# 1c: ..." does."""
    question = re.escape(cell_name(box).removeprefix("written-"))
    return any(
        re.search(rf"#.*\b{question}\b", cell.source) and _has_prose(cell)
        for cell in answers
        if cell.cell_type == "code"
    )


def restore(template: NotebookNode, submitted: NotebookNode) -> tuple[NotebookNode, list[str]]:
    """The template with the student's answers and added cells, and notes on what was amiss."""
    originals, cells = template.cells, submitted.cells
    found = dict(_locate(originals, cells))
    inside, added = _added(originals, cells, found)
    amiss: dict[str, list[str]] = defaultdict(list)
    for index, original in enumerate(originals):
        copies = [cells[position] for position in found.get(index, [])]
        is_empty = _is_answer(original) and not inside[index]
        if is_empty:
            inside[index] = _adopt(originals, index, added, is_missing=not copies)
        edited = not all(_is_unchanged(cell, original) for cell in copies)
        for fault, happened in {
            "cells missing": not copies and not inside[index],
            "cells copied": len(copies) > 1,
            "cells changed in type": any(work.cell_type != original.cell_type for work in copies),
            "cells edited though locked": edited and not _is_answer(original),
            "answers found beside their cells": is_empty and copies and inside[index],
        }.items():
            if happened and cell_name(original):
                amiss[fault].append(cell_name(original))

    has_loose_text = any(
        cell.cell_type != "code" or _has_prose(cell)
        for index in added
        if index < 0 or not _is_written(originals[index])
        for cell in added[index]
    )
    answers = [cell for index in inside for cell in inside[index]]
    notebook = copy.deepcopy(template)
    blanks, notebook.cells, notebook.nbformat_minor = notebook.cells, added[-1], v4.nbformat_minor
    for index, cell in enumerate(blanks):
        if inside[index]:
            cell = _filled(cell, *inside[index])
        elif _is_answer(cell) and index not in found:  # its three dots would undo a retyped answer
            cell.source = f"# {_MISSING}" if cell.cell_type == "code" else _MISSING
        elif _is_written(cell) and (
            added[index] or has_loose_text or _is_answered_in_code(cell, answers)
        ):
            cell.source = _ELSEWHERE  # so a person looks, and it does not score 0 unseen
            amiss["answers that may be in added cells"].append(cell_name(cell))
        notebook.cells += [cell, *added[index]]

    locked = [index for index, cell in enumerate(originals) if not _is_answer(cell)]
    kept = [
        i for i in locked if any(cells[p].source == originals[i].source for p in found.get(i, []))
    ]
    if len(kept) < len(locked) / 2:
        return notebook, ["this does not look like the notebook of this set"]
    notes = [
        f"{fault}: {', '.join(names[:4])}{' and others' if len(names) > 4 else ''}"
        for fault, names in amiss.items()
    ]
    if any(_NOT_RUN in cell.source for cell in notebook.cells):
        notes.append("a command that installs software was not run")
    return notebook, notes


def work_by_cell(template: NotebookNode, notebook: NotebookNode) -> dict[str, str]:
    """For each cell that takes a mark or a comment, a digest of the work that it is about.

    The notebook may be a submission, or what nbgrader made of one.
    """
    locked = {cell_name(cell): cell for cell in template.cells if not _is_answer(cell)}
    cells = [c for c in notebook.cells if not c.source.startswith(OPENING)]
    cells = [locked.get(cell_name(c), c) if cell_name(c) else c for c in cells]
    cells = restore(template, NotebookNode(cells=cells))[0].cells
    loose = [cell for cell in cells if not label(cell)]
    work: dict[str, Cells] = {}
    current = since_last_test = list[NotebookNode]()
    for cell in cells:
        is_marked = label(cell).get("grade") or label(cell).get("task")
        if _is_answer(cell) and is_marked:
            points_away = cell.source in (_MISSING, _ELSEWHERE)
            current = work[cell_name(cell)] = [cell, *loose] if points_away else [cell]
        elif not label(cell):
            current.append(cell)
        else:
            current = work[cell_name(cell)] = since_last_test
            if _is_answer(cell):
                current.append(cell)
            if is_marked:
                current = since_last_test = []
    return {
        name: digest(json.dumps([(c.source, c.get("attachments")) for c in part]).encode())
        for name, part in work.items()
    }


def typed(notebook: NotebookNode, variable: str) -> str:
    """What the notebook last assigns to STUDENT_ID or COURSE_PHRASE, without running it."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    values = re.findall(rf"""^{variable}\s*=\s*(?:"(.*?)"|'(.*?)'|(\d+))""", code, re.MULTILINE)
    return normalised("".join(values[-1])) if values else ""
