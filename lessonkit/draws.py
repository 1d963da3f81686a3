"""Choices that follow from a few words through SHA-256, and so are the same everywhere for ever."""

import hashlib
import json
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

Item = TypeVar("Item")
FORMAT = "svmcore variant 1"


def normalised(word: object) -> str:
    """An ID or a phrase, without the differences of case, spacing and keyboard."""
    return " ".join(unicodedata.normalize("NFKC", str(word)).casefold().split())


class Draw:
    """A repeatable source of choices. No random generator is involved: libraries change those."""

    def __init__(self, *words: object) -> None:
        self._words, self._count = [FORMAT, *map(normalised, words)], 0

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        if high < low:
            raise ValueError(f"There is nothing to choose from between {low} and {high}.")
        digest = hashlib.sha256(json.dumps([*self._words, self._count]).encode()).digest()
        self._count += 1
        return low + int.from_bytes(digest, "big") % (high - low + 1)

    def integers(self, low: int, high: int, count: int) -> tuple[int, ...]:
        """Several whole numbers, such as the coordinates of a point."""
        return tuple(self.integer(low, high) for _ in range(count))

    def choice(self, options: Iterable[Item]) -> Item:
        """One of the options, which must be in a list, a tuple or a range."""
        items = _ordered(options)
        return items[self.integer(0, len(items) - 1)]

    def shuffled(self, options: Iterable[Item]) -> tuple[Item, ...]:
        """All the options, in a new order."""
        items = _ordered(options)
        return tuple(items.pop(self.integer(0, len(items) - 1)) for _ in range(len(items)))


def _ordered(options: Iterable[Item]) -> list[Item]:
    if isinstance(options, set | frozenset):
        raise TypeError("A set's order can differ from one machine to the next. Use a list.")
    return list(options)


def dot(u: Iterable[int | Fraction], v: Iterable[int | Fraction]) -> Fraction:
    """An exact inner product, since a variant must not depend on rounding."""
    return Fraction(sum(a * b for a, b in zip(u, v, strict=True)))


def small(*values: Fraction, denominator: int = 30) -> bool:
    """Whether these are fractions that one would care to work with on paper."""
    return all(v.denominator <= denominator and abs(v.numerator) <= 200 for v in values)
