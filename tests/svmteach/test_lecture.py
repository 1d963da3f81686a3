"""The one-lecture deck, and the lecture plans in docs/teaching.md."""

import os
import re
import subprocess
import sys
import zipfile

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder
from nbformat.v4 import new_markdown_cell

from svmteach import course, lecture
from svmteach.cli import main
from tests.svmbook.names import reused_names
from tests.svmbook.outputs import complaints, stale
from tests.svmbook.reading import NOTEBOOKS, read
from tests.svmbook.running import changed_on_rerun, run

ROOT = NOTEBOOKS[0].parents[1]
TEACHING = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    file = tmp_path_factory.mktemp("Vorlesung für José") / "new" / "deck.ipynb"
    assert main(["lecture", str(file)]) == 0
    return read(file)


def kind(cell):
    return cell.metadata.slideshow.slide_type


def titles(cells):
    """The headings of the slides, as they read on the screen."""
    lines = (
        c.source.split("\n")[0] for c in cells if c.cell_type == "markdown" and kind(c) == "slide"
    )
    headings = (
        line.replace(r"\alpha", "α").replace(r"\gamma", "γ") for line in lines if line[0] == "#"
    )
    return [re.sub(r"^#+ |\$|\\mathbf |\\boldsymbol", "", heading) for heading in headings]


def rows(plan):
    section = TEACHING.partition(f"### {plan}\n")[2].partition("\n#")[0]
    return [
        line.strip("| ").split(" | ") for line in section.splitlines() if re.match(r"\| \d", line)
    ]


def named(text):
    return re.findall(r"\*(.+?)\*", text)


def test_one_run_all_gives_the_outputs_that_the_deck_came_with_and_any_cell_runs_again(deck):
    result = run(deck)
    assert not complaints([*result.first, result.extremes])
    assert not stale(deck.cells, result.first)
    assert not changed_on_rerun(result)
    assert not reused_names(deck.cells)


def test_the_deck_is_a_valid_notebook_with_a_still_for_every_figure(deck):
    nbformat.validate(deck)
    code = [cell for cell in deck.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    figures = [cell for cell in code if kind(cell) == "slide"]
    assert len(figures) >= 10
    assert all("image/png" in cell.outputs[-1].data for cell in figures)


def test_a_fragment_stays_on_the_slide_that_it_has_in_its_chapter():
    for path in NOTEBOOKS:
        for cell in read(path).cells:
            is_tagged = "lecture" in cell.metadata.get("tags", [])
            if kind(cell) == "slide":
                has_slide = is_tagged
            elif kind(cell) == "fragment" and is_tagged:
                assert has_slide, cell.source


def test_the_one_lecture_plan_lists_exactly_the_slides_of_the_deck(deck):
    planned = []
    for _, chapter, slides in rows("One lecture"):
        if chapter != "Tour":
            planned.append(titles(read(NOTEBOOKS[int(chapter)]).cells)[0])
        planned += named(slides)
    assert titles(deck.cells) == planned
    assert sum(int(minutes) for minutes, *_ in rows("One lecture")) == 75


@pytest.mark.parametrize(
    ("plan", "count"), [("Three lectures", 3), ("Six lectures", 6), ("Three more lectures", 3)]
)
def test_the_longer_plans_name_real_slides_and_fill_their_time(plan, count):
    assert len(rows(plan)) == count
    for _, parts, _ in rows(plan):
        for part in parts.split("; "):
            chapter = re.match(r"Tour|[Cc]hapter (\d+)", part)[1] or 0
            assert set(named(part)) <= set(titles(read(NOTEBOOKS[int(chapter)]).cells)), part
        assert sum(int(part.split()[-1]) for part in parts.split("; ")) == 75


def test_a_file_is_never_overwritten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["lecture"]) == 0
    (tmp_path / "lecture.ipynb").write_text("my own slides")
    with pytest.raises(SystemExit, match="lecture.ipynb is already there"):
        main(["lecture"])
    assert (tmp_path / "lecture.ipynb").read_text() == "my own slides"


def test_a_lecturers_own_tags_count_and_links_to_other_files_become_text(tmp_path):
    course.copy_to(tmp_path)
    path = tmp_path / "notebooks/10_smo.ipynb"
    chapter = read(path)
    text = "See [the glossary](notation.ipynb#Words) and [this](https://example.org/a.md)."
    chapter.cells.append(new_markdown_cell(text, metadata={"tags": ["lecture"]}))
    nbformat.write(chapter, path)
    main(["lecture", str(tmp_path / "mine.ipynb"), "--course", str(tmp_path)])
    sources = [cell.source for cell in read(tmp_path / "mine.ipynb").cells]
    mine = sources.index("See the glossary and [this](https://example.org/a.md).")
    assert sources[mine - 1].startswith("# 10. ")


def test_bad_input_is_named_and_nothing_is_written(tmp_path):
    with pytest.raises(ValueError, match="must end in .ipynb"):
        lecture.write(tmp_path / "deck.pdf")
    with pytest.raises(ValueError, match="No chapter in .* has a cell with the tag"):
        lecture.write(tmp_path / "deck.ipynb", tmp_path)
    (tmp_path / "notebooks").mkdir()
    (tmp_path / course.TOUR).write_text("<<<<<<< HEAD")
    with pytest.raises(ValueError, match="00_tour.ipynb cannot be read"):
        lecture.write(tmp_path / "deck.ipynb", tmp_path)
    assert not list(tmp_path.glob("deck.*"))


def test_an_installed_wheel_makes_the_same_deck(tmp_path, deck):
    (built,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(built) as wheel:
        wheel.extractall(tmp_path / "installed")
    only_the_wheel = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    command = [sys.executable, "-m", "svmteach", "lecture"]
    subprocess.run(command, cwd=tmp_path, env=only_the_wheel, check=True)
    assert read(tmp_path / "lecture.ipynb") == deck
