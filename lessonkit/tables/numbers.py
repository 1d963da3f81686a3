"""Cells as numbers: missing values, decimal marks, thousands separators and typos."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache, partial
from math import inf, isfinite, nan

import numpy as np

from .cells import GAP, TableError, quoted, tidy

MISSING = {"", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "missing", "?", ".", "-", "--"}
MISSING |= {"–", "—", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
WITH_UNIT = re.compile(r"[^\w\s]{0,2}\d[\d.,]* ?(?!st$|nd$|rd$|th$)(°|[^\W\d])[^\d\s]{0,5}")
_CODE = re.compile(r"(?=\D*\d)([\W\d]*[^\W\d]){2}")  # two letters are more than a slip of the hand
_SWAP_MARKS = str.maketrans(",.", ".,")
_UNIT_ONLY = str.maketrans("", "", "0123456789.,eE+-− '’")
_OTHER_MARK = {".": ",", ",": "."}
_TO_PLAIN = {m: str.maketrans(m + "−", ".-", _OTHER_MARK[m] + " '’$€£¥%") for m in ".,"}


def _pattern(mark: str) -> str:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{_OTHER_MARK[mark]} '’]\d{{3}})+"
    digits = rf"(?:{whole})(?:[{mark}]\d+|\.)?|[{mark}]\d+"
    sign = "[-+−]?(?:[$€£¥] ?)?|[$€£¥] ?[-−]"
    return rf"(?:{sign})(?:{digits})(?:[eE][-+]?\d+)?(?: ?[$€£¥%])?"


_FITS = {mark: re.compile(_pattern(mark), re.ASCII).fullmatch for mark in _OTHER_MARK}


@lru_cache(2**14)
def is_number(cell: str) -> bool:
    return bool(_FITS["."](cell) or _FITS[","](cell))


def is_word(cell: str) -> bool:
    return cell.lower() not in MISSING and not is_number(cell)


def to_number(cell: str, mark: str = ".") -> float:
    """The value of a cell that `is_number`, by the decimal `mark` if that fits it."""
    mark = mark if _FITS[mark](cell) else _OTHER_MARK[mark]
    return float(cell.translate(_TO_PLAIN[mark])) / (100 if cell.endswith("%") else 1)


def proven_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that most of these cells prove, if any proves one."""
    lead = [bool(_FITS["."](c)) - bool(_FITS[","](c)) for c in cells if "." in c or "," in c]
    return None if not any(lead) else "." if sum(lead) >= 0 else ","


def _float_or_inf(cell: str) -> float:
    try:
        return inf if "_" in cell else float(cell)
    except ValueError:
        return nan if cell.strip() in ("", "NA", "?") else inf


def parse(lines: list[str], separator: str) -> list[tuple[np.ndarray, str | None]]:
    """Each column's cells and decimal mark: numbers if NumPy leaves no doubt, and else text."""
    rows = [map(tidy, line.split(GAP)) for line in lines[:: len(lines) // 20 + 1]]
    samples = list(zip(*rows, strict=True))
    marks = [next(filter(None, (proven_mark([c]) for c in cells)), None) for cells in samples]
    mark = "," if "," in marks and "." not in marks else "."
    numeric = [i for i, cells in enumerate(samples) if not any(map(is_word, cells))]
    read = partial(np.loadtxt, delimiter=GAP, comments=None, ndmin=2)
    dotted = lines if mark == "." else "\n".join(lines).translate(_SWAP_MARKS).split("\n")
    try:
        numbers = read(dotted, usecols=numeric)
    except ValueError:  # a missing value, a unit or a typo
        numbers = read(dotted, usecols=numeric, converters=_float_or_inf)
    columns = {}
    for i, values in zip(numeric, numbers.T.copy(), strict=True):
        is_proven = marks[i] == mark or separator + mark in (".", ",.", " .")
        is_sure = is_proven or not np.any(values > np.floor(values))
        if is_sure and np.fmax.reduce(abs(values)) < 2**53:
            columns[i] = values
    if rest := [i for i in range(len(samples)) if i not in columns]:
        columns.update(zip(rest, read(lines, object, usecols=rest).T, strict=True))
    return [(columns[i], mark) for i, mark in enumerate(marks)]


class Column:
    """A column of numbers, or of text. Each rule looks at the different cells only."""

    def __init__(self, name: str, rows: list[int], cells: np.ndarray, mark: str | None = None):
        self.name, self.cells, self._rows, self.mark = name, cells, rows, mark
        self.is_plain = cells.dtype != object and not np.isinf(cells).any()
        self.is_numeric, self.is_text = self.is_plain, False
        if not self.is_plain:
            spread = map(tidy, cells[:: len(cells) // 1000 + 1])
            sample = [cell for cell in spread if cell.lower() not in MISSING] or self.filled
            words = [cell for cell in sample if not (is_number(cell) or WITH_UNIT.fullmatch(cell))]
            codes = list(filter(_CODE.match, words))
            self.is_text = 2 * len(words) > len(sample) or len(codes) > max(2, len(sample) / 10)
            self.is_numeric = bool(sample) and not self.is_text
            self.mark = proven_mark(filter(is_number, self.filled)) if self.is_numeric else None

    @cached_property
    def _factors(self) -> tuple[dict[str, int], np.ndarray]:
        """The place of each different cell, tidied, and that place for every row."""
        places: dict[str, int] = defaultdict(lambda: len(places))

        @cache
        def place_of(cell: object) -> int:
            return places[str(cell).removesuffix(".0") if self.is_plain else tidy(cell)]

        return places, np.fromiter(map(place_of, self.cells.tolist()), int)

    @cached_property
    def counts(self) -> Counter[str]:
        cells, places = self._factors
        return Counter(dict(zip(cells, np.bincount(places).tolist(), strict=True)))

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.counts if cell.lower() not in MISSING]

    def each(self, value_of: Mapping, dtype: type = object) -> np.ndarray:
        """For every row, the value of its cell: None, NaN or False if that has none."""
        return np.array(list(map(value_of.get, self._factors[0])), dtype)[self._factors[1]]

    def at(self, cell: str) -> str:
        row = self._rows[self.each({cell: True}, bool).argmax()]
        return f"Row {row}, column {quoted(self.name)}: {quoted(cell)}"

    def typo(self, file_mark: str | None) -> str:
        """A message on the first cell that does not fit a column of numbers, if there is one."""
        mark = self.mark or file_mark or "."
        for cell in () if self.is_plain else self.filled:
            if not is_number(cell) or not isfinite(to_number(cell)):
                cure = "Correct it, or empty the cell to leave the row out."
                if WITH_UNIT.fullmatch(cell):
                    cure = "If it has a unit, write that in the header, and only numbers below."
                return f"{self.at(cell)} is not a number. {cure}"
            if not _FITS[mark](cell):
                return f"{self.at(cell)} is not a number with the decimal mark '{mark}'."
            if cell.translate(_UNIT_ONLY) != self.filled[0].translate(_UNIT_ONLY):
                return f"{self.at(cell)} has another unit than {quoted(self.filled[0])} above it."
        return ""

    def values(self, separator: str, file_mark: str | None, decimal: str | None) -> np.ndarray:
        """The numbers, NaN where missing. `file_mark` is what the other columns prove."""
        if self.is_plain:
            return np.asarray(self.cells, float)
        # Another column's points may be those of dates or codes. They prove nothing between
        # semicolons, which go with decimal commas, or beside whole hundreds, as in 900 and 1.211.
        has_hundreds = any(len(cell) == 3 and cell.isdecimal() for cell in self.filled)
        has_points = any("." in cell for cell in self.filled)
        if file_mark == "." and has_points and (separator == ";" or has_hundreds):
            file_mark = None
        proven = self.mark or decimal or file_mark
        mark, other = proven or ".", _OTHER_MARK[proven or "."]
        number_of = {cell: to_number(cell, mark) for cell in self.filled}
        doubts = [cell for cell in self.filled if to_number(cell, other) != number_of[cell]]
        if proven or separator in ("", ",", " "):  # then only thousands can be in doubt
            doubts = [cell for cell in doubts if other in cell]
        # Thousands are not believed among small fractions, as in 1.5, 2.25 and 1,234.
        rest = np.array([v for c, v in number_of.items() if other not in c or mark in c])
        are_small = np.any(rest % 1 > 0) and np.all(np.abs(rest) < 100)
        if doubts and not decimal and (not proven or are_small):
            small, large = sorted((to_number(doubts[0], m) for m in ".,"), key=abs)
            answers = {f"read '{m}' as the decimal mark": m for m in self.mark or ".,"}
            text = f"{self.at(doubts[0])} could be {large:g} or {small:g}."
            raise TableError(text, "decimal", answers)
        return self.each(number_of, float)
