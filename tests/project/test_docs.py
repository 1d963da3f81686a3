import re
from pathlib import Path

import pytest

import svmcore as svm
from tests.svmbook.reading import NOTEBOOKS, exercises, read

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "notebooks/README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(path):
    if path.suffix == ".ipynb":
        text = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    else:
        text = path.read_text(encoding="utf-8")
    return re.sub(r"```.*?```", "", text, flags=re.DOTALL)


def links(path):
    text = re.sub(r"`[^`]*`|\$[^$]*\$", "", prose(path)) if path.suffix == ".ipynb" else prose(path)
    found = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", text))
    return [link for link in found if "://" not in link]


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES + NOTEBOOKS, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(path):
    for link in links(path):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_page_and_notebook_is_listed():
    assert {f"docs/{page.name}" for page in PAGES[2:]} <= set(links(PAGES[0]))
    assert {notebook.name for notebook in NOTEBOOKS} <= set(links(PAGES[1]))


def test_the_readme_counts_what_there_is():
    def stated(things):
        return int(re.search(rf"([\d,]+)\s+{things}", prose(PAGES[0]))[1].replace(",", ""))

    assert stated("exercises") == sum(len(exercises(read(path))) for path in NOTEBOOKS)
    assert stated("kinds of practice") == len(svm.practice())
    methods = [ROOT / f"svmcore/solvers/{name}.py" for name in ("primal", "dual", "smo")]
    core = [*ROOT.glob("svmcore/core/*.py"), *methods]
    lines = sum(len(path.read_text(encoding="utf-8").splitlines()) for path in core)
    assert stated("lines") == pytest.approx(lines, rel=0.1)


def contents_rows(section):
    text = prose(PAGES[1]).partition(f"## {section}\n")[2].partition("\n#")[0]
    rows = [line.strip("| ").split(" | ") for line in text.splitlines() if ".ipynb" in line]
    assert rows
    return rows


def chapter_of(cell):
    return ROOT / "notebooks" / re.search(r"\((\w+\.ipynb)\)", cell)[1]


@pytest.mark.parametrize("route", ["The three-hour route", "The exam route"])
def test_a_route_names_real_sections_in_their_order(route):
    for *_, chapter, sections in contents_rows(route):
        text = re.sub(r"\$|\\mathbf ", "", prose(chapter_of(chapter)))
        headings = re.findall(r"^#+ (.*)", text, flags=re.MULTILINE)
        places = [headings.index(name) for name in re.findall(r"\*(.+?)\*", sections)]
        assert places == sorted(places)


def test_the_three_hour_route_takes_three_hours():
    assert sum(int(row[0]) for row in contents_rows("The three-hour route")) == 180


def test_the_contents_page_gives_the_times_that_the_chapters_give():
    for chapter, _, minutes in contents_rows("The whole book")[1:-1]:
        opening = read(chapter_of(chapter)).cells[0].source
        time = re.search(r"About (\d+)(½?) (minutes|hours)", opening)
        stated = (int(time[1]) + 0.5 * bool(time[2])) * (60 if time[3] == "hours" else 1)
        assert int(minutes.split()[0]) == stated, chapter
