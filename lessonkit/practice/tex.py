"""Exact numbers, sums and tables, written in TeX and Markdown."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

__all__ = [
    "LINEAR",
    "NORM",
    "W",
    "X",
    "Z",
    "added",
    "factor",
    "matrix",
    "named",
    "plus",
    "products",
    "signs",
    "table",
    "terms",
    "tex",
    "typed",
]

W, X, Z = r"\mathbf w", r"\mathbf x", r"\mathbf z"
NORM = r"\lVert \mathbf w \rVert"
LINEAR = r"f(\mathbf x) = \mathbf w \cdot \mathbf x + b"


def tex(value: Any) -> str:
    """A fraction, or a vector of them."""
    if np.ndim(value):
        return "(" + ", ".join(map(tex, value)) + ")"
    size = abs(Fraction(value))
    digits = size if size.denominator == 1 else rf"\tfrac{{{size.numerator}}}{{{size.denominator}}}"
    return f"-{digits}" if value < 0 else str(digits)


def factor(value: Any) -> str:
    """A number that follows an operator, or is squared: in brackets if it is negative."""
    return f"({tex(value)})" if value < 0 else tex(value)


def terms(*pairs: tuple[Any, str]) -> str:
    """A sum of coefficients times symbols, as one would write it: 2x − y, not 2x + −1y + 0."""
    words = [
        f"{'-' if k < 0 else '+'} {'' if abs(k) == 1 and symbol else tex(abs(k))} {symbol}".strip()
        for k, symbol in pairs
        if k
    ]
    return " ".join(" ".join(words).removeprefix("+").split()) or "0"


def added(values: Iterable[Any]) -> str:
    """Numbers with their signs between them."""
    return " + ".join(map(tex, values)).replace("+ -", "- ")


def products(left: Iterable[Any], right: Iterable[Any]) -> str:
    """An inner product, written out: 2·3 − 1·(−4), with the sign of each left factor in front."""
    pairs = zip(left, right, strict=True)
    return " + ".join(rf"{tex(a)} \cdot {factor(b)}" for a, b in pairs).replace("+ -", "- ")


def plus(value: Any) -> str:
    """A number that is added to what stands before it: "+ 3" or "- 3", and nothing for 0."""
    return f"{'-' if value < 0 else '+'} {tex(abs(value))}" if value else ""


def typed(value: Any) -> str:
    """A number or a vector as plain text, in brackets, to put in a formula for the checker."""
    return "(" + ", ".join(map(str, np.ravel(np.array(value, dtype=object)))) + ")"


def matrix(rows: Iterable[Iterable[Any]]) -> str:
    """A matrix in round brackets."""
    body = r" \\ ".join(" & ".join(map(tex, row)) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def signs(y: Iterable[Any]) -> list[str]:
    """Labels, with the plus sign written."""
    return [f"{int(label):+}" for label in y]


def table(rows: Mapping[str, Iterable[Any]]) -> str:
    """A column for each point, counted from 1. Names, and entries that are text, are TeX."""
    lines = [  # the braces keep an entry on one line
        [f"${{{entry if isinstance(entry, str) else tex(entry)}}}$" for entry in (name, *entries)]
        for name, entries in rows.items()
    ]
    count = len(lines[0])
    heading = [["point $i$", *map(str, range(1, count))], [":-:"] * count]
    return "\n".join(f"| {' | '.join(line)} |" for line in heading + lines)


def named(truths: Any) -> str:
    """The points for which something holds: "point 2", or "points 1, 4 and 5"."""
    *first, last = (str(row + 1) for row in np.flatnonzero(truths))
    return f"points {', '.join(first)} and {last}" if first else f"point {last}"
