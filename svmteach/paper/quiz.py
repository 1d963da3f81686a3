"""Several versions of a paper on the practice topics, each with a worked key."""

import random
import string
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

from lessonkit.drawing.render import still
from lessonkit.practice.exam_paper import MARKS
from lessonkit.practice.problems import Part, Problem, Seed
from lessonkit.practice.tex import tex
from svmcore.exercises.topics import all_topics, find_topic

from . import typeset

LETTERS = string.ascii_uppercase
MOST_QUESTIONS = 60
_ATTEMPTS = 200  # to find a question that is not yet on any paper

Drawn = tuple[str, Seed, Problem]  # the topic, and the seed that `practice` takes


def _look(problem: Problem) -> tuple[str, ...]:
    """All that a student sees of it."""
    return (*problem.text, problem.picture(False).description if problem.picture else "")


def draw(topics: Sequence[str], versions: int, seed: int) -> list[list[Drawn]]:
    """The questions of each version. No question appears twice."""
    if not 1 <= versions <= len(LETTERS):
        raise ValueError(f"--versions must be from 1 to {len(LETTERS)}, not {versions}.")
    if len(topics) > MOST_QUESTIONS:
        raise ValueError(f"A paper has at most {MOST_QUESTIONS} questions, not {len(topics)}.")
    names = [find_topic(topic).name for topic in topics]
    rng = random.Random(seed)
    seen: dict[str, set[tuple[str, ...]]] = {name: set() for name in names}

    def fresh(name: str) -> Drawn:
        for attempt in range(2 * _ATTEMPTS):
            number = int(rng.random() * 1_000_000)  # `random` alone is the same in every Python
            own = number if attempt < _ATTEMPTS else f"v{number}"  # the varied series has more
            problem = all_topics()[name].problem(own)
            if (look := _look(problem)) not in seen[name]:
                seen[name].add(look)
                return name, own, problem
        raise ValueError(
            f"The topic {name} gave only {len(seen[name])} different questions, and these papers "
            f"need {versions * names.count(name)}. Ask for fewer versions."
        )

    return [[fresh(name) for name in names] for _ in range(versions)]


def _picture(problem: Problem, solved: bool) -> str:
    if not problem.picture:
        return ""
    scene = replace(problem.picture(solved), hint="")
    source = typeset.data_address("image/svg+xml", still.document(scene, "svg"))
    width = round(0.8 * still.width(scene))
    return f'<img src="{source}" alt="{escape(scene.description)}" width="{width}">'


def _paragraphs(texts: Sequence[str]) -> str:
    return typeset.markdown("\n\n".join(texts))


def _blank(part: Part) -> str:
    if part.options:
        how = "circle all that apply" if part.is_set else "circle one"
        options = "".join(f"<span>{escape(option)}</span>" for option in part.options)
        return f'<p class="options"><b>{escape(part.name)}</b> ({how}): {options}</p>'
    return f'<p class="blank"><b>{escape(part.name)}</b> =</p>'


def _right(part: Part) -> str:
    """The answer, as HTML with TeX."""
    if part.is_set:
        return escape(", ".join(option for option in part.options if option in part.right))
    if part.options:
        return escape(part.right)
    if part.symbols:
        import sympy

        from svmcore.exercises import read

        return escape(f"${sympy.latex(read.formula(part.right, part.symbols))}$")
    return escape(f"${tex(part.right)}$")


def _question(number: int, problem: Problem) -> str:
    # Handwriting needs more room than print, and a long solution more than a short one.
    room = min(max(len("".join(problem.solution)) // 9, 40), 90)
    return (
        f'<section class="question"><h2>Question {number}<span>{MARKS} marks</span></h2>'
        f"{_paragraphs(problem.text)}"
        f'<div class="row">{_picture(problem, False)}'
        f'<div class="room" style="min-height: {room}mm">Working</div></div>'
        f'<div class="answers">{"".join(map(_blank, problem.parts))}</div></section>'
    )


def _worked(number: int, drawn: Drawn) -> str:
    name, seed, problem = drawn
    count = len(problem.parts)
    marks = f"{MARKS} marks" + (f", {MARKS / count:.3g} for each part" if count > 1 else "")
    answers = "".join(f"<p><b>{escape(p.name)}</b>: {_right(p)}</p>" for p in problem.parts)
    return (
        f'<section class="question"><h2>Question {number} ({marks})'
        f'<code>svm.practice("{name}", seed={escape(repr(seed))})</code></h2>'
        f'<div class="asked">{_paragraphs(problem.text)}</div><div class="answers">{answers}</div>'
        f'<div class="row"><div>{_paragraphs(problem.solution)}</div>'
        f"{_picture(problem, True)}</div></section>"
    )


def write(folder: Path, topics: Sequence[str], versions: int, seed: int, title: str) -> list[Path]:
    """Save paper-A.html, key-A.html and so on in `folder`."""
    if str(folder) in all_topics() and not folder.is_dir():
        raise ValueError(f"{folder} is a topic. Name the folder first, and then the topics.")
    pages, heading = {}, f'<h1 class="mathjax_ignore">{escape(title)}'
    for letter, questions in zip(LETTERS, draw(topics, versions, seed), strict=False):
        numbered = list(enumerate(questions, start=1))
        pages[f"paper-{letter}.html"] = typeset.page(
            f"{title}, version {letter}",
            f"{heading}<span>Version {letter}</span></h1>"
            '<div class="answers"><p class="blank">Name</p><p class="blank">Student ID</p></div>'
            f"<p>There are {MARKS * len(questions)} marks in all. Show your working. "
            "Give exact values, or three significant figures.</p>"
            + "".join(_question(number, problem) for number, (*_, problem) in numbered),
            "paper",
        )
        pages[f"key-{letter}.html"] = typeset.page(
            f"{title}, key to version {letter}",
            f"{heading}<span>Key to version {letter}</span></h1>"
            f"<p>The same topics with <code>--seed {seed}</code> give this paper again.</p>"
            + "".join(_worked(*question) for question in numbered),
            "key",
        )
    return typeset.save(folder, pages)
