"""With any mix of ordinary habits, right work gets full marks or is held, and no work gets 0."""

import copy
import random

import pytest

from tests.svmbook.homework.masters import cell
from tests.svmteach.grading.submissions import Submission, class_with

pytest.importorskip("nbgrader")
ANSWERS = [f"answer-{q}" for q in ("1a", "1b", "2a", "2b", "3a", "3b", "4a", "4b", "4c")]


def helper_functions(work, rng):
    for name, function in ("answer-2b", "street_width"), ("answer-4c", "project"):
        helper = rng.choice(["square", "cube"]) if function == "project" else "angle_free"
        work[name] += f"\n{helper} = {function}\ndef {function}(*a):\n    return {helper}(*a)"


def reused_names(work, rng):
    for name in rng.sample(["hw", "p1", "p2", "plt", "distance", "check_1a", "round", "sum"], 4):
        work.add(rng.choice(["test-3a", "answer-3b", "test-4a"]), f"{name} = 0.5")


def magics(work, rng):
    work.add("setup", "%load_ext autoreload\n%autoreload 2")
    for line in "%matplotlib inline", "%precision 2", "%time 1 + 1", "!pip install numpy":
        work.begin(rng.choice(ANSWERS), line)


def chatter(work, rng):
    work.add("setup", "get_ipython().ast_node_interactivity = 'all'")
    work.begin(rng.choice(ANSWERS), "import warnings\nwarnings.warn('look')\nprint('here')")


def early_checks(work, rng):
    work.begin("answer-1b", 'hw.check("1b", ([0, 0, 0], 1))\nhw.summary()')


def repeated_cells(work, rng):
    for name in rng.sample([*ANSWERS[:3], "setup", "given-1", "test-1a"], 2):
        twin = copy.deepcopy(cell(work.notebook, name))
        twin.id = f"copy-of-{name}"
        work.notebook.cells.insert(work.notebook.cells.index(cell(work.notebook, name)) + 1, twin)


def reordered_cells(work, rng):
    moved = cell(work.notebook, rng.choice(ANSWERS))
    work.notebook.cells.remove(moved)
    work.notebook.cells.append(moved)


def extra_files(work, rng):
    work.files |= {"notes.txt": "to do", "tools.py": "ONE = 1", "sympy.py": "raise SystemExit"}
    work.begin(rng.choice(ANSWERS), "from tools import ONE\nopen('notes.txt').close()")


def scratch_work_that_fails(work, rng):
    work.add(rng.choice(ANSWERS), rng.choice(["oops", "1 / 0", "def f(:"]))


def a_line_that_fails_here(work, rng):
    line = rng.choice(
        ["input()", "%matplotlib widget", "import not_installed", "open('/home/me/data.csv')"]
    )
    work.begin(rng.choice(ANSWERS), line)


def an_answer_below_its_test(work, rng):
    name = rng.choice(ANSWERS)
    work.add(name.replace("answer", "test"), work[name])
    work[name] = "# see below"


HARMLESS = [
    helper_functions,
    reused_names,
    magics,
    chatter,
    early_checks,
    repeated_cells,
    reordered_cells,
    extra_files,
    scratch_work_that_fails,
]
RISKY = [a_line_that_fails_here, an_answer_below_its_test]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return class_with(tmp_path_factory.mktemp("habits"), "hw1")


@pytest.mark.parametrize("seed", range(5))
def test_habits_neither_cost_marks_unseen_nor_earn_any(folder, seed):
    rng = random.Random(seed)
    risks = rng.sample(RISKY, seed % 3)
    habits = [*(rng.sample(HARMLESS, 5) if seed else HARMLESS), *risks]

    def graded(solved):
        work, same = Submission(folder, "hw1", solved), random.Random(seed)
        for habit in habits:
            habit(work, same)
        return work.graded()

    score, holds, notebook = graded(solved=True)
    held = {name for hold in holds for name in hold.cells}
    assert score + sum(cell(notebook, name).metadata.nbgrader.points for name in held) == 35
    assert risks or not holds
    assert graded(solved=False).score == 0
