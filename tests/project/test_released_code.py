"""The notebooks that readers have, and the examples of the released manual, run unchanged.

Each archive holds a release's code cells, and its worked solutions with their checks.
"""

import gzip
import json
from pathlib import Path

import pytest

import svmcore as svm


def cells_of(release):
    archive = Path(__file__).with_name(f"code-{release}.json.gz")
    code = json.loads(gzip.decompress(archive.read_bytes()))
    return [pytest.param(cells, id=f"{release}-{name}") for name, cells in code.items()]


@pytest.fixture
def readers_files(tmp_path, monkeypatch):
    """The tables that the manual's examples open."""
    monkeypatch.chdir(tmp_path)
    rows = [f"{a},{b},{label}" for (a, b), label in zip(*svm.data.moons(20), strict=True)]
    for name in "birds.csv", "birds-test.csv":
        Path(name).write_text("\n".join(["length,depth,species", *rows]))


@pytest.mark.slow
@pytest.mark.parametrize("cells", [*cells_of("1.0.0"), *cells_of("45b3d35")])
def test_its_cells_run_and_its_solutions_are_still_right(cells, readers_files):
    names = {"__name__": "__main__", "display": print}
    for cell in cells:
        exec(cell, names)
