"""The report as one page, with no script and no other file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from statistics import fmean
from typing import TYPE_CHECKING

from ..grading.pages import page, table
from .learners import Learners
from .places import Figure
from .tally import AT_ONCE, LATER, UNSOLVED, Mistake, Tally

if TYPE_CHECKING:
    from .homework import Marked

_MISTAKES, _ROWS, _LONGEST_REASON = 10, 12, 400
_STYLE = """<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'"><style>
table { width: 100% } .bar { width: 18% } summary { cursor: pointer; padding: 0.5em 0 }
.mistake { display: flex; flex-wrap: wrap; gap: 0 1.5em; padding: 0.5em 0; break-inside: avoid;
  border-bottom: 1px solid #ddd }
.mistake > * { flex: 1 1 18em; min-width: 0 } .mistake p { margin: 0.4em 0 }
figure { margin: 0 } figure img { max-height: 14em } figcaption { font-size: 0.85em }
</style>"""
_ABSENT = {
    "nothing handed in": "Nothing handed in",
    "empty file": "Their file holds no work",
    "homework only": "Homework, but no answers of the chapters",
    "file not read": "Not known, since their file was not read",
}
Row = Sequence[object]


def _students(count: int) -> str:
    return f"{count} student" if count == 1 else f"{count} students"


def _part(heading: str, about: str, headings: list[str], rows: list[Row]) -> str:
    if not rows:
        return ""
    text = f"<h2>{heading}</h2><p>{about}</p>{table(headings, rows[:_ROWS])}"
    if rest := rows[_ROWS:]:
        text += f"<details><summary>{len(rest)} more</summary>{table(headings, rest)}</details>"
    return text


def _figure(figure: Figure | None) -> str:
    if not figure:
        return ""
    heading = escape(figure.heading)
    image = f'<img alt="{heading}" src="data:image/png;base64,{escape(figure.still)}">'
    return (
        f"<figure><figcaption>Show <code>{escape(figure.code)}</code>, under “{heading}” in "
        f"{escape(figure.notebook)}.</figcaption>{image if figure.still else ''}</figure>"
    )


def _mistakes(mistakes: list[Mistake]) -> str:
    """Those that have the same figure stand together."""
    if not mistakes:
        return ""
    groups = defaultdict[Figure | None, list[str]](list)
    for mistake in mistakes[:_MISTAKES]:
        groups[mistake.figure].append(
            f"<p><b>{_students(len(mistake.students))}</b> · {escape(mistake.where)}<br>"
            f"<q>{escape(mistake.reason[:_LONGEST_REASON])}</q></p>"
        )
    blocks = (
        f'<div class="mistake"><div>{"".join(texts)}</div>{_figure(figure)}</div>\n'
        for figure, texts in groups.items()
    )
    about = "What students were told, and a figure for the next lecture."
    return f"<h2>The commonest mistakes</h2><p>{about}</p>{''.join(blocks)}"


def _worst_first(rows: Iterable[tuple[float, Row]]) -> list[Row]:
    return [row for _, row in sorted(rows, key=lambda pair: -pair[0])]


def _exercises(tally: Tally) -> str:
    rows = []
    for name, outcomes in tally.exercises.items():
        counts = Counter(outcomes.values())
        wrong = counts[LATER] + counts[UNSOLVED]
        share = wrong / max(1, wrong + counts[AT_ONCE])
        title = f"{name}: {tally.places.exercises[name].title}"
        if outcomes:
            rows.append((wrong, [title, len(outcomes), wrong, share, counts[UNSOLVED]]))
    headings = ["Exercise", "Tried", "Wrong at first", "Share wrong", "Still unsolved"]
    about = "Numbers of students. The exercise that most got wrong at the first try is at the top."
    return _part("Exercises", about, headings, _worst_first(rows))


def _topics(tally: Tally) -> str:
    rows = []
    for name, states in tally.topics.items():
        counts = Counter(states.values())
        if states:
            share = tally.missed[name] / tally.asked[name]
            title = f"{tally.places.topics[name].title} ({name})"
            row = [title, counts["weak"], counts["improving"], counts["mastered"], share]
            rows.append((counts["weak"], row))
    headings = ["Topic", "Weak", "Improving", "Mastered", "Questions missed"]
    about = "Numbers of students, as on their own maps. Weak: the last question was missed."
    return _part("Practice topics", about, headings, _worst_first(rows))


def _homework(questions: Sequence["Marked"]) -> str:
    rows = []
    for title, points, scores, _ in questions:
        lost = max(0.0, 1 - fmean(scores) / points) if points else 0.0
        mean = f"{fmean(scores):.1f} of {points:g}"
        rows.append((lost, [title, len(scores), mean, lost, scores.count(0)]))
    headings = ["Question", "Marked", "Mean", "Marks lost", "Zero"]
    about = "As last graded, with marks that are held back. The hardest question is at the top."
    return _part("Homework", about, headings, _worst_first(rows))


def _names(title: str, names: list[str]) -> str:
    listed = escape("; ".join(sorted(names, key=str.casefold)))
    return f"<p><b>{title} ({len(names)}):</b> {listed}</p>" if names else ""


def _absent(learners: Learners) -> str:
    by_status = defaultdict[str, list[str]](list)
    for one in learners.everybody:
        name = f"{one.name} ({one.id})" if one.name and one.id else one.name or one.id
        by_status[one.status].append(name)
    text = "".join(_names(title, by_status[status]) for status, title in _ABSENT.items())
    if not learners.roster:
        text += "<p>To see who has handed in nothing, add <code>--roster FILE</code>.</p>"
    elif not text:
        text = "<p>Everybody has started.</p>"
    else:
        strangers = [one.name for one in learners.everybody if not one.id]
        text += _names("Not found on the roster, so they may be among those above", strangers)
    return f"<h2>Who has not started</h2>{text}"


def report(title: str, learners: Learners, tally: Tally, homework: Sequence["Marked"]) -> str:
    enrolled = [one for one in learners.everybody if one.id or not learners.roster]
    started = sum(one.has_worked for one in enrolled)
    opening = f"{started} of {_students(len(enrolled))} have started the exercises or the practice."
    parts = [f"<h1>{escape(title)}</h1><p>{opening}"]
    if learners.unread:
        parts.append(f'<a href="#unread">Files that were not read: {len(learners.unread)}.</a>')
    parts += ["</p>", _mistakes(tally.mistakes), _exercises(tally), _topics(tally)]
    parts += [_homework(homework), _absent(learners)]
    if learners.unread:
        parts += ['<h2 id="unread">Files that were not read</h2>']
        parts += [f"<p><b>{escape(file)}</b>: {escape(why)}</p>" for file, why in learners.unread]
    if tally.unknown:
        names = escape(", ".join(name[:40] for name in sorted(tally.unknown)[:30]))
        parts.append(
            f"<h2>Not counted</h2><p>This course does not have {names}. If they are your own, "
            "name your course with <code>--course</code>.</p>"
        )
    return page(title, "\n".join(parts), _STYLE)
