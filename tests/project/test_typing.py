"""An editor sees every public name, with its signature, though each is loaded late."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import svmcore as svm

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_a_type_checker_knows_every_name_and_catches_a_wrong_one():
    lines = ["import svmcore as svm", *(f"reveal_type(svm.{name})" for name in svm.__all__)]
    lines += ["svm.fit([[0]], [0], c=1)", "svm.fitt"]
    command = [sys.executable, "-m", "mypy", "-c", "\n".join(lines), "--config-file="]
    options = ["--ignore-missing-imports", "--follow-imports=silent", "--no-site-packages"]
    said = subprocess.run([*command, *options], cwd=ROOT, capture_output=True, text=True).stdout
    types = dict(zip(svm.__all__, re.findall('Revealed type is "(.*)"', said), strict=True))
    assert "Any" not in types.values()
    assert re.search("C: .*float.*-> .*Solution", types["fit"])
    assert 'Unexpected keyword argument "c"' in said
    assert 'no attribute "fitt"' in said
    assert (ROOT / "svmcore/py.typed").exists()


def test_importing_the_package_loads_nothing_else():
    code = "import sys, svmcore; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name for name in loaded if name.startswith(("svmcore.", "numpy"))} == set()
