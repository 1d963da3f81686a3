"""From the texts in a form's inputs to an answer, and to a verdict on each part."""

from collections.abc import Sequence
from typing import Any

from .fields import Field, ticked

Values = Sequence[Sequence[str]]  # for each field, the text of each input


def _arguments(field: Field, texts: Sequence[str]) -> list[Any]:
    """What the field adds to the answer: one value, or one for each member of a plain group."""
    if field.members:
        found, start = [], 0
        for member in field.members:
            found += _arguments(member, texts[start : start + member.size])
            start += member.size
        return [tuple(found)] if field.nested else found
    if field.kind == "ticks":
        return [ticked(texts[0])]
    if not field.shape:
        return [texts[0]]
    width = field.shape[-1]
    rows = [list(texts[start : start + width]) for start in range(0, len(texts), width)]
    is_flat = field.kind != "matrix" and len(rows) == 1
    return [rows[0] if is_flat else rows]


def answer_of(fields: Sequence[Field], values: Values) -> Any:
    """What the judge gets: the value of a lone field, or a tuple of the values."""
    parts = [
        argument
        for field, texts in zip(fields, values, strict=True)
        for argument in _arguments(field, texts)
    ]
    return parts[0] if len(parts) == 1 else tuple(parts)
