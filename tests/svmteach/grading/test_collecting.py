"""`start`, `release` and `collect`. No kernel runs here."""

import shutil

import pytest

from svmteach.cli import main
from svmteach.grading import collecting
from svmteach.grading.records import Record
from tests.svmbook.homework import masters
from tests.svmteach.grading.classes import (
    CANVAS,
    MOODLE,
    answered,
    give_roster,
    grades,
    homework,
    packed,
)


def filed(room):
    return {path.parts[-3]: path.read_text() for path in room.glob("submitted/*/hw5/hw5.ipynb")}


def beside(room):
    home = room / "submitted/bo/hw5"
    files = (path for path in home.rglob("*") if path.is_file() and path.name != "hw5.ipynb")
    return {path.relative_to(home).as_posix(): path.read_text() for path in files}


def record(room, student="bo"):
    return Record.load(room / f"records/hw5/{student}.json")


def collect(room, files, *options):
    return homework(room, "collect", "hw5", packed(room.parent / "all.zip", files), *options)


@pytest.mark.parametrize("unpack", [False, True])
@pytest.mark.parametrize("top", ["", "submissions/"])
@pytest.mark.parametrize(
    ("roster", "names"),
    [
        (CANVAS, ["ashlukasz_501_9001_hw5_1_2.ipynb", "birchbo_LATE_502_9002_hw5-1.ipynb"]),
        (MOODLE, ["Ł A_81_assignsubmission_file/x.ipynb", "B_82_assignsubmission_file_/y.ipynb"]),
        (MOODLE, ["Ł A_81_assignsubmission_file_x.ipynb", "B_82_assignsubmission_file_y.ipynb"]),
        (CANVAS, ["3rdash_501_9001_hw5.ipynb", "_LATE_502_9002_hw5.ipynb"]),
        (MOODLE, [". Ash_81_assignsubmission_file/x.ipynb", "B_82_assignsubmission_file/y.ipynb"]),
    ],
    ids=["Canvas", "Moodle", "Moodle without folders", "a digit first", "a full stop first"],
)
def test_each_file_finds_its_student(room, tmp_path, capsys, roster, names, top, unpack):
    files = {top + names[0]: "one", top + names[1]: "two", f"__MACOSX/._{names[0]}": ""}
    source = packed(tmp_path / "download.zip", files)
    if unpack:
        shutil.unpack_archive(source, source := tmp_path / "download")
    assert homework(room, "collect", "hw5", source) == 1
    assert "svmcore homework roster" in capsys.readouterr().err
    assert not filed(room)
    assert give_roster(room, roster) == homework(room, "collect", "hw5", source) == 0
    assert filed(room) == {"łukasz": "one", "bo": "two"}


def test_a_date_in_a_students_own_file_name_is_not_canvas(room):
    assert collect(room, {"al/hw5_2025_10_03.ipynb": "one", "bo.ipynb": "two"}) == 0
    assert filed(room) == {"al": "one", "bo": "two"}


def test_the_worksheet_of_another_assignment_is_refused(room, capsys):
    give_roster(room, MOODLE)
    assert collect(room, {"Bo Birch_92_assignsubmission_file/hw5.ipynb": "work"}) == 1
    said = capsys.readouterr().err
    assert "Birch_92_assignsubmission_file/hw5.ipynb" in said
    assert "this assignment's grading worksheet" in said


def test_everybody_has_a_row_with_a_reason_and_nobody_else(room, capsys):
    give_roster(room, CANVAS)
    names = "b_LATE_502_1_hw.pdf", "c_503_2_a.ipynb", "c_503_3_b.ipynb", "d_504_text.html"
    strangers = "test_599_4_hw5.ipynb", "new_777_5_hw5.ipynb"
    assert collect(room, dict.fromkeys([*names, *strangers], "x")) == 1
    assert "new_777_5_hw5.ipynb: NOT COLLECTED: nobody on the roster" in capsys.readouterr().out
    (misnamed := room / "submitted" / "b_502_1_hw5").mkdir()
    assert homework(room, "grade", "hw5") == 0
    assert "Canvas's name for a file" in grades(room)[misnamed.name]["notes"]
    misnamed.rmdir()
    homework(room, "grade", "hw5")
    rows = grades(room)
    causes = {"bo": "hw.pdf", "cy": "found 2", "di": "text.html", "ed": "nothing was handed in"}
    assert set(rows) == {*causes, "łukasz"}
    assert all(cause in rows[student]["notes"] for student, cause in causes.items())
    assert {row["score"] for row in rows.values()} == {""}
    assert (rows["bo"]["late"], rows["cy"]["late"], rows["ed"]["name"]) == ("yes", "", "'=Fir, Ed")


def test_a_resubmission_is_taken_and_an_old_zip_does_not_undo_it(room):
    give_roster(room, CANVAS)
    first, second = {"b_502_10_hw5.ipynb": "first"}, {"b_502_20_hw5-1.ipynb": "second"}
    assert collect(room, first) == collect(room, second) == collect(room, first) == 0
    assert filed(room) == {"bo": "second"}
    assert [path.read_text() for path in room.glob("replaced/bo/hw5/*")] == ["first"]
    collect(room, first, "--replace")
    assert filed(room) == {"bo": "first"}


def test_a_cut_off_file_is_finished_and_a_mended_one_is_kept(room):
    (path := room / "submitted/bo/hw5/hw5.ipynb").parent.mkdir(parents=True)
    path.write_text("all of")
    assert (collect(room, {"bo.ipynb": "all of it"}), path.read_text()) == (0, "all of it")
    path.write_text("mended")
    assert (collect(room, {"bo.ipynb": "all of it"}), path.read_text()) == (0, "mended")


def test_nothing_is_unpacked_outside_the_class(room, tmp_path, capsys):
    names = "../out.ipynb", "..\\back.ipynb", f"{tmp_path}/root.ipynb", "bo.ipynb"
    assert collect(room, dict.fromkeys(names, "x")) == 1
    assert capsys.readouterr().out.count("leads out of the zip") == 3
    assert (filed(room), list(tmp_path.glob("*.ipynb"))) == ({"bo": "x"}, [])


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("LARGEST", "clear its outputs"), ("_MOST_BYTES", "come to over"), ("_MOST_FILES", "files")],
)
def test_a_zip_past_a_limit_is_not_unpacked(room, monkeypatch, capsys, limit, cause):
    monkeypatch.setattr(f"svmteach.grading.collecting.{limit}", 1)
    assert collect(room, {"al.ipynb": "xx", "bo.ipynb": "xx"}) == 1
    assert cause in "".join(capsys.readouterr())
    assert not filed(room)


def test_a_cut_off_download_is_named(room, tmp_path, capsys):
    path = packed(tmp_path / "all.zip", {"bo.ipynb": "x"})
    path.write_bytes(path.read_bytes()[:50])
    assert homework(room, "collect", "hw5", path) == 1
    assert "cut off" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("roster", "prefix"),
    [
        (CANVAS, "b_502_9{}_"),
        (MOODLE, "B_82_assignsubmission_file/"),
        (MOODLE, "B_82_assignsubmission_file_"),
        ("bo", "bo/"),
        ("bo", "bo/my work/"),
    ],
)
def test_files_beside_the_notebook_are_kept(room, roster, prefix):
    give_roster(room, roster)
    work = answered(room, "bo")
    others = {"mine.py": "code", "proof.png": "picture", "Untitled.ipynb": "{}"}
    files = {"final.ipynb": "\ufeff" + work, **others}
    named = {prefix.format(n) + name: text for n, (name, text) in enumerate(files.items())}
    assert collect(room, named) == collect(room, named) == 0
    assert (room / "submitted/bo/hw5/hw5.ipynb").read_bytes() == work.encode()
    assert (beside(room), record(room).files) == (others, sorted(others))
    assert not (room / "replaced").exists()


def test_a_package_keeps_its_folder_and_no_file_poses_as_nbgraders(room):
    files = {"hw5.ipynb": "x", "pkg/__init__.py": "a", "timestamp.txt": "b", ".git/HEAD": "c"}
    assert collect(room, {f"bo/{name}": text for name, text in files.items()}) == 0
    assert beside(room) == {"pkg/__init__.py": "a", "timestamp-other.txt": "b"}


def test_the_work_is_found_by_content_and_two_candidates_are_refused(room, capsys):
    work, blank = answered(room, "bo"), (room / "release/hw5/hw5.ipynb").read_bytes()
    assert collect(room, {"bo/hw5.ipynb": blank, "bo/hw5-Copy1.ipynb": work}) == 0
    assert (room / "submitted/bo/hw5/hw5.ipynb").read_bytes() == work.encode()
    assert collect(room, {"cy/hw5.ipynb": work, "cy/final.ipynb": answered(room, "cy")}) == 1
    assert "found 2" in capsys.readouterr().out


def test_a_file_that_canvas_renamed_has_its_name_back(room):
    give_roster(room, CANVAS)
    first = {"b_502_1_hw5.ipynb": "A", "b_502_2_mine.py": "old", "b_502_3_gone.py": "x"}
    collect(room, first)
    second = {"b_502_4_hw5-1.ipynb": "A", "b_502_5_mine-1.py": "new"}
    collect(room, second | {"b_502_6_fig.png": "one", "b_502_7_fig-1.png": "two"})
    assert beside(room) == {
        **{"mine.py": "new", "mine-1.py": "new"},
        **{"fig.png": "one", "fig-1.png": "two"},
    }
    assert {path.read_text() for path in room.glob("replaced/bo/hw5/*/*")} == {"old", "x"}
    collect(room, first | second | {"b_502_4_hw5-1.ipynb": "B"}, "--replace")
    assert (filed(room), beside(room)["mine.py"]) == ({"bo": "B"}, "new")


def test_too_much_beside_the_notebook_is_refused(room, capsys):
    assert collect(room, {"bo/hw5.ipynb": "x"} | {f"bo/{n}.txt": "" for n in range(101)}) == 1
    assert "over 100 files" in capsys.readouterr().out


def test_a_link_does_not_bring_in_the_instructors_files(room, tmp_path, capsys):
    (theirs := tmp_path / "download/bo").mkdir(parents=True)
    (theirs / "hw5.ipynb").write_text("x")
    try:
        (theirs / "notes.txt").symlink_to(room / "source/hw5/hw5.ipynb")
    except OSError:
        pytest.skip("this account cannot make links")
    assert homework(room, "collect", "hw5", theirs.parent) == 1
    assert "is a link" in capsys.readouterr().out
    assert not beside(room)


def test_going_back_to_an_earlier_file_is_canvas_newest_submission(room):
    give_roster(room, CANVAS)
    zips = {"b_502_1_hw5.ipynb": "A"}, {"b_502_2_hw5.ipynb": "B"}, {"b_LATE_502_3_hw5.ipynb": "A"}
    for files in (*zips, *zips[:2]):
        assert collect(room, files) == 0
    assert (filed(room), record(room).late, record(room).attachment) == ({"bo": "A"}, True, 3)


def test_moodle_cannot_say_which_is_newer_so_the_instructor_does(room):
    give_roster(room, MOODLE)
    first, second = ({"B_82_assignsubmission_file/hw5.ipynb": text} for text in "AB")
    assert [collect(room, files) for files in (first, second, first)] == [0, 0, 1]
    assert "--replace" in record(room).refused
    assert (collect(room, second), filed(room), record(room).refused) == (0, {"bo": "B"}, "")
    assert (collect(room, first, "--replace"), filed(room)) == (0, {"bo": "A"})


def test_a_draft_is_flagged_until_it_is_handed_in(room, capsys):
    files = {"C_83_assignsubmission_file/hw5.ipynb": "x"}
    for status, is_draft in ("Draft (not submitted)", True), ("Submitted for grading", False):
        give_roster(room, MOODLE.replace("No submission", status))
        collect(room, files)
        assert record(room, "cy").draft == ("a draft" in capsys.readouterr().out) == is_draft


def test_anonymous_names_are_refused_with_the_cure(room, capsys):
    give_roster(room, CANVAS)
    assert collect(room, {"anon_Ab3xZ_9001_hw5.ipynb": "x"}) == 1
    assert "anonymous grading" in capsys.readouterr().err


@pytest.mark.parametrize("again", [["--late"], []])
def test_a_killed_collect_keeps_its_late_flags(room, monkeypatch, again):
    def save_and_die(path, content, save=collecting.save):
        save(path, content)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(collecting, "save", save_and_die)
        assert collect(room, {"bo.ipynb": "x"}, "--late") == 130
    assert record(room).late
    assert "interrupted" in record(room).refused
    assert collect(room, {"bo.ipynb": "x"}, *again) == 0
    assert (record(room).late, record(room).refused) == (True, "")


def test_late_flags_only_new_work_and_stays(room):
    give_roster(room, MOODLE)
    early = {"B_82_assignsubmission_file/hw5.ipynb": "x"}
    both = early | {"C_83_assignsubmission_file/hw5.ipynb": "y"}
    assert collect(room, early) == collect(room, both, "--late") == collect(room, both) == 0
    assert (record(room).late, record(room, "cy").late) == (False, True)


def test_a_missing_download_or_a_damaged_record_stops_nobody_else(room, capsys):
    assert homework(room, "collect", "hw5", room / "absent.zip") == 1
    assert "There is no file or folder" in capsys.readouterr().err
    (room / "records/hw5").mkdir(parents=True, exist_ok=True)
    (room / "records/hw5/al.json").write_text("{")
    assert collect(room, {"al.ipynb": "x", "bo.ipynb": "y"}) == 1
    assert "al.json is damaged" in capsys.readouterr().out
    assert filed(room) == {"bo": "y"}


def test_an_interrupted_start_is_finished_by_the_same_command(room, tmp_path, monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    new = tmp_path / "new"
    words = ["homework", "start", str(new), "--phrase", "x", "--masters", str(room / "source")]
    with monkeypatch.context() as patch:
        patch.setattr("svmteach.grading.classroom.Classroom.release", interrupt)
        assert main(words) == 130
    assert homework(new, "release") == 1
    assert "did not finish" in capsys.readouterr().err
    assert main(words) == 0
    assert (
        'COURSE_PHRASE = "x"' in masters.cell(masters.load("release", "hw5", new), "setup").source
    )


def test_the_class_notebook_takes_the_place_of_the_self_study_one(room, tmp_path, capsys):
    shutil.copytree(masters.HOMEWORK / "source/hw1", room / "source/hw1")
    assert main(["init", str(course := tmp_path / "course")]) == 0
    path = course / "homework/release/hw1/hw1.ipynb"
    assert "This is the self-study copy" in path.read_text(encoding="utf-8")
    assert homework(room, "release", "hw1", "--into", course) == 0
    text = path.read_text(encoding="utf-8")
    assert "blue heron" in text
    assert "self-study" not in text
    path.write_text(text.replace('STUDENT_ID = \\"', 'STUDENT_ID = \\"bo'), encoding="utf-8")
    assert homework(room, "release", "hw1", "--into", course) == 1
    assert "begun to work" in capsys.readouterr().err
