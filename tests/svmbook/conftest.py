"""Each notebook has a folder of tests, such as ch06/, which runs alone.

The file ch06/test_ch06.py holds what is particular to the chapter. The tests in every_chapter/ are
added to it, so one worker runs them all, with one kernel. A new chapter needs only that file.
"""

import json
import os
import subprocess
import sys
from importlib import import_module

import pytest

import svmcore as svm
from svmcore.exercises.topics import all_topics
from tests.svmbook.reading import NOTEBOOKS, exercises, folder_of, read, topics_of
from tests.svmbook.running import run

pytest.register_assert_rewrite("tests.svmbook.every_chapter", "tests.svmbook.misjudging")
BY_FOLDER = {folder_of(path): path for path in NOTEBOOKS}


class Chapter(pytest.Module):
    """A chapter's own tests, and those of every_chapter/ that it has material for."""

    @property
    def notebook(self):
        return BY_FOLDER[self.path.parent.name]

    def collect(self):
        kinds = ["notebook"]
        if self.notebook.name[0].isdigit():
            kinds.append("small_core")
        if exercises(read(self.notebook)):
            kinds.append("exercises")
        if any(exercise.is_form for exercise in exercises(read(self.notebook))):
            kinds.append("forms")
        if topics_of(self.notebook):
            kinds.append("practice")
        for kind in kinds:
            for name, test in vars(import_module(f"tests.svmbook.every_chapter.{kind}")).items():
                if name.startswith("test_"):
                    assert vars(self.obj).setdefault(name, test) is test, f"{name} is taken"
        return super().collect()


def pytest_pycollect_makemodule(module_path, parent):
    folder = module_path.parent.name
    if folder in BY_FOLDER and module_path.stem == f"test_{folder}":
        return Chapter.from_parent(parent, path=module_path)
    return None


def pytest_generate_tests(metafunc):
    """A shared test runs for each exercise `number`, `form` or `topic`, if it takes one."""
    chapter = metafunc.definition.getparent(Chapter)
    if not chapter or ".every_chapter." not in metafunc.function.__module__:
        return
    if "number" in metafunc.fixturenames:
        metafunc.parametrize("number", [e.number for e in exercises(read(chapter.notebook))])
    if "form" in metafunc.fixturenames:
        numbers = [e.number for e in exercises(read(chapter.notebook)) if e.is_form]
        metafunc.parametrize("form", [svm.ask(number) for number in numbers], ids=numbers)
    if "topic" in metafunc.fixturenames:
        metafunc.parametrize("topic", topics_of(chapter.notebook), scope="module")


@pytest.fixture(scope="module")
def path(request):
    """The notebook that the test's folder is for."""
    return BY_FOLDER[request.path.parent.name]


@pytest.fixture(scope="module")
def executed(path):
    return run(read(path))


@pytest.fixture(scope="module")
def varied(topic):
    return [all_topics()[topic].problem(f"v{seed}") for seed in range(200)]


@pytest.fixture(scope="module")
def problems(topic, varied):
    """Of both series. The whole-number seeds can no longer change, so fewer are tried."""
    return [*(all_topics()[topic].problem(seed) for seed in range(60)), *varied]


@pytest.fixture(scope="module")
def small_core(path, pytestconfig):
    """What in_a_page.py finds for the chapter."""
    work = [(e.number, e.solution, e.checking) for e in exercises(read(path))]
    printed = subprocess.check_output(
        [sys.executable, "-W", "error", "-m", "tests.svmbook.in_a_page"],
        input=json.dumps([folder_of(path), work]),
        cwd=pytestconfig.rootpath,
        env=os.environ | {"LESSONKIT_HOST": "page"},
        text=True,
    )
    return json.loads(printed.splitlines()[-1])
