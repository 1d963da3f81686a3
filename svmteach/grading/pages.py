"""What the feedback pages, a set's summary and the class's report have in common."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff;
  max-width: 52em; margin: 1.5em auto; padding: 0 1em; overflow-wrap: anywhere }
h1 { font-size: 1.6em } h2 { font-size: 1.25em; margin: 1.3em 0 0.4em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal }
th, td { padding: 0.15em 0.7em; border-bottom: 1px solid #ddd; text-align: left }
.number { text-align: right } .bar { width: 30% } .bar div { height: 0.8em; background: #0072b2 }
pre { font-size: 0.85em; white-space: pre-wrap; margin: 0.5em 0; padding: 0.4em 0.8em }
img { max-width: 100% } section { overflow-x: auto }
pre.code, .answer { background: #f4f5f7; border-radius: 4px }
.answer, .full, .lost, .waiting, .comment { padding: 0 0.8em; margin: 0.5em 0 }
.answer p, .full p, .lost p, .waiting p, .comment p { margin: 0.4em 0 }
.full { border-left: 4px solid #009e73; background: #009e731a }
.lost { border-left: 4px solid #d55e00; background: #d55e001a }
.waiting, .comment { border-left: 4px solid #808080; background: #8080801a }
.comment p { white-space: pre-wrap }
math { font-size: 1.05em; padding: 0.1em 0;
  font-family: "Cambria Math", "STIX Two Math", "Noto Sans Math", "DejaVu Math TeX Gyre", math }
math[display=block] { margin: 0.6em 0 }
mi[mathvariant^=bold] { font-weight: bold } mi[mathvariant=bold] { text-transform: none }
mtd[columnalign=left] { text-align: left } mtd[columnalign=right] { text-align: -webkit-right }
@media print { body { font-size: 9.5pt; margin: 0; print-color-adjust: exact } }
"""


def page(title: str, body: str, head: str = "") -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style>{head}</head>\n"
        f"<body><main>\n{body}\n</main></body></html>\n"
    )


def table(headings: list[str], rows: Sequence[Sequence[object]]) -> str:
    def cell(value: object) -> str:
        if isinstance(value, float):  # a share
            share = f"{min(value, 1):.0%}"
            bar = f'<div role="img" title="{share}" style="width:{share}"></div>'
            return f'<td class="bar">{bar}</td>'
        is_number = re.fullmatch(r"[\d.–]+( of [\d.]+)?", str(value))
        return f"<td{' class=number' if is_number else ''}>{escape(str(value))}</td>"

    head = "".join(
        f"<th{' class=number' * ('class=number' in cell(value))}>{text}</th>"
        for text, value in zip(headings, rows[0], strict=True)
    )
    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>\n" for row in rows)
    return f"<section><table><tr>{head}</tr>\n{body}</table></section>"


@lru_cache(maxsize=4096)
def words_of(reason: str) -> tuple[str, ...]:
    """Students' numbers differ, so the same mistake is the same words."""
    return tuple(re.sub(r"\be\b|[\W\d]+", " ", reason).split())
