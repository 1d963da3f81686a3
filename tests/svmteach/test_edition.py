"""course.toml, and what the commands make of it."""

import ast
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from svmbook.ch14.finals import FINALS
from svmcore import choices, material
from svmcore.exercises.topics import all_topics
from svmteach import course, lecture, upgrade
from svmteach.cli import main
from svmteach.edition import cells, contents, markdown, publishing, students
from svmteach.edition.rehearsal import rehearse
from svmteach.edition.unsolved import without_solutions
from tests.svmteach import own_course
from tests.svmteach.own_course import SECRET, holding

FIRST, OWN = Path("notebooks/01_hyperplane_distance.ipynb"), Path("notebooks/20_streets.ipynb")


@pytest.fixture
def home(tmp_path):
    return own_course.make(tmp_path / "my course é")


@pytest.fixture
def publish(home, monkeypatch):
    """Publishes beside the course, and leaves the trial of solutions to its own tests."""
    monkeypatch.setattr(publishing, "rehearse", lambda _: None)
    return lambda *more: publishing.publish(home.with_name("copy"), home, *more)


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def prose(content):
    return "\n".join(map(cells.text_of, cells.of_kind(json.loads(content), "markdown")))


def python(code, folder):
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("chapter = [1]", "no key `chapter`. Did you mean `chapters`?"),
        ("Solution = false", "Did you mean `solutions`?"),
        ('solutions = "false"', "`solutions` cannot be 'false'"),
        ("solutions = False", "line 1"),
        ("chapters = [true]", "`chapters` cannot be"),
        ("chapters = []", "`chapters` is empty"),
        ("chapters = [1, 41]", "`chapters` has 41"),
        ('homework = ["HW2"]', "Did you mean `hw2`?"),
        ('material = ["mycourse.py"]', "Did you mean `mycourse`?"),
        ('material = ["random"]', "the name of a library"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(home, text, said):
    (home / "course.toml").write_text(text)
    before = upgrade.read(home)
    with pytest.raises(SystemExit, match=f"(?s)course.toml.*{re.escape(said)}"):
        main(["init", str(home)])
    assert upgrade.read(home) == before


def test_the_file_may_come_from_notepad(home):
    plain = choices.read(home)
    (home / "course.toml").write_text(own_course.CHOICES, encoding="utf-8-sig", newline="\r\n")
    assert choices.read(home) == plain


def test_without_choices_the_chapters_are_published_as_they_are():
    made, whole = students.edition(course.HOME), upgrade.read(course.HOME)
    assert (made.files.keys(), made.remarks) == (whole.keys(), [])
    assert [n for n in whole if n.parts[0] != "docs" and made.files[n] != whole[n]] == []


def test_notes_are_left_out_with_no_choices_too(home):
    (home / "course.toml").unlink()
    with (home / choices.CONTENTS).open("a") as page:
        page.write("\n[Streets](20_streets.ipynb)\n")
    chapter = students.edition(home).files[OWN].decode()
    assert set(re.findall(rf"{SECRET}-(\w+)", chapter)) == {"fold", "code"}


def test_what_is_left_fits_together(home):
    made = students.edition(home)
    page, first, own = made.files[choices.CONTENTS].decode(), made.files[FIRST], made.files[OWN]
    assert page.startswith("# SVMs in two weeks\n")
    assert "| [20. Streets](20_streets.ipynb) | How wide is a street? |" in page
    assert re.findall(r"\[(hw\d)\]", page) == ["hw2"]
    assert "Lagrange multipliers" not in page
    assert prose(first).endswith("[Contents](README.md) · [20. Streets](20_streets.ipynb) →")
    assert "next two chapters" not in prose(first)
    assert prose(own).endswith(f"({FIRST.name}) · [Contents](README.md)")
    assert "See the dual, hw1 and [the table](widths.csv)." in prose(own)
    assert "Count both sides." in prose(own)
    assert "<summary>Solution" not in prose(first)
    assert "20_streets.ipynb needs what is cut (2)." in made.remarks[0]
    assert any("exam.ipynb is left out" in remark for remark in made.remarks)
    for name in made.files:
        if name.suffix == ".ipynb":
            nbformat.validate(json.loads(made.files[name]))


def test_a_route_keeps_the_chapters_that_are_left_or_goes():
    page = (
        "# C\n- [Short](#short-route), for some.\n## Short route\n| A |\n|-|\n| [2](2.ipynb) |\n"
        "## Long\n| A |\n|-|\n| [1](1.ipynb), [2](2.ipynb), [3](3.ipynb) | see [2](2.ipynb) |\n"
    )
    assert contents.fitted(page, lambda name: name.stem == "2") == (
        "# C\n## Long\n| A |\n|-|\n| [1](1.ipynb), [3](3.ipynb) | see 2 |\n"
    )


def test_a_chapter_or_a_set_that_was_deleted_by_hand_leaves_no_link(tmp_path):
    course.copy_to(tmp_path)
    for name in ("notebooks/05_dual.ipynb", "homework/release/hw1/hw1.ipynb"):
        (tmp_path / name).unlink()
    made = students.edition(tmp_path)
    pages = [text for name, text in made.files.items() if name.parts[0] == "notebooks"]
    assert not any(b"05_dual" in text or b"hw1.ipynb" in text for text in pages)
    assert sum("is not there" in remark for remark in made.remarks) == 2


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("a<details open>\n<summary><b>Worked solution</b></summary>x</details>b", "ab"),
        ("a<details><summary>Solution</summary><details>x</details>y</details>b", "ab"),
        ("a<details><summary>Solution 2</summary>never closed", "a"),
        ("<details><summary>Hint: the solution is small</summary>x</details>", None),
    ],
)
def test_a_solution_goes_however_it_is_folded(text, left):
    assert markdown.without_solutions(text) == (left or text)


def test_code_and_formulas_are_no_links():
    text = "`f[0](x)` $g[1](y)$ [a](https://example.org) [b](#here)\n```\nh[2](z)\n```"
    gone = ' [c [1]](<a b.ipynb>) <a href="d.ipynb">d</a>'
    assert markdown.unlinked(text + gone, FIRST, lambda _: True) == f"{text} c [1] d"


def test_init_follows_the_choices_and_their_changes(home):
    replace_in(home / OWN, "How wide", "Just how wide")
    mine = (home / OWN).read_bytes()
    assert FIRST in course.copy_to(home).refreshed
    assert not (home / course.TOUR).exists()
    assert not (home / "homework/release/hw3/hw3.ipynb").exists()
    assert b"02_lagrange" not in (home / FIRST).read_bytes()
    assert course.first_chapter(home) == FIRST
    again = course.copy_to(home)
    assert (again.added, again.retired, FIRST in again.refreshed) == ([], [], False)

    (home / "course.toml").unlink()
    course.copy_to(home)
    assert (home / FIRST).read_bytes() == (course.HOME / FIRST).read_bytes()
    assert (home / course.TOUR).exists()
    assert (home / OWN).read_bytes() == mine


def test_the_lecture_has_the_chapters_that_are_taught(home):
    sources = [cell.source for cell in lecture.assemble(home).cells]
    titles = [text.partition("\n")[0] for text in sources if text.startswith("# ")]
    assert titles == ["# 1. The distance to a hyperplane", "# 20. Streets"]
    assert "mycourse.street()" in sources


def test_study_the_exam_and_quizzes_follow_the_choices(home):
    found = python(
        """
import json, svmcore as svm
from svmcore.exercises.studying import _contents
from svmcore.exercises.topics import all_topics
exam = svm.mock_exam(1)
print(json.dumps({
    "chapters": sorted({topic.chapter for topic in all_topics().values()}),
    "exam": sorted({topic.name for seed in range(3) for topic, _ in exam._syllabus.draw(seed)}),
    "topics": list(all_topics()),
    "study": svm.study().describe()["topics"],
    "links": [_contents()[number].notebook for number in (1, 5, 20)],
    "solutions": [svm.practice(name, 1).solution for name in ("street-width", "match-gamma")],
    "verdict": svm.check("M1", "1/5").message,
}))""",
        home / "notebooks",
    )
    found = json.loads(found)
    assert found["chapters"] == [1, 20]
    assert {"street-width"} < set(found["exam"]) <= set(found["topics"])
    assert found["study"] == found["topics"]
    assert found["links"] == [FIRST.stem, "", OWN.stem]
    assert all(text.startswith(material.NO_SOLUTION) for text in found["solutions"])
    assert found["verdict"] == "That is one side only."

    quiz = [sys.executable, "-m", "svmteach", "quiz", "quiz", "--versions", "1"]
    subprocess.run([*quiz, "street-width"], cwd=home, check=True)
    assert len(holding(home / "quiz", f"{SECRET}-topic")) == 1  # the key
    assert holding(home / "quiz", "SVMs in two weeks: quiz")
    refused = subprocess.run([*quiz, "match-gamma"], cwd=home, capture_output=True, text=True)
    assert "course.toml" in refused.stderr


def wording_of_solutions_in(folder):
    """The texts of three words or more in its material that only a worked solution shows."""
    topics = [*all_topics().values(), *FINALS]
    problems = [topic.problem(seed) for topic in topics for seed in (1, 2, "v1")]
    solved = "\n".join(line for problem in problems for line in problem.solution)
    asked = repr([(p.text, p.parts, p.steps) for p in problems]).replace("\\\\", "\\")
    files = [*folder.glob("svmbook/*/practice.py"), *folder.glob("svmbook/practice_shared/*.py")]
    trees = [ast.parse(path.read_bytes()) for path in [*files, folder / "svmbook/ch14/finals.py"]]
    nodes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    texts = {node.value for node in nodes if len(re.findall("[a-z]{2,}", str(node.value))) > 2}
    return {text for text in texts if text in solved and text not in asked}


def test_the_published_code_sets_the_same_questions_without_solutions(home, publish):
    (home / "course.toml").write_text("solutions = false")
    publish()
    asked = """
import json
from lessonkit.practice.problems import TOPICS
from svmcore.exercises.topics import all_topics
from svmbook.ch14.finals import FINALS
problems = [TOPICS[name].problem(seed) for name in sorted(all_topics()) for seed in (1, "v1")]
problems += [final.problem("v1") for final in FINALS]
print(json.dumps([[list(p.text), repr(p.given), len(p.solution)] for p in problems]))"""
    ours, theirs = (json.loads(python(asked, at)) for at in (course.HOME, home.with_name("copy")))
    assert len(theirs) >= 2 * len(all_topics())
    assert [one[:2] for one in theirs] == [one[:2] for one in ours]
    assert {one[2] for one in theirs} == {0}
    assert len(wording_of_solutions_in(course.HOME)) > 100
    assert wording_of_solutions_in(home.with_name("copy")) == set()


def test_a_line_that_draws_a_number_stays_when_the_solution_goes():
    source = b"def t(draw):\n a = draw.f()\n b = 'x'\n c = [b]\n return Problem(1, 2, 3, [a, *c])"
    (left,) = without_solutions({Path("t.py"): source}).values()
    lines = left.decode().split("\n    ")
    assert lines[1:] == ["a = draw.f()", "pass", "pass", "return Problem(1, 2, 3, [])\n"]


def test_a_function_goes_with_the_solution_unless_other_code_uses_it():
    words = "".join(f"def {name}(): return '{name} text'\n" for name in ("hint", "cell", "idle"))
    words += "DEEP = 'deep text'\ndef outer(): return DEEP + hint() + 'outer text'"
    recipe = """from words import cell, hint as advice, outer
def t(draw):
    def inner(): return 'inner text'
    working = Derivation(['model text'], {})
    count, story = 0, []
    story.append('story text')
    return Problem(1, [advice()], 3, [outer(), cell(), inner(), *story], working=working)"""
    modules = {Path("words.py"): words.encode(), Path("t.py"): recipe.encode()}
    left = b"".join(without_solutions(modules, "words.cell()").values()).decode()
    assert set(re.findall(r"(\w+) text", left)) == {"hint", "cell", "idle"}
    assert "outer = None" in left


def test_what_a_notebook_calls_is_published_though_a_solution_calls_it_too(home, publish):
    replace_in(home / "mycourse.py", "[*working, ", "[street(), *working, ")
    publish()
    assert "def street" in (home.with_name("copy") / "mycourse.py").read_text()


@pytest.mark.parametrize(
    ("chapters", "has_page"), [("[0]", False), ("[0, 20]", True), ("[1]", True)]
)
def test_a_course_with_no_topics_has_no_practice_page(home, chapters, has_page):
    replace_in(home / "course.toml", "[1, 20]", chapters)
    page, made = Path("notebooks/practice.ipynb"), students.edition(home)
    assert (page in made.files) == (b"(practice.ipynb)" in made.files[choices.CONTENTS]) == has_page
    assert not any(page.name in remark for remark in made.remarks)
    course.copy_to(home)
    assert (home / page).exists() == has_page


def test_a_review_of_no_topics_is_refused_with_its_key(home):
    replace_in(home / "course.toml", "[1, 20]", "[0, 14]")
    with pytest.raises(ValueError, match="`chapters` has the review, 14, but no chapter"):
        students.edition(home)


def test_nothing_private_is_published(home, publish):
    publish("https://github.com/Ada/svm")
    copy = home.with_name("copy")
    assert holding(copy, SECRET) == []
    assert (copy / "notebooks/widths.csv").exists()
    assert not (copy / "docs/teaching.md").exists()
    assert sorted(path.stem for path in copy.glob("svmbook/homework/hw*")) == ["hw2"]
    assert os.access(copy / "binder/postBuild", os.X_OK)
    page = (copy / "README.md").read_text(encoding="utf-8")
    assert f"mybinder.org/v2/gh/Ada/svm/main?urlpath=lab/tree/{FIRST.as_posix()}" in page
    assert "https://ada.github.io/svm/" in page
    assert course.copy_to(copy) == upgrade.Report()  # a student's `svmcore lab` adds no cut chapter


def test_a_master_among_the_released_sets_is_refused(home, publish):
    released = home / "homework/release/hw2/hw2.ipynb"
    released.write_bytes((course.HOME / "homework/source/hw2/hw2.ipynb").read_bytes())
    with pytest.raises(ValueError, match="hw2.ipynb is a master"):
        publish()
    assert not home.with_name("copy").exists()


def test_publishing_again_updates_only_what_it_wrote(home, publish):
    copy = home.with_name("copy")
    subprocess.run(["git", "init", "-q", "-b", "term", copy], check=True)
    remote = "https://ada:password@github.com/ada/svm.git"
    subprocess.run(["git", "remote", "add", "origin", remote], cwd=copy, check=True)
    publish()
    assert "ada/svm/blob/term/" in (copy / "README.md").read_text(encoding="utf-8")
    assert holding(copy, "ada:password") == [str(copy / ".git/config")]
    for name in ("README.md", "notebooks/extra.txt"):
        (copy / name).write_text("mine")
    replace_in(home / "course.toml", '["hw2"]', '["hw3"]')
    assert "README.md is your own, so it is left as it is." in publish()
    assert [path.name for path in (copy / "homework/release").iterdir()] == ["hw3"]
    assert {(copy / name).read_text() for name in ("README.md", "notebooks/extra.txt")} == {"mine"}

    replace_in(copy / OWN, "How wide", "Edited in the copy")
    replace_in(home / "course.toml", '["hw3"]', "[]")
    with pytest.raises(ValueError, match=r"20_streets.ipynb\nNothing was changed"):
        publish()
    assert (copy / "homework/release/hw3").exists()


@pytest.mark.parametrize("place", [".", "..", "notebooks/out", "../other"])
def test_a_course_is_no_place_to_publish_to(home, place):
    course.copy_to(home.with_name("other"))
    with pytest.raises(SystemExit, match="Name a"):
        main(["publish", str(home / place), "--course", str(home)])


@pytest.mark.parametrize("command", ["publish", "site"])
def test_a_forgotten_course_does_not_put_the_whole_one_in_its_place(home, monkeypatch, command):
    monkeypatch.setattr(publishing, "rehearse", lambda _: None)
    monkeypatch.chdir(home.parent)
    main(["publish", "copy", "--course", str(home)])
    before = upgrade.read(Path("copy"))
    with pytest.raises(SystemExit, match="made from a course of your own.*--course"):
        main([command, "copy"])
    assert upgrade.read(Path("copy")) == before


def test_a_link_by_reference_is_followed_or_cut_like_any_other():
    kept = "[Five][5], `a[k]`, ![A picture][p].\n\n[5]: 05_dual.ipynb\n[p]: <my plot.png>\n"
    text = f"[The primal][K], [k][] and [k]. {kept}[k]: 04_primal.ipynb#Top 'Four'\n"
    assert Path("notebooks/my plot.png") in dict(markdown.links(text, FIRST)).values()
    left = markdown.unlinked(text, FIRST, lambda target: target.name == "04_primal.ipynb")
    assert left == f"The primal, k and k. {kept}"
    no_link = "See [1].\n\n[1]: Vapnik, chapter 5."
    assert markdown.unlinked(no_link, FIRST, lambda _: True) == no_link


def test_nobody_is_sent_to_an_exam_that_is_cut(home):
    pages = [Path("notebooks/README.md"), Path("notebooks/practice.ipynb")]
    for folder, count in (course.HOME, 2), (home, 0):
        files = students.edition(folder).files
        assert sum(b"the mock exam" in files[page] for page in pages) == count


def test_each_solution_that_fails_is_named(home):
    replace_in(home / "mycourse.py", '"2/5"', '"3/5"')
    replace_in(home / "mycourse.py", "draw.integer(2, 40)", "1 / 0")
    replace_in(home / OWN, "return 2 * x", "return 3 * x")
    replace_in(home / OWN, "svm.study()", "")
    with pytest.raises(ValueError, match="exercise M2 fails") as failure:
        rehearse(home)
    assert "exercise M1 fails" in str(failure.value)
    assert "the topic street-width fails. ZeroDivisionError" in str(failure.value)


def test_the_manuals_chapter_works(tmp_path):
    page = (course.HOME / "docs/authoring.md").read_text(encoding="utf-8")
    example = page.partition("## A chapter of your own")[2]
    chosen, module, code = re.findall(r"```(?:toml|py)\n(.*?)```", example, flags=re.DOTALL)[:3]
    course.copy_to(tmp_path)
    (tmp_path / "course.toml").write_text(chosen)
    (tmp_path / "mycourse.py").write_text(module)
    chapter = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, code.split("\n\n"))])
    nbformat.write(chapter, tmp_path / OWN)
    main(["publish", str(tmp_path / "copy"), "--course", str(tmp_path)])
    asked = "import svmcore; print(svmcore.practice('street-width', 1).solution)"
    assert "so the width is" in python(asked, tmp_path / "copy")
