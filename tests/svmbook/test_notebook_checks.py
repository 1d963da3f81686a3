"""The checks of every_chapter/notebook.py find the faults that they are there for."""

import sys
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from tests.svmbook.names import reused_names
from tests.svmbook.outputs import complaints, same_but_for_rounding, shown, stale
from tests.svmbook.reading import NOTEBOOKS, folder_of
from tests.svmbook.running import changed_on_rerun, run

CELLS = [
    "import random\nn, seen, dice = 6, [], random.Random(0)",
    "n",
    "len(seen)",
    "dice.random()",
    "n = 200\nseen.append(n)",
    "1 / 0",
    "import ipykernel\nprint(ipykernel.get_connection_info(unpack=True)['transport'])",
]


@pytest.fixture(scope="module")
def faulty():
    return run(new_notebook(cells=list(map(new_code_cell, CELLS))))


def test_every_notebook_has_the_file_that_brings_it_the_checks():
    for folder in map(folder_of, NOTEBOOKS):
        assert (Path(__file__).parent / folder / f"test_{folder}.py").exists()


def test_rebinding_mutation_and_a_shared_generator_are_found(faulty):
    assert [source for source, *_ in changed_on_rerun(faulty)] == CELLS[1:4]
    assert reused_names(faulty.first) == {"n": {"cell 0", "cell 4"}}


def test_an_error_is_found(faulty):
    assert complaints(faulty.first) == [("1 / 0", "ZeroDivisionError: division by zero")]


def test_a_stale_or_missing_output_is_found(faulty):
    for outputs in [], [new_output("execute_result", {"text/plain": "7"})]:
        assert stale([new_code_cell("n", outputs=outputs)], faulty.first[1:2])


def test_the_kernel_needs_no_port_where_there_are_sockets(faulty):
    assert shown(faulty.first[-1]).strip() == ("tcp" if sys.platform == "win32" else "ipc")


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("[-0.   0.25]", "[0.   0.25]", True),
        ("b = 0.12", "b = 0.13", True),
        ("[0.3 1. ]", "[0.2999 1.    ]", True),
        ("b = 0.12", "b = 0.14", False),
        ("b = 0.12", "b = -0.12", False),
        ("92.5%", "92.4%", False),
        ("6 points", "7 points", False),
        ("0.5", "0.5 0.5", False),
        ("passes", "fails", False),
    ],
)
def test_only_rounding_is_forgiven(one, other, is_same):
    assert same_but_for_rounding(one, other) == is_same


@pytest.mark.parametrize(
    ("tags", "text", "is_stale"),
    [
        (["step-counts"], "2,400 steps", False),
        (["step-counts"], "900 steps", True),
        (["step-counts"], "2,500 points", True),
        ([], "2,400 steps", True),
    ],
)
def test_a_count_may_differ_a_little_only_in_a_cell_tagged_for_it(tags, text, is_stale):
    saved, fresh = (
        new_code_cell(metadata={"tags": tags}, outputs=[new_output("stream", text=words)])
        for words in ("2,500 steps", text)
    )
    assert bool(stale([saved], [fresh])) == is_stale
