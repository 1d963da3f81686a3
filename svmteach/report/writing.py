"""Read a folder, and write the page and the table."""

from pathlib import Path
from typing import TYPE_CHECKING

from svmcore import choices
from svmcore.exercises.topics import all_topics

from ..grading import roster
from ..grading.records import save
from ..grading.spreadsheets import for_excel
from .learners import Learners
from .page import report
from .places import Places
from .tally import Tally

if TYPE_CHECKING:
    from .homework import Marked

PAGE, TABLE = "svm-report.html", "svm-report.csv"
_CLASS_SIGN = "nbgrader_config.py"


def _class_around(folder: Path) -> Path | None:
    return next((one for one in (folder, *folder.parents) if (one / _CLASS_SIGN).is_file()), None)


def _marked(room: Path | None, learners: Learners) -> list["Marked"]:
    if not room or not (room / "submitted").is_dir():
        return []
    try:
        from .homework import marked
    except ModuleNotFoundError as error:
        raise ValueError(
            f"Reading the homework in {room} needs the `instructor` extra: {error}."
        ) from None
    return marked(room, learners)


def _table(learners: Learners, tally: Tally) -> str:
    """A row for each student, and a column for whatever anybody has done."""
    columns = {f"exercise {name}": found for name, found in tally.exercises.items() if found}
    columns |= {f"topic {name}": found for name, found in tally.topics.items() if found}
    sets = sorted({name for learner in learners.everybody for name in learner.homework})
    rows: list[list[object]] = [["student_id", "name", "status", "files", *sets, *columns]]
    for one in learners.everybody:
        work = [*map(one.homework.get, sets), *(found.get(one) for found in columns.values())]
        rows.append([one.id, one.name, one.status, "; ".join(one.files), *work])
    return for_excel(rows)


def write(folder: Path, home: Path, class_list: Path | None = None) -> Learners:
    """Write PAGE and TABLE in `folder`, for the course in `home`."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. If it is a zip file, unpack it first.")
    if not (home / choices.CONTENTS).is_file():
        raise ValueError(f"{home} is not a copy of the course: it has no {choices.CONTENTS}.")
    folder = folder.resolve()
    room = _class_around(folder)
    listed = roster.read(class_list) if class_list else roster.recall(room) if room else None
    learners = Learners(listed)
    homework = _marked(room, learners)
    learners.read(folder, is_class=folder == room)
    if not (learners.unread or any(one.files or one.homework for one in learners.everybody)):
        raise ValueError(f"{folder} has no answers files and no homework. Unpack any zip first.")
    with choices.using(chosen := choices.read(home)):
        tally = Tally(Places(home, chosen, all_topics().values()), learners.everybody)
    for question in homework:
        for learner, reason in question.mistakes.items():
            tally.add_mistake(learner, question.title, reason, None)
    title = f"{chosen.title or 'Support vector machines'}: what the class gets wrong"
    save(folder / PAGE, report(title, learners, tally, homework))
    save(folder / TABLE, _table(learners, tally))
    return learners
