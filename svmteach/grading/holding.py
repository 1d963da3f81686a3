"""Which totals are held back until a person has looked, and what lifts each hold."""

from collections.abc import Iterator

from .evidence import Hold
from .gradebook import Marks
from .records import digest
from .submissions import Result, Submissions

_SLACK = 1e-9  # marks such as 0.1 do not add up exactly
HOW_TO_LIFT = (
    "Look at each held submission in the Formgrader. Then mark the questions concerned by hand, "
    "or keep the marks as they are with `svmcore homework grade {name} --confirm ID`."
)


def _doubts(work: Submissions, result: Result, marks: Marks) -> Iterator[Hold]:
    """The holds that a person may lift. One that names no cells needs `--confirm`."""
    for cause in result.doubts:
        yield Hold(cause, [])
    for cause, cells in result.record.holds:
        titles = ", ".join(q.title for q in work.questions if q.cell in cells)
        yield Hold(f"{cause} (check the marks for {titles})" if titles else cause, cells)
    blank = [q for q in work.questions if q.by_hand and marks.automatic.get(q.cell) == 0]
    if blank and result.unexplained:
        titles, files = ", ".join(q.title for q in blank), ", ".join(result.unexplained[:4])
        cause = f"nothing is written for {titles}, but the answer may be in {files}"
        yield Hold(cause, [question.cell for question in blank])
    yield from _overtaken(work, result, marks)
    for question in work.questions:
        if (score := marks.score(question.cell)) > question.points + _SLACK:
            above = f"{question.title} has {score:g} of {question.points:g}"
            yield Hold(f"{above}: lower the mark, or --confirm it as extra credit", [])


def _overtaken(work: Submissions, result: Result, marks: Marks) -> Iterator[Hold]:
    """A mark by hand may be for a fault that has since been mended, in whichever cell."""
    for question in work.questions:
        if question.cell not in result.record.overridden:
            continue
        manual, before = result.record.overridden[question.cell]
        now = marks.automatic.get(question.cell)
        if marks.manual.get(question.cell) == manual and now not in (None, before, manual):
            cause = f"you gave {question.title} {manual:g} in place of {before:g}"
            yield Hold(f"{cause}, but it now earns {now:g}: change your mark, or --confirm it", [])


def _above_maximum(work: Submissions, marks: Marks) -> list[Hold]:
    if marks.total <= work.out_of + _SLACK:
        return []
    cure = ", since Moodle would skip it" if _is_moodle(work) else ", or --confirm it"
    above = f"the total of {marks.total:g} is above the maximum of {work.out_of:g}"
    return [Hold(f"{above}: lower it{cure}", [])]


def _is_moodle(work: Submissions) -> bool:
    return bool(work.roster and work.roster.system == "Moodle")


def _token(result: Result, hold: Hold) -> str:
    """A confirmation is for one cause, in one version of the work."""
    return digest(result.inputs.encode(), ascii(tuple(hold)).encode())


def standing(work: Submissions, result: Result, marks: Marks) -> list[Hold]:
    """The holds that nobody has lifted."""

    def stands(hold: Hold) -> bool:
        is_marked = bool(hold.cells) and all(map(marks.is_manual, hold.cells))
        return not is_marked and _token(result, hold) not in result.record.confirmed

    excess = [hold for hold in _above_maximum(work, marks) if _is_moodle(work) or stands(hold)]
    return [*filter(stands, _doubts(work, result, marks)), *excess]


def confirm(work: Submissions, result: Result) -> None:
    """Lift the holds that stand now, and no later ones."""
    result.record.confirmed += [_token(result, hold) for hold in result.holds]
    work.store(result)
