"""What a student gets back: their work and its marks, with no test's code and no traceback."""

import re
import sys
import tempfile
from functools import lru_cache
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote

from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode, from_dict

from .formulas import mathml
from .gradebook import Marks, questions
from .pages import page
from .pictures import attach, handed_in, is_picture, key_of
from .restoring import OPENING, cell_name, label

_INSTRUCTIONS = ("how", "handing-in", "summary")
_PICTURES = ("image/png", "image/jpeg")
_WARNING = re.compile(r"^\S.*?:\d+: (\w*Warning: .*)(?:\n  .*)?", re.MULTILINE)  # quotes a line
_VERDICT = re.compile(r"[✓✗○] Question [^:]+: ")


def _without_paths(text: str, folder: Path) -> str:
    places = [folder, sys.prefix, sys.base_prefix, Path(__file__).parents[2], Path.home()]
    for place in map(str, [*places, tempfile.gettempdir()]):
        if len(Path(place).parts) > 1:
            spellings = f"{re.escape(place)}|{re.escape(repr(place)[1:-1])}"
            text = re.sub(rf"""(?:{spellings})(?:[^\s'"]*[/\\])?""", "…/", text)
    return _WARNING.sub(r"\1", strip_ansi(text))


def _output(kind: str, **fields: object) -> NotebookNode:
    return from_dict({"output_type": kind, **fields})  # nbformat's own makers validate, slowly


def failure(cell: NotebookNode) -> str:
    """Why a cell failed, in a sentence or two, or "" if it did not."""
    errors = [output for output in cell.get("outputs", []) if output.output_type == "error"]
    if not errors:
        return ""
    if any(error.ename == "CellTimeoutError" for error in errors):
        return "The cell ran out of time."
    kind, message = errors[0].ename, errors[0].evalue.strip()
    if found := _VERDICT.match(message):
        rest = message[found.end() :]
        return "Not answered." if message[0] == "○" else rest.removeprefix("not yet right. ")
    first = message.partition("\n")[0][:300]
    if kind == "AssertionError" and label(cell).get("grade"):
        return f"A further test failed: {first}." if first else "A further test failed."
    return f"{kind}: {first}"


def without_secrets(cell: NotebookNode, folder: Path) -> tuple[str, list[NotebookNode]]:
    """A code cell's source, unless it is a test, and its outputs as plain text and pictures."""
    outputs = []
    for output in cell.outputs:
        data = output.get("data", {})
        if pictures := {kind: data[kind] for kind in _PICTURES if kind in data}:
            outputs.append(_output("display_data", data=pictures, metadata={}))
        elif text := output.get("text") or data.get("text/plain"):
            outputs.append(
                _output("stream", name="stdout", text=_without_paths(text[:20_000], folder))
            )
    if why := failure(cell):
        outputs.append(_output("stream", name="stdout", text=_without_paths(why, folder)))
    is_test = label(cell).get("grade") and not label(cell).get("solution")
    return "" if is_test else cell.source, outputs


def _literal(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|$~&])", r"\\\1", text).replace("\n", " ")


def _text(source: str, kind: str = "") -> NotebookNode:
    return NotebookNode(
        cell_type="markdown", source=source, metadata={"tags": [kind] if kind else []}
    )


def _comment(text: str) -> NotebookNode:
    """A raw cell, so that no viewer takes "$5 and $6" for a formula."""
    return NotebookNode(cell_type="raw", source=f"Comment. {text}", metadata={})


def _files(files: dict[str, Path], cells: list[NotebookNode]) -> NotebookNode:
    """A list of what came beside the notebook, with the pictures that no answer has shown."""
    attached = {name for cell in cells for name in cell.get("attachments", {})}
    shown = {path.read_bytes() for name, path in files.items() if key_of(name) in attached}
    cell = _text(f"**Handed in beside the notebook:** {_literal(', '.join(files))}")
    for name, path in files.items():
        if is_picture(path) and (content := path.read_bytes()) not in shown:
            shown.add(content)
            cell.source += f"\n\n![]({quote(name)})"
    attach(cell, files)
    return cell


def _code(source: str, outputs: list[NotebookNode]) -> NotebookNode:
    return NotebookNode(
        cell_type="code", source=source, outputs=outputs, execution_count=None, metadata={}
    )


def _heading(graded: NotebookNode, marks: Marks, student: str) -> str:
    asked = questions(graded)
    scores = ["–" if marks.waits(q.cell) else f"{marks.score(q.cell):g}" for q in asked]
    rows = [
        ["Question", *(_literal(question.title) for question in asked)],
        ["-"] * (len(asked) + 1),
        ["Marks", *scores],
        ["Out of", *(f"{question.points:g}" for question in asked)],
    ]
    total = f"{marks.total:g} of {sum(question.points for question in asked):g} marks"
    if marks.penalty:
        total += f", after {marks.penalty:g} off for lateness"
    if "–" in scores:
        total += ", with written answers still to be marked"
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return f"# Feedback for {_literal(student)}\n\n**{total}.**\n\n{table}"


def for_student(graded: NotebookNode, marks: Marks, student: str, folder: Path) -> NotebookNode:
    """The feedback, as a notebook to read."""
    cells = [_text(_heading(graded, marks, student))]
    asked = {question.cell: question for question in questions(graded)}
    files = handed_in(graded, folder, student)
    for cell in graded.cells:
        name, is_theirs = cell_name(cell), label(cell).get("solution") or not label(cell)
        if name in _INSTRUCTIONS or cell.source.startswith(OPENING):
            continue
        if cell.cell_type != "code":
            cells.append(_text(cell.source, "answer" if is_theirs else ""))
            if cell.get("attachments"):
                cells[-1].attachments = cell.attachments
            attach(cells[-1], files)
        else:
            source, outputs = without_secrets(cell, folder)
            if name in asked:  # the verdict goes with the mark
                outputs = outputs[:-1] if failure(cell) else outputs
                outputs = [o for o in outputs if not _VERDICT.match(o.get("text", ""))]
            if is_theirs or outputs:
                cells.append(_code(source if is_theirs else "", outputs))
        if question := asked.get(name):
            score, why = marks.score(name), _literal(_without_paths(failure(cell), folder))
            if question.by_hand and marks.automatic.get(name) == 0 and not marks.is_manual(name):
                why = "Not answered."
            said = "not marked yet" if marks.waits(name) else f"{score:g} of {question.points:g}"
            kind = "waiting" if marks.waits(name) else "lost" if score < question.points else "full"
            by_hand = " Marked by hand." if not question.by_hand and marks.is_manual(name) else ""
            cells.append(_text(f"**{_literal(question.title)}: {said}.** {why}{by_hand}", kind))
        if comment := marks.comments.get(name):
            cells.append(_comment(comment))
    if files:
        cells.append(_files(files, cells))
    metadata = {"kernelspec": graded.metadata.kernelspec} if "kernelspec" in graded.metadata else {}
    return NotebookNode(cells=cells, metadata=metadata, nbformat=4, nbformat_minor=4)


class _Renderer(IPythonRenderer):
    """Markdown in which HTML stays text."""

    def __init__(self, attachments: dict) -> None:
        super().__init__(escape=True, allow_harmful_protocols=False, exclude_anchor_links=True)
        self.pictures = attachments

    def inline_math(self, body: str) -> str:
        return mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")

    def image(self, text: str, url: str, title: str | None = None) -> str:
        name = url.removeprefix("attachment:")
        if picture := self.pictures.get(name) or self.pictures.get(unquote(name)):
            url = "data:{};base64,{}".format(*next(iter(picture.items())))
        elif not url.startswith("data:image/"):
            return f"[The picture {escape(name)} was not handed in.]"
        return f'<img src="{escape(url)}" alt="A picture in the answer">'


@lru_cache(maxsize=256)  # the questions are the same on every page
def _markdown(source: str) -> str:
    return MarkdownWithMath(_Renderer({})).render(source)


def _html(cell: NotebookNode) -> str:
    if cell.cell_type == "raw":
        return f'<section class="comment"><p>{escape(cell.source)}</p></section>'
    if cell.cell_type == "markdown":
        pictures = cell.get("attachments")
        render = MarkdownWithMath(_Renderer(pictures)).render if pictures else _markdown
        return f'<section class="{"".join(cell.metadata["tags"])}">{render(cell.source)}</section>'
    parts = [f'<pre class="code">{escape(cell.source)}</pre>'] if cell.source else []
    for output in cell.outputs:
        if output.output_type == "stream":
            parts.append(f"<pre>{escape(output.text)}</pre>")
        else:
            address = "data:{};base64,{}".format(*next(iter(output.data.items())))
            parts.append(f'<img src="{escape(address)}" alt="A plot that the notebook drew">')
    return "".join(parts)


def as_page(feedback: NotebookNode, title: str) -> str:
    """One file that runs no script and loads nothing."""
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
    head = f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    return page(title, "\n".join(map(_html, feedback.cells)), head)
