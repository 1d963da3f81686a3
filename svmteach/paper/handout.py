"""A notebook's slides, several to a page, from the outputs that are saved in it."""

import ast
import base64
import io
import mimetypes
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from urllib.parse import unquote

import nbformat
from bs4 import BeautifulSoup, Tag
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from PIL import Image

from .. import course
from . import typeset

_SCALE = 0.66  # of a figure's size on the screen; its smallest text then stays readable


def find(chapter: str, home: Path) -> Path:
    """The notebook that a number, a chapter's name or a path stands for."""
    if chapter.endswith(".ipynb"):
        return Path(chapter)
    folder = home / course.TOUR.parent
    paths = sorted(folder.glob("[0-9]*.ipynb"))
    if not paths:
        raise ValueError(f"{home} is not a copy of the course: there is no chapter in {folder}.")
    for path in paths:
        number, _, name = path.stem.partition("_")
        if chapter in (number, number.removeprefix("0"), name, path.stem):
            return path
    raise ValueError(
        f"There is no chapter {chapter!r}. Give a notebook's path, or the number or name of one "
        f"of these: {', '.join(path.stem for path in paths)}."
    )


def _without_footer(picture: str, about: NotebookNode) -> str:
    """A still without its last line, which says how to make it live."""
    if "footer" not in about:
        return picture
    image, file = Image.open(io.BytesIO(base64.b64decode(picture))), io.BytesIO()
    footer = round(about["footer"] * image.width / about["width"])
    image.crop((0, 0, image.width, image.height - footer)).save(file, "png")
    return base64.b64encode(file.getvalue()).decode()


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    for kind in ("image/png", "image/jpeg"):
        if kind in data:
            about = output.metadata.get(kind, {})
            width = f' width="{round(_SCALE * about["width"])}"' if "width" in about else ""
            source, words = escape(_without_footer(data[kind], about)), escape(about.get("alt", ""))
            return f'<img src="data:{kind};base64,{source}" alt="{words}"{width}>'
    if "image/svg+xml" in data:
        source = typeset.data_address("image/svg+xml", data["image/svg+xml"].encode())
        return f'<img src="{source}" alt="">'
    if "text/latex" in data:
        return f"<p>{escape(data['text/latex'])}</p>"
    if "text/markdown" in data:
        return typeset.markdown(data["text/markdown"])
    if "text/html" in data:
        return data["text/html"]
    if "application/vnd.jupyter.widget-view+json" in data:
        return "<p><i>This output is live, and can be seen only in Jupyter.</i></p>"
    if output.output_type == "error":
        text = f"{output.ename}: {output.evalue}"
    else:
        text = data.get("text/plain", output.get("text", ""))
    return f'<pre class="output">{escape(strip_ansi(text).rstrip())}</pre>'


def _only_draws(cell: NotebookNode) -> bool:
    """Whether the code is one call that gave a picture. That call is no part of the lesson."""
    if not any("image/png" in output.get("data", {}) for output in cell.outputs):
        return False
    try:
        steps = ast.parse(cell.source).body
    except SyntaxError:  # one of IPython's own commands
        return False
    return [type(s) for s in steps if not isinstance(s, ast.Import | ast.ImportFrom)] == [ast.Expr]


def _cell(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return typeset.markdown(cell.source, cell.get("attachments"))
    if cell.cell_type == "raw" or not cell.source.strip():
        return ""
    if cell.execution_count is None and not cell.outputs:
        raise ValueError(
            f"this cell has not been run:\n{cell.source}\nRun all cells, and save the notebook."
        )
    code = "" if _only_draws(cell) else typeset.markdown(f"````python\n{cell.source}\n````")
    return code + "".join(map(_output, cell.outputs))


def _slides(notebook: NotebookNode) -> Iterator[str]:
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in notebook.cells]
    if "slide" not in kinds:
        raise ValueError("no cell has the slide type `slide`.")
    html = ""
    for kind, cell in zip(kinds, notebook.cells, strict=True):
        if kind in ("slide", "subslide") and html:
            yield html
            html = ""
        if kind not in ("skip", "notes"):
            html += _cell(cell)
    if html:
        yield html


def _embed_pictures(slide: Tag, folder: Path) -> None:
    for picture in slide.select("img[src]:not([src^='data:'])"):
        address = str(picture["src"])
        file = folder / unquote(address)
        kind = mimetypes.guess_type(file)[0] or ""
        if not (kind.startswith("image/") and file.is_file()):
            raise ValueError(f"the picture {address} is not an image file on this computer.")
        picture["src"] = typeset.data_address(kind, file.read_bytes())


def _take_answers(slide: Tag) -> list[str]:
    """Letter a prediction's choices, and take their answers off the slide."""
    answers = []
    for index, choice in enumerate(slide.select("details.svm-choice:has(> summary)")):
        letter = f"({chr(ord('a') + index)}) "
        summary = choice.select("summary")[0].extract()
        answers.append(letter + re.sub("</?p>", "", choice.decode_contents()).strip())
        summary.name, summary["class"] = "p", "choice"
        summary.insert(0, letter)
        choice.replace_with(summary)
    return answers


def _body(notebook: NotebookNode, folder: Path) -> tuple[str, str]:
    """The first heading, and the HTML."""
    title, slides, answers = "", [], []
    for number, html in enumerate(_slides(notebook), start=1):
        slide = BeautifulSoup(html, "html.parser")
        _embed_pictures(slide, folder)
        if taken := _take_answers(slide):
            answers.append(f"<p><b>Slide {number}.</b> {' '.join(taken)}</p>")
        for fold in slide.select("details"):
            fold["open"] = ""
        for link in slide.select("a:not([href^='http'])"):
            link.unwrap()
        title = title or (slide.h1.get_text() if slide.h1 else "")
        label = f'<span class="number">{number}</span>'
        slides.append(f'<section class="slide">{label}{slide}</section>')
    heading = "<h2>Answers to the predictions</h2>" if answers else ""
    return title, f"<main>{''.join(slides)}</main><footer>{heading}{''.join(answers)}</footer>"


def write(chapter: str, folder: Path, home: Path = course.HOME) -> Path:
    """Save the handout in `folder`, under the notebook's name."""
    path = find(chapter, home)
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} cannot be read as a notebook: {error}") from error
    try:
        title, body = _body(notebook, path.parent)
    except ValueError as error:
        raise ValueError(f"In {path}, {error}") from error
    page = typeset.page(title or path.stem, body, "handout")
    return typeset.save(folder, {f"{path.stem}.html": page})[0]
