"""Cells as numbers: missing values, decimal marks, thousands separators and typos."""

import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache, partial

import numpy as np
import pandas as pd

from .cells import MAX_CLASSES, Note, TableError, progress, quoted, tidy

MISSING = {"", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "missing", "?", ".", "-", "--"}
MISSING |= {"–", "—", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
_EXACT = {"float_precision": "round_trip"} if pd.__version__ < "3.1" else {}  # later the default
_CODE = re.compile(r"(?=\D*\d)([\W\d]*[^\W\d]){2}")  # two letters are more than a slip of the hand
_UNITS = "$€£¥%"
_UNIT_ONLY = str.maketrans("", "", "0123456789.,eE+-− '’")
_OTHER_MARK = {".": ",", ",": "."}
_TO_PLAIN = {m: str.maketrans(m + "−", ".-", _OTHER_MARK[m] + " '’" + _UNITS) for m in ".,"}


def _pattern(mark: str) -> str:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{_OTHER_MARK[mark]} '’]\d{{3}})+"
    digits = rf"(?:{whole})(?:[{mark}]\d+|\.)?|[{mark}]\d+"
    sign = "[-+−]?(?:[$€£¥] ?)?|[$€£¥] ?[-−]"
    return rf"(?:{sign})(?:{digits})(?:[eE][-+]?\d+)?(?: ?[{_UNITS}])?"


_WRITTEN_WITH = {mark: re.compile(_pattern(mark), re.ASCII).fullmatch for mark in _OTHER_MARK}
_NUMBER = re.compile(rf"(?![A-Za-z])(?:{_pattern('.')}|{_pattern(',')})", re.ASCII).fullmatch


@lru_cache(2**14)
def is_number(cell: str) -> bool:
    return bool(_NUMBER(cell))


def is_word(cell: str) -> bool:
    return cell.lower() not in MISSING and not is_number(cell)


def to_number(cell: str, mark: str = ".") -> float:
    """The value of a cell that `is_number`, by the decimal `mark` if that fits it."""
    mark = mark if _WRITTEN_WITH[mark](cell) else _OTHER_MARK[mark]
    return float(cell.translate(_TO_PLAIN[mark])) / (100 if cell.endswith("%") else 1)


def proven_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that most of these cells prove, if any proves one."""
    marked = (cell for cell in cells if "." in cell or "," in cell)
    lead = [bool(_WRITTEN_WITH["."](c)) - bool(_WRITTEN_WITH[","](c)) for c in marked]
    return None if not any(lead) else "." if sum(lead) >= 0 else ","


def parse(text: str, separator: str, samples: list[Iterable[str]]) -> list[tuple]:
    """Each column: as numbers and their decimal mark if pandas leaves no doubt, else as text."""
    marks = [proven_mark(sample) for sample in progress(samples, "columns")]
    mark = "," if "," in marks and "." not in marks else "."
    options = {"sep": separator or ",", "decimal": mark, "skipinitialspace": " " in text, **_EXACT}
    read = partial(pd.read_csv, header=None, low_memory=False, keep_default_na=False, **options)
    words = {i: object for i, sample in enumerate(samples) if any(map(is_word, sample))}
    gaps = {i: ["", "NA", "NaN", "nan", "?"] for i in range(len(samples)) if i not in words}
    columns = dict(read(io.BytesIO(text.encode()), dtype=words, na_values=gaps).items())

    def is_certain(values: np.ndarray, proven: str | None) -> bool:
        if values.dtype.kind not in "if" or (abs(values) >= 2**53).any():
            return False
        has_no_doubt = proven == mark or separator + mark in (".", ",.", " .")
        # In a column that could be the label, "NA" can be a class.
        is_measured = not np.isnan(values).any() or len(pd.unique(values)) > MAX_CLASSES
        return is_measured and (has_no_doubt or not np.any(values % 1 > 0))

    if doubts := [i for i in gaps if not is_certain(columns[i].to_numpy(), marks[i])]:
        columns |= read(io.BytesIO(text.encode()), dtype=object, usecols=doubts).items()
    return [(column.to_numpy(), marks[i]) for i, column in columns.items()]


class Column:
    """A column of numbers, or of text. Each rule looks at the different cells only."""

    def __init__(self, name: str, rows: list[int], data: np.ndarray, mark: str | None = None):
        self.name, self.data, self._rows = name, data, rows
        self._is_text = data.dtype.kind not in "iuf" or np.isinf(data).any()
        # Names that all begin with a letter hold no number, so the first can stand for the rest.
        first = set(data[:1000]) if data.dtype == object else ()
        are_names = len(first) > 500 and "".join({str(cell)[:1] for cell in data}).isalpha()
        cells = map(tidy, data[:1000]) if are_names else self.counts if self._is_text else ()
        self.filled = [cell for cell in cells if cell.lower() not in MISSING]
        self.mark = proven_mark(filter(_NUMBER, self.filled)) if self._is_text else mark
        self.words = [cell for cell in self.filled if not _NUMBER(cell)]
        codes = self.words if len(self.words) >= 10 else filter(_CODE.match, self.words)
        text = 0 if are_names else max(2 * self.count(self.words) - 1, 10 * self.count(codes))
        self.is_numeric = not self._is_text or (not are_names and text < self.count(self.filled))

    @cached_property
    def _factors(self) -> tuple[np.ndarray, list[str]]:
        codes, cells = pd.factorize(self.data, use_na_sentinel=False)
        cells = [tidy(c) if self._is_text else str(c).removesuffix(".0") for c in cells]
        merged, cells = pd.factorize(np.array(cells, object))
        return merged[codes], cells.tolist()

    @cached_property
    def counts(self) -> Counter[str]:
        codes, cells = self._factors
        return Counter(dict(zip(cells, np.bincount(codes).tolist(), strict=True)))

    def count(self, cells: Iterable[str]) -> int:
        return sum(self.counts[cell] for cell in cells)

    def each(self, value_of: Mapping, dtype: type = object) -> np.ndarray:
        """For every row, the value of its cell: None, NaN or False if that has none."""
        return np.array([*map(value_of.get, self._factors[1])], dtype)[self._factors[0]]

    def at(self, cell: str) -> str:
        row = self._rows[self.each({cell: True}, bool).argmax()]
        return f"Row {row}, column {quoted(self.name)}: {quoted(cell)}"

    def values(self, separator: str, file_mark: str | None, notes: list[Note]) -> np.ndarray:
        """The numbers, NaN where missing. `file_mark` is what the other columns prove."""
        if not self._is_text:
            return self.data.astype(float)
        proven, usual = self.mark or file_mark, "," if separator == ";" else "."
        mark, other = proven or usual, _OTHER_MARK[proven or usual]
        number_of = {c: to_number(c, mark) for c in self.filled if _WRITTEN_WITH[mark](c)}
        cure = "do without this column", "features"
        filled = (cell for cell in self.counts if cell.lower() not in MISSING)
        if typos := [c for c in filled if not math.isfinite(number_of.get(c, math.nan))]:
            why = f" with the decimal mark '{mark}'" * (typos[0] not in [*self.words, *number_of])
            more = f" ({self.count(typos) - 1:,} more in this column)" * (self.count(typos) > 1)
            text = f"{self.at(typos[0])} is not a number{why}{more}."
            raise TableError(f"{text} Correct it, or empty the cell to leave the row out.", *cure)
        unit = {cell: cell.translate(_UNIT_ONLY) for cell in number_of}
        if odd := [cell for cell in unit if unit[cell] != unit[self.filled[0]]]:
            text = f"{self.at(odd[0])} has another unit than {quoted(self.filled[0])} above it."
            raise TableError(f"{text} The column mixes units: write it all in one.", *cure)

        both = list(filter(_WRITTEN_WITH[other], number_of))  # 1,234 and 1.234
        grouped, decimal = ([c for c in both if m in c.rstrip(".")] for m in (other, mark))
        if grouped:
            cell = grouped[0]
            rest = np.array([v for c, v in number_of.items() if other not in c or mark in c])
            if not proven or (np.any(rest % 1 > 0) and not np.any(np.abs(rest) >= 100)):
                text = f"{self.at(cell)} could be {number_of[cell]:g} or {to_number(cell, other):g}"
                form = f"no thousands separators and with '{mark}' as the decimal mark"
                raise TableError(f"{text}. Write the column with {form}.")
            text = f"{self.at(cell)} was read as {number_of[cell]:.15g}."
            notes.append(Note(text, warns=not self.mark and mark != usual))
        elif decimal and not proven and separator not in ("", ",", " "):
            text = f"{self.at(decimal[0])} was read as a decimal, not as thousands."
            notes.append(Note(text, warns=True))
        return self.each(number_of, float)
