"""Bring the many ways to type one thing to one spelling, and remember where each letter stood."""

import re
import unicodedata
from collections.abc import Callable

from .verdict import Wrong

Place = tuple[int, int]
Match = re.Match[str]


class Unreadable(Wrong):
    """Text that is not mathematics. `place` is the start and end of the fault in it."""

    def __init__(self, reason: str, place: Place | None = None, opening: str = "") -> None:
        super().__init__(opening + reason)
        self.reason, self.place = reason, place


class Text:
    """Text that is being rewritten. `notes` say which of two readings was taken."""

    def __init__(self, typed: str) -> None:
        self.now = typed
        self.places = [(i, i + 1) for i in range(len(typed))]
        self.notes: list[str] = []

    def place(self, found: Match) -> Place:
        """Where the match stood in the typed text."""
        return self.places[found.start()][0], self.places[found.end() - 1][1]

    def replace(self, pattern: str, new: str | Callable[[Match], str], note: str = "") -> None:
        """As `re.sub`, for a pattern that matches at least one letter."""
        pieces, places, done = [], [], 0
        for found in re.finditer(pattern, self.now):
            piece = found.expand(new) if isinstance(new, str) else new(found)
            if piece == found[0]:
                continue
            pieces += [self.now[done : found.start()], piece]
            places += self.places[done : found.start()] + [self.place(found)] * len(piece)
            done = found.end()
        if pieces:
            self.now, self.places = "".join(pieces) + self.now[done:], places + self.places[done:]
            if note:
                self.notes.append(note)

    def refuse(self, pattern: str, reason: str) -> None:
        """Raise `Unreadable` at the first match."""
        if found := re.search(pattern, self.now):
            raise Unreadable(reason, self.place(found))


_SIGNS = {
    **dict.fromkeys("−˗➖ー⁃─", "-"),
    **dict.fromkeys("·⋅∙•×∗✕✖⨯\N{INVISIBLE TIMES}", "*"),
    **dict.fromkeys("÷⁄∕➗", "/"),
    **dict.fromkeys("‖∥", "||"),
    **dict.fromkeys("‘’′´`", "'"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("≃≅≒~", "≈"),
    **dict.fromkeys("⩽≦", "≤"),
    **dict.fromkeys("⩾≧", "≥"),
    **{"∣": "|", "➕": "+", "ˆ": "^", "⟨": "(", "⟩": ")", "ɑ": "α", "⍺": "α"},
    **{"、": ",", "。": ".", "٫": ".", "،": ",", "؛": ";", "٪": "%"},
}
_LATEX = {
    **dict.fromkeys(["cdot", "times", "ast"], "*"),
    **dict.fromkeys(["le", "leq"], "≤"),
    **dict.fromkeys(["ge", "geq"], "≥"),
    **dict.fromkeys(["frac", "dfrac", "tfrac"], " frac "),
    **dict.fromkeys(["lvert", "rvert", "vert"], "|"),
    **dict.fromkeys(["lVert", "rVert", "Vert", "|"], "||"),
    **dict.fromkeys(["left", "right", "big", "Big", "displaystyle", "quad", *",;:! "], " "),
    **dict.fromkeys(["dots", "ldots"], "..."),
    **{"sqrt": "√", "div": "/", "approx": "≈", "partial": "∂", "top": "T", "binom": " choose "},
    **{"nabla": "∇", "%": "%", "{": "{", "}": "}", "\\": ";"},
}
_RELATIONS = {"<=": "≤", ">=": "≥", "==": "=", ":=": "="}
_VULGAR = "[¼-¾⅐-⅞]"
_MIXED = "A whole number before a fraction is added to it: 1 1/2 is 3/2."


def _letter(found: Match) -> str:
    """A keyboard's letter for this one. What is raised, lowered or a fraction waits its turn."""
    letter = found[0]
    kind = unicodedata.category(letter)
    if letter in _SIGNS:
        return _SIGNS[letter]
    if kind == "Cf" or "\ufe00" <= letter <= "\ufe0f":
        return ""
    if kind in ("Pd", "Nd"):
        return "-" if kind == "Pd" else str(unicodedata.decimal(letter))
    if unicodedata.decomposition(letter).startswith(("<super>", "<sub>", "<fraction>")):
        return letter
    return "".join(_SIGNS.get(part, part) for part in unicodedata.normalize("NFKC", letter))


def _flat(text: str) -> str:
    return "".join(_SIGNS.get(letter, letter) for letter in unicodedata.normalize("NFKC", text))


def _greek(found: Match) -> str:
    name = unicodedata.name(found[0], "").split()[-1]
    return " " + (name.lower() if found[0].islower() else name.title())


def _names(text: Text) -> None:
    text.replace(r"[^\x00-\x7f]", lambda found: _flat(found[0]))
    text.replace("[α-ωΑ-ΡΣ-Ω]", _greek)
    text.replace(r"(?<=[A-Za-z])(?:_\{(\w+)\}|_(\d+|[^\W_]+)|\[(\d+)\])", r"\1\2\3")
    text.replace("(?<=[Ll]am)b(?=da)", "")  # as Unicode spells it


def spelt(name: str) -> str:
    """One spelling for α₁, alpha_1, alpha[1] and alpha1."""
    text = Text(name)
    _names(text)
    return text.now.strip()


def plain(typed: str) -> str:
    """The text with a keyboard's dashes, digits and commas, and with nothing invisible."""
    return re.sub(r"[^\x00-\x7f]", _letter, typed)


def _latex(text: Text) -> None:
    text.replace(r"\$|(?<!\\)\\[()\[\]]", " ")
    text.replace(r"\{,\}", ",")
    text.refuse(r"\\sqrt\s*\[", "Write this root as a power, such as 8^(1/3).")
    text.replace(r"\\(?:overline|bar|dot)\{(\d+)\}", r"[\1]")
    text.replace(r"\\(?:text|math[a-z]+|boldsymbol|operatorname|vec)\{([^{}]*)\}", r" \1")
    text.replace(r"\\begin\{[pb]matrix\}", "[")
    text.replace(r"\\end\{[pb]matrix\}", "]")
    text.replace(r"(\\[dt]?frac)\s*(\d)\s*(\d)", r"\1{\2}{\3}")
    text.replace(r"(\\[dt]?frac)\s*(\d)", r"\1{\2}")
    text.replace(r"(?<=\d) ?\\[dt]?frac\{(\d+)\}\{(\d+)\}", r" \1/\2")  # a mixed number
    text.replace(r"\\([A-Za-z]+|.)", lambda found: _LATEX.get(found[1], f" {found[1]}"))


def _raised(text: Text) -> None:
    text.replace("[⁰¹²³⁴-⁹]{1,9}/[₀-₉]{1,9}", lambda found: " " + _flat(found[0]))  # 2²⁄₃
    raised = "".join(
        letter
        for letter in set(text.now)
        if unicodedata.decomposition(letter).startswith("<super>")
    )
    if raised:
        text.replace(f"[{raised}]+", lambda found: f"^({_flat(found[0])})")
    text.replace(r"(?<=[)\]])\s*\^(T\b|\(T\)|\{\s*T\})", "")  # a column is a list too
    text.replace(r"(?<=\|\|)(₂|_2|_\{2\})", "")
    text.refuse(r"(?<=[|)\s\d])[₀-₉]", "A lowered digit must follow a letter, as in w₁.")


def _mixed(found: Match) -> str:
    whole, top, bottom = found.groups()
    return f"({whole}+{top}/{bottom})" if 0 < int(top) < int(bottom) else found[0]


def _repeating(found: Match) -> str:
    """0.333... repeats its 3. But 0.577... is only cut short, since two 7s may be chance."""
    digits = found[1]
    cycle = re.fullmatch(r"()(\d+?)\2+", digits) or re.fullmatch(
        r"(\d*?)(?:(\d)\2{2,}|(?!(\d)\3)(\d{2,}?)\4+)", digits
    )
    return f".{cycle[1]}[{cycle[2] or cycle[4]}]" if cycle else f".{digits}"


def decimals(text: Text) -> None:
    """Write each repeating decimal as 0.1[6]. This comes after any decimal comma is a point."""
    text.replace(r"\.(\d{1,40})\.{2,}", _repeating)
    text.replace(r"(?<=\d)\.\((\d+)\)", r".[\1]")
    text.replace("\\d\u0307\\d{0,20}\\d\u0307|(?:\\d[\u0304\u0305\u0307])+", _barred)
    if re.search(r"\.\d*\[\d+\]", text.now):
        text.notes.append("The decimal is read as repeating for ever.")


def _barred(found: Match) -> str:
    return "[" + "".join(filter(str.isdigit, found[0])) + "]"


def mixed_numbers(text: Text) -> None:
    """Read 1 1/2 as one number. This comes after any space that separates a list's entries."""
    text.replace(r"(?<![\w.^/])(\d{1,9}) +(\d{1,9})/(\d{1,9})(?![\w.^(])", _mixed, _MIXED)


def written_out(typed: str) -> Text:
    """The text in a keyboard's letters, with its LaTeX, raised letters and Greek written out."""
    text = Text(typed.partition("#")[0])
    text.replace(r"[^\x00-\x7f]", _letter)
    text.replace(r"\s{2,}", " ")
    if "\\" in text.now or "$" in text.now:
        _latex(text)
    _raised(text)
    text.replace(rf"(?<![\w.^/])(\d+) ?({_VULGAR})", r"(\1+\2)", _MIXED)
    text.refuse(rf"\d\s*{_VULGAR}", "Two numbers stand side by side. Put + or * between them.")
    text.replace(_VULGAR, r"(\g<0>)")
    _names(text)
    text.replace(r"\b(np|numpy|math|sp|sympy)\.(?=[A-Za-z])", "")
    text.replace(r"(?<![\d)])!=", "≠")
    text.replace(r"<=|>=|==|:=", lambda found: _RELATIONS[found[0]])
    text.replace(r"(?i),?\s*(\band\b|&)", ", ")
    text.replace(r"(?i)^\s*(=|≈|about\b|approx(imately\b|\b\.?))", " ")
    text.replace(r"(?<!\.)\.\s*$", "")  # a full stop
    return text
