"""Find the parts of a compound answer, and the options in a choice, however they are grouped."""

import re
from collections.abc import Collection, Sequence
from itertools import accumulate, islice, pairwise
from typing import Any

from . import limits
from .spelling import plain, spelt
from .verdict import Wrong

_NAMED = re.compile(r"\s*+([^\W\d][^=≈,;]*)[=≈]")
_POINT = r"(?i)(?:\b(?:points?|pictures?|numbers?|no\.|[xp])|#)\s*_?(?=[\s{(]*\d)"


def pieces(typed: str, count: int) -> list[str]:
    """The text, split at its outermost separators: into `count` pieces, if one kind does that."""
    text = re.sub(r"\\left|\\right|\$", "", plain(typed))
    text = re.sub(r"(?i),?\sand\s", ", ", text).strip()
    depths = list(accumulate((letter in "([{") - (letter in ")]}") for letter in text))
    if max(map(abs, depths), default=0) > limits.DEPTH:
        raise Wrong(limits.TOO_DEEP)
    if text.startswith(("(", "[")) and 0 not in depths[:-1] and text.endswith((")", "]")):
        return pieces(text[1:-1], count)
    splits = []
    for separator in r"[;\n]", r"[,;\n]", r"[;\n]|,(?!\d)", r",(?=[^,=]*=)":
        cuts = [
            found.start() for found in re.finditer(separator, text) if not depths[found.start()]
        ]
        splits.append([text[start + 1 : end] for start, end in pairwise([-1, *cuts, len(text)])])
    return next((split for split in splits if len(split) == count), splits[1])


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", spelt(name)).casefold()


def without_name(typed: str, name: str) -> str:
    """What follows "D²/ρ² =", if that is the very name of what is asked for."""
    left, sign, right = typed.partition("=")
    spellings = {re.sub(r"[\s^]", "", spelt(text)).casefold() for text in (left, name)}
    return right if sign and len(spellings) == 1 else typed


def _by_name(items: list[Any], names: Sequence[str]) -> list[Any]:
    """Put an item such as "b = 3" in the place of its name. The others keep their order."""
    keys, placed, others = [_key(name) for name in names], {}, []
    for item in items:
        found = _NAMED.match(item) if isinstance(item, str) else None
        key = _key(found[1]) if found else None
        if keys.count(key or "") == 1 and key not in placed:
            placed[key] = item
        else:
            others.append(item)
    return [placed[key] if key in placed else others.pop(0) for key in keys]


def regrouped(items: list[Any], names: Sequence[str]) -> list[Any] | None:
    """An item for each name, also from (w₁, w₂, b) for (w, b), and the other way round."""
    spare = len(items) - len(names)
    if spare < 0 and len(items) > 1:
        first = pieces(items[0], 1 - spare) if isinstance(items[0], str) else items[0]
        is_whole = isinstance(first, list | tuple) and len(first) == 1 - spare
        return [*first, *items[1:]] if is_whole else None
    if spare == 0:
        return _by_name(items, names)
    sizes = [1 + (spare if name == "w" else name.count(",")) for name in names]
    is_named = any(isinstance(item, str) and "=" in item for item in items)
    if spare < 0 or sum(sizes) != len(items):
        return None
    if is_named and not _in_written_order(items, names):
        return None
    rest = iter(items)
    groups = [list(islice(rest, size)) for size in sizes]
    if is_named:  # as one text, so that the names inside a group are heeded
        return [", ".join(map(str, group)) for group in groups]
    return [group if len(group) > 1 else group[0] for group in groups]


def _in_written_order(items: list[Any], names: Sequence[str]) -> bool:
    """Whether the first item is named as the first part is, as "w₁ = 2" is for "w"."""
    found = _NAMED.match(str(items[0]))
    return found is not None and _key(found[1])[:1] == _key(names[0])[:1]


def option(typed: str, options: Collection[str]) -> str:
    """The word that names an option, without what people write around it: "(B)", "x₂"."""
    text = plain(typed)
    if all(name.isdigit() for name in options):
        text = re.sub(_POINT, "", plain(spelt(text)))
    return re.sub(r"^[^\d=,]*=", "", text).strip(" \t\n()[]{}.!'\"$").casefold()


def chosen(typed: str, options: Collection[str]) -> list[str]:
    """The words for the options in "a, c", "ac", "{A; C}", "x₂ and x₄" or "none"."""
    text = re.sub(r"^[^\d=,]*=", "", plain(typed))
    known = {name.casefold() for name in options}
    if text.strip(" .").casefold() in {"none", "none of these", "∅"} - known:
        return []
    is_short = all(len(name) == 1 or name.isdigit() for name in options)
    if all(name.isdigit() for name in options):
        text = re.sub(_POINT, " ", spelt(text))
    separator = r"(?i)[,;&]|\band\b" + (r"|[\s+./()]" if is_short else "")
    words = [word for part in re.split(separator, text) if (word := option(part, options))]
    if all(len(name) == 1 for name in options):
        return [letter for word in words for letter in (word if {*word} <= known else [word])]
    return words
