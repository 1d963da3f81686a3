import shutil

import pytest

from svmteach.cli import main
from tests.svmbook.homework import masters


@pytest.fixture(scope="session")
def small_class(tmp_path_factory):
    """A class whose one set, hw5, is the blank master: 3 automatic marks and 2 written ones."""
    pytest.importorskip("nbgrader")
    home = tmp_path_factory.mktemp("small")
    blank = (masters.HOMEWORK / "source/blank/blank.ipynb").read_bytes()
    (home / "masters/hw5").mkdir(parents=True)
    (home / "masters/hw5/hw5.ipynb").write_bytes(blank.replace(b'(\\"blank', b'(\\"hw5'))
    words = [home / "class", "--phrase", "blue heron", "--masters", home / "masters"]
    assert main(["homework", "start", *map(str, words)]) == 0
    return home / "class"


@pytest.fixture
def room(small_class, tmp_path):
    return shutil.copytree(small_class, tmp_path / "class")
