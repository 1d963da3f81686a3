"""Read mathematics as students type it, into steps for a stack machine. No text is ever run.

    list    = sum {"," sum} [","]
    sum     = product {("+" | "-") product}
    product = signed {("*" | "/" | "//" | "%") signed | power}       so 1/2x is x/2
    signed  = ("+" | "-") signed | power
    power   = atom ["!"] ["%"] ["^" signed]
    atom    = number | name | function "(" list ")" | "√" atom | "|" sum "|" | a list in brackets

`arithmetic` turns the steps into numbers, and `algebra` turns them into a SymPy expression.
"""

import re
import unicodedata
from collections.abc import Callable, Collection
from typing import NamedTuple, NoReturn

from . import limits
from .verdict import Unanswered, Wrong, shown


class Step(NamedTuple):
    """Push a "number" or a "name", or replace the last `operands` values by a result."""

    operation: str
    operands: int = 0
    text: str = ""


CONSTANTS = ("pi", "e")
LISTS = ("tuple", "list", "set")
COMMA_HINT = "Write a decimal with a point, not a comma, and thousands with neither."

# Each function's fewest and most arguments. All other names, such as gamma and S, are symbols.
_FUNCTIONS = {
    **dict.fromkeys(["sqrt", "exp", "tanh", "sin", "cos", "abs", "sign", "factorial"], (1, 1)),
    **dict.fromkeys(["max", "min"], (1, limits.PIECES)),
    **dict.fromkeys(["Integer", "Float", "Symbol"], (1, 1)),
    **{"log": (1, 2), "Rational": (1, 2), "binomial": (2, 2)},
}
_SYNONYMS = {
    **{"ln": "log", "Abs": "abs", "norm": "abs", "Max": "max", "Min": "min"},
    **{"Fraction": "Rational", "comb": "binomial", "**": "^"},
}
_CLOSING = {"(": ")", "[": "]", "{": "}", "'": "'", '"': '"', "|": "|"}
_SIGNS = str.maketrans(
    dict.fromkeys("−–‐", "-")
    | dict.fromkeys("·⋅∙×∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("‖∥", "||")
    | {"∣": "|"}
)
_FRACTIONS = "¼-¾⅐-⅞"
_NUMBER = re.compile(
    r"\d*\.\d*\[\d+\]"  # 0.1[6] repeats its 6
    r"|(?:\d+(?:_\d+)*(?:\.(?:\d+(?:_\d+)*)?)?|\.\d+)(?:[eE][-+]?\d+)?",
    re.ASCII,
)
_NAME = re.compile(r"[^\W\d]\w*")
_TOKEN = re.compile(rf"(?a:{_NUMBER.pattern})|{_NAME.pattern}|\*\*|//|\.\.\.|\S")


def spelt(text: str) -> str:
    """One spelling for α₁, alpha_1, alpha[1] and alpha1."""
    text = unicodedata.normalize("NFKC", text)
    text = re.sub("[α-ω]", lambda greek: " " + unicodedata.name(greek[0]).split()[-1].lower(), text)
    text = re.sub(r"(?<=[A-Za-z])(?:_\{(\w+)\}|_(\w+)|\[(\d+)\])", r"\1\2\3", text)
    return text.replace("lambda", "lamda").strip()  # as Unicode spells it


def _written_out(text: str) -> str:
    """The text with its raised digits, fractions and Greek letters written out."""
    if re.search(rf"(?<![\w.])\.?\d[\d.]*(\s+\.?\d|\s*[{_FRACTIONS}])", text):
        # As a product, 1 1/2 would be a half, and NumPy's [3 4] would be 12.
        raise Wrong("Two numbers stand side by side. Put a comma, + or * between them.")
    if "=" in text:
        raise Wrong("Give only what stands to the right of the equals sign.")
    if "\\" in text:
        raise Wrong(r'Write it without LaTeX: "a/b" for \frac{a}{b}, and "sqrt(x)" for \sqrt{x}.')
    text = re.sub(r"(?<=\|\|)(₂|_2|_\{2\})", "", text.translate(_SIGNS))
    if re.search(r"[|)\s][₀-₉]", text):
        raise Wrong("A lowered digit must follow a letter, as in w₁.")
    text = re.sub("[⁰¹²³⁴-⁻⁽-ⁿⁱˣᵈᵏᵐ]+", r"^(\g<0>)", text)
    text = re.sub(f"[{_FRACTIONS}]", r"(\g<0>)", text)
    return re.sub(r"\b(np|numpy|math|sp|sympy)\.", "", spelt(text).translate(_SIGNS))


def _factors(word: str, names: Collection[str]) -> list[str]:
    """A run such as "alphad" or "w1w2" as the names that it joins, if it is made of them."""
    if word in names or word in CONSTANTS or len(word) > 40:
        return [word]
    splits: dict[int, list[str]] = {0: []}
    for start in range(len(word)):
        for name in names:
            if start in splits and word.startswith(name, start):
                splits.setdefault(start + len(name), [*splits[start], name])
    return splits.get(len(word), [word])


class _Parser:
    def __init__(self, text: str, symbols: Collection[str]) -> None:
        self.text, self.symbols = text, symbols
        names = [*symbols, *_FUNCTIONS, *_SYNONYMS, "pi"]
        self.tokens = [
            word if word in symbols else _SYNONYMS.get(word, word)
            for token in _TOKEN.findall(_written_out(text.partition("#")[0]))
            for word in (_factors(token, names) if _NAME.match(token) else [token])
        ] + ["", ""]
        self.at, self.depth = 0, 0
        self.awaited = [""]  # what closes each open bracket
        self.steps: list[Step] = []

    @property
    def next(self) -> str:
        return self.tokens[self.at]

    def take(self, *wanted: str) -> str:
        token = self.next
        if token not in wanted:
            return ""
        self.at += 1
        return token

    def fail(self, reason: str) -> NoReturn:
        raise Wrong(f"Could not read {shown(self.text)} as mathematics. {reason}")

    def unexpected(self) -> NoReturn:
        if self.next == "...":
            raise Unanswered
        if self.next:
            self.fail(f'"{self.next}" is out of place. Write it like "2*sqrt(3) - 1/4".')
        self.fail(f'It stops too soon, after "{self.tokens[self.at - 1]}".')

    def deeper(self, rule: Callable[[], object]) -> None:
        self.depth += 1
        if self.depth > limits.DEPTH:
            raise Wrong(limits.TOO_DEEP)
        rule()
        self.depth -= 1

    def begins_atom(self, token: str) -> bool:
        opens = token in _CLOSING and token != self.awaited[-1]
        return bool(opens or token == "√" or _NUMBER.match(token) or _NAME.match(token))

    def items(self, closing: str) -> int:
        """Read up to `closing`, and count the items."""
        self.awaited.append(closing)
        count = 0
        while self.next != closing or (closing == "|" and not count):
            self.sum()
            count += 1
            if closing == "|" or not self.take(","):
                break
        if self.next != closing:
            if not self.next:
                self.fail(f'A closing "{closing}" is missing.')
            self.unexpected()
        self.at += 1
        self.awaited.pop()
        return count

    def group(self, closing: str) -> None:
        count = self.items(closing)
        if count != 1 or closing in ("]", "}") or self.tokens[self.at - 2] == ",":
            self.steps.append(Step({"]": "list", "}": "set"}.get(closing, "tuple"), count))

    def sum(self) -> None:
        self.product()
        while sign := self.take("+", "-"):
            self.product()
            self.steps.append(Step(sign, 2))

    def product(self) -> None:
        self.signed()
        while (sign := self.take("*", "/", "//", "%")) or self.begins_atom(self.next):
            if not sign:
                self.require_one_meaning()
            self.signed()
            self.steps.append(Step(sign or "*", 2))

    def require_one_meaning(self) -> None:
        """Before a product that has no sign."""
        last, after = self.tokens[self.at - 1], self.tokens[self.at + 1]
        if _NUMBER.match(last) and _NUMBER.match(self.next):
            self.fail("Two numbers stand side by side. Put a comma, + or * between them.")
        if self.next == "|" and after in ("+", "-") and "|" in self.tokens[: self.at]:
            self.fail("These bars can be paired in two ways. Write abs(...) for each pair.")
        if self.next == "[" and self.steps[-1].operation in LISTS:
            self.fail("Put a comma between the lists.")

    def signed(self) -> None:
        if sign := self.take("+", "-"):
            self.deeper(self.signed)
            if sign == "-":
                self.steps.append(Step("negative", 1))
            return
        self.deeper(self.atom)
        if self.take("!"):
            self.steps.append(Step("factorial", 1))
        if self.next == "%" and not self.begins_atom(self.tokens[self.at + 1]):
            self.at += 1
            self.steps += [Step("number", text="100"), Step("/", 2)]
        if self.take("^"):
            self.deeper(self.signed)
            self.steps.append(Step("^", 2))

    def atom(self) -> None:
        token = self.next
        if not (token in _CLOSING or self.begins_atom(token)):
            self.unexpected()
        self.at += 1
        if token == "√":
            self.deeper(self.atom)
            self.steps.append(Step("sqrt", 1))
        elif token == "|":
            self.apply("abs", self.items("|"))
        elif token in _CLOSING:
            self.group(_CLOSING[token])
        elif _NUMBER.match(token):
            self.number(token.replace("_", ""))
        elif token in _FUNCTIONS and token not in self.symbols:
            if not self.take("("):
                self.fail(f"Put round brackets after {token}, as in {token}(2).")
            self.apply(token, self.items(")"))
        else:
            self.steps.append(Step("name", text=token))

    def number(self, text: str) -> None:
        head, _, cycle = text.rstrip("]").partition("[")
        if len(text) > limits.DIGITS or re.search(r"[eE][-+]?0*[1-9]\d{4}", text):
            raise Wrong(limits.TOO_LARGE)
        if not cycle:
            self.steps.append(Step("number", text=text))
            return
        whole, _, fixed = head.partition(".")
        top = int(whole + fixed + cycle) - int(f"0{whole}{fixed}")
        bottom = "9" * len(cycle) + "0" * len(fixed)
        self.steps += [Step("number", text=str(top)), Step("number", text=bottom), Step("/", 2)]

    def apply(self, function: str, count: int) -> None:
        fewest, most = _FUNCTIONS[function]
        if not fewest <= count <= most:
            hint = COMMA_HINT if count > most else ""
            self.fail(f"{function}(...) cannot take {count} values. {hint}")
        if function == "abs" and (entries := self.entries(self.steps[-1])):
            self.steps[-1] = Step("number", text="0")
            for name in entries:
                square = [Step("name", text=name), Step("number", text="2"), Step("^", 2)]
                self.steps += [*square, Step("+", 2)]
            self.steps.append(Step("sqrt", 1))
        elif function.islower():
            self.steps.append(Step(function, count))
        elif count == 2:  # Rational(3, 10). With one value, SymPy's types leave it as it is.
            self.steps.append(Step("/", 2))

    def entries(self, step: Step) -> list[str]:
        """w1 and w2, if the step names the vector w."""
        if step.operation != "name" or step.text in self.symbols:
            return []
        return [name for name in self.symbols if re.fullmatch(rf"{step.text}\d+", name)]


def parse(text: str, symbols: Collection[str] = ()) -> list[Step]:
    """The steps that work out a text such as "2√2 − 1", "(3/10, 2/5)" or "|k − m|/‖w‖"."""
    if len(text) > limits.LETTERS:
        raise Wrong(limits.TOO_LONG)
    parser = _Parser(text, symbols)
    parser.group("")
    return parser.steps


def strangers(steps: list[Step], symbols: Collection[str] = ()) -> list[str]:
    """The names in the steps that are neither `symbols` nor constants."""
    return sorted({s.text for s in steps if s.operation == "name"} - {*symbols, *CONSTANTS})
