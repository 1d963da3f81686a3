"""Show how one line of working is read, as MathML. It says nothing of whether the line is true."""

import html
import re
from collections.abc import Sequence

from . import grammar, limits, spelling
from .lines import THEREFORE
from .preview import typeset
from .tokens import latin_names
from .verdict import Unanswered, Wrong


def _inner(text: str, names: Sequence[str]) -> str:
    """The markup of one equation or several. As in lines.py, 0,5 is a number if it must be."""
    steps = grammar.reading(text, names, None, labels=False).steps
    chains = sum(step.operation == "chain" for step in steps)
    if steps[-1].operation == "tuple" and 0 < chains < steps[-1].operands:
        steps = grammar.reading(text, names, 1, labels=False).steps
    markup = typeset(steps).removeprefix("<math>").removesuffix("</math>")
    if chains and steps[-1].operation == "tuple":  # several equations need no brackets
        return markup.removeprefix("<mrow><mo>(</mo>").removesuffix("<mo>)</mo></mrow>")
    return markup


def _clause(text: str, names: Sequence[str], formulas: Sequence[str]) -> str:
    """A name stands in for each of ∂F/∂x and Q′(α), which the grammar would take for products."""
    marks: dict[str, str] = {}

    def stand_in(found: re.Match[str]) -> str:
        if found["top"]:
            top, by = (f"<mrow><mo>∂</mo>{_inner(found[k], names)}</mrow>" for k in ("top", "by"))
            markup = f"<mfrac>{top}{by}</mfrac>"
        else:
            markup = _inner(found["name"], names) + found["primes"].replace("'", "<mo>′</mo>")
            if found["at"]:
                at = _inner(found["at"], names)
                is_bracketed = at.startswith("<mrow><mo>(")
                markup += at if is_bracketed else f"<mrow><mo>(</mo>{at}<mo>)</mo></mrow>"
        name = f"standin{chr(ord('a') + len(marks) % 26) * (1 + len(marks) // 26)}"
        marks[name] = f"<mrow>{markup}</mrow>"
        return f" {name} "

    if formulas:
        lists = formulas, [*names, *latin_names(names)]
        heads, by = ("|".join(sorted(some, key=len, reverse=True)) for some in lists)
        text = re.sub(
            rf"(?<![A-Za-z])(?:[d∂]\s*(?P<top>{heads})\s*/\s*[d∂]\s*(?P<by>{by})"
            rf"|(?P<name>{heads})(?!\w)(?P<primes>'{{0,2}})(?P<at>\((?:[^()]|\([^()]*\))*\))?)",
            stand_in,
            text,
        )
    markup = _inner(text, [*names, *marks])
    for name, mark in marks.items():
        markup = markup.replace(f"<mi>{name}</mi>", mark)
    return markup


def line_markup(typed: str, unknowns: Sequence[str], formulas: Sequence[str]) -> str:
    """A `<math>` element, or nothing if the line cannot be set."""
    if len(typed) > limits.LETTERS:
        return ""
    formulas = [spelling.spelt(name) for name in formulas]
    names = [*map(spelling.spelt, unknowns), *formulas]
    names += [name[:-1] for name in names if name.endswith("1")]  # w is (w1, w2)
    try:
        text = re.sub(r"^\s*\d+[.)]\s+(?![-+*/=])", "", spelling.plain(typed)).strip()
        sign = text[0] if re.match(r"(?!<?=>)[=≈<>≤≥]", text) else ""  # it continues a line
        pieces = [f"<mo>{html.escape(sign)}</mo>"] if sign else []
        text = spelling.written_out(text.removeprefix(sign)).now
        words = THEREFORE.removeprefix("(?i)")
        for i, piece in enumerate(re.split(rf"(?i)({words}|\bor\b)", text)):
            if i % 2:
                word = html.escape(piece if piece.isalpha() else "⇒")
                pieces.append(f"<mtext>\N{NO-BREAK SPACE}{word}\N{NO-BREAK SPACE}</mtext>")
            elif piece.strip(" ,;"):
                both = [piece.replace("±", sign) for sign in "+-"] if "±" in piece else [piece]
                markups = (_clause(one.strip(" ,;"), names, formulas) for one in both)
                pieces.append("<mtext>\N{NO-BREAK SPACE}or\N{NO-BREAK SPACE}</mtext>".join(markups))
    except (Wrong, Unanswered):
        return ""
    return f"<math>{''.join(pieces)}</math>" if pieces else ""
