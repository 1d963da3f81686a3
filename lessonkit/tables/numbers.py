"""Cells as numbers: missing values, decimal marks, thousands separators and typos."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from math import inf, isfinite, nan

import numpy as np

from .cells import GAP, TableError, quoted, tidy

MISSING = {"", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "missing", "?", ".", "-", "--"}
MISSING |= {"–", "—", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
WITH_UNIT = re.compile(r"[^\w\s]{0,2}\d[\d.,]* ?(?!st$|nd$|rd$|th$)(°|[^\W\d])[^\d\s]{0,5}")
_CODE = re.compile(r"(?=\D*\d)([\W\d]*[^\W\d]){2}")  # two letters are more than a slip of the hand
_BLOCK = 60_000  # cells worked on at once, so that they stay in the processor's cache
_FIVES = 5 ** np.arange(21, dtype=np.int64)
_FOR_FLOAT = {".": bytes.maketrans(b"_", b"x"), ",": bytes.maketrans(b"_.,", b"xx.")}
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
        return float(cell)
    except ValueError:
        return nan if cell.strip() in ("", "NA", "?") else inf


def _decimals(codes: np.ndarray, gaps: np.ndarray, mark: str) -> np.ndarray:
    """Cells such as -1.5, rounded as by `float` in a fifth of the time. Others give infinity."""
    starts = gaps[:-1] + 1 + (codes[1:].take(gaps[:-1]) == ord(" "))  # past a space, as in "1, 2"
    whole, lengths = np.zeros(len(starts), np.int64), (gaps[1:] - starts).astype(np.int32)
    digits, marks, places = np.zeros((3, len(starts)), np.uint8)
    for k in range(lengths.max(initial=0, where=lengths < 21)):
        code = codes[k:].take(starts, mode="clip") * (lengths > k)  # a character of every cell
        is_digit = (code - ord("0") < 10).view(np.uint8)
        whole *= 1 + 9 * is_digit
        whole += (code - ord("0")) * is_digit
        digits += is_digit
        marks += code == ord(mark)
        places += is_digit & marks
    is_negative = codes.take(starts) == ord("-")
    is_sure = (lengths == is_negative + digits + marks) & (marks < 2) & (digits > 0) & (digits < 19)
    # Divide by 10ⁿ as 5ⁿ·2ⁿ. Past 2⁵³ that rounds twice, so the first rounding must not matter.
    values, long = whole / _FIVES.take(places), np.flatnonzero(is_sure & (whole > 2**53))
    quotient, rest = np.divmod(whole[long], fives := _FIVES[places[long]])
    low, high = (quotient + rest / fives * (1 + error) for error in (-(2**-52), 2**-52))
    values[long] = np.where((low == high) & (quotient < 2**53), low, inf)
    return np.where(is_sure, values / ((1 - np.int32(2) * is_negative) << places), inf)


def parse(lines: list[str], separator: str) -> Iterator[tuple[np.ndarray, str | None]]:
    """Each column's cells and decimal mark: numbers if they leave no doubt, and else text."""
    rows = [map(tidy, line.split(GAP)) for line in lines[:: len(lines) // 20 + 1]]
    samples = list(zip(*rows, strict=True))
    marks = [next(filter(None, (proven_mark([c]) for c in cells)), None) for cells in samples]
    mark = "," if "," in marks and "." not in marks else "."
    codes = np.frombuffer(GAP.join(["", *lines, ""]).encode(), np.uint8)
    gaps, width = np.flatnonzero(codes == ord(GAP)), len(samples)

    def text(cells: np.ndarray, respelling: bytes | None = None) -> np.ndarray:
        lengths = gaps[cells + 1] - gaps[cells]
        at = np.repeat(gaps[cells] + lengths - lengths.cumsum(), lengths) + np.arange(lengths.sum())
        return np.array(codes[at].tobytes().translate(respelling).decode().split(GAP), object)[1:]

    blocks = (gaps[i : i + _BLOCK + 1] for i in range(0, len(gaps) - 1, _BLOCK))
    numbers = np.concatenate([_decimals(codes, block, mark) for block in blocks])
    for i, values in enumerate(numbers.reshape(-1, width).T.copy()):
        cells, left = np.arange(i, len(numbers), width), np.isinf(values)
        if not any(map(is_word, samples[i])):
            values[left] = list(map(_float_or_inf, text(cells[left], _FOR_FLOAT[mark])))
        is_proven = marks[i] == mark or separator + mark in (".", ",.", " .")
        is_sure = is_proven or not np.any(values > np.floor(values))
        yield values if is_sure and np.fmax.reduce(abs(values)) < 2**53 else text(cells), marks[i]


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
        place_of = cache(lambda c: places[str(c).removesuffix(".0") if self.is_plain else tidy(c)])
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
