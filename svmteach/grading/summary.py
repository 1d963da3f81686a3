"""One page on how the class did: the totals, each question, and the commonest mistakes."""

import re
import statistics
from collections import Counter, defaultdict
from html import escape

from .gradebook import Marks, Question
from .holding import HOW_TO_LIFT
from .marking import Assignment
from .pages import page, table, words_of

_MISTAKES, _BINS = 8, 10
_STYLE = """<style>
table { width: 100% }
.totals { display: flex; gap: 3px; align-items: end; text-align: center; font-size: 0.8em }
.totals > div { flex: 1 } .totals div div { background: #0072b2; border-bottom: 1px solid #555 }
</style>"""


def _totals(totals: list[float], out_of: float) -> str:
    width = out_of / _BINS
    counts = Counter(min(int(total / width), _BINS - 1) for total in totals)
    bars = "".join(
        f'<div>{counts[n] or ""}<div style="height:{5 * counts[n] / max(counts.values()):.2f}em">'
        f"</div>{n * width:g}–{(n + 1) * width:g}</div>"
        for n in range(_BINS)
    )
    return (
        f"<p>Mean {statistics.mean(totals):.1f}, median {statistics.median(totals):g}, from "
        f"{min(totals):g} to {max(totals):g}, out of {out_of:g}.</p>"
        f'<div class="totals">{bars}</div>'
    )


def _question(question: Question, everybody: list[Marks], blank: int) -> list[object]:
    scores = [marks.score(question.cell) for marks in everybody if not marks.waits(question.cell)]
    mean = statistics.fmean(scores) if scores else 0.0
    return [
        f"{question.title} (written)" if question.by_hand else question.title,
        f"{mean:.1f} of {question.points:g}" if scores else "–",
        mean / question.points if question.points else 0.0,
        sum(score >= question.points for score in scores),
        sum(score == 0 for score in scores) - blank,
        blank,
        len(everybody) - len(scores),
    ]


def summary(work: Assignment) -> str:
    results = [result for result in work.results if result.marks]
    blanks: Counter[str] = Counter()
    mistakes = defaultdict(list)
    for result in results:
        for question in work.questions:
            marks, why = result.marks, result.record.mistakes.get(question.cell, "")
            if not marks or marks.waits(question.cell) or marks.score(question.cell):
                continue
            if why == "Not answered." or (question.by_hand and marks.automatic[question.cell] == 0):
                blanks[question.cell] += 1
            elif why and not result.undecided:  # with other numbers, every answer looks wrong
                mistakes[question.title, *words_of(why)].append(why)

    counts = {
        "graded": len(results),
        "not handed in or not graded": len(work.results) - len(results),
        "late": sum(bool(result.late) for result in work.results),
        "held": sum(bool(result.holds) for result in results),
        "with written answers to mark": sum(bool(work.to_mark(result)) for result in results),
        "with another ID or phrase to accept or reject": sum(r.undecided for r in results),
    }
    said = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    parts = [f"<h1>{escape(work.name)}: the class</h1><p>{len(work.results)} students: {said}.</p>"]
    if held := [[result.student, result.held] for result in results if result.holds]:
        advice = re.sub("`(.*)`", r"<code>\1</code>", escape(HOW_TO_LIFT.format(name=work.name)))
        parts += [f"<h2>Totals held back</h2><p>{advice}</p>", table(["Student", "Cause"], held)]
    everybody = [result.marks for result in results if result.marks]
    if everybody and work.out_of:
        so_far = " so far" if any(map(work.why_not_final, results)) else ""
        parts += [f"<h2>Totals{so_far}</h2>", _totals([m.total for m in everybody], work.out_of)]
        rows = [_question(q, everybody, blanks[q.cell]) for q in work.questions]
        headings = ["Question", "Mean", "Share of the marks", "Full", "Zero", "Blank", "To mark"]
        parts += ["<h2>Marks by question</h2>", table(headings, rows)]
    if commonest := sorted(mistakes.items(), key=lambda item: -len(item[1]))[:_MISTAKES]:
        rows = [[len(whys), key[0], whys[0][:240]] for key, whys in commonest]
        headings = ["Students", "Question", "What one of them was told"]
        parts += ["<h2>The commonest mistakes</h2>", table(headings, rows)]
    return page(f"{work.name}: the class", "\n".join(parts), _STYLE)
