"""The fields of an exercise's form: `@exercise("A1", fields=[fields.number("width", "2/5")])`.

Each has a label and a model answer, written as a student would type it. The judge gets the value of
a lone field, or a tuple with the value of each. Entries reach it as text, for `read` and `expect`.
A part is judged with the model answers in place of the other parts, so put parts that depend on
each other in one `group`. Labels are plain text, such as "α₄". Options may hold $TeX$.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

if TYPE_CHECKING:
    from ..drawing.scene import Scene

__all__ = [
    "choice",
    "formula",
    "group",
    "hyperplane",
    "matrix",
    "number",
    "numbers",
    "pick",
    "points",
    "ticks",
    "vector",
]

Options = Mapping[str, str] | Sequence[str]
Picture = Callable[[], "Scene"]

NONE = "none"  # what ticks hold when the answer is that no option applies
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Field:
    """One labelled part of a form. What is typed in it is a list of texts, one for each input."""

    kind: str
    label: str
    answer: str | None = None  # the model answer, if one is known
    shape: tuple[int, ...] = ()
    rows: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    symbols: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    members: tuple["Field", ...] = ()
    nested: bool = False
    picture: Picture | None = None
    places: tuple[tuple[float, float], ...] = ()  # where the options are in the picture
    step: float = 0.5
    judge: Callable[[Any], Any] | None = None  # for this part alone, in place of model answers

    def leaves(self) -> list["Field"]:
        """The fields that hold inputs: this one, or those of a group."""
        return [leaf for member in self.members for leaf in member.leaves()] or [self]

    def share(self, texts: Sequence[str]) -> list[tuple["Field", Sequence[str]]]:
        """Each member of a group, with its own texts."""
        ends = accumulate((member.size for member in self.members), initial=0)
        spans = zip(self.members, pairwise(ends), strict=True)
        return [(member, texts[start:end]) for member, (start, end) in spans]

    @property
    def size(self) -> int:
        """How many texts it holds."""
        if self.members:
            return sum(member.size for member in self.members)
        rows, columns = (1, 1, *self.shape)[-2:]
        return rows * columns

    def texts(self, written: Mapping[str, str] | None = None) -> list[str]:
        """The model answer, input by input, but for the fields whose labels are in `written`."""
        if self.members:
            return [text for member in self.members for text in member.texts(written)]
        answer = (written or {}).get(self.label, self.answer)
        if answer is None:
            return [""] * self.size
        return [entry for row in _table(answer) for entry in row] if self.shape else [answer]


def split(text: str, separator: str = ",") -> list[str]:
    """The pieces between the separators that stand outside all brackets."""
    depths = list(accumulate((letter in "([{") - (letter in ")]}") for letter in text))
    cuts = [i for i, letter in enumerate(text) if letter == separator and depths[i] == 0]
    return [text[start + 1 : end].strip() for start, end in pairwise([-1, *cuts, len(text)])]


def _table(answer: str) -> list[list[str]]:
    return [split(row) for row in split(answer, ";")]


def _names(given: Sequence[str] | None, count: int, stem: str) -> tuple[str, ...]:
    if given is None:
        if len(stem) == 1:
            return tuple(stem + str(i + 1).translate(_SUBSCRIPTS) for i in range(count))
        return tuple(f"{stem} {i + 1}".strip() for i in range(count))
    if len(given) != count:
        raise ValueError(f"The model answer needs {count} names, not {list(given)}.")
    return tuple(given)


def _options(options: Options, chosen: Sequence[str]) -> dict[str, str]:
    texts = dict(options) if isinstance(options, Mapping) else {name: name for name in options}
    if unknown := [name for name in chosen if name not in texts]:
        raise ValueError(f"The model answer {unknown[0]!r} is not among the options {list(texts)}.")
    return texts


def ticked(text: str) -> list[str]:
    """The names of the options in the text of a field of ticks."""
    return [name for name in re.split(r"\s*,\s*", text.strip()) if name and name != NONE]


def blank(label: str, shape: tuple[int, ...] = ()) -> Field:
    """A number, a vector or a matrix of this shape, with no model answer."""
    if not shape:
        return Field("number", label)
    row = ", ".join("0" for _ in range(shape[-1]))
    if len(shape) == 1:
        return replace(vector(label, row), answer=None)
    return replace(matrix(label, "; ".join(row for _ in range(shape[0]))), answer=None)


def number(label: str, answer: str) -> Field:
    """One number: `number("distance", "2/sqrt(5)")`."""
    return Field("number", label, answer)


def numbers(label: str, answer: str) -> Field:
    """A list of any length, in one input: `numbers("eigenvalues", "2/3, 2/5")`."""
    return Field("numbers", label, answer)


def formula(label: str, answer: str, symbols: str) -> Field:
    """A formula, whose symbols get keys: `formula("Q(α)", "3α - 3α^2/4", "alpha")`."""
    return Field("formula", label, answer, symbols=symbols)


def vector(label: str, answer: str, names: Sequence[str] | None = None) -> Field:
    """An input for each entry: `vector("w", "3/5, -4/5")`. They are named w₁, w₂, or `names`."""
    count = len(split(answer))
    columns = _names(names, count, label if len(label) == 1 else "")
    return Field("vector", label, answer, (count,), columns=columns)


def matrix(
    label: str,
    answer: str,
    rows: Sequence[str] | None = None,
    columns: Sequence[str] | None = None,
) -> Field:
    """A grid: `matrix("K", "1, 2; 2, 5")`. Its `rows` and `columns` may have names."""
    table = _table(answer)
    if len({len(row) for row in table}) != 1:
        raise ValueError(f"The rows of the model answer {answer!r} differ in length.")
    shape = len(table), len(table[0])
    names = _names(rows, shape[0], "row"), _names(columns, shape[1], "column")
    return Field("matrix", label, answer, shape, *names)


def points(
    label: str,
    answer: str,
    names: Sequence[str] | None = None,
    picture: Picture | None = None,
    step: float = 0.5,
    columns: Sequence[str] = ("x₁", "x₂"),
) -> Field:
    """Points to place: `points("Your points", "0, 0; 2, 1")`. A lone one is judged as a vector.

    They are typed, or tapped on the first panel of the `Scene` that `picture()` gives, where they
    land on multiples of `step`.
    """
    count = len(_table(answer))
    grid = matrix(label, answer, _names(names, count, "point"), columns)
    return Field(
        "points", label, answer, grid.shape, grid.rows, grid.columns, picture=picture, step=step
    )


def choice(label: str, answer: str, options: Options) -> Field:
    """Radio buttons: `choice("Convex?", "no", ["yes", "no"])`, or options {"a": "its text"}."""
    return Field("choice", label, answer, options=_options(options, [answer]))


def ticks(label: str, answer: str, options: Options) -> Field:
    """Any number of options: `ticks("Kernels", "a, c", {"a": ...})`. The judge gets a list."""
    return Field("ticks", label, answer or NONE, options=_options(options, ticked(answer)))


def pick(label: str, answer: str, X: ArrayLike, picture: Picture, one: bool = False) -> Field:
    """Some of the points X, or just `one`, by their numbers from 1 or by a tap on the picture.

    `pick("Support vectors", "1, 4", X, draw)`. The judge gets ["1", "4"], or "1" if `one`.
    """
    import numpy as np

    places = tuple((float(across), float(up)) for across, up in np.asarray(X))
    options = _options([str(i + 1) for i in range(len(places))], ticked(answer))
    kind = "choice" if one else "ticks"
    return Field(kind, label, answer or NONE, options=options, picture=picture, places=places)


def group(label: str, *members: Field, nested: bool = False) -> Field:
    """Fields with one verdict. The judge gets them as if ungrouped or, if `nested`, as a tuple."""
    if not members:
        raise ValueError(f"The group {label!r} has no fields.")
    return Field("group", label, members=members, nested=nested)


def hyperplane(label: str, w: str, b: str) -> Field:
    """The pair (w, b), with one verdict: `hyperplane("The line", "1, 2", "-5")`."""
    return group(label, vector("w", w), number("b", b), nested=True)
