import re
import shutil
import subprocess
import sys

import pytest

from svmteach.cli import main
from tests.svmbook.homework import masters

pytest.importorskip("nbgrader")
KINDS = "paper", "code", "written"


def test_the_templates_are_not_stale(tmp_path):
    shutil.copytree(masters.HOMEWORK / "source", tmp_path / "source")
    shutil.copy(masters.HOMEWORK / "nbgrader_config.py", tmp_path)
    assert main(["homework", "release", "--class", str(tmp_path)]) == 0
    released = sorted(path.name for path in (masters.HOMEWORK / "release").glob("[!.]*"))
    assert released == sorted(masters.SETS)
    for name in released:
        fresh = masters.load("release", name, tmp_path)
        assert masters.load("release", name) == fresh, "svmcore homework release --class homework"


@pytest.mark.parametrize("name", masters.SETS)
def test_a_template_leaks_nothing(name):
    template = masters.load("release", name)
    shown = "\n".join(cell.source for cell in template.cells)
    assert not re.search(r"SOLUTION|HIDDEN|hw\.mark|\*\*Marking|^assert ", shown, re.MULTILINE)
    secrets = []
    for cell in masters.load("source", name).cells:
        secrets += re.findall(r"### BEGIN .*?\n(.*?)### END", cell.source, re.DOTALL)
        if masters.label(cell).startswith("written"):
            secrets.append(cell.source)
    lines = {line.strip() for secret in secrets for line in secret.splitlines()}
    assert len(lines) > 40
    assert not {line for line in lines if len(line) > 20 and line in shown}
    assert not any(cell.get("outputs") for cell in template.cells)


@pytest.mark.parametrize("name", masters.SETS)
def test_the_marks_in_the_text_are_the_marks_awarded(name):
    master = masters.load("source", name)
    labels = [cell.metadata.nbgrader for cell in master.cells]
    awarded = {label.grade_id[-2:]: label.points for label in labels if label.grade}
    assert awarded == {q: n for kind in KINDS for q, n in masters.questions(name, kind).items()}
    assert f"**{sum(awarded.values())} marks" in master.cells[0].source
    for question, marks in masters.questions(name, "written").items():
        rubric = masters.cell(master, f"ask-{question}").source.partition("*Rubric:")[2]
        assert sum(map(int, re.findall(r"(?:,|and)\s(\d)(?=\.|\sand)", rubric))) == marks


def test_blank_templates_run_to_the_end_without_nbgrader():
    program = "import sys\nsys.modules['nbgrader'] = None\n"
    for name in masters.SETS:
        cells = masters.load("release", name).cells
        program += "\n".join(cell.source for cell in cells if cell.cell_type == "code") + "\n"
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-"], input=program, capture_output=True, encoding="utf-8"
    )
    assert (run.returncode, run.stderr) == (0, "")
    assert len(re.findall(r"^0 of \d+ checks pass", run.stdout, re.MULTILINE)) == len(masters.SETS)
    assert not re.search("✗|not run", run.stdout)
    assert "PRACTICE numbers" in run.stdout
