"""Cut typed text into numbers, names and signs."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from . import limits, spelling
from .spelling import Match, Place, Text, Unreadable

# What a comma between digits and a space between numbers mean: see `tokens`.
Style = Literal["plain", "one number", "decimal commas", "spaces"]

CONSTANTS = ("pi", "e")
COMMA_HINT = "Write a decimal with a point, not a comma, and thousands with neither."

# Each function's fewest and most arguments. All other names, such as gamma and S, are symbols.
FUNCTIONS = {
    **dict.fromkeys(["sqrt", "exp", "tanh", "sin", "cos", "abs", "sign", "factorial"], (1, 1)),
    **dict.fromkeys(["max", "min"], (1, limits.PIECES)),
    **{"log": (1, 2), "Rational": (1, 2), "binomial": (2, 2), "itself": (1, 1)},
}
_SYNONYMS = {
    **dict.fromkeys(["Integer", "Float", "Symbol", "float32", "float64", "array"], "itself"),
    **{"ln": "log", "norm": "abs", "sgn": "sign", "root": "sqrt", "Fraction": "Rational"},
    **{"comb": "binomial", "nCr": "binomial", "**": "^", ":": "/"},
}
NUMBER = re.compile(
    r"\d*\.\d*\[\d+\]"  # 0.1[6] repeats its 6
    r"|(?:\d+(?:_\d+)*(?:\.(?!\.)(?:\d+(?:_\d+)*)?)?|\.\d+)(?:[eE][-+]?\d+)?",
    re.ASCII,
)
NAME = re.compile(r"[^\W\d]\w*")
_TOKEN = re.compile(rf"(?a:{NUMBER.pattern})|{NAME.pattern}|\*\*|//|\.\.\.|\S")
_TWO_ARGUMENTS = re.compile(r"(?i)(max|min|log|rational|fraction|binomial|comb|ncr|\bC)\s*$")


class Token(NamedTuple):
    """A number, a name or a sign, and where it stood in the typed text."""

    text: str
    place: Place


def _known(word: str, names: Collection[str]) -> str:
    """The name that this spells, in either case, unless only case tells two names apart."""
    if word in names:
        return word
    alike = [name for name in names if name.casefold() == word.casefold()]
    return alike[0] if len(alike) == 1 else ""


def latin_names(symbols: Collection[str]) -> dict[str, str]:
    """A phone has no α. So a1 stands for alpha1, unless a symbol has that name, or begins so."""
    latin = {f"a{name[5:]}": name for name in symbols if re.fullmatch(r"alpha\d*", name)}
    return {
        short: name
        for short, name in latin.items()
        if not any(re.fullmatch(rf"(?i){short}\d*", other) for other in symbols)
    }


def _factors(word: str, symbols: Collection[str]) -> list[str]:
    """A run such as "alphad", "Ce" or "sqrt2" as the names that it joins, if it is made of them."""
    names = {*symbols, *FUNCTIONS, *_SYNONYMS, *CONSTANTS}
    if len(word) > 40:
        return [word]
    if whole := _known(word, names):
        return [whole]
    if found := re.fullmatch(r"(?i)(sqrt|root|ln)(\d+)", word):
        return [found[1].lower(), found[2]]
    splits: dict[int, list[str]] = {0: []}
    for start in range(len(word)):
        for end in range(len(word), start, -1) if start in splits else ():
            if name := _known(word[start:end], names):
                splits.setdefault(end, [*splits[start], name])
    factors = splits.get(len(word), [word])
    return factors if {*factors} & {*symbols, "pi"} else [word]


def _decimal_commas(text: Text, everywhere: bool) -> None:
    """Put points for commas between digits: in a list, only where other signs separate it."""
    opened, starts, separated = [-1], [], set()
    for i, letter in enumerate(text.now):
        if letter in "([{":
            opened.append(i)
        elif letter in ")]}" and len(opened) > 1:
            opened.pop()
        elif letter == ";" or text.now[i : i + 2] == ", ":
            separated.add(opened[-1])
        starts.append(opened[-1])

    def pointed(found: Match) -> str:
        start = starts[found.start()]
        is_call = start > 0 and _TWO_ARGUMENTS.search(text.now[max(0, start - 12) : start])
        if start not in separated and (is_call or not everywhere):
            return found[0]
        goes_on = text.now.startswith("..", found.end())
        if everywhere and not goes_on and re.fullmatch(r"[1-9]\d{0,2},\d{3}", found[0]):
            whole, rest = found.groups()
            reason = f"{found[0]} may mean {whole}.{rest} or {whole}{rest}. {COMMA_HINT}"
            raise Unreadable(reason, text.place(found))
        return f"{found[1]}.{found[2]}"

    pattern = r"(?<![\w.])(?<!\d,)(\d+),(\d+)(?!\d|[.,]\d)"
    text.replace(pattern, pointed, "A comma between digits is read as a decimal point.")


def _thousands(text: Text) -> None:
    head = r"(?<![\w.,])[1-9]\d{0,2}"
    text.replace(
        rf"{head}(?:(?:[ ']\d{{3}})+(?![\d/])|(?:,\d{{3}}){{2,}}(?![\d,])|,\d{{3}}(?=\.\d))",
        lambda found: re.sub("[ ',]", "", found[0]),
        "The groups of three digits are read as one number.",
    )


def tokens(typed: str, symbols: Collection[str], style: Style) -> tuple[list[Token], list[str]]:
    """The tokens, and notes on how they were read.

    In the style "plain" each comma separates. "one number" reads 0,5 and 63 245,
    "decimal commas" reads (0,5; 1,5), and "spaces" reads [3 -4] as two numbers.
    """
    text = spelling.written_out(typed)
    if style == "one number":
        _thousands(text)
    if style == "spaces":
        text.replace(r"(?<=[\d.)\]])\s+(?=[-+]?[\d.(\[√])", ", ", "A space separates the entries.")
    if style != "plain":
        _decimal_commas(text, everywhere=style == "one number")
    spelling.decimals(text)
    spelling.mixed_numbers(text)
    if not any(name[0] in "xX" for name in symbols):
        text.replace(r"(?<=[\d)])\s*[xX]\s*(?=[\d(√]|sqrt)", "*", "The x is read as times.")
    text.replace(r"\blog(?=\d+\s*(?:[-+*/),]|$))", "log ")  # but log2(8) has a base
    if "C" not in symbols:
        text.replace(r"\bC(?=\(\d+,\s*\d+\))", "binomial")
    cut, latin = [], latin_names(symbols)
    for found in _TOKEN.finditer(text.now):
        for word in _factors(found[0], [*symbols, *latin]) if NAME.match(found[0]) else [found[0]]:
            if word in latin:
                text.notes.append("The letter a is read as α.")
            meant = word if word in symbols else latin.get(word, _SYNONYMS.get(word, word))
            cut.append(Token(meant, text.place(found)))
    return cut, text.notes
