"""Show how each input is read, before anything is judged."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ..answers import read
from ..answers.preview import Preview, preview
from ..answers.verdict import Unanswered, Wrong
from .fields import Field

_TYPED = ("number", "numbers", "formula", "vector", "matrix", "points")


def _preview(kind: str, symbols: str, text: str) -> Preview:
    if kind == "anything":  # a word is no fault there
        seen = preview(text)
        return Preview() if seen.problem else seen
    if kind == "numbers":  # in a list of any length, only semicolons make a comma a decimal mark
        has_commas = "," in text and ";" not in text
        return preview(text, entries=text.count(",") + 1 if has_commas else None)
    return preview(text, symbols, 1)


def unreadable(field: Field, texts: Sequence[str]) -> str:
    """Why the first input that cannot be read cannot be, or nothing."""
    if field.members:
        return next(filter(None, (unreadable(*share) for share in field.share(texts))), "")
    if field.kind not in _TYPED:
        return ""
    problems = (_preview(field.kind, field.symbols, text).problem for text in texts)
    return next(filter(None, problems), "")


def _value(text: str) -> float | None:
    try:
        return read.number(text)
    except (Wrong, Unanswered):
        return None


def _shown(kind: str, symbols: str, text: str) -> dict[str, Any]:
    seen = _preview(kind, symbols, text)
    start, end = seen.place or (0, 0)
    shown: dict[str, Any] = {"mathml": seen.mathml, "problem": seen.problem, "note": seen.note}
    if seen.place:  # as three texts, since JavaScript counts letters in another way
        shown["around"] = [text[:start][-20:], text[start:end][:40], text[end:][:20]]
    if kind == "points":
        return shown | {"value": _value(text)}
    return shown


def previews(request: Mapping[str, Any]) -> dict[str, Any]:
    """The reply to the request {"kind": "preview"} that fields.js makes. It gives no verdict."""
    kind, symbols = request["field"], request["symbols"]
    return {"previews": [_shown(kind, symbols, text) for text in request["texts"]]}


def symbol_keys(symbols: str) -> list[str]:
    """The symbols as one writes them: α₁ for alpha1."""
    lowered = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
    names = (re.sub("<.*?>", "", preview(name, symbols).mathml) for name in symbols.split())
    return [name.translate(lowered) for name in names if name]
