"""Find links and folds in Markdown, and leave all other text exactly as it is."""

import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

# Code and formulas come first, so that f[i](x) inside them is passed over.
_CODE_OR_FORMULA = r"(?s:```.*?```|\$\$.*?\$\$)|`[^`\n]*`|\$[^$\n\s|][^$\n|]*(?<!\s)\$"
_DEFINITION = re.compile(
    _CODE_OR_FORMULA
    + r"|(?m:^ {0,3}\[(?P<key>[^\[\]^]+)\]: *(?P<address><.*>|\S+)"
    + r"""(?: +["'(].*["')])? *$\n?)"""
)
_REFERENCE = re.compile(
    _CODE_OR_FORMULA + r"|\[(?P<text>[^\[\]]+)\](?:\[(?P<key>[^\[\]]*)\]|(?!\())"
)
_LINK = re.compile(
    _CODE_OR_FORMULA + r"|(?P<picture>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
    r"""\((?:<(?P<spaced>[^<>\n]*)>|(?P<address>(?:[^\s()]|\([^\s()]*\))*))(?: +"[^"]*")?\)"""
    r"""|<a\s[^>]*?href=["'](?P<href>[^"']*)["'][^>]*>(?P<words>(?s:.*?))</a>"""
)
_FOLD_TAG = re.compile(r"<details\b[^>]*>|</details\s*>", re.IGNORECASE)
_SOLUTION = re.compile(
    r"\s*<summary\b[^>]*>(?:<[^>]+>|\W)*(?:(?:worked|model|full|show|the)\s+)*solution",
    re.IGNORECASE,
)


def resolve(address: str, file: Path) -> Path | None:
    """The file of the course that an address in `file` means, if it means another file."""
    path = unquote(re.split(r"[#?]", address)[0])
    if not path or re.match(r"[a-zA-Z][\w+.-]*:|/", path):
        return None
    return Path(posixpath.normpath(posixpath.join(file.parent.as_posix(), path)))


def _target(link: re.Match[str], file: Path) -> Path | None:
    return resolve(link["spaced"] or link["address"] or link["href"] or "", file)


def _inline(text: str, file: Path, is_wanted: Callable[[Path], bool]) -> str:
    """The text, in which [words][key] is written as [words](address) for the wanted files."""
    addresses: dict[str, str] = {}

    def take(found: re.Match[str]) -> str:
        target = found["key"] and resolve(found["address"].strip("<>"), file)
        if not (target and is_wanted(target)):
            return found[0]
        addresses.setdefault(found["key"].casefold(), found["address"])
        return ""

    def written_out(found: re.Match[str]) -> str:
        address = addresses.get((found["key"] or found["text"] or "").casefold())
        return f"[{found['text']}]({address})" if address else found[0]

    return _REFERENCE.sub(written_out, _DEFINITION.sub(take, text))


def links(text: str, file: Path) -> list[tuple[str, Path]]:
    """The words and the target of each link to another file."""
    text = _inline(text, file, lambda _: True)
    found = ((link, _target(link, file)) for link in _LINK.finditer(text))
    return [(link["text"] or link["words"] or "", target) for link, target in found if target]


def unlinked(text: str, file: Path, is_gone: Callable[[Path], bool]) -> str:
    """The text, in which a link to a file that is gone keeps only its words."""

    def replacement(link: re.Match[str]) -> str:
        target = _target(link, file)
        return link["text"] or link["words"] or "" if target and is_gone(target) else link[0]

    return _LINK.sub(replacement, _inline(text, file, is_gone))


def without_solutions(text: str) -> str:
    """The text without each fold whose summary begins with "Solution" or "Worked solution"."""
    kept, start, depth = [], 0, 0
    for tag in _FOLD_TAG.finditer(text):
        is_opening = not tag[0].startswith("</")
        if depth:
            depth += 1 if is_opening else -1
            start = tag.end()
        elif is_opening and _SOLUTION.match(text, tag.end()):
            kept.append(text[start : tag.start()])
            depth = 1
    rest = "" if depth else text[start:]  # a fold that is never closed runs to the end
    return "".join([*kept, rest]).strip() if kept else text
