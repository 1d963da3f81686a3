import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import svmcore as svm
from svmteach import cli
from tests.svmbook.reading import NOTEBOOKS, exercises, read
from tools import write_reference

ROOT = Path(__file__).resolve().parents[2]
README, CONTENTS = ROOT / "README.md", ROOT / "notebooks/README.md"
MANUAL = [ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [README, CONTENTS, *MANUAL]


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
    if path.suffix == ".ipynb":  # Jupyter keeps a heading's capitals and punctuation
        return {heading.replace(" ", "-") for heading in headings}
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES + NOTEBOOKS, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(path):
    for link in links(path):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_page_and_notebook_is_listed():
    assert {page.relative_to(ROOT).as_posix() for page in MANUAL} <= set(links(README))
    assert {notebook.name for notebook in NOTEBOOKS} <= set(links(CONTENTS))


def test_the_readme_counts_what_there_is():
    def stated(things):
        return int(re.search(rf"([\d,]+)\s+{things}", prose(README))[1].replace(",", ""))

    assert stated("exercises") == sum(len(exercises(read(path))) for path in NOTEBOOKS)
    assert stated("kinds of practice") == len(svm.practice())


def test_the_reference_is_up_to_date():
    saved = write_reference.PAGE.read_text(encoding="utf-8")
    assert saved == write_reference.reference(), "Run tools/write_reference.py."


def test_the_reference_has_all_that_svm_offers():
    described = write_reference.PUBLIC["svmcore"].split()
    modules = [name.removeprefix("svmcore.") for name in write_reference.PUBLIC]
    assert set(svm.__all__) <= {*described, *modules}


def test_a_docstring_keeps_its_words_in_markdown():
    text = 'Type "2*a*b" or `2*a`, *not* $TeX$ or <b>.\n\n    w = 2*x'
    assert MarkdownIt().render(write_reference.markdown(text)) == (
        "<p>Type &quot;2*a*b&quot; or <code>2*a</code>, <em>not</em> $TeX$ or &lt;b&gt;.</p>\n"
        "<pre><code>w = 2*x\n</code></pre>\n"
    )


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_the_files_that_a_page_names_are_there(path):
    folders = "lessonkit|svmcore|svmbook|svmteach|tests|tools|benchmarks|binder"
    named = re.findall(rf"[` ]((?:{folders})/[\w./-]*)", path.read_text(encoding="utf-8"))
    assert [name for name in named if "NN" not in name and not (ROOT / name).exists()] == []


def test_every_command_is_listed(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    commands = re.findall(r"^    (\w+)", capsys.readouterr().out, flags=re.MULTILINE)
    table = prose(ROOT / "docs/install.md").partition("## The svmcore command")[2].split("\n#")[0]
    assert set(commands) == set(re.findall(r"`svmcore (\w+)", table))


def contents_rows(section):
    text = prose(CONTENTS).partition(f"## {section}\n")[2].partition("\n#")[0]
    lines = [line for line in text.splitlines() if line.startswith("|") and ".ipynb" in line]
    rows = [line.strip("| ").split(" | ") for line in lines]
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
    chapters = [row for row in contents_rows("The whole book") if row[0][1].isdigit()]
    for chapter, _, minutes in chapters:
        opening = read(chapter_of(chapter)).cells[0].source
        time = re.search(r"About (\d+)(½?) (minutes|hours)", opening)
        stated = (int(time[1]) + 0.5 * bool(time[2])) * (60 if time[3] == "hours" else 1)
        assert int(minutes.split()[0]) == stated, chapter
