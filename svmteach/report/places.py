"""Where the notebooks set each exercise and teach each topic, and the figure that goes with it."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from lessonkit.answers.registry import tidy_name
from lessonkit.practice.places import title_of
from lessonkit.practice.problems import Topic
from svmcore.choices import Choices

from ..edition import fitting

_HEADING = re.compile(r"^(#{1,3}) +(.+?)\s*$", re.MULTILINE)
_CODE_BLOCK = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_EXERCISE = re.compile(r"""\b(?:ask|check)\(\s*["']([^"']+)["']""")
_FIGURE = re.compile(r"\bfigures\.\w+\(|\bFigure\(|\bexplore\(")


class Figure(NamedTuple):
    notebook: str
    heading: str
    code: str  # the last line of its cell
    still: str  # a PNG in base 64, if the notebook has saved one


@dataclass(frozen=True)
class Place:
    title: str
    figure: Figure | None


class _Spot(NamedTuple):
    cell: int
    section: str  # the heading of the second level above it
    heading: str  # the nearest, down to the third level


def _figure(cell: dict[str, Any], notebook: str, heading: str) -> Figure | None:
    code = "".join(cell["source"]).strip()
    images = (output.get("data", {}).get("image/png", "") for output in cell.get("outputs", ()))
    still = "".join(next(filter(None, images), ""))
    if code and (still or _FIGURE.search(code)):
        return Figure(notebook, heading, code.splitlines()[-1].strip(), still)
    return None


class _Chapter:
    def __init__(self, path: Path) -> None:
        self.exercises: dict[str, _Spot] = {}
        self.headings: dict[str, _Spot] = {}
        self._figures: dict[_Spot, Figure] = {}
        section = heading = ""
        for index, cell in enumerate(json.loads(path.read_bytes())["cells"]):
            text = "".join(cell["source"])
            if cell["cell_type"] == "markdown":
                for level, heading in _HEADING.findall(_CODE_BLOCK.sub("", text)):
                    section = section if level == "###" else heading
                    self.headings.setdefault(heading, _Spot(index, section, heading))
            elif cell["cell_type"] == "code":
                spot = _Spot(index, section, heading)
                if names := _EXERCISE.findall(text):
                    self.exercises |= dict.fromkeys(map(tidy_name, names), spot)
                elif figure := _figure(cell, path.name, heading):
                    self._figures[spot] = figure

    def figure_for(self, place: _Spot) -> Figure | None:
        """One under the same heading, or in the same section, or else the last that came before."""

        def distance(spot: _Spot) -> tuple[bool, bool, bool, bool, int]:
            return (
                spot.section != place.section,
                spot.heading != place.heading,
                spot.section != place.section and spot.section.endswith("(optional)"),
                spot.cell > place.cell,
                abs(spot.cell - place.cell),
            )

        return self._figures[min(self._figures, key=distance)] if self._figures else None


class Places:
    """The course's `exercises` and `topics`, by name and in the order of the chapters."""

    def __init__(self, home: Path, chosen: Choices, topics: Iterable[Topic]) -> None:
        self.exercises: dict[str, Place] = {}
        self.topics: dict[str, Place] = {}
        chapters: list[tuple[int | None, _Chapter]] = []
        for path in sorted(home.glob("notebooks/[!.]*.ipynb")):
            if fitting.is_cut(name := path.relative_to(home), chosen):
                continue
            try:
                chapters.append((fitting.number_of(name), chapter := _Chapter(path)))
            except (ValueError, LookupError, TypeError):
                raise ValueError(f"{path} is damaged: it is not a readable notebook.") from None
            for number, spot in chapter.exercises.items():
                self.exercises.setdefault(number, Place(spot.heading, chapter.figure_for(spot)))
        for topic in topics:
            figures = (
                chapter.figure_for(chapter.headings[topic.section])
                for number, chapter in chapters
                if number == topic.chapter and topic.section in chapter.headings
            )
            self.topics[topic.name] = Place(title_of(topic), next(figures, None))
