"""A course of two weeks, as an instructor would make it, with a marker in all that is private."""

import gzip
import io
import zipfile

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svmteach import course

SECRET = "zqxprivate"  # each marker begins with it, so that one search finds them all
CHOICES = f"""\
title = "SVMs in two weeks"  # {SECRET}-comment
chapters = [1, 20]
homework = ["hw2"]
solutions = false
material = ["mycourse"]
"""
MODULE = f'''\
from svmcore.drawing import Figure, Panel, Scene, controls
from svmcore.exercises import Part, Problem, exercise, expect, fields, topic


def street():
    def draw(width):
        return Scene([Panel((0, 1), (0, 1))], "A street.", readouts={{"half": f"{{width / 2:g}}"}})

    return Figure(draw, {{"width": controls.slider("width", 2, 8, 4, 2)}})


@exercise("M1", fields=[fields.number("width", "2/5")])
def width(answer):
    expect.number(answer, 2 / 5, [(1 / 5, "That is one side only.")])


@exercise("M2")
def doubling(answer):
    expect.function(answer, lambda x: 2 * x, lambda rng: (int(rng.integers(1, 9)),))


@topic(20, "Streets")
def street_width(draw):
    """The width of a street"""
    half = draw.integer(2, 40)
    working = [f"{SECRET}-working: twice {{half}}."]
    return Problem(
        {{"half": half}},
        [f"One side is {{half}} wide. How wide is the street?"],
        [Part("width", 2 * half, "There are two sides.", [(half, "That is one side.")])],
        [*working, "{SECRET}-topic"],
    )
'''
MASTER = f"### BEGIN SOLUTION\nanswer = '{SECRET}-master'\n### END SOLUTION"


def folded(solution):
    return new_markdown_cell(
        "<details><summary>Hint</summary>\n\nCount both sides.\n\n</details>\n"
        f"<details><summary>Solution</summary>\n\n{solution}\n\n</details>"
    )


def own_chapter():
    notes = {"slideshow": {"slide_type": "notes"}}
    cells = [
        new_markdown_cell(
            "# 20. Streets\n\n**How wide is a street?**\n\nYou need chapters 1 to 2. See "
            "[the dual](05_dual.ipynb#Recap), [hw1](../homework/release/hw1/hw1.ipynb) and "
            "[the table](widths.csv)."
        ),
        new_markdown_cell(f"{SECRET}-note: show [this](answers.csv).", metadata=notes),
        new_code_cell(f"print('{SECRET}-cell')", metadata={"tags": ["remove-cell"]}),
        new_code_cell(
            "import svmcore as svm\nfrom svmcore.figures import mycourse as figures",
            metadata={"tags": ["lecture"]},
        ),
        new_markdown_cell("## Streets"),
        new_code_cell("figures.street()", metadata={"tags": ["lecture"]}),
        new_code_cell('svm.ask("M1")'),
        folded(f"{SECRET}-fold"),
        new_code_cell('def double(x): ...\n\n\nsvm.check("M2", double)'),
        folded(f"```python\ndef double(x):\n    return 2 * x  # {SECRET}-code\n```"),
        new_code_cell("svm.study()"),
    ]
    kernel = {"name": "python3", "display_name": "Python 3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return new_notebook(cells=cells, metadata=metadata)


def make(home, choices=CHOICES):
    course.copy_to(home)
    master = nbformat.writes(new_notebook(cells=[new_code_cell(MASTER)]))
    for name, text in {
        "course.toml": choices,
        "mycourse.py": MODULE,
        "notebooks/20_streets.ipynb": nbformat.writes(own_chapter()),
        "notebooks/20_streets-Copy1.ipynb": nbformat.writes(new_notebook(metadata={"a": SECRET})),
        "notebooks/widths.csv": "width\n4\n",
        "notebooks/answers.csv": f"{SECRET}-beside",
        "notebooks/exam.ipynb": master,
        "docs/my-notes.md": f"# {SECRET}-docs",
        "homework/source/hw2/hw2.ipynb": master,
        "homework/release/hw1/data.txt": f"{SECRET}-held-back",
        "my-answers/svm-answers.json": f"{SECRET}-record",
        "roster.csv": f"{SECRET}-roster",
        ".git/packed-refs": f"{SECRET}-history",
    }.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, encoding="utf-8")
    return home


def _unpacked(name, content):
    yield name, content
    if content.startswith(b"\x1f\x8b"):
        yield from _unpacked(name, gzip.decompress(content))
    elif content.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for inner in archive.namelist():
                yield from _unpacked(f"{name}/{inner}", archive.read(inner))


def holding(folder, text):
    """The files that hold this text in any case, those inside archives too."""
    files = (path for path in folder.rglob("*") if path.is_file())
    inner = (one for path in files for one in _unpacked(str(path), path.read_bytes()))
    return [name for name, content in inner if text.lower().encode() in content.lower()]
