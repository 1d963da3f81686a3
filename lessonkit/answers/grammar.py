"""Read mathematics as students type it, into steps for a stack machine. No text is ever run.

    list    = row {";" row}
    row     = item {"," item} [","]
    item    = {label "="} sum {("=" | "≈" | "<" | "≤" | ">" | "≥" | "≠") sum}
    sum     = product {("+" | "-") product}
    product = signed {("*" | "/" | "//" | "%") signed | power}       so 1/2x is x/2
    signed  = ("+" | "-") signed | power
    power   = atom ["!"] ["%"] ["^" signed]
    atom    = number | name | function "(" list ")" | "√" atom | "|" sum "|" | a list in brackets

`spelling` and `tokens` come first. Then `arithmetic` turns the steps into numbers, `algebra` into a
SymPy expression, and `preview` into MathML.
"""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple, NoReturn

from . import limits
from .spelling import Place, Unreadable
from .tokens import COMMA_HINT, CONSTANTS, FUNCTIONS, NAME, NUMBER, Style, Token, tokens
from .verdict import Unanswered, Wrong, shown


class Step(NamedTuple):
    """Push a "number" or a "name", or replace the last `operands` values by a result.

    The `text` of a "chain" is its signs, that of a "label" is the name before "=", and that of a
    product with no sign is "implied".
    """

    operation: str
    operands: int = 0
    text: str = ""
    place: Place | None = None


class Reading(NamedTuple):
    """The steps, and a sentence for each spelling in the text that has another reading."""

    steps: list[Step]
    notes: list[str]


LISTS = ("tuple", "list", "set")
EQUALS = ("=", "≈")
RELATIONS = (*EQUALS, "<", "≤", ">", "≥", "≠")

_CLOSING = {"(": ")", "[": "]", "{": "}", "'": "'", '"': '"', "|": "|"}
_STAR = r"(?:\*|'|\^\*|\^\{\*\})?"
# Over a text with n for each name and 0 for each number: α*, Q(α), ∂L/∂w, ∇E, ‖w‖² and (w, b).
_LABEL = re.compile(
    rf"[∂∇]?n+{_STAR}(?:\((?:-?[n0]{_STAR},?)+\))?(?:/∂n+)?|(?:0/)?\|+n{_STAR}\|+(?:\^\(?0\)?)?"
    rf"|[(\[](?:n{_STAR},?)+[)\]]"
)
_SIDE_BY_SIDE = "Two numbers stand side by side. Put a comma, + or * between them."
_EULER = "The letter e is read as the number 2.718… For a power of ten, write 3e-2 with no space."


class _Parser:
    def __init__(self, text: str, symbols: Collection[str], style: Style, labels: bool) -> None:
        self.text, self.symbols, self.labels = text, symbols, labels
        cut, self.notes = tokens(text, symbols, style)
        cut += [Token("", cut[-1].place if cut else (0, len(text)))] * 2
        self.tokens, self.places = [t.text for t in cut], [t.place for t in cut]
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

    def typed(self, first: int, last: int) -> str:
        return self.text[self.places[first][0] : self.places[last][1]].strip()

    def fail(self, reason: str, at: int | None = None) -> NoReturn:
        place = self.places[self.at if at is None else at]
        raise Unreadable(reason, place, f"Could not read {shown(self.text)} as mathematics. ")

    def unexpected(self) -> NoReturn:
        if self.next == "...":
            raise Unanswered
        if self.next:
            self.fail(f'"{self.typed(self.at, self.at)}" is out of place.')
        self.fail(f'It stops too soon, after "{self.typed(self.at - 1, self.at - 1)}".')

    def deeper(self, rule: Callable[[], object]) -> None:
        self.depth += 1
        if self.depth > limits.DEPTH:
            raise Wrong(limits.TOO_DEEP)
        rule()
        self.depth -= 1

    def begins_atom(self, token: str) -> bool:
        opens = token in _CLOSING and token != self.awaited[-1]
        return bool(opens or token == "√" or NUMBER.match(token) or NAME.match(token))

    def row(self, closing: str) -> int:
        count = 0
        while self.next != closing or (closing == "|" and not count):
            self.item()
            count += 1
            if closing == "|" or not self.take(","):
                break
        return count

    def items(self, closing: str) -> int:
        """Read up to `closing`, and count the items. Rows, as in [1, 2; 3, 4], are items too."""
        opening = self.at - 1
        self.awaited.append(closing)
        count = self.row(closing)
        if self.next == ";":
            rows = 0
            while count:
                rows += 1
                if count > 1:
                    self.steps.append(Step("tuple", count))
                count = self.row(closing) if self.take(";") else 0
            count = rows
        if self.next != closing:
            if not self.next:
                self.fail(f'A closing "{closing}" is missing.', opening)
            self.unexpected()
        self.at += 1
        self.awaited.pop()
        return count

    def group(self, closing: str) -> None:
        count = self.items(closing)
        if closing == "]" or (count == 1 and self.tokens[self.at - 2] == ","):
            self.steps.append(Step("list", count))
        elif closing == "}" or count != 1:
            self.steps.append(Step("set" if closing == "}" else "tuple", count))

    def label(self) -> str:
        """Pass over a name and its equals sign, if they come next."""
        ahead = self.tokens[self.at : self.at + 20]
        length = next((i for i, token in enumerate(ahead) if token in EQUALS), 0)
        if not (self.labels and length) or self.awaited[-1] == "|":
            return ""
        words = ahead[:length]
        # With no brackets, min and max are words, as in "min max = 6".
        functions = FUNCTIONS.keys() - ({"min", "max"} if all(map(NAME.match, words)) else set())
        is_name = [NAME.match(word) and word not in functions for word in words]
        shape = "".join(
            "n" if named else "0" if NUMBER.match(word) else word
            for word, named in zip(words, is_name, strict=True)
        )
        typed = self.typed(self.at, self.at + length - 1)
        is_product = length > 1 and shape == "n" * length and {*words} <= {*self.symbols}
        if (_LABEL.fullmatch(shape) and not is_product) or re.fullmatch(r"d\w/d\w+", typed):
            self.at += length + 1
            return typed
        return ""

    def item(self) -> None:
        labels = list(iter(self.label, ""))
        self.sum()
        signs, place = "", self.places[self.at]
        while sign := self.take(*RELATIONS):
            signs += sign
            self.sum()
        if signs:
            self.steps.append(Step("chain", len(signs) + 1, signs, place))
        if labels:
            self.steps.append(Step("label", 1, " = ".join(labels)))

    def sum(self) -> None:
        self.product()
        while sign := self.take("+", "-"):
            self.product()
            self.steps.append(Step(sign, 2))

    def product(self) -> None:
        self.signed()
        last = ""
        while (sign := self.take("*", "/", "//", "%")) or self.begins_atom(self.next):
            if not sign:
                self.require_one_meaning()
                self.note_reading(last)
            elif sign == "/" and self.tokens[self.at - 2] == "1" and self.mark_before(2) == "^":
                self.notes.append("Only the 1 is the exponent. For a root, write ^(1/2).")
            self.signed()
            self.steps.append(Step(sign, 2) if sign else Step("*", 2, "implied"))
            last = sign

    def require_one_meaning(self) -> None:
        """Before a product that has no sign."""
        last, after = self.tokens[self.at - 1], self.tokens[self.at + 1]
        if NUMBER.match(last) and NUMBER.match(self.next):
            self.fail(_SIDE_BY_SIDE)
        if self.next == "|" and after in ("+", "-") and "|" in self.tokens[: self.at]:
            self.fail("These bars can be paired in two ways. Write abs(...) for each pair.")
        if self.next == "[" and self.steps[-1].operation in LISTS and last == "]":
            self.fail("Put a comma between the lists.")

    def mark_before(self, back: int) -> str:
        """The token before the one that is so far back, without a minus sign between them."""
        at = self.at - back - 1
        return self.tokens[at - 1] if self.tokens[at] == "-" else self.tokens[at]

    def note_reading(self, sign: str) -> None:
        """Before a product that has no sign. `sign` stood before its first factor."""
        before, last = self.mark_before(1), self.tokens[self.at - 1]
        ahead = self.tokens[self.at : self.at + 3]
        if re.fullmatch(r"\d*\.\d+ \( \d+ \)", " ".join([last, *ahead])):
            self.notes.append("The brackets are read as a product. If digits repeat, write 0.1666…")
        if self.next == "e" and NUMBER.match(last) and ahead[1] != "^":
            self.notes.append(_EULER)
        if sign == "/":
            self.notes.append("Only the first factor after / divides: 1/2x is x/2, not 1/(2x).")
        elif before in ("^", "√") and last not in ")]}":
            self.notes.append(f"Only what comes first after {before} belongs to it. Use brackets.")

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
            self.steps.append(Step("percent", 1))
        if self.take("^"):
            self.deeper(self.signed)
            self.steps.append(Step("^", 2))

    def atom(self) -> None:
        token, place = self.next, self.places[self.at]
        if not (token in _CLOSING or self.begins_atom(token)):
            self.unexpected()
        self.at += 1
        if token == "√":
            self.deeper(self.atom)
            self.steps.append(Step("sqrt", 1))
        elif token in ("frac", "choose") and self.next == "{":
            self.deeper(self.atom)
            self.deeper(self.atom)
            self.steps.append(Step("/" if token == "frac" else "binomial", 2))
        elif token == "|":
            self.apply("abs", self.items("|"))
        elif token in _CLOSING:
            self.group(_CLOSING[token])
        elif NUMBER.match(token):
            self.number(token.replace("_", ""))
        elif token in FUNCTIONS and token not in self.symbols:
            self.call(token)
        else:
            self.steps.append(Step("name", text=token, place=place))

    def call(self, function: str) -> None:
        after = self.tokens[self.at + 1]
        if opening := self.take("(", "[", "{"):
            self.apply(function, self.items(_CLOSING[opening]))
        elif NUMBER.match(self.next) and after != "^" and not self.begins_atom(after):
            self.atom()
            self.apply(function, 1)
        else:
            name = "ln" if function == "log" else function
            self.fail(f"Put round brackets after {name}, as in {name}(2).", self.at - 1)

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
        fewest, most = FUNCTIONS[function]
        if not fewest <= count <= most:
            hint = COMMA_HINT if count > most else ""
            self.fail(f"{function}(...) cannot take {count} values. {hint}", self.at - 1)
        if function == "abs" and (entries := self.entries(self.steps[-1])):
            self.steps[-1] = Step("number", text="0")
            for name in entries:
                square = [Step("name", text=name), Step("number", text="2"), Step("^", 2)]
                self.steps += [*square, Step("+", 2)]
            self.steps.append(Step("sqrt", 1))
        elif function not in ("Rational", "itself"):
            self.steps.append(Step(function, count))
        elif count == 2:  # Rational(3, 10). With one value, a type's name leaves it as it is.
            self.steps.append(Step("/", 2))

    def entries(self, step: Step) -> list[str]:
        """w1 and w2, if the step names the vector w."""
        if step.operation != "name" or step.text in self.symbols:
            return []
        return [name for name in self.symbols if re.fullmatch(rf"{step.text}\d+", name)]


def _parsed(text: str, symbols: Collection[str], style: Style, labels: bool) -> Reading:
    parser = _Parser(text, symbols, style, labels)
    parser.group("")
    return Reading(parser.steps, list(dict.fromkeys(parser.notes)))


def _entries(steps: list[Step]) -> int:
    """How many numbers the steps would give."""
    stack: list[int] = []
    for step in steps:
        counts = [stack.pop() for _ in range(step.operands)]
        stack.append(sum(counts) if step.operation in LISTS else max(counts, default=1))
    return stack[0]


def reading(
    text: str, symbols: Collection[str] = (), entries: int | None = None, labels: bool = True
) -> Reading:
    """How a text such as "2√2 − 1", "w = (3/10, 2/5)" or "|k − m|/‖w‖" is read.

    The number of `entries` that is asked for decides what 1,5 means. The right answer never does.
    With `labels`, a name before "=" only names what follows it.
    """
    if len(text) > limits.LETTERS:
        raise Wrong(limits.TOO_LONG)
    styles: list[Style] = ["plain", "decimal commas", "spaces"]
    if entries is None:
        styles = ["decimal commas" if ";" in text else "plain"]
    elif entries == 1:
        styles = ["one number"]
    readings, faults = [], []
    for style in styles:
        try:
            readings.append(_parsed(text, symbols, style, labels))
        except (Unreadable, Unanswered) as fault:
            faults.append(fault)
            continue
        if _entries(readings[-1].steps) == entries:
            return readings[-1]
    if not readings:
        raise faults[0]
    return readings[0]


def parse(text: str, symbols: Collection[str] = (), entries: int | None = None) -> list[Step]:
    """The steps that work out a text: see `reading`."""
    return reading(text, symbols, entries).steps


def strangers(steps: list[Step], symbols: Collection[str] = ()) -> list[str]:
    """The names in the steps that are neither `symbols` nor constants."""
    return sorted({s.text for s in steps if s.operation == "name"} - {*symbols, *CONSTANTS})
