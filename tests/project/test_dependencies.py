"""pyproject.toml states the dependencies. Every other file must agree with it."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tools.try_colab import VERSIONS as COLAB

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
COURSE = PROJECT["dependencies"]
EXTRAS = PROJECT["optional-dependencies"]
EVERYTHING = sum(EXTRAS.values(), COURSE)
PIN_FILES = {"requirements.txt": COURSE, "requirements-dev.txt": EVERYTHING}


def lines_of(name):
    lines = (ROOT / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def name_of(requirement):
    return canonicalize_name(Requirement(requirement).name)


def applies_here(requirement, extra=""):
    marker = Requirement(requirement).marker
    return marker is None or marker.evaluate({"extra": extra})


def needed_by(stated):
    """The names of these requirements and of all that they need, as installed here."""
    seen, waiting = set(), list(stated)
    while waiting:
        requirement = waiting.pop()
        name = name_of(requirement)
        for extra in ("", *Requirement(requirement).extras):
            if (name, extra) not in seen:
                seen.add((name, extra))
                waiting += [line for line in requires(name) or [] if applies_here(line, extra)]
    return {name for name, _ in seen}


@pytest.mark.parametrize("file", PIN_FILES)
def test_every_line_is_an_exact_pin_with_no_address(file):
    loose = [line for line in lines_of(file) if not re.fullmatch(r"[\w.-]+==[\w.]+( ; .+)?", line)]
    assert loose == []
    assert "://" not in (ROOT / file).read_text(encoding="utf-8")


@pytest.mark.parametrize("file", PIN_FILES)
def test_pins_are_within_the_stated_ranges(file):
    ranges = {name_of(line): Requirement(line).specifier for line in PIN_FILES[file]}
    for line in lines_of(file):
        (pin,) = Requirement(line).specifier
        assert pin.version in ranges.get(name_of(line), SpecifierSet()), line


def test_the_stated_ranges_admit_what_colab_has():
    ranges = {name_of(line): Requirement(line).specifier for line in COURSE}
    refused = {name for name in COLAB.keys() & ranges if COLAB[name] not in ranges[name]}
    assert refused == set()


@pytest.mark.parametrize("file", PIN_FILES)
def test_pins_hold_all_that_is_needed_and_nothing_else(file):
    pinned = {name_of(line) for line in lines_of(file) if applies_here(line)}
    assert pinned == needed_by(PIN_FILES[file])


def test_the_tests_run_on_the_versions_that_readers_get():
    readers, tests = ({line.split()[0] for line in lines_of(file)} for file in PIN_FILES)
    assert readers <= tests


@pytest.mark.parametrize("file", ["environment.yml", "binder/environment.yml"])
def test_conda_installs_the_pins_and_the_project(file):
    environment = yaml.safe_load((ROOT / file).read_text(encoding="utf-8"))
    python, pip, section = environment["dependencies"]
    assert (environment["channels"], pip) == (["conda-forge"], "pip")
    assert re.fullmatch(r"python=(3\.\d+)", python)[1] in SpecifierSet(PROJECT["requires-python"])
    # conda runs pip in the folder of the environment file.
    folder = (ROOT / file).parent
    targets = {flag: (folder / path).resolve() for flag, path in map(str.split, section["pip"])}
    assert targets == {"-r": ROOT / "requirements.txt", "-e": ROOT}


@pytest.mark.slow
def test_every_library_that_the_package_imports_gets_installed():
    providers = packages_distributions()
    for_readers = needed_by(COURSE)
    with_extras = needed_by([*COURSE, *EXTRAS["instructor"], *EXTRAS["site"]])
    packages = ("lessonkit", "svmcore", "svmbook", "svmteach")
    for path in (path for package in packages for path in (ROOT / package).rglob("*.py")):
        optional = path.relative_to(ROOT).parts[1] in ("grading", "page", "paper", "site")
        for module in imported_by(path) - {*sys.stdlib_module_names, *packages}:
            names = {canonicalize_name(name) for name in providers[module]}
            assert names & (with_extras if optional else for_readers), f"{path} imports {module}"


def imported_by(path):
    modules = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            modules.add(node.module)
    return {module.partition(".")[0] for module in modules}
